//! Pictures can be read: whatever lies under the map, and whatever the names are.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use armspan::{Creature, DrawQuestion, Encounter, Referee, Rules, Setup, Size};
use resvg::tiny_skia::{ColorU8, Pixmap};
use resvg::usvg::{self, roxmltree::Document};
use tempfile::tempdir;

use crate::{armspan, root, stderr};

/// As WCAG defines it.
fn luminance(pixels: &Pixmap, x: u32, y: u32) -> f64 {
    let pixel = pixels.pixel(x, y).unwrap();
    let linear = |channel: u8| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4);
    0.2126 * linear(pixel.red()) + 0.7152 * linear(pixel.green()) + 0.0722 * linear(pixel.blue())
}

#[test]
fn each_mark_stands_out_from_a_picture_of_any_colour() {
    const MAP: &str = "map = { size = [9, 1], image = 'under.png', walls = [[[8, 0], [8, 1]]] }
        creature = [{ name = 'Ann', size = 'medium', at = [3, 0], attacks = [{ reach_weapon = true }] }]
        rules = 'pf1'";
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("f.toml"), MAP).unwrap();
    for [red, green, blue] in [[0, 0, 0], [255, 255, 255], [128, 128, 128], [217, 72, 43]] {
        let mut under = Pixmap::new(1, 1).unwrap();
        under.pixels_mut()[0] = ColorU8::from_rgba(red, green, blue, 255).premultiply();
        under.save_png(folder.path().join("under.png")).unwrap();
        let words = ["draw", "f.toml", "--threat", "Ann", "-o", "out.png"];
        assert_eq!(
            stderr(
                &armspan()
                    .current_dir(folder.path())
                    .args(words)
                    .output()
                    .unwrap()
            ),
            ""
        );
        let drawn = Pixmap::load_png(folder.path().join("out.png")).unwrap();
        for (mark, [x, y]) in [
            ("the grid", [7.0, 0.5]),
            ("a wall", [8.0, 0.5]),
            ("the edge of the threat", [1.0, 0.3]),
            ("a dot", [1.5, 0.5]),
            ("the hatching", [2.5, 0.5]),
        ] {
            let [x, y] = [x, y].map(|squares: f64| (60.0 + 96.0 * squares) as u32);
            let across = || (x - 12..x + 12).map(|x| luminance(&drawn, x, y) + 0.05);
            let contrast = across().fold(0.0, f64::max) / across().fold(2.0, f64::min);
            assert!(
                contrast >= 3.0,
                "{mark} has a contrast of {contrast:.1} over {red},{green},{blue}"
            );
        }
    }
}

/// A picture of each kind, with this name for a creature, its weapon and its foe.
fn pictures(name: &str, rules: Rules) -> Vec<String> {
    let text = format!(
        "rules = '{rules}'
        map = {{ size = [9, 9], ceiling = 400, floors = [{{ at = [5, 2], size = [3, 3], height = -112.25 }}] }}
        creature = [
          {{ name = '{name}', size = 'medium', at = [4, 2], attacks = [{{ name = '{name}', reach_weapon = true, length = 9 }}] }},
          {{ name = '{name} 2', size = 'huge', at = [5, 2], elevation = 105.75, conditions = ['prone'] }}]"
    );
    let referee = Referee::new(Encounter::from_toml(&text).unwrap());
    let mut questions: [DrawQuestion; 4] = Default::default();
    questions[0].threat = vec![name.into(), format!("{name} 2")];
    questions[1].card = Some(name.into());
    questions[2].side = Some([name.into(), format!("{name} 2")]);
    questions[3].side = Some([format!("{name} 2"), name.into()]);
    questions
        .iter()
        .map(|question| referee.draw(question).unwrap().svg)
        .collect()
}

fn texts(group: &usvg::Group, found: &mut Vec<usvg::Rect>) {
    for node in group.children() {
        match node {
            usvg::Node::Group(group) => texts(group, found),
            usvg::Node::Text(_) => found.extend(node.abs_bounding_box()),
            _ => {}
        }
    }
}

#[test]
fn no_text_runs_off_a_picture() {
    let names = [
        "Ann".to_owned(),
        "W".repeat(190),
        "Щ".repeat(60),
        "Mighty wyrm of the moor ".repeat(7) + "end",
    ];
    for (name, rules) in names
        .iter()
        .flat_map(|name| Rules::ALL.iter().map(move |&rules| (name, rules)))
    {
        for svg in pictures(name, rules) {
            let mut fonts = usvg::fontdb::Database::new();
            fonts.load_fonts_dir(root().join("assets/fonts"));
            let resolvers = usvg::Resolvers {
                font: &usvg::FontdbResolver::new(|| fonts),
                ..Default::default()
            };
            let tree = usvg::Tree::from_str(&svg, &usvg::Options::default(), &resolvers).unwrap();
            let mut found = vec![];
            texts(tree.root(), &mut found);
            let size = tree.size();
            let is_inside = |it: &usvg::Rect| {
                it.left() >= 0.0 && it.right() <= size.width() && it.bottom() <= size.height()
            };
            assert!(
                found.len() > 5 && found.iter().all(is_inside),
                "{name} under {rules}: {svg}"
            );
        }
    }
}

/// Each of its characters is one em wide, in any font.
#[test]
fn a_chinese_name_fits_and_a_card_has_all_of_it() {
    let name = "食人魔".repeat(30);
    for (kind, svg) in Rules::ALL
        .iter()
        .flat_map(|&rules| pictures(&name, rules).into_iter().enumerate())
    {
        let svg = Document::parse(&svg).unwrap();
        let mut written = String::new();
        let number = |node: usvg::roxmltree::Node<'_, '_>, key| {
            node.attribute(key).unwrap().parse::<f64>().unwrap()
        };
        for node in svg.descendants().filter(|node| node.has_tag_name("text")) {
            let text = node.text().unwrap_or_default();
            let width = text.matches(['食', '人', '魔']).count() as f64 * number(node, "font-size");
            let left = number(node, "x")
                - if node.attribute("text-anchor") == Some("middle") {
                    width / 2.0
                } else {
                    0.0
                };
            assert!(
                left >= 0.0 && left + width <= number(svg.root_element(), "width"),
                "{text}"
            );
            written += text;
        }
        assert!(kind != 1 || written.starts_with(&name));
    }
}

#[test]
fn a_name_does_not_reorder_a_picture() {
    for svg in pictures("\u{202e}An\u{2067}n", Rules::Wheel) {
        assert!(svg.contains("Ann") && !svg.contains(['\u{202e}', '\u{2067}']));
    }
    let side = &pictures("דוד המלך", Rules::Pf1)[2];
    assert!(
        side.contains(">דוד המלך<") && side.contains(">דוד המלך\u{200e} 2<"),
        "{side}"
    );
}

#[test]
fn initials_are_whole_letters() {
    for (name, initials) in [
        ("\u{202e}ogre", "Og"),
        ("e\u{301}lan", "E\u{301}l"),
        ("👩\u{200d}🚀 12", "👩\u{200d}🚀12"),
    ] {
        let setup = Setup::new(Rules::Chart).creature(Creature::new(name, Size::Medium, [0, 0]));
        assert_eq!(
            Referee::new(setup.validate().unwrap()).tokens()[0].initials,
            initials
        );
    }
}

/// The colour of each side, which the map must draw as the tokens give it.
fn colours(sides: &[&str]) -> BTreeMap<String, String> {
    let creature =
        |(side, x): (&&str, i32)| Creature::new(format!("c{x}"), Size::Medium, [x, 0]).side(*side);
    let setup = sides
        .iter()
        .zip(0..)
        .map(creature)
        .fold(Setup::new(Rules::Chart), Setup::creature);
    let referee = Referee::new(setup.validate().unwrap());
    let svg = referee.draw(&DrawQuestion::default()).unwrap().svg;
    let tokens = referee.tokens();
    let svg = Document::parse(&svg).unwrap();
    let drawn = svg
        .descendants()
        .filter(|node| node.attribute("class") == Some("token"));
    assert!(
        drawn
            .map(|node| node.attribute("fill").unwrap())
            .eq(tokens.iter().map(|token| &token.colour))
    );
    sides
        .iter()
        .map(|side| side.to_lowercase())
        .zip(tokens.into_iter().map(|token| token.colour))
        .collect()
}

#[test]
fn a_side_keeps_its_colour_and_shares_it_with_none() {
    let mut sides = vec![
        "orcs", "Party", "monsters", "blue", "elves", "ORCS", "a", "b", "c", "d", "e", "f", "party",
    ];
    let first = colours(&sides);
    assert_eq!(first.values().collect::<BTreeSet<_>>().len(), 11);
    for _ in 0..sides.len() {
        sides.rotate_left(1);
        assert_eq!(colours(&sides), first);
    }
    assert_eq!(colours(&["monsters"])["monsters"], "#a8402a");
    assert_eq!(
        colours(&["orcs"])["orcs"],
        colours(&["party", "monsters", "orcs"])["orcs"]
    );
}
