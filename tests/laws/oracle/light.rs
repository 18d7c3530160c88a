//! Light, fog and ground under `pf1`, square by square, on a level map whose walls lie along the grid.

use std::collections::BTreeMap;

use armspan::{Concealment, Creature, Length, LightLevel, Setup, Square, Zone};

use super::geometry::{Wall, corners, is_clear, sweep_touches, wall};
use super::{size_of, squares, width_of};

pub struct Night<'a> {
    setup: &'a Setup,
    walls: Vec<Wall>,
    /// Each zone's kind and squares.
    zones: Vec<(&'a str, Vec<Square>)>,
}

pub fn space(creature: &Creature) -> impl Iterator<Item = Square> + Clone + use<> {
    squares(creature.at, [width_of(size_of(creature)); 2])
}

fn feet(across: i32, down: i32) -> Length {
    let [across, down] = [across.abs(), down.abs()];
    Length::feet(5 * (across.max(down) + across.min(down) / 2))
}

fn apart(a: impl Iterator<Item = Square>, b: &[Square]) -> Length {
    let each = a.flat_map(|a| b.iter().map(move |b| feet(a.x - b.x, a.y - b.y)));
    each.min().unwrap()
}

fn intersections(square: Square) -> impl Iterator<Item = Square> + Clone {
    squares(square, [2, 2])
}

/// Whether a line between two intersections enters the square or runs along a side of it. It is tried at the middle of
/// each of so many equal parts that it crosses grid lines only between them.
fn passes(from: Square, to: Square, square: Square) -> bool {
    let [across, down] = [to.x - from.x, to.y - from.y];
    let halves = 2 * across.abs().max(1) * down.abs().max(1);
    let is_on = |start: i32, run: i32, low: i32, at: i32| {
        (low * halves..=(low + 1) * halves).contains(&(start * halves + run * at))
    };
    let mut middles = (1..halves).step_by(2);
    from != to
        && middles
            .any(|at| is_on(from.x, across, square.x, at) && is_on(from.y, down, square.y, at))
}

impl<'a> Night<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        let ends = setup.map.walls.iter().flat_map(|line| line.windows(2));
        let mut night = Self {
            setup,
            walls: ends.map(|ends| wall(ends[0], ends[1])).collect(),
            zones: Vec::new(),
        };
        for zone in &setup.map.zones {
            let covered = night.covered_by(zone);
            night.zones.push((&zone.kind, covered));
        }
        night
    }

    fn map(&self) -> impl Iterator<Item = Square> + Clone + use<> {
        squares(Square::new(0, 0), self.setup.map.size)
    }

    fn round(&self, at: Square) -> Vec<Square> {
        self.map()
            .filter(|&it| intersections(it).any(|corner| corner == at))
            .collect()
    }

    /// A spread is grown a step at a time, in half squares, until nothing gets shorter.
    fn covered_by(&self, zone: &Zone) -> Vec<Square> {
        let Some(radius) = zone.radius else {
            return squares(zone.at, zone.size.unwrap()).collect();
        };
        let mut halves: BTreeMap<Square, i32> =
            self.round(zone.at).into_iter().map(|it| (it, 3)).collect();
        loop {
            let before = halves.clone();
            for (&from, &gone) in &before {
                for to in self
                    .map()
                    .filter(|to| (to.x - from.x).abs().max((to.y - from.y).abs()) == 1)
                {
                    let further = gone
                        + if to.x == from.x || to.y == from.y {
                            2
                        } else {
                            3
                        };
                    if Length::feet(further / 2 * 5) <= radius
                        && !self
                            .walls
                            .iter()
                            .any(|&wall| sweep_touches(from, to, 1, wall))
                    {
                        let known = halves.entry(to).or_insert(further);
                        *known = further.min(*known);
                    }
                }
            }
            if halves == before {
                return halves.into_keys().collect();
            }
        }
    }

    pub fn has(&self, kind: &str, square: Square) -> bool {
        self.zones
            .iter()
            .any(|(own, covered)| *own == kind && covered.contains(&square))
    }

    /// From one corner of `from`, column by column, to any of `to`.
    fn has_a_line(&self, from: Square, corner: usize, to: Square) -> bool {
        let start = corners(from, &self.walls)[corner];
        corners(to, &self.walls)
            .into_iter()
            .any(|end| is_clear(start, end, &self.walls))
    }

    /// How far each light that no wall stops is from a square, with its radius.
    fn lights_on(&self, square: Square) -> Vec<[Length; 2]> {
        let mut found = Vec::new();
        for light in &self.setup.map.lights {
            let corner_of = |it: Square| (2 * (light.at.x - it.x) + light.at.y - it.y) as usize;
            if self
                .round(light.at)
                .into_iter()
                .any(|it| self.has_a_line(it, corner_of(it), square))
            {
                let far =
                    intersections(square).map(|it| feet(it.x - light.at.x, it.y - light.at.y));
                found.push([far.max().unwrap(), light.radius]);
            }
        }
        for bearer in &self.setup.creatures {
            let shines =
                |from| from == square || (0..4).any(|corner| self.has_a_line(from, corner, square));
            if let Some(radius) = bearer.light
                && space(bearer).any(shines)
            {
                found.push([apart(space(bearer), &[square]), radius]);
            }
        }
        found
    }

    /// From 3 for bright down to 0 for dark, and -1 for what defeats darkvision.
    fn level(&self, square: Square, viewer: &Creature) -> i32 {
        let ambient = self.setup.map.light as i32;
        if self.has("deeper_darkness", square) {
            return (ambient - 2).max(-1);
        }
        if self.has("darkness", square) {
            return (ambient - 1).max(0);
        }
        let times = if viewer.senses.low_light { 2 } else { 1 };
        let mut level = if viewer.senses.low_light && ambient == 1 {
            2
        } else {
            ambient
        };
        for [distance, radius] in self.lights_on(square) {
            if distance <= radius * times {
                level = level.max(2);
            } else if distance <= radius * times * 2 {
                level = level.max((ambient + 1).min(2));
            }
        }
        level
    }

    fn brightest(&self, body: &Creature, viewer: &Creature) -> i32 {
        space(body)
            .map(|square| self.level(square, viewer))
            .max()
            .unwrap()
    }

    pub fn light(&self, viewer: &Creature, target: &Creature) -> LightLevel {
        LightLevel::ALL[self.brightest(target, viewer).max(0) as usize]
    }

    fn by_fog(&self, viewer: &Creature, target: &Creature, distance: Length) -> Concealment {
        let fog: Vec<Square> = self.map().filter(|&it| self.has("fog", it)).collect();
        let mut most_clear = 0;
        for from in space(viewer).filter(|it| !fog.contains(it)) {
            for to in space(target).filter(|it| !fog.contains(it)) {
                let is_adjacent = feet(from.x - to.x, from.y - to.y) <= Length::feet(5);
                for start in intersections(from) {
                    let is_clear = |&end: &Square| {
                        is_adjacent || !fog.iter().any(|&it| passes(start, end, it))
                    };
                    most_clear = most_clear.max(intersections(to).filter(is_clear).count());
                }
            }
        }
        match most_clear {
            4 => Concealment::None,
            0 if distance > Length::feet(5) => Concealment::Total,
            _ => Concealment::Partial,
        }
    }

    pub fn concealment(&self, viewer: &Creature, target: &Creature) -> Concealment {
        let distance = apart(space(viewer), &space(target).collect::<Vec<_>>());
        let covers = |range: Option<Length>| range.is_some_and(|range| distance <= range);
        let senses = viewer.senses;
        if covers(senses.blindsight) {
            return Concealment::None;
        }
        let by_light = match self.brightest(target, viewer) {
            _ if senses.see_in_darkness => Concealment::None,
            0 | 1 if covers(senses.darkvision) => Concealment::None,
            ..=0 => Concealment::Total,
            1 => Concealment::Partial,
            _ => Concealment::None,
        };
        let is_overgrown =
            |square| self.has("undergrowth", square) || self.has("heavy_undergrowth", square);
        let by_ground = if space(target).all(is_overgrown) {
            Concealment::Partial
        } else {
            Concealment::None
        };
        by_light
            .max(by_ground)
            .max(self.by_fog(viewer, target, distance))
    }

    /// What a straight step costs that leaves the mover where it is, and the speed that it is made at.
    pub fn step_into(&self, mover: &Creature) -> [Length; 2] {
        let touches = |kind| space(mover).any(|square| self.has(kind, square));
        let mut times = if touches("heavy_undergrowth") {
            4
        } else if touches("undergrowth") || touches("shallow_water") {
            2
        } else {
            1
        };
        let senses = mover.senses;
        let least_light = i32::from(senses.darkvision.is_none());
        let is_too_dark = !senses.see_in_darkness && self.brightest(mover, mover) < least_light;
        if (is_too_dark || touches("fog")) && senses.blindsight.is_none() {
            times *= 2;
        }
        if touches("deep_water") && mover.swim_speed.is_none() {
            times *= 4;
        }
        let is_afloat = space(mover).all(|square| self.has("deep_water", square));
        [
            Length::feet(5 * times),
            mover
                .swim_speed
                .filter(|_| is_afloat)
                .unwrap_or(mover.speed),
        ]
    }
}
