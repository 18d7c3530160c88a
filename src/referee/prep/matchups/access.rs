//! Whether a big creature can get to any foe at all.

use derive_more::Display;

use crate::grid::{Budgeted, Offset};
use crate::referee::scene::Inquiry;
use crate::referee::search::RouteGraph;
use crate::rules::{Combatant, Gait, Position, Reason, Rule, Source};
use crate::units::words::count;

/// Looked at for all creatures together: some seconds.
const MOST_POSITIONS: usize = 6_000_000;

#[derive(Display)]
enum Fact {
    #[display("{name} cannot get to any foe because it does not fit: it needs a way {} wide, even squeezing", count(*narrowest, "square"))]
    ShutOut { name: String, narrowest: i32 },
    #[display(
        "the search reached its limit of work, so some creatures were not checked for a way to a foe"
    )]
    GaveUp,
}

pub(super) struct Access<'a> {
    inquiry: &'a Inquiry<'a>,
    positions_seen: usize,
}

impl<'a> Access<'a> {
    pub fn new(inquiry: &'a Inquiry<'a>) -> Self {
        Self {
            inquiry,
            positions_seen: 0,
        }
    }

    /// A warning if the smallest creature could walk from here to a foe, and this one cannot.
    pub fn warning(&mut self, combatant: &Combatant) -> Option<Reason> {
        let inquiry = self.inquiry;
        if self.positions_seen >= MOST_POSITIONS {
            return None;
        }
        let Some(is_shut_out) = inquiry
            .budget
            .attempt(crate::referee::MOST_WORK, || self.is_shut_out(combatant))
        else {
            self.positions_seen = MOST_POSITIONS;
            return None;
        };
        let fact = Fact::ShutOut {
            name: combatant.name().to_owned(),
            narrowest: combatant.narrowest,
        };
        is_shut_out.then(|| inquiry.rules.cite(Rule::Squeezing).because(fact))
    }

    fn is_shut_out(&mut self, combatant: &Combatant) -> Budgeted<bool> {
        let inquiry = self.inquiry;
        let terrain = self.inquiry.terrain;
        let corner =
            |it: &Combatant| Some(it.area().corner()).filter(|&at| terrain.extent.holds(at));
        let Some(here) = corner(combatant)
            .filter(|_| combatant.width > 1 && !combatant.status.abilities.bodiless)
        else {
            return Ok(false);
        };
        let foes = inquiry.combatants.iter().filter(|foe| {
            foe.is_foe_of(combatant)
                && corner(foe).is_some_and(|there| terrain.passage.connects(here, there))
        });
        let Some(nearest) = foes.min_by_key(|foe| foe.position.at.steps_to(here)) else {
            return Ok(false);
        };
        let arrived = |position| self.meets_a_foe(combatant, position);
        if arrived(combatant.position)? {
            return Ok(false);
        }
        let mut graph = RouteGraph::new(inquiry, combatant, Gait::Walk)?;
        let has_a_way = graph.leads_to(nearest.position.block, arrived)?;
        self.positions_seen += graph.nodes.len();
        if has_a_way || graph.cut_short {
            return Ok(false);
        }
        // If walls alone would let it through, a cliff or a fence stops it, as it would at any size.
        let has_foe = |part| inquiry.touching(part).any(|foe| foe.is_foe_of(combatant));
        Ok(terrain.is_level()
            || !terrain
                .passage
                .leads(combatant.narrowest_part(), has_foe, &inquiry.budget)?)
    }

    /// Whether it could strike a foe from here, or stands next to one that only height or a short reach keeps from it.
    fn meets_a_foe(&self, combatant: &Combatant, position: Position) -> Budgeted<bool> {
        let inquiry = self.inquiry;
        let there = combatant.at(position);
        for foe in inquiry.touching(position.block.area.widened(combatant.range.max(1))) {
            if !foe.is_foe_of(combatant) {
                continue;
            }
            let to = foe.silhouette();
            let gap = Offset::between(position.block.flattened(), to.block.flattened());
            if gap.longest <= 1 && inquiry.is_exposed(&there.silhouette(), &to, None)? {
                return Ok(true);
            }
            for weapon in combatant.melee() {
                if inquiry.hit(there, weapon, &to, None)?.is_some() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    pub fn gave_up(&self) -> Option<Reason> {
        let cite = self
            .inquiry
            .rules
            .cite(Rule::Movement)
            .source(Source::Ruling);
        (self.positions_seen >= MOST_POSITIONS).then(|| cite.because(Fact::GaveUp))
    }
}
