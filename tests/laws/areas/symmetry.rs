//! No ruling on an area depends on the compass, and every aim may be sent back.

use std::collections::BTreeSet;

use armspan::{AreaAnswer, AreaQuestion, AreaShape, Game, Length, Square, Toward};
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use super::is_aimed;
use crate::invariance::Motion;
use crate::runner::{Seen, for_all};
use crate::scenes::{SIZE, Scene, rugged, walled};

fn scene() -> impl Strategy<Value = Scene> {
    let scenes = prop_oneof![walled(2..=6), rugged(2..=6)];
    (
        scenes,
        select(&[Game::Own, Game::Own, Game::Pathfinder][..]),
    )
        .prop_map(|(scene, game)| Scene(scene.0.game(game)).pinned())
}

/// Each key is given or left open, in every way that makes a question.
fn question() -> impl Strategy<Value = AreaQuestion> {
    let crossing = || (0..=SIZE[0], 0..=SIZE[1]).prop_map(|(x, y)| Square::new(x, y));
    let height = || option::weighted(0.3, (-5..25).prop_map(Length::feet));
    let toward = (crossing(), height()).prop_map(|(at, elevation)| Toward { at, elevation });
    let aim = (option::of(crossing()), height(), option::of(toward));
    let switches = [0.8, 0.4].map(proptest::bool::weighted);
    let parts = (select(AreaShape::ALL), 1..7, aim, switches);
    parts.prop_filter_map(
        "it is a question",
        |(shape, size, aim, [has_caster, best])| {
            let mut question = AreaQuestion::new(shape, Length::feet(5 * size));
            (question.at, question.elevation, question.toward) = aim;
            question.toward = question.toward.filter(|_| is_aimed(shape));
            question.from = has_caster.then(|| "c0".to_owned());
            question.best = best && has_caster;
            question.within = question.best.then_some(Length::feet(15));
            let is_aura = shape == AreaShape::Burst && question.at.is_none() && !question.best;
            if is_aura {
                question.elevation = None;
            }
            let has_origin = question.at.is_some() || (has_caster && (is_aura || is_aimed(shape)));
            let has_way = !is_aimed(shape) || question.toward.is_some();
            let points_home =
                question.at.is_some() && question.toward.map(|it| it.at) == question.at;
            (!points_home && (question.best || (has_origin && has_way))).then_some(question)
        },
    )
}

/// The question that names the answer's own origin, height and direction.
fn sent_back(question: &AreaQuestion, answer: &AreaAnswer) -> AreaQuestion {
    let mut again = AreaQuestion::new(question.shape, question.feet);
    again.from.clone_from(&question.from);
    again.at = answer.origin;
    again.elevation = Some(answer.elevation_ft);
    again.toward = answer.toward;
    serde_json::from_value(serde_json::to_value(again).unwrap()).unwrap()
}

/// Where an intersection goes under the symmetry that is numbered `bits`.
fn turn(bits: i32, at: Square) -> Square {
    let x = if bits & 1 == 0 { at.x } else { SIZE[0] - at.x };
    let y = if bits & 2 == 0 { at.y } else { SIZE[1] - at.y };
    if bits & 4 == 0 {
        Square::new(x, y)
    } else {
        Square::new(y, x)
    }
}

fn turn_question(bits: i32, question: &AreaQuestion) -> AreaQuestion {
    let mut turned = question.clone();
    turned.at = question.at.map(|at| turn(bits, at));
    if let Some(toward) = &mut turned.toward {
        toward.at = turn(bits, toward.at);
    }
    turned
}

/// All that an answer rules, with each square as it would be after the symmetry.
fn rulings(bits: i32, answer: &AreaAnswer) -> BTreeSet<String> {
    let mut facts = BTreeSet::from([format!(
        "{} {:?}",
        answer.elevation_ft, answer.verdict.notes
    )]);
    facts.extend(answer.creatures.iter().map(|it| format!("{it:?}")));
    facts.extend(
        answer
            .escapes
            .iter()
            .map(|it| format!("{} escapes", it.name)),
    );
    for &square in &answer.squares {
        let a = turn(bits, square);
        let b = turn(bits, Square::new(square.x + 1, square.y + 1));
        facts.insert(Square::new(a.x.min(b.x), a.y.min(b.y)).to_string());
    }
    facts
}

/// How many it catches, and how many of them are allies.
fn worth(answer: &AreaAnswer) -> [usize; 2] {
    let allies = answer.creatures.iter().filter(|it| it.ally).count();
    [answer.creatures.len(), allies]
}

/// Whether it may run along a grid line, and so take either of two rows that catch as many.
fn may_choose_a_row(aim: &AreaQuestion) -> bool {
    let (Some(at), Some(toward)) = (aim.at, aim.toward) else {
        return false;
    };
    match aim.shape {
        AreaShape::Line => at.x == toward.at.x || at.y == toward.at.y,
        _ => aim.feet == Length::feet(15),
    }
}

fn note_kind(seen: &Seen, question: &AreaQuestion, answer: &AreaAnswer) {
    let catches = !answer.creatures.is_empty();
    let is_sloped = answer.toward.is_some_and(|it| it.elevation.is_some());
    seen.often("someone is caught", 30, catches);
    seen.sometimes("by an aura", catches && answer.origin.is_none());
    seen.sometimes("by a best aim that slopes", question.best && is_sloped);
    seen.sometimes("cover", answer.creatures.iter().any(|it| it.cover));
    seen.sometimes(
        "soft cover",
        answer.creatures.iter().any(|it| it.soft_cover),
    );
}

#[test]
fn turning_or_mirroring_the_board_changes_no_ruling() {
    for_all(
        250,
        (scene(), question(), 1..8),
        |(scene, question, bits), seen| {
            let answer = scene.referee().area(&question).unwrap();
            let turned = scene
                .changed(|setup| Motion::symmetry(bits).apply(setup))
                .referee();
            let after = turned.area(&turn_question(bits, &question)).unwrap();
            assert_eq!(worth(&answer), worth(&after));
            note_kind(seen, &question, &answer);
            if question.best && answer.origin.is_none() {
                return;
            }
            let aim = sent_back(&question, &answer);
            if may_choose_a_row(&aim) {
                return;
            }
            // Another aim may be as good, but the same one does the same.
            let same_aim = turned.area(&turn_question(bits, &aim)).unwrap();
            assert_eq!(rulings(bits, &answer), rulings(0, &same_aim));
            if !question.best && question.at == answer.origin {
                assert_eq!(rulings(bits, &answer), rulings(0, &after));
            }
        },
    );
}

#[test]
fn an_aim_that_is_sent_back_gives_the_same_answer() {
    for_all(250, (scene(), question()), |(scene, question), seen| {
        let referee = scene.referee();
        let answer = referee.area(&question).unwrap();
        note_kind(seen, &question, &answer);
        if question.best && answer.origin.is_none() {
            return;
        }
        let again = referee.area(&sent_back(&question, &answer)).unwrap();
        assert_eq!(answer.verdict.to_string(), again.verdict.to_string());
        assert_eq!(answer.escapes, again.escapes);
        assert_eq!(rulings(0, &answer), rulings(0, &again));
    });
}
