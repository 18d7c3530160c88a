//! Stops the build if a file of `rulesets/` has a key that no setting declares. It runs in the compiler, where there is
//! no TOML parser and no iterator.

use super::Stock;
use crate::rules::RuleSet;

/// A key is the word before an ` = ` that is outside a comment and does not open a table.
pub(super) const fn assert_keys_are_known(toml: &str) {
    let text = toml.as_bytes();
    let mut word = 0;
    let mut at = 0;
    let mut in_comment = false;
    while at + 3 < text.len() {
        in_comment = text[at] == b'#' || (in_comment && text[at] != b'\n');
        if !in_comment && text[at + 1] == b'=' && text[at + 3] != b'{' {
            let key = toml.split_at(at).0.split_at(word).1;
            assert!(
                is_among(key, RuleSet::KEYS) || is_among(key, &[Stock::KEYS]),
                "{}",
                key
            );
        }
        at += 1;
        if text[at - 1].is_ascii_whitespace() {
            word = at;
        }
    }
}

const fn is_among(key: &str, mut groups: &[&[&str]]) -> bool {
    while let [group, later @ ..] = groups {
        let mut keys = *group;
        while let [known, rest @ ..] = keys {
            if known.len() == key.len() && known.eq_ignore_ascii_case(key) {
                return true;
            }
            keys = rest;
        }
        groups = later;
    }
    false
}
