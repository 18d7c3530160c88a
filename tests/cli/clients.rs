//! What a program that builds on the command line does: the example clients, and `move --save`.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

use crate::server::{OGRE, Server};
use crate::{armspan, root, stderr};

fn python(words: &[&str], input: &str) -> String {
    let folder = Path::new(env!("CARGO_BIN_EXE_armspan"))
        .parent()
        .unwrap()
        .to_owned();
    let path = std::env::join_paths(
        [folder]
            .into_iter()
            .chain(std::env::split_paths(&std::env::var_os("PATH").unwrap())),
    );
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(input.as_bytes()).unwrap();
    let mut command = Command::new("python3");
    let output = command
        .current_dir(root())
        .args(words)
        .env("PATH", path.unwrap())
        .stdin(file.reopen().unwrap());
    let output = output.output().unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_python_example_runs() {
    assert_eq!(
        python(&["examples/reach.py"], ""),
        "Pip can move to 4,5 for 15 ft, 1 move, 2 action points. Provokes Ogre.\n"
    );
}

#[test]
fn the_chat_bot_plays_a_turn() {
    let chat = [
        ("ann go 7,7", "Sorry: claim a creature first, ann"),
        ("ann claim brandt", "ann plays Brandt."),
        ("ann far Ogre", "It is 20 ft from Brandt to Ogre."),
        (
            "ann go 7,7",
            "Brandt can move to 7,7 for 10 ft, 1 move, 2 action points. Provokes Grey wolf and Ogre.",
        ),
        ("ann far Ogre", "It is 5 ft from Brandt to Ogre."),
        ("ann go 6,9", "Brandt cannot"),
        ("bob undo", "Sorry: the change to undo was made elsewhere"),
        ("ann undo", "Brandt is at 5,8."),
        ("ann prone", "Brandt is prone."),
        ("ann up", "Brandt is up."),
        ("ann far Orge", "Sorry: `Orge` is not"),
    ];
    let said = python(
        &["examples/bot.py", "examples/ogre.toml"],
        &chat.map(|(line, _)| line).join("\n"),
    );
    assert_eq!(said.lines().count(), chat.len(), "{said}");
    for (line, (heard, reply)) in said.lines().zip(chat) {
        assert!(line.starts_with(reply), "{heard}: {line}");
    }
}

fn saving(folder: &Path, words: &str) -> Command {
    let mut command = armspan();
    command
        .current_dir(folder)
        .env("ARMSPAN_HOME", folder.join("home"));
    command
        .args(["move", "fight.toml", "--save"])
        .args(words.split(' '));
    command
}

fn after_saving(text: &str, words: &str) -> (Output, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("fight.toml"), text).unwrap();
    let output = saving(folder.path(), words).output().unwrap();
    (
        output,
        fs::read_to_string(folder.path().join("fight.toml")).unwrap(),
    )
}

#[test]
fn save_makes_a_legal_move_and_no_other() {
    for (words, status, said, at) in [
        (
            "ogre --to 4,2",
            0,
            "The move is saved in fight.toml.\n",
            "[4, 2]",
        ),
        (
            "ogre --to 4,2 --within 5",
            0,
            "Nothing is changed in fight.toml.\n",
            "[1, 1]",
        ),
        ("orge --to 4,2", 2, "", "[1, 1]"),
        // Only under `wheel` do two diagonals cost 10 ft, and the file is not given that rule set.
        (
            "ogre --to 3,3 --within 10",
            0,
            "Nothing is changed in fight.toml.\n",
            "[1, 1]",
        ),
        (
            "ogre --to 3,3 --within 10 --rules wheel",
            0,
            "The move is saved in fight.toml.\n",
            "[3, 3]",
        ),
    ] {
        let (output, text) = after_saving(OGRE, words);
        assert_eq!(
            (output.status.code(), text),
            (Some(status), OGRE.replace("[1, 1]", at)),
            "{words}"
        );
        assert!(
            output.stdout.ends_with(said.as_bytes()),
            "{words}: {output:?}"
        );
    }
    let went: Value =
        serde_json::from_slice(&after_saving(OGRE, "ogre --to 4,1 --json").0.stdout).unwrap();
    assert_eq!(
        [&went["legal"], &went["changed"]["creatures"][0]["at"]],
        [&json!(true), &json!([4, 1])]
    );
}

#[test]
fn the_game_of_the_command_line_is_in_force_and_a_saved_move_leaves_the_file_its_own() {
    let (output, text) = after_saving(OGRE, "ogre --to 4,1 --game pathfinder");
    assert!(output.status.success(), "{}", stderr(&output));
    assert_eq!(text, OGRE.replace("[1, 1]", "[4, 1]"));

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("fight.toml"), OGRE).unwrap();
    let server = Server::start(folder.path(), &["fight.toml", "--game", "pathfinder"]);
    let board = server.ask(&json!({ "ask": "board" }));
    assert_eq!(board["encounter"]["game"], "pathfinder");
}

#[test]
fn a_move_that_cannot_be_saved_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("fight.toml");
    fs::write(&file, OGRE).unwrap();
    let mut permissions = fs::metadata(&file).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    let piped = armspan()
        .args(["move", "-", "Ogre", "--to", "4,2", "--save"])
        .output();
    for (output, why) in [
        (saving(folder.path(), "Ogre --to 4,2").output(), "read-only"),
        (piped, "needs an encounter file"),
    ] {
        let output = output.unwrap();
        assert!(
            output.status.code() == Some(2)
                && output.stdout.is_empty()
                && stderr(&output).contains(why),
            "{output:?}"
        );
    }
}

#[test]
fn moves_that_are_saved_at_once_beside_a_server_are_all_kept() {
    let folder = tempfile::tempdir().unwrap();
    let herd =
        (0..8).map(|y| format!("[[creature]]\nname = 'c{y}'\nsize = 'small'\nat = [0, {y}]\n"));
    let herd: String = herd.collect::<Vec<_>>().concat();
    let server = Server::on(folder.path(), &herd);
    std::thread::scope(|scope| {
        for y in 1..8 {
            let mut command = saving(folder.path(), &format!("c{y} --to 3,{y}"));
            scope.spawn(move || assert!(command.output().unwrap().status.success()));
        }
        assert_eq!(
            server.ask(&json!({ "ask": "go", "name": "c0", "to": [3, 0] }))["legal"],
            true
        );
    });
    assert_eq!(
        fs::read_to_string(folder.path().join("fight.toml")).unwrap(),
        herd.replace("[0,", "[3,")
    );
    assert_eq!(server.status()["offers"], json!([]));
}

#[test]
fn the_server_repeats_an_id_whatever_its_answer() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::on(folder.path(), OGRE);
    for (path, headers, body, answer) in [
        ("/ask", "", r#"{"id": 7, "ask": "check"}"#, "check"),
        ("/ask", "", r#"{"id": 7, "ask": "fly"}"#, "error"),
        (
            "/ask",
            "Armspan-Encounter: other\r\n",
            r#"{"id": 7, "ask": "undo"}"#,
            "error",
        ),
        (
            "/import",
            "Armspan-Import: {\"id\": 7, \"preview\": true}\r\n",
            "name,size\nImp,tiny\n",
            "import",
        ),
        (
            "/import",
            "Armspan-Import: {\"id\": 7, \"prevue\": true}\r\n",
            "",
            "error",
        ),
    ] {
        let reply = server.send(path, headers, body);
        assert_eq!(
            [&reply["id"], &reply["answer"]],
            [&json!(7), &json!(answer)],
            "{reply}"
        );
    }
}
