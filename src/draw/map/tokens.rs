//! The creatures on the map.

use std::collections::BTreeMap;

use super::Sheet;
use crate::draw::lettering::Type;
use crate::draw::svg::{INK, Paint};
use crate::grid::Square;
use crate::referee::Token;
use crate::rules::Combatant;
use crate::units::Length;

impl Sheet {
    /// The largest go first, and those that share a footprint divide it.
    pub(super) fn tokens(&mut self, combatants: &[Combatant], tokens: &[Token]) {
        let mut groups: BTreeMap<(i32, Square), Vec<usize>> = BTreeMap::new();
        for (id, combatant) in combatants.iter().enumerate() {
            let area = combatant.area();
            let footprint = (-area.width, area.corner());
            groups.entry(footprint).or_default().push(id);
        }
        for group in groups.into_values() {
            let [left, top, width, _] = self.frame(combatants[group[0]].area());
            let across = (group.len() as f64).sqrt().ceil() as usize;
            let cell = width / across as f64;
            let radius = cell / 2.0 - self.side.min(cell) * 0.06;
            for (index, id) in group.into_iter().enumerate() {
                let x = left + ((index % across) as f64 + 0.5) * cell;
                let y = top + ((index / across) as f64 + 0.5) * cell;
                self.token([x, y], radius, &tokens[id]);
                self.feet([x, y], radius, &combatants[id]);
            }
        }
    }

    /// Sides differ in outline as well as in colour.
    fn token(&mut self, [x, y]: [f64; 2], radius: f64, token: &Token) {
        let [a, b, c, d] = token
            .corners
            .map(|percent| radius * f64::from(percent) / 50.0);
        let left = x - radius;
        let top = y - radius;
        let right = x + radius;
        let bottom = y + radius;
        let arc = |size: f64, x: f64, y: f64| format!("A{size:.1} {size:.1} 0 0 1 {x:.1} {y:.1}");
        let path = [
            format!("M{left:.1} {:.1}{}", top + a, arc(a, left + a, top)),
            format!("H{:.1}{}", right - b, arc(b, right, top + b)),
            format!("V{:.1}{}", bottom - c, arc(c, right - c, bottom)),
            format!("H{:.1}{}z", left + d, arc(d, left, bottom - d)),
        ];
        let path = path.concat();
        let fill = &token.colour;
        let edge = radius.min(20.0) * 0.08;
        self.svg.add(format_args!(
            r##"<path class="token" d="{path}" fill="{fill}" stroke="#fff" stroke-width="{edge:.1}"/>"##
        ));
        let style = Type::new(radius * 0.8, Paint("#fff", "")).bold().centred();
        self.svg.text(
            [x, y],
            style.shrunk(&token.initials, radius * 1.6),
            &token.initials,
        );
        if let Some(facing) = token.facing {
            self.svg.nose([x, y], radius, facing);
        }
    }

    /// A tag for one that is not on floor 0. A rider's mount has it.
    fn feet(&mut self, [x, y]: [f64; 2], radius: f64, combatant: &Combatant) {
        let feet = combatant.position.feet;
        if (combatant.position.aloft || feet != Length::ZERO) && combatant.mount.is_none() {
            let size = (radius * 0.48).min(self.side * 0.26);
            let place = [x, y + radius - size * 0.45];
            self.tag(place, size, INK.0, &feet.to_string());
        }
    }
}
