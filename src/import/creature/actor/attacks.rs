//! An actor's attacks: the actions of its weapons and attack items.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::formula;
use super::stats::{Stats, data, is_of_subtype, list, number, text, texts};
use crate::import::creature::entry::Entry;
use crate::import::creature::listed_attacks::{Hand, ListedAttack, ListedReach};
use crate::import::creature::markup::plain;
use crate::import::creature::notation::{has_word, words};
use crate::import::limits;
use crate::rules::creature::Weight;

/// How many increments a thrown weapon goes, and a projectile.
const THROWN: i32 = 5;
const SHOT: i32 = 10;

pub(super) fn add(stats: &Stats, entry: &mut Entry) -> Result<(), String> {
    let items: Vec<&Value> = stats.items_of(&["attack", "weapon"]).collect();
    if items
        .iter()
        .map(|item| actions(item).len().max(1))
        .sum::<usize>()
        > limits::WEAPONS
    {
        return Err(format!(
            "it is past the limit of {} listed attacks",
            limits::WEAPONS
        ));
    }
    let weapons = weapons_by_name(stats);
    for &item in &items {
        let weapon = weapon(item, &weapons);
        let own_riders = riders(data(item));
        let named = ListedAttack {
            name: name(item),
            hand: hand(item, weapon),
            weight: weight(item, weapon),
            ..ListedAttack::default()
        };
        for action in actions(item)
            .iter()
            .filter(|action| matches!(text(&action["actionType"]), "mwak" | "rwak" | "twak"))
        {
            let damage = formula::damage(stats, item, action);
            match damage {
                Some(_) => entry.remark(
                    "damage is worked out from the stored dice, size and ability score",
                    "",
                ),
                None => entry.remark(
                    "damage is left out, since it rests on what Foundry works out",
                    &named.name,
                ),
            }
            let damage = damage.unwrap_or_default() + &own_riders + &riders(action);
            let touch = action["touch"] == true;
            let attack = ListedAttack {
                damage,
                touch,
                ..named.clone()
            };
            let is_melee = action["actionType"] == "mwak";
            if is_melee {
                entry.attacks.push(ListedAttack {
                    reach: reach(data(item), &action["range"]),
                    ..attack.clone()
                });
            }
            if !is_melee || has_increments(&action["range"]) {
                add_ranged(attack, action, entry);
            }
        }
    }
    let listed: HashSet<String> = entry
        .attacks
        .iter()
        .map(|attack| attack.name.clone())
        .collect();
    for name in items
        .into_iter()
        .map(name)
        .filter(|name| !listed.contains(name))
    {
        entry.remark(
            "an item that makes no melee or ranged weapon attack is left out",
            &name,
        );
    }
    Ok(())
}

/// As they would be printed after the damage. A sheet has them as notes on the effect of a hit.
fn riders(owner: &Value) -> String {
    let notes = texts(&owner["effectNotes"]);
    let mut riders = String::new();
    for rider in ["grab", "trip"] {
        // A longer note is prose, which may speak of anything.
        if notes
            .iter()
            .any(|note| words(note).count() <= 4 && has_word(note, &[rider]))
        {
            riders.extend([" plus ", rider]);
        }
    }
    riders
}

/// In 0.79 an item is its own one action.
fn actions(item: &Value) -> &[Value] {
    data(item)
        .get("actions")
        .map_or(std::slice::from_ref(data(item)), list)
}

fn name(item: &Value) -> String {
    let name = text(&item["name"]);
    plain(&name[..name.floor_char_boundary(limits::VALUE_BYTES)])
}

/// The first of each name.
fn weapons_by_name<'a>(stats: &Stats<'a>) -> HashMap<&'a str, &'a Value> {
    let mut weapons = HashMap::new();
    for item in stats.items_of(&["weapon"]) {
        weapons.entry(text(&item["name"])).or_insert(data(item));
    }
    weapons
}

/// An attack item is made from a weapon, which alone says whether it is in hand and how heavy it is.
fn weapon<'a>(item: &'a Value, weapons: &HashMap<&str, &'a Value>) -> &'a Value {
    if item["type"] == "weapon" {
        return data(item);
    }
    weapons.get(text(&item["name"])).unwrap_or(&&Value::Null)
}

fn hand(item: &Value, weapon: &Value) -> Hand {
    if is_of_subtype(item, "natural") {
        return Hand::Natural;
    }
    match weapon["equipped"].as_bool() {
        Some(true) => Hand::Held,
        Some(false) => Hand::Stowed,
        None => Hand::Unsaid,
    }
}

fn weight(item: &Value, weapon: &Value) -> Option<Weight> {
    if is_of_subtype(item, "natural") {
        return Some(Weight::Light);
    }
    let stated = [&weapon["weaponSubtype"], &data(item)["weapon"]["type"]];
    match stated.into_iter().find_map(Value::as_str)? {
        "light" => Some(Weight::Light),
        "1h" => Some(Weight::OneHanded),
        "2h" => Some(Weight::TwoHanded),
        _ => None,
    }
}

fn length(range: &Value) -> Option<String> {
    let unit = Some(text(&range["units"])).filter(|unit| matches!(*unit, "ft" | "m"))?;
    number(&range["value"])
        .filter(|&value| value > 0.0)
        .map(|value| format!("{value} {unit}"))
}

fn increments(range: &Value) -> Option<i32> {
    number(&range["maxIncrements"]).map(|count| count as i32)
}

fn has_increments(range: &Value) -> bool {
    length(range).is_some() && increments(range).is_some_and(|count| count > 1)
}

/// The unit `reach` is a long bite's too: only a least range, or a weapon's own property, makes a dead zone.
fn reach(item: &Value, range: &Value) -> ListedReach {
    let has_least = match text(&range["minUnits"]) {
        "" => false,
        "ft" | "m" => number(&range["minValue"]).is_some_and(|least| least > 0.0),
        _ => true,
    };
    match length(range).filter(|_| !has_increments(range)) {
        Some(length) => ListedReach::Own {
            length,
            has_dead_zone: has_least,
        },
        None if range["units"] != "reach" => ListedReach::Natural,
        None if has_least || item["properties"]["rch"] == true => ListedReach::Weapon,
        None => ListedReach::Doubled,
    }
}

fn add_ranged(mut attack: ListedAttack, action: &Value, entry: &mut Entry) {
    let range = &action["range"];
    attack.ranged = true;
    attack.thrown = action["actionType"] != "rwak" || increments(range) == Some(THROWN);
    attack.increment = length(range).unwrap_or_default();
    if !attack.increment.is_empty()
        && increments(range).is_some_and(|count| count != THROWN && count != SHOT)
    {
        entry.remark(
            "a limit on increments is not applied: a thrown attack goes five, and any other ten",
            &attack.name,
        );
    }
    entry.attacks.push(attack);
}
