//! Time and peak memory on the largest boards, each in a process of its own. An argument picks boards by name.

#[path = "../tests/laws/extremes/boards.rs"]
mod boards;
mod common;

use std::process::Command;

use armspan::{Encounter, Referee, Table};

use boards::Board;
use common::{make_scene, time_used};

type MakeBoard = fn() -> Board;

const BOARDS: [(&str, MakeBoard); 14] = [
    ("dungeon", || boards::giants_in_a_dungeon(60)),
    ("forest", || boards::giants_in_a_forest(60)),
    ("heap", || boards::heap_of_giants(10_000, 60)),
    ("crowd", || boards::fine_crowd(10_000, 10)),
    ("one-square", || boards::fine_crowd(10_000, 1)),
    ("star", || boards::star(100_000, 1_000)),
    ("lane", || boards::diagonal_lane(100_000, 1_000)),
    ("gauntlet", || boards::gauntlet(10)),
    ("labyrinth", || boards::labyrinth(1_000)),
    ("pyramid", || boards::pyramid(10_000, 1_000, 60)),
    ("sky", || boards::high_flier(1_000, 1, 10_000)),
    ("roc", || boards::high_flier(1_000, 60, 300)),
    ("fences", || boards::fences_over_stripes(2_000, 1_000)),
    ("edge", || boards::off_the_edge(100, 60)),
];

fn peak_megabytes() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kilobytes = line.and_then(|line| line.trim_end_matches("kB").trim().parse::<f64>().ok());
    kilobytes.map_or("?".to_owned(), |it| format!("{:.1}", it * 1.024e-3))
}

fn report<T>(
    board: &str,
    what: &str,
    task: impl FnOnce() -> T,
    describe: impl FnOnce(&T) -> String,
) -> T {
    let start = time_used();
    let result = task();
    let seconds = time_used().saturating_sub(start).as_secs_f64();
    println!(
        "{board:<11}{what:<9}{seconds:>8.3} s{:>7} MB  {:.110}",
        peak_megabytes(),
        describe(&result)
    );
    result
}

fn ask_everything(name: &str, board: &Board) {
    let mut table = report(
        name,
        "load",
        || Table::new(board.setup.clone().validate().unwrap()),
        |_| String::new(),
    );
    for (what, request) in board.questions() {
        #[derive(serde::Deserialize)]
        struct Answer {
            verdict: String,
        }
        let verdict = |json: &String| serde_json::from_str::<Answer>(json).unwrap().verdict;
        let ask = || {
            table
                .ask(request)
                .map(|answer| serde_json::to_string(&answer).unwrap())
        };
        let answer = report(name, what, ask, |it| {
            it.as_ref()
                .map_or_else(|error| format!("refused: {error}"), verdict)
        });
        assert!(
            answer.is_ok()
                || answer.is_err_and(|error| error.to_string().contains("past the limit of work"))
        );
    }
}

fn check_scene(name: &str, arguments: [u32; 3]) {
    let text = make_scene(arguments);
    let check = || Referee::new(Encounter::from_toml(&text).unwrap()).check();
    let answer = report(name, "check", check, |answer| answer.verdict.to_string());
    assert!(answer.complete && answer.problems.is_empty() && !answer.threats.is_empty());
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--alone", "scale-1k"] => check_scene("scale-1k", [150, 1_000, 5]),
        ["--alone", "scale-10k"] => check_scene("scale-10k", [475, 10_000, 5]),
        ["--alone", name] => ask_everything(
            name,
            &BOARDS.iter().find(|(known, _)| *known == name).unwrap().1(),
        ),
        // `cargo test` passes no `--bench`, and has small versions of these boards.
        [ref wanted @ .., "--bench"] => {
            let names = ["scale-1k", "scale-10k"]
                .into_iter()
                .chain(BOARDS.map(|(name, _)| name));
            for name in
                names.filter(|name| wanted.is_empty() || wanted.iter().any(|it| name.contains(it)))
            {
                let status = Command::new(std::env::current_exe().unwrap())
                    .args(["--alone", name])
                    .status();
                assert!(status.unwrap().success(), "{name} failed");
            }
        }
        _ => {}
    }
}
