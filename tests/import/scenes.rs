//! Packs of scenes, painted terrain, and the lights of both kinds of map.

use armspan::{ImportOptions, Imported, Length, LightLevel, Map};
use serde_json::{Value, json};

use crate::foundry::scene;
use crate::{assert_says, merged, names, read, uvtt, warning};

fn scene_with(keys: &Value) -> Value {
    let mut scene = scene(&json!([]), &json!([]));
    scene
        .as_object_mut()
        .unwrap()
        .extend(keys.as_object().unwrap().clone());
    scene
}

fn map_of(file: &Value) -> Map {
    read(file.to_string()).map.unwrap()
}

fn picking(text: &str, only: &[&str]) -> Result<Imported, armspan::Error> {
    let mut options = ImportOptions::default();
    options.only = only.iter().map(ToString::to_string).collect();
    Imported::read(text.into(), &options)
}

fn pack() -> String {
    let tokens = json!([{"name": "Rat", "x": 300, "y": 200}, {"name": "Cat", "x": 400, "y": 200}]);
    let line = |id: &str, name: &str, width: i32| {
        scene_with(&json!({"_id": id, "name": name, "width": width, "tokens": tokens})).to_string()
    };
    let deleted = r#"{"$$deleted":true,"_id":"a"}"#.to_owned();
    [
        line("a", "Gone", 100),
        line("b", "Old", 200),
        line("c", "Cellar", 900),
        line("b", "Hall", 1100),
        deleted,
    ]
    .join("\r\n")
}

#[test]
fn a_pack_gives_its_first_scene_and_lists_the_others() {
    let imported = read(pack());
    assert_says(
        warning(&imported, "the first scene, `Hall`"),
        "the others are `Cellar`",
    );
    assert_eq!(imported.map.unwrap().size, [11, 8]);
}

#[test]
fn a_scene_is_picked_by_name_and_so_are_its_tokens() {
    let cellar = picking(&pack(), &["cellar"]).unwrap();
    assert_eq!(names(&cellar), ["Rat", "Cat"]);
    assert_eq!(merged(vec![cellar]).encounter.map().size, [9, 8]);
    assert_eq!(
        names(&picking(&pack(), &["Cellar", "Cat"]).unwrap()),
        ["Cat"]
    );
    assert_says(
        &picking(&pack(), &["Cellar", "Hall"])
            .unwrap_err()
            .to_string(),
        "both scenes",
    );
}

#[test]
fn painted_terrain_is_counted_from_the_padding_in_the_scenes_squares() {
    let cells = json!({"3": {"4": {"multiple": 3}, "5": null, "6": {"multiple": 1}, "0": {"multiple": 2}}, "9": {}});
    let mut painted = scene_with(&json!({"flags": {"TerrainLayer": {"costGrid": cells}}}));
    assert_eq!(json!(map_of(&painted).difficult), json!([[1, 1]]));
    warning(&read(painted.to_string()), "cost is not double");
    painted["grid"]["distance"] = 10.into();
    assert_eq!(
        json!(map_of(&painted).difficult),
        json!([[2, 2], [3, 2], [2, 3], [3, 3]])
    );
    let shapes =
        scene_with(&json!({"flags": {"enhanced-terrain-layer": {"terrainA1": {"points": []}}}}));
    warning(
        &read(shapes.to_string()),
        "mark its difficult squares by hand",
    );
}

#[test]
fn a_scenes_lights_are_read_in_every_version() {
    let lights = json!([
        {"x": 510, "y": 290, "config": {"bright": 20, "dim": 40}},
        {"x": 300, "y": 200, "bright": 0, "dim": 30},
        {"x": 400, "y": 200, "config": {"bright": 20}, "hidden": true},
        {"x": 400, "y": 200, "config": {"bright": 20, "darkness": {"min": 0.5}}},
        {"x": 400, "y": 200, "config": {"dim": 20, "negative": true}},
        {"x": 0, "y": 0, "config": {"bright": 20}},
    ]);
    let tokens = json!([{"x": 300, "y": 200, "light": {"bright": 30, "dim": 60}}]);
    let imported = read(scene_with(&json!({"lights": lights, "tokens": tokens})).to_string());
    assert_says(warning(&imported, "switched off"), "light 3, light 4");
    assert_says(warning(&imported, "source of darkness"), "light 5");
    assert_says(warning(&imported, "light that lies outside"), "light 6");
    assert_eq!(imported.creatures[0].light, Some(Length::feet(30)));
    let expected = json!([{"at": [2, 1], "radius": 20}, {"at": [0, 0], "radius": 15}]);
    assert_eq!(json!(imported.map.unwrap().lights), expected);
}

#[test]
fn a_scene_is_dark_unless_its_tokens_see_everything() {
    for (keys, expected) in [
        (json!({"darkness": 0.2}), LightLevel::Normal),
        (json!({"darkness": 0.6}), LightLevel::Dim),
        (
            json!({"environment": {"darknessLevel": 1}}),
            LightLevel::Dark,
        ),
        (
            json!({"darkness": 1, "tokenVision": false}),
            LightLevel::Normal,
        ),
        (
            json!({"darkness": 1, "globalLight": true}),
            LightLevel::Normal,
        ),
        (
            json!({"darkness": 1, "globalLight": true, "globalLightThreshold": 0.5}),
            LightLevel::Dark,
        ),
    ] {
        assert_eq!(map_of(&scene_with(&keys)).light, expected, "{keys}");
    }
}

#[test]
fn a_universal_maps_lights_move_with_its_origin() {
    let mut file = uvtt::map(&[]);
    file["resolution"]["map_origin"] = json!({"x": 2, "y": 12});
    file["lights"] = json!([{"position": {"x": 5.4, "y": 13.6}, "range": 3.9}]);
    assert_eq!(
        json!(map_of(&file).lights),
        json!([{"at": [3, 2], "radius": 20}])
    );
    for (colour, expected) in [
        ("ffffffff", LightLevel::Normal),
        ("ff505070", LightLevel::Dim),
        ("ff101010", LightLevel::Dark),
    ] {
        file["environment"] = json!({"ambient_light": colour});
        assert_eq!(map_of(&file).light, expected);
    }
}
