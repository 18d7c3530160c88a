//! The flags of the commands that move a creature.

use armspan::{
    ApproachQuestion, Change, FitsQuestion, Gait, Length, MoveQuestion, RangeQuestion, Request,
    Size, Square, Wheel,
};
use clap::Args;

use crate::args::Words;
use crate::waypoint::{self, Waypoint};

#[derive(Args)]
pub struct MoveFlags {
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
}

impl From<MoveFlags> for Request {
    fn from(flags: MoveFlags) -> Self {
        let mut asked = MoveQuestion::to(flags.name, Square::default());
        asked.to = flags.to;
        asked.safest = flags.safest;
        asked.within = flags.within;
        asked.gait = flags.gait;
        asked.with = flags.with;
        asked.strikes = flags.strikes;
        asked.elevation = flags.elevation;
        asked.squeezed_into = flags.squeezed_into;
        if let Some(path) = flags.path {
            waypoint::set_path(&mut asked, &path);
        }
        if flags.save {
            Self::Go {
                question: asked,
                change: Change::default(),
            }
        } else {
            Self::Move(asked)
        }
    }
}

#[derive(Args)]
pub struct ApproachFlags {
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
}

impl From<ApproachFlags> for Request {
    fn from(flags: ApproachFlags) -> Self {
        let mut asked = ApproachQuestion::new(flags.attacker, flags.target);
        asked.with = flags.with;
        asked.wheel = flags.wheel;
        asked.within = flags.within;
        Self::Approach(asked)
    }
}

#[derive(Args)]
pub struct RangeFlags {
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
}

impl From<RangeFlags> for Request {
    fn from(flags: RangeFlags) -> Self {
        let mut asked = RangeQuestion::new(flags.name);
        asked.within = flags.within;
        asked.gait = flags.gait;
        asked.elevation = flags.elevation;
        asked.with = flags.with;
        Self::Range(asked)
    }
}

#[derive(Args)]
pub struct FitsFlags {
    /// The creature
    name: String,
    /// The size that it is about to become [default: the size that its effects have made it]
    #[arg(long, value_parser = Words(Size::ALL, Size::word))]
    size: Option<Size>,
}

impl From<FitsFlags> for Request {
    fn from(flags: FitsFlags) -> Self {
        let mut asked = FitsQuestion::new(flags.name);
        asked.size = flags.size;
        Self::Fits(asked)
    }
}
