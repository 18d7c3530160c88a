//! Pasted stat blocks, Pathfinder 1e and 3.5: where each starts, what it is called, and which column is whose.

use super::convert::Converter;
use super::entry::{Entry, Field};
use super::heading::{self, Heading};
use super::labels::{self, Label, Role};
use super::markup::{self, SourceLines};

use super::size_line::{self, SizeLine};
use super::{other_games, reach, value_end, wiki};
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
    lines: &'a SourceLines,
}

/// One stat block, which has a size line for each of its columns.
struct Block<'a> {
    columns: &'a [SizeLine],
    heading: Option<Heading>,
    labels: Vec<&'a Label>,
    end: usize,
}

/// Returns whether the text holds any stat block.
pub(in crate::import) fn read(source: &str, roster: &mut Roster) -> Result<bool, Error> {
    limits::check_count(
        source.len(),
        limits::PRINTED_BYTES,
        "bytes for text with no table header",
    )?;
    limits::check_count(
        source.lines().count(),
        limits::PRINTED_LINES,
        "lines for text with no table header",
    )?;
    let print = markup::page(source);
    let (tables, text) = &wiki::take(&print, &mut roster.warnings)?;
    let page = Page {
        text,
        labels: labels::find(text),
        line_ends: text.match_indices('\n').map(|it| it.0).collect(),
        lines: &print.lines,
    };
    let size_lines = page.size_lines();
    let first_start = size_lines
        .first()
        .map_or(text.len(), |columns| columns[0].start);
    page.report_strays(
        &labels::without_asides(page.labels_in(0, first_start)),
        roster,
    );

    let converter = Converter::new();
    let mut tables_left = tables.iter().peekable();
    for (index, columns) in size_lines.iter().enumerate() {
        let first_line = page.line(columns[0].start);
        while let Some((_, entry)) = tables_left.next_if(|(line, _)| *line <= first_line) {
            converter.add(entry, roster)?;
        }
        let block = page.block(&size_lines, index, roster);
        page.add(&block, &converter, roster)?;
    }
    for (_, entry) in tables_left {
        converter.add(entry, roster)?;
    }
    Ok(!size_lines.is_empty() || !tables.is_empty())
}

impl Page<'_> {
    fn line(&self, at: usize) -> usize {
        self.line_ends.partition_point(|&end| end < at)
    }

    fn place(&self, at: usize) -> String {
        self.lines.place(self.line(at))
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
    fn size_lines(&self) -> Vec<Vec<SizeLine>> {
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

    /// The block that starts at one of `size_lines`. Any figures of another before the next are reported.
    fn block<'a>(
        &'a self,
        size_lines: &'a [Vec<SizeLine>],
        index: usize,
        roster: &mut Roster,
    ) -> Block<'a> {
        let start = size_lines[index][0].start;
        let mut end = self.text.len();
        let mut next_heading = None;
        if let Some(next) = size_lines.get(index + 1) {
            end = next[0].start;
            next_heading = self.heading(start, end);
        }
        let mut labels = labels::without_asides(self.labels_in(start, end));
        // The first label is this block's own; any later one that opens a block belongs to another.
        if labels
            .first()
            .is_some_and(|first| first.role == Role::Opens)
            && let Some(stray) = labels[1..]
                .iter()
                .position(|label| label.role == Role::Opens)
        {
            self.report_strays(&labels.split_off(stray + 1), roster);
        }
        if let Some(prose) = labels.iter().position(|label| label.role == Role::Closes) {
            labels.truncate(prose);
        }
        let floor = match index.checked_sub(1) {
            Some(previous) => size_lines[previous][0].text.end.min(start),
            None => 0,
        };
        Block {
            columns: &size_lines[index],
            heading: self.heading(floor, start),
            labels,
            end: next_heading.map_or(end, |heading| heading.line.start),
        }
    }

    fn add(&self, block: &Block, converter: &Converter, roster: &mut Roster) -> Result<(), Error> {
        let start = block.columns[0].start;
        let place = self.place(start);
        let top = block
            .heading
            .as_ref()
            .map_or(start, |heading| heading.line.start);
        if let Some(cause) =
            other_games::of_block(&self.text[top..block.end.max(top)], &block.labels)
        {
            roster.warnings.at(LEFT_OUT, &place, cause);
            return Ok(());
        }
        for column in 0..block.columns.len() {
            match self.entry(block, column, &mut roster.warnings) {
                Ok(entry) => converter.add(&entry, roster)?,
                Err(cause) => roster.warnings.at(LEFT_OUT, &place, cause),
            }
        }
        if block
            .heading
            .as_ref()
            .is_none_or(|heading| heading.is_guessed)
        {
            roster.warnings.at(heading::GUESSED, &place, "");
        }
        Ok(())
    }

    /// An entry with the name and the size line of one column.
    fn titled(&self, block: &Block, column: usize) -> Entry {
        let count = block.columns.len();
        let size = &block.columns[column].text;
        let mut entry = Entry::new(self.place(size.start));
        if let Some(heading) = &block.heading {
            let names = &self.text[heading.line.clone()];
            entry.set(
                Field::Name,
                heading::name(cell(names, column, count).unwrap_or(names)),
                None,
            );
        }
        entry.set(Field::Name, "Creature", None);
        let next = match block.columns.get(column + 1) {
            Some(next) => Some(next.start),
            None => block.labels.first().map(|label| label.start),
        };
        // A long list of subtypes may wrap, so a lone size line runs to the first label.
        let end = next
            .filter(|&next| count == 1 || next < size.end)
            .unwrap_or(size.end);
        entry.set(
            Field::Size,
            &self.text[size.start..end.max(size.start)],
            None,
        );
        entry
    }

    fn entry(
        &self,
        block: &Block,
        column: usize,
        warnings: &mut Warnings,
    ) -> Result<Entry, &'static str> {
        let count = block.columns.len();
        let mut entry = self.titled(block, column);
        let mut follows_attacks = false;
        for label in &block.labels {
            // Character builders repeat `Melee` for each weapon. Further down, the word is only prose.
            let is_repeat = follows_attacks;
            follows_attacks = matches!(label.role, Role::Holds(field) if field.is_attacks());
            let Role::Holds(field) = label.role else {
                continue;
            };
            let end = label.value.end.min(block.end).max(label.value.start);
            let mut row = value_end::before_heading(&self.text[label.value.start..end]);
            if count == 1 {
                row = value_end::before_prose(row, field);
            }
            let place = self.place(label.start);
            match cell(row, column, count) {
                Some(value) if field == Field::Space && is_cut_short(&entry, value) => {
                    entry.remark(
                        "a Tiny space of 2 ft is taken for 2-1/2 ft, which Hero Lab cuts short",
                        value,
                    );
                    entry.set(field, "2-1/2 ft.", Some(place));
                }
                Some(value) if is_repeat => entry.add(field, value, Some(place)),
                Some(value) => entry.set(field, value, Some(place)),
                None if field.is_searched() => warnings.at(NO_COLUMNS, &place, &quoted(row)),
                None => return Err("its columns are not set apart by tabs"),
            }
        }
        Ok(entry)
    }
}

fn is_cut_short(entry: &Entry, space: &str) -> bool {
    entry.get(Field::Size).and_then(size_line::size) == Some(Size::Tiny)
        && reach::leading_length(space).is_some_and(|(space, _)| space == Length::feet(2))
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
