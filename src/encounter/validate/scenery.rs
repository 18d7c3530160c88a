//! The checks on lights, zones and senses.

use std::collections::HashSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{ANY_DISTANCE, Faults};
use crate::encounter::{Creature, Map, Zone, limits};
use crate::error::Fault;
use crate::grid::Square;
use crate::rules::{HouseValue, RuleSet, cell_of_a_zone};
use crate::units::Length;
use crate::units::keyword::unknown;

const ANY_RADIUS: RangeInclusive<Length> = Length::ZERO..=limits::LIGHT_RADIUS;

impl Faults {
    /// One on the far edge of the largest map is named for a square that is off it.
    fn intersection(&mut self, key: impl Display, at: Square) {
        let inward = |line: i32| line - i32::from(line == limits::MAP_SIDE);
        self.square(key, Square::new(inward(at.x), inward(at.y)));
    }

    pub(super) fn lights(&mut self, map: &Map) {
        if !self.count("map.lights", "lights", map.lights.len(), limits::LIGHTS) {
            return;
        }
        for (index, light) in map.lights.iter().enumerate() {
            let owner = format_args!("map.lights.{index}");
            self.intersection(format_args!("{owner}.at"), light.at);
            self.range(owner, "radius", light.radius, ANY_RADIUS);
        }
    }

    pub(super) fn zones(&mut self, map: &Map) {
        if !self.count("map.zones", "zones", map.zones.len(), limits::ZONES) {
            return;
        }
        let faults_before = self.0.len();
        for (index, zone) in map.zones.iter().enumerate() {
            self.zone(format_args!("map.zones.{index}"), zone);
        }
        if self.0.len() > faults_before || faults_before >= limits::FAULTS {
            return;
        }
        let mut squares = 0;
        for zone in &map.zones {
            squares = zone.bounds().count().saturating_add(squares);
        }
        self.count(
            "map.zones",
            "squares in zones",
            squares,
            limits::ZONE_SQUARES,
        );
    }

    /// Past the limit, the rules are dropped, so that no rule set is made of them.
    pub(super) fn kinds_of_zone(&mut self, house: &mut Vec<(String, HouseValue)>) {
        let kinds: HashSet<&str> = house
            .iter()
            .filter_map(|(key, _)| Some(cell_of_a_zone(key)?.0))
            .collect();
        if !self.count(
            "house.zones",
            "kinds of zone with house rules",
            kinds.len(),
            limits::KINDS_OF_ZONE,
        ) {
            house.clear();
        }
    }

    /// Each zone must be of a kind that the rules in force have.
    pub fn zones_under(&mut self, map: &Map, rules: &RuleSet) {
        for (index, zone) in map.zones.iter().enumerate().take(limits::ZONES) {
            if self.0.len() < limits::FAULTS && rules.ground_named(&zone.kind).is_none() {
                let known = rules.grounds().map(|(_, it)| it.name.as_str());
                let fault = Fault::from(unknown(&zone.kind, "a kind of zone", known));
                self.0
                    .push(fault.at(format_args!("map.zones.{index}.kind")));
            }
        }
    }

    fn zone(&mut self, owner: impl Display + Copy, zone: &Zone) {
        match (zone.size, zone.radius) {
            (Some(size), None) => {
                self.square(format_args!("{owner}.at"), zone.at);
                self.size(format_args!("{owner}.size"), size);
            }
            (None, Some(radius)) => {
                self.intersection(format_args!("{owner}.at"), zone.at);
                self.range(owner, "radius", radius, Length::SQUARE..=limits::REACH);
            }
            _ => self.invalid(
                owner,
                "a zone has either a `size`, such as [4, 3], or a `radius`, such as 20".into(),
            ),
        }
    }

    pub(super) fn senses(&mut self, owner: impl Display + Copy, creature: &Creature) {
        self.range(owner, "light", creature.light, ANY_RADIUS);
        let senses = creature.senses;
        let owner = format_args!("{owner}.senses");
        self.range(owner, "darkvision", senses.darkvision, ANY_DISTANCE);
        self.range(owner, "blindsense", senses.blindsense, ANY_DISTANCE);
        self.range(owner, "blindsight", senses.blindsight, ANY_DISTANCE);
        self.range(owner, "tremorsense", senses.tremorsense, ANY_DISTANCE);
    }
}
