//! Why one step fails, and what would allow it.

use crate::grid::Square;
use crate::referee::search::{Blocker, Mover, Refusal, Refused};
use crate::rules::movement::{charge, medium, sharing};
use crate::rules::{Cite, Gait, Reason, Rule, Source};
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
            Refusal::Closed(closure) => {
                let reason = closure.explain(rules);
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
            Refusal::Captive => {
                let name = self.captive.map_or("", |captive| captive.name());
                rules
                    .cite(Rule::Maneuvers)
                    .source(Source::Ruling)
                    .because(format!(
                        "{name} keeps its place beside it, and has no way there on the step to {to}"
                    ))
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

    /// What stops a charge or a run at a square.
    pub(in crate::referee) fn explain_blocker(
        &self,
        cite: Cite,
        what: Blocker,
        at: Square,
    ) -> Reason {
        let inquiry = self.inquiry;
        let rules = inquiry.rules;
        let in_the_way = |what: &str| cite.because(format!("{what} is in the way at {at}"));
        let reason = match what {
            Blocker::Creature(id) => return in_the_way(inquiry.by_id(id).name()),
            Blocker::Ground(kind) => return in_the_way(&rules.ground(kind).to_string()),
            Blocker::Rock => return in_the_way("solid rock"),
            Blocker::Floor => return in_the_way("a change in the floor"),
            Blocker::Wall(wall) => return cite.because(format!("{wall} is in the way")),
            Blocker::LowWall(wall) => return cite.because(format!("{wall} is in the way")),
            Blocker::Step(refused) => return self.explain(refused),
            Blocker::Hampered(footing) => {
                medium::bars_a_rush(&footing).map(|how| cite.because(format!("at {at} {how}")))
            }
            Blocker::Occupied(end) => inquiry.cannot_stop(self.combatant.at(end), Gait::Walk),
            Blocker::TooLong(lengths) => charge::wrong_length(rules, self.combatant, lengths),
        };
        reason.unwrap_or_else(|| cite.because(format!("the step to {at} is hampered")))
    }

    fn name_barrier(&self, refused: Refused) -> String {
        let part = refused.from.clear_part();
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
