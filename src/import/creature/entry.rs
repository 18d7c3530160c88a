//! One creature's printed values, before any of them is understood.

use std::collections::BTreeMap;

use super::listed_attacks::ListedAttack;
use super::notation::{is_blank, one_line};
use crate::encounter::Effect;
use crate::import::limits;
use crate::import::warnings::{Warnings, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Field {
    Name,
    /// The size, which the type and subtypes may follow.
    Size,
    Type,
    Subtype,
    Shape,
    Height,
    Space,
    Reach,
    SpaceAndReach,
    Speed,
    Ac,
    /// Where it stands apart from AC, as `FlatFootedAc` may too.
    TouchAc,
    FlatFootedAc,
    Cmb,
    Cmd,
    /// All six scores.
    Abilities,
    Dex,
    DexModifier,
    /// 3.5's grapple bonus, which the base attack bonus may precede.
    Grapple,
    Dr,
    /// Where 3.5 lists damage reduction.
    Qualities,
    Feats,
    Senses,
    Aura,
    /// Defensive abilities.
    Defenses,
    Immune,
    SpecialAttacks,
    Melee,
    Attack,
    FullAttack,
    Ranged,
}

impl Field {
    pub const ATTACKS: [Self; 4] = [Self::Melee, Self::Attack, Self::FullAttack, Self::Ranged];

    pub fn is_attacks(self) -> bool {
        Self::ATTACKS.contains(&self)
    }

    /// Whether it is only searched for a few words, so that no fault in it need cost the creature.
    pub fn is_searched(self) -> bool {
        use Field::{Abilities, Aura, Defenses, Dex, Feats, Immune, Senses, SpecialAttacks};
        matches!(
            self,
            Abilities | Dex | Feats | Senses | Aura | Defenses | Immune | SpecialAttacks
        )
    }
}

#[derive(Default)]
pub(super) struct Entry {
    /// Such as `line 7`.
    pub place: String,
    pub side: Option<&'static str>,
    /// Those that the file gives part by part, and not as a printed line.
    pub attacks: Vec<ListedAttack>,
    pub effects: Vec<Effect>,
    /// Its reader's warnings, each with what it is about. They are given only if the creature is wanted.
    pub remarks: Vec<(&'static str, String)>,
    values: BTreeMap<Field, Value>,
}

struct Value {
    text: String,
    /// Where it stands, if that is not where the entry starts.
    place: Option<String>,
}

impl Entry {
    pub fn new(place: String) -> Self {
        Self {
            place,
            ..Self::default()
        }
    }

    /// The first value that a field is given is the one that counts.
    pub fn set(&mut self, field: Field, text: &str, place: Option<String>) {
        // The last list of a stat block may run on into pages of prose.
        let text = if field.is_searched() {
            &text[..text.floor_char_boundary(limits::VALUE_BYTES)]
        } else {
            text
        };
        if !is_blank(text) {
            self.values.entry(field).or_insert_with(|| Value {
                text: one_line(text),
                place,
            });
        }
    }

    pub fn remark(&mut self, what: &'static str, about: &str) {
        self.remarks.push((what, about.to_owned()));
    }

    /// As `set`, but a further line of attacks is another choice, unless the last one ended in `and`.
    pub fn add(&mut self, field: Field, text: &str, place: Option<String>) {
        match self
            .values
            .get_mut(&field)
            .filter(|_| field.is_attacks() && !is_blank(text))
        {
            Some(Value { text: known, .. }) => {
                let link = if known.ends_with(" and") || known.ends_with(',') {
                    " "
                } else {
                    " or "
                };
                known.extend([link, &one_line(text)]);
            }
            None => self.set(field, text, place),
        }
    }

    pub fn get(&self, field: Field) -> Option<&str> {
        self.values.get(&field).map(|value| value.text.as_str())
    }

    /// Empty if the field has no value.
    pub fn text(&self, field: Field) -> &str {
        self.get(field).unwrap_or_default()
    }

    /// Its size, type and subtypes, which some files print together and some apart.
    pub fn kind(&self) -> String {
        let fields = [Field::Size, Field::Type, Field::Subtype, Field::Shape];
        fields.map(|field| self.text(field)).join(" ")
    }

    /// About how long its values would be in print. One that is too long to be read counts as the limit.
    pub fn bytes(&self) -> usize {
        const LISTED_ATTACK: usize = 60;
        let mut bytes = LISTED_ATTACK * self.attacks.len();
        let damages = self.attacks.iter().map(|it| &it.damage);
        for text in self.values.values().map(|it| &it.text).chain(damages) {
            bytes += text.len().min(limits::VALUE_BYTES);
        }
        bytes
    }

    pub fn overlong(&self) -> Option<&str> {
        let texts = self
            .values
            .values()
            .map(|value| &value.text)
            .chain(self.attacks.iter().map(|it| &it.damage));
        texts
            .map(String::as_str)
            .find(|text| text.len() > limits::VALUE_BYTES)
    }
}

/// Warnings about one entry.
pub(super) struct Notes<'a> {
    pub entry: &'a Entry,
    pub name: &'a str,
    pub warnings: &'a mut Warnings,
}

impl Notes<'_> {
    /// `about` is the piece of `field` that the warning is about, if there is one.
    pub fn warn(&mut self, what: &str, field: Field, about: &str) {
        let place = self
            .entry
            .values
            .get(&field)
            .and_then(|value| value.place.as_ref())
            .unwrap_or(&self.entry.place);
        let detail = if about.is_empty() {
            self.name.to_owned()
        } else {
            format!("{}: {}", self.name, quoted(about))
        };
        self.warnings.at(what, place, &detail);
    }
}
