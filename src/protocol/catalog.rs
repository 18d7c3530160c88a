//! What a user interface offers to pick from, so that it need hold no list of its own.

use schemars::JsonSchema;
use serde::Serialize;

use crate::encounter::{Attack, Creature, Effect, Encounter};
use crate::import::{Imported, TypicalWeapon};
use crate::rules::creature::LightLevel;
use crate::rules::roll::maneuvers;
use crate::rules::{
    AreaShape, Condition, Facing, Game, Hand, RuleSet, Rules, Trait, Until, Weight, Wheel,
};
use crate::units::{Length, Shape, Size};

const EXAMPLES: &[(&str, &str)] = &[
    (
        "An ogre and its wolves",
        include_str!("../../examples/ogre.toml"),
    ),
    (
        "Tiny fliers in a belfry",
        include_str!("../../examples/belfry.toml"),
    ),
    (
        "A duel with a table to stand on",
        include_str!("../../examples/duel.toml"),
    ),
    (
        "Spear against sword",
        include_str!("../../examples/spear.toml"),
    ),
    (
        "A charge across a ford",
        include_str!("../../examples/ford.toml"),
    ),
    (
        "A wyvern at a gatehouse",
        include_str!("../../examples/gatehouse.toml"),
    ),
    (
        "A dragon's breath in its lair",
        include_str!("../../examples/lair.toml"),
    ),
    (
        "A torchlit fight by a river",
        include_str!("../../examples/river.toml"),
    ),
];

const GAMES: [(Rules, Game, &str, &str); 5] = [
    (
        Rules::Pf1,
        Game::Own,
        "Pathfinder 1e",
        "A d20 against AC, by the book.",
    ),
    (
        Rules::Chart,
        Game::Own,
        "Niche D20",
        "Both sides roll a d20, and moves cost action points.",
    ),
    (
        Rules::Wheel,
        Game::Own,
        "2d10",
        "Both sides roll 2d10, with facing and target wheels.",
    ),
    (
        Rules::Chart,
        Game::Pathfinder,
        "Pathfinder, with the size chart",
        "Size and reach as in Niche D20.",
    ),
    (
        Rules::Wheel,
        Game::Pathfinder,
        "Pathfinder, with target wheels",
        "Size and reach as in 2d10.",
    ),
];

/// What a user interface offers to pick from. The lists may grow.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Catalog {
    /// The rule sets.
    pub rule_sets: Vec<Rules>,
    /// Each way to play them.
    pub games: Vec<GameChoice>,
    /// The sizes, smallest first.
    pub sizes: Vec<Size>,
    /// The shapes.
    pub shapes: Vec<Shape>,
    /// The wheels, from the head down.
    pub wheels: Vec<Wheel>,
    /// The facings, clockwise from north.
    pub facings: Vec<Facing>,
    /// The hands that an attack may be made with.
    pub hands: Vec<Hand>,
    /// The weights of a weapon, the lightest first.
    pub weights: Vec<Weight>,
    /// The conditions.
    pub conditions: Vec<Condition>,
    /// The traits.
    pub traits: Vec<Trait>,
    /// The maneuvers of any of the games.
    pub maneuvers: Vec<String>,
    /// The levels of light, darkest first.
    pub light_levels: Vec<LightLevel>,
    /// The radius of a torch's light.
    pub torch_ft: Length,
    /// The shapes of an area.
    pub area_shapes: Vec<AreaShape>,
    /// Common effects.
    pub effects: Vec<Effect>,
    /// Common weapons, at their typical lengths.
    pub weapons: Vec<Attack>,
    /// Ready-made creatures. Their places mean nothing.
    pub creatures: Vec<Creature>,
    /// Whole encounters.
    pub examples: Vec<Example>,
    /// The longest encounter file that is read.
    pub encounter_bytes: usize,
    /// The longest file that is imported.
    pub import_bytes: usize,
}

/// A rule set in one game.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct GameChoice {
    /// The encounter's `rules`.
    pub rules: Rules,
    /// The encounter's `game`.
    pub game: Game,
    /// What its players call it.
    pub title: String,
    /// How it is played, in a sentence.
    pub about: String,
}

/// An encounter to start from.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Example {
    /// What it is about.
    pub title: String,
    /// The game that it is played in.
    pub game_name: String,
    /// The text of its file.
    pub text: String,
}

impl Example {
    fn new(title: &str, text: &str) -> Self {
        let encounter = Encounter::from_toml(text).expect("the examples are valid");
        Self {
            title: title.into(),
            game_name: encounter.ruleset.game_name.into(),
            text: text.into(),
        }
    }
}

impl Default for Catalog {
    fn default() -> Self {
        let presets = Encounter::from_toml(include_str!("../../assets/presets.toml"))
            .expect("the presets are valid");
        let resize = |name: &str, by: i32| Effect {
            attack: by,
            ac: -by,
            damage: by,
            weapon_steps: by,
            ..Effect::new(name).grow(by)
        };
        let maneuvers = maneuvers::known(RuleSet::stock(Rules::Wheel, Game::Own));
        Self {
            rule_sets: Rules::ALL.to_vec(),
            games: GAMES
                .map(|(rules, game, title, about)| GameChoice {
                    rules,
                    game,
                    title: title.into(),
                    about: about.into(),
                })
                .into(),
            facings: Facing::ALL.to_vec(),
            hands: Hand::ALL.to_vec(),
            weights: Weight::ALL.to_vec(),
            sizes: Size::ALL.to_vec(),
            shapes: Shape::ALL.to_vec(),
            light_levels: LightLevel::ALL.to_vec(),
            torch_ft: Length::feet(20),
            area_shapes: AreaShape::ALL.to_vec(),
            wheels: Wheel::ALL.to_vec(),
            conditions: Condition::ALL.to_vec(),
            traits: Trait::ALL.to_vec(),
            maneuvers: maneuvers.into_iter().collect(),
            effects: vec![
                resize("enlarge", 1),
                resize("reduce", -1),
                Effect::new("long arm").reach(Length::SQUARE),
                Effect {
                    ac: -2,
                    own_turn: true,
                    until: Some(Until::NextTurn),
                    ..Effect::new("lunge").reach(Length::SQUARE)
                },
            ],
            weapons: TypicalWeapon::attacks(),
            encounter_bytes: Encounter::FILE_BYTES,
            import_bytes: Imported::FILE_BYTES,
            creatures: presets.to_setup().creatures,
            examples: EXAMPLES
                .iter()
                .map(|(title, text)| Example::new(title, text))
                .collect(),
        }
    }
}
