//! Conditions: one table, with a row for each in `rulesets/board.toml`.

use std::fmt;

use crate::rules::settings::settings;
use crate::rules::{Reason, Rule, RuleSet, Setting};
use crate::units::keyword::keywords;

keywords! {
    /// A condition that bears on reach, position or a roll.
    #[non_exhaustive]
    pub enum Condition: "a condition" {
        /// It still threatens, and fights and defends worse in melee.
        Prone = "prone",
        /// It threatens and flanks, and takes no attack of opportunity.
        FlatFooted = "flat_footed",
        /// It threatens nothing, gives no cover, and can be stood on.
        Helpless = "helpless",
        /// Its attacks may miss, it is easier to hit, and it takes no attack of opportunity.
        Blinded = "blinded",
        /// It takes no action, and is easier to hit.
        Cowering = "cowering",
        /// It takes no action.
        Dazed = "dazed",
        /// It moves at half speed, cannot charge, and fights and defends worse.
        Entangled = "entangled",
        /// It cannot move, takes no attack of opportunity, and fights and defends worse.
        Grappled = "grappled",
        /// It hits more easily, attacks on it may miss, and it provokes nothing.
        Invisible = "invisible",
        /// It is easier to hit in melee, and harder to shoot.
        Kneeling = "kneeling",
        /// It can only move.
        Nauseated = "nauseated",
        /// It can neither move nor attack, and is easier to hit.
        Pinned = "pinned",
        /// It fights worse.
        Shaken = "shaken",
        /// It takes no action, and is easier to hit and to maneuver against.
        Stunned = "stunned",
        /// Attacks on it may miss.
        Concealed = "concealed",
        /// It has no attack of opportunity left.
        Spent = "spent",
        /// It is helpless, and its square costs double to cross.
        Paralyzed = "paralyzed",
        /// It is helpless.
        Unconscious = "unconscious",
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
