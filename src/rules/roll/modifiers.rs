//! The one list of what circumstances add to an attack roll and to AC.

use std::fmt::Display;

use super::size::Purpose;
use crate::rules::settings::settings;
use crate::rules::{Cover, Profile, RuleSet, Setting, Silhouette, Weapon, Why};

settings! {
    struct ModifierSettings {
        /// to attack when flanking
        flanking_bonus: i32 = Kind::MODIFIER, Flanking;
        /// to AC behind cover
        cover_bonus: i32 = Kind::MODIFIER, Cover;
        /// to attack and AC while squeezed
        squeezing_penalty: i32 = Kind::MODIFIER, Squeezing;
    }
}

/// The facts of one roll.
pub(crate) struct Situation<'a> {
    pub attacker: &'a Profile,
    /// `None` for a square.
    pub target: Option<&'a Profile>,
    pub from: Silhouette,
    pub to: Silhouette,
    pub weapon: &'a Weapon,
    pub purpose: Purpose,
    pub flanking: bool,
    pub cover: Cover,
}

fn to_attack(it: &Situation<'_>, list: &mut List<'_>) {
    let numbers = &list.rules.modifiers;
    list.add_if(it.flanking, &numbers.flanking_bonus, "flanking");
    for (condition, cell) in it.attacker.status.cells(list.rules, |row| &row.attack) {
        list.add_if(!it.weapon.ranged, cell, format_args!("the attacker is {condition}"));
    }
    list.add_if(it.from.is_squeezed(), &numbers.squeezing_penalty, "the attacker is squeezed");
}

/// Aid another is rolled against a fixed AC, which nothing changes.
fn to_ac(it: &Situation<'_>, list: &mut List<'_>) {
    if it.purpose == Purpose::Aid {
        return;
    }
    let (numbers, ranged) = (&list.rules.modifiers, it.weapon.ranged);
    list.add_if(it.cover == Cover::Cover, &numbers.cover_bonus, "cover");
    let status = it.target.map(|target| target.status).unwrap_or_default();
    for (condition, cell) in status.cells(list.rules, |row| if ranged { &row.ac_ranged } else { &row.ac_melee }) {
        list.add_if(true, cell, format_args!("the target is {condition}"));
    }
    list.add_if(it.to.is_squeezed(), &numbers.squeezing_penalty, "the target is squeezed");
}

/// The terms that are added to the attack roll, and those that are added to AC. Each is noted.
pub(crate) fn of(rules: &RuleSet, situation: &Situation<'_>, why: &mut Why) -> [Vec<i32>; 2] {
    let mut terms = |to, fill: fn(&Situation<'_>, &mut List<'_>)| {
        let mut list = List { rules, to, terms: Vec::new(), why };
        fill(situation, &mut list);
        list.terms
    };
    [terms("attack", to_attack), terms("AC", to_ac)]
}

/// The modifiers to one number.
struct List<'a> {
    rules: &'a RuleSet,
    to: &'static str,
    terms: Vec<i32>,
    why: &'a mut Why,
}

impl List<'_> {
    fn add_if(&mut self, applies: bool, modifier: &Setting<i32>, what: impl Display) {
        if !applies {
            return;
        }
        let fact = match **modifier {
            0 if !modifier.house => format!("{what}; these rules add no number for it"),
            number => format!("{what}: {number:+} to {}", self.to),
        };
        self.why.note(self.rules.cite_setting(modifier), fact);
        self.terms.push(**modifier);
    }
}
