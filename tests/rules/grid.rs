//! Space, distance and height.

use armspan::{Length, Rule, Source};

use crate::scene::{Ask, SIZES, duel, scene, sources};

fn distance(head: &str, attacker: &str, target: &str) -> i32 {
    duel(head, attacker, target).strike().distance_ft.as_feet() as i32
}

#[test]
fn a_footprint_is_the_space_in_squares_rounded_up_and_at_least_one() {
    for rules in ["chart", "wheel", "pf1"] {
        let width = |creature: &str| 11 - distance(rules, creature, "medium 10,0") / 5;
        assert_eq!(
            SIZES.map(|size| width(&format!("{size} 0,0"))),
            [1, 1, 1, 1, 1, 2, 3, 4, 6],
            "{rules}"
        );
        assert_eq!(
            ["5.5", "10", "11"].map(|space| width(&format!("medium 0,0 space = {space}"))),
            [2, 2, 3]
        );
    }
}

#[test]
fn a_position_is_the_top_left_square() {
    let around = ["4,4", "7,7", "3,5", "5,8"]
        .map(|at| distance("chart", "large 5,5", &format!("medium {at}")));
    assert_eq!(around, [5, 5, 10, 10]);
}

#[test]
fn diagonals_alternate_except_under_wheel() {
    let along =
        |rules| [1, 2, 3, 4].map(|n| distance(rules, "medium 0,0", &format!("medium {n},{n}")));
    assert_eq!(
        [along("chart"), along("pf1"), along("wheel")],
        [[5, 15, 20, 30], [5, 15, 20, 30], [5, 10, 15, 20]]
    );
    let answer = duel("chart", "medium 0,0", "medium 5,3").strike();
    assert_eq!(answer.distance_ft, Length::feet(30));
    assert_eq!(
        sources(&answer.reasons, Rule::Distance),
        [Source::Pathfinder]
    );
}

#[test]
fn the_smallest_of_three_offsets_is_free() {
    assert_eq!(
        distance("chart", "medium 0,0", "medium 2,4 elevation = 15"),
        5 * (4 + 3 / 2)
    );
}

#[test]
fn only_a_reach_of_exactly_ten_feet_covers_an_extra_diagonal() {
    let diagonal = |reach, n| {
        duel(
            "chart",
            &format!("medium 0,0 reach = {reach}"),
            &format!("medium {n},{n}"),
        )
    };
    let answer = diagonal(10, 2).strike();
    assert!(answer.can_attack && answer.distance_ft == Length::feet(15));
    assert_eq!(
        sources(&answer.reasons, Rule::SecondDiagonal),
        [Source::Ruling]
    );
    assert!(!diagonal(12, 2).hits() && !diagonal(15, 3).hits() && !diagonal(25, 4).hits());
    assert!(
        duel(
            "chart",
            "medium 0,0 reach = 10",
            "medium 2,2 elevation = 10"
        )
        .hits()
    );
}

#[test]
fn a_creature_fills_a_cube_from_the_layer_that_its_feet_are_in() {
    let overhead =
        |attacker, feet: f64| duel("chart", attacker, &format!("medium 0,0 elevation = {feet}"));
    assert!(overhead("medium 0,0", 9.5).hits() && !overhead("medium 0,0", 10.0).hits());
    assert!(overhead("large 0,0", 19.5).hits() && !overhead("large 0,0", 20.0).hits());
    assert_eq!(
        sources(&overhead("large 0,0", 20.0).strike().reasons, Rule::Height),
        [Source::Ruling]
    );
}

#[test]
fn feet_are_on_the_highest_floor_beneath_plus_the_elevation() {
    let head = "chart map.floors = [{ at = [1, 1], height = 20 }, { at = [0, 0], height = 5 }]";
    assert_eq!(distance(head, "large 0,0 elevation = 10", "medium 2,0"), 30);
}

#[test]
fn wheel_measures_distance_in_plan() {
    assert_eq!(
        distance("wheel", "medium 0,0", "medium 1,0 elevation = 100"),
        5
    );
}

#[test]
fn creatures_are_in_each_others_way_only_where_their_cubes_overlap() {
    for rules in ["chart", "wheel", "pf1"] {
        let above = |feet| {
            scene(
                rules,
                &[
                    "A large 0,0 side = 'x'",
                    &format!("T medium 0,0 side = 'x', elevation = {feet}"),
                ],
            )
        };
        assert_eq!(
            (above(5).problems().len(), above(10).problems().len()),
            (1, 0),
            "{rules}"
        );
    }
}

#[test]
fn no_one_flies_over_a_wall() {
    let walled = "chart map.walls = [[[1, 0], [1, 9]]]";
    let high = duel(
        walled,
        "medium 0,3 flies = true, elevation = 500",
        "medium 1,3 elevation = 500",
    );
    assert!(!high.hits() && !high.walk(&[[1, 4]]).legal);
}
