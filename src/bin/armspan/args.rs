//! The commands and their flags.

use std::path::PathBuf;

use armspan::{
    AreaQuestion, AreaShape, Condition, Cover, Damage, Gait, Length, Rules, Shape, Size, Square,
    Toward, Wheel,
};
use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::overrides::Overrides;
use crate::waypoint::Waypoint;

/// A referee for creature size and reach in d20 tabletop combat.
#[derive(Parser)]
#[command(name = "armspan", version, max_term_width = 110)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Common {
    /// Print the answer as JSON
    #[arg(long, global = true)]
    pub json: bool,
    #[command(flatten)]
    pub overrides: Overrides,
}

#[derive(Subcommand)]
pub enum Command {
    /// Open the battle map in a browser. Plain `armspan` does this too
    Serve(crate::serve::Serve),
    #[command(flatten)]
    Ask(Question),
    /// Draw the map, a side view or a reach card, as SVG or PNG
    Draw(crate::draw::Draw),
    /// Make an encounter of stat blocks, bestiary tables and maps
    Import(crate::import::Import),
    /// Answer one JSON request a line, for programs in any language
    Pipe {
        /// The encounter to start with. It is never written to
        file: Option<PathBuf>,
    },
    /// Print a JSON Schema, for editors and code generators
    Schema {
        /// Which one
        #[arg(default_value = "encounter", ignore_case = true)]
        of: SchemaOf,
    },
    /// Print a completion script for a shell
    Completions {
        /// Which shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SchemaOf {
    Encounter,
    Request,
    Response,
    Store,
}

#[derive(Subcommand)]
pub enum Question {
    /// Can one creature hit another, and how well?
    Attack {
        /// The encounter
        file: PathBuf,
        /// Who attacks
        attacker: String,
        /// A creature, or a square such as 4,7
        target: String,
        /// The attack to use [default: the first that reaches]
        #[arg(long, value_name = "ATTACK")]
        with: Option<String>,
        /// The one wheel to aim at [default: any]
        #[arg(long, value_parser = Words(Wheel::ALL, Wheel::word))]
        wheel: Option<Wheel>,
        /// The total you rolled for damage, such as 13 or "13 + 4 fire"
        #[arg(long, value_name = "ROLL", allow_hyphen_values = true)]
        damage: Option<Damage>,
        /// The attack overcomes damage reduction
        #[arg(long)]
        ignore_dr: bool,
        /// The roll is to aid another
        #[arg(long)]
        aid: bool,
        /// The target is an object
        #[arg(long)]
        object: bool,
        /// The target's cover as you call it, whatever the map says
        #[arg(long, value_name = "DEGREE", value_parser = Words(Cover::ALL, Cover::word))]
        cover: Option<Cover>,
    },
    /// Can one creature charge another?
    Charge {
        /// The encounter
        file: PathBuf,
        /// Who charges
        attacker: String,
        /// The target
        target: String,
        /// The attack to use [default: the first that allows a charge]
        #[arg(long, value_name = "ATTACK")]
        with: Option<String>,
        /// The one wheel to reach [default: any]
        #[arg(long, value_parser = Words(Wheel::ALL, Wheel::word))]
        wheel: Option<Wheel>,
        /// If the charge is legal, make it in the file, with its penalty to AC
        #[arg(long)]
        save: bool,
    },
    /// Start a creature's turn in the file: end what lasts until then, and restore its attacks of opportunity
    Turn {
        /// The encounter
        file: PathBuf,
        /// The creature
        name: String,
    },
    /// Change a creature's conditions in the file, or spend one of its attacks of opportunity
    #[command(group = clap::ArgGroup::new("what").required(true).multiple(true))]
    Set {
        /// The encounter
        file: PathBuf,
        /// The creature
        name: String,
        /// Conditions that it gains, such as prone
        #[arg(long, value_name = "CONDITION", num_args = 1.., value_delimiter = ',', group = "what")]
        #[arg(value_parser = Words(Condition::ALL, Condition::word), hide_possible_values = true)]
        add: Vec<Condition>,
        /// Conditions that it loses; grappled ends a hold
        #[arg(long, value_name = "CONDITION", num_args = 1.., value_delimiter = ',', group = "what")]
        #[arg(value_parser = Words(Condition::ALL, Condition::word), hide_possible_values = true)]
        remove: Vec<Condition>,
        /// It has taken an attack of opportunity
        #[arg(long, group = "what")]
        spend: bool,
    },
    /// Who threatens a creature, and where can it step to cast?
    Threatened {
        /// The encounter
        file: PathBuf,
        /// The creature
        name: String,
    },
    /// Draw the squares that a creature threatens
    Threat {
        /// The encounter
        file: PathBuf,
        /// The creature
        name: String,
        /// One attack [default: all ready melee attacks together]
        #[arg(long, value_name = "ATTACK")]
        with: Option<String>,
        /// The target, whose size and height matter
        #[arg(long, value_name = "NAME")]
        against: Option<String>,
    },
    /// Can one creature trip, grapple or push another, and with what odds?
    Maneuver {
        /// The encounter
        file: PathBuf,
        /// Who initiates
        attacker: String,
        /// Who resists
        defender: String,
        /// The maneuver, such as trip
        name: String,
        /// The attack whose reach it uses [default: any that is ready]
        #[arg(long, value_name = "ATTACK")]
        with: Option<String>,
    },
    /// What does a move cost, and who gets a swing?
    #[command(group = clap::ArgGroup::new("way").required(true))]
    Move {
        /// The encounter
        file: PathBuf,
        /// The creature
        name: String,
        /// Each position after the start; X,Y,FEET gives a flier's height, and X,Y@X,Y the part that it is squeezed into
        #[arg(long, value_name = "X,Y", num_args = 1.., group = "way")]
        path: Option<Vec<Waypoint>>,
        /// Find the cheapest route to here
        #[arg(long, value_name = "X,Y", group = "way", allow_hyphen_values = true)]
        to: Option<Square>,
        /// Provoke the fewest foes, then cost least
        #[arg(long, conflicts_with = "path")]
        safest: bool,
        /// The most that the move may cost
        #[arg(long, value_name = "FT", allow_negative_numbers = true)]
        within: Option<Length>,
        /// The kind of move
        #[arg(long = "as", value_name = "KIND", default_value = "walk", value_parser = Words(Gait::ALL, Gait::word))]
        gait: Gait,
        /// The attack that it means to make, which under wheel decides whether it may close in
        #[arg(long, value_name = "ATTACK")]
        with: Option<String>,
        /// The foe that it attacks on the way, by Spring Attack or Flyby Attack
        #[arg(long, value_name = "NAME")]
        strikes: Option<String>,
        /// The height above floor 0 at which a flier ends [default: its altitude]
        #[arg(long, value_name = "FT", allow_negative_numbers = true)]
        elevation: Option<Length>,
        /// Where it ends squeezed, the top-left square of the part to end in
        #[arg(long, value_name = "X,Y")]
        squeezed_into: Option<Square>,
        /// If the move is legal, make it in the file
        #[arg(long)]
        save: bool,
    },
    /// Does one creature see another, and could the other hide?
    Sight {
        /// The encounter
        file: PathBuf,
        /// Who looks
        viewer: String,
        /// Who is looked for
        target: String,
    },
    /// How far is it between two creatures or squares?
    Distance {
        /// The encounter
        file: PathBuf,
        /// A creature, or a square such as 4,7
        from: String,
        /// Another
        to: String,
    },
    /// Where does one creature have to stand to hit another?
    Approach {
        /// The encounter
        file: PathBuf,
        /// Who moves and attacks
        attacker: String,
        /// The target
        target: String,
        /// The attack to use [default: any that is ready]
        #[arg(long, value_name = "ATTACK")]
        with: Option<String>,
        /// The one wheel to reach [default: any]
        #[arg(long, value_parser = Words(Wheel::ALL, Wheel::word))]
        wheel: Option<Wheel>,
        /// The most that the move may cost
        #[arg(long, value_name = "FT", allow_negative_numbers = true)]
        within: Option<Length>,
    },
    /// Measure each creature against each foe, and warn of what will go wrong
    Matchups {
        /// The encounter
        file: PathBuf,
        /// Only the pairs that this creature is in
        #[arg(long, value_name = "NAME")]
        only: Option<String>,
        /// Put a second rule set beside the file's, or name both [default: wheel, or chart beside wheel]
        #[arg(long, value_name = "NAME", num_args = 0..=2, value_delimiter = ',', action = clap::ArgAction::Set)]
        #[arg(value_parser = Words(Rules::ALL, Rules::word))]
        compare: Option<Vec<Rules>>,
    },
    /// Where can a creature get to, and where without provoking?
    Range {
        /// The encounter
        file: PathBuf,
        /// The creature
        name: String,
        /// How far it may go [default: its speed]
        #[arg(long, value_name = "FT", allow_negative_numbers = true)]
        within: Option<Length>,
        /// The kind of move
        #[arg(long = "as", value_name = "KIND", default_value = "walk", value_parser = Words(Gait::ALL, Gait::word))]
        gait: Gait,
        /// The height above floor 0 at which a flier ends [default: its altitude]
        #[arg(long, value_name = "FT", allow_negative_numbers = true)]
        elevation: Option<Length>,
        /// The attack that it means to make, which under wheel decides whether it may close in
        #[arg(long, value_name = "ATTACK")]
        with: Option<String>,
    },
    /// Who is in a burst, a spread, a cylinder, a cone or a line?
    Area {
        /// The encounter
        file: PathBuf,
        /// The shape
        #[arg(value_parser = Words(AreaShape::ALL, AreaShape::word))]
        shape: AreaShape,
        /// Its radius or length
        #[arg(allow_negative_numbers = true)]
        feet: Length,
        #[command(flatten)]
        aim: Aim,
    },
    /// Where does a creature that grows have room?
    Fits {
        /// The encounter
        file: PathBuf,
        /// The creature
        name: String,
        /// The size that it is about to become [default: the size that its effects have made it]
        #[arg(long, value_parser = Words(Size::ALL, Size::word))]
        size: Option<Size>,
    },
    /// List what is out of place, and every threat and flank
    Check {
        /// The encounter
        file: PathBuf,
    },
    /// Look up a size, or the whole chart
    Size {
        /// One size
        #[arg(value_parser = Words(Size::ALL, Size::word))]
        size: Option<Size>,
        /// The body's shape
        #[arg(long, value_parser = Words(Shape::ALL, Shape::word))]
        shape: Option<Shape>,
        /// Use this encounter's rule set and house rules
        #[arg(long)]
        file: Option<PathBuf>,
    },
    /// Print a rule set's keys, or explain one rule
    Rules {
        /// A rule set (chart, wheel, pf1) or a rule's id (reach-weapon)
        #[arg(value_name = "NAME or ID")]
        about: Option<String>,
        /// Use this encounter's rule set and house rules
        #[arg(long)]
        file: Option<PathBuf>,
    },
}

/// Parses a keyword as the encounter file does, and lists the words for help and completion.
#[derive(Clone)]
pub struct Words<T: 'static>(pub &'static [T], pub fn(T) -> &'static str);

impl<T: Copy + Send + Sync + std::str::FromStr<Err = armspan::Error>> TypedValueParser
    for Words<T>
{
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &std::ffi::OsStr,
    ) -> Result<T, clap::Error> {
        T::from_str.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(
            self.0
                .iter()
                .map(|&value| PossibleValue::new(self.1(value))),
        ))
    }
}

/// Where an area starts, and where it points.
#[derive(clap::Args, Default, PartialEq)]
pub struct Aim {
    /// The origin: the grid intersection at the top left of this square
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    at: Option<Square>,
    /// The origin's height above floor 0 [default: the floor there, or the feet of a cone's or a line's caster]
    #[arg(long, value_name = "FT", allow_negative_numbers = true)]
    elevation: Option<Length>,
    /// A cylinder's height [default: no limit]
    #[arg(long, value_name = "FT", allow_negative_numbers = true)]
    height: Option<Length>,
    /// An intersection that a cone or a line points at, and its height above floor 0 [default: level]
    #[arg(long, value_name = "X,Y[,FT]", allow_hyphen_values = true)]
    toward: Option<Toward>,
    /// The caster. With no --at or --best, a burst runs from its space
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
    /// Aim for the most foes of the caster and no ally
    #[arg(long)]
    best: bool,
    /// With --best, how far from the caster the origin may be [default: 100]
    #[arg(long, value_name = "FT", allow_negative_numbers = true)]
    within: Option<Length>,
}

impl Aim {
    pub fn question(self, shape: AreaShape, feet: Length) -> AreaQuestion {
        let mut asked = AreaQuestion::new(shape, feet);
        asked.at = self.at;
        asked.elevation = self.elevation;
        asked.height = self.height;
        asked.toward = self.toward;
        asked.from = self.from;
        asked.best = self.best;
        asked.within = self.within;
        asked
    }
}
