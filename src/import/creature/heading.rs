//! A stat block's name, among the lines of class, source and flavour that stand above its figures.

use std::ops::Range;

use super::notation::{after, after_word, has_word, without_brackets, words};
use super::{labels, size_line};

pub(super) const GUESSED: &str = "the name is a guess, since it has no line of its own";
/// How far above the figures the name may stand.
const NEAR: usize = 3_000;
const GENDERS: [&str; 3] = ["male", "female", "nonbinary"];
/// Those of players, whose names stand above them.
const RACES: [&str; 8] = [
    "aasimar", "dwarf", "elf", "gnome", "half", "halfling", "human", "tiefling",
];

#[rustfmt::skip]
const CLASSES: [&str; 66] = [
    "adept", "alchemist", "antipaladin", "arcanist", "aristocrat", "assassin", "barbarian", "bard", "bloodrager", "brawler",
    "cavalier", "cleric", "commoner", "druid", "expert", "fighter", "gunslinger", "hunter", "inquisitor", "investigator",
    "kineticist", "magus", "medium", "mesmerist", "monk", "ninja", "occultist", "oracle", "paladin", "psychic", "ranger",
    "rogue", "samurai", "shaman", "shifter", "skald", "slayer", "sorcerer", "spiritualist", "summoner", "swashbuckler",
    "vigilante", "warpriest", "warrior", "witch", "wizard", "conjurer", "evoker", "illusionist", "necromancer",
    "adp", "ari", "bbn", "brd", "clr", "com", "drd", "exp", "ftr", "mnk", "pal", "rgr", "rog", "sor", "war", "wiz",
];

/// Words that make a line a caption and no name, if it has no others.
#[rustfmt::skip]
const CAPTIONS: [&str; 17] = [
    "attribute", "block", "description", "detail", "details", "field", "info", "name", "property", "stat", "statblock",
    "statistic", "statistics", "stats", "trait", "value", "values",
];

/// Where a stat block's name stands.
pub(super) struct Heading {
    pub line: Range<usize>,
    pub is_guessed: bool,
}

/// The heading within `range`, which ends at the block's figures: what precedes `CR`, or else the nearest line that is
/// neither a class nor a sentence. A range that does not start the text starts among the figures of another block.
pub(super) fn find(text: &str, range: Range<usize>) -> Option<Heading> {
    let floor = text.ceil_char_boundary(range.start.max(range.end.saturating_sub(NEAR)));
    let before = &text[floor..range.end];
    let rating = rating(before);
    let mut above = &before[..rating.unwrap_or(before.len())];
    let mut passed_over = None;
    loop {
        above = above.trim_end_matches(|c: char| c.is_whitespace() || "(-,|:;".contains(c));
        let start = above.rfind('\n').map_or(0, |at| at + 1);
        let end = floor + above.len();
        let line = above[start..].trim_start();
        let is_shared = start == 0 && floor > 0 && !text[..floor].ends_with('\n');
        let is_past =
            passed_over.is_some() && (is_shared || (range.start > 0 && labels::starts(line)));
        if line.is_empty() || is_past {
            return passed_over.map(|line| Heading {
                line,
                is_guessed: true,
            });
        }
        let is_rated = rating.is_some_and(|at| !before[above.len()..at].contains('\n'));
        let name = name(line);
        if is_shared && (is_rated || !is_preamble(line)) {
            return Some(Heading {
                line: end - last_capitalised_words(line).len()..end,
                is_guessed: true,
            });
        }
        // Beside its rating, `Goblin warrior 1` is a name.
        let is_description = if is_rated {
            has_gender(name) && has_level(name)
        } else {
            is_class(name) || is_prose(name) || is_under_the_name(line, &above[..start])
        };
        if is_description {
            passed_over.get_or_insert(end - line.len()..end);
        } else if !is_preamble(line) || (is_rated && !has_word(line, &["xp", "source"])) {
            return Some(Heading {
                line: end - line.len()..end,
                is_guessed: false,
            });
        }
        above = &above[..start];
    }
}

/// The name in a heading, without a caption before it or the race and class after it.
pub(super) fn name(heading: &str) -> &str {
    let heading = heading.trim_matches(['#', ' ', '\t']);
    let uncaptioned = [
        "Name",
        "Character Name",
        "Character",
        "Creature",
        "Monster",
        "NPC",
    ]
    .into_iter()
    .find_map(|caption| {
        after(heading, caption)?
            .trim_start_matches(' ')
            .strip_prefix([':', '\t'])
    });
    let heading = uncaptioned.unwrap_or(heading).trim_start();
    let ends_name = |&(at, mark): &(usize, &str)| {
        let rest = heading[at + 1..].trim_start();
        match mark {
            ";" => true,
            ":" | "\t" => is_class(rest),
            // `Skeleton, Human Warrior 1` and `Spider (Female)` are names.
            _ => has_level(rest) && (has_gender(rest) || rest.starts_with(char::is_lowercase)),
        }
    };
    let marks = heading.match_indices([';', ':', '\t', ',', '(', '-']);
    let marks = marks.filter(|&(at, mark)| at > 0 && (mark != "-" || heading[..at].ends_with(' ')));
    marks
        .take(8)
        .find(ends_name)
        .map_or(heading, |(at, _)| heading[..at].trim_end())
}

/// Where the last `CR 3` stands, if that is near the end.
fn rating(text: &str) -> Option<usize> {
    text.rmatch_indices(['C', 'c']).map(|it| it.0).find(|&at| {
        let rating = after(&text[at..], "CR").map(|rest| rest.trim_start_matches([' ', ':', '\t']));
        rating.is_some_and(|rating| rating.starts_with(|c: char| c.is_numeric() || c == '-'))
            && (text[at..].starts_with("CR") || !text[..at].ends_with(char::is_alphabetic))
            && text[at..]
                .lines()
                .filter(|line| !line.trim().is_empty())
                .count()
                <= 8
    })
}

/// A line that is never a name: the source, the start of an alignment, a caption, or a note's tags.
fn is_preamble(line: &str) -> bool {
    const KEYS: [&str; 10] = [
        "alignment",
        "align",
        "class",
        "classes",
        "deity",
        "gender",
        "level",
        "player",
        "race",
        "tags",
    ];
    let line = line.strip_prefix("# ").unwrap_or(line);
    let (first, rest) = line.split_at(line.find([' ', ':', '/', '\t']).unwrap_or(line.len()));
    has_word(
        first,
        &["xp", "source", "size", "always", "usually", "often", "any"],
    ) || (has_word(first, &KEYS)
        && (rest.is_empty() || rest.trim_start_matches(' ').starts_with([':', '\t'])))
        || has_word(line, &["xp", "pg"]) && !line.contains([';', '('])
        || size_line::is_alignment_phrase(line)
        || after(line, "Challenge Rating").is_some()
        || is_caption(line)
        || (line.starts_with('#')
            && line
                .split(' ')
                .all(|tag| tag.starts_with('#') && !tag.contains(char::is_uppercase)))
}

pub(super) fn is_caption(text: &str) -> bool {
    words(text).all(|word| has_word(word, &CAPTIONS))
}

fn has_gender(line: &str) -> bool {
    line.split_once(' ')
        .is_some_and(|(first, _)| has_word(first, &GENDERS))
}

/// `Human fighter 1`, `elf Rog2`, `cleric of the Dawn 3` or `Level 3 human rogue`.
fn has_level(line: &str) -> bool {
    let line = without_brackets(line);
    let is_level = |rest: &str| {
        let rest = rest.trim_start();
        rest.starts_with(char::is_numeric)
            || (rest.starts_with("of ") && rest.contains(char::is_numeric))
    };
    let mut classes = words(&line)
        .filter(|it| has_word(it, &CLASSES))
        .take(8)
        .filter_map(|it| after_word(&line, it));
    classes.any(|rest| is_level(rest) || after(&line, "level ").is_some_and(is_level))
}

/// A line of race and class, or of a template and its book: `Advanced ogre (Book of Fens 12)`.
fn is_class(line: &str) -> bool {
    const LEVEL: [&str; 6] = ["level", "lvl", "st", "nd", "rd", "th"];
    let is_varied = ["Advanced ", "Variant ", "Unique "]
        .into_iter()
        .filter_map(|word| after(line, word));
    let page = line
        .strip_suffix(')')
        .and_then(|line| line.rsplit_once('(')?.1.rsplit_once(' '));
    let is_term =
        |word| has_word(word, &RACES) || has_word(word, &CLASSES) || has_word(word, &LEVEL);
    let has_race = words(line)
        .next()
        .is_some_and(|first| has_word(first, &RACES));
    let is_generic = words(line).all(is_term) || (has_race && line.ends_with(char::is_numeric));
    has_gender(line)
        || has_level(line)
        // `Elf, 1st-Level Warrior` is the name of a column.
        || (is_generic && line.contains(char::is_alphabetic) && !line.contains([',', '\t']))
        || is_varied.into_iter().any(|rest| rest.starts_with(char::is_lowercase))
        || page.is_some_and(|(book, page)| book.len() > "Level".len() && page.parse::<u16>().is_ok())
}

/// Whether the lines `above` this one show that the name has come already. XP stands between a name and its race. So
/// may a heading or a source, but a name of its own may follow those, and then its last word has a capital.
fn is_under_the_name(line: &str, above: &str) -> bool {
    const LINES_OF_RACE: usize = 2;
    if is_preamble(line) || is_marked_heading(line) {
        return false;
    }
    let mut above = above
        .lines()
        .rev()
        .map(str::trim)
        .filter(|line| !line.is_empty());
    if above.clone().take(LINES_OF_RACE).any(is_experience) {
        return true;
    }
    let is_in_sentence_case = words(name(line))
        .next_back()
        .is_some_and(|last| last.starts_with(char::is_lowercase));
    let follows_source = above
        .clone()
        .next()
        .is_some_and(|previous| after_word(previous, "source").is_some());
    is_in_sentence_case
        && (follows_source || above.any(|line| is_marked_heading(line) && !is_preamble(line)))
}

fn is_marked_heading(line: &str) -> bool {
    line.starts_with("# ")
}

/// `XP 800` or `800 XP`.
fn is_experience(line: &str) -> bool {
    words(line).eq(["XP"]) && line.contains(char::is_numeric)
}

/// A sentence, or a line of one.
fn is_prose(line: &str) -> bool {
    let all = words(line).count();
    let lower = words(line)
        .filter(|word| word.starts_with(char::is_lowercase))
        .count();
    let is_ended = line
        .trim_end_matches(['"', '”', '\''])
        .ends_with(['.', '!', '?', '…']);
    let is_opened = line.starts_with(['"', '“'])
        || ["A ", "An ", "This "]
            .iter()
            .any(|word| line.starts_with(word));
    (is_ended && lower > 0) || ((is_opened || all > 3) && 2 * lower > all)
}

/// The likeliest name at the end of a line that also holds the stat block before it.
fn last_capitalised_words(line: &str) -> &str {
    let is_name = |word: &&str| {
        word.starts_with(|c: char| c.is_uppercase() || c == '(') && !word.ends_with([';', '.'])
    };
    let length: usize = line
        .rsplit(' ')
        .take(4)
        .take_while(is_name)
        .map(|word| word.len() + 1)
        .sum();
    &line[line.len().saturating_sub(length.saturating_sub(1))..]
}
