//! `charge` against the oracle, and against `move` and `attack`.

use armspan::{
    AttackQuestion, ChargeAnswer, ChargeQuestion, Edit, Gait, MoveQuestion, Provocation, Referee,
    Square, Trait,
};

use crate::invariance::Motion;
use crate::movement::feet;
use crate::oracle::{Figure, Refusal};
use crate::runner::for_all;
use crate::scenes::{Scene, charges};

fn charge(scene: &Scene) -> ChargeAnswer {
    scene
        .referee()
        .charge(&ChargeQuestion::new("c0", "c1"))
        .unwrap()
}

/// Those that are not for the attack at its end.
fn swings_on_the_way(charge: &ChargeAnswer) -> Vec<&Provocation> {
    let is_upright = charge.path.iter().rev().nth(1) == charge.at.as_ref();
    charge
        .provokes
        .iter()
        .filter(|it| Some(it.at) != charge.at || is_upright)
        .collect()
}

/// In proportion to how far a run to `end` finishes from the line between the centres of the two.
fn askew(mover: Figure, end: Square, target: Figure) -> i32 {
    let [x, y] = mover.confined_to(mover.at, mover.width).doubled_centre();
    let [aim_x, aim_y] = target.doubled_centre();
    ((end.x - mover.at.x) * (aim_y - y) - (end.y - mover.at.y) * (aim_x - x)).abs()
}

#[test]
fn a_charge_takes_the_straightest_clear_lane_to_a_closest_space() {
    for_all(400, charges(), |scene, seen| {
        let scene = scene.wingless();
        let answer = charge(&scene);
        let world = scene.world();
        let attacker = world.figures[0];
        let target = world.figures[1];
        let mover = world.carrier(attacker);
        let attack = &world.attacks(attacker)[0];
        let expected = world.charge(attacker, attack, target);
        assert_eq!(
            answer.legal,
            expected.is_ok(),
            "{expected:?}: {}",
            answer.verdict
        );
        let spaces = world.closest_spaces(attacker, attack, target);
        assert!(
            answer
                .at
                .map_or(spaces.is_empty(), |at| spaces.iter().any(|it| it.at == at)),
            "{:?}",
            answer.at
        );
        assert_eq!(
            answer.lane,
            answer
                .at
                .map(|at| world.lane(mover, at))
                .unwrap_or_default()
        );
        if let Ok(runs) = &expected {
            let run = runs
                .iter()
                .find(|run| Some(run.end.at) == answer.at)
                .expect("it ends where a run is open");
            assert_eq!(
                (answer.cost_ft, swings_on_the_way(&answer).len()),
                (Some(feet(run.cost)), run.provoked)
            );
            assert!(
                runs.iter()
                    .all(|it| askew(mover, run.end.at, target) <= askew(mover, it.end.at, target))
            );
            seen.sometimes("mounted", world.rides(attacker));
            seen.sometimes("incorporeal", world.has(mover, Trait::Incorporeal));
            seen.sometimes(
                "one of the closest spaces is blocked",
                runs.len() < spaces.len(),
            );
        }
        seen.often("open", 15, answer.legal);
        seen.often("blocked", 15, !answer.blocked_by.is_empty());
        for (what, refusal) in [
            ("unable", Refusal::Unable),
            ("out of sight", Refusal::Unseen),
            ("too near", Refusal::TooNear),
            ("too far", Refusal::TooFar),
            ("a creature", Refusal::Creature),
            ("difficult terrain", Refusal::DifficultTerrain),
            ("rock", Refusal::Rock),
            ("a wall", Refusal::Wall),
            ("a low wall", Refusal::LowWall),
            ("a floor", Refusal::Floor),
            ("bad footing", Refusal::Footing),
        ] {
            seen.sometimes(what, expected.as_ref().err() == Some(&refusal));
        }
    });
}

#[test]
fn a_charge_is_a_legal_move_and_then_a_possible_attack() {
    for_all(400, charges(), |scene, seen| {
        let charge = charge(&scene);
        let Some(end) = charge.at.filter(|_| charge.legal) else {
            return;
        };
        let mut question = MoveQuestion::along("c0", charge.path.clone());
        question.elevation = charge.path_ft.last().copied();
        question.path_ft = charge.path_ft.iter().copied().map(Some).collect();
        let walk = scene.referee().movement(&question).unwrap();
        let world = scene.world();
        assert!(
            walk.legal && charge.provokes.starts_with(&walk.provokes),
            "{}",
            walk.verdict
        );
        let mover = world.carrier(world.figures[0]);
        if !world.flies(mover) {
            assert_eq!(
                (walk.cost_ft, walk.provokes.len()),
                (charge.cost_ft, swings_on_the_way(&charge).len())
            );
        } else if mover.aloft {
            // A run, like a charge, has no turns to pay for.
            question.gait = Gait::Run;
            let run = scene.referee().movement(&question).unwrap();
            assert_eq!(run.cost_ft, charge.cost_ft, "{}", run.verdict);
        }
        assert_eq!(walk.path.last(), Some(&end));
        let there = scene.0.clone().validate().unwrap();
        let there = there
            .edited(Edit::Move {
                name: "c0".into(),
                to: end,
                squeezed_into: None,
            })
            .unwrap();
        let there = there
            .edited(Edit::Altitude {
                name: "c0".into(),
                feet: question.elevation.unwrap(),
            })
            .unwrap();
        let mut question = AttackQuestion::new("c0", "c1");
        question.with = Some(charge.with);
        assert!(Referee::new(there).attack(&question).unwrap().can_attack);
        seen.sometimes("it provokes", !charge.provokes.is_empty());
        seen.sometimes("mounted", world.rides(world.figures[0]));
    });
}

#[test]
fn turning_or_mirroring_the_map_keeps_a_charge_and_its_cost() {
    for_all(200, (charges(), 1..8), |(scene, bits), seen| {
        let scene = scene.pinned();
        let turned = scene.changed(|setup| Motion::symmetry(bits).apply(setup));
        let [before, after] = [scene, turned]
            .map(|it| charge(&it))
            .map(|it| (it.legal, it.cost_ft));
        assert_eq!(before, after);
        seen.often("open", 10, before.0);
    });
}
