//! What the edits that build an encounter make of it.

use armspan::Table;
use serde_json::{Value, json};

fn ask(table: &mut Table, request: &Value) -> Value {
    serde_json::from_str(&table.ask_json(request.to_string())).unwrap()
}

/// The encounter in `text` after some edits, or the error.
fn after(text: &str, edits: &[Value]) -> Value {
    let answer = ask(
        &mut Table::open(text).unwrap(),
        &json!({ "ask": "edit", "edits": edits }),
    );
    answer.get("encounter").unwrap_or(&answer["error"]).clone()
}

fn map_after(map: &str, edit: Value) -> Value {
    after(&format!("[map]\n{map}"), &[edit])["map"].clone()
}

/// The edit that draws a line of each kind, the map's key for it, and the line as the map then has it.
fn kinds(from: [i32; 2], to: [i32; 2]) -> [(Value, &'static str, Value); 4] {
    let door = json!({ "from": from, "to": to, "open": false });
    let low = json!({ "line": [from, to], "height": 3 });
    [
        (
            json!({ "do": "wall", "points": [from, to] }),
            "walls",
            json!([from, to]),
        ),
        (
            json!({ "do": "window", "points": [from, to] }),
            "windows",
            json!([from, to]),
        ),
        (json!({ "do": "door", "door": door }), "doors", door),
        (json!({ "do": "low_wall", "wall": low }), "low_walls", low),
    ]
}

#[test]
fn each_kind_of_line_replaces_a_stretch_of_each_but_a_wall_leaves_a_wall() {
    let before = kinds([0, 0], [2, 1]);
    let beyond = kinds([4, 2], [8, 4]);
    for (index, (old, old_key, whole)) in kinds([0, 0], [8, 4]).into_iter().enumerate() {
        for (new, key, line) in kinds([4, 2], [2, 1]) {
            let mut expected = json!({ "size": [50, 50], key: [] });
            let is_left = [old_key, key] == ["walls"; 2];
            expected[old_key] = if is_left {
                json!([whole])
            } else {
                json!([before[index].2, beyond[index].2])
            };
            expected[key].as_array_mut().unwrap().push(line);
            assert_eq!(after("", &[old.clone(), new])["map"], expected);
        }
    }
}

#[test]
fn a_door_cuts_a_wall_that_is_a_little_off_the_grid_and_leaves_no_crack() {
    let door = || json!({ "do": "door", "door": { "from": [5, 2], "to": [5, 3] } });
    let map = map_after("walls = [[[4.95, 0], [4.95, 2.5], [4.95, 6]]]", door());
    assert_eq!(
        map["walls"],
        json!([
            [[4.95, 0], [4.95, 2], [5, 2]],
            [[5, 3], [4.95, 3], [4.95, 6]]
        ])
    );

    let apart = json!([
        [[4.8, 0], [4.8, 6]],
        [[4, 2.5], [6, 2.5]],
        [[5, 2], [5.1, 2]],
        [[5, 3], [5, 4]]
    ]);
    assert_eq!(
        map_after(&format!("walls = {apart}"), door())["walls"],
        apart
    );
}

#[test]
fn the_eraser_takes_the_stretches_that_it_is_meant_for() {
    let rubbed = |stroke: Value| {
        map_after(
            "walls = [[[0, 0], [5, 0], [5, 6]]]",
            json!({ "do": "rub_out", "stroke": stroke }),
        )["walls"]
            .clone()
    };
    let gap = |from: i32, to: i32| json!([[[0, 0], [5, 0], [5, from]], [[5, to], [5, 6]]]);
    assert_eq!(rubbed(json!([[5.1, 2.9]])), gap(2, 3), "a click");
    assert_eq!(rubbed(json!([[4, 2.1], [6, 2.1]])), gap(2, 3), "across");
    assert_eq!(rubbed(json!([[4, 3], [6, 3]])), gap(2, 4), "across a joint");
    assert_eq!(
        rubbed(json!([[5.1, 1.9], [4.9, 3], [5.1, 4.1]])),
        gap(2, 4),
        "along, with an unsteady hand"
    );
    assert_eq!(
        rubbed(json!([[5, 0], [5, 6]])),
        json!([[[0, 0], [5, 0]]]),
        "from corner to corner"
    );
    assert_eq!(
        rubbed(json!([[4.5, 1], [4.5, 5]])),
        json!([[[0, 0], [5, 0], [5, 6]]]),
        "beside"
    );
}

#[test]
fn rub_out_takes_part_of_what_erase_takes_whole() {
    let map = "low_walls = [{ line = [[3, 1], [0, 1]], height = 4 }]\ndoors = [{ from = [0, 2], to = [3, 2] }]
               floors = [{ at = [0, 0], size = [3, 3], height = 5 }]\ndifficult = [[1, 1]]";
    let edit = |how| json!({ "do": how, "stroke": [[1.5, 0.5], [1.5, 2.5]], "squares": [[1, 1], [1, 0], [1, 1]] });
    assert_eq!(map_after(map, edit("erase")), json!({ "size": [50, 50] }));
    let floor = |at: [i32; 2], size: [i32; 2]| json!({ "at": at, "size": size, "height": 5 });
    let left = json!({
        "size": [50, 50],
        "low_walls": [{ "line": [[3, 1], [2, 1]], "height": 4 }, { "line": [[1, 1], [0, 1]], "height": 4 }],
        "floors": [floor([0, 0], [1, 2]), floor([2, 0], [1, 2]), floor([0, 2], [3, 1])],
    });
    assert_eq!(map_after(map, edit("rub_out")), left);
}

#[test]
fn a_stroke_that_is_too_much_work_is_refused() {
    let stroke: Vec<_> = (0..2_000).map(|step| [step % 2, 0]).collect();
    let walls = format!("[map]\nwalls = {}", json!(vec![[[0, 0], [1000, 0]]; 3]));
    let refusal = after(&walls, &[json!({ "do": "rub_out", "stroke": stroke })]);
    assert_eq!(
        refusal,
        "the stroke is past the limit of work; erase less at a time"
    );
}

#[test]
fn a_house_rule_that_is_put_back_goes() {
    let set = |key: &str, value: Value| json!({ "do": "house", "key": key, "value": value });
    let house = |edits: &[Value]| {
        after(
            "[house]\nflanking = false\nsizes.huge.reach_tall = 20",
            edits,
        )["house"]
            .clone()
    };
    assert_eq!(
        house(&[set("Flanking", json!(true))]),
        json!({ "sizes.huge.reach_tall": 20 })
    );
    assert_eq!(
        house(&[set("sizes.huge.reach_tall", json!("15 ft"))]),
        json!({ "flanking": false })
    );
    // A rule set that lacks the key has no default for it.
    let under_wheel = house(&[
        json!({ "do": "rules", "rules": "wheel" }),
        set("sizes.huge.reach_tall", json!(15)),
    ]);
    assert_eq!(under_wheel["sizes.huge.reach_tall"], 15);
}

#[test]
fn one_creature_is_split_off_a_count() {
    let text = "creature = [{ name = 'Rat', size = 'tiny', at = [1, 1], count = 2, conditions = ['prone'] }]";
    let split = || json!({ "do": "split", "name": "rat" });
    let rat = |name| json!({ "name": name, "size": "tiny", "at": [1, 1], "conditions": ["prone"] });
    assert_eq!(
        after(text, &[split()])["creature"],
        json!([rat("Rat"), rat("Rat 2")])
    );
    assert_eq!(
        after(text, &[split(), split()]),
        "`rat` is one creature, and cannot be split"
    );
}

#[test]
fn a_weapon_is_found_in_its_name_and_sized_for_its_wielder() {
    for (name, size, mut figures) in [
        (
            "+1 Flaming Glaive",
            "large",
            json!({ "reach_weapon": true, "length": 12, "length_estimated": true }),
        ),
        (
            "dagger",
            "medium",
            json!({ "length": 1, "length_estimated": true }),
        ),
        (
            "Thrown dagger",
            "huge",
            json!({ "ranged": true, "range_increment": 10, "thrown": true }),
        ),
        (
            "mwk longbow",
            "small",
            json!({ "ranged": true, "range_increment": 100 }),
        ),
        ("bite", "large", json!({})),
        ("Old Faithful", "large", Value::Null),
    ] {
        if figures.is_object() {
            figures["name"] = name.into();
        }
        let answer = ask(
            &mut Table::default(),
            &json!({ "ask": "weapon", "name": name, "size": size }),
        );
        assert_eq!(answer, json!({ "answer": "weapon", "attack": figures }));
    }
}
