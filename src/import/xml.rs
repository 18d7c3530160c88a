//! XML as a tree of elements, within the limits.

use std::borrow::Cow;
use std::fmt::Display;

use encoding_rs::Encoding;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::limits;
use crate::error::{Error, FaultKind};

#[derive(Default)]
pub(super) struct Element {
    pub name: String,
    /// Its own text, without that of its children.
    pub text: String,
    pub children: Vec<Element>,
    line: usize,
    attributes: Vec<(String, String)>,
}

impl Element {
    /// Such as `line 7`.
    pub fn place(&self) -> String {
        format!("line {}", self.line)
    }

    /// Trimmed, and empty if there is none.
    pub fn attribute(&self, name: &str) -> &str {
        self.attributes
            .iter()
            .find(|(key, _)| key == name)
            .map_or("", |(_, value)| value.trim())
    }

    /// The elements at a path of direct children, such as `feats/feat`.
    pub fn all(&self, path: &str) -> Vec<&Self> {
        path.split('/').fold(vec![self], |found, name| {
            found
                .into_iter()
                .flat_map(|parent| &parent.children)
                .filter(|child| child.name == name)
                .collect()
        })
    }

    /// An attribute of the first element at a path.
    pub fn attribute_at(&self, path: &str, name: &str) -> &str {
        self.all(path)
            .first()
            .map_or("", |element| element.attribute(name))
    }

    /// The text of the first element at a path, trimmed.
    pub fn text_at(&self, path: &str) -> &str {
        self.all(path)
            .first()
            .map_or("", |element| element.text.trim())
    }
}

/// The encoding that an XML declaration names. One that can be read as ASCII is not UTF-16, whatever it says.
pub(super) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let bytes = Some(bytes.trim_ascii_start()).filter(|bytes| bytes.starts_with(b"<?xml"))?;
    let Ok(Event::Decl(declaration)) = Reader::from_reader(bytes).read_event() else {
        return None;
    };
    declaration.encoder().map(Encoding::output_encoding)
}

/// The name of the first element, if the text starts as XML does.
pub(super) fn root_name(text: &str) -> Option<String> {
    let mut reader =
        Reader::from_str(Some(text.trim_start()).filter(|text| text.starts_with('<'))?);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => return Some(name(&tag)),
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// The root element. Entities that the file defines are never expanded.
pub(super) fn parse(text: &str) -> Result<Element, Error> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    let mut line = 1;
    let mut counted = 0;
    let mut parts = 0;
    loop {
        let at = (reader.buffer_position() as usize).clamp(counted, text.len());
        line = line
            + text.as_bytes()[counted..at]
                .split(|&byte| byte == b'\n')
                .count()
            - 1;
        counted = at;
        let damaged = |cause: &dyn Display| {
            Error::of_kind(
                FaultKind::Syntax,
                format!("this starts like XML, but line {line} cannot be read: {cause}"),
            )
        };
        let content = match reader.read_event().map_err(|error| damaged(&error))? {
            Event::Start(tag) => {
                limits::check_count(open.len() + 1, limits::XML_DEPTH, "levels of XML")?;
                let mut element = Element {
                    name: name(&tag),
                    line,
                    ..Element::default()
                };
                for attribute in tag.attributes().with_checks(false).take(limits::XML_PARTS) {
                    let attribute = attribute.map_err(|error| damaged(&error))?;
                    element.attributes.push((
                        attribute.key.as_ref().to_owned(),
                        resolved(&attribute.value),
                    ));
                }
                parts += 1 + element.attributes.len();
                limits::check_count(parts, limits::XML_PARTS, "XML elements and attributes")?;
                open.push(element);
                continue;
            }
            Event::End(_) => {
                let element = open.pop().unwrap_or_default();
                let Some(parent) = open.last_mut() else {
                    return Ok(element);
                };
                parent.children.push(element);
                continue;
            }
            Event::Text(text) => text.xml10_content(),
            Event::CData(text) => text.xml10_content(),
            Event::GeneralRef(name) => resolved(&format!("&{};", name.xml10_content())).into(),
            Event::Eof => {
                return Err(damaged(
                    &"the file is cut short, so save or export it again",
                ));
            }
            _ => continue,
        };
        if let Some(element) = open.last_mut() {
            element.text.push_str(&content);
        }
    }
}

fn name(tag: &BytesStart) -> String {
    tag.local_name().as_ref().to_owned()
}

/// Text with its references resolved, or as it is if one is unknown. Windows programs number dashes by their code page.
fn resolved(text: &str) -> String {
    unescape(text)
        .unwrap_or(Cow::Borrowed(text))
        .replace(['\u{96}', '\u{97}'], "-")
}
