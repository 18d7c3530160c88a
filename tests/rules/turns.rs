//! What turns and holds do to the encounter itself. Their rulings are in `tests/cases/turn.toml`.

use armspan::{Condition, Table};
use serde_json::{Value, json};

use crate::scene::text;

const HOLD: [&str; 2] = ["A medium 0,0 holds = 'T'", "T medium 1,0"];

fn table(creatures: &[&str]) -> Table {
    Table::open(&text("pf1", creatures)).unwrap()
}

#[track_caller]
fn ask(table: &mut Table, request: &Value) -> Value {
    let answer: Value = serde_json::from_str(&table.ask_json(request.to_string())).unwrap();
    assert_ne!(answer["answer"], "error", "{answer}");
    answer
}

#[test]
fn a_hold_follows_a_new_name_and_ends_with_the_held() {
    let mut table = table(&HOLD);
    let rename = json!({ "do": "set", "name": "T", "values": { "name": "U" } });
    let board = ask(&mut table, &json!({ "ask": "edit", "edits": [rename] }));
    assert_eq!(board["tokens"][0]["holds"], "U");
    assert_eq!(board["tokens"][1]["conditions"], json!(["grappled"]));
    let remove = json!({ "do": "remove", "name": "U" });
    let board = ask(&mut table, &json!({ "ask": "edit", "edits": [remove] }));
    assert_eq!(board["tokens"][0]["conditions"], json!([]));
}

#[test]
fn a_holder_has_a_reach_card() {
    let card = ask(&mut table(&HOLD), &json!({ "ask": "draw", "card": "A" }));
    assert!(card["svg"].as_str().unwrap().contains("Medium"));
}

#[test]
fn a_turn_keeps_an_effect_that_it_ends_and_is_one_step_of_undo() {
    let lunger = "A medium 0,0 conditions = ['prone', 'flat_footed'], reactions_used = 1, \
        effects = [{ name = 'lunge', reach = 5, until = 'next_turn' }]";
    let mut table = table(&[lunger]);
    let before = table.text().to_owned();
    let token = &ask(&mut table, &json!({ "ask": "board" }))["tokens"][0];
    assert_eq!(token["expiring"], json!(["flat-footed", "lunge"]));
    assert_eq!(token["reactions_left"], 0);
    ask(&mut table, &json!({ "ask": "turn", "name": "a" }));
    let after = table.referee().encounter().creature("A").unwrap();
    assert_eq!(after.conditions, [Condition::Prone]);
    assert!(after.effects[0].off && after.reactions_used == 0);
    ask(&mut table, &json!({ "ask": "undo" }));
    assert_eq!(table.text(), before);
}

#[test]
fn everyone_is_made_flat_footed_once() {
    let mut table = table(&["A medium 0,0 conditions = ['flat_footed']", "T medium 1,0"]);
    ask(
        &mut table,
        &json!({ "ask": "edit", "edits": [{ "do": "flat_footed" }] }),
    );
    for creature in table.referee().encounter().creatures() {
        assert_eq!(creature.conditions, [Condition::FlatFooted]);
    }
}
