//! Damage expressions: `2d6+7`, `1d8+2 + 1d6 fire`, or a rolled `13 + 4 fire`.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use winnow::Parser;
use winnow::ascii::{digit1, space0, space1};
use winnow::combinator::{alt, opt, preceded, repeat, separated};
use winnow::token::take_while;

use super::damage_type::{Nature, PHYSICAL};
use super::keyword::shortened;
use super::{Ratio, text_schema};
use crate::error::{Error, FaultKind};

const MOST_DICE: u64 = 100;
const MOST_SIDES: u64 = 100;
const MOST_PARTS: usize = 20;
const LARGEST_NUMBER: u64 = 100_000;
const LONGEST_KIND: usize = 40;
/// Room for the most parts, each with the longest type.
const LONGEST_TEXT: usize = 2_000;

/// Dice and numbers, each with an optional damage type.
///
/// A type covers the dice before it and a modifier written tight against them, so `1d6+2 fire` is all fire and
/// `1d6 + 2 fire` is two points of it. A minus always belongs to the term before it.
///
/// ```
/// let damage: armspan::Damage = "1D8+2 plus 1d6 Fire".parse()?;
/// assert_eq!(damage.to_string(), "1d8+2 + 1d6 fire");
/// # Ok::<(), armspan::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damage {
    parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Part {
    /// How many, and of how many sides.
    dice: Option<(u32, u32)>,
    modifier: i64,
    kind: Option<String>,
}

impl Part {
    fn nature(&self) -> Nature {
        Nature::of(self.kind.as_deref())
    }
}

/// Dice that are summed before any rule touches them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dice {
    sides: Vec<u32>,
    pub modifier: i64,
}

impl Dice {
    fn add(&mut self, part: &Part) {
        self.sides.extend(
            part.dice
                .iter()
                .flat_map(|&(count, sides)| (0..count).map(move |_| sides)),
        );
        self.modifier += part.modifier;
    }

    pub fn lowest(&self) -> i64 {
        self.modifier + self.sides.len() as i64
    }

    pub fn highest(&self) -> i64 {
        self.modifier
            + self
                .sides
                .iter()
                .map(|&sides| i64::from(sides))
                .sum::<i64>()
    }
}

/// How many ways there are to roll each total.
#[derive(Clone, Debug)]
pub(crate) struct Spread {
    lowest: i64,
    ways: Vec<BigUint>,
}

impl Spread {
    pub fn of(dice: &Dice) -> Self {
        Self {
            lowest: 0,
            ways: vec![BigUint::from(1_u8)],
        }
        .plus(dice)
    }

    /// Each die is a convolution with a sliding window.
    pub fn plus(self, dice: &Dice) -> Self {
        let mut ways = self.ways;
        for &sides in &dice.sides {
            let sides = sides as usize;
            let mut window = BigUint::ZERO;
            let next = (0..ways.len() + sides - 1).map(|total| {
                if let Some(entering) = ways.get(total) {
                    window += entering;
                }
                if total >= sides {
                    window -= &ways[total - sides];
                }
                window.clone()
            });
            ways = next.collect();
        }
        Self {
            lowest: self.lowest + dice.modifier + dice.sides.len() as i64,
            ways,
        }
    }

    /// `outcome` must not fall as the total rises, nor rise faster.
    pub fn map(self, outcome: impl Fn(i64) -> i64) -> Self {
        let lowest = outcome(self.lowest);
        let mut mapped = Vec::new();
        for (ways, total) in self.ways.into_iter().zip(self.lowest..) {
            let place = (outcome(total) - lowest) as usize;
            mapped.resize(place + 1, BigUint::ZERO);
            mapped[place] += ways;
        }
        Self {
            lowest,
            ways: mapped,
        }
    }

    /// The mean of `outcome` over every way the dice can fall.
    pub fn mean(&self, outcome: impl Fn(i64) -> u64) -> Ratio {
        let sum: BigUint = self
            .ways
            .iter()
            .zip(self.lowest..)
            .map(|(ways, total)| ways * outcome(total))
            .sum();
        Ratio::new(sum, self.ways.iter().sum::<BigUint>())
    }
}

impl Damage {
    /// What each part is.
    pub(crate) fn natures(&self) -> impl Iterator<Item = Nature> {
        self.parts.iter().map(Part::nature)
    }

    /// All the parts that pass `keep`, together.
    pub(crate) fn sum_of(&self, keep: impl Fn(Nature) -> bool) -> Dice {
        let mut dice = Dice::default();
        self.parts
            .iter()
            .filter(|part| keep(part.nature()))
            .for_each(|part| dice.add(part));
        dice
    }

    /// The parts that are not physical, by type.
    pub(crate) fn others(&self) -> Vec<(&str, Dice)> {
        let mut others: Vec<(&str, Dice)> = Vec::new();
        for part in self
            .parts
            .iter()
            .filter(|part| !part.nature().is_physical())
        {
            let kind = part.kind.as_deref().unwrap_or_default();
            let index = others
                .iter()
                .position(|(known, _)| *known == kind)
                .unwrap_or_else(|| {
                    others.push((kind, Dice::default()));
                    others.len() - 1
                });
            others[index].1.add(part);
        }
        others
    }

    /// Whether its first part is physical, as a weapon's own damage is.
    pub(crate) fn is_a_weapons(&self) -> bool {
        self.parts[0].nature().is_physical()
    }

    /// How many dice the first part has, and of how many sides.
    pub(crate) fn first_dice(&self) -> Option<(u32, u32)> {
        self.parts[0].dice
    }

    /// With other dice in the first part, if any are given, and a bonus on it.
    pub(crate) fn with_first(&self, dice: Option<(u32, u32)>, bonus: i64) -> Self {
        let mut changed = self.clone();
        let first = &mut changed.parts[0];
        (first.dice, first.modifier) = (dice.or(first.dice), first.modifier + bonus);
        changed
    }

    /// Rolled so many times. Dice after the first part are extra, and are rolled once.
    pub(crate) fn multiplied(mut self, times: u32) -> Self {
        for (index, part) in self.parts.iter_mut().enumerate() {
            if index == 0 || (part.dice.is_none() && part.nature().is_physical()) {
                part.dice = part.dice.map(|(count, sides)| (count * times, sides));
                part.modifier *= i64::from(times);
            }
        }
        self
    }

    /// About how many additions an exact mean takes.
    pub(crate) fn work(&self) -> usize {
        let dice = || self.parts.iter().filter_map(|part| part.dice);
        (dice().map(|(count, _)| count).sum::<u32>()
            * dice().map(|(count, sides)| count * sides).sum::<u32>()) as usize
    }

    pub(crate) fn has_dice(&self) -> bool {
        self.parts.iter().any(|part| part.dice.is_some())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Join {
    Tight,
    Spaced,
    Minus,
}

struct Term<'a> {
    number: u64,
    sides: Option<u64>,
    kind: Option<&'a str>,
}

fn term<'a>(input: &mut &'a str) -> winnow::Result<Term<'a>> {
    let number = || digit1.map(|digits: &str| digits.parse().unwrap_or(u64::MAX));
    let dice =
        (opt(number()), 'd', number()).map(|(count, _, sides)| (count.unwrap_or(1), Some(sides)));
    let word = take_while(1.., char::is_alphabetic)
        .verify(|word: &str| word != "plus" && word.chars().count() > 1);
    let kind = preceded(space0, separated(1.., word, space1).map(|()| ()).take());
    (
        alt((dice, number().map(|number| (number, None)))),
        opt(kind),
    )
        .map(|((number, sides), kind)| Term {
            number,
            sides,
            kind,
        })
        .parse_next(input)
}

fn join(input: &mut &str) -> winnow::Result<Join> {
    let sign = (space0, alt(("+", "-", "plus", ", ")), space0);
    sign.map(|(before, sign, _): (&str, &str, _)| match sign {
        "-" => Join::Minus,
        "+" if before.is_empty() => Join::Tight,
        _ => Join::Spaced,
    })
    .parse_next(input)
}

fn kind_of(words: &str) -> Result<Option<String>, Error> {
    let words: Vec<&str> = words
        .split_whitespace()
        .filter(|&word| word != "damage")
        .collect();
    if words.join(" ").chars().count() > LONGEST_KIND {
        return Err(Error::of_kind(
            FaultKind::Limit,
            format!("a damage type is past the limit of {LONGEST_KIND} characters"),
        ));
    }
    for word in words.iter().filter(|word| !PHYSICAL.contains(word)) {
        // A misspelt physical type would silently escape reduction and scaling.
        if let Some(near) = PHYSICAL
            .iter()
            .find(|known| strsim::osa_distance(word, known) <= 2)
        {
            return Err(Error::of_kind(
                FaultKind::Unknown,
                format!("`{word}` is not a damage type; did you mean `{near}`?"),
            ));
        }
    }
    Ok((!words.is_empty()).then(|| words.join(" ")))
}

impl FromStr for Damage {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.chars().count() > LONGEST_TEXT {
            return Err(past_limit(text, &format!("{LONGEST_TEXT} characters")));
        }
        let mut parts: Vec<Part> = Vec::new();
        let mut dice = 0_u64;
        let plain = plainly(text);
        for (join, term) in terms(&plain).ok_or_else(|| unreadable(text))? {
            let number = term.number;
            let kind = term.kind.map(kind_of).transpose()?.flatten();
            if let Some(sides) = term.sides {
                dice = dice.saturating_add(number);
                if dice > MOST_DICE || sides > MOST_SIDES {
                    let limit = format!("{MOST_DICE} dice of {MOST_SIDES} sides");
                    return Err(past_limit(text, &limit));
                }
                if join == Join::Minus || number == 0 || sides == 0 {
                    return Err(unreadable(text));
                }
                parts.push(Part {
                    dice: Some((number as u32, sides as u32)),
                    modifier: 0,
                    kind,
                });
            } else {
                let size = number.min(LARGEST_NUMBER * 3) as i64;
                let modifier = if join == Join::Minus { -size } else { size };
                add_number(
                    &mut parts,
                    join,
                    Part {
                        dice: None,
                        modifier,
                        kind,
                    },
                );
            }
            let is_too_large = |part: &Part| part.modifier.unsigned_abs() > LARGEST_NUMBER;
            if parts.len() > MOST_PARTS || parts.iter().any(is_too_large) {
                let limit = format!("{MOST_PARTS} parts of {LARGEST_NUMBER} points each");
                return Err(past_limit(text, &limit));
            }
        }
        Ok(Self { parts })
    }
}

fn unreadable(text: &str) -> Error {
    let shown = shortened(text);
    Error::new(format!(
        "`{shown}` is not damage; write it like `2d6+7` or `13 + 4 fire`"
    ))
}

fn past_limit(text: &str, limit: &str) -> Error {
    let message = format!("`{}` is past the limit of {limit}", shortened(text));
    Error::of_kind(FaultKind::Limit, message)
}

fn plainly(text: &str) -> String {
    text.trim()
        .to_lowercase()
        .replace(['–', '−', '—', '‑'], "-")
        .replace(char::is_whitespace, " ")
        .replace("non-lethal", "nonlethal")
}

/// Each term, after what joins it to the one before.
fn terms(plain: &str) -> Option<Vec<(Join, Term<'_>)>> {
    let sign = opt('-').map(|minus| minus.map_or(Join::Spaced, |_| Join::Minus));
    let (first, mut rest): (_, Vec<_>) = ((sign, term), repeat(0.., (join, term)))
        .parse(plain)
        .ok()?;
    rest.insert(0, first);
    Some(rest)
}

/// A number modifies the part before it, or else is a part of its own.
fn add_number(parts: &mut Vec<Part>, join: Join, number: Part) {
    let modifies = |last: &Part| match join {
        Join::Minus => last.kind.is_none() || number.kind.is_none(),
        Join::Tight => last.kind.is_none() && last.dice.is_some() && last.modifier == 0,
        Join::Spaced => false,
    };
    match parts.last_mut() {
        Some(last) if modifies(last) => {
            last.modifier += number.modifier;
            last.kind = number.kind.or(last.kind.take());
        }
        _ => parts.push(number),
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, part) in self.parts.iter().enumerate() {
            if index > 0 {
                f.write_str(" + ")?;
            }
            match (part.dice, part.modifier) {
                (Some((count, sides)), 0) => write!(f, "{count}d{sides}")?,
                (Some((count, sides)), modifier) => write!(f, "{count}d{sides}{modifier:+}")?,
                // A bare minus would be read back as part of the term before it.
                (None, modifier) if modifier < 0 && index > 0 => write!(f, "0{modifier}")?,
                (None, modifier) => write!(f, "{modifier}")?,
            }
            part.kind.iter().try_for_each(|kind| write!(f, " {kind}"))?;
        }
        Ok(())
    }
}

impl Serialize for Damage {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Damage {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        super::keyword::number_or_text(from)?
            .parse()
            .map_err(de::Error::custom)
    }
}

impl JsonSchema for Damage {
    fn schema_name() -> Cow<'static, str> {
        "Damage".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        text_schema(
            generator,
            "string",
            "Dice or a rolled total, with types: \"2d6+7\", \"13 + 4 fire\".",
        )
    }
}
