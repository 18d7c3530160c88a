//! The kinds of move, and who may make each.

use super::speed;
use crate::rules::settings::settings;
use crate::rules::{Clause, Combatant, Facing, Reason, Rule, RuleSet};
use crate::units::Length;
use crate::units::keyword::{Keyword, keywords};

keywords! {
    /// The kind of move.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Gait: "a kind of move" {
        /// An ordinary move.
        #[default]
        Walk = "walk",
        /// A 5-ft step, or shift: one square, which provokes nothing.
        Step = "step",
        /// A withdrawal. In Pathfinder its first step is safe.
        Withdraw = "withdraw",
        /// Being pushed or dragged, which goes straight and provokes nothing.
        Forced = "forced",
        /// Tumbling, at double cost, with an Acrobatics check in place of each attack of opportunity.
        Tumble = "tumble",
        /// A walk that leaps each gap in the floor, with a skill check.
        Jump = "jump",
    }
}

keywords! {
    /// What a game makes of a withdrawal.
    #[derive(Default)]
    pub(crate) enum Withdrawal: "a kind of withdrawal" {
        /// Its first step provokes nothing.
        #[default]
        Safe = "safe",
        /// The game has none.
        Walk = "walk",
        /// It is at half speed, and keeps the mover's facing.
        Guarded = "guarded",
    }
}

settings! {
    struct GaitSettings {
        /// feet of speed that a creature needs more than to take a 5-ft step
        stepping_speed: Length = Kind::REACH, Opportunity;
        /// a withdrawal is `safe` on its first step, a plain `walk`, or `guarded`: at half speed, keeping its facing
        withdrawal: Withdrawal = Kind::Choice(Withdrawal::WORDS), Opportunity;
        /// how many times its speed a creature may withdraw
        withdrawal_multiplier: i32 = Kind::MULTIPLIER, Opportunity;
    }
}

impl Gait {
    /// Whether it goes in a straight line to the place that is asked for, and does not steer.
    pub(crate) fn is_straight(self) -> bool {
        matches!(self, Self::Forced | Self::Jump)
    }
}

/// The kind of move that the game makes of the one asked for.
pub(crate) fn as_played(rules: &RuleSet, gait: Gait) -> Gait {
    if gait == Gait::Withdraw && *rules.gaits.withdrawal == Withdrawal::Walk {
        Gait::Walk
    } else {
        gait
    }
}

/// What a move of so many squares counts as. One that is no 5-ft step after all is a walk.
pub(crate) fn as_made(rules: &RuleSet, mover: &Combatant, gait: Gait, cost: u32) -> Gait {
    if gait == Gait::Step && (cost > 1 || forbids(rules, mover, gait).is_some()) {
        Gait::Walk
    } else {
        gait
    }
}

pub(crate) fn is_guarded(rules: &RuleSet, gait: Gait) -> bool {
    gait == Gait::Withdraw && *rules.gaits.withdrawal == Withdrawal::Guarded
}

/// Whether a mover that has a facing turns toward each next square before it leaves the last, and ends so.
pub(crate) fn turns(gait: Gait) -> bool {
    matches!(gait, Gait::Walk | Gait::Tumble | Gait::Jump)
}

/// The way that one who began a move `facing` so faces for a step of it. A step straight up or down is made as it began.
#[inline]
pub(crate) fn facing_for(gait: Gait, facing: Option<Facing>, way: (i32, i32)) -> Option<Facing> {
    let began = facing?;
    if !turns(gait) {
        return facing;
    }
    Some(Facing::towards(way).unwrap_or(began))
}

/// Why the creature cannot make a move of this kind at all.
pub(crate) fn forbids(rules: &RuleSet, mover: &Combatant, gait: Gait) -> Option<Reason> {
    if gait == Gait::Forced {
        return None;
    }
    if let Some(condition) = mover.status.no_move {
        return Some(condition.explain(rules, "moves only when forced"));
    }
    match gait {
        Gait::Withdraw => Some(
            mover
                .status
                .no_withdrawal?
                .explain(rules, "cannot withdraw"),
        ),
        Gait::Step => forbids_a_step(rules, mover),
        _ => None,
    }
}

fn forbids_a_step(rules: &RuleSet, mover: &Combatant) -> Option<Reason> {
    let step = &rules.words.step;
    if mover.status.lying.is_some() {
        let cite = rules.cite_clause(Rule::Conditions, Clause::NoProneStep);
        let fact = format!("a prone creature takes no {step}: that is a crawl, which provokes");
        return Some(cite.because(fact));
    }
    if let Some(condition) = mover.status.no_step {
        return Some(condition.explain(rules, &format!("takes no {step}")));
    }
    let least = &rules.gaits.stepping_speed;
    if speed::now(rules, mover) <= **least {
        let fact = format!("a {step} takes a speed of more than {}", **least);
        return Some(rules.cite_setting(least).because(fact));
    }
    None
}

/// Why a move of so many steps, which costs so many squares, is not one of this kind.
pub(crate) fn too_long(
    rules: &RuleSet,
    mover: &Combatant,
    gait: Gait,
    steps: usize,
    cost: u32,
) -> Option<Reason> {
    if gait == Gait::Step && cost > 1 {
        let step = &rules.words.step;
        let fact = format!("a {step} is one square, and not where movement is hampered");
        return Some(rules.cite(Rule::Opportunity).because(fact));
    }
    if gait == Gait::Tumble && steps > 1 && mover.status.lying.is_some() {
        let fact = "a prone creature tumbles one square at most";
        return Some(rules.cite(Rule::Tumbling).because(fact));
    }
    None
}

/// What there is to say of a withdrawal that costs so much, at this speed.
pub(crate) fn explain_withdrawal(rules: &RuleSet, cost: Length, speed: Length) -> Option<Reason> {
    let kind = &rules.gaits.withdrawal;
    let times = &rules.gaits.withdrawal_multiplier;
    let most = speed * **times;
    match **kind {
        Withdrawal::Walk => {
            let fact = "this game has no withdrawal, so it is a walk";
            Some(rules.cite_setting(kind).because(fact))
        }
        Withdrawal::Guarded => {
            let fact = format!("a withdrawal keeps its facing, and is at half speed: {speed}");
            Some(rules.cite_setting(kind).because(fact))
        }
        Withdrawal::Safe if cost > most => {
            let multiple = match **times {
                2 => "twice".to_owned(),
                times => format!("{times} times"),
            };
            let fact = format!("a withdrawal goes at most {multiple} its speed, which is {most}");
            Some(rules.cite_setting(times).because(fact))
        }
        Withdrawal::Safe => None,
    }
}
