//! `--rules` and `--game`, which stand in for what a file says.

use armspan::{Change, Edit, Encounter, Game, Request, Rules, Table};

use crate::args::Words;
use crate::failure::Outcome;

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Overrides {
    /// Use this rule set in place of the file's
    #[arg(long, global = true, value_name = "NAME", value_parser = Words(Rules::ALL, Rules::word))]
    pub rules: Option<Rules>,
    /// Play it in this game in place of the file's
    #[arg(long, global = true, value_name = "NAME", value_parser = Words(Game::ALL, Game::word))]
    pub game: Option<Game>,
}

impl Overrides {
    /// Those that give an encounter its own rule set and game back.
    pub fn restoring(encounter: &Encounter) -> Self {
        Self {
            rules: Some(encounter.rules()),
            game: Some(encounter.game()),
        }
    }

    pub fn apply(self, table: &mut Table) -> Outcome {
        let encounter = table.referee().encounter();
        let mut edits = Vec::new();
        if let Some(rules) = self.rules
            && rules != encounter.rules()
        {
            edits.push(Edit::Rules { rules });
        }
        if let Some(game) = self.game
            && game != encounter.game()
        {
            edits.push(Edit::Game { game });
        }
        if !edits.is_empty() {
            let change = Change::default();
            table.ask(Request::Edit { edits, change })?;
        }
        Ok(())
    }
}
