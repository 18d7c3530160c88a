//! Who can charge, how far, and what stops a charge.

use super::walk;
use crate::rules::creature::conditions::Cause;
use crate::rules::settings::settings;
use crate::rules::{Combatant, Condition, Reason, Rule, RuleSet, Weapon, Why};
use crate::units::{Damage, Length};

settings! {
    struct ChargeSettings {
        /// feet that a charge must cover
        charge_minimum: Length = Kind::REACH, Charge;
        /// how many times its speed a creature may charge
        charge_multiplier: i32 = Kind::MULTIPLIER, Charge;
        /// to the AC of one who has charged, until its next turn
        charge_ac: i32 = Kind::MODIFIER, Charge;
        /// what a mounted charge multiplies a lance's damage by
        lance_multiplier: i32 = Kind::MULTIPLIER, Charge;
    }
}

/// Why there is no charge, wherever the two stand. `carrier` is the attacker's mount, or the attacker.
pub(crate) fn forbids(
    rules: &RuleSet,
    attacker: &Combatant,
    carrier: &Combatant,
    target: &Combatant,
) -> Option<Reason> {
    let held = attacker.status.no_attack.or(attacker.status.sightless);
    let held = held
        .or(carrier.status.no_move)
        .or(carrier.status.no_charge)
        .or(carrier.status.no_attack);
    let unseen = target.status.unseen.map(|it| {
        rules
            .cite(Rule::Charge)
            .because(format!("the target is {it}"))
    });
    // The text has a prone creature crawl, and does not say that it cannot charge.
    let refusal = |condition: Cause| {
        let reason = condition.explain(rules, "cannot charge");
        if condition.is(Condition::Prone) {
            reason.into_ruling()
        } else {
            reason
        }
    };
    held.map(refusal).or(unseen)
}

/// Why a charge cannot be this long.
pub(crate) fn wrong_length(rules: &RuleSet, carrier: &Combatant, cost: Length) -> Option<Reason> {
    let ChargeSettings {
        charge_minimum: least,
        charge_multiplier: times,
        ..
    } = &rules.charge;
    let most = walk::speed(carrier) * **times;
    if cost == Length::ZERO {
        Some(
            rules
                .cite(Rule::Charge)
                .because("the target is in reach already"),
        )
    } else if cost < **least {
        Some(rules.cite_setting(least).because(format!(
            "a charge takes {}, and the closest space is {cost} away",
            **least
        )))
    } else {
        (cost > most).then(|| {
            rules.cite_setting(times).because(format!(
                "the closest space is {cost} away, and it charges {most} at most"
            ))
        })
    }
}

/// Even an ally does.
pub(crate) fn is_stopped_by(creature: &Combatant) -> bool {
    creature.status.no_obstacle.is_none() && creature.mount.is_none()
}

pub(crate) fn explain_ac(rules: &RuleSet, attacker: &Combatant) -> Reason {
    let penalty = &rules.charge.charge_ac;
    let who = if attacker.mount.is_some() {
        "rider and mount are"
    } else {
        "it is"
    };
    rules.cite_setting(penalty).because(match **penalty {
        0 => format!("{who} open to attack after a charge; these rules add no number for it"),
        penalty => format!("{who} at {penalty:+} to AC until its next turn"),
    })
}

/// The damage of the attack that ends a charge.
pub(crate) fn damage(
    rules: &RuleSet,
    attacker: &Combatant,
    weapon: &Weapon,
    damage: Damage,
    why: &mut Why,
) -> Damage {
    let times = &rules.charge.lance_multiplier;
    if !weapon.lance || attacker.mount.is_none() {
        return damage;
    } else if !times.present {
        why.note(
            rules.cite(Rule::Charge),
            "a lance in a mounted charge; these rules add no number for it",
        );
        return damage;
    }
    why.note(
        rules.cite_setting(times),
        format!(
            "a lance in a mounted charge: its damage is rolled {} times",
            **times
        ),
    );
    damage.multiplied(**times as u32)
}
