//! Closed sets of words, matched as people type them, and suggestions for near misses.

use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Fault, FaultKind};

/// Keywords ignore letter case and treat space, `-` and `_` alike.
pub(crate) fn same_word(a: &str, b: &str) -> bool {
    let fold = |byte: u8| {
        if matches!(byte, b' ' | b'-') {
            b'_'
        } else {
            byte.to_ascii_lowercase()
        }
    };
    a.trim().bytes().map(fold).eq(b.trim().bytes().map(fold))
}

/// The form in which names are compared. An accent may be part of its letter or follow it.
pub(crate) fn fold_name(name: &str) -> String {
    let folded = fold_case(name);
    if folded.is_ascii() {
        folded
    } else {
        folded.nfc().collect()
    }
}

/// A name in lower case. A pasted no-break space is a space.
pub(crate) fn fold_case(name: &str) -> String {
    let lower = name.trim().to_lowercase();
    if lower.is_ascii() {
        lower
    } else {
        lower.replace(|c: char| !c.is_ascii() && c.is_whitespace(), " ")
    }
}

/// Whether two names are the same in any letter case.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    let a = a.trim();
    let b = b.trim();
    if a.is_ascii() && b.is_ascii() {
        a.eq_ignore_ascii_case(b)
    } else {
        fold_name(a) == fold_name(b)
    }
}

/// The known word that `word` most likely stands for, if any is close.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = fold_name(word).chars().take(60).collect();
    let length = word.chars().count();
    let close = known.into_iter().filter_map(|candidate| {
        let folded = fold_name(candidate);
        let edits = strsim::osa_distance(&word, &folded);
        let typo = edits <= length.div_ceil(3);
        let part =
            length > 1 && (folded.contains(&word) || (folded.len() > 3 && word.contains(&folded)));
        let reordered = !typo && word.contains(' ') && words(&word).is_subset(&words(&folded));
        (typo || part || reordered).then_some((
            if reordered {
                folded.len().abs_diff(word.len()) / 2
            } else {
                edits
            },
            candidate,
        ))
    });
    close
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, candidate)| candidate)
}

/// The words of a name in any order, since bestiaries file a dire bear under `Bear, Dire`.
fn words(name: &str) -> std::collections::BTreeSet<&str> {
    name.split([' ', ',', '(', ')'])
        .filter(|word| !word.is_empty())
        .collect()
}

/// A word that is not among the known ones. It converts to an [`Error`] or a [`Fault`] of its own kind.
pub(crate) struct Unknown<'a> {
    /// The known word that it most likely stands for.
    pub near: Option<&'a str>,
    message: String,
}

/// Says that `word` is not `what`, and offers the nearest known word or the list of them.
pub(crate) fn unknown<'a>(
    word: &str,
    what: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Unknown<'a> {
    const LISTED: usize = 24;
    let known: Vec<&str> = known.into_iter().collect();
    let near = nearest(word, known.iter().copied());
    let help = match near {
        Some(near) => format!("did you mean `{near}`?"),
        None if known.is_empty() => "there are none".to_owned(),
        None if known.len() > LISTED => format!("use one of {}, …", known[..LISTED].join(", ")),
        None => format!("use one of {}", known.join(", ")),
    };
    Unknown {
        near,
        message: format!("`{}` is not {what}; {help}", shortened(word)),
    }
}

impl From<Unknown<'_>> for Fault {
    fn from(unknown: Unknown<'_>) -> Self {
        Self::of_kind(FaultKind::Unknown, unknown.message)
    }
}

impl From<Unknown<'_>> for Error {
    fn from(unknown: Unknown<'_>) -> Self {
        Self::of(vec![unknown.into()])
    }
}

/// A bad value, short enough for the advice after it to be seen.
pub(crate) fn shortened(value: &str) -> String {
    const MOST: usize = 80;
    value
        .chars()
        .take(MOST)
        .chain(value.chars().nth(MOST).map(|_| '…'))
        .collect()
}

/// An enum that [`keywords!`] has defined.
pub(crate) trait Keyword: std::str::FromStr {
    const WORDS: &[&str];
}

/// Defines an enum whose variants are words of the file format, with parsing, display and serde to match.
macro_rules! keywords {
    (
        $(#[$meta:meta])* $vis:vis enum $name:ident: $what:literal {
            $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, schemars::JsonSchema)]
        $vis enum $name {
            $($(#[$variant_meta])* #[serde(rename = $word)] $variant,)+
        }

        impl $name {
            /// Every value, in order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The word used in files and JSON.
            pub const fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }

        impl $crate::units::keyword::Keyword for $name {
            const WORDS: &[&str] = &[$($word),+];
        }

        impl std::str::FromStr for $name {
            type Err = $crate::error::Error;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                use $crate::units::keyword::{same_word, unknown};
                let found = Self::ALL.iter().copied().find(|known| same_word(known.word(), word));
                found.ok_or_else(|| unknown(word, $what, [$($word),+]).into())
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.word())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let word = from.deserialize_enum(stringify!($name), &[$($word),+], $crate::units::keyword::Word)?;
                word.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use keywords;

/// For serde: a keyword as it was typed. Asking for an enum, and not for text, tells the reader which words there are.
pub(crate) struct Word;

impl<'de> serde::de::Visitor<'de> for Word {
    type Value = String;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a word")
    }

    fn visit_enum<A: serde::de::EnumAccess<'de>>(self, typed: A) -> Result<String, A::Error> {
        let (word, contents) = typed.variant()?;
        serde::de::VariantAccess::unit_variant(contents).map(|()| word)
    }
}

/// Reads a value that may be typed as a bare whole number or as text.
pub(crate) fn number_or_text<'de, D: serde::Deserializer<'de>>(
    from: D,
) -> Result<String, D::Error> {
    #[derive(serde::Deserialize)]
    #[serde(untagged, expecting = "expected a whole number or text")]
    enum Typed {
        Number(i64),
        Text(String),
    }
    Ok(match serde::Deserialize::deserialize(from)? {
        Typed::Number(number) => number.to_string(),
        Typed::Text(text) => text,
    })
}
