//! A referee that is mended after an edit answers as one that loads the encounter again.

use armspan::{Door, Edit, Encounter, Referee, Table};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use crate::runner::for_all;
use crate::scenes::{polyline, rugged, walled};

fn answers(table: &mut Table) -> Vec<String> {
    let names: Vec<String> = table
        .referee()
        .encounter()
        .creatures()
        .map(|it| it.name.clone())
        .collect();
    let mut questions = vec![json!({ "ask": "check" })];
    for (name, other) in names.iter().zip(names.iter().cycle().skip(1)) {
        questions.push(json!({ "ask": "range", "name": name }));
        questions.push(json!({ "ask": "attack", "attacker": name, "target": other }));
        questions.push(json!({ "ask": "move", "name": name, "to": [8, 7] }));
    }
    questions
        .iter()
        .map(|question| table.ask_json(question.to_string()))
        .collect()
}

#[test]
fn walls_and_doors_are_taken_in_as_if_the_map_were_loaded_again() {
    let steps = vec((polyline(), any::<(Index, bool)>(), 0..8), 1..6);
    for_all(
        20,
        (
            prop_oneof![walled(2..=4), rugged(2..=3)],
            vec(polyline(), 3),
            steps,
        ),
        |(scene, doors, steps), seen| {
            let doors: Vec<Door> = doors
                .iter()
                .map(|line| Door::new(line[0], line[1]))
                .collect();
            let scene = scene.changed(|setup| setup.map.doors.extend(&doors));
            let mut table = Table::new(scene.0.validate().unwrap());
            for (points, (door, open), kind) in steps {
                let before = table.referee().clone();
                let mut door = *door.get(&doors);
                door.open = open;
                let edit = if kind < 3 {
                    Edit::Wall { points }
                } else {
                    Edit::Door { door }
                };
                let undoes = kind == 7 && table.revision() > 0;
                let request = if undoes {
                    json!({ "ask": "undo" })
                } else {
                    json!({ "ask": "edit", "edits": [edit] })
                };
                let board: Value =
                    serde_json::from_str(&table.ask_json(request.to_string())).unwrap();
                let encounter = table.referee().encounter().clone();
                let mut afresh = Table::new(Encounter::from_toml(&encounter.to_toml()).unwrap());
                assert_eq!(answers(&mut table), answers(&mut afresh));
                let tokens = |referee: &Referee| json!(referee.tokens());
                assert_eq!(tokens(&before.after(encounter)), tokens(afresh.referee()));
                seen.often("the edit is made", 80, board["answer"] == "board");
                seen.sometimes(
                    "a creature is placed anew",
                    tokens(&before) != tokens(afresh.referee()),
                );
            }
        },
    );
}

#[test]
fn a_move_is_taken_in_as_if_the_encounter_were_loaded_again() {
    let moves = vec((any::<Index>(), 0..9, 0..8), 1..4);
    let scenes = prop_oneof![walled(3..=4), rugged(3..=4)];
    for_all(20, (scenes, moves), |(scene, moves), seen| {
        let mut table = Table::new(scene.0.clone().validate().unwrap());
        for (mover, x, y) in moves {
            // These questions build the index of reaches, which must then follow too.
            let before = answers(&mut table);
            let name = &mover.get(&scene.0.creatures).name;
            let edit = json!({ "do": "move", "name": name, "to": [x, y] });
            table.ask_json(json!({ "ask": "edit", "edits": [edit] }).to_string());
            let text = table.referee().encounter().to_toml();
            let after = answers(&mut table);
            assert_eq!(after, answers(&mut Table::open(&text).unwrap()));
            seen.often("an answer changes", 80, after != before);
        }
    });
}

#[test]
fn two_edits_of_one_encounter_do_not_see_each_other() {
    let wall = |x| Edit::Wall {
        points: vec![[x, 0].into(), [x, 3].into(), [x + 1, 3].into()],
    };
    let starts = |it: &Encounter| {
        it.map()
            .walls
            .iter()
            .map(|line| (line[0], line.len()))
            .collect::<Vec<_>>()
    };
    let first = Encounter::default().edited(wall(1)).unwrap();
    let [left, right] = [3, 5].map(|x| first.edited(wall(x)).unwrap());
    let [one, three, five] = [1, 3, 5].map(|x| ([x, 0].into(), 3));
    assert_eq!(
        [&first, &left, &right].map(starts),
        [vec![one], vec![one, three], vec![one, five]]
    );
}
