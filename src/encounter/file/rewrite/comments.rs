//! Keeping comments in their place. The editor stores each in front of whatever follows it, though it may be about what
//! came before, or about the whole file.

use toml_edit::{DocumentMut, Item, RawString, Table};

use crate::encounter::file::comments_in;

/// The comments in some TOML, one to a line.
pub(super) fn lines_of(text: &str) -> String {
    comments_in(text)
        .flat_map(|comment| [comment, "\n"])
        .collect()
}

pub(super) fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

/// The whole lines of a prefix, without the indent of what follows.
pub(super) fn whole_lines(prefix: &str) -> &str {
    &prefix[..prefix.rfind('\n').map_or(0, |end| end + 1)]
}

/// Splits what stands above a heading after its last blank line. Only the second part is about the heading.
pub(super) fn split(prefix: &str) -> (&str, &str) {
    let attached = whole_lines(prefix)
        .split_inclusive('\n')
        .rev()
        .take_while(|line| !line.trim().is_empty());
    prefix.split_at(whole_lines(prefix).len() - attached.map(str::len).sum::<usize>())
}

/// Lines of comment whose holder is gone, each with the position of the heading that they came under.
#[derive(Default)]
pub(super) struct Strays(Vec<(isize, String)>);

impl Strays {
    pub fn keep(&mut self, position: isize, lines: &str) {
        if lines.contains('#') {
            self.0.push((position, format!("{}\n", lines.trim_end())));
        }
    }

    /// Puts each in front of the next heading that remains, or at the end of the file.
    pub fn settle(mut self, document: &mut DocumentMut) {
        let mut positions = Vec::new();
        let mut last = (0, false);
        each_heading(document.as_table_mut(), &mut 0, &mut |table, position| {
            positions.extend(table.position());
            last = last.max((position, table.position().is_none()));
        });
        positions.sort_unstable();
        self.0.sort_by_key(|&(position, _)| position);
        let mut above = std::collections::HashMap::<Option<isize>, String>::new();
        for (position, lines) in self.0 {
            let next = positions.get(positions.partition_point(|&other| other <= position));
            above.entry(next.copied()).or_default().push_str(&lines);
        }
        let mut end = above.remove(&None).unwrap_or_default() + raw(Some(document.trailing()));
        each_heading(document.as_table_mut(), &mut 0, &mut |table, position| {
            // The last comments of the file stay with the last table that the user wrote.
            let lines =
                if table.position().is_none() && (position, true) == last && end.contains('#') {
                    format!("{}\n\n", std::mem::take(&mut end).trim_end())
                } else if let Some(lines) = above.remove(&table.position()) {
                    lines + raw(table.decor().prefix())
                } else {
                    return;
                };
            table.decor_mut().set_prefix(lines);
        });
        document.set_trailing(end);
    }
}

/// Takes the comments that open a file with no keys above its first heading, so that a new key can go below them.
pub(super) fn take_head(document: &mut DocumentMut, gains_key: bool) -> String {
    if document.is_empty() {
        let head = raw(Some(document.trailing())).to_owned();
        document.set_trailing("");
        return if head.is_empty() || head.ends_with('\n') {
            head
        } else {
            head + "\n"
        };
    }
    let mut head = String::new();
    let mut first = None;
    if document.get_values().is_empty() {
        each_heading(document.as_table_mut(), &mut 0, &mut |_, position| {
            first = Some(position.min(first.unwrap_or(position)));
        });
        each_heading(document.as_table_mut(), &mut 0, &mut |table, position| {
            if Some(position) == first {
                let prefix = raw(table.decor().prefix()).to_owned();
                // An editor looks for its `#:schema` line at the very top.
                let cut = if prefix.contains("#:") {
                    whole_lines(&prefix).len()
                } else {
                    split(&prefix).0.len()
                };
                prefix[..cut].clone_into(&mut head);
                table.decor_mut().set_prefix(format!(
                    "{}{}",
                    if gains_key { "\n" } else { "" },
                    &prefix[cut..]
                ));
            }
        });
    }
    head
}

/// Lets a table and those inside it be written wherever their parent now has them.
pub(super) fn unpin(table: &mut Table) {
    table.set_position(None);
    each_heading(table, &mut 0, &mut |inner, _| inner.set_position(None));
}

/// Visits the tables inside `parent` that have a heading. A new one has the position of the one visited before it.
fn each_heading(
    parent: &mut Table,
    position: &mut isize,
    visit: &mut dyn FnMut(&mut Table, isize),
) {
    for (_, item) in parent.iter_mut() {
        let tables = match item {
            Item::Table(table) => vec![table],
            Item::ArrayOfTables(tables) => tables.iter_mut().collect(),
            _ => Vec::new(),
        };
        for table in tables {
            if !table.is_dotted() && (!table.is_implicit() || !table.get_values().is_empty()) {
                *position = table.position().unwrap_or(*position);
                visit(table, *position);
            }
            each_heading(table, position, visit);
        }
    }
}
