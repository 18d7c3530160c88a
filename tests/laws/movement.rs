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

use crate::oracle::{Trip, World};
use crate::runner::for_all;
use crate::scenes::{Scene, open, square, walkable};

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
    let is_move =
        |trip: &Trip| trip.cost == 0 || (world.can_move(mover, gait) && world.may_stop(trip.end));
    world
        .trips(mover, gait)
        .into_iter()
        .filter(is_move)
        .collect()
}

/// A scene and a kind of move. The oracle does not know a jump, a prone tumble, or a push out of another's space.
fn outings(gaits: &'static [Gait]) -> impl Strategy<Value = (Scene, Gait)> {
    (walkable(2..=6), select(gaits)).prop_filter("the oracle knows the move", |(scene, gait)| {
        let world = scene.world();
        let is_prone_tumble = *gait == Gait::Tumble && world.is(world.figures[0], Condition::Prone);
        *gait != Gait::Jump && !is_prone_tumble && !world.is_held(world.figures[0], *gait)
    })
}

/// How many foes get a swing, or must be tumbled past.
fn risk(answer: &MoveAnswer) -> usize {
    answer.provokes.len() + answer.checks.len()
}

fn cites(answer: &MoveAnswer, rule: Rule) -> bool {
    answer.reasons.iter().any(|reason| reason.rule == rule)
}

#[test]
fn a_route_is_the_cheapest_and_a_safest_route_provokes_the_fewest() {
    let gaits = &[
        Gait::Walk,
        Gait::Walk,
        Gait::Withdraw,
        Gait::Forced,
        Gait::Step,
        Gait::Tumble,
    ];
    let cases = (
        outings(gaits),
        vec((square(), option::weighted(0.3, 0..12)), 7),
    );
    for_all(40, cases, |((scene, gait), goals), seen| {
        let referee = scene.referee();
        let world = scene.world();
        let mut moves = moves(&world, gait);
        moves.retain(|_| world.can_move(world.figures[0], gait));
        for (to, within) in goals
            .into_iter()
            .chain(world.figures[1..].iter().map(|other| (other.at, None)))
        {
            let trips = || {
                moves
                    .iter()
                    .filter(|trip| trip.end.at == to && within.is_none_or(|most| trip.cost <= most))
            };
            let mut question = MoveQuestion::to("c0", to);
            question.gait = gait;
            question.within = within.map(feet);
            let cheapest = referee.movement(&question).unwrap();
            let least = trips().map(|trip| feet(trip.cost)).min();
            assert_eq!(
                cheapest.cost_ft.filter(|_| cheapest.legal),
                least,
                "to {to}: {}",
                cheapest.verdict
            );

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

/// A path does not say which part a creature squeezes into, or how high it flies, so it is priced by the cheapest. A
/// safest route may pay more for another.
#[test]
fn a_returned_route_reprices_to_the_same_ruling() {
    let cases = (
        walkable(2..=6),
        select(Gait::ALL),
        vec((square(), proptest::bool::ANY), 8),
    );
    for_all(80, cases, |(scene, gait, goals), seen| {
        let referee = scene.referee();
        for (to, safest) in goals {
            let mut question = MoveQuestion::to("c0", to);
            question.gait = gait;
            question.safest = safest;
            let route = referee.movement(&question).unwrap();
            // A forced move that is stopped short has a path that ends elsewhere.
            if route.cost_ft.is_some() && route.path.last() == Some(&to) {
                question.path = Some(route.path.clone());
                question.to = None;
                question.safest = false;
                let again = referee.movement(&question).unwrap();
                let ruling = |it: &MoveAnswer| (it.legal, it.cost_ft, risk(it));
                if safest && (route.squeezes || referee.tokens()[0].flies) {
                    assert!(
                        again.legal == route.legal && again.cost_ft <= route.cost_ft,
                        "to {to}: {:?}",
                        route.path
                    );
                } else {
                    assert_eq!(
                        ruling(&again),
                        ruling(&route),
                        "to {to}, safest {safest}: {:?}",
                        route.path
                    );
                }
                seen.sometimes(
                    "a squeeze that provokes",
                    route.squeezes && !route.provokes.is_empty(),
                );
            }
        }
    });
}

#[test]
fn range_lists_every_place_that_a_move_could_end() {
    for_all(
        40,
        (outings(Gait::ALL), 0..10),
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
fn a_tumble_costs_twice_the_walk_and_has_a_check_in_place_of_each_swing() {
    for_all(
        40,
        (outings(&[Gait::Tumble]), vec(square(), 6)),
        |((scene, gait), goals), seen| {
            let referee = scene.referee();
            for to in goals {
                let walk = referee.movement(&MoveQuestion::to("c0", to)).unwrap();
                if walk.legal && !walk.squeezes {
                    let mut question = MoveQuestion::along("c0", walk.path.clone());
                    question.gait = gait;
                    let tumble = referee.movement(&question).unwrap();
                    assert_eq!(
                        (tumble.legal, tumble.cost_ft),
                        (true, walk.cost_ft.map(|cost| cost * 2)),
                        "to {to}"
                    );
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
                        cites(&walk, Rule::ClosingIn) || risk(&tumble) == risk(&walk),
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
        40,
        (walkable(1..=5), select(&Size::ALL[Size::Large as usize..])),
        |(scene, size), seen| {
            let world = scene.world();
            let old = world.figures[0];
            let size = size.max(old.size);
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
                    let whole = crate::oracle::Figure {
                        part: (new.at, new.width),
                        ..new
                    };
                    let covers = trip.end.squares().all(|it| whole.holds(it))
                        && trip.end.squares().any(|it| new.holds(it));
                    if !covers || !world.may_stop(new) {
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
