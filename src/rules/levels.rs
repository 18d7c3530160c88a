//! Target wheels, vertical levels, and the reach that they cost.

use super::{Body, Cite, Rule, RuleSet, Source, Weapon, WheelRules};
use crate::units::keyword::keywords;
use crate::units::{Length, Shape, Size};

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
    /// Where an attack of this name would usually start on an upright body, if not at the arms.
    pub(crate) fn usual_origin(attack: &str) -> Option<Self> {
        let attack = attack.to_lowercase();
        attack.split(' ').find_map(|word| match word.trim_end_matches('s') {
            "bite" | "gore" | "horn" | "beak" | "tongue" | "mandible" | "headbutt" => Some(Self::Head),
            "kick" | "hoof" | "hoove" | "stomp" => Some(Self::Thigh),
            _ => None,
        })
    }

    /// Where an attack starts.
    pub(crate) fn origin(body: &Body, weapon: &Weapon) -> Self {
        weapon.origin.unwrap_or(if body.shape() == Shape::Long { Self::Belly } else { Self::Arms })
    }
}

/// How a creature stands, as far as levels care.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stand {
    pub size: Size,
    pub feet: Length,
    pub prone: bool,
}

/// An attacker's levels laid against a target, counted up from the target's feet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Levels<'a> {
    rules: &'a WheelRules,
    pub attacker: Stand,
    pub target: Stand,
    pub origin: Wheel,
    /// The level that holds the middle of the origin wheel.
    origin_level: i64,
}

/// Heights are worked in thirty-seconds of a nanometre, in which half a Fine level is whole for any `level_height`.
const FINE: i64 = 32;

impl<'a> Levels<'a> {
    pub fn new(rules: &'a WheelRules, attacker: Stand, origin: Wheel, target: Stand) -> Self {
        let mut levels = Self { rules, attacker, target, origin, origin_level: 0 };
        let level = levels.fine_level(attacker.size);
        let middle = levels.level_of(attacker, origin) * level + level / 2;
        levels.origin_level = ((attacker.feet - target.feet).nanometres() * FINE + middle).div_euclid(level);
        levels
    }

    fn fine_level(&self, size: Size) -> i64 {
        self.rules.level_height.nanometres() << (size.above(Size::Fine) + 1)
    }

    /// The height of one level of a creature of `size`.
    pub fn level_height(&self, size: Size) -> Length {
        self.rules.level_height.doubled(size.above(Size::Medium))
    }

    /// Which of a creature's own levels its wheel is on.
    pub fn level_of(&self, stand: Stand, wheel: Wheel) -> i64 {
        if stand.prone { 0 } else { self.rules.levels[wheel as usize].value.into() }
    }

    /// The lowest and highest of the attacker's levels that cost nothing.
    pub fn free_band(&self) -> (i64, i64) {
        let free = i64::from(*self.rules.free_levels);
        (self.origin_level - free, self.origin_level + free)
    }

    /// How many levels beyond the free band a wheel is: above if positive, below if negative.
    pub fn beyond(&self, wheel: Wheel) -> i64 {
        let (level, own) = (self.fine_level(self.attacker.size), self.fine_level(self.target.size));
        let bottom = self.level_of(self.target, wheel) * own;
        let (first, last) = (bottom / level, (bottom + own - 1) / level);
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
        self.rules.level_penalty.doubled(self.attacker.size.above(Size::Medium))
    }

    pub fn penalty(&self, wheel: Wheel) -> Length {
        self.cost_of_a_level() * self.beyond(wheel).abs().min(i32::MAX.into()) as i32
    }

    /// What is left of `reach` for a wheel.
    pub fn reach_left(&self, reach: Length, wheel: Wheel) -> Length {
        (reach - self.penalty(wheel)).floor_to_half_foot()
    }

    /// What is left of `reach` for the wheel that costs least.
    pub fn best_reach(&self, reach: Length) -> Length {
        Wheel::ALL.iter().map(|&wheel| self.reach_left(reach, wheel)).max().unwrap_or(reach)
    }

    /// Whether a house rule had a part in any wheel's penalty.
    pub fn is_house(&self, rules: &RuleSet) -> bool {
        Wheel::ALL.iter().any(|&wheel| self.cite(rules, wheel, false).source == Source::House)
    }

    /// Only the cells that the text works through are `written`. `by_ruling` says that a ruling chose the origin.
    pub fn cite(&self, rules: &RuleSet, wheel: Wheel, by_ruling: bool) -> Cite {
        let Self { rules: settings, attacker, target, origin, .. } = *self;
        let sizes_worked = attacker.size == Size::Medium && target.size.above(Size::Medium).abs() <= 1;
        let worked = sizes_worked && origin == Wheel::Arms && attacker.feet == target.feet;
        let by_ruling = by_ruling || attacker.prone || target.prone || settings.is_behemoth(attacker.size, target.size);
        rules
            .cite(Rule::LevelPenalty)
            .source_if(!worked, Source::Reconstructed)
            .ruling_if(by_ruling)
            .source_if(attacker.feet != target.feet && settings.level_height.house, Source::House)
            .source_if(self.beyond(wheel) != 0 && settings.level_penalty.house, Source::House)
            .by(&settings.free_levels)
            .by(&settings.levels[wheel as usize])
            .by(&settings.levels[origin as usize])
    }
}

impl WheelRules {
    pub fn is_behemoth(&self, a: Size, b: Size) -> bool {
        a.above(b).abs() >= *self.behemoth_gap
    }
}
