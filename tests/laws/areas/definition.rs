//! An area over level ground, worked out one cube at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::FRAC_1_SQRT_2;

use armspan::{AreaQuestion, AreaShape, Length, Rules, Setup, Square, Token};

use super::SIDE;
use crate::oracle::geometry::{Wall, corners, is_clear, sweep_touches, wall};
use crate::oracle::squares;
use crate::scenes::point;

type Cube = [i32; 3];

/// No area of these laws gets higher.
const LAYERS: i32 = 11;

fn layer(height: Length) -> i32 {
    height.as_feet() as i32 / 5
}

fn is_on_map([x, y, z]: Cube) -> bool {
    (0..SIDE).contains(&x) && (0..SIDE).contains(&y) && z >= 0
}

fn all_cubes() -> impl Iterator<Item = Cube> {
    squares(Square::new(0, 0), [SIDE; 2]).flat_map(|at| (0..LAYERS).map(move |z| [at.x, at.y, z]))
}

fn cubes_of(token: &Token) -> Vec<Cube> {
    let mut cubes = Vec::new();
    for at in squares(token.occupies_at, token.occupies) {
        for up in 0..token.width {
            cubes.push([at.x, at.y, layer(token.feet_ft) + up]);
        }
    }
    cubes
}

/// The steps to the 26 neighbours of a cube.
fn steps() -> impl Iterator<Item = Cube> {
    let all = (0..27).map(|code| [code % 3 - 1, code / 3 % 3 - 1, code / 9 - 1]);
    all.filter(|&step| step != [0; 3])
}

fn axes(step: Cube) -> i32 {
    step.map(i32::abs).iter().sum()
}

fn cosine(a: [f64; 3], b: Cube) -> f64 {
    let b = b.map(f64::from);
    let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()
}

/// With every second diagonal double.
fn length(sides: Cube) -> i32 {
    let mut sides = sides.map(i32::abs);
    sides.sort_unstable();
    sides[2] + sides[1] / 2
}

/// Only `wheel` counts every diagonal as one square.
pub fn squares_between(rules: Rules, a: &Token, b: &Token) -> i32 {
    let mut least = i32::MAX;
    for from in cubes_of(a) {
        for to in cubes_of(b) {
            let [x, y, z] = [0, 1, 2].map(|axis| (to[axis] - from[axis]).abs());
            least = least.min(match rules {
                Rules::Wheel => x.max(y).max(z),
                _ => length([x, y, z]),
            });
        }
    }
    least
}

pub struct Definition<'a> {
    question: &'a AreaQuestion,
    is_niche: bool,
    origin: Cube,
    size: i32,
    walls: Vec<Wall>,
}

impl<'a> Definition<'a> {
    pub fn new(setup: &Setup, question: &'a AreaQuestion) -> Self {
        let at = question.at.unwrap();
        let walls = setup.map.walls.iter().map(|line| wall(line[0], line[1]));
        Self {
            question,
            is_niche: setup.rules == Rules::Chart,
            origin: [at.x, at.y, question.elevation.map_or(0, layer)],
            size: layer(question.feet),
            walls: walls.collect(),
        }
    }

    /// One set of cubes, or for what runs along a grid line, one for each row.
    pub fn choices(&self) -> Vec<BTreeSet<Cube>> {
        let burst = || all_cubes().filter(|&cube| self.is_near(cube) && self.is_seen(cube));
        match self.question.shape {
            AreaShape::Burst => vec![burst().collect()],
            AreaShape::Spread => vec![burst().chain(self.spread()).collect()],
            AreaShape::Cylinder => {
                vec![all_cubes().filter(|&it| self.is_in_cylinder(it)).collect()]
            }
            AreaShape::Cone if self.size == 3 && axes(self.facing()) == 1 => {
                let firsts = self.first_cubes(self.facing()).into_iter();
                firsts.map(|first| self.book_cone(first)).collect()
            }
            AreaShape::Cone => vec![burst().filter(|&cube| self.is_ahead(cube)).collect()],
            _ => {
                let firsts = self.first_cubes(self.way()).into_iter();
                firsts.map(|first| self.line(first)).collect()
            }
        }
    }

    pub fn is_sloped(&self) -> bool {
        match self.question.shape {
            AreaShape::Cone => self.facing()[2] != 0,
            AreaShape::Line => self.way()[2] != 0,
            _ => false,
        }
    }

    /// The squares that an answer lists.
    pub fn shown(&self, cubes: &BTreeSet<Cube>) -> BTreeSet<Square> {
        let any_layer = self.is_sloped() || self.question.shape == AreaShape::Cylinder;
        let shown = cubes
            .iter()
            .filter(|it| any_layer || it[2] == self.origin[2]);
        shown.map(|&[x, y, _]| Square::new(x, y)).collect()
    }

    /// Each by name, and whether it has cover.
    pub fn caught(&self, cubes: &BTreeSet<Cube>, tokens: &[Token]) -> BTreeSet<(String, bool)> {
        let mut caught = BTreeSet::new();
        for token in tokens {
            if cubes_of(token).iter().any(|cube| cubes.contains(cube)) {
                caught.insert((token.name.clone(), self.has_cover(token)));
            }
        }
        caught
    }

    /// The squares on the map that have a corner at the origin, and which corner.
    fn sources(&self) -> Vec<(Square, usize)> {
        let [x, y, _] = self.origin;
        let around = [[x, y], [x, y - 1], [x - 1, y], [x - 1, y - 1]];
        let mut sources = Vec::new();
        for (corner, [x, y]) in around.into_iter().enumerate() {
            if is_on_map([x, y, 0]) {
                sources.push((Square::new(x, y), corner));
            }
        }
        sources
    }

    fn is_near(&self, cube: Cube) -> bool {
        let far_side = |line: i32, cell: i32| (cell - line).abs().max((cell + 1 - line).abs());
        length([0, 1, 2].map(|axis| far_side(self.origin[axis], cube[axis]))) <= self.size
    }

    /// For each source, whether each of its lines to the corners of a rectangle is clear.
    fn lines(&self, first: Square, last: Square) -> Vec<[bool; 4]> {
        let corner = |square: Square, corner: usize| corners(square, &self.walls)[corner];
        let ends = [
            corner(first, 0),
            corner(Square::new(first.x, last.y), 1),
            corner(Square::new(last.x, first.y), 2),
            corner(last, 3),
        ];
        let mut fans = Vec::new();
        for (square, which) in self.sources() {
            fans.push(ends.map(|end| is_clear(corner(square, which), end, &self.walls)));
        }
        fans
    }

    fn is_seen(&self, [x, y, _]: Cube) -> bool {
        let square = Square::new(x, y);
        self.lines(square, square).as_flattened().contains(&true)
    }

    fn is_in_cylinder(&self, cube @ [x, y, z]: Cube) -> bool {
        let start = self.origin[2];
        let height = self.question.height.map_or(LAYERS, layer);
        if !self.is_near([x, y, start]) {
            return false;
        }
        if self.is_niche {
            return (start..start + height).contains(&z) && self.is_seen(cube);
        }
        self.question.elevation.is_none() || (start - height..start).contains(&z)
    }

    fn way(&self) -> Cube {
        let toward = self.question.toward.unwrap();
        let [x, y, z] = self.origin;
        let rise = toward.elevation.map_or(0, |end| layer(end) - z);
        [toward.at.x - x, toward.at.y - y, rise]
    }

    fn facing(&self) -> Cube {
        let way = self.way().map(f64::from);
        let nearest = steps().max_by(|&a, &b| cosine(way, a).total_cmp(&cosine(way, b)));
        nearest.unwrap()
    }

    fn is_ahead(&self, cube: Cube) -> bool {
        let facing = self.facing();
        let mut centre = [0, 1, 2].map(|axis| f64::from(cube[axis] - self.origin[axis]) + 0.5);
        let touches_origin = centre.iter().all(|side| side.abs() < 1.0);
        if touches_origin && (0..3).all(|axis| centre[axis] * f64::from(facing[axis]) >= 0.0) {
            return true;
        }
        if facing[2] == 0 && cube[2] == self.origin[2] {
            centre[2] = 0.0;
        }
        cosine(centre, facing) >= FRAC_1_SQRT_2 - 1e-9
    }

    /// The cubes at the origin that a way may start in. A level one keeps to the origin's layer.
    fn first_cubes(&self, way: Cube) -> Vec<Cube> {
        let [x, y, z] = self.origin;
        let sides = |line: i32, along: i32| match along.signum() {
            1 => vec![line],
            -1 => vec![line - 1],
            _ => vec![line, line - 1],
        };
        let mut cubes = Vec::new();
        for x in sides(x, way[0]) {
            for y in sides(y, way[1]) {
                cubes.push([x, y, sides(z, way[2])[0]]);
            }
        }
        cubes
    }

    /// A first cube, and a block of 3 by 3 at each of the next two steps.
    fn book_cone(&self, first: Cube) -> BTreeSet<Cube> {
        let facing = self.facing();
        let across = steps().filter(|step| (0..3).all(|axis| step[axis] * facing[axis] == 0));
        let mut cubes = BTreeSet::from([first]);
        for aside in across.chain([[0; 3]]) {
            for ahead in 1..=2 {
                cubes
                    .insert([0, 1, 2].map(|axis| first[axis] + ahead * facing[axis] + aside[axis]));
            }
        }
        cubes.retain(|&cube| is_on_map(cube) && self.is_seen(cube));
        cubes
    }

    /// Every cube that some walk of so many squares gets to, with every second diagonal double.
    fn spread(&self) -> BTreeSet<Cube> {
        let mut costs: BTreeMap<(Cube, bool), i32> = BTreeMap::new();
        for (at, _) in self.sources() {
            for z in [self.origin[2], (self.origin[2] - 1).max(0)] {
                costs.insert(([at.x, at.y, z], true), 1);
            }
        }
        for cost in 1..self.size {
            for ((from, dear), _) in costs.clone().into_iter().filter(|&(_, it)| it == cost) {
                for step in steps() {
                    let to = [0, 1, 2].map(|axis| from[axis] + step[axis]);
                    if !is_on_map(to) || self.is_walled_off(from, to) {
                        continue;
                    }
                    let diagonal = axes(step) > 1;
                    let known = costs.entry((to, dear != diagonal)).or_insert(i32::MAX);
                    *known = (*known).min(cost + 1 + i32::from(diagonal && dear));
                }
            }
        }
        costs.retain(|_, cost| *cost <= self.size);
        costs.into_keys().map(|(cube, _)| cube).collect()
    }

    fn is_walled_off(&self, from: Cube, to: Cube) -> bool {
        let from = Square::new(from[0], from[1]);
        let to = Square::new(to[0], to[1]);
        self.walls
            .iter()
            .any(|&wall| sweep_touches(from, to, 1, wall))
    }

    /// By small steps along it, until one meets a wall or the floor.
    fn line(&self, first: Cube) -> BTreeSet<Cube> {
        let way = self.way();
        // Each crossing of a grid line is at a multiple of this.
        let stride = 1.0 / f64::from(way.map(|along| along.abs().max(1)).iter().product::<i32>());
        let after = |strides: f64| {
            [0, 1, 2].map(|axis| match way[axis] {
                0 => f64::from(first[axis]) + 0.5,
                along => f64::from(self.origin[axis]) + f64::from(along) * stride * strides,
            })
        };
        let mut cubes = BTreeSet::new();
        for step in 0.. {
            let cube = after(f64::from(step) + 0.5).map(|side| side.floor() as i32);
            if !is_on_map(cube) || !self.is_near(cube) {
                break;
            }
            cubes.insert(cube);
            let [x, y, _] = after(f64::from(step + 1));
            let end = wall(point(x, y), point(x, y))[0];
            let is_on = |[a, b]: &Wall| (0..2).all(|axis| (a[axis]..=b[axis]).contains(&end[axis]));
            if self.walls.iter().any(is_on) {
                break;
            }
        }
        cubes
    }

    fn has_cover(&self, token: &Token) -> bool {
        let shape = self.question.shape;
        if shape == AreaShape::Spread || (shape == AreaShape::Cylinder && !self.is_niche) {
            return false;
        }
        let within = |at: i32, line: i32| at.clamp(line - self.size, line + self.size - 1);
        let within =
            |at: Square| Square::new(within(at.x, self.origin[0]), within(at.y, self.origin[1]));
        let body: Vec<Square> = squares(token.occupies_at, token.occupies)
            .map(within)
            .collect();
        let mut fans = self.lines(body[0], body[body.len() - 1]);
        if self.is_niche {
            fans.extend(body.iter().flat_map(|&square| self.lines(square, square)));
        }
        fans.iter().all(|fan| fan.contains(&false))
    }
}
