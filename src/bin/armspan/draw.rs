//! The `draw` command: a picture from the library, written as SVG or PNG with its fonts.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use armspan::{DrawQuestion, Response};
use base64::prelude::{BASE64_STANDARD, Engine};
use resvg::{tiny_skia, usvg};

use crate::args::Common;
use crate::ask::Aim;
use crate::failure::{Failure, Outcome};
use crate::save::{self, Readers};
use crate::{files, map_picture, text};

const FONTS: [(u16, &[u8]); 2] = [
    (
        400,
        include_bytes!("../../../assets/fonts/OpenSans-Regular.ttf"),
    ),
    (
        600,
        include_bytes!("../../../assets/fonts/OpenSans-Semibold.ttf"),
    ),
];
/// PNG pixels to one SVG unit, which keeps text sharp in print and on dense screens.
const SCALE: f32 = 2.0;

#[derive(clap::Args)]
pub struct Draw {
    /// The encounter
    file: PathBuf,
    /// The picture to write: its name ends in .svg or .png
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Shade the squares that this creature threatens. Repeat it for several
    #[arg(long, value_name = "NAME")]
    threat: Vec<String>,
    /// The target that the threats are measured against
    #[arg(long, value_name = "NAME", requires = "threat")]
    against: Option<String>,
    /// Draw a side view of an attacker and its target: a section to scale
    #[arg(long, num_args = 2, value_names = ["ATTACKER", "TARGET"], action = clap::ArgAction::Set, conflicts_with = "threat")]
    side: Option<Vec<String>>,
    /// Draw this creature's reach card
    #[arg(long, value_name = "NAME", conflicts_with_all = ["threat", "side", "with"])]
    card: Option<String>,
    /// The one attack to show
    #[arg(long, value_name = "ATTACK")]
    with: Option<String>,
    /// Shade an area, placed by the flags below
    #[arg(long, num_args = 2, value_names = ["SHAPE", "FEET"], action = clap::ArgAction::Set, conflicts_with_all = ["side", "card"])]
    area: Option<Vec<String>>,
    #[command(flatten)]
    aim: Aim,
}

pub fn run(flags: Draw, common: &Common) -> Outcome {
    let output = flags.output.clone();
    let is_png = is_png(&output)?;
    let table = files::table(Some(&flags.file), common.overrides)?;
    let referee = table.referee();
    let picture = files::picture_of(&flags.file, referee.encounter());
    if let Some(picture) = &picture
        && files::are_one(picture, &output)
    {
        let name = output.display();
        return Err(Failure::new(format!(
            "{name} is the map's own picture; write to another name"
        )));
    }
    let mut question = flags.question()?;
    let mut trouble = None;
    if let Some(picture) = picture
        && question.side.is_none()
        && question.card.is_none()
    {
        (question.image, trouble) = picture_url(&picture, is_png);
    }
    let mut answer = referee.draw(&question)?;
    if let Some(trouble) = trouble {
        answer.warnings = vec![trouble];
    }
    let bytes = if is_png {
        png(&answer.svg)?
    } else {
        with_fonts(&answer.svg)
    };
    save::atomically(&output, &bytes, Readers::Usual)?;
    for warning in &answer.warnings {
        text::complain("warning", warning);
    }
    if common.json {
        text::print_json(&Response::Draw(answer))
    } else {
        text::print(&[&answer.verdict, &format!("Wrote {}.", output.display())])
    }
}

impl Draw {
    fn question(self) -> Outcome<DrawQuestion> {
        let mut question = DrawQuestion::default();
        if let Some([shape, feet]) = self.area.as_deref() {
            question.area = Some(self.aim.question(shape.parse()?, feet.parse()?));
        } else if self.aim != Aim::default() {
            return Err(Failure::new(
                "those flags place an area, so they need --area",
            ));
        }
        question.side = self.side.and_then(|pair| pair.try_into().ok());
        question.threat = self.threat;
        question.against = self.against;
        question.card = self.card;
        question.with = self.with;
        Ok(question)
    }
}

fn is_png(output: &Path) -> Outcome<bool> {
    let extension = output.extension().unwrap_or_default();
    match extension.to_ascii_lowercase().to_str() {
        Some("svg") => Ok(false),
        Some("png") => Ok(true),
        _ => {
            let name = output.display();
            Err(Failure::new(format!(
                "cannot tell what to write as {name}; end it in .svg or .png"
            )))
        }
    }
}

/// The map's picture as a data URL, and what is wrong with it. The map is still of use without it.
fn picture_url(path: &Path, is_png: bool) -> (Option<String>, Option<String>) {
    let without = |failure| (None, Some(format!("{failure}; drawing the map without it")));
    match map_picture::read(path).map(|url| (map_picture::check(path, &url), url)) {
        Ok((Ok(()), url)) => (Some(url), None),
        Ok((Err(failure), url)) if !is_png => (
            Some(url),
            Some(format!("{failure}; the SVG may not show it")),
        ),
        Ok((Err(failure), _)) | Err(failure) => without(failure),
    }
}

fn with_fonts(svg: &str) -> Vec<u8> {
    let mut text = svg.trim_end().trim_end_matches("</svg>").to_owned() + "<style>\n";
    for (weight, font) in FONTS {
        let font = BASE64_STANDARD.encode(font);
        let source = format!("url(data:font/ttf;base64,{font})");
        let _ = writeln!(
            text,
            "@font-face {{ font-family: 'Open Sans'; font-weight: {weight}; src: {source} }}"
        );
    }
    (text + "</style>\n</svg>\n").into_bytes()
}

fn png(svg: &str) -> Outcome<Vec<u8>> {
    let failed =
        |error: &dyn std::fmt::Display| Failure::new(format!("cannot make the PNG: {error}"));
    let mut fonts = usvg::fontdb::Database::new();
    for (_, font) in FONTS {
        fonts.load_font_data(font.to_vec());
    }
    // The machine's fonts only supply the scripts that ours lack.
    fonts.load_system_fonts();
    let resolvers = usvg::Resolvers {
        font: &usvg::FontdbResolver::new(|| fonts),
        ..Default::default()
    };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)
        .map_err(|error| failed(&error))?;
    let [width, height] =
        [tree.size().width(), tree.size().height()].map(|side| (side * SCALE) as u32);
    let mut pixels =
        tiny_skia::Pixmap::new(width, height).ok_or_else(|| failed(&"it is too large"))?;
    resvg::render(
        &tree,
        tiny_skia::Transform::from_scale(SCALE, SCALE),
        &mut pixels.as_mut(),
    );
    pixels.encode_png().map_err(|error| failed(&error))
}
