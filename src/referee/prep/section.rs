//! What a vertical cut through an attacker and its target meets. It is for drawing, and no ruling depends on it.

use std::collections::BTreeSet;

use crate::encounter::Barrier;
use crate::error::Error;
use crate::grid::{Area, Budgeted, BudgetedSearch, Point, Segment, Square};
use crate::referee::scene::Inquiry;
use crate::referee::{AttackQuestion, Referee};
use crate::rules::creature::height;
use crate::rules::{Combatant, Levels, Melee, Silhouette, Weapon, Wheel, distance};
use crate::units::Length;

/// Where something starts and ends along the cut, in feet. The attacker comes before its target.
pub(crate) type Span = [f64; 2];

pub(crate) struct Section<'a> {
    /// Each square that the cut crosses, in order, from one edge of the map to the other.
    pub ground: Vec<Ground>,
    pub walls: Vec<(f64, Barrier)>,
    /// Where each low wall is, its top above floor 0, and its own height.
    pub low_walls: Vec<(f64, Length, Length)>,
    pub ceiling: Option<Length>,
    /// The attacker, the target, then whoever else is on the cut.
    pub bodies: Vec<Standing<'a>>,
    pub envelope: Vec<Covered>,
    pub levels: Option<Levels<'a>>,
    /// The target's wheels that a low wall or a ledge hides.
    pub hidden: BTreeSet<Wheel>,
}

pub(crate) struct Ground {
    pub span: Span,
    pub floor: Length,
    pub solid: bool,
    square: Square,
}

pub(crate) struct Standing<'a> {
    pub combatant: &'a Combatant,
    pub silhouette: Silhouette,
    /// Its space.
    pub span: Span,
    /// Its height against obstacles.
    pub stature: Length,
}

/// A column of air over one square that the attack covers, or that is in its dead zone.
pub(crate) struct Covered {
    pub span: Span,
    pub heights: [Length; 2],
    pub dead: bool,
}

impl Referee {
    pub(crate) fn section(
        &self,
        attacker: &str,
        target: &str,
        with: Option<&str>,
    ) -> Result<Section<'_>, Error> {
        let inquiry = self.inquiry();
        let terrain = self.terrain();
        let pair = inquiry.pair(attacker, target)?;
        let question = AttackQuestion {
            with: with.map(str::to_owned),
            ..AttackQuestion::new(attacker, target)
        };
        let weapon = self.weapon_in(&question)?;
        let [from, to] = pair.map(|it| it.silhouette());
        let melee = Melee {
            weapon: &weapon,
            from: &from,
            to: &to,
        };
        let cut = Cut::through(from.block.area, to.block.area);
        let levels = self.rules().levels(melee);
        let ground = |(span, square)| Ground {
            span,
            square,
            floor: terrain.floor_under(Area::of(square), &inquiry.budget),
            solid: terrain.passage.is_solid(square),
        };
        let ground: Vec<Ground> = cut.squares(terrain.extent).map(ground).collect();
        let others = self
            .combatants()
            .iter()
            .filter(|it| pair.iter().all(|one| one.id != it.id));
        let standing = |combatant| {
            let silhouette = Combatant::placed(combatant).silhouette();
            let stature = height::stature(self.rules(), silhouette.size, silhouette.shape);
            Some(Standing {
                combatant,
                silhouette,
                span: cut.across(combatant.area())?,
                stature,
            })
        };
        let mut envelope = Vec::new();
        for ground in ground.iter().filter(|it| !weapon.ranged && !it.solid) {
            envelope.extend(match &levels {
                Some(levels) => in_levels(&inquiry, levels, &weapon, ground)?
                    .into_iter()
                    .collect(),
                None => in_cubes(&inquiry, pair[0], &weapon, ground)?,
            });
        }
        let hidden = Wheel::ALL
            .iter()
            .copied()
            .all_where(|&wheel| Ok(inquiry.hider(melee, wheel)?.is_some()))?;
        let walls = terrain
            .walls
            .all()
            .iter()
            .copied()
            .filter(|it| !matches!(it.label, Barrier::Solid(_)));
        let windows = terrain.windows.all().iter().copied();
        let low_walls = terrain.relief.all().iter();
        Ok(Section {
            ground,
            walls: walls
                .chain(windows)
                .filter_map(|it| Some((cut.meets(it.segment)?, it.label)))
                .collect(),
            low_walls: low_walls
                .filter_map(|it| Some((cut.meets(it.segment)?, it.label.top, it.label.wall?)))
                .collect(),
            ceiling: terrain.ceiling,
            bodies: pair
                .into_iter()
                .chain(others)
                .filter_map(standing)
                .collect(),
            envelope,
            levels,
            hidden: hidden.into_iter().collect(),
        })
    }
}

/// The cubes over one square that the attack gets to, and those of its dead zone.
fn in_cubes(
    inquiry: &Inquiry<'_>,
    attacker: &Combatant,
    weapon: &Weapon,
    ground: &Ground,
) -> Budgeted<Vec<Covered>> {
    let from = attacker.silhouette();
    let range = inquiry.rules.squares_at_most(weapon.reach);
    let mut columns: Vec<Covered> = Vec::new();
    if !from.block.area.widened(range).holds(ground.square) {
        return Ok(columns);
    }
    for layer in
        (from.block.base - range).max(ground.floor.count(Length::SQUARE))..from.block.top() + range
    {
        let heights = [layer, layer + 1].map(Length::squares);
        let cube = Silhouette::bare_square().moved(Area::of(ground.square), heights[0]);
        let Some(envelope) = inquiry.envelope(attacker.placed(), weapon, &cube, None)? else {
            continue;
        };
        if envelope.is_within(cube.block) && inquiry.is_exposed(&from, &cube, None)? {
            let dead = !envelope.covers(cube.block);
            match columns
                .last_mut()
                .filter(|last| last.dead == dead && last.heights[1] == heights[0])
            {
                Some(last) => last.heights[1] = heights[1],
                None => columns.push(Covered {
                    span: ground.span,
                    heights,
                    dead,
                }),
            }
        }
    }
    Ok(columns)
}

/// The attacker's levels over one square that leave it enough reach to get there.
fn in_levels(
    inquiry: &Inquiry<'_>,
    levels: &Levels<'_>,
    weapon: &Weapon,
    ground: &Ground,
) -> Budgeted<Option<Covered>> {
    const MOST_LEVELS: i32 = 256;
    let rules = inquiry.rules;
    let from = &levels.attacker;
    let cube = |feet| Silhouette::bare_square().moved(Area::of(ground.square), feet);
    let offset = rules.offset(from.block, cube(from.feet).block);
    let gets_there = |&beyond: &i32| {
        let left = (weapon.reach.length - levels.cost_of_a_level() * beyond).floor_to_half_foot();
        levels
            .squares_reached(left)
            .is_some_and(|far| distance::is_within(rules, Length::squares(far), offset))
    };
    let Some(beyond) = (0..MOST_LEVELS).take_while(gets_there).last() else {
        return Ok(None);
    };
    let (lowest, highest) = levels.free_band();
    let beyond = i64::from(beyond);
    let heights = [lowest - beyond, highest + beyond + 1]
        .map(|level| levels.target.feet + levels.level_height(from.size) * level as i32);
    let is_seen = inquiry.is_exposed(from, &cube(heights[1] - Length::SQUARE), None)?;
    Ok(is_seen.then_some(Covered {
        span: ground.span,
        heights,
        dead: false,
    }))
}

/// A line on the map.
struct Cut {
    /// In squares.
    origin: [f64; 2],
    /// Squares to a foot along it.
    way: [f64; 2],
}

/// Less of a square than this many feet is only its corner.
const SLIVER: f64 = 1e-6;

impl Cut {
    /// Through the middles of the nearest squares of two spaces, so along a row or column if they share one.
    fn through(from: Area, to: Area) -> Self {
        let nearest = |[start, end]: [i32; 2], [other_start, other_end]: [i32; 2]| {
            let shared = (start.max(other_start) + end.min(other_end) - 1).div_euclid(2);
            [
                shared.clamp(start, end - 1),
                shared.clamp(other_start, other_end - 1),
            ]
        };
        let [x, y] = [
            nearest([from.x, from.right()], [to.x, to.right()]),
            nearest([from.y, from.bottom()], [to.y, to.bottom()]),
        ];
        let towards = match [x[1] - x[0], y[1] - y[0]] {
            [0, 0] if to.x + to.right() < from.x + from.right() => [-1.0, 0.0],
            [0, 0] => [1.0, 0.0],
            towards => towards.map(f64::from),
        };
        let feet = towards[0].hypot(towards[1]) * Length::SQUARE.as_feet();
        Self {
            origin: Point::centre(Square::new(x[0], y[0])).coordinates(),
            way: towards.map(|part| part / feet),
        }
    }

    /// Where it crosses a grid line of one axis: at an infinity, if it runs beside it.
    fn at(&self, axis: usize, line: i32) -> f64 {
        (f64::from(line) - self.origin[axis]) / self.way[axis]
    }

    fn across(&self, area: Area) -> Option<Span> {
        let [[a, b], [c, d]] = [(0, [area.x, area.right()]), (1, [area.y, area.bottom()])]
            .map(|(axis, lines)| lines.map(|line| self.at(axis, line)));
        let [start, end] = [a.min(b).max(c.min(d)), a.max(b).min(c.max(d))];
        (end - start > SLIVER).then_some([start, end])
    }

    fn squares(&self, extent: Area) -> impl Iterator<Item = (Span, Square)> {
        let lines = (0..=extent.width)
            .map(|x| self.at(0, x))
            .chain((0..=extent.height).map(|y| self.at(1, y)));
        let mut lines: Vec<f64> = lines.filter(|at| at.is_finite()).collect();
        lines.sort_by(f64::total_cmp);
        let spans = (1..lines.len()).map(move |index| [lines[index - 1], lines[index]]);
        let with_square = |[start, end]: Span| {
            let [x, y] = [0, 1].map(|axis| {
                (self.origin[axis] + self.way[axis] * start.midpoint(end)).floor() as i32
            });
            ([start, end], Square::new(x, y))
        };
        spans
            .filter(|[start, end]| end - start > SLIVER)
            .map(with_square)
            .filter(move |it| extent.holds(it.1))
    }

    fn meets(&self, segment: Segment) -> Option<f64> {
        let [across, down] = self.way;
        let [(from, from_aside), (to, to_aside)] = [segment.from, segment.to].map(|end| {
            let [x, y] = [0, 1].map(|axis| end.coordinates()[axis] - self.origin[axis]);
            (
                (x * across + y * down) / (across * across + down * down),
                x * down - y * across,
            )
        });
        let share = from_aside / (from_aside - to_aside);
        (-SLIVER..=1.0 + SLIVER)
            .contains(&share)
            .then_some(from + (to - from) * share)
    }
}
