//! A bad file is refused with every fault at once: its line, the bad value, and what would be right.

use armspan::{Encounter, FaultKind, Size};
use proptest::prelude::*;

use crate::{assert_refused, faults, seeded, with_line};

#[test]
fn every_fault_is_told_at_once_in_the_order_of_the_file() {
    let text = "\
rules = 'whel'
[house]
second_diagonl = false
pass_larger = 40
[map]
size = [0, 10]
[[creature]]
name = 'Ogre'
size = 'larg'
at = [1, 1]
reach = 'far'
[[creature]]
name = 'OGRE'
size = 'small'
at = [-1, 2]
attacks = [
  { name = 'club' },
  { name = 'bite', orign = 'head', damage = '2x6' },
]
";
    let expected = [
        (1, "`whel`", "`wheel`"),
        (3, "`second_diagonl`", "`second_diagonal`"),
        (4, "40", "from 0 to 9"),
        (6, "0 x 10", "[1, 1]"),
        (9, "`larg`", "`large`"),
        (11, "`far`", "5 ft 10 in"),
        (13, "`OGRE`", "`OGRE 2`"),
        (15, "[-1, 2]", "[0, 0]"),
        (18, "`orign`", "`origin`"),
        (18, "`2x6`", "`2d6+7`"),
    ];
    for text in [
        text.to_owned(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
    ] {
        let faults = faults(&text);
        assert_eq!(faults.len(), expected.len(), "{faults:#?}");
        for (fault, (line, bad, right)) in faults.iter().zip(expected) {
            assert!(
                fault.line == Some(line)
                    && fault.message.contains(bad)
                    && fault.message.contains(right),
                "{fault}"
            );
            assert_eq!(
                fault.excerpt.as_deref(),
                text.trim_start_matches('\u{feff}')
                    .lines()
                    .nth(line - 1)
                    .map(str::trim)
            );
        }
    }
}

#[test]
fn every_fault_has_its_key_and_its_kind() {
    let text = "\
house.flankng = false
map.walls = [[[0, 0], [1e9, 0]], [8, 0]]
[[creature]]
Size = 'larg'
reach = 400
flies = 1
attacks = [7, { orign = 'head', length = -1 }]
";
    let found: Vec<_> = faults(text)
        .into_iter()
        .map(|it| (it.line.unwrap(), it.key.unwrap(), it.kind))
        .collect();
    let expected = [
        (1, "house.flankng", FaultKind::Unknown),
        (2, "map.walls.0.1", FaultKind::Limit),
        (2, "map.walls.1.0", FaultKind::Invalid),
        (2, "map.walls.1.1", FaultKind::Invalid),
        (3, "creature.0.name", FaultKind::Invalid),
        (3, "creature.0.at", FaultKind::Invalid),
        (4, "creature.0.size", FaultKind::Unknown),
        (5, "creature.0.reach", FaultKind::Limit),
        (6, "creature.0.flies", FaultKind::Invalid),
        (7, "creature.0.attacks.0", FaultKind::Invalid),
        (7, "creature.0.attacks.1.orign", FaultKind::Unknown),
        (7, "creature.0.attacks.1.length", FaultKind::Invalid),
    ];
    assert_eq!(
        found,
        expected.map(|(line, key, kind)| (line, key.to_owned(), kind))
    );
    for (text, kind) in [
        ("rules = wheel", FaultKind::Syntax),
        ("version = 2", FaultKind::Unsupported),
    ] {
        assert_eq!(Encounter::from_toml(text).unwrap_err().kind(), kind);
    }
}

#[test]
fn what_stands_in_for_a_bad_value_sets_off_no_other_fault() {
    assert_eq!(
        faults("creature = [1, 2, { name = true, size = 'tiny', at = 3 }]").len(),
        4
    );
    assert_refused("map.size = ['wide', 5]", &["'wide'"]);
    assert_refused("map.walls = [3]", &["a list"]);
    assert_refused("house.maneuvers = [true]", &["quotes"]);
    assert_refused("house.flanking = 2020-01-01", &["a house rule must be"]);
}

#[test]
fn a_fault_is_shown_with_its_line() {
    let shown = Encounter::from_toml(&with_line("shape = 'lnog'"))
        .unwrap_err()
        .to_string();
    assert_eq!(
        shown,
        "line 5: `lnog` is not a shape; did you mean `long`?\n    shape = 'lnog'"
    );
}

#[test]
fn a_value_of_the_wrong_kind_says_which_kind_is_wanted() {
    for (line, bad, right) in [
        ("flies = 'yes'", "'yes'", "true or false"),
        ("side = true", "true", "quotes"),
        ("count = 2.5", "2.5", "whole number"),
        ("count = -2", "-2", "at least 1"),
        ("squeezed_into = [1, 2, 3]", "[1, 2, 3]", "[4, 7]"),
        ("conditions = 'prone'", "'prone'", "square brackets"),
        (
            "conditions = ['asleep']",
            "asleep",
            "prone, flat_footed, helpless",
        ),
        ("attacks = ['club']", "'club'", "{ key = value }"),
        ("reach = -5", "-5 ft", "at least 0 ft"),
        ("height = 2020-01-01", "a length", "5 ft 10 in"),
    ] {
        assert_refused(&with_line(line), &[bad, right]);
    }
}

#[test]
fn a_missing_key_comes_with_an_example() {
    assert_refused(
        "[[creature]]\nname = 'Ogre'\nsize = 'large'",
        &["needs `at`", "at = [4, 7]"],
    );
    assert_refused(
        "[[creature]]\nat = [1, 1]\nsize = 'large'",
        &["needs `name`"],
    );
    assert_refused("map.doors = [{ from = [1, 1] }]", &["needs `to`"]);
}

#[test]
fn a_misspelt_key_is_one_fault() {
    assert_refused(
        "[[creature]]\nnmae = 'Ogre'\nsize = 'large'\nat = [1, 1]",
        &["`nmae`", "`name`"],
    );
    assert_refused(
        "[[creatures]]\nname = 'Ogre'",
        &["`creatures`", "`creature`"],
    );
    assert_refused("[creature]\nname = 'Ogre'", &["[[double brackets]]"]);
}

#[test]
fn a_name_that_is_taken_gets_a_free_one() {
    let wolves = ["Wolf", "Wolf 2", "wolf"]
        .map(|name| with_line("").replace("Ogre", name))
        .concat();
    assert_refused(&wolves, &["try `wolf 3`"]);
}

#[test]
fn house_keys_in_quotes_are_each_found() {
    let lines: Vec<_> = faults("[house]\n'sizes.huge.fly' = 'x'\n\n'sizes.tiny.fly' = 'y'")
        .iter()
        .map(|it| it.line)
        .collect();
    assert_eq!(lines, [Some(2), Some(4)]);
}

#[test]
fn a_key_set_twice_in_two_spellings_is_refused() {
    assert_refused(&with_line("Size = 'huge'"), &["`size` is set twice"]);
    assert_refused(
        "[house]\nsoft_cover = true\nSoft-Cover = false",
        &["`soft_cover` is set twice"],
    );
    assert_refused(
        "[house]\n'levels.head' = 4\nlevels.head = 5",
        &["`levels.head` is set twice"],
    );
}

#[test]
fn keys_and_words_match_in_any_case() {
    let odd = "RULES = 'Wheel'\n[[Creature]]\nName = 'Ogre'\nSIZE = 'LARGE'\nAt = [1, 1]\nConditions = ['Flat-Footed']";
    let plain = format!(
        "rules = 'wheel'\n{}",
        with_line("conditions = ['flat_footed']")
    );
    assert_eq!(
        Encounter::from_toml(odd).unwrap(),
        Encounter::from_toml(&plain).unwrap()
    );
    assert_eq!(
        Encounter::from_toml(odd)
            .unwrap()
            .creature(" ogre ")
            .unwrap()
            .size,
        Size::Large
    );
}

#[test]
fn a_whole_number_may_be_in_quotes() {
    let quoted = format!(
        "house.sizes.huge.attack = '−3'\n{}",
        with_line("ac_before_size = '+18'")
    );
    assert_eq!(
        Encounter::from_toml(&quoted).unwrap(),
        Encounter::from_toml(&quoted.replace("'−3'", "-3").replace("'+18'", "18")).unwrap()
    );
}

#[test]
fn a_no_break_space_in_a_name_is_a_space() {
    let pasted = Encounter::from_toml(&with_line("").replace("Ogre", "Hill\u{a0}giant")).unwrap();
    assert!(pasted.creature("hill giant").is_ok());
}

#[test]
fn an_accent_may_be_part_of_its_letter_or_follow_it() {
    let spellings = ["Zo\u{eb}", "Zoe\u{308}"];
    let named = |name| with_line("").replace("Ogre", name);
    for [written, typed] in [spellings, [spellings[1], spellings[0]]] {
        let encounter = Encounter::from_toml(&named(written)).unwrap();
        assert_eq!(
            encounter.creature(&typed.to_uppercase()).unwrap().name,
            written
        );
        let copy = armspan::Creature::new(typed, Size::Small, [5, 5]).into();
        let added = encounter
            .edited(armspan::Edit::Add { creature: copy })
            .unwrap();
        assert!(added.creature(&format!("{written} 2")).is_ok());
    }
    let both = Encounter::from_toml(&spellings.map(named).concat()).unwrap();
    assert_eq!(
        spellings.map(|name| both.creature(name).unwrap().name.as_str()),
        spellings
    );
}

#[test]
fn each_line_with_a_slip_of_syntax_is_told_once() {
    let lines: Vec<_> = faults("rules = wheel\n[map]\nsize = [1 1]\nimage = 'a.png\n")
        .iter()
        .map(|it| it.line)
        .collect();
    assert_eq!(lines, [Some(1), Some(3), Some(4)]);
}

#[test]
fn common_slips_of_syntax_get_their_cure() {
    assert_refused(&with_line("side = “monsters”"), &["straight quotes"]);
    assert_refused(&with_line("height = 5'10\""), &["put a length in quotes"]);
    assert_refused(&with_line("reach = 10 ft"), &["put a length in quotes"]);
    assert_refused(&with_line("reach\u{a0}=\u{a0}10"), &["no-break space"]);
}

#[test]
fn a_picture_must_be_beside_the_file() {
    for name in ["../secret.png", "/maps/a.png", "maps\\a.png", ".."] {
        assert_refused(&format!("map.image = '{name}'"), &["beside this one"]);
    }
}

#[test]
fn a_message_cannot_steer_or_flood_a_terminal() {
    let text = with_line(&format!(
        "shape = \"\\u001b[2J\"\nreach = '{}'",
        "x".repeat(100_000)
    ));
    let shown = Encounter::from_toml(&text).unwrap_err().to_string();
    assert!(
        !shown.contains('\u{1b}') && shown.len() < 500 && shown.contains("5 ft 10 in"),
        "{shown}"
    );
}

#[test]
fn an_illegal_position_loads() {
    let walled_in = format!(
        "map = {{ size = [2, 2], solid = [[1, 1]] }}\n{}",
        with_line("")
    );
    assert_eq!(
        armspan::Referee::new(Encounter::from_toml(&walled_in).unwrap())
            .check()
            .problems
            .len(),
        1
    );
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_damaged_file_loads_or_is_refused_with_a_line(
        damage in proptest::collection::vec((any::<prop::sample::Index>(), 0..12_usize, proptest::sample::select(
            &["", "[", "]", "{", "}", "\"", "'", "\n", "=", ".", ",", "-", "é", "1e99", "999999999999", "#", "\0"][..],
        )), 1..4),
    ) {
        let mut text = include_str!("version-1.toml").to_owned();
        for (place, cut, put) in damage {
            let start = text.floor_char_boundary(place.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + cut), put);
        }
        match Encounter::from_toml(&text) {
            Ok(encounter) => prop_assert_eq!(Encounter::from_toml(&encounter.to_toml()), Ok(encounter)),
            Err(error) => prop_assert!(error.faults()[0].line.is_some_and(|line| line <= text.lines().count() + 1)),
        }
    }
}
