//! Small boards on which a law is at its edge, each with its exact answer.

use armspan::{Encounter, Length, MoveQuestion, Referee};

fn referee(text: &str) -> Referee {
    Referee::new(Encounter::from_toml(text).unwrap())
}

#[test]
fn a_move_to_where_it_stands_is_free_even_where_no_move_could_end() {
    let referee = referee(
        r#"map = { size = [9, 8], windows = [[[1, 0], [-2, 3]]] }
        creature = [{ name = "Ogre", size = "large", at = [0, 0] }, { name = "Titan", size = "colossal", at = [0, 0] }]"#,
    );
    let answer = referee.movement(&MoveQuestion::to("Ogre", [0, 0])).unwrap();
    assert_eq!((answer.legal, answer.cost_ft, answer.path.len()), (true, Some(Length::ZERO), 1));
}

#[test]
fn a_goal_that_is_shut_in_names_what_shuts_it() {
    let verdict = |map: &str, others: &str| {
        let text =
            format!("map = {{ {map} }}\ncreature = [{{ name = 'A', size = 'medium', at = [20, 20] }}, {others}]");
        referee(&text).movement(&MoveQuestion::to("A", [0, 0])).unwrap().verdict
    };
    let guarded = verdict("solid = [[0, 1], [1, 1], [2, 1]]", "{ name = 'Orc', size = 'medium', at = [2, 0] }");
    assert!(guarded.starts_with("A cannot move to 0,0: Orc is in the way at 2,0"), "{guarded}");
    let raised = verdict("floors = [{ at = [0, 0], size = [2, 2], height = 10 }]", "");
    assert!(raised.starts_with("A cannot move to 0,0: the floor rises 10 ft at 1,1"), "{raised}");
}
