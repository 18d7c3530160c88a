//! A comment in a list stays as long as its subject does, and passes to nothing else.

use serde_json::{Value, json};

use crate::edits::after;
use crate::with_line;

const RIVER: &str = "[map]
difficult = [
  [1, 1], [2, 1], # north bank
  # Muddy.
  [1, 2], [2, 2], [3, 2], # south bank
]
";

fn erased(text: &str, squares: &[[i32; 2]]) -> String {
    after(text, &[json!({ "do": "erase", "squares": squares })])
}

fn with_list(text: &str, key: &str, list: &Value) -> String {
    after(
        text,
        &[json!({ "do": "set", "name": "Ogre", "values": { key: list } })],
    )
}

#[test]
fn a_row_keeps_its_comments_while_any_of_it_stays() {
    for (squares, left) in [
        (&[[3, 2]][..], "[1, 2], [2, 2],"),
        (&[[1, 2]], "[2, 2], [3, 2],"),
        (&[[2, 2]], "[1, 2], [3, 2],"),
        (&[[1, 2], [3, 2]], "[2, 2],"),
    ] {
        assert_eq!(
            erased(RIVER, squares),
            RIVER.replace("[1, 2], [2, 2], [3, 2],", left)
        );
    }
}

#[test]
fn a_row_that_goes_whole_takes_its_comments() {
    assert_eq!(
        erased(RIVER, &[[1, 2], [2, 2], [3, 2]]),
        "[map]\ndifficult = [\n  [1, 1], [2, 1], # north bank\n]\n"
    );
}

#[test]
fn a_comment_that_a_blank_line_sets_apart_outlives_the_item_below() {
    let text = "[map]\nsolid = [\n  # Pillars.\n\n  [1, 1],\n  [2, 2],\n]\n";
    assert_eq!(erased(text, &[[1, 1]]), text.replace("  [1, 1],\n", ""));
    assert_eq!(erased(text, &[[1, 1], [2, 2]]), "[map]\n# Pillars.\n");
}

#[test]
fn an_effect_that_is_taken_out_and_put_back_loses_no_comment() {
    let enlarge = json!({ "name": "enlarge", "grow": 1 });
    let bless = json!({ "name": "bless", "attack": 1 });
    let inline = "effects = [\n  # Potion.\n  { name = 'enlarge', grow = 1 }, # ten rounds\n";
    let heading = "\n# Potion.\n[[creature.effects]]\nname = 'enlarge'\ngrow = 1 # ten rounds\n";
    let under_heading = "\n[[creature.effects]]\nname = 'bless'\nattack = 1";
    for (effects, others) in [
        (format!("{inline}]"), vec![]),
        (
            format!("{inline}  {{ name = 'bless', attack = 1 }},\n]"),
            vec![&bless],
        ),
        (heading.to_owned(), vec![]),
        (format!("{heading}{under_heading}"), vec![&bless]),
    ] {
        let off = with_list(&with_line(&effects), "effects", &json!(others));
        let all = [others, vec![&enlarge]].concat();
        let on = with_list(&off, "effects", &json!(all));
        let comments: Vec<&str> = on
            .lines()
            .map(str::trim)
            .filter(|line| line.contains('#'))
            .collect();
        assert_eq!(comments, ["# Potion.", "# ten rounds"], "{on}");
    }
}

#[test]
fn a_renamed_attack_keeps_its_own_comment_when_the_one_before_goes() {
    let renamed = json!([{ "name": "pike", "length": 9 }]);
    let inline = "attacks = [\n  { name = 'club', length = 4 }, # oak\n  { name = 'spear', length = 9 }, # stolen\n]";
    assert_eq!(
        with_list(&with_line(inline), "attacks", &renamed),
        with_line("attacks = [\n  { name = \"pike\", length = 9 }, # stolen\n]")
    );
    let club = "[[creature.attacks]] # oak\nname = 'club'\nlength = 4\n";
    let spear = "[[creature.attacks]] # stolen\nname = 'spear'\nlength = 9";
    assert_eq!(
        with_list(&with_line(&format!("{club}{spear}")), "attacks", &renamed),
        with_line(&spear.replace("'spear'", "\"pike\""))
    );
}

#[test]
fn comments_stand_apart_if_there_is_no_telling_which_item_was_renamed() {
    let attacks = "attacks = [\n  { name = 'club' }, # oak\n  { name = 'spear' }, # stolen\n]";
    assert_eq!(
        with_list(&with_line(attacks), "attacks", &json!([{ "name": "pike" }])),
        with_line("attacks = [\n  { name = \"pike\" },\n  # oak\n  # stolen\n]")
    );
}

#[test]
fn of_two_attacks_of_one_name_the_one_that_stays_keeps_its_comment() {
    let left = "  { name = 'claw', length = 2 }, # left\n";
    let text = with_line(&format!(
        "attacks = [\n{left}  {{ name = 'claw', length = 3 }}, # right\n]"
    ));
    assert_eq!(
        with_list(&text, "attacks", &json!([{ "name": "claw", "length": 3 }])),
        text.replace(left, "")
    );
}

#[test]
fn a_door_that_opens_keeps_its_comment_when_the_one_before_goes() {
    let front = "  { from = [0, 3], to = [1, 3] }, # front\n";
    let text = format!("[map]\ndoors = [\n{front}  {{ from = [5, 3], to = [6, 3] }}, # back\n]\n");
    let edits = [
        json!({ "do": "erase", "stroke": [[0.5, 2], [0.5, 4]] }),
        json!({ "do": "door", "door": { "from": [5, 3], "to": [6, 3], "open": true } }),
    ];
    assert_eq!(
        after(&text, &edits),
        text.replace(front, "")
            .replace("[6, 3]", "[6, 3], open = true")
    );
}
