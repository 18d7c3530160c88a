//! XML as `roxmltree`'s tree, with elements found by path.

mod scan;

use std::cell::Cell;
use std::fmt::Display;

use roxmltree::Node;

pub(super) use self::scan::{declared_encoding, root_name};
use super::limits;
use crate::error::{Error, FaultKind};

/// Reads the documents of one file, which share its limits.
#[derive(Default)]
pub(super) struct Parser {
    parts: usize,
}

impl Parser {
    pub fn parse<'a>(&mut self, text: &'a str) -> Result<Document<'a>, Error> {
        limits::check_bytes(text.len(), limits::XML_BYTES, "the XML")?;
        // What precedes the root is left out, so entities that the file defines are never expanded.
        let root_start = scan::check_limits(text, &mut self.parts)?;
        let first_line = line_at(text, root_start);
        match roxmltree::Document::parse(&text[root_start..]) {
            Ok(tree) => Ok(Document {
                tree,
                first_line,
                last_asked: Cell::new((0, first_line)),
            }),
            Err(error) => {
                let position = error.pos();
                let cause = error.to_string().replace(&format!(" at {position}"), "");
                Err(damaged(first_line + position.row as usize - 1, cause))
            }
        }
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    text[..text.floor_char_boundary(offset)]
        .matches('\n')
        .count()
        + 1
}

fn damaged(line: usize, cause: impl Display) -> Error {
    let message = format!("this starts like XML, but line {line} cannot be read: {cause}");
    Error::of_kind(FaultKind::Syntax, message)
}

pub(super) struct Document<'a> {
    tree: roxmltree::Document<'a>,
    first_line: usize,
    /// An offset and its line. The tree would count from the top for each of thousands of creatures.
    last_asked: Cell<(usize, usize)>,
}

impl Document<'_> {
    pub fn root(&self) -> Element<'_> {
        Element(self.tree.root_element())
    }

    /// Such as `line 7`. It is quickest to ask in the order of the file.
    pub fn place_of(&self, element: Element) -> String {
        let start = element.0.range().start;
        let (mut offset, mut line) = self.last_asked.get();
        if start < offset {
            offset = 0;
            line = self.first_line;
        }
        line += self.tree.input_text()[offset..start].matches('\n').count();
        self.last_asked.set((start, line));
        format!("line {line}")
    }
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a>(Node<'a, 'a>);

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        self.0.tag_name().name()
    }

    /// Trimmed, and empty if there is none.
    pub fn attribute(self, name: &str) -> &'a str {
        self.0.attribute(name).unwrap_or_default().trim()
    }

    /// Its own text, trimmed, without that of its children.
    pub fn text(self) -> String {
        let pieces = self.0.children().filter(Node::is_text);
        let text: String = pieces.filter_map(|piece| piece.text()).collect();
        text.trim().to_owned()
    }

    /// Itself and every element inside it.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        self.0.descendants().filter(Node::is_element).map(Self)
    }

    /// The elements at a path of direct children, such as `feats/feat`.
    pub fn all(self, path: &str) -> Vec<Self> {
        let mut found = vec![self];
        for name in path.split('/') {
            let children = found.iter().flat_map(|parent| parent.0.children());
            found = children
                .filter(|child| child.has_tag_name(name))
                .map(Self)
                .collect();
        }
        found
    }

    /// An attribute of the first element at a path.
    pub fn attribute_at(self, path: &str, name: &str) -> &'a str {
        match self.all(path).first() {
            Some(element) => element.attribute(name),
            None => "",
        }
    }

    /// The text of the first element at a path.
    pub fn text_at(self, path: &str) -> String {
        match self.all(path).first() {
            Some(element) => element.text(),
            None => String::new(),
        }
    }
}
