//! A route, a pass or a remedy gives the same answer when it is sent back.

use armspan::{
    ApproachQuestion, AttackQuestion, Edit, Gait, Length, MoveAnswer, MoveQuestion, RangeQuestion,
    Referee, RemedyKind, ThreatenedQuestion, Trait,
};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::fights::{carrier, fights, gait};
use crate::runner::for_all;
use crate::scenes::{Scene, beyond, square};

/// The question that gives an answer's whole path.
fn sent_back(route: &MoveAnswer) -> MoveQuestion {
    let mut question = MoveQuestion::along("c0", route.path.clone());
    question.path_ft = route.path_ft.iter().copied().map(Some).collect();
    question.path_parts.clone_from(&route.path_parts);
    question
}

/// All of an answer but its words.
fn figures(answer: &MoveAnswer) -> Value {
    let mut figures = json!(answer);
    for words in ["verdict", "headline", "notes", "reasons", "warnings"] {
        figures[words].take();
    }
    figures
}

fn after(referee: &Referee, edits: &[Edit]) -> Referee {
    let mut encounter = referee.encounter().clone();
    for edit in edits {
        encounter = encounter.edited(edit.clone()).unwrap();
    }
    referee.after(encounter)
}

#[test]
fn a_route_that_is_sent_back_gets_the_same_ruling() {
    let goals = vec((square(), any::<bool>(), 0..6), 2);
    for_all(
        120,
        (fights(), gait(), goals),
        |(scene, gait, goals), seen| {
            let referee = scene.referee();
            let mover = carrier(&referee);
            let past_others = scene.creatures[1..]
                .iter()
                .map(|other| (beyond(&scene, other), false, 3));
            for (to, safest, rise) in goals.into_iter().chain(past_others) {
                let mut question = MoveQuestion::to("c0", to);
                question.gait = gait;
                question.safest = safest;
                question.elevation = (mover.flies && rise < 3).then_some(Length::feet(5 * rise));
                let route = referee.movement(&question).unwrap();
                if !route.legal {
                    continue;
                }
                let mut question = sent_back(&route);
                question.gait = gait;
                let again = referee.movement(&question).unwrap();
                assert_eq!(
                    figures(&again),
                    figures(&route),
                    "to {to}: {}",
                    again.verdict
                );
                let there = carrier(&after(&referee, &route.edits));
                assert_eq!(
                    (there.at, Some(&there.feet_ft), there.body_at),
                    (to, route.path_ft.last(), route.squeezed_into.unwrap_or(to))
                );
                let says = |words: &str| {
                    route
                        .reasons
                        .iter()
                        .any(|it| it.to_string().contains(words))
                };
                seen.sometimes(
                    "a squeeze that provokes",
                    route.squeezes && !route.provokes.is_empty(),
                );
                seen.sometimes("a squeeze past a foe", says("squeezes past"));
                seen.sometimes("a turn in flight", says("in flight, at"));
                seen.sometimes("a swim", says("swim"));
                seen.sometimes("unsighted", says("cannot see its way"));
                seen.sometimes("Nimble Moves", says("Nimble"));
                seen.sometimes("a run", gait == Gait::Run);
                seen.sometimes("a trample", gait == Gait::Trample);
            }
        },
    );
}

#[test]
fn a_remedy_by_moving_is_a_legal_move_at_its_cost_and_its_edits_let_the_attack_land() {
    for_all(100, fights(), |scene, seen| {
        let referee = scene.referee();
        let mut attack = AttackQuestion::new("c0", "c1");
        let answer = referee.attack(&attack).unwrap();
        attack.with = Some(answer.with.clone());
        for remedy in answer.remedies.iter().chain(&answer.better) {
            if let (RemedyKind::Move, Some(to)) = (remedy.kind, remedy.at) {
                let mut question = MoveQuestion::to("c0", to);
                question.squeezed_into = remedy.squeezed_into;
                question.elevation = remedy.feet_ft;
                question.within = remedy.by_ft;
                question.with.clone_from(&attack.with);
                if remedy.text.contains("5-ft step") {
                    question.gait = Gait::Step;
                }
                let route = referee.movement(&question).unwrap();
                assert_eq!(
                    (route.legal, route.cost_ft),
                    (true, remedy.by_ft),
                    "{remedy:?}: {}",
                    route.verdict
                );
                seen.sometimes("a flight", remedy.feet_ft.is_some());
                seen.sometimes("a squeeze", remedy.squeezed_into.is_some());
            }
            if matches!(
                remedy.kind,
                RemedyKind::Move | RemedyKind::Charge | RemedyKind::Land | RemedyKind::Height
            ) {
                let then = after(&referee, &remedy.edits).attack(&attack).unwrap();
                assert!(then.can_attack, "{remedy:?}: {}", then.verdict);
            }
            seen.sometimes("a charge", remedy.kind == RemedyKind::Charge);
        }
    });
}

/// `c0` is on its own feet, and has one of the feats.
fn passes() -> impl Strategy<Value = Scene> {
    let on_foot = fights().prop_filter("c0 does not ride", |scene| {
        scene.creatures[0].rides.is_none()
    });
    (on_foot, any::<bool>()).prop_map(|(scene, springs)| {
        scene.changed(|setup| {
            let mover = &mut setup.creatures[0];
            let flies_by = !springs && (mover.flies || mover.fly_speed.is_some());
            mover.attacks.truncate(1);
            mover
                .traits
                .retain(|it| !matches!(it, Trait::SpringAttack | Trait::FlybyAttack));
            mover.traits.push(if flies_by {
                Trait::FlybyAttack
            } else {
                Trait::SpringAttack
            });
        })
    })
}

#[test]
fn a_pass_can_be_sent_back_and_no_move_that_strikes_and_gets_clear_is_safer() {
    for_all(20, passes(), |scene, seen| {
        let referee = scene.referee();
        let pass = referee
            .approach(&ApproachQuestion::new("c0", "c1"))
            .unwrap()
            .pass;
        let is_clear = |route: &MoveAnswer| {
            let answer = after(&referee, &route.edits).threatened(&ThreatenedQuestion::new("c0"));
            !answer.unwrap().by.contains(&"c1".to_owned())
        };
        if pass.legal {
            let mut question = sent_back(&pass);
            question.strikes = Some("c1".to_owned());
            assert_eq!(
                figures(&referee.movement(&question).unwrap()),
                figures(&pass)
            );
            assert!(is_clear(&pass) && pass.moves == Some(1), "{}", pass.verdict);
        }
        for place in referee
            .range(&RangeQuestion::new("c0"))
            .unwrap()
            .places
            .iter()
            .step_by(9)
        {
            let mut question = MoveQuestion::to("c0", place.at);
            question.strikes = Some("c1".to_owned());
            question.safest = true;
            let other = referee.movement(&question).unwrap();
            if other.legal && is_clear(&other) {
                assert!(
                    pass.legal && pass.provokes.len() <= other.provokes.len(),
                    "{}: {}",
                    other.verdict,
                    pass.verdict
                );
                seen.sometimes("another way", other.path != pass.path);
            }
        }
        seen.often("a pass", 10, pass.legal);
        seen.sometimes(
            "a flyby",
            pass.legal && scene.creatures[0].traits.contains(&Trait::FlybyAttack),
        );
    });
}
