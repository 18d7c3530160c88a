//! Routes, range and room to grow against the oracle.

use std::collections::BTreeSet;

use armspan::{
    Condition, FitsQuestion, Gait, Length, MoveAnswer, MoveQuestion, RangeQuestion, Rule, Size,
    Square, Trait,
};
use proptest::collection::vec;
use proptest::option;
use proptest::sample::select;
use proptest::strategy::Strategy;

use crate::oracle::{Figure, Trip, World};
use crate::runner::for_all;
use crate::scenes::{Scene, beyond, open, square, walkable};

pub fn feet(squares: i32) -> Length {
    Length::feet(5 * squares)
}

/// The trips after which the mover may stop or stay, and has kept its altitude.
pub fn moves(world: &World, gait: Gait) -> Vec<Trip> {
    moves_to_any_height(world, gait)
        .into_iter()
        .filter(|trip| world.has_kept_altitude(trip.end))
        .collect()
}

pub fn moves_to_any_height(world: &World, gait: Gait) -> Vec<Trip> {
    let mover = world.figures[0];
    let can_move = world.can_move(mover, gait);
    let farthest = world.farthest(mover, gait);
    let is_move = |trip: &Trip| {
        trip.cost == 0 || (can_move && trip.cost <= farthest && world.may_stop(trip.end, gait))
    };
    world
        .trips(mover, gait)
        .into_iter()
        .filter(is_move)
        .collect()
}

/// A scene and a kind of move. The oracle does not know a jump, a prone tumble, a flier's run, or how far a whole round
/// takes one that flies more slowly than it walks.
fn outings(gaits: &'static [Gait]) -> impl Strategy<Value = (Scene, Gait)> {
    let known = |(scene, gait): (Scene, Gait)| {
        let mut scene = scene.changed(|setup| {
            let mover = &mut setup.creatures[0];
            mover.traits.push(Trait::Trample);
            mover
                .conditions
                .retain(|&it| it != Condition::Prone || gait != Gait::Tumble);
            if matches!(gait, Gait::Withdraw | Gait::Trample) {
                mover.fly_speed = mover.fly_speed.map(|it| it.max(mover.speed));
            }
        });
        if gait == Gait::Run {
            scene = scene.wingless();
        } else if gait == Gait::Trample {
            scene = scene
                .dismounted()
                .changed(|setup| setup.creatures[1].size = Size::Small);
        }
        (scene, gait)
    };
    (walkable(2..=6), select(gaits)).prop_map(known)
}

const GAITS: &[Gait] = &[
    Gait::Walk,
    Gait::Walk,
    Gait::Withdraw,
    Gait::Forced,
    Gait::Step,
    Gait::Tumble,
    Gait::Run,
    Gait::Trample,
    Gait::Trample,
];

/// How many foes get a swing, must be tumbled past, or are trampled.
fn risk(answer: &MoveAnswer) -> usize {
    let tumbles = answer.checks.iter().filter(|it| it.by.is_some()).count();
    answer.provokes.len() + tumbles + answer.trampled.len()
}

fn cites(answer: &MoveAnswer, rule: Rule) -> bool {
    answer.reasons.iter().any(|reason| reason.rule == rule)
}

#[test]
fn a_route_is_the_cheapest_and_a_safest_route_provokes_the_fewest() {
    let cases = (
        outings(GAITS),
        vec((square(), option::weighted(0.3, 0..12)), 4),
    );
    for_all(60, cases, |((scene, gait), goals), seen| {
        let referee = scene.referee();
        let world = scene.world();
        let mut moves = moves(&world, gait);
        moves.retain(|_| world.can_move(world.figures[0], gait));
        let by_others = scene.creatures[1..]
            .iter()
            .flat_map(|other| [other.at, beyond(&scene, other)]);
        for (to, within) in goals.into_iter().chain(by_others.map(|to| (to, None))) {
            let trips = || {
                moves
                    .iter()
                    .filter(|trip| trip.end.at == to && within.is_none_or(|most| trip.cost <= most))
            };
            let mut question = MoveQuestion::to("c0", to);
            question.gait = gait;
            question.within = within.map(feet);
            let cheapest = referee.movement(&question).unwrap();
            let least = trips().map(|trip| (feet(trip.cost), trip.provoked)).min();
            let found = cheapest
                .cost_ft
                .filter(|_| cheapest.legal)
                .map(|cost| (cost, risk(&cheapest)));
            assert_eq!(found, least, "to {to}: {}", cheapest.verdict);

            question.safest = true;
            let safest = referee.movement(&question).unwrap();
            let found = safest
                .cost_ft
                .filter(|_| safest.legal)
                .map(|cost| (risk(&safest), cost));
            assert_eq!(
                found,
                trips().map(|trip| (trip.provoked, feet(trip.cost))).min(),
                "to {to}: {}",
                safest.verdict
            );
            assert!(safest.proven);

            seen.sometimes(
                "incorporeal",
                cheapest.legal && world.has(world.figures[0], Trait::Incorporeal),
            );
            seen.sometimes(
                "a flier rises",
                cheapest.legal && cites(&cheapest, Rule::Flight),
            );
            seen.sometimes("Niche D20", cheapest.legal && world.is_niche());
            seen.sometimes(
                "a facing",
                safest.legal && world.figures[0].facing.is_some() && risk(&safest) > 0,
            );
            seen.sometimes("a run", cheapest.legal && gait == Gait::Run);
            seen.sometimes("a trample", !cheapest.trampled.is_empty());
            seen.sometimes("no route", cheapest.cost_ft.is_none());
            seen.sometimes("a squeeze", cheapest.legal && cheapest.squeezes);
            seen.sometimes(
                "through a foe",
                cheapest.legal && cites(&cheapest, Rule::PassThrough),
            );
            seen.sometimes(
                "closing in",
                cheapest.legal && cites(&cheapest, Rule::ClosingIn),
            );
            seen.sometimes(
                "a dearer way is safer",
                safest.legal && safest.cost_ft > cheapest.cost_ft,
            );
            seen.sometimes(
                "two foes at the least",
                safest.legal && safest.provokes.len() > 1,
            );
        }
    });
}

#[test]
fn range_lists_every_place_that_a_move_could_end() {
    for_all(
        40,
        (outings(GAITS), 0..10),
        |((scene, gait), within), seen| {
            let world = scene.world();
            let [all, steps] = [gait, Gait::Step].map(|gait| moves(&world, gait));
            let least = |trips: &[Trip], at: Square, most_provoked: usize| {
                let fitting = |trip: &&Trip| {
                    trip.end.at == at && trip.cost <= within && trip.provoked <= most_provoked
                };
                trips.iter().find(fitting).map(|trip| feet(trip.cost))
            };
            let place = |at| {
                Some((
                    at,
                    least(&all, at, usize::MAX)?,
                    least(&all, at, 0),
                    least(&steps, at, 0).is_some(),
                ))
            };
            let expected: Vec<_> = world
                .squares()
                .filter(|&at| at != world.figures[0].at)
                .filter_map(place)
                .collect();

            let mut question = RangeQuestion::new("c0");
            question.gait = gait;
            question.within = Some(feet(within));
            let places = scene.referee().range(&question).unwrap().places;
            assert_eq!(
                places
                    .iter()
                    .map(|it| (it.at, it.cost_ft, it.safe_ft, it.safe_step))
                    .collect::<Vec<_>>(),
                expected
            );
            seen.sometimes(
                "a safe way round",
                places.iter().any(|it| it.safe_ft > Some(it.cost_ft)),
            );
            seen.sometimes(
                "safe only as a step",
                places.iter().any(|it| it.safe_step && it.safe_ft.is_none()),
            );
        },
    );
}

#[test]
fn a_tumble_costs_up_to_twice_the_walk_and_has_a_check_in_place_of_each_swing() {
    for_all(
        40,
        (outings(&[Gait::Tumble]), vec(square(), 6)),
        |((scene, gait), goals), seen| {
            let referee = scene.referee();
            for to in goals {
                let walk = referee.movement(&MoveQuestion::to("c0", to)).unwrap();
                if walk.legal && !walk.squeezes {
                    let mut question = MoveQuestion::along("c0", walk.path.clone());
                    question.path_ft = walk.path_ft.iter().copied().map(Some).collect();
                    question.gait = gait;
                    let tumble = referee.movement(&question).unwrap();
                    let twice = walk.cost_ft.map(|cost| cost * 2);
                    assert!(
                        tumble.legal && (walk.cost_ft..=twice).contains(&tumble.cost_ft),
                        "to {to}"
                    );
                    if scene.world().is_niche() {
                        assert_eq!(tumble.cost_ft, twice, "to {to}");
                    } else {
                        assert_eq!(tumble.cost_ft > walk.cost_ft, risk(&tumble) > 0, "to {to}");
                    }
                    assert_eq!(tumble.provokes, []);
                    let mut checks = tumble.checks.iter().map(|it| it.by.as_ref());
                    // Closing in on a foe that gets no swing still takes a check.
                    assert!(
                        walk.provokes
                            .iter()
                            .all(|it| checks.any(|check| check == Some(&it.by))),
                        "to {to}"
                    );
                    assert!(
                        cites(&walk, Rule::ClosingIn)
                            || cites(&walk, Rule::Occupied)
                            || risk(&tumble) == risk(&walk),
                        "to {to}"
                    );
                    seen.sometimes("two checks", tumble.checks.len() > 1);
                }
            }
        },
    );
}

#[test]
fn a_rider_moves_as_its_mount_does() {
    for_all(
        60,
        (open(3..=6), select(Gait::ALL), square()),
        |(scene, gait, to), seen| {
            let referee = scene.referee();
            for (rider, mount) in scene
                .creatures
                .iter()
                .filter_map(|it| Some((&it.name, it.rides.as_ref()?)))
            {
                let [ridden, led] = [rider, mount].map(|name| {
                    let mut question = MoveQuestion::to(name, to);
                    question.gait = gait;
                    let it = referee.movement(&question).unwrap();
                    (it.legal, it.cost_ft, it.moves, it.path, it.provokes)
                });
                assert_eq!(ridden, led);
                seen.sometimes("a legal ride", ridden.0);
            }
        },
    );
}

#[test]
fn a_creature_that_grows_is_offered_the_nearest_places_with_room() {
    for_all(
        20,
        (walkable(1..=5), select(&Size::ALL[Size::Large as usize..])),
        |(scene, size), seen| {
            let world = scene.world();
            let old = world.figures[0];
            let size = size.max(old.size);
            let part = |it: Figure| it.confined_to(it.part.0, it.part.1);
            let mut roomy = BTreeSet::new();
            let mut squeezed = BTreeSet::new();
            let ways: Vec<_> = world
                .squares()
                .flat_map(|at| world.ways_to_stand(0, size, at))
                .collect();
            for trip in world
                .trips(old, Gait::Walk)
                .into_iter()
                .filter(|it| it.cost <= 6 && world.has_kept_altitude(it.end))
            {
                for &new in &ways {
                    let whole = new.confined_to(new.at, new.width);
                    let covers = part(trip.end).squares().all(|it| whole.holds(it))
                        && part(trip.end).shares_a_square_with(part(new));
                    if !covers || !world.may_stop(new, Gait::Forced) {
                    } else if !new.is_squeezed() && !world.is_stooped(new) {
                        roomy.insert((feet(trip.cost), new.at));
                    } else if trip.cost == 0 {
                        squeezed.insert((Length::ZERO, new.at));
                    }
                }
            }
            let nearest = roomy.first().map(|&(shift, _)| shift);
            roomy.retain(|&(shift, _)| Some(shift) == nearest);
            roomy.extend(squeezed.iter().filter(|_| nearest != Some(Length::ZERO)));

            let mut question = FitsQuestion::new("c0");
            question.size = Some(size);
            let places = scene.referee().fits(&question).unwrap().places;
            assert_eq!(
                places
                    .iter()
                    .map(|it| (it.shift_ft, it.at))
                    .collect::<BTreeSet<_>>(),
                roomy
            );
            seen.sometimes("room where it stands", nearest == Some(Length::ZERO));
            seen.sometimes("room after a move", nearest > Some(Length::ZERO));
            seen.sometimes("only a squeeze", nearest.is_none() && !places.is_empty());
        },
    );
}
