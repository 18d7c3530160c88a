//! Areas: each shape against its definition, and the best aim against every aim.

mod definition;
mod symmetry;

use std::collections::BTreeSet;

use armspan::{
    AreaAnswer, AreaQuestion, AreaShape, Creature, Floor, Length, LowWall, Map, Referee, Rules,
    Setup, Size, Square, Toward,
};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use crate::oracle::squares;
use crate::runner::for_all;
use definition::Definition;

const SIDE: i32 = 9;

fn crossing() -> impl Strategy<Value = [i32; 2]> {
    [0..=SIDE, 0..=SIDE]
}

/// Walls on grid lines. With `relief` there are floors and low walls too.
fn board(relief: bool) -> impl Strategy<Value = Setup> {
    let line = || {
        (crossing(), 1..5_i32, any::<bool>())
            .prop_map(|([x, y], far, down)| {
                [
                    [x, y],
                    if down {
                        [x, (y + far).min(SIDE)]
                    } else {
                        [(x + far).min(SIDE), y]
                    },
                ]
            })
            .prop_filter("a wall has a length", |[from, to]| from != to)
    };
    let creature = (
        select(&[Size::Medium, Size::Medium, Size::Large][..]),
        [0..SIDE - 1, 0..SIDE - 1],
        select(&[0, 0, 0, 5, 15][..]),
        0..3,
    );
    let most = if relief { 4 } else { 1 };
    let floors = vec(
        ([0..SIDE - 1, 0..SIDE - 1], select(&[-10, 3, 5, 12][..])),
        0..most,
    );
    (
        vec(line(), 0..7),
        vec(creature, 2..7),
        floors,
        vec((line(), 2..9), 0..most),
        select(Rules::ALL),
    )
        .prop_map(move |(walls, creatures, floors, low, rules)| {
            let mut setup = Setup::new(rules);
            setup.map = Map::new(SIDE, SIDE);
            setup.map.walls = walls
                .into_iter()
                .map(|line| line.map(Into::into).into())
                .collect();
            setup.map.floors = floors
                .into_iter()
                .map(|(at, feet)| Floor::new(at, [2, 2], Length::feet(feet)))
                .collect();
            setup.map.low_walls = low
                .into_iter()
                .map(|(line, feet)| LowWall::new(line, Length::feet(feet)))
                .collect();
            for (number, (size, at, feet, side)) in creatures.into_iter().enumerate() {
                let size = if relief || number == 0 {
                    Size::Medium
                } else {
                    size
                };
                let mut creature = Creature::new(format!("c{number}"), size, at).side(
                    if side == 0 || number == 0 {
                        "us"
                    } else {
                        "them"
                    },
                );
                creature.elevation = Length::feet(feet);
                setup.creatures.push(creature);
            }
            setup
        })
}

fn is_aimed(shape: AreaShape) -> bool {
    matches!(shape, AreaShape::Cone | AreaShape::Line)
}

/// With no caster. Often it points along a grid line, or straight up or down.
fn question() -> impl Strategy<Value = AreaQuestion> {
    let height = || option::of((0..5).prop_map(|layer| Length::feet(5 * layer)));
    let along = || prop_oneof![1 => Just(0), 2 => -6..=6];
    let way = (along(), along(), height());
    let parts = (select(AreaShape::ALL), 1..7, crossing(), height(), way);
    parts.prop_filter_map(
        "it has a direction",
        |(shape, size, [x, y], elevation, (dx, dy, end))| {
            let mut question = AreaQuestion::new(shape, Length::feet(5 * size));
            question.at = Some(Square::new(x, y));
            question.elevation = elevation;
            let toward = Toward {
                at: Square::new(x + dx, y + dy),
                elevation: end,
            };
            question.toward = is_aimed(shape).then_some(toward);
            if shape == AreaShape::Cylinder && elevation.is_some() {
                question.height = end.filter(|&height| height > Length::ZERO);
            }
            let is_sloped = end.is_some_and(|end| end != elevation.unwrap_or_default());
            (dx != 0 || dy != 0 || is_sloped).then_some(question)
        },
    )
}

fn referee(setup: &Setup) -> Referee {
    Referee::new(setup.clone().validate().unwrap())
}

fn has_escape(answer: &AreaAnswer, words: &str) -> bool {
    answer.escapes.iter().any(|it| it.why.contains(words))
}

#[test]
fn each_shape_takes_the_cubes_of_its_definition() {
    for_all(
        150,
        (board(false), question()),
        |(setup, question), seen| {
            let referee = referee(&setup);
            let answer = referee.area(&question).unwrap();
            let squares = answer.squares.iter().copied().collect::<BTreeSet<_>>();
            let mut caught = BTreeSet::new();
            for creature in &answer.creatures {
                caught.insert((creature.name.clone(), creature.cover));
            }
            let definition = Definition::new(&setup, &question);
            let mut is_a_choice = false;
            for cubes in definition.choices() {
                let expected = definition.caught(&cubes, &referee.tokens());
                assert!(expected.len() <= caught.len(), "{caught:?} {expected:?}");
                is_a_choice |= expected == caught && definition.shown(&cubes) == squares;
            }
            assert!(is_a_choice, "{} {squares:?}", answer.verdict);
            seen.often("someone is caught", 25, !caught.is_empty());
            seen.sometimes(
                "by what slopes",
                definition.is_sloped() && !caught.is_empty(),
            );
            seen.sometimes("cover", caught.iter().any(|it| it.1));
            seen.sometimes("an escape above", has_escape(&answer, "too high"));
            seen.sometimes("an escape below", has_escape(&answer, "too low"));
            seen.sometimes("an escape behind a wall", has_escape(&answer, "wall"));
        },
    );
}

#[test]
fn a_spread_holds_its_burst() {
    for_all(
        200,
        (board(true), question()),
        |(setup, mut question), seen| {
            let referee = referee(&setup);
            question.toward = None;
            question.height = None;
            question.shape = AreaShape::Burst;
            let burst = referee.area(&question).unwrap();
            question.shape = AreaShape::Spread;
            let spread = referee.area(&question).unwrap();
            assert!(burst.squares.iter().all(|it| spread.squares.contains(it)));
            for caught in &burst.creatures {
                assert!(spread.creatures.iter().any(|it| it.name == caught.name));
            }
            seen.often(
                "it turns a corner",
                10,
                spread.squares.len() > burst.squares.len(),
            );
        },
    );
}

#[test]
fn an_aura_in_the_open_catches_whoever_is_within_its_distance() {
    for_all(60, (board(false), 1..7), |(mut setup, size), seen| {
        setup.map.walls.clear();
        let mut question = AreaQuestion::new(AreaShape::Burst, Length::feet(5 * size));
        question.from = Some("c0".into());
        let referee = referee(&setup);
        let answer = referee.area(&question).unwrap();
        let tokens = referee.tokens();
        for token in &tokens[1..] {
            let is_near = definition::squares_between(setup.rules, &tokens[0], token) <= size;
            let is_caught = answer.creatures.iter().any(|it| it.name == token.name);
            assert_eq!(is_caught, is_near, "{}", token.name);
            seen.often("caught", 20, is_caught);
        }
        seen.sometimes("an escape above", has_escape(&answer, "too high"));
    });
}

/// Each aim that a Medium caster might choose, as a question.
fn every_aim(open: &AreaQuestion, caster: Square, feet: Length) -> Vec<AreaQuestion> {
    let size = open.feet.as_feet() as i32 / 5;
    let mut origins = squares(Square::new(0, 0), [SIDE + 1; 2]).collect::<Vec<_>>();
    let mut heights = Vec::from([-10, -5, 0, 3, 5, 10, 15, 20, 25].map(Length::feet));
    if is_aimed(open.shape) {
        origins = squares(caster, [2, 2]).collect();
        heights = vec![feet, feet + Length::feet(5)];
    }
    let range = if open.shape == AreaShape::Line {
        size
    } else {
        1
    };
    let mut aims = Vec::new();
    for at in origins {
        for &height in &heights {
            let mut aim = open.clone();
            aim.at = Some(at);
            aim.elevation = Some(height);
            if !is_aimed(open.shape) {
                aims.push(aim);
                continue;
            }
            for to in squares(Square::new(at.x - range, at.y - range), [2 * range + 1; 2]) {
                for rise in (-range..=range).filter(|&rise| rise != 0 || to != at) {
                    aim.toward = Some(Toward::from(to).at_height(height + Length::feet(5 * rise)));
                    aims.push(aim.clone());
                }
            }
        }
    }
    aims
}

/// How many it catches, if its caster can place it and none is an ally.
fn foes_alone(answer: &AreaAnswer) -> usize {
    let is_placed = !answer.verdict.contains("no line of effect");
    if is_placed && answer.creatures.iter().all(|it| !it.ally) {
        answer.creatures.len()
    } else {
        0
    }
}

#[test]
fn no_aim_beats_the_best() {
    let cases = (board(true), select(AreaShape::ALL), 1..4_i32);
    for_all(12, cases, |(setup, shape, size), seen| {
        let referee = referee(&setup);
        let caster = &referee.tokens()[0];
        let mut question = AreaQuestion::new(shape, Length::feet(5 * size));
        question.from = Some("c0".into());
        let aims = every_aim(&question, caster.at, caster.feet_ft);
        question.best = true;
        let best = referee.area(&question).unwrap();
        let most = foes_alone(&best);
        assert_eq!(best.origin.is_some(), most > 0);
        for aim in aims {
            let other = referee.area(&aim).unwrap();
            assert!(
                foes_alone(&other) <= most,
                "{} {}",
                best.verdict,
                other.verdict
            );
        }
        seen.sometimes("two foes", most > 1);
        seen.sometimes("no aim", best.origin.is_none());
    });
}
