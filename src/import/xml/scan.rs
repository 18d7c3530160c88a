//! What must be known of XML before its tree is built. `roxmltree` reads only a whole document in UTF-8, and takes any
//! memory and time that it needs, so these read a stream.

use std::collections::HashSet;

use encoding_rs::Encoding;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::{damaged, line_at};
use crate::error::Error;
use crate::import::limits;

/// The encoding that an XML declaration names. One that can be read as ASCII is not UTF-16, whatever it says.
pub(in crate::import) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let bytes = bytes.trim_ascii_start();
    if !bytes.starts_with(b"<?xml") {
        return None;
    }
    let Ok(Event::Decl(declaration)) = Reader::from_reader(bytes).read_event() else {
        return None;
    };
    declaration.encoder().map(Encoding::output_encoding)
}

/// The name of the first element, if the text starts as XML does.
pub(in crate::import) fn root_name(text: &str) -> Option<String> {
    let text = text.trim_start();
    if !text.starts_with('<') {
        return None;
    }
    let mut reader = Reader::from_str(text);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => {
                return Some(tag.local_name().as_ref().to_owned());
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// Adds the document's elements, attributes and comments to `parts`. Returns the offset at which its root starts.
pub(super) fn check_limits(text: &str, parts: &mut usize) -> Result<usize, Error> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut root_start = None;
    let mut depth = 0_usize;
    let mut prefixes = HashSet::new();
    loop {
        let offset = reader.buffer_position() as usize;
        match reader.read_event() {
            Ok(Event::Start(tag)) => {
                root_start.get_or_insert(offset);
                depth += 1;
                limits::check_count(depth, limits::XML_DEPTH, "levels of XML")?;
                *parts += 1 + count_attributes(&tag, &mut prefixes)?;
            }
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::Text(_) | Event::GeneralRef(_)) => {}
            Ok(Event::Eof) => break,
            Ok(_) => *parts += 1,
            Err(cause) => return Err(damaged(line_at(text, offset), cause)),
        }
        limits::check_count(*parts, limits::XML_PARTS, "XML elements and attributes")?;
    }
    match root_start {
        Some(start) if depth == 0 => Ok(start),
        _ => Err(damaged(
            line_at(text, text.len()),
            "the file is cut short, so save or export it again",
        )),
    }
}

/// The tree compares each attribute with the others of its element, and copies the namespaces for each that adds one.
fn count_attributes(tag: &BytesStart, prefixes: &mut HashSet<String>) -> Result<usize, Error> {
    let mut count = 0;
    // The tree stops at a damaged attribute too, and says what is wrong with it.
    for attribute in tag.attributes().with_checks(false).map_while(Result::ok) {
        count += 1;
        limits::check_count(
            count,
            limits::XML_ATTRIBUTES,
            "attributes of one XML element",
        )?;
        if let Some(prefix) = attribute.key.as_ref().strip_prefix("xmlns:") {
            prefixes.insert(prefix.to_owned());
            limits::check_count(prefixes.len(), limits::XML_NAMESPACES, "XML namespaces")?;
        }
    }
    Ok(count)
}
