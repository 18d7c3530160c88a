//! The chance that a d20 hits.

use schemars::JsonSchema;
use serde::Serialize;

use crate::units::Ratio;
use crate::units::keyword::keywords;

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
