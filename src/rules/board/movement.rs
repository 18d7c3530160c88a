//! What a step costs, and which steps and moves are allowed.

use derive_more::Display;

use crate::grid::Diagonals;
use crate::rules::settings::settings;
use crate::rules::{Profile, Reason, Rule, RuleSet, Source, Why};
use crate::units::keyword::keywords;
use crate::units::words::count;
use crate::units::{Length, Metric};

keywords! {
    /// The kind of move.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Gait: "a kind of move" {
        /// An ordinary move.
        #[default]
        Walk = "walk",
        /// A 5-ft step: one square, which provokes nothing.
        Step = "step",
        /// A withdrawal, whose first step is safe.
        Withdraw = "withdraw",
        /// Being pushed or dragged, which provokes nothing.
        Forced = "forced",
    }
}

settings! {
    struct MovementSettings {
        /// the greatest rise or drop a walker can take, in feet
        highest_step: Length = Kind::Length(Metric::Exact, 0, 300), Movement;
        /// what difficult terrain multiplies a step's cost by
        difficult_multiplier: i32 = Kind::MULTIPLIER, Movement;
        /// what squeezing multiplies a step's cost by
        squeezing_multiplier: i32 = Kind::MULTIPLIER, Squeezing;
        /// how many times its speed a creature may withdraw
        withdrawal_multiplier: i32 = Kind::MULTIPLIER, Opportunity;
    }
}

#[derive(Display)]
enum Fact {
    #[display("{cost} for {}{}", count(*steps, "step"), match diagonals { 0 => String::new(), _ => format!(", {diagonals} of them diagonal at {}", if *rule == Diagonals::Equal { "5 ft each" } else { "5 and 10 ft in turn" }) })]
    Cost { cost: Length, steps: usize, diagonals: usize, rule: Diagonals },
    #[display("{} onto difficult terrain, at {straight}{}", count(*steps, "step"), if diagonal == straight { String::new() } else { format!(", or {} diagonally", diagonal.bare()) })]
    Difficult { steps: usize, straight: Length, diagonal: Length },
    #[display("{} squeezed, at {} cost", count(*_0, "step"), if *_1 == 2 { "double".to_owned() } else { format!("{_1} times the") })]
    Squeezed(usize, i32),
    #[display("a withdrawal goes at most {} its speed, which is {_1}", if *_0 == 2 { "twice".to_owned() } else { format!("{_0} times") })]
    LongWithdrawal(i32, Length),
    #[display("it is prone, and standing up first is not counted here")]
    Prone,
    #[display("it is {_0} above the floor and cannot fly; a move keeps its elevation")]
    Aloft(Length),
    #[display("a step of {_0} is allowed")]
    Climbs(Length),
    #[display("a 5-ft step is one square, and not onto difficult terrain or into a squeeze")]
    NotAStep,
}

/// What hampers a step into a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Footing {
    pub difficult: bool,
    pub squeezed: bool,
}

/// A step that has been taken.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub footing: Footing,
    pub diagonal: bool,
    pub rise: Length,
}

pub(crate) fn minds_difficult_terrain(mover: &Profile) -> bool {
    !mover.is_in_flight()
}

/// What a step costs in squares, and whether the next diagonal is then a dear one. `odd` says that this one would be.
#[inline]
pub(crate) fn cost(rules: &RuleSet, footing: Footing, diagonal: bool, odd: bool) -> (u32, bool) {
    let MovementSettings { difficult_multiplier, squeezing_multiplier, .. } = &rules.movement;
    let alternates = diagonal && *rules.distance.diagonals == Diagonals::Alternating;
    let times = if footing.difficult { **difficult_multiplier as u32 } else { 1 };
    // A hampered diagonal costs as that many plain ones in a row.
    let (cost, odd) =
        if alternates { (u32::midpoint(3 * times, odd.into()), odd != (times % 2 == 1)) } else { (times, odd) };
    (if footing.squeezed { cost * **squeezing_multiplier as u32 } else { cost }, odd)
}

pub(crate) fn dearest_step(rules: &RuleSet) -> u32 {
    cost(rules, Footing { difficult: true, squeezed: true }, true, true).0
}

/// Whether the mover can take a rise, or a drop if it is negative, in one step.
pub(crate) fn can_climb(rules: &RuleSet, mover: &Profile, rise: Length) -> bool {
    mover.flies || rise.abs() <= *rules.movement.highest_step
}

/// The most squares that a move of this kind can cost.
pub(crate) fn most_squares(gait: Gait) -> u32 {
    if gait == Gait::Step { 1 } else { u32::MAX }
}

/// Why the creature cannot make a move of this kind at all.
pub(crate) fn forbids(rules: &RuleSet, mover: &Profile, gait: Gait) -> Option<Reason> {
    let cause = mover.status.no_move.filter(|_| gait != Gait::Forced)?;
    Some(cause.explain(rules, "moves only when forced"))
}

/// Why a move that costs so many squares is not one of this kind.
pub(crate) fn too_long(rules: &RuleSet, gait: Gait, cost: u32) -> Option<Reason> {
    (cost > most_squares(gait)).then(|| rules.cite(Rule::Opportunity).because(Fact::NotAStep))
}

/// How many moves at the creature's speed a distance takes.
pub(crate) fn moves(mover: &Profile, cost: Length) -> Option<i32> {
    (mover.speed > Length::ZERO).then(|| cost.count_up(mover.speed))
}

/// The working of a move's cost.
pub(crate) fn explain_cost(rules: &RuleSet, mover: &Profile, steps: &[Step], total: Length, why: &mut Why) {
    let MovementSettings { highest_step, difficult_multiplier, squeezing_multiplier, .. } = &rules.movement;
    let how_many = |test: fn(&Step) -> bool| Some(steps.iter().filter(|step| test(step)).count()).filter(|&it| it > 0);
    let (diagonals, rule) = (how_many(|step| step.diagonal).unwrap_or(0), &rules.distance.diagonals);
    let cite = rules.cite(Rule::Movement).ruling_if(diagonals > 0 && **rule == Diagonals::Equal);
    let fact = Fact::Cost { cost: total, steps: steps.len(), diagonals, rule: **rule };
    why.note(cite.house_if(diagonals > 0 && rule.house), fact);
    if let Some(steps) = how_many(|step| step.footing.difficult) {
        let rough = Footing { difficult: true, ..Footing::default() };
        let [straight, diagonal] = [false, true].map(|way| Length::squares(cost(rules, rough, way, false).0 as i32));
        why.note(rules.cite_setting(difficult_multiplier), Fact::Difficult { steps, straight, diagonal });
    }
    if let Some(steps) = how_many(|step| step.footing.squeezed) {
        why.note(rules.cite_setting(squeezing_multiplier), Fact::Squeezed(steps, **squeezing_multiplier));
    }
    let rise = steps.iter().map(|step| step.rise.abs()).max().unwrap_or_default();
    if can_climb(rules, mover, rise) && rules.house_changes(|rules| can_climb(rules, mover, rise)) {
        why.note(rules.cite_setting(highest_step), Fact::Climbs(rise));
    }
}

/// What the game master should know of a move that is allowed.
pub(crate) fn explain_doubts(rules: &RuleSet, mover: &Profile, gait: Gait, cost: Length, why: &mut Why) {
    if cost == Length::ZERO || gait == Gait::Forced {
        return;
    }
    let times = &rules.movement.withdrawal_multiplier;
    if gait == Gait::Withdraw && cost > mover.speed * **times {
        why.note(rules.cite_setting(times), Fact::LongWithdrawal(**times, mover.speed * **times));
    }
    if mover.status.lying.is_some() {
        why.note(rules.cite(Rule::Conditions), Fact::Prone);
    }
    if mover.elevation > Length::ZERO && !mover.flies {
        why.note(rules.cite(Rule::Height).source(Source::Ruling), Fact::Aloft(mover.elevation));
    }
}
