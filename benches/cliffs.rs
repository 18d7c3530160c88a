//! A search for cliffs: every question, timed on random ordinary boards under each game.
//!
//! An argument is the number of boards. With `--show` before it, that one board is printed as an encounter.

#[allow(dead_code, reason = "no dungeon is needed")]
mod common;
mod ordinary;

use std::collections::BTreeMap;
use std::time::Duration;

use armspan::{Request, Table};
use serde_json::{Value, json};

use common::time_used;

const BOARDS: u64 = 3_000;
/// No question should take more than this many times the median `move`.
const CLIFF: u32 = 100;

struct Timing {
    board: u64,
    time: Duration,
    refused: bool,
    unproven: bool,
}

fn questions(goal: [i32; 2]) -> Vec<(&'static str, Value)> {
    let alone = |ask: &str| json!({ "ask": ask, "name": "c0" });
    let against = |ask: &str| json!({ "ask": ask, "attacker": "c0", "target": "c1" });
    let going =
        |key: &str, value: Value| json!({ "ask": "move", "name": "c0", "to": goal, key: value });
    vec![
        ("move", going("as", json!("walk"))),
        ("move, safest", going("safest", json!(true))),
        ("move, tumble", going("as", json!("tumble"))),
        ("range", alone("range")),
        (
            "range, run",
            json!({ "ask": "range", "name": "c0", "as": "run" }),
        ),
        ("approach", against("approach")),
        ("attack", against("attack")),
        ("charge", against("charge")),
        (
            "maneuver",
            json!({ "ask": "maneuver", "attacker": "c0", "defender": "c1", "maneuver": "grapple" }),
        ),
        ("threat", alone("threat")),
        ("threatened", alone("threatened")),
        ("danger", alone("danger")),
        (
            "fits",
            json!({ "ask": "fits", "name": "c0", "size": "huge" }),
        ),
        (
            "sight",
            json!({ "ask": "sight", "viewer": "c0", "target": "c1" }),
        ),
        ("view", alone("view")),
        (
            "area, best",
            json!({ "ask": "area", "shape": "burst", "feet": 20, "from": "c0", "best": true }),
        ),
        ("check", json!({ "ask": "check" })),
        ("matchups", json!({ "ask": "matchups", "only": "c0" })),
    ]
}

fn time(table: &mut Table, question: Value, board: u64) -> Timing {
    let request: Request = serde_json::from_value(question).unwrap();
    let idle = time_used();
    let start = time_used();
    let answer = table.ask(request);
    let time = time_used()
        .saturating_sub(start)
        .saturating_sub(start.saturating_sub(idle));
    let unproven = match &answer {
        Ok(armspan::Response::Move(it)) => !it.proven,
        Ok(armspan::Response::Range(it)) => !it.proven,
        Ok(armspan::Response::Approach(it)) => !it.proven,
        Ok(armspan::Response::View(it)) => !it.complete,
        Ok(_) => false,
        Err(error) => {
            assert!(
                error.to_string().contains("limit of work"),
                "board {board}: {error}"
            );
            false
        }
    };
    Timing {
        board,
        time,
        refused: answer.is_err(),
        unproven,
    }
}

fn report(what: &str, sorted: &[Timing], usual: Duration) {
    let at = |percent: usize| {
        sorted[(sorted.len() - 1) * percent / 100]
            .time
            .as_secs_f64()
            * 1e3
    };
    let how_many = |holds: &dyn Fn(&Timing) -> bool| sorted.iter().filter(|it| holds(it)).count();
    let worst = &sorted[sorted.len() - 1];
    println!(
        "{what:<14}{:>9.3}{:>9.2}{:>9.2}{:>9.1}{:>8.0}{:>7}{:>8}{:>9}{:>10}",
        at(50),
        at(90),
        at(99),
        at(100),
        worst.time.div_duration_f64(usual),
        worst.board,
        how_many(&|it| it.time > usual * CLIFF),
        how_many(&|it| it.refused),
        how_many(&|it| it.unproven),
    );
}

fn search(boards: u64) {
    let mut timings = BTreeMap::<&str, Vec<Timing>>::new();
    for board in 0..boards {
        let (setup, goal) = ordinary::board(board);
        let mut table = Table::new(setup.validate().unwrap());
        for (what, question) in questions(goal) {
            timings
                .entry(what)
                .or_default()
                .push(time(&mut table, question, board));
        }
    }
    for all in timings.values_mut() {
        all.sort_by_key(|it| it.time);
    }
    let usual = timings["move"][boards as usize / 2].time;
    println!("{boards} boards, in ms. A cliff takes over {CLIFF} times the median move.");
    println!(
        "question         median      90%      99%    worst   moves  board  cliffs  refused  unproven"
    );
    for (what, sorted) in &timings {
        report(what, sorted, usual);
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--show", board, ..] => {
            let (setup, [x, y]) = ordinary::board(board.parse().unwrap());
            println!(
                "# c0 moves to {x},{y}.\n{}",
                setup.validate().unwrap().to_toml()
            );
        }
        [boards, "--bench"] => search(boards.parse().unwrap()),
        ["--bench"] => search(BOARDS),
        _ => {}
    }
}
