//! Writing SVG. Text of the user's gets into a picture through [`escaped`] and no other way.

use std::fmt::{Arguments, Write};

use super::lettering::{Type, in_order};
use crate::rules::Facing;

/// A colour, and the class by which a page may restyle it for a dark theme.
#[derive(Clone, Copy)]
pub(super) struct Paint(pub &'static str, pub &'static str);

pub(super) const INK: Paint = Paint("#22262b", "ink");
pub(super) const SOFT: Paint = Paint("#5d6570", "soft");
pub(super) const RULE: &str = "#9aa0a8";
pub(super) const ROCK: &str = "#565c66";
pub(super) const WINDOW: &str = "#3b8fc4";
pub(super) const DOOR: &str = "#a5672a";
pub(super) const LOW_WALL: &str = "#6f7f5a";
pub(super) const NIGHT: &str = "#10152b";
pub(super) const FLAME: &str = "#ffc233";
pub(super) const OVERLAYS: [(&str, [f64; 2]); 6] = [
    ("#d9482b", [0.5, 0.5]),
    ("#2563b0", [0.2, 0.2]),
    ("#2f7a4d", [0.8, 0.8]),
    ("#7a4aa8", [0.8, 0.2]),
    ("#b8860b", [0.2, 0.8]),
    ("#0e8a94", [0.5, 0.2]),
];

pub(super) fn escaped(text: &str) -> String {
    let legal = text.replace(
        |mark: char| mark.is_control() || matches!(mark, '\u{fffe}' | '\u{ffff}'),
        " ",
    );
    legal
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

#[derive(Default)]
pub(super) struct Svg {
    markup: String,
    /// Whether a map's own picture lies under what is drawn next. It may be of any colour.
    pub over_picture: bool,
}

impl Svg {
    pub fn add(&mut self, markup: Arguments<'_>) {
        let _ = writeln!(self.markup, "{markup}");
    }

    /// `[x, y, width, height]`, and any further attributes.
    pub fn rect(&mut self, [x, y, width, height]: [f64; 4], style: &str) {
        self.add(format_args!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" {style}/>"#
        ));
    }

    pub fn line(&mut self, [x1, y1]: [f64; 2], [x2, y2]: [f64; 2], style: &str) {
        self.add(format_args!(
            r#"<path d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}" {style}/>"#
        ));
    }

    /// `y` is the middle of the line.
    pub fn text(&mut self, [x, y]: [f64; 2], style: Type, text: &str) {
        let Type {
            size,
            paint: Paint(fill, class),
            bold,
            anchor,
        } = style;
        let y = y + size * 0.36;
        let weight = if bold { 600 } else { 400 };
        let text = escaped(&in_order(text));
        self.add(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" font-weight="{weight}" text-anchor="{anchor}" fill="{fill}" class="{class}">{text}</text>"#
        ));
    }

    /// As many lines as the text needs, the first with its middle at `y`. Returns the middle of the next.
    pub fn paragraph(&mut self, [x, mut y]: [f64; 2], style: Type, text: &str, room: f64) -> f64 {
        for line in style.wrapped(text, room) {
            self.text([x, y], style, line);
            y += style.size * 1.35;
        }
        y
    }

    /// Over a picture a line has a white edge, so that one of its two tones stands out.
    pub fn stroke(&mut self, path: &str, colour: &str, width: f64, style: &str) {
        if self.over_picture {
            let width = width + (2.0 * width).min(2.4);
            self.add(format_args!(
                r##"<path d="{path}" fill="none" stroke="#fff" stroke-width="{width:.2}"/>"##
            ));
        }
        self.add(format_args!(
            r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:.2}" {style}/>"#
        ));
    }

    /// A threatened square is dotted and a dead one hatched, so that neither depends on colour. Each overlay has its own
    /// place for the dot.
    pub fn zone_square(&mut self, [x, y]: [f64; 2], side: f64, overlay: usize, dead: bool) {
        let (colour, [across, down]) = OVERLAYS[overlay];
        if dead {
            let half = side / 2.0;
            let hatch = format!(
                "M{x:.1} {:.1}l{half:.1} -{half:.1}m{half:.1} 0l-{side:.1} {side:.1}m{half:.1} 0l{half:.1} -{half:.1}",
                y + half
            );
            self.stroke(&hatch, colour, (side / 16.0).min(1.2), "");
        } else {
            self.rect(
                [x, y, side, side],
                &format!(r#"fill="{colour}" fill-opacity="0.24""#),
            );
            let x = x + side * across;
            let y = y + side * down;
            let radius = side * 0.07;
            let edge = if self.over_picture {
                r##" stroke="#fff" stroke-width="1.2""##
            } else {
                ""
            };
            self.add(format_args!(
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{colour}"{edge}/>"#
            ));
        }
    }

    /// An arrowhead on the edge of a token, which points the way that it faces.
    pub fn nose(&mut self, [x, y]: [f64; 2], radius: f64, facing: Facing) {
        let size = (radius * 0.4).min(10.0);
        let base = y - radius + size * 0.7;
        let degrees = 45 * facing as i32;
        self.add(format_args!(
            r##"<path class="facing" d="M{:.1} {base:.1}l{size:.1} -{height:.1}l{size:.1} {height:.1}z" transform="rotate({degrees} {x:.1} {y:.1})" fill="{}" stroke="#fff"/>"##,
            x - size,
            INK.0,
            height = size * 1.4,
        ));
    }

    /// The lines of a grid of `[columns, rows]`.
    pub fn grid(&mut self, [x, y]: [f64; 2], [columns, rows]: [i32; 2], side: f64) {
        let width = f64::from(columns) * side;
        let height = f64::from(rows) * side;
        let mut path = String::new();
        for line in (0..=columns).map(|column| x + f64::from(column) * side) {
            let _ = write!(path, "M{line:.1} {y:.1}v{height:.1}");
        }
        for line in (0..=rows).map(|row| y + f64::from(row) * side) {
            let _ = write!(path, "M{x:.1} {line:.1}h{width:.1}");
        }
        if self.over_picture {
            self.add(format_args!(r#"<g opacity="0.65">"#));
            self.stroke(&path, "#000", (side / 32.0).min(1.0), "");
            self.add(format_args!("</g>"));
        } else {
            self.stroke(
                &path,
                RULE,
                (side / 16.0).min(0.8),
                r#"stroke-opacity="0.55""#,
            );
        }
    }

    pub fn finish(self, [width, height]: [f64; 2], title: &str) -> String {
        let width = width.ceil();
        let height = height.ceil();
        let title = escaped(&in_order(title));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             role=\"img\" font-family=\"'Open Sans', system-ui, sans-serif\">\n<title>{title}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\" class=\"paper\"/>\n{}</svg>\n",
            self.markup
        )
    }
}
