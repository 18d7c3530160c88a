//! Reach, under the chart's mechanism or the wheel's. Only this file asks which is in force.

mod chart;
mod envelope;
mod levels;
mod weapon;
mod wheel;
mod wheel_working;

use std::collections::BTreeMap;

use chart::ChartSettings;
use derive_more::Display;
pub(crate) use envelope::Envelope;
use levels::LevelSettings;
pub(crate) use levels::Levels;
pub use levels::Wheel;
use serde::Deserialize;
pub use weapon::Grip;
pub(crate) use weapon::{Reach, Weapon};
use wheel::{WheelRules, WheelSettings};
pub use wheel_working::WheelReach;

use super::roll::ranged;
use super::settings::Reader;
use super::{Body, Cite, Clause, Rule, RuleSet, Silhouette, Source, Why};
use crate::grid::{Block, Offset};
use crate::rules::distance;
use crate::units::{Length, Shape, Size};

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum MechanismName {
    Chart,
    Wheel,
}

#[derive(Clone, Debug)]
pub(super) enum Mechanism {
    Chart(ChartSettings),
    Wheel(WheelRules),
}

impl Mechanism {
    pub fn read(name: MechanismName, reader: &mut Reader<'_>) -> Self {
        match name {
            MechanismName::Chart => Self::Chart(ChartSettings::read(reader, "")),
            MechanismName::Wheel => Self::Wheel(WheelRules {
                settings: WheelSettings::read(reader, ""),
                levels: LevelSettings::read(reader, "levels."),
            }),
        }
    }
}

/// One weapon, from one body to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Melee<'a> {
    pub weapon: &'a Weapon,
    pub from: &'a Silhouette,
    pub to: &'a Silhouette,
}

#[derive(Display)]
enum Fact {
    #[display("a swarm has reach 0: it attacks only what is in its space")]
    Swarm,
    #[display("{_0} of its reach counts only on its own turn, and so threatens nothing")]
    OwnTurn(Length),
    #[display("with Snap Shot a ranged attack threatens within {_0}")]
    SnapShot(Length),
    #[display("feet at {attacker} against feet at {target}")]
    Height { attacker: Length, target: Length },
    #[display("the target is {distance} away{}", if *equal { ", with every diagonal 5 ft" } else { "" })]
    Distance { distance: Length, equal: bool },
}

impl RuleSet {
    /// Whether attacks are aimed at wheels. Height is then paid for in levels, and the grid is measured in plan.
    #[inline]
    fn has_wheels(&self) -> bool {
        matches!(self.mechanism, Mechanism::Wheel(_))
    }

    /// The parts of a body that an attack can be aimed at.
    pub fn wheels(&self) -> &'static [Wheel] {
        if self.has_wheels() { Wheel::ALL } else { &[] }
    }

    /// Where an attack of this name would usually start on this body, if that is not where any other does.
    pub fn usual_origin(&self, attack: &str, body: &Body) -> Option<Wheel> {
        let matters = self.has_wheels() && body.shape() == Shape::Tall && !body.printed.swarm;
        matters.then(|| Wheel::usual_origin(attack))?
    }

    /// The same, if its name alone puts it there.
    pub fn origin_by_name(&self, attack: &str, body: &Body) -> Option<Wheel> {
        match &self.mechanism {
            Mechanism::Wheel(wheel) if *wheel.settings.origin_by_name => {
                self.usual_origin(attack, body)
            }
            _ => None,
        }
    }

    /// How high a reach of so many squares could get, at most.
    pub fn height_spanned(&self, squares: i32) -> Length {
        // A level of height costs less reach than its length, and a tall body is taller than its cube.
        Length::squares(if self.has_wheels() {
            2 * squares + 1
        } else {
            squares
        })
    }

    /// What a difference of height does to a distance.
    pub fn how_height_counts(&self) -> &'static str {
        if self.has_wheels() {
            "counts in levels, and adds no distance"
        } else {
            "counts in cubes of 5 ft"
        }
    }

    /// The steps of work that an [`Envelope`] takes to make.
    #[inline]
    pub fn work_of_an_envelope(&self) -> usize {
        if self.has_wheels() { 32 } else { 2 }
    }

    /// The rule by which a change of size changes reach.
    pub fn cite_growth(&self) -> Cite {
        if self.has_wheels() {
            self.cite_clause(Rule::SizeChange, Clause::SizesDouble)
        } else {
            self.cite(Rule::SizeChange)
        }
    }

    /// The reach of a melee weapon, or what a ranged one threatens. Where there are wheels the first is before any level penalty, and not yet one on the grid.
    pub fn reach(&self, body: &Body, weapon: &Weapon, why: &mut Why) -> Reach {
        let mut body = body;
        let off_turn = body.off_turn();
        if weapon.off_turn && body.turn_bonus != Length::ZERO {
            why.note(
                self.cite(Rule::Effects).source(Source::Pathfinder),
                Fact::OwnTurn(body.turn_bonus),
            );
            body = &off_turn;
        }
        match &self.mechanism {
            _ if body.printed.swarm => {
                why.note(
                    self.cite(Rule::Swarm).source(Source::Pathfinder),
                    Fact::Swarm,
                );
                Reach::default()
            }
            _ if weapon.ranged => {
                why.note(self.cite(Rule::Traits), Fact::SnapShot(weapon.snap_reach));
                Reach {
                    length: weapon.snap_reach,
                    dead_zone: None,
                }
            }
            Mechanism::Chart(chart) => chart.reach(self, body, weapon, why),
            Mechanism::Wheel(wheel) => Reach {
                length: wheel.reach(self, body, weapon, why),
                dead_zone: None,
            },
        }
    }

    /// The most squares that `reach` can cover in a straight line.
    pub fn squares_at_most(&self, reach: Reach) -> i32 {
        match &self.mechanism {
            Mechanism::Chart(_) => reach.length.count(Length::SQUARE),
            Mechanism::Wheel(wheel) => wheel.squares_reached(reach.length).unwrap_or(0),
        }
    }

    /// A block as distance and flanking measure it.
    #[inline]
    pub fn as_measured(&self, block: Block) -> Block {
        if self.has_wheels() {
            block.flattened()
        } else {
            block
        }
    }

    pub fn offset(&self, from: Block, to: Block) -> Offset {
        Offset::between(self.as_measured(from), self.as_measured(to))
    }

    /// The attacker's levels against the target, if wheels are in play between the two.
    #[inline]
    pub fn levels(&self, Melee { weapon, from, to }: Melee<'_>) -> Option<Levels<'_>> {
        match &self.mechanism {
            Mechanism::Wheel(wheel) if from.has_wheels && to.has_wheels && !weapon.ranged => {
                Some(Levels::new(wheel, *from, weapon.origin_on(from.shape), *to))
            }
            _ => None,
        }
    }

    /// What a melee attack covers against `wheel` of the target, or against the wheel that costs least. `None` if it
    /// falls short even in the attacker's own square.
    #[inline]
    pub fn envelope(&self, melee: Melee<'_>, wheel: Option<Wheel>) -> Option<Envelope<'_>> {
        let reach = melee.weapon.reach;
        let from = melee.from.block;
        match &self.mechanism {
            Mechanism::Chart(chart) => Some(Envelope {
                rules: self,
                reach,
                from,
                flat: false,
                own_square: *chart.own_square_beats_dead_zone,
            }),
            Mechanism::Wheel(_) if melee.weapon.ranged => Some(Envelope {
                rules: self,
                reach,
                from,
                flat: false,
                own_square: true,
            }),
            Mechanism::Wheel(rules) => {
                let levels = self.levels(melee);
                let left =
                    levels.map_or(reach.length, |levels| levels.reach_for(reach.length, wheel));
                let squares = if melee.from.has_wheels {
                    rules.squares_reached(left)?
                } else {
                    0
                };
                let reach = Reach {
                    length: Length::squares(squares),
                    dead_zone: None,
                };
                Some(Envelope {
                    rules: self,
                    reach,
                    from,
                    flat: levels.is_some(),
                    own_square: true,
                })
            }
        }
    }

    /// The rule that says what a creature threatens.
    pub fn cite_threat(&self) -> Cite {
        self.cite(if self.has_wheels() {
            Rule::SquaresReached
        } else {
            Rule::NaturalReach
        })
    }

    /// The least reach that can make a difference to this body, and what would give it.
    pub fn reach_step(&self, body: &Body) -> (Length, &'static str) {
        match self.mechanism {
            Mechanism::Wheel(_) => (Length::HALF_FOOT, "weapon"),
            Mechanism::Chart(_) if body.size < Size::Small => {
                (Length::SQUARE, "reach from effects")
            }
            Mechanism::Chart(_) => (Length::SQUARE, "reach"),
        }
    }

    /// Whether anyone may choke up on a reach weapon.
    pub fn changes_grip(&self) -> bool {
        matches!(&self.mechanism, Mechanism::Chart(chart) if *chart.change_grip)
    }

    /// The height of one level of a creature of this size, if there are levels.
    pub fn level_of(&self, size: Size) -> Option<Length> {
        match &self.mechanism {
            Mechanism::Chart(_) => None,
            Mechanism::Wheel(wheel) => Some(wheel.level_height(size)),
        }
    }

    /// The unit that height counts in: a Medium creature's level, or a cube.
    pub fn height_step(&self) -> Length {
        self.level_of(Size::Medium).unwrap_or(Length::SQUARE)
    }

    /// The working of an attack's reach against its distance. It returns the wheels, where there are any, of which
    /// `reachable` says whether each can be hit.
    pub fn explain_distance(
        &self,
        body: &Body,
        melee @ Melee { weapon, from, to }: Melee<'_>,
        reachable: impl Fn(Wheel) -> bool,
        why: &mut Why,
    ) -> Option<BTreeMap<Wheel, WheelReach>> {
        let offset = self.offset(from.block, to.block);
        if weapon.ranged {
            why.extend([ranged::explain_range(self, weapon)]);
        } else {
            self.reach(body, weapon, why);
        }
        if from.feet != to.feet {
            why.note(
                self.cite(Rule::Height),
                Fact::Height {
                    attacker: from.feet,
                    target: to.feet,
                },
            );
        }
        let (house, equal) = distance::diagonals_in(self, offset);
        let by_wheels = self.has_wheels() && from.has_wheels && !weapon.ranged;
        if house || !by_wheels {
            let fact = Fact::Distance {
                distance: distance::of(self, offset),
                equal,
            };
            why.extend([distance::because(self, from.block, to.block, fact)]);
        }
        match &self.mechanism {
            Mechanism::Wheel(wheel) if by_wheels => {
                return wheel.explain_attack(self, melee, reachable, why);
            }
            Mechanism::Chart(chart) if !weapon.ranged => chart.explain_edges(self, melee, why),
            _ => {}
        }
        None
    }
}
