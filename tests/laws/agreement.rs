//! No two views disagree: what `approach`, `range` and `danger` show is what a move then comes to.

use std::collections::BTreeMap;

use armspan::{
    ApproachQuestion, AttackQuestion, Change, Condition, Cover, DangerQuestion, DistanceQuestion,
    Edit, Gait, Length, MoveAnswer, MoveQuestion, Place, RangeQuestion, Referee, Request, Response,
    Rules, Square, Table, ThreatenedQuestion, Token, Weight,
};
use proptest::sample::select;

use crate::fights::{carrier, fights, gait};
use crate::runner::{Seen, for_all};
use crate::scenes::Scene;

/// The ruling on a move, and the board once `go` has made it.
fn go(referee: &Referee, question: MoveQuestion) -> (MoveAnswer, Referee) {
    let mut table = Table::new(referee.encounter().clone());
    let Ok(Response::Go(went)) = table.ask(Request::Go {
        question,
        change: Change::default(),
    }) else {
        panic!()
    };
    let route = went.ruling;
    let there = carrier(table.referee());
    if route.legal {
        assert_eq!(
            (Some(&there.at), Some(&there.feet_ft)),
            (route.path.last(), route.path_ft.last())
        );
    }
    (route, table.referee().clone())
}

fn tally(seen: &Seen, scene: &Scene, route: &MoveAnswer, after: &Referee) {
    let there = carrier(after);
    let is_off_the_floor = after
        .encounter()
        .creatures()
        .any(|it| it.name == there.name && it.elevation > Length::ZERO);
    let kinds = [
        (
            ["squeezed, chart", "squeezed, wheel", "squeezed, pf1"],
            route.squeezed_into.is_some(),
        ),
        (
            ["aloft, chart", "aloft, wheel", "aloft, pf1"],
            there.flies && is_off_the_floor,
        ),
        (
            ["mounted, chart", "mounted, wheel", "mounted, pf1"],
            there.name == "mount",
        ),
        (
            ["raised, chart", "raised, wheel", "raised, pf1"],
            !there.flies && there.feet_ft > Length::ZERO,
        ),
    ];
    for (names, holds) in kinds {
        for (name, rules) in names
            .into_iter()
            .zip([Rules::Chart, Rules::Wheel, Rules::Pf1])
        {
            seen.sometimes(name, holds && scene.rules == rules);
        }
    }
    seen.often("squeezed", 5, kinds[0].1);
    seen.often("aloft", 5, kinds[1].1);
}

fn way_to(referee: &Referee, place: &Place, within: Option<Length>) -> (MoveAnswer, Referee) {
    let mut question = MoveQuestion::to("c0", place.at);
    question.safest = true;
    question.gait = place.gait;
    question.within = within;
    question.elevation = place.elevation_ft;
    question.squeezed_into = place.squeezed_into;
    go(referee, question)
}

fn regrip(referee: &Referee, place: &Place) -> Option<Edit> {
    let mut creature = referee.encounter().creature("c0").unwrap().clone();
    creature
        .attacks
        .iter_mut()
        .find(|it| it.name == place.with)?
        .grip = place.grip?;
    Some(Edit::Update {
        name: "c0".to_owned(),
        creature: creature.into(),
    })
}

#[test]
fn a_move_to_each_place_to_stand_comes_to_what_was_promised() {
    for_all(150, fights(), |scene, seen| {
        let referee = scene.referee();
        let answer = referee
            .approach(&ApproachQuestion::new("c0", "c1"))
            .unwrap();
        let provoking = answer
            .places
            .iter()
            .find(|it| !it.attack_provokes.is_empty());
        let safest = answer
            .places
            .iter()
            .take(4)
            .chain(provoking)
            .chain(&answer.beyond_reach)
            .map(|it| (it, None));
        for (place, within) in
            safest.chain(answer.this_round.iter().map(|it| (it, Some(it.cost_ft))))
        {
            let (route, there) = way_to(&referee, place, within);
            assert!(
                route.legal || place.cost_ft == Length::ZERO,
                "{place:?}: {}",
                route.verdict
            );
            assert_eq!(
                (route.cost_ft, route.provokes.len(), route.squeezed_into),
                (
                    Some(place.cost_ft),
                    place.provokes.len(),
                    place.squeezed_into
                ),
                "{place:?}: {}",
                route.verdict
            );
            // Of two routes that are as good, each ends with its own facing.
            let unturned = Edit::Face {
                name: "c0".to_owned(),
                facing: scene.creatures[0].facing,
            };
            let turn = place
                .edits
                .iter()
                .find(|it| matches!(it, Edit::Face { .. }));
            let there = there.after(
                there
                    .encounter()
                    .edited(turn.cloned().unwrap_or(unturned))
                    .unwrap(),
            );
            let regripped = regrip(&there, place)
                .map(|edit| there.after(there.encounter().edited(edit).unwrap()));
            let there = regripped.unwrap_or(there);
            let mut question = AttackQuestion::new("c0", "c1");
            question.with = Some(place.with.clone());
            let attack = there.attack(&question).unwrap();
            assert_eq!(
                there
                    .distance(&DistanceQuestion::new("c0", "c1"))
                    .unwrap()
                    .distance_ft,
                attack.distance_ft
            );
            let is_shot = attack.reach_ft.is_none();
            assert_eq!(
                (
                    attack.can_attack,
                    attack.flanking,
                    is_shot && attack.cover != Cover::None,
                    &attack.provokes
                ),
                (true, place.flanking, place.cover, &place.attack_provokes),
                "{place:?}: {}",
                attack.verdict
            );
            assert_eq!(there.tokens()[0].feet_ft, place.feet_ft, "{place:?}");
            let mut foe = scene
                .creatures
                .iter()
                .find(|it| it.name == "c1")
                .unwrap()
                .clone();
            foe.attacks.iter_mut().for_each(|it| it.ready &= !it.ranged);
            // Held where it is, so that a miss spends no time on looking for a better place.
            if foe
                .attacks
                .iter()
                .all(|it| it.weight < Some(Weight::TwoHanded))
            {
                foe.conditions.push(Condition::Grappled);
            }
            let melee = there
                .encounter()
                .edited(Edit::Update {
                    name: "c1".to_owned(),
                    creature: foe.into(),
                })
                .unwrap();
            let riposte = Referee::new(melee)
                .attack(&AttackQuestion::new("c1", "c0"))
                .unwrap();
            assert_eq!(
                riposte.can_attack, place.hit_back,
                "{place:?}: {}",
                riposte.verdict
            );
            tally(seen, &scene, &route, &there);
            seen.sometimes("a shot with cover", place.cover);
            seen.sometimes("an attack that provokes", !place.attack_provokes.is_empty());
            seen.sometimes("a change of grip", place.grip.is_some());
            seen.sometimes("a 5-ft step", place.gait == Gait::Step);
        }
    });
}

#[test]
fn range_and_danger_show_what_a_move_there_comes_to() {
    for_all(
        80,
        (fights(), gait(), select(&[0, 0, 5, 10][..])),
        |(scene, gait, rise), seen| {
            let referee = scene.referee();
            let mover = carrier(&referee);
            let elevation = (mover.flies && rise > 0 && !matches!(gait, Gait::Jump | Gait::Forced))
                .then(|| mover.feet_ft + Length::feet(rise));
            let mut range = RangeQuestion::new("c0");
            let mut danger = DangerQuestion::new("c0");
            (range.gait, range.elevation, danger.elevation) = (gait, elevation, elevation);
            let danger: BTreeMap<Square, u32> = referee
                .danger(&danger)
                .unwrap()
                .squares
                .iter()
                .map(|it| (it.at, it.foes))
                .collect();
            for place in referee.range(&range).unwrap().places.into_iter().step_by(5) {
                let made = |gait, safest| {
                    let mut question = MoveQuestion::to("c0", place.at);
                    question.gait = gait;
                    question.safest = safest;
                    question.elevation = elevation;
                    // As on the page, a flier lands on a floor that is above the height chosen.
                    if elevation.is_some() {
                        let route = referee.movement(&question).unwrap();
                        question.elevation = elevation.max(route.path_ft.last().copied());
                    }
                    go(&referee, question)
                };
                let is_safe = |route: &MoveAnswer| {
                    route.provokes.is_empty()
                        && route.trampled.is_empty()
                        && route.checks.iter().all(|it| it.by.is_none())
                };
                let outcome = |route: &MoveAnswer| (route.legal, route.cost_ft, is_safe(route));
                let (cheapest, there) = made(gait, false);
                let (step, _) = made(Gait::Step, false);
                let said = format!("{place:?}: {}", cheapest.verdict);
                assert_eq!(
                    outcome(&cheapest).0.then_some(cheapest.cost_ft),
                    Some(Some(place.cost_ft)),
                    "{said}"
                );
                match place.safe_ft {
                    Some(cost) => assert_eq!(
                        outcome(&made(gait, true).0),
                        (true, Some(cost), true),
                        "{said}"
                    ),
                    None => assert!(!is_safe(&cheapest), "{said}"),
                }
                assert_eq!(
                    place.safe_step,
                    step.legal && step.provokes.is_empty(),
                    "{place:?}: {}",
                    step.verdict
                );
                seen.sometimes(
                    "the cheapest way to a safe square provokes",
                    place.safe_ft.is_some() && !cheapest.provokes.is_empty(),
                );
                seen.sometimes(
                    "only a step is safe",
                    place.safe_step && place.safe_ft.is_none(),
                );

                // Whoever would get a swing as it moved on from there is counted on one of its squares.
                let body = carrier(&there);
                let tokens = there.tokens();
                let covers = |it: &Token, at: Square| {
                    crate::oracle::squares(it.occupies_at, it.occupies).any(|own| own == at)
                };
                let world = scene.world();
                let squares: Vec<Square> =
                    world.squares().filter(|&at| covers(&body, at)).collect();
                let is_alone = tokens
                    .iter()
                    .all(|it| it.side == body.side || !squares.iter().any(|&at| covers(it, at)));
                let shown: u32 = squares.iter().filter_map(|at| danger.get(at)).sum();
                let threatened = there
                    .threatened(&ThreatenedQuestion::new(&body.name))
                    .unwrap();
                if is_alone && body.width == 1 {
                    // In Niche D20 cover ends a threat, and the covered square is still shown.
                    assert!(
                        shown as usize == threatened.by.len()
                            || (world.is_niche() && shown as usize > threatened.by.len()),
                        "at {}: {}",
                        place.at,
                        threatened.verdict
                    );
                }
                let back = there
                    .movement(&MoveQuestion::along(
                        "c0",
                        cheapest
                            .path
                            .iter()
                            .rev()
                            .copied()
                            .find(|&it| it != place.at),
                    ))
                    .unwrap();
                let swings = back.provokes.iter().filter(|it| it.at == place.at).count();
                let back_at = back.path.last().copied().unwrap_or(place.at);
                let entered = || crate::oracle::squares(back_at, [body.width; 2]);
                // In Niche D20, stepping into a foe's space provokes as well.
                let enters_a_foe = world.is_niche()
                    && tokens
                        .iter()
                        .any(|it| it.side != body.side && entered().any(|at| covers(it, at)));
                if is_alone && !enters_a_foe && back.legal && back.path.len() == 2 {
                    assert!(
                        swings <= shown as usize,
                        "at {}, danger shows {shown}: {}",
                        place.at,
                        back.verdict
                    );
                    seen.sometimes("moving on provokes", swings > 0);
                }
                tally(seen, &scene, &cheapest, &there);
            }
        },
    );
}
