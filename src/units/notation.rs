//! Lengths as people type them.

use winnow::ascii::{digit1, space0, space1};
use winnow::combinator::{alt, opt, preceded, separated_pair, terminated};
use winnow::token::{any, one_of, take_while};
use winnow::{Parser, Result};

use super::Length;
use super::keyword::shortened;
use crate::error::{Error, FaultKind};

/// How metres become feet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Metric {
    /// For heights.
    Exact,
    /// For reach, space and speed: 1.5 m is one 5-ft square.
    Table,
}

/// A unit of length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Foot,
    Inch,
    Metre,
    Centimetre,
    Millimetre,
    Square,
}

impl Unit {
    /// The unit that a mark, or a word in lower case, stands for.
    pub fn named(word: &str) -> Option<Self> {
        Some(match word {
            "'" | "ft" | "foot" | "feet" => Self::Foot,
            "\"" | "''" | "in" | "inch" | "inches" => Self::Inch,
            "m" | "meter" | "meters" | "metre" | "metres" => Self::Metre,
            "cm" | "centimeter" | "centimeters" | "centimetre" | "centimetres" => Self::Centimetre,
            "mm" => Self::Millimetre,
            "sq" | "square" | "squares" => Self::Square,
            _ => return None,
        })
    }

    fn nanometres(self, metric: Metric) -> i128 {
        let metre = if metric == Metric::Exact {
            1_000_000_000
        } else {
            Length::feet(10).nanometres() / 3
        };
        i128::from(match self {
            Self::Foot => Length::feet(1).nanometres(),
            Self::Inch => Length::inches(1).nanometres(),
            Self::Metre => metre,
            Self::Centimetre => metre / 100,
            Self::Millimetre => metre / 1000,
            Self::Square => Length::SQUARE.nanometres(),
        })
    }
}

pub(super) fn length(text: &str, metric: Metric) -> Result<Length, Error> {
    let plain: String = text.trim().to_lowercase().chars().map(plain_mark).collect();
    let text = shortened(text);
    if let Some((whole, rest)) = plain.split_once(',')
        && whole != "0"
        && whole.ends_with(|last: char| last.is_ascii_digit())
        && rest.bytes().take_while(u8::is_ascii_digit).count() == 3
    {
        let thousands = text.replace(',', "");
        let decimal = text.replace(',', ".");
        return Err(Error::new(format!(
            "`{text}` is ambiguous; write `{thousands}` or `{decimal}`"
        )));
    }
    let nanometres = (opt(one_of(['-', '+'])), |input: &mut &str| measure(input, metric))
        .map(|(sign, length)| if sign == Some('-') { -length } else { length })
        .parse(&plain)
        .map_err(|_| {
            Error::new(format!(
                "`{text}` is not a length; write it like 10, \"2-1/2 ft\", \"5 ft 10 in\" or \"178 cm\""
            ))
        })?;
    Length::from_nanometres(nanometres).ok_or_else(|| {
        Error::of_kind(
            FaultKind::Limit,
            format!("`{text}` is past every limit on length"),
        )
    })
}

fn plain_mark(mark: char) -> char {
    match mark {
        '’' | '‘' | '′' | '´' | '`' => '\'',
        '”' | '“' | '″' => '"',
        '–' | '—' | '−' | '‑' => '-',
        '⁄' => '/',
        other if other.is_whitespace() => ' ',
        other => other,
    }
}

/// A numerator and a denominator.
#[derive(Clone, Copy)]
struct Fraction(i128, i128);

impl Fraction {
    fn of(self, unit: i128) -> i128 {
        (2 * self.0 * unit + self.1) / (2 * self.1)
    }
}

/// A number and its unit; feet may be followed by inches, and metres by centimetres.
fn measure(input: &mut &str, metric: Metric) -> Result<i128> {
    let (count, first_unit) = (number, unit).parse_next(input)?;
    let first = count.of(first_unit.unwrap_or(Unit::Foot).nanometres(metric));
    let smaller = match first_unit {
        Some(Unit::Foot) => Unit::Inch,
        Some(Unit::Metre) => Unit::Centimetre,
        _ => return Ok(first),
    };
    let rest = (
        take_while(0.., [' ', ',', '-']),
        number,
        unit.verify(|unit| unit.is_none_or(|unit| unit == smaller)),
    );
    Ok(first
        + opt(rest)
            .parse_next(input)?
            .map_or(0, |(_, rest, _)| rest.of(smaller.nanometres(metric))))
}

/// A number may have no unit, but not one that is unknown.
fn unit(input: &mut &str) -> Result<Option<Unit>> {
    let word = alt(("''", "'", "\"", take_while(0.., 'a'..='z')));
    let unit = word.verify_map(|word: &str| {
        if word.is_empty() {
            Some(None)
        } else {
            Unit::named(word).map(Some)
        }
    });
    preceded(take_while(0.., [' ', '-']), terminated(unit, opt('.'))).parse_next(input)
}

fn number(input: &mut &str) -> Result<Fraction> {
    let joined = alt((
        preceded(alt(((space0, '-', space0).void(), space1.void())), fraction),
        vulgar,
    ));
    let mixed =
        (whole, joined).map(|(whole, Fraction(over, under))| Fraction(whole * under + over, under));
    let decimal = separated_pair(opt(whole), one_of(['.', ',']), digit1).verify_map(
        |(whole, digits): (_, &str)| {
            let digits = &digits[..digits.len().min(12)];
            let under = 10_i128.pow(digits.len() as u32);
            Some(Fraction(
                whole.unwrap_or(0) * under + digits.parse::<i128>().ok()?,
                under,
            ))
        },
    );
    alt((
        mixed,
        fraction,
        decimal,
        whole.map(|whole| Fraction(whole, 1)),
    ))
    .parse_next(input)
}

fn whole(input: &mut &str) -> Result<i128> {
    take_while(1..=12, '0'..='9').parse_to().parse_next(input)
}

fn fraction(input: &mut &str) -> Result<Fraction> {
    // `21/2` is a pasted 2½ and `10/5` a space and a reach, far more often than either is a fraction.
    let slashed = separated_pair(whole, '/', whole).verify(|(over, under)| over < under);
    alt((slashed.map(|(over, under)| Fraction(over, under)), vulgar)).parse_next(input)
}

fn vulgar(input: &mut &str) -> Result<Fraction> {
    any.verify_map(|mark| match mark {
        '½' => Some(Fraction(1, 2)),
        '¼' => Some(Fraction(1, 4)),
        '¾' => Some(Fraction(3, 4)),
        '⅓' => Some(Fraction(1, 3)),
        '⅔' => Some(Fraction(2, 3)),
        _ => None,
    })
    .parse_next(input)
}
