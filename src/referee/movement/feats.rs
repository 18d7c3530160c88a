//! What a mover's feats add to the ruling on its move: a strike in passing, a trample, and foes that follow.

use super::{MoveAnswer, MoveQuestion};
use crate::error::Error;
use crate::grid::Budgeted;
use crate::referee::Verdict;
use crate::referee::scene::Inquiry;
use crate::referee::search::{Aim, Mover, Pass, Walk};
use crate::rules::movement::{passing, provoking};
use crate::rules::{Combatant, Gait, Reason, Why};

impl Inquiry<'_> {
    /// The ruling on a move that `strikes`, by the first of its feats that allows it.
    pub(super) fn strike_in_passing(
        &self,
        question: &MoveQuestion,
        strikes: &str,
    ) -> Result<MoveAnswer, Error> {
        let [attacker, target] = self.pair(&question.name, strikes)?;
        let aim = Aim {
            inquiry: self,
            attacker,
            to: target.silhouette(),
            wheel: None,
            weapons: attacker.chosen(question.with.as_deref())?,
        };
        let mut first = None;
        for feat in passing::feats(attacker) {
            let answer = self.rule_on_move(question, Some(&Pass::new(feat, target, &aim)))?;
            if answer.legal {
                return Ok(answer);
            }
            first.get_or_insert(answer);
        }
        match first {
            Some(answer) => Ok(answer),
            None => self.rule_on_move(question, None),
        }
    }

    /// The best move within `limit` squares that strikes in passing, and ends where the target does not threaten it.
    pub(in crate::referee) fn best_pass(
        &self,
        aim: &Aim<'_>,
        target: &Combatant,
        with: Option<&String>,
        limit: u32,
    ) -> Result<MoveAnswer, Error> {
        let attacker = aim.attacker;
        let mut objection = passing::explain_no_feat(self.rules);
        for feat in passing::feats(attacker) {
            if let Some(reason) = feat.forbids(self.rules, attacker, target, Gait::Walk) {
                objection = reason;
                continue;
            }
            let pass = Pass::new(feat, target, aim);
            let mover = Mover::new(self, attacker, Gait::Walk)
                .within(limit)
                .striking(Some(&pass));
            let Some(walk) = mover.best_pass(target, limit)? else {
                objection = feat.explain_no_way_out(self.rules, target);
                continue;
            };
            let mut question = MoveQuestion::along(attacker.name(), walk.squares());
            question.path_ft = walk.heights().into_iter().map(Some).collect();
            question.path_parts = walk.parts();
            question.with = with.cloned();
            question.strikes = Some(target.name().to_owned());
            return self.rule_on_move(&question, Some(&pass));
        }
        let headline = format!(
            "{} cannot strike {} in passing: {objection}.",
            attacker.name(),
            target.name()
        );
        Ok(MoveAnswer {
            verdict: Verdict::new(headline),
            proven: true,
            reasons: vec![objection],
            ..MoveAnswer::default()
        })
    }
}

impl Mover<'_> {
    /// Why it cannot make the attack that the question names, whichever way it goes.
    pub(super) fn cannot_pass(&self, question: &MoveQuestion) -> Option<Reason> {
        let rules = self.inquiry.rules;
        question.strikes.as_ref()?;
        match self.pass {
            Some(pass) => pass
                .feat
                .forbids(rules, self.combatant, pass.target, self.gait),
            None => Some(passing::explain_no_feat(rules)),
        }
    }

    /// Why a walk is not one in which it can make that attack.
    pub(super) fn wrong_pass(&self, walk: &Walk) -> Option<Reason> {
        let rules = self.inquiry.rules;
        let pass = self.pass?;
        let wrong = pass
            .feat
            .too_long(rules, walk.length(), self.speed_on(walk));
        if wrong.is_none() && walk.strikes_at.is_none() {
            return Some(pass.feat.explain_no_strike(rules, pass.target));
        }
        wrong
    }

    /// The foes that a trample goes over, in the order met.
    pub(super) fn trampled(&self, walk: &Walk) -> Vec<&Combatant> {
        let mut trampled: Vec<&Combatant> = Vec::new();
        if self.gait != Gait::Trample {
            return trampled;
        }
        for node in &walk.nodes[1..] {
            let mut met: Vec<_> = self
                .inquiry
                .sharing(self.combatant, node.position.block)
                .collect();
            met.retain(|it| self.tramples(it) && trampled.iter().all(|known| known.id != it.id));
            met.sort_by_key(|it| it.id);
            met.dedup_by_key(|it| it.id);
            trampled.extend(met);
        }
        trampled
    }

    pub(super) fn describe_feats(
        &self,
        walk: &Walk,
        answer: &mut MoveAnswer,
        why: &mut Why,
    ) -> Budgeted<()> {
        let rules = self.inquiry.rules;
        if let (Some(pass), Some(place)) = (self.pass, walk.strikes_at) {
            let at = walk.nodes[place].position.at;
            answer.strikes_at = Some(at);
            why.extend([pass.feat.explain_strike(rules, pass.target, at)]);
        }
        for foe in self.trampled(walk) {
            answer.trampled.push(foe.name().to_owned());
            why.extend([provoking::explain_trampled(rules, foe)]);
        }
        if answer.legal {
            for foe in self.followers(walk)? {
                answer.followed_by.push(foe.name().to_owned());
                why.extend([provoking::explain_following(rules, foe)]);
            }
        }
        Ok(())
    }
}
