//! The kinds of move, and who may make each.

use super::speed::{self, Travel};
use crate::grid::Square;
use crate::rules::settings::settings;
use crate::rules::{Clause, Combatant, Condition, Facing, Reason, Rule, RuleSet, Setting, Source};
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
        /// Tumbling, with an Acrobatics check in place of each attack of opportunity.
        Tumble = "tumble",
        /// A walk that leaps each gap in the floor, with a skill check.
        Jump = "jump",
        /// A run: straight, through a clear lane, at up to four times its speed.
        Run = "run",
        /// A trample, which goes over smaller foes at up to twice its speed.
        Trample = "trample",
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
        /// how many times its speed a creature may run
        run_multiplier: i32 = Kind::Number(1, 10), Movement;
        /// how many times its speed a creature may trample
        trample_multiplier: i32 = Kind::MULTIPLIER, Traits;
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
    !matches!(gait, Gait::Step | Gait::Withdraw | Gait::Forced)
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
        Gait::Jump if mover.elevation != Length::ZERO => {
            let cite = rules.cite(Rule::Jumping).source(Source::Ruling);
            Some(cite.because("a jump starts from the floor"))
        }
        Gait::Run => {
            let status = &mover.status;
            let condition = status
                .no_charge
                .or(status.sightless)
                .or(status.one_action)?;
            Some(condition.explain(rules, "cannot run"))
        }
        Gait::Trample if !mover.status.abilities.tramples => Some(
            rules
                .cite(Rule::Traits)
                .because("only a creature with the trait `trample` tramples"),
        ),
        Gait::Trample => {
            let status = &mover.status;
            let condition = status.no_attack.or(status.lying).or(status.one_action)?;
            Some(condition.explain(rules, "cannot trample"))
        }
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

/// Whether a move of this kind is to the next square and no farther.
pub(crate) fn is_one_square(mover: &Combatant, gait: Gait) -> bool {
    gait == Gait::Step || (gait == Gait::Tumble && mover.status.lying.is_some())
}

/// Why a move that goes so far is not one of this kind.
pub(crate) fn too_long(
    rules: &RuleSet,
    mover: &Combatant,
    gait: Gait,
    travel: Travel,
) -> Option<Reason> {
    if gait == Gait::Step && travel.cost > Length::SQUARE {
        let step = &rules.words.step;
        let fact = format!("a {step} is one square, and not where movement is hampered");
        return Some(rules.cite(Rule::Opportunity).because(fact));
    }
    if travel.steps > 1 && is_one_square(mover, gait) {
        let fact = "a prone creature tumbles one square at most";
        return Some(rules.cite(Rule::Tumbling).because(fact));
    }
    let limit = limit(rules, mover, gait)?;
    let most = travel.speed * limit.times;
    if travel.cost <= most {
        return None;
    }
    let multiple = match limit.times {
        1 => String::new(),
        2 => "twice ".to_owned(),
        times => format!("{times} times "),
    };
    let fact = format!(
        "{} goes at most {multiple}its speed, which is {most}",
        limit.what
    );
    Some(rules.cite_setting(limit.setting).because(fact))
}

/// How far a kind of move may go that takes a whole round.
pub(crate) struct Limit<'a> {
    /// Its speed.
    pub times: i32,
    what: &'static str,
    setting: &'a Setting<i32>,
}

pub(crate) fn limit<'a>(rules: &'a RuleSet, mover: &Combatant, gait: Gait) -> Option<Limit<'a>> {
    let settings = &rules.gaits;
    let (what, setting) = match gait {
        Gait::Withdraw if *settings.withdrawal == Withdrawal::Safe => {
            ("a withdrawal", &settings.withdrawal_multiplier)
        }
        Gait::Run => ("a run", &settings.run_multiplier),
        Gait::Trample => ("a trample", &settings.trample_multiplier),
        _ => return None,
    };
    Some(Limit {
        times: speed::multiple(mover, **setting),
        what,
        setting,
    })
}

/// Whether a path, from its start, is straight enough for a run: no step is wasted, and none is a square off the line.
pub(crate) fn is_a_line(path: &[Square]) -> bool {
    let mut path = path.to_vec();
    path.dedup();
    let start = path[0];
    let (dx, dy) = start.towards(path[path.len() - 1]);
    let longest = dx.abs().max(dy.abs());
    let is_on_the_line = |&at: &Square| {
        let (x, y) = start.towards(at);
        (x * dy - y * dx).abs() < longest.max(1)
    };
    path.len() as i32 == longest + 1 && path.iter().all(is_on_the_line)
}

/// The condition that a move of this kind leaves until the mover's turn.
pub(crate) fn leaves(gait: Gait) -> Option<Condition> {
    (gait == Gait::Run).then_some(Condition::Running)
}

/// What there is to say of a withdrawal at this speed, where the game's is not Pathfinder's.
pub(crate) fn explain_withdrawal(rules: &RuleSet, speed: Length) -> Option<Reason> {
    let kind = &rules.gaits.withdrawal;
    let fact = match **kind {
        Withdrawal::Safe => return None,
        Withdrawal::Walk => "this game has no withdrawal, so it is a walk".to_owned(),
        Withdrawal::Guarded => {
            format!("a withdrawal keeps its facing, and is at half speed: {speed}")
        }
    };
    Some(rules.cite_setting(kind).because(fact))
}

/// Whether a move of this kind may turn on the way.
pub(crate) fn steers(gait: Gait) -> bool {
    gait != Gait::Run && !gait.is_straight()
}
