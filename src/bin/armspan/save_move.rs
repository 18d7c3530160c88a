//! `move --save`: a move that is made in the file, with all the care of a server's save.

use std::path::Path;

use armspan::{Change, MoveQuestion, Request, Response};

use crate::args::Common;
use crate::failure::{Failure, Outcome};
use crate::overrides::Overrides;
use crate::store::SavedTable;
use crate::{files, text};

pub fn run(file: &Path, question: MoveQuestion, common: &Common) -> Outcome {
    if file == Path::new("-") || file.exists() && !file.is_file() {
        return Err(Failure::new("--save needs an encounter file to write to"));
    }
    let mut table = SavedTable::open(
        file.to_owned(),
        files::table(Some(file), Overrides::default())?,
    )?;
    let response = table.ask_under(
        common.overrides,
        Request::Go {
            question,
            change: Change::default(),
        },
    )?;
    table.file().check_saved()?;
    let Response::Go(went) = &response else {
        unreachable!("`go` is answered in kind")
    };
    if common.json {
        return text::print_json(&response);
    }
    text::print_answer(&Response::Move(went.ruling.clone()), None)?;
    let outcome = if went.ruling.legal {
        "The move is saved in"
    } else {
        "Nothing is changed in"
    };
    text::print(&["", &format!("{outcome} {}.", file.display())])
}
