//! The commands that put one question to a table and print its answer.

mod attacking;
mod looking;
mod moving;
mod turns;

use std::path::PathBuf;
use std::process::ExitCode;

use armspan::{Request, Response, Rules};
pub use attacking::Aim;
use clap::{Args, Subcommand};

use crate::args::Common;
use crate::failure::{Failure, Outcome};
use crate::{files, play, text};

#[derive(Subcommand)]
pub enum Question {
    /// Can one creature hit another, and how well?
    Attack(On<attacking::AttackFlags>),
    /// Can one creature charge another?
    Charge(On<attacking::ChargeFlags>),
    /// Start a creature's turn in the file: end what lasts until then, and restore its attacks of opportunity
    Turn(On<turns::TurnFlags>),
    /// Change a creature's conditions in the file, or spend one of its attacks of opportunity
    #[command(group = clap::ArgGroup::new("what").required(true).multiple(true))]
    Set(On<turns::SetFlags>),
    /// Who threatens a creature, and where can it step to cast?
    Threatened(On<looking::ThreatenedFlags>),
    /// Draw the squares that a creature threatens
    Threat(On<looking::ThreatFlags>),
    /// Can one creature trip, grapple or push another, and with what odds?
    Maneuver(On<attacking::ManeuverFlags>),
    /// What does a move cost, and who gets a swing?
    #[command(group = clap::ArgGroup::new("way").required(true))]
    Move(On<moving::MoveFlags>),
    /// Does one creature see another, and could the other hide?
    Sight(On<looking::SightFlags>),
    /// How far is it between two creatures or squares?
    Distance(On<looking::DistanceFlags>),
    /// Where does one creature have to stand to hit another?
    Approach(On<moving::ApproachFlags>),
    /// Measure each creature against each foe, and warn of what will go wrong
    Matchups(On<looking::MatchupsFlags>),
    /// Where can a creature get to, and where without provoking?
    Range(On<moving::RangeFlags>),
    /// Who is in a burst, a spread, a cylinder, a cone or a line?
    Area(On<attacking::AreaFlags>),
    /// Where does a creature that grows have room?
    Fits(On<moving::FitsFlags>),
    /// List what is out of place, and every threat and flank
    Check {
        /// The encounter
        file: PathBuf,
    },
    /// Look up a size, or the whole chart
    Size(Under<looking::SizeFlags>),
    /// Print a rule set's keys, or explain one rule
    Rules(Under<looking::RulesFlags>),
}

// A question about an encounter.
#[derive(Args)]
pub struct On<Flags: Args> {
    /// The encounter
    file: PathBuf,
    #[command(flatten)]
    flags: Flags,
}

// A question that needs only rules.
#[derive(Args)]
pub struct Under<Flags: Args> {
    #[command(flatten)]
    flags: Flags,
    /// Use this encounter's rule set and house rules
    #[arg(long)]
    file: Option<PathBuf>,
}

struct Asked {
    file: Option<PathBuf>,
    request: Request,
}

impl<Flags: Args + Into<Request>> From<On<Flags>> for Asked {
    fn from(question: On<Flags>) -> Self {
        Self {
            file: Some(question.file),
            request: question.flags.into(),
        }
    }
}

impl<Flags: Args + Into<Request>> From<Under<Flags>> for Asked {
    fn from(question: Under<Flags>) -> Self {
        Self {
            file: question.file,
            request: question.flags.into(),
        }
    }
}

impl Question {
    fn asked(self) -> Asked {
        match self {
            Self::Attack(it) => it.into(),
            Self::Charge(it) => it.into(),
            Self::Turn(it) => it.into(),
            Self::Set(it) => it.into(),
            Self::Threatened(it) => it.into(),
            Self::Threat(it) => it.into(),
            Self::Maneuver(it) => it.into(),
            Self::Move(it) => it.into(),
            Self::Sight(it) => it.into(),
            Self::Distance(it) => it.into(),
            Self::Approach(it) => it.into(),
            Self::Matchups(it) => it.into(),
            Self::Range(it) => it.into(),
            Self::Area(it) => it.into(),
            Self::Fits(it) => it.into(),
            Self::Check { file } => Asked {
                file: Some(file),
                request: Request::Check,
            },
            Self::Size(it) => it.into(),
            Self::Rules(it) => it.into(),
        }
    }
}

pub fn run(question: Question, common: &Common) -> Outcome<ExitCode> {
    let compared = match &question {
        Question::Matchups(it) => it.flags.compare.clone(),
        _ => None,
    };
    let mut overrides = common.overrides;
    match compared.as_deref() {
        Some(&[first, _]) => overrides.rules = Some(first),
        Some([_, _, _, ..]) => return Err(Failure::new("--compare takes two rule sets at most")),
        _ => {}
    }
    let Asked { file, mut request } = question.asked();
    if let Some(file) = file.as_deref().filter(|_| request.is_change()) {
        play::run(file, request, common)?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut table = files::table(file.as_deref(), overrides)?;
    if let (Request::Matchups(asked), Some(compared)) = (&mut request, compared) {
        let other_text = match table.referee().encounter().rules() {
            Rules::Wheel => Rules::Chart,
            _ => Rules::Wheel,
        };
        asked.compare = Some(compared.last().copied().unwrap_or(other_text));
    }
    let response = table.ask(request.clone())?;
    if common.json {
        text::print_json(&response)?;
    } else if let Request::Threat(question) = &request {
        let grid = table.referee().threat_grid(question)?;
        text::print_answer(&response, Some(&grid))?;
    } else {
        text::print_answer(&response, None)?;
    }
    let has_problems = matches!(response, Response::Check(check) if !check.problems.is_empty());
    Ok(ExitCode::from(u8::from(has_problems)))
}
