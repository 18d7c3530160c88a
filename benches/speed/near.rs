//! Questions about a near foe, and edits to the map, on the dungeon and on one with ten times the squares.

use armspan::{Creature, Door, Encounter, Size, Table};
use criterion::Criterion;
use serde_json::{Value, json};

use crate::common::make_scene;
use crate::time;

/// The dungeon with a door in a corner of every room, and a duel in its middle room, which no one else is near.
fn table(across: i32, creatures: u32, size: Size) -> (Table, i32) {
    let mut setup = Encounter::from_toml(&make_scene([across as u32, creatures, 5]))
        .unwrap()
        .to_setup();
    let corners = (0..across).step_by(5);
    let room = across / 10 * 5;
    let doors = corners
        .clone()
        .flat_map(|y| corners.clone().map(move |x| Door::new([x, y], [x + 1, y])));
    setup.map.doors.extend(doors);
    setup
        .creatures
        .retain(|it| (it.at.x - room).abs().max((it.at.y - room).abs()) > 12);
    let setup = setup
        .creature(Creature::new("hero", size, [room, room]).side("s0"))
        .creature(Creature::new("foe", Size::Medium, [room + 3, room + 3]).side("s1"));
    (Table::new(setup.validate().unwrap()), room)
}

const BOARDS: [(&str, i32, u32); 2] = [("usual", 150, 200), ("ten times", 475, 2_000)];

/// From the request's JSON to the response's.
pub fn questions(criterion: &mut Criterion) {
    for (size, (board, across, creatures)) in [Size::Medium, Size::Large]
        .into_iter()
        .flat_map(|it| BOARDS.map(|on| (it, on)))
    {
        let (mut table, room) = table(across, creatures, size);
        for (ask, mut request) in [
            ("approach", json!({ "attacker": "hero", "target": "foe" })),
            ("attack", json!({ "attacker": "hero", "target": "foe" })),
            ("charge", json!({ "attacker": "hero", "target": "foe" })),
            (
                "maneuver",
                json!({ "attacker": "hero", "defender": "foe", "maneuver": "trip" }),
            ),
            (
                "move",
                json!({ "name": "hero", "to": [room + 3, room + 1], "safest": true }),
            ),
            ("threat", json!({ "name": "hero", "against": "foe" })),
            ("threatened", json!({ "name": "hero" })),
            ("range", json!({ "name": "hero" })),
        ] {
            request["ask"] = ask.into();
            let request = request.to_string();
            assert!(
                table
                    .ask_json(&request)
                    .starts_with(&format!(r#"{{"answer":"{ask}""#)),
                "{request}"
            );
            time(criterion, &format!("near/{size} {ask}, {board}"), || {
                table.ask_json(&request)
            });
        }
    }
}

/// Each edit is asked for a brief answer, and is followed by a question that must see it.
pub fn edits(criterion: &mut Criterion) {
    for (board, across, creatures) in BOARDS {
        let (mut table, room) = table(across, creatures, Size::Medium);
        let edit = |edit: Value| {
            json!({ "ask": "edit", "edits": [edit], "change": { "brief": true } }).to_string()
        };
        let from = [room, room + 2];
        let to = [room + 5, room + 2];
        let door = |open: bool| {
            edit(json!({ "do": "door", "door": { "from": from, "to": to, "open": open } }))
        };
        let step =
            json!({ "ask": "move", "name": "hero", "path": [[room, room + 1], [room, room + 2]] })
                .to_string();
        for open in [false, true, false] {
            table.ask_json(door(open));
            assert!(
                table
                    .ask_json(&step)
                    .contains(&format!(r#""legal":{open}"#))
            );
        }
        let mut doors = [true, false].map(door).into_iter().cycle();
        time(criterion, &format!("edit/door, {board}"), || {
            table.ask_json(doors.next().unwrap())
        });

        // A new table now and then keeps the walls that are drawn few beside those of the dungeon.
        let wall = |n: i32| [1, 3].map(|end| [n % 25 * 5 + end, n / 25 * 5 + 2]);
        let walls: Vec<String> = (0..500)
            .map(|n| edit(json!({ "do": "wall", "points": wall(n) })))
            .collect();
        let encounter = table.referee().encounter().to_setup().validate().unwrap();
        criterion.bench_function(&format!("edit/499 walls, {board}"), |bencher| {
            let once = |_| {
                let mut table = Table::new(encounter.clone());
                table.ask_json(&walls[0]);
                let start = crate::common::time_used();
                walls[1..]
                    .iter()
                    .for_each(|wall| drop(table.ask_json(wall)));
                let taken = crate::common::time_used().saturating_sub(start);
                assert_eq!(table.revision(), 500);
                taken
            };
            bencher.iter_custom(|times| (0..times).map(once).sum());
        });
    }
}
