//! Which of the squares round a creature its attacks cover.

use crate::grid::{Budgeted, Square};
use crate::referee::scene::{Inquiry, Sight};
use crate::rules::threat::weapons;
use crate::rules::{Combatant, Placed, Silhouette, Weapon};

/// The work of one square, apart from its envelopes and lines.
const SQUARE_WORK: usize = 4;

/// What the squares round a creature are to it.
#[derive(Default, PartialEq)]
pub(crate) struct Zone {
    pub squares: Vec<Square>,
    pub dead_zone: Vec<Square>,
    /// How many within reach walls or floors hide.
    pub(super) hidden: usize,
}

/// What a square is to an attack. Of several attacks, the last of these counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Coverage {
    Beyond,
    /// A floor or a low wall hides each wheel that is in reach.
    Hidden,
    TooClose,
    Covered,
}

/// The target, or with none named, anyone of the attacker's size.
pub(super) fn likely_target(attacker: &Combatant, against: Option<&Combatant>) -> Silhouette {
    match against {
        Some(target) => target.silhouette(),
        None => Silhouette::standing(attacker.body.size),
    }
}

impl Inquiry<'_> {
    pub fn zone(
        &self,
        attacker: Placed<'_>,
        weapons: &[Weapon],
        against: Option<&Combatant>,
    ) -> Budgeted<Zone> {
        let target = likely_target(attacker.combatant, against);
        let own = attacker.block();
        let around = own
            .area
            .widened(attacker.combatant.range)
            .common(self.terrain.extent);
        let sight = Sight::new(self, &attacker.silhouette(), around);
        let mut zone = Zone::default();
        for square in around.squares() {
            self.budget.spend(SQUARE_WORK)?;
            let mut to = self.standing_on(square, &target, against);
            if against.is_some() && target.block.area.holds(square) {
                let area = to.block.area;
                to = target;
                to.block.area = area;
            }
            if to.block.overlaps(own) || self.terrain.passage.is_solid(square) {
                continue;
            }
            let mut best = Coverage::Beyond;
            for weapon in weapons {
                best = best.max(self.coverage(attacker, weapon, &to, sight.uneven)?);
                if best == Coverage::Covered {
                    break;
                }
            }
            match best {
                Coverage::Beyond => {}
                Coverage::Covered if sight.sees(square, to.top())? => zone.squares.push(square),
                Coverage::TooClose if sight.sees(square, to.top())? => zone.dead_zone.push(square),
                _ => zone.hidden += 1,
            }
        }
        Ok(zone)
    }

    fn coverage(
        &self,
        attacker: Placed<'_>,
        weapon: &Weapon,
        to: &Silhouette,
        is_uneven: bool,
    ) -> Budgeted<Coverage> {
        if !weapons::bears_on(attacker, weapon, to)
            || self.unusable(attacker, weapon, to).is_some()
            || self.are_sealed_apart(&attacker.silhouette(), to)
        {
            return Ok(Coverage::Beyond);
        }
        let envelope = self.envelope(attacker, weapon, to, None)?;
        let Some(envelope) = envelope.filter(|it| it.is_within(to.block)) else {
            return Ok(Coverage::Beyond);
        };
        if !envelope.covers(to.block) {
            return Ok(Coverage::TooClose);
        }
        if is_uneven && self.in_sight(attacker, weapon, to, None)?.is_none() {
            return Ok(Coverage::Hidden);
        }
        Ok(Coverage::Covered)
    }
}
