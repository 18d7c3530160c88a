//! Threats and areas on the map.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::Sheet;
use crate::draw::svg::OVERLAYS;
use crate::error::Error;
use crate::grid::{Area, Square};
use crate::referee::{AreaAnswer, Referee, ThreatAnswer};

const AREA: &str = "#e2711d";

impl Sheet {
    /// The shading, the grid, and a line round each overlay. A picture is paled where it is shaded.
    pub(super) fn overlays(&mut self, threats: &[ThreatAnswer], area: &[Square]) {
        if self.svg.over_picture {
            let shaded = threats
                .iter()
                .flat_map(|it| it.squares.iter().chain(&it.dead_zone))
                .chain(area);
            let path = self.squares(shaded.collect::<BTreeSet<_>>());
            self.svg.add(format_args!(
                r##"<path d="{path}" fill="#fff" fill-opacity="0.55"/>"##
            ));
        }
        for (overlay, threat) in threats.iter().enumerate() {
            for (squares, dead) in [(&threat.squares, false), (&threat.dead_zone, true)] {
                for &square in squares {
                    self.svg
                        .zone_square(self.corner(square), self.side, overlay, dead);
                }
            }
        }
        for &square in area {
            self.svg.rect(
                self.frame(Area::of(square)),
                &format!(r#"fill="{AREA}" fill-opacity="0.35""#),
            );
        }
        self.svg
            .grid([0.0, 0.0], [self.view.width, self.view.height], self.side);
        for (threat, (colour, _)) in threats.iter().zip(OVERLAYS) {
            self.outline(&threat.squares, colour);
        }
        self.outline(area, AREA);
    }

    fn outline(&mut self, squares: &[Square], colour: &str) {
        type Step = (i32, i32);
        const EDGES: [(Step, Step, char); 4] = [
            ((0, -1), (0, 0), 'h'),
            ((0, 1), (0, 1), 'h'),
            ((-1, 0), (0, 0), 'v'),
            ((1, 0), (1, 0), 'v'),
        ];
        let inside = squares.iter().collect::<BTreeSet<_>>();
        let mut path = String::new();
        for square in squares {
            for (_, start, way) in EDGES
                .into_iter()
                .filter(|&(across, ..)| !inside.contains(&square.shifted(across)))
            {
                let [x, y] = self.corner(square.shifted(start));
                let _ = write!(path, "M{x} {y}{way}{}", self.side);
            }
        }
        self.svg.stroke(
            &path,
            colour,
            (self.side / 8.0).min(2.0),
            r#"stroke-linecap="square""#,
        );
    }

    /// The origin of an area, and a frame round each creature in it: a broken one for cover.
    pub(super) fn caught(&mut self, referee: &Referee, area: &AreaAnswer) -> Result<(), Error> {
        for caught in &area.creatures {
            let dashes = if caught.cover || caught.soft_cover {
                r#"stroke-dasharray="5 4""#
            } else {
                ""
            };
            let [x, y, side, _] = self.frame(referee.combatant(&caught.name)?.area());
            self.svg.stroke(
                &format!("M{x} {y}h{side}v{side}h-{side}z"),
                AREA,
                3.0,
                dashes,
            );
        }
        if let Some([x, y]) = area.origin.map(|origin| self.corner(origin)) {
            self.svg.add(format_args!(
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="5" fill="{AREA}" stroke="white"/>"#
            ));
        }
        Ok(())
    }
}
