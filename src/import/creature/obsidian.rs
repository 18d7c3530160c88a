//! Notes for Obsidian's Fantasy Statblocks, in its Pathfinder 1e layout: `statblock` fences, and front matter.
//!
//! Both are meant as YAML, but many real ones are not valid, so only `key: value` at the start of a line is read.

use super::convert::Converter;
use super::entry::{Entry, Field};
use super::markup::plain;
use super::notation::without_brackets;
use super::{other_games, size_line};
use crate::error::Error;
use crate::import::limits;
use crate::import::roster::{LEFT_OUT, Roster};
use crate::import::warnings::quoted;

const KEYS: [(&str, Field); 20] = [
    ("name", Field::Name),
    ("size", Field::Size),
    ("type", Field::Type),
    ("subtype", Field::Subtype),
    ("ac", Field::Ac),
    ("dr", Field::Dr),
    ("speed", Field::Speed),
    ("melee", Field::Melee),
    ("ranged", Field::Ranged),
    ("space", Field::Space),
    ("reach", Field::Reach),
    ("cmb", Field::Cmb),
    ("cmd", Field::Cmd),
    ("feats", Field::Feats),
    ("senses", Field::Senses),
    ("aura", Field::Aura),
    ("defensive_abilities", Field::Defenses),
    ("immune", Field::Immune),
    ("special_attacks", Field::SpecialAttacks),
    ("special_qualities", Field::Qualities),
];
/// The keys by which a block takes its figures from another creature.
const BORROWING: [&str; 3] = ["extends", "monster", "creature"];

/// Returns whether the text is such a note.
pub(in crate::import) fn read(text: &str, roster: &mut Roster) -> Result<bool, Error> {
    if text.len() > limits::PRINTED_BYTES {
        return Ok(false);
    }
    let (front, body) = front_matter(text);
    let mut blocks = fences(text)?;
    let is_creature = match front.get("statblock").map(str::to_lowercase).as_deref() {
        Some("inline" | "false") => false,
        Some(_) => true,
        // Such properties may only sum up a stat block that the note prints in full.
        None => {
            let has_figures = ["ac", "speed", "melee"]
                .iter()
                .any(|key| front.get(key).is_some());
            has_figures
                && front.get("size").is_some()
                && blocks.is_empty()
                && size_line::find(body).next().is_none()
        }
    };
    let name = front
        .get("name")
        .or_else(|| body.lines().find_map(|line| line.strip_prefix("# ")));
    // A fence that shows the note's own creature adds to it, and is no second one.
    let own = blocks
        .iter()
        .position(|block| block.name().is_none_or(|its| Some(its) == name));
    match own.filter(|_| is_creature).map(|own| &mut blocks[own]) {
        Some(own) => {
            own.pairs.retain(|pair| {
                !(BORROWING.contains(&pair.key.as_str()) && Some(pair.value.as_str()) == name)
            });
            own.pairs.extend(front.pairs.iter().cloned());
        }
        None if is_creature => blocks.insert(0, front.clone()),
        None => {}
    }
    let converter = Converter::new();
    for block in &blocks {
        match block.entry(name) {
            Ok(entry) => converter.add(&entry, roster)?,
            Err(cause) => roster
                .warnings
                .at(LEFT_OUT, &format!("line {}", block.line), &cause),
        }
    }
    Ok(!blocks.is_empty())
}

/// The front matter, which may be empty, and the rest of the note.
fn front_matter(text: &str) -> (Block, &str) {
    let start = text.trim_start();
    let inside = start
        .split_once('\n')
        .filter(|(first, _)| first.trim_end() == "---");
    let Some((inside, body)) = inside.and_then(|(_, rest)| rest.split_once("\n---")) else {
        return (Block::default(), text);
    };
    let line = text[..text.len() - start.len()].matches('\n').count() + 1;
    (Block::new(line, inside.lines()), body)
}

fn fences(text: &str) -> Result<Vec<Block>, Error> {
    // A fence may stand in a callout or a list, whose margin each of its lines then has.
    let is_margin = |mark: char| matches!(mark, '>' | ' ' | '\t');
    let label = |line: &str| {
        let line = Some(line.trim_start_matches(is_margin))
            .filter(|it| it.starts_with("```") || it.starts_with("~~~"));
        line.map(|line| line.trim_start_matches(['`', '~']).trim().to_lowercase())
    };
    let mut blocks = Vec::new();
    let mut lines = text.lines().zip(1..);
    while let Some((opening, number)) =
        lines.find(|(line, _)| label(line).is_some_and(|label| label == "statblock"))
    {
        limits::check_count(blocks.len() + 1, limits::ROWS, "stat blocks")?;
        let margin = &opening[..opening.len() - opening.trim_start_matches(is_margin).len()];
        let inside = lines
            .clone()
            .map(|(line, _)| line)
            .take_while(|line| label(line).is_none());
        blocks.push(Block::new(
            number,
            inside.map(|line| line.strip_prefix(margin).unwrap_or(line)),
        ));
    }
    Ok(blocks)
}

#[derive(Clone, Default)]
struct Block {
    line: usize,
    pairs: Vec<Pair>,
}

#[derive(Clone)]
struct Pair {
    /// In lower case.
    key: String,
    /// A list's items are parted by commas.
    value: String,
    line: usize,
}

impl Block {
    /// From the lines after line number `line`.
    fn new<'a>(line: usize, lines: impl Iterator<Item = &'a str>) -> Self {
        let mut pairs: Vec<Pair> = Vec::new();
        // Whether the lines are those of a `- name:` and its description, which may run on unindented.
        let mut in_prose = false;
        for (text, line) in lines.zip(line + 1..).take(limits::ROWS) {
            let is_key = |key: &str| {
                let is_sentence =
                    key.starts_with(char::is_uppercase) && key.ends_with(char::is_lowercase);
                key.chars().all(|it| it.is_alphanumeric() || it == '_')
                    && !(in_prose && is_sentence)
            };
            if let Some((key, value)) = text
                .split_once(':')
                .filter(|(key, _)| is_key(key.trim_end()))
            {
                pairs.push(Pair {
                    key: key.trim_end().to_lowercase(),
                    value: scalar(value),
                    line,
                });
                in_prose = false;
            } else if let Some(pair) = pairs
                .last_mut()
                .filter(|_| text.starts_with([' ', '\t', '-']))
            {
                let item = text.trim_start().strip_prefix("- ");
                in_prose |= item.is_some_and(|item| item.starts_with("name:"));
                if !pair.value.is_empty() {
                    pair.value.push_str(if item.is_some() { ", " } else { " " });
                }
                pair.value.push_str(&scalar(item.unwrap_or(text)));
            }
        }
        Self { line, pairs }
    }

    fn pair(&self, key: &str) -> Option<&Pair> {
        self.pairs
            .iter()
            .find(|pair| pair.key == key && !pair.value.is_empty())
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.pair(key).map(|pair| pair.value.as_str())
    }

    fn lender(&self) -> Option<&str> {
        BORROWING.iter().find_map(|key| self.get(key))
    }

    fn name(&self) -> Option<&str> {
        self.get("name").or_else(|| self.lender())
    }

    fn entry(&self, note: Option<&str>) -> Result<Entry, String> {
        if let Some(cause) = self.get("layout").and_then(other_games::of_layout) {
            return Err(cause.into());
        }
        let has_any = |keys: &[&str]| keys.iter().any(|key| self.get(key).is_some());
        if has_any(&["stats", "abilitymods", "attributes"])
            && !has_any(&["pf1e_stats", "cmb", "cmd", "melee"])
        {
            return Err("its layout is not that of Pathfinder 1e".into());
        }
        let mut entry = Entry::new(format!("line {}", self.line));
        if let Some(lender) = self.lender() {
            if self.get("size").is_none() {
                return Err(format!(
                    "it borrows its figures from {}, so import that note",
                    quoted(lender)
                ));
            }
            entry.remark(
                "what a stat block borrows from another note is left out",
                lender,
            );
        }
        for (pair, field) in KEYS
            .into_iter()
            .filter_map(|(key, field)| Some((self.pair(key)?, field)))
        {
            entry.set(
                field,
                &plain(&pair.value),
                Some(format!("line {}", pair.line)),
            );
        }
        let scores = without_brackets(&plain(self.get("pf1e_stats").unwrap_or_default()));
        entry.set(
            Field::Dex,
            scores
                .split(',')
                .nth(1)
                .unwrap_or_default()
                .trim_matches([' ', '"', '\'']),
            None,
        );
        if entry.get(Field::Name).is_none() {
            entry.set(
                Field::Name,
                &plain(self.lender().or(note).unwrap_or("Creature")),
                None,
            );
            entry.remark("the name is a guess, since the stat block has none", "");
        }
        Ok(entry)
    }
}

/// A value without YAML's quotes, list brackets, comment, or mark of a folded text.
fn scalar(value: &str) -> String {
    let value = value.trim();
    let inside = |open: char, close: char| value.strip_prefix(open)?.strip_suffix(close);
    match (inside('"', '"'), inside('\'', '\''), inside('[', ']')) {
        (Some(text), ..) => serde_json::from_str(value).unwrap_or_else(|_| text.to_owned()),
        (_, Some(text), _) => text.replace("''", "'"),
        (.., Some(list)) if !list.starts_with('[') => list.replace('"', ""),
        _ if ["|", "|-", ">", ">-", "~"].contains(&value) => String::new(),
        _ => value.split(" # ").next().unwrap_or_default().to_owned(),
    }
}
