//! What a vertical cut through an attacker and its target meets. It is for drawing, and no ruling depends on it.

use std::collections::BTreeSet;

use super::cut::{Cut, Span};
use crate::encounter::Barrier;
use crate::error::Error;
use crate::grid::{Area, Budgeted, Square};
use crate::referee::scene::Inquiry;
use crate::referee::{AttackQuestion, Referee};
use crate::rules::creature::height;
use crate::rules::{Combatant, Levels, Melee, Silhouette, Weapon, Wheel, distance};
use crate::units::Length;

pub(crate) struct Section<'a> {
    /// Each square that the cut crosses, in order, from one edge of the map to the other.
    pub ground: Vec<Ground>,
    pub walls: Vec<(f64, Barrier)>,
    /// Where each low wall is, its top above floor 0, and its own height.
    pub low_walls: Vec<(f64, Length, Length)>,
    pub ceiling: Option<Length>,
    /// The attacker, the target, then whoever else is on the cut.
    pub bodies: Vec<Standing<'a>>,
    /// Those of the attacker's side and the target's.
    pub colours: [String; 2],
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
        let mut question = AttackQuestion::new(attacker, target);
        question.with = with.map(str::to_owned);
        let [attacker, target] = inquiry.pair(attacker, target)?;
        let weapon = self.weapon_in(&question)?;
        let melee = Melee {
            weapon: &weapon,
            from: &attacker.silhouette(),
            to: &target.silhouette(),
        };
        let cut = Cut::through(attacker.area(), target.area());
        let levels = self.rules().levels(melee);
        let ground = ground_on(&inquiry, &cut);
        let mut envelope = Vec::new();
        for ground in ground.iter().filter(|it| !weapon.ranged && !it.solid) {
            match &levels {
                Some(levels) => envelope.extend(in_levels(&inquiry, levels, &weapon, ground)?),
                None => envelope.extend(in_cubes(&inquiry, attacker, &weapon, ground)?),
            }
        }
        let mut hidden = BTreeSet::new();
        for &wheel in Wheel::ALL {
            if inquiry.hider(melee, wheel)?.is_some() {
                hidden.insert(wheel);
            }
        }
        let colours = self.side_colours();
        Ok(Section {
            colours: [attacker, target].map(|it| colours.colour_of(it)),
            ground,
            walls: self.walls_on(&cut),
            low_walls: self.low_walls_on(&cut),
            ceiling: self.terrain().ceiling,
            bodies: self.bodies_on(&cut, attacker, target),
            envelope,
            levels,
            hidden,
        })
    }

    fn walls_on(&self, cut: &Cut) -> Vec<(f64, Barrier)> {
        let terrain = self.terrain();
        let mut met = Vec::new();
        for wall in terrain.walls.all().iter().chain(terrain.windows.all()) {
            if !matches!(wall.label, Barrier::Solid(_))
                && let Some(at) = cut.meets(wall.segment)
            {
                met.push((at, wall.label));
            }
        }
        met
    }

    fn low_walls_on(&self, cut: &Cut) -> Vec<(f64, Length, Length)> {
        let mut met = Vec::new();
        for rise in self.terrain().relief.all() {
            if let Some(height) = rise.label.wall
                && let Some(at) = cut.meets(rise.segment)
            {
                met.push((at, rise.label.top, height));
            }
        }
        met
    }

    fn bodies_on<'a>(
        &'a self,
        cut: &Cut,
        attacker: &'a Combatant,
        target: &'a Combatant,
    ) -> Vec<Standing<'a>> {
        let others = self
            .combatants()
            .iter()
            .filter(|it| it.id != attacker.id && it.id != target.id);
        let mut bodies = Vec::new();
        for combatant in [attacker, target].into_iter().chain(others) {
            let Some(span) = cut.across(combatant.area()) else {
                continue;
            };
            let silhouette = combatant.silhouette();
            let stature = height::stature(self.rules(), silhouette.size, silhouette.shape);
            bodies.push(Standing {
                combatant,
                silhouette,
                span,
                stature,
            });
        }
        bodies
    }
}

fn ground_on(inquiry: &Inquiry<'_>, cut: &Cut) -> Vec<Ground> {
    let terrain = inquiry.terrain;
    let mut ground = Vec::new();
    for (span, square) in cut.squares(terrain.extent) {
        ground.push(Ground {
            span,
            square,
            floor: terrain.floor_under(Area::of(square), &inquiry.budget),
            solid: terrain.passage.is_solid(square),
        });
    }
    ground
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
    let lowest = (from.block.base - range).max(ground.floor.count(Length::SQUARE));
    for layer in lowest..from.block.top() + range {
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
