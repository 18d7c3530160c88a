//! The labels of a stat block. They are found by word and not by line, since a paste may wrap anywhere or nowhere.

use std::ops::Range;

use super::entry::Field;
use super::notation::{after, has_word, words};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Holds(Field),
    /// The first label after the size line. A second one is in another stat block.
    Opens,
    /// It follows the size line of a stat block, and never a size in running text.
    Follows,
    /// It only ends the value before it.
    Other,
    /// As `Other`, and a class or domain may stand before it: `Sorcerer Spells Known`.
    Magic,
    /// Tactics follow, which may repeat figures as they would be without rage or spells.
    Aside,
    /// The block's own figures follow again.
    Resumes,
    /// As `Resumes`, in a block that has no such label.
    BaseAttack,
    /// The figures are over, and prose follows.
    Closes,
    /// Only another game prints it.
    Foreign,
}

/// What must come after a word for it to be a label.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Then {
    Anything,
    /// Anything, but the label starts a line.
    Line,
    /// Anything, but the word is no part of a name in a list, as in `Aura of Courage`.
    Unlisted,
    Colon,
    Number,
    /// A number, in a line of ability scores.
    Score,
    Speed,
    Attack,
}

/// A label comes before any other that it starts with.
const LABELS: &[(&str, Role, Then)] = {
    use Role::{Aside, BaseAttack, Closes, Follows, Foreign, Holds, Magic, Opens, Other, Resumes};
    use Then::{Anything, Attack, Colon, Line, Number, Score, Speed, Unlisted};
    &[
        ("Space/Reach", Holds(Field::SpaceAndReach), Anything),
        ("Face/Reach", Holds(Field::SpaceAndReach), Anything),
        ("Space", Holds(Field::Space), Number),
        ("Reach", Holds(Field::Reach), Number),
        ("Speed", Holds(Field::Speed), Speed),
        ("Spd", Holds(Field::Speed), Speed),
        ("AC", Holds(Field::Ac), Number),
        ("Armor Class", Holds(Field::Ac), Number),
        ("CMB/CMD", Holds(Field::Cmb), Number),
        ("CMB", Holds(Field::Cmb), Number),
        ("Base Attack/Grapple", Holds(Field::Grapple), Number),
        ("BAB/Grapple", Holds(Field::Grapple), Number),
        ("Base Atk/Grapple", Holds(Field::Grapple), Number),
        ("Grapple", Holds(Field::Grapple), Number),
        ("Grp", Holds(Field::Grapple), Number),
        ("DR", Holds(Field::Dr), Number),
        ("Special Qualities", Holds(Field::Qualities), Anything),
        ("SQ", Holds(Field::Qualities), Anything),
        ("Melee", Holds(Field::Melee), Attack),
        ("Ranged", Holds(Field::Ranged), Attack),
        ("Full Attack", Holds(Field::FullAttack), Anything),
        ("Full Atk", Holds(Field::FullAttack), Anything),
        ("Attack Options", Other, Anything),
        ("Atk Options", Other, Anything),
        ("Atk", Holds(Field::Attack), Attack),
        ("Attacks", Holds(Field::Attack), Colon),
        ("Attack", Holds(Field::Attack), Colon),
        ("Init", Opens, Number),
        ("Hit Dice", Opens, Number),
        ("Initiative", Follows, Number),
        ("Senses", Holds(Field::Senses), Anything),
        ("Aura", Holds(Field::Aura), Unlisted),
        ("hp", Follows, Number),
        ("Defenses", Follows, Anything),
        ("Defense", Follows, Anything),
        ("Offense", Follows, Anything),
        ("Hit Points", Foreign, Number),
        ("EAC", Foreign, Number),
        ("Actions", Foreign, Anything),
        ("Special Abilities", Closes, Anything),
        ("Ecology", Closes, Anything),
        ("Environment", Closes, Anything),
        ("Base Statistics", Aside, Anything),
        ("Raging Statistics", Aside, Anything),
        ("When Raging", Aside, Line),
        ("When Not Raging", Aside, Line),
        ("While Raging", Aside, Line),
        ("Without Rage", Aside, Line),
        ("Morale", Aside, Line),
        ("Statistics", Resumes, Anything),
        ("Tactics", Aside, Anything),
        ("Before Combat", Aside, Anything),
        ("During Combat", Aside, Anything),
        ("Special Attacks", Holds(Field::SpecialAttacks), Anything),
        ("Special Attack", Holds(Field::SpecialAttacks), Anything),
        ("Special Actions", Other, Anything),
        ("Offensive Abilities", Other, Anything),
        ("Defensive Abilities", Holds(Field::Defenses), Anything),
        ("Spell-Like Abilities", Magic, Anything),
        ("Psychic Magic", Magic, Anything),
        ("Spells", Magic, Anything),
        ("Extracts", Magic, Anything),
        ("Wild Talents", Magic, Anything),
        ("Implements", Magic, Anything),
        ("SA", Holds(Field::SpecialAttacks), Anything),
        ("AL", Other, Anything),
        ("SV", Other, Anything),
        ("Base Attack", BaseAttack, Number),
        ("Base Atk", BaseAttack, Number),
        ("BAB", BaseAttack, Number),
        ("CMD", Holds(Field::Cmd), Number),
        ("Fort", Other, Number),
        ("Abilities", Holds(Field::Abilities), Colon),
        ("Str", Other, Number),
        ("Dex", Holds(Field::Dex), Score),
        ("SR", Other, Number),
        ("Immune", Holds(Field::Immune), Anything),
        ("Resist", Other, Anything),
        ("Weaknesses", Other, Anything),
        ("Weakness", Other, Anything),
        ("Vulnerabilities", Other, Anything),
        ("Vulnerable", Other, Anything),
        ("Saves", Other, Anything),
        ("Feats", Holds(Field::Feats), Anything),
        ("Skills", Other, Anything),
        ("Languages", Other, Anything),
        ("Combat Gear", Other, Anything),
        ("Gear", Other, Anything),
    ]
};

pub(super) struct Label {
    pub role: Role,
    pub start: usize,
    /// From the label's end to the next label.
    pub value: Range<usize>,
}

/// The labels of `text`, in order.
pub(super) fn find(text: &str) -> Vec<Label> {
    let mut labels: Vec<Label> = Vec::new();
    let mut depth = 0_usize;
    let mut starts_line = true;
    let mut previous = ' ';
    for (at, mark) in text.char_indices() {
        let is_free = labels.last().is_none_or(|last| at >= last.value.start);
        // A capitalised label at the start of a line also ends a bracket that was never closed.
        let may_start = if mark.is_ascii_uppercase() {
            starts_line || depth == 0
        } else {
            starts_line && depth == 0
        };
        if is_free
            && may_start
            && mark.is_ascii_alphabetic()
            && !previous.is_alphanumeric()
            && let Some((role, rest)) = label(&text[..at], &text[at..], starts_line, depth > 0)
            && !is_among_scores(labels.last(), &text[at..])
        {
            if let Some(last) = labels.last_mut() {
                let value = &text[last.value.start..at];
                last.value.end = last.value.start
                    + if role == Role::Magic {
                        without_class(value)
                    } else {
                        value
                    }
                    .len();
            }
            labels.push(Label {
                role,
                start: at,
                value: text.len() - rest.len()..text.len(),
            });
            depth = 0;
        }
        depth = (depth + usize::from(mark == '(')).saturating_sub(usize::from(mark == ')'));
        starts_line = mark == '\n' || (starts_line && matches!(mark, ' ' | '\t' | '#'));
        previous = mark;
    }
    labels
}

/// Whether a line starts with a label.
pub(super) fn starts(line: &str) -> bool {
    label("", line.trim_start_matches(['#', ' ']), true, false).is_some()
}

/// The labels that are no part of an aside. One runs to the heading `Statistics`, or else to the base attack bonus.
pub(super) fn without_asides(labels: &[Label]) -> Vec<&Label> {
    let last = |role: Role| labels.iter().rposition(|label| label.role == role);
    let heading = last(Role::Resumes);
    let first_attack = labels.iter().position(|it| it.role == Role::BaseAttack);
    let mut is_aside = false;
    let is_own = |&(index, label): &(usize, &Label)| {
        is_aside = match label.role {
            Role::Aside => true,
            Role::Resumes | Role::Closes => false,
            _ => is_aside && (Some(index) != first_attack || heading > first_attack),
        };
        !is_aside
    };
    labels
        .iter()
        .enumerate()
        .filter(is_own)
        .map(|(_, label)| label)
        .collect()
}

/// `Unbuffed Statistics` or `Base Stats` that opens a paragraph, unlike the heading `Vital Statistics`.
fn other_statistics(text: &str) -> Option<(Role, &str)> {
    let rest = text
        .trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '-')
        .strip_prefix(' ')?;
    let rest = ["Statistics", "statistics", "Stats", "stats"]
        .into_iter()
        .find_map(|word| rest.strip_prefix(word))?;
    let value = rest.trim_start_matches([' ', ':']);
    (!value.starts_with('\n') && value.len() < rest.len()).then_some((Role::Aside, rest))
}

/// A row of `Abilities` is kept whole, since it may have a column for each of several creatures.
fn is_among_scores(last: Option<&Label>, text: &str) -> bool {
    last.is_some_and(|last| last.role == Role::Holds(Field::Abilities))
        && ["Str", "Dex"]
            .iter()
            .any(|score| after(text, score).is_some())
}

/// What follows a label, which may wrap between its words.
fn after_words<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    after(text, &label[..1])?;
    label
        .split(' ')
        .try_fold(text, |rest, word| after(rest.trim_start(), word))
}

/// A value without the capitalised words that it ends in.
fn without_class(mut value: &str) -> &str {
    loop {
        let head = value
            .trim_end_matches(' ')
            .trim_end_matches(char::is_alphabetic);
        if !value[head.len()..].starts_with(char::is_uppercase) {
            return value;
        }
        value = head;
    }
}

/// The label that `text` starts with, and what follows it.
fn label<'a>(
    before: &str,
    text: &'a str,
    starts_line: bool,
    in_bracket: bool,
) -> Option<(Role, &'a str)> {
    const MODES: [&str; 7] = ["fly", "swim", "climb", "burrow", "land", "base", "walk"];
    let is_capitalised = text.starts_with(char::is_uppercase);
    let just_before = &before[before.ceil_char_boundary(before.len().saturating_sub(24))..];
    // `touch AC 12` goes on with the line of the whole AC.
    let is_lesser = |word| {
        has_word(word, &["touch", "footed", "flatfooted"]) && before.trim_end().ends_with(word)
    };
    if after(text, "AC").is_some()
        && !starts_line
        && words(just_before).next_back().is_some_and(is_lesser)
    {
        return None;
    }
    let known = LABELS.iter().find_map(|&(word, role, then)| {
        let rest = after_words(text, word).filter(|rest| !rest.starts_with(char::is_alphabetic))?;
        let colon = rest.strip_prefix(':').or_else(|| rest.strip_prefix(" :"));
        let value = colon.unwrap_or(rest).trim_start();
        let is_number = value.starts_with(|c: char| c.is_numeric() || matches!(c, '+' | '-'));
        let fits = match then {
            Then::Anything => is_capitalised,
            Then::Line => is_capitalised && starts_line,
            Then::Unlisted => {
                let names_one = value.starts_with(char::is_lowercase) && !value.starts_with("of ");
                is_capitalised && (starts_line || names_one)
            }
            Then::Colon => rest.starts_with('\t'),
            Then::Number => is_number,
            Then::Score => is_number && has_word(just_before, &["str"]),
            Then::Speed => is_number || MODES.iter().any(|mode| after(value, mode).is_some()),
            // In `bite +5 melee (1d6)` the word belongs to the attack.
            Then::Attack => {
                let follows_bonus = before
                    .trim_end()
                    .trim_end_matches(char::is_numeric)
                    .ends_with(['+', '-']);
                let stands_out = starts_line && is_capitalised;
                if value.starts_with('(') {
                    stands_out && !follows_bonus
                } else {
                    stands_out || !follows_bonus
                }
            }
        };
        // `(3d6 acid,` may wrap before `AC 16, hp 18)`.
        let is_wrapped = in_bracket
            && value
                .chars()
                .take(80)
                .find(|c| matches!(c, '(' | ')' | '\n'))
                == Some(')');
        ((fits || colon.is_some()) && !is_wrapped).then_some((role, colon.unwrap_or(rest)))
    });
    known
        .or_else(|| other_statistics(text).filter(|_| starts_line && is_capitalised))
        .or_else(|| {
            let end = text
                .bytes()
                .take(30)
                .position(|byte| !(byte.is_ascii_alphabetic() || b" /".contains(&byte)))?;
            text[end..]
                .strip_prefix(':')
                .filter(|_| starts_line)
                .map(|rest| (Role::Other, rest))
        })
}
