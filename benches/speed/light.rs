//! Moving a torchbearer and asking an attack, by day and by night.

use armspan::{Attack, Creature, Encounter, Length, Light, LightLevel, Size, Table};
use criterion::Criterion;
use serde_json::json;

use crate::common::make_scene;
use crate::time;

/// The dungeon with its lights spread evenly, and a duel in its middle room. Returns that room's corner.
fn table(across: i32, creatures: u32, lights: i32, light: LightLevel) -> (Table, i32) {
    let scene = make_scene([across as u32, creatures, 5]);
    let mut setup = Encounter::from_toml(&scene).unwrap().to_setup();
    let in_a_row = f64::from(lights).sqrt().ceil() as i32;
    let middle_of_a_room = |place: i32| place * across / in_a_row / 5 * 5 + 2;
    setup.map.light = light;
    for index in 0..lights {
        let at = [index % in_a_row, index / in_a_row].map(middle_of_a_room);
        setup.map.lights.push(Light::new(at, Length::feet(20)));
    }
    let room = across / 10 * 5;
    let is_in_the_room = |line: i32| (room - 3..room + 5).contains(&line);
    setup
        .creatures
        .retain(|it| !is_in_the_room(it.at.x) || !is_in_the_room(it.at.y));
    let mut hero = Creature::new("hero", Size::Medium, [room + 2, room + 2]).side("s0");
    hero.light = Some(Length::feet(20));
    let foe = Creature::new("foe", Size::Medium, [room + 3, room + 3]).side("s1");
    let setup = setup
        .creature(hero.attack(Attack::new("sword")))
        .creature(foe);
    (Table::new(setup.validate().unwrap()), room)
}

/// From the requests' JSON to the responses'.
pub fn torchbearer(criterion: &mut Criterion) {
    for (name, across, creatures, lights, light) in [
        ("light/baseline: by day", 150, 200, 0, LightLevel::Normal),
        ("light/by night", 150, 200, 100, LightLevel::Dark),
        (
            "light/by night, ten times",
            475,
            2_000,
            1_000,
            LightLevel::Dark,
        ),
    ] {
        let (mut table, room) = table(across, creatures, lights, light);
        let step = |x: i32| {
            let edit = json!({ "do": "move", "name": "hero", "to": [room + x, room + 2] });
            json!({ "ask": "edit", "edits": [edit], "change": { "brief": true } }).to_string()
        };
        let attack = json!({ "ask": "attack", "attacker": "hero", "target": "foe" }).to_string();
        let mut steps = [3, 2].map(step).into_iter().cycle();
        let mut move_and_attack = || {
            table.ask_json(steps.next().unwrap());
            table.ask_json(&attack)
        };
        let answer = move_and_attack();
        assert!(
            answer.contains(r#""can_attack":true"#) && answer.contains(r#""concealment":"none""#)
        );
        time(criterion, name, move_and_attack);
    }
}
