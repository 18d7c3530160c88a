//! Universal VTT maps.

use armspan::{
    AttackQuestion, Creature, Door, ImportOptions, Imported, Length, MoveQuestion, Point, Rules,
    Size,
};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use crate::{assert_says, read, referee, refusal, warning};

pub const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\xff\xff\xff\xff\xfb\xef\xbe and some more";

pub fn line(points: &[[f64; 2]]) -> Value {
    points
        .iter()
        .map(|[x, y]| json!({ "x": x, "y": y }))
        .collect()
}

/// A map of 12 x 10 squares.
pub fn map(walls: &[Value]) -> Value {
    json!({
        "format": 0.3,
        "resolution": { "map_origin": { "x": 0, "y": 0 }, "map_size": { "x": 12, "y": 10 }, "pixels_per_grid": 70 },
        "line_of_sight": walls,
        "image": STANDARD.encode(PNG),
    })
}

/// Whether a creature at `inside` can walk to `outside`, and whether it can strike there.
pub fn leaks(file: &Value, inside: [i32; 2], outside: [i32; 2]) -> (bool, bool) {
    let mut prisoner = Creature::new("In", Size::Medium, inside);
    prisoner.reach = Some(Length::feet(100));
    let referee = referee(
        read(file.to_string()),
        Rules::Chart,
        [prisoner, Creature::new("Out", Size::Medium, outside)],
    );
    let walk = referee
        .movement(&MoveQuestion::to("In", [outside[0] + 1, outside[1]]))
        .unwrap();
    (
        walk.legal,
        referee
            .attack(&AttackQuestion::new("In", "Out"))
            .unwrap()
            .can_attack,
    )
}

#[test]
fn a_cropped_map_is_shifted_and_loses_the_walls_outside_it() {
    let mut file = map(&[line(&[
        [21.0, 8.0],
        [21.0, 8.0],
        [25.5, 8.0],
        [40.0, 8.0],
        [40.0, 9.0],
    ])]);
    file["resolution"]["map_origin"] = json!({ "x": 20, "y": 5 });
    file["objects_line_of_sight"] = json!([line(&[[22.0, 6.0], [23.0, 6.0]])]);
    file["portals"] = json!([
        { "position": { "x": 0, "y": 0 }, "bounds": line(&[[21.0, 8.0], [21.0, 9.0]]), "closed": true },
        { "bounds": line(&[[1.0, 1.0], [1.0, 2.0]]), "closed": true },
    ]);
    let imported = read(file.to_string());
    assert_says(warning(&imported, "outside the map"), ": 2");
    let map = imported.map.unwrap();
    assert_eq!(
        json!(map.walls),
        json!([[[1, 3], [5.5, 3], [20, 3]], [[2, 1], [3, 1]]])
    );
    // The picture is of the cropped part alone.
    assert_eq!((map.image_size, map.image_offset), (None, None));
    assert_eq!(
        (map.size, map.doors),
        ([12, 10], vec![Door::new([1, 3], [1, 4])])
    );
}

#[test]
fn an_open_portal_is_a_door_unless_windows_are_asked_for() {
    let mut file = map(&[]);
    file["portals"] = json!([{ "bounds": line(&[[1.0, 1.0], [1.0, 2.0]]), "closed": false }]);
    let as_doors = read(file.to_string());
    assert!(
        as_doors
            .warnings
            .iter()
            .any(|warning| warning.kind == armspan::WarningKind::OpenPortals)
    );
    assert!(as_doors.map.unwrap().doors[0].open);
    let mut options = ImportOptions::default();
    options.windows = true;
    let map = Imported::read(file.to_string().into(), &options)
        .unwrap()
        .map
        .unwrap();
    assert_eq!((map.doors.len(), map.windows.len()), (0, 1));
}

#[test]
fn a_hairline_gap_is_closed_and_a_doorway_is_not() {
    let room = |gap: f64| {
        map(&[line(&[
            [4.0 - gap, 4.0],
            [1.0, 4.0],
            [1.0, 1.0],
            [4.0, 1.0],
            [4.0, 4.0 - gap],
        ])])
    };
    assert_eq!(leaks(&room(0.004), [2, 2], [6, 6]), (false, false));
    assert_eq!(leaks(&room(0.9), [2, 2], [6, 6]), (true, true));
}

#[test]
fn the_picture_is_decoded_however_it_is_escaped() {
    let file = map(&[]).to_string();
    let plain = STANDARD.encode(PNG);
    let spellings = [
        plain.replace('/', "\\/"),
        plain.replace('+', "\\u002B"),
        format!("data:image/png;base64,{plain}"),
        format!("{}\\r\\n{}", &plain[..8], plain[8..].trim_end_matches('=')),
    ];
    for spelling in spellings {
        assert_ne!(spelling, plain);
        let picture = read(format!("\u{FEFF}{}", file.replace(&plain, &spelling)))
            .picture
            .unwrap();
        assert_eq!(
            (picture.extension, &picture.bytes[..]),
            ("png", PNG),
            "{spelling}"
        );
    }
}

#[test]
fn a_long_picture_is_decoded_whole_wherever_it_stands() {
    let webp: Vec<u8> = b"RIFF....WEBP"
        .iter()
        .copied()
        .chain((0..200_000_u32).map(|at| (at % 251) as u8))
        .collect();
    let rest = r#""note": {"image": "x"}, "resolution": {"map_size": {"x": 2.5, "y": 2}}"#;
    let image = format!(r#""image" : "{}""#, STANDARD.encode(&webp));
    for file in [
        format!("{{{image}, {rest}}}"),
        format!("{{{rest}, {image}}}"),
    ] {
        let imported = read(file);
        assert!(
            imported
                .picture
                .is_some_and(|picture| picture.extension == "webp" && picture.bytes == webp)
        );
        let map = imported.map.unwrap();
        assert_eq!(
            (map.size, map.image_size),
            ([3, 2], Point::new(2.5, 2.0).ok())
        );
    }
}

#[test]
fn a_broken_picture_does_not_lose_the_walls() {
    let mut file = map(&[line(&[[1.0, 1.0], [2.0, 1.0]])]);
    file["image"] = json!("not base64!");
    let imported = read(file.to_string());
    warning(&imported, "picture is left out");
    assert_eq!(
        (imported.picture, imported.map.unwrap().walls.len()),
        (None, 1)
    );
}

#[test]
fn a_map_that_is_cut_short_or_past_a_limit_is_refused() {
    let text = map(&[]).to_string();
    assert_says(&refusal(&text[..text.len() - 9]), "cut short");
    assert_says(
        &refusal(text.replace("\"x\":12", "\"x\":1001")),
        "limit of a 1000 x 1000 map",
    );
    assert_says(
        &refusal(text.replace("\"x\":12", "\"x\":0")),
        "holds no square",
    );
    assert_says(
        &refusal(text.replace("[]", &"[".repeat(2_000_000))),
        "limit of 2000000 JSON objects",
    );
    let zigzag = r#"{"x":1,"y":1},{"x":2,"y":1},"#.repeat(50_001);
    let walls = format!("[[{}]]", zigzag.trim_end_matches(','));
    assert_says(
        &refusal(text.replace("[]", &walls)),
        "limit of 100000 wall segments",
    );
}
