//! Foundry VTT scenes.

use armspan::{Imported, Length, Size, Square};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::uvtt::{PNG, leaks};
use crate::{assert_says, merged, names, read, refusal, warning};

/// A scene of 10 x 8 squares, whose corner is at pixel 300, 200.
pub fn scene(walls: &Value, tokens: &Value) -> Value {
    let grid = json!({ "type": 1, "size": 100, "distance": 5, "units": "ft" });
    json!({ "width": 1000, "height": 800, "padding": 0.25, "grid": grid, "walls": walls, "tokens": tokens })
}

/// A wall down column `x` of that scene, with more keys.
fn wall(x: i32, mut keys: Value) -> Value {
    keys["c"] = json!([300 + 100 * x, 200, 300 + 100 * x, 1000]);
    keys
}

fn between(x: i32, bottom: impl Into<Value>, top: impl Into<Value>) -> Value {
    wall(
        x,
        json!({ "flags": { "wall-height": { "bottom": bottom.into(), "top": top.into() } } }),
    )
}

/// Tokens A, B, C and so on, at these elevations.
fn tokens_at(elevations: &[i32]) -> Value {
    let token = |((name, row), elevation)| json!({ "name": name, "x": 300, "y": 200 + 100 * row, "elevation": elevation });
    ('A'..).zip(0..).zip(elevations).map(token).collect()
}

/// The columns of the walls and of the windows, and the column and height of each low wall.
fn columns(imported: &Imported) -> Value {
    let map = imported.map.as_ref().unwrap();
    let of = |lines: &[Vec<armspan::Point>]| {
        lines
            .iter()
            .map(|line| json!(line)[0][0].clone())
            .collect::<Value>()
    };
    let low: Value = map
        .low_walls
        .iter()
        .map(|wall| json!([json!(wall.line)[0][0], wall.height]))
        .collect();
    json!([of(&map.walls), of(&map.windows), low])
}

fn elevations(imported: &Imported) -> Value {
    imported
        .creatures
        .iter()
        .map(|creature| json!(creature.elevation))
        .collect()
}

fn with_regions(regions: &Value) -> Imported {
    let mut file = scene(&json!([]), &json!([]));
    file["padding"] = json!(0);
    file["regions"] = regions.clone();
    read(file.to_string())
}

fn slow(walk: impl Into<Value>, shapes: &Value) -> Value {
    let behavior = json!({ "type": "modifyMovementCost", "system": { "difficulties": { "walk": walk.into() } } });
    json!({ "name": "Mud", "shapes": shapes, "behaviors": [behavior] })
}

fn rectangle(x: i32, y: i32, width: i32, height: i32) -> Value {
    json!({ "type": "rectangle", "x": x, "y": y, "width": width, "height": height })
}

#[test]
fn the_padding_is_rounded_as_foundry_rounds_it() {
    let file = json!({ "width": 4200, "height": 600, "grid": 150, "walls": [{ "c": [1200, 150, 1350, 225], "move": 1 }] });
    let map = read(file.to_string()).map.unwrap();
    assert_eq!(
        (map.size, json!(map.walls)),
        ([28, 4], json!([[[0, 0], [1, 0.5]]]))
    );
}

#[test]
fn a_wall_is_what_it_stops() {
    let walls = json!([
        { "c": [400, 300, 400, 400], "move": 20, "sight": 20 },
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
    assert_eq!(
        (json!(map.walls), map.windows.len()),
        (json!([[[1, 1], [1, 2]]]), 2)
    );
    assert_eq!(
        map.doors.iter().map(|door| door.open).collect::<Vec<_>>(),
        [true, false]
    );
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
    let [scout, troll, gnat, spare] = encounter.creatures().collect::<Vec<_>>()[..] else {
        panic!("not four")
    };
    assert_eq!(
        (scout.at, scout.elevation, scout.side.as_deref()),
        (Square::new(2, 1), Length::feet(10), Some("party"))
    );
    assert_eq!(
        (troll.at, troll.size, troll.side.as_deref()),
        (Square::new(5, 3), Size::Large, Some("monsters"))
    );
    assert_eq!((gnat.at, gnat.size), (Square::new(0, 0), Size::Tiny));
    assert_eq!(
        (spare.size, spare.space),
        (Size::Gargantuan, Some(Length::feet(25)))
    );
    assert!(
        armspan::Referee::new(encounter.clone())
            .check()
            .problems
            .is_empty()
    );
}

#[test]
fn a_metric_scene_has_its_elevations_in_feet() {
    let mut file = scene(
        &json!([]),
        &json!([{ "name": "Owl", "x": 300, "y": 200, "elevation": 3 }]),
    );
    file["grid"] = json!({ "size": 100, "distance": 1.5, "units": "m" });
    let imported = read(file.to_string());
    assert_eq!(imported.creatures[0].elevation, Length::feet(10));
    assert!(
        imported
            .warnings
            .iter()
            .all(|warning| !warning.text.contains("taken as 5 ft"))
    );
}

#[test]
fn only_the_opening_level_is_imported() {
    let walls = json!([{ "c": [400, 300, 400, 400], "levels": ["up"] }, { "c": [500, 300, 500, 400], "levels": ["down"] }]);
    let token = |name: &str| json!({ "name": name, "x": 300, "y": 200, "level": name });
    let mut file = scene(&walls, &json!([token("up"), token("down")]));
    file["initialLevel"] = json!("down");
    let imported = read(file.to_string());
    assert_eq!(names(&imported), ["down"]);
    assert_eq!(
        json!(imported.map.unwrap().walls),
        json!([[[2, 1], [2, 2]]])
    );
}

#[test]
fn other_grids_are_refused_by_name() {
    assert_says(
        &refusal(r#"{"width": 500, "height": 500, "grid": 50, "gridType": 0}"#),
        "gridless",
    );
    assert_says(
        &refusal(r#"{"width": 500, "height": 500, "grid": {"size": 50, "type": 4}}"#),
        "hex",
    );
    assert_says(
        &refusal(r#"{"width": 500, "height": 500, "grid": 0}"#),
        "no grid",
    );
}

#[test]
fn a_wall_that_can_be_seen_past_is_not_total_cover() {
    let sights = [
        json!({ "sight": 10 }),
        json!({ "move": 1, "sense": 2 }),
        json!({ "sight": 30 }),
        json!({ "sight": 40 }),
    ];
    let door = wall(5, json!({ "sight": 30, "door": 1 }));
    let walls = (1..)
        .zip(sights)
        .map(|(x, keys)| wall(x, keys))
        .chain([door])
        .collect();
    let imported = read(scene(&walls, &json!([])).to_string());
    assert_eq!(columns(&imported), json!([[4], [3], [[1, 3], [2, 3]]]));
    assert_says(warning(&imported, "limited sight"), "wall 1, wall 2");
    assert_says(warning(&imported, "with proximity sight"), "wall 3");
    assert_says(warning(&imported, "reverse proximity"), "wall 4");
    assert_says(warning(&imported, "whole door"), "wall 5");
    let across = |sight| {
        leaks(
            &scene(&json!([wall(3, json!({ "sight": sight }))]), &json!([])),
            [2, 2],
            [3, 2],
        )
        .1
    };
    assert_eq!([10, 20, 30, 40].map(across), [true, false, true, false]);
}

#[test]
fn a_wall_is_as_high_as_its_flags_say() {
    let old = |x, bottom: i32, top: i32| {
        wall(
            x,
            json!({ "flags": { "wallHeight": { "wallHeightBottom": bottom, "wallHeightTop": top } } }),
        )
    };
    let walls = json!([
        between(1, 0, 10),
        between(2, 10, 20),
        between(3, -10, 0),
        between(4, (), "4"),
        between(5, "", "Infinity"),
        old(6, 0, 9),
        old(7, 10, 19),
        between(8, 2, 3.5),
        wall(9, json!({ "flags": [] })),
    ]);
    let mut file = scene(&walls, &json!([]));
    let imported = read(file.to_string());
    assert_eq!(
        columns(&imported),
        json!([[1, 5, 9], [], [[4, 4], [6, 9], [8, 3.5]]])
    );
    assert_says(
        warning(&imported, "another storey"),
        ": wall 2, wall 3, wall 7",
    );
    assert_says(
        warning(&imported, "under 10 ft"),
        ": wall 4, wall 6, wall 8",
    );
    assert_says(warning(&imported, "above the floor"), ": wall 8");
    for flags in [
        json!({ "wall-height": { "advancedVision": false } }),
        json!({ "wallHeight": { "wallHeightAdvancedVision": false } }),
    ] {
        file["flags"] = flags;
        let imported = read(file.to_string());
        warning(&imported, "turns Wall Height off");
        assert_eq!(
            columns(&imported),
            json!([[1, 2, 3, 4, 5, 6, 7, 8, 9], [], []])
        );
    }
}

#[test]
fn the_storey_with_the_most_tokens_is_imported() {
    let walls = json!([
        between(1, -10, 0),
        between(2, 0, 10),
        between(3, 10, 20),
        between(4, 10, 13),
        between(5, (), ())
    ]);
    let at = |heights: &[i32]| read(scene(&walls, &tokens_at(heights)).to_string());
    let upstairs = at(&[0, 10, 15]);
    assert_eq!(
        (columns(&upstairs), elevations(&upstairs)),
        (json!([[3, 5], [], [[4, 3]]]), json!([0, 5]))
    );
    warning(&upstairs, "the storey at 10 ft");
    assert_says(warning(&upstairs, "lower storey"), "(A)");
    let tied = at(&[10, 0]);
    assert_eq!(
        (columns(&tied), elevations(&tied)),
        (json!([[2, 5], [], []]), json!([10, 0]))
    );
    assert_says(warning(&tied, "higher storey"), "(A)");
    let cellar = at(&[-10]);
    let sky = at(&[60]);
    assert_eq!(
        (columns(&cellar), elevations(&cellar)),
        (json!([[1, 5], [], []]), json!([0]))
    );
    assert_eq!(
        (columns(&sky), elevations(&sky)),
        (json!([[2, 5], [], []]), json!([60]))
    );
}

#[test]
fn heights_are_measured_from_the_opening_level() {
    let mut file = scene(&json!([between(1, 20, 24)]), &tokens_at(&[20, 25]));
    file["initialLevel"] = json!("loft");
    file["levels"] =
        json!([{ "_id": "hall" }, { "_id": "loft", "elevation": { "bottom": 20, "top": 40 } }]);
    let imported = read(file.to_string());
    assert_eq!(
        (columns(&imported), elevations(&imported)),
        (json!([[], [], [[1, 4]]]), json!([0, 5]))
    );
}

#[test]
fn low_walls_past_the_limit_become_walls_or_windows() {
    let stub = |at: i32| {
        let x = 300 + at % 50 * 20;
        let y = 200 + at / 50 * 15;
        json!({ "c": [x, y, x + 10, y], "flags": { "wall-height": { "top": if at < 7 { 8 } else { 3 } } } })
    };
    let imported = read(scene(&(0..2_010).map(stub).collect(), &json!([])).to_string());
    assert_says(warning(&imported, "become windows"), ": 3,");
    assert_says(warning(&imported, "become walls"), ": 7,");
    let encounter = merged(vec![imported]).encounter;
    let map = encounter.map();
    assert_eq!(
        (map.low_walls.len(), map.windows.len(), map.walls.len()),
        (2_000, 3, 7)
    );
}

#[test]
fn a_hairline_gap_at_a_low_wall_is_closed_by_a_low_wall() {
    let walls = json!([wall(1, json!({})), { "c": [401, 500, 600, 500], "sight": 10 }]);
    let imported = read(scene(&walls, &json!([])).to_string());
    warning(&imported, "hairline");
    let map = imported.map.unwrap();
    assert_eq!((map.walls.len(), map.low_walls.len()), (1, 2));
}

#[test]
fn another_scale_is_converted_as_far_as_it_can_be() {
    for (distance, units, says, width, column, low, flier) in [
        (10.0, "ft", "2 x 2 squares", 20, 2, 2.0, 6.0),
        (3.0, "m", "2 x 2 squares", 20, 2, 6.67, 20.0),
        (1.0, "m", "are not the scene's", 10, 1, 6.67, 20.0),
        (2.5, "Feet", "are not the scene's", 10, 1, 2.0, 6.0),
        (1000.0, "ft", "are not the scene's", 10, 1, 2.0, 6.0),
        (2.0, "", "no unit", 10, 1, 5.0, 15.0),
        (5.0, "leagues", "no unit", 10, 1, 2.0, 6.0),
    ] {
        let mut file = scene(
            &json!([between(1, 0, 2)]),
            &json!([{ "x": 400, "y": 200, "elevation": 6 }]),
        );
        file["grid"] = json!({ "size": 100, "distance": distance, "units": units });
        let imported = read(file.to_string());
        warning(&imported, says);
        let map = imported.map.as_ref().unwrap();
        let token = &imported.creatures[0];
        assert_eq!(
            (map.size[0], token.at.x, token.size),
            (width, column, Size::Medium),
            "{distance} {units}"
        );
        assert_eq!(map.low_walls[0].line[0], [column, 0].into());
        assert_eq!(
            json!([map.low_walls[0].height.as_feet(), token.elevation.as_feet()]),
            json!([low, flier])
        );
    }
}

#[test]
fn a_region_that_slows_walking_is_difficult_terrain() {
    let with = |mut value: Value, key: &str, more: Value| {
        value[key] = more;
        value
    };
    let hole = with(rectangle(100, 0, 100, 100), "hole", json!(true));
    let everywhere = json!([rectangle(0, 0, 1000, 800)]);
    let imported = with_regions(&json!([
        slow(2, &json!([rectangle(-100, 0, 400, 100), hole])),
        slow(3, &json!([{ "type": "ellipse", "x": 550, "y": 250, "radiusX": 110, "radiusY": 60 }])),
        slow(2, &json!([with(rectangle(700, 400, 300, 100), "rotation", json!(90))])),
        { "shapes": [rectangle(0, 700, 100, 100)], "behaviors": [{ "type": "dnd5e.difficultTerrain" }] },
        with(slow(2, &everywhere), "elevation", json!({ "bottom": 10, "top": null })),
        slow(2, &json!([rectangle(0, 0, 1000, 800), { "type": "star" }])),
        slow(1, &everywhere),
        { "shapes": everywhere, "behaviors": [{ "type": "environmentFeature", "system": { "difficulties": 1 } }] },
        { "shapes": everywhere, "behaviors": [{ "type": "dnd5e.difficultTerrain", "disabled": true }] },
    ]));
    assert_says(
        warning(&imported, "whose middles"),
        "region 1 (`Mud`), region 3 (`Mud`), region 4",
    );
    assert_says(warning(&imported, "not double"), "region 2 (x3)");
    assert_says(warning(&imported, "above or below"), "region 5");
    assert_says(warning(&imported, "`star`"), "region 6");
    assert_says(
        warning(&imported, "behavior is left out"),
        "region 7 (`modifyMovementCost`), region 8",
    );
    let squares = [
        [0, 0],
        [2, 0],
        [4, 2],
        [5, 2],
        [6, 2],
        [8, 3],
        [8, 4],
        [8, 5],
        [0, 7],
    ];
    assert_eq!(imported.map.unwrap().difficult, squares.map(Square::from));
}

#[test]
fn too_much_difficult_terrain_does_not_lose_the_scene() {
    let regions = [slow(2, &json!([rectangle(0, 0, 501, 500)]))];
    let imported = read(
        json!({ "width": 501, "height": 500, "padding": 0, "grid": 1, "regions": regions })
            .to_string(),
    );
    warning(&imported, "limit of 250000 squares");
    assert!(merged(vec![imported]).encounter.map().difficult.is_empty());
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_polygon_covers_the_squares_that_it_winds_round(corners in prop::collection::vec([-200.0..1200.0_f64, -200.0..1000.0], 3..9)) {
        let is_inside = |square: &Square| {
            let angle = |[x, y]: [f64; 2]| (y - f64::from(square.y * 100 + 50)).atan2(x - f64::from(square.x * 100 + 50));
            let turn = |at: usize| angle(corners[(at + 1) % corners.len()]) - angle(corners[at]);
            let wraps = (0..corners.len()).filter(|&at| turn(at).abs() > std::f64::consts::PI);
            wraps.count() % 2 == 1
        };
        let expected: Vec<_> = (0..80).map(|at| Square::new(at % 10, at / 10)).filter(is_inside).collect();
        let imported = with_regions(&json!([slow(2, &json!([{ "type": "polygon", "points": corners.concat() }]))]));
        prop_assert_eq!(imported.map.unwrap().difficult, expected);
    }
}

#[test]
fn the_picture_is_placed_where_the_scene_has_it() {
    let halved = json!({ "scaleX": 0.5, "scaleY": 0.5, "anchorX": 0.5, "anchorY": 0.5 });
    for (mut file, expected, is_doubtful) in [
        (json!({}), json!([[10.5, 8], null]), false),
        (
            json!({ "shiftX": 30, "shiftY": -20 }),
            json!([[10.5, 8], [-0.3, 0.2]]),
            false,
        ),
        (
            json!({ "background": { "offsetX": 30, "offsetY": -20, "scaleX": 1 } }),
            json!([[10.5, 8], [-0.3, 0.2]]),
            false,
        ),
        (
            json!({ "shiftX": 30, "gridDistance": 10, "gridUnits": "ft" }),
            json!([[21, 16], [-0.6, 0]]),
            false,
        ),
        (
            json!({ "shiftY": 50, "levels": [{ "textures": halved }] }),
            json!([[5.25, 4], [2.625, 1.5]]),
            true,
        ),
        (
            json!({ "background": { "scaleX": 0 } }),
            json!([null, null]),
            true,
        ),
    ] {
        file["width"] = json!(1050);
        file["height"] = json!(800);
        file["grid"] = json!(100);
        let merged = merged(vec![read(file.to_string())]);
        let map = merged.encounter.map();
        assert_eq!(
            json!([map.image_size, map.image_offset]),
            expected,
            "{file}"
        );
        assert_eq!(
            merged
                .warnings
                .iter()
                .any(|warning| warning.text.contains("lines up")),
            is_doubtful,
            "{file}"
        );
    }
}

#[test]
fn a_picture_that_comes_after_its_scene_lies_against_the_walls() {
    let mut file = scene(&json!([{ "c": [251, 225, 1251, 1025] }]), &json!([]));
    file["background"] = json!({ "offsetX": 49, "offsetY": -25 });
    let mut table = armspan::Table::open("").unwrap();
    for bytes in [file.to_string().into_bytes(), PNG.to_vec()] {
        table
            .import(bytes, &armspan::ImportRequest::default(), "ship")
            .unwrap();
    }
    let map = table.referee().encounter().map();
    assert_eq!(
        json!([map.image, map.image_offset, map.image_size]),
        json!(["ship.png", [-0.49, 0.25], [10, 8]])
    );
    assert_eq!(json!(map.walls), json!([[[-0.49, 0.25], [9.51, 8.25]]]));
}
