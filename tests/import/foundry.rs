//! Foundry VTT scenes.

use armspan::{Length, Size, Square};
use serde_json::{Value, json};

use crate::{assert_says, merged, names, read, refusal, warning};

/// A scene of 10 x 8 squares, whose corner is at pixel 300, 200.
pub fn scene(walls: &Value, tokens: &Value) -> Value {
    let grid = json!({ "type": 1, "size": 100, "distance": 5, "units": "ft" });
    json!({ "width": 1000, "height": 800, "padding": 0.25, "grid": grid, "walls": walls, "tokens": tokens })
}

#[test]
fn the_padding_is_rounded_as_foundry_rounds_it() {
    let file =
        json!({ "width": 4200, "height": 600, "grid": 150, "walls": [{ "c": [1200, 150, 1350, 225], "move": 1 }] });
    let map = read(file.to_string()).map.unwrap();
    assert_eq!((map.size, json!(map.walls)), ([28, 4], json!([[[0, 0], [1, 0.5]]])));
}

#[test]
fn a_wall_is_what_it_stops() {
    let walls = json!([
        { "c": [400, 300, 400, 400], "move": 20, "sight": 10 },
        { "c": [500, 300, 500, 400], "move": 20, "sight": 0 },
        { "c": [600, 300, 600, 400], "move": 1, "sense": 0 },
        { "c": [700, 300, 700, 400], "move": 0, "sight": 20 },
        { "c": [800, 300, 800, 400], "move": 20, "sight": 20, "door": 1, "ds": 1 },
        { "c": [900, 300, 900, 400], "move": 20, "sight": 20, "door": 2, "ds": 2 },
        { "c": [900, 300] },
    ]);
    let imported = read(scene(&walls, &json!([])).to_string());
    assert_says(warning(&imported, "does not stop movement"), "wall 4");
    assert_says(warning(&imported, "could not be read"), "wall 7");
    let map = imported.map.unwrap();
    assert_eq!((json!(map.walls), map.windows.len()), (json!([[[1, 1], [1, 2]]]), 2));
    assert_eq!(map.doors.iter().map(|door| door.open).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn tokens_keep_their_squares_sides_and_heights() {
    let tokens = json!([
        { "name": "Scout", "x": 498, "y": 330, "width": 1, "disposition": 1, "elevation": "10.0" },
        { "name": "Troll", "x": 800, "y": 500, "width": 2, "height": 2, "disposition": -1 },
        { "name": "Gnat", "x": 350, "y": 250, "width": 0.5, "height": 0.5 },
        { "name": "Spy", "x": 300, "y": 200, "hidden": true },
        { "name": "Spare", "x": 0, "y": 0, "width": 5, "height": 5 },
    ]);
    let imported = read(scene(&json!([]), &tokens).to_string());
    assert_says(warning(&imported, "hidden"), "Spy");
    assert_says(warning(&imported, "off the grid"), "Scout");
    let encounter = merged(vec![imported]).encounter;
    let [scout, troll, gnat, spare] = encounter.creatures().collect::<Vec<_>>()[..] else { panic!("not four") };
    assert_eq!(
        (scout.at, scout.elevation, scout.side.as_deref()),
        (Square::new(2, 1), Length::feet(10), Some("party"))
    );
    assert_eq!((troll.at, troll.size, troll.side.as_deref()), (Square::new(5, 3), Size::Large, Some("monsters")));
    assert_eq!((gnat.at, gnat.size), (Square::new(0, 0), Size::Tiny));
    assert_eq!((spare.size, spare.space), (Size::Gargantuan, Some(Length::feet(25))));
    assert!(armspan::Referee::new(encounter.clone()).check().problems.is_empty());
}

#[test]
fn a_metric_scene_has_its_elevations_in_feet() {
    let mut file = scene(&json!([]), &json!([{ "name": "Owl", "x": 300, "y": 200, "elevation": 3 }]));
    file["grid"] = json!({ "size": 100, "distance": 1.5, "units": "m" });
    let imported = read(file.to_string());
    assert_eq!(imported.creatures[0].elevation, Length::feet(10));
    assert!(imported.warnings.iter().all(|warning| !warning.text.contains("taken as 5 ft")));
}

#[test]
fn only_the_opening_level_is_imported() {
    let walls =
        json!([{ "c": [400, 300, 400, 400], "levels": ["up"] }, { "c": [500, 300, 500, 400], "levels": ["down"] }]);
    let token = |name: &str| json!({ "name": name, "x": 300, "y": 200, "level": name });
    let mut file = scene(&walls, &json!([token("up"), token("down")]));
    file["initialLevel"] = json!("down");
    let imported = read(file.to_string());
    assert_eq!(names(&imported), ["down"]);
    assert_eq!(json!(imported.map.unwrap().walls), json!([[[2, 1], [2, 2]]]));
}

#[test]
fn other_grids_are_refused_by_name() {
    assert_says(&refusal(r#"{"width": 500, "height": 500, "grid": 50, "gridType": 0}"#), "gridless");
    assert_says(&refusal(r#"{"width": 500, "height": 500, "grid": {"size": 50, "type": 4}}"#), "hex");
    assert_says(&refusal(r#"{"width": 500, "height": 500, "grid": 0}"#), "no grid");
}
