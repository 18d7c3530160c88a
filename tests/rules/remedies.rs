//! Each remedy that an attack offers lets it land when it is applied alone.

use std::collections::BTreeSet;

use armspan::{
    AttackQuestion, ChargeQuestion, Edit, Effect, Game, MoveQuestion, Referee, Remedy, RemedyKind,
    Rules, Wheel,
};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use crate::scene::{Ask, SIZES, SPEAR, duel, scene, seeded};

/// Whether the attack `with` lands once the remedy is followed.
fn works(referee: &Referee, question: &AttackQuestion, with: &str, remedy: &Remedy) -> bool {
    let mut edits = remedy.edits.clone();
    match remedy.kind {
        RemedyKind::Move => {
            let route = referee
                .movement(&MoveQuestion::to("A", remedy.at.unwrap()))
                .unwrap();
            assert!(
                route.legal && route.cost_ft <= remedy.by_ft,
                "{remedy:?}: {}",
                route.verdict
            );
        }
        RemedyKind::Charge => {
            let mut charge = ChargeQuestion::new("A", "T");
            charge.with = Some(with.into());
            charge.wheel = question.wheel;
            let charge = referee.charge(&charge).unwrap();
            assert!(
                charge.legal && (charge.at, charge.cost_ft) == (remedy.at, remedy.by_ft),
                "{remedy:?}"
            );
        }
        RemedyKind::Reach => {
            let mut attacker = referee.encounter().creature("A").unwrap().clone();
            let more = remedy.by_ft.unwrap();
            if referee.encounter().rules() == Rules::Wheel {
                let used = attacker.attacks.iter_mut().filter(|it| it.name == with);
                used.for_each(|attack| attack.length = attack.length + more);
            } else {
                attacker.effects.push(Effect::new("spell").reach(more));
            }
            edits.push(Edit::Update {
                name: "A".into(),
                creature: attacker.into(),
            });
        }
        _ => {}
    }
    let mut encounter = referee.encounter().clone();
    for edit in edits {
        encounter = encounter.edited(edit).unwrap();
    }
    let after = referee.after(encounter).attack(question).unwrap();
    let is_freer = || after.advantage > referee.attack(question).unwrap().advantage;
    after.can_attack && (remedy.kind != RemedyKind::Turn || is_freer())
}

fn creature() -> impl Strategy<Value = String> {
    let attacks = select(vec![
        "{}",
        "{ length = 1.5 }",
        "{ reach_weapon = true, length = 5 }",
        "{ reach_weapon = true, grip = 'short' }",
        "{ reach_weapon = true, ready = false, length = 3 }",
        "{ origin = 'head' }, { name = 'whip', reach = 15, length = 12, ready = false }",
        "{ name = 'claw' }, { name = 'claw', reach = 10, length = 8, ready = false }",
    ]);
    let keys = select(vec![
        "",
        "",
        "conditions = ['prone']",
        "elevation = 10",
        "effects = [{ reach = 5 }]",
        "swarm = true",
        "facing = 'north'",
        "facing = 'south-west'",
    ]);
    (select(&SIZES[..7]), 0..7, 0..7, attacks, keys).prop_map(|(size, x, y, attacks, keys)| {
        format!("{size} {x},{y} attacks = [{attacks}], {keys}")
    })
}

#[test]
fn every_remedy_works() {
    let maps = select(vec![
        "",
        "walls = [[[4, 0], [4, 4]], [[4, 5], [4, 10]]]",
        "solid = [[3, 3], [5, 3], [3, 5], [5, 5]]",
        "floors = [{ at = [3, 3], size = [2, 2], height = 4 }]",
    ]);
    let scenes = (
        select(Rules::ALL),
        maps,
        creature(),
        creature(),
        proptest::option::of(select(Wheel::ALL)),
        select(Game::ALL),
    );
    let on_its_back = "medium 0,0 conditions = ['prone'], attacks = [{}]".to_owned();
    let must_stand = Just((
        Rules::Wheel,
        "",
        on_its_back,
        "medium 1,0".to_owned(),
        Some(Wheel::Head),
        Game::Own,
    ));
    let looking_away = "medium 0,0 facing = 'west', attacks = [{ length = 3 }]".to_owned();
    let should_turn = Just((
        Rules::Wheel,
        "",
        looking_away,
        "medium 1,0".to_owned(),
        None,
        Game::Own,
    ));
    let scenes = prop_oneof![50 => scenes, 1 => must_stand, 1 => should_turn];
    let seen = std::cell::RefCell::new(BTreeSet::new());
    let outcome =
        TestRunner::new(seeded(500)).run(&scenes, |(rules, map, attacker, target, wheel, game)| {
            let referee = duel(
                &format!("{rules}/{game} map = {{ size = [10, 10], {map} }}"),
                &attacker,
                &target,
            );
            let mut question = AttackQuestion::new("A", "T");
            question.wheel = wheel.filter(|_| rules == Rules::Wheel);
            let answer = referee.attack(&question).unwrap();
            let only_turns = answer.remedies.iter().all(|it| it.kind == RemedyKind::Turn);
            prop_assert!(!answer.can_attack || only_turns);
            for remedy in &answer.remedies {
                prop_assert!(
                    works(&referee, &question, &answer.with, remedy),
                    "{remedy:?}"
                );
                seen.borrow_mut().insert(remedy.kind);
            }
            Ok(())
        });
    outcome.unwrap();
    assert_eq!(Vec::from_iter(seen.into_inner()), RemedyKind::ALL);
}

fn offered(referee: &Referee) -> Vec<String> {
    referee
        .strike()
        .remedies
        .into_iter()
        .map(|remedy| remedy.text)
        .collect()
}

#[test]
fn the_least_trouble_comes_first() {
    let crowded = duel(
        "chart map.size = [5, 1]",
        &format!("medium 1,0 {SPEAR}"),
        "medium 2,0",
    );
    assert_eq!(
        offered(&crowded),
        ["change to a short grip", "step back to 0,0 (5 ft)"]
    );
}

#[test]
fn a_stowed_weapon_is_drawn() {
    let verdict = |attacks: &str| {
        duel(
            "chart",
            &format!("medium 0,0 attacks = [{attacks}]"),
            "medium 2,0",
        )
        .strike()
        .verdict
    };
    let stowed = "{ name = 'glaive', reach_weapon = true, ready = false }";
    assert_eq!(
        verdict(stowed),
        "A cannot hit T with glaive: no attack is ready. To hit, draw glaive."
    );
    let held = "{ name = 'glaive', reach_weapon = true, grip = 'short' }";
    let two = duel(
        "pf1",
        &format!("medium 0,0 attacks = [{held}, {stowed}]"),
        "medium 2,0",
    );
    assert_eq!(
        (&*offered(&two)[0], two.strike().remedies[0].attack),
        ("draw the other glaive", Some(1))
    );
}

#[test]
fn a_weapon_in_hand_comes_before_a_stowed_one() {
    let attacks = "{ name = 'fist' }, { name = 'whip', reach = 15, ready = false }, { name = 'bow', ranged = true }";
    let referee = duel(
        "pf1",
        &format!("medium 0,0 attacks = [{attacks}]"),
        "medium 2,0",
    );
    let mut question = AttackQuestion::new("A", "T");
    question.with = Some("fist".into());
    assert_eq!(
        referee.attack(&question).unwrap().remedies[0].text,
        "use bow"
    );
    question.aid = true;
    assert_eq!(
        referee.attack(&question).unwrap().remedies[0].text,
        "draw whip"
    );
}

#[test]
fn a_fine_creature_is_told_what_the_ladder_takes() {
    assert_eq!(
        offered(&duel("chart", "fine 0,0", "medium 1,0"))
            .last()
            .unwrap(),
        "have 15 ft more reach from effects"
    );
}

#[test]
fn nothing_is_offered_through_a_sealed_wall() {
    let sealed = scene(
        "chart map = { size = [4, 1], walls = [[[2, 0], [2, 1]]] }",
        &["A medium 1,0", "T medium 2,0"],
    );
    assert!(!sealed.hits() && offered(&sealed).is_empty());
}
