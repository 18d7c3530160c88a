//! What each kind of edit does to the text of a file, to the letter.

use armspan::{Edit, Encounter, Length, Referee, Table};
use serde_json::{Value, json};

use crate::{edit, saved};

const FILE: &str = r#"# The crypt.

[map]
size = [20, 20] # the whole room
walls = [
  [[0, 3], [5, 3]], # north
  [[9, 0], [9, 5]], # east
]
solid = [[1, 8],[2, 8]]

# Monsters.

# The big one.
[[creature]]
name = 'Ogre'
size = "Large"
at = [1,1] # by the door
# As printed.
height = "10'6\""
attacks = [{ name = 'club', length = "6 ft" }]

[[creature]]
name = "Pip"
size = "small"
at = [3, 3]
# speed = 20
"#;

#[track_caller]
pub fn after(text: &str, edits: &[Value]) -> String {
    let mut table = Table::open(text).unwrap();
    table
        .ask(edit(
            edits
                .iter()
                .map(|json| serde_json::from_value::<Edit>(json.clone()).unwrap())
                .collect(),
        ))
        .unwrap();
    saved(&mut table)
}

/// The edit changes `old` to `new` in the file and nothing else, with either kind of line end.
#[track_caller]
#[expect(
    clippy::needless_pass_by_value,
    reason = "each call builds its own edit"
)]
fn assert_changes(edit: Value, old: &str, new: &str) {
    assert_eq!(FILE.matches(old).count(), 1, "{old}");
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let edits = std::slice::from_ref(&edit);
    let expected = FILE.replace(old, new);
    assert_eq!(after(FILE, edits), expected);
    assert_eq!(after(&windows(FILE), edits), windows(&expected));
}

/// An update that sets one key of the ogre.
fn ogre_with(key: &str, value: impl Into<Value>) -> Value {
    let mut ogre = json!({ "name": "Ogre", "size": "large", "at": [1, 1], "height": 10.5, "attacks": [{ "name": "club", "length": 6 }] });
    ogre[key] = value.into();
    json!({ "do": "update", "name": "ogre", "creature": ogre })
}

#[test]
fn a_move_changes_only_the_numbers() {
    assert_changes(
        json!({ "do": "move", "name": "ogre", "to": [12, 1] }),
        "[1,1]",
        "[12,1]",
    );
}

#[test]
fn an_update_changes_only_what_differs() {
    assert_changes(ogre_with("name", "Grunk"), "'Ogre'", "\"Grunk\"");
    assert_changes(ogre_with("flies", true), "}]\n", "}]\nflies = true\n");
    assert_changes(
        ogre_with(
            "attacks",
            json!([{ "name": "club", "length": 6, "ready": false }]),
        ),
        "ft\" }",
        "ft\", ready = false }",
    );
    assert_changes(
        ogre_with("attacks", json!([{ "name": "club" }])),
        ", length = \"6 ft\"",
        "",
    );
    assert_changes(
        ogre_with(
            "attacks",
            json!([{ "name": "bite" }, { "name": "club", "length": 6 }]),
        ),
        "[{ name",
        "[{ name = \"bite\" }, { name",
    );
}

#[test]
fn a_key_that_goes_leaves_the_comment_above_it() {
    assert_changes(
        ogre_with("height", Value::Null),
        "height = \"10'6\\\"\"\n",
        "",
    );
    let last = "[house]\nflanking = false\n# Ask first.\nsoft_cover = false\n\n[map]\n";
    assert_eq!(
        after(last, &[json!({ "do": "house", "key": "soft_cover" })]),
        last.replace("soft_cover = false\n", "")
    );
}

#[test]
fn a_new_creature_goes_below_the_last_ones_comments() {
    let add = json!({ "do": "add", "creature": { "name": "pip", "size": "tiny", "at": [0, 0] } });
    assert_changes(
        add,
        "# speed = 20\n",
        "# speed = 20\n\n[[creature]]\nname = \"pip 2\"\nsize = \"tiny\"\nat = [0, 0]\n",
    );
}

#[test]
fn a_creature_that_goes_takes_its_own_comments_and_no_others() {
    let ogre = &FILE[FILE.find("# The big one").unwrap()..FILE.rfind("[[creature]]").unwrap()];
    assert_changes(json!({ "do": "remove", "name": "Ogre" }), ogre, "");
}

#[test]
fn comments_stay_with_their_creature_through_several_edits_at_once() {
    let edits = [
        ogre_with("name", "Grunk"),
        json!({ "do": "move", "name": "Grunk", "to": [7, 7] }),
        json!({ "do": "move", "name": "Pip", "to": [8, 8] }),
    ];
    assert_eq!(
        after(FILE, &edits),
        FILE.replace("'Ogre'", "\"Grunk\"")
            .replace("[1,1]", "[7,7]")
            .replace("[3, 3]", "[8, 8]")
    );
}

#[test]
fn the_rule_set_goes_below_the_files_opening_comment() {
    assert_changes(
        json!({ "do": "rules", "rules": "wheel" }),
        "# The crypt.\n\n",
        "# The crypt.\n\nrules = \"wheel\"\n\n",
    );
}

#[test]
fn a_first_house_rule_gets_a_heading() {
    let rule = json!({ "do": "house", "key": "Sizes.Huge.Attack", "value": -3 });
    assert_changes(
        rule,
        "# speed = 20\n",
        "# speed = 20\n\n[house]\nsizes.huge.attack = -3\n",
    );
}

#[test]
fn a_house_rule_is_changed_in_whichever_way_it_was_written() {
    for text in [
        "[house]\nsizes.huge.attack = -3 # why\n",
        "[house]\n\"sizes.huge.attack\" = -3 # why\n",
        "[house.sizes]\n'Huge.Attack' = -3 # why\n",
        "[House.Sizes.Huge]\nAttack = -3 # why\n",
        "house = { sizes = { huge = { attack = -3 } } } # why\n",
    ] {
        assert_eq!(
            after(
                text,
                &[json!({ "do": "house", "key": "sizes.huge.attack", "value": -4 })]
            ),
            text.replace("-3", "-4")
        );
    }
}

#[test]
fn resizing_changes_only_the_numbers() {
    assert_changes(
        json!({ "do": "resize", "size": [30, 20] }),
        "[20, 20]",
        "[30, 20]",
    );
}

#[test]
fn a_new_item_follows_the_layout_of_its_list() {
    assert_changes(
        json!({ "do": "wall", "points": [[0, 0], [0.5, 2]] }),
        "# east\n",
        "# east\n  [[0, 0], [0.5, 2]],\n",
    );
    assert_changes(
        json!({ "do": "solid", "squares": [[2, 8], [3, 8]] }),
        "[2, 8]]",
        "[2, 8], [3, 8]]",
    );
}

#[test]
fn a_new_list_goes_at_the_end_of_the_map() {
    for (edit, line) in [
        (
            json!({ "do": "difficult", "squares": [[4, 4]] }),
            "difficult = [[4, 4]]",
        ),
        (
            json!({ "do": "window", "points": [[7, 7], [7, 8]] }),
            "windows = [[[7, 7], [7, 8]]]",
        ),
        (
            json!({ "do": "door", "door": { "from": [7, 7], "to": [7, 8] } }),
            "doors = [{ from = [7, 7], to = [7, 8], open = false }]",
        ),
        (
            json!({ "do": "floor", "floor": { "at": [4, 4], "height": "30 in" } }),
            "floors = [{ at = [4, 4], size = [1, 1], height = 2.5 }]",
        ),
    ] {
        assert_changes(edit, "[2, 8]]\n", &format!("[2, 8]]\n{line}\n"));
    }
}

#[test]
fn a_wall_that_a_door_cuts_keeps_its_comment() {
    let text = after(
        FILE,
        &[json!({ "do": "door", "door": { "from": [2, 3], "to": [3, 3] } })],
    );
    assert!(
        text.contains(
            "  [[0, 3], [2, 3]], # north\n  [[3, 3], [5, 3]],\n  [[9, 0], [9, 5]], # east\n"
        ),
        "{text}"
    );
}

#[test]
fn what_is_erased_takes_only_its_own_comment() {
    assert_changes(
        json!({ "do": "erase", "stroke": [[1, 2], [1, 4]] }),
        "  [[0, 3], [5, 3]], # north\n",
        "",
    );
    assert_changes(json!({ "do": "erase", "squares": [[1, 8]] }), "[1, 8],", "");
}

#[test]
fn an_edit_that_changes_nothing_leaves_the_text_alone() {
    let untidy = "rules='chart'\r\n\n# no line end";
    assert_eq!(
        after(untidy, &[json!({ "do": "rules", "rules": "chart" })]),
        untidy
    );
}

#[test]
fn a_bad_edit_undoes_the_good_ones_beside_it() {
    let mut table = Table::open(FILE).unwrap();
    let edits = vec![
        Edit::Remove {
            name: "Ogre".into(),
        },
        Edit::Remove {
            name: "Pipp".into(),
        },
    ];
    assert!(
        table
            .ask(edit(edits))
            .unwrap_err()
            .to_string()
            .ends_with("did you mean `Pip`?")
    );
    assert_eq!(table.text(), FILE);
}

#[test]
fn an_edit_that_cannot_keep_the_layout_says_so() {
    let text = |table: &mut Table| {
        serde_json::from_str::<Value>(&table.ask_json(r#"{"ask": "text"}"#)).unwrap()
    };
    // One table in two spellings.
    let mut table =
        Table::open("[house]\nSizes.huge.attack = 1 # why\nsizes.huge.fly = 2\n").unwrap();
    assert_eq!(text(&mut table).get("warning"), None);

    table
        .ask(edit(vec![Edit::House {
            key: "sizes.huge.fly".into(),
            value: None,
        }]))
        .unwrap();
    let warning = text(&mut table)["warning"].as_str().unwrap().to_owned();
    assert!(saved(&mut table).starts_with(&format!("# why\n# {warning}\n")));

    table.ask_json(r#"{"ask": "undo"}"#);
    assert_eq!(text(&mut table).get("warning"), None);
}

#[test]
fn a_key_that_goes_leaves_the_comment_beside_it() {
    let ogre = "[[creature]]\nname = 'Ogre'\nsize = 'large'\nconditions = ['prone'] # tripped\nat = [1, 1]\n  elevation = 5 # thrown\n";
    let plain = json!({ "do": "update", "name": "Ogre", "creature": { "name": "Ogre", "size": "large", "at": [1, 1] } });
    assert_eq!(
        after(ogre, &[plain]),
        "[[creature]]\nname = 'Ogre'\nsize = 'large'\n# tripped\nat = [1, 1]\n  # thrown\n"
    );
}

#[test]
fn a_name_goes_below_the_files_opening_comment_and_can_be_taken_away() {
    let named = after(FILE, &[json!({ "do": "name", "name": "The \"crypt\"" })]);
    assert_eq!(
        named,
        FILE.replace("[map]", "name = 'The \"crypt\"'\n\n[map]")
    );
    assert_eq!(
        Table::open(&after(&named, &[json!({ "do": "name" })]))
            .unwrap()
            .referee()
            .encounter()
            .name(),
        None
    );
}

#[test]
fn a_long_file_can_be_taken_back_a_thousand_steps() {
    let text = format!("# {}\n{FILE}", "é".repeat(75_000));
    let mut table = Table::open(&text).unwrap();
    for step in 0..1_000 {
        table
            .reload(&text.replace("[3, 3]", &format!("[3, {step}]")))
            .unwrap();
    }
    assert!((0..1_000).all(|_| {
        table
            .ask_json(r#"{"ask": "undo"}"#)
            .starts_with(r#"{"answer":"board""#)
    }));
    assert!(table.text() == text);
}

#[test]
fn a_flier_that_a_wall_squeezes_off_a_floor_keeps_its_height_when_it_is_moved() {
    let text = "map.walls = [[[5, 0], [5, 9]]]\nmap.floors = [{ at = [5, 0], size = [2, 9], height = 5 }]\n\
        [[creature]]\nname = 'Roc'\nsize = 'large'\nat = [4, 3]\nflies = true\nelevation = 10\n";
    let before = Encounter::from_toml(text).unwrap();
    let edit = Edit::Move {
        name: "Roc".into(),
        to: [1, 1].into(),
        squeezed_into: None,
    };
    let after = before.edited(edit).unwrap();
    let feet = [before, after].map(|it| Referee::new(it).tokens()[0].feet_ft);
    assert_eq!(feet, [Length::feet(10); 2]);
}
