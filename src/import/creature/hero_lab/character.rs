//! One `<character>` of a Hero Lab export, as an entry. Its totals include size, as printed ones do.

use crate::import::creature::entry::{Entry, Field, MONSTERS, PARTY};
use crate::import::creature::listed::{Hand, ListedAttack, ListedReach};
use crate::import::creature::print::{has_word, is_blank, plain};
use crate::import::xml::Element;

/// Each figure's element and attribute.
const FIGURES: [(Field, &str, &str); 6] = [
    (Field::Size, "size", "name"),
    (Field::Space, "size/space", "value"),
    (Field::Reach, "size/reach", "value"),
    (Field::Ac, "armorclass", "ac"),
    (Field::TouchAc, "armorclass", "touch"),
    (Field::FlatFootedAc, "armorclass", "flatfooted"),
];
const LISTS: [(Field, &str); 8] = [
    (Field::Type, "types/type"),
    (Field::Subtype, "subtypes/subtype"),
    (Field::Feats, "feats/feat"),
    (Field::Senses, "senses/special"),
    (Field::Defenses, "defensive/special"),
    (Field::Immune, "immunities/special"),
    (Field::SpecialAttacks, "attack/special"),
    (Field::Qualities, "otherspecials/special"),
];
/// How the name of each way to move starts, which is also its word in print.
const MODES: [&str; 5] = ["fly", "flight", "swim", "climb", "burrow"];

/// From a character's `relationship`, or the `isally` of a portfolio's index.
pub(super) fn side(word: &str) -> Option<&'static str> {
    match word {
        "ally" | "yes" => Some(PARTY),
        "enemy" | "no" => Some(MONSTERS),
        _ => None,
    }
}

pub(super) fn entry(character: &Element, place: String) -> Entry {
    let mut entry = Entry::new(place);
    let mut set = |field: Field, text: &str| entry.set(field, &plain(text), None);
    set(Field::Name, character.attribute("name"));
    for (field, path, name) in FIGURES {
        set(field, character.attribute_at(path, name));
    }
    for (field, path) in LISTS {
        let active = character
            .all(path)
            .into_iter()
            .filter(|item| item.attribute("active") != "no");
        // As in `Grab: Bite (Ex)` and `Immunity to Trip`.
        let names = active.filter_map(|item| {
            item.attribute("name")
                .trim_start_matches("Immunity to ")
                .split(':')
                .next()
        });
        set(field, &names.collect::<Vec<_>>().join(", "));
    }
    for score in character
        .all("attributes/attribute")
        .into_iter()
        .filter(|it| it.attribute("name") == "Dexterity")
    {
        set(
            Field::DexModifier,
            score.attribute_at("attrbonus", "modified"),
        );
    }
    let reduction = character.attribute_at("damagereduction/special", "name");
    set(
        Field::Dr,
        reduction.split(['(', ')']).nth(1).unwrap_or(reduction),
    );
    set(Field::Speed, &speed(character));
    set(Field::Cmb, &maneuvers(character, "cmb"));
    set(Field::Cmd, &maneuvers(character, "cmd"));
    let height = character.attribute_at("personal/charheight", "value");
    if height.parse().is_ok_and(|inches: f64| inches > 0.0) {
        set(Field::Height, &format!("{height} in"));
    }
    if character.all("maneuvers").is_empty() {
        entry.remark("the file has no CMB or CMD, so they are left out", "");
    }
    if entry.get(Field::Ac).is_none() {
        entry.remark("the file has no AC, so it is left out", "");
    }
    add_weapons(character, &mut entry);
    entry
}

/// The speed in armor, and then each special such as `Swimming (30 feet)`.
fn speed(character: &Element) -> String {
    let land = Some(character.attribute_at("movement/speed", "value").to_owned())
        .filter(|land| !land.is_empty());
    let others = character
        .all("movement/special")
        .into_iter()
        .filter_map(|special| {
            let name = special.attribute("name").to_lowercase();
            let mode = MODES.into_iter().find(|mode| name.starts_with(mode))?;
            let rest = name.trim_start_matches(char::is_alphabetic).trim_start();
            rest.contains(char::is_numeric)
                .then(|| format!("{mode} {rest}"))
        });
    land.map(|feet| feet + " ft.")
        .into_iter()
        .chain(others)
        .collect::<Vec<_>>()
        .join(", ")
}

/// `16 (18 vs. Disarm; immune to Trip)`, from the totals of each maneuver.
fn maneuvers(character: &Element, figure: &str) -> String {
    let base = character.attribute_at("maneuvers", figure);
    let exception =
        |maneuver: &Element| match (maneuver.attribute(figure), maneuver.attribute("name")) {
            (total, _) if total == base || is_blank(total) => None,
            (total, name) if has_word(total, &["immune"]) => Some(format!("immune to {name}")),
            (total, name) => Some(format!("{total} vs. {name}")),
        };
    let exceptions: Vec<String> = character
        .all("maneuvers/maneuvertype")
        .into_iter()
        .filter_map(exception)
        .collect();
    if exceptions.is_empty() {
        base.to_owned()
    } else {
        format!("{base} ({})", exceptions.join("; "))
    }
}

fn add_weapons(character: &Element, entry: &mut Entry) {
    let melee = character.all("melee/weapon");
    let ranged = character.all("ranged/weapon");
    let is_held = |weapon: &Element| !matches!(weapon.attribute("equipped"), "" | "no");
    let holds_any = melee.iter().chain(&ranged).any(|weapon| is_held(weapon));
    if melee
        .iter()
        .any(|weapon| weapon.attribute("equipped") == "offhand")
    {
        entry.remark(
            "the bonus of a weapon in hand may include the penalty for two weapons",
            "",
        );
    }
    let mut missiles = Vec::new();
    for (weapon, is_melee) in melee
        .into_iter()
        .map(|it| (it, true))
        .chain(ranged.into_iter().map(|it| (it, false)))
    {
        let categories = weapon.attribute("categorytext");
        let unheld = if holds_any {
            Hand::Stowed
        } else {
            Hand::Unsaid
        };
        let attack = ListedAttack {
            name: plain(weapon.attribute("name")),
            bonus: plain(weapon.attribute("attack")),
            damage: plain(weapon.attribute("damage")),
            hand: if is_held(weapon) { Hand::Held } else { unheld },
            ..ListedAttack::default()
        };
        let thrown = has_word(categories, &["thrown"]);
        if !is_melee || thrown || !weapon.all("rangedattack").is_empty() {
            let of_shot = |name: &str| plain(weapon.attribute_at("rangedattack", name));
            let first = |texts: [String; 2]| {
                texts
                    .into_iter()
                    .find(|text| !is_blank(text))
                    .unwrap_or_default()
            };
            missiles.push(ListedAttack {
                bonus: first([
                    of_shot("attack"),
                    if is_melee {
                        String::new()
                    } else {
                        attack.bonus.clone()
                    },
                ]),
                increment: first([of_shot("rangeincvalue"), of_shot("rangeinctext")]),
                ranged: true,
                thrown: thrown || is_melee,
                ..attack.clone()
            });
        }
        if is_melee {
            let reach = if has_word(categories, &["reach"]) {
                ListedReach::Weapon
            } else {
                ListedReach::Natural
            };
            entry.attacks.push(ListedAttack { reach, ..attack });
        }
    }
    entry.attacks.extend(missiles);
}
