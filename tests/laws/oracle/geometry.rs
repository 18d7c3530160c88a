//! Lines and bodies against walls. Where the engine reasons about infinitesimals, this takes real, very small steps.

use armspan::{Point, Square};

use super::Rectangle;

/// A millionth of a square: the grain of the map.
const GRAIN: i128 = 1 << 36;
const SQUARE: i128 = 1_000_000 * GRAIN;

type Spot = [i128; 2];
pub type Wall = [Spot; 2];

pub fn wall(from: Point, to: Point) -> Wall {
    [from, to].map(|point| {
        point
            .coordinates()
            .map(|value| (value * 1e6).round() as i128 * GRAIN)
    })
}

fn centre(square: Square) -> Spot {
    [square.x, square.y].map(|value| i128::from(value) * SQUARE + SQUARE / 2)
}

fn turn(a: Spot, b: Spot, c: Spot) -> i128 {
    ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).signum()
}

fn cross([a, b]: Wall, [c, d]: Wall) -> bool {
    turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0
}

fn lies_on(spot: Spot, [a, b]: Wall) -> bool {
    (spot[0] - a[0]) * (spot[0] - b[0]) <= 0
        && (spot[1] - a[1]) * (spot[1] - b[1]) <= 0
        && turn(a, b, spot) == 0
}

fn touch(a: Wall, b: Wall) -> bool {
    cross(a, b) || lies_on(a[0], b) || lies_on(a[1], b) || lies_on(b[0], a) || lies_on(b[1], a)
}

/// Whether some part of the segment has each of its measures within bounds. A measure is its value at each end, then
/// the least and the most allowed. It is found by clipping.
fn some_part_within(measures: &[[i128; 4]]) -> bool {
    let mut first = (0, 1);
    let mut last = (1, 1);
    let less = |a: (i128, i128), b: (i128, i128)| a.0 * b.1 < b.0 * a.1;
    for &[start, end, least, most] in measures {
        let run = (end - start).abs();
        let (enters, leaves) = if end > start {
            (least - start, most - start)
        } else {
            (start - most, start - least)
        };
        if enters > run || leaves < 0 {
            return false;
        }
        if run > 0 && less(first, (enters, run)) {
            first = (enters, run);
        }
        if run > 0 && less((leaves, run), last) {
            last = (leaves, run);
        }
    }
    !less(last, first)
}

/// Whether a body `width` squares wide touches the wall as its top-left square goes straight from one place to another.
pub fn sweep_touches(from: Square, to: Square, width: i32, [a, b]: Wall) -> bool {
    let (from, to, far) = (centre(from), centre(to), i128::from(width - 1) * SQUARE);
    some_part_within(&[(1, 0), (0, 1), (1, 1), (1, -1)].map(|(x, y)| {
        let measure = |spot: Spot| spot[0] * x + spot[1] * y;
        let least = measure(from).min(measure(to));
        let most = measure(from).max(measure(to));
        [
            measure(a),
            measure(b),
            least + far * y.min(0),
            most + far * (x + y.max(0)),
        ]
    }))
}

/// A square's corner, and the way back into the square.
#[derive(Clone, Copy)]
pub struct Corner {
    at: Spot,
    back: Spot,
}

impl Corner {
    pub fn squared_distance(self, other: Self) -> i128 {
        (0..2)
            .map(|axis| (self.at[axis] - other.at[axis]).pow(2))
            .sum()
    }

    fn nudged(self, by: i128) -> Spot {
        [
            self.at[0] + self.back[0] * by,
            self.at[1] + self.back[1] * by,
        ]
    }
}

/// Each is as many grains out from the centre as can be walked without passing a wall.
pub fn corners(square: Square, walls: &[Wall]) -> [Corner; 4] {
    let from = centre(square);
    [[1, 1], [1, -1], [-1, 1], [-1, -1]].map(|back| {
        let out = |grains: i128| Corner {
            at: [
                from[0] - back[0] * grains * GRAIN,
                from[1] - back[1] * grains * GRAIN,
            ],
            back,
        };
        let is_clear = |grains| {
            !walls
                .iter()
                .any(|&wall| touch([from, out(grains).nudged(1)], wall))
        };
        let mut near = 0;
        let mut far = SQUARE / GRAIN / 2;
        if is_clear(far) {
            return out(far);
        }
        while far - near > 1 {
            let middle = i128::midpoint(near, far);
            *(if is_clear(middle) {
                &mut near
            } else {
                &mut far
            }) = middle;
        }
        if near == 0 {
            Corner {
                at: from,
                back: [0, 0],
            }
        } else {
            out(near)
        }
    })
}

/// Whether some way of nudging its ends takes the line clear of every wall.
pub fn is_clear(from: Corner, to: Corner, walls: &[Wall]) -> bool {
    const NUDGES: i128 = 4096;
    let line = [from.at, to.at];
    let touched: Vec<Wall> = walls
        .iter()
        .copied()
        .filter(|&wall| touch(line, wall))
        .collect();
    let clears = |by: i128| {
        !touched
            .iter()
            .any(|&wall| touch([from.nudged(by), to.nudged(NUDGES - by)], wall))
    };
    let mut nudges = (16..NUDGES)
        .step_by(16)
        .chain([1, 4, NUDGES - 4, NUDGES - 1]);
    !touched.iter().any(|&wall| cross(line, wall)) && nudges.any(clears)
}

/// Whether the line passes through the inside of a footprint.
pub fn enters(from: Corner, to: Corner, (corner, sides): Rectangle) -> bool {
    some_part_within(&[(0, corner.x), (1, corner.y)].map(|(axis, start)| {
        [
            from.at[axis],
            to.at[axis],
            i128::from(start) * SQUARE + 1,
            i128::from(start + sides[axis]) * SQUARE - 1,
        ]
    }))
}

/// Whether the line between the centres of two cubes crosses opposite faces of the box from `low` to `high`.
pub fn crosses_opposite_faces(a: [i32; 3], b: [i32; 3], low: [i32; 3], high: [i32; 3]) -> bool {
    (0..3).any(|axis| {
        let (a, b) = if a[axis] < b[axis] { (a, b) } else { (b, a) };
        let run = b[axis] - a[axis];
        let meets = |face: i32| {
            (0..3).all(|other| {
                // Twice the coordinate at the face, times the run.
                let there =
                    (2 * a[other] + 1) * run + (b[other] - a[other]) * (2 * (face - a[axis]) - 1);
                2 * low[other] * run <= there && there <= 2 * high[other] * run
            })
        };
        a[axis] < low[axis] && high[axis] <= b[axis] && meets(low[axis]) && meets(high[axis])
    })
}

/// At each step, the square nearest to the straight line: one path that rounds ties down, and one that rounds them up.
pub fn straight_paths(from: Square, to: Square) -> Vec<Vec<Square>> {
    let dx = to.x - from.x;
    let dy = to.y - from.y;
    let steps = dx.abs().max(dy.abs());
    let mut paths = Vec::from([0.999, 1.001].map(|bias| {
        let along = |whole: i32, step: i32| {
            (f64::from(whole * step) / f64::from(steps) * bias).round() as i32
        };
        (1..=steps)
            .map(|step| Square::new(from.x + along(dx, step), from.y + along(dy, step)))
            .collect()
    }));
    paths.dedup();
    paths
}

/// Whether a line from a footprint at one place to the same at another passes through the inside of `square`. Lines
/// half a square apart leave no room for a square between them.
pub fn lane_covers(ends: [Square; 2], width: i32, square: Square) -> bool {
    (0..=2 * width)
        .flat_map(|x| (0..=2 * width).map(move |y| (x, y)))
        .any(|(x, y)| {
            let at = |end: Square| {
                [2 * end.x + x, 2 * end.y + y].map(|halves| i128::from(halves) * SQUARE / 2)
            };
            let [from, to] = ends.map(|end| Corner {
                at: at(end),
                back: [0, 0],
            });
            enters(from, to, (square, [1, 1]))
        })
}

/// Whether a side of a footprint that faces the way it slides meets the wall, with a hundredth of a square to spare.
pub fn front_meets([from, to]: [Square; 2], width: i32, wall: Wall) -> bool {
    let [near, far] = [SQUARE / 100, i128::from(width) * SQUARE - SQUARE / 100];
    let sides = [
        (to.x < from.x, [[near, near], [near, far]]),
        (to.x > from.x, [[far, near], [far, far]]),
        (to.y < from.y, [[near, near], [far, near]]),
        (to.y > from.y, [[near, far], [far, far]]),
    ];
    sides
        .into_iter()
        .filter(|&(leads, _)| leads)
        .any(|(_, [a, b])| {
            let spot = |at: Square, [x, y]: Spot| {
                [i128::from(at.x) * SQUARE + x, i128::from(at.y) * SQUARE + y]
            };
            let swept = [spot(from, a), spot(from, b), spot(to, b), spot(to, a)];
            let edges = [0, 1, 2, 3].map(|corner| [swept[corner], swept[(corner + 1) % 4]]);
            let is_inside = edges
                .map(|[a, b]| turn(a, b, wall[0]))
                .iter()
                .sum::<i128>()
                .abs()
                == 4;
            is_inside || edges.iter().any(|&edge| touch(edge, wall))
        })
}

pub fn touches([from, to]: [Corner; 2], wall: Wall) -> bool {
    touch([from.at, to.at], wall)
}

fn in_grains(spot: Spot) -> Spot {
    spot.map(|value| value / GRAIN)
}

/// In 256ths of a foot.
fn ticks(feet: f64) -> i128 {
    assert!(
        (feet * 256.0 - (feet * 256.0).round()).abs() < 1e-6,
        "{feet} ft is too fine for the oracle"
    );
    (feet * 256.0).round() as i128
}

/// Whether a line with its ends at these heights is below `top` where it meets the wall. Running along the wall is
/// meeting it only if `along`.
pub fn passes_below(
    line: [Corner; 2],
    heights: [f64; 2],
    wall: Wall,
    top: f64,
    along: bool,
) -> bool {
    if !touches(line, wall) {
        return false;
    }
    let [a, b] = line.map(|end| in_grains(end.at));
    let [c, d] = wall.map(in_grains);
    let [start, end] = heights.map(|height| ticks(height) - ticks(top));
    let off =
        |spot: Spot| ((d[0] - c[0]) * (spot[1] - c[1]) - (d[1] - c[1]) * (spot[0] - c[0])).abs();
    if off(a) + off(b) > 0 {
        // The wall divides the line in the ratio of its distances from the ends.
        return start * off(b) + end * off(a) < 0;
    }
    let within = |axis: usize| [a[axis], b[axis], c[axis].min(d[axis]), c[axis].max(d[axis])];
    let [start, end] = [start, end].map(|it| it << 32);
    along && some_part_within(&[within(0), within(1), [start, end, -(1 << 60), -1]])
}

/// Whether a line with its ends at these heights passes through the inside of a box over a footprint.
pub fn enters_box(
    line: [Corner; 2],
    heights: [f64; 2],
    (corner, sides): Rectangle,
    span: [f64; 2],
) -> bool {
    let [start, end, bottom, top] =
        [heights[0], heights[1], span[0], span[1]].map(|feet| ticks(feet) << 40);
    let [x, y] = [(0, corner.x), (1, corner.y)].map(|(axis, low)| {
        [
            line[0].at[axis],
            line[1].at[axis],
            i128::from(low) * SQUARE + 1,
            i128::from(low + sides[axis]) * SQUARE - 1,
        ]
    });
    some_part_within(&[x, y, [start, end, bottom + 1, top - 1]])
}

/// For a wall that is straight or at 45 degrees, so that every cut is on a grain.
pub fn cut_at_grid_lines([from, to]: Wall) -> impl Iterator<Item = Wall> {
    let way = [0, 1].map(|axis| (to[axis] - from[axis]).signum());
    let length = (to[0] - from[0]).abs().max((to[1] - from[1]).abs());
    let at = move |far: i128| [from[0] + way[0] * far, from[1] + way[1] * far];
    assert_eq!(
        at(length),
        to,
        "the oracle does not know a low wall at this angle"
    );
    let lines =
        (-20..40).flat_map(|line| [0, 1].map(|axis| (line * SQUARE - from[axis]) * way[axis]));
    let mut cuts: Vec<i128> = lines
        .filter(|far| (0..length).contains(far))
        .chain([0, length])
        .collect();
    cuts.sort_unstable();
    cuts.dedup();
    (1..cuts.len()).map(move |index| [at(cuts[index - 1]), at(cuts[index])])
}

/// The squares just round the middle of the wall: one, two or four different ones.
pub fn squares_at_middle([a, b]: Wall) -> [Square; 4] {
    [[1, 1], [1, -1], [-1, 1], [-1, -1]].map(|off: Spot| {
        let [x, y] =
            [0, 1].map(|axis| (a[axis] + b[axis] + off[axis]).div_euclid(2 * SQUARE) as i32);
        Square::new(x, y)
    })
}

/// In whole millionths of a square, from the nearest edge of a footprint to a wall that is straight or at 45 degrees.
pub fn gap(wall: Wall, (corner, sides): Rectangle) -> i128 {
    // In halves of a grain, on one of which the nearest point of such a wall lies.
    let [a, b] = wall.map(|end| in_grains(end).map(|value| 2 * value));
    let low = [corner.x, corner.y].map(|value| i128::from(value) * 2_000_000);
    let squared = |far: i128| -> i128 {
        let off = |axis: usize| {
            let at = a[axis] + (b[axis] - a[axis]).signum() * far;
            at - at.clamp(low[axis], low[axis] + i128::from(sides[axis]) * 2_000_000)
        };
        off(0).pow(2) + off(1).pow(2)
    };
    // The distance falls and then rises along the wall.
    let mut near = 0;
    let mut far = (b[0] - a[0]).abs().max((b[1] - a[1]).abs());
    while near < far {
        let middle = i128::midpoint(near, far);
        if squared(middle + 1) < squared(middle) {
            near = middle + 1;
        } else {
            far = middle;
        }
    }
    squared(near).isqrt() / 2
}
