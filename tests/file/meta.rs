//! A creature's `meta` comes back exactly, by whatever way it went in and whatever was edited since.

use armspan::{Encounter, FaultKind, Request, Table};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::{assert_refused, creature, saved, seeded, with_line};

fn data() -> impl Strategy<Value = Value> {
    let word = || {
        select(
            &[
                "hp",
                "HP",
                "a.b",
                "a",
                "",
                "meta",
                "$json",
                "name",
                "é \"'\n\u{7f}",
            ][..],
        )
    };
    let plain = [
        json!(true),
        json!(7),
        json!(7.0),
        json!(-0.25),
        json!(1e300),
        json!(i64::MIN),
        json!(i64::MAX),
    ];
    let leaf = prop_oneof![
        12 => select(plain.to_vec()),
        6 => word().prop_map(Value::from),
        1 => select(vec![Value::Null, json!(u64::MAX)]),
    ];
    leaf.prop_recursive(3, 12, 3, move |inner| {
        prop_oneof![
            1 => prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            3 => prop::collection::vec((word(), inner), 0..4).prop_map(Value::from_iter),
        ]
    })
}

#[track_caller]
fn ask(table: &mut Table, request: &Value) {
    table
        .ask(Request::from_json(request.to_string()).unwrap())
        .unwrap();
}

fn set(values: &Value) -> Value {
    json!({ "ask": "edit", "edits": [{ "do": "set", "name": "Ogre", "values": values }] })
}

fn kept(table: &mut Table) -> Value {
    json!(
        Encounter::from_toml(&saved(table))
            .unwrap()
            .creature("Ogre")
            .unwrap()
            .meta
    )
}

const LAYOUTS: [&str; 7] = [
    "# note",
    "meta = { hp = 1, a.b = 2 } # note",
    "meta.hp = 1 # note\nmeta.a.b = 2",
    "# note\n[creature.meta]\nhp = 1\n[creature.meta.a]\nb = 2",
    "[creature.Meta]\n# note\n'a.b' = [1, 2]",
    "# note\n[[creature.meta.a]]\nhp = 1\n[[creature.meta.a]]",
    "[[creature.meta]]\nhp = 1 # note",
];

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_data_is_kept_in_any_layout(layout in select(&LAYOUTS[..]), all in prop::collection::vec(data(), 1..4)) {
        let mut table = Table::open(&with_line(layout)).unwrap();
        for meta in all {
            ask(&mut table, &set(&json!({ "meta": meta })));
            prop_assert_eq!(&kept(&mut table), &meta);
            ask(&mut table, &set(&json!({ "speed": 20 })));
            ask(&mut table, &json!({ "ask": "go", "name": "Ogre", "to": [4, 4] }));
            prop_assert_eq!(&kept(&mut table), &meta);
            prop_assert!(table.text().contains("# note") && table.text().contains("'Ogre'"), "{}", table.text());
        }
    }

    #[test]
    fn it_is_the_same_by_every_way_in(meta in data(), size in select(&["size", "SIZE"][..])) {
        let ogre = json!({ "name": "Ogre", size: "large", "at": [1, 1], "meta": meta });
        for request in [
            json!({ "ask": "setup", "encounter": { "creature": [ogre] } }),
            json!({ "ask": "place", "creature": ogre }),
            json!({ "ask": "edit", "edits": [{ "do": "add", "creature": ogre }] }),
        ] {
            let mut table = Table::default();
            ask(&mut table, &request);
            prop_assert_eq!(&kept(&mut table), &meta);
        }
    }
}

#[test]
fn the_file_has_it_as_plain_toml_where_toml_can_say_it() {
    for (meta, line) in [
        (
            json!({ "hp": 12, "tags": ["boss"] }),
            r#"meta = { hp = 12, tags = ["boss"] }"#,
        ),
        (
            json!({ "hp": null }),
            r#"meta = { "$json" = '{"hp":null}' }"#,
        ),
    ] {
        let mut table = Table::open(&with_line("")).unwrap();
        ask(&mut table, &set(&json!({ "meta": meta })));
        assert!(table.text().contains(line), "{}", table.text());
    }
    assert_eq!(
        creature("meta = 2026-01-05").meta,
        Some(json!("2026-01-05"))
    );
    assert_refused(&with_line("meta = [nan]"), &["no such number"]);
    assert_refused(&with_line("meta = { '$json' = '{' }"), &["not JSON"]);
}

#[test]
fn it_has_a_limit_of_size_and_of_depth() {
    let text = |bytes: usize| json!("x".repeat(bytes - 2));
    let nested = |levels: usize, core: Value| (0..levels).fold(core, |inner, _| json!([inner]));
    for (within, past) in [
        (text(16_000), text(16_001)),
        (nested(32, json!(1)), nested(33, json!(1))),
        (nested(32, Value::Null), nested(33, Value::Null)),
    ] {
        let mut table = Table::open(&with_line("")).unwrap();
        ask(&mut table, &set(&json!({ "meta": within })));
        let refused = table
            .ask(Request::from_json(set(&json!({ "meta": past })).to_string()).unwrap())
            .unwrap_err();
        assert_eq!(
            (refused.kind(), kept(&mut table)),
            (FaultKind::Limit, within)
        );
    }
}

#[test]
fn an_encounter_whose_meta_would_overfill_the_file_is_refused() {
    let mut setup = Encounter::from_toml(&with_line("")).unwrap().to_setup();
    setup.creatures[0].meta = Some(json!(vec![1e300; 2_000]));
    let named = |n| {
        let mut one = setup.creatures[0].clone();
        one.name = format!("c{n}");
        one
    };
    setup.creatures = (0..60).map(named).collect();
    assert_eq!(
        setup.validate().map(drop).unwrap_err().kind(),
        FaultKind::Limit
    );
}
