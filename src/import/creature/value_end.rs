//! Where a stat block's value ends, when a heading or prose stands between it and the next label.

use super::attack_line;
use super::entry::Field;
use super::notation::{has_word, words};
use crate::import::limits;

const LINKS: [&str; 3] = ["and", "or", "plus"];

/// A note that was made from a web page may have a heading in the middle of a line.
pub(super) fn before_heading(value: &str) -> &str {
    for (at, _) in value.match_indices('#') {
        let (before, marks) = value.split_at(at);
        let starts_a_line = before.trim_end_matches([' ', '\t']).ends_with('\n');
        if starts_a_line || marks.starts_with("##") || marks.starts_with("# ") {
            return before;
        }
    }
    value
}

/// A value ends at a blank line, unless it is plainly unfinished there or plainly goes on. Damage reduction ends in
/// words that are kept whole, so for it any line's end counts.
pub(super) fn before_prose(value: &str, field: Field) -> &str {
    let value = value.trim_start();
    let near = &value[..value.floor_char_boundary(limits::VALUE_BYTES)];
    for (at, _) in near.match_indices('\n') {
        let (before, after) = near.split_at(at);
        let follows_text = !before.trim_end_matches([' ', '\t']).ends_with('\n');
        let is_paragraph = after[1..].trim_start_matches([' ', '\t']).starts_with('\n');
        let may_end = follows_text && (is_paragraph || field == Field::Dr);
        if may_end && is_finished(before.trim_end(), field) && !goes_on(after.trim_start(), field) {
            return before.trim_end();
        }
    }
    value
}

fn is_finished(text: &str, field: Field) -> bool {
    if text.matches('(').count() > text.matches(')').count() {
        return false;
    }
    if field == Field::Dr {
        let last_word = words(text).next_back().unwrap_or_default();
        return !text.ends_with('/')
            && !has_word(last_word, &LINKS)
            && !has_word(last_word, &["cold"]);
    }
    text.ends_with([')', '.'])
}

fn goes_on(next: &str, field: Field) -> bool {
    let line = next.lines().next().unwrap_or_default();
    let first_word = line.split(' ').next().unwrap_or_default();
    if line.starts_with(char::is_lowercase)
        || line.starts_with([',', ';', '('])
        || has_word(first_word, &LINKS)
    {
        return true;
    }
    field.is_attacks() && attack_line::starts(line)
}
