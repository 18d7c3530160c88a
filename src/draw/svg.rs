//! Writing SVG. Text of the user's gets into a picture through [`escaped`] and no other way.

use std::fmt::{Arguments, Write};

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
pub(super) const OVERLAYS: [(&str, [f64; 2]); 6] = [
    ("#d9482b", [0.5, 0.5]),
    ("#2563b0", [0.2, 0.2]),
    ("#2f7a4d", [0.8, 0.8]),
    ("#7a4aa8", [0.8, 0.2]),
    ("#b8860b", [0.2, 0.8]),
    ("#0e8a94", [0.5, 0.2]),
];

#[derive(Clone, Copy)]
pub(super) struct Type {
    size: f64,
    paint: Paint,
    bold: bool,
    anchor: &'static str,
}

impl Type {
    pub const fn new(size: f64, paint: Paint) -> Self {
        Self { size, paint, bold: false, anchor: "start" }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub const fn centred(self) -> Self {
        Self { anchor: "middle", ..self }
    }

    pub const fn right(self) -> Self {
        Self { anchor: "end", ..self }
    }

    /// About how wide the text will be.
    pub fn width(self, text: &str) -> f64 {
        text.chars().count() as f64 * self.size * if self.bold { 0.58 } else { 0.54 }
    }

    /// The text, cut short with an ellipsis if it would be wider than `room`.
    pub fn fitted(self, text: &str, room: f64) -> String {
        let most = (room / self.width("n")).max(2.0) as usize;
        if text.chars().count() <= most {
            text.to_owned()
        } else {
            text.chars().take(most - 1).chain(['…']).collect()
        }
    }
}

pub(super) fn escaped(text: &str) -> String {
    let legal = text.replace(|mark: char| mark.is_control() || matches!(mark, '\u{fffe}' | '\u{ffff}'), " ");
    legal.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

#[derive(Default)]
pub(super) struct Svg(String);

impl Svg {
    pub fn add(&mut self, markup: Arguments<'_>) {
        let _ = writeln!(self.0, "{markup}");
    }

    /// `[x, y, width, height]`, and any further attributes.
    pub fn rect(&mut self, [x, y, width, height]: [f64; 4], style: &str) {
        self.add(format_args!(r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" {style}/>"#));
    }

    pub fn line(&mut self, [x1, y1]: [f64; 2], [x2, y2]: [f64; 2], style: &str) {
        self.add(format_args!(r#"<path d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}" {style}/>"#));
    }

    /// `y` is the middle of the line.
    pub fn text(&mut self, [x, y]: [f64; 2], style: Type, text: &str) {
        let Type { size, paint: Paint(fill, class), bold, anchor } = style;
        let (y, weight, text) = (y + size * 0.36, if bold { 600 } else { 400 }, escaped(text));
        self.add(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" font-weight="{weight}" text-anchor="{anchor}" fill="{fill}" class="{class}">{text}</text>"#
        ));
    }

    /// A threatened square is dotted and a dead one hatched, so that neither depends on colour. Each overlay has its own
    /// place for the dot.
    pub fn zone_square(&mut self, [x, y]: [f64; 2], side: f64, overlay: usize, dead: bool) {
        let (colour, [across, down]) = OVERLAYS[overlay];
        if dead {
            let (stroke, half) = (format!(r#"stroke="{colour}" stroke-opacity="0.6""#), side / 2.0);
            for (from, to) in [([0.0, half], [half, 0.0]), ([0.0, side], [side, 0.0]), ([half, side], [side, half])] {
                self.line([x + from[0], y + from[1]], [x + to[0], y + to[1]], &stroke);
            }
        } else {
            self.rect([x, y, side, side], &format!(r#"fill="{colour}" fill-opacity="0.24""#));
            let (x, y, radius) = (x + side * across, y + side * down, side * 0.07);
            self.add(format_args!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{colour}"/>"#));
        }
    }

    /// The lines of a grid of `[columns, rows]`.
    pub fn grid(&mut self, [x, y]: [f64; 2], [columns, rows]: [i32; 2], side: f64) {
        let (width, height, mut path) = (f64::from(columns) * side, f64::from(rows) * side, String::new());
        for line in (0..=columns).map(|column| x + f64::from(column) * side) {
            let _ = write!(path, "M{line:.1} {y:.1}v{height:.1}");
        }
        for line in (0..=rows).map(|row| y + f64::from(row) * side) {
            let _ = write!(path, "M{x:.1} {line:.1}h{width:.1}");
        }
        self.add(format_args!(
            r#"<path d="{path}" stroke="{RULE}" stroke-opacity="0.55" stroke-width="{:.2}"/>"#,
            (side / 16.0).min(0.8)
        ));
    }

    pub fn finish(self, [width, height]: [f64; 2], title: &str) -> String {
        let (width, height, title) = (width.ceil(), height.ceil(), escaped(title));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             role=\"img\" font-family=\"'Open Sans', system-ui, sans-serif\">\n<title>{title}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\" class=\"paper\"/>\n{}</svg>\n",
            self.0
        )
    }
}
