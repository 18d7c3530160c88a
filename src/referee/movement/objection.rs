//! Why a move is illegal.

use super::MoveQuestion;
use crate::grid::{Area, Square};
use crate::referee::search::{DeadEnd, Found, Mover, Walk, Waypoint};
use crate::rules::movement::{gait, passing};
use crate::rules::{Position, Reason, Rule, Source};
use crate::units::Length;
use crate::units::words::count;

impl Mover<'_> {
    /// The first thing against a move to `to`.
    pub(super) fn objection(
        &self,
        found: &Found,
        to: Square,
        question: &MoveQuestion,
    ) -> Option<Reason> {
        if self.is_held() {
            return gait::forbids(self.inquiry.rules, self.combatant, self.gait);
        }
        if let Some(reason) = self.cannot_pass(question) {
            return Some(reason);
        }
        if let Some(dead_end) = found.dead_end {
            return Some(self.explain_dead_end(dead_end, to));
        }
        let walk = found.walk.as_ref()?;
        let end = walk.end();
        if let Some(reason) = self.wrong_height(end, question.elevation) {
            return Some(reason);
        }
        if !self.is_in_part(end) {
            return Some(self.explain_part(end.at, end.squeezed_into()));
        }
        if let Some(reason) = self.wrong_pass(walk) {
            return Some(reason);
        }
        if walk.cost == 0 {
            return None;
        }
        self.wrong_kind(walk)
            .or_else(|| self.inquiry.cannot_stop(self.combatant.at(end), self.gait))
            .or_else(|| self.no_room_for_captive(end))
            .or_else(|| self.too_far(walk, question.within?))
    }

    fn explain_dead_end(&self, dead_end: DeadEnd, to: Square) -> Reason {
        let inquiry = self.inquiry;
        let movement = inquiry.rules.cite(Rule::Movement);
        match dead_end {
            DeadEnd::Step { refused, .. } | DeadEnd::Blocked(refused) => self.explain(refused),
            DeadEnd::Strays {
                asked, position, ..
            } => self.explain_stray(asked, position),
            DeadEnd::StopsShort(refused) => {
                let reason = self.explain(refused);
                let stop = refused.from.at;
                let fact = format!("it goes straight and stops at {stop}, since {reason}");
                reason.cite().because(fact)
            }
            DeadEnd::Lane(what, at) => {
                self.explain_blocker(movement.source(Source::Ruling), what, at)
            }
            DeadEnd::Crooked => movement.because("a run goes in a straight line"),
            DeadEnd::NoStrike => match self.pass {
                Some(pass) => pass.feat.explain_no_strike(inquiry.rules, pass.target),
                None => passing::explain_no_feat(inquiry.rules),
            },
            DeadEnd::Stuck => {
                let fact = "it stands where no body fits, so no route starts from there";
                movement.because(format!("{fact}; put it on clear ground first"))
            }
            DeadEnd::OffMap => {
                let fact = format!("its footprint at {to} is not on the map");
                movement.source(Source::Ruling).because(fact)
            }
            DeadEnd::NoHeadroom => self.explain_headroom(to),
            DeadEnd::NoRoom => {
                let whole = Area::footprint(to, self.combatant.width);
                let barrier = inquiry.terrain.name_barrier(whole, whole, &inquiry.budget);
                movement.because(format!("it cannot stand at {to}, in {barrier}"))
            }
            DeadEnd::NoSuchPart => self.explain_part(to, None),
            DeadEnd::WalledOff => {
                let has_doors = inquiry.encounter.map().doors.iter().any(|door| !door.open);
                let doors = if has_doors { "closed doors and " } else { "" };
                movement.because(format!("{doors}walls close off {to}"))
            }
            DeadEnd::TooNarrow => {
                let wide = count(self.combatant.narrowest, "square");
                let fact =
                    format!("every way to {to} is under {wide} wide, or too tight to turn in");
                let cite = inquiry.rules.cite(Rule::Squeezing);
                cite.because(format!("{fact}; that needs Escape Artist"))
            }
        }
    }

    fn explain_stray(&self, asked: Waypoint, position: Position) -> Reason {
        let rules = self.inquiry.rules;
        let at = asked.at;
        if let Some(feet) = asked.feet.filter(|&feet| feet != position.feet) {
            let fact = format!(
                "at {at} its feet are at {}, and not at {feet}",
                position.feet
            );
            return rules.cite(Rule::Height).because(fact);
        }
        let part = asked.part.unwrap_or(at);
        rules.cite(Rule::Squeezing).because(format!(
            "at {at} it cannot be squeezed into the part at {part}"
        ))
    }

    /// Why a walk is no move of its kind.
    fn wrong_kind(&self, walk: &Walk) -> Option<Reason> {
        let rules = self.inquiry.rules;
        let mover = self.combatant;
        if let Some(reason) = gait::too_long(rules, mover, self.gait, self.travel(walk)) {
            return Some(reason);
        }
        let squares = walk.squares();
        let leaps = self.leaps(&squares);
        leaps
            .iter()
            .find_map(|leap| leap.objection(rules, mover, &squares))
    }

    fn no_room_for_captive(&self, end: Position) -> Option<Reason> {
        let captive = self
            .captive_at(end)
            .filter(|&it| !self.has_room_to_leave(it))?;
        let fact = format!(
            "{} would end at {}, where another is",
            captive.combatant.name(),
            captive.position.at
        );
        Some(self.inquiry.rules.cite(Rule::Occupied).because(fact))
    }

    fn too_far(&self, walk: &Walk, within: Length) -> Option<Reason> {
        let cost = walk.length();
        let cite = self.inquiry.rules.cite(Rule::Movement);
        (cost > within)
            .then(|| cite.because(format!("it costs {cost}, more than the {within} allowed")))
    }

    /// Why it is not at `at` in the part that was asked for. The way there, if there is one, `ends` in another.
    fn explain_part(&self, at: Square, ends: Option<Square>) -> Reason {
        let asked = self.part.unwrap_or(at);
        let nodes = self.nodes(at, self.sky.rest);
        let parts: Vec<_> = nodes
            .iter()
            .map(|node| node.position.squeezed_into())
            .collect();
        let fact = if parts.contains(&self.part) {
            let ends = ends.unwrap_or(at);
            format!(
                "a squeezed part moves with the creature, so this way leaves it in the part at {ends} and not at {asked}"
            )
        } else if parts == [None] {
            format!("its whole footprint fits at {at}, so it does not squeeze there")
        } else {
            format!("the part of it at {asked} would not be clear of the walls")
        };
        self.inquiry.rules.cite(Rule::Squeezing).because(fact)
    }

    /// Why the move does not end at the height that it should.
    fn wrong_height(&self, end: Position, asked: Option<Length>) -> Option<Reason> {
        let cite = self.inquiry.rules.cite(Rule::Height);
        if !self.is_at_rest(end) {
            if !self.has_headroom_at(end.at, self.sky.rest) {
                return Some(self.explain_headroom(end.at));
            }
            let there = self.whole_at(end.at, self.sky.rest);
            let taken = self
                .inquiry
                .cannot_stop(self.combatant.at(there), self.gait);
            let fact = format!("something is in the way of its ending at {}", there.feet);
            return Some(taken.unwrap_or(cite.because(fact)));
        }
        let asked = asked?;
        let feet = end.feet;
        if asked == feet {
            None
        } else if asked < feet && !end.aloft {
            Some(cite.because(format!("the floor there is at {feet}")))
        } else {
            Some(cite.because(format!(
                "it ends at {feet}, since only a creature that flies by itself chooses its height"
            )))
        }
    }
}
