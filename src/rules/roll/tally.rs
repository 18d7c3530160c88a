//! What circumstances come to for one side of a roll. Each is noted as it is added.

use std::fmt::Display;

use crate::rules::{Cite, RuleSet, Setting, Source, Why};
use crate::units::words::count;

pub(super) struct Tally<'a> {
    pub rules: &'a RuleSet,
    /// What the roll is called.
    pub to: &'static str,
    pub terms: Vec<i32>,
    /// Levels of advantage, less those of disadvantage.
    pub levels: i32,
    pub why: &'a mut Why,
}

impl<'a> Tally<'a> {
    pub fn new(rules: &'a RuleSet, to: &'static str, why: &'a mut Why) -> Self {
        Self {
            rules,
            to,
            terms: Vec::new(),
            levels: 0,
            why,
        }
    }

    pub fn add_if(&mut self, applies: bool, modifier: &Setting<i32>, what: impl Display) {
        if applies && modifier.present {
            self.add(self.rules.cite_setting(modifier), **modifier, what);
        }
    }

    /// For a number that is no setting, and so counts only under rules that add numbers.
    pub fn add_flat(&mut self, cite: Cite, number: i32, what: impl Display) {
        if number != 0 {
            self.add(cite, if self.rules.adds_numbers { number } else { 0 }, what);
        }
    }

    pub fn add(&mut self, cite: Cite, number: i32, what: impl Display) {
        let fact = match number {
            0 if cite.source != Source::House => {
                format!("{what}; these rules add no number for it")
            }
            number => format!("{what}: {number:+} to {}", self.to),
        };
        self.why.note(cite, fact);
        self.terms.push(number);
    }

    pub fn level_if(&mut self, applies: bool, levels: &Setting<i32>, what: impl Display) {
        self.levels_times(applies.into(), levels, what);
    }

    /// For levels that are had several times over.
    pub fn levels_times(&mut self, times: i32, each: &Setting<i32>, what: impl Display) {
        if times == 0 || (**each == 0 && !each.house) {
            return;
        }
        let levels = times * **each;
        let kind = if levels < 0 {
            "disadvantage"
        } else {
            "advantage"
        };
        let fact = format!(
            "{what}: {} of {kind} to {}",
            count(levels.abs(), "level"),
            self.to
        );
        self.why.note(self.rules.cite_setting(each), fact);
        self.levels += levels;
    }
}
