//! What the protocol has for a program that keeps a table: `id`, `set`, `go`, brief answers and `distance`.

use std::collections::BTreeMap;

use armspan::{Encounter, Request, Response, Table};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{arbitrary, saved, seeded, with_line};

const PIP: &str = "[[creature]]\nname = 'Pip'\nsize = 'small'\nat = [6, 5]\n";

fn duel() -> Table {
    Table::open(&(with_line("speed = 40 # fast\nconditions = ['shaken']") + PIP)).unwrap()
}

fn ask(table: &mut Table, request: &Value) -> Value {
    serde_json::from_str(&table.ask_json(request.to_string())).unwrap()
}

fn set(table: &mut Table, values: &Value) -> Value {
    ask(
        table,
        &json!({ "ask": "edit", "edits": [{ "do": "set", "name": "ogre", "values": values }] }),
    )
}

#[test]
fn an_id_is_repeated_and_changes_nothing_else() {
    for keys in [
        r#""ask": "check""#,
        r#""ask": "threat", "name": "Ogre""#,
        r#""ask": "threat", "name": "Orge""#,
        r#""ask": "go", "name": "Ogre", "to": [3, 3]"#,
        r#""ask": "place", "creature": {"Name": "Imp", "Size": "Tiny", "At": [1, 1]}"#,
        r#""ask": "import", "text": "name,size\nImp,tiny""#,
        r#""ask": "undo""#,
    ] {
        let plain = duel().ask_json(format!("{{{keys}}}"));
        for id in [
            "7",
            "null",
            r#""a\"}""#,
            "123456789012345678901234567890",
            "1.50",
            "{\"id\":\n[1]}",
        ] {
            let expected = format!(
                "{},\"id\":{}}}",
                &plain[..plain.len() - 1],
                id.replace('\n', " ")
            );
            assert_eq!(
                duel().ask_json(format!("{{\"id\": {id}, {keys}}}")),
                expected
            );
            assert_eq!(
                duel().ask_json(format!("{{{keys}, \"id\": {id}}}")),
                expected
            );
        }
    }
}

#[test]
fn a_request_that_cannot_be_read_has_its_id_repeated_too() {
    let deep = format!(
        r#"{{"ask": {}{}, "id": 7}}"#,
        "[".repeat(500),
        "]".repeat(500)
    );
    for request in [
        r#"{"id": 7}"#,
        r#"{"id": 7, "ask": "fly"}"#,
        r#"{"ask": "threat", "name": "Ogre", "nam": {"id": 8}, "id": 7}"#,
        r#"{"ask": "go", "name": "Ogre", "to": [3, 3], "safe": true, "id": 7}"#,
        r#"{"id": 7, "ask": "thr"#,
        &deep,
    ] {
        let reply: Value = serde_json::from_str(&duel().ask_json(request)).unwrap();
        assert_eq!(
            [&reply["answer"], &reply["id"]],
            [&json!("error"), &json!(7)],
            "{request}"
        );
    }
}

#[test]
fn set_changes_the_keys_given_and_null_removes_one() {
    let mut table = duel();
    set(
        &mut table,
        &json!({ "Speed": "6 m", "conditions": null, "side": null, "dr": "5/silver" }),
    );
    let expected =
        Encounter::from_toml(&(with_line("speed = '6 m'\ndr = '5/silver'") + PIP)).unwrap();
    assert_eq!(table.referee().encounter(), &expected);
    assert!(saved(&mut table).contains("# fast"));

    ask(
        &mut table,
        &json!({ "ask": "edit", "edits": [{ "do": "set", "name": "Pip", "values": { "rides": "Ogre" } }] }),
    );
    let board = set(&mut table, &json!({ "name": "Grub" }));
    assert_eq!(board["encounter"]["creature"][1]["rides"], "Grub");
}

#[test]
fn set_refuses_what_the_file_would() {
    for (values, kind, words) in [
        (json!({ "sped": 20 }), "unknown", "did you mean `speed`"),
        (json!({ "sped": null }), "unknown", "did you mean `speed`"),
        (json!({ "size": null }), "invalid", "needs `size`"),
        (json!({ "at": null }), "invalid", "needs `at`"),
        (json!({ "speed": 20, "SPEED": 30 }), "invalid", "set twice"),
        (json!({ "name": "pip" }), "invalid", "is taken"),
        (json!({ "reach": 400 }), "limit", "300 ft"),
    ] {
        let mut table = duel();
        let reply = set(&mut table, &values);
        assert_eq!(
            (
                reply["faults"].as_array().unwrap().len(),
                &reply["faults"][0]["kind"]
            ),
            (1, &json!(kind)),
            "{reply}"
        );
        assert!(
            reply["error"].as_str().unwrap().contains(words) && table.revision() == 0,
            "{reply}"
        );
    }
}

#[test]
fn go_is_the_ruling_of_move_and_one_step_of_the_history() {
    let text = with_line("fly_speed = 60") + PIP + "rides = 'Ogre'";
    for (keys, made) in [
        (
            json!({ "name": "Pip", "to": [5, 1], "elevation": 10 }),
            true,
        ),
        (json!({ "name": "Ogre", "path": [[2, 1], [3, 1]] }), true),
        (json!({ "name": "Ogre", "to": [5, 1], "as": "step" }), false),
    ] {
        let mut table = Table::open(&text).unwrap();
        let [ruled, went] = ["move", "go"].map(|word| {
            let mut request = keys.clone();
            request["ask"] = word.into();
            ask(&mut table, &request)
        });
        assert!(
            ruled
                .as_object()
                .unwrap()
                .iter()
                .all(|(key, value)| key == "answer" || went[key] == *value)
        );
        assert_eq!(
            [&went["legal"], &went["revision"]],
            [&json!(made), &json!(u32::from(made))]
        );
        assert_eq!(
            went["changed"]["creatures"].as_array().unwrap().len(),
            2 * usize::from(made)
        );
        assert_eq!(saved(&mut table) != text, made);
        ask(&mut table, &json!({ "ask": "undo" }));
        assert_eq!(table.text(), text);
    }
    let stale = json!({ "ask": "go", "name": "Ogre", "to": [900, 1], "change": { "revision": 3 } });
    assert_eq!(ask(&mut duel(), &stale)["faults"][0]["kind"], "conflict");
}

#[test]
fn each_kind_of_change_can_be_brief() {
    let imp = json!({ "name": "Imp", "size": "tiny", "at": [9, 9] });
    let changed = |creatures: &[&Value], removed: &[&str], keys: &[&str]| json!({ "creatures": creatures, "removed": removed, "keys": keys });
    let mut table = duel();
    for (mut request, expected) in [
        (
            json!({ "ask": "place", "creature": imp }),
            changed(&[&imp], &[], &[]),
        ),
        (json!({ "ask": "undo" }), changed(&[], &["Imp"], &[])),
        (json!({ "ask": "redo" }), changed(&[&imp], &[], &[])),
        (
            json!({ "ask": "edit", "edits": [{ "do": "remove", "name": "Ogre" }] }),
            changed(&[], &["Ogre"], &[]),
        ),
        (
            json!({ "ask": "edit", "edits": [{ "do": "wall", "points": [[1, 1], [1, 3]] }] }),
            changed(&[], &[], &["map"]),
        ),
        (
            json!({ "ask": "setup", "encounter": { "creature": [imp] } }),
            changed(&[], &["Pip"], &["map"]),
        ),
        (
            json!({ "ask": "open", "text": "rules = 'pf1'" }),
            changed(&[], &["Imp"], &["rules"]),
        ),
    ] {
        request["change"] = json!({ "brief": true });
        let reply = ask(&mut table, &request);
        assert_eq!(
            reply,
            json!({ "answer": "brief", "revision": table.revision(), "changed": expected })
        );
    }
    let reply = ask(
        &mut table,
        &json!({ "ask": "import", "text": "name,size\nImp,tiny", "change": { "brief": true } }),
    );
    assert_eq!(
        [&reply["board"], &reply["brief"]["changed"]["creatures"]],
        [&Value::Null, &reply["creatures"]]
    );
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_copy_that_follows_the_brief_answers_stays_true(edits in prop::collection::vec(arbitrary::edit(), 1..12)) {
        let mut table = Table::default();
let mut copy = BTreeMap::new();
        let mut change = armspan::Change::default();
        change.brief = true;
        let undos = vec![Request::Undo { change: change.clone() }; edits.len()];
        let edits = edits.into_iter().map(|edit| Request::Edit { edits: vec![edit], change: change.clone() });
        for request in edits.chain(undos) {
            let before = json!(table.referee().encounter());
            let Ok(Response::Brief(brief)) = table.ask(request) else { continue };
            for name in &brief.changed.removed {
                prop_assert!(copy.remove(name).is_some());
            }
            for creature in brief.changed.creatures {
                prop_assert_ne!(copy.insert(creature.name.clone(), creature.clone()), Some(creature));
            }
            let now = table.referee().encounter();
            prop_assert_eq!(&copy, &now.creatures().map(|it| (it.name.clone(), it.clone())).collect());
            let differ = ["name", "rules", "house", "map"].into_iter().filter(|&key| before[key] != json!(now)[key]);
            prop_assert_eq!(brief.changed.keys, differ.collect::<Vec<_>>());
        }
    }
}

#[test]
fn distance_runs_between_the_nearest_squares_of_creatures_or_squares() {
    let text = with_line("")
        + PIP
        + "[[creature]]\nname = 'Bat'\nsize = 'tiny'\nat = [6, 5]\nelevation = 30";
    for (rules, from, to, feet, source) in [
        ("pf1", json!("Ogre"), json!("pip"), 25, "pathfinder"),
        ("wheel", json!("Ogre"), json!("Pip"), 20, "ruling"),
        ("pf1", json!([0, 0]), json!("3,1"), 15, "pathfinder"),
        ("pf1", json!([2, 2]), json!("Ogre"), 0, "pathfinder"),
        ("pf1", json!("Pip"), json!("Pip"), 0, "pathfinder"),
        ("chart", json!("Bat"), json!("Pip"), 30, "ruling"),
    ] {
        let mut table = Table::open(&format!("rules = '{rules}'\n{text}")).unwrap();
        for (from, to) in [(&from, &to), (&to, &from)] {
            let reply = ask(
                &mut table,
                &json!({ "ask": "distance", "from": from, "to": to }),
            );
            assert_eq!(
                [&reply["distance_ft"], &reply["reasons"][0]["source"]],
                [&json!(feet), &json!(source)],
                "{reply}"
            );
        }
    }
    for to in [json!([900, 0]), json!("Orge")] {
        assert_eq!(
            ask(
                &mut duel(),
                &json!({ "ask": "distance", "from": "Pip", "to": to })
            )["answer"],
            "error"
        );
    }
}
