//! The edits that follow from a maneuver that succeeds.

use serde_json::{Map, json};

use crate::encounter::Edit;
use crate::grid::Square;
use crate::rules::roll::maneuvers::Maneuver;
use crate::rules::{Combatant, Condition};

/// `pull` is where a grapple at reach brings the defender.
pub(super) fn edits_of_success(
    maneuver: Maneuver<'_>,
    attacker: &Combatant,
    defender: &Combatant,
    pull: Option<Square>,
) -> Vec<Edit> {
    if maneuver.is("escape") {
        return vec![getting_free(attacker)];
    }
    if maneuver.is("trip") && !defender.status.has(Condition::Prone) {
        return vec![Edit::Conditions {
            name: defender.name().to_owned(),
            add: vec![Condition::Prone],
            remove: Vec::new(),
        }];
    }
    if maneuver.is("grapple") && !attacker.is_holding(defender) {
        return taking_hold(attacker, defender, pull);
    }
    Vec::new()
}

fn getting_free(held: &Combatant) -> Edit {
    Edit::Conditions {
        name: held.name().to_owned(),
        add: Vec::new(),
        remove: vec![Condition::Grappled],
    }
}

fn taking_hold(attacker: &Combatant, defender: &Combatant, pull: Option<Square>) -> Vec<Edit> {
    let mut edits = Vec::new();
    if defender.is_holding(attacker) {
        edits.push(getting_free(attacker));
    }
    if let Some(to) = pull {
        edits.push(Edit::Move {
            name: defender.name().to_owned(),
            to,
            squeezed_into: None,
        });
    }
    edits.push(Edit::Set {
        name: attacker.name().to_owned(),
        values: Map::from_iter([("holds".to_owned(), json!(defender.name()))]),
    });
    edits
}
