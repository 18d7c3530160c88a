//! The answers that hold a list or a table.

use std::fmt::Write;

use armspan::{
    AttackAnswer, CheckAnswer, Edit, Finding, Length, MoveAnswer, RangeAnswer, Reachable, Rule,
    RulesAnswer, SizeAnswer, SizeRow, Square,
};

use super::layout::{BOLD, DIM, PAGE, columns, heading, paragraph, reasons, titles};
use crate::waypoint::Waypoint;

/// The verdict has the first.
pub fn remedies(answer: &AttackAnswer) -> String {
    if let Some(better) = &answer.better {
        return paragraph(&format!("It could {}.", better.text));
    }
    let changes: Vec<&str> = answer
        .remedies
        .iter()
        .skip(1)
        .map(|remedy| remedy.text.as_str())
        .collect();
    if changes.is_empty() {
        String::new()
    } else {
        paragraph(&format!("Or {}.", changes.join("; or ")))
    }
}

/// As `--path` takes it. The height of the feet is given where it changes, and for one that `flies`, at the start.
pub fn path(path: &[Square], heights: &[Length], parts: &[Option<Square>], flies: bool) -> String {
    if path.len() < 2 {
        return String::new();
    }
    let mut told = Vec::new();
    let mut last = Some(Length::ZERO).filter(|_| !flies);
    for (place, &at) in path.iter().enumerate() {
        let feet = heights
            .get(place)
            .copied()
            .filter(|&feet| Some(feet) != last);
        last = feet.or(last);
        let part = parts.get(place).copied().flatten();
        told.push(Waypoint { at, feet, part }.to_string());
    }
    paragraph(&format!("path {}", told.join(" ")))
}

pub fn route(answer: &MoveAnswer) -> String {
    let flies = answer
        .edits
        .iter()
        .any(|edit| matches!(edit, Edit::Altitude { .. }));
    path(&answer.path, &answer.path_ft, &answer.path_parts, flies)
}

pub fn squares(label: &str, squares: &[Square]) -> String {
    let squares: Vec<String> = squares.iter().map(ToString::to_string).collect();
    if squares.is_empty() {
        String::new()
    } else {
        paragraph(&format!("{label} {}", squares.join(" ")))
    }
}

pub fn range(answer: &RangeAnswer) -> String {
    let mut places: Vec<&Reachable> = answer.places.iter().collect();
    let rank = |place: &Reachable| match place.safe_ft {
        Some(cost) => (0, cost, "safe"),
        None if place.safe_step => (1, place.cost_ft, "safe as a 5-ft step"),
        None => (2, place.cost_ft, "provokes"),
    };
    places.sort_by_key(|place| rank(place));
    let line = |alike: &[&Reachable]| {
        let (_, cost, kind) = rank(alike[0]);
        let squares = alike.iter().map(|place| place.at.to_string());
        paragraph(&format!(
            "{cost}, {kind}: {}",
            squares.collect::<Vec<_>>().join(" ")
        ))
    };
    places
        .chunk_by(|a, b| rank(a) == rank(b))
        .map(line)
        .collect()
}

pub fn check(answer: &CheckAnswer) -> String {
    let findings = |found: &[Finding]| reasons(found.iter().map(|finding| &finding.reason));
    let pairs = |pairs: &[[String; 2]], verb: &str| -> String {
        let line = |alike: &[[String; 2]]| {
            let targets: Vec<&str> = alike.iter().map(|[_, target]| target.as_str()).collect();
            paragraph(&format!("{} {verb} {}", alike[0][0], targets.join(", ")))
        };
        pairs.chunk_by(|a, b| a[0] == b[0]).map(line).collect()
    };
    let sections = [
        ("Problems", findings(&answer.problems)),
        ("Advice", findings(&answer.advice)),
        ("Threats", pairs(&answer.threats, "threatens")),
        ("Flanks", pairs(&answer.flanks, "flanks")),
    ];
    let filled = sections.into_iter().filter(|(_, body)| !body.is_empty());
    filled
        .map(|(title, body)| format!("{BOLD}{title}{BOLD:#}\n{body}"))
        .collect::<Vec<_>>()
        .join("\n")
}

pub fn sizes(answer: &SizeAnswer) -> String {
    if answer.row.is_some() {
        return String::new();
    }
    let names = [
        "size",
        "space",
        "reach",
        "attack, AC",
        "maneuvers",
        "Stealth",
        "Fly",
        "per square",
        "flying",
    ];
    let row = |row: &SizeRow| {
        let has_twin = answer
            .sizes
            .iter()
            .filter(|other| other.size == row.size)
            .count()
            > 1;
        let name = if has_twin {
            format!("{} ({})", row.size, row.shape)
        } else {
            row.size.to_string()
        };
        let modifiers = [row.attack, row.maneuver, row.stealth, row.fly]
            .map(|modifier| format!("{modifier:+}"));
        let crowds = [row.per_square, row.per_square_flying].map(|most| {
            if most > 1 {
                most.to_string()
            } else {
                String::new()
            }
        });
        [name, row.space_ft.to_string(), row.reach_ft.to_string()]
            .into_iter()
            .chain(modifiers)
            .chain(crowds)
            .collect()
    };
    columns(
        &[titles(&names)]
            .into_iter()
            .chain(answer.sizes.iter().map(row))
            .collect::<Vec<_>>(),
    )
}

/// The keys are TOML, ready to paste under `[house]`.
pub fn rules(answer: &RulesAnswer) -> String {
    let mut keys = String::new();
    for key in &answer.keys {
        let setting = format!("{} = {}", key.key, key.value);
        let house = if key.house { " (house rule)" } else { "" };
        let _ = writeln!(
            keys,
            "{setting:36} {DIM}# {}: {}{house}{DIM:#}",
            key.rule, key.help
        );
    }
    if let Some(rule) = &answer.rule {
        let keys = if keys.is_empty() {
            keys
        } else {
            format!("\n# Under `{}`, for [house]:\n{keys}", answer.rules)
        };
        return format!("{}\n{}\n{keys}", heading(&answer.verdict, None), rule.text);
    }
    let ids: Vec<&str> = Rule::ALL.iter().map(|rule| rule.word()).collect();
    let options = textwrap::Options::new(PAGE)
        .initial_indent("# ")
        .subsequent_indent("# ");
    let index = textwrap::fill(
        &format!("`armspan rules ID` explains a rule: {}", ids.join(", ")),
        options.word_splitter(textwrap::WordSplitter::NoHyphenation),
    );
    format!(
        "# {} Paste any line under [house] and change it.\n{keys}\n{index}\n",
        answer.verdict
    )
}
