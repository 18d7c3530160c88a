//! Reading typed values out of parsed TOML, carrying on past each fault and remembering its place.

use std::str::FromStr;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::source::Source;
use crate::encounter::limits;
use crate::error::{Error, Fault};
use crate::grid::{Point, Square};
use crate::units::keyword::{same_word, unknown};
use crate::units::{Length, Metric};

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    source: &'a Source<'a>,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Node<'a> {
    pub fn new(source: &'a Source<'a>, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { source, value }
    }

    pub fn raw(self) -> &'a DeValue<'a> {
        self.value.get_ref()
    }

    pub fn fail<T>(self, message: impl Into<String>) -> Option<T> {
        self.source.fault(self.value.span(), Fault::new(message));
        None
    }

    pub fn expected<T>(self, wanted: &str) -> Option<T> {
        let typed = self.source.text.get(self.value.span()).unwrap_or_default();
        let typed: String = typed.chars().take_while(|&c| c != '\n' && c != '\r').take(60).collect();
        self.fail(format!("`{typed}` is not {wanted}"))
    }

    fn checked<T>(self, result: Result<T, Error>) -> Option<T> {
        result
            .map_err(|error| self.source.fault(self.value.span(), Fault::of_kind(error.kind(), error.to_string())))
            .ok()
    }

    /// The value of a key, or the item at an index.
    pub fn child(self, word: &str) -> Option<Self> {
        let value = match self.raw() {
            DeValue::Table(table) => table.iter().find(|(key, _)| same_word(key.get_ref(), word))?.1,
            DeValue::Array(items) => items.get(word.parse::<usize>().ok()?)?,
            _ => return None,
        };
        Some(Self { value, ..self })
    }

    /// Reports a fault at the value that its key leads to, or as near to it as the file goes.
    pub fn blame(self, fault: Fault) {
        let (mut node, mut path) = (self, fault.key.as_deref().unwrap_or_default());
        // A house rule's key may be one quoted word with dots in it.
        let ends = |path: &str| path.match_indices('.').map(|(end, _)| end).chain([path.len()]).collect::<Vec<_>>();
        while let Some((child, end)) =
            ends(path).into_iter().rev().find_map(|end| Some((node.child(&path[..end])?, end)))
        {
            (node, path) = (child, path.get(end + 1..).unwrap_or_default());
        }
        // A name that is missing or misspelt has been reported as such.
        if !(path == "name" && fault.key.as_deref().is_some_and(|key| key.starts_with("creature."))) {
            self.source.fault(node.value.span(), fault);
        }
    }

    pub fn text(self) -> Option<String> {
        match self.raw() {
            DeValue::String(text) => Some(text.to_string()),
            DeValue::Integer(number) => Some(number.to_string()),
            _ => self.expected("text; put it in quotes"),
        }
    }

    pub fn parsed<T: FromStr<Err = Error>>(self) -> Option<T> {
        self.checked(self.text()?.parse())
    }

    pub fn switch(self) -> Option<bool> {
        self.raw().as_bool().or_else(|| self.expected("a switch; write true or false, without quotes"))
    }

    pub fn number(self) -> Option<f64> {
        match self.raw() {
            DeValue::Integer(number) => {
                i64::from_str_radix(number.as_str(), number.radix()).ok().map(|whole| whole as f64)
            }
            DeValue::Float(number) => number.as_str().parse().ok(),
            _ => None,
        }
    }

    pub fn whole<T: TryFrom<i64>>(self) -> Option<T> {
        let number = self.number().or_else(|| self.raw().as_str()?.trim().replace(['–', '−'], "-").parse().ok());
        match number.filter(|number| number.fract() == 0.0) {
            Some(number) => T::try_from(number as i64).ok().or_else(|| self.expected("within the limit of this key")),
            None => self.expected("a whole number"),
        }
    }

    pub fn count(self) -> Option<u32> {
        self.whole::<i32>()?.try_into().ok().or_else(|| self.expected("a count; it must be at least 1"))
    }

    fn measure(self, metric: Metric) -> Option<Length> {
        match (self.raw().as_str(), self.number()) {
            (Some(text), _) => self.checked(Length::parse(text, metric)),
            (_, Some(feet)) => self.checked(Length::from_feet(feet)),
            _ => self.expected("a length; write it like 10 or \"5 ft 10 in\""),
        }
    }

    pub fn length(self) -> Option<Length> {
        self.measure(Metric::Table)
    }

    pub fn height(self) -> Option<Length> {
        self.measure(Metric::Exact)
    }

    fn pair(self, wanted: &str) -> Option<[Self; 2]> {
        match self.raw().as_array().map(|items| &items[..]) {
            Some([x, y]) => Some([x, y].map(|value| Self { value, ..self })),
            _ => self.expected(wanted),
        }
    }

    pub fn square(self) -> Option<Square> {
        let [x, y] = self.pair("a square; write it like [4, 7]")?.map(Self::whole);
        Some(Square::new(x?, y?))
    }

    pub fn size(self) -> Option<[i32; 2]> {
        let [width, height] = self.pair("a size in squares; write it like [24, 16]")?.map(Self::whole);
        Some([width?, height?])
    }

    pub fn point(self) -> Option<Point> {
        let pair = self.pair("a point; write it like [8, 5.5], and a line like [[8, 0], [8, 5.5]]")?;
        let [x, y] = pair.map(|node| node.number().or_else(|| node.expected("a number")));
        self.checked(Point::new(x?, y?))
    }

    /// An item that cannot be read becomes `stand_in`, so that later faults keep their index.
    pub fn list<T>(self, stand_in: impl Fn() -> T, read: impl Fn(Self) -> Option<T>) -> Option<Vec<T>> {
        let read =
            |value| (!self.source.is_full()).then(|| read(Self { value, ..self })).flatten().unwrap_or_else(&stand_in);
        match self.raw() {
            DeValue::Array(items) => Some(items.iter().map(read).collect()),
            _ => self.expected("a list; put it in square brackets, or use [[double brackets]] for a heading"),
        }
    }

    fn as_table(self, what: &str) -> Option<&'a DeTable<'a>> {
        self.raw().as_table().or_else(|| self.expected(&format!("{what}; write it as {{ key = value }}")))
    }

    pub fn entries(self, what: &str) -> Option<impl Iterator<Item = (&'a str, Self)>> {
        Some(self.as_table(what)?.iter().map(move |(key, value)| (&**key.get_ref(), Self { value, ..self })))
    }

    /// Reads a table through `read`, then reports every key that `read` did not ask for.
    pub fn table<T>(self, what: &'static str, read: impl FnOnce(&mut Fields<'a>) -> Option<T>) -> Option<T> {
        let table = self.as_table(what)?;
        let mut fields = Fields { node: self, table, what, known: Vec::new(), found: 0, missing: Vec::new() };
        let value = read(&mut fields);
        fields.report_the_rest();
        value
    }
}

pub(super) struct Fields<'a> {
    node: Node<'a>,
    table: &'a DeTable<'a>,
    what: &'static str,
    known: Vec<&'static str>,
    found: usize,
    missing: Vec<(&'static str, &'static str)>,
}

impl<'a> Fields<'a> {
    pub fn get<T>(&mut self, key: &'static str, read: impl FnOnce(Node<'a>) -> Option<T>) -> Option<T> {
        self.known.push(key);
        if self.found == self.table.len() {
            return None;
        }
        let (_, value) = self.table.iter().find(|(typed, _)| same_word(typed.get_ref(), key))?;
        self.found += 1;
        read(Node { value, ..self.node })
    }

    /// Overwrites `field` if the key is there and can be read.
    pub fn set<T>(&mut self, key: &'static str, field: &mut T, read: impl FnOnce(Node<'a>) -> Option<T>) {
        if let Some(value) = self.get(key, read) {
            *field = value;
        }
    }

    pub fn require<T>(
        &mut self,
        key: &'static str,
        example: &'static str,
        read: impl FnOnce(Node<'a>) -> Option<T>,
    ) -> Option<T> {
        let before = self.found;
        let value = self.get(key, read);
        if self.found == before {
            self.missing.push((key, example));
        }
        value
    }

    fn report_the_rest(mut self) {
        let source = self.node.source;
        if self.found < self.table.len() {
            let mut seen = Vec::new();
            for key in self.table.keys().take(limits::FAULTS) {
                let fault = match self.known.iter().find(|known| same_word(known, key.get_ref())) {
                    Some(known) if seen.contains(&known) => Fault::new(format!("`{known}` is set twice")),
                    Some(known) => {
                        seen.push(known);
                        continue;
                    }
                    None => {
                        let unknown =
                            unknown(key.get_ref(), &format!("a key of {}", self.what), self.known.iter().copied());
                        // A misspelt key is one fault, not two.
                        self.missing.retain(|&(missing, _)| unknown.near != Some(missing));
                        unknown.into()
                    }
                };
                source.fault(key.span(), fault);
            }
        }
        for (key, example) in self.missing {
            self.node.fail::<()>(format!("{} needs `{key}`, such as {key} = {example}", self.what));
        }
    }
}
