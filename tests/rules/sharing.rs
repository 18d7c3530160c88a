//! Sharing a square: crowding, swarms, passing through, and closing in.

use armspan::{Cover, Gait, MoveQuestion, Rule, Size, SizeQuestion, Source};

use crate::scene::{Ask, SIZES, duel, provoked, scene, sources};

/// The source of the complaint about these groups in one square, each a size, a count and whether it flies.
fn overflow(rules: &str, groups: &[(&str, i32, bool)]) -> Vec<Source> {
    let group =
        |(id, (size, count, flies))| format!("G{id} {size} 0,0 count = {count}, flies = {flies}");
    let groups: Vec<String> = groups.iter().copied().enumerate().map(group).collect();
    sources(
        &scene(
            rules,
            &groups.iter().map(String::as_str).collect::<Vec<_>>(),
        )
        .problems(),
        Rule::Crowding,
    )
}

#[test]
fn a_square_holds_four_times_as_many_for_each_size_down_and_twice_as_many_fliers() {
    for (size, walkers, fliers) in [("tiny", 4, 8), ("diminutive", 16, 32), ("fine", 64, 128)] {
        for (most, flies) in [(walkers, false), (fliers, true)] {
            assert_eq!(overflow("chart", &[(size, most, flies)]), []);
            assert_eq!(
                overflow("chart", &[(size, most + 1, flies)]),
                [Source::Written]
            );
        }
        let row = scene("chart", &[])
            .size(&SizeQuestion::new(size.parse().unwrap()))
            .row
            .unwrap();
        assert_eq!((row.per_square, row.per_square_flying), (walkers, fliers));
    }
}

#[test]
fn pf1_and_wheel_have_pathfinders_numbers_and_no_air_layer() {
    for rules in ["pf1", "wheel"] {
        for (size, most) in [("tiny", 4), ("diminutive", 25), ("fine", 100)] {
            assert_eq!(overflow(rules, &[(size, most, true)]), []);
            assert_eq!(
                overflow(rules, &[(size, most + 1, true)]),
                [Source::Pathfinder]
            );
        }
    }
}

#[test]
fn a_mixed_group_shares_a_layer_by_fractions() {
    let with_fine = |count| {
        overflow(
            "chart",
            &[
                ("tiny", 2, false),
                ("diminutive", 4, false),
                ("fine", count, false),
            ],
        )
    };
    assert_eq!(
        (with_fine(16), with_fine(17)),
        (vec![], vec![Source::Ruling])
    );
}

#[test]
fn only_fliers_use_the_air() {
    let tiny = |walkers, fliers| {
        overflow("chart", &[("tiny", walkers, false), ("tiny", fliers, true)]).is_empty()
    };
    assert!(tiny(4, 4) && tiny(1, 7) && !tiny(4, 5) && !tiny(5, 1));
}

#[test]
fn a_larger_occupant_takes_no_room_from_a_crowd() {
    assert!(
        scene("chart", &["A medium 0,0", "T tiny 0,0 count = 4"])
            .problems()
            .is_empty()
    );
}

#[test]
fn capacity_never_comes_from_space() {
    assert!(
        scene("chart", &["A tiny 0,0 count = 4, space = 5"])
            .problems()
            .is_empty()
    );
    assert_eq!(
        scene("chart", &["A tiny 0,0 count = 5, space = 0.5"])
            .problems()
            .len(),
        1
    );
}

#[test]
fn small_creatures_do_not_share() {
    assert_eq!(
        scene("chart", &[])
            .size(&SizeQuestion::new(Size::Small))
            .row
            .unwrap()
            .per_square_flying,
        1
    );
    assert_eq!(
        sources(
            &duel("chart", "small 0,0", "small 0,0").problems(),
            Rule::Occupied
        ),
        [Source::Pathfinder]
    );
}

#[test]
fn a_squareful_of_fine_creatures_is_advised_to_be_a_swarm_and_never_made_to() {
    let check = |count| scene("chart", &[&format!("A fine 0,0 count = {count}")]).check();
    assert!(check(63).advice.is_empty() && check(64).problems.is_empty());
    let advice = &check(64).advice[0].reason;
    assert_eq!((advice.rule, advice.source), (Rule::Swarm, Source::Ruling));
}

#[test]
fn a_swarm_has_reach_zero_and_shares_with_anyone() {
    for rules in ["chart", "wheel", "pf1"] {
        let swarm = "tiny 0,0 swarm = true, space = 10, reach = 10";
        let inside = duel(rules, swarm, "large 1,1");
        let beside = duel(rules, swarm, "medium 2,0");
        assert!(
            inside.hits() && inside.problems().is_empty() && !beside.hits(),
            "{rules}"
        );
        assert_eq!(
            sources(&beside.strike().reasons, Rule::Swarm),
            [Source::Pathfinder]
        );
    }
}

#[test]
fn a_swarm_blocks_no_one_and_takes_no_attack_of_opportunity() {
    let through = duel("chart", "medium 0,0", "medium 1,0 swarm = true").walk(&[[1, 0], [2, 0]]);
    assert!(through.legal && through.provokes.is_empty());
}

#[test]
fn a_swarm_gives_no_cover_and_cannot_be_flanked() {
    let line = [
        "A medium 0,0 side = 'x', reach = 10",
        "B medium 2,0 side = 'x'",
    ];
    assert!(
        !scene("chart", &[line[0], line[1], "T medium 1,0 swarm = true"])
            .strike()
            .flanking
    );
    assert_eq!(
        scene(
            "chart",
            &[line[0], "S medium 1,0 swarm = true", "T medium 2,0"]
        )
        .strike()
        .cover,
        Cover::None
    );
}

/// The sizes of foe, from Small up, that a mover can walk right through.
fn passable(rules: &str, mover: &str) -> Vec<&'static str> {
    let path: Vec<[i32; 2]> = (1..=13).map(|x| [x, 0]).collect();
    let passes = |foe: &&str| {
        let walk = duel(rules, &format!("{mover} 0,0"), &format!("{foe} 6,0")).walk(&path);
        walk.legal && !walk.squeezes
    };
    SIZES[3..].iter().copied().filter(passes).collect()
}

#[test]
fn a_foe_two_sizes_larger_can_be_walked_through() {
    assert_eq!(
        passable("chart", "small"),
        ["large", "huge", "gargantuan", "colossal"]
    );
    assert_eq!(
        passable("chart", "medium"),
        ["huge", "gargantuan", "colossal"]
    );
}

#[test]
fn walking_through_a_larger_foe_provokes_as_any_move_does() {
    let through = duel("chart", "small 0,0", "large 1,0").walk(&[[1, 0], [2, 0], [3, 0]]);
    assert_eq!(provoked(&through), [("T", [0, 0])]);
    assert_eq!(
        sources(&through.reasons, Rule::PassThrough),
        [Source::Written]
    );
}

#[test]
fn a_smaller_foe_takes_pathfinders_three_sizes() {
    assert_eq!(passable("chart", "huge"), ["small", "colossal"]);
    let over = duel("chart", "huge 0,0", "small 3,0").walk(&[[1, 0], [2, 0], [3, 0], [4, 0]]);
    assert_eq!(
        sources(&over.reasons, Rule::PassThrough),
        [Source::Pathfinder]
    );
}

#[test]
fn pf1_and_wheel_take_three_sizes_either_way() {
    for rules in ["pf1", "wheel"] {
        assert_eq!(passable(rules, "medium"), ["gargantuan", "colossal"]);
        assert_eq!(passable(rules, "huge"), ["small"]);
    }
}

#[test]
fn a_move_cannot_end_inside_a_larger_foe() {
    assert!(!duel("chart", "small 0,0", "huge 1,0").walk(&[[1, 0]]).legal);
}

#[test]
fn a_tiny_creature_enters_a_foes_square_to_attack_and_provokes_even_on_a_step() {
    let mut step = MoveQuestion::along("A", [[1, 0]]);
    step.gait = Gait::Step;
    let answer = duel("chart", "tiny 0,0", "medium 1,0")
        .movement(&step)
        .unwrap();
    assert!(answer.legal);
    assert_eq!(provoked(&answer), [("T", [0, 0])]);
    assert_eq!(sources(&answer.reasons, Rule::Occupied), [Source::Ruling]);
}

#[test]
fn a_move_cannot_end_in_a_full_square() {
    let joins = |count| {
        duel("chart", "tiny 0,0", &format!("tiny 1,0 count = {count}"))
            .walk(&[[1, 0]])
            .legal
    };
    assert!(joins(3) && !joins(4));
}

#[test]
fn a_creature_that_reaches_no_wheel_may_close_in_and_go_no_further() {
    let halfling = duel("wheel", "small 0,0", "medium 1,0");
    let closed = halfling.walk(&[[1, 0]]);
    assert!(closed.legal && !halfling.walk(&[[1, 0], [2, 0]]).legal);
    assert_eq!(provoked(&closed), [("T", [0, 0])]);
    assert_eq!(sources(&closed.reasons, Rule::ClosingIn), [Source::Ruling]);
    assert!(
        duel("wheel", "small 1,0", "medium 1,0")
            .problems()
            .is_empty()
    );
}

#[test]
fn a_creature_that_reaches_a_wheel_may_not_close_in() {
    assert!(
        !duel(
            "wheel",
            "small 0,0 attacks = [{ length = 1 }]",
            "medium 1,0"
        )
        .walk(&[[1, 0]])
        .legal
    );
}

#[test]
fn a_token_shares_only_with_those_at_its_height() {
    let tokens = scene(
        "chart",
        &[
            "A large 0,0",
            "Cat tiny 1,1",
            "Bat tiny 1,1 flies = true, elevation = 10",
        ],
    )
    .tokens();
    assert_eq!(
        tokens
            .iter()
            .map(|token| token.shares_with.join(" "))
            .collect::<Vec<_>>(),
        ["Cat", "A", ""]
    );
}
