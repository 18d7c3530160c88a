//! What size does to a maneuver.

use derive_more::Display;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::{Error, printable};
use crate::referee::{Combatant, Referee};
use crate::rules::board::distance;
use crate::rules::roll::size::{self, SizeEffect};
use crate::rules::{Reason, Roll, Rule, Why};
use crate::units::{Length, words};

/// What does size do when one creature tries a maneuver on another?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ManeuverQuestion {
    /// The creature that initiates.
    pub attacker: String,
    /// The creature that resists.
    pub defender: String,
    /// Any maneuver, such as `trip`.
    pub maneuver: String,
}

impl ManeuverQuestion {
    /// `attacker` tries `maneuver` on `defender`.
    pub fn new(attacker: impl Into<String>, defender: impl Into<String>, maneuver: impl Into<String>) -> Self {
        Self { attacker: attacker.into(), defender: defender.into(), maneuver: maneuver.into() }
    }
}

/// The ruling on a maneuver.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ManeuverAnswer {
    /// The answer in a sentence or two.
    pub verdict: String,
    /// The roll to initiate.
    pub attacker: ManeuverRoll,
    /// The roll to resist.
    pub defender: ManeuverRoll,
    /// Whether a ready melee attack gets to the defender from here.
    pub in_reach: bool,
    /// `wheel`: the two are so far apart in size that the text calls for a section that it lacks.
    pub behemoth: bool,
    /// The working.
    pub reasons: Vec<Reason>,
}

/// One party's roll in a maneuver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ManeuverRoll {
    /// What size adds.
    pub size_modifier: i32,
    /// How the d20 is rolled.
    pub roll: Roll,
    /// The creature's maneuver bonus with that modifier, if the bonus is known.
    pub bonus: Option<i32>,
}

#[derive(Display)]
enum Fact {
    #[display("{name}: maneuver bonus {before:+} {size:+} for size = {:+}", before + size)]
    Bonus { name: String, before: i32, size: i32 },
    #[display("the defender is {_0} away, and no ready melee attack gets to it from here")]
    OutOfReach(Length),
}

impl Referee {
    /// What size does to a maneuver, for the party that initiates and the one that resists.
    ///
    /// # Errors
    /// If a creature's name is unknown, or the maneuver has none.
    pub fn maneuver(&self, question: &ManeuverQuestion) -> Result<ManeuverAnswer, Error> {
        let inquiry = self.inquiry();
        let [attacker, defender] = inquiry.pair(&question.attacker, &question.defender)?;
        let (rules, mut why) = (self.rules(), Why::new());
        let name = printable(&question.maneuver).trim().to_lowercase();
        if name.is_empty() {
            return Err(Error::new("name the maneuver, such as `trip`"));
        }
        for party in [attacker, defender] {
            party.body.explain_of(party.name(), rules, &mut why);
        }
        let [initiating, resisting] = size::maneuver(rules, attacker.body.size, defender.body.size, &name, &mut why);
        size::explain_behemoth(rules, attacker.body.size, defender.body.size, &mut why);
        let behemoth = inquiry.ask(|rules| size::is_behemoth(rules, attacker.body.size, defender.body.size));
        let roll = |combatant: &Combatant, size: SizeEffect| ManeuverRoll {
            size_modifier: size.modifier,
            roll: size.roll,
            bonus: combatant.creature.maneuver_before_size.map(|before| before + size.modifier),
        };
        let rolls = [roll(attacker, initiating), roll(defender, resisting)];
        if let Some(before) = attacker.creature.maneuver_before_size.filter(|_| initiating.modifier != 0) {
            let fact = Fact::Bonus { name: attacker.name().to_owned(), before, size: initiating.modifier };
            why.note(rules.cite(Rule::SizeChart), fact);
        }
        let to = defender.placed().silhouette();
        let in_reach = inquiry.can_reach(attacker.placed(), &to)?;
        if !in_reach {
            let distance = distance::of(rules, rules.offset(attacker.position.block, to.block));
            why.note(rules.cite(Rule::Distance), Fact::OutOfReach(distance));
        }
        let phrase = |roll: ManeuverRoll| match roll.roll {
            Roll::Normal if !size::gives_modifiers(rules) => "normally".to_owned(),
            Roll::Normal => format!("at {:+} for size", roll.size_modifier),
            other => format!("with {other}"),
        };
        let total = rolls[0].bonus.map_or(String::new(), |bonus| format!(" ({bonus:+} in all)"));
        let meant = size::maneuver_meant_by(rules, &name);
        let slip = meant.map_or(String::new(), |meant| format!(" Did you mean {meant}?"));
        let verdict = format!(
            "{}: {} rolls {}{total}, and {} resists {}.{}{slip}",
            words::capitalized(&name),
            attacker.name(),
            phrase(rolls[0]),
            defender.name(),
            phrase(rolls[1]),
            if in_reach { "" } else { " The target is not in reach from here." }
        );
        Ok(ManeuverAnswer {
            verdict,
            attacker: rolls[0],
            defender: rolls[1],
            in_reach,
            behemoth,
            reasons: inquiry.reasons(why),
        })
    }
}
