//! The working of a walk: its cost, whom it passes, and who does and does not get a swing.

use std::collections::BTreeMap;

use derive_more::Display;

use super::mover::{Mover, Node};
use super::path::{Walk, is_diagonal};
use crate::grid::{Area, Budgeted, BudgetedSearch, Square};
use crate::rules::movement::climbing::{self, Effort};
use crate::rules::movement::sharing;
use crate::rules::movement::walk::{self, Step};
use crate::rules::threat::opportunity::{self, Excuse};
use crate::rules::{Combatant, Gait, Rule, Why};
use crate::units::Length;

#[derive(Display)]
enum Fact {
    #[display(
        "it can reach no wheel of {_0} from outside, so it may step into that space and stop"
    )]
    ClosesIn(String),
    #[display("{foe} gets an attack of opportunity at step {step}, as it leaves {at}")]
    Leaves {
        foe: String,
        step: usize,
        at: Square,
    },
    #[display(
        "{foe} gets an attack of opportunity at step {step}, as its space is entered from {at}"
    )]
    Enters {
        foe: String,
        step: usize,
        at: Square,
    },
    #[display("{foe} threatens the way but gets no attack: {excuse}")]
    Spared { foe: String, excuse: String },
}

impl Mover<'_> {
    pub fn narrate(&self, walk: &Walk, why: &mut Why) -> Budgeted<()> {
        let rules = self.inquiry.rules;
        let cost = Length::squares(walk.cost as i32);
        let steps = walk.nodes.windows(2).map(|ends| Step {
            footing: ends[1].footing,
            diagonal: is_diagonal(&ends[0], &ends[1]),
            rise: ends[1].position.feet - ends[0].position.feet,
        });
        walk::explain_cost(rules, self.combatant, &steps.collect::<Vec<_>>(), cost, why);
        climbing::explain(rules, self.combatant, &walk.efforts, why);
        let paced = self.paced(walk);
        walk::explain_doubts(rules, &paced, self.gait, cost, why);
        if paced.can_fly() && self.gait != Gait::Forced {
            let is_steep = |(ends, effort): (&[Node], &Effort)| {
                effort.rising && ends[0].position.at == ends[1].position.at
            };
            let steep = walk.nodes.windows(2).zip(&walk.efforts).any(is_steep);
            climbing::explain_flight(rules, &paced, cost, [walk.end().aloft, steep], why);
        }
        if self.gait != Gait::Forced {
            self.narrate_passing(walk, why);
        }
        if self.gait != Gait::Tumble {
            self.narrate_swings(walk, why)?;
        }
        self.narrate_spared(walk, why)
    }

    /// The mover, with the speed that it has on this walk.
    pub fn paced(&self, walk: &Walk) -> Combatant {
        self.combatant
            .aloft_if(self.combatant.can_fly() && walk.leaves_the_ground())
    }

    fn narrate_passing(&self, walk: &Walk, why: &mut Why) {
        let inquiry = self.inquiry;
        let mover = self.combatant;
        let met = walk
            .nodes
            .iter()
            .skip(1)
            .flat_map(|node| inquiry.sharing(mover, node.position.block));
        let foes: BTreeMap<u32, &Combatant> = met
            .filter(|foe| sharing::is_in_the_way(mover, foe))
            .map(|foe| (foe.id, foe))
            .collect();
        for foe in foes.into_values() {
            if foe.position.block.overlaps(walk.end().block)
                && inquiry.closes_in(mover.at(walk.end()), foe.placed())
            {
                why.note(
                    inquiry.rules.cite(Rule::ClosingIn),
                    Fact::ClosesIn(foe.name().to_owned()),
                );
            } else {
                why.extend(sharing::explain_passing(
                    inquiry.rules,
                    mover,
                    (foe, foe.name()),
                ));
            }
        }
    }

    fn narrate_swings(&self, walk: &Walk, why: &mut Why) -> Budgeted<()> {
        let inquiry = self.inquiry;
        let mover = self.combatant;
        let rules = self.inquiry.rules;
        for &(id, index) in &walk.provokes {
            let foe = inquiry.by_id(id);
            let position = walk.nodes[index].position;
            let name = foe.name().to_owned();
            let step = index + 1;
            let at = position.at;
            if opportunity::leaving_provokes_from(foe, self.gait, index == 0)
                && inquiry.has_opening(foe, mover.at(position), true)?
            {
                why.note(
                    rules.cite(Rule::Opportunity),
                    Fact::Leaves {
                        foe: name,
                        step,
                        at,
                    },
                );
            } else {
                why.note(
                    opportunity::cite_entering(rules, mover, self.gait),
                    Fact::Enters {
                        foe: name,
                        step,
                        at,
                    },
                );
            }
        }
        Ok(())
    }

    /// The foes that threaten a square which the walk leaves, and are not provoked.
    fn narrate_spared(&self, walk: &Walk, why: &mut Why) -> Budgeted<()> {
        let inquiry = self.inquiry;
        let mover = self.combatant;
        let left = &walk.nodes[..walk.nodes.len() - 1];
        let Some(trodden) = left
            .iter()
            .map(|node| node.position.block.area)
            .reduce(Area::spanning)
        else {
            return Ok(());
        };
        for foe in inquiry.in_range_of(trodden, |foe| foe.is_foe_of(mover)) {
            let zone = foe.zone();
            if walk.provokes.iter().any(|&(id, _)| id == foe.id) {
                continue;
            }
            let near = || {
                left.iter()
                    .map(|node| mover.at(node.position))
                    .filter(|it| zone.overlaps(it.block().area))
            };
            if near().any_where(|it| {
                Ok(inquiry
                    .threat_reach(foe.placed(), &it.silhouette())?
                    .is_some())
            })? {
                let has_opening = near().any_where(|&it| inquiry.has_opening(foe, it, true))?;
                let (cite, excuse) =
                    Excuse::for_a_move(inquiry.rules, [foe, mover], self.gait, has_opening)
                        .explain(inquiry.rules);
                why.note(
                    cite,
                    Fact::Spared {
                        foe: foe.name().to_owned(),
                        excuse,
                    },
                );
            }
        }
        Ok(())
    }
}
