//! The skills that a move may call on.

use crate::units::keyword::keywords;
use crate::units::words::capitalized;

keywords! {
    /// A skill that a move may call on.
    #[derive(Default)]
    pub(crate) enum Skill: "a skill" {
        #[default]
        Acrobatics = "acrobatics",
        Athletics = "athletics",
        Climb = "climb",
        Fly = "fly",
        Swim = "swim",
    }
}

impl Skill {
    pub fn title(self) -> String {
        capitalized(self.word())
    }

    /// Such as `an Athletics check`.
    pub fn check(self) -> String {
        let article = match self {
            Self::Acrobatics | Self::Athletics => "an",
            Self::Climb | Self::Fly | Self::Swim => "a",
        };
        format!("{article} {} check", self.title())
    }
}
