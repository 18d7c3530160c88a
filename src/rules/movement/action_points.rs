//! What moving costs in a game whose turns are spent in points.

use super::speed::{self, Travel};
use crate::rules::settings::settings;
use crate::rules::{Combatant, Gait, Reason, RuleSet, Setting};
use crate::units::Length;
use crate::units::words::count;

settings! {
    struct PointSettings {
        /// action points in a turn
        turn_points: i32 = Kind::Number(1, 100), ActionPoints;
        /// action points for an attack
        attack_points: i32 = Kind::Number(1, 100), ActionPoints;
        /// action points for each move at its speed
        move_points: i32 = Kind::Number(1, 100), ActionPoints;
        /// action points for a run
        run_points: i32 = Kind::Number(1, 100), ActionPoints;
        /// action points for a shift
        step_points: i32 = Kind::Number(1, 100), ActionPoints;
        /// action points for one square that costs more than its speed
        slowed_points: i32 = Kind::Number(1, 100), ActionPoints;
        /// action points for a prone creature's tumble
        prone_tumble_points: i32 = Kind::Number(1, 100), ActionPoints;
        /// action points that a charge adds to its attack, for each move at its speed
        charge_points: i32 = Kind::Number(1, 100), ActionPoints;
        /// action points for a change of grip
        grip_points: i32 = Kind::Number(1, 100), ActionPoints;
    }
}

/// So many points.
pub(crate) struct Price<'a> {
    pub points: i32,
    setting: &'a Setting<i32>,
    what: String,
}

impl Price<'_> {
    pub fn explain(&self, rules: &RuleSet) -> Reason {
        let fact = format!("{}: {}", self.what, in_words(self.points));
        rules.cite_setting(self.setting).because(fact)
    }
}

pub(crate) fn in_words(points: i32) -> String {
    count(points, "action point")
}

/// `None` where there are no points, or the mover has no speed to go by.
pub(crate) fn of_a_move<'a>(
    rules: &'a RuleSet,
    mover: &Combatant,
    gait: Gait,
    travel: Travel,
) -> Option<Price<'a>> {
    let settings = &rules.points;
    if !settings.move_points.present {
        return None;
    }
    let price = |setting: &'a Setting<i32>, times: i32, what: String| Price {
        points: **setting * times,
        setting,
        what,
    };
    if gait == Gait::Forced || travel.steps == 0 {
        return Some(price(&settings.move_points, 0, "no move of its own".into()));
    }
    if gait == Gait::Step && settings.step_points.present {
        let what = format!("a {}", rules.words.step);
        return Some(price(&settings.step_points, 1, what));
    }
    if gait == Gait::Run && settings.run_points.present {
        return Some(price(&settings.run_points, 1, "a run".into()));
    }
    let tumbles_prone = gait == Gait::Tumble && mover.status.lying.is_some();
    if tumbles_prone && settings.prone_tumble_points.present {
        let what = "a tumble while prone".into();
        return Some(price(&settings.prone_tumble_points, 1, what));
    }
    let is_slowed = travel.steps == 1 && travel.cost > travel.speed;
    if is_slowed && settings.slowed_points.present {
        let what = "one square that costs more than its speed".into();
        return Some(price(&settings.slowed_points, 1, what));
    }
    let times = speed::moves(travel.speed, travel.cost)?;
    let what = format!("{} of up to {}", count(times, "move"), travel.speed);
    Some(price(&settings.move_points, times, what))
}

/// For the run and its attack together.
pub(crate) fn of_a_charge(rules: &RuleSet, cost: Length, speed: Length) -> Option<Price<'_>> {
    let setting = &rules.points.charge_points;
    if !setting.present {
        return None;
    }
    let moves = speed::moves(speed, cost)?;
    let extent = if moves > 1 { "beyond" } else { "within" };
    Some(Price {
        points: *rules.points.attack_points + **setting * moves,
        setting,
        what: format!("a charge {extent} a speed of {speed}"),
    })
}

/// Whether a turn has room for an attack after so many points.
pub(crate) fn leaves_an_attack(rules: &RuleSet, spent: i32) -> bool {
    let settings = &rules.points;
    !settings.turn_points.present || spent + *settings.attack_points <= *settings.turn_points
}
