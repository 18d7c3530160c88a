//! What size does to a roll: the chart's flat modifiers, and the wheel's advantage.

use derive_more::Display;

use super::{Mechanism, Roll, Rule, RuleSet, Source, WheelRules, Why};
use crate::units::Size;
use crate::units::keyword::{nearest, same_word};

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
    Modifier { size: Size, role: &'static str, modifier: i32, to: &'static str },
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
    OtherManeuver { listed: Vec<String>, near: Option<String> },
}

/// What size does to an attack roll, and the size modifier to the target's AC.
pub(crate) fn attack(
    rules: &RuleSet,
    attacker: Size,
    target: Size,
    purpose: Purpose,
    why: &mut Why,
) -> (SizeEffect, i32) {
    let chart = match &rules.mechanism {
        Mechanism::Chart(chart) => chart,
        Mechanism::Wheel(_) if matches!(purpose, Purpose::Object | Purpose::Square) => return Default::default(),
        Mechanism::Wheel(wheel) => {
            return (SizeEffect { modifier: 0, roll: attack_roll(rules, wheel, attacker, target, why) }, 0);
        }
    };
    if purpose != Purpose::Creature {
        let cite = rules.cite(Rule::SizeExempt).by(&chart.size_exempt);
        if *chart.size_exempt {
            why.note(cite, Fact::Exempt(purpose));
            return Default::default();
        }
        why.note(cite, Fact::NotExempt(purpose));
    }
    let mut modifier = |size: Size, role, to| {
        let modifier = chart.attack[size];
        if *modifier != 0 || modifier.house {
            why.note(rules.cite(Rule::SizeChart).by(&modifier), Fact::Modifier { size, role, modifier: *modifier, to });
        }
        *modifier
    };
    let to_attack = SizeEffect { modifier: modifier(attacker, "attacker", "to attack"), roll: Roll::Normal };
    let has_own_ac = matches!(purpose, Purpose::Creature | Purpose::Object);
    (to_attack, if has_own_ac { modifier(target, "target", "to AC") } else { 0 })
}

fn attack_roll(rules: &RuleSet, wheel: &WheelRules, attacker: Size, target: Size, why: &mut Why) -> Roll {
    let cite = rules.cite(Rule::SizeAdvantage).ruling_if(wheel.is_behemoth(attacker, target)).by(&wheel.size_advantage);
    if attacker == target {
        Roll::Normal
    } else if *wheel.size_advantage {
        let roll = if target > attacker { Roll::Advantage } else { Roll::Disadvantage };
        why.note(cite, Fact::Advantage { roll });
        roll
    } else {
        why.note(cite, Fact::NoAdvantage);
        Roll::Normal
    }
}

pub(crate) fn behemoth(rules: &RuleSet, a: Size, b: Size, why: &mut Why) -> bool {
    let Some(wheel) = rules.wheel().filter(|wheel| wheel.is_behemoth(a, b)) else { return false };
    why.note(rules.cite(Rule::Behemoth).by(&wheel.behemoth_gap), Fact::Behemoth(a, b));
    true
}

/// What size does for the party that initiates a maneuver, and for the one that resists.
pub(crate) fn maneuver(rules: &RuleSet, attacker: Size, defender: Size, name: &str, why: &mut Why) -> [SizeEffect; 2] {
    let wheel = match &rules.mechanism {
        Mechanism::Wheel(wheel) => wheel,
        Mechanism::Chart(chart) => {
            let parties = [(attacker, "attacker", "to the maneuver"), (defender, "defender", "to resist it")];
            return parties.map(|(size, role, to)| {
                let modifier = *chart.maneuver[size];
                why.note(
                    rules.cite(Rule::SizeChart).by(&chart.maneuver[size]),
                    Fact::Modifier { size, role, modifier, to },
                );
                SizeEffect { modifier, roll: Roll::Normal }
            });
        }
    };
    let cite = rules.cite(Rule::ManeuverAdvantage).by(&wheel.maneuvers);
    let listed = wheel.lists_maneuver(name);
    if !listed {
        let near = wheel.maneuver_meant_by(name).map(str::to_owned);
        why.note(cite, Fact::OtherManeuver { listed: wheel.maneuvers.value.clone(), near });
    } else if attacker == defender {
        why.note(cite, Fact::SameSize);
    } else {
        why.note(cite.ruling_if(wheel.is_behemoth(attacker, defender)), Fact::LargerHasAdvantage);
        why.note(rules.cite(Rule::ManeuverAdvantage).source(Source::Ruling), Fact::SmallerRollsNormally);
    }
    [attacker > defender, defender > attacker]
        .map(|larger| SizeEffect { modifier: 0, roll: if larger && listed { Roll::Advantage } else { Roll::Normal } })
}

impl WheelRules {
    fn lists_maneuver(&self, name: &str) -> bool {
        self.maneuvers.iter().any(|listed| same_word(listed, name))
    }

    /// The listed maneuver that an unlisted name may be a slip for.
    pub fn maneuver_meant_by(&self, name: &str) -> Option<&str> {
        nearest(name, self.maneuvers.iter().map(String::as_str)).filter(|_| !self.lists_maneuver(name))
    }
}
