//! `armspan pipe`, and output that has nowhere to go.

use std::io::Write;
use std::process::Stdio;

use serde_json::Value;

use crate::{armspan, stderr};

fn answers(input: &[u8]) -> Vec<Value> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(input).unwrap();
    let output = armspan()
        .args(["pipe", "examples/ogre.toml"])
        .stdin(file.reopen().unwrap())
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn a_bad_line_gets_an_error_and_the_next_still_works() {
    let lines =
        b"not json\n\xff\xfe\n{\"ask\":\"fly\"}\n\n{\"ask\":\"threat\",\"name\":\"Orge\"}\r\n{\"ask\":\"check\"}";
    let answers = answers(lines);
    assert_eq!(
        answers.iter().map(|it| &it["answer"]).collect::<Vec<_>>(),
        ["error", "error", "error", "error", "check"]
    );
    assert!(
        answers[3]["error"]
            .as_str()
            .unwrap()
            .contains("did you mean `Ogre`")
    );
}

#[test]
fn a_byte_order_mark_is_no_part_of_a_request() {
    let plain = answers(b"{\"ask\":\"check\"}\r\n");
    for marked in [
        "\u{feff}{\"ask\":\"check\"}\r\n",
        "\u{feff}\r\n{\"ask\":\"check\"}",
    ] {
        assert_eq!(answers(marked.as_bytes()), plain);
    }
}

#[test]
fn a_line_past_the_limit_is_refused_once() {
    let answers = answers(&[vec![b'x'; 41_000_000], b"\n{\"ask\":\"check\"}\n".to_vec()].concat());
    assert!(
        answers[0]["error"]
            .as_str()
            .unwrap()
            .contains("limit of 40 MB")
    );
    assert_eq!((answers.len(), &answers[1]["answer"]), (2, &"check".into()));
}

#[test]
fn json_output_is_the_protocols_response() {
    let output = armspan()
        .args(["attack", "examples/ogre.toml", "Mara", "Ogre", "--json"])
        .output()
        .unwrap();
    let piped = answers(br#"{"ask": "attack", "attacker": "Mara", "target": "Ogre"}"#);
    assert_eq!(
        piped,
        [serde_json::from_slice::<Value>(&output.stdout).unwrap()]
    );
}

/// One for each way of writing to standard output.
const WRITERS: [&str; 6] = [
    "size",
    "size --json",
    "check examples/ogre.toml",
    "schema",
    "completions bash",
    "pipe",
];

/// Runs a command with `input` on a standard input that stays open.
fn written_to(sink: impl Into<Stdio>, command: &str, input: &str) -> std::process::Output {
    let (source, mut feed) = std::io::pipe().unwrap();
    feed.write_all(input.as_bytes()).unwrap();
    armspan()
        .args(command.split(' '))
        .stdin(source)
        .stdout(sink)
        .output()
        .unwrap()
}

fn closed_pipe() -> std::io::PipeWriter {
    std::io::pipe().unwrap().1
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for command in WRITERS.into_iter().chain(["--help"]) {
        let output = written_to(closed_pipe(), command, "{\"ask\":\"check\"}\n");
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{command}: {output:?}"
        );
    }
}

#[test]
fn a_closed_pipe_does_not_hide_the_problems_of_a_check() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(
        b"map.solid = [[1, 1]]\n[[creature]]\nname = 'Ox'\nsize = 'medium'\nat = [1, 1]",
    )
    .unwrap();
    let output = armspan()
        .arg("check")
        .arg(file.path())
        .stdout(closed_pipe())
        .output()
        .unwrap();
    assert_eq!(
        (output.status.code(), stderr(&output)),
        (Some(1), String::new())
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for command in WRITERS {
        let full = std::fs::File::options()
            .write(true)
            .open("/dev/full")
            .unwrap();
        let output = written_to(full, command, "{\"ask\":\"check\"}\n");
        assert!(
            output.status.code() == Some(2) && stderr(&output).contains("cannot write"),
            "{command}: {output:?}"
        );
    }
}
