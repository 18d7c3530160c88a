//! `armspan draw`.

use std::fs;
use std::path::Path;
use std::process::Output;

use resvg::tiny_skia::{Color, Pixmap};
use resvg::usvg::roxmltree::Document;
use tempfile::tempdir;

use crate::{armspan, stderr};

const NAME: &str = "</text><script>&\"";

fn draw(folder: &Path, encounter: &str, flags: &[&str]) -> Output {
    fs::write(folder.join("fight.toml"), encounter).unwrap();
    armspan().current_dir(folder).args(["draw", "fight.toml"]).args(flags).output().unwrap()
}

fn pair(name: &str) -> String {
    format!(
        "rules = 'wheel'\ncreature = [{{ name = '{name}', size = 'medium', at = [4, 5] }}, {{ name = 'Ogre', size = 'large', at = [5, 5] }}]"
    )
}

#[test]
fn a_name_stays_text_in_every_kind_of_picture() {
    let folder = tempdir().unwrap();
    for flags in [&["--threat", NAME][..], &["--side", NAME, "Ogre"], &["--card", NAME]] {
        let output = draw(folder.path(), &pair(NAME), &[flags, &["-o", "out.svg"]].concat());
        assert!(output.status.success(), "{}", stderr(&output));
        let text = fs::read_to_string(folder.path().join("out.svg")).unwrap();
        let svg = Document::parse(&text).unwrap();
        assert!(svg.descendants().any(|node| node.text().is_some_and(|text| text.contains(NAME))), "{flags:?}");
        assert!(!svg.descendants().any(|node| node.has_tag_name("script")));
        assert!(text.contains("@font-face"));
    }
}

#[test]
fn a_png_has_its_text_with_no_fonts_installed() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("fonts.conf"), "<fontconfig/>").unwrap();
    let [first, second] = ["Ann", "Bob"].map(|name| {
        fs::write(folder.path().join("fight.toml"), pair(name)).unwrap();
        let mut command = armspan();
        command.current_dir(folder.path()).env("FONTCONFIG_FILE", folder.path().join("fonts.conf"));
        assert!(
            command.args(["draw", "fight.toml", "--card", name, "-o", "out.PNG"]).output().unwrap().status.success()
        );
        Pixmap::load_png(folder.path().join("out.PNG")).unwrap()
    });
    assert!(first.data() != second.data(), "two cards that differ only in a name look the same");
}

#[test]
fn the_maps_picture_lies_under_the_grid_and_is_never_overwritten() {
    let (folder, mut picture) = (tempdir().unwrap(), Pixmap::new(8, 8).unwrap());
    picture.fill(Color::from_rgba8(18, 52, 86, 255));
    picture.save_png(folder.path().join("crypt.png")).unwrap();
    let encounter = "map = { size = [4, 4], image = 'crypt.png', image_size = [2, 4] }";
    draw(folder.path(), encounter, &["-o", "out.png"]);
    let drawn = Pixmap::load_png(folder.path().join("out.png")).unwrap();
    let blue_at = |column: u32| drawn.pixel(2 * (30 + 48 * column + 24), 2 * (30 + 24)).unwrap().blue();
    assert_eq!([0, 1, 2].map(|column| blue_at(column) == 86), [true, true, false]);
    assert!(stderr(&draw(folder.path(), encounter, &["-o", "crypt.png"])).contains("own picture"));
}

#[test]
fn a_picture_that_cannot_be_made_says_why() {
    let folder = tempdir().unwrap();
    for (flags, cause) in [
        (&["-o", "out.gif"][..], ".svg or .png"),
        (&["-o", "missing/out.svg"], "cannot write"),
        (&["-o", "out.svg", "--side", "Ann", "Ogre", "--rules", "chart"], "needs the `wheel` rules"),
    ] {
        let output = draw(folder.path(), &pair("Ann"), flags);
        assert!(output.status.code() == Some(2) && stderr(&output).contains(cause), "{}", stderr(&output));
    }
}
