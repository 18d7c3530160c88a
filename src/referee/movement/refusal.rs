//! Why one step fails, and what would allow it.

use crate::grid::Square;
use crate::referee::search::{Mover, Refusal, Refused};
use crate::rules::movement::sharing;
use crate::rules::{Reason, Rule, Source};
use crate::units::words::count;

impl Mover<'_> {
    pub(in crate::referee) fn explain(&self, refused: Refused) -> Reason {
        let inquiry = self.inquiry;
        let rules = inquiry.rules;
        let mover = self.combatant;
        let from = refused.from.at;
        let to = refused.to;
        let ruling = rules.cite(Rule::Movement).source(Source::Ruling);
        match refused.why {
            Refusal::OffMap => ruling.because(format!("{to} takes it off the map")),
            Refusal::NotAdjacent => ruling.because(format!(
                "{to} is not next to {from}; a path lists every position"
            )),
            Refusal::NoRoom if mover.narrowest > 1 => {
                let barrier = self.name_barrier(refused);
                let wide = count(mover.narrowest, "square");
                rules.cite(Rule::Squeezing).because(format!(
                    "{barrier} leaves no way to {to} that is {wide} wide; anything narrower needs Escape Artist"
                ))
            }
            Refusal::Wall | Refusal::NoRoom => {
                let barrier = self.name_barrier(refused);
                let fact = format!("{barrier} is in the way from {from} to {to}");
                rules.cite(Rule::Movement).because(fact)
            }
            Refusal::Headroom => self.explain_headroom(to),
            Refusal::Height(bar) => {
                let reason = bar.explain(rules, mover, self.gait);
                reason.cite().because(format!("at {to} {reason}"))
            }
            Refusal::Depth => {
                let cite = rules.cite_setting(&rules.rock.passes_any_rock);
                cite.because(format!(
                    "the rock at {to} is thicker than its space, and it must stay next to the surface"
                ))
            }
            Refusal::Creature(id) => {
                sharing::explain_stopped(rules, mover, inquiry.by_id(id), self.gait, to)
            }
            Refusal::Corner(id) => sharing::explain_corner(rules, inquiry.by_id(id), to),
            Refusal::Halted(id) => {
                let foe = inquiry.by_id(id);
                match inquiry.entry(mover.at(refused.from), foe, self.gait) {
                    Some(entry) => entry.explain_halt(rules, foe),
                    None => sharing::explain_stopped(rules, mover, foe, self.gait, from),
                }
            }
        }
    }

    fn name_barrier(&self, refused: Refused) -> String {
        let part = refused.from.block.area;
        let moved = part.shifted(refused.from.at.towards(refused.to));
        self.inquiry
            .terrain
            .name_barrier(part, moved, &self.inquiry.budget)
    }

    pub(super) fn explain_headroom(&self, at: Square) -> Reason {
        let least = self.combatant.frame.least_headroom;
        let fact = format!("the ceiling leaves it less than the {least} that it needs at {at}");
        self.inquiry.rules.cite(Rule::Headroom).because(fact)
    }
}
