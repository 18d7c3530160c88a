//! The embedded files of `rulesets/`. A size page lies over its game, and that over Pathfinder.

use std::collections::{BTreeSet, HashMap, HashSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::{HouseValue, ZONES};
use crate::rules::reach::MechanismName;
use crate::rules::{Clause, Game, Rule, Rules, Source};

const PATHFINDER: &str = "pathfinder";

const GAMES: [(&str, &str); 3] = [
    (
        PATHFINDER,
        include_str!("../../../rulesets/games/pathfinder.toml"),
    ),
    ("niche", include_str!("../../../rulesets/games/niche.toml")),
    ("2d10", include_str!("../../../rulesets/games/2d10.toml")),
];

fn page_text(rules: Rules) -> &'static str {
    match rules {
        Rules::Chart => include_str!("../../../rulesets/sizes/chart.toml"),
        Rules::Wheel => include_str!("../../../rulesets/sizes/wheel.toml"),
        Rules::Pf1 => include_str!("../../../rulesets/sizes/pathfinder.toml"),
    }
}

/// A page on size and reach.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PageFile {
    mechanism: MechanismName,
    /// The game that it is a page of.
    game: String,
    flat_modifiers: bool,
    /// The rules that it sets out.
    #[serde(default)]
    written: Vec<Rule>,
    /// The keys of its game that it has no use for.
    #[serde(default)]
    without: Vec<String>,
    settings: Table,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GameFile {
    name: String,
    words: Option<Words>,
    /// The rules that its own pages set out.
    written: Vec<Rule>,
    /// The rules that are ours in this game.
    rulings: Vec<Rule>,
    /// The rulings under Pathfinder that its pages settle in the same way.
    confirms: Vec<Clause>,
    /// What its pages say.
    settings: Table,
    /// What we rule where they are silent.
    ruled_settings: Table,
}

/// What a game calls things.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Words {
    /// What an attack is rolled against.
    pub armor: String,
    /// The same, where it is a fixed number.
    pub fixed_armor: String,
    /// What a maneuver is rolled with.
    pub maneuver: String,
    /// What a maneuver is rolled against.
    pub maneuver_defense: String,
    /// The ability that dodges.
    pub dexterity: String,
    /// The move of one square that provokes nothing.
    pub step: String,
    /// Its maneuvers.
    pub maneuvers: Vec<String>,
    /// A sphere from a grid intersection that turns no corner.
    pub burst: String,
    /// What its players leave out of a defense that they write down: 10 where they write the bonus to a roll, or else 0.
    pub defense_base: i32,
}

/// One rule set's values with no house rule.
pub(in crate::rules) struct Stock {
    pub game_name: String,
    pub words: Words,
    pub mechanism: MechanismName,
    pub flat_modifiers: bool,
    /// For each [`Rule`].
    pub sources: Vec<Source>,
    pub confirmed: Vec<Clause>,
    /// The kinds of zone.
    pub zones: BTreeSet<String>,
    /// Each has a source of its own if its game differs from Pathfinder there.
    values: HashMap<String, (HouseValue, Option<Source>)>,
    /// The keys of every game, which a house rule can borrow.
    borrowable: HashSet<String>,
}

fn parsed<T: for<'de> Deserialize<'de>>(text: &str) -> T {
    toml::from_str(text).expect("the embedded rule sets are sound")
}

impl Stock {
    pub fn read(rules: Rules, game: Game) -> Self {
        let page: PageFile = parsed(page_text(rules));
        let played = match game {
            Game::Own => &page.game,
            Game::Pathfinder => PATHFINDER,
        };
        let mut stock = Self {
            game_name: String::new(),
            words: Words::default(),
            mechanism: page.mechanism,
            flat_modifiers: page.flat_modifiers,
            sources: vec![Source::Pathfinder; Rule::ALL.len()],
            confirmed: Vec::new(),
            zones: BTreeSet::new(),
            values: HashMap::new(),
            borrowable: HashSet::new(),
        };
        for (name, text) in GAMES {
            let file: GameFile = parsed(text);
            for table in [&file.settings, &file.ruled_settings] {
                stock
                    .borrowable
                    .extend(flattened(table).into_iter().map(|(key, _)| key));
            }
            if name == PATHFINDER {
                stock.play(file, None);
            } else if name == played {
                stock.play(file, Some(Source::Written));
            }
        }
        stock.credit(&page.written, Source::Written);
        stock.set(&page.settings, None);
        for key in &page.without {
            stock.values.remove(key);
            stock.borrowable.remove(key);
        }
        stock
    }

    fn play(&mut self, game: GameFile, source: Option<Source>) {
        self.credit(&game.written, Source::Written);
        self.credit(&game.rulings, Source::Ruling);
        self.set(&game.settings, source);
        self.set(&game.ruled_settings, Some(Source::Ruling));
        self.game_name = game.name;
        self.confirmed = game.confirms;
        if let Some(words) = game.words {
            self.words = words;
        }
    }

    fn credit(&mut self, rules: &[Rule], source: Source) {
        for &rule in rules {
            self.sources[rule as usize] = source;
        }
    }

    fn set(&mut self, table: &Table, source: Option<Source>) {
        if let Some(Value::Table(rows)) = table.get(ZONES) {
            self.zones.extend(rows.keys().cloned());
        }
        for (key, value) in flattened(table) {
            self.values.insert(key, (value, source));
        }
    }

    pub(super) fn value(&self, key: &str) -> Option<&(HouseValue, Option<Source>)> {
        self.values.get(key)
    }

    pub(super) fn lends(&self, key: &str) -> bool {
        self.borrowable.contains(key)
    }
}

/// By key. That of a cell in one of the tables of rows is its row and its column, such as `prone_attack`.
fn flattened(settings: &Table) -> Vec<(String, HouseValue)> {
    const TABLES_OF_ROWS: [&str; 2] = ["conditions", "traits"];
    let mut values = Vec::new();
    for (key, value) in settings {
        match value {
            Value::Table(rows) if TABLES_OF_ROWS.contains(&key.as_str()) => {
                for (row, cells) in rows {
                    flatten(row, cells, '_', &mut values);
                }
            }
            _ => flatten(key, value, '.', &mut values),
        }
    }
    values
}

fn flatten(key: &str, value: &Value, separator: char, values: &mut Vec<(String, HouseValue)>) {
    if let Value::Table(table) = value {
        for (word, inner) in table {
            flatten(&format!("{key}{separator}{word}"), inner, separator, values);
        }
    } else {
        let plain = value
            .clone()
            .try_into()
            .expect("a rule set holds plain values");
        values.push((key.to_owned(), plain));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{RuleSet, check_house_rule};

    #[test]
    fn every_stock_value_is_read_and_is_one_that_its_key_takes() {
        for &rules in Rules::ALL {
            for &game in Game::ALL {
                let entries = &RuleSet::stock(rules, game).entries;
                for (key, (value, _)) in Stock::read(rules, game).values {
                    assert!(
                        entries.iter().any(|entry| entry.key == key),
                        "{rules}: {key}"
                    );
                    let (_, read) = check_house_rule(&key, &value).unwrap();
                    assert_eq!(read.to_string(), value.to_string());
                }
            }
        }
    }
}
