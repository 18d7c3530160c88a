//! A request that holds an encounter, or a part of one, is read as the file is.

use armspan::{Encounter, Error, FaultKind, Request, Setup, Table};
use serde_json::{Value, json};

const VERSION_1: &str = include_str!("version-1.toml");

fn asked(table: &mut Table, request: &Value) -> Result<Encounter, Error> {
    table.ask(Request::from_json(request.to_string())?)?;
    Ok(table.referee().encounter().clone())
}

fn set_up(text: &str) -> Result<Encounter, Error> {
    let encounter: Value = toml::from_str(text).unwrap();
    asked(
        &mut Table::default(),
        &json!({ "ask": "setup", "encounter": encounter }),
    )
}

#[test]
fn setup_takes_whatever_a_file_may_hold() {
    let odd = "Version = '1'\n[House.Sizes.Huge]\nAttack = -3.0\nFly = -0.0\n[[Creature]]\nName = 7\nSIZE = 'Tiny'\nAt = [1.0, '2']\nheight = '1 m'";
    for text in [VERSION_1, odd] {
        assert_eq!(set_up(text).unwrap(), Encounter::from_toml(text).unwrap());
    }
}

#[test]
fn a_setup_is_read_by_serde_alone_too() {
    assert_eq!(
        toml::from_str::<Setup>(VERSION_1)
            .unwrap()
            .validate()
            .unwrap(),
        Encounter::from_toml(VERSION_1).unwrap()
    );
}

#[test]
fn setup_has_the_faults_of_the_file_without_their_lines() {
    let bad = "rules = 'whel'\nhouse.sizes.huge.atack = 1\n[[creature]]\nname = 'Ogre'\nsize = 'larg'\nreach = 400";
    for (text, count) in [(bad, 5), ("weather = 'rain'\nversion = 2", 1)] {
        let [request, file] = [set_up(text), Encounter::from_toml(text)].map(Result::unwrap_err);
        assert_eq!(request.faults().len(), count, "{request}");
        for (sent, written) in request.faults().iter().zip(file.faults()) {
            assert_eq!(
                (sent.kind, &sent.key, &sent.message, sent.line),
                (written.kind, &written.key, &written.message, None)
            );
        }
    }
}

#[test]
fn the_creatures_doors_and_floors_of_edits_are_read_the_same_way() {
    let ogre = json!({ "Name": "Ogre", "Size": "Large", "At": ["1", 1], "side": null });
    let placed = asked(
        &mut Table::default(),
        &json!({ "ask": "place", "creature": ogre }),
    )
    .unwrap();
    assert_eq!(placed, Encounter::from_toml(&crate::with_line("")).unwrap());

    let edits = json!([
        { "do": "add", "creature": { "name": "Imp", "size": "tinny", "at": [1, 1], "flys": true } },
        { "do": "door", "door": { "from": [1, 1] } },
        { "do": "floor", "floor": { "at": [1, 1], "height": "high" } },
    ]);
    let error = asked(
        &mut Table::default(),
        &json!({ "ask": "edit", "edits": edits }),
    )
    .unwrap_err();
    let keys: Vec<_> = error
        .faults()
        .iter()
        .filter_map(|fault| fault.key.as_deref())
        .collect();
    assert_eq!(
        keys,
        [
            "edits.0.creature.size",
            "edits.0.creature.flys",
            "edits.1.door.to",
            "edits.2.floor.height"
        ]
    );
}

#[test]
fn a_refused_request_says_what_kind_of_fault_it_has() {
    for (request, kind) in [
        ("{", FaultKind::Syntax),
        ("[]", FaultKind::Invalid),
        (r#"{"ask": "setup", "encounter": 3}"#, FaultKind::Invalid),
        (r#"{"ask": "threat", "name": "Ogre"}"#, FaultKind::Unknown),
        (
            r#"{"ask": "undo", "change": {"revision": 9}}"#,
            FaultKind::Conflict,
        ),
    ] {
        let refusal = Request::from_json(request)
            .and_then(|request| Table::default().ask(request))
            .unwrap_err();
        assert_eq!(refusal.kind(), kind, "{request}");
    }
}
