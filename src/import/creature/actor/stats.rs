//! One actor as an entry. Foundry works out most figures when it shows a sheet, so the file has only what they start from.

use std::collections::HashSet;

use serde_json::Value;

use super::{attacks, effects};
use crate::import::creature::entry::{Entry, Field};
use crate::import::creature::markup::plain;
use crate::import::roster::side_of;
use crate::import::warnings::quoted;
use crate::units::Size;

/// In the order of `Size::ALL`.
const SIZES: [&str; 9] = [
    "fine", "dim", "tiny", "sm", "med", "lg", "huge", "grg", "col",
];

pub(super) struct Stats<'a> {
    data: &'a Value,
    pub size: Size,
    items: &'a [Value],
    /// What the items in use change, such as `dex` or `wdamage`.
    changed: HashSet<&'a str>,
}

/// A document's own data, whose key changed with Foundry 10.
pub(super) fn data(document: &Value) -> &Value {
    document.get("system").unwrap_or(&document["data"])
}

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default().trim()
}

/// A number, which may be written as text.
pub(super) fn number(value: &Value) -> Option<f64> {
    value
        .as_f64()
        .or_else(|| text(value).parse().ok())
        .filter(|number| number.is_finite())
}

pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Every text in a value, since versions nest a list of words in different ways.
pub(super) fn texts(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) if !text.is_empty() => vec![text],
        Value::Array(items) => items.iter().flat_map(texts).collect(),
        Value::Object(keys) => keys.values().flat_map(texts).collect(),
        _ => Vec::new(),
    }
}

pub(super) fn entry(actor: &Value, place: String) -> Result<Entry, String> {
    let name = text(&actor["name"]);
    let named = |cause: String| format!("{}: {cause}", quoted(name));
    let stats = Stats::new(actor).map_err(named)?;
    let mut entry = Entry::new(place);
    entry.set(Field::Name, &plain(name), None);
    entry.set(Field::Size, stats.size.word(), None);
    entry.set(Field::Speed, &stats.speed(), None);
    entry.set(
        Field::Senses,
        &plain(&senses(&stats.data["traits"]["senses"])),
        None,
    );
    stats.describe(&mut entry);
    effects::add(&stats, &mut entry);
    let token = actor.get("prototypeToken").unwrap_or(&actor["token"]);
    entry.side = number(&token["disposition"]).and_then(side_of);
    entry.remark(
        "Foundry does not store AC, CMB, CMD or attack bonuses, so they are left out",
        "",
    );
    entry.remark("speed is the base speed, before armor, load and items", "");
    match stats.modifier("dex") {
        Some(modifier) => entry.set(Field::DexModifier, &modifier.to_string(), None),
        None => entry.remark(
            "Dexterity is left out, since there is no score or an item changes it",
            "",
        ),
    }
    if actor["type"] == "npc" && stats.items_of(&["class"]).next().is_none() {
        entry.remark(
            "an npc with no class or Hit Dice may be a trap or a shop",
            "",
        );
    }
    attacks::add(&stats, &mut entry).map_err(named)?;
    Ok(entry)
}

impl<'a> Stats<'a> {
    fn new(actor: &'a Value) -> Result<Self, String> {
        let data = data(actor);
        let items = list(&actor["items"]);
        let systems = [
            &actor["_stats"]["systemId"],
            &actor["flags"]["exportSource"]["system"],
        ];
        let size = &data["traits"]["size"];
        // A pack does not name its system, but those of 5th edition and of Pathfinder 2e keep speed elsewhere.
        let has_other_keys = ["/attributes/movement", "/attributes/speed/value"]
            .iter()
            .any(|key| data.pointer(key).is_some());
        if has_other_keys
            || systems
                .into_iter()
                .any(|system| !matches!(text(system), "" | "pf1"))
        {
            return Err("it is an actor of another system than pf1".into());
        }
        if text(&actor["flags"]["core"]["sheetClass"])
            .to_lowercase()
            .contains("loot")
        {
            return Err("it is a shop or a heap of loot".into());
        }
        let size = texts(size).first().copied().unwrap_or("med");
        let known = SIZES.iter().position(|known| *known == size);
        let size = Size::ALL[known.ok_or_else(|| format!("{} is not a size", quoted(size)))?];
        let listed = items
            .iter()
            .filter(|item| is_in_use(item))
            .flat_map(|item| list(&self::data(item)["changes"]));
        let changed = listed
            .flat_map(|change| [text(&change["target"]), text(&change["subTarget"])])
            .collect();
        Ok(Self {
            data,
            size,
            items,
            changed,
        })
    }

    pub fn items_of(&self, kinds: &'static [&str]) -> impl Iterator<Item = &'a Value> {
        self.items
            .iter()
            .filter(|item| kinds.contains(&text(&item["type"])))
    }

    pub fn changes_any(&self, targets: &[&str]) -> bool {
        targets.iter().any(|target| self.changed.contains(target))
    }

    /// The modifier of an ability such as `dex`, unless an item changes it. Drain lowers the score, and each 2 points
    /// of damage or of penalty lower the modifier.
    pub fn modifier(&self, ability: &str) -> Option<i32> {
        if self.changes_any(&[ability, &format!("{ability}Mod")]) {
            return None;
        }
        let stored = &self.data["abilities"][ability];
        let score = number(&stored["value"]).filter(|score| (0.0..1000.0).contains(score))? as i32;
        let lost = |key: &str| number(&stored[key]).unwrap_or(0.0).abs().min(1000.0) as i32;
        let drained = (score - lost("drain")).max(0);
        Some((drained / 2 - 5 - lost("damage") / 2 - lost("userPenalty") / 2).max(-5))
    }

    pub fn items_in_use(&self) -> impl Iterator<Item = &'a Value> {
        self.items.iter().filter(|item| is_in_use(item))
    }

    /// A land speed that is not given is 30 ft, and any speed of 0 is none.
    fn speed(&self) -> String {
        let mut speeds = Vec::new();
        for mode in ["land", "fly", "climb", "swim", "burrow"] {
            let usual = if mode == "land" { 30.0 } else { 0.0 };
            let feet = number(&self.data["attributes"]["speed"][mode]["base"]).unwrap_or(usual);
            if feet > 0.0 {
                speeds.push(format!("{mode} {feet} ft."));
            }
        }
        if speeds.is_empty() {
            return "0 ft.".to_owned();
        }
        speeds.join(", ")
    }

    /// Its type, shape, feats and damage reduction.
    fn describe(&self, entry: &mut Entry) {
        let mut set =
            |field: Field, texts: &[&str]| entry.set(field, &plain(&texts.join(", ")), None);
        let of_race = |keys: [&str; 2]| -> Vec<&str> {
            self.items_of(&["race"])
                .flat_map(|race| keys.map(|key| texts(&data(race)[key])))
                .flatten()
                .collect()
        };
        let mut types = of_race(["creatureType", "creatureTypes"]);

        types.extend(
            self.items_of(&["class"])
                .filter(|class| is_of_subtype(class, "racial"))
                .map(|class| text(&class["name"])),
        );
        set(
            Field::Type,
            &[&types.join(", ").replace("magicalBeast", "magical beast")],
        );
        set(Field::Subtype, &of_race(["subTypes", "creatureSubtypes"]));
        // Senses and special abilities are items of this type too.
        let feats = self
            .items_of(&["feat"])
            .filter(|feat| is_in_use(feat))
            .map(|feat| text(&feat["name"]));
        let feats: Vec<&str> = feats.collect();
        set(Field::Feats, &feats);
        // The feat Trample is a rider's, and not the ability of that name.
        let abilities = self
            .items_of(&["feat"])
            .filter(|item| is_in_use(item) && !is_of_subtype(item, "feat"));
        let abilities: Vec<&str> = abilities.map(|item| text(&item["name"])).collect();
        set(Field::SpecialAttacks, &abilities);
        let traits = &self.data["traits"];
        set(Field::Dr, &[&reduction(&traits["dr"])]);
        // `tall` is what a sheet says until someone changes it, so only `long` tells anything.
        if traits["stature"] == "long" {
            set(Field::Shape, &["long"]);
        } else if self.size > Size::Medium {
            entry.remark(
                "Foundry calls a creature tall unless told otherwise, so check its shape and reach",
                "",
            );
        }
    }
}

/// Before version 9 of the system, each type of item had a key of its own for this.
pub(super) fn is_of_subtype(item: &Value, subtype: &str) -> bool {
    let keys = ["subType", "attackType", "classType", "featType"];
    keys.iter().any(|key| data(item)[key] == subtype)
}

/// As they would be printed, which is how old files have them.
fn senses(stored: &Value) -> String {
    const RANGES: [(&str, &str); 4] = [
        ("dv", "darkvision"),
        ("bse", "blindsense"),
        ("bs", "blindsight"),
        ("ts", "tremorsense"),
    ];
    const SWITCHES: [(&str, &str); 4] = [
        ("ll", "low-light vision"),
        ("sid", "see in darkness"),
        ("si", "see invisibility"),
        ("tr", "true seeing"),
    ];
    let feet = |key: &str| number(stored[key].get("value").unwrap_or(&stored[key])).unwrap_or(0.0);
    let mut senses = Vec::new();
    for (key, name) in RANGES {
        if feet(key) > 0.0 {
            senses.push(format!("{name} {} ft.", feet(key)));
        }
    }
    for (key, name) in SWITCHES {
        if stored[key] == true || stored[key]["enabled"] == true || feet(key) > 0.0 {
            senses.push(name.to_owned());
        }
    }
    senses.push(text(stored.get("custom").unwrap_or(stored)).to_owned());
    senses.join(", ")
}

fn is_in_use(item: &Value) -> bool {
    let data = data(item);
    let is_off = item["type"] == "buff" && data["active"] != true;
    !is_off && data["equipped"] != false && data["disabled"] != true
}

/// `5/silver`, which is text in old files and a list in later ones.
fn reduction(dr: &Value) -> String {
    let listed = list(&dr["value"]).first().and_then(|first| {
        let unless = texts(&first["types"]).join(if first["operator"] == false {
            " and "
        } else {
            " or "
        });
        Some(format!(
            "{}/{}",
            number(&first["amount"])?,
            if unless.is_empty() { "-" } else { &unless }
        ))
    });
    listed.unwrap_or_else(|| text(dr.get("custom").unwrap_or(dr)).to_owned())
}
