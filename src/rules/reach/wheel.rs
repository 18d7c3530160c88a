//! Reach under the wheel mechanism: from height and weapon to squares.

use derive_more::Display;

use super::{LevelSettings, Weapon};
use crate::rules::settings::settings;
use crate::rules::{Body, Clause, Rule, RuleSet, Source, Why};
use crate::units::{Length, Metric, Shape, Size};

settings! {
    struct WheelSettings {
        /// feet tall a Medium creature is when no height is given
        default_height: Length = Kind::Length(Metric::Exact, 1, 20), BaseReach;
        /// feet of reach needed for an adjacent square
        adjacent_reach: Length = Kind::REACH, SquaresReached;
        /// feet more for each further square
        further_reach: Length = Kind::STRIDE, SquaresReached;
        /// feet in a Medium creature's level
        level_height: Length = Kind::Length(Metric::Exact, 6, 10), Levels;
        /// feet of reach a level costs a Medium attacker
        level_penalty: Length = Kind::Length(Metric::Table, 0, 20), LevelPenalty;
        /// free levels on each side of the origin
        free_levels: i32 = Kind::Number(0, 10), LevelPenalty;
        /// a tall body's bite starts at the head and its kick at the thigh, by their names
        origin_by_name: bool = Kind::Switch, LevelPenalty;
        /// each size grown doubles the length of a creature's weapons
        weapons_grow: bool = Kind::Switch, WeaponReach;
    }
}

#[derive(Clone, Debug)]
pub(in crate::rules) struct WheelRules {
    pub settings: WheelSettings,
    pub levels: LevelSettings,
}

#[derive(Display)]
enum Fact {
    #[display("base reach {base}: half of {} {}{}", height.feet_and_inches(), if *long { "long" } else { "tall" }, if *assumed { " (no height given)" } else { "" })]
    FromHeight {
        base: Length,
        height: Length,
        long: bool,
        assumed: bool,
    },
    #[display("base reach {_0}, the creature's own figure")]
    OwnBase(Length),
    #[display("its long shape is an estimate")]
    EstimatedShape,
    #[display("reach {total} = {} base + {} weapon{}{}", base.bare(), length.bare(), if *estimated { " (estimate)" } else { "" }, effects(*bonus))]
    Sum {
        total: Length,
        base: Length,
        length: Length,
        estimated: bool,
        bonus: Length,
    },
}

fn effects(bonus: Length) -> String {
    if bonus == Length::ZERO {
        String::new()
    } else {
        format!(" + {} effects", bonus.bare())
    }
}

impl WheelRules {
    /// Height, or a long body's length, after effects.
    fn height(&self, body: &Body) -> Length {
        match body.printed.height {
            Some(height) => height.doubled(body.steps()),
            None => self
                .settings
                .default_height
                .doubled(body.size.above(Size::Medium)),
        }
    }

    fn base_reach(&self, rules: &RuleSet, body: &Body, why: &mut Why) -> Length {
        let cite = if body.steps() == 0 {
            rules.cite(Rule::BaseReach)
        } else {
            rules.cite_clause(Rule::BaseReach, Clause::SizesDouble)
        };
        let long = body.shape() == Shape::Long;
        if long && body.printed.shape_estimated && !body.in_form {
            why.note(cite.source(Source::Ruling), Fact::EstimatedShape);
        }
        if let Some(own) = body.printed.base_reach {
            let base = own.doubled(body.steps());
            why.note(cite, Fact::OwnBase(base));
            return base;
        }
        let height = self.height(body);
        let assumed = body.printed.height.is_none();
        let base = height.doubled(-1).floor_to_half_foot();
        let cite = cite
            .ruling_if(long || assumed)
            .house_if(assumed && self.settings.default_height.house);
        why.note(
            cite,
            Fact::FromHeight {
                base,
                height,
                long,
                assumed,
            },
        );
        base
    }

    fn length_of(&self, rules: &RuleSet, body: &Body, weapon: &Weapon, why: &mut Why) -> Length {
        let grow = &self.settings.weapons_grow;
        let length = if **grow && !weapon.of_form {
            weapon.length.doubled(body.steps())
        } else {
            weapon.length
        };
        if length != weapon.length || (grow.house && body.steps() != 0) {
            why.note(
                rules.cite_setting(grow),
                format!("at its new size, {} of weapon is {length}", weapon.length),
            );
        }
        length
    }

    /// Reach before any level penalty.
    pub fn reach(&self, rules: &RuleSet, body: &Body, weapon: &Weapon, why: &mut Why) -> Length {
        let base = self.base_reach(rules, body, why);
        let length = self.length_of(rules, body, weapon, why);
        let bonus = body.bonus;
        let total = (base + length + bonus).floor_to_half_foot();
        if total != base || length != Length::ZERO {
            let estimated = weapon.length_estimated;
            why.note(
                rules.cite(Rule::WeaponReach),
                Fact::Sum {
                    total,
                    base,
                    length,
                    estimated,
                    bonus,
                },
            );
        }
        total
    }

    pub fn level_height(&self, size: Size) -> Length {
        self.settings.level_height.doubled(size.above(Size::Medium))
    }

    /// The reach that a target `squares` away asks for.
    pub fn reach_needed(&self, squares: i32) -> Length {
        if squares == 0 {
            Length::ZERO
        } else {
            *self.settings.adjacent_reach + *self.settings.further_reach * (squares - 1)
        }
    }

    /// How many squares `reach` covers: 0 for the attacker's own only, and `None` for not even that.
    pub fn squares_reached(&self, reach: Length) -> Option<i32> {
        const PAST_ANY_MAP: i32 = 10_000;
        let further = (reach - *self.settings.adjacent_reach)
            .count(*self.settings.further_reach)
            .clamp(-1, PAST_ANY_MAP);
        (reach >= Length::ZERO).then_some(further + 1)
    }
}
