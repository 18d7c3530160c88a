//! `armspan import`: other people's files in, an encounter and its picture out.

use std::path::{Path, PathBuf};
use std::time::Duration;

use armspan::{
    FaultKind, ImportOptions, ImportWarning, Imported, Merged, Reason, Rules, Setup, WarningKind,
};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::args::Common;
use crate::failure::{Failure, Outcome};
use crate::save::{self, Readers};
use crate::{files, text};

#[derive(clap::Args)]
pub struct Import {
    /// Stat blocks, CSV or xlsx tables, Hero Lab or Combat Manager files, Fantasy Statblocks notes, Foundry pf1 actors,
    /// and at most one Universal VTT map or Foundry scene or pack of scenes; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The encounter to write. A map's picture is saved beside it
    #[arg(short, long, value_name = "OUT.toml")]
    output: PathBuf,
    /// Import only this creature, or this scene of a pack; repeat it for more, or for another of the same
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// Put each creature that comes with no side on this one [default: monsters]; with "" each is everyone's foe
    #[arg(long, value_name = "NAME")]
    side: Option<String>,
    /// The encoding of text that is not UTF-8, such as windows-1252
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// Take a Universal VTT map's open portals as windows, and not as open doors
    #[arg(long)]
    windows: bool,
    /// Overwrite the encounter and its picture if they exist
    #[arg(long)]
    force: bool,
}

#[derive(Serialize)]
struct Answer<'a> {
    verdict: String,
    creatures: usize,
    picture: Option<&'a str>,
    warnings: &'a [ImportWarning],
    reasons: &'a [Reason],
}

pub fn run(import: &Import, common: &Common) -> Outcome {
    import.check_free(&import.output)?;
    let mut merged = {
        let progress = progress(import.files.len());
        let files = import.read(&progress)?;
        progress.set_message("placing the creatures");
        let stem = import
            .output
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .replace([':', '\\'], "-");
        let rules = common.overrides.rules.unwrap_or(usual_rules(&files));
        let game = common.overrides.game.unwrap_or_default();
        let empty = Setup::new(rules).game(game).validate()?;
        let merged = empty
            .merge(files, &stem)
            .map_err(|error| with_flags(&error))?;
        progress.set_message(text::inert(&format!("writing {}", import.output.display())));
        import.write(&merged)?;
        merged
    };
    for warning in &mut merged.warnings {
        warning.text += match warning.kind {
            WarningKind::OpenPortals => "; if that is what they are, use --windows",
            WarningKind::OtherScenes => "; pick one with --only",
            _ => "",
        };
    }
    let answer = Answer {
        verdict: verdict(&merged, &import.output),
        creatures: merged.added.len(),
        picture: merged.encounter.map().image.as_deref(),
        warnings: &merged.warnings,
        reasons: &merged.reasons,
    };
    if common.json {
        return text::print_json(&answer);
    }
    answer
        .warnings
        .iter()
        .for_each(|warning| text::complain("warning", warning));
    text::print(&[&answer.verdict])
}

/// Every file of creatures that is read is Pathfinder's or 3.5's, but a map is of no game.
fn usual_rules(files: &[Imported]) -> Rules {
    if files.iter().any(|file| file.map.is_none()) {
        Rules::Pf1
    } else {
        Rules::default()
    }
}

impl Import {
    fn read(&self, progress: &ProgressBar) -> Outcome<Vec<Imported>> {
        let mut options = ImportOptions::default();
        options.encoding.clone_from(&self.encoding);
        options.only.clone_from(&self.only);
        options.windows = self.windows;
        options.side.clone_from(&self.side);
        let read = |path: &PathBuf| {
            let is_input = path == Path::new("-");
            let name = if is_input {
                Path::new("standard input")
            } else {
                path
            };
            progress.set_message(text::inert(&format!("reading {}", name.display())));
            progress.inc(1);
            let bytes = || files::read(path, Imported::FILE_BYTES, "1 GB for an imported file");
            // A spinner would draw over a stat block that is being pasted.
            let bytes = if is_input {
                progress.suspend(bytes)
            } else {
                bytes()
            }?;
            let mut file = Imported::read(bytes, &options)
                .map_err(|error| with_flags(&error).after(&format!("{}: ", name.display())))?;
            file.source = name
                .file_name()
                .filter(|_| self.files.len() > 1)
                .map(|name| name.to_string_lossy().into());
            Ok(file)
        };
        self.files.iter().map(read).collect()
    }

    /// The picture goes first, so that no encounter names one that is missing.
    fn write(&self, merged: &Merged) -> Outcome {
        let text = merged.encounter.to_toml();
        if text.len() > armspan::Encounter::FILE_BYTES {
            let limit = armspan::Encounter::FILE_BYTES / 1_000_000;
            return Err(Failure::new(format!(
                "the encounter would be past the limit of {limit} MB; pick with --only"
            )));
        }
        if let (Some(picture), Some(name)) = (&merged.picture, &merged.encounter.map().image) {
            let path = self.output.with_file_name(name);
            if path == self.output {
                return Err(Failure::new(format!(
                    "{name} is the name that the picture needs; end the output in .toml"
                )));
            }
            self.check_free(&path)?;
            save::atomically(&path, &picture.bytes, Readers::Usual)?;
        }
        save::atomically(&self.output, text.as_bytes(), Readers::Usual)
    }

    fn check_free(&self, path: &Path) -> Outcome {
        if path == Path::new("-") {
            Err(Failure::new(
                "the output must be a file, such as -o fight.toml",
            ))
        } else if self.files.iter().any(|file| files::are_one(file, path)) {
            Err(Failure::new(format!(
                "{} is one of the files to import; choose another output",
                path.display()
            )))
        } else if path.is_file() && !self.force {
            Err(Failure::new(format!(
                "{} exists; add --force to overwrite it",
                path.display()
            )))
        } else {
            Ok(())
        }
    }
}

/// Each fault, with the flag that would get past it.
fn with_flags(error: &armspan::Error) -> Failure {
    let advice = |kind| match kind {
        FaultKind::Encoding => {
            "; name the file's encoding, as in --encoding windows-1252 or --encoding utf-16le"
        }
        FaultKind::TooManyCreatures => "; pick with --only",
        _ => "",
    };
    let faults: Vec<String> = error
        .faults()
        .iter()
        .map(|fault| format!("{fault}{}", advice(fault.kind)))
        .collect();
    Failure::of_faults(&faults.join("\n"))
}

/// It is drawn only on a terminal, and is cleared when dropped.
fn progress(files: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed} [{pos}/{len}] {wide_msg}");
    let progress = ProgressBar::new(files as u64).with_finish(ProgressFinish::AndClear);
    progress.set_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
    progress.enable_steady_tick(Duration::from_millis(100));
    progress
}

fn verdict(merged: &Merged, output: &Path) -> String {
    let count = |number: usize, noun: &str| {
        format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
    };
    let map = merged.encounter.map();
    let [width, height] = map.size;
    let segments = |lines: &[Vec<_>]| lines.iter().map(|line| line.len() - 1).sum();
    let parts = [
        (segments(&map.walls), "wall segment"),
        (map.doors.len(), "door"),
        (segments(&map.windows), "window"),
        (
            map.low_walls.iter().map(|wall| wall.line.len() - 1).sum(),
            "low wall segment",
        ),
        (map.difficult.len(), "difficult square"),
        (map.lights.len(), "light"),
    ];
    let parts = parts
        .into_iter()
        .filter(|&(number, _)| number > 0)
        .map(|(number, noun)| count(number, noun));
    let parts: Vec<String> = parts
        .chain(map.image.iter().map(|image| format!("the picture {image}")))
        .collect();
    let contents = if parts.is_empty() {
        String::new()
    } else {
        format!(", with {}", parts.join(", "))
    };
    format!(
        "Wrote {}: {} on a {width} x {height} map{contents}.",
        output.display(),
        count(merged.added.len(), "creature")
    )
}
