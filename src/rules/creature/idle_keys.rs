//! Keys that load, and cannot apply to the creature that has them.

use super::traits::Abilities;
use super::{Attack, Creature, Trait};
use crate::units::Length;

/// A sentence for each.
pub(crate) fn of(creature: &Creature, abilities: Abilities) -> Vec<String> {
    let mut idle = Vec::new();
    for attack in creature.attacks_in_force() {
        for (key, why) in of_attack(attack, abilities) {
            idle.push(format!(
                "`{key}` does nothing on {}'s {}: {why}",
                creature.name, attack.name
            ));
        }
    }
    let can_shoot = creature.attacks.iter().any(Attack::is_ranged);
    let can_fly = creature.flying_speed().is_some()
        || creature.effects.iter().any(|it| it.fly_speed.is_some());
    for which in &creature.traits {
        let lack = match which {
            Trait::SnapShot | Trait::ImprovedSnapShot if !can_shoot => "it has no ranged attack",
            Trait::FlybyAttack | Trait::Hover if !can_fly => "it cannot fly",
            _ => continue,
        };
        idle.push(format!(
            "`{which}` does nothing for {}: {lack}",
            creature.name
        ));
    }
    idle
}

/// Each key, and why.
fn of_attack(attack: &Attack, abilities: Abilities) -> Vec<(&'static str, &'static str)> {
    let mut idle = Vec::new();
    if attack.threatens == Some(true) && attack.unarmed {
        idle.push(("threatens", "an `unarmed` attack threatens nothing"));
    }
    if !attack.is_ranged() {
        return idle;
    }
    if attack.threatens == Some(true) && abilities.shot_threat == Length::ZERO {
        idle.push((
            "threatens",
            "a ranged attack threatens only with the trait `snap_shot`",
        ));
    }
    for (key, is_set) in [
        ("grab", attack.grab),
        ("trip", attack.trip),
        ("unarmed", attack.unarmed),
    ] {
        if is_set {
            idle.push((key, "it is for a melee attack"));
        }
    }
    idle
}
