//! The creatures of a section: where each is drawn, how large, and in what colours.

use super::view::View;
use crate::draw::figure::{self, Figure};
use crate::draw::svg::{OVERLAYS, Svg};
use crate::referee::{AttackAnswer, Section, Span, Standing};
use crate::rules::Wheel;
use crate::units::{Length, Shape};

/// More bystanders than this would only hide each other.
const MOST_BYSTANDERS: usize = 40;

/// One body of a section, in feet.
pub(super) struct Placed {
    figure: Figure,
    pub middle: f64,
    feet: f64,
    /// Whether it is the attacker or the target, or the mount or a rider of one.
    pub is_main: bool,
}

impl Placed {
    pub fn along(&self) -> Span {
        [-0.5, 0.5].map(|half| self.middle + half * self.figure.size[0])
    }

    pub fn heights(&self) -> Span {
        [self.feet, self.feet + self.figure.size[1]]
    }
}

/// With levels, a body is as tall as they are. Otherwise it is as tall as obstacles take it to be, within its cube.
fn figure_of(section: &Section<'_>, body: &Standing<'_>) -> Figure {
    let silhouette = body.silhouette;
    let figure = if let Some(levels) = &section.levels {
        Figure::in_levels(levels, silhouette)
    } else {
        let room = section
            .ceiling
            .map_or(silhouette.top(), |roof| roof.min(silhouette.top()))
            - silhouette.feet;
        Figure::of_height(
            silhouette.shape,
            body.stature.min(room.max(body.stature / 4)).as_feet(),
        )
    };
    let space = body.span[1] - body.span[0];
    let figure = match silhouette.shape {
        _ if body.combatant.is_swarm() => Figure {
            size: [space, Length::SQUARE.as_feet() / 2.0],
            ..figure
        },
        Shape::Long => Figure {
            size: [figure.size[0].min(space), figure.size[1]],
            ..figure
        },
        Shape::Tall => figure,
    };
    if silhouette.prone {
        figure.lying()
    } else {
        figure
    }
}

/// In the order of the section's bodies. Each stands in the middle of its space, unless the two would hide each other.
pub(super) fn place(section: &Section<'_>) -> Vec<Placed> {
    let group = |index: usize| section.bodies[index].combatant.group;
    let placed = |body: &Standing<'_>| {
        let mount = section
            .bodies
            .iter()
            .find(|it| it.combatant.id == body.combatant.group);
        // Where there are levels, the rules have seated the rider already.
        let mount = mount.filter(|_| body.combatant.mount.is_some() && section.levels.is_none());
        let seat =
            mount.map(|it| it.silhouette.feet.as_feet() + figure_of(section, it).size[1] * 0.45);
        Placed {
            figure: figure_of(section, body),
            middle: body.span[0].midpoint(body.span[1]),
            feet: seat.unwrap_or(body.silhouette.feet.as_feet()),
            is_main: [group(0), group(1)].contains(&body.combatant.group),
        }
    };
    let mut all: Vec<Placed> = section.bodies.iter().map(placed).collect();
    let [low, high] = all[0].heights();
    let [other_low, other_high] = all[1].heights();
    let shared = all[0].along()[1] - all[1].along()[0];
    let is_swarm = section.bodies[..2].iter().any(|it| it.combatant.is_swarm());
    if shared > 0.0 && low < other_high && other_low < high && group(0) != group(1) && !is_swarm {
        let smaller = usize::from(all[1].figure.size[0] < all[0].figure.size[0]);
        let shift = (shared + all[smaller].figure.size[0] * 0.2) * [-1.0, 1.0][smaller];
        let span = section.bodies[smaller].span;
        let shift = (all[smaller].middle + shift).clamp(span[0], span[1]) - all[smaller].middle;
        for (placed, _) in all
            .iter_mut()
            .zip(&section.bodies)
            .filter(|(_, it)| it.combatant.group == group(smaller))
        {
            placed.middle += shift;
        }
    }
    all
}

pub(super) fn draw(
    svg: &mut Svg,
    view: &View,
    section: &Section<'_>,
    figures: &[Placed],
    answer: &AttackAnswer,
) {
    for body in section
        .bodies
        .iter()
        .take(2)
        .filter(|_| section.levels.is_none())
    {
        let cube = [body.silhouette.feet, body.silhouette.top()].map(Length::as_feet);
        view.rect(
            svg,
            body.span,
            cube,
            r##"class="space" fill="none" stroke="#7b838e" stroke-dasharray="3 3""##,
        );
    }
    let shown = |is_main| (0..figures.len()).filter(move |&it| figures[it].is_main == is_main);
    let bystanders = shown(false)
        .filter(|&it| view.shows(figures[it].along()))
        .take(MOST_BYSTANDERS);
    let mut order: Vec<usize> = shown(true).collect();
    order.sort_by_key(|&it| {
        (
            section.bodies[it].combatant.mount.is_some(),
            !section.bodies[it].combatant.carries,
        )
    });
    for index in bystanders.chain(order) {
        let placed = &figures[index];
        let body = section.bodies[index].combatant;
        let paint = |wheel| paint(section, answer, index, placed.is_main, wheel);
        let at = [view.x(placed.middle), view.y(placed.feet)];
        if body.is_swarm() {
            placed
                .figure
                .draw_swarm(svg, at, view.pixels_per_foot, &paint(Wheel::Chest));
        } else {
            let faces_left = body.group != section.bodies[0].combatant.group;
            placed
                .figure
                .draw(svg, at, view.pixels_per_foot, faces_left, paint);
        }
    }
    if answer.reach_ft.is_none() {
        let [from, to] = [0, 1].map(|it| {
            [
                view.x(figures[it].middle),
                view.y(figures[it].heights()[1]).max(0.0),
            ]
        });
        let lower = |[x, y]: [f64; 2], it: usize| {
            [
                x,
                y + figures[it].figure.size[1] * view.pixels_per_foot * 0.25,
            ]
        };
        let style = format!(
            r#"class="shot" stroke="{}" stroke-width="1.3" stroke-dasharray="5 3""#,
            OVERLAYS[0].0
        );
        svg.line(lower(from, 0), lower(to, 1), &style);
    }
}

fn paint(
    section: &Section<'_>,
    answer: &AttackAnswer,
    index: usize,
    is_main: bool,
    wheel: Wheel,
) -> String {
    let fill = |colour: &str| format!(r#"fill="{colour}""#);
    match (index, section.levels.as_ref().zip(answer.wheels.as_ref())) {
        (0, Some((levels, _))) if wheel != levels.origin => fill("#8b939e"),
        (0, _) | (1, None) => fill(&section.colours[index]),
        (1, Some(_)) if section.hidden.contains(&wheel) => {
            format!(r#"class="hidden-wheel" {}"#, fill(figure::HIDDEN))
        }
        (1, Some((levels, wheels))) => {
            let outline = if wheels[&wheel].reachable {
                r##"class="in-reach" stroke="#22262b""##
            } else {
                r##"fill-opacity="0.75" stroke="#5d6570" stroke-dasharray="0.08 0.08""##
            };
            format!("{} {outline}", fill(figure::colour(levels, wheel)))
        }
        _ if is_main => fill("#a08765"),
        _ => format!(r#"{} fill-opacity="0.4""#, fill("#8b939e")),
    }
}
