//! Pasted stat blocks, Pathfinder 1e and 3.5: where each starts, what it is called, and which column is whose.

use super::convert::Converter;
use super::entry::{Entry, Field};
use super::heading::{self, Heading};
use super::labels::{self, Label, Role};
use super::notation::plain;
use super::size_line::{self, SizeLine};
use super::{markup, reach, wiki};
use crate::error::Error;
use crate::import::limits;
use crate::import::roster::{LEFT_OUT, Roster};
use crate::import::warnings::{Warnings, quoted};
use crate::units::{Length, Size};

/// How far the first label may stand after the size line.
const NEAR: usize = 1_000;
const NO_SIZE_LINE: &str =
    "a stat block is left out, since it has no size line such as `CE Large humanoid`";
const NO_COLUMNS: &str = "a row is left out, since its columns are not set apart by tabs";

struct Page<'a> {
    text: &'a str,
    labels: Vec<Label>,
    line_ends: Vec<usize>,
}

/// Returns whether the text holds any stat block.
pub(in crate::import) fn read(text: &str, roster: &mut Roster) -> Result<bool, Error> {
    limits::check_count(
        text.len(),
        limits::PRINTED_BYTES,
        "bytes for text with no table header",
    )?;
    let (front_matter, body) = text.split_at(markup::front_matter(text));
    let text = "\n".repeat(front_matter.matches('\n').count()) + &plain(body);
    let (tables, text) = &wiki::take(&text, &mut roster.warnings)?;
    let mut tables_left = tables.iter().peekable();
    let page = Page {
        text,
        labels: labels::find(text),
        line_ends: text.match_indices('\n').map(|it| it.0).collect(),
    };
    let blocks = page.blocks();
    let converter = Converter::new();
    let start_of = |index: usize| {
        blocks
            .get(index)
            .map_or(text.len(), |columns| columns[0].start)
    };
    page.report_strays(
        &labels::without_asides(page.labels_in(0, start_of(0))),
        roster,
    );
    for (index, columns) in blocks.iter().enumerate() {
        while let Some((_, entry)) =
            tables_left.next_if(|(line, _)| *line <= page.line(start_of(index)))
        {
            converter.add(entry, roster)?;
        }
        let labels = labels::without_asides(page.labels_in(start_of(index), start_of(index + 1)));
        // The first label is this block's own; any later one that opens a block belongs to another.
        let next_block = labels
            .iter()
            .skip(1)
            .position(|label| label.role == Role::Opens)
            .map(|at| at + 1);
        let (own, strays) = labels.split_at(
            next_block
                .filter(|_| labels[0].role == Role::Opens)
                .unwrap_or(labels.len()),
        );
        page.report_strays(strays, roster);
        let own = &own[..own
            .iter()
            .position(|label| label.role == Role::Closes)
            .unwrap_or(own.len())];
        let place = page.place(start_of(index));
        if own.iter().any(|label| label.role == Role::Foreign)
            && own.iter().all(|label| !is_third_edition(label))
        {
            roster.warnings.at(
                LEFT_OUT,
                &place,
                "it looks like a stat block of 5th edition or Starfinder",
            );
            continue;
        }
        let floor = index.checked_sub(1).map_or(0, |previous| {
            blocks[previous][0].text.end.min(start_of(index))
        });
        let heading = page.heading(floor, start_of(index));
        let end = page
            .heading(start_of(index), start_of(index + 1))
            .filter(|_| index + 1 < blocks.len());
        let end = end.map_or(start_of(index + 1), |heading| heading.line.start);
        for column in 0..columns.len() {
            match page.entry(
                columns,
                column,
                heading.as_ref(),
                own,
                end,
                &mut roster.warnings,
            ) {
                Ok(entry) => converter.add(&entry, roster)?,
                Err(cause) => roster.warnings.at(LEFT_OUT, &place, cause),
            }
        }
        if heading.is_none_or(|heading| heading.is_guessed) {
            roster.warnings.at(heading::GUESSED, &place, "");
        }
    }
    tables_left.try_for_each(|(_, entry)| converter.add(entry, roster))?;
    Ok(!blocks.is_empty() || !tables.is_empty())
}

fn is_third_edition(label: &Label) -> bool {
    matches!(
        label.role,
        Role::Holds(Field::SpaceAndReach | Field::Grapple | Field::Cmb)
    )
}

impl Page<'_> {
    fn line(&self, at: usize) -> usize {
        self.line_ends.partition_point(|&end| end < at)
    }

    fn place(&self, at: usize) -> String {
        format!("line {}", self.line(at) + 1)
    }

    fn labels_in(&self, start: usize, end: usize) -> &[Label] {
        let first = |at: usize| self.labels.partition_point(|label| label.start < at);
        &self.labels[first(start)..first(end.max(start))]
    }

    fn report_strays(&self, labels: &[&Label], roster: &mut Roster) {
        for label in labels.iter().filter(|label| label.role == Role::Opens) {
            roster
                .warnings
                .at(NO_SIZE_LINE, &self.place(label.start), "");
        }
    }

    /// The size lines of each stat block: one for each of its columns.
    fn blocks(&self) -> Vec<Vec<SizeLine>> {
        let mut blocks: Vec<(usize, Vec<SizeLine>)> = Vec::new();
        for size in size_line::find(self.text) {
            let Some(next) = self
                .labels_in(size.text.start, size.text.start + NEAR)
                .first()
            else {
                continue;
            };
            let is_block = match next.role {
                Role::Opens => true,
                Role::Follows
                | Role::Holds(
                    Field::Senses | Field::Ac | Field::Speed | Field::Space | Field::SpaceAndReach,
                ) => size.stands_out,
                Role::Holds(Field::Reach | Field::Melee) => {
                    size.stands_out && next.start <= size.text.end + 2
                }
                _ => false,
            };
            match blocks.last_mut() {
                _ if !is_block => {}
                // Of several lines before one label the last is the size line, since a name may read like one.
                Some((label, columns)) if *label == next.start => {
                    let has_alignment = size.start < size.text.start;
                    if has_alignment || self.line(columns[0].start) != self.line(size.start) {
                        columns.clear();
                    }
                    columns.push(size);
                }
                _ => blocks.push((next.start, vec![size])),
            }
        }
        blocks.into_iter().map(|(_, columns)| columns).collect()
    }

    /// The name of the stat block whose size line is at `end`, below the last figure of the one before.
    fn heading(&self, floor: usize, end: usize) -> Option<Heading> {
        let figures = self
            .labels_in(floor, end)
            .iter()
            .rev()
            .find(|label| matches!(label.role, Role::Holds(_)));
        heading::find(
            self.text,
            figures.map_or(floor, |label| label.value.start).min(end)..end,
        )
    }

    fn entry(
        &self,
        columns: &[SizeLine],
        column: usize,
        heading: Option<&Heading>,
        labels: &[&Label],
        end: usize,
        warnings: &mut Warnings,
    ) -> Result<Entry, &'static str> {
        let size = &columns[column].text;
        let mut entry = Entry::new(self.place(size.start));
        let names = heading.map_or("", |heading| &self.text[heading.line.clone()]);
        let name = heading::name(cell(names, column, columns.len()).unwrap_or(names));
        entry.set(Field::Name, name, None);
        entry.set(Field::Name, "Creature", None);
        let next = columns
            .get(column + 1)
            .map(|next| next.start)
            .or(labels.first().map(|label| label.start));
        // A long list of subtypes may wrap, so a lone size line runs to the first label.
        let size_end = next
            .filter(|&next| columns.len() == 1 || next < size.end)
            .unwrap_or(size.end);
        entry.set(
            Field::Size,
            &self.text[size.start..size_end.max(size.start)],
            None,
        );
        let mut follows_attacks = false;
        for label in labels {
            // Character builders repeat `Melee` for each weapon. Further down, the word is only prose.
            let is_repeat = follows_attacks;
            follows_attacks = matches!(label.role, Role::Holds(field) if field.is_attacks());
            if let Role::Holds(field) = label.role {
                let value =
                    &self.text[label.value.start..label.value.end.min(end).max(label.value.start)];
                let value = if columns.len() > 1 {
                    value
                } else {
                    first_paragraph(value)
                };
                let place = self.place(label.start);
                match cell(value, column, columns.len()) {
                    Some(value) if field == Field::Space && is_cut_short(&entry, value) => {
                        entry.remark(
                            "a Tiny space of 2 ft is taken for 2-1/2 ft, which Hero Lab cuts short",
                            value,
                        );
                        entry.set(field, "2-1/2 ft.", Some(place));
                    }
                    Some(value) if is_repeat => entry.add(field, value, Some(place)),
                    Some(value) => entry.set(field, value, Some(place)),
                    None if field.is_searched() => warnings.at(NO_COLUMNS, &place, &quoted(value)),
                    None => return Err("its columns are not set apart by tabs"),
                }
            }
        }
        Ok(entry)
    }
}

fn is_cut_short(entry: &Entry, space: &str) -> bool {
    entry.get(Field::Size).and_then(size_line::size) == Some(Size::Tiny)
        && reach::leading_length(space).is_some_and(|(space, _)| space == Length::feet(2))
}

/// A value ends at a blank line, unless it is plainly unfinished there.
fn first_paragraph(value: &str) -> &str {
    let value = value.trim_start();
    let mut ends = value
        .match_indices("\n\n")
        .map(|(at, _)| value[..at].trim_end())
        .take(20);
    let is_finished = |text: &&str| {
        text.ends_with([')', '.']) && text.matches('(').count() <= text.matches(')').count()
    };
    ends.find(is_finished).unwrap_or(value)
}

/// One column's part of a row. A value that spans the table stands for every column.
fn cell(row: &str, column: usize, columns: usize) -> Option<&str> {
    if columns == 1 {
        return Some(row);
    }
    let row = row.trim_matches([' ', '\n']);
    let cells: Vec<&str> = if row.contains('\t') {
        row.strip_prefix('\t').unwrap_or(row).split('\t').collect()
    } else {
        row.split("  ")
            .filter(|cell| !cell.trim().is_empty())
            .collect()
    };
    match cells[..] {
        [spanning] if row.starts_with('\t') => Some(spanning),
        _ => cells
            .get(column)
            .copied()
            .filter(|_| cells.len() >= columns),
    }
}
