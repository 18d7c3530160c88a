//! Laws of walls.

use std::collections::BTreeMap;

use armspan::{AttackQuestion, Cover, Gait, Length, Point, RangeQuestion, Square, ThreatQuestion};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::invariance::{Motion, assert_same, rulings};
use crate::runner::for_all;
use crate::scenes::{Scene, open, point, polyline, square, walkable, walled};

fn costs(scene: &Scene, gait: Gait) -> BTreeMap<Square, Length> {
    let mut question = RangeQuestion::new("c0");
    question.within = Some(Length::feet(1000));
    question.gait = gait;
    scene
        .referee()
        .range(&question)
        .unwrap()
        .places
        .into_iter()
        .map(|place| (place.at, place.cost_ft))
        .collect()
}

/// A wall that cuts into a square moves its corners, and one that squeezes a creature moves the creature. Either can
/// open a line, so the law is for walls on the grid lines that squeeze no one.
#[test]
fn adding_a_wall_on_the_grid_lines_never_adds_a_threat() {
    for_all(
        150,
        (walled(3..=6), square(), 1..8, any::<bool>()),
        |(scene, at, length, upright), seen| {
            let end = if upright {
                [at.x, at.y + length]
            } else {
                [at.x + length, at.y]
            };
            let more =
                scene.changed(|setup| setup.map.walls.push(vec![[at.x, at.y].into(), end.into()]));
            let [before, after] = [scene.referee(), more.referee()];
            if before.tokens() == after.tokens() {
                let [before, after] = [before.check(), after.check()];
                assert!(
                    after
                        .threats
                        .iter()
                        .all(|threat| before.threats.contains(threat))
                );
                assert!(
                    after
                        .flanks
                        .iter()
                        .all(|flank| before.flanks.contains(flank))
                );
                seen.sometimes(
                    "a threat is lost",
                    after.threats.len() < before.threats.len(),
                );
            }
        },
    );
}

/// A squeezed creature is smaller, and may slip past what its whole body could not, so the law is for those one square
/// wide.
#[test]
fn adding_a_wall_never_shortens_a_route() {
    for_all(
        20,
        (
            walkable(1..=4),
            polyline(),
            select(&[Gait::Walk, Gait::Forced][..]),
        ),
        |(scene, wall, gait), seen| {
            let more = scene.changed(|setup| setup.map.walls.push(wall));
            let tokens = scene.referee().tokens();
            if tokens[0].width == 1 && tokens == more.referee().tokens() {
                let before = costs(&scene, gait);
                for (at, cost) in costs(&more, gait) {
                    assert!(before[&at] <= cost, "to {at}");
                    seen.sometimes("a longer route", before[&at] < cost);
                }
            }
        },
    );
}

#[test]
fn splitting_reversing_or_repeating_a_wall_changes_nothing() {
    for_all(
        30,
        (walled(2..=4), 0..3, 1..8),
        |(scene, how, eighths), seen| {
            let between = |a: Point, b: Point| {
                let [ax, ay] = a.coordinates();
                let [bx, by] = b.coordinates();
                let part = f64::from(eighths) / 8.0;
                point(ax + (bx - ax) * part, ay + (by - ay) * part)
            };
            let redrawn = |ends: &[Point]| match (how, ends[0], ends[1]) {
                (0, a, b) => vec![vec![a, between(a, b)], vec![b, between(a, b)]],
                (1, a, b) => vec![vec![b, a]],
                (_, a, b) => vec![vec![a, b], vec![a, b, a]],
            };
            let other = scene.changed(|setup| {
                for lines in [&mut setup.map.walls, &mut setup.map.windows] {
                    *lines = lines
                        .iter()
                        .rev()
                        .flat_map(|line| line.windows(2))
                        .flat_map(redrawn)
                        .collect();
                }
            });
            assert_same(
                &rulings(&scene, Motion::default()),
                &rulings(&other, Motion::default()),
                seen,
            );
            seen.sometimes("split walls", how == 0 && !scene.map.walls.is_empty());
        },
    );
}

/// Whether the centre of a square is inside a closed polyline, by counting crossings. A centre on it may be either.
fn is_inside(room: &[Point], square: Square) -> bool {
    let x = f64::from(square.x) + 0.5;
    let y = f64::from(square.y) + 0.5;
    let crossed = |ends: &&[Point]| {
        let [ax, ay] = ends[0].coordinates();
        let [bx, by] = ends[1].coordinates();
        (ay > y) != (by > y) && x < ax + (y - ay) / (by - ay) * (bx - ax)
    };
    room.windows(2).filter(crossed).count() % 2 == 1
}

#[test]
fn a_sealed_room_never_leaks() {
    for_all(
        120,
        (open(2..=2), vec(polyline(), 2..=4)),
        |(scene, lines), seen| {
            let mut room = lines.concat();
            room.push(room[0]);
            let walls = room.windows(2).map(<[Point]>::to_vec).collect();
            let scene = scene
                .dismounted()
                .corporeal()
                .changed(|setup| setup.map.walls = walls);
            let referee = scene.referee();
            let world = scene.world();
            let stands = |who: usize| {
                !world
                    .ways_to_stand(who, world.figures[who].size, world.figures[who].at)
                    .is_empty()
            };
            if !stands(0) || !stands(1) {
                return;
            }
            let mover = world.figures[0];
            let other = world.figures[1];
            let side = is_inside(&room, mover.part.0);
            for square in referee.threat(&ThreatQuestion::new("c0")).unwrap().squares {
                assert_eq!(is_inside(&room, square), side, "it threatens {square}");
            }
            for at in costs(&scene, Gait::Walk).into_keys() {
                let ways = world.ways_to_stand(0, mover.size, at);
                assert!(
                    ways.iter().any(|way| is_inside(&room, way.part.0) == side),
                    "it gets to {at}"
                );
                seen.sometimes("room to move inside", side);
            }
            if is_inside(&room, other.part.0) != side {
                let answer = referee.attack(&AttackQuestion::new("c0", "c1")).unwrap();
                assert_eq!((answer.can_attack, answer.cover), (false, Cover::Total));
                seen.sometimes(
                    "adjacent across the wall",
                    answer.distance_ft == Length::feet(5),
                );
            }
        },
    );
}
