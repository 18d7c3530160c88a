//! The keys of a rule set: what each may hold and what it means.

use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::settings::stock_keys;
use super::{Rule, Rules};
use crate::error::{Error, FaultKind};
use crate::units::keyword::{same_word, shortened, unknown};
use crate::units::{Length, Metric};

/// The value of a house rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a house rule must be true, false, a number, text or a list of words")]
#[non_exhaustive]
pub enum HouseValue {
    /// On or off.
    Switch(bool),
    /// A count, a modifier, or whole feet.
    Number(i32),
    /// One of a key's choices, or a length with its unit.
    Text(String),
    /// A length.
    Length(Length),
    /// A list of words.
    Words(Vec<String>),
}

/// As it is written in TOML.
impl fmt::Display for HouseValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&json!(self).to_string().replace("\",\"", "\", \""))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Switch,
    Choice(&'static [&'static str]),
    Number(i32, i32),
    /// From the least number of inches to the most feet.
    Length(Metric, i32, i32),
    Words,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Key {
    kind: Kind,
    pub rule: Rule,
    pub help: &'static str,
}

impl Key {
    pub fn choices(&self) -> &'static [&'static str] {
        if let Kind::Choice(choices) = self.kind { choices } else { &[] }
    }
}

const MOST_WORDS: usize = 100;
const MODIFIER: Kind = Kind::Number(-100, 100);
const REACH: Kind = Kind::Length(Metric::Table, 0, 300);
const STRIDE: Kind = Kind::Length(Metric::Table, 1, 300);
const SIZE_GAP: Kind = Kind::Number(0, 9);

#[rustfmt::skip]
const KEYS: &[(&str, Kind, Rule, &str)] = &[
    ("diagonals", Kind::Choice(&["alternating", "equal"]), Rule::Distance, "whether diagonals cost 5, 10, 5… or 5 each"),
    ("second_diagonal", Kind::Switch, Rule::SecondDiagonal, "a 10-ft reach covers the second diagonal"),
    ("flanking", Kind::Switch, Rule::Flanking, "flanking is in play"),
    ("opportunity_attacks", Kind::Switch, Rule::Opportunity, "movement provokes attacks of opportunity"),
    ("soft_cover", Kind::Switch, Rule::Cover, "creatures give cover"),
    ("pass_larger", SIZE_GAP, Rule::PassThrough, "sizes larger a foe must be to move through it"),
    ("pass_smaller", SIZE_GAP, Rule::PassThrough, "sizes smaller a foe must be to move through it"),
    ("closing_in", Kind::Switch, Rule::ClosingIn, "a creature that can reach no wheel of a foe may step into its space"),
    ("highest_step", Kind::Length(Metric::Exact, 0, 300), Rule::Movement, "the greatest rise or drop a walker can take, in feet"),
    ("air_layer", Kind::Switch, Rule::Crowding, "fliers have a second layer of a square"),
    ("swarm_advice", Kind::Number(1, 100_000), Rule::Swarm, "Fine creatures in a square before a swarm is advised"),
    ("flanking_bonus", MODIFIER, Rule::Flanking, "to attack when flanking"),
    ("cover_bonus", MODIFIER, Rule::Cover, "to AC behind cover"),
    ("prone_attack", MODIFIER, Rule::Conditions, "to a prone creature's melee attacks"),
    ("prone_ac_melee", MODIFIER, Rule::Conditions, "to a prone creature's AC in melee"),
    ("prone_ac_ranged", MODIFIER, Rule::Conditions, "to a prone creature's AC against ranged attacks"),
    ("squeezing_penalty", MODIFIER, Rule::Squeezing, "to attack and AC while squeezed"),
    ("square_ac", MODIFIER, Rule::Odds, "the AC of a square"),
    ("aid_ac", MODIFIER, Rule::Odds, "the AC that aid another must hit"),
    ("size_exempt", Kind::Switch, Rule::SizeExempt, "no size modifier on aid another, objects and squares"),
    ("own_square_beats_dead_zone", Kind::Switch, Rule::OwnSquare, "a reach weapon can strike into its wielder's space"),
    ("reach_weapon_multiplier", Kind::Number(1, 4), Rule::ReachWeapon, "what a reach weapon multiplies natural reach by"),
    ("reach_bonus", Kind::Choice(&["after_doubling", "before_doubling"]), Rule::ReachBonus, "when effects add their feet"),
    ("tiny_reach_ladder", Kind::Switch, Rule::TinyReach, "below Small, weapons and effects buy size steps"),
    ("tiny_reach_step", STRIDE, Rule::TinyReach, "feet of effects that buy one size step"),
    ("tiny_reach_rate", STRIDE, Rule::TinyReach, "feet of effects that buy 5 ft once Small is reached"),
    ("default_height", Kind::Length(Metric::Exact, 1, 20), Rule::BaseReach, "feet tall a Medium creature is when no height is given"),
    ("adjacent_reach", REACH, Rule::SquaresReached, "feet of reach needed for an adjacent square"),
    ("further_reach", STRIDE, Rule::SquaresReached, "feet more for each further square"),
    ("level_height", Kind::Length(Metric::Exact, 6, 10), Rule::Levels, "feet in a Medium creature's level"),
    ("level_penalty", Kind::Length(Metric::Table, 0, 20), Rule::LevelPenalty, "feet of reach a level costs a Medium attacker"),
    ("free_levels", Kind::Number(0, 10), Rule::LevelPenalty, "free levels on each side of the origin"),
    ("size_advantage", Kind::Switch, Rule::SizeAdvantage, "size gives advantage and disadvantage on attacks"),
    ("maneuvers", Kind::Words, Rule::ManeuverAdvantage, "maneuvers in which the larger party has advantage"),
    ("damage_factor", Kind::Number(1, 4), Rule::DamageScale, "what each size of difference multiplies or divides damage by"),
    ("minimum_damage", Kind::Number(0, 100), Rule::DamageScale, "the least that scaling leaves of damage that beat reduction"),
    ("behemoth_gap", Kind::Number(1, 9), Rule::Behemoth, "sizes apart that make a behemoth fight"),
    ("levels", Kind::Number(0, 10), Rule::Levels, "the level this wheel is on"),
    ("attack", MODIFIER, Rule::SizeChart, "to attack and AC"),
    ("maneuver", MODIFIER, Rule::SizeChart, "to maneuvers and saves against them"),
    ("stealth", MODIFIER, Rule::SizeChart, "to Stealth"),
    ("fly", MODIFIER, Rule::SizeChart, "to Fly"),
    ("space", STRIDE, Rule::Space, "feet of space"),
    ("reach_tall", REACH, Rule::NaturalReach, "feet of reach for a tall body"),
    ("reach_long", REACH, Rule::NaturalReach, "feet of reach for a long body"),
    ("per_square", Kind::Number(1, 10_000), Rule::Crowding, "how many fit in one layer of a square"),
];

/// What a key of some rule set is. `sizes.huge.fly` goes by its last word and `levels.head` by its first.
pub(crate) fn describe_key(key: &str) -> Key {
    let found = KEYS.iter().find(|(name, ..)| key.split('.').any(|word| word == *name));
    let &(_, kind, rule, help) = found.expect("every key of an embedded rule set is described");
    Key { kind, rule, help }
}

/// Answers quote these words, so each must be short and plain.
fn is_word(word: &str) -> bool {
    !word.trim().is_empty() && !word.contains(char::is_control) && shortened(word) == word
}

/// A house rule's key as the rule sets spell it, and its value in the form that the key takes.
pub(crate) fn check_house_rule(key: &str, value: &HouseValue) -> Result<(&'static str, HouseValue), Error> {
    let known = || Rules::ALL.iter().flat_map(|&rules| stock_keys(rules));
    let key = known().find(|known| same_word(known, key)).ok_or_else(|| {
        let unknown = unknown(key, "a house rule", known());
        if unknown.near.is_some() {
            return unknown.into();
        }
        Error::of_kind(
            FaultKind::Unknown,
            format!("`{}` is not a house rule; `armspan rules` lists them", shortened(key)),
        )
    })?;
    let wrong = |wanted: String| {
        Error::new(format!("`{key}` cannot be {}; it must be {wanted}", shortened(&value.to_string())))
    };
    let value = match (describe_key(key).kind, value) {
        (Kind::Words, HouseValue::Words(words)) if words.len() > MOST_WORDS => {
            return Err(Error::new(format!("`{key}` has {} words, past the limit of {MOST_WORDS}", words.len())));
        }
        (Kind::Switch, HouseValue::Switch(_)) => value.clone(),
        (Kind::Words, HouseValue::Words(words)) if words.iter().all(|word| is_word(word)) => value.clone(),
        (Kind::Switch, _) => return Err(wrong("true or false".into())),
        (Kind::Words, _) => return Err(wrong("a list of words, such as [\"trip\", \"shove\"]".into())),
        (Kind::Number(least, most), _) => {
            let number = match value {
                HouseValue::Number(number) => Some(*number),
                HouseValue::Text(text) => text.trim().replace(['–', '−'], "-").parse().ok(),
                _ => None,
            };
            let number = number.filter(|number| (least..=most).contains(number));
            HouseValue::Number(number.ok_or_else(|| wrong(format!("a whole number from {least} to {most}")))?)
        }
        (Kind::Choice(choices), _) => {
            let chosen =
                choices.iter().find(|choice| matches!(value, HouseValue::Text(text) if same_word(choice, text)));
            HouseValue::Text((*chosen.ok_or_else(|| wrong(format!("\"{}\"", choices.join("\" or \""))))?).to_owned())
        }
        (Kind::Length(metric, least, most), _) => {
            let length = match value {
                HouseValue::Number(feet) => Some(Length::feet(*feet)),
                HouseValue::Length(length) => Some(*length),
                HouseValue::Text(text) => Some(Length::parse(text, metric)?),
                _ => None,
            };
            let (least, most) = (Length::inches(least), Length::feet(most));
            let length = length.filter(|length| (least..=most).contains(length));
            HouseValue::Length(length.ok_or_else(|| wrong(format!("a length from {least} to {most}")))?)
        }
    };
    Ok((key, value))
}

/// The `[house]` table as editors see it: nested, with every key of every rule set.
pub(crate) fn house_schema(_: &mut SchemaGenerator) -> Schema {
    let table = || json!({ "type": "object", "additionalProperties": false, "properties": Map::new() });
    let mut root = table();
    for key in Rules::ALL.iter().flat_map(|&rules| stock_keys(rules)) {
        let Key { kind, help, .. } = describe_key(key);
        let mut node = &mut root;
        for word in key.split('.') {
            if node.is_null() {
                *node = table();
            }
            node = &mut node["properties"][word];
        }
        *node = match kind {
            Kind::Switch => json!({ "type": "boolean" }),
            Kind::Choice(choices) => json!({ "enum": choices }),
            Kind::Number(least, most) => json!({ "type": "integer", "minimum": least, "maximum": most }),
            Kind::Length(..) => json!({ "type": ["number", "string"] }),
            Kind::Words => json!({ "type": "array", "items": { "type": "string" } }),
        };
        node["description"] = Value::from(help);
    }
    root.try_into().unwrap_or_else(|_| json_schema!(true))
}
