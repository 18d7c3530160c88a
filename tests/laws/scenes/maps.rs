//! Random maps: heights, and walls on and off the grid lines.

use std::ops::RangeInclusive;

use armspan::{Door, Floor, Length, LowWall, Map, Point, Square};
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

pub const SIZE: [i32; 2] = [9, 8];

pub fn point(x: f64, y: f64) -> Point {
    Point::new(x, y).unwrap()
}

pub fn square() -> impl Strategy<Value = Square> {
    (0..SIZE[0], 0..SIZE[1]).prop_map(|(x, y)| Square::new(x, y))
}

/// Mostly on a grid line, a hair off one, or on a quarter, so that lines graze walls and pass through their ends.
fn place() -> impl Strategy<Value = Point> {
    let fraction = || prop_oneof![select(&[0, 0, 7, -7, 250, 500, 750][..]), 0..1000];
    (
        square(),
        prop_oneof![Just((0, 0)), (fraction(), fraction())],
    )
        .prop_map(|(at, (x, y))| {
            point(
                f64::from(at.x * 1000 + x) / 1000.0,
                f64::from(at.y * 1000 + y) / 1000.0,
            )
        })
}

pub fn polyline() -> impl Strategy<Value = Vec<Point>> {
    let leg = prop_oneof![(-4..=4, Just(0)), (Just(0), -4..=4), (-3..=3, -3..=3)];
    let legs = (place(), vec(leg, 1..=2)).prop_map(|(start, legs)| {
        let mut line = vec![start];
        for (dx, dy) in legs {
            let [x, y] = line[line.len() - 1].coordinates();
            line.push(point(x + f64::from(dx), y + f64::from(dy)));
        }
        line
    });
    prop_oneof![3 => legs, 1 => vec(place(), 2)]
}

pub fn half_feet(range: RangeInclusive<i32>) -> impl Strategy<Value = Length> {
    range.prop_map(|halves| Length::inches(6 * halves))
}

/// Straight or at 45 degrees, which the oracle can cut exactly where the floor changes.
pub fn low_wall() -> impl Strategy<Value = LowWall> {
    let leg = (
        select(&[[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [1, -1]][..]),
        1..=5,
    );
    (
        place(),
        vec(leg, 1..=2),
        prop_oneof![half_feet(1..=8), half_feet(1..=24)],
    )
        .prop_map(|(start, legs, height)| {
            let mut line = vec![start];
            for ([dx, dy], length) in legs {
                let [x, y] = line[line.len() - 1].coordinates();
                line.push(point(
                    x + f64::from(dx * length),
                    y + f64::from(dy * length),
                ));
            }
            LowWall::new(line, height)
        })
}

pub fn ground() -> impl Strategy<Value = Map> {
    let floor = (square(), [1..=4, 1..=4], half_feet(-8..=16))
        .prop_map(|(at, size, high)| Floor::new(at, size, high));
    (vec(square(), 0..12), vec(floor, 0..3)).prop_map(|(difficult, floors)| {
        let mut map = Map::new(SIZE[0], SIZE[1]);
        map.difficult = difficult;
        map.floors = floors;
        map
    })
}

pub fn walled_map() -> impl Strategy<Value = Map> {
    let doors = vec((polyline(), weighted(0.3)), 0..2);
    let heights = (
        prop_oneof![Just(Vec::new()), vec(low_wall(), 1..4)],
        option::weighted(0.25, half_feet(12..=50)),
    );
    (
        ground(),
        vec(polyline(), 0..4),
        vec(polyline(), 0..2),
        doors,
        vec(square(), 0..4),
        heights,
    )
        .prop_map(|(mut map, walls, windows, doors, solid, heights)| {
            (map.low_walls, map.ceiling) = heights;
            map.walls = walls;
            map.windows = windows;
            map.solid = solid;
            for (line, open) in doors {
                let mut door = Door::new(line[0], line[1]);
                door.open = open;
                map.doors.push(door);
            }
            map
        })
}
