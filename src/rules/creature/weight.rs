//! How a weapon is held, and what its name says of that.

use crate::units::keyword::keywords;

keywords! {
    /// How much of a handful a weapon is.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Weight: "a weight of weapon" {
        /// A dagger, a fist or a claw.
        #[default]
        Light = "light",
        /// A sword.
        OneHanded = "one-handed",
        /// A greatsword, a polearm or a bow.
        TwoHanded = "two-handed",
        /// It takes both hands, and more room than a foe's square leaves.
        Oversize = "oversize",
    }
}

keywords! {
    /// Which hand an attack is made with.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Hand: "a hand" {
        /// The left.
        Left = "left",
        /// The right.
        Right = "right",
        /// Both.
        Both = "both",
        /// Neither, as with a bite or a kick.
        #[default]
        None = "none",
    }
}

/// The words of a name, in lower case and in the singular, each with the word before it.
fn words_of(name: &str) -> impl Iterator<Item = (&str, &str)> {
    let words = name
        .split(|it: char| !it.is_alphabetic())
        .filter(|word| !word.is_empty());
    let singular = words.map(|word| word.strip_suffix('s').unwrap_or(word));
    std::iter::once("").chain(singular.clone()).zip(singular)
}

/// For a name in lower case.
pub(super) fn names_a_bow(name: &str) -> bool {
    words_of(name).any(|(before, word)| {
        before != "cros"
            && matches!(
                word,
                "bow" | "longbow" | "shortbow" | "greatbow" | "hornbow"
            )
    })
}

impl Weight {
    pub(crate) fn takes_two_hands(self) -> bool {
        self >= Self::TwoHanded
    }

    /// Pathfinder's, for the weapon or limb in a name in lower case. Of several, the heaviest counts.
    pub(super) fn by_name(name: &str) -> Self {
        if names_a_bow(name) {
            return Self::TwoHanded;
        }
        let weights = words_of(name).filter_map(|(before, word)| Self::of_word(before, word));
        weights.max().unwrap_or(Self::OneHanded)
    }

    #[rustfmt::skip]
    fn of_word(before: &str, word: &str) -> Option<Self> {
        match (before, word) {
            ("short", "spear") => Some(Self::OneHanded),
            ("heavy" | "dire", "flail") | ("spiked", "chain") | ("curve" | "curved", "blade") | ("bladed" | "great", "sword")
            | ("double" | "great", "axe") | ("hooked" | "lucerne" | "meteor", "hammer") | ("earth", "breaker") | ("great", "club")
            | ("two", "handed")
            | (_, "bardiche" | "bill" | "corbin" | "falchion" | "fauchard" | "glaive" | "greataxe" | "greatclub" | "greatsword"
                | "guisarme" | "halberd" | "horsechopper" | "lance" | "longaxe" | "longhammer" | "longspear" | "mancatcher"
                | "maul" | "naginata" | "nodachi" | "pike" | "polearm" | "quarterstaff" | "ranseur" | "sarissa" | "scythe"
                | "spear" | "staff" | "urgrosh") => Some(Self::TwoHanded),
            ("light", "mace" | "hammer" | "pick" | "shield") | ("short", "sword") | ("throwing" | "hand", "axe")
            | ("armor", "spike") | ("spiked", "armor")
            | (_, "dagger" | "gauntlet" | "handaxe" | "kama" | "knife" | "kukri" | "nunchaku" | "sai" | "sap" | "shortsword"
                | "siangham" | "sickle" | "starknife"
                | "beak" | "bite" | "claw" | "fist" | "gore" | "headbutt" | "hoof" | "hoove" | "horn" | "kick" | "natural"
                | "pincer" | "punch" | "slam" | "sting" | "stomp" | "tail" | "talon" | "tentacle" | "tongue" | "unarmed" | "wing")
                => Some(Self::Light),
            _ => None,
        }
    }
}
