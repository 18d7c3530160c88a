//! Maneuvers: who can try one on whom, at what reach, and whether it provokes.

use std::collections::BTreeMap;
use std::fmt;

use super::Situation;
use crate::grid::compass;
use crate::rules::settings::settings;
use crate::rules::{Combatant, Reason, Rule, RuleSet, Setting, Source, Why};
use crate::units::words::count;
use crate::units::{Length, Size};

settings! {
    struct ManeuverSettings {
        /// maneuvers that cannot be tried on a much larger target
        size_limited_maneuvers: Vec<String> = Kind::Words, Maneuvers;
        /// sizes larger that the target of one of those may be
        maneuver_gap: i32 = Kind::SIZE_GAP, Maneuvers;
        /// maneuvers that are made with a weapon, at its reach
        weapon_maneuvers: Vec<String> = Kind::Words, Maneuvers;
        /// maneuvers that cannot be tried on a swarm
        swarm_proof_maneuvers: Vec<String> = Kind::Words, Swarm;
        /// maneuvers that an incorporeal creature neither makes nor suffers
        bodily_maneuvers: Vec<String> = Kind::Words, Incorporeal;
        /// sizes larger that the target of a grab may be
        grab_gap: i32 = Kind::SIZE_GAP, Traits;
        /// feet of a bull rush that an answer traces
        longest_push: Length = Kind::REACH, Maneuvers;
    }
}

/// The maneuvers of Pathfinder's own text.
pub(crate) const PATHFINDER: [&str; 6] = [
    "bull rush",
    "disarm",
    "grapple",
    "overrun",
    "sunder",
    "trip",
];

/// Whether a creature of this size has Dexterity in its maneuver bonus, in place of Strength.
pub(super) fn goes_by_dexterity(size: Size) -> bool {
    size < Size::Small
}

/// The name of any maneuver.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Maneuver<'a>(pub &'a str);

impl fmt::Display for Maneuver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl Maneuver<'_> {
    /// `Bull-Rush`, `bull_rush` and `bullrush` are one name.
    pub fn is(self, name: &str) -> bool {
        fn letters(name: &str) -> impl Iterator<Item = char> {
            name.chars()
                .filter(|it| it.is_alphanumeric())
                .flat_map(char::to_lowercase)
        }
        letters(self.0).eq(letters(name))
    }

    fn is_pathfinders(self) -> bool {
        PATHFINDER.iter().any(|name| self.is(name))
    }

    fn is_in(self, list: &Setting<Vec<String>>) -> bool {
        list.iter().any(|name| self.is(name))
    }

    fn entry_in(self, bonuses: &BTreeMap<String, i32>) -> Option<i32> {
        bonuses
            .iter()
            .find(|(name, _)| self.is(name))
            .map(|(_, &bonus)| bonus)
    }

    /// The creature's bonus with it, less size.
    pub fn bonus_of(self, combatant: &Combatant) -> Option<i32> {
        let creature = &combatant.creature;
        Some(creature.maneuver_before_size? + self.entry_in(&creature.maneuver_bonus).unwrap_or(0))
    }

    /// The creature's defense against it, less size.
    pub fn defense_of(self, combatant: &Combatant) -> Option<i32> {
        let creature = &combatant.creature;
        Some(
            creature.maneuver_defense_before_size?
                + self.entry_in(&creature.maneuver_defense_bonus).unwrap_or(0),
        )
    }

    /// Why it cannot be tried, wherever the two stand.
    pub fn impossibility(
        self,
        rules: &RuleSet,
        attacker: &Combatant,
        target: &Combatant,
    ) -> Option<Reason> {
        let ManeuverSettings {
            size_limited_maneuvers,
            maneuver_gap,
            swarm_proof_maneuvers,
            bodily_maneuvers,
            ..
        } = &rules.maneuvers;
        let gap = target.body.size.above(attacker.body.size);
        let trips = self.is("trip");
        let swarm = rules.cite(Rule::Swarm).source(Source::Pathfinder);
        let (cite, fact) = if let Some(reason) = attacker.cannot_attack(rules, true) {
            return Some(reason);
        } else if target.is_swarm() && self.is_in(swarm_proof_maneuvers) {
            (
                swarm.by(swarm_proof_maneuvers),
                format!("no {self} works on a swarm"),
            )
        } else if attacker.is_swarm() && self.is("grapple") {
            (swarm, "a swarm cannot grapple".to_owned())
        } else if [attacker, target]
            .iter()
            .any(|it| it.status.abilities.bodiless)
            && self.is_in(bodily_maneuvers)
        {
            (
                rules.cite_setting(bodily_maneuvers),
                format!("an incorporeal creature neither makes nor suffers a {self}"),
            )
        } else if self.is_in(size_limited_maneuvers) && gap > **maneuver_gap {
            let gap = count(gap, "size");
            let most = count(**maneuver_gap, "size");
            let cite = rules.cite_setting(maneuver_gap).by(size_limited_maneuvers);
            (
                cite,
                format!("the target is {gap} larger, and a {self} allows {most}"),
            )
        } else if trips && target.is_in_flight() {
            (
                rules.cite(Rule::Maneuvers),
                "a creature in flight cannot be tripped".to_owned(),
            )
        } else if trips && target.status.abilities.no_trip {
            (
                rules.cite(Rule::Traits),
                "the target cannot be tripped".to_owned(),
            )
        } else {
            return None;
        };
        Some(cite.because(fact))
    }

    fn is_a_grab(self, rules: &RuleSet, attacker: &Combatant, target: &Combatant) -> bool {
        let gap = target.body.size.above(attacker.body.size);
        self.is("grapple") && attacker.status.abilities.grabs && gap <= *rules.maneuvers.grab_gap
    }

    /// Whether it has the reach of an attack, and not of the body. Any maneuver of the wheel's text but a grapple may
    /// be made with a weapon that is `named`.
    pub fn uses_a_weapon(
        self,
        rules: &RuleSet,
        attacker: &Combatant,
        target: &Combatant,
        named: bool,
    ) -> bool {
        self.is_in(&rules.maneuvers.weapon_maneuvers)
            || self.is_a_grab(rules, attacker, target)
            || (named && self.is_in(&rules.size_rolls.maneuvers) && !self.is("grapple"))
    }

    /// Its name, if the creature has the feat that improves it.
    fn feat_of(self, creature: &Combatant) -> Option<&'static str> {
        creature
            .status
            .abilities
            .improved_maneuvers()
            .find(|&name| self.is(name))
    }

    /// Names what the odds may lack. A trait adds no number, since a printed figure for the maneuver includes it.
    pub(super) fn warn_of_gaps(self, rules: &RuleSet, it: &Situation<'_>, why: &mut Why) {
        let (attacker, Some(target)) = (it.attacker, it.target) else {
            return;
        };
        let mut lacks = |party: &Combatant, what, key| {
            let fact = format!(
                "{}'s bonus for {what} is not given ({key}), and is left out",
                party.name()
            );
            why.warn(rules.cite(Rule::Traits), fact);
        };
        if self.entry_in(&attacker.creature.maneuver_bonus).is_none() {
            if self.is_a_grab(rules, attacker, target) {
                lacks(attacker, "grab", "maneuver_bonus");
            } else if self.feat_of(attacker).is_some() {
                lacks(attacker, "its feat", "maneuver_bonus");
            }
        }
        if self
            .entry_in(&target.creature.maneuver_defense_bonus)
            .is_none()
            && self.feat_of(target).is_some()
        {
            lacks(target, "its feat", "maneuver_defense_bonus");
        }
        if goes_by_dexterity(attacker.body.size) != goes_by_dexterity(attacker.body.printed.size) {
            let fact = format!(
                "at its new size {}'s CMB swaps Strength and Dexterity, which is left out",
                attacker.name()
            );
            why.warn(rules.cite(Rule::Maneuvers), fact);
        }
    }

    /// Why it provokes no attack from its target, if a trait sees to that.
    pub fn safeguard(
        self,
        rules: &RuleSet,
        attacker: &Combatant,
        target: &Combatant,
    ) -> Option<Reason> {
        let fact = if self.is_a_grab(rules, attacker, target) {
            "a grab does not provoke".to_owned()
        } else {
            format!(
                "with its feat, a {} does not provoke",
                self.feat_of(attacker)?.replace('_', " ")
            )
        };
        Some(
            rules
                .cite(Rule::Traits)
                .ruling_if(!self.is_pathfinders())
                .because(fact),
        )
    }

    /// The way that a bull rush pushes: straight back, along the nearest of the eight directions to `apart`.
    pub fn push_direction(self, apart: (i32, i32)) -> Option<(i32, i32)> {
        Some(compass(apart)).filter(|&way| way != (0, 0) && self.is("bull rush"))
    }
}
