//! Maneuvers: who can try one on whom, at what reach, and whether it provokes.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::{Situation, hold};
use crate::error::Error;
use crate::grid::compass;
use crate::rules::settings::settings;
use crate::rules::{Combatant, Reason, Rule, RuleSet, Setting, Source, Trait, Weapon, Why};
use crate::units::keyword::unknown;
use crate::units::words::count;
use crate::units::{Length, Size};

settings! {
    struct ManeuverSettings {
        /// a maneuver meets a saving throw, and takes no modifier to attacks or AC
        maneuver_saves: bool = Kind::Switch, Maneuvers;
        /// maneuvers whose save goes by Strength
        strength_maneuvers: Vec<String> = Kind::Words, Maneuvers;
        /// maneuvers whose save goes by Dexterity
        dexterity_maneuvers: Vec<String> = Kind::Words, Maneuvers;
        /// maneuvers that meet a save, and still take the penalties of effects to attacks
        penalized_maneuvers: Vec<String> = Kind::Words, Maneuvers;
        /// maneuvers that are played as others, each as "drag as reposition"
        merged_maneuvers: Vec<String> = Kind::Words, Maneuvers;
        /// a creature below Small makes maneuvers with Dexterity
        deft_below_small: bool = Kind::Switch, Maneuvers;
        /// maneuvers that cannot be tried on a much larger target
        size_limited_maneuvers: Vec<String> = Kind::Words, Maneuvers;
        /// sizes larger that the target of one of those may be
        maneuver_gap: i32 = Kind::SIZE_GAP, Maneuvers;
        /// maneuvers that are made with a weapon, at its reach
        weapon_maneuvers: Vec<String> = Kind::Words, Maneuvers;
        /// maneuvers that push their target straight back
        pushing_maneuvers: Vec<String> = Kind::Words, Maneuvers;
        /// maneuvers that cannot be tried on a swarm
        swarm_proof_maneuvers: Vec<String> = Kind::Words, Swarm;
        /// maneuvers that an incorporeal creature neither makes nor suffers
        bodily_maneuvers: Vec<String> = Kind::Words, Incorporeal;
        /// the feat of any one maneuver keeps them all from provoking
        one_maneuver_feat: bool = Kind::Switch, Traits;
        /// sizes larger that the target of a grab may be
        grab_gap: i32 = Kind::SIZE_GAP, Traits;
        /// to a grapple on one who is already held
        hold_bonus: i32 = Kind::MODIFIER, Maneuvers;
        /// feet of a bull rush that an answer traces
        longest_push: Length = Kind::REACH, Maneuvers;
    }
}

/// The maneuvers of Pathfinder's own text.
const PATHFINDER: [&str; 7] = [
    "bull rush",
    "disarm",
    "escape",
    "grapple",
    "overrun",
    "sunder",
    "trip",
];

/// The maneuvers of any of the games, each of which has its trait, and those that a house rule lists.
pub(crate) fn known(rules: &RuleSet) -> BTreeSet<String> {
    let improved = Trait::ALL
        .iter()
        .filter(|&&it| *rules.of_trait(it).no_provoking);
    let mut known: BTreeSet<String> = improved
        .filter_map(|it| it.maneuver())
        .map(|name| name.replace('_', " "))
        .collect();
    known.extend(PATHFINDER.map(str::to_owned));
    let settings = &rules.maneuvers;
    for list in [
        &rules.size_rolls.maneuvers,
        &settings.weapon_maneuvers,
        &settings.size_limited_maneuvers,
        &settings.pushing_maneuvers,
        &settings.bodily_maneuvers,
    ] {
        known.extend(list.iter().cloned());
    }
    known
}

/// Whether a creature of this size has Dexterity in its maneuver bonus, in place of Strength.
pub(super) fn goes_by_dexterity(rules: &RuleSet, size: Size) -> bool {
    size < Size::Small && *rules.maneuvers.deft_below_small
}

/// The name of a maneuver.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Maneuver<'a>(pub &'a str);

impl fmt::Display for Maneuver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl<'a> Maneuver<'a> {
    /// One that the rules know, or that one of the two has a figure for.
    pub fn named(rules: &RuleSet, name: &'a str, parties: [&Combatant; 2]) -> Result<Self, Error> {
        let mut known = known(rules);
        for party in parties {
            known.extend(party.creature.maneuver_bonus.keys().cloned());
            known.extend(party.creature.maneuver_defense_bonus.keys().cloned());
        }
        if known.iter().any(|it| Self(name).is(it)) {
            return Ok(Self(name));
        }
        Err(unknown(name, "a maneuver", known.iter().map(String::as_str)).into())
    }

    /// The maneuver that these rules play it as.
    pub fn as_played(self, rules: &'a RuleSet) -> Self {
        let mut merged = rules
            .maneuvers
            .merged_maneuvers
            .iter()
            .filter_map(|it| it.split_once(" as "));
        merged
            .find(|(name, _)| self.is(name))
            .map_or(self, |(_, played)| Self(played))
    }

    /// `Bull-Rush`, `bull_rush` and `bullrush` are one name.
    pub fn is(self, name: &str) -> bool {
        fn letters(name: &str) -> impl Iterator<Item = char> {
            name.chars()
                .filter(|it| it.is_alphanumeric())
                .flat_map(char::to_lowercase)
        }
        letters(self.0).eq(letters(name))
    }

    pub fn is_in(self, list: &Setting<Vec<String>>) -> bool {
        list.iter().any(|name| self.is(name))
    }

    /// The best that a creature has under any name that is played as this one.
    fn entry_in(self, rules: &RuleSet, bonuses: &BTreeMap<String, i32>) -> Option<i32> {
        let own = bonuses
            .iter()
            .filter(|(name, _)| self.is(Maneuver(name).as_played(rules).0));
        own.map(|(_, &bonus)| bonus).max()
    }

    /// The creature's bonus with it, less size.
    pub fn bonus_of(self, rules: &RuleSet, combatant: &Combatant) -> Option<i32> {
        let creature = &combatant.creature;
        Some(
            creature.maneuver_before_size?
                + self.entry_in(rules, &creature.maneuver_bonus).unwrap_or(0),
        )
    }

    /// The creature's defense against it, less size.
    pub fn defense_of(self, rules: &RuleSet, combatant: &Combatant) -> Option<i32> {
        let creature = &combatant.creature;
        Some(
            creature.maneuver_defense_before_size?
                + self
                    .entry_in(rules, &creature.maneuver_defense_bonus)
                    .unwrap_or(0),
        )
    }

    /// Why it cannot be tried, wherever the two stand.
    pub fn impossibility(
        self,
        rules: &RuleSet,
        attacker: &Combatant,
        target: &Combatant,
    ) -> Option<Reason> {
        if self.is("escape") {
            return hold::bars_escape(rules, attacker, target);
        }
        attacker
            .cannot_attack(rules, true)
            .or_else(|| self.barred_by_body(rules, attacker, target))
            .or_else(|| self.barred_by_size(rules, attacker, target))
            .or_else(|| self.barred_trip(rules, target))
    }

    fn barred_by_body(
        self,
        rules: &RuleSet,
        attacker: &Combatant,
        target: &Combatant,
    ) -> Option<Reason> {
        let swarm = rules.cite(Rule::Swarm).source(Source::Pathfinder);
        let swarm_proof = &rules.maneuvers.swarm_proof_maneuvers;
        if target.is_swarm() && self.is_in(swarm_proof) {
            return Some(
                swarm
                    .by(swarm_proof)
                    .because(format!("no {self} works on a swarm")),
            );
        }
        if attacker.is_swarm() && self.is("grapple") {
            return Some(swarm.because("a swarm cannot grapple"));
        }
        let bodily = &rules.maneuvers.bodily_maneuvers;
        let lacks_a_body = attacker.status.abilities.bodiless || target.status.abilities.bodiless;
        let fact = format!("an incorporeal creature neither makes nor suffers a {self}");
        (lacks_a_body && self.is_in(bodily)).then(|| rules.cite_setting(bodily).because(fact))
    }

    fn barred_by_size(
        self,
        rules: &RuleSet,
        attacker: &Combatant,
        target: &Combatant,
    ) -> Option<Reason> {
        let limited = &rules.maneuvers.size_limited_maneuvers;
        let most = &rules.maneuvers.maneuver_gap;
        let gap = target.body.size.above(attacker.body.size);
        if !self.is_in(limited) || gap <= **most {
            return None;
        }
        let fact = format!(
            "the target is {} larger, and a {self} allows {}",
            count(gap, "size"),
            count(**most, "size")
        );
        Some(rules.cite_setting(most).by(limited).because(fact))
    }

    fn barred_trip(self, rules: &RuleSet, target: &Combatant) -> Option<Reason> {
        if !self.is("trip") {
            None
        } else if target.is_in_flight() {
            let cite = rules.cite(Rule::Maneuvers);
            Some(cite.because("a creature in flight cannot be tripped"))
        } else if target.status.abilities.no_trip {
            Some(
                rules
                    .cite(Rule::Traits)
                    .because("the target cannot be tripped"),
            )
        } else {
            None
        }
    }

    /// Whether this attack's own ability makes it, as a wolf's bite trips.
    pub fn comes_with(
        self,
        rules: &RuleSet,
        attacker: &Combatant,
        weapon: &Weapon,
        target: &Combatant,
    ) -> bool {
        let grabs = weapon.grab || attacker.status.abilities.grabs;
        let can_grab =
            grabs && target.body.size.above(attacker.body.size) <= *rules.maneuvers.grab_gap;
        (self.is("grapple") && can_grab) || (self.is("trip") && weapon.trip)
    }

    /// Whether any melee attack lends it its reach. Any maneuver of the wheel's text but a grapple may be made with a
    /// weapon that is `named`.
    pub fn uses_a_weapon(self, rules: &RuleSet, named: bool) -> bool {
        self.is_in(&rules.maneuvers.weapon_maneuvers)
            || (named && self.is_in(&rules.size_rolls.maneuvers) && !self.is("grapple"))
    }

    fn is_improved_for(self, rules: &RuleSet, creature: &Combatant) -> bool {
        let mut improved = creature.status.abilities.improved_maneuvers();
        improved.any(|name| self.is(Maneuver(name).as_played(rules).0))
    }

    /// Names what the odds may lack. A trait adds no number, since a printed figure for the maneuver includes it.
    pub(super) fn warn_of_gaps(self, rules: &RuleSet, it: &Situation<'_>, why: &mut Why) {
        let attacker = it.attacker;
        let Some(target) = it.target else { return };
        let mut lacks = |party: &Combatant, what: &str, key: &str| {
            let fact = format!(
                "{}'s bonus for {what} is not given ({key}), and is left out",
                party.name()
            );
            why.warn(rules.cite(Rule::Traits), fact);
        };
        if self
            .entry_in(rules, &attacker.creature.maneuver_bonus)
            .is_none()
        {
            if self.is("grapple") && self.comes_with(rules, attacker, it.weapon, target) {
                lacks(attacker, "grab", "maneuver_bonus");
            } else if self.is_improved_for(rules, attacker) {
                lacks(attacker, "its feat", "maneuver_bonus");
            }
        }
        if self
            .entry_in(rules, &target.creature.maneuver_defense_bonus)
            .is_none()
            && self.is_improved_for(rules, target)
        {
            lacks(target, "its feat", "maneuver_defense_bonus");
        }
        let body = &attacker.body;
        if goes_by_dexterity(rules, body.size) != goes_by_dexterity(rules, body.printed.size) {
            let fact = format!(
                "at its new size {}'s {} swaps Strength and Dexterity, which is left out",
                attacker.name(),
                rules.words.maneuver
            );
            why.warn(rules.cite_setting(&rules.maneuvers.deft_below_small), fact);
        }
    }

    /// Why it provokes no attack from its target, if a trait sees to that.
    pub fn safeguard(
        self,
        rules: &RuleSet,
        attacker: &Combatant,
        weapon: &Weapon,
        target: &Combatant,
    ) -> Option<Reason> {
        let is_pathfinders = PATHFINDER.iter().any(|name| self.is(name));
        let cite = rules.cite(Rule::Traits).ruling_if(!is_pathfinders);
        let one_feat = &rules.maneuvers.one_maneuver_feat;
        let has_any_feat = attacker
            .status
            .abilities
            .improved_maneuvers()
            .next()
            .is_some();
        if self.comes_with(rules, attacker, weapon, target) {
            let ability = if self.is("trip") {
                "a trip that comes with an attack"
            } else {
                "a grab"
            };
            Some(cite.because(format!("{ability} does not provoke")))
        } else if has_any_feat && **one_feat {
            Some(
                rules
                    .cite_setting(one_feat)
                    .because("it is trained in maneuvers, so none provokes"),
            )
        } else if self.is_improved_for(rules, attacker) {
            Some(cite.because(format!("with its feat, a {self} does not provoke")))
        } else {
            None
        }
    }

    /// The way that it pushes, if it does: straight back, along the nearest of the eight directions to `apart`.
    pub fn push_direction(self, rules: &RuleSet, apart: (i32, i32)) -> Option<(i32, i32)> {
        Some(compass(apart))
            .filter(|&way| way != (0, 0) && self.is_in(&rules.maneuvers.pushing_maneuvers))
    }
}
