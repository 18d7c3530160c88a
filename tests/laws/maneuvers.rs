//! A bull rush against the oracle.

use armspan::{ManeuverQuestion, Trait};

use crate::runner::for_all;
use crate::scenes::walled;

#[test]
fn a_bull_rush_pushes_straight_back_for_15_ft_or_as_far_as_walls_allow() {
    for_all(200, walled(2..=3), |scene, seen| {
        let world = scene.world();
        let attacker = world.figures[0];
        let target = world.figures[1];
        let answer = scene
            .referee()
            .maneuver(&ManeuverQuestion::new("c0", "c1", "bull rush"))
            .unwrap();
        // It may start in a wall, which does not stop a push out of it.
        if world.has(world.carrier(target), Trait::Incorporeal) {
            return;
        }
        if !answer.possible {
            assert_eq!(answer.push, []);
        } else if !attacker.squares().any(|square| target.holds(square)) && !target.is_squeezed() {
            let expected = world.push(attacker, target);
            assert_eq!(answer.push, expected);
            for (squares, what) in ["no room", "one square", "two squares", "three squares"]
                .into_iter()
                .enumerate()
            {
                seen.sometimes(what, expected.len() == squares);
            }
        }
    });
}
