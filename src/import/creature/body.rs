//! A creature's space, reach and shape. What is printed wins, and the chart fills the gaps.

use super::entry::{Field, Notes};
use super::notation::{has_word, words};
use super::reach::{self, PrintedReach};
use crate::encounter::{Creature, limits};
use crate::rules::roll::size::SizeSettings;
use crate::units::{Length, Shape, Size};

const DATE: &str =
    "a spreadsheet has turned a fraction into a date, so the creature's size settles it";
const REMARK: &str = "a remark on space or reach is not applied";
const SWARM_SPACE: Length = Length::feet(10);

/// Sets the creature's `swarm`, `space`, `reach` and `shape`. Returns its natural reach, and the attacks with their own.
pub(super) fn measure(
    creature: &mut Creature,
    chart: &SizeSettings,
    notes: &mut Notes,
) -> (Length, Vec<(String, Length)>) {
    let entry = notes.entry;
    let size = creature.size;
    let kind = entry.kind();
    let swarms = || {
        words(entry.text(Field::Melee))
            .next()
            .is_some_and(|it| has_word(it, &["swarm"]))
    };
    creature.swarm = has_word(&kind, &["swarm"]) || (size < Size::Small && swarms());
    let usual_space = if creature.swarm {
        SWARM_SPACE
    } else {
        *chart.space
    };

    let (space, reach) = printed(notes);
    let is_omitted = space.is_none() || reach.is_none();
    let space = space
        .and_then(|(field, text)| read_space(text, field, notes))
        .unwrap_or(usual_space);
    let PrintedReach {
        natural,
        exceptions,
        ..
    } = reach
        .map(|(field, text)| read_reach(text, field, size, notes))
        .unwrap_or_default();
    let is_man_sized = matches!(size, Size::Small | Size::Medium);
    if !is_man_sized && (is_omitted || (natural.is_none() && !exceptions.is_empty())) {
        notes.warn(
            "space or natural reach is not printed, so it is the chart's",
            Field::Reach,
            "",
        );
    }

    let stock = |shape: Shape| **chart.reach(shape);
    let by_reach = Shape::ALL
        .iter()
        .copied()
        .find(|&shape| size > Size::Medium && natural == Some(stock(shape)));
    let stated = Shape::ALL
        .iter()
        .copied()
        .find(|shape| has_word(&kind, &[shape.word()]));
    creature.shape = stated.or(by_reach);
    if creature.shape.is_none() && has_word(&kind, &["animal", "vermin", "dragon", "beast"]) {
        creature.shape = Some(Shape::Long);
        creature.shape_estimated = true;
        notes.warnings.say("where reach does not tell, an animal, vermin, dragon or magical beast is estimated long");
    }
    let stock = stock(creature.shape.unwrap_or_default());
    let natural = natural.unwrap_or(if creature.swarm { Length::ZERO } else { stock });
    creature.space = Some(space).filter(|&space| space != *chart.space);
    creature.reach = Some(natural).filter(|&reach| reach != stock);
    (natural, exceptions)
}

/// A long body is measured by its length, so its height is of no use.
pub(super) fn height(shape: Option<Shape>, notes: &mut Notes) -> Option<Length> {
    let text = notes.entry.get(Field::Height)?;
    let height = text
        .parse()
        .ok()
        .filter(|&height| height <= limits::HEIGHT && shape != Some(Shape::Long));
    if height.is_none() {
        notes.warn(
            "a height is left out, since the body is long or the figure is past the limit",
            Field::Height,
            text,
        );
    }
    height
}

type Text<'a> = Option<(Field, &'a str)>;

/// The texts of space and of reach, each with the field that it stands in.
fn printed<'a>(notes: &mut Notes<'a>) -> (Text<'a>, Text<'a>) {
    let text = |field: Field| notes.entry.get(field).map(|text| (field, text));
    let mut space = text(Field::Space);
    let mut reach = text(Field::Reach);
    if let Some((field, both)) = space
        && let Some(at) = both.to_ascii_lowercase().find("reach ")
    {
        space = Some((field, &both[..at]));
        reach = reach.or(Some((field, &both[at + "reach ".len()..])));
    }
    if let Some((field, both)) = text(Field::SpaceAndReach) {
        match reach::part(both) {
            _ if reach::is_date(both) => notes.warn(DATE, field, both),
            Some(parts) => {
                space = space.or(Some((field, parts.0)));
                reach = reach.or(Some((field, parts.1)));
            }
            None => notes.warn(
                "space and reach could not be read, so they are the chart's",
                field,
                both,
            ),
        }
    }
    (space, reach)
}

fn read_space(text: &str, field: Field, notes: &mut Notes) -> Option<Length> {
    if reach::is_date(text) {
        notes.warn(DATE, field, text);
        return None;
    }
    let Some((space, rest)) =
        reach::leading_length(text).filter(|&(space, _)| space > Length::ZERO)
    else {
        notes.warn("space could not be read, so it is the chart's", field, text);
        return None;
    };
    // PCGen gives both sides: `10 ft. by 10 ft.`
    let second = rest
        .trim_start()
        .strip_prefix("by")
        .and_then(reach::leading_length);
    let rest = second
        .filter(|&(side, _)| side == space)
        .map_or(rest, |(_, rest)| rest);
    if rest.contains(char::is_alphanumeric) && !has_word(rest, &["square", "squares"]) {
        notes.warn(REMARK, field, text);
    }
    Some(space)
}

fn read_reach(text: &str, field: Field, size: Size, notes: &mut Notes) -> PrintedReach {
    if reach::is_date(text) {
        notes.warn(DATE, field, text);
        // The only fraction that is printed as a reach is 2-1/2, and only below Small.
        return PrintedReach {
            natural: (size < Size::Small).then_some(Length::inches(30)),
            ..Default::default()
        };
    }
    let printed = reach::read(text);
    if printed.natural.is_none() && printed.exceptions.is_empty() {
        notes.warn("reach could not be read, so it is the chart's", field, text);
    } else if printed.has_remark {
        notes.warn(REMARK, field, text);
    }
    printed
}
