//! Hands parsed TOML to the `Deserialize` that each type derives, and carries on past each fault.
//!
//! The `toml` crate's own deserializer stops at the first fault and matches keys exactly, while the format promises up
//! to 100 faults at once, keys in any letter case and whole numbers in quotes. This one knows no key: the structs do.

use serde::de::value::StrDeserializer;
use serde::de::{
    self, Deserialize, DeserializeSeed, Deserializer, Expected, MapAccess, SeqAccess, Visitor,
};
use toml::Spanned;
use toml::de::DeValue;

use super::faults::Source;
use crate::encounter::{limits, meta};
use crate::error::{Error, Fault, FaultKind};
use crate::units::keyword::{same_word, shortened, unknown};

type Parsed<'a> = &'a Spanned<DeValue<'a>>;

/// A value and its place in the file.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    source: &'a Source<'a>,
    /// With none, it stands in for a value that is missing or bad, and reads as the plainest value of any type.
    parsed: Option<Parsed<'a>>,
    parent: Option<(&'a Value<'a>, Step<'a>)>,
    /// The required keys that this table has turned out to lack.
    lacks: &'a [&'static str],
}

#[derive(Clone, Copy, derive_more::Display)]
enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

/// Why one value could not be read.
#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("`{0}` is missing")]
    Missing(&'static str),
    #[error("{0}")]
    Bad(Error),
}

impl de::Error for Refusal {
    fn custom<T: std::fmt::Display>(error: T) -> Self {
        Self::Bad(Error::relayed(error))
    }

    fn missing_field(key: &'static str) -> Self {
        Self::Missing(key)
    }
}

impl<'a> Value<'a> {
    pub fn root(source: &'a Source<'a>, parsed: Parsed<'a>) -> Self {
        Self {
            source,
            parsed: Some(parsed),
            parent: None,
            lacks: &[],
        }
    }

    pub fn child(&'a self, step: &'a str, parsed: Parsed<'a>) -> Self {
        self.below(Step::Key(step), Some(parsed))
    }

    fn below(&'a self, step: Step<'a>, parsed: Option<Parsed<'a>>) -> Self {
        Self {
            source: self.source,
            parsed,
            parent: Some((self, step)),
            lacks: &[],
        }
    }

    /// Reads a `T`, or reports why not and gives a stand-in, so that the values around it are still read and checked.
    /// It fails only when no more faults can be listed, or `T` has no stand-in.
    pub fn read<'de, T: Deserialize<'de>>(self) -> Result<T, Refusal> {
        let mut lacks = Vec::new();
        loop {
            match T::deserialize(Value {
                lacks: &lacks,
                ..self
            }) {
                Ok(value) => return Ok(value),
                // Serde tells of one missing key at a time.
                Err(Refusal::Missing(key)) if !lacks.contains(&key) => lacks.push(key),
                Err(refusal) if self.parsed.is_none() || self.source.is_full() => {
                    return Err(refusal);
                }
                Err(refusal) => {
                    let kind = if let Refusal::Bad(error) = &refusal {
                        error.kind()
                    } else {
                        FaultKind::Invalid
                    };
                    self.report(Fault::of_kind(kind, refusal.to_string()).at(self.key()));
                    return Self {
                        parsed: None,
                        ..self
                    }
                    .read();
                }
            }
        }
    }

    fn report(self, fault: Fault) {
        if let Some(parsed) = self.parsed {
            self.source.fault(parsed.span(), fault);
        }
    }

    /// Such as `creature.2.size`.
    fn key(self) -> String {
        match self.parent {
            Some((parent, step)) if parent.parent.is_some() => {
                format!("{}.{}", parent.key(), shortened(&step.to_string()))
            }
            Some((_, step)) => shortened(&step.to_string()),
            None => String::new(),
        }
    }

    fn raw(self) -> Option<&'a DeValue<'a>> {
        self.parsed.map(Spanned::get_ref)
    }

    fn is_not(self, wanted: &str) -> Refusal {
        let typed = self
            .parsed
            .and_then(|parsed| self.source.text.get(parsed.span()))
            .unwrap_or_default();
        let typed: String = typed
            .chars()
            .take_while(|&c| c != '\n' && c != '\r')
            .take(60)
            .collect();
        Refusal::Bad(Error::new(format!("`{typed}` is not {wanted}")))
    }

    fn number(self) -> Option<f64> {
        match self.raw() {
            Some(DeValue::Integer(number)) => i64::from_str_radix(number.as_str(), number.radix())
                .ok()
                .map(|whole| whole as f64),
            Some(DeValue::Float(number)) => number.as_str().parse().ok(),
            Some(_) => None,
            None => Some(1.0),
        }
    }

    fn whole(self) -> Result<i32, Refusal> {
        let number = self.number().or_else(|| {
            self.raw()?
                .as_str()?
                .trim()
                .replace(['–', '−'], "-")
                .parse()
                .ok()
        });
        let whole = number
            .filter(|number| number.fract() == 0.0)
            .ok_or_else(|| self.is_not("a whole number"))?;
        let past = |_| {
            Refusal::Bad(Error::of_kind(
                FaultKind::Limit,
                self.is_not("within the limit of this key").to_string(),
            ))
        };
        i32::try_from(whole as i64).map_err(past)
    }

    fn text(self) -> Result<String, Refusal> {
        match self.raw() {
            Some(DeValue::String(text)) => Ok(text.to_string()),
            Some(DeValue::Integer(number)) => Ok(number.to_string()),
            Some(_) => Err(self.is_not("text; put it in quotes")),
            // A name that stands in must not clash with another.
            None => Ok(self.key()),
        }
    }

    fn list<'de, V: Visitor<'de>>(
        self,
        items: impl Iterator<Item = Option<Parsed<'a>>>,
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        visitor.visit_seq(Items {
            list: self,
            items: items.enumerate(),
        })
    }

    fn table<'de, V: Visitor<'de>>(
        self,
        entries: impl Iterator<Item = Entry<'a>>,
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        visitor.visit_map(Entries {
            table: self,
            entries,
            current: ("", None),
        })
    }

    /// The entries under the struct's own spelling of their keys. It reports each key that is unknown, set twice or missing.
    fn fields(
        self,
        known: &'static [&'static str],
        what: &dyn Expected,
    ) -> Result<Vec<Entry<'a>>, Refusal> {
        let table = self.raw().map(|raw| {
            raw.as_table()
                .ok_or_else(|| self.is_not(&format!("{what}; write it as {{ key = value }}")))
        });
        let table = table.transpose()?;
        let mut entries: Vec<Entry<'a>> = Vec::with_capacity(known.len());
        let mut misspelt = Vec::new();
        for (typed, parsed) in table
            .into_iter()
            .flatten()
            .take_while(|_| !self.source.is_full())
        {
            let word: &str = typed.get_ref();
            let key = known
                .iter()
                .find(|&&key| key == word)
                .or_else(|| known.iter().find(|key| same_word(key, word)));
            let fault = match key {
                Some(key) if entries.iter().any(|(seen, _)| seen == key) => {
                    Fault::new(format!("`{key}` is set twice"))
                }
                Some(key) => {
                    entries.push((key, Some(parsed)));
                    continue;
                }
                None => {
                    let unknown = unknown(word, &format!("a key of {what}"), known.iter().copied());
                    misspelt.extend(unknown.near);
                    unknown.into()
                }
            };
            self.source
                .fault(typed.span(), fault.at(self.child(word, parsed).key()));
        }
        for &key in self.lacks {
            entries.push((key, None));
            // A misspelt key is one fault, not two.
            if !misspelt.contains(&key) {
                let example = example(key)
                    .map(|value| format!(", such as {key} = {value}"))
                    .unwrap_or_default();
                self.report(
                    Fault::new(format!("{what} needs `{key}`{example}"))
                        .at(self.below(Step::Key(key), None).key()),
                );
            }
        }
        Ok(entries)
    }
}

/// A value to show for a required key.
fn example(key: &str) -> Option<&'static str> {
    Some(match key {
        "name" => "\"Ogre\"",
        "size" => "\"large\"",
        "at" => "[4, 7]",
        "from" => "[8, 5]",
        "to" => "[8, 6]",
        "height" => "3",
        _ => return None,
    })
}

impl<'de> Deserializer<'de> for Value<'_> {
    type Error = Refusal;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        // The parser limits dots and brackets apart, so together they could nest deep enough to overflow the stack.
        let above = std::iter::successors(self.parent, |(parent, _)| parent.parent).count();
        if self.parsed.is_some() && above > limits::NESTING as usize {
            return Err(Refusal::Bad(limits::too_deep("this")));
        }
        match (self.raw(), self.number()) {
            (None, _) => visitor.visit_i32(0),
            (Some(DeValue::Boolean(on)), _) => visitor.visit_bool(*on),
            (Some(DeValue::String(text)), _) => visitor.visit_str(text),
            (Some(DeValue::Array(_)), _) => self.deserialize_seq(visitor),
            (Some(DeValue::Table(table)), _) => self.table(
                table
                    .iter()
                    .map(|(key, parsed)| (&**key.get_ref(), Some(parsed))),
                visitor,
            ),
            (_, Some(number)) if number.fract() == 0.0 && number.abs() < 1e15 => {
                visitor.visit_i64(number as i64)
            }
            (_, Some(number)) => visitor.visit_f64(number),
            // A date, or a number past 64 bits. No key takes one, and the type's refusal says what it does take.
            (_, None) => visitor.visit_unit(),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        let on = self.raw().map_or(Some(false), DeValue::as_bool);
        visitor.visit_bool(
            on.ok_or_else(|| self.is_not("a switch; write true or false, without quotes"))?,
        )
    }

    fn deserialize_i32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_i32(self.whole()?)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_u32(
            self.whole()?
                .try_into()
                .map_err(|_| self.is_not("a count; it must be at least 1"))?,
        )
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_f64(self.number().ok_or_else(|| self.is_not("a number"))?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_string(self.text()?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        let word = if let (None, [first, ..]) = (self.parsed, words) {
            (*first).to_owned()
        } else {
            self.text()?
        };
        visitor.visit_enum(StrDeserializer::new(&word))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        if self.parsed.is_some() {
            visitor.visit_some(self)
        } else {
            visitor.visit_none()
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        match self.raw() {
            Some(DeValue::Array(items)) => self.list(items.iter().map(Some), visitor),
            Some(_) => Err(self.is_not(
                "a list; put it in square brackets, or use [[double brackets]] for a heading",
            )),
            None => self.list(std::iter::empty(), visitor),
        }
    }

    /// A square, a point or a size.
    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        let is_item = |value: &Value<'_>| matches!(value.parent, Some((_, Step::Index(_))));
        match self.raw() {
            Some(DeValue::Array(items)) if items.len() == length => {
                self.list(items.iter().map(Some), visitor)
            }
            Some(_) if is_item(&self) && self.parent.is_some_and(|(list, _)| is_item(list)) => {
                Err(self
                    .is_not("a point; write it like [8, 5.5], and a line like [[8, 0], [8, 5.5]]"))
            }
            Some(_) => Err(self.is_not("a pair of numbers; write it like [4, 7]")),
            None => self.list(std::iter::repeat_n(None, length), visitor),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        match self.raw() {
            Some(DeValue::Table(_)) => self.deserialize_any(visitor),
            Some(_) => Err(self.is_not(&format!(
                "{}; write it as {{ key = value }}",
                &visitor as &dyn Expected
            ))),
            None => self.table(std::iter::empty(), visitor),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        self.table(self.fields(keys, &visitor)?.into_iter(), visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &str,
        visitor: V,
    ) -> Result<V::Value, Refusal> {
        if name != meta::KEY {
            return self.deserialize_any(visitor);
        }
        let exact = self
            .raw()
            .map(super::meta::unpack)
            .transpose()
            .map_err(Refusal::Bad)?;
        visitor
            .visit_newtype_struct(exact.unwrap_or_default())
            .map_err(de::Error::custom)
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i64 u8 u16 u64 f32 char str bytes byte_buf unit unit_struct tuple_struct identifier ignored_any
    }
}

struct Items<'a, I> {
    list: Value<'a>,
    items: std::iter::Enumerate<I>,
}

impl<'de, 'a, I: Iterator<Item = Option<Parsed<'a>>>> SeqAccess<'de> for Items<'a, I> {
    type Error = Refusal;

    fn next_element<T: Deserialize<'de>>(&mut self) -> Result<Option<T>, Refusal> {
        self.items
            .next()
            .map(|(index, item)| self.list.below(Step::Index(index), item).read())
            .transpose()
    }

    /// A seed can be used only once, so its fault is left to the list.
    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Refusal> {
        self.items
            .next()
            .map(|(index, item)| seed.deserialize(self.list.below(Step::Index(index), item)))
            .transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        self.items.size_hint().1
    }
}

type Entry<'a> = (&'a str, Option<Parsed<'a>>);

struct Entries<'a, I> {
    table: Value<'a>,
    entries: I,
    current: Entry<'a>,
}

impl<'de, 'a, I: Iterator<Item = Entry<'a>>> MapAccess<'de> for Entries<'a, I> {
    type Error = Refusal;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Refusal> {
        let Some(entry) = self.entries.next() else {
            return Ok(None);
        };
        self.current = entry;
        seed.deserialize(StrDeserializer::new(entry.0)).map(Some)
    }

    fn next_value<T: Deserialize<'de>>(&mut self) -> Result<T, Refusal> {
        self.table
            .below(Step::Key(self.current.0), self.current.1)
            .read()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Refusal> {
        seed.deserialize(self.table.below(Step::Key(self.current.0), self.current.1))
    }
}
