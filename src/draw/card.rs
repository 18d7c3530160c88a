//! A creature's reach card, for printing: its threat templates, or under `wheel` its penalties against each size.

use std::cmp::Ordering;

use super::lettering::Type;
use super::svg::{INK, RULE, SOFT, Svg};
use super::{DrawAnswer, figure};
use crate::error::Error;
use crate::grid::Square;
use crate::referee::{Card, CardPanel, CardRow, CardView, Referee};
use crate::rules::{Facing, Hand, Roll, Wheel};
use crate::units::Length;
use crate::units::words::{count, list};

const WIDTH: f64 = 720.0;
const MARGIN: f64 = 28.0;
const INSIDE: f64 = WIDTH - 2.0 * MARGIN;
const HEADING: Type = Type::new(15.0, INK).bold();
const NOTE: Type = Type::new(12.0, SOFT);

pub(super) fn draw(referee: &Referee, name: &str) -> Result<DrawAnswer, Error> {
    let card = referee.card(name)?;
    let mut svg = Svg::default();
    let sizes = [26.0, 18.0].map(|size| Type::new(size, INK).bold());
    let title = sizes[usize::from(sizes[0].width(&card.name) > INSIDE)];
    let y = svg.paragraph([MARGIN, 40.0], title, &card.name, INSIDE);
    let y = svg.paragraph(
        [MARGIN, y - 3.0],
        Type::new(14.0, SOFT),
        &card.summary,
        INSIDE,
    );
    let mut y = templates(&mut svg, &card, y + 6.0);
    for panel in &card.panels {
        if let CardView::Wheels { origin, rows } = &panel.view {
            y = table(
                &mut svg,
                &format!(
                    "{}: reach {}, from the {origin}",
                    panel.name, panel.reach.length
                ),
                rows,
                y,
            );
        }
    }
    if !card.facing.is_empty() {
        y = facing(&mut svg, &card, y);
    }
    let Card {
        name,
        panels,
        left_out,
        reasons,
        ..
    } = card;
    let missing = match (panels.len(), left_out) {
        (0, _) => Some("It has no melee attack.".to_owned()),
        (_, 0) => None,
        _ => Some(format!(
            "{} left off this card.",
            count(left_out, "further reach")
        )),
    };
    let working = reasons
        .iter()
        .map(|reason| format!("{reason} ({}, {})", reason.rule, reason.source));
    for line in missing.into_iter().chain(working) {
        y = svg.paragraph([MARGIN, y + 8.0], NOTE, &line, INSIDE) - 6.0;
    }
    svg.rect(
        [6.0, 6.0, WIDTH - 12.0, y + 8.0],
        &format!(r#"rx="12" fill="none" stroke="{RULE}""#),
    );
    let verdict = format!(
        "The reach card of {name} under `{}`.",
        referee.encounter().rules()
    );
    Ok(DrawAnswer {
        svg: svg.finish([WIDTH, y + 20.0], &verdict),
        verdict,
        reasons,
        warnings: Vec::new(),
    })
}

/// The panels that show squares, two to a row, all at one scale. Returns where they end.
fn templates(svg: &mut Svg, card: &Card, mut y: f64) -> f64 {
    let own = card.space;
    let view = card.space.widened(card.range + 1);
    let column = INSIDE / 2.0;
    let panels: Vec<&CardPanel> = card
        .panels
        .iter()
        .filter(|it| matches!(it.view, CardView::Squares(_)))
        .collect();
    let side = ((column - 24.0) / f64::from(view.width)).min(36.0);
    for row in panels.chunks(2) {
        for (panel, x) in row.iter().zip([MARGIN, MARGIN + column]) {
            let CardView::Squares(zone) = &panel.view else {
                continue;
            };
            let corner = |square: Square| {
                [
                    x + f64::from(square.x - view.x) * side,
                    y + 46.0 + f64::from(square.y - view.y) * side,
                ]
            };
            let dead = panel.reach.dead_zone.map_or(String::new(), |dead| {
                format!(", dead zone {dead} (hatched)")
            });
            svg.text(
                [x, y + 10.0],
                HEADING,
                &HEADING.fitted(&panel.name, column - 12.0),
            );
            let reach = format!("reach {}{dead}", panel.reach.length);
            svg.text([x, y + 30.0], NOTE.shrunk(&reach, column - 12.0), &reach);
            for (squares, dead) in [(&zone.squares, false), (&zone.dead_zone, true)] {
                for &square in squares {
                    svg.zone_square(corner(square), side, 0, dead);
                }
            }
            svg.grid(corner(view.corner()), [view.width, view.height], side);
            body(svg, corner(own.corner()), f64::from(own.width) * side, side);
        }
        y += 64.0 + f64::from(view.height) * side;
    }
    y
}

/// The squares round the creature, for each hand. Returns where they end.
fn facing(svg: &mut Svg, card: &Card, top: f64) -> f64 {
    let column = INSIDE / Hand::ALL.len() as f64;
    let view = card.space.widened(1);
    let side = ((column - 24.0) / f64::from(view.width)).min(30.0);
    svg.text(
        [MARGIN, top + 10.0],
        HEADING,
        "Facing: levels of disadvantage toward each square",
    );
    for (index, panel) in card.facing.iter().enumerate() {
        let left = MARGIN + index as f64 * column;
        let corner = |square: Square| {
            [
                left + f64::from(square.x - view.x) * side,
                top + 44.0 + f64::from(square.y - view.y) * side,
            ]
        };
        let attacks = NOTE.fitted(&list(&panel.attacks), column - 12.0);
        svg.text([left, top + 30.0], NOTE, &attacks);
        for &(square, levels) in &panel.levels {
            let [x, y] = corner(square);
            if levels == 0 {
                svg.rect([x, y, side, side], r##"fill="#5fb36b" fill-opacity="0.4""##);
            } else {
                let style = Type::new(side * 0.45, INK).centred();
                svg.text(
                    [x + side / 2.0, y + side / 2.0],
                    style,
                    &(-levels).to_string(),
                );
            }
        }
        svg.grid(corner(view.corner()), [view.width, view.height], side);
        let [x, y] = corner(card.space.corner());
        let width = f64::from(card.space.width) * side;
        body(svg, [x, y], width, side);
        svg.nose(
            [x + width / 2.0, y + width / 2.0],
            width / 2.0,
            Facing::North,
        );
    }
    top + 60.0 + f64::from(view.height) * side
}

/// The creature's own space, on squares of this `side`.
fn body(svg: &mut Svg, [left, top]: [f64; 2], width: f64, side: f64) {
    svg.rect(
        [left + 2.0, top + 2.0, width - 4.0, width - 4.0],
        &format!(r##"rx="{:.1}" fill="#39424e""##, side * 0.3),
    );
}

/// One attack against each size. Returns where it ends.
fn table(svg: &mut Svg, heading: &str, rows: &[CardRow], top: f64) -> f64 {
    const CELL: [f64; 2] = [70.0, 24.0];
    let x = |column: usize| MARGIN + 86.0 + column as f64 * CELL[0];
    let top = svg.paragraph([MARGIN, top + 10.0], HEADING, heading, INSIDE) - 30.0;
    let key = "Feet of reach lost, then how far that still gets: so many squares, its own square only, or no reach at all.";
    svg.text([MARGIN, top + 30.0], NOTE.shrunk(key, INSIDE), key);
    for (column, wheel) in Wheel::ALL.iter().enumerate() {
        svg.text(
            [x(column) + CELL[0] / 2.0, top + 54.0],
            NOTE.bold().centred(),
            wheel.word(),
        );
    }
    svg.text([x(6) + 8.0, top + 54.0], NOTE.bold(), "roll, damage");
    let mut y = top + 54.0;
    let first_raised = rows.iter().position(|row| row.rise != Length::ZERO);
    for (index, row) in rows.iter().enumerate() {
        y += CELL[1];
        if Some(index) == first_raised {
            svg.text(
                [MARGIN, y + 2.0],
                NOTE.bold(),
                &format!("A {} target on another floor", row.size.title()),
            );
            y += CELL[1];
        }
        let label = match row.rise.cmp(&Length::ZERO) {
            Ordering::Equal => row.size.title(),
            Ordering::Greater => format!("{} above", row.rise),
            Ordering::Less => format!("{} below", row.rise.abs()),
        };
        let label = label + if row.behemoth { "*" } else { "" };
        svg.text(
            [MARGIN, y],
            Type::new(12.5, INK).shrunk(&label, x(0) - MARGIN),
            &label,
        );
        for (column, &(beyond, penalty, squares)) in row.wheels.iter().enumerate() {
            let fill = format!(
                r#"rx="3" fill="{}" fill-opacity="{}""#,
                figure::colour_among(beyond, row.wheels.iter().map(|&(beyond, ..)| beyond)),
                if squares > Some(0) { 0.55 } else { 0.16 }
            );
            svg.rect(
                [
                    x(column) + 1.0,
                    y - CELL[1] / 2.0 + 1.0,
                    CELL[0] - 2.0,
                    CELL[1] - 2.0,
                ],
                &fill,
            );
            let lost = (Length::ZERO - penalty).bare().replace('-', "−");
            svg.text(
                [x(column) + 31.0, y],
                Type::new(12.0, INK).shrunk(&lost, 28.0).right(),
                &lost,
            );
            let divider = x(column) + 35.0;
            svg.line(
                [divider, y - 7.0],
                [divider, y + 7.0],
                r##"stroke="#5d6570" stroke-width="0.7""##,
            );
            let squares = match squares {
                None => "no".to_owned(),
                Some(0) => "own".to_owned(),
                Some(squares) => format!("{squares} sq"),
            };
            svg.text(
                [x(column) + 66.0, y],
                Type::new(11.0, INK).bold().shrunk(&squares, 27.0).right(),
                &squares,
            );
        }
        let notes = [
            (row.roll != Roll::Normal).then(|| row.roll.to_string()),
            row.damage_scale.clone(),
        ];
        let notes = notes.into_iter().flatten().collect::<Vec<_>>().join(", ");
        svg.text(
            [x(6) + 8.0, y],
            NOTE.shrunk(&notes, WIDTH - 20.0 - x(6)),
            &notes,
        );
    }
    let end = y + CELL[1];
    svg.text(
        [MARGIN, end],
        NOTE,
        "* A behemoth fight. Its rules were never written, so these rows are rulings.",
    );
    end + 22.0
}
