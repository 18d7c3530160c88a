//! What a round uses up, and what the start of a creature's turn ends and restores.

use super::creature::traits::Abilities;
use super::settings::settings;
use super::{Condition, Creature, Effect, Reason, RuleSet, Source, Until};
use crate::units::words::count;

settings! {
    struct TurnSettings {
        /// attacks of opportunity that a creature has in a round, or 0 for any number
        reactions: i32 = Kind::Number(0, 100), Turn;
    }
}

/// How many attacks of opportunity it has in a round, if there is a limit.
fn reactions(rules: &RuleSet, creature: &Creature, abilities: Abilities) -> Option<u32> {
    let usual = *rules.turn.reactions;
    if creature.reactions.is_some() || usual == 0 {
        return creature.reactions;
    }
    let dexterity = creature.dex_modifier.unwrap_or(0).max(0);
    let extra = if abilities.reacts_by_dexterity {
        dexterity
    } else {
        0
    };
    Some((usual + extra) as u32)
}

/// How many of them it has not used, if there is a limit.
pub(crate) fn reactions_left(
    rules: &RuleSet,
    creature: &Creature,
    abilities: Abilities,
) -> Option<u32> {
    if creature.conditions.contains(&Condition::Spent) {
        return Some(0);
    }
    Some(reactions(rules, creature, abilities)?.saturating_sub(creature.reactions_used))
}

pub(crate) fn explain_reactions(
    rules: &RuleSet,
    creature: &Creature,
    abilities: Abilities,
) -> Reason {
    let cite = rules.cite_setting(&rules.turn.reactions);
    let Some(most) = reactions(rules, creature, abilities) else {
        return cite.because("there is no limit to a round's attacks of opportunity");
    };
    let fact = format!("{} of opportunity a round", count(most, "attack"));
    if creature.reactions.is_some() {
        return cite
            .source(Source::Ruling)
            .because(format!("{fact}, by its own `reactions`"));
    }
    match creature.dex_modifier {
        Some(_) if abilities.reacts_by_dexterity => {
            cite.because(format!("{fact}, with Combat Reflexes"))
        }
        None if abilities.reacts_by_dexterity => cite.because(format!(
            "{fact}, since Combat Reflexes needs its `dex_modifier`"
        )),
        _ => cite.because(format!("{fact}, unless it is given its own `reactions`")),
    }
}

fn ends_at_turn(effect: &Effect) -> bool {
    !effect.off && effect.until == Some(Until::NextTurn)
}

/// The conditions and effects that its turn will end, by name.
pub(crate) fn expiring(rules: &RuleSet, creature: &Creature) -> Vec<String> {
    let mut names = Vec::new();
    for condition in &creature.conditions {
        if condition.ends_at_turn(rules) {
            names.push(condition.in_words());
        }
    }
    for effect in &creature.effects {
        if ends_at_turn(effect) {
            names.push(effect.name.clone());
        }
    }
    names
}

/// An effect that ends is switched off and kept, since one such as Lunge is wanted again.
pub(crate) fn start(rules: &RuleSet, creature: &mut Creature) {
    creature.reactions_used = 0;
    creature
        .conditions
        .retain(|condition| !condition.ends_at_turn(rules));
    for effect in &mut creature.effects {
        effect.off |= ends_at_turn(effect);
    }
}
