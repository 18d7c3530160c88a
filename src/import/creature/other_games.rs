//! The stat blocks of other games, which have enough of Pathfinder's labels to be misread as its own.

use super::entry::Field;
use super::labels::{self, Label, Role};
use super::markup;
use super::notation::{after_word, dice, has_word, integer};

const SECOND_EDITION: &str = "it looks like a stat block of Pathfinder 2e, whose figures are another game's; copy the creature's 1e block instead";
const FIFTH_EDITION: &str = "it looks like a stat block of 5th edition or Starfinder";

/// Why a text is not read, if it is another game's block in which no size line was found.
pub(in crate::import) fn of_text(source: &str) -> Option<&'static str> {
    let text = markup::page(source).text;
    let has_initiative = labels::find(&text)
        .iter()
        .any(|label| label.role == Role::Opens);
    (!has_initiative && is_second_edition(&text)).then_some(SECOND_EDITION)
}

/// Why a block is not read, if it is another game's. `text` starts at its name.
pub(super) fn of_block(text: &str, labels: &[&Label]) -> Option<&'static str> {
    let has = |role: Role| labels.iter().any(|label| label.role == role);
    let own = [Field::SpaceAndReach, Field::Grapple, Field::Cmb];
    if own.into_iter().map(Role::Holds).any(has) {
        return None;
    }
    if !has(Role::Opens) && is_second_edition(text) {
        return Some(SECOND_EDITION);
    }
    has(Role::Foreign).then_some(FIFTH_EDITION)
}

/// Why a block of Fantasy Statblocks is not read, if the name of its layout is another game's.
pub(super) fn of_layout(name: &str) -> Option<&'static str> {
    let name = name.to_lowercase();
    if ["2e", "pf2", "pathfinder 2"]
        .iter()
        .any(|it| name.contains(it))
    {
        return Some(SECOND_EDITION);
    }
    (name.contains("5e") && !name.contains("3.5") || name.contains("starfinder"))
        .then_some(FIFTH_EDITION)
}

/// Any one sign could be a home-made block's, so it takes two.
fn is_second_edition(text: &str) -> bool {
    let text = text.to_lowercase();
    let signs = [
        any_followed(&text, "creature ", |mut level| integer(&mut level).is_ok()),
        any_followed(&text, " damage ", |mut damage| dice(&mut damage).is_ok()),
        any_followed(&text, "str ", |score| {
            score.starts_with(['+', '-']) && !score.starts_with("-,")
        }),
        text.lines().any(has_saves_beside_ac),
    ];
    signs.into_iter().filter(|&sign| sign).count() >= 2
}

fn any_followed(text: &str, start: &str, is_next: fn(&str) -> bool) -> bool {
    text.split(start)
        .skip(1)
        .any(|rest| is_next(rest.trim_start()))
}

fn has_saves_beside_ac(line: &str) -> bool {
    after_word(line, "ac")
        .is_some_and(|rest| has_word(rest, &["fort"]) && !has_word(rest, &["touch"]))
}
