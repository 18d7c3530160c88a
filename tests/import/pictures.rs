//! Where a map's picture lies: as it is laid, lined up, and left by a resize.

use armspan::{ImportRequest, Point, Request, Table};
use serde_json::{Value, json};

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

fn ask(table: &mut Table, request: Value) -> Result<(), String> {
    let request: Request = serde_json::from_value(request).unwrap();
    table
        .ask(request)
        .map(drop)
        .map_err(|error| error.to_string())
}

fn edited(text: &str, edit: &Value) -> Table {
    let mut table = Table::open(text).unwrap();
    ask(&mut table, json!({ "ask": "edit", "edits": [edit] })).unwrap();
    table
}

/// The map's size, and the picture's size and offset.
fn layout(table: &Table) -> ([i32; 2], Option<[f64; 2]>, Option<[f64; 2]>) {
    let map = table.referee().encounter().map();
    (
        map.size,
        map.image_size.map(Point::coordinates),
        map.image_offset.map(Point::coordinates),
    )
}

fn lining_up(size: [f64; 2], fit_map: bool) -> Value {
    json!({ "do": "picture", "size": size, "offset": [-0.4, -0.25], "fit_map": fit_map })
}

#[test]
fn lining_up_is_one_step() {
    for (fit_map, size) in [(false, [20, 20]), (true, [28, 10])] {
        let mut table = edited(
            "map = { size = [20, 20], image = 'a.png' }",
            &lining_up([28.45, 9.9], fit_map),
        );
        assert_eq!(
            layout(&table),
            (size, Some([28.45, 9.9]), Some([-0.4, -0.25]))
        );
        ask(&mut table, json!({ "ask": "undo" })).unwrap();
        assert_eq!(layout(&table), ([20, 20], None, None));
    }
}

#[test]
fn a_picture_of_no_size_is_refused() {
    let request = json!({ "ask": "edit", "edits": [lining_up([0.0, 4.0], true)] });
    assert!(
        ask(&mut Table::default(), request)
            .unwrap_err()
            .contains("must cover some of the map")
    );
}

#[test]
fn fitting_the_map_to_its_picture_cuts_nothing_off() {
    for (contents, size) in [
        ("", [5, 5]),
        (
            "creature = [{ name = 'Ogre', size = 'large', at = [10, 1] }]",
            [12, 5],
        ),
        ("map.walls = [[[0, 0], [1, 7.5]]]", [5, 8]),
        ("map.windows = [[[0, 0], [90, 1]]]", [20, 5]),
        ("map.doors = [{ from = [9, 9], to = [9, 10] }]", [9, 10]),
        (
            "map.low_walls = [{ line = [[6, 6], [0, 0]], height = 3 }]",
            [6, 6],
        ),
        ("map.solid = [[7, 0]]\nmap.difficult = [[0, 8]]", [8, 9]),
        (
            "map.floors = [{ at = [4, 4], size = [3, 2], height = 5 }]",
            [7, 6],
        ),
    ] {
        let table = edited(
            &format!("map.size = [20, 20]\n{contents}"),
            &lining_up([5.0, 5.0], true),
        );
        assert_eq!(layout(&table).0, size, "{contents}");
    }
}

#[test]
fn a_resize_neither_stretches_nor_moves_the_picture() {
    for (keys, size, offset) in [
        ("map.image = 'a.png'", Some([20.0, 10.0]), None),
        (
            "map.image_offset = [-0.5, 2]",
            Some([20.0, 10.0]),
            Some([-0.5, 2.0]),
        ),
        (
            "map.image = 'a.png'\nmap.image_size = [7.5, 3]",
            Some([7.5, 3.0]),
            None,
        ),
        ("", None, None),
    ] {
        let table = edited(
            &format!("map.size = [20, 10]\n{keys}"),
            &json!({ "do": "resize", "size": [30, 30] }),
        );
        assert_eq!(layout(&table), ([30, 30], size, offset), "{keys}");
    }
}

#[test]
fn a_picture_takes_the_place_kept_for_it_but_not_that_of_another() {
    let mut table =
        Table::open("map = { size = [9, 9], image_size = [8.5, 9], image_offset = [-0.6, 0] }")
            .unwrap();
    table
        .import(PNG.to_vec(), &ImportRequest::default(), "first")
        .unwrap();
    assert_eq!(
        layout(&table),
        ([9, 9], Some([8.5, 9.0]), Some([-0.6, 0.0]))
    );
    table
        .import(PNG.to_vec(), &ImportRequest::default(), "second")
        .unwrap();
    assert_eq!(layout(&table), ([9, 9], None, None));
}
