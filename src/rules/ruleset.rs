//! A rule set: typed settings, and one of the two reach mechanisms.

use serde::Deserialize;

use super::manual::Text;
use super::settings::{Settings, Stock};
use super::{Cite, HouseValue, Rule, Setting, Source, Wheel};
use crate::grid::Diagonals;
use crate::units::keyword::keywords;
use crate::units::{Length, Shape, Size};

keywords! {
    /// The name of a rule set.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Rules: "a rule set" {
        /// A size chart, tall and long bodies, reach weapons and shared squares.
        #[default]
        Chart = "chart",
        /// Half-foot reach, six target wheels, vertical levels, advantage and scaled damage.
        Wheel = "wheel",
        /// The chart mechanism with the numbers of Pathfinder 1e.
        Pf1 = "pf1",
    }
}

/// A value for every size, so that a lookup cannot miss.
#[derive(Clone, Debug)]
pub(crate) struct BySize<T>([T; 9]);

impl<T> BySize<T> {
    fn new(value: impl Fn(Size) -> T) -> Self {
        Self(std::array::from_fn(|index| value(Size::ALL[index])))
    }
}

impl<T> std::ops::Index<Size> for BySize<T> {
    type Output = T;
    fn index(&self, size: Size) -> &T {
        &self.0[size as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Author {
    Chart,
    Wheel,
    Pathfinder,
}

#[derive(Clone, Debug)]
pub(crate) struct RuleSet {
    pub settings: Settings,
    pub mechanism: Mechanism,
    follows: Author,
    pub space: BySize<Setting<Length>>,
    /// One for Small and up.
    pub per_square: BySize<Setting<i32>>,
    pub diagonals: Setting<Diagonals>,
    pub second_diagonal: Setting<bool>,
    pub flanking: Setting<bool>,
    pub opportunity_attacks: Setting<bool>,
    pub soft_cover: Setting<bool>,
    pub pass_larger: Setting<i32>,
    pub pass_smaller: Setting<i32>,
    /// Off where there are no wheels.
    pub closing_in: Setting<bool>,
    pub highest_step: Setting<Length>,
    pub air_layer: Setting<bool>,
    pub swarm_advice: Setting<i32>,
    pub flanking_bonus: Setting<i32>,
    pub cover_bonus: Setting<i32>,
    pub prone_attack: Setting<i32>,
    pub prone_ac_melee: Setting<i32>,
    pub prone_ac_ranged: Setting<i32>,
    pub squeezing_penalty: Setting<i32>,
    pub square_ac: Setting<i32>,
    pub aid_ac: Setting<i32>,
}

#[derive(Clone, Debug)]
pub(crate) enum Mechanism {
    Chart(Box<ChartRules>),
    Wheel(Box<WheelRules>),
}

#[derive(Clone, Debug)]
pub(crate) struct ChartRules {
    pub attack: BySize<Setting<i32>>,
    pub maneuver: BySize<Setting<i32>>,
    pub stealth: BySize<Setting<i32>>,
    pub fly: BySize<Setting<i32>>,
    reach_tall: BySize<Setting<Length>>,
    reach_long: BySize<Setting<Length>>,
    pub size_exempt: Setting<bool>,
    pub own_square_beats_dead_zone: Setting<bool>,
    pub reach_weapon_multiplier: Setting<i32>,
    pub bonus_before_doubling: Setting<bool>,
    pub tiny_reach_ladder: Setting<bool>,
    pub tiny_reach_step: Setting<Length>,
    pub tiny_reach_rate: Setting<Length>,
}

#[derive(Clone, Debug)]
pub(crate) struct WheelRules {
    pub default_height: Setting<Length>,
    pub adjacent_reach: Setting<Length>,
    pub further_reach: Setting<Length>,
    pub level_height: Setting<Length>,
    pub level_penalty: Setting<Length>,
    pub free_levels: Setting<i32>,
    pub size_advantage: Setting<bool>,
    pub maneuvers: Setting<Vec<String>>,
    pub damage_factor: Setting<i32>,
    pub minimum_damage: Setting<i32>,
    pub behemoth_gap: Setting<i32>,
    pub levels: [Setting<i32>; 6],
}

impl RuleSet {
    /// `house` holds rules that [`super::check_house_rule`] has passed.
    pub fn new(rules: Rules, house: &[(&'static str, HouseValue)]) -> Self {
        let (stock, settings) = (Stock::of(rules), Settings::new(rules, house));
        let mechanism = match stock.fixed("mechanism") {
            Author::Wheel => Mechanism::Wheel(Box::new(WheelRules::new(&settings))),
            Author::Chart | Author::Pathfinder => Mechanism::Chart(Box::new(ChartRules::new(&settings))),
        };
        let has_wheels = matches!(mechanism, Mechanism::Wheel(_));
        let closing_in = if has_wheels { settings.get("closing_in") } else { Setting::default() };
        let alone = Setting { value: 1, house: false };
        Self {
            mechanism,
            follows: stock.fixed("follows"),
            space: BySize::new(|size| settings.get(&format!("sizes.{size}.space"))),
            per_square: BySize::new(|size| {
                if size < Size::Small { settings.get(&format!("sizes.{size}.per_square")) } else { alone }
            }),
            diagonals: settings.get("diagonals"),
            second_diagonal: settings.get("second_diagonal"),
            flanking: settings.get("flanking"),
            opportunity_attacks: settings.get("opportunity_attacks"),
            soft_cover: settings.get("soft_cover"),
            pass_larger: settings.get("pass_larger"),
            pass_smaller: settings.get("pass_smaller"),
            closing_in,
            highest_step: settings.get("highest_step"),
            air_layer: settings.get("air_layer"),
            swarm_advice: settings.get("swarm_advice"),
            flanking_bonus: settings.get("flanking_bonus"),
            cover_bonus: settings.get("cover_bonus"),
            prone_attack: settings.get("prone_attack"),
            prone_ac_melee: settings.get("prone_ac_melee"),
            prone_ac_ranged: settings.get("prone_ac_ranged"),
            squeezing_penalty: settings.get("squeezing_penalty"),
            square_ac: settings.get("square_ac"),
            aid_ac: settings.get("aid_ac"),
            settings,
        }
    }

    /// A rule is `written` only under the text that wrote it. Any other rule set has it from Pathfinder.
    #[inline]
    pub fn cite(&self, rule: Rule) -> Cite {
        let source = match (rule.text(), self.follows) {
            (Text::Neither(source), _) => source,
            (Text::Both | Text::Chart, Author::Chart) | (Text::Both | Text::Wheel, Author::Wheel) => Source::Written,
            _ => Source::Pathfinder,
        };
        Cite { rule, source }
    }

    pub fn chart(&self) -> Option<&ChartRules> {
        if let Mechanism::Chart(chart) = &self.mechanism { Some(chart) } else { None }
    }

    pub fn wheel(&self) -> Option<&WheelRules> {
        if let Mechanism::Wheel(wheel) = &self.mechanism { Some(wheel) } else { None }
    }
}

impl ChartRules {
    fn new(settings: &Settings) -> Self {
        let modifier = |name: &str| BySize::new(|size| settings.get(&format!("sizes.{size}.{name}")));
        let reach = |shape: Shape| BySize::new(|size| settings.get(&format!("sizes.{size}.reach_{shape}")));
        let reach_bonus = settings.get::<String>("reach_bonus");
        Self {
            attack: modifier("attack"),
            maneuver: modifier("maneuver"),
            stealth: modifier("stealth"),
            fly: modifier("fly"),
            reach_tall: reach(Shape::Tall),
            reach_long: reach(Shape::Long),
            size_exempt: settings.get("size_exempt"),
            own_square_beats_dead_zone: settings.get("own_square_beats_dead_zone"),
            reach_weapon_multiplier: settings.get("reach_weapon_multiplier"),
            bonus_before_doubling: Setting { value: *reach_bonus == "before_doubling", house: reach_bonus.house },
            tiny_reach_ladder: settings.get("tiny_reach_ladder"),
            tiny_reach_step: settings.get("tiny_reach_step"),
            tiny_reach_rate: settings.get("tiny_reach_rate"),
        }
    }

    pub fn reach(&self, size: Size, shape: Shape) -> Setting<Length> {
        match shape {
            Shape::Tall => self.reach_tall[size],
            Shape::Long => self.reach_long[size],
        }
    }
}

impl WheelRules {
    fn new(settings: &Settings) -> Self {
        Self {
            default_height: settings.get("default_height"),
            adjacent_reach: settings.get("adjacent_reach"),
            further_reach: settings.get("further_reach"),
            level_height: settings.get("level_height"),
            level_penalty: settings.get("level_penalty"),
            free_levels: settings.get("free_levels"),
            size_advantage: settings.get("size_advantage"),
            maneuvers: settings.get("maneuvers"),
            damage_factor: settings.get("damage_factor"),
            minimum_damage: settings.get("minimum_damage"),
            behemoth_gap: settings.get("behemoth_gap"),
            levels: std::array::from_fn(|index| settings.get(&format!("levels.{}", Wheel::ALL[index]))),
        }
    }
}
