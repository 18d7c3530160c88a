//! No two views disagree: what `approach`, `range` and `danger` show is what a move then comes to.

use std::collections::BTreeMap;

use armspan::{
    ApproachQuestion, AttackQuestion, Change, Condition, Cover, DangerQuestion, DistanceQuestion,
    Edit, Gait, Game, Length, MoveAnswer, MoveQuestion, Place, RangeQuestion, Referee, Request,
    Response, Rules, Square, Table, ThreatenedQuestion, Token, Weight,
};
use proptest::sample::select;

use crate::fights::{carrier, fights, gait};
use crate::oracle::squares;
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

/// The board once a place's facing and grip are taken. Of two routes that are as good, each ends with its own facing.
fn readied(scene: &Scene, there: &Referee, place: &Place) -> Referee {
    let unturned = Edit::Face {
        name: "c0".to_owned(),
        facing: scene.creatures[0].facing,
    };
    let turn = place
        .edits
        .iter()
        .find(|it| matches!(it, Edit::Face { .. }));
    let mut encounter = there
        .encounter()
        .edited(turn.cloned().unwrap_or(unturned))
        .unwrap();
    if let Some(edit) = regrip(&there.after(encounter.clone()), place) {
        encounter = encounter.edited(edit).unwrap();
    }
    there.after(encounter)
}

fn assert_the_attack_is_as_promised(there: &Referee, place: &Place) {
    let mut question = AttackQuestion::new("c0", "c1");
    question.with = Some(place.with.clone());
    let attack = there.attack(&question).unwrap();
    let distance = there.distance(&DistanceQuestion::new("c0", "c1")).unwrap();
    assert_eq!(distance.distance_ft, attack.distance_ft);
    let has_cover = attack.reach_ft.is_none() && attack.cover != Cover::None;
    assert_eq!(
        (
            attack.can_attack,
            attack.flanking,
            has_cover,
            &attack.provokes
        ),
        (true, place.flanking, place.cover, &place.attack_provokes),
        "{place:?}: {}",
        attack.verdict
    );
    assert_eq!(there.tokens()[0].feet_ft, place.feet_ft, "{place:?}");
}

fn assert_the_riposte_is_as_promised(there: &Referee, place: &Place) {
    let mut foe = there.encounter().creature("c1").unwrap().clone();
    foe.attacks.iter_mut().for_each(|it| it.ready &= !it.ranged);
    // Held where it is, so that a miss spends no time on looking for a better place.
    if foe
        .attacks
        .iter()
        .all(|it| it.weight < Some(Weight::TwoHanded))
    {
        foe.conditions.push(Condition::Grappled);
    }
    let melee = there.encounter().edited(Edit::Update {
        name: "c1".to_owned(),
        creature: foe.into(),
    });
    let riposte = there
        .after(melee.unwrap())
        .attack(&AttackQuestion::new("c1", "c0"))
        .unwrap();
    assert_eq!(
        riposte.can_attack, place.hit_back,
        "{place:?}: {}",
        riposte.verdict
    );
}

#[test]
fn a_move_to_each_place_to_stand_comes_to_what_was_promised() {
    for_all(125, fights(), |scene, seen| {
        let referee = scene.referee();
        let answer = referee
            .approach(&ApproachQuestion::new("c0", "c1"))
            .unwrap();
        let attacks = || scene.creatures[0].attacks.iter().filter(|it| it.ready);
        // Beside a melee attack, a shot is looked for only within a move.
        let within = |place: &Place| {
            let is_a_shot = attacks().any(|it| it.ranged && it.name == place.with);
            (is_a_shot && attacks().any(|it| !it.ranged)).then_some(place.cost_ft)
        };
        let provoking = answer
            .places
            .iter()
            .find(|it| !it.attack_provokes.is_empty());
        let safest = answer
            .places
            .iter()
            .take(3)
            .chain(provoking)
            .chain(&answer.beyond_reach);
        let bolder = answer.this_round.iter().map(|it| (it, Some(it.cost_ft)));
        for (place, within) in safest.map(|it| (it, within(it))).chain(bolder) {
            let (route, there) = way_to(&referee, place, within);
            let said = format!("{place:?}: {}", route.verdict);
            assert!(route.legal || place.cost_ft == Length::ZERO, "{said}");
            // One that stands where no body fits can attack from there, though it has no route.
            if route.cost_ft.is_none() {
                continue;
            }
            assert_eq!(
                (route.cost_ft, route.provokes.len(), route.squeezed_into),
                (
                    Some(place.cost_ft),
                    place.provokes.len(),
                    place.squeezed_into
                ),
                "{said}"
            );
            let there = readied(&scene, &there, place);
            assert_the_attack_is_as_promised(&there, place);
            assert_the_riposte_is_as_promised(&there, place);
            tally(seen, &scene, &route, &there);
            seen.sometimes("a shot with cover", place.cover);
            seen.sometimes("an attack that provokes", !place.attack_provokes.is_empty());
            seen.sometimes("a change of grip", place.grip.is_some());
            seen.sometimes("a 5-ft step", place.gait == Gait::Step);
        }
    });
}

fn is_safe(route: &MoveAnswer) -> bool {
    route.provokes.is_empty()
        && route.trampled.is_empty()
        && route.checks.iter().all(|it| it.by.is_none())
}

/// Whoever would get a swing as it moved on from where a route has left it is counted on one of its squares.
fn assert_the_danger_is_as_shown(
    there: &Referee,
    route: &MoveAnswer,
    danger: &BTreeMap<Square, u32>,
    seen: &Seen,
) {
    let body = carrier(there);
    let tokens = there.tokens();
    let occupied = |it: &Token| squares(it.occupies_at, it.occupies);
    let meets_a_foe = |at: Square| {
        tokens
            .iter()
            .any(|it| it.side != body.side && occupied(it).any(|own| own == at))
    };
    if occupied(&body).any(meets_a_foe) {
        return;
    }
    let shown = occupied(&body)
        .filter_map(|at| danger.get(&at))
        .sum::<u32>() as usize;
    let threatened = there
        .threatened(&ThreatenedQuestion::new(&body.name))
        .unwrap();
    if body.width == 1 {
        // In Niche D20 cover ends a threat, and the covered square is still shown.
        let is_niche =
            there.encounter().rules() == Rules::Chart && there.encounter().game() == Game::Own;
        let foes = threatened.by.len();
        assert!(
            shown == foes || (is_niche && shown > foes),
            "at {}: {}",
            body.at,
            threatened.verdict
        );
    }
    let last_left = route.path.iter().rev().copied().find(|&it| it != body.at);
    let back = there
        .movement(&MoveQuestion::along("c0", last_left))
        .unwrap();
    // Stepping into a foe's space may provoke as well.
    let enters_a_foe = last_left.is_some_and(|at| squares(at, [body.width; 2]).any(meets_a_foe));
    if !enters_a_foe && back.legal && back.path.len() == 2 {
        assert!(
            back.provokes.len() <= shown,
            "at {}, danger shows {shown}: {}",
            body.at,
            back.verdict
        );
        seen.sometimes("moving on provokes", !back.provokes.is_empty());
    }
}

#[test]
fn range_and_danger_show_what_a_move_there_comes_to() {
    for_all(
        80,
        (fights(), gait(), select(&[0, 0, 5, 10][..])),
        |(scene, gait, rise), seen| {
            let referee = scene.referee();
            let mover = carrier(&referee);
            let picks_a_height =
                mover.flies && rise > 0 && !matches!(gait, Gait::Jump | Gait::Forced);
            let elevation = picks_a_height.then(|| mover.feet_ft + Length::feet(rise));
            let mut range = RangeQuestion::new("c0");
            let mut danger = DangerQuestion::new("c0");
            (range.gait, range.elevation, danger.elevation) = (gait, elevation, elevation);
            let danger = referee.danger(&danger).unwrap().squares;
            let danger: BTreeMap<Square, u32> = danger.iter().map(|it| (it.at, it.foes)).collect();
            let stride = if mover.width > 1 { 2 } else { 9 };
            for place in referee
                .range(&range)
                .unwrap()
                .places
                .into_iter()
                .step_by(stride)
            {
                let question = |gait, safest| {
                    let mut question = MoveQuestion::to("c0", place.at);
                    question.gait = gait;
                    question.safest = safest;
                    question.elevation = elevation;
                    // As on the page, a flier lands on a floor that is above the height chosen.
                    if elevation.is_some() {
                        let route = referee.movement(&question).unwrap();
                        question.elevation = elevation.max(route.path_ft.last().copied());
                    }
                    question
                };
                let (cheapest, there) = go(&referee, question(gait, false));
                let said = format!("{place:?}: {}", cheapest.verdict);
                assert!(cheapest.legal, "{said}");
                if cheapest.cost_ft != Some(place.cost_ft) {
                    // With mixed speeds, a longer way may be as quick, and safer.
                    let mut shorter = question(gait, false);
                    shorter.within = Some(place.cost_ft);
                    let shorter = referee.movement(&shorter).unwrap();
                    let swims = scene.creatures.iter().any(|it| it.swim_speed.is_some());
                    assert!(swims && cheapest.cost_ft > Some(place.cost_ft), "{said}");
                    assert!(shorter.cost_ft <= Some(place.cost_ft), "{said}");
                    assert!(!is_safe(&shorter), "{said}");
                }
                if place.safe_ft.is_some() {
                    let safest = referee.movement(&question(gait, true)).unwrap();
                    assert_eq!(
                        (safest.legal, safest.cost_ft, is_safe(&safest)),
                        (true, place.safe_ft, true),
                        "{said}"
                    );
                } else {
                    assert!(!is_safe(&cheapest), "{said}");
                }
                if place.safe_step
                    || (place.at.x - mover.at.x)
                        .abs()
                        .max((place.at.y - mover.at.y).abs())
                        <= 2
                {
                    let step = referee.movement(&question(Gait::Step, false)).unwrap();
                    assert_eq!(
                        place.safe_step,
                        step.legal && is_safe(&step),
                        "{place:?}: {}",
                        step.verdict
                    );
                }
                seen.sometimes(
                    "the cheapest way to a safe square provokes",
                    place.safe_ft.is_some() && !is_safe(&cheapest),
                );
                seen.sometimes(
                    "only a step is safe",
                    place.safe_step && place.safe_ft.is_none(),
                );
                // The danger is shown at a flier's altitude, and a jump lands on the floor.
                if !(mover.flies && gait == Gait::Jump) {
                    assert_the_danger_is_as_shown(&there, &cheapest, &danger, seen);
                }
                tally(seen, &scene, &cheapest, &there);
            }
        },
    );
}
