//! What a step costs, and which steps and moves are allowed.

use derive_more::Display;

use super::climbing::{self, Effort};
use crate::grid::Diagonals;
use crate::rules::settings::settings;
use crate::rules::{Combatant, Reason, Rule, RuleSet, Setting, Source, Why};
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
        /// Being pushed or dragged, which goes straight and provokes nothing.
        Forced = "forced",
        /// Tumbling, at double cost, with an Acrobatics check in place of each attack of opportunity.
        Tumble = "tumble",
        /// A walk that leaps each gap in the floor, with an Acrobatics check.
        Jump = "jump",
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
        /// what a paralyzed creature's square multiplies a step's cost by
        obstacle_multiplier: i32 = Kind::MULTIPLIER, Conditions;
        /// what tumbling multiplies a move's cost by
        tumble_multiplier: i32 = Kind::MULTIPLIER, Tumbling;
        /// feet of speed that a creature needs more than to take a 5-ft step
        stepping_speed: Length = Kind::REACH, Opportunity;
        /// how many times its speed a creature may withdraw
        withdrawal_multiplier: i32 = Kind::MULTIPLIER, Opportunity;
    }
}

#[derive(Display)]
enum Fact {
    #[display("{cost} for {}{}", count(*steps, "step"), match diagonals { 0 => String::new(), _ => format!(", {diagonals} of them diagonal at {}", if *rule == Diagonals::Equal { "5 ft each" } else { "5 and 10 ft in turn" }) })]
    Cost {
        cost: Length,
        steps: usize,
        diagonals: usize,
        rule: Diagonals,
    },
    #[display("{} onto difficult terrain, at {straight}{}", count(*steps, "step"), if diagonal == straight { String::new() } else { format!(", or {} diagonally", diagonal.bare()) })]
    Difficult {
        steps: usize,
        straight: Length,
        diagonal: Length,
    },
    #[display("{} {_2}, at {} cost", count(*_0, "step"), if *_1 == 2 { "double".to_owned() } else { format!("{_1} times the") })]
    Hampered(usize, i32, &'static str),
    #[display("a withdrawal goes at most {} its speed, which is {_1}", if *_0 == 2 { "twice".to_owned() } else { format!("{_0} times") })]
    LongWithdrawal(i32, Length),
    #[display(
        "it is prone: it can crawl 5 ft, or stand up first, which is a move of its own and provokes"
    )]
    Prone,
    #[display("it is {_0} above the floor and cannot fly; a move keeps its elevation")]
    Aloft(Length),
    #[display("a step of {_0} is allowed")]
    Climbs(Length),
    #[display("a 5-ft step is one square, and not where movement is hampered")]
    NotAStep,
    #[display("a prone creature takes no 5-ft step: that is a crawl, which provokes")]
    Crawl,
    #[display("a prone creature tumbles one square at most")]
    ProneTumble,
    #[display("a 5-ft step takes a speed of more than {_0}")]
    TooSlow(Length),
    #[display("it cannot see, so more than half its speed takes an Acrobatics check")]
    Sightless,
}

/// What hampers a step into a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Footing {
    pub difficult: bool,
    pub squeezed: bool,
    /// A creature lies there that slows those who pass.
    pub obstructed: bool,
}

/// A step that has been taken.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub footing: Footing,
    pub diagonal: bool,
    pub rise: Length,
}

/// `aloft` says that it is off the floor.
pub(crate) fn minds_difficult_terrain(mover: &Combatant, gait: Gait, aloft: bool) -> bool {
    !(mover.status.abilities.bodiless || (aloft && (mover.can_fly() || gait == Gait::Jump)))
}

pub(crate) fn speed(mover: &Combatant) -> Length {
    let speed = mover
        .fly_speed
        .filter(|_| mover.is_in_flight())
        .unwrap_or(mover.speed);
    if mover.status.half_speed.is_some() {
        Length::squares(speed.count(Length::SQUARE) / 2)
    } else {
        speed
    }
}

/// What a step costs in squares, and whether the next diagonal is then a dear one. `odd` says that this one would be.
#[inline]
pub(crate) fn cost(
    rules: &RuleSet,
    gait: Gait,
    (footing, effort): (Footing, &Effort),
    diagonal: bool,
    odd: bool,
) -> (u32, bool) {
    let factor =
        |applies: bool, multiplier: &Setting<i32>| if applies { **multiplier as u32 } else { 1 };
    let settings = &rules.movement;
    let times = factor(footing.difficult, &settings.difficult_multiplier)
        * factor(footing.squeezed, &settings.squeezing_multiplier)
        * factor(footing.obstructed, &settings.obstacle_multiplier)
        * factor(effort.rising, &rules.climbing.rising_multiplier);
    // A hampered diagonal costs as that many plain ones in a row.
    let alternates = diagonal && *rules.distance.diagonals == Diagonals::Alternating;
    let (cost, odd) = if alternates {
        (
            u32::midpoint(3 * times, odd.into()),
            odd != (times % 2 == 1),
        )
    } else {
        (times, odd)
    };
    (
        (cost + effort.added) * factor(gait == Gait::Tumble, &settings.tumble_multiplier),
        odd,
    )
}

/// Why the creature cannot make a move of this kind at all.
pub(crate) fn forbids(rules: &RuleSet, mover: &Combatant, gait: Gait) -> Option<Reason> {
    let status = &mover.status;
    let least = &rules.movement.stepping_speed;
    match (gait, status.no_move) {
        (Gait::Forced, _) => None,
        (_, Some(condition)) => Some(condition.explain(rules, "moves only when forced")),
        (Gait::Withdraw, _) => status
            .no_withdrawal
            .map(|condition| condition.explain(rules, "cannot withdraw")),
        (Gait::Step, _) if crawls(mover, gait) => Some(
            rules
                .cite(Rule::Conditions)
                .source(Source::Ruling)
                .because(Fact::Crawl),
        ),
        (Gait::Step, _) if speed(mover) <= **least => {
            Some(rules.cite_setting(least).because(Fact::TooSlow(**least)))
        }
        _ => None,
    }
}

/// Whether a move is a crawl, which provokes from those who threaten either end of it.
pub(crate) fn crawls(mover: &Combatant, gait: Gait) -> bool {
    gait == Gait::Step && mover.status.lying.is_some()
}

/// Why a move of so many steps, which costs so many squares, is not one of this kind.
pub(crate) fn too_long(
    rules: &RuleSet,
    mover: &Combatant,
    gait: Gait,
    steps: usize,
    cost: u32,
) -> Option<Reason> {
    match gait {
        Gait::Step if cost > 1 => Some(rules.cite(Rule::Opportunity).because(Fact::NotAStep)),
        Gait::Tumble if steps > 1 && mover.status.lying.is_some() => {
            Some(rules.cite(Rule::Tumbling).because(Fact::ProneTumble))
        }
        _ => None,
    }
}

/// How many moves at the creature's speed a distance takes.
pub(crate) fn moves(mover: &Combatant, cost: Length) -> Option<i32> {
    Some(speed(mover))
        .filter(|&speed| speed > Length::ZERO)
        .map(|speed| cost.count_up(speed))
}

/// How many rounds go by before an attack that follows so many moves. A round has two moves, or one and the attack.
pub(crate) fn rounds_before_attack(moves: i32) -> i32 {
    moves / 2
}

/// The working of a move's cost.
pub(crate) fn explain_cost(
    rules: &RuleSet,
    mover: &Combatant,
    steps: &[Step],
    total: Length,
    why: &mut Why,
) {
    let MovementSettings {
        highest_step,
        difficult_multiplier,
        squeezing_multiplier,
        ..
    } = &rules.movement;
    let how_many = |test: fn(&Step) -> bool| {
        Some(steps.iter().filter(|step| test(step)).count()).filter(|&it| it > 0)
    };
    let diagonals = how_many(|step| step.diagonal).unwrap_or(0);
    let rule = &rules.distance.diagonals;
    let cite = rules
        .cite(Rule::Movement)
        .ruling_if(diagonals > 0 && **rule == Diagonals::Equal);
    let fact = Fact::Cost {
        cost: total,
        steps: steps.len(),
        diagonals,
        rule: **rule,
    };
    why.note(cite.house_if(diagonals > 0 && rule.house), fact);
    if let Some(steps) = how_many(|step| step.footing.difficult) {
        let rough = Footing {
            difficult: true,
            ..Footing::default()
        };
        let [straight, diagonal] = [false, true].map(|way| {
            Length::squares(
                cost(rules, Gait::Walk, (rough, &Effort::default()), way, false).0 as i32,
            )
        });
        let cite = rules
            .cite_setting(difficult_multiplier)
            .ruling_if(**rule == Diagonals::Equal && diagonals > 0);
        why.note(
            cite,
            Fact::Difficult {
                steps,
                straight,
                diagonal,
            },
        );
    }
    if let Some(steps) = how_many(|step| step.footing.squeezed) {
        why.note(
            rules.cite_setting(squeezing_multiplier),
            Fact::Hampered(steps, **squeezing_multiplier, "squeezed"),
        );
    }
    if let Some(steps) = how_many(|step| step.footing.obstructed) {
        let times = &rules.movement.obstacle_multiplier;
        why.note(
            rules.cite_setting(times),
            Fact::Hampered(steps, **times, "over a paralyzed creature"),
        );
    }
    let rise = steps
        .iter()
        .map(|step| step.rise.abs())
        .max()
        .unwrap_or_default();
    let is_a_step = |rules: &RuleSet| climbing::is_a_step(rules, mover, rise);
    if is_a_step(rules) && rules.house_changes(is_a_step) {
        why.note(rules.cite_setting(highest_step), Fact::Climbs(rise));
    }
}

/// What the game master should know of a move that is allowed.
pub(crate) fn explain_doubts(
    rules: &RuleSet,
    mover: &Combatant,
    gait: Gait,
    cost: Length,
    why: &mut Why,
) {
    if cost == Length::ZERO || gait == Gait::Forced {
        return;
    }
    let times = &rules.movement.withdrawal_multiplier;
    if gait == Gait::Withdraw && cost > speed(mover) * **times {
        why.note(
            rules.cite_setting(times),
            Fact::LongWithdrawal(**times, speed(mover) * **times),
        );
    }
    if mover.status.lying.is_some() && gait != Gait::Tumble {
        why.note(rules.cite(Rule::Conditions), Fact::Prone);
    }
    why.extend(
        mover
            .status
            .half_speed
            .map(|it| it.explain(rules, &format!("moves at half speed: {}", speed(mover)))),
    );
    if mover.status.sightless.is_some() && cost * 2 > speed(mover) {
        why.note(rules.cite(Rule::Conditions), Fact::Sightless);
    }
    if mover.elevation > Length::ZERO && !mover.can_fly() && !mover.status.abilities.bodiless {
        why.note(
            rules.cite(Rule::Height).source(Source::Ruling),
            Fact::Aloft(mover.elevation),
        );
    }
}
