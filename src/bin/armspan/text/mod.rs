//! Answers as text for a person in mid-game: the verdict first, then the working.

mod layout;
mod lists;
mod prep;
mod terminal;

use armspan::Response;
use layout::{BOLD, heading, reasons};
pub use terminal::{complain, escaped, inert, print, print_json, report, send_json, unwritten};

use crate::failure::Outcome;

/// `grid` is a threat answer's drawing.
pub fn print_answer(response: &Response, grid: Option<&str>) -> Outcome {
    terminal::print_answer(&answer(response, grid))
}

fn answer(response: &Response, grid: Option<&str>) -> String {
    let (verdict, good, body, working) = match response {
        Response::Attack(it) => (
            &it.verdict,
            Some(it.can_attack),
            lists::remedies(it),
            &it.reasons,
        ),
        Response::Maneuver(it) => (
            &it.verdict,
            (!it.possible).then_some(false),
            lists::squares("pushed to", &it.push),
            &it.reasons,
        ),
        Response::Charge(it) => (
            &it.verdict,
            Some(it.legal),
            lists::path(&it.path, &it.path_ft, &[], false),
            &it.reasons,
        ),
        Response::Threatened(it) => (&it.verdict, None, String::new(), &it.reasons),
        Response::Threat(it) => (
            &it.verdict,
            None,
            grid.map(layout::tinted).unwrap_or_default(),
            &it.reasons,
        ),
        Response::Move(it) => (&it.verdict, Some(it.legal), lists::route(it), &it.reasons),
        Response::Turn(it) | Response::Set(it) => {
            (&it.ruling.verdict, None, String::new(), &it.ruling.reasons)
        }
        Response::Sight(it) => (&it.verdict, Some(it.sees), String::new(), &it.reasons),
        Response::Distance(it) => (&it.verdict, None, String::new(), &it.reasons),
        Response::Area(it) => (&it.verdict, None, String::new(), &it.reasons),
        Response::Range(it) => (&it.verdict, None, lists::range(it), &it.reasons),
        Response::Fits(it) => (
            &it.verdict,
            Some(!it.places.is_empty()),
            String::new(),
            &it.reasons,
        ),
        Response::Approach(it) => (
            &it.verdict,
            Some(!it.places.is_empty()),
            prep::places(it),
            &it.reasons,
        ),
        Response::Matchups(it) => (&it.verdict, None, prep::matchups(it), &it.reasons),
        Response::Check(it) => (
            &it.verdict,
            Some(it.problems.is_empty()),
            lists::check(it),
            &it.reasons,
        ),
        Response::Size(it) => (&it.verdict, None, lists::sizes(it), &it.reasons),
        Response::Rules(it) => return lists::rules(it),
        other => return format!("{BOLD}{other:?}{BOLD:#}\n"),
    };
    let parts = [heading(verdict, good), body, reasons(working)];
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("\n")
}
