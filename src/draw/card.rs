//! A creature's reach card, for printing: its threat templates, or under `wheel` its penalties against each size.

use super::svg::{INK, Paint, RULE, SOFT, Svg, Type};
use super::{DrawAnswer, figure};
use crate::encounter::{Creature, Map, Setup};
use crate::error::Error;
use crate::grid::Square;
use crate::referee::words::{count, list};
use crate::referee::{Piece, Referee, SizeQuestion, Strike};
use crate::rules::damage::Blow;
use crate::rules::modifiers::{self, Purpose};
use crate::rules::{Levels, Reason, Roll, Stand, Wheel, WheelRules, Why};
use crate::units::{Length, Size};

const WIDTH: f64 = 720.0;
const MARGIN: f64 = 28.0;
const INSIDE: f64 = WIDTH - 2.0 * MARGIN;
/// More would not fit on a sheet.
const MOST_PANELS: usize = 12;
const HEADING: Type = Type::new(15.0, INK).bold();
const NOTE: Type = Type::new(12.0, SOFT);

/// The attacks that reach alike, under one name.
struct Panel {
    name: String,
    strike: Strike,
}

pub(super) fn draw(referee: &Referee, name: &str) -> Result<DrawAnswer, Error> {
    let alone = on_open_ground(referee, referee.piece(name)?)?;
    let (piece, rules, mut svg) = (&alone.pieces()[0], alone.rules(), Svg::default());
    let title = Type::new(26.0, INK).bold();
    svg.text([MARGIN, 40.0], title, &title.fitted(piece.name(), INSIDE));
    svg.text([MARGIN, 70.0], Type::new(14.0, SOFT), &summary(&alone, piece));
    let mut panels = panels(&alone, piece);
    let left_out = panels.split_off(panels.len().min(MOST_PANELS)).len();
    let mut y = match rules.wheel() {
        Some(wheel) if !piece.is_swarm() => {
            panels.iter().fold(96.0, |y, panel| table(&mut svg, &alone, wheel, panel, y))
        }
        _ => templates(&mut svg, &alone, &panels, 96.0),
    };
    let reasons = reasons(&alone, piece, &panels);
    let missing = match (panels.len(), left_out) {
        (0, _) => Some("It has no melee attack.".to_owned()),
        (_, 0) => None,
        _ => Some(format!("{} left off this card.", count(left_out, "further reach"))),
    };
    let working = reasons.iter().map(|reason| format!("{reason} ({}, {})", reason.rule, reason.source));
    for line in missing.into_iter().chain(working) {
        svg.text([MARGIN, y + 8.0], NOTE, &NOTE.fitted(&line, INSIDE));
        y += 18.0;
    }
    svg.rect([6.0, 6.0, WIDTH - 12.0, y + 8.0], &format!(r#"rx="12" fill="none" stroke="{RULE}""#));
    let verdict = format!("The reach card of {} under `{}`.", piece.name(), alone.encounter().rules());
    Ok(DrawAnswer { svg: svg.finish([WIDTH, y + 20.0], &verdict), verdict, reasons })
}

/// The creature by itself, standing on the floor in the middle of a field.
fn on_open_ground(referee: &Referee, piece: &Piece) -> Result<Referee, Error> {
    let at = Square::new(450, 450);
    let creature = Creature {
        at,
        squeezed_into: None,
        elevation: Length::ZERO,
        conditions: Vec::new(),
        ..(*piece.creature).clone()
    };
    let setup = Setup { map: Map::new(1_000, 1_000), creatures: vec![creature], ..referee.encounter().to_setup() };
    setup.validate().map(Referee::new)
}

fn summary(referee: &Referee, piece: &Piece) -> String {
    let (body, name) = (&piece.body, referee.encounter().rules());
    let row = referee.size(&SizeQuestion::new(body.size)).sizes[0];
    let modifiers = format!(" · attack and AC {:+} · maneuvers {:+}", row.attack, row.maneuver);
    let modifiers = if referee.rules().chart().is_some() { modifiers } else { String::new() };
    format!(
        "{} ({}) · space {}{modifiers} · {name} rules",
        body.size.title(),
        body.shape(),
        body.space(referee.rules())
    )
}

fn panels(referee: &Referee, piece: &Piece) -> Vec<Panel> {
    let mut alike: Vec<(Strike, Vec<String>)> = Vec::new();
    let origin = |strike: &Strike| referee.rules().wheel().map(|_| Wheel::origin(&piece.body, &strike.weapon));
    for strike in piece.melee() {
        let other = piece.regripped(referee.rules(), strike);
        for strike in [*strike].into_iter().chain(other) {
            let grip = other.map_or(String::new(), |_| format!(" ({} grip)", strike.weapon.grip));
            let name = format!("{}{grip}", piece.attack(&strike).name);
            match alike.iter_mut().find(|(known, _)| known.span == strike.span && origin(known) == origin(&strike)) {
                Some((_, names)) => names.push(name),
                None => alike.push((strike, vec![name])),
            }
        }
    }
    alike.into_iter().map(|(strike, names)| Panel { name: list(names), strike }).collect()
}

fn reasons(referee: &Referee, piece: &Piece, panels: &[Panel]) -> Vec<Reason> {
    let (rules, mut why, mut told) = (referee.rules(), Why::new(), std::collections::HashSet::new());
    piece.body.explain(rules, &mut why);
    for panel in panels {
        rules.span(&piece.body, &panel.strike.weapon, &mut why);
    }
    if rules.wheel().is_some() && !piece.is_swarm() {
        let text = "penalties are for two creatures standing on level ground";
        why.note(rules.cite(crate::rules::Rule::Levels), text);
    }
    why.reasons().into_iter().chain(referee.house_reasons()).filter(|reason| told.insert(reason.to_string())).collect()
}

/// Two to a row, all at one scale. Returns where they end.
fn templates(svg: &mut Svg, referee: &Referee, panels: &[Panel], mut y: f64) -> f64 {
    let (piece, column) = (&referee.pieces()[0], INSIDE / 2.0);
    let range = panels.iter().map(|panel| referee.rules().squares_at_most(panel.strike.span)).max().unwrap_or(0);
    let (own, view) = (piece.stance.block.area, piece.stance.block.area.widened(range + 1));
    let side = ((column - 24.0) / f64::from(view.width)).min(36.0);
    for row in panels.chunks(2) {
        for (panel, x) in row.iter().zip([MARGIN, MARGIN + column]) {
            let zone = referee.zone(Piece { range, ..piece.clone() }.actor(), &[panel.strike], None);
            let corner = |square: Square| {
                [x + f64::from(square.x - view.x) * side, y + 46.0 + f64::from(square.y - view.y) * side]
            };
            let dead =
                panel.strike.span.dead_zone.map_or(String::new(), |dead| format!(", dead zone {dead} (hatched)"));
            svg.text([x, y + 10.0], HEADING, &HEADING.fitted(&panel.name, column - 12.0));
            svg.text([x, y + 30.0], NOTE, &format!("reach {}{dead}", panel.strike.span.reach));
            for (squares, dead) in [(&zone.squares, false), (&zone.dead_zone, true)] {
                for &square in squares {
                    svg.zone_square(corner(square), side, 0, dead);
                }
            }
            svg.grid(corner(view.corner()), [view.width, view.height], side);
            let ([left, top], width) = (corner(own.corner()), f64::from(own.width) * side);
            svg.rect(
                [left + 2.0, top + 2.0, width - 4.0, width - 4.0],
                &format!(r##"rx="{:.1}" fill="#39424e""##, side * 0.3),
            );
        }
        y += 64.0 + f64::from(view.height) * side;
    }
    y
}

/// One attack against each size. Returns where it ends.
fn table(svg: &mut Svg, referee: &Referee, wheel: &WheelRules, panel: &Panel, top: f64) -> f64 {
    const CELL: [f64; 2] = [70.0, 24.0];
    let (piece, rules, reach) = (&referee.pieces()[0], referee.rules(), panel.strike.span.reach);
    let origin = Wheel::origin(&piece.body, &panel.strike.weapon);
    let x = |column: usize| MARGIN + 86.0 + column as f64 * CELL[0];
    svg.text(
        [MARGIN, top + 10.0],
        HEADING,
        &HEADING.fitted(&format!("{}: reach {reach}, from the {origin}", panel.name), INSIDE),
    );
    let key =
        "Feet of reach lost, then how far that still gets: so many squares, its own square only, or no reach at all.";
    svg.text([MARGIN, top + 30.0], NOTE, key);
    for (column, wheel) in Wheel::ALL.iter().enumerate() {
        svg.text([x(column) + CELL[0] / 2.0, top + 54.0], NOTE.bold().centred(), wheel.word());
    }
    svg.text([x(6) + 8.0, top + 54.0], NOTE.bold(), "roll, damage");
    for (row, &size) in Size::ALL.iter().enumerate() {
        let (y, own) = (top + 78.0 + row as f64 * CELL[1], piece.body.size);
        let levels =
            Levels::new(wheel, piece.actor().stand(), origin, Stand { size, feet: Length::ZERO, prone: false });
        let flag = if wheel.is_behemoth(own, size) { "*" } else { "" };
        svg.text([MARGIN, y], Type::new(12.5, INK), &format!("{}{flag}", size.title()));
        for (column, &target) in Wheel::ALL.iter().enumerate() {
            let squares = wheel.squares_reached(levels.reach_left(reach, target));
            let fill = format!(
                r#"rx="3" fill="{}" fill-opacity="{}""#,
                figure::colour(&levels, target),
                if squares > Some(0) { 0.55 } else { 0.16 }
            );
            svg.rect([x(column) + 1.0, y - CELL[1] / 2.0 + 1.0, CELL[0] - 2.0, CELL[1] - 2.0], &fill);
            let lost = (Length::ZERO - levels.penalty(target)).bare().replace('-', "−");
            svg.text([x(column) + 35.0, y], Type::new(12.0, Paint(INK.0, "")).right(), &lost);
            let squares = match squares {
                None => "no".to_owned(),
                Some(0) => "own".to_owned(),
                Some(squares) => format!("{squares} sq"),
            };
            svg.text([x(column) + 66.0, y], Type::new(11.0, Paint(INK.0, "")).bold().right(), &squares);
        }
        let roll = modifiers::attack(rules, own, size, Purpose::Creature, &mut Why::silent()).0.roll;
        let notes = [(roll != Roll::Normal).then(|| roll.to_string()), Blow::new(rules, own, size, None).scale()];
        svg.text([x(6) + 8.0, y], NOTE, &notes.into_iter().flatten().collect::<Vec<_>>().join(", "));
    }
    let end = top + 78.0 + Size::ALL.len() as f64 * CELL[1];
    svg.text([MARGIN, end], NOTE, "* A behemoth fight. The text has no rules for it, so these rows are rulings.");
    end + 22.0
}
