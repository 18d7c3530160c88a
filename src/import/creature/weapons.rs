//! Typical weapons. No rule text gives their lengths, so every figure here is an estimate.

use super::print::words;
use crate::units::{Length, Size};

/// A common melee weapon, as a Medium creature wields it.
#[derive(Clone, Copy)]
pub(crate) struct TypicalWeapon {
    /// What it is called.
    pub name: &'static str,
    /// An estimate of what it adds to base reach under `wheel`.
    pub length: Length,
    /// Pathfinder makes it a reach weapon, with a dead zone.
    pub reach_weapon: bool,
}

const fn close(name: &'static str, inches: i32) -> TypicalWeapon {
    TypicalWeapon { name, length: Length::inches(inches), reach_weapon: false }
}

const fn polearm(name: &'static str, inches: i32) -> TypicalWeapon {
    TypicalWeapon { reach_weapon: true, ..close(name, inches) }
}

impl TypicalWeapon {
    /// Every one, by name.
    #[rustfmt::skip]
    pub const ALL: &'static [Self] = &[
        close("axe", 30), polearm("bardiche", 66), close("bastard sword", 42), close("battleaxe", 30),
        polearm("bec de corbin", 72),  polearm("boarding pike", 84), close("club", 30),
        close("curve blade", 48), close("cutlass", 30), close("dagger", 12), close("falchion", 42),
        polearm("fauchard", 72), close("flail", 36), polearm("glaive", 72), close("greataxe", 48),
        close("greatclub", 42), close("greatsword", 54), polearm("guisarme", 72), close("halberd", 60),
        close("hammer", 18), close("handaxe", 18), close("heavy flail", 48), polearm("horsechopper", 72),
        close("kama", 18), close("katana", 36), close("knife", 12), close("kukri", 12), polearm("lance", 96),
        close("light mace", 18), polearm("longspear", 96), close("longsword", 36), polearm("lucerne hammer", 72),
        close("mace", 30), close("maul", 42), close("morningstar", 30), polearm("naginata", 72), close("pick", 30),
        close("quarterstaff", 48), polearm("ranseur", 72), close("rapier", 42), close("sap", 12),
        close("scimitar", 36), close("scythe", 48), close("short sword", 24), close("shortspear", 42),
        close("sickle", 18), close("spear", 60), close("spiked chain", 60), close("staff", 48),
        close("starknife", 12), close("sword", 36), close("trident", 54), close("waraxe", 36),
        close("warhammer", 30), close("whip", 120),
    ];

    /// The weapon that an attack's name speaks of, such as `mwk short swords`.
    pub fn named(attack: &str) -> Option<Self> {
        let words = singular_words(attack);
        // Names are compared without their spaces, since `long spear` and `shortsword` are both printed.
        let runs: Vec<String> = (1..=3).flat_map(|count| words.windows(count).map(<[String]>::concat)).collect();
        let is_named = |weapon: &&Self| {
            let letters = || weapon.name.bytes().filter(|&letter| letter != b' ');
            runs.iter().any(|run| run.bytes().eq(letters()))
        };
        Self::ALL.iter().filter(is_named).max_by_key(|weapon| weapon.name.len()).copied()
    }

    /// Its length when made for a wielder of `size`: three quarters for Small, and doubling with each other size.
    pub fn length_for(self, size: Size) -> Length {
        let length = if size > Size::Small {
            self.length.doubled(size.above(Size::Medium))
        } else {
            (self.length * 3).doubled(size.above(Size::Small) - 2)
        };
        (length + Length::inches(3)).floor_to_half_foot()
    }
}

/// The words of a name, in lower case and each in the singular.
pub(super) fn singular_words(name: &str) -> Vec<String> {
    const PLURALS: [(&str, &str); 10] = [
        ("hooves", "hoof"),
        ("knives", "knife"),
        ("staves", "staff"),
        ("teeth", "tooth"),
        ("iches", "iche"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("sses", "ss"),
        ("ss", "ss"),
        ("s", ""),
    ];
    let singular = |word: &str| {
        let word = word.to_lowercase();
        let changed = PLURALS.iter().find_map(|(many, one)| Some(word.strip_suffix(many)?.to_owned() + one));
        changed.unwrap_or(word)
    };
    words(name).map(singular).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weapon_is_known_by_its_longest_name_and_sized_for_its_wielder() {
        let name = |attack: &str| TypicalWeapon::named(attack).map(|weapon| weapon.name);
        assert_eq!(
            ["2 Shortswords", "lucerne hammer", "sapling"].map(name),
            [Some("short sword"), Some("lucerne hammer"), None]
        );
        let glaive = TypicalWeapon::named("glaive").unwrap();
        let lengths =
            [Size::Tiny, Size::Small, Size::Medium, Size::Huge].map(|size| glaive.length_for(size).to_string());
        assert_eq!(lengths, ["2.5 ft", "4.5 ft", "6 ft", "24 ft"]);
    }
}
