//! Conditions: one table, with a row for each in `rulesets/games/`.

use std::fmt;

use enumset::{EnumSet, EnumSetType};

use super::traits::Abilities;
use crate::rules::settings::settings;
use crate::rules::{Reason, Rule, RuleSet, Setting};
use crate::units::keyword::keywords;

keywords! {
    /// A condition that bears on reach, position or a roll.
    #[derive(EnumSetType)]
    #[enumset(no_super_impls, no_ops)]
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

impl Condition {
    /// Whether standing up ends it.
    pub(crate) fn is_lying(self, rules: &RuleSet) -> bool {
        *rules.condition(self).lying
    }

    fn includes(self) -> Option<Self> {
        matches!(self, Self::Paralyzed | Self::Unconscious).then_some(Self::Helpless)
    }

    /// A milder condition that does not stack with it.
    fn replaces(self) -> Option<Self> {
        match self {
            Self::Pinned => Some(Self::Grappled),
            Self::Prone => Some(Self::Kneeling),
            _ => None,
        }
    }
}

settings! {
    /// The columns of the table.
    struct ConditionSettings {
        /// to its melee attacks, in this condition
        attack: i32 = Kind::MODIFIER, Conditions;
        /// to its ranged attacks, in this condition
        attack_ranged: i32 = Kind::MODIFIER, Conditions;
        /// to its attacks on those who can see, in this condition
        attack_sighted: i32 = Kind::MODIFIER, Conditions;
        /// to its AC in melee, in this condition
        ac_melee: i32 = Kind::MODIFIER, Conditions;
        /// to its AC against ranged attacks, in this condition
        ac_ranged: i32 = Kind::MODIFIER, Conditions;
        /// to its Dexterity modifier, in this condition
        dexterity: i32 = Kind::MODIFIER, Conditions;
        /// what its Dexterity modifier is, in this condition
        dexterity_becomes: i32 = Kind::MODIFIER, Conditions;
        /// to maneuvers against it, in this condition
        maneuvers_against: i32 = Kind::MODIFIER, Conditions;
        /// the chance in a hundred that a hit on it misses, in this condition
        miss_chance: i32 = Kind::Flat(0, 100), Conditions;
        /// the chance in a hundred that its own hit misses, in this condition
        own_miss_chance: i32 = Kind::Flat(0, 100), Conditions;
        /// in this condition it loses its Dexterity bonus to AC
        no_dexterity: bool = Kind::Switch, Conditions;
        /// in this condition it cannot attack, and threatens nothing
        no_attack: bool = Kind::Switch, Conditions;
        /// in this condition it takes no attack of opportunity
        no_opportunity: bool = Kind::Switch, Conditions;
        /// in this condition it takes no attack of opportunity without Combat Reflexes
        unready: bool = Kind::Switch, Conditions;
        /// in this condition it moves only when forced
        no_move: bool = Kind::Switch, Conditions;
        /// in this condition it cannot charge
        no_charge: bool = Kind::Switch, Conditions;
        /// in this condition it cannot withdraw
        no_withdrawal: bool = Kind::Switch, Conditions;
        /// in this condition it moves at half speed
        half_speed: bool = Kind::Switch, Conditions;
        /// in this condition it gives no cover, and can be walked over or stood on
        no_obstacle: bool = Kind::Switch, Conditions;
        /// in this condition its square costs more to cross
        slows_passing: bool = Kind::Switch, Conditions;
        /// in this condition any maneuver on it succeeds, and it is engaged with no one
        at_mercy: bool = Kind::Switch, Conditions;
        /// in this condition it lies on the ground
        lying: bool = Kind::Switch, Conditions;
        /// in this condition it cannot be seen
        unseen: bool = Kind::Switch, Conditions;
        /// in this condition it cannot see
        sightless: bool = Kind::Switch, Conditions;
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
    pub fn is(self, condition: Condition) -> bool {
        self.0 == condition
    }

    /// Such as `a helpless creature cannot attack`.
    pub fn explain(self, rules: &RuleSet, result: &str) -> Reason {
        let article = if self.0.word().starts_with(['e', 'i', 'u']) {
            "an"
        } else {
            "a"
        };
        rules
            .cite(Rule::Conditions)
            .because(format!("{article} {self} creature {result}"))
    }
}

/// What all of a creature's conditions and traits come to. Each switch of the table is here, with the first condition to set it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Status {
    conditions: EnumSet<Condition>,
    pub abilities: Abilities,
    pub no_dexterity: Option<Cause>,
    pub no_attack: Option<Cause>,
    pub no_opportunity: Option<Cause>,
    pub no_move: Option<Cause>,
    pub no_charge: Option<Cause>,
    pub no_withdrawal: Option<Cause>,
    pub half_speed: Option<Cause>,
    pub no_obstacle: Option<Cause>,
    pub slows_passing: Option<Cause>,
    pub at_mercy: Option<Cause>,
    pub lying: Option<Cause>,
    pub unseen: Option<Cause>,
    pub sightless: Option<Cause>,
}

impl Status {
    pub fn new(
        rules: &RuleSet,
        conditions: impl IntoIterator<Item = Condition>,
        abilities: Abilities,
    ) -> Self {
        let mut has = EnumSet::new();
        let mut replaced = EnumSet::new();
        for condition in conditions {
            has.insert(condition);
            has.extend(condition.includes());
            replaced.extend(condition.replaces());
        }
        let bare = Self {
            conditions: has - replaced,
            abilities,
            ..Self::default()
        };
        if has.is_empty() {
            return bare;
        }
        let cause = |column: fn(&ConditionSettings) -> &Setting<bool>| {
            bare.cells(rules, column)
                .find_map(|(cause, cell)| cell.then_some(cause))
        };
        let unready = cause(|row| &row.unready).filter(|_| !abilities.reacts_unready);
        Self {
            no_dexterity: cause(|row| &row.no_dexterity),
            no_attack: cause(|row| &row.no_attack),
            no_opportunity: cause(|row| &row.no_opportunity).or(unready),
            no_move: cause(|row| &row.no_move),
            no_charge: cause(|row| &row.no_charge),
            no_withdrawal: cause(|row| &row.no_withdrawal),
            half_speed: cause(|row| &row.half_speed),
            no_obstacle: cause(|row| &row.no_obstacle),
            slows_passing: cause(|row| &row.slows_passing),
            at_mercy: cause(|row| &row.at_mercy),
            lying: cause(|row| &row.lying),
            unseen: cause(|row| &row.unseen),
            sightless: cause(|row| &row.sightless),
            ..bare
        }
    }

    /// The same with no condition.
    pub fn fresh(self) -> Self {
        Self {
            abilities: self.abilities,
            ..Self::default()
        }
    }

    /// The same once it is on its feet.
    pub fn stood_up(self, rules: &RuleSet) -> Self {
        Self::new(
            rules,
            self.conditions.iter().filter(|&it| !it.is_lying(rules)),
            self.abilities,
        )
    }

    /// The cells of one column that its conditions fill.
    pub fn cells<'a, T: 'a>(
        self,
        rules: &'a RuleSet,
        column: impl Fn(&ConditionSettings) -> &Setting<T>,
    ) -> impl Iterator<Item = (Cause, &'a Setting<T>)> {
        self.conditions
            .iter()
            .map(move |it| (Cause(it), column(rules.condition(it))))
            .filter(|(_, cell)| cell.present)
    }
}
