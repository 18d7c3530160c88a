//! What a step costs.

use super::effort::{self, Effort};
use super::fly::Turn;
use super::medium::{self, Medium};
use super::obstacle;
use crate::grid::Diagonals;
use crate::rules::ground::GroundId;
use crate::rules::settings::settings;
use crate::rules::{Combatant, Rule, RuleSet, Setting, Why};
use crate::units::words::count;
use crate::units::{Length, Metric};

settings! {
    struct MovementSettings {
        /// the greatest rise or drop a walker can take, in feet
        highest_step: Length = Kind::Length(Metric::Exact, 0, 300), Movement;
        /// what squeezing multiplies a step's cost by
        squeezing_multiplier: i32 = Kind::MULTIPLIER, Squeezing;
        /// what a paralyzed creature's square multiplies a step's cost by
        obstacle_multiplier: i32 = Kind::MULTIPLIER, Conditions;
        /// what the square of a larger helpless creature multiplies a step's cost by, as terrain does
        hulk_multiplier: i32 = Kind::MULTIPLIER, Movement;
        /// what tumbling multiplies a move's cost by
        tumble_multiplier: i32 = Kind::MULTIPLIER, Tumbling;
    }
}

/// What hampers a step into a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Footing {
    pub ground: Option<GroundId>,
    pub medium: Medium,
    /// It is in fog, or too dark for the mover.
    pub unsighted: bool,
    /// That slows the mover.
    pub groping: bool,
    pub squeezed: bool,
    /// A creature lies there whose condition slows those who pass.
    pub obstructed: bool,
    /// A helpless creature lies there that is large enough to be terrain.
    pub hulk: bool,
}

/// One step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Step {
    pub footing: Footing,
    pub effort: Effort,
    pub diagonal: bool,
    /// It is at a tumble's pace.
    pub tumbles: bool,
    pub turn: Turn,
    /// Nimble Moves has taken the terrain out of its footing.
    pub nimble: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cost {
    pub squares: u32,
    /// Whether the next diagonal is a dear one.
    pub odd: bool,
}

/// Whether `other` lies helpless, and is terrain to the mover.
#[inline]
pub(crate) fn is_a_hulk(rules: &RuleSet, mover: &Combatant, other: &Combatant) -> bool {
    rules.movement.hulk_multiplier.present
        && other.status.no_obstacle.is_some()
        && other.mount.is_none()
        && other.body.size > mover.body.size
}

#[inline]
fn factor(applies: bool, multiplier: &Setting<i32>) -> u32 {
    if applies {
        (**multiplier).max(1) as u32
    } else {
        1
    }
}

/// Takes the terrain out of a step, if there is any and the mover has Nimble Moves. That serves once in a move.
#[inline]
pub(crate) fn skip_terrain(mover: &Combatant, step: &mut Step) -> bool {
    step.nimble = step.footing.ground.is_some() && mover.status.abilities.nimble;
    if step.nimble {
        step.footing.ground = None;
    }
    step.nimble
}

/// What a step costs. `odd` says that a diagonal would now be a dear one.
#[inline]
pub(crate) fn cost(rules: &RuleSet, step: &Step, odd: bool) -> Cost {
    let settings = &rules.movement;
    let footing = step.footing;
    let mut terrain = factor(footing.hulk, &settings.hulk_multiplier);
    if let Some(kind) = footing.ground {
        terrain = terrain.max(*rules.ground(kind).row.multiplier as u32);
    }
    let slowed = medium::multiplier(rules, &footing)
        * factor(footing.squeezed, &settings.squeezing_multiplier)
        * factor(footing.obstructed, &settings.obstacle_multiplier)
        * factor(step.effort.rising, &rules.flight.rising_multiplier);
    let mut cost = of_plain_steps(rules, terrain * slowed, step.diagonal, odd);
    if step.effort.obstacle {
        cost = obstacle::cost_with(rules, cost, slowed, odd);
    }
    cost.squares += step.effort.climb_cost;
    cost.squares *= factor(step.tumbles, &settings.tumble_multiplier);
    cost.squares += step.turn.cost(rules);
    cost
}

/// A step that is hampered so many times over costs as that many plain ones in a row.
#[inline]
pub(super) fn of_plain_steps(rules: &RuleSet, steps: u32, diagonal: bool, odd: bool) -> Cost {
    if diagonal && *rules.distance.diagonals == Diagonals::Alternating {
        return Cost {
            squares: u32::midpoint(3 * steps, odd.into()),
            odd: odd != (steps % 2 == 1),
        };
    }
    Cost {
        squares: steps,
        odd,
    }
}

/// The working of a move's cost.
pub(crate) fn explain_cost(rules: &RuleSet, steps: &[Step], total: Length, why: &mut Why) {
    let rule = &rules.distance.diagonals;
    let diagonals = steps.iter().filter(|step| step.diagonal).count();
    let has_equal_diagonals = diagonals > 0 && **rule == Diagonals::Equal;
    let mut fact = format!("{total} for {}", count(steps.len(), "step"));
    if has_equal_diagonals {
        fact = format!("{fact}, {diagonals} of them diagonal at 5 ft each");
    } else if diagonals > 0 {
        fact = format!("{fact}, {diagonals} of them diagonal at 5 and 10 ft in turn");
    }
    let cite = rules.cite(Rule::Movement).ruling_if(has_equal_diagonals);
    why.note(cite.house_if(diagonals > 0 && rule.house), fact);
    explain_ground(rules, steps, has_equal_diagonals, why);
    if steps.iter().any(|step| step.nimble) {
        why.note(
            rules.cite(Rule::Traits),
            "Nimble Moves makes the first difficult square normal",
        );
    }
    explain_footing(rules, steps, why);
}

fn explain_ground(rules: &RuleSet, steps: &[Step], has_equal_diagonals: bool, why: &mut Why) {
    let mut told = Vec::new();
    for kind in steps.iter().filter_map(|step| step.footing.ground) {
        if told.contains(&kind) {
            continue;
        }
        told.push(kind);
        let ground = rules.ground(kind);
        let times = (*ground.row.multiplier).max(1) as u32;
        let straight = Length::squares(times as i32);
        let diagonal = Length::squares(of_plain_steps(rules, times, true, false).squares as i32);
        let onto = steps.iter().filter(|it| it.footing.ground == Some(kind));
        let onto = count(onto.count(), "step");
        let mut fact = format!("{onto} onto {ground}, at {straight}");
        if diagonal != straight {
            fact = format!("{fact}, or {} diagonally", diagonal.bare());
        }
        let cite = rules.cite_setting(&ground.row.multiplier);
        why.note(cite.ruling_if(has_equal_diagonals), fact);
    }
}

fn explain_footing(rules: &RuleSet, steps: &[Step], why: &mut Why) {
    let settings = &rules.movement;
    let mut explain = |applies: fn(&Footing) -> bool, multiplier: &Setting<i32>, how: &str| {
        let hampered = steps.iter().filter(|step| applies(&step.footing)).count();
        if hampered == 0 {
            return;
        }
        let times = match **multiplier {
            2 => "double".to_owned(),
            times => format!("{times} times the"),
        };
        let fact = format!("{} {how}, at {times} cost", count(hampered, "step"));
        why.note(rules.cite_setting(multiplier), fact);
    };
    explain(|it| it.squeezed, &settings.squeezing_multiplier, "squeezed");
    explain(
        |it| it.obstructed,
        &settings.obstacle_multiplier,
        "over a paralyzed creature",
    );
    explain(
        |it| it.hulk,
        &settings.hulk_multiplier,
        "over a larger helpless creature",
    );
}

/// Credits the house rule, if only that makes a step of the move's greatest rise or drop.
pub(crate) fn explain_rise(rules: &RuleSet, mover: &Combatant, rise: Length, why: &mut Why) {
    let is_a_step = |rules: &RuleSet| effort::is_a_step(rules, mover, rise);
    if is_a_step(rules) && rules.house_changes(is_a_step) {
        let cite = rules.cite_setting(&rules.movement.highest_step);
        why.note(cite, format!("a step of {rise} is allowed"));
    }
}
