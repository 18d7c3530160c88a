//! Zones, shadow and lights on the map.

use std::fmt::Write;

use super::Sheet;
use crate::draw::svg::{FLAME, INK, NIGHT};
use crate::encounter::Map;
use crate::grid::{Area, Square};
use crate::referee::SceneryAnswer;
use crate::rules::Combatant;
use crate::rules::creature::LightLevel;
use crate::units::Length;

/// How much of the ground a shadow of this level hides.
pub(super) fn opacity_of(light: LightLevel) -> f64 {
    if light == LightLevel::Dark { 0.5 } else { 0.24 }
}

pub(super) const ZONE_OPACITY: f64 = 0.5;

impl Sheet {
    fn fill(&mut self, rectangles: &[[i32; 4]], colour: &str, opacity: f64, class: &str) {
        let mut path = String::new();
        for &[x, y, width, height] in rectangles {
            let [x, y, width, height] = self.frame(Area::new(Square::new(x, y), [width, height]));
            let _ = write!(path, "M{x} {y}h{width}v{height}h-{width}z");
        }
        self.svg.add(format_args!(
            r#"<path class="{class}" d="{path}" fill="{colour}" fill-opacity="{opacity}"/>"#
        ));
    }

    pub(super) fn scenery(&mut self, scenery: &SceneryAnswer) {
        for zone in &scenery.zones {
            self.fill(&zone.squares, zone.kind.colour, ZONE_OPACITY, "zone");
        }
        for shade in &scenery.shade {
            self.fill(&shade.squares, NIGHT, opacity_of(shade.light), "shade");
        }
    }

    /// A light that is carried is at the top right of its bearer.
    pub(super) fn lights(&mut self, map: &Map, combatants: &[Combatant]) {
        let mut places: Vec<[f64; 2]> = map.lights.iter().map(|it| self.corner(it.at)).collect();
        for bearer in combatants
            .iter()
            .filter(|it| it.creature.light > Some(Length::ZERO))
        {
            let [x, y, width, _] = self.frame(bearer.area());
            places.push([x + width - self.side * 0.15, y + self.side * 0.15]);
        }
        let radius = (self.side * 0.15).max(2.0);
        let edge = INK.0;
        for [x, y] in places {
            self.svg.add(format_args!(
                r#"<circle class="light" cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{FLAME}" stroke="{edge}"/>"#
            ));
        }
    }
}
