//! The leaps of a jump.

use super::skill::Skill;
use crate::grid::{Offset, Square, straight_paths};
use crate::rules::settings::settings;
use crate::rules::{Combatant, Reason, Rule, RuleSet, Source, Why, distance};
use crate::units::Length;
use crate::units::keyword::Keyword;

settings! {
    struct JumpingSettings {
        /// the skill that jumps
        jump_skill: Skill = Kind::Choice(Skill::WORDS), Jumping;
        /// feet of path before a leap that make a running start
        running_start: Length = Kind::REACH, Jumping;
        /// what a leap's DC is multiplied by without one
        standing_jump_multiplier: i32 = Kind::MULTIPLIER, Jumping;
        /// how many times its speed a creature may leap
        leap_multiplier: i32 = Kind::MULTIPLIER, Jumping;
    }
}

/// A run of squares whose floor is below the one before them. Each field is a place in the path, counted from the start.
pub(crate) struct Leap {
    pub take_off: usize,
    last_over: usize,
    landing: usize,
}

/// Those of a path that has these floors.
pub(crate) fn leaps(floors: &[Length]) -> Vec<Leap> {
    let mut leaps = Vec::new();
    let mut take_off = 0;
    while take_off < floors.len() {
        let ahead = floors[take_off + 1..].iter();
        let over = ahead.take_while(|&&it| it < floors[take_off]).count();
        let last_over = take_off + over;
        if over > 0 {
            leaps.push(Leap {
                take_off,
                last_over,
                landing: (last_over + 1).min(floors.len() - 1),
            });
        }
        take_off = last_over + 1;
    }
    leaps
}

/// The height of the feet over each of these floors: that of the take-off until it lands.
pub(crate) fn heights(floors: &[Length]) -> Vec<Length> {
    let mut heights = floors.to_vec();
    for leap in leaps(floors) {
        heights[leap.take_off..leap.landing].fill(floors[leap.take_off]);
    }
    heights
}

impl Leap {
    fn length(&self, rules: &RuleSet, path: &[Square]) -> Length {
        let (dx, dy) = path[self.take_off].towards(path[self.last_over]);
        distance::of(rules, Offset::new(dx, dy, 0))
    }

    /// Why it cannot be made.
    pub fn objection(&self, rules: &RuleSet, mover: &Combatant, path: &[Square]) -> Option<Reason> {
        let from = path[self.take_off];
        let flown = &path[self.take_off + 1..=self.landing];
        let drawings = straight_paths(from, path[self.landing]);
        if !drawings.iter().any(|straight| straight == flown) {
            let cite = rules.cite(Rule::Jumping).source(Source::Ruling);
            return Some(cite.because(format!("the leap from {from} is not straight")));
        }
        let times = &rules.jumping.leap_multiplier;
        let most = mover.speed * **times;
        if times.present && self.length(rules, path) > most {
            let fact = format!("the leap from {from} is longer than the {most} that it can jump");
            return Some(rules.cite_setting(times).because(fact));
        }
        None
    }

    pub fn dc(&self, rules: &RuleSet, path: &[Square], why: &mut Why) -> i32 {
        let settings = &rules.jumping;
        let length = self.length(rules, path);
        let run_up = Length::squares(self.take_off as i32);
        let is_running = |rules: &RuleSet| run_up >= *rules.jumping.running_start;
        let mut dc = length.count_up(Length::feet(1));
        let mut cite = rules.cite(Rule::Jumping).by(&settings.jump_skill);
        let mut start = "a running start";
        if !is_running(rules) {
            dc *= *settings.standing_jump_multiplier;
            cite = cite.by(&settings.standing_jump_multiplier);
            start = "no running start";
        }
        let skill = settings.jump_skill.title();
        let fact = format!("a leap of {length} with {start}: {skill} DC {dc}");
        why.note(cite.house_if(rules.house_changes(is_running)), fact);
        dc
    }
}

pub(crate) fn explain_no_leap(rules: &RuleSet) -> Reason {
    let cite = rules.cite(Rule::Jumping).source(Source::Ruling);
    cite.because("no floor on the way is lower than the one before, so there is nothing to leap")
}
