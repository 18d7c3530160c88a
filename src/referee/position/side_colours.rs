//! The colour and outline of each side. They come from its name, so the order of the creatures does not matter.

use std::collections::{BTreeMap, BTreeSet};

use crate::units::keyword::fold_name;

/// A colour under white letters, the rounding of each corner, and the names that have first claim on them.
const STOCK: [(u32, [u8; 4], &[&str]); 8] = [
    (0x2f_67ad, [50, 50, 50, 50], &["party", "blue"]),
    (0xa8_402a, [22, 22, 22, 22], &["monsters", "red"]),
    (0x2f_7a4d, [50, 12, 50, 12], &["green"]),
    (0x7a_4aa8, [12, 12, 50, 50], &["purple"]),
    (0x8a_6a12, [50, 50, 12, 12], &["yellow"]),
    (0xb8_2f7c, [12, 50, 12, 50], &["pink"]),
    (0x0b_7686, [12, 50, 50, 12], &["teal"]),
    (0x2b_2622, [50, 12, 12, 50], &["black"]),
];
/// The party's and the monsters', which no other name takes by chance.
const RESERVED: usize = 2;

/// A place in the stock, or past its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SideColour(usize);

impl SideColour {
    /// Each side's, by its folded name. No two are the same: where two want one, the later by name takes another.
    pub fn of_sides<'a>(names: impl Iterator<Item = &'a str>) -> BTreeMap<String, Self> {
        let wishes: BTreeSet<_> = names
            .map(fold_name)
            .map(|name| (Self::wish(&name), name))
            .collect();
        let mut taken = BTreeSet::new();
        let (first, second): (Vec<_>, Vec<_>) = wishes
            .into_iter()
            .partition(|&((_, wish), _)| taken.insert(wish));
        let free = (RESERVED..)
            .map(Self)
            .filter(|side_colour| !taken.contains(side_colour));
        let granted = first.into_iter().map(|((_, wish), name)| (name, wish));
        granted
            .chain(second.into_iter().map(|(_, name)| name).zip(free))
            .collect()
    }

    /// Whether it is by chance, and which.
    fn wish(name: &str) -> (bool, Self) {
        let hash = name
            .bytes()
            .fold(0, |hash, byte| (hash * 31 + usize::from(byte)) % 65_521);
        let claimed = STOCK.iter().position(|(.., names)| names.contains(&name));
        (
            claimed.is_none(),
            Self(claimed.unwrap_or(RESERVED + hash % (STOCK.len() - RESERVED))),
        )
    }

    pub fn colour(self) -> String {
        // An odd multiple runs through all 21-bit numbers, and 7 bits to a channel keep the colour dark.
        let bits = (self.0 as u32).wrapping_mul(0x13_c6ef);
        let further = (bits << 2 & 0x7f_0000) | (bits << 1 & 0x7f00) | (bits & 0x7f);
        format!(
            "#{:06x}",
            STOCK.get(self.0).map_or(further, |&(colour, ..)| colour)
        )
    }

    pub fn corners(self) -> [u8; 4] {
        STOCK[self.0 % STOCK.len()].1
    }
}
