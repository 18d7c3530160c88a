//! Plain characters for a typesetter's, without marks of emphasis or of footnotes.

pub(super) fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for (at, mark) in text.char_indices() {
        let rest = &text[at + mark.len_utf8()..];
        match mark {
            // Windows programs number dashes by their code page.
            '‐'..='―' | '−' | '\u{96}' | '\u{97}' => plain.push('-'),
            '×' => plain.push('x'),
            '’' | '‘' | '′' => plain.push('\''),
            '⁄' => plain.push('/'),
            '！'..='～' => plain.extend(char::from_u32(
                u32::from(mark) - u32::from('！') + u32::from('!'),
            )),
            'ﬀ' => plain.push_str("ff"),
            'ﬁ' => plain.push_str("fi"),
            'ﬂ' => plain.push_str("fl"),
            '_' if plain.ends_with(char::is_alphanumeric)
                && rest.starts_with(char::is_alphanumeric) =>
            {
                plain.push(mark);
            }
            '_' | '*' | '`' | '•' | '†' | '\u{AD}' | '\u{200B}' | '\u{FEFF}' => {}
            '\n' | '\t' => plain.push(mark),
            ' ' if splits_a_ligature(&plain, rest) => {}
            _ if mark.is_whitespace() || mark.is_control() => plain.push(' '),
            _ => plain.push(mark),
        }
    }
    plain
}

/// Whether a space is one that a PDF puts inside or after `fl` or `fi`, as in `Ref lexes`, `f ire` and `fl y`.
fn splits_a_ligature(before: &str, after: &str) -> bool {
    /// How whole words end, as in `staff`, `dwarf longhammer` and `of light`.
    const WORD_ENDS: [&str; 8] = ["af", "eef", "ff", "if", "ief", "lf", "of", "rf"];
    if before.ends_with("fl") || before.ends_with("fi") {
        return after.starts_with(char::is_lowercase);
    }
    let Some(stem) = before.strip_suffix('f') else {
        return false;
    };
    if !stem.ends_with(char::is_alphabetic) {
        return after.starts_with(['l', 'i']);
    }
    let stem_is_capital = stem.ends_with(char::is_uppercase);
    after.starts_with('l') && !stem_is_capital && !WORD_ENDS.iter().any(|end| before.ends_with(end))
}
