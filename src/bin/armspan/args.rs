//! The commands, and the flags that they share.

use std::path::PathBuf;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::ask::Question;
use crate::overrides::Overrides;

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
