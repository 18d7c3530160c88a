//! The `draw` command: a picture from the library, written as SVG or PNG with its fonts.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use armspan::{DrawQuestion, Encounter, Response};
use base64::prelude::{BASE64_STANDARD, Engine};
use resvg::{tiny_skia, usvg};

use crate::args::{Aim, Common};
use crate::failure::{Failure, Outcome};
use crate::{files, save, text};

const FONTS: [(u16, &[u8]); 2] = [
    (400, include_bytes!("../../../assets/fonts/OpenSans-Regular.ttf")),
    (600, include_bytes!("../../../assets/fonts/OpenSans-Semibold.ttf")),
];
/// The largest map picture that is copied into a drawing.
const IMAGE_MEGABYTES: usize = 100;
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

pub fn run(Draw { file, output, threat, against, side, card, with, area, aim }: Draw, common: &Common) -> Outcome {
    let encode = match output.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => with_fonts,
        Some("png") => png,
        _ => return Err(Failure(format!("cannot tell what to write as {}; end it in .svg or .png", output.display()))),
    };
    let table = files::table(Some(&file), common.rules)?;
    let (referee, mut question) = (table.referee(), DrawQuestion::default());
    let picture = files::picture_of(&file, referee.encounter());
    if picture.as_ref().is_some_and(|picture| files::are_one(picture, &output)) {
        return Err(Failure(format!("{} is the map's own picture; write to another name", output.display())));
    }
    if side.is_none() && card.is_none() {
        question.image = backdrop(&file, referee.encounter());
    }
    match area.as_deref() {
        Some([shape, feet]) => question.area = Some(aim.question(shape.parse()?, feet.parse()?)),
        _ if aim != Aim::default() => return Err(Failure("those flags place an area, so they need --area".into())),
        _ => {}
    }
    question.side = side.and_then(|pair| pair.try_into().ok());
    (question.threat, question.against, question.card, question.with) = (threat, against, card, with);
    let answer = referee.draw(&question)?;
    save::atomically(&output, &encode(&answer.svg)?)?;
    if common.json {
        text::print_json(&Response::Draw(answer))
    } else {
        text::print(&format!("{}\nWrote {}.\n", answer.verdict, output.display()))
    }
}

/// The map's picture as a data URL. The map is still of use without it.
fn backdrop(file: &Path, encounter: &Encounter) -> Option<String> {
    let (path, limit) = (files::picture_of(file, encounter)?, format!("{IMAGE_MEGABYTES} MB for a drawing's picture"));
    let url = files::picture_type(&path).and_then(|kind| {
        let bytes = files::read(&path, IMAGE_MEGABYTES * 1_000_000, &limit)?;
        Ok(format!("data:{kind};base64,{}", BASE64_STANDARD.encode(bytes)))
    });
    url.inspect_err(|failure| text::complain("warning", &format!("{failure}; drawing the map without it"))).ok()
}

#[expect(clippy::unnecessary_wraps, reason = "it stands in for `png`")]
fn with_fonts(svg: &str) -> Outcome<Vec<u8>> {
    let mut text = svg.trim_end().trim_end_matches("</svg>").to_owned() + "<style>\n";
    for (weight, font) in FONTS {
        let font = BASE64_STANDARD.encode(font);
        let source = format!("url(data:font/ttf;base64,{font})");
        let _ = writeln!(text, "@font-face {{ font-family: 'Open Sans'; font-weight: {weight}; src: {source} }}");
    }
    Ok((text + "</style>\n</svg>\n").into_bytes())
}

fn png(svg: &str) -> Outcome<Vec<u8>> {
    let failed = |error: &dyn std::fmt::Display| Failure(format!("cannot make the PNG: {error}"));
    let mut fonts = usvg::fontdb::Database::new();
    for (_, font) in FONTS {
        fonts.load_font_data(font.to_vec());
    }
    // The machine's fonts only supply the scripts that ours lack.
    fonts.load_system_fonts();
    let resolvers = usvg::Resolvers { font: &usvg::FontdbResolver::new(|| fonts), ..Default::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers).map_err(|error| failed(&error))?;
    let [width, height] = [tree.size().width(), tree.size().height()].map(|side| (side * SCALE) as u32);
    let mut pixels = tiny_skia::Pixmap::new(width, height).ok_or_else(|| failed(&"it is too large"))?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(SCALE, SCALE), &mut pixels.as_mut());
    pixels.encode_png().map_err(|error| failed(&error))
}
