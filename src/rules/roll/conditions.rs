//! Conditions: one table, with a row for each in `rulesets/board.toml`.

use std::fmt;

use crate::rules::settings::settings;
use crate::rules::{Reason, Rule, RuleSet, Setting};
use crate::units::keyword::keywords;

keywords! {
    /// A condition that bears on reach.
    #[non_exhaustive]
    pub enum Condition: "a condition" {
        /// It still threatens, and fights and defends worse in melee.
        Prone = "prone",
        /// It threatens and flanks, and takes no attack of opportunity.
        FlatFooted = "flat_footed",
        /// It threatens nothing, gives no cover, and can be stood on.
        Helpless = "helpless",
    }
}

settings! {
    /// The columns of the table.
    struct ConditionSettings {
        /// to its melee attacks, in this condition
        attack: i32 = Kind::MODIFIER, Conditions;
        /// to its AC in melee, in this condition
        ac_melee: i32 = Kind::MODIFIER, Conditions;
        /// to its AC against ranged attacks, in this condition
        ac_ranged: i32 = Kind::MODIFIER, Conditions;
        /// in this condition it cannot attack, and threatens nothing
        no_attack: bool = Kind::Switch, Conditions;
        /// in this condition it takes no attack of opportunity
        no_opportunity: bool = Kind::Switch, Conditions;
        /// in this condition it moves only when forced
        no_move: bool = Kind::Switch, Conditions;
        /// in this condition it gives no cover, and can be walked over or stood on
        no_obstacle: bool = Kind::Switch, Conditions;
        /// in this condition it lies on the ground
        lying: bool = Kind::Switch, Conditions;
    }
}

/// The condition behind one part of a [`Status`]. It is shown as a sentence has it: `flat-footed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cause(Condition);

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.word().replace('_', "-"))
    }
}

impl Cause {
    /// Such as `a helpless creature cannot attack`.
    pub fn explain(self, rules: &RuleSet, result: &str) -> Reason {
        rules.cite(Rule::Conditions).because(format!("a {self} creature {result}"))
    }
}

/// What all of a creature's conditions come to. Each switch of the table is here, with the first condition to set it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Status {
    /// A bit for each condition.
    conditions: u32,
    pub no_attack: Option<Cause>,
    pub no_opportunity: Option<Cause>,
    pub no_move: Option<Cause>,
    pub no_obstacle: Option<Cause>,
    pub lying: Option<Cause>,
}

impl Status {
    pub fn new(rules: &RuleSet, conditions: impl IntoIterator<Item = Condition>) -> Self {
        let bits =
            Self { conditions: conditions.into_iter().fold(0, |bits, it| bits | 1 << it as u32), ..Self::default() };
        if bits.conditions == 0 {
            return bits;
        }
        let cause = |column: fn(&ConditionSettings) -> &Setting<bool>| {
            bits.cells(rules, column).find_map(|(cause, cell)| cell.then_some(cause))
        };
        Self {
            no_attack: cause(|row| &row.no_attack),
            no_opportunity: cause(|row| &row.no_opportunity),
            no_move: cause(|row| &row.no_move),
            no_obstacle: cause(|row| &row.no_obstacle),
            lying: cause(|row| &row.lying),
            ..bits
        }
    }

    fn conditions(self) -> impl Iterator<Item = Condition> {
        Condition::ALL.iter().copied().filter(move |&it| self.conditions >> it as u32 & 1 == 1)
    }

    /// The same once it is on its feet.
    pub fn stood_up(self, rules: &RuleSet) -> Self {
        Self::new(rules, self.conditions().filter(|&it| !*rules.condition(it).lying))
    }

    /// The cells of one column that its conditions fill.
    pub(super) fn cells<'a, T: 'a>(
        self,
        rules: &'a RuleSet,
        column: impl Fn(&ConditionSettings) -> &Setting<T>,
    ) -> impl Iterator<Item = (Cause, &'a Setting<T>)> {
        self.conditions().map(move |it| (Cause(it), column(rules.condition(it)))).filter(|(_, cell)| cell.present)
    }
}
