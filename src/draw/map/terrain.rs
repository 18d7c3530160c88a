//! The ground, floors and walls of the map.

use std::fmt::Write;

use super::Sheet;
use crate::draw::svg::{DOOR, INK, LOW_WALL, ROCK, WINDOW, escaped};
use crate::encounter::{Barrier, Floor, Map};
use crate::units::Length;

const FLOOR: &str = "#8a6a3a";
/// Of the words in a tag, as a share of a square.
const TAG_SIZE: f64 = 0.23;

impl Sheet {
    pub(super) fn ground(&mut self, map: &Map, image: Option<&str>) {
        self.svg.rect(self.frame(self.view), r##"fill="#f7f4ec""##);
        if let Some(image) = image {
            self.picture(map, image);
        }
        for floor in &map.floors {
            self.floor(floor);
        }
        let rubble = self.rubble(map);
        let rock = self.squares(&map.solid);
        let edge = if self.svg.over_picture { INK.0 } else { "none" };
        self.svg.add(format_args!(
            r##"<path d="{rubble}" fill="#b5ab92" stroke="{edge}"/><path d="{rock}" fill="{ROCK}"/>"##
        ));
    }

    fn picture(&mut self, map: &Map, image: &str) {
        let [[x, y], [right, bottom]] = map.picture_corners().map(|corner| self.at(corner));
        let width = right - x;
        let height = bottom - y;
        let href = escaped(image);
        self.svg.add(format_args!(
            r#"<image x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}" preserveAspectRatio="none" href="{href}"/>"#
        ));
        self.svg.over_picture = true;
    }

    fn floor(&mut self, floor: &Floor) {
        let frame = self.frame(floor.area());
        let is_a_pit = floor.height < Length::ZERO;
        let fill = if is_a_pit { "#8792a3" } else { "#c9a873" };
        let paint = format!(r#"fill="{fill}" fill-opacity="0.6" stroke="{FLOOR}""#);
        self.svg.rect(frame, &paint);
        let size = self.side * TAG_SIZE;
        let place = [frame[0] + self.side / 2.0, frame[1] + size * 0.8];
        self.tag(place, size, FLOOR, &floor.height.to_string());
    }

    /// The path of a triangle in each difficult square.
    fn rubble(&self, map: &Map) -> String {
        let half_base = self.side / 4.0;
        let height = self.side * 0.375;
        let mut path = String::new();
        for &square in &map.difficult {
            let [left, top] = self.corner(square);
            let x = left + half_base;
            let y = top + self.side * 0.7;
            let _ = write!(path, "M{x} {y}l{half_base} -{height}l{half_base} {height}z");
        }
        path
    }

    pub(super) fn walls(&mut self, map: &Map) {
        let dashes = |dash: f64| format!(r#"stroke-dasharray="{:.1}""#, self.side * dash);
        let rounded = r#"stroke-linecap="round""#.to_owned();
        for (barrier, colour, weight, style) in [
            (Barrier::Wall, INK.0, 0.11, rounded),
            (Barrier::Window, WINDOW, 0.09, dashes(0.07)),
            (Barrier::Door { open: false }, DOOR, 0.2, String::new()),
            (Barrier::Door { open: true }, DOOR, 0.07, dashes(0.2)),
        ] {
            let mut path = String::new();
            for wall in map.barriers().filter(|wall| wall.label == barrier) {
                let [x1, y1] = self.at(wall.segment.from);
                let [x2, y2] = self.at(wall.segment.to);
                let _ = write!(path, "M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}");
            }
            let width = (self.side * weight).max(1.0);
            self.svg.stroke(&path, colour, width, &style);
        }
    }

    /// Each has its height on the middle of its longest stretch.
    pub(super) fn low_walls(&mut self, map: &Map) {
        let width = (self.side * 0.12).max(1.0);
        for wall in &map.low_walls {
            let mut points = Vec::new();
            for &point in &wall.line {
                let [x, y] = self.at(point);
                points.push(format!("{x:.1},{y:.1}"));
            }
            let path = format!("M{}", points.join("L"));
            self.svg
                .stroke(&path, LOW_WALL, width, r#"class="low-wall""#);
            if let Some(longest) = wall.segments().max_by_key(|it| it.squared_length()) {
                let [x1, y1] = self.at(longest.from);
                let [x2, y2] = self.at(longest.to);
                let middle = [x1.midpoint(x2), y1.midpoint(y2)];
                let height = wall.height.to_string();
                self.tag(middle, self.side * TAG_SIZE, LOW_WALL, &height);
            }
        }
    }
}
