//! The text that Markdown shows.
//!
//! Each line is parsed alone. Most pastes are no Markdown, and must keep the lines, tabs and margins that it ignores.

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

/// The parser takes some fifty bytes for each mark, so a longer line is left as it is.
const LONGEST_LINE: usize = 1_000_000;

pub(super) fn text(source: &str) -> String {
    let mut text = String::with_capacity(source.len());
    for line in source.split_inclusive('\n') {
        let content = line.trim();
        let has_marks =
            content.starts_with(['#', '>', '-', '*', '`', '~']) || content.contains(['[', '\\']);
        if !has_marks || content.len() > LONGEST_LINE {
            text += line;
            continue;
        }
        let start = line.len() - line.trim_start().len();
        text += &line[..start];
        write_line(content, &mut text);
        text += &line[start + content.len()..];
    }
    text
}

fn write_line(line: &str, text: &mut String) {
    let mut in_picture = false;
    let mut shows_path = false;
    for (event, span) in Parser::new_ext(line, Options::ENABLE_WIKILINKS).into_offset_iter() {
        match event {
            Event::Start(Tag::Heading { .. }) => *text += "# ",
            Event::Start(Tag::Item) => *text += mistaken_for_a_bullet(&line[span]),
            Event::Start(Tag::Image { .. }) => in_picture = true,
            Event::End(TagEnd::Image) => in_picture = false,
            Event::Start(Tag::Link { link_type, .. }) => {
                shows_path = link_type == LinkType::WikiLink { has_pothole: false };
            }
            Event::End(TagEnd::Link) => shows_path = false,
            Event::Text(_) if in_picture => {}
            Event::Text(path) if shows_path => {
                *text += path.rsplit(['/', '#']).next().unwrap_or_default();
            }
            Event::Text(words)
            | Event::Code(words)
            | Event::Html(words)
            | Event::InlineHtml(words) => {
                text.extend(words.split('\n'));
            }
            _ => {}
        }
    }
}

/// The mark of a list's item if it is part of a figure, as it is where a line wraps before `- 1` or `12) plus`.
fn mistaken_for_a_bullet(item: &str) -> &str {
    let item = item.trim_start();
    let (mark, rest) = item.split_at(item.find(' ').map_or(item.len(), |space| space + 1));
    let is_figure =
        mark.starts_with(char::is_numeric) || rest.is_empty() || rest.starts_with(char::is_numeric);
    if is_figure { mark } else { "" }
}

/// A note with blank lines for its front matter: lines of `key: value` between two of `---`.
pub(super) fn without_front_matter(note: &str) -> String {
    let parts = note
        .strip_prefix("---\n")
        .and_then(|rest| rest.split_once("\n---\n"));
    match parts {
        Some((inside, body)) if inside.lines().all(is_data) => {
            "\n".repeat(inside.matches('\n').count() + 3) + body
        }
        _ => note.to_owned(),
    }
}

fn is_data(line: &str) -> bool {
    let has_key = line
        .split_once(':')
        .is_some_and(|(key, _)| !key.contains(' '));
    has_key || line.is_empty() || line.starts_with([' ', '\t', '-'])
}
