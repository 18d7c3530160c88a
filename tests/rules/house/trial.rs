//! A house rule, with a scene and a question that show what it does.

use std::fmt::Display;

use armspan::{Rules, Table};
use serde_json::{Value, json};

use crate::scene::text;

pub const SWORD: &str =
    "side = 'x', attacks = [{ bonus_before_size = 3, length = 3, damage = '1d6' }]";

/// A changed key, the scene, and a question whose answer it changes. Lines after the first are in both scenes.
pub struct Trial {
    pub house: String,
    pub creatures: Vec<String>,
    pub question: Value,
    /// The change shows in the working, and in no figure.
    pub only_noted: bool,
}

pub fn trial(house: &str, creatures: &[&str], question: Value) -> Trial {
    Trial {
        house: house.into(),
        creatures: creatures.iter().map(|&it| it.into()).collect(),
        question,
        only_noted: false,
    }
}

pub fn attack() -> Value {
    json!({ "ask": "attack", "attacker": "A", "target": "T" })
}

pub fn attack_with(key: &str, value: impl Into<Value>) -> Value {
    let mut question = attack();
    question[key] = value.into();
    question
}

pub fn walk(steps: i32) -> Value {
    json!({ "ask": "move", "name": "A", "path": (1..=steps).map(|x| [x, 0]).collect::<Vec<_>>() })
}

pub fn maneuver(name: &str) -> Value {
    json!({ "ask": "maneuver", "attacker": "A", "defender": "T", "maneuver": name })
}

/// An answer, taken apart.
pub struct Outcome {
    pub figures: Value,
    pub working: Vec<Value>,
    pub says_house: bool,
}

impl Trial {
    pub fn only_noted(self) -> Self {
        Self {
            only_noted: true,
            ..self
        }
    }

    pub fn run(&self, rules: impl Display, top: &str) -> Outcome {
        let creatures: Vec<&str> = self.creatures.iter().map(String::as_str).collect();
        let mut table = Table::open(&text(&format!("{rules} {top}"), &creatures)).unwrap();
        let mut figures: Value =
            serde_json::from_str(&table.ask_json(self.question.to_string())).unwrap();
        let reasons = figures["reasons"].take();
        let reasons = reasons.as_array().unwrap_or_else(|| panic!("{figures}"));
        let working = reasons
            .iter()
            .map(|reason| reason["text"].clone())
            .collect();
        Outcome {
            figures,
            working,
            says_house: reasons.iter().any(|reason| reason["source"] == "house"),
        }
    }

    /// The changed key, and the lines that both scenes have.
    pub fn parts(&self) -> (&str, &str) {
        self.house.split_once('\n').unwrap_or((&self.house, ""))
    }
}

/// The wheel adds no flat number of its own, so a trial that turns on one has it as a second house rule.
pub fn numbered(rules: Rules, modifier: &str) -> String {
    match rules {
        Rules::Wheel => format!("house.{modifier}\n"),
        _ => String::new(),
    }
}
