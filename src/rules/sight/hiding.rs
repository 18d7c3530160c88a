//! Where a creature may try to hide.

use super::{Concealment, View};
use crate::rules::settings::settings;
use crate::rules::threat::cover;
use crate::rules::{Combatant, Cover, Reason, Rule, RuleSet};

settings! {
    struct HidingSettings {
        /// to Stealth behind a larger creature; with none, no creature can be hidden behind
        hide_behind_penalty: i32 = Kind::Number(-100, 100), Hiding;
    }
}

/// What a creature could hide by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shelter {
    Concealment,
    Cover,
    /// The one that it is behind.
    Creature(u32),
}

/// Whether `hider` may hide behind `other`.
pub(crate) fn hides_behind(rules: &RuleSet, hider: &Combatant, other: &Combatant) -> bool {
    rules.hiding.hide_behind_penalty.present
        && other.body.size > hider.body.size
        && cover::is_given_by(rules, other)
}

/// `cover` is that against a shot, creatures aside. `behind` is one that it [`hides_behind`].
pub(crate) fn shelter(view: View, cover: Cover, behind: Option<u32>) -> Option<Shelter> {
    if view.sense.is_some() {
        None
    } else if cover != Cover::None {
        Some(Shelter::Cover)
    } else if view.concealment != Concealment::None {
        Some(Shelter::Concealment)
    } else {
        behind.map(Shelter::Creature)
    }
}

pub(crate) fn explain_behind(rules: &RuleSet, name: &str) -> Reason {
    let penalty = &rules.hiding.hide_behind_penalty;
    let fact = format!(
        "it can hide behind {name}, who is larger, at {:+}, or twice that if {name} is unwilling",
        **penalty
    );
    rules.cite_setting(penalty).because(fact)
}

pub(crate) fn explain_none(rules: &RuleSet, view: View) -> Reason {
    rules.cite(Rule::Hiding).because(match view.sense {
        Some(sense) => format!("there is no hiding from {sense}"),
        None => "hiding takes concealment, or cover from something other than a creature".into(),
    })
}

/// The size modifier to Stealth, with its source.
pub(crate) fn stealth_size(rules: &RuleSet, hider: &Combatant) -> (i32, Reason) {
    let size = hider.body.size;
    let modifier = &rules.size(size).stealth;
    let fact = if modifier.present {
        format!("{} size: {:+} to Stealth", size.title(), **modifier)
    } else {
        "these rules add no number to Stealth for size".to_owned()
    };
    let rule = if modifier.present {
        Rule::SizeChart
    } else {
        Rule::Hiding
    };
    (**modifier, rules.cite(rule).by(modifier).because(fact))
}
