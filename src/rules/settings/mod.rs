//! Typed settings. Each rule declares its own with [`settings!`], and `rulesets/` and house rules give their values.

mod house;

mod stock;

use std::ops::Deref;

pub use house::HouseValue;
pub(crate) use house::{check_house_rule, house_schema, key_rule};
pub(super) use stock::Stock;
pub use stock::Words;

use super::{Rule, Source};
use crate::units::keyword::{Keyword, same_word};
use crate::units::{Length, Metric};

/// The table that has a row for each kind of zone.
pub(super) const ZONES: &str = "zones";

/// The kind and the column that a key of that table names.
pub(crate) fn cell_of_a_zone(key: &str) -> Option<(&str, &str)> {
    let (table, cell) = key.split_once('.')?;
    cell.split_once('.').filter(|_| same_word(table, ZONES))
}

/// One switch or number, and where its value came from.
#[derive(Clone, Debug)]
pub(crate) struct Setting<T> {
    value: T,
    /// The rule that it bears on.
    pub rule: Rule,
    /// That of its value, where the game in force differs from Pathfinder. Otherwise it has its rule's.
    pub source: Option<Source>,
    /// Whether it has a part in the rules. If not, the value is off, zero or empty.
    pub present: bool,
    /// Whether a house rule made it differ from the stock value.
    pub house: bool,
}

impl<T> Deref for Setting<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}

/// What a key may hold.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Switch,
    Choice(&'static [&'static str]),
    Number(i32, i32),
    /// A number that is 0 in a rule set with no flat modifiers.
    Flat(i32, i32),
    /// From the least number of inches to the most feet.
    Length(Metric, i32, i32),
    Words,
    /// A list of some of these words.
    Among(&'static [&'static str]),
}

impl Kind {
    pub const MODIFIER: Self = Self::Flat(-100, 100);
    pub const MULTIPLIER: Self = Self::Number(1, 4);
    pub const REACH: Self = Self::Length(Metric::Table, 0, 300);
    /// A length that something is divided by.
    pub const STRIDE: Self = Self::Length(Metric::Table, 1, 300);
    pub const SIZE_GAP: Self = Self::Number(0, 9);
    /// Of advantage, or of disadvantage if negative.
    pub const LEVELS: Self = Self::Number(-5, 5);

    /// The value of a key that only another game has.
    fn nothing(self) -> HouseValue {
        match self {
            Self::Switch => HouseValue::Switch(false),
            Self::Choice(choices) => HouseValue::Text(choices[0].to_owned()),
            Self::Number(..) | Self::Flat(..) | Self::Length(..) => HouseValue::Number(0),
            Self::Words | Self::Among(_) => HouseValue::Words(Vec::new()),
        }
    }
}

/// A key of a rule set, as `armspan rules` lists it.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub key: String,
    pub setting: Setting<HouseValue>,
    pub help: &'static str,
    kind: Kind,
}

impl Entry {
    pub fn choices(&self) -> &'static [&'static str] {
        if let Kind::Choice(choices) = self.kind {
            choices
        } else {
            &[]
        }
    }
}

/// Gives each setting its value, and lists those that the rule set has.
pub(super) struct Reader<'a> {
    pub stock: &'a Stock,
    /// Checked rules. Those that this rule set lacks are passed over.
    pub house: &'a [(String, HouseValue)],
    pub entries: Vec<Entry>,
}

impl Reader<'_> {
    /// The stock ones, and then those that house rules add.
    pub fn kinds_of_zone(&self) -> Vec<String> {
        let mut kinds: Vec<String> = self.stock.zones.iter().cloned().collect();
        for (kind, _) in self.house.iter().filter_map(|(key, _)| cell_of_a_zone(key)) {
            if !kinds.iter().any(|known| known == kind) {
                kinds.push(kind.to_owned());
            }
        }
        kinds
    }

    pub fn read<T: FromValue>(
        &mut self,
        key: String,
        kind: Kind,
        rule: Rule,
        help: &'static str,
    ) -> Setting<T> {
        let stated = self.stock.value(&key);
        let (mut value, source) = stated.cloned().unwrap_or((kind.nothing(), None));
        let is_flat = matches!(kind, Kind::Flat(..));
        // A game drops one of Pathfinder's modifiers by stating it as 0.
        let is_dropped = is_flat && value == HouseValue::Number(0);
        if is_flat && !self.stock.flat_modifiers {
            value = HouseValue::Number(0);
        }
        let is_a_new_cell =
            cell_of_a_zone(&key).is_some() && self.house.iter().any(|(known, _)| *known == key);
        let is_open = stated.is_some() || self.stock.lends(&key) || is_a_new_cell;
        let changed = self
            .house
            .iter()
            .find(|(known, new)| is_open && *known == key && T::from(new) != T::from(&value));
        if let Some((_, new)) = changed {
            value = new.clone();
        }
        let house = changed.is_some();
        let present = house || (stated.is_some() && !is_dropped);
        let typed = T::from(&value).unwrap_or_default();
        if is_open {
            let setting = Setting {
                value,
                rule,
                source,
                present,
                house,
            };
            self.entries.push(Entry {
                key,
                setting,
                help,
                kind,
            });
        }
        Setting {
            value: typed,
            rule,
            source,
            present,
            house,
        }
    }
}

/// Declares a struct of settings. Each field's name is its key, and its comment is its help.
macro_rules! settings {
    (
        $(#[$meta:meta])* struct $name:ident {
            $(#[doc = $help:literal] $key:ident: $value:ty = $kind:expr, $rule:ident;)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug)]
        pub(crate) struct $name {
            $(pub $key: $crate::rules::Setting<$value>,)+
        }

        impl $name {


            /// `prefix` goes before each key.
            pub(in crate::rules) fn read(reader: &mut $crate::rules::settings::Reader<'_>, prefix: &str) -> Self {
                use $crate::rules::{Rule, settings::Kind};
                Self { $($key: reader.read([prefix, stringify!($key)].concat(), $kind, Rule::$rule, $help.trim()),)+ }
            }
        }
    };
}
pub(super) use settings;

pub(super) trait FromValue: Default + PartialEq {
    fn from(value: &HouseValue) -> Option<Self>;
}

macro_rules! from_value {
    ($($target:ty { $($pattern:pat => $value:expr),+ })+) => {$(
        impl FromValue for $target {
            fn from(value: &HouseValue) -> Option<Self> {
                match value {
                    $($pattern => Some($value),)+
                    _ => None,
                }
            }
        }
    )+};
}

from_value! {
    bool { HouseValue::Switch(on) => *on }
    i32 { HouseValue::Number(number) => *number }
    Length { HouseValue::Number(feet) => Length::feet(*feet), HouseValue::Length(length) => *length }
    Vec<String> { HouseValue::Words(words) => words.clone() }
}

impl<T: Keyword + Default + PartialEq> FromValue for T {
    fn from(value: &HouseValue) -> Option<Self> {
        match value {
            HouseValue::Text(text) => text.parse().ok(),
            _ => None,
        }
    }
}
