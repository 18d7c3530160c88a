//! Laws of fliers. The oracle's sky goes 15 ft above all that could touch the flier, which is higher than the engine's.

use armspan::{
    ChargeQuestion, Edit, Gait, Game, Length, LowWall, Map, MoveQuestion, Referee, Rules, Size,
    Trait,
};
use proptest::collection::vec;
use proptest::prop_oneof;
use proptest::strategy::Strategy;

use crate::movement::{feet, moves_to_any_height};
use crate::runner::for_all;
use crate::scenes::{Scene, charges, in_any_game, rugged, square, walled};

/// `c0` flies, is free to, and no one is larger than Large.
fn with_wings(scene: &Scene) -> Scene {
    scene.dismounted().changed(|setup| {
        setup.creatures[0].fly_speed = Some(Length::feet(60));
        setup.creatures[0].conditions = Vec::new();
        for creature in &mut setup.creatures {
            creature.size = creature.size.min(Size::Large);
            creature.effects.retain(|it| it.grow <= 0);
        }
    })
}

fn can_move(scene: &Scene) -> bool {
    let world = scene.world();
    let mover = world.figures[0];
    !world.is_held(mover, Gait::Walk)
        && world
            .ways_to_stand(0, mover.size, mover.at)
            .contains(&mover)
}

/// `c0` starts up to 10 ft above the floor.
fn flights(scenes: impl Strategy<Value = Scene>) -> impl Strategy<Value = Scene> {
    let lifted = |(scene, halves): (Scene, i32)| {
        with_wings(&scene)
            .changed(|setup| setup.creatures[0].elevation = Length::inches(30 * halves))
    };
    (scenes, 0..5)
        .prop_map(lifted)
        .prop_filter("c0 can move", can_move)
}

#[test]
fn a_taller_sky_has_no_cheaper_or_safer_route_to_any_height() {
    let fenced = (rugged(1..=4), 4..16).prop_map(|(scene, high)| {
        scene.changed(|setup| {
            setup
                .map
                .low_walls
                .push(LowWall::new([[4, 0], [4, 8]], Length::feet(high)));
        })
    });
    for_all(
        8,
        (flights(in_any_game(fenced)), vec((square(), -2..=2), 6)),
        |(scene, goals), seen| {
            let referee = scene.referee();
            let world = scene.world();
            let moves = moves_to_any_height(&world, Gait::Walk);
            for (to, steps) in goals {
                let end = world.figures[0].feet + feet(steps);
                let trips = || {
                    moves
                        .iter()
                        .filter(|trip| (trip.end.at, trip.end.feet) == (to, end))
                };
                let mut question = MoveQuestion::to("c0", to);
                question.elevation = Some(end);
                let cheapest = referee.movement(&question).unwrap();
                let least = trips().map(|trip| feet(trip.cost)).min();
                assert_eq!(
                    cheapest.cost_ft.filter(|_| cheapest.legal),
                    least,
                    "to {to} at {end}: {}",
                    cheapest.verdict
                );
                question.safest = true;
                let safest = referee.movement(&question).unwrap();
                let found = safest
                    .cost_ft
                    .filter(|_| safest.legal)
                    .map(|cost| (safest.provokes.len(), cost));
                assert_eq!(
                    found,
                    trips().map(|trip| (trip.provoked, feet(trip.cost))).min(),
                    "to {to} at {end}"
                );
                let is_above_both_ends = |&feet: &Length| feet > end.max(world.figures[0].feet);
                seen.sometimes(
                    "over something",
                    safest.legal && safest.path_ft.iter().any(is_above_both_ends),
                );
                seen.sometimes("it ends lower", cheapest.legal && steps < 0);
            }
        },
    );
}

#[test]
fn the_edit_of_a_move_leaves_a_flier_at_the_height_where_the_move_ends() {
    for_all(
        60,
        (
            flights(prop_oneof![rugged(1..=2), walled(1..=2)]),
            vec(square(), 4),
        ),
        |(scene, goals), seen| {
            let scene = scene.pinned();
            let referee = scene.referee();
            let encounter = scene.0.clone().validate().unwrap();
            for to in goals {
                let answer = referee.movement(&MoveQuestion::to("c0", to)).unwrap();
                if answer.legal {
                    let edit = Edit::Move {
                        name: "c0".into(),
                        to,
                        squeezed_into: answer.squeezed_into,
                    };
                    let moved = encounter.edited(edit).unwrap();
                    let elevation = moved.creatures().next().unwrap().elevation;
                    let end = Referee::new(moved).tokens()[0].feet_ft;
                    assert_eq!(Some(&end), answer.path_ft.last(), "to {to}");
                    seen.sometimes("lifted by a floor", end > answer.path_ft[0]);
                    seen.sometimes(
                        "over a lower floor",
                        elevation > scene.creatures[0].elevation,
                    );
                    seen.sometimes("squeezed", answer.squeezed_into.is_some());
                }
            }
        },
    );
}

/// With nothing in the way but its target, the closest space is the one that a route gets to most cheaply.
#[test]
fn in_the_open_a_fliers_charge_costs_what_the_cheapest_route_into_reach_does() {
    for_all(14, (charges(), [0..5, 0..5]), |(scene, heights), seen| {
        let scene = with_wings(&scene).changed(|setup| {
            setup.map = Map::new(setup.map.size[0], setup.map.size[1]);
            setup.game = Game::Pathfinder;
            // A charge has no turns.
            for key in ["turn_cost", "sharp_turn_cost"] {
                setup
                    .house
                    .insert(key.to_owned(), serde_json::from_str("0").unwrap());
            }
            setup.creatures.truncate(2);
            for (creature, steps) in setup.creatures.iter_mut().zip(heights) {
                creature.elevation = feet(steps);
                creature.conditions = Vec::new();
                creature.traits.retain(|&it| it != Trait::Incorporeal);
            }
            setup.creatures[0].speed = Length::feet(60);
            setup.creatures[1].attacks.clear();
        });
        let charge = scene
            .referee()
            .charge(&ChargeQuestion::new("c0", "c1"))
            .unwrap();
        let world = scene.world();
        let mover = world.figures[0];
        let target = world.figures[1];
        let attack = &world.attacks(mover)[0];
        if mover.overlaps(target)
            || world
                .reach(mover, attack, target)
                .is_some_and(|it| it.dead_zone.is_some())
        {
            return;
        }
        // With no reach under `wheel` the closest space is the target's own, which stops a charge. A route can end above it.
        let ends_in_its_target = charge.at.is_some_and(|at| target.holds(at));
        if scene.rules == Rules::Wheel && ends_in_its_target && !charge.legal {
            return;
        }
        let trips = moves_to_any_height(&world, Gait::Walk);
        let least = trips
            .iter()
            .find(|trip| world.can_attack(trip.end, attack, target))
            .map(|trip| trip.cost);
        let expected = least.filter(|cost| (2..=24).contains(cost)).map(feet);
        // A route can zigzag where a charge must rise on a diagonal, which is dearer.
        let mut steps = charge.path.windows(2).zip(charge.path_ft.windows(2));
        let is_dearer =
            steps.any(|(at, feet)| at[0].x != at[1].x && at[0].y != at[1].y && feet[1] > feet[0]);
        let cost = charge.cost_ft.filter(|_| charge.legal);
        assert!(
            cost == expected || (is_dearer && cost > expected),
            "{expected:?}: {}",
            charge.verdict
        );
        seen.sometimes(
            "it rises",
            charge.legal && charge.path_ft.last() > charge.path_ft.first(),
        );
        seen.sometimes(
            "it dives",
            charge.legal && charge.path_ft.last() < charge.path_ft.first(),
        );
    });
}
