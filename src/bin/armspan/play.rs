//! The commands that change the file, with all the care of a server's save: `turn`, `set`, and `--save`.

use std::path::Path;

use armspan::{Request, Response};

use crate::args::Common;
use crate::failure::{Failure, Outcome};
use crate::overrides::Overrides;
use crate::store::SavedTable;
use crate::{files, text};

pub fn run(file: &Path, request: Request, common: &Common) -> Outcome {
    if file == Path::new("-") || file.exists() && !file.is_file() {
        return Err(Failure::new("saving needs an encounter file to write to"));
    }
    let loaded = files::table(Some(file), Overrides::default())?;
    let mut table = SavedTable::open(file.to_owned(), loaded)?;
    let response = table.ask_under(common.overrides, request)?;
    table.file().check_saved()?;
    if common.json {
        return text::print_json(&response);
    }
    let (ruling, what, is_made) = match response {
        Response::Go(made) => (
            Response::Move(made.ruling.clone()),
            "move",
            made.ruling.legal,
        ),
        Response::GoCharge(made) => (
            Response::Charge(made.ruling.clone().into()),
            "charge",
            made.ruling.legal,
        ),
        other => (other, "change", true),
    };
    text::print_answer(&ruling, None)?;
    let outcome = if is_made {
        format!("The {what} is saved in {}.", file.display())
    } else {
        format!("Nothing is changed in {}.", file.display())
    };
    text::print(&["", &outcome])
}
