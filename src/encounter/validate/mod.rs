//! The checks that turn a setup into an encounter. Each fault names its key.

mod creature;
mod map;
mod scenery;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::limits;
use crate::error::{Error, Fault, FaultKind};
use crate::grid::Square;
use crate::rules::{HouseValue, check_house_rule};
use crate::units::Length;
use crate::units::keyword::shortened;

const ANY_DISTANCE: RangeInclusive<Length> = Length::ZERO..=limits::DISTANCE;

fn any_elevation() -> RangeInclusive<Length> {
    limits::DISTANCE * -1..=limits::DISTANCE
}

#[derive(Default)]
pub(super) struct Faults(Vec<Fault>);

impl Faults {
    pub fn finish(self) -> Result<(), Error> {
        if self.0.is_empty() {
            Ok(())
        } else {
            Err(Error::of(self.0))
        }
    }

    fn add(&mut self, kind: FaultKind, key: impl Display, message: String) {
        if self.0.len() < limits::FAULTS {
            self.0.push(Fault::of_kind(kind, message).at(key));
        }
    }

    fn invalid(&mut self, key: impl Display, message: String) {
        self.add(FaultKind::Invalid, key, message);
    }

    fn past_limit(&mut self, key: impl Display, message: String) {
        self.add(FaultKind::Limit, key, message);
    }

    fn range<T: Copy + PartialOrd + Display>(
        &mut self,
        owner: impl Display,
        key: &str,
        value: impl Into<Option<T>>,
        allowed: RangeInclusive<T>,
    ) {
        let Some(value) = value.into() else {
            return;
        };
        let place = format_args!("{owner}.{key}");
        let (least, most) = allowed.into_inner();
        if value < least {
            let message = format!("`{key}` is {value}; it must be at least {least}");
            self.invalid(place, message);
        } else if value > most {
            let message = format!("`{key}` is {value}, past the limit of {most}");
            self.past_limit(place, message);
        }
    }

    /// Returns whether it is within the limit.
    fn count(&mut self, key: impl Display, what: &str, count: usize, most: usize) -> bool {
        if count > most {
            let message = format!("there are {count} {what}, past the limit of {most}");
            self.past_limit(key, message);
        }
        count <= most
    }

    fn name(&mut self, key: impl Display, name: &str) {
        if name.trim().is_empty() {
            self.invalid(key, "a name cannot be empty".into());
        } else if name.chars().any(char::is_control) {
            let name = shortened(name);
            let message = format!(
                "{name:?} holds a line break or other control character; a name is one plain line"
            );
            self.invalid(key, message);
        } else {
            let length = name.chars().count();
            self.count(
                key,
                "characters in this name",
                length,
                limits::NAME_CHARACTERS,
            );
        }
    }

    pub fn title(&mut self, name: Option<&str>) {
        if let Some(name) = name {
            self.name("name", name);
        }
    }

    fn square(&mut self, key: impl Display, Square { x, y }: Square) {
        let side = limits::MAP_SIDE;
        if x < 0 || y < 0 {
            let message = format!("[{x}, {y}] is not a square; squares count from [0, 0]");
            self.invalid(key, message);
        } else if x.max(y) >= side {
            let message = format!("[{x}, {y}] is past the limit of a {side} x {side} map");
            self.past_limit(key, message);
        }
    }

    fn size(&mut self, key: impl Display, [width, height]: [i32; 2]) {
        let side = limits::MAP_SIDE;
        let given = format_args!("a size of {width} x {height}");
        if width.min(height) < 1 {
            let message = format!("{given} holds no square; it must be at least [1, 1]");
            self.invalid(key, message);
        } else if width.max(height) > side {
            let message = format!("{given} is past the limit of a {side} x {side} map");
            self.past_limit(key, message);
        }
    }

    /// Returns the rules that passed, in the form that a rule set takes.
    pub fn house(&mut self, house: &BTreeMap<String, HouseValue>) -> Vec<(String, HouseValue)> {
        let mut checked: Vec<(String, HouseValue)> = Vec::new();
        for (key, value) in house.iter().take(limits::HOUSE_RULES) {
            let place = format!("house.{}", shortened(key));
            match check_house_rule(key, value) {
                Ok((known, _)) if checked.iter().any(|(earlier, _)| *earlier == known) => {
                    self.invalid(place, format!("`{known}` is set twice"));
                }
                Ok(rule) => checked.push(rule),
                Err(error) => self.add(error.kind(), place, error.to_string()),
            }
        }
        self.kinds_of_zone(&mut checked);
        checked
    }
}
