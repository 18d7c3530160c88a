//! The working of a walk: its cost, whom it passes, and who does and does not get a swing.

use std::collections::BTreeMap;

use derive_more::Display;

use super::Gait;
use super::mover::Mover;
use super::path::{Walk, is_diagonal};
use crate::encounter::Condition;
use crate::grid::{Area, Diagonals, Square};
use crate::referee::Referee;
use crate::referee::piece::Piece;
use crate::referee::words::count;
use crate::rules::{Rule, Source, Why};
use crate::units::Length;

#[derive(Display)]
enum Fact {
    #[display("{cost} for {}{}", count(*steps, "step"), match diagonals { 0 => String::new(), _ => format!(", {diagonals} of them diagonal at {}", if *rule == Diagonals::Equal { "5 ft each" } else { "5 and 10 ft in turn" }) })]
    Cost { cost: Length, steps: usize, diagonals: usize, rule: Diagonals },
    #[display("{} onto difficult terrain, at 10 ft{}", count(*_0, "step"), if *_1 == Diagonals::Equal { "" } else { ", or 15 diagonally" })]
    Difficult(usize, Diagonals),
    #[display("{} squeezed, at double cost", count(*_0, "step"))]
    Squeezed(usize),
    #[display("a withdrawal goes at most twice its speed, which is {_0}")]
    LongWithdrawal(Length),
    #[display("it is prone, and standing up first is not counted here")]
    Prone,
    #[display("it is {_0} above the floor and cannot fly; a move keeps its elevation")]
    Aloft(Length),
    #[display("a step of {change} is allowed")]
    Climbs { change: Length },
    #[display("it passes through {foe}, which is {} {}", count(gap.abs(), "size"), if *gap < 0 { "smaller" } else { "larger" })]
    Passes { foe: String, gap: i32 },
    #[display("it can reach no wheel of {_0} from outside, so it may step into that space and stop")]
    ClosesIn(String),
    #[display("{foe} gets an attack of opportunity at step {step}, as it leaves {at}")]
    Leaves { foe: String, step: usize, at: Square },
    #[display("{foe} gets an attack of opportunity at step {step}, as its space is entered from {at}")]
    Enters { foe: String, step: usize, at: Square },
    #[display("{foe} threatens the way but gets no attack: {excuse}")]
    Spared { foe: String, excuse: &'static str },
}

impl Mover<'_> {
    pub(super) fn narrate(&self, walk: &Walk, why: &mut Why) {
        let rules = self.referee.rules();
        let steps = || walk.spots.windows(2);
        let diagonals = steps().filter(|step| is_diagonal(&step[0], &step[1])).count();
        let movement = rules.cite(Rule::Movement);
        let (cost, rule) = (Length::squares(walk.cost as i32), *rules.diagonals);
        let cite = movement.ruling_if(diagonals > 0 && rule == Diagonals::Equal);
        why.note(
            cite.source_if(diagonals > 0 && rules.diagonals.house, Source::House),
            Fact::Cost { cost, steps: steps().len(), diagonals, rule },
        );
        match steps().filter(|step| step[1].difficult).count() {
            0 => {}
            difficult => why.note(movement, Fact::Difficult(difficult, rule)),
        }
        match steps().filter(|step| step[1].stance.is_squeezed()).count() {
            0 => {}
            squeezed => why.note(rules.cite(Rule::Squeezing), Fact::Squeezed(squeezed)),
        }
        let change = steps().map(|step| (step[1].stance.feet - step[0].stance.feet).abs()).max().unwrap_or_default();
        if rules.highest_step.house
            && change > Length::ZERO
            && change <= *rules.highest_step
            && !self.piece.creature.flies
        {
            why.note(movement.by(&rules.highest_step), Fact::Climbs { change });
        }
        if walk.cost > 0 && self.gait != Gait::Forced {
            self.narrate_doubts(cost, why);
        }
        self.narrate_passing(walk, why);
        self.narrate_swings(walk, why);
    }

    /// What the game master should know, though the route itself is allowed.
    fn narrate_doubts(&self, cost: Length, why: &mut Why) {
        let (rules, creature) = (self.referee.rules(), &self.piece.creature);
        if self.gait == Gait::Withdraw && cost > creature.speed * 2 {
            why.note(rules.cite(Rule::Opportunity), Fact::LongWithdrawal(creature.speed * 2));
        }
        if self.piece.prone {
            why.note(rules.cite(Rule::Conditions), Fact::Prone);
        }
        if creature.elevation > Length::ZERO && !creature.flies {
            why.note(rules.cite(Rule::Height), Fact::Aloft(creature.elevation));
        }
    }

    fn narrate_passing(&self, walk: &Walk, why: &mut Why) {
        let (referee, piece) = (self.referee, self.piece);
        let met = walk.spots.iter().skip(1).flat_map(|spot| referee.sharing(piece, spot.stance.block));
        let foes: BTreeMap<u32, &Piece> =
            met.filter(|foe| Referee::stands_in_the_way(piece, foe)).map(|foe| (foe.id, foe)).collect();
        for foe in foes.into_values() {
            let name = foe.name().to_owned();
            if foe.stance.block.overlaps(walk.end().block) && referee.closes_in(piece.at(walk.end()), foe.actor()) {
                why.note(referee.rules().cite(Rule::ClosingIn), Fact::ClosesIn(name));
            } else if let (_, true, cite) = referee.size_gap(piece, foe) {
                why.note(cite, Fact::Passes { foe: name, gap: foe.body.size.above(piece.body.size) });
            }
        }
    }

    fn narrate_swings(&self, walk: &Walk, why: &mut Why) {
        let (referee, rules) = (self.referee, self.referee.rules());
        let opportunity = rules.cite(Rule::Opportunity);
        for &(id, index) in &walk.provokes {
            let (foe, stance) = (&referee.pieces[id as usize], walk.spots[index].stance);
            let (name, step, at) = (foe.name().to_owned(), index + 1, stance.at);
            if self.leaving_provokes(index == 0) && self.has_opening(foe, stance) {
                why.note(opportunity, Fact::Leaves { foe: name, step, at });
            } else {
                let rule = if self.piece.is_slight() { Rule::Occupied } else { Rule::ClosingIn };
                why.note(rules.cite(rule).ruling_if(self.gait == Gait::Step), Fact::Enters { foe: name, step, at });
            }
        }
        let left = &walk.spots[..walk.spots.len() - 1];
        let Some(trodden) = left.iter().map(|spot| spot.stance.block.area).reduce(Area::spanning) else { return };
        for foe in referee.pieces.iter().filter(|foe| foe.is_foe_of(self.piece)) {
            let zone = foe.stance.block.area.widened(foe.range);
            if !zone.overlaps(trodden) || walk.provokes.iter().any(|&(id, _)| id == foe.id) {
                continue;
            }
            let near = || left.iter().map(|spot| spot.stance).filter(|stance| zone.overlaps(stance.block.area));
            if !near().any(|stance| referee.threat_reach(foe.actor(), &self.piece.at(stance).mark()).is_some()) {
                continue;
            }
            let (cite, excuse) = match self.gait {
                _ if !*rules.opportunity_attacks => {
                    (opportunity.by(&rules.opportunity_attacks), "they are not in play")
                }
                Gait::Step => (opportunity, "a 5-ft step provokes nothing"),
                Gait::Forced => (opportunity, "forced movement provokes nothing"),
                _ if foe.is_swarm() => (rules.cite(Rule::Swarm).source(Source::Pathfinder), "it is a swarm"),
                _ if foe.creature.is(Condition::FlatFooted) => (rules.cite(Rule::Conditions), "it is flat-footed"),
                _ if near().any(|stance| self.has_opening(foe, stance)) => {
                    (opportunity, "a withdrawal's first step is safe")
                }
                _ => (rules.cite(Rule::Cover), "the mover has cover"),
            };
            why.note(cite, Fact::Spared { foe: foe.name().to_owned(), excuse });
        }
    }
}
