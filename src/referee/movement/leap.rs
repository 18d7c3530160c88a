//! The leaps of a jump, and the checks that a walk's ups and downs call for.

use super::SkillCheck;
use super::mover::Mover;
use super::path::Walk;
use crate::grid::{Area, Offset, Square, straight_paths};
use crate::rules::movement::climbing;
use crate::rules::{Gait, Reason, Rule, Source, Why, distance};
use crate::units::Length;

/// A run of squares whose floor is below the one before them. Each is a place in the path, counted from the start.
struct Leap {
    take_off: usize,
    last_over: usize,
    landing: usize,
}

impl Mover<'_> {
    /// The floor under each square of a path that includes the start, and the leaps over them.
    fn leaps(&self, squares: &[Square]) -> (Vec<Length>, Vec<Leap>) {
        let mover = self.combatant;
        let terrain = self.inquiry.terrain;
        let floor = |&at: &Square| {
            let whole = terrain
                .extent
                .holds(at)
                .then(|| Area::footprint(at, mover.width));
            whole.map_or(Length::ZERO, |whole| {
                terrain.floor_for(&mover.frame, whole, &self.inquiry.budget)
            })
        };
        let (floors, mut leaps, mut place): (Vec<Length>, _, _) =
            (squares.iter().map(floor).collect(), Vec::new(), 0);
        while place < floors.len() {
            let over = floors[place + 1..]
                .iter()
                .take_while(|&&floor| floor < floors[place])
                .count();
            let last_over = place + over;
            let landing = (place + over + 1).min(floors.len() - 1);
            leaps.extend((over > 0).then_some(Leap {
                take_off: place,
                last_over,
                landing,
            }));
            place = last_over + 1;
        }
        (floors, leaps)
    }

    /// For a jump, the height of its feet at each square of `path`: that of the take-off until it lands.
    pub(super) fn leaping_heights(&self, path: &[Square]) -> Vec<Length> {
        if self.gait != Gait::Jump {
            return Vec::new();
        }
        let (mut heights, leaps) = self.leaps(&[&[self.combatant.position.at], path].concat());
        for Leap {
            take_off, landing, ..
        } in leaps
        {
            let height = heights[take_off];
            heights[take_off..landing].fill(height);
        }
        heights.split_off(1)
    }

    fn leaps_of(&self, walk: &Walk) -> Vec<Leap> {
        if self.gait == Gait::Jump {
            self.leaps(&walk.squares()).1
        } else {
            Vec::new()
        }
    }

    /// Why a jump cannot go this way.
    pub(super) fn crooked_leap(&self, walk: &Walk) -> Option<Reason> {
        let squares = walk.squares();
        let is_crooked = |it: &Leap| {
            let flown = &squares[it.take_off + 1..=it.landing];
            !straight_paths(squares[it.take_off], squares[it.landing])
                .iter()
                .any(|straight| straight == flown)
        };
        let from = squares[self.leaps_of(walk).into_iter().find(is_crooked)?.take_off];
        let cite = self
            .inquiry
            .rules
            .cite(Rule::Jumping)
            .source(Source::Ruling);
        Some(cite.because(format!("the leap from {from} is not straight")))
    }

    /// Acrobatics for each leap, then Climb for each climb.
    pub(super) fn athletic_checks(&self, walk: &Walk, why: &mut Why) -> Vec<SkillCheck> {
        let rules = self.inquiry.rules;
        let squares = walk.squares();
        let leaps = self.leaps_of(walk);
        if self.gait == Gait::Jump && leaps.is_empty() {
            let cite = rules.cite(Rule::Jumping).source(Source::Ruling);
            why.note(
                cite,
                "no floor on the way is lower than the one before, so there is nothing to leap",
            );
        }
        let check = |skill: &str, dc, place: usize| SkillCheck {
            by: None,
            dc: Some(dc),
            at: squares[place],
            skill: skill.into(),
        };
        let mut checks = Vec::new();
        for Leap {
            take_off,
            last_over,
            ..
        } in leaps
        {
            let (dx, dy) = squares[take_off].towards(squares[last_over]);
            let length = distance::of(rules, Offset::new(dx, dy, 0));
            let run_up = Length::squares(take_off as i32);
            checks.push(check(
                "Acrobatics",
                climbing::leap_dc(rules, length, run_up, why),
                take_off,
            ));
        }
        let climbs = walk
            .efforts
            .iter()
            .map(|effort| climbing::climb_dc(rules, self.combatant, effort))
            .enumerate();
        checks.extend(climbs.filter_map(|(place, dc)| Some(check("Climb", dc?, place))));
        checks
    }
}
