//! What size does to a roll: flat modifiers from a chart, or advantage. A rule set has the keys of one or the other.

use derive_more::Display;

use super::maneuvers::Maneuver;
use crate::rules::settings::settings;
use crate::rules::{Cite, Roll, Rule, RuleSet, Source, Why};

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
    /// In levels.
    pub advantage: i32,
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
    #[display("{} against {} calls for \"Fighting Behemoths\", which was never written; the usual formulas are carried on", _0.title(), _1.title())]
    Behemoth(Size, Size),
    #[display("the larger party has advantage, initiating or resisting")]
    LargerHasAdvantage,
    #[display("the smaller party rolls normally, since a maneuver is not an attack roll")]
    SmallerRollsNormally,
    #[display("both are the same size, so neither has advantage")]
    SameSize,
    #[display("size gives advantage only in {}", _0.join(", "))]
    OtherManeuver(Vec<String>),
}

/// Whether size gives flat modifiers, and not advantage.
pub(crate) fn gives_modifiers(rules: &RuleSet) -> bool {
    !rules.size_rolls.size_advantage.present
}

/// What size does to an attack roll, and to the target's AC.
pub(crate) fn attack(
    rules: &RuleSet,
    (attacker, target): (Size, Size),
    purpose: Purpose,
    why: &mut Why,
) -> [SizeEffect; 2] {
    let mut effects = [SizeEffect::default(); 2];
    let exempt = &rules.size_rolls.size_exempt;
    if purpose != Purpose::Creature && exempt.present {
        let fact = if **exempt {
            Fact::Exempt(purpose)
        } else {
            Fact::NotExempt(purpose)
        };
        why.note(rules.cite_setting(exempt), fact);
        if **exempt {
            return effects;
        }
    }
    if !gives_modifiers(rules) {
        if matches!(purpose, Purpose::Creature | Purpose::Aid) {
            effects[0].advantage = advantage(rules, attacker, target, why);
        }
        return effects;
    }
    effects[0].modifier = modifier(rules, attacker, "attacker", "to attack", why);
    if matches!(purpose, Purpose::Creature | Purpose::Object) {
        effects[1].modifier = modifier(rules, target, "target", "to AC", why);
    }
    effects
}

fn modifier(
    rules: &RuleSet,
    size: Size,
    role: &'static str,
    to: &'static str,
    why: &mut Why,
) -> i32 {
    let setting = &rules.size(size).attack;
    let modifier = **setting;
    if modifier != 0 || setting.house {
        why.note(
            rules.cite_setting(setting),
            Fact::Modifier {
                size,
                role,
                modifier,
                to,
            },
        );
    }
    modifier
}

fn advantage(rules: &RuleSet, attacker: Size, target: Size, why: &mut Why) -> i32 {
    let switch = &rules.size_rolls.size_advantage;
    let cite = rules
        .cite_setting(switch)
        .ruling_if(is_behemoth(rules, attacker, target));
    let levels = target.above(attacker).signum();
    if levels == 0 {
        0
    } else if **switch {
        why.note(
            cite,
            Fact::Advantage {
                roll: Roll::of(levels),
            },
        );
        levels
    } else {
        why.note(cite, Fact::NoAdvantage);
        0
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

pub(crate) fn explain_behemoth(rules: &RuleSet, (a, b): (Size, Size), why: &mut Why) {
    if let Some(cite) = cite_behemoth(rules, a, b) {
        why.note(cite, Fact::Behemoth(a, b));
    }
}

/// What size does for the party that initiates a maneuver, and for the one that resists.
pub(crate) fn maneuver(
    rules: &RuleSet,
    (attacker, defender): (Size, Size),
    maneuver: Maneuver<'_>,
    why: &mut Why,
) -> [SizeEffect; 2] {
    if !gives_modifiers(rules) {
        let larger = maneuver_advantage(rules, attacker, defender, maneuver, why);
        return [attacker, defender].map(|size| SizeEffect {
            modifier: 0,
            advantage: (Some(size) == larger).into(),
        });
    }
    let parties = [
        (attacker, "attacker", "to the maneuver"),
        (defender, "defender", "to resist it"),
    ];
    parties.map(|(size, role, to)| {
        let setting = &rules.size(size).maneuver;
        let modifier = **setting;
        why.note(
            rules.cite_setting(setting),
            Fact::Modifier {
                size,
                role,
                modifier,
                to,
            },
        );
        SizeEffect {
            modifier,
            advantage: 0,
        }
    })
}

/// The size that has advantage, if either has.
fn maneuver_advantage(
    rules: &RuleSet,
    attacker: Size,
    defender: Size,
    maneuver: Maneuver<'_>,
    why: &mut Why,
) -> Option<Size> {
    let listed = &rules.size_rolls.maneuvers;
    let is_listed = |rules: &RuleSet| maneuver.is_in(&rules.size_rolls.maneuvers);
    let stock = rules.cite(Rule::ManeuverAdvantage);
    let cite = stock.house_if(rules.house_changes(is_listed));
    if !is_listed(rules) {
        why.note(cite.by(listed), Fact::OtherManeuver(listed.to_vec()));
        return None;
    }
    if attacker == defender {
        why.note(cite, Fact::SameSize);
        return None;
    }
    why.note(
        cite.ruling_if(is_behemoth(rules, attacker, defender)),
        Fact::LargerHasAdvantage,
    );
    why.note(stock.source(Source::Ruling), Fact::SmallerRollsNormally);
    Some(attacker.max(defender))
}

/// The maneuvers of these rules that do the work of one which they lack.
pub(crate) fn maneuver_meant_by(rules: &RuleSet, maneuver: Maneuver<'_>) -> Option<String> {
    let listed = &rules.size_rolls.maneuvers;
    let mut pushes = vec!["shove", "drive"];
    pushes.retain(|push| Maneuver(push).is_in(listed));
    (maneuver.is("bull rush") && !maneuver.is_in(listed) && !pushes.is_empty())
        .then(|| pushes.join(" or "))
}
