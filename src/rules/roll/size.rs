//! What size does to a roll: flat modifiers from a chart, or advantage. A rule set has the keys of one or the other.

use derive_more::Display;

use super::maneuvers::{self, Maneuver};
use crate::rules::settings::settings;
use crate::rules::{Cite, Roll, Rule, RuleSet, Source, Why};
use crate::units::keyword::nearest;
use crate::units::{Length, Shape, Size};

settings! {
    /// One row of the size chart.
    struct SizeSettings {
        /// to attack and AC
        attack: i32 = Kind::MODIFIER, SizeChart;
        /// to maneuvers and saves against them
        maneuver: i32 = Kind::MODIFIER, SizeChart;
        /// to Stealth
        stealth: i32 = Kind::MODIFIER, SizeChart;
        /// to Fly
        fly: i32 = Kind::MODIFIER, SizeChart;
        /// feet of space
        space: Length = Kind::STRIDE, Space;
        /// feet of reach for a tall body
        reach_tall: Length = Kind::REACH, NaturalReach;
        /// feet of reach for a long body
        reach_long: Length = Kind::REACH, NaturalReach;
        /// how many fit in one layer of a square
        per_square: i32 = Kind::Number(1, 10_000), Crowding;
    }
}

impl SizeSettings {
    pub fn reach(&self, shape: Shape) -> &crate::rules::Setting<Length> {
        match shape {
            Shape::Tall => &self.reach_tall,
            Shape::Long => &self.reach_long,
        }
    }
}

settings! {
    struct SizeRollSettings {
        /// no size modifier on aid another, objects and squares
        size_exempt: bool = Kind::Switch, SizeExempt;
        /// size gives advantage and disadvantage on attacks
        size_advantage: bool = Kind::Switch, SizeAdvantage;
        /// maneuvers in which the larger party has advantage
        maneuvers: Vec<String> = Kind::Words, ManeuverAdvantage;
        /// sizes apart that make a behemoth fight
        behemoth_gap: i32 = Kind::Number(1, 9), Behemoth;
    }
}

/// What an attack roll is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub(crate) enum Purpose {
    #[display("an attack on a creature")]
    Creature,
    #[display("aid another")]
    Aid,
    #[display("an attack on an object")]
    Object,
    #[display("an attack on a square")]
    Square,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SizeEffect {
    pub modifier: i32,
    pub roll: Roll,
}

#[derive(Display)]
enum Fact {
    #[display("{} {role}: {modifier:+} {to}", size.title())]
    Modifier {
        size: Size,
        role: &'static str,
        modifier: i32,
        to: &'static str,
    },
    #[display("no size modifier applies to {_0}")]
    Exempt(Purpose),
    #[display("size modifiers apply to {_0} too")]
    NotExempt(Purpose),
    #[display("{roll}: the target is {}", if *roll == Roll::Advantage { "larger" } else { "smaller" })]
    Advantage { roll: Roll },
    #[display("size gives no advantage or disadvantage")]
    NoAdvantage,
    #[display("{} against {} calls for \"Fighting Behemoths\", which the text lacks; the usual formulas are carried on", _0.title(), _1.title())]
    Behemoth(Size, Size),
    #[display("the larger party has advantage, initiating or resisting")]
    LargerHasAdvantage,
    #[display("the smaller party rolls normally, since a maneuver is not an attack roll")]
    SmallerRollsNormally,
    #[display("both are the same size, so neither has advantage")]
    SameSize,
    #[display("size gives advantage only in {}{}", listed.join(", "), near.as_ref().map_or(String::new(), |near| format!("; did you mean {near}?")))]
    OtherManeuver {
        listed: Vec<String>,
        near: Option<String>,
    },
}

/// Whether size gives flat modifiers, and not advantage.
pub(crate) fn gives_modifiers(rules: &RuleSet) -> bool {
    !rules.size_rolls.size_advantage.present
}

/// What size does to an attack roll, and the size modifier to the target's AC.
pub(crate) fn attack(
    rules: &RuleSet,
    attacker: Size,
    target: Size,
    purpose: Purpose,
    why: &mut Why,
) -> (SizeEffect, i32) {
    if !gives_modifiers(rules) {
        let at_a_creature = matches!(purpose, Purpose::Creature | Purpose::Aid);
        let roll = if at_a_creature {
            advantage(rules, attacker, target, why)
        } else {
            Roll::Normal
        };
        return (SizeEffect { modifier: 0, roll }, 0);
    }
    if purpose != Purpose::Creature {
        let exempt = &rules.size_rolls.size_exempt;
        why.note(
            rules.cite_setting(exempt),
            if **exempt {
                Fact::Exempt(purpose)
            } else {
                Fact::NotExempt(purpose)
            },
        );
        if **exempt {
            return Default::default();
        }
    }
    let mut modifier = |size: Size, role, to| {
        let modifier = &rules.size(size).attack;
        if **modifier != 0 || modifier.house {
            why.note(
                rules.cite_setting(modifier),
                Fact::Modifier {
                    size,
                    role,
                    modifier: **modifier,
                    to,
                },
            );
        }
        **modifier
    };
    let to_attack = SizeEffect {
        modifier: modifier(attacker, "attacker", "to attack"),
        roll: Roll::Normal,
    };
    let has_own_ac = matches!(purpose, Purpose::Creature | Purpose::Object);
    (
        to_attack,
        if has_own_ac {
            modifier(target, "target", "to AC")
        } else {
            0
        },
    )
}

fn advantage(rules: &RuleSet, attacker: Size, target: Size, why: &mut Why) -> Roll {
    let switch = &rules.size_rolls.size_advantage;
    let cite = rules
        .cite_setting(switch)
        .ruling_if(is_behemoth(rules, attacker, target));
    if attacker == target {
        Roll::Normal
    } else if **switch {
        let roll = if target > attacker {
            Roll::Advantage
        } else {
            Roll::Disadvantage
        };
        why.note(cite, Fact::Advantage { roll });
        roll
    } else {
        why.note(cite, Fact::NoAdvantage);
        Roll::Normal
    }
}

pub(crate) fn is_behemoth(rules: &RuleSet, a: Size, b: Size) -> bool {
    let gap = &rules.size_rolls.behemoth_gap;
    gap.present && a.above(b).abs() >= **gap
}

/// The rule to cite, if this is a behemoth fight.
pub(crate) fn cite_behemoth(rules: &RuleSet, a: Size, b: Size) -> Option<Cite> {
    let house = rules.house_changes(|rules| is_behemoth(rules, a, b));
    is_behemoth(rules, a, b).then(|| rules.cite(Rule::Behemoth).house_if(house))
}

pub(crate) fn explain_behemoth(rules: &RuleSet, a: Size, b: Size, why: &mut Why) {
    if let Some(cite) = cite_behemoth(rules, a, b) {
        why.note(cite, Fact::Behemoth(a, b));
    }
}

/// What size does for the party that initiates a maneuver, and for the one that resists.
pub(crate) fn maneuver(
    rules: &RuleSet,
    attacker: Size,
    defender: Size,
    name: &str,
    why: &mut Why,
) -> [SizeEffect; 2] {
    if gives_modifiers(rules) {
        let parties = [
            (attacker, "attacker", "to the maneuver"),
            (defender, "defender", "to resist it"),
        ];
        return parties.map(|(size, role, to)| {
            let modifier = &rules.size(size).maneuver;
            why.note(
                rules.cite_setting(modifier),
                Fact::Modifier {
                    size,
                    role,
                    modifier: **modifier,
                    to,
                },
            );
            SizeEffect {
                modifier: **modifier,
                roll: Roll::Normal,
            }
        });
    }
    let maneuvers = &rules.size_rolls.maneuvers;
    let listed = lists_maneuver(rules, name);
    let cite = rules
        .cite(Rule::ManeuverAdvantage)
        .house_if(rules.house_changes(|rules| lists_maneuver(rules, name)));
    if !listed {
        let near = maneuver_meant_by(rules, name);
        why.note(
            cite.by(maneuvers),
            Fact::OtherManeuver {
                listed: maneuvers.to_vec(),
                near,
            },
        );
    } else if attacker == defender {
        why.note(cite, Fact::SameSize);
    } else {
        why.note(
            cite.ruling_if(is_behemoth(rules, attacker, defender)),
            Fact::LargerHasAdvantage,
        );
        why.note(
            rules.cite(Rule::ManeuverAdvantage).source(Source::Ruling),
            Fact::SmallerRollsNormally,
        );
    }
    [attacker > defender, defender > attacker].map(|larger| SizeEffect {
        modifier: 0,
        roll: if larger && listed {
            Roll::Advantage
        } else {
            Roll::Normal
        },
    })
}

fn lists_maneuver(rules: &RuleSet, name: &str) -> bool {
    rules
        .size_rolls
        .maneuvers
        .iter()
        .any(|listed| Maneuver(name).is(listed))
}

/// The maneuver that these rules know, and that `name` may stand for or be a slip for.
pub(crate) fn maneuver_meant_by(rules: &RuleSet, name: &str) -> Option<String> {
    let own = || rules.size_rolls.maneuvers.iter().map(String::as_str);
    let pushes: Vec<&str> = ["shove", "drive"]
        .into_iter()
        .filter(|push| lists_maneuver(rules, push))
        .collect();
    if Maneuver(name).is("bull rush") && !pushes.is_empty() && !lists_maneuver(rules, name) {
        return Some(pushes.join(" or "));
    }
    let known = || own().chain(maneuvers::PATHFINDER);
    nearest(name, known())
        .filter(|_| !known().any(|it| Maneuver(name).is(it)))
        .map(str::to_owned)
}
