//! Laws of floors, low walls and ceilings.

use armspan::{
    Attack, AttackQuestion, Cover, Effect, Floor, Gait, Length, LowWall, MoveQuestion, Rules,
    Square, Wheel,
};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::invariance::{Motion, assert_same, rulings};
use crate::movement::feet;
use crate::runner::for_all;
use crate::scenes::{SIZE, Scene, in_any_game, polyline, rugged, walled};

#[test]
fn cover_among_floors_and_low_walls_is_that_of_lines_with_height() {
    for_all(
        300,
        (in_any_game(rugged(2..=4)), any::<bool>()),
        |(scene, ranged), seen| {
            let mut attack = Attack::new("long").length(Length::feet(30));
            attack.ranged = ranged;
            let scene = scene.rooted().changed(|setup| {
                setup.creatures[0].attacks = vec![attack.clone()];
                setup.creatures[0]
                    .effects
                    .push(Effect::new("reach").reach(Length::feet(20)));
            });
            let answer = scene
                .referee()
                .attack(&AttackQuestion::new("c0", "c1"))
                .unwrap();
            let world = scene.world();
            let attacker = world.figures[0];
            let target = world.figures[1];
            let cover = world.cover(attacker, &attack, target);
            assert_eq!(
                answer.can_attack,
                world.can_attack(attacker, &attack, target)
            );
            assert_eq!(cover.map(|_| answer.cover), cover);
            let says = |words: &str| {
                answer
                    .reasons
                    .iter()
                    .any(|reason| reason.to_string().contains(words))
            };
            seen.sometimes(
                "a low obstacle that gives none",
                cover == Some(Cover::None) && says("it is low"),
            );
            seen.sometimes("total cover", cover == Some(Cover::Total));
            seen.sometimes(
                "a creature on a sloping line",
                says("cover from c") && attacker.feet != target.feet,
            );
        },
    );
}

#[test]
fn a_wheel_can_be_hit_if_it_is_in_reach_and_nothing_hides_its_middle() {
    for_all(40, rugged(2..=2), |scene, seen| {
        let attack = Attack::new("pole").length(Length::feet(200));
        let scene = scene.dismounted().changed(|setup| {
            setup.rules = Rules::Wheel;
            setup.creatures[0].attacks = vec![attack.clone()];
            for creature in &mut setup.creatures {
                creature.swarm = false;
                creature.conditions = Vec::new();
                creature.effects = Vec::new();
            }
        });
        let referee = scene.rooted().referee();
        let world = scene.world();
        let attacker = world.figures[0];
        let target = world.figures[1];
        // Without the effect that shrank it, it may hang off the map.
        let [width, height] = scene.map.size;
        if target.squares().any(|it| it.x >= width || it.y >= height) {
            return;
        }
        let hidden: Vec<bool> = Wheel::ALL
            .iter()
            .map(|&wheel| world.is_hidden(attacker, &attack, target, wheel))
            .collect();
        let can_attack = world.can_attack(attacker, &attack, target);
        for (&wheel, is_hidden) in Wheel::ALL.iter().zip(&hidden) {
            if world.penalty(attacker, &attack, target, wheel) < 150.0 {
                let mut question = AttackQuestion::new("c0", "c1");
                question.wheel = Some(wheel);
                assert_eq!(
                    referee.attack(&question).unwrap().can_attack,
                    can_attack && !is_hidden,
                    "{wheel}"
                );
            }
        }
        seen.sometimes(
            "some wheels but not all",
            hidden.contains(&true) && hidden.contains(&false),
        );
    });
}

#[test]
fn a_given_path_climbs_and_falls_where_it_must() {
    for_all(
        300,
        (in_any_game(rugged(1..=1)), vec([-1..=1, -1..=1], 1..10)),
        |(scene, steps), seen| {
            let scene = scene
                .wingless()
                .changed(|setup| setup.creatures[0].conditions.clear());
            let world = scene.world();
            let mut at = world.figures[0].at;
            let mover = world.figures[0];
            let step = |[dx, dy]: [i32; 2]| {
                at = Square::new(at.x + dx, at.y + dy);
                at
            };
            let path: Vec<Square> = steps
                .into_iter()
                .filter(|&it| it != [0, 0])
                .map(step)
                .collect();
            if !world
                .ways_to_stand(0, mover.size, mover.at)
                .contains(&mover)
            {
                return;
            }
            let answer = scene
                .referee()
                .movement(&MoveQuestion::along("c0", path.clone()))
                .unwrap();
            let least = world
                .along(mover, &path, Gait::Walk)
                .into_iter()
                .map(|trip| feet(trip.cost))
                .min();
            assert_eq!(
                answer.cost_ft.filter(|_| answer.legal),
                least,
                "{}",
                answer.verdict
            );
            if answer.legal && !answer.squeezes {
                let stops: Vec<_> = answer
                    .path
                    .iter()
                    .map(|&at| world.ways_to_stand(0, mover.size, at)[0])
                    .collect();
                let efforts = || {
                    stops
                        .windows(2)
                        .map(|step| world.effort(step[0], step[1], Gait::Walk, true).unwrap())
                };
                let climbs = efforts().filter(|it| it.climb > 0.0).count();
                let has_speed = scene.creatures[0].climb_speed.is_some();
                assert_eq!(
                    answer.path_ft,
                    stops.iter().map(|it| it.feet).collect::<Vec<_>>()
                );
                assert_eq!(
                    answer.falling_dice,
                    efforts().map(|it| (it.fall / 10.0) as i32).sum::<i32>()
                );
                assert_eq!(answer.checks.len(), if has_speed { 0 } else { climbs });
                seen.sometimes("a fall that hurts", answer.falling_dice > 0);
                seen.sometimes("a climb with a check", climbs > 0 && !has_speed);
                seen.sometimes("a climb at its speed", climbs > 0 && has_speed);
                seen.sometimes("a low wall crossed", efforts().any(|it| it.vaults));
            }
        },
    );
}

/// With no floor, low wall or ceiling.
fn flat_scenes() -> impl Strategy<Value = Scene> {
    walled(2..=4).prop_map(|scene| {
        scene.changed(|setup| {
            setup.map.floors = Vec::new();
            setup.map.low_walls = Vec::new();
            setup.map.ceiling = None;
        })
    })
}

#[test]
fn a_low_wall_as_tall_as_the_ceiling_is_a_wall() {
    for_all(
        12,
        (flat_scenes(), vec(polyline(), 1..4), 8..30),
        |(scene, lines, roof), seen| {
            let scene = scene.changed(|setup| setup.map.ceiling = Some(Length::feet(roof)));
            let low = lines
                .iter()
                .map(|line| LowWall::new(line.clone(), Length::feet(roof)));
            let low = scene.changed(|setup| setup.map.low_walls.extend(low));
            let full = scene.changed(|setup| setup.map.walls.extend(lines));
            assert_same(
                &rulings(&full, Motion::default()),
                &rulings(&low, Motion::default()),
                seen,
            );
        },
    );
}

#[test]
fn a_floor_or_a_low_wall_of_no_height_and_a_far_ceiling_change_nothing_on_a_flat_map() {
    for_all(
        12,
        (
            flat_scenes(),
            vec(polyline(), 1..4),
            SIZE.map(|side| 1..side),
        ),
        |(scene, lines, size), seen| {
            let other = scene.changed(|setup| {
                setup
                    .map
                    .floors
                    .push(Floor::new([1, 1], size, Length::ZERO));
                setup.map.low_walls.extend(
                    lines
                        .into_iter()
                        .map(|line| LowWall::new(line, Length::ZERO)),
                );
                setup.map.ceiling = Some(Length::feet(1_000));
            });
            assert_same(
                &rulings(&scene, Motion::default()),
                &rulings(&other, Motion::default()),
                seen,
            );
        },
    );
}
