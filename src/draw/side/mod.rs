//! The side view: a section through an attacker and its target, to scale.

mod bodies;
mod key;
mod scenery;
mod view;

use view::View;

use super::DrawAnswer;
use super::svg::{INK, SOFT, Svg, Type};
use crate::error::Error;
use crate::referee::{AttackQuestion, Referee};

const WIDTH: f64 = 440.0;
const SMALL: Type = Type::new(11.5, SOFT);

pub(super) fn draw(referee: &Referee, attacker: &str, target: &str, with: Option<&str>) -> Result<DrawAnswer, Error> {
    let section = referee.section(attacker, target, with)?;
    let question = AttackQuestion { with: with.map(str::to_owned), ..AttackQuestion::new(attacker, target) };
    let (answer, figures) = (referee.attack(&question)?, bodies::place(&section));
    let (view, mut svg) = (View::new(&section, &figures), Svg::default());
    let reach = answer.reach_ft.map_or(String::new(), |reach| format!(", reach {reach}"));
    let heading = Type::new(14.0, INK).bold();
    let title = format!("{}{reach}, at {}", answer.with, answer.distance_ft);
    svg.text([8.0, 14.0], heading, &heading.fitted(&title, WIDTH - 16.0));
    scenery::heights(&mut svg, &view, &section);
    view.clipped(&mut svg, |svg| {
        scenery::reach(svg, &view, &section);
        scenery::terrain(svg, &view, &section);
        bodies::draw(svg, &view, &section, &figures, &answer);
    });
    let end = key::draw(&mut svg, &view, &section, &figures, &answer);
    let svg = svg.finish([WIDTH, end], &answer.verdict);
    Ok(DrawAnswer { svg, verdict: answer.verdict, reasons: answer.reasons, warnings: Vec::new() })
}
