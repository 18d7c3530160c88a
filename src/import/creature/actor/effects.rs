//! The buffs and other items of an actor that change its size or its reach.

use serde_json::Value;

use super::stats::{Stats, data, list, number, text};
use crate::encounter::Effect;
use crate::import::creature::entry::Entry;
use crate::import::creature::markup::plain;
use crate::import::creature::notation::one_line;
use crate::import::creature::printed_attacks::LONGEST_NAME;
use crate::units::{Length, Size};

/// A greater change is taken for a mistake.
const MOST: f64 = 100.0;

pub(super) fn add(stats: &Stats, entry: &mut Entry) {
    for item in stats.items_in_use() {
        let name: String = text(&item["name"]).chars().take(LONGEST_NAME).collect();
        let mut effect = Effect::default();
        for change in list(&data(item)["changes"]) {
            if apply(change, stats.size, &mut effect).is_none() {
                entry.remark(
                    "a change of size or reach is left out, since it is no plain number",
                    &name,
                );
            }
        }
        if effect == Effect::default() {
            continue;
        }
        let name = one_line(&plain(&name));
        if !name.is_empty() {
            effect.name = name;
        }
        entry.effects.push(effect);
    }
}

/// There is `None` if the change is to size or reach, and cannot be worked out.
fn apply(change: &Value, size: Size, effect: &mut Effect) -> Option<()> {
    let is_to = |target: &str| change["target"] == target || change["subTarget"] == target;
    if !is_to("size") && !is_to("reach") {
        return Some(());
    }
    let amount = number(&change["formula"]).filter(|amount| amount.abs() <= MOST)?;
    match text(&change["operator"]) {
        "" | "add" | "+" if is_to("reach") => {
            effect.reach = effect.reach + Length::from_feet(amount).ok()?;
        }
        "" | "add" | "+" => effect.grow += amount as i32,
        // Sizes are numbered from Fine, which is 0.
        "set" | "=" if is_to("size") => effect.grow = Size::ALL.get(amount as usize)?.above(size),
        _ => return None,
    }
    effect.weapon_steps = effect.grow;
    Some(())
}
