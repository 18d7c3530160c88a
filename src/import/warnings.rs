//! What an import guessed or left out, with each kind of thing said once.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use crate::error::printable;
use crate::units::keyword::keywords;

keywords! {
    /// What sort of warning it is. Act on this, since the wording may change.
    #[non_exhaustive]
    pub enum WarningKind: "a kind of warning" {
        /// A map's open portals became open doors. The `windows` option makes them windows.
        OpenPortals = "open_portals",
        /// A pack has other scenes than the first, which was imported. The `only` option picks one.
        OtherScenes = "other_scenes",
        /// Anything that no option changes.
        Other = "other",
    }
}

/// Something that an import guessed or left out, with every place where it did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ImportWarning {
    /// What sort of warning it is.
    pub kind: WarningKind,
    /// The warning, with the rows or lines that it is about.
    pub text: String,
    #[serde(skip)]
    group: Group,
}

impl fmt::Display for ImportWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Group {
    kind: WarningKind,
    what: String,
    cases: Vec<Case>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Case {
    /// Such as `line 7`.
    place: String,
    detail: String,
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const DETAILED: usize = 6;
        const PLACED: usize = 40;
        f.write_str(&self.what)?;
        for (index, Case { place, detail }) in self.cases.iter().take(PLACED).enumerate() {
            write!(f, "{}{place}", if index == 0 { ": " } else { ", " })?;
            if index < DETAILED && !detail.is_empty() {
                write!(f, " ({detail})")?;
            }
        }
        match self.cases.len().saturating_sub(PLACED) {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}

#[derive(Default)]
pub(super) struct Warnings(Vec<Group>);

impl Warnings {
    /// A warning about no place in particular.
    pub fn say(&mut self, what: &str) {
        self.say_of_kind(WarningKind::Other, what);
    }

    pub fn say_of_kind(&mut self, kind: WarningKind, what: &str) {
        self.cases(kind, what);
    }

    /// `what` is the same for every case of its kind, and `detail` tells this one apart.
    pub fn at(&mut self, what: &str, place: &str, detail: &str) {
        let case = Case {
            place: printable(place),
            detail: printable(detail),
        };
        let cases = self.cases(WarningKind::Other, what);
        if cases.last() != Some(&case) {
            cases.push(case);
        }
    }

    /// Takes in the warnings of the file called `source`.
    pub fn absorb(&mut self, warnings: Vec<ImportWarning>, source: Option<&str>) {
        let prefix = source
            .map(|source| printable(source) + " ")
            .unwrap_or_default();
        for ImportWarning { group, .. } in warnings {
            let cases = group.cases.into_iter().map(|case| Case {
                place: format!("{prefix}{}", case.place),
                ..case
            });
            self.cases(group.kind, &group.what).extend(cases);
        }
    }

    pub fn finish(self) -> Vec<ImportWarning> {
        self.0
            .into_iter()
            .map(|group| ImportWarning {
                kind: group.kind,
                text: group.to_string(),
                group,
            })
            .collect()
    }

    fn cases(&mut self, kind: WarningKind, what: &str) -> &mut Vec<Case> {
        let what = printable(what);
        let index = self
            .0
            .iter()
            .position(|group| group.what == what)
            .unwrap_or_else(|| {
                self.0.push(Group {
                    kind,
                    what,
                    cases: Vec::new(),
                });
                self.0.len() - 1
            });
        &mut self.0[index].cases
    }
}

/// A piece of the input in backquotes, on one line and cut short.
pub(super) fn quoted(text: &str) -> String {
    const MOST: usize = 60;
    let text = text.trim();
    let shown: String = text.chars().take(MOST).collect();
    format!(
        "`{}{}`",
        printable(&shown),
        if shown.len() < text.len() { "…" } else { "" }
    )
}
