//! Drawing and erasing change the map where they are done, and nowhere else.

use armspan::{Edit, Floor, Length, Map, Point, Setup, Square};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::runner::for_all;

/// In millionths of a square.
type Spot = [i128; 2];
const UNIT: i128 = 1_000_000;

/// A point at whole twentieths of a square, as the page draws them.
fn point() -> impl Strategy<Value = Point> {
    prop_oneof![
        [0..10, 0..10].prop_map(|at| at.map(|it| it * 20)),
        [0..200, 0..200]
    ]
    .prop_map(|[x, y]: [i32; 2]| Point::new(f64::from(x) / 20.0, f64::from(y) / 20.0).unwrap())
}

fn spot(point: Point) -> Spot {
    point.coordinates().map(|it| (it * 1e6).round() as i128)
}

fn edited(map: &Map, edit: Edit) -> Map {
    let mut setup = Setup::default();
    setup.map = map.clone();
    setup
        .validate()
        .unwrap()
        .edited(edit)
        .unwrap()
        .map()
        .clone()
}

fn side([a, b]: [Spot; 2], it: Spot) -> i128 {
    ((b[0] - a[0]) * (it[1] - a[1]) - (b[1] - a[1]) * (it[0] - a[0])).signum()
}

fn blocks(walls: &[Vec<Point>], line: [Spot; 2]) -> bool {
    let straddles = |a: [Spot; 2], b: [Spot; 2]| side(a, b[0]) * side(a, b[1]) <= 0;
    let overlap =
        |a: [Spot; 2], b: [Spot; 2], on: usize| a[0][on].min(a[1][on]) <= b[0][on].max(b[1][on]);
    let meet = |a, b| straddles(a, b) && overlap(a, b, 0) && overlap(a, b, 1);
    let mut walls = walls
        .iter()
        .flat_map(|wall| wall.windows(2))
        .map(|ends| [spot(ends[0]), spot(ends[1])]);
    walls.any(|wall| meet(wall, line) && meet(line, wall))
}

/// Each side and diagonal of each square, which between them graze every corner of the grid.
fn lines() -> impl Iterator<Item = [Spot; 2]> {
    let of_square = |[x, y]: Spot| {
        [[0, 0, 1, 0], [0, 0, 0, 1], [0, 0, 1, 1], [1, 0, 0, 1]]
            .map(|[a, b, c, d]| [[x + a, y + b], [x + c, y + d]])
    };
    (0..100)
        .flat_map(move |index| of_square([index % 10, index / 10]))
        .map(|line| line.map(|at| at.map(|it| it * UNIT)))
}

#[test]
fn what_was_not_rubbed_out_blocks_as_before() {
    for_all(
        300,
        (
            vec(vec(point(), 2..5), 3..6),
            point(),
            [-1.0..1.0, -1.0..1.0],
        ),
        |(walls, from, [dx, dy]), seen| {
            let [x, y] = from.coordinates();
            let stroke = vec![from, Point::new(x + dx, y + dy).unwrap()];
            let mut map = Map::new(10, 10);
            map.walls = walls;
            let left = edited(
                &map,
                Edit::RubOut {
                    stroke,
                    squares: Vec::new(),
                },
            )
            .walls;
            for line in lines() {
                let is_far = line
                    .iter()
                    .all(|end| (0..2).any(|on| (end[on] - spot(from)[on]).abs() > 4 * UNIT));
                let before = blocks(&map.walls, line);
                let after = blocks(&left, line);
                assert!(
                    if is_far {
                        before == after
                    } else {
                        before || !after
                    },
                    "{line:?} with {left:?}"
                );
            }
            seen.often("a wall is cut", 15, left != map.walls);
        },
    );
}

#[test]
fn the_eraser_opens_a_wall_where_it_crosses() {
    for_all(
        300,
        (point(), point(), point(), point()),
        |(a, b, from, to), seen| {
            let mut map = Map::new(10, 10);
            map.walls = vec![vec![a, b]];
            let [wall, stroke] = [[a, b], [from, to]].map(|ends| ends.map(spot));
            let run = |on: usize| spot(b)[on] - spot(a)[on];
            let beyond =
                |end: Spot| run(0) * (end[1] - wall[0][1]) - run(1) * (end[0] - wall[0][0]);
            let clear = run(0).abs().max(run(1).abs()) * UNIT / 4;
            let crosses =
                blocks(&map.walls, stroke) && stroke.iter().all(|&end| beyond(end).abs() > clear);
            let left = edited(
                &map,
                Edit::RubOut {
                    stroke: vec![from, to],
                    squares: Vec::new(),
                },
            )
            .walls;
            assert!(!(crosses && blocks(&left, stroke)), "{left:?}");
            seen.often("it crosses", 10, crosses);
        },
    );
}

#[test]
fn a_window_opens_no_crack_in_the_wall_that_it_is_drawn_on() {
    for_all(
        300,
        (point(), point(), [0.0..0.5, 0.5..1.0], -0.1..0.1),
        |(a, b, shares, off): (_, _, [f64; 2], f64), seen| {
            let [ax, ay] = a.coordinates();
            let [bx, by] = b.coordinates();
            let points = shares
                .map(|it| Point::new(ax + (bx - ax) * it + off, ay + (by - ay) * it).unwrap())
                .to_vec();
            let mut map = Map::new(10, 10);
            map.walls = vec![vec![a, b]];
            let after = edited(
                &map,
                Edit::Window {
                    points: points.clone(),
                },
            );
            let joins = |end: Point| {
                after
                    .walls
                    .iter()
                    .any(|wall| wall.contains(&end) && points.iter().any(|it| wall.contains(it)))
            };
            let is_inside = shares[0] > 0.1 && shares[1] < 0.9 && (bx - ax).hypot(by - ay) > 2.0;
            assert!(
                !is_inside || (after.walls.len() == 2 && joins(a) && joins(b)),
                "{after:?}"
            );
            seen.often("it is well inside", 30, is_inside);
        },
    );
}

#[test]
fn a_floor_loses_just_the_squares_that_are_rubbed_out() {
    let floor = ([0..5, 0..5], [1..6, 1..6], -9..9)
        .prop_map(|(at, size, feet)| Floor::new(at, size, Length::feet(feet)));
    for_all(
        200,
        (
            vec(floor, 1..4),
            vec([0..8, 0..8].prop_map(Square::from), 0..12),
        ),
        |(floors, squares), seen| {
            let mut map = Map::new(10, 10);
            map.floors = floors;
            let after = edited(
                &map,
                Edit::RubOut {
                    stroke: Vec::new(),
                    squares: squares.clone(),
                },
            );
            for square in (0..100).map(|index| Square::new(index % 10, index / 10)) {
                let holds = |it: &&Floor| {
                    (0..it.size[0]).contains(&(square.x - it.at.x))
                        && (0..it.size[1]).contains(&(square.y - it.at.y))
                };
                let heights = |map: &Map| {
                    map.floors
                        .iter()
                        .filter(holds)
                        .map(|it| it.height)
                        .collect::<Vec<_>>()
                };
                assert_eq!(
                    heights(&after),
                    if squares.contains(&square) {
                        Vec::new()
                    } else {
                        heights(&map)
                    }
                );
            }
            seen.often(
                "a floor is parted",
                30,
                after.floors.len() > map.floors.len(),
            );
        },
    );
}
