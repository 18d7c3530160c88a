//! A rule set's keys and values: the embedded stock ones, with house rules laid over them.

use std::ops::Deref;
use std::sync::LazyLock;

use serde::de::DeserializeOwned;

use super::{HouseValue, Rules};
use crate::grid::Diagonals;
use crate::units::Length;

/// A value, and whether a house rule made it differ from the stock one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Setting<T> {
    pub value: T,
    pub house: bool,
}

impl<T> Deref for Setting<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}

pub(super) struct Stock {
    table: toml::Table,
    values: Vec<(String, HouseValue)>,
}

impl Stock {
    fn read(text: &str) -> Self {
        fn flatten(prefix: &str, value: &toml::Value, values: &mut Vec<(String, HouseValue)>) {
            match value.as_table() {
                Some(table) => table.iter().for_each(|(key, value)| flatten(&format!("{prefix}.{key}"), value, values)),
                None => {
                    values.push((prefix[1..].to_owned(), value.clone().try_into().expect("a rule set holds values")));
                }
            }
        }
        let table: toml::Table = text.parse().expect("the embedded rule sets are TOML");
        let mut values = Vec::new();
        flatten("", &table["settings"], &mut values);
        Self { table, values }
    }

    pub fn of(rules: Rules) -> &'static Self {
        static CHART: LazyLock<Stock> = LazyLock::new(|| Stock::read(include_str!("../../rulesets/chart.toml")));
        static WHEEL: LazyLock<Stock> = LazyLock::new(|| Stock::read(include_str!("../../rulesets/wheel.toml")));
        static PF1: LazyLock<Stock> = LazyLock::new(|| Stock::read(include_str!("../../rulesets/pf1.toml")));
        match rules {
            Rules::Chart => &CHART,
            Rules::Wheel => &WHEEL,
            Rules::Pf1 => &PF1,
        }
    }

    /// A key outside `[settings]`, which no house rule can change.
    pub fn fixed<T: DeserializeOwned>(&self, key: &str) -> T {
        self.table[key].clone().try_into().expect("the embedded rule sets are complete")
    }
}

pub(super) fn stock_keys(rules: Rules) -> impl Iterator<Item = &'static str> {
    Stock::of(rules).values.iter().map(|(key, _)| key.as_str())
}

/// Every key of one rule set, in the order of its file.
#[derive(Clone, Debug)]
pub(crate) struct Settings(Vec<(&'static str, Setting<HouseValue>)>);

impl Settings {
    /// `house` holds checked rules. Those that this rule set lacks are passed over.
    pub(super) fn new(rules: Rules, house: &[(&'static str, HouseValue)]) -> Self {
        let setting = |(key, stock): &'static (String, HouseValue)| {
            let changed = house.iter().find(|(known, value)| known == key && value.to_string() != stock.to_string());
            (
                key.as_str(),
                Setting { value: changed.map_or(stock, |(_, value)| value).clone(), house: changed.is_some() },
            )
        };
        Self(Stock::of(rules).values.iter().map(setting).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &Setting<HouseValue>)> {
        self.0.iter().map(|(key, setting)| (*key, setting))
    }

    pub(super) fn get<T: FromValue>(&self, key: &str) -> Setting<T> {
        let found = self.iter().find(|&(known, _)| known == key);
        let typed = found.and_then(|(_, found)| Some(Setting { value: T::from(&found.value)?, house: found.house }));
        typed.expect("the embedded rule sets have every key of their mechanism")
    }
}

pub(super) trait FromValue: Sized {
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
    String { HouseValue::Text(text) => text.clone() }
    Diagonals { HouseValue::Text(text) => text.parse().ok()? }
    Vec<String> { HouseValue::Words(words) => words.clone() }
}
