//! A printed line of attacks: `+1 glaive +11/+6 (1d10+6/x3) or 2 claws +10 melee (1d6+4 plus grab)`.

use winnow::ascii::{digit1, space0, space1};
use winnow::combinator::{alt, eof, not, opt, peek, preceded, repeat, terminated};
use winnow::token::{any, one_of, take_till, take_while};
use winnow::{Parser, Result};

use super::notation::{bracket, dice, has_word, integer, one_line, without_source, word};
use super::weapons::TypicalWeapon;
use super::{range, readiness};

pub(super) struct PrintedAttack<'a> {
    /// All that is printed of it.
    pub text: &'a str,
    /// How many times `or` comes before it.
    pub choice: usize,
    /// Without its count, and without any remark in brackets.
    pub name: String,
    /// The first, where it has several.
    pub bonus: Option<i32>,
    /// Such as `ranged touch`.
    pub mode: &'a str,
    pub damage: Option<&'a str>,
    /// Whether there is more that was not understood.
    pub has_rest: bool,
}

impl PrintedAttack<'_> {
    pub fn has_figures(&self) -> bool {
        self.bonus.is_some() || self.damage.is_some()
    }
}

pub(super) fn read(mut line: &str) -> Vec<PrintedAttack<'_>> {
    let mut attacks = Vec::new();
    let mut choice = 0;
    loop {
        let before = line;
        let is_parted = separators(&mut line).is_ok();
        // Scraping joins lines without a space, as in `(1d8+4) orspear +9`.
        if !is_parted && !attacks.is_empty() && !line.starts_with("orc ") {
            line = line.strip_prefix("or").unwrap_or(line);
        }
        choice += usize::from(has_word(&before[..before.len() - line.len()], &["or"]));
        match attack.with_taken().parse_next(&mut line) {
            Ok((attack, text)) if !text.is_empty() => attacks.push(PrintedAttack {
                text,
                choice,
                ..attack
            }),
            _ => return attacks,
        }
    }
}

/// Whether a line starts with a whole attack, which prose seldom does.
pub(super) fn starts(mut line: &str) -> bool {
    const MOST_WORDS: usize = 6;
    attack(&mut line).is_ok_and(|first| {
        first.bonus.is_some()
            && first.damage.is_some()
            && first.name.split(' ').count() <= MOST_WORDS
    })
}

fn separator(input: &mut &str) -> Result<()> {
    preceded(
        space0,
        alt((
            one_of([',', ';', ')', '.']).void(),
            word("or").void(),
            word("and").void(),
        )),
    )
    .parse_next(input)
}

fn separators(input: &mut &str) -> Result<()> {
    space0.parse_next(input)?;
    terminated(
        repeat(1.., alt((separator, preceded(space0, word("plus")).void()))),
        space0,
    )
    .parse_next(input)
}

fn mode<'a>(input: &mut &'a str) -> Result<&'a str> {
    let one = alt((
        word("melee"),
        word("ranged"),
        word("touch"),
        word("incorporeal"),
        word("attack"),
        word("each"),
    ));
    repeat::<_, _, (), _, _>(1.., (space0, one))
        .take()
        .parse_next(input)
}

/// The `x2` of a pair of claws.
fn times(input: &mut &str) -> Result<()> {
    (space1, 'x', digit1).void().parse_next(input)
}

/// `+11/+6`. What follows tells it from the `+1` of a magic weapon.
fn bonus(input: &mut &str) -> Result<i32> {
    let later = repeat::<_, _, (), _, _>(0.., (space0, '/', space0, integer));
    let number = (
        space1,
        digit1,
        not(preceded(space0, one_of(char::is_alphabetic))),
    )
        .void();
    let bracket_or_end = preceded(space0, alt(('('.void(), eof.void(), dice.void())));
    let follows = peek(alt((mode.void(), separator, bracket_or_end, number)));
    (
        peek(one_of(['+', '-'])),
        integer,
        later,
        opt(times),
        follows,
    )
        .map(|(_, first, ..)| first)
        .parse_next(input)
}

fn name(input: &mut &str) -> Result<String> {
    let mut name = String::new();
    // Brackets before the bonus are a remark, as in `longbow (+4 Str bonus) +5`; without a bonus they are the damage.
    let mut remark = (
        repeat::<_, _, (), _, _>(1..4, (bracket, space0)),
        peek(bonus),
    );
    let mut end = peek(alt((
        bonus.void(),
        one_of(['(', ',', ';']).void(),
        (space1, dice).void(),
        eof.void(),
    )));
    loop {
        opt(times).parse_next(input)?;
        if input
            .strip_prefix(", ")
            .is_some_and(|rest| is_inverted(&name, rest))
        {
            name.push(any.parse_next(input)?);
        } else if opt(remark.by_ref()).parse_next(input)?.is_none() {
            if opt(end.by_ref()).parse_next(input)?.is_some() {
                return Ok(without_source(&one_line(&name)).to_owned());
            }
            name.push(any.parse_next(input)?);
        }
    }
}

/// Whether a name goes on after a comma, as in `Sword, Bastard +5`.
fn is_inverted(head: &str, rest: &str) -> bool {
    const LONGEST: usize = 80;
    let mut kind = take_while(1..LONGEST, |c: char| {
        c.is_alphabetic() || " ,.'".contains(c)
    });
    let remarks = repeat::<_, _, (), _, _>(0..4, (bracket, space0));
    let Ok((kind, ..)) = (kind.by_ref(), remarks, bonus).parse_next(&mut &*rest) else {
        return false;
    };
    head.len() < LONGEST
        && (TypicalWeapon::named(head).is_some() || kind.starts_with(char::is_uppercase))
        && !readiness::is_natural(head)
        && !readiness::is_natural(kind)
        && TypicalWeapon::named(kind).is_none()
}

fn attack<'a>(input: &mut &'a str) -> Result<PrintedAttack<'a>> {
    // Hero Lab's blocks for 3.5 have the label `Melee weapon`.
    opt((
        word("weapon"),
        space1,
        not(alt((bonus.void(), word("of").void()))),
    ))
    .parse_next(input)?;
    let spelt = alt((word("two"), word("three"), word("four")));
    opt((
        alt((dice, digit1, spelt)),
        space1,
        not(one_of(['(', ',', ';'])),
    ))
    .parse_next(input)?;
    let (name, bonus, mode) = (name, opt(bonus), opt(mode)).parse_next(input)?;
    let stray = opt((space1, digit1, space0, peek('('))).parse_next(input)?;
    let bare = (dice, take_till(0.., [',', ';', ' '])).take();
    let damage = opt(alt((
        preceded(take_while(0.., [' ', ',']), bracket),
        preceded(space0, bare),
    )))
    .parse_next(input)?;
    // A critical multiplier may have strayed outside the brackets.
    opt(('/', take_while(1.., ('x', '-', '/', '0'..='9')))).parse_next(input)?;
    opt((
        space0,
        bracket.verify(|text: &str| range::remark(text).is_some()),
    ))
    .parse_next(input)?;
    let mode = mode.unwrap_or_default();
    let (name, damage) = match damage.and_then(|damage| damage.rsplit_once(',')) {
        // Adventures for 3.5 put the name last: `+8 melee (2d8+7, greatclub)`.
        Some((damage, last)) if name.is_empty() => (one_line(last), Some(damage)),
        _ if name.is_empty() && has_word(mode, &["touch"]) => ("touch".to_owned(), damage),
        _ => (name, damage),
    };
    Ok(PrintedAttack {
        text: "",
        choice: 0,
        name,
        bonus,
        mode,
        damage,
        has_rest: stray.is_some(),
    })
}
