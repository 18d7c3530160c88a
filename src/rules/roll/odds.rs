//! The chance that a d20 hits.

use derive_more::Display;
use schemars::JsonSchema;
use serde::Serialize;

use super::size::Purpose;
use crate::rules::settings::settings;
use crate::rules::{Cite, Rule, RuleSet, Setting, Why};
use crate::units::keyword::keywords;
use crate::units::{Damage, Ratio};

settings! {
    struct OddsSettings {
        /// the AC of a square
        square_ac: i32 = Kind::Number(-100, 100), Odds;
        /// the AC that aid another must hit
        aid_ac: i32 = Kind::Number(-100, 100), Odds;
    }
}

keywords! {
    /// How a d20 is rolled.
    #[derive(Default)]
    pub enum Roll: "a kind of roll" {
        /// One die.
        #[default]
        Normal = "normal",
        /// The better of two.
        Advantage = "advantage",
        /// The worse of two.
        Disadvantage = "disadvantage",
    }
}

/// The odds of one attack.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Odds {
    /// The attack bonus with every modifier.
    pub bonus: i32,
    /// The AC with every modifier.
    pub ac: i32,
    /// The lowest face of the die that hits.
    pub needs: i32,
    /// The chance to hit, from 0 to 1.
    pub hit: Ratio,
    /// The mean damage of an attack made, misses included, if the attack's damage is known.
    pub mean_damage: Option<Ratio>,
}

impl Odds {
    /// A natural 1 misses and a natural 20 hits.
    pub(crate) fn new(bonus: i32, ac: i32, roll: Roll, mean_of_a_hit: Option<Ratio>) -> Self {
        let needs = (ac - bonus).clamp(2, 20);
        let (hits, misses) = ((21 - needs) as u32, (needs - 1) as u32);
        let of_two_dice = match roll {
            Roll::Normal => hits * 20,
            Roll::Advantage => 400 - misses * misses,
            Roll::Disadvantage => hits * hits,
        };
        let hit = Ratio::new(of_two_dice, 400_u32);
        Self { bonus, ac, needs, mean_damage: mean_of_a_hit.map(|mean| mean.times(&hit)), hit }
    }
}

#[derive(Display)]
enum Fact {
    #[display("attack {:+}{} against AC {}{}: hits on {}+{}, {}", odds.bonus, working(bonus), odds.ac, working(ac), odds.needs, dice(*roll), odds.hit.percent())]
    Hit { odds: Box<Odds>, bonus: Vec<i32>, ac: Vec<i32>, roll: Roll },
    #[display("{damage} deals {of_a_hit} on average, or {of_an_attack} for each attack made")]
    Mean { damage: Damage, of_a_hit: Ratio, of_an_attack: Ratio },
}

/// Such as ` (8 - 1 + 2)`, or nothing for a single term.
fn working(terms: &[i32]) -> String {
    let signed = |&term: &i32| format!(" {} {}", if term < 0 { '-' } else { '+' }, term.abs());
    let rest: String = terms.iter().skip(1).filter(|&&term| term != 0).map(signed).collect();
    if rest.is_empty() { rest } else { format!(" ({}{rest})", terms[0]) }
}

fn dice(roll: Roll) -> &'static str {
    match roll {
        Roll::Normal => "",
        Roll::Advantage => " with the better of two d20s",
        Roll::Disadvantage => " with the worse of two d20s",
    }
}

/// The AC that the rules set for this purpose, in place of the target's.
pub(crate) fn fixed_ac(rules: &RuleSet, purpose: Purpose) -> Option<&Setting<i32>> {
    match purpose {
        Purpose::Aid => Some(&rules.odds.aid_ac),
        Purpose::Square => Some(&rules.odds.square_ac),
        Purpose::Creature | Purpose::Object => None,
    }
}

/// The odds from the terms of the bonus and of the AC, with their working. `damage` has the mean of one hit.
pub(crate) fn work_out(
    cite: Cite,
    [bonus, ac]: [Vec<i32>; 2],
    roll: Roll,
    damage: Option<(&Damage, Ratio)>,
    why: &mut Why,
) -> Odds {
    let odds = Odds::new(bonus.iter().sum(), ac.iter().sum(), roll, damage.as_ref().map(|(_, mean)| mean.clone()));
    why.note(cite.ruling_if(roll != Roll::Normal), Fact::Hit { odds: Box::new(odds.clone()), bonus, ac, roll });
    if let Some(((damage, of_a_hit), of_an_attack)) = damage.zip(odds.mean_damage.clone()) {
        let cite = Cite { rule: Rule::Odds, source: Rule::Odds.source() };
        why.note(cite, Fact::Mean { damage: damage.clone(), of_a_hit, of_an_attack });
    }
    odds
}
