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
