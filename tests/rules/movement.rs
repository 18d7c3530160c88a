//! The cost of a move, squeezing, and attacks of opportunity.

use armspan::{Gait, MoveQuestion, Rule, Source};

use crate::scene::{Ask, cost, duel, provoked, scene, sources};

const EAST: [[i32; 2]; 3] = [[1, 0], [2, 0], [3, 0]];

#[test]
fn diagonals_alternate_along_the_whole_path() {
    let path = [[1, 1], [2, 1], [3, 2], [3, 3], [4, 4]];
    let answer = scene("chart", &["A medium 0,0"]).walk(&path);
    assert_eq!(cost(&answer), 5 + 5 + 10 + 5 + 5);
    assert_eq!(
        sources(&answer.reasons, Rule::Movement),
        [Source::Pathfinder]
    );
    assert_eq!(cost(&scene("wheel", &["A medium 0,0"]).walk(&path)), 25);
}

#[test]
fn difficult_terrain_costs_ten_or_fifteen_and_leaves_the_count_of_diagonals() {
    let rough = scene("chart map.difficult = [[1, 1], [3, 2]]", &["A medium 0,0"]);
    assert_eq!(cost(&rough.walk(&[[1, 1], [2, 2], [3, 2]])), 15 + 5 + 10);
    assert_eq!(
        cost(&scene("chart map.difficult = [[2, 1]]", &["A large 0,0"]).walk(&[[1, 0]])),
        10
    );
}

#[test]
fn a_body_may_not_touch_a_wall_even_at_its_end() {
    let corner = scene("chart map.walls = [[[1, 0], [1, 1]]]", &["A medium 0,0"]);
    assert!(!corner.walk(&[[1, 1]]).legal && corner.walk(&[[0, 1], [1, 1]]).legal);
    assert!(
        !scene("chart map.windows = [[[1, 0], [1, 1]]]", &["A medium 0,0"])
            .walk(&[[1, 0]])
            .legal
    );
}

#[test]
fn a_rise_or_drop_of_over_five_feet_stops_the_route_of_those_who_do_not_fly() {
    let onto = |height, flies| {
        let head = format!("chart map.floors = [{{ at = [1, 0], height = {height} }}]");
        scene(&head, &[&format!("A medium 0,0 flies = {flies}")])
            .movement(&MoveQuestion::to("A", [1, 0]))
            .unwrap()
    };
    assert!(onto(5, false).legal && onto(6, true).legal && !onto(-6, false).legal);
    assert!(sources(&onto(6, false).reasons, Rule::Movement).contains(&Source::Ruling));
}

#[test]
fn a_gap_of_half_its_width_rounded_up_can_be_squeezed_through() {
    let passes = |size: &str, gap: i32| {
        let head = format!("chart map = {{ size = [14, 8], walls = [[[7, {gap}], [7, 8]]] }}");
        scene(&head, &[&format!("A {size} 0,0")])
            .movement(&MoveQuestion::to("A", [8, 0]))
            .unwrap()
            .legal
    };
    assert!(passes("large", 1) && passes("huge", 2) && passes("colossal", 3));
    assert!(!passes("huge", 1) && !passes("colossal", 2));
}

#[test]
fn squeezing_costs_four_on_attacks_and_ac() {
    let head = "chart map.solid = [[0, 1], [1, 1]]";
    let ogre = "large 0,0 ac_before_size = 10, attacks = [{ bonus_before_size = 0 }]";
    let guard = "medium 1,0 ac_before_size = 10, attacks = [{ bonus_before_size = 0 }]";
    assert_eq!(duel(head, ogre, guard).strike().odds.unwrap().bonus, -1 - 4);
    let answer = duel(head, guard, ogre).strike();
    assert_eq!(answer.odds.unwrap().ac, 10 - 1 - 4);
    assert_eq!(
        sources(&answer.reasons, Rule::Squeezing),
        [Source::Pathfinder]
    );
}

#[test]
fn a_mover_passes_allies_and_the_helpless_and_stops_only_on_the_helpless() {
    let legal = |keys: &str| {
        let referee = duel(
            "chart",
            "medium 0,0 side = 'x'",
            &format!("medium 1,0 {keys}"),
        );
        (referee.walk(&EAST).legal, referee.walk(&EAST[..1]).legal)
    };
    assert_eq!(
        [
            legal("side = 'x'"),
            legal("conditions = ['helpless']"),
            legal("")
        ],
        [(true, false), (true, true), (false, false)]
    );
}

#[test]
fn any_other_foe_takes_acrobatics_and_no_route_goes_that_way() {
    let corridor = duel("chart map.size = [5, 1]", "medium 0,0", "medium 1,0");
    let answer = corridor.walk(&EAST);
    assert_eq!(answer.fails_at, Some(1));
    assert!(
        answer
            .reasons
            .iter()
            .any(|reason| reason.to_string().contains("Acrobatics"))
    );
    assert!(
        !corridor
            .movement(&MoveQuestion::to("A", [3, 0]))
            .unwrap()
            .legal
    );
}

#[test]
fn leaving_a_threatened_square_provokes_once_from_each_foe() {
    let answer = scene(
        "chart",
        &[
            "A medium 0,0",
            "T medium 1,1",
            "U medium 3,1",
            "V medium 4,0",
        ],
    )
    .walk(&EAST);
    assert_eq!(provoked(&answer), [("T", [0, 0]), ("U", [2, 0])]);
    assert_eq!(
        sources(&answer.reasons, Rule::Opportunity),
        [Source::Pathfinder]
    );
}

#[test]
fn a_step_and_forced_movement_provoke_nothing_and_a_withdrawal_only_after_its_first_step() {
    let moved = |gait, steps: usize| {
        let mut question = MoveQuestion::along("A", EAST[..steps].iter().copied());
        question.gait = gait;
        duel("chart", "medium 0,0", "medium 1,1")
            .movement(&question)
            .unwrap()
    };
    assert!(moved(Gait::Step, 1).provokes.is_empty() && moved(Gait::Forced, 3).provokes.is_empty());
    assert!(!moved(Gait::Step, 2).legal);
    assert_eq!(provoked(&moved(Gait::Withdraw, 3)), [("T", [1, 0])]);
}

#[test]
fn the_flat_footed_and_those_whom_cover_hinders_get_no_attack() {
    assert!(
        duel(
            "chart",
            "medium 0,0",
            "medium 1,1 conditions = ['flat_footed']"
        )
        .walk(&EAST)
        .provokes
        .is_empty()
    );
    let behind = scene(
        "chart",
        &[
            "A medium 0,0 side = 'x'",
            "B medium 0,1 side = 'x'",
            "T medium 0,2 reach = 10",
        ],
    );
    assert!(behind.walk(&EAST[..1]).provokes.is_empty());
}
