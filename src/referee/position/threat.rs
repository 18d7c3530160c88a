//! The squares that a creature threatens.

use derive_more::Display;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::grid::{Block, Budgeted, Offset, Square};
use crate::referee::scene::{Inquiry, Sight};
use crate::referee::{Referee, Verdict};
use crate::rules::threat::weapons;
use crate::rules::{
    Clause, Combatant, Melee, Placed, Reason, Rule, Silhouette, Source, Weapon, Why, distance,
};
use crate::units::words::count;
use crate::units::{Length, Size};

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

#[derive(Display)]
enum Fact {
    #[display("{attack}: {reason}")]
    Of { attack: String, reason: Reason },
    #[display("{_0} threatens nothing")]
    Harmless(String),
    #[display("no melee attack is ready")]
    NothingReady,
    #[display("diagonals are {_0}")]
    Diagonals(crate::grid::Diagonals),
    #[display("its feet are at {_0}, and each square is measured where a target would stand on it")]
    Height(Length),
    #[display("each square is measured to a wheel of a {} creature standing on it; an attack on the bare square pays no level penalty, and may reach others", _0.title())]
    NotBare(Size),
    #[display("it is squeezed, and threatens from the part of its space that it is in")]
    Squeezed,
    #[display("walls or floors hide {} within reach", count(*_0, "square"))]
    Hidden(usize),
}

/// What the squares round a creature are to it.
#[derive(Default)]
pub(crate) struct Zone {
    pub squares: Vec<Square>,
    pub dead_zone: Vec<Square>,
    hidden: usize,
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
        let rules = self.rules();
        let mut why = Why::new();
        let combatant = inquiry.named(&question.name)?;
        let against = question
            .against
            .as_deref()
            .map(|name| inquiry.named(name))
            .transpose()?;
        let chosen = combatant.chosen(question.with.as_deref())?;
        let off_turn = chosen
            .iter()
            .map(|weapon| combatant.off_turn()[weapon.index]);
        let weapons: Vec<Weapon> = off_turn
            .filter(|weapon| weapons::threatens(combatant, weapon))
            .collect();
        let zone = inquiry.zone(combatant.placed(), &weapons, against)?;

        let cite = rules.cite(Rule::Opportunity);
        combatant.body.explain(rules, &mut why);
        match (
            combatant.status.no_threat,
            chosen.first().filter(|_| question.with.is_some()),
        ) {
            (Some(condition), _) => {
                let cite = rules
                    .cite_clause(Rule::Conditions, Clause::NoThreatWithoutAttack)
                    .house_if(condition.cite(rules).source == Source::House);
                why.note(cite, condition.explain(rules, "threatens nothing"));
            }
            _ if !weapons.is_empty() => {
                inquiry.explain_zone(combatant.placed(), &weapons, against, &zone, &mut why)
            }
            _ if combatant.is_swarm() => {
                why.note(
                    rules.cite(Rule::Swarm).source(Source::Pathfinder),
                    "a swarm threatens nothing",
                );
            }
            (_, Some(named)) => {
                why.note(cite, Fact::Harmless(combatant.attack(named).name.clone()))
            }
            (_, None) => why.note(cite, Fact::NothingReady),
        }
        let dead = match zone.dead_zone.len() {
            0 => String::new(),
            squares => format!(", with a dead zone of {squares}"),
        };
        let squares = match zone.squares.len() {
            0 => "no square around it".to_owned(),
            squares => count(squares, "square"),
        };
        let is_off_level =
            combatant.silhouette().feet != Length::ZERO || !inquiry.terrain.is_level();
        let against = match against {
            Some(target) => format!(" against {}", target.name()),
            None if !rules.wheels().is_empty() && is_off_level && !weapons.is_empty() => {
                why.note(
                    rules.cite(Rule::LevelPenalty).source(Source::Ruling),
                    Fact::NotBare(combatant.body.size),
                );
                format!(
                    " against a {} creature on the floor",
                    combatant.body.size.title()
                )
            }
            None => String::new(),
        };
        let verdict = format!("{} threatens {squares}{against}{dead}.", combatant.name());
        Ok(ThreatAnswer {
            verdict: Verdict::new(verdict),
            squares: zone.squares,
            dead_zone: zone.dead_zone,
            reasons: inquiry.reasons(why),
        })
    }
}

/// The target, or with none named, anyone of the attacker's size.
fn likely_target(attacker: Placed<'_>, against: Option<&Combatant>) -> Silhouette {
    against.map_or(
        Silhouette::standing(attacker.combatant.body.size),
        |target| target.silhouette(),
    )
}

impl Inquiry<'_> {
    pub fn zone(
        &self,
        attacker: Placed<'_>,
        weapons: &[Weapon],
        against: Option<&Combatant>,
    ) -> Budgeted<Zone> {
        let target = likely_target(attacker, against);
        let own = attacker.block();
        let around = own
            .area
            .widened(attacker.combatant.range)
            .common(self.terrain.extent);
        let sight = Sight::new(self, &attacker.silhouette(), around);
        let mut zone = Zone::default();
        for square in around.squares() {
            self.budget.spend(4)?;
            let mut to = self.standing_on(square, &target, against);
            if against.is_some() && target.block.area.holds(square) {
                to = Silhouette {
                    block: Block {
                        area: to.block.area,
                        ..target.block
                    },
                    ..target
                };
            }
            if to.block.overlaps(own) || self.terrain.passage.is_solid(square) {
                continue;
            }
            let mut near = false;
            let mut covered = false;
            let mut hidden = false;
            for weapon in weapons {
                if !weapons::bears_on(attacker, weapon, &to)
                    || self.unusable(attacker, weapon, &to).is_some()
                {
                    continue;
                }
                if let Some(envelope) = self
                    .envelope(attacker, weapon, &to, None)?
                    .filter(|it| it.is_within(to.block))
                {
                    near = true;
                    covered = envelope.covers(to.block);
                    // A floor or a low wall may hide each wheel that is in reach.
                    if covered
                        && sight.uneven
                        && self.in_sight(attacker, weapon, &to, None)?.is_none()
                    {
                        near = false;
                        covered = false;
                        hidden = true;
                    }
                }
                if covered {
                    break;
                }
            }
            match (near && sight.sees(square, to.top())?, covered) {
                (false, _) => zone.hidden += usize::from(near || hidden),
                (true, true) => zone.squares.push(square),
                (true, false) => zone.dead_zone.push(square),
            }
        }
        Ok(zone)
    }

    fn explain_zone(
        &self,
        attacker: Placed<'_>,
        weapons: &[Weapon],
        against: Option<&Combatant>,
        zone: &Zone,
        why: &mut Why,
    ) {
        let rules = self.rules;
        let from = &attacker.silhouette();
        let elevation = against.map_or(Length::ZERO, |it| it.elevation);
        let to = &Silhouette {
            feet: elevation,
            ..likely_target(attacker, against)
        };
        let mut told = Vec::new();
        let mut has_second_diagonal = false;
        for weapon in weapons {
            let attack = &attacker.combatant.attack(weapon).name;
            let melee = Melee { weapon, from, to };
            let mut own = Why::new();
            rules.reach(&attacker.combatant.body, weapon, &mut own);
            for (step, reason) in own.reasons().into_iter().enumerate() {
                if weapons.len() == 1 || (step == 0 && told.is_empty()) {
                    told.push(reason.to_string());
                    why.extend([reason]);
                } else if !told.contains(&reason.to_string()) {
                    why.note(
                        reason.cite(),
                        Fact::Of {
                            attack: attack.clone(),
                            reason,
                        },
                    );
                }
            }
            why.extend(rules.explain_squares_reached(attack, melee));
            let reach = rules
                .envelope(melee, None)
                .map(|envelope| envelope.reach)
                .unwrap_or_default();
            let mut edges = reach.dead_zone.into_iter().chain([reach.length]);
            has_second_diagonal |=
                edges.any(|edge| distance::is_second_diagonal(rules, edge, Offset::new(2, 2, 0)));
        }
        why.extend(has_second_diagonal.then(|| distance::explain_second_diagonal(rules)));
        let diagonals = &rules.distance.diagonals;
        if diagonals.house && attacker.combatant.range > 1 {
            why.note(rules.cite_setting(diagonals), Fact::Diagonals(**diagonals));
        }
        if from.feet != Length::ZERO || elevation != Length::ZERO {
            why.note(rules.cite(Rule::Height), Fact::Height(from.feet));
        }
        if attacker.position.is_partial() {
            why.note(
                rules.cite(Rule::Squeezing).source(Source::Ruling),
                Fact::Squeezed,
            );
        }
        if attacker.combatant.mount.is_some() {
            why.note(
                rules.cite(Rule::Mounts),
                "a rider threatens from all of its mount's space, with its own reach",
            );
        }
        if let Some(facing) = attacker.facing {
            why.note(
                rules
                    .cite_setting(&rules.facing.facing)
                    .source(Source::Ruling),
                format!(
                    "it faces {facing}, and threatens only where that costs its attack nothing"
                ),
            );
        }
        let status = attacker.combatant.status;
        why.extend(
            status
                .own_square_only
                .map(|it| it.explain(rules, "threatens only its own square")),
        );
        let blocked = weapons
            .iter()
            .find_map(|weapon| self.unusable(attacker, weapon, to));
        why.extend(blocked.map(|it| it.explain(rules)));
        if zone.hidden > 0 {
            why.note(rules.cite(Rule::Cover), Fact::Hidden(zone.hidden));
        }
    }
}
