//! Conditions: one table, with a row for each in `rulesets/games/`.

use std::fmt;

use enumset::{EnumSet, EnumSetType};

use super::Creature;
use super::traits::Abilities;
use crate::rules::settings::settings;
use crate::rules::{Cite, Reason, Rule, RuleSet, Setting, Source, turn};
use crate::units::keyword::{Keyword, keywords};

keywords! {
    /// A condition. What each does is the game's to say; these are Pathfinder's.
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
        /// It changes no ruling.
        Bleed = "bleed",
        /// Its attacks may miss, it is easier to hit, and it takes no attack of opportunity.
        Blinded = "blinded",
        /// Its weapon is broken, and hits less often and less hard.
        Broken = "broken",
        /// It has charged, and is easier to hit until its turn.
        Charging = "charging",
        /// Attacks on it may miss.
        Concealed = "concealed",
        /// It takes no attack of opportunity.
        Confused = "confused",
        /// It takes no action, and is easier to hit.
        Cowering = "cowering",
        /// It takes no action.
        Dazed = "dazed",
        /// It fights a little worse.
        Dazzled = "dazzled",
        /// It is helpless.
        Dead = "dead",
        /// It changes no ruling.
        Deafened = "deafened",
        /// It has one action, and moves at half speed.
        Disabled = "disabled",
        /// It is helpless.
        Dying = "dying",
        /// It has one negative level.
        EnergyDrained = "energy_drained",
        /// It moves at half speed, cannot charge, and fights and defends worse.
        Entangled = "entangled",
        /// It moves at half speed, cannot charge, and is much weaker and clumsier.
        Exhausted = "exhausted",
        /// It takes no action.
        Fascinated = "fascinated",
        /// It cannot charge, and is weaker and clumsier.
        Fatigued = "fatigued",
        /// It fights worse.
        Frightened = "frightened",
        /// It cannot move or use two hands, takes no attack of opportunity, and fights and defends worse.
        Grappled = "grappled",
        /// It has no body, as with the trait.
        Incorporeal = "incorporeal",
        /// It hits more easily, attacks on it may miss, and it provokes nothing.
        Invisible = "invisible",
        /// It is easier to hit in melee, and harder to shoot.
        Kneeling = "kneeling",
        /// It can only move.
        Nauseated = "nauseated",
        /// It can only flee.
        Panicked = "panicked",
        /// It is helpless, and its square costs double to cross.
        Paralyzed = "paralyzed",
        /// It is helpless, and still gives cover.
        Petrified = "petrified",
        /// It can neither move nor attack, and is easier to hit.
        Pinned = "pinned",
        /// It has run, and has no Dexterity bonus until its turn.
        Running = "running",
        /// It fights worse.
        Shaken = "shaken",
        /// It hits less often and less hard.
        Sickened = "sickened",
        /// It has no attack of opportunity left.
        Spent = "spent",
        /// It is helpless.
        Stable = "stable",
        /// It has one action.
        Staggered = "staggered",
        /// It takes no action, and is easier to hit and to maneuver against.
        Stunned = "stunned",
        /// It is helpless.
        Unconscious = "unconscious",
    }
}

impl Condition {
    /// As a sentence has it: `flat-footed`.
    pub(crate) fn in_words(self) -> String {
        match self {
            Self::Bleed => "bleeding".to_owned(),
            Self::Broken => "wielding a broken weapon".to_owned(),
            other => other.word().replace('_', "-"),
        }
    }

    pub(crate) fn ends_at_turn(self, rules: &RuleSet) -> bool {
        *rules.condition(self).until_turn
    }

    /// Whether standing up ends it.
    pub(crate) fn is_lying(self, rules: &RuleSet) -> bool {
        *rules.condition(self).lying
    }
}

settings! {
    /// The columns of the table.
    struct ConditionSettings {
        /// the other conditions that this one brings
        includes: Vec<String> = Kind::Among(Condition::WORDS), Conditions;
        /// the milder conditions that do not stack with this one
        replaces: Vec<String> = Kind::Among(Condition::WORDS), Conditions;
        /// this condition ends when the creature's turn starts
        until_turn: bool = Kind::Switch, Turn;
        /// to its melee attacks, in this condition
        attack: i32 = Kind::MODIFIER, Conditions;
        /// to its ranged attacks, in this condition
        attack_ranged: i32 = Kind::MODIFIER, Conditions;
        /// to its attacks on those who can see, in this condition
        attack_sighted: i32 = Kind::MODIFIER, Conditions;
        /// to its weapons' damage, in this condition
        damage: i32 = Kind::MODIFIER, Conditions;
        /// to its AC in melee, in this condition
        ac_melee: i32 = Kind::MODIFIER, Conditions;
        /// to its AC against ranged attacks, in this condition
        ac_ranged: i32 = Kind::MODIFIER, Conditions;
        /// to its maneuver defense, in this condition
        maneuver_defense: i32 = Kind::MODIFIER, Conditions;
        /// to its Strength modifier, in this condition
        strength: i32 = Kind::MODIFIER, Conditions;
        /// to its Dexterity modifier, in this condition
        dexterity: i32 = Kind::MODIFIER, Conditions;
        /// what its Dexterity modifier is, in this condition
        dexterity_becomes: i32 = Kind::MODIFIER, Conditions;
        /// to melee attacks on it, in this condition
        melee_against: i32 = Kind::MODIFIER, Conditions;
        /// to ranged attacks on it, in this condition
        shots_against: i32 = Kind::MODIFIER, Conditions;
        /// to maneuvers against it, in this condition
        maneuvers_against: i32 = Kind::MODIFIER, Conditions;
        /// to its maneuvers that meet a save, in this condition
        save_attack: i32 = Kind::MODIFIER, Conditions;
        /// to its saves against maneuvers, in this condition
        save: i32 = Kind::MODIFIER, Conditions;
        /// to those of its saves that go by Dexterity, in this condition
        dexterity_save: i32 = Kind::MODIFIER, Conditions;
        /// levels to its melee attacks on a foe outside its square, in this condition
        melee_advantage: i32 = Kind::LEVELS, Conditions;
        /// levels to its rolled defense, in this condition
        defense_advantage: i32 = Kind::LEVELS, Conditions;
        /// levels to its attacks of opportunity, in this condition
        opportunity_advantage: i32 = Kind::LEVELS, Conditions;
        /// levels to shots at it, in this condition
        shots_advantage: i32 = Kind::LEVELS, Conditions;
        /// the chance in a hundred that a hit on it misses, in this condition
        miss_chance: i32 = Kind::Flat(0, 100), Conditions;
        /// the chance in a hundred that its own hit misses, in this condition
        own_miss_chance: i32 = Kind::Flat(0, 100), Conditions;
        /// in this condition it loses its Dexterity bonus to AC
        no_dexterity: bool = Kind::Switch, Conditions;
        /// in this condition nothing contests an attack on it
        no_defense: bool = Kind::Switch, Conditions;
        /// in this condition it cannot attack, and threatens nothing
        no_attack: bool = Kind::Switch, Conditions;
        /// in this condition it cannot attack on its own turn, and still threatens
        no_action: bool = Kind::Switch, Conditions;
        /// in this condition it has a move or an attack on its turn, and not both
        one_action: bool = Kind::Switch, Conditions;
        /// in this condition it uses nothing that takes two hands
        no_two_hands: bool = Kind::Switch, Conditions;
        /// in this condition it threatens only its own square
        own_square_only: bool = Kind::Switch, Conditions;
        /// in this condition it takes no attack of opportunity
        no_opportunity: bool = Kind::Switch, Conditions;
        /// in this condition it takes no attack of opportunity without Combat Reflexes
        unready: bool = Kind::Switch, Conditions;
        /// in this condition it moves only when forced
        no_move: bool = Kind::Switch, Conditions;
        /// in this condition it must win a contest to move
        contests_moving: bool = Kind::Switch, Conditions;
        /// in this condition it takes no 5-ft step
        no_step: bool = Kind::Switch, Conditions;
        /// in this condition it cannot charge
        no_charge: bool = Kind::Switch, Conditions;
        /// in this condition it cannot withdraw
        no_withdrawal: bool = Kind::Switch, Conditions;
        /// in this condition it moves at half speed
        half_speed: bool = Kind::Switch, Conditions;
        /// in this condition it gives no cover, and can be walked over or stood on
        no_obstacle: bool = Kind::Switch, Conditions;
        /// in this condition it gives cover all the same
        gives_cover: bool = Kind::Switch, Conditions;
        /// in this condition its square costs more to cross
        slows_passing: bool = Kind::Switch, Conditions;
        /// in this condition any maneuver on it succeeds, it is engaged with no one, and it cannot stay in the air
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cause {
    condition: Condition,
    /// Of the cell that says so.
    source: Source,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.condition.in_words())
    }
}

impl Cause {
    pub fn is(self, condition: Condition) -> bool {
        self.condition == condition
    }

    pub fn row(self, rules: &RuleSet) -> &ConditionSettings {
        rules.condition(self.condition)
    }

    pub fn cite(self, rules: &RuleSet) -> Cite {
        rules.cite(Rule::Conditions).source(self.source)
    }

    /// Such as `a helpless creature cannot attack`.
    pub fn explain(self, rules: &RuleSet, result: &str) -> Reason {
        let article = if self.condition.word().starts_with(['e', 'i', 'u']) {
            "an"
        } else {
            "a"
        };
        self.cite(rules)
            .because(format!("{article} {self} creature {result}"))
    }
}

/// What all of a creature's conditions and traits come to. Each switch of the table is here, with the first condition to set it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Status {
    conditions: EnumSet<Condition>,
    pub abilities: Abilities,
    pub no_dexterity: Option<Cause>,
    pub no_defense: Option<Cause>,
    /// On its own turn.
    pub no_attack: Option<Cause>,
    pub no_threat: Option<Cause>,
    pub one_action: Option<Cause>,
    pub no_two_hands: Option<Cause>,
    pub own_square_only: Option<Cause>,
    pub no_opportunity: Option<Cause>,
    pub no_move: Option<Cause>,
    pub contests_moving: Option<Cause>,
    pub no_step: Option<Cause>,
    pub no_charge: Option<Cause>,
    pub no_withdrawal: Option<Cause>,
    pub half_speed: Option<Cause>,
    pub no_obstacle: Option<Cause>,
    pub gives_cover: Option<Cause>,
    pub slows_passing: Option<Cause>,
    pub at_mercy: Option<Cause>,
    pub lying: Option<Cause>,
    pub unseen: Option<Cause>,
    pub sightless: Option<Cause>,
}

fn named(words: &[String]) -> impl Iterator<Item = Condition> {
    words.iter().filter_map(|word| word.parse().ok())
}

/// These and all that they bring, but for the milder ones that do not stack.
fn in_force(rules: &RuleSet, given: EnumSet<Condition>) -> EnumSet<Condition> {
    let mut waiting: Vec<Condition> = given.iter().collect();
    let mut had = EnumSet::new();
    let mut replaced = EnumSet::new();
    while let Some(condition) = waiting.pop() {
        if had.insert(condition) {
            let row = rules.condition(condition);
            waiting.extend(named(&row.includes));
            replaced.extend(named(&row.replaces));
        }
    }
    had - replaced
}

impl Status {
    pub fn of(rules: &RuleSet, creature: &Creature) -> Self {
        let abilities = Abilities::of(rules, creature);
        let mut conditions: EnumSet<Condition> = creature.conditions.iter().copied().collect();
        if creature.holds.is_some() {
            conditions.insert(Condition::Grappled);
        }
        if turn::reactions_left(rules, creature, abilities) == Some(0) {
            conditions.insert(Condition::Spent);
        }
        Self::new(rules, conditions, abilities)
    }

    pub fn conditions(self) -> impl Iterator<Item = Condition> {
        self.conditions.iter()
    }

    pub fn has(self, condition: Condition) -> bool {
        self.conditions.contains(condition)
    }

    /// The same with one more condition.
    pub fn with(mut self, rules: &RuleSet, condition: Condition) -> Self {
        self.conditions.insert(condition);
        Self::new(rules, self.conditions, self.abilities)
    }

    fn new(rules: &RuleSet, given: EnumSet<Condition>, abilities: Abilities) -> Self {
        let mut bare = Self {
            conditions: in_force(rules, given),
            abilities,
            ..Self::default()
        };
        if given.is_empty() {
            return bare;
        }
        let sightless = bare
            .cells(rules, |row| &row.sightless)
            .find_map(|(cause, cell)| cell.then_some(cause));
        if abilities.has_blindsight {
            // Such a creature is blind only to what is beyond that sense, which each look settles.
            bare.conditions = bare
                .conditions
                .iter()
                .filter(|&it| !*rules.condition(it).sightless)
                .collect();
        }
        let cause = |column: fn(&ConditionSettings) -> &Setting<bool>| {
            bare.cells(rules, column)
                .find_map(|(cause, cell)| cell.then_some(cause))
        };
        let no_threat = cause(|row| &row.no_attack);
        let unready = cause(|row| &row.unready).filter(|_| !abilities.reacts_unready);
        Self {
            no_dexterity: cause(|row| &row.no_dexterity),
            no_defense: cause(|row| &row.no_defense),
            no_attack: no_threat.or(cause(|row| &row.no_action)),
            no_threat,
            one_action: cause(|row| &row.one_action),
            no_two_hands: cause(|row| &row.no_two_hands),
            own_square_only: cause(|row| &row.own_square_only),
            no_opportunity: cause(|row| &row.no_opportunity).or(unready),
            no_move: cause(|row| &row.no_move),
            contests_moving: cause(|row| &row.contests_moving),
            no_step: cause(|row| &row.no_step),
            no_charge: cause(|row| &row.no_charge),
            no_withdrawal: cause(|row| &row.no_withdrawal),
            half_speed: cause(|row| &row.half_speed),
            no_obstacle: cause(|row| &row.no_obstacle),
            gives_cover: cause(|row| &row.gives_cover),
            slows_passing: cause(|row| &row.slows_passing),
            at_mercy: cause(|row| &row.at_mercy),
            lying: cause(|row| &row.lying),
            unseen: cause(|row| &row.unseen),
            sightless,
            ..bare
        }
    }

    /// The same with one fewer.
    pub fn without(mut self, rules: &RuleSet, condition: Condition) -> Self {
        self.conditions.remove(condition);
        Self::new(rules, self.conditions, self.abilities)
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
        let upright = self.conditions.iter().filter(|it| !it.is_lying(rules));
        Self {
            sightless: self.sightless,
            ..Self::new(rules, upright.collect(), self.abilities)
        }
    }

    /// The cells of one column that its conditions fill.
    pub fn cells<'a, T: 'a>(
        self,
        rules: &'a RuleSet,
        column: impl Fn(&ConditionSettings) -> &Setting<T>,
    ) -> impl Iterator<Item = (Cause, &'a Setting<T>)> {
        self.conditions.iter().filter_map(move |condition| {
            let cell = column(rules.condition(condition));
            let source = rules.cite_setting(cell).source;
            cell.present.then_some((Cause { condition, source }, cell))
        })
    }
}
