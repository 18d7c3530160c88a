//! Low walls and ledges that a creature crosses without climbing.

use super::walk::{Cost, Step};
use crate::rules::settings::settings;
use crate::rules::{Combatant, Gait, RuleSet, Why};
use crate::units::Length;
use crate::units::words::count;

settings! {
    struct ObstacleSettings {
        /// feet that crossing a low wall adds to a step
        low_wall_cost: Length = Kind::REACH, LowObstacles;
        /// those feet are the cost of the whole step, and do not add to that of terrain
        obstacle_is_whole_step: bool = Kind::Switch, LowObstacles;
        /// a step up onto a floor too high to straddle costs as a low wall does
        rise_is_obstacle: bool = Kind::Switch, LowObstacles;
    }
}

/// A low wall whose top is this far above the feet, unless it is nothing to the mover.
pub(crate) fn in_the_way(mover: &Combatant, top: Option<Length>) -> Option<Length> {
    top.filter(|&top| top > mover.frame.ignores && !mover.passes_walls())
}

/// Whether such a wall must be climbed or flown over. A creature can stand astride any other.
pub(crate) fn is_tall(mover: &Combatant, top: Length) -> bool {
    top > mover.frame.vaults
}

/// Whether a rise that is within its stride is still an obstacle.
pub(crate) fn is_a_hop(rules: &RuleSet, mover: &Combatant, gait: Gait, rise: Length) -> bool {
    *rules.obstacles.rise_is_obstacle
        && rise > mover.frame.straddles
        && gait != Gait::Forced
        && !mover.passes_walls()
}

/// Whether two floors that meet at the corner which a step cuts are a wall, with the lower this far above both its ends.
pub(crate) fn is_a_ridge(rules: &RuleSet, above: Length) -> bool {
    above > *rules.movement.highest_step
}

/// The cost of a step that would be `plain` with no obstacle. All but terrain has `slowed` it so many times over.
pub(super) fn cost_with(rules: &RuleSet, plain: Cost, slowed: u32, odd: bool) -> Cost {
    let settings = &rules.obstacles;
    let squares = settings.low_wall_cost.count_up(Length::SQUARE) as u32;
    if !*settings.obstacle_is_whole_step {
        return Cost {
            squares: plain.squares + squares,
            ..plain
        };
    }
    let whole = squares * slowed;
    if whole >= plain.squares {
        Cost {
            squares: whole,
            odd,
        }
    } else {
        plain
    }
}

pub(crate) fn explain(rules: &RuleSet, steps: &[Step], why: &mut Why) {
    let crossed = steps.iter().filter(|step| step.effort.obstacle).count();
    if crossed == 0 {
        return;
    }
    let settings = &rules.obstacles;
    let noun = if *settings.rise_is_obstacle {
        "obstacle"
    } else {
        "low wall"
    };
    let crossed = count(crossed, noun);
    let cost = *settings.low_wall_cost;
    let fact = if *settings.obstacle_is_whole_step {
        format!("{crossed} crossed, at {cost} a step")
    } else {
        format!("{crossed} crossed, at {cost} more each")
    };
    let cite = rules.cite_setting(&settings.low_wall_cost);
    let cite = cite.by(&settings.obstacle_is_whole_step);
    why.note(cite.by(&settings.rise_is_obstacle), fact);
}
