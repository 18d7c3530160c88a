//! One `<character>` of a Hero Lab export, as an entry. Its totals include size, as printed ones do.

use crate::import::creature::entry::{Entry, Field};
use crate::import::creature::listed_attacks::{Hand, ListedAttack, ListedReach};
use crate::import::creature::markup::plain;
use crate::import::creature::notation::{has_word, is_blank};
use crate::import::creature::weapons::TypicalWeapon;
use crate::import::roster::{MONSTERS, PARTY};
use crate::import::xml::Element;
use crate::rules::creature::Weight;

/// Each figure's element and attribute.
const FIGURES: [(Field, &str, &str); 6] = [
    (Field::Size, "size", "name"),
    (Field::Space, "size/space", "value"),
    (Field::Reach, "size/reach", "value"),
    (Field::Ac, "armorclass", "ac"),
    (Field::TouchAc, "armorclass", "touch"),
    (Field::FlatFootedAc, "armorclass", "flatfooted"),
];
const LISTS: [(Field, &str); 9] = [
    (Field::Type, "types/type"),
    (Field::Subtype, "subtypes/subtype"),
    (Field::Feats, "feats/feat"),
    (Field::Senses, "senses/special"),
    (Field::Aura, "auras/special"),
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

pub(super) fn entry(character: Element, place: String) -> Entry {
    let mut entry = Entry::new(place);
    let mut set = |field: Field, text: &str| entry.set(field, &plain(text), None);
    set(Field::Name, character.attribute("name"));
    for (field, path, name) in FIGURES {
        set(field, character.attribute_at(path, name));
    }
    for (field, path) in LISTS {
        set(field, &list(character, path));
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

/// The names of the active items at a path. `Grab: Bite (Ex)` is printed as `Grab (Bite (Ex))`.
fn list(character: Element, path: &str) -> String {
    let mut names = Vec::new();
    for item in character.all(path) {
        if item.attribute("active") == "no" {
            continue;
        }
        let name = item.attribute("name");
        names.push(match name.split_once(':') {
            Some((ability, detail)) if !ability.contains('(') => {
                format!("{ability} ({})", detail.trim())
            }
            _ => name.to_owned(),
        });
    }
    names.join(", ")
}

/// The speed in armor, and then each special such as `Swimming (30 feet)`.
fn speed(character: Element) -> String {
    let mut speeds = Vec::new();
    let land = character.attribute_at("movement/speed", "value");
    if !land.is_empty() {
        speeds.push(format!("{land} ft."));
    }
    for special in character.all("movement/special") {
        let name = special.attribute("name").to_lowercase();
        let Some(mode) = MODES.into_iter().find(|mode| name.starts_with(mode)) else {
            continue;
        };
        let rest = name.trim_start_matches(char::is_alphabetic).trim_start();
        if rest.contains(char::is_numeric) {
            speeds.push(format!("{mode} {rest}"));
        }
    }
    speeds.join(", ")
}

/// `16 (18 vs. Disarm; immune to Trip)`, from the totals of each maneuver.
fn maneuvers(character: Element, figure: &str) -> String {
    let base = character.attribute_at("maneuvers", figure);
    let mut exceptions = Vec::new();
    for maneuver in character.all("maneuvers/maneuvertype") {
        let name = maneuver.attribute("name");
        let total = maneuver.attribute(figure);
        if total == base || is_blank(&plain(total)) {
            continue;
        }
        if has_word(total, &["immune"]) {
            exceptions.push(format!("immune to {name}"));
        } else {
            exceptions.push(format!("{total} vs. {name}"));
        }
    }
    if exceptions.is_empty() {
        base.to_owned()
    } else {
        format!("{base} ({})", exceptions.join("; "))
    }
}

fn add_weapons(character: Element, entry: &mut Entry) {
    let melee = character.all("melee/weapon");
    let ranged = character.all("ranged/weapon");
    let holds_any = melee.iter().chain(&ranged).any(|&weapon| is_held(weapon));
    let unheld = if holds_any {
        Hand::Stowed
    } else {
        Hand::Unsaid
    };
    if melee
        .iter()
        .any(|weapon| weapon.attribute("equipped") == "offhand")
    {
        let what = "the bonus of a weapon in hand may include the penalty for two weapons";
        entry.remark(what, "");
    }
    let mut missiles = Vec::new();
    for weapon in melee {
        let mut attack = attack(weapon, unheld);
        if is_of_category(weapon, "thrown") || !weapon.all("rangedattack").is_empty() {
            missiles.push(ListedAttack {
                thrown: true,
                ..missile(weapon, unheld)
            });
        }
        if is_of_category(weapon, "reach") {
            attack.reach = ListedReach::Weapon;
        }
        entry.attacks.push(attack);
    }
    for weapon in ranged {
        let mut missile = missile(weapon, unheld);
        if missile.bonus.is_empty() {
            missile.bonus = printed(weapon.attribute("attack"));
        }
        missiles.push(missile);
    }
    entry.attacks.extend(missiles);
}

fn attack(weapon: Element, unheld: Hand) -> ListedAttack {
    let name = plain(weapon.attribute("name"));
    // A sword may be held so too, but for a weapon with a name of its own nothing else tells.
    let takes_both_hands =
        weapon.attribute("equipped") == "bothhands" && TypicalWeapon::named(&name).is_none();
    ListedAttack {
        name,
        weight: takes_both_hands.then_some(Weight::TwoHanded),
        bonus: plain(weapon.attribute("attack")),
        damage: plain(weapon.attribute("damage")),
        hand: if is_held(weapon) { Hand::Held } else { unheld },
        ..ListedAttack::default()
    }
}

/// The weapon as it is shot or thrown.
fn missile(weapon: Element, unheld: Hand) -> ListedAttack {
    let mut increment = printed(weapon.attribute_at("rangedattack", "rangeincvalue"));
    if increment.is_empty() {
        increment = printed(weapon.attribute_at("rangedattack", "rangeinctext"));
    }
    ListedAttack {
        bonus: printed(weapon.attribute_at("rangedattack", "attack")),
        increment,
        ranged: true,
        thrown: is_of_category(weapon, "thrown"),
        ..attack(weapon, unheld)
    }
}

fn is_held(weapon: Element) -> bool {
    !matches!(weapon.attribute("equipped"), "" | "no")
}

fn is_of_category(weapon: Element, category: &str) -> bool {
    has_word(weapon.attribute("categorytext"), &[category])
}

/// Empty if the value says that there is nothing.
fn printed(value: &str) -> String {
    let text = plain(value);
    if is_blank(&text) { String::new() } else { text }
}
