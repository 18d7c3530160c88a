//! `threatened` against the oracle.

use std::collections::BTreeSet;

use armspan::{Gait, MoveQuestion, ThreatenedQuestion};

use crate::movement::moves;
use crate::oracle::Figure;
use crate::runner::for_all;
use crate::scenes::{in_any_game, open, walkable};

#[test]
fn those_who_threaten_and_flank_a_creature_are_found_among_all_pairs() {
    for_all(25, in_any_game(open(6..=12)), |scene, seen| {
        let referee = scene.referee();
        let world = scene.world();
        let pairs = world.threats_and_flanks();
        for &creature in &world.figures {
            let answer = referee
                .threatened(&ThreatenedQuestion::new(world.name(creature)))
                .unwrap();
            let against = |pairs: &[[String; 2]]| -> Vec<String> {
                pairs
                    .iter()
                    .filter(|[_, target]| target == world.name(creature))
                    .map(|[by, _]| by.clone())
                    .collect()
            };
            let swings = world
                .others(creature)
                .filter(|&foe| world.has_opening(foe, creature, false));
            assert_eq!(
                (&answer.by, &answer.flanked_by),
                (&against(&pairs[0]), &against(&pairs[1]))
            );
            assert_eq!(
                answer.opportunity,
                swings.map(|foe| world.name(foe)).collect::<Vec<_>>()
            );
            seen.sometimes("flanked", !answer.flanked_by.is_empty());
            seen.sometimes(
                "a threat with no opportunity",
                answer.opportunity.len() < answer.by.len(),
            );
            seen.sometimes("a rider", world.rides(creature) && !answer.by.is_empty());
        }
    });
}

#[test]
fn the_safe_steps_are_all_the_five_foot_steps_after_which_no_one_gets_a_swing() {
    for_all(100, walkable(3..=7), |scene, seen| {
        let referee = scene.referee();
        let world = scene.world();
        let answer = referee.threatened(&ThreatenedQuestion::new("c0")).unwrap();
        let is_free = |there: Figure| {
            !world
                .others(there)
                .any(|foe| world.has_opening(foe, there, false))
        };
        let steps = moves(&world, Gait::Step)
            .into_iter()
            .filter(|trip| trip.cost == 1);
        let expected: BTreeSet<_> = steps
            .filter(|it| it.provoked == 0 && is_free(it.end))
            .map(|it| it.end.at)
            .collect();
        assert_eq!(
            answer.safe_steps.iter().copied().collect::<BTreeSet<_>>(),
            expected
        );
        for &at in &answer.safe_steps {
            let mut question = MoveQuestion::along("c0", [at]);
            question.gait = Gait::Step;
            let step = referee.movement(&question).unwrap();
            assert!(step.legal && step.provokes.is_empty(), "{}", step.verdict);
            let mut encounter = referee.encounter().clone();
            for edit in step.edits {
                encounter = encounter.edited(edit).unwrap();
            }
            let there = referee.after(encounter);
            assert!(
                there
                    .threatened(&ThreatenedQuestion::new("c0"))
                    .unwrap()
                    .opportunity
                    .is_empty(),
                "at {at}"
            );
        }
        seen.sometimes(
            "a step frees it",
            !answer.opportunity.is_empty() && !expected.is_empty(),
        );
        seen.sometimes(
            "no step frees it",
            !answer.opportunity.is_empty() && expected.is_empty(),
        );
        seen.sometimes(
            "it cannot step",
            !world.can_move(world.figures[0], Gait::Step),
        );
    });
}
