//! The working of a walk: its cost, whom it passes, and who does and does not get a swing.

use std::collections::BTreeMap;

use crate::grid::{Area, Budgeted};
use crate::referee::search::{Mover, Swing, Walk};
use crate::rules::movement::fly::{self, Flight};
use crate::rules::movement::{
    climb, dragging, gait, medium, obstacle, provoking, sharing, speed, squeezing, walk,
};
use crate::rules::sight::Veil;
use crate::rules::threat::opportunity::{self, Excuse};
use crate::rules::{Cite, Combatant, Gait, Rule, Source, Why};
use crate::units::Length;

/// The most that a foe had of the mover on its way, though it got no attack.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Chance {
    /// It threatened a square, and could not see the mover there.
    Unseen(Veil),
    /// It threatened a square, past cover.
    Covered,
    /// It had an opening only on an ally's square.
    Sheltered,
    /// The mover threatened it back wherever it had one.
    HeldOff,
    Open,
}

impl Mover<'_> {
    pub(in crate::referee) fn narrate(&self, walk: &Walk, why: &mut Why) -> Budgeted<()> {
        self.narrate_cost(walk, why);
        if let Some(captive) = self.captive {
            why.extend([dragging::explain(
                self.inquiry.rules,
                captive,
                self.speed_on(walk),
            )]);
        }
        if self.gait != Gait::Forced {
            self.narrate_flight(walk, why);
            self.narrate_passing(walk, why);
        }
        if self.gait != Gait::Tumble {
            for &swing in &walk.provokes {
                self.narrate_swing(walk, swing, why);
            }
        }
        if let Some(facing) = self.after(walk, self.combatant).facing
            && gait::turns(self.gait)
            && walk.cost > 0
        {
            let cite = self.inquiry.rules.cite(Rule::Facing).source(Source::Ruling);
            why.note(
                cite,
                format!("it turns toward each next square, and ends facing {facing}"),
            );
        }
        self.narrate_spared(walk, why)
    }

    fn narrate_cost(&self, walk: &Walk, why: &mut Why) {
        let rules = self.inquiry.rules;
        let mover = self.combatant;
        let mut greatest_rise = Length::ZERO;
        for ends in walk.nodes.windows(2) {
            greatest_rise =
                greatest_rise.max((ends[1].position.feet - ends[0].position.feet).abs());
        }
        walk::explain_cost(rules, &walk.steps, walk.length(), why);
        medium::explain(rules, mover, &walk.steps, why);
        if self.has_mixed_speeds() {
            why.extend(speed::explain_legs(rules, &self.legs(walk)));
        }
        walk::explain_rise(rules, mover, greatest_rise, why);
        fly::explain_rising(rules, &walk.steps, why);
        fly::explain_turns(rules, &walk.steps, why);
        obstacle::explain(rules, &walk.steps, why);
        for step in &walk.steps {
            climb::explain(rules, mover, step, why);
        }
        speed::explain(
            rules,
            mover,
            self.gait,
            walk.length(),
            self.speed_on(walk),
            why,
        );
    }

    fn narrate_flight(&self, walk: &Walk, why: &mut Why) {
        if !self.combatant.can_fly() {
            return;
        }
        let mut flight = Flight {
            size: self.combatant.body.size,
            cost: walk.length(),
            speed: self.speed_on(walk),
            ends_aloft: walk.end().aloft,
            hovers: self.hovers(walk),
            rises_straight_up: false,
        };
        for (step, ends) in walk.steps.iter().zip(walk.nodes.windows(2)) {
            flight.rises_straight_up |=
                step.effort.rising && ends[0].position.at == ends[1].position.at;
        }
        fly::explain_checks(self.inquiry.rules, &flight, why);
    }

    /// What lets it into the space of each foe that would be in its way.
    fn narrate_passing(&self, walk: &Walk, why: &mut Why) {
        let inquiry = self.inquiry;
        let rules = inquiry.rules;
        let mover = self.combatant;
        let mut foes = BTreeMap::new();
        for node in &walk.nodes[1..] {
            for other in inquiry.sharing(mover, node.position.block) {
                if inquiry.ask(|rules| sharing::is_in_the_way(rules, mover, other)) {
                    foes.insert(other.id, other);
                }
            }
        }
        let pressed = walk
            .nodes
            .iter()
            .filter(|node| node.position.pressed)
            .count();
        why.extend(squeezing::explain_passing(rules, pressed));
        let end = mover.at(walk.end());
        for foe in foes.into_values() {
            if foe.position.block.overlaps(end.block())
                && let Some(entry) = inquiry.entry(end, foe, self.gait)
            {
                why.extend([entry.explain(rules, foe)]);
            } else {
                why.extend(sharing::explain_passing(rules, mover, foe));
            }
        }
    }

    fn narrate_swing(&self, walk: &Walk, swing: Swing, why: &mut Why) {
        let inquiry = self.inquiry;
        let rules = inquiry.rules;
        let foe = inquiry.by_id(swing.foe);
        let step = swing.leaving + 1;
        let at = walk.nodes[swing.leaving].position.at;
        let swings = format!(
            "{} gets an attack of opportunity at step {step}",
            foe.name()
        );
        why.extend(opportunity::explain_handicap(rules, foe));
        if !swing.for_entering {
            let fact = format!(
                "{swings}, as it leaves {at}{}",
                self.why_unanswered(walk, swing)
            );
            why.note(
                rules
                    .cite(Rule::Opportunity)
                    .by(&rules.opportunity.provoking),
                fact,
            );
            return;
        }
        let inside = self.combatant.at(walk.nodes[step].position);
        let cite = match inquiry.entry(inside, foe, self.gait) {
            Some(entry) => entry.cite(rules),
            None => rules.cite(Rule::Occupied),
        };
        let cite = cite.by(&rules.provoking.entering_provokes);
        let fact = format!("{swings}, as its space is entered from {at}");
        why.note(cite.ruling_if(self.gait == Gait::Step), fact);
    }

    /// The end of a sentence on a swing, in a game where threatening the foe would have held it off.
    fn why_unanswered(&self, walk: &Walk, swing: Swing) -> String {
        if !opportunity::threat_holds_off(self.inquiry.rules) {
            return String::new();
        }
        if swing.outreached {
            return ", from where its own reach is too short to threaten back".to_owned();
        }
        match self.facing_for(&walk.nodes[swing.leaving], &walk.nodes[swing.leaving + 1]) {
            Some(facing) => format!(" facing {facing}, and so not threatening back"),
            None => " without threatening back".to_owned(),
        }
    }

    /// The foes that threaten a square which the walk leaves, and are not provoked.
    fn narrate_spared(&self, walk: &Walk, why: &mut Why) -> Budgeted<()> {
        let left = walk.nodes[..walk.steps.len()].iter();
        let Some(trodden) = left
            .map(|node| node.position.block.area)
            .reduce(Area::spanning)
        else {
            return Ok(());
        };
        let trampled = self.trampled(walk);
        for foe in self
            .inquiry
            .in_range_of(trodden, |foe| foe.is_foe_of(self.combatant))
        {
            let is_told_of = self.spares(foe) || trampled.iter().any(|it| it.id == foe.id);
            if is_told_of || walk.provokes.iter().any(|swing| swing.foe == foe.id) {
                continue;
            }
            if let Some(chance) = self.best_chance(foe, walk)? {
                let (cite, excuse) = self.excuse(foe, chance);
                let name = foe.name();
                why.note(
                    cite,
                    format!("{name} threatens the way but gets no attack: {excuse}"),
                );
            }
        }
        Ok(())
    }

    /// `None` if it threatens no square that the walk leaves.
    fn best_chance(&self, foe: &Combatant, walk: &Walk) -> Budgeted<Option<Chance>> {
        let inquiry = self.inquiry;
        let zone = foe.zone();
        let mut best = None;
        for ends in walk.nodes.windows(2) {
            let node = &ends[0];
            let there = self.combatant.at(node.position);
            if !zone.overlaps(there.block().area)
                || inquiry
                    .threat_reach(foe.placed(), &there.silhouette())?
                    .is_none()
            {
                continue;
            }
            let guard = self
                .on_guard_at(node.position)
                .turned(self.facing_for(node, &ends[1]));
            let chance = if let Some(veil) = inquiry.hidden_by(foe.placed(), there)? {
                Chance::Unseen(veil)
            } else if !inquiry.has_opening(foe, there, true)? {
                Chance::Covered
            } else if !self.is_open_to(foe, node)? {
                Chance::Sheltered
            } else if inquiry.holds_off(guard, foe)? {
                Chance::HeldOff
            } else {
                return Ok(Some(Chance::Open));
            };
            best = best.max(Some(chance));
        }
        Ok(best)
    }

    fn excuse(&self, foe: &Combatant, chance: Chance) -> (Cite, String) {
        let rules = self.inquiry.rules;
        let excuse = opportunity::excuse(rules, foe);
        if excuse != Some(Excuse::NotInPlay) && !provoking::by_leaving(rules, self.gait, false) {
            return provoking::explain_safe(rules, self.gait);
        }
        if let Some(excuse) = excuse {
            return excuse.explain(rules);
        }
        match chance {
            Chance::Unseen(veil) => Excuse::Unseen(veil).explain(rules),
            Chance::Covered => Excuse::Cover.explain(rules),
            Chance::Sheltered => provoking::explain_shelter(rules),
            Chance::HeldOff => Excuse::HeldOff.explain(rules),
            Chance::Open => provoking::explain_safe(rules, self.gait),
        }
    }
}
