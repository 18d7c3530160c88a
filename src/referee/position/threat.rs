//! The squares that a creature threatens.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::zone::{Zone, likely_target};
use crate::error::Error;
use crate::grid::{Offset, Square};
use crate::referee::scene::Inquiry;
use crate::referee::{Referee, Verdict};
use crate::rules::threat::weapons;
use crate::rules::{
    Clause, Combatant, Melee, Reason, Rule, RuleSet, Silhouette, Source, Weapon, Why, distance,
};
use crate::units::Length;
use crate::units::words::count;

/// Which squares does a creature threaten?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ThreatQuestion {
    /// The creature.
    pub name: String,
    /// One attack, ready or not. By default, every ready melee attack together.
    #[serde(default)]
    pub with: Option<String>,
    /// The target, whose size and height matter. By default, someone standing on the floor.
    #[serde(default)]
    pub against: Option<String>,
}

impl ThreatQuestion {
    /// With every ready melee attack, against someone on the floor.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            with: None,
            against: None,
        }
    }
}

/// The squares that a creature threatens.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ThreatAnswer {
    /// The answer in words.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The threatened squares, row by row, without the creature's own space.
    pub squares: Vec<Square>,
    /// The squares too close for a reach weapon that no other attack covers.
    pub dead_zone: Vec<Square>,
    /// The working.
    pub reasons: Vec<Reason>,
}

impl Referee {
    /// Which squares a creature threatens.
    ///
    /// ```
    /// # use armspan::*;
    /// let mara = Creature::new("Mara", Size::Medium, [2, 2]).attack(Attack::new("glaive").reach_weapon());
    /// let referee = Referee::new(Setup::new(Rules::Chart).creature(mara).validate()?);
    /// let threat = referee.threat(&ThreatQuestion::new("Mara"))?;
    /// //  x x x x x
    /// //  x o o o x     x threatened
    /// //  x o M o x     o dead zone
    /// //  x o o o x
    /// //  x x x x x
    /// assert_eq!((threat.squares.len(), threat.dead_zone.len()), (16, 8));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a name is unknown, or the question is past the limit of work.
    pub fn threat(&self, question: &ThreatQuestion) -> Result<ThreatAnswer, Error> {
        let inquiry = self.inquiry();
        let mut answer = self.threat_in(&inquiry, question)?;
        if inquiry.hides_a_house_rule(&answer.reasons) {
            answer.reasons.extend(self.deciding_house_rules(|referee| {
                let other = referee.threat_in(&referee.inquiry(), question)?;
                Ok([other.squares, other.dead_zone])
            }));
        }
        Ok(answer)
    }

    fn threat_in(
        &self,
        inquiry: &Inquiry<'_>,
        question: &ThreatQuestion,
    ) -> Result<ThreatAnswer, Error> {
        let rules = self.rules();
        let mut why = Why::new();
        let combatant = inquiry.named(&question.name)?;
        let against = match &question.against {
            Some(name) => Some(inquiry.named(name)?),
            None => None,
        };
        let chosen = combatant.chosen(question.with.as_deref())?;
        let mut weapons: Vec<Weapon> = chosen
            .iter()
            .map(|it| combatant.off_turn()[it.index])
            .collect();
        weapons.retain(|weapon| weapons::threatens(combatant, weapon));
        let zone = inquiry.zone(combatant.placed(), &weapons, against)?;
        combatant.body.explain(rules, &mut why);
        let mut whom = against.map(|target| target.name().to_owned());
        if weapons.is_empty() {
            let named = question.with.as_ref().and(chosen.first());
            why.extend([explain_no_threat(rules, combatant, named)]);
        } else {
            let elevation = against.map_or(Length::ZERO, |it| it.elevation);
            let to = Silhouette {
                feet: elevation,
                ..likely_target(combatant, against)
            };
            explain_reaches(rules, combatant, &weapons, &to, &mut why);
            inquiry.explain_stance(combatant, &weapons, &to, &mut why);
            if zone.hidden > 0 {
                let fact = format!(
                    "walls or floors hide {} within reach",
                    count(zone.hidden, "square")
                );
                why.note(rules.cite(Rule::Cover), fact);
            }
            if whom.is_none() {
                whom = inquiry.stand_in(combatant, &to, &weapons[0], &mut why);
            }
        }
        Ok(ThreatAnswer {
            verdict: verdict(combatant, &zone, whom),
            squares: zone.squares,
            dead_zone: zone.dead_zone,
            reasons: why.reasons(),
        })
    }
}

fn verdict(combatant: &Combatant, zone: &Zone, against: Option<String>) -> Verdict {
    let mut what = match zone.squares.len() {
        0 => "no square around it".to_owned(),
        squares => count(squares, "square"),
    };
    if let Some(against) = against {
        what = format!("{what} against {against}");
    }
    if !zone.dead_zone.is_empty() {
        what = format!("{what}, with a dead zone of {}", zone.dead_zone.len());
    }
    Verdict::new(format!("{} threatens {what}.", combatant.name()))
}

fn explain_no_threat(rules: &RuleSet, combatant: &Combatant, named: Option<&Weapon>) -> Reason {
    if let Some(condition) = combatant.status.no_threat {
        let is_house = condition.cite(rules).source == Source::House;
        let cite = rules.cite_clause(Rule::Conditions, Clause::NoThreatWithoutAttack);
        return cite
            .house_if(is_house)
            .because(condition.explain(rules, "threatens nothing"));
    }
    if combatant.is_swarm() {
        let cite = rules.cite(Rule::Swarm).source(Source::Pathfinder);
        return cite.because("a swarm threatens nothing");
    }
    let cite = rules.cite(Rule::Opportunity);
    match named {
        Some(weapon) => cite.because(format!(
            "{} threatens nothing",
            combatant.attack(weapon).name
        )),
        None => cite.because("no melee attack is ready"),
    }
}

/// With several attacks, what they share is said once, and the rest under each one's name.
fn explain_reaches(
    rules: &RuleSet,
    combatant: &Combatant,
    weapons: &[Weapon],
    to: &Silhouette,
    why: &mut Why,
) {
    let from = &combatant.silhouette();
    let mut shared = Vec::new();
    let mut has_second_diagonal = false;
    for weapon in weapons {
        let attack = &combatant.attack(weapon).name;
        let mut working = Why::new();
        rules.reach(&combatant.body, weapon, &mut working);
        for reason in working.reasons() {
            if weapons.len() == 1 || shared.is_empty() {
                shared.push(reason.to_string());
                why.extend([reason]);
            } else if !shared.contains(&reason.to_string()) {
                why.note(reason.cite(), format!("{attack}: {reason}"));
            }
        }
        let melee = Melee { weapon, from, to };
        why.extend(rules.explain_squares_reached(attack, melee));
        if let Some(envelope) = rules.envelope(melee, None) {
            for edge in envelope
                .reach
                .dead_zone
                .into_iter()
                .chain([envelope.reach.length])
            {
                has_second_diagonal |=
                    distance::is_second_diagonal(rules, edge, Offset::new(2, 2, 0));
            }
        }
    }
    if has_second_diagonal {
        why.extend([distance::explain_second_diagonal(rules)]);
    }
    let diagonals = &rules.distance.diagonals;
    if diagonals.house && combatant.range > 1 {
        why.note(
            rules.cite_setting(diagonals),
            format!("diagonals are {}", **diagonals),
        );
    }
}

impl Inquiry<'_> {
    /// What its height, seat, facing and conditions do to its threat.
    fn explain_stance(
        &self,
        combatant: &Combatant,
        weapons: &[Weapon],
        to: &Silhouette,
        why: &mut Why,
    ) {
        let rules = self.rules;
        let feet = combatant.silhouette().feet;
        if feet != Length::ZERO || to.feet != Length::ZERO {
            let fact = format!(
                "its feet are at {feet}, and each square is measured where a target would stand on it"
            );
            why.note(rules.cite(Rule::Height), fact);
        }
        if combatant.position.is_partial() {
            let cite = rules.cite(Rule::Squeezing).source(Source::Ruling);
            why.note(
                cite,
                "it is squeezed, and threatens from the open squares of its space",
            );
        }
        if combatant.mount.is_some() {
            why.note(
                rules.cite(Rule::Mounts),
                "a rider threatens from all of its mount's space, with its own reach",
            );
        }
        if let Some(facing) = combatant.facing {
            let cite = rules
                .cite_setting(&rules.facing.facing)
                .source(Source::Ruling);
            why.note(
                cite,
                format!(
                    "it faces {facing}, and threatens only where that costs its attack nothing"
                ),
            );
        }
        if let Some(condition) = combatant.status.own_square_only {
            why.extend([condition.explain(rules, "threatens only its own square")]);
        }
        if let Some(unusable) = weapons
            .iter()
            .find_map(|it| self.unusable(combatant.placed(), it, to))
        {
            why.extend([unusable.explain(rules)]);
        }
    }

    /// Whom the squares were measured to, where levels make that matter and no one was named.
    fn stand_in(
        &self,
        combatant: &Combatant,
        to: &Silhouette,
        weapon: &Weapon,
        why: &mut Why,
    ) -> Option<String> {
        let from = &combatant.silhouette();
        if from.feet == Length::ZERO && self.terrain.is_level() {
            return None;
        }
        self.rules.levels(Melee { weapon, from, to })?;
        let size = combatant.body.size.title();
        let cite = self.rules.cite(Rule::LevelPenalty).source(Source::Ruling);
        let fact = format!(
            "each square is measured to a wheel of a {size} creature standing on it; \
             an attack on the bare square pays no level penalty, and may reach others"
        );
        why.note(cite, fact);
        Some(format!("a {size} creature on the floor"))
    }
}
