//! Where a maneuver moves its target: the push of a bull rush, and the pull of a grapple at reach.

use crate::grid::{Area, Budgeted, Offset, Square};
use crate::referee::scene::Inquiry;
use crate::referee::search::Mover;
use crate::rules::movement::effort::Bar;
use crate::rules::movement::sharing;
use crate::rules::roll::maneuvers::Maneuver;
use crate::rules::{Combatant, Gait, Position, Rule, Source, Why, distance};
use crate::units::Length;

/// One square of a push.
struct Shove {
    to: Position,
    fall: Length,
}

impl Inquiry<'_> {
    /// Each position straight back from the attacker, as far as walls allow. Creatures and drops are noted.
    pub(super) fn push(
        &self,
        maneuver: Maneuver<'_>,
        attacker: &Combatant,
        target: &Combatant,
        why: &mut Why,
    ) -> Vec<Square> {
        let rules = self.rules;
        let pushed = Mover::new(self, target, Gait::Forced);
        let target = pushed.combatant;
        let Some(way) = maneuver.push_direction(rules, attacker.area().bearing_of(target.area()))
        else {
            return Vec::new();
        };
        let longest = &rules.maneuvers.longest_push;
        let cite = rules.cite(Rule::Maneuvers);
        let mut here = target.position;
        let mut squares = Vec::new();
        let mut met = Vec::new();
        for steps in 1.. {
            let back = distance::of(rules, Offset::new(way.0 * steps, way.1 * steps, 0));
            if back > **longest {
                let defense = &rules.words.maneuver_defense;
                let fact = format!(
                    "it pushes 5 ft, and 5 ft more for each 5 by which the roll beats {defense}"
                );
                why.note(cite.by(longest), fact);
                break;
            }
            let shove = match self.shove(&pushed, here, way) {
                Ok(shove) => shove,
                Err(obstacle) => {
                    why.note(cite, format!("{obstacle} stops the push at {}", here.at));
                    break;
                }
            };
            here = shove.to;
            let place = format!("{back} back, at {}", here.at);
            let is_in_the_way = |it: &Combatant| {
                it.group != target.group
                    && it.position.block.overlaps(here.block)
                    && !sharing::may_join(target, it)
            };
            let others = self.gather(here.block.area, is_in_the_way);
            if let Some(other) = others.first()
                && self.ask(|rules| *rules.sharing.creatures_end_pushes)
            {
                let cite = rules.cite_setting(&rules.sharing.creatures_end_pushes);
                why.note(
                    cite,
                    format!("{place}, is {}, which ends the push", other.name()),
                );
                break;
            }
            if shove.fall > Length::ZERO {
                why.note(cite, format!("{place}, the floor drops {}", shove.fall));
            }
            for other in others {
                if !met.contains(&other.id) {
                    met.push(other.id);
                    let name = other.name();
                    let fact = format!(
                        "{place}, is {name}: pushing it too takes another check, at a penalty"
                    );
                    why.note(cite.source(Source::Pathfinder), fact);
                }
            }
            squares.push(here.at);
        }
        squares
    }

    /// The next square of a push, or the name of what stops it.
    fn shove(&self, pushed: &Mover<'_>, from: Position, way: (i32, i32)) -> Result<Shove, String> {
        let terrain = self.terrain;
        let target = pushed.combatant;
        let part = from.clear_part().shifted(way);
        if !terrain.extent.contains(part) {
            return Err("the edge of the map".to_owned());
        }
        if !terrain.passage.fits(part) || !terrain.passage.can_step(from.clear_part(), way) {
            return Err(terrain.name_barrier(from.clear_part(), part, &self.budget));
        }
        let at = from.at.shifted(way);
        let to = target.position_in(terrain, at, part, target.altitude, &self.budget);
        if !target.has_headroom(terrain, to.feet) {
            return Err("the ceiling".to_owned());
        }
        if target.is_in_a_low_wall(terrain, to, &self.budget) {
            return Err("a low wall".to_owned());
        }
        let crossing = pushed.crossing(&from, &to);
        match crossing.bar {
            Some(Bar::Floor(_) | Bar::Steep) => Err("a rise in the floor".to_owned()),
            Some(Bar::Wall(_)) => Err("a low wall".to_owned()),
            None => Ok(Shove {
                to,
                fall: crossing.effort.fall,
            }),
        }
    }

    /// For a target that is not adjacent: the open space beside the attacker that is nearest to it, if there is one.
    pub(super) fn pull(
        &self,
        attacker: &Combatant,
        target: &Combatant,
    ) -> Budgeted<Option<Square>> {
        let target = self.carrier(target);
        let own = attacker.area();
        let width = target.width;
        let start = target.position.at;
        let corners = own.widened(1).spanning(own.shifted((-width, -width)));
        let mut spaces: Vec<Square> = corners.squares().collect();
        spaces.retain(|&at| !Area::footprint(at, width).overlaps(own));
        spaces.sort_by_key(|&at| {
            let (dx, dy) = start.towards(at);
            (dx * dx + dy * dy, at.y, at.x)
        });
        for at in spaces {
            let Some(there) = self.pulled_to(at, attacker, target) else {
                continue;
            };
            let there = target.at(there);
            if self.has_room_for(there)
                && self.is_exposed(&attacker.silhouette(), &there.silhouette(), None)?
            {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    /// One who is grappled from above or below is brought level. `None` if that is in a wall, a floor or the ceiling.
    fn pulled_to(&self, at: Square, attacker: &Combatant, target: &Combatant) -> Option<Position> {
        let terrain = self.terrain;
        let whole = Area::footprint(at, target.width);
        if !terrain.passage.fits(whole) {
            return None;
        }
        let mut there = target.position_in(terrain, at, whole, target.altitude, &self.budget);
        if Offset::between(there.block, attacker.position.block).longest > 1 {
            there = there.lifted_to(attacker.position.feet);
        }
        let fits = there.feet >= terrain.floor_for(&target.frame, whole, &self.budget)
            && target.has_headroom(terrain, there.feet)
            && !target.is_in_a_low_wall(terrain, there, &self.budget);
        fits.then_some(there)
    }
}
