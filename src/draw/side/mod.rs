//! The side view: a section through an attacker and its target, to scale.

mod bodies;
mod key;
mod scenery;
mod view;

use view::View;

use super::DrawAnswer;
use super::lettering::Type;
use super::svg::{INK, SOFT, Svg};
use crate::error::Error;
use crate::referee::{AttackQuestion, Referee};

const WIDTH: f64 = 440.0;
/// The title leaves the top right corner free, for the button of a page.
const TITLE_WIDTH: f64 = WIDTH - 80.0;
const SMALL: Type = Type::new(11.5, SOFT);

pub(super) fn draw(
    referee: &Referee,
    attacker: &str,
    target: &str,
    with: Option<&str>,
) -> Result<DrawAnswer, Error> {
    let section = referee.section(attacker, target, with)?;
    let question = AttackQuestion {
        with: with.map(str::to_owned),
        ..AttackQuestion::new(attacker, target)
    };
    let answer = referee.attack(&question)?;
    let figures = bodies::place(&section);
    let view = View::new(&section, &figures);
    let mut svg = Svg::default();
    let reach = answer
        .reach_ft
        .map_or(String::new(), |reach| format!(", reach {reach}"));
    let heading = Type::new(14.0, INK).bold();
    let figures_told = format!("{reach}, at {}", answer.distance_ft);
    let title = heading.fitted(
        &answer.with,
        TITLE_WIDTH * 1.2 - heading.width(&figures_told),
    ) + &figures_told;
    svg.text([8.0, 14.0], heading.shrunk(&title, TITLE_WIDTH), &title);
    scenery::heights(&mut svg, &view, &section);
    view.clipped(&mut svg, |svg| {
        scenery::reach(svg, &view, &section);
        scenery::terrain(svg, &view, &section);
        bodies::draw(svg, &view, &section, &figures, &answer);
    });
    let end = key::draw(&mut svg, &view, &section, &figures, &answer);
    let svg = svg.finish([WIDTH, end], &answer.verdict);
    Ok(DrawAnswer {
        svg,
        verdict: answer.verdict.to_string(),
        reasons: answer.reasons,
        warnings: Vec::new(),
    })
}
