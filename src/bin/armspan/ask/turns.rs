//! The flags of the commands that keep track of a turn.

use armspan::{Change, Condition, Request, SetQuestion, TurnQuestion};
use clap::Args;

use crate::args::Words;

#[derive(Args)]
pub struct TurnFlags {
    /// The creature
    name: String,
}

impl From<TurnFlags> for Request {
    fn from(flags: TurnFlags) -> Self {
        Self::Turn {
            question: TurnQuestion::new(flags.name),
            change: Change::default(),
        }
    }
}

#[derive(Args)]
pub struct SetFlags {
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
}

impl From<SetFlags> for Request {
    fn from(flags: SetFlags) -> Self {
        let mut asked = SetQuestion::new(flags.name);
        asked.add = flags.add;
        asked.remove = flags.remove;
        asked.spend = flags.spend;
        Self::Set {
            question: asked,
            change: Change::default(),
        }
    }
}
