//! Small versions of the boards at the limits. Every question gets an answer, and the telling ones are pinned.

mod boards;

use armspan::{Floor, Gait, Length, MoveQuestion, Referee, Rules, Table, ThreatQuestion};
use serde_json::{Map, Value, json};

use boards::Board;

/// The answer to each kind of question, by its name.
fn answers(board: &Board) -> Value {
    let mut table = Table::new(board.setup.clone().validate().unwrap());
    let ask = |(name, request): (&str, _)| (name.to_owned(), json!(table.ask(request).unwrap()));
    board
        .questions()
        .into_iter()
        .map(ask)
        .collect::<Map<_, _>>()
        .into()
}

fn count(list: &Value) -> usize {
    list.as_array().unwrap().len()
}

#[test]
fn giants_among_walls_threaten_only_what_they_can_see() {
    let mut board = boards::giants_in_a_dungeon(7);
    let threatened = |board: &Board| {
        let referee = Referee::new(board.setup.clone().validate().unwrap());
        referee
            .threat(&ThreatQuestion::new("a"))
            .unwrap()
            .squares
            .len()
    };
    let among_walls = threatened(&board);
    board.setup.map.walls.clear();
    assert!((1..threatened(&board)).contains(&among_walls));
    for board in [
        boards::giants_in_a_dungeon(4),
        boards::giants_in_a_forest(4),
    ] {
        assert_eq!(
            answers(&board)["check"]["threats"],
            json!([["a", "b"], ["b", "a"]])
        );
    }
}

#[test]
fn a_heap_of_giants_has_one_problem_for_each_after_the_first() {
    let answers = answers(&boards::heap_of_giants(12, 3));
    assert_eq!(
        (
            count(&answers["check"]["problems"]),
            count(&answers["check"]["threats"])
        ),
        (11, 72)
    );
}

#[test]
fn a_crowd_of_fine_creatures_threatens_square_by_square() {
    let answers = answers(&boards::fine_crowd(400, 2));
    // Each of four squares has 50 on each side, where 64 fit.
    assert_eq!(
        (
            count(&answers["check"]["problems"]),
            count(&answers["check"]["threats"])
        ),
        (4, 4 * 2 * 50 * 50)
    );
    assert_eq!(count(&answers["move"]["provokes"]), 100);
    assert_eq!(
        (
            count(&answers["tumble"]["checks"]),
            count(&answers["threatened"]["by"])
        ),
        (100, 50)
    );
}

#[test]
fn nothing_passes_through_the_point_where_many_walls_cross() {
    let answers = answers(&boards::star(16, 20));
    assert_eq!(
        (
            &answers["attack"]["cover"],
            count(&answers["approach"]["places"])
        ),
        (&json!("total"), 0)
    );
}

#[test]
fn a_lane_between_long_slanted_walls_is_open_from_end_to_end() {
    let answers = answers(&boards::diagonal_lane(200, 30));
    assert_eq!(
        (&answers["move"]["cost_ft"], &answers["attack"]["cover"]),
        (&json!(210), &json!("none"))
    );
    // Nothing is in the lane of the charge, which is only too long.
    assert_eq!(
        (
            &answers["charge"]["cost_ft"],
            count(&answers["charge"]["blocked_by"])
        ),
        (&json!(210), 0)
    );
}

#[test]
fn the_safest_way_through_ranks_of_foes_provokes_one_from_each() {
    let answers = answers(&boards::gauntlet(3));
    assert_eq!(
        (
            count(&answers["safest"]["provokes"]),
            &answers["safest"]["proven"]
        ),
        (3, &json!(true))
    );
}

#[test]
fn a_route_may_wind_over_the_whole_map() {
    assert_eq!(count(&answers(&boards::labyrinth(20))["move"]["path"]), 380);
}

#[test]
fn a_giant_stands_on_the_highest_of_many_floors_that_it_cannot_straddle() {
    let answers = answers(&boards::pyramid(200, 16, 4));
    let places = answers["approach"]["places"].as_array().unwrap();
    let feet = || {
        places
            .iter()
            .map(|place| place["feet_ft"].as_f64().unwrap())
    };
    // The top is at 2 ft, and under half or more of some footprints but not of all.
    assert!(feet().reduce(f64::max) == Some(2.0) && feet().any(|feet| feet < 2.0));
}

#[test]
fn creatures_off_the_edge_are_reported_and_cannot_move() {
    for &rules in Rules::ALL {
        let mut board = boards::off_the_edge(12, 8);
        board.setup.rules = rules;
        let answers = answers(&board);
        let problems = answers["check"]["problems"].as_array().unwrap();
        assert_eq!(
            problems
                .iter()
                .filter(|problem| problem["rule"] == "space")
                .count(),
            2
        );
        assert_eq!(
            (
                &answers["move"]["legal"],
                count(&answers["range"]["places"])
            ),
            (&json!(false), 0)
        );
    }
}

#[test]
fn a_flier_far_up_keeps_its_altitude_and_provokes_no_one() {
    let answers = answers(&boards::high_flier(3, 1, 1_000));
    assert_eq!(
        (
            &answers["move"]["path_ft"],
            count(&answers["move"]["provokes"])
        ),
        (&json!([1000, 1000, 1000]), 0)
    );
    // It comes down to the layer above its foe.
    assert_eq!(answers["approach"]["places"][0]["cost_ft"], 995);
}

#[test]
fn a_giant_flier_dives_until_its_foe_is_in_reach() {
    let answers = answers(&boards::high_flier(12, 4, 60));
    assert_eq!(
        (&answers["move"]["cost_ft"], &answers["charge"]["legal"]),
        (&json!(40), &json!(true))
    );
}

#[test]
fn a_flier_may_be_sent_to_the_limit_of_height_and_no_farther() {
    let referee = Referee::new(boards::high_flier(3, 1, 0).setup.validate().unwrap());
    let go = |feet| {
        let mut question = MoveQuestion::to("a", [1, 0]);
        question.elevation = Some(Length::feet(feet));
        referee
            .movement(&question)
            .map(|it| (it.legal, it.cost_ft))
            .ok()
    };
    assert_eq!(
        [go(10_000), go(-10_000)],
        [
            Some((true, Some(Length::feet(20_000)))),
            Some((false, Some(Length::feet(5))))
        ]
    );
    assert_eq!([go(10_001), go(-10_001)], [None, None]);
}

#[test]
fn a_route_pays_for_each_low_wall_that_it_crosses() {
    let answers = answers(&boards::fences_over_stripes(4, 6));
    assert_eq!(
        (&answers["move"]["cost_ft"], &answers["charge"]["legal"]),
        (&json!(65), &json!(true))
    );
}

#[test]
fn a_long_path_has_a_check_for_each_leap() {
    let mut board = boards::high_flier(1_000, 1, 0);
    board.setup.creatures[0].fly_speed = None;
    board.setup.map.size = [1_000, 1];
    board.setup.creatures.truncate(1);
    board.setup.map.floors = (1..999)
        .step_by(2)
        .map(|x| Floor::new([x, 0], [1, 1], Length::feet(-20)))
        .collect();
    let there_and_back = (1..=998).chain((0..998).rev()).map(|x| [x, 0]);
    let mut question = MoveQuestion::along("a", there_and_back.cycle().take(19_960));
    question.gait = Gait::Jump;
    let answer = Referee::new(board.setup.validate().unwrap())
        .movement(&question)
        .unwrap();
    assert_eq!(
        (answer.legal, answer.checks.len(), answer.falling_dice),
        (true, 9_980, 0)
    );
}
