//! Climbing and falling.

use super::effort::{Bar, Crossing, Effort, Stride};
use super::skill::Skill;
use super::walk::Step;
use crate::rules::ground::water;
use crate::rules::settings::settings;
use crate::rules::{Combatant, Gait, Rule, RuleSet, Source, Why};
use crate::units::Length;
use crate::units::keyword::Keyword;

settings! {
    struct ClimbingSettings {
        /// what a climb's height is multiplied by for its cost, with no climb speed
        climb_multiplier: i32 = Kind::MULTIPLIER, Climbing;
        /// the skill that climbs
        climb_skill: Skill = Kind::Choice(Skill::WORDS), Climbing;
        /// the DC to climb a cliff or a wall
        climb_dc: i32 = Kind::Number(0, 100), Climbing;
        /// feet of a fall for each d6 of damage
        fall_per_die: Length = Kind::STRIDE, Climbing;
    }
}

/// A flier never does. With no climb speed it takes a move that `dares`.
fn may_climb(mover: &Combatant, gait: Gait, dares: bool) -> bool {
    !mover.can_fly() && gait != Gait::Forced && (mover.climb_speed.is_some() || dares)
}

/// Up a wall whose `top` is so far above the feet, and down its far side.
pub(super) fn over_a_wall(
    rules: &RuleSet,
    mover: &Combatant,
    gait: Gait,
    dares: bool,
    stride: Stride,
    top: Length,
) -> Crossing {
    let is_barred = !may_climb(mover, gait, dares) || stride.cramped;
    Crossing {
        effort: climbing(rules, mover, top + (top - stride.rise).abs()),
        bar: is_barred.then_some(Bar::Wall(top)),
    }
}

/// Up or down a floor's edge that is too high to step. Without a climb speed, the way down is a fall.
pub(super) fn past_a_ledge(
    rules: &RuleSet,
    mover: &Combatant,
    gait: Gait,
    dares: bool,
    rise: Length,
) -> Crossing {
    let climbs_down = mover.climb_speed.is_some() && gait != Gait::Forced;
    if rise > Length::ZERO || climbs_down {
        return Crossing {
            effort: climbing(rules, mover, rise.abs()),
            bar: (!may_climb(mover, gait, dares)).then_some(Bar::Floor(rise)),
        };
    }
    Crossing {
        effort: Effort {
            fall: rise.abs(),
            ..Effort::default()
        },
        bar: (!dares).then_some(Bar::Floor(rise)),
    }
}

fn climbing(rules: &RuleSet, mover: &Combatant, height: Length) -> Effort {
    Effort {
        climb: height,
        climb_cost: cost(rules, mover, height).count_up(Length::SQUARE) as u32,
        ..Effort::default()
    }
}

/// In feet of its speed on land, so that the whole move is counted in those.
fn cost(rules: &RuleSet, mover: &Combatant, height: Length) -> Length {
    const DEAREST: Length = Length::feet(1_000_000);
    let Some(speed) = mover.climb_speed else {
        return height * *rules.climbing.climb_multiplier;
    };
    if mover.speed <= Length::ZERO {
        return height;
    }
    let scaled = i128::from(height.nanometres()) * i128::from(mover.speed.nanometres());
    let cost = Length::from_nanometres(scaled / i128::from(speed.nanometres()));
    cost.unwrap_or(DEAREST).min(DEAREST)
}

/// The d6 that a fall deals.
pub(crate) fn falling_dice(rules: &RuleSet, step: &Step) -> i32 {
    let mut fall = step.effort.fall;
    if step.footing.medium.water().is_some() {
        fall = water::lethal_fall(rules, fall);
    }
    fall.count(*rules.climbing.fall_per_die)
}

/// The DC of a step's climb, unless the mover has a climb speed and so need not roll.
pub(crate) fn dc(rules: &RuleSet, mover: &Combatant, effort: &Effort) -> Option<i32> {
    let rolls = effort.climb > Length::ZERO && mover.climb_speed.is_none();
    rolls.then_some(*rules.climbing.climb_dc)
}

/// The working of one step's climb or fall.
pub(crate) fn explain(rules: &RuleSet, mover: &Combatant, step: &Step, why: &mut Why) {
    let settings = &rules.climbing;
    let effort = &step.effort;
    if effort.fall > Length::ZERO && step.footing.medium.water().is_some() {
        let broken = &rules.water.water_breaks_fall;
        let fact = format!(
            "it falls {} into deep water, of which the first {} does no lethal damage: {}d6",
            effort.fall,
            **broken,
            falling_dice(rules, step)
        );
        why.note(rules.cite_setting(broken).by(&settings.fall_per_die), fact);
    } else if effort.fall > Length::ZERO {
        let fact = match falling_dice(rules, step) {
            0 => format!("it falls {}, which does no damage", effort.fall),
            dice => format!("it falls {}, for {dice}d6 damage", effort.fall),
        };
        why.note(rules.cite_setting(&settings.fall_per_die), fact);
    }
    if effort.climb == Length::ZERO {
        return;
    }
    let height = effort.climb;
    let cost = Length::squares(effort.climb_cost as i32);
    if let Some(speed) = mover.climb_speed {
        let fact = format!("climbing {height} at its climb speed of {speed} adds {cost}");
        why.note(rules.cite(Rule::Climbing).source(Source::Ruling), fact);
    } else {
        let check = settings.climb_skill.check();
        let dc = *settings.climb_dc;
        let fact = format!("climbing {height} with {check}, DC {dc}, adds {cost}");
        let cite = rules.cite_setting(&settings.climb_multiplier);
        why.note(cite.by(&settings.climb_dc).by(&settings.climb_skill), fact);
    }
}
