//! What one side rolls, and the exact chance that one roll beats another.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use crate::units::Ratio;
use crate::units::keyword::keywords;

keywords! {
    /// The dice that a game is played with.
    #[derive(Default)]
    pub(crate) enum Dice: "a kind of dice" {
        #[default]
        D20 = "d20",
        TwoD10 = "2d10",
    }
}

keywords! {
    /// Which way a roll's advantage goes.
    #[derive(Default)]
    pub enum Roll: "a kind of roll" {
        /// The usual dice.
        #[default]
        Normal = "normal",
        /// With extra dice, of which the best count.
        Advantage = "advantage",
        /// With extra dice, of which the worst count.
        Disadvantage = "disadvantage",
    }
}

/// No setting allows more levels of advantage than this.
pub(super) const MOST_LEVELS: i32 = 5;

impl Roll {
    pub(crate) fn of(advantage: i32) -> Self {
        match advantage.cmp(&0) {
            Ordering::Greater => Self::Advantage,
            Ordering::Equal => Self::Normal,
            Ordering::Less => Self::Disadvantage,
        }
    }
}

impl Dice {
    fn faces(self) -> i32 {
        match self {
            Self::D20 => 20,
            Self::TwoD10 => 10,
        }
    }

    fn kept(self) -> usize {
        match self {
            Self::D20 => 1,
            Self::TwoD10 => 2,
        }
    }

    /// Each total that the kept dice can show, lowest first, and in how many ways.
    fn totals(self, advantage: i32) -> &'static [(i32, u64)] {
        type ByAdvantage = [OnceLock<Vec<(i32, u64)>>; 2 * MOST_LEVELS as usize + 1];
        static KNOWN: [ByAdvantage; Dice::ALL.len()] =
            [const { [const { OnceLock::new() }; _] }; _];
        KNOWN[self as usize][(advantage + MOST_LEVELS) as usize]
            .get_or_init(|| self.count_totals(advantage))
    }

    fn count_totals(self, advantage: i32) -> Vec<(i32, u64)> {
        // The ways to be holding each hand of dice, as one more die is thrown and the least wanted is dropped.
        let mut hands = BTreeMap::from([(Vec::new(), 1)]);
        for _ in 0..self.kept() + advantage.unsigned_abs() as usize {
            for (hand, ways) in std::mem::take(&mut hands) {
                for face in 1..=self.faces() {
                    let mut next = [&hand[..], &[face]].concat();
                    next.sort_by_key(|&face| if advantage > 0 { -face } else { face });
                    next.truncate(self.kept());
                    *hands.entry(next).or_default() += ways;
                }
            }
        }
        let mut totals = BTreeMap::new();
        for (hand, ways) in hands {
            *totals.entry(hand.iter().sum()).or_default() += ways;
        }
        totals.into_iter().collect()
    }
}

/// One side's roll. A fixed AC or DC is one with no dice.
#[derive(Clone, Copy, Debug)]
pub(super) struct Throw {
    pub dice: Option<Dice>,
    /// Each level adds a die, and the best or the worst are kept.
    pub advantage: i32,
    pub bonus: i32,
    /// Whether the highest and the lowest that the dice can show succeed and fail by themselves.
    pub has_naturals: bool,
}

impl Throw {
    pub fn fixed(total: i32) -> Self {
        Self {
            dice: None,
            advantage: 0,
            bonus: total,
            has_naturals: false,
        }
    }

    fn totals(self) -> &'static [(i32, u64)] {
        self.dice
            .map_or(&[(0, 1)], |dice| dice.totals(self.advantage))
    }

    /// 1 if these dice succeed by themselves, -1 if they fail, and otherwise 0.
    fn luck(self, shown: i32) -> i32 {
        match self.dice.filter(|_| self.has_naturals) {
            Some(dice) if shown == dice.kept() as i32 * dice.faces() => 1,
            Some(dice) if shown == dice.kept() as i32 => -1,
            _ => 0,
        }
    }

    /// Such as `the best 2 of 3 d10s`.
    pub fn dice_in_words(self) -> String {
        let Some(dice) = self.dice else {
            return "no dice".to_owned();
        };
        let thrown = dice.kept() as i32 + self.advantage.abs();
        let which = if self.advantage > 0 { "best" } else { "worst" };
        match (dice, self.advantage) {
            (Dice::D20, 0) => "a d20".to_owned(),
            (Dice::D20, 1) => "the better of two d20s".to_owned(),
            (Dice::D20, -1) => "the worse of two d20s".to_owned(),
            (Dice::D20, _) => format!("the {which} of {thrown} d20s"),
            (Dice::TwoD10, 0) => "2d10".to_owned(),
            (Dice::TwoD10, _) => format!("the {which} two of {thrown} d10s"),
        }
    }
}

/// One roll against another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contest {
    pub attack: Throw,
    pub defense: Throw,
    pub attacker_wins_ties: bool,
    /// An attack that falls this far short fails, whatever the dice show.
    pub sure_miss: Option<i32>,
}

impl Contest {
    fn is_won(self, attack_dice: i32, defense_dice: i32) -> bool {
        let margin = (attack_dice + self.attack.bonus) - (defense_dice + self.defense.bonus);
        if self.sure_miss.is_some_and(|short| -margin >= short) {
            return false;
        }
        match self
            .attack
            .luck(attack_dice)
            .cmp(&self.defense.luck(defense_dice))
        {
            Ordering::Greater => true,
            Ordering::Less => false,
            Ordering::Equal => margin > 0 || (margin == 0 && self.attacker_wins_ties),
        }
    }

    pub fn chance(self) -> Ratio {
        let mut won = 0;
        let mut all = 0;
        for &(attack_dice, attack_ways) in self.attack.totals() {
            for &(defense_dice, defense_ways) in self.defense.totals() {
                all += attack_ways * defense_ways;
                if self.is_won(attack_dice, defense_dice) {
                    won += attack_ways * defense_ways;
                }
            }
        }
        Ratio::new(won, all)
    }

    /// The least that the attacker's dice must show, if the defender has none and any total will do it.
    pub fn needs(self) -> Option<i32> {
        if self.defense.dice.is_some() {
            return None;
        }
        let mut totals = self.attack.totals().iter().map(|&(total, _)| total);
        totals.find(|&total| self.is_won(total, 0))
    }
}
