//! Styles of text, and making text fit its room and keep its order.

use unicode_segmentation::UnicodeSegmentation;

use super::svg::Paint;
use crate::units::words::sets_direction;

#[derive(Clone, Copy)]
pub(super) struct Type {
    pub size: f64,
    pub paint: Paint,
    pub bold: bool,
    pub anchor: &'static str,
}

impl Type {
    pub const fn new(size: f64, paint: Paint) -> Self {
        Self {
            size,
            paint,
            bold: false,
            anchor: "start",
        }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub const fn centred(self) -> Self {
        Self {
            anchor: "middle",
            ..self
        }
    }

    pub const fn right(self) -> Self {
        Self {
            anchor: "end",
            ..self
        }
    }

    /// How wide the text may be. A page shows it in the reader's own font, so this allows for a wide one.
    pub fn width(self, text: &str) -> f64 {
        let weight = if self.bold { 1.13 } else { 1.0 };
        let ems = |letter: char| match letter {
            _ if sets_direction(letter) => 0.0,
            'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | ':' | ';' | '\'' => 0.31 * weight,
            'f' | 'r' | 't' | '(' | ')' | '-' | '!' => 0.41 * weight,
            _ if "mwMW@%#+<=>^~…−—æœжмфшщыю".contains(letter) => 0.98 * weight,
            'A'..='Z' | '&' => 0.76 * weight,
            _ if letter.is_uppercase() => 1.1 * weight,
            ..'\u{900}' => 0.63 * weight,
            '\u{2e80}'..='\u{ffef}' => 1.02,
            _ => 1.3,
        };
        text.graphemes(true)
            .filter_map(|letter| letter.chars().next())
            .map(ems)
            .sum::<f64>()
            * self.size
    }

    /// The same, made smaller if the text would be wider than `room`.
    pub fn shrunk(self, text: &str, room: f64) -> Self {
        Self {
            size: self.size * room / self.width(text).max(room),
            ..self
        }
    }

    /// The text, cut short with an ellipsis if it would be wider than `room`.
    pub fn fitted(self, text: &str, room: f64) -> String {
        if self.width(text) <= room {
            text.to_owned()
        } else {
            format!(
                "{}…",
                text[..self.fitting(text, room - self.width("…"))].trim_end()
            )
        }
    }

    /// The text in lines no wider than `room`. They break at a space where there is one in their second half.
    pub fn wrapped(self, mut text: &str, room: f64) -> Vec<&str> {
        let mut lines = Vec::new();
        while !text.is_empty() {
            let most = self.fitting(text, room);
            let space = text[..most]
                .rfind(' ')
                .filter(|&space| most < text.len() && space > most / 2);
            let (line, rest) = text.split_at(space.unwrap_or(most));
            lines.push(line);
            text = rest.trim_start();
        }
        lines
    }

    /// The length in bytes of as much as fits, and of one letter at least.
    fn fitting(self, text: &str, mut room: f64) -> usize {
        let mut is_past = |letter| {
            room -= self.width(letter);
            room < 0.0
        };
        text.grapheme_indices(true)
            .find(|&(at, letter)| is_past(letter) && at > 0)
            .map_or(text.len(), |(at, _)| at)
    }
}

fn reads_leftward(letter: char) -> bool {
    matches!(u32::from(letter), 0x590..=0x8ff | 0xfb1d..=0xfdff | 0xfe70..=0xfefc | 0x1_0800..=0x1_0fff | 0x1_e800..=0x1_efff)
}

/// The text without controls of direction. An Arabic or Hebrew name would still draw a number or a second such name to
/// its left, so a left-to-right mark ends it.
pub(super) fn in_order(text: &str) -> String {
    let mut ordered = String::new();
    let mut name_end = None;
    for letter in text.chars().filter(|&letter| !sets_direction(letter)) {
        let is_leftward = reads_leftward(letter);
        if is_leftward || letter.is_alphanumeric() {
            let is_drawn = |&end: &usize| {
                if is_leftward {
                    ordered[end..].contains([',', '.', ':', ';', '(', '·'])
                } else {
                    letter.is_numeric()
                }
            };
            if let Some(end) = name_end.filter(is_drawn) {
                ordered.insert(end, '\u{200e}');
            }
            name_end = is_leftward.then_some(ordered.len() + letter.len_utf8());
        }
        ordered.push(letter);
    }
    ordered
}
