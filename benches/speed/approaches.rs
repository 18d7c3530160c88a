//! `approach` between fliers beside that between walkers, and from one end of the dungeon to the other.

use armspan::{ApproachQuestion, Attack, Creature, Length, Map, Referee, Rules, Setup, Size};
use criterion::Criterion;

use crate::routes::dungeon;
use crate::time;

fn time_approach(criterion: &mut Criterion, name: &str, setup: Setup, question: &ApproachQuestion) {
    let referee = Referee::new(setup.validate().unwrap());
    let answer = referee.approach(question).unwrap();
    assert!(answer.proven && !answer.places.is_empty(), "{name}");
    time(criterion, &format!("approach/{name}"), || {
        referee.approach(question)
    });
}

pub fn in_the_air(criterion: &mut Criterion) {
    let question = ApproachQuestion::new("A", "B");
    for (size, side, feet) in [(Size::Huge, 40, 200), (Size::Gargantuan, 100, 500)] {
        let mut setup = Setup::new(Rules::Pf1)
            .creature(Creature::new("A", size, [side / 4; 2]))
            .creature(Creature::new("B", size, [3 * side / 4; 2]));
        setup.map = Map::new(side, side);
        time_approach(
            criterion,
            &format!("{size} baseline: walkers"),
            setup.clone(),
            &question,
        );
        for creature in &mut setup.creatures {
            creature.fly_speed = Some(Length::feet(150));
        }
        setup.creatures[1].elevation = Length::feet(feet);
        time_approach(
            criterion,
            &format!("{size} fliers, {feet} ft up"),
            setup,
            &question,
        );
    }
}

/// The baseline of these is `route/large`.
pub fn far(criterion: &mut Criterion) {
    let mut bow = Attack::new("bow");
    bow.range_increment = Some(Length::feet(100));
    for (name, size, attack) in [
        ("medium", Size::Medium, Attack::new("sword")),
        ("large", Size::Large, Attack::new("club")),
        ("archer", Size::Medium, bow),
    ] {
        let mut setup = dungeon(150, 200, size);
        setup.creatures[200].attacks = vec![attack];
        let foes = setup
            .creatures
            .iter()
            .filter(|it| it.side != setup.creatures[200].side);
        let farthest = foes.max_by_key(|it| it.at.x + it.at.y).unwrap();
        let question = ApproachQuestion::new("walker", &farthest.name);
        time_approach(criterion, &format!("far, {name}"), setup, &question);
    }
}
