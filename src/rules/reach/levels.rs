//! Target wheels, vertical levels, and the reach that they cost.

use super::WheelRules;
use crate::rules::roll::size::is_behemoth;
use crate::rules::settings::settings;
use crate::rules::{Cite, Clause, Rule, RuleSet, Silhouette};
use crate::units::keyword::keywords;
use crate::units::{Length, Size};

keywords! {
    /// A target zone of the body under the `wheel` rules, top first.
    pub enum Wheel: "a wheel" {
        /// Level 3. A bite starts here.
        Head = "head",
        /// Level 2.
        Chest = "chest",
        /// Level 2. A held weapon starts here.
        Arms = "arms",
        /// Level 1. A long body's attacks start here.
        Belly = "belly",
        /// Level 1. A kick starts here.
        Thigh = "thigh",
        /// Level 0.
        Shins = "shins",
    }
}

impl Wheel {
    /// Whether the diagram links it to one of these.
    pub(crate) fn is_beside_any(self, others: &[Self]) -> bool {
        use Wheel::{Arms, Belly, Chest, Head, Shins, Thigh};
        let neighbours: &[Self] = match self {
            Head => &[Chest, Arms],
            Chest => &[Head, Arms, Belly],
            Arms => &[Head, Chest],
            Belly => &[Chest, Thigh],
            Thigh => &[Belly, Shins],
            Shins => &[Thigh],
        };
        neighbours.iter().any(|wheel| others.contains(wheel))
    }

    /// Where an attack of this name would usually start on an upright body, if not at the arms.
    pub(crate) fn usual_origin(attack: &str) -> Option<Self> {
        let attack = attack.to_lowercase();
        attack
            .split(|it: char| !it.is_alphabetic())
            .find_map(|word| match word.trim_end_matches('s') {
                "bite" | "gore" | "horn" | "beak" | "tongue" | "mandible" | "headbutt" => {
                    Some(Self::Head)
                }
                "kick" | "hoof" | "hoove" | "stomp" => Some(Self::Thigh),
                _ => None,
            })
    }
}

settings! {
    struct LevelSettings {
        /// the level this wheel is on
        head: i32 = Kind::Number(0, 10), Levels;
        /// the level this wheel is on
        chest: i32 = Kind::Number(0, 10), Levels;
        /// the level this wheel is on
        arms: i32 = Kind::Number(0, 10), Levels;
        /// the level this wheel is on
        belly: i32 = Kind::Number(0, 10), Levels;
        /// the level this wheel is on
        thigh: i32 = Kind::Number(0, 10), Levels;
        /// the level this wheel is on
        shins: i32 = Kind::Number(0, 10), Levels;
    }
}

/// An attacker's levels laid against a target, counted up from the target's feet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Levels<'a> {
    rules: &'a WheelRules,
    pub attacker: Silhouette,
    pub target: Silhouette,
    pub origin: Wheel,
    /// The level that holds the middle of the origin wheel.
    origin_level: i64,
}

/// Heights are worked in thirty-seconds of a nanometre, in which half a Fine level is whole for any `level_height`.
const FINE: i64 = 32;

impl<'a> Levels<'a> {
    pub(super) fn new(
        rules: &'a WheelRules,
        attacker: Silhouette,
        origin: Wheel,
        target: Silhouette,
    ) -> Self {
        let mut levels = Self {
            rules,
            attacker,
            target,
            origin,
            origin_level: 0,
        };
        levels.origin_level = levels.level_of(attacker, origin);
        if attacker.feet != target.feet {
            let level = levels.fine_level(attacker.size);
            let higher = (attacker.feet - target.feet).nanometres() * FINE;
            levels.origin_level += (higher + level / 2).div_euclid(level);
        }
        levels
    }

    fn fine_level(&self, size: Size) -> i64 {
        self.rules.settings.level_height.nanometres() << (size.above(Size::Fine) + 1)
    }

    /// The height of one level of a creature of `size`.
    pub fn level_height(&self, size: Size) -> Length {
        self.rules.level_height(size)
    }

    /// Which of a creature's own levels its wheel is on.
    pub fn level_of(&self, body: Silhouette, wheel: Wheel) -> i64 {
        let LevelSettings {
            head,
            chest,
            arms,
            belly,
            thigh,
            shins,
        } = &self.rules.levels;
        if body.prone {
            0
        } else {
            (**[head, chest, arms, belly, thigh, shins][wheel as usize]).into()
        }
    }

    /// How high the middle of one of the target's wheels is.
    pub fn height_of(&self, wheel: Wheel) -> Length {
        self.target.feet
            + self.level_height(self.target.size)
                * (2 * self.level_of(self.target, wheel) as i32 + 1)
                / 2
    }

    /// The lowest and highest of the attacker's levels that cost nothing.
    pub fn free_band(&self) -> (i64, i64) {
        let free = i64::from(*self.rules.settings.free_levels);
        (self.origin_level - free, self.origin_level + free)
    }

    /// How many levels beyond the free band a wheel is: above if positive, below if negative.
    pub fn beyond(&self, wheel: Wheel) -> i64 {
        // In a Fine creature's levels, which double with each size.
        let attacker = self.attacker.size.above(Size::Fine);
        let target = self.target.size.above(Size::Fine);
        let level = self.level_of(self.target, wheel);
        let first = (level << target) >> attacker;
        let last = (((level + 1) << target) - 1) >> attacker;
        let (lowest, highest) = self.free_band();
        let to_far_side = self.target.size > self.attacker.size;
        if first > highest {
            (if to_far_side { last } else { first }) - highest
        } else if last < lowest {
            (if to_far_side { first } else { last }) - lowest
        } else {
            0
        }
    }

    pub fn cost_of_a_level(&self) -> Length {
        self.rules
            .settings
            .level_penalty
            .doubled(self.attacker.size.above(Size::Medium))
    }

    pub fn penalty(&self, wheel: Wheel) -> Length {
        self.cost_of_a_level() * self.beyond(wheel).abs().min(i32::MAX.into()) as i32
    }

    /// What is left of `reach` for one wheel, or for the one that costs least.
    pub fn reach_for(&self, reach: Length, wheel: Option<Wheel>) -> Length {
        let least = || {
            let mut least = self.penalty(self.origin);
            for &wheel in Wheel::ALL {
                if least == Length::ZERO {
                    break;
                }
                least = least.min(self.penalty(wheel));
            }
            least
        };
        (reach - wheel.map_or_else(least, |wheel| self.penalty(wheel))).floor_to_half_foot()
    }

    /// How many squares what is `left` covers: 0 for the attacker's own only, and `None` for not even that.
    pub fn squares_reached(&self, left: Length) -> Option<i32> {
        self.rules.squares_reached(left)
    }

    /// `by_ruling` says that a ruling chose the origin.
    pub(super) fn cite(&self, rules: &RuleSet, by_ruling: bool) -> Cite {
        let cite = if self.attacker.prone || self.target.prone {
            rules.cite_clause(Rule::LevelPenalty, Clause::ProneOnLevelZero)
        } else {
            rules.cite(Rule::LevelPenalty)
        };
        cite.ruling_if(by_ruling || is_behemoth(rules, self.attacker.size, self.target.size))
    }
}
