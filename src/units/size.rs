//! The nine size categories and the two body shapes.

use super::keyword::keywords;

keywords! {
    /// A size category, smallest first.
    pub enum Size: "a size" {
        /// A fly.
        Fine = "fine",
        /// A bat.
        Diminutive = "diminutive",
        /// A cat.
        Tiny = "tiny",
        /// A halfling.
        Small = "small",
        /// A human.
        Medium = "medium",
        /// An ogre or a horse.
        Large = "large",
        /// A cloud giant.
        Huge = "huge",
        /// A kraken.
        Gargantuan = "gargantuan",
        /// The tarrasque.
        Colossal = "colossal",
    }
}

impl Size {
    /// How many sizes this is above `other`; negative if it is below.
    pub(crate) fn above(self, other: Self) -> i32 {
        self as i32 - other as i32
    }

    /// The size `steps` larger, stopping at Fine and Colossal.
    pub(crate) fn grown(self, steps: i32) -> Self {
        Self::ALL[(self as i32 + steps).clamp(0, Self::Colossal as i32) as usize]
    }

    /// The name as a sentence has it.
    pub(crate) fn title(self) -> String {
        let (first, rest) = self.word().split_at(1);
        first.to_uppercase() + rest
    }
}

keywords! {
    /// A body's build, which decides how reach grows with size.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Shape: "a shape" {
        /// Upright, like an ogre.
        #[default]
        Tall = "tall",
        /// Low to the ground, like a wolf.
        Long = "long",
    }
}
