//! Lines that have height, against floors, low walls and creatures.

use armspan::{Square, Wheel};

use super::geometry::{
    Corner, Wall, corners, enters, enters_box, gap, is_clear, passes_below, touches,
};
use super::height::Ridge;
use super::{Figure, World};

/// As `gap` measures.
const THIRTY_FEET: i128 = 6_000_000;

/// The lines from an attacker to a target.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub world: &'a World,
    pub attacker: Figure,
    pub target: Figure,
}

impl World {
    pub(super) fn view(&self, attacker: Figure, target: Figure) -> View<'_> {
        View {
            world: self,
            attacker,
            target,
        }
    }

    /// Of the bottom and the top of its cube.
    fn cube_heights(&self, figure: Figure) -> [f64; 2] {
        let feet = figure.feet.as_feet() + self.saddle(figure);
        [feet, feet + f64::from(5 * figure.width)]
    }
}

impl View<'_> {
    fn ends(self) -> [f64; 2] {
        self.world.cube_heights(self.target)
    }

    /// The heights at the ends of a line from the top of the attacker's cube. Neither is above the ceiling.
    fn slope(self, end: f64) -> [f64; 2] {
        [self.world.cube_heights(self.attacker)[1], end].map(|height| height.min(self.world.roof()))
    }

    /// Those of the ridges that `count` whose top the line is below.
    fn above(self, line: [Corner; 2], end: f64, count: impl Fn(&Ridge) -> bool) -> Vec<Wall> {
        let is_above = |ridge: &&Ridge| {
            let top = if ridge.top >= self.world.roof() {
                1e4
            } else {
                ridge.top
            };
            passes_below(line, self.slope(end), ridge.line, top, ridge.wall.is_some())
        };
        self.world
            .ridges
            .iter()
            .filter(is_above)
            .filter(|it| count(it))
            .map(|it| it.line)
            .collect()
    }

    fn is_clear(self, line: [Corner; 2], end: f64, count: impl Fn(&Ridge) -> bool) -> bool {
        is_clear(
            line[0],
            line[1],
            &[&self.world.walls[..], &self.above(line, end, count)].concat(),
        )
    }

    /// Whether the lines to the top and the bottom of a corner both miss the walls, and the ridges that `count`.
    pub fn is_open(self, line: [Corner; 2], count: impl Fn(&Ridge) -> bool) -> bool {
        self.ends()
            .into_iter()
            .all(|end| self.is_clear(line, end, &count))
    }

    /// Whether any line between two of their squares is clear.
    pub fn sees(self, from: Square, to: Square) -> bool {
        let walls = &self.world.walls;
        from == to
            || (walls.is_empty() && self.world.ridges.is_empty())
            || self.has_a_line(corners(from, walls), corners(to, walls))
    }

    pub fn has_a_line(self, starts: [Corner; 4], ends: [Corner; 4]) -> bool {
        let is_clear = |line| {
            self.ends()
                .into_iter()
                .rev()
                .any(|end| self.is_clear(line, end, |_| true))
        };
        starts
            .iter()
            .any(|&a| ends.iter().any(|&b| is_clear([a, b])))
    }

    pub fn sees_square(self, to: Square) -> bool {
        self.attacker.squares().any(|from| self.sees(from, to))
    }

    pub fn is_level(self) -> bool {
        (self.ends()[0] - self.world.cube_heights(self.attacker)[0]).abs() < 1e-9
    }

    pub fn meets(self, line: [Corner; 2], other: Figure) -> bool {
        let passes = |end| {
            enters_box(
                line,
                self.slope(end),
                other.body,
                self.world.cube_heights(other),
            )
        };
        enters(line[0], line[1], other.body)
            && if self.is_level() {
                other.is_level_with(self.target)
            } else {
                self.ends().into_iter().any(passes)
            }
    }

    /// Whether it is a wall that is nothing to a blow of the attacker's.
    pub fn is_struck_over(self, ridge: &Ridge) -> bool {
        ridge.wall.is_some_and(|height| {
            height <= self.world.stature(self.attacker.who, self.attacker.size) / 8.0
        })
    }

    /// For a ridge that blocks the line. A floor is as near as the nearest of its edges that the line meets.
    pub fn gives_cover(self, line: [Corner; 2], ridge: &Ridge) -> bool {
        let Self {
            world,
            attacker,
            target,
        } = self;
        let is_part = |it: &&Ridge| {
            let is_same_floor = ridge.wall.is_none()
                && Ridge {
                    line: ridge.line,
                    ..**it
                } == *ridge;
            *it == ridge || (is_same_floor && touches(line, it.line))
        };
        let [from_attacker, from_target] = [attacker, target].map(|figure| {
            world
                .ridges
                .iter()
                .filter(is_part)
                .map(|it| gap(it.line, figure.body))
                .min()
                .unwrap()
        });
        let height = ridge.top - self.ends()[0].min(world.cube_heights(attacker)[0]);
        let is_by_target = from_target <= from_attacker.min(THIRTY_FEET);
        if !world.is_niche() {
            return is_by_target || height > world.stature(target.who, target.size) / 2.0;
        }
        let is_a_full_wall = ridge.top >= self.ends()[1].max(world.cube_heights(attacker)[1]);
        let larger_space = f64::from(5 * attacker.width.max(target.width));
        is_a_full_wall
            || (is_by_target && from_attacker <= THIRTY_FEET && height >= larger_space / 2.0)
    }

    /// Whether ridges hide the middle of a wheel from every corner of the attacker's, at the nearest corner of each square.
    pub fn hides(self, wheel: Wheel, squares: &[Square]) -> bool {
        let Self {
            world,
            attacker,
            target,
        } = self;
        let middle = self.ends()[0] + world.middle_of(target, wheel);
        let is_hidden = |from: Corner, square: Square| {
            let to = corners(square, &world.walls)
                .into_iter()
                .min_by_key(|&to| from.squared_distance(to))
                .unwrap();
            !is_clear(
                from,
                to,
                &self.above([from, to], middle, |it| !self.is_struck_over(it)),
            )
        };
        let mut starts = attacker
            .squares()
            .flat_map(|square| corners(square, &world.walls));
        !world.ridges.is_empty()
            && !attacker.squares().any(|square| target.holds(square))
            && starts.all(|from| squares.iter().all(|&square| is_hidden(from, square)))
    }
}
