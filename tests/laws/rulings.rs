//! Small boards on which a law is at its edge, each with its exact answer.

use armspan::{
    AttackQuestion, ChargeQuestion, Cover, Encounter, Gait, Length, MoveQuestion, Referee,
};

fn referee(text: &str) -> Referee {
    Referee::new(Encounter::from_toml(&format!("game = 'pathfinder'\n{text}")).unwrap())
}

#[test]
fn a_move_to_where_it_stands_is_free_even_where_no_move_could_end() {
    let referee = referee(
        r#"map = { size = [9, 8], windows = [[[1, 0], [-2, 3]]] }
        creature = [{ name = "Ogre", size = "large", at = [0, 0] }, { name = "Titan", size = "colossal", at = [0, 0] }]"#,
    );
    let answer = referee.movement(&MoveQuestion::to("Ogre", [0, 0])).unwrap();
    assert_eq!(
        (answer.legal, answer.cost_ft, answer.path.len()),
        (true, Some(Length::ZERO), 1)
    );
}

#[test]
fn a_goal_that_is_shut_in_names_what_shuts_it() {
    let verdict = |map: &str, others: &str| {
        let text = format!(
            "map = {{ {map} }}\ncreature = [{{ name = 'A', size = 'medium', at = [20, 20] }}, {others}]"
        );
        referee(&text)
            .movement(&MoveQuestion::to("A", [0, 0]))
            .unwrap()
            .verdict
    };
    let guarded = verdict(
        "solid = [[0, 1], [1, 1], [2, 1]]",
        "{ name = 'Orc', size = 'medium', at = [2, 0] }",
    );
    assert!(
        guarded.starts_with("A cannot move to 0,0: Orc is in the way at 2,0"),
        "{guarded}"
    );
    let raised = verdict("floors = [{ at = [0, 0], size = [2, 2], height = 10 }]", "");
    assert!(
        raised.starts_with("A cannot move to 0,0: at 1,1 the floor rises 10 ft"),
        "{raised}"
    );
}

/// The threats on a board, before and after a wall is added to its `walls`.
fn threats(walls: &str, added: &str, creatures: &str) -> [usize; 2] {
    ["", added].map(|added| {
        referee(&format!(
            "map.walls = [{walls}{added}]\ncreature = [{creatures}]"
        ))
        .check()
        .threats
        .len()
    })
}

#[test]
fn a_wall_that_moves_a_corner_can_open_a_line_through_a_slit() {
    let slit = "[[1.5, 0], [1.5, 1.6]], [[1.5, 1.7], [1.5, 3]],";
    let pair = "{ name = 'A', size = 'medium', reach = 10, at = [0, 1] }, { name = 'B', size = 'medium', at = [2, 1] }";
    assert_eq!(threats(slit, "[[0, 1.2], [1, 1.2]]", pair), [0, 1]);
}

#[test]
fn a_wall_that_squeezes_a_creature_can_take_a_foe_out_of_its_dead_zone() {
    let pair = "{ name = 'A', size = 'large', at = [0, 0], attacks = [{ name = 'pike', reach_weapon = true }] }, \
                { name = 'B', size = 'medium', at = [3, 0] }";
    assert_eq!(threats("", "[[1, 0.3], [1, 2]]", pair), [0, 1]);
}

#[test]
fn a_creature_squeezes_past_a_foe_or_for_as_long_as_a_wall_makes_it() {
    let cost = |walls: &str| {
        let creatures = "{ name = 'Ogre', size = 'large', at = [0, 0] }, { name = 'Orc', size = 'medium', at = [4, 1] }";
        let referee = referee(&format!(
            "map = {{ size = [8, 2], walls = [{walls}] }}\ncreature = [{creatures}]"
        ));
        referee
            .movement(&MoveQuestion::to("Ogre", [6, 0]))
            .unwrap()
            .cost_ft
    };
    assert_eq!(
        [cost(""), cost("[[2, 1], [6, 1]]")],
        [40, 55].map(|feet| Some(Length::feet(feet)))
    );
}

#[test]
fn a_safest_route_may_squeeze_into_a_dearer_part_than_its_squares_alone_are_priced_by() {
    let referee = referee(
        "map = { size = [12, 4], walls = [[[2, 2], [10, 2]]], windows = [[[0, 1], [12, 1]], [[0, 3], [12, 3]]], difficult = [[5, 2]] }
        creature = [{ name = 'Ogre', size = 'large', at = [0, 1] }, { name = 'Orc', size = 'medium', at = [6, 0] }]",
    );
    let mut question = MoveQuestion::to("Ogre", [10, 1]);
    question.safest = true;
    let route = referee.movement(&question).unwrap();
    question.path = Some(route.path.clone());
    question.to = None;
    question.safest = false;
    let rulings = [route, referee.movement(&question).unwrap()]
        .map(|it| (it.cost_ft.unwrap(), it.provokes.len()));
    assert_eq!(rulings, [(Length::feet(115), 0), (Length::feet(95), 1)]);
}

#[test]
fn a_cheapest_route_squeezes_into_the_part_that_provokes_least() {
    // The wall splits the corridor into two lanes, and the orc watches one of them.
    for (orc, lane) in [(0, 2), (3, 1)] {
        let referee = referee(&format!(
            "map = {{ size = [12, 4], walls = [[[2, 2], [10, 2]]], windows = [[[0, 1], [12, 1]], [[0, 3], [12, 3]]] }}
            creature = [{{ name = 'Ogre', size = 'large', at = [0, 1] }}, {{ name = 'Orc', size = 'medium', at = [6, {orc}] }}]"
        ));
        let route = referee
            .movement(&MoveQuestion::to("Ogre", [10, 1]))
            .unwrap();
        assert_eq!(
            (route.cost_ft, route.provokes.len()),
            (Some(Length::feet(95)), 0),
            "it should take row {lane}"
        );
    }
}

#[test]
fn creatures_in_neighbouring_solid_squares_have_total_cover() {
    let referee = referee(
        "map.solid = [[4, 6], [5, 6]]
        creature = [{ name = 'A', size = 'medium', at = [4, 6] }, { name = 'B', size = 'medium', at = [5, 6] }]",
    );
    let answer = referee.attack(&AttackQuestion::new("A", "B")).unwrap();
    assert_eq!((answer.can_attack, answer.cover), (false, Cover::Total));
}

#[test]
fn a_forced_move_takes_the_cheaper_of_two_straight_paths() {
    for rubble in ["[1, 0]", "[1, 1]"] {
        let referee = referee(&format!(
            "map.difficult = [{rubble}]\ncreature = [{{ name = 'A', size = 'medium', at = [0, 0] }}]"
        ));
        let mut question = MoveQuestion::to("A", [2, 1]);
        question.gait = Gait::Forced;
        assert_eq!(
            referee.movement(&question).unwrap().cost_ft,
            Some(Length::feet(10)),
            "past {rubble}"
        );
    }
}

/// What it costs A, at 0,0, to charge B, if it can.
fn charge(map: &str, b_at: i32, others: &str) -> Option<Length> {
    let referee = referee(&format!(
        "map = {{ {map} }}
        creature = [{{ name = 'A', size = 'medium', at = [0, 0] }}, {{ name = 'B', size = 'medium', at = [{b_at}, 0] }}, {others}]"
    ));
    let answer = referee.charge(&ChargeQuestion::new("A", "B")).unwrap();
    answer.cost_ft.filter(|_| answer.legal)
}

#[test]
fn a_charge_over_a_paralyzed_creature_pays_for_it_out_of_twice_its_speed() {
    let body = "{ name = 'C', size = 'medium', at = [3, 0], conditions = ['paralyzed'] }";
    assert_eq!(
        [12, 13].map(|b_at| charge("size = [20, 1]", b_at, body)),
        [Some(Length::feet(60)), None]
    );
}

#[test]
fn a_wall_that_cuts_the_back_of_its_square_does_not_stop_a_charge() {
    let walls = [
        "walls = [[[0, 0.4], [0.4, 0]]]",
        "walls = [[[2, 0.4], [2.4, 0]]]",
    ];
    assert_eq!(
        walls.map(|map| charge(map, 5, "")),
        [Some(Length::feet(20)), None]
    );
}

#[test]
fn a_helpless_target_is_not_engaged_in_melee() {
    let bonus = |conditions: &str| {
        let referee = referee(&format!(
            "creature = [
              {{ name = 'A', side = 'red', size = 'medium', at = [0, 0], attacks = [{{ ranged = true, bonus_before_size = 5 }}] }},
              {{ name = 'B', size = 'medium', at = [5, 0], ac_before_size = 15, conditions = [{conditions}] }},
              {{ name = 'C', side = 'red', size = 'medium', at = [6, 0] }},
            ]"
        ));
        referee
            .attack(&AttackQuestion::new("A", "B"))
            .unwrap()
            .odds
            .unwrap()
            .bonus
    };
    assert_eq!(["", "'unconscious'"].map(bonus), [1, 5]);
}

#[test]
fn an_incorporeal_charge_does_not_end_inside_rock() {
    let referee = referee(
        "map = { size = [9, 4], solid = [[4, 1]] }
        creature = [
          { name = 'Wraith', size = 'medium', at = [0, 1], reach = 10, traits = ['incorporeal'] },
          { name = 'B', size = 'large', at = [6, 0] },
        ]",
    );
    let answer = referee.charge(&ChargeQuestion::new("Wraith", "B")).unwrap();
    assert_eq!((answer.legal, answer.at), (true, Some([4, 0].into())));
}

#[test]
fn a_rider_and_mount_with_no_side_are_allies_to_check_as_they_are_to_attack() {
    let referee = referee(
        "creature = [
          { name = 'Roc', size = 'huge', at = [0, 0] },
          { name = 'Rider', size = 'medium', rides = 'Roc' },
          { name = 'Rat', size = 'tiny', at = [1, 1] },
        ]",
    );
    assert!(
        referee
            .attack(&AttackQuestion::new("Rider", "Rat"))
            .unwrap()
            .flanking
    );
    assert_eq!(referee.check().flanks, [["Roc", "Rat"], ["Rider", "Rat"]]);
}

#[test]
fn in_adjacent_melee_a_low_wall_gives_cover_even_if_it_is_nearer_to_the_attacker() {
    for x in [0.993, 1.0, 1.007] {
        let referee = referee(&format!(
            "map.low_walls = [{{ line = [[{x}, 0], [{x}, 3]], height = 3 }}]
            creature = [{{ name = 'A', size = 'medium', at = [0, 1] }}, {{ name = 'B', size = 'medium', at = [1, 1] }}]"
        ));
        assert_eq!(
            referee
                .attack(&AttackQuestion::new("A", "B"))
                .unwrap()
                .cover,
            Cover::Cover,
            "at {x}"
        );
    }
}

#[test]
fn a_kerb_on_the_edge_of_a_dais_is_nothing_to_one_who_steps_up() {
    let referee = referee(
        "map.floors = [{ at = [1, 0], size = [4, 50], height = 1.5 }]
        map.low_walls = [{ line = [[1, 0], [1, 50]], height = 0.5 }]
        creature = [{ name = 'A', size = 'medium', at = [0, 1] }]",
    );
    assert_eq!(
        referee
            .movement(&MoveQuestion::to("A", [1, 1]))
            .unwrap()
            .cost_ft,
        Some(Length::feet(5))
    );
}

#[test]
fn a_low_wall_that_runs_off_a_sunken_map_stays_under_its_ceiling() {
    let referee = referee(
        "map = { size = [4, 4], ceiling = -10, floors = [{ at = [0, 0], size = [4, 4], height = -20 }], \
         low_walls = [{ line = [[1, 1], [-1, 1]], height = 3 }] }",
    );
    assert_eq!(referee.check().problems.len(), 0);
}

#[test]
fn a_flier_can_rise_to_charge_one_of_its_own_side() {
    let referee = referee(
        "creature = [{ name = 'A', side = 'red', size = 'medium', flies = true, at = [0, 0] }, \
         { name = 'B', side = 'red', size = 'medium', flies = true, elevation = 15, at = [6, 0] }]",
    );
    assert_eq!(
        referee
            .charge(&ChargeQuestion::new("A", "B"))
            .unwrap()
            .cost_ft,
        Some(Length::feet(35))
    );
}

#[test]
fn a_wheel_that_shows_only_out_of_reach_cannot_be_hit() {
    let referee = referee(
        "rules = 'wheel'
        map.low_walls = [{ line = [[6.049, 3], [6.049, 5]], height = 10 }]
        creature = [{ name = 'A', size = 'medium', at = [7, 4], attacks = [{ name = 'pike', length = 4.5 }] }, \
         { name = 'B', size = 'gargantuan', at = [2, 0] }]",
    );
    assert!(
        !referee
            .attack(&AttackQuestion::new("A", "B"))
            .unwrap()
            .can_attack
    );
}

#[test]
fn a_squeezed_flier_is_at_its_elevation_above_the_part_that_it_is_in() {
    let referee = referee(
        "map.floors = [{ at = [4, 5], height = 10 }]
        map.low_walls = [{ line = [[4, 6], [5, 5]], height = 6.5 }]
        creature = [{ name = 'A', size = 'large', at = [3, 4], squeezed_into = [3, 4], elevation = 2.5, flies = true }]",
    );
    assert_eq!(referee.tokens()[0].feet_ft, Length::inches(30));
}
