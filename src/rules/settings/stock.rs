//! The embedded files of `rulesets/`.

use std::collections::HashMap;

use serde::Deserialize;
use toml::{Table, Value};

use super::HouseValue;
use crate::rules::Rules;
use crate::rules::reach::MechanismName;

const BOARD: &str = include_str!("../../../rulesets/board.toml");
const CHART: &str = include_str!("../../../rulesets/chart.toml");
const WHEEL: &str = include_str!("../../../rulesets/wheel.toml");
const PF1: &str = include_str!("../../../rulesets/pf1.toml");

/// Whose text a rule set follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::rules) enum Author {
    Chart,
    Wheel,
    Pathfinder,
}

/// One rule set's values with no house rule. Those outside `[settings]` are not open to any.
#[derive(Deserialize)]
pub(in crate::rules) struct Stock {
    pub mechanism: MechanismName,
    pub follows: Author,
    pub flat_modifiers: bool,
    settings: Table,
    #[serde(skip)]
    values: HashMap<String, HouseValue>,
}

impl Stock {
    pub fn read(rules: Rules) -> Self {
        let own = match rules {
            Rules::Chart => CHART,
            Rules::Wheel => WHEEL,
            Rules::Pf1 => PF1,
        };
        let mut stock: Self = toml::from_str(own).expect("the embedded rule sets are sound");
        let board: HashMap<String, Table> =
            toml::from_str(BOARD).expect("the embedded rule sets are sound");
        for table in board.values() {
            flatten("", table, '_', &mut stock.values);
        }
        flatten("", &stock.settings, '.', &mut stock.values);
        stock
    }

    pub(super) fn value(&self, key: &str) -> Option<&HouseValue> {
        self.values.get(key)
    }
}

fn flatten(prefix: &str, table: &Table, separator: char, values: &mut HashMap<String, HouseValue>) {
    for (key, value) in table {
        if let Value::Table(inner) = value {
            flatten(
                &format!("{prefix}{key}{separator}"),
                inner,
                separator,
                values,
            );
        } else {
            values.insert(
                format!("{prefix}{key}"),
                value
                    .clone()
                    .try_into()
                    .expect("a rule set holds plain values"),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{RuleSet, check_house_rule};

    #[test]
    fn every_stock_value_is_read_and_is_one_that_its_key_takes() {
        for &rules in Rules::ALL {
            for (key, value) in Stock::read(rules).values {
                assert!(
                    RuleSet::stock(rules)
                        .entries
                        .iter()
                        .any(|entry| entry.key == key),
                    "{rules}: {key}"
                );
                assert_eq!(
                    check_house_rule(&key, &value).map(|(_, read)| read.to_string()),
                    Ok(value.to_string())
                );
            }
        }
    }
}
