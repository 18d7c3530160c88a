//! The flags of the commands that try an attack.

use armspan::{
    AreaQuestion, AreaShape, AttackQuestion, Change, ChargeQuestion, Cover, Damage, Length,
    ManeuverQuestion, Request, Square, Toward, Wheel,
};
use clap::Args;

use crate::args::Words;

#[derive(Args)]
pub struct AttackFlags {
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
}

impl From<AttackFlags> for Request {
    fn from(flags: AttackFlags) -> Self {
        let mut asked = AttackQuestion::new(flags.attacker, flags.target);
        asked.with = flags.with;
        asked.wheel = flags.wheel;
        asked.damage = flags.damage;
        asked.ignore_dr = flags.ignore_dr;
        asked.aid = flags.aid;
        asked.object = flags.object;
        asked.cover = flags.cover;
        Self::Attack(asked)
    }
}

#[derive(Args)]
pub struct ChargeFlags {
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
}

impl From<ChargeFlags> for Request {
    fn from(flags: ChargeFlags) -> Self {
        let mut asked = ChargeQuestion::new(flags.attacker, flags.target);
        asked.with = flags.with;
        asked.wheel = flags.wheel;
        if flags.save {
            Self::GoCharge {
                question: asked,
                change: Change::default(),
            }
        } else {
            Self::Charge(asked)
        }
    }
}

#[derive(Args)]
pub struct ManeuverFlags {
    /// Who initiates
    attacker: String,
    /// Who resists
    defender: String,
    /// The maneuver, such as trip
    name: String,
    /// The attack whose reach it uses [default: any that is ready]
    #[arg(long, value_name = "ATTACK")]
    with: Option<String>,
}

impl From<ManeuverFlags> for Request {
    fn from(flags: ManeuverFlags) -> Self {
        let mut asked = ManeuverQuestion::new(flags.attacker, flags.defender, flags.name);
        asked.with = flags.with;
        Self::Maneuver(asked)
    }
}

#[derive(Args)]
pub struct AreaFlags {
    /// The shape
    #[arg(value_parser = Words(AreaShape::ALL, AreaShape::word))]
    shape: AreaShape,
    /// Its radius or length
    #[arg(allow_negative_numbers = true)]
    feet: Length,
    #[command(flatten)]
    aim: Aim,
}

impl From<AreaFlags> for Request {
    fn from(flags: AreaFlags) -> Self {
        Self::Area(flags.aim.question(flags.shape, flags.feet))
    }
}

/// Where an area starts, and where it points.
#[derive(Args, Default, PartialEq)]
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
