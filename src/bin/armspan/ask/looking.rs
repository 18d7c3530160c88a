//! The flags of the commands that measure the board, or look a rule up.

use armspan::{
    DistanceQuestion, MatchupsQuestion, Request, Rules, RulesQuestion, Shape, SightQuestion, Size,
    SizeQuestion, ThreatQuestion, ThreatenedQuestion,
};
use clap::Args;

use crate::args::Words;

#[derive(Args)]
pub struct ThreatenedFlags {
    /// The creature
    name: String,
}

impl From<ThreatenedFlags> for Request {
    fn from(flags: ThreatenedFlags) -> Self {
        Self::Threatened(ThreatenedQuestion::new(flags.name))
    }
}

#[derive(Args)]
pub struct ThreatFlags {
    /// The creature
    name: String,
    /// One attack [default: all ready melee attacks together]
    #[arg(long, value_name = "ATTACK")]
    with: Option<String>,
    /// The target, whose size and height matter
    #[arg(long, value_name = "NAME")]
    against: Option<String>,
}

impl From<ThreatFlags> for Request {
    fn from(flags: ThreatFlags) -> Self {
        let mut asked = ThreatQuestion::new(flags.name);
        asked.with = flags.with;
        asked.against = flags.against;
        Self::Threat(asked)
    }
}

#[derive(Args)]
pub struct SightFlags {
    /// Who looks
    viewer: String,
    /// Who is looked for
    target: String,
}

impl From<SightFlags> for Request {
    fn from(flags: SightFlags) -> Self {
        Self::Sight(SightQuestion::new(flags.viewer, flags.target))
    }
}

#[derive(Args)]
pub struct DistanceFlags {
    /// A creature, or a square such as 4,7
    from: String,
    /// Another
    to: String,
}

impl From<DistanceFlags> for Request {
    fn from(flags: DistanceFlags) -> Self {
        Self::Distance(DistanceQuestion::new(flags.from, flags.to))
    }
}

#[derive(Args)]
pub struct MatchupsFlags {
    /// Only the pairs that this creature is in
    #[arg(long, value_name = "NAME")]
    only: Option<String>,
    /// Put a second rule set beside the file's, or name both [default: wheel, or chart beside wheel]
    #[arg(long, value_name = "NAME", num_args = 0..=2, value_delimiter = ',', action = clap::ArgAction::Set)]
    #[arg(value_parser = Words(Rules::ALL, Rules::word))]
    pub compare: Option<Vec<Rules>>,
}

impl From<MatchupsFlags> for Request {
    fn from(flags: MatchupsFlags) -> Self {
        let mut asked = MatchupsQuestion::default();
        asked.only = flags.only;
        Self::Matchups(asked)
    }
}

#[derive(Args)]
pub struct SizeFlags {
    /// One size
    #[arg(value_parser = Words(Size::ALL, Size::word))]
    size: Option<Size>,
    /// The body's shape
    #[arg(long, value_parser = Words(Shape::ALL, Shape::word))]
    shape: Option<Shape>,
}

impl From<SizeFlags> for Request {
    fn from(flags: SizeFlags) -> Self {
        let mut asked = SizeQuestion::default();
        asked.size = flags.size;
        asked.shape = flags.shape;
        Self::Size(asked)
    }
}

#[derive(Args)]
pub struct RulesFlags {
    /// A rule set (chart, wheel, pf1) or a rule's id (reach-weapon)
    #[arg(value_name = "NAME or ID")]
    about: Option<String>,
}

impl From<RulesFlags> for Request {
    fn from(flags: RulesFlags) -> Self {
        let mut asked = RulesQuestion::default();
        asked.about = flags.about;
        Self::Rules(asked)
    }
}
