//! The damage that a sheet would show, from stored formulas such as `sizeRoll(1, 8, @size) + 2`.

use serde_json::Value;
use winnow::Parser;
use winnow::ascii::dec_uint;
use winnow::combinator::{alt, opt, preceded, repeat};
use winnow::token::one_of;

use super::stats::{Stats, data, is_of_subtype, list, number, text, texts};
use crate::import::creature::notation::integer;
use crate::rules::roll::damage_dice::resized;
use crate::units::Size;
use crate::units::damage_type::ENERGY;

/// What a change to the damage of weapons may be aimed at.
const TARGETS: [&str; 8] = [
    "damage", "wdamage", "mdamage", "mwdamage", "rdamage", "rwdamage", "twdamage", "ndamage",
];
const MOST_PARTS: usize = 20;

/// As it would be printed: empty if the action deals none, and `None` if any of it is not in the file.
pub(super) fn damage(stats: &Stats, item: &Value, action: &Value) -> Option<String> {
    let parts = ["parts", "nonCritParts"]
        .into_iter()
        .flat_map(|key| list(&action["damage"][key]));
    let mut printed = Vec::new();
    for part in parts {
        let (formula, types) = match part {
            Value::Array(_) => (&part[0], &part[1]),
            _ => (&part["formula"], part.get("types").unwrap_or(&part["type"])),
        };
        if printed.len() == MOST_PARTS {
            return None;
        }
        let formula: String = text(formula).split_whitespace().collect();
        let (dice, mut bonus) = terms(&formula, stats.size)?;
        if printed.is_empty() {
            bonus += added(stats, item, action)?;
        }
        let amount = match (dice, bonus) {
            (None, _) => bonus.max(1).to_string(),
            (Some((count, sides)), 0) => format!("{count}d{sides}"),
            (Some((count, sides)), _) => format!("{count}d{sides}{bonus:+}"),
        };
        let types = texts(types).into_iter().map(|kind| {
            if kind == "electric" {
                "electricity"
            } else {
                kind
            }
        });
        let mut types = types.map(str::to_lowercase);
        let energy = types
            .find(|kind| ENERGY.contains(&kind.as_str()))
            .unwrap_or_default();
        printed.push(format!("{amount} {energy}").trim_end().to_owned());
    }
    Some(printed.join(" plus "))
}

/// The dice and the bonus of a formula with no spaces. `sizeRoll` holds the dice of a Medium creature.
fn terms(formula: &str, size: Size) -> Option<(Option<(u32, u32)>, i32)> {
    let sized =
        ("sizeRoll(", dec_uint, ',', dec_uint, ",@size)").verify_map(|(_, count, _, sides, _)| {
            resized((count, sides), Size::Medium, size.above(Size::Medium))
        });
    let rolled = (dec_uint, one_of(['d', 'D']), dec_uint).map(|(count, _, sides)| (count, sides));
    let bonus =
        repeat(0..MOST_PARTS, preceded(opt('+'), integer)).fold(|| 0, |sum, term| sum + term);
    (opt(alt((sized, rolled))), bonus)
        .parse(formula)
        .ok()
        .filter(|_| !formula.is_empty())
}

/// What Foundry adds to the first part: an ability's modifier, by how the weapon is held, and its enhancement.
fn added(stats: &Stats, item: &Value, action: &Value) -> Option<i32> {
    if stats.changes_any(&TARGETS) {
        return None;
    }
    let ability = &action["ability"];
    let mut modifier = match text(&ability["damage"]) {
        "" => 0.0,
        name => f64::from(stats.modifier(name)?),
    };
    if let Some(most) = number(&ability["max"]) {
        modifier = modifier.min(most);
    }
    // A penalty is never multiplied.
    if modifier > 0.0 {
        modifier = (modifier * multiplier(item, action, modifier)?).floor();
    }
    let own = number(&action["enh"]["value"]).filter(|_| action["enh"]["override"] != false);
    let total = modifier + own.or_else(|| number(&data(item)["enh"])).unwrap_or(0.0);
    (total.abs() < 1000.0).then_some(total as i32)
}

fn multiplier(item: &Value, action: &Value, modifier: f64) -> Option<f64> {
    let own = data(item);
    let natural = &action["naturalAttack"];
    // Each version has kept this under another key.
    let primary = [
        &natural["primary"],
        &natural["primaryAttack"],
        &own["primaryAttack"],
    ];
    if is_of_subtype(item, "natural") && primary.into_iter().find_map(Value::as_bool) == Some(false)
    {
        return Some(number(&natural["secondary"]["damageMult"]).unwrap_or(0.5));
    }
    if let Some(stated) = number(&action["ability"]["damageMult"]) {
        return Some(stated);
    }
    let needs_both_hands = own["weaponSubtype"] == "2h" || own["properties"]["rch"] == true;
    let held = Some(text(&action["held"])).filter(|held| !held.is_empty());
    match held.unwrap_or(text(&own["held"])) {
        "2h" => Some(1.5),
        "oh" => Some(0.5),
        // The game gives half as much again, but a sheet that does not say how it is held may not.
        "" if needs_both_hands && modifier > 1.0 => None,
        _ => Some(1.0),
    }
}
