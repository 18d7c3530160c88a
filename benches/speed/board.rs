//! The whole board, and the questions that the page asks during a drag.

use armspan::{
    AreaQuestion, AreaShape, Edit, Encounter, Length, MoveQuestion, RangeQuestion, Referee,
    Request, Square, Table, ThreatQuestion,
};
use criterion::Criterion;

use crate::common::make_scene;
use crate::oracle::World;
use crate::time;

pub fn melee(criterion: &mut Criterion) {
    for rules in ["pf1", "chart", "wheel"] {
        let text = include_str!("../scenes/melee-200.toml").replace("pf1", rules);
        let encounter = Encounter::from_toml(&text).unwrap();
        let referee = Referee::new(encounter.clone());
        let world = World::new(&encounter.to_setup());
        let check = referee.check();
        if rules == "pf1" {
            assert_eq!((check.threats.len(), check.flanks.len()), (565, 306));
        }
        assert_eq!(world.threats_and_flanks(), [check.threats, check.flanks]);
        let name = |task: &str| format!("melee-200/{rules} {task}");
        time(criterion, &name("check"), || referee.check());
        time(criterion, &name("index and check"), || {
            Referee::new(encounter.clone()).check()
        });
        time(criterion, &name("baseline: all pairs"), || {
            world.threats_and_flanks()
        });
    }
}

pub fn edit(criterion: &mut Criterion) {
    let text = make_scene([150, 200, 5]);
    let load = || Referee::new(Encounter::from_toml(&text).unwrap());
    let referee = load();
    let at = referee.encounter().creature("c1").unwrap().at;
    let edit = Edit::Move {
        name: "c0".into(),
        to: Square::new(at.x + 1, at.y),
        squeezed_into: None,
    };
    let moved = || referee.encounter().edited(edit.clone()).unwrap();
    let threats = referee.after(moved()).check().threats;
    assert_ne!(threats, referee.check().threats);
    assert_eq!(
        threats,
        Referee::new(Encounter::from_toml(&moved().to_toml()).unwrap())
            .check()
            .threats
    );
    time(criterion, "edit/move and check", || {
        referee.after(moved()).check()
    });
    time(criterion, "edit/baseline: load", load);
}

pub fn scale(criterion: &mut Criterion) {
    for (name, arguments) in [
        ("scale/baseline: 1,000", [150, 1_000, 5]),
        ("scale/10,000", [475, 10_000, 5]),
    ] {
        let text = make_scene(arguments);
        let check = || Referee::new(Encounter::from_toml(&text).unwrap()).check();
        assert!(
            check()
                .verdict
                .starts_with(&format!("No problems: {} creatures", arguments[1]))
        );
        time(criterion, name, check);
    }
}

/// From the request's JSON to the response's, for a Medium creature and a Huge one.
pub fn drag(criterion: &mut Criterion) {
    let mut table = Table::open(&make_scene([150, 200, 5])).unwrap();
    for (size, width) in [("medium", 1), ("huge", 3)] {
        let token = table
            .referee()
            .tokens()
            .into_iter()
            .find(|token| token.width == width)
            .unwrap();
        let mut far = RangeQuestion::new(&token.name);
        far.within = Some(Length::feet(120));
        let places = table.referee().range(&far).unwrap().places;
        let route = MoveQuestion::to(
            &token.name,
            places.iter().max_by_key(|place| place.cost_ft).unwrap().at,
        );
        let mut safest = route.clone();
        safest.safest = true;
        for (name, request, expected) in [
            ("move", Request::Move(route), "can move"),
            ("safest", Request::Move(safest), "can move"),
            (
                "range",
                Request::Range(RangeQuestion::new(&token.name)),
                "can get to",
            ),
            (
                "threat",
                Request::Threat(ThreatQuestion::new(&token.name)),
                "threatens",
            ),
        ] {
            let request = serde_json::to_string(&request).unwrap();
            assert!(
                table
                    .ask_json(&request)
                    .contains(&format!("{} {expected}", token.name))
            );
            time(criterion, &format!("drag/{size} {name}"), || {
                table.ask_json(&request)
            });
        }
    }
}

/// From the middle of the dungeon, and of one with ten times the squares.
pub fn areas(criterion: &mut Criterion) {
    for (board, scene) in [
        ("area", [150, 200, 5]),
        ("area on ten times", [475, 2_000, 5]),
    ] {
        let table = Table::open(&make_scene(scene)).unwrap();
        let referee = table.referee();
        let middle = table.referee().encounter().map().size[0] / 2;
        let tokens = referee
            .tokens()
            .into_iter()
            .filter(|token| token.width == 1);
        let caster = tokens
            .min_by_key(|token| (token.at.x - middle).abs() + (token.at.y - middle).abs())
            .unwrap();
        let mut burst = AreaQuestion::new(AreaShape::Burst, Length::feet(20));
        let mut best = burst.clone();
        burst.at = Some(caster.at);
        best.from = Some(caster.name.clone());
        best.best = true;
        assert!(!referee.area(&burst).unwrap().creatures.is_empty());
        for (name, question, feet) in [("burst", burst, 30), ("best", best, 100)] {
            let mut range = RangeQuestion::new(&caster.name);
            range.within = Some(Length::feet(feet));
            time(criterion, &format!("{board}/{name}"), || {
                referee.area(&question)
            });
            time(
                criterion,
                &format!("{board}/baseline: range within {feet} ft"),
                || referee.range(&range),
            );
        }
    }
}
