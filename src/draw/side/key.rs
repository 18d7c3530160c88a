//! The words under a section: who is who, what each wheel costs, and what the colours mean.

use std::collections::BTreeMap;

use super::bodies::Placed;
use super::view::View;
use super::{SMALL, WIDTH};
use crate::draw::figure;
use crate::draw::lettering::Type;
use crate::draw::svg::{INK, SOFT, Svg};
use crate::referee::{AttackAnswer, Section};
use crate::rules::{Levels, Wheel, WheelReach};
use crate::units::Length;

/// Returns where it ends.
pub(super) fn draw(
    svg: &mut Svg,
    view: &View,
    section: &Section<'_>,
    figures: &[Placed],
    answer: &AttackAnswer,
) -> f64 {
    names(svg, view, section, figures);
    let mut y = view.bottom() + 52.0;
    let mut notes = Vec::new();
    if let Some((levels, wheels)) = section.levels.as_ref().zip(answer.wheels.as_ref()) {
        y = wheel_costs(svg, section, levels, wheels, y);
        let level = levels.level_height(levels.attacker.size);
        let cost = levels.cost_of_a_level();
        notes.push(format!(
            "From the {}. Each {level} level outside the green band costs {cost}.",
            levels.origin
        ));
        notes.push(
            "Bodies are as tall as the levels of their size, whatever their own height.".to_owned(),
        );
    }
    let has = |dead| section.envelope.iter().any(|it| it.dead == dead);
    let legend = [
        has(false).then(|| "Reach is in red.".to_owned()),
        (!section.hidden.is_empty())
            .then(|| "A low wall or a ledge hides the dark wheels.".to_owned()),
        has(true).then(|| "The dead zone is hatched.".to_owned()),
        section
            .levels
            .is_none()
            .then(|| "A box is a space.".to_owned()),
    ];
    notes.push(legend.into_iter().flatten().collect::<Vec<_>>().join(" "));
    notes.extend(
        section
            .ceiling
            .map(|roof| format!("The ceiling is at {roof}.")),
    );
    for note in notes.iter().filter(|note| !note.is_empty()) {
        y = svg.paragraph([8.0, y], SMALL, note, WIDTH - 16.0);
    }
    y - 3.0
}

/// Each is under its body, or as near as leaves room for the other.
fn names(svg: &mut Svg, view: &View, section: &Section<'_>, figures: &[Placed]) {
    const NAME: Type = Type::new(13.0, INK).bold().centred();
    let labels = [0, 1].map(|index| {
        let body = &section.bodies[index];
        let feet = body.combatant.position.feet;
        let raised = if feet == Length::ZERO {
            String::new()
        } else {
            format!(", at {feet}")
        };
        let mounted = if body.combatant.mount.is_some() {
            ", mounted"
        } else {
            ""
        };
        let name = NAME.fitted(body.combatant.name(), WIDTH / 2.0 - 16.0);
        let note = format!("{}{mounted}{raised}", body.silhouette.size.title());
        let small = SMALL.centred().shrunk(&note, WIDTH / 2.0 - 16.0);
        (
            NAME.width(&name).max(small.width(&note)) / 2.0 + 6.0,
            name,
            note,
            small,
        )
    });
    let [left, right] = [0, 1].map(|index| view.x(figures[index].middle));
    let [first, second] = [labels[0].0, labels[1].0];
    let between = left
        .midpoint(right)
        .min(WIDTH - 2.0 * second)
        .max(2.0 * first);
    let places = [
        left.min(between - first).max(first),
        right.max(between + second).min(WIDTH - second),
    ];
    for (x, (_, name, note, small)) in places.into_iter().zip(labels) {
        svg.text([x, view.bottom() + 13.0], NAME, &name);
        svg.text([x, view.bottom() + 29.0], small, &note);
    }
}

/// In two columns, from the head down. Returns where they end.
fn wheel_costs(
    svg: &mut Svg,
    section: &Section<'_>,
    levels: &Levels<'_>,
    wheels: &BTreeMap<Wheel, WheelReach>,
    top: f64,
) -> f64 {
    const ROW: f64 = 35.0;
    for (index, (&wheel, reach)) in wheels.iter().enumerate() {
        let x = 44.0 + (index / 3) as f64 * 196.0;
        let y = top + (index % 3) as f64 * ROW;
        let hidden = section.hidden.contains(&wheel);
        let colour = if hidden {
            figure::HIDDEN
        } else {
            figure::colour(levels, wheel)
        };
        svg.rect(
            [x, y - 6.0, 12.0, 12.0],
            &format!(r#"rx="3" fill="{colour}""#),
        );
        let cost = if reach.penalty_ft == Length::ZERO {
            "free".to_owned()
        } else {
            format!("−{}", reach.penalty_ft)
        };
        svg.text(
            [x + 18.0, y],
            Type::new(13.5, INK).bold(),
            &format!("{wheel}: {cost}"),
        );
        let (paint, outcome) = match reach.reachable {
            true => (INK, "in reach"),
            false if hidden => (SOFT, "hidden"),
            false => (SOFT, "out of reach"),
        };
        let left = if reach.reach_ft < Length::ZERO {
            "none".to_owned()
        } else {
            reach.reach_ft.to_string()
        };
        let left = format!("{left} left, {outcome}");
        svg.text(
            [x + 18.0, y + 15.0],
            Type::new(12.5, paint).shrunk(&left, 174.0),
            &left,
        );
    }
    top + 3.0 * ROW + 2.0
}
