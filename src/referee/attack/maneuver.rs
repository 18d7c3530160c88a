//! The ruling on a maneuver.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::attempt::Attempt;
use crate::error::{Error, printable};
use crate::grid::{Budgeted, BudgetedSearch, Offset, Square};
use crate::referee::scene::Inquiry;
use crate::referee::{Referee, Verdict};
use crate::rules::roll::maneuvers::Maneuver;
use crate::rules::roll::odds::{self, Terms};
use crate::rules::roll::size::{self, SizeEffect};
use crate::rules::{Combatant, ManeuverOdds, Reason, Roll, Rule, RuleSet, Source, Weapon, Why};
use crate::units::words::{capitalized, list};

/// Can one creature try a maneuver on another, and with what odds?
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
    /// The attack whose reach it uses, if it is made with a weapon. By default, any ready melee attack.
    #[serde(default)]
    pub with: Option<String>,
}

impl ManeuverQuestion {
    /// `attacker` tries `maneuver` on `defender`.
    pub fn new(
        attacker: impl Into<String>,
        defender: impl Into<String>,
        maneuver: impl Into<String>,
    ) -> Self {
        Self {
            attacker: attacker.into(),
            defender: defender.into(),
            maneuver: maneuver.into(),
            with: None,
        }
    }
}

/// The ruling on a maneuver.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ManeuverAnswer {
    /// The answer in words.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The roll to initiate.
    pub attacker: ManeuverRoll,
    /// The roll to resist.
    pub defender: ManeuverRoll,
    /// Whether the rules allow it against this defender, reach aside.
    pub possible: bool,
    /// Whether it gets to the defender from here, by a weapon's reach or by the body's.
    pub in_reach: bool,
    /// The defender's name, if it gets an attack of opportunity.
    pub provokes: Vec<String>,
    /// The odds, if it is possible and the figures are known.
    pub odds: Option<ManeuverOdds>,
    /// For a bull rush, each position that the defender can be pushed to, as far as 15 ft or a wall.
    pub push: Vec<Square>,
    /// For a grapple at reach, where the defender is pulled, if there is room.
    pub pull: Option<Square>,
    /// `wheel`: the two are so far apart in size that the text calls for a section that it lacks.
    pub behemoth: bool,
    /// Those of the reasons that say what the answer lacked, and so left out.
    pub warnings: Vec<Reason>,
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
    /// The creature's maneuver bonus with that modifier, if the bonus is known. `odds` has the circumstances too.
    pub bonus: Option<i32>,
}

impl Referee {
    /// Whether a maneuver is possible and in reach, what size does to it, whom it provokes, and its odds.
    ///
    /// # Errors
    /// If a name is unknown, or the maneuver has none.
    pub fn maneuver(&self, question: &ManeuverQuestion) -> Result<ManeuverAnswer, Error> {
        let inquiry = &self.inquiry();
        let rules = self.rules();
        let mut why = Why::new();
        let [attacker, defender] = inquiry.pair(&question.attacker, &question.defender)?;
        let name = printable(&question.maneuver).trim().to_lowercase();
        if name.is_empty() {
            return Err(Error::new("name the maneuver, such as `trip`"));
        }
        let maneuver = Maneuver(&name);
        let sizes = (attacker.body.size, defender.body.size);
        let possible =
            inquiry.ask(|rules| maneuver.impossibility(rules, attacker, defender).is_none());
        let impossibility = maneuver.impossibility(rules, attacker, defender);
        why.extend(impossibility.clone());
        for party in [attacker, defender] {
            party.body.explain_of(party.name(), rules, &mut why);
        }
        let [initiating, resisting] = size::maneuver(rules, sizes.0, sizes.1, &name, &mut why);
        size::explain_behemoth(rules, sizes.0, sizes.1, &mut why);
        let (attempt, in_reach) = inquiry.reach_for(
            maneuver,
            [attacker, defender],
            question.with.as_deref(),
            &mut why,
        )?;
        let roll = |party: &Combatant, size: SizeEffect| ManeuverRoll {
            size_modifier: size.modifier,
            roll: size.roll,
            bonus: maneuver
                .bonus_of(party)
                .map(|before| before + size.modifier),
        };
        let mut answer = ManeuverAnswer {
            verdict: Verdict::default(),
            attacker: roll(attacker, initiating),
            defender: roll(defender, resisting),
            possible,
            in_reach,
            provokes: Vec::new(),
            odds: None,
            push: Vec::new(),
            pull: None,
            behemoth: inquiry.ask(|rules| size::is_behemoth(rules, sizes.0, sizes.1)),
            warnings: Vec::new(),
            reasons: Vec::new(),
        };
        let outcome = match impossibility {
            Some(reason) => format!(
                "{} cannot try it on {}, since {reason}.",
                attacker.name(),
                defender.name()
            ),
            None => attempt.try_maneuver(
                maneuver,
                defender,
                [initiating, resisting],
                &mut answer,
                &mut why,
            )?,
        };
        let slip = size::maneuver_meant_by(rules, &name)
            .map_or(String::new(), |meant| format!(" Did you mean {meant}?"));
        answer.verdict = Verdict::new(format!(
            "{}: {outcome}{slip}{}",
            capitalized(&name),
            why.warnings_in_words()
        ));
        Ok(ManeuverAnswer {
            warnings: why.warnings.clone(),
            reasons: inquiry.reasons(why),
            ..answer
        })
    }
}

impl<'a> Inquiry<'a> {
    /// The attempt with a weapon that gets to the defender, or with the body; and whether it does.
    fn reach_for(
        &'a self,
        maneuver: Maneuver<'_>,
        [attacker, defender]: [&'a Combatant; 2],
        with: Option<&str>,
        why: &mut Why,
    ) -> Result<(Attempt<'a>, bool), Error> {
        let mut weapons = attacker.chosen(with)?;
        let cite = self.rules.cite(Rule::Maneuvers).source(Source::Ruling);
        let armed =
            self.ask(|rules| maneuver.uses_a_weapon(rules, attacker, defender, with.is_some()));
        weapons.retain(|weapon| armed && !weapon.ranged);
        let by_body = weapons.is_empty();
        let body = Weapon::default().wielded_by(self.rules, &attacker.body);
        weapons.extend(by_body.then_some(body));
        let attempt = |&weapon: &Weapon| {
            Attempt::on(
                self,
                attacker.placed(),
                Weapon {
                    ready: true,
                    ..weapon
                },
                defender,
            )
        };
        let reaches =
            |it: &Attempt<'_>| Ok(self.hit(it.attacker, &it.weapon, &it.to, None)?.is_some());
        let found = weapons.iter().map(attempt).first_where(reaches)?;
        let used = found.unwrap_or(attempt(&weapons[0]));
        let means = if by_body {
            "the body".to_owned()
        } else {
            attacker.attack(&used.weapon).name.clone()
        };
        if by_body || !attacker.creature.attacks.is_empty() {
            why.note(
                cite,
                format!(
                    "a {maneuver} has the reach of {means}: {}",
                    used.weapon.reach.length
                ),
            );
        }
        if found.is_none() {
            why.note(
                self.rules.cite(Rule::Distance),
                format!(
                    "the defender is {} away, and out of that reach",
                    used.distance()
                ),
            );
        }
        Ok((used, found.is_some()))
    }
}

impl Attempt<'_> {
    /// Fills in the answer for a maneuver that is possible, and says what comes of it.
    fn try_maneuver(
        &self,
        maneuver: Maneuver<'_>,
        defender: &Combatant,
        [initiating, resisting]: [SizeEffect; 2],
        answer: &mut ManeuverAnswer,
        why: &mut Why,
    ) -> Budgeted<String> {
        let Self {
            inquiry, attacker, ..
        } = *self;
        let rules = inquiry.rules;
        let mut situation = self.situation(Some(maneuver));
        self.add_allies(&mut situation, why)?;
        let terms = Terms::new(
            rules,
            &situation,
            maneuver.bonus_of(situation.attacker),
            (initiating, resisting.modifier),
            why,
        );
        let pulls = answer.in_reach
            && maneuver.is("grapple")
            && Offset::between(attacker.block(), self.to.block).longest > 1;
        answer.pull = if pulls {
            inquiry.pull(attacker.combatant, defender)?
        } else {
            None
        };
        if !pulls || answer.pull.is_some() {
            answer.odds = odds::of_maneuver(rules, &situation, &terms, why);
        }
        if answer.odds.is_some() && resisting.roll != Roll::Normal {
            why.warn(
                rules.cite(Rule::Maneuvers).source(Source::Ruling),
                "the defender's advantage is not in the odds, since CMD is not rolled".into(),
            );
        }
        inquiry.ask(|rules| {
            maneuver
                .safeguard(rules, attacker.combatant, defender)
                .is_some()
        });
        if let Some(safeguard) = maneuver.safeguard(rules, attacker.combatant, defender) {
            why.extend([safeguard]);
        } else if defender.is_foe_of(attacker.combatant)
            && inquiry
                .threat_reach(defender.placed(), &attacker.silhouette())?
                .is_some()
        {
            answer.provokes =
                inquiry.opportunists(&[defender], attacker, "for the maneuver", why)?;
        }
        answer.push = inquiry.push(maneuver, attacker.combatant, defender, why);
        let total = terms
            .bonus()
            .map_or(String::new(), |bonus| format!(" ({bonus:+} in all)"));
        let rolls = phrase(rules, answer.attacker);
        let resists = phrase(rules, answer.defender);
        let name = attacker.combatant.name();
        let target = defender.name();
        let mut said = Vec::from_iter(answer.odds.as_ref().map(|odds| match odds.needs {
            1 => format!(
                "{name} needs no roll against {target} ({}).",
                odds.success.percent()
            ),
            needs => format!(
                "{name} succeeds against {target} on {needs}+ ({}).",
                odds.success.percent()
            ),
        }));
        if said.is_empty()
            || [answer.attacker, answer.defender]
                .iter()
                .any(|it| it.roll != Roll::Normal)
        {
            said.push(format!(
                "{name} rolls {rolls}{total}, and {target} resists {resists}."
            ));
        }
        said.extend(
            (!answer.provokes.is_empty()).then(|| format!("Provokes {}.", list(&answer.provokes))),
        );
        if !answer.in_reach {
            said.push("The target is not in reach from here.".to_owned());
        } else if pulls {
            let fact = answer.pull.map_or_else(
                || "there is no room beside the attacker to pull the target into, so the grapple fails".to_owned(),
                |at| format!("a grapple at reach pulls the target to an open space beside the attacker, such as {at}"),
            );
            said.push(format!("{}.", capitalized(&fact)));
            why.note(rules.cite(Rule::Maneuvers), fact);
        }
        Ok(said.join(" "))
    }
}

fn phrase(rules: &RuleSet, roll: ManeuverRoll) -> String {
    match roll.roll {
        Roll::Normal if size::gives_modifiers(rules) => {
            format!("at {:+} for size", roll.size_modifier)
        }
        Roll::Normal => "normally".to_owned(),
        other => format!("with {other}"),
    }
}
