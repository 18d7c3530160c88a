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
    armspan()
        .current_dir(folder)
        .args(["draw", "fight.toml"])
        .args(flags)
        .output()
        .unwrap()
}

fn pair(name: &str) -> String {
    format!(
        "rules = 'wheel'\ncreature = [{{ name = '{name}', size = 'medium', at = [4, 5] }}, {{ name = 'Ogre', size = 'large', at = [5, 5] }}]"
    )
}

#[test]
fn a_name_stays_text_in_every_kind_of_picture() {
    let folder = tempdir().unwrap();
    for flags in [
        &["--threat", NAME][..],
        &["--side", NAME, "Ogre"],
        &["--card", NAME],
        &["--area", "cone", "15", "--from", "Ogre", "--best"],
    ] {
        let output = draw(
            folder.path(),
            &pair(NAME),
            &[flags, &["-o", "out.svg"]].concat(),
        );
        assert!(output.status.success(), "{}", stderr(&output));
        let text = fs::read_to_string(folder.path().join("out.svg")).unwrap();
        let svg = Document::parse(&text).unwrap();
        assert!(
            svg.descendants()
                .any(|node| node.text().is_some_and(|text| text.contains(NAME))),
            "{flags:?}"
        );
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
        command
            .current_dir(folder.path())
            .env("FONTCONFIG_FILE", folder.path().join("fonts.conf"));
        assert!(
            command
                .args(["draw", "fight.toml", "--card", name, "-o", "out.PNG"])
                .output()
                .unwrap()
                .status
                .success()
        );
        Pixmap::load_png(folder.path().join("out.PNG")).unwrap()
    });
    assert!(
        first.data() != second.data(),
        "two cards that differ only in a name look the same"
    );
}

#[test]
fn the_maps_picture_lies_under_the_grid_and_is_never_overwritten() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("crypt.png"), navy()).unwrap();
    let encounter = "map = { size = [4, 4], image = 'crypt.png', image_size = [2, 4] }";
    draw(folder.path(), encounter, &["-o", "out.png"]);
    let drawn = Pixmap::load_png(folder.path().join("out.png")).unwrap();
    let blue_at = |column: u32| {
        drawn
            .pixel(2 * (30 + 48 * column + 24), 2 * (30 + 24))
            .unwrap()
            .blue()
    };
    assert_eq!(
        [0, 1, 2].map(|column| blue_at(column) == 86),
        [true, true, false]
    );
    assert!(stderr(&draw(folder.path(), encounter, &["-o", "crypt.png"])).contains("own picture"));
}

fn navy() -> Vec<u8> {
    let mut picture = Pixmap::new(8, 8).unwrap();
    picture.fill(Color::from_rgba8(18, 52, 86, 255));
    picture.encode_png().unwrap()
}

#[test]
fn the_maps_picture_lies_at_its_offset_whatever_its_name() {
    let folder = tempdir().unwrap();
    for name in ["crypt.png", "crypt.jpg", "crypt"] {
        fs::write(folder.path().join(name), navy()).unwrap();
        let encounter = format!(
            "map = {{ size = [4, 4], image = '{name}', image_size = [2, 2], image_offset = [1.5, -0.5] }}"
        );
        assert_eq!(
            stderr(&draw(folder.path(), &encounter, &["-o", "out.png"])),
            ""
        );
        let drawn = Pixmap::load_png(folder.path().join("out.png")).unwrap();
        let shows = |[x, y]: [f64; 2]| {
            drawn
                .pixel((60.0 + 96.0 * x) as u32, (60.0 + 96.0 * y) as u32)
                .unwrap()
                .blue()
                == 86
        };
        assert!([[1.6, 0.1], [3.4, 1.4]].into_iter().all(shows), "{name}");
        assert!(
            ![[1.4, 0.5], [3.6, 0.5], [2.5, 1.6], [2.2, -0.1]]
                .into_iter()
                .any(shows),
            "{name}"
        );
    }
}

#[test]
fn a_maps_picture_that_does_not_show_is_reported() {
    let folder = tempdir().unwrap();
    let mut vast = navy();
    vast[16..24].copy_from_slice(&[0, 0, 255, 255, 0, 0, 255, 255]);
    for (name, bytes) in [
        ("good.png", &navy()[..]),
        ("cut.png", &navy()[..45]),
        ("vast.png", &vast),
        ("cut.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF\0"),
        ("cut.gif", b"GIF89a\x08\0\x08\0\0\0\0"),
        ("cut.webp", b"RIFF\x20\0\0\0WEBPVP8 "),
        ("empty.png", b""),
        ("page.png", b"<html>Not found</html>"),
        ("old.bmp", b"BM\0\0\0\0"),
    ] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    fs::create_dir(folder.path().join("folder.png")).unwrap();
    fs::File::create(folder.path().join("long.png"))
        .unwrap()
        .set_len(100_000_001)
        .unwrap();
    for (names, offset, cause) in [
        (&["gone.png", "folder.png"][..], 0, "cannot read"),
        (
            &["cut.png", "cut.jpg", "cut.gif", "cut.webp"],
            0,
            "cannot be decoded",
        ),
        (&["empty.png", "page.png", "old.bmp"], 0, "is not a PNG"),
        (&["long.png", "vast.png"], 0, "past the limit"),
        (&["good.png"], 2, "outside the map"),
        (&["good.png"], -2, "outside the map"),
    ] {
        for (name, out) in names
            .iter()
            .flat_map(|name| [(name, "out.png"), (name, "out.svg")])
        {
            let encounter = format!(
                "map = {{ size = [2, 2], image = '{name}', image_offset = [{offset}, 0] }}"
            );
            let output = draw(folder.path(), &encounter, &["-o", out, "--json"]);
            let answer: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
            let warning = answer["warnings"][0].as_str().unwrap_or_default();
            assert!(
                output.status.success() && warning.contains(name) && warning.contains(cause),
                "{name}: {warning}"
            );
            assert_eq!(stderr(&output), format!("warning: {warning}\n"));
        }
    }
}

#[test]
fn a_picture_that_cannot_be_made_says_why() {
    let folder = tempdir().unwrap();
    for (flags, cause) in [
        (&["-o", "out.gif"][..], ".svg or .png"),
        (&["-o", "missing/out.svg"], "cannot write"),
        (&["-o", "out.svg", "--side", "Ann", "Ann"], "named twice"),
    ] {
        let output = draw(folder.path(), &pair("Ann"), flags);
        assert!(
            output.status.code() == Some(2) && stderr(&output).contains(cause),
            "{}",
            stderr(&output)
        );
    }
}

/// Ann has a glaive, and Bob is behind a counter. Behind her is a pit, and behind him a wall.
const SHOP: &str = "rules = 'chart'
[map]
size = [9, 9]
ceiling = 10
walls = [[[6, 0], [6, 9]]]
low_walls = [{ line = [[5, 0], [5, 9]], height = 3 }]
floors = [{ at = [3, 5], height = -4 }]
[[creature]]
name = 'Ann'
size = 'medium'
at = [4, 5]
attacks = [{ name = 'glaive', reach_weapon = true, length = 6 }]
[[creature]]
name = 'Bob'
size = 'medium'
at = [5, 5]";

fn svg_of(encounter: &str, flags: &[&str]) -> String {
    let folder = tempdir().unwrap();
    let output = draw(
        folder.path(),
        encounter,
        &[flags, &["-o", "out.svg"]].concat(),
    );
    assert!(output.status.success(), "{}", stderr(&output));
    fs::read_to_string(folder.path().join("out.svg")).unwrap()
}

/// These attributes of each element of a class, as numbers.
fn numbers(svg: &str, class: &str, attributes: &[&str]) -> Vec<Vec<f64>> {
    let svg = Document::parse(svg).unwrap();
    let of_class = svg
        .descendants()
        .filter(|node| node.attribute("class") == Some(class));
    of_class
        .map(|node| {
            let values = attributes
                .iter()
                .flat_map(|&name| node.attribute(name).unwrap().split(['(', ' ', ')']));
            values.filter_map(|value| value.parse().ok()).collect()
        })
        .collect()
}

const BOX: &[&str] = &["x", "y", "width", "height"];

#[test]
fn a_section_is_to_scale_both_ways() {
    for rules in ["chart", "pf1"] {
        let svg = svg_of(SHOP, &["--side", "Ann", "Bob", "--rules", rules]);
        let [ann, low_wall, wall, roof] =
            ["space", "low-wall", "wall", "roof"].map(|class| numbers(&svg, class, BOX).remove(0));
        let feet = |pixels: f64| (pixels / ann[2] * 50.0).round() as i32;
        let [left, floor] = [ann[0], ann[1] + ann[3]];
        let middle = |it: &[f64]| it[0] + it[2] / 2.0;
        assert_eq!(
            [middle(&low_wall) - left, middle(&wall) - left].map(feet),
            [50, 100],
            "tenths of a foot along"
        );
        assert_eq!(
            [ann[3], floor - low_wall[1], floor - roof[1] - roof[3]].map(feet),
            [50, 30, 100]
        );
        let floors: Vec<i32> = numbers(&svg, "floor", BOX)
            .iter()
            .map(|it| feet(floor - it[1]))
            .collect();
        assert_eq!(floors, [0, -40, 0]);
        let reached: Vec<i32> = numbers(&svg, "reach", BOX)
            .iter()
            .map(|it| feet(it[0] - left))
            .collect();
        assert!(
            reached.contains(&-100) && !reached.contains(&100),
            "the wall stops the glaive: {reached:?}"
        );
        assert!(svg.contains("dead-zone"));
    }
}

#[test]
fn the_wheels_behind_a_low_wall_are_marked() {
    let hidden = |encounter: &str| {
        let svg = svg_of(encounter, &["--side", "Ann", "Bob", "--rules", "wheel"]);
        assert!(svg.contains("head: free") && svg.contains("shins: −1 ft"));
        (
            svg.matches("left, hidden").count(),
            svg.contains("hidden-wheel"),
        )
    };
    assert_eq!(
        [
            hidden(SHOP),
            hidden(&SHOP.replace("low_walls", "# low_walls"))
        ],
        [(3, true), (0, false)]
    );
}

#[test]
fn a_rider_sits_on_a_long_mount_and_a_flier_is_at_its_height() {
    let encounter = "rules = 'pf1'
        creature = [
          { name = 'Knight', size = 'medium', rides = 'Horse' },
          { name = 'Horse', size = 'large', shape = 'long', at = [2, 2] },
          { name = 'Imp', size = 'medium', at = [6, 2], elevation = 20, flies = true },
        ]";
    let svg = svg_of(encounter, &["--side", "Knight", "Imp"]);
    let [horse, imp, knight] = &numbers(&svg, "body", &["transform"])[..] else {
        panic!("three bodies")
    };
    let feet = |body: &[f64]| (horse[5] - body[5]) / numbers(&svg, "space", BOX)[0][2] * 10.0;
    assert!((feet(imp) - 20.0).abs() < 0.1 && (2.0..4.0).contains(&feet(knight)));
    assert!((knight[4] - horse[4]).abs() < 0.1);
    assert!(
        horse[0] / -horse[3] > 1.5 * knight[0] / -knight[3],
        "the horse is drawn long"
    );
}

#[test]
fn any_two_creatures_of_an_example_have_a_section() {
    use armspan::{Catalog, DrawQuestion, Encounter, Referee, Rules};
    for example in Catalog::default().examples {
        for rules in [Rules::Pf1, Rules::Wheel] {
            let mut setup = Encounter::from_toml(&example.text).unwrap().to_setup();
            setup.rules = rules;
            let names: Vec<String> = setup.creatures.iter().map(|it| it.name.clone()).collect();
            let referee = Referee::new(setup.validate().unwrap());
            for (a, b) in names
                .iter()
                .flat_map(|a| names.iter().map(move |b| (a, b)))
                .filter(|(a, b)| a != b)
            {
                let mut question = DrawQuestion::default();
                question.side = Some([a.clone(), b.clone()]);
                let svg = referee.draw(&question).unwrap().svg;
                assert!(
                    Document::parse(&svg).is_ok() && !svg.contains("NaN") && !svg.contains("inf"),
                    "{a}, {b}"
                );
            }
        }
    }
}

#[test]
fn the_map_shows_heights() {
    let svg = svg_of(&format!("{SHOP}\nelevation = 2"), &[]);
    for words in [
        "low-wall",
        ">3 ft<",
        ">-4 ft<",
        ">2 ft<",
        "The ceiling is at 10 ft.",
    ] {
        assert!(svg.contains(words), "{words}");
    }
}

#[test]
fn a_card_has_rows_for_the_maps_floors() {
    let svg = svg_of(SHOP, &["--card", "Ann", "--rules", "wheel"]);
    let svg = Document::parse(&svg).unwrap();
    let penalties = |label: &str| -> Vec<&str> {
        let texts = svg
            .descendants()
            .filter(|node| node.has_tag_name("text"))
            .filter_map(|node| node.text());
        texts
            .skip_while(|&text| text != label)
            .skip(1)
            .step_by(2)
            .take(6)
            .collect()
    };
    assert_eq!(penalties("4 ft above"), ["−3", "−2", "−2", "−1", "−1", "0"]);
    assert_eq!(
        penalties("4 ft below"),
        ["−1", "−2", "−2", "−3", "−3", "−4"]
    );
}

#[test]
fn an_area_is_shaded_square_by_square() {
    let folder = tempdir().unwrap();
    let output = draw(
        folder.path(),
        &pair("Ann"),
        &["--area", "burst", "20", "--at", "9,9", "-o", "out.svg"],
    );
    assert!(
        String::from_utf8_lossy(&output.stdout).contains("catches Ogre"),
        "{}",
        stderr(&output)
    );
    assert_eq!(
        fs::read_to_string(folder.path().join("out.svg"))
            .unwrap()
            .matches(r#"fill-opacity="0.35""#)
            .count(),
        44
    );
    assert!(
        stderr(&draw(
            folder.path(),
            &pair("Ann"),
            &["--at", "9,9", "-o", "out.svg"]
        ))
        .contains("--area")
    );
}
