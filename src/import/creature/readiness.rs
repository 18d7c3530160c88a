//! Which of the attacks that `or` joins are ready. The hands hold one choice at a time, and a bite needs none.

use super::weapons::{TypicalWeapon, singular_words};

const HANDS: [&str; 5] = ["claw", "fist", "slam", "punch", "pincer"];
#[rustfmt::skip]
const BODY: [&str; 25] = [
    "antler", "beak", "beard", "bite", "butt", "fang", "gore", "hair", "hoof", "horn", "kick", "rake", "snake", "spike",
    "stamp", "sting", "stinger", "stomp", "tail", "talon", "tendril", "tentacle", "tongue", "tusk", "wing",
];

fn names_any(name: &str, parts: &[&str]) -> bool {
    singular_words(name)
        .iter()
        .any(|word| parts.contains(&word.as_str()))
}

pub(super) fn is_natural(name: &str) -> bool {
    names_any(name, &HANDS) || names_any(name, &BODY)
}

fn is_held(name: &str) -> bool {
    let is_crafted = name.starts_with('+') || names_any(name, &["mwk", "masterwork"]);
    TypicalWeapon::named(name).is_some() || (is_crafted && !is_natural(name))
}

/// The first choice on a line of melee attacks that uses the hands.
pub(super) struct InHand {
    choice: usize,
    names: Vec<Vec<String>>,
    is_armed: bool,
}

impl InHand {
    /// Each attack comes with the number of its choice.
    pub fn among(attacks: &[(usize, &str)]) -> Option<Self> {
        let &(choice, _) = attacks
            .iter()
            .find(|(_, name)| is_held(name) || names_any(name, &HANDS))?;
        let names = || attacks.iter().filter(|it| it.0 == choice).map(|it| it.1);
        Some(Self {
            choice,
            names: names().map(singular_words).collect(),
            is_armed: names().any(is_held),
        })
    }

    /// Whether an attack must wait until the hands are free.
    pub fn rules_out(&self, choice: usize, name: &str) -> bool {
        let needs_hands = is_held(name) || (self.is_armed && !names_any(name, &BODY));
        choice > self.choice && needs_hands && !self.names.contains(&singular_words(name))
    }
}
