//! One text, told by how it differs from another.

/// The bytes that take the place of all but the start and the end of the other text.
#[derive(Clone, Debug)]
pub(super) struct TextDiff {
    start: usize,
    middle: Box<[u8]>,
    end: usize,
}

impl TextDiff {
    pub fn of(text: &str, other: &str) -> Self {
        let text = text.as_bytes();
        let other = other.as_bytes();
        let is_same = |(a, b): &(&u8, &u8)| a == b;
        // A move does not write the text again, so most steps share theirs.
        let start = if std::ptr::eq(text, other) {
            text.len()
        } else {
            text.iter().zip(other).take_while(is_same).count()
        };
        let end = text[start..]
            .iter()
            .rev()
            .zip(other[start..].iter().rev())
            .take_while(is_same)
            .count();
        Self {
            start,
            middle: text[start..text.len() - end].into(),
            end,
        }
    }

    pub fn onto(&self, other: &str) -> String {
        let other = other.as_bytes();
        let start = &other[..self.start];
        let end = &other[other.len() - self.end..];
        String::from_utf8_lossy(&[start, &self.middle, end].concat()).into()
    }

    pub fn bytes(&self) -> usize {
        self.middle.len()
    }
}
