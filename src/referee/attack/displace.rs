//! Where a maneuver moves its target: the push of a bull rush, and the pull of a grapple at reach.

use crate::grid::{Area, Budgeted, Offset, Square};
use crate::referee::movement::Mover;
use crate::referee::scene::Inquiry;
use crate::rules::movement::climbing::Bar;
use crate::rules::movement::sharing;
use crate::rules::roll::maneuvers::Maneuver;
use crate::rules::{Combatant, Gait, Rule, Why, distance};
use crate::units::Length;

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
            let part = here.block.area.shifted(way);
            let at = here.at.shifted(way);
            if back > **longest {
                why.note(
                    cite.by(longest),
                    "it pushes 5 ft, and 5 ft more for each 5 by which the roll beats CMD",
                );
                break;
            }
            let next = self.terrain.passage.fits(part)
                && self.terrain.passage.can_step(here.block.area, way);
            let next = next
                .then(|| target.position_in(self.terrain, at, part, target.altitude, &self.budget));
            let next = next
                .filter(|it| target.has_headroom(self.terrain, it.feet))
                .map(|it| (it, pushed.effort(&here, &it)));
            let Some((next, (effort, None))) = next else {
                let obstacle =
                    self.name_obstacle([here.block.area, part], next.and_then(|(_, (_, bar))| bar));
                why.note(cite, format!("{obstacle} stops the push at {}", here.at));
                break;
            };
            if effort.fall > Length::ZERO {
                why.note(
                    cite,
                    format!("{back} back, at {at}, the floor drops {}", effort.fall),
                );
            }
            for other in self.gather(part, |it| {
                it.group != target.group && it.position.block.overlaps(next.block)
            }) {
                if !sharing::may_join(target, other) && !met.contains(&other.id) {
                    met.push(other.id);
                    why.note(
                        cite,
                        format!(
                            "{back} back, at {at}, is {}: pushing it too takes another check, at a penalty",
                            other.name()
                        ),
                    );
                }
            }
            squares.push(at);
            here = next;
        }
        squares
    }

    fn name_obstacle(&self, [from, to]: [Area; 2], bar: Option<Bar>) -> String {
        let passage = &self.terrain.passage;
        let way = from.corner().towards(to.corner());
        match bar {
            Some(Bar::Floor(_) | Bar::Steep) => "a rise in the floor".to_owned(),
            Some(Bar::Wall(_)) => "a low wall".to_owned(),
            None if !self.terrain.extent.contains(to) => "the edge of the map".to_owned(),
            None if passage.fits(to) && passage.can_step(from, way) => "the ceiling".to_owned(),
            None => self.terrain.name_barrier(from, to, &self.budget),
        }
    }

    /// For a target that is not adjacent: the open space beside the attacker that is nearest to it, if there is one.
    pub(super) fn pull(
        &self,
        attacker: &Combatant,
        target: &Combatant,
    ) -> Budgeted<Option<Square>> {
        let Self {
            terrain, budget, ..
        } = self;
        let target = self.carrier(target);
        let own = attacker.area();
        let width = target.width;
        let start = target.position.at;
        let corners = Area {
            x: own.x - width,
            y: own.y - width,
            width: own.width + width + 1,
            height: own.height + width + 1,
        };
        let mut spaces: Vec<Square> = corners
            .squares()
            .filter(|&at| !Area::footprint(at, width).overlaps(own))
            .collect();
        spaces.sort_by_key(|at| {
            (
                (at.x - start.x).pow(2) + (at.y - start.y).pow(2),
                at.y,
                at.x,
            )
        });
        for at in spaces
            .into_iter()
            .filter(|&at| terrain.passage.fits(Area::footprint(at, width)))
        {
            let there = target.position_in(
                terrain,
                at,
                Area::footprint(at, width),
                target.altitude,
                budget,
            );
            // One who is grappled from above or below is brought level.
            let is_beside = Offset::between(there.block, attacker.position.block).longest <= 1;
            let there = if is_beside {
                there
            } else {
                there.lifted_to(attacker.position.feet)
            };
            let is_above_the_floor = there.feet
                - terrain.floor_for(&target.frame, there.block.area, budget)
                >= Length::ZERO;
            if is_above_the_floor
                && self.cannot_rest(target.at(there)).is_none()
                && self.is_exposed(&attacker.silhouette(), &target.at(there).silhouette(), None)?
            {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }
}
