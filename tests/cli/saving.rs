//! An edit that the server acknowledged is in the file, or it says so and offers the edit back.

use std::fs;
use std::io::{Seek, Write};
use std::time::Duration;

use armspan::Encounter;
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::server::{OGRE, Server, move_to, post, read, set_read_only};
use crate::{armspan, stderr};

#[test]
fn work_with_no_file_survives_a_restart() {
    let folder = tempdir().unwrap();
    let before = Server::start(folder.path(), &[]).ask(&move_to(17));
    assert_eq!(
        Server::start(folder.path(), &[]).ask(&json!({ "ask": "board" }))["tokens"],
        before["tokens"]
    );
}

#[test]
fn a_new_encounter_never_replaces_the_users_file() {
    let folder = tempdir().unwrap();
    let server = Server::on(folder.path(), OGRE);
    let own = folder.path().join("fight.toml");
    server.ask(&json!({ "ask": "open", "text": "rules = 'wheel'" }));
    let new = server.status()["file"].as_str().unwrap().to_owned();
    assert_eq!([read(&own), read(&new)], [OGRE, "rules = 'wheel'"]);
    for request in [
        json!({ "ask": "undo" }),
        json!({ "ask": "redo" }),
        json!({ "ask": "undo" }),
        move_to(4),
    ] {
        server.ask(&request);
    }
    assert_eq!(read(own), OGRE.replace("[1, 1]", "[4, 1]"));
    assert_eq!(read(new), "rules = 'wheel'");
}

#[test]
fn an_edit_builds_on_what_an_editor_has_just_saved() {
    let folder = tempdir().unwrap();
    let server = Server::on(folder.path(), OGRE);
    let file = folder.path().join("fight.toml");
    server.ask(&move_to(2));
    fs::write(&file, OGRE.replace("large", "small")).unwrap();
    server.ask(&move_to(3));
    assert_eq!(
        fs::read_to_string(file).unwrap(),
        OGRE.replace("large", "small").replace("[1, 1]", "[3, 1]")
    );
}

#[test]
fn unsaved_work_is_offered_back_when_the_file_changes_too() {
    let folder = tempdir().unwrap();
    let server = Server::on(folder.path(), OGRE);
    let file = folder.path().join("fight.toml");
    fs::remove_file(&file)
        .and_then(|()| fs::create_dir(&file))
        .unwrap();
    server.ask(&move_to(9));
    assert!(server.get("/status").contains("not saved"));
    fs::remove_dir(&file)
        .and_then(|()| fs::write(&file, "rules = 'pf1'"))
        .unwrap();
    assert!(server.get("/status").contains("\"trouble\":null"));
    assert_eq!(read(&file), "rules = 'pf1'");
    server.restore("unsaved");
    assert!(read(&file).contains("[9, 1]"));
}

#[test]
fn a_file_that_does_not_load_is_refused_and_left_alone() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("fight.toml");
    fs::write(&file, "rules = 'whele'").unwrap();
    let output = armspan()
        .args(["serve", "--no-open"])
        .arg(&file)
        .output()
        .unwrap();
    assert!(output.status.code() == Some(2) && stderr(&output).contains("did you mean `wheel`"));
    assert_eq!(fs::read_to_string(file).unwrap(), "rules = 'whele'");
}

#[test]
fn the_file_is_whole_during_saves_and_after_a_kill() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("fight.toml");
    let padding = format!("# {}\n", "long ".repeat(40_000));
    let place = || {
        let text = fs::read_to_string(&file).unwrap();
        assert!(
            text.starts_with(&padding) && text.ends_with("# by the door\n"),
            "only {} bytes",
            text.len()
        );
        Encounter::from_toml(&text)
            .unwrap()
            .creature("Ogre")
            .unwrap()
            .at
            .x
    };
    for round in 0..10 {
        let server = Server::on(folder.path(), &format!("{padding}{OGRE}"));
        let host = server.host.clone();
        let saves = std::thread::spawn(move || {
            (2..999)
                .take_while(|&x| post(&host, &move_to(x)).is_ok_and(|it| it.contains("board")))
                .last()
        });
        while place() < 4 && !saves.is_finished() {}
        std::thread::sleep(Duration::from_micros(round * 1_700));
        drop(server);
        let confirmed = saves.join().unwrap().unwrap();
        assert!(place() >= confirmed, "a confirmed move was lost");
    }
}

#[test]
fn an_older_buffer_that_is_saved_over_the_pages_work_is_answered_with_an_offer() {
    let folder = tempdir().unwrap();
    let server = Server::on(folder.path(), OGRE);
    let file = folder.path().join("fight.toml");
    server.ask(&move_to(9));
    drop(server);
    let server = Server::on(folder.path(), &OGRE.replace("large", "huge"));
    assert_eq!(server.restore("replaced")["offers"], json!([]));
    assert_eq!(read(&file), OGRE.replace("[1, 1]", "[9, 1]"));
    let row = server.json("/encounters")["encounters"][0].take();
    let editors = row["versions"]
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["kind"] == "kept")
        .unwrap();
    server.act(&json!({ "do": "restore", "id": row["id"], "time": editors["time"] }));
    assert_eq!(read(&file), OGRE.replace("large", "huge"));
}

#[test]
fn a_save_while_an_editor_has_the_file_open_loses_the_work_of_neither() {
    let folder = tempdir().unwrap();
    let server = Server::on(folder.path(), OGRE);
    let file = folder.path().join("fight.toml");
    let mut editor = fs::OpenOptions::new().write(true).open(&file).unwrap();
    server.ask(&move_to(9));
    editor
        .seek(std::io::SeekFrom::End(0))
        .and_then(|_| editor.write_all(b"speed = 40\n"))
        .unwrap();
    drop(editor);
    // On Windows the editor holds the save up, so it is the page's work that is offered.
    if !cfg!(windows) {
        server.restore("crossed");
    }
    assert_eq!(read(&file), format!("{OGRE}speed = 40\n"));
    if cfg!(windows) {
        server.restore("unsaved");
        assert_eq!(read(&file), OGRE.replace("[1, 1]", "[9, 1]"));
    }
}

#[test]
fn an_editor_that_writes_during_a_long_save_is_not_written_over() {
    let folder = tempdir().unwrap();
    let long = format!("# {}\n{OGRE}", "long ".repeat(200_000));
    let server = Server::on(folder.path(), &long);
    let file = folder.path().join("fight.toml");
    let versions = fs::read_dir(folder.path().join("home/versions"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    for round in 0..5 {
        let host = server.host.clone();
        let mine = format!("{long}speed = {round}\n");
        let next = folder.path().join("next");
        fs::write(&next, &mine).unwrap();
        let save = std::thread::spawn(move || post(&host, &move_to(9)).unwrap());
        // A save has read the file by the time that it writes its version.
        let is_saving = |it: fs::DirEntry| it.file_name().to_string_lossy().contains("unsaved");
        while !save.is_finished() && !fs::read_dir(&versions).unwrap().flatten().any(is_saving) {}
        // Windows has an editor wait until the server has closed the file.
        while cfg!(windows) && !save.is_finished() && fs::rename(&next, &file).is_err() {}
        if !cfg!(windows) || next.exists() {
            fs::rename(next, &file).unwrap();
        }
        let acknowledged = !save.join().unwrap().contains("was not made");
        // Now and then it arrives between the last look and the step that replaces the file.
        if read(&file) != mine {
            let status = server.status();
            let mut offers = status["offers"].as_array().unwrap().iter();
            let offer = offers.find(|it| it["kind"] == "crossed").unwrap();
            server.act(&json!({ "do": "restore", "id": offer["id"], "time": offer["time"] }));
            assert!(read(&file) == mine);
            return;
        }
        let status = server.status();
        assert!(
            !acknowledged || status["offers"][0]["kind"] == "replaced",
            "{status}"
        );
    }
}

#[test]
fn the_status_says_when_the_file_is_not_what_the_page_shows() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("fight.toml");
    fs::write(&file, OGRE).unwrap();
    let server = Server::start(folder.path(), &["fight.toml", "--rules", "pf1"]);
    let mend = |words: &str| {
        assert!(
            server.status()["trouble"].as_str().unwrap().contains(words),
            "{words}"
        );
        assert_eq!(server.act(&json!({ "do": "save" }))["trouble"], Value::Null);
        assert!(read(&file).contains("pf1"));
    };
    mend("rule set");
    fs::remove_file(&file).unwrap();
    mend("deleted or moved");
}

#[test]
fn work_that_could_not_be_saved_is_offered_after_another_encounter_is_started() {
    for (route, start) in [
        ("/encounters", json!({ "do": "new", "text": "" })),
        ("/ask", json!({ "ask": "open", "text": "" })),
    ] {
        let folder = tempdir().unwrap();
        let server = Server::on(folder.path(), OGRE);
        let file = folder.path().join("fight.toml");
        set_read_only(&file, true);
        server.ask(&move_to(9));
        let status = server.status();
        assert!(
            status["trouble"].as_str().unwrap().contains("read-only")
                && status["offers"] == json!([])
        );
        server.send(route, "", &start.to_string());
        set_read_only(&file, false);
        server.restore("unsaved");
        assert_eq!(read(&file), OGRE.replace("[1, 1]", "[9, 1]"));
    }
}

#[test]
fn a_draft_that_a_killed_server_left_is_cleared_away_and_a_live_one_is_not() {
    let folder = tempdir().unwrap();
    let draft = |letters| format!(".armspan-unfinished-save-{letters}.tmp");
    let left = folder.path().join(draft("aB3dE9aB3dE9"));
    let live = folder.path().join(draft("Zz00ZzZz00Zz"));
    let users = [".armspan-backup", ".armspan-my-notes"].map(|it| folder.path().join(it));
    for file in users.iter().chain([&left]) {
        fs::write(file, OGRE).unwrap();
    }
    let writer = fs::File::create(&live).unwrap();
    writer.lock().unwrap();
    drop(Server::on(folder.path(), OGRE));
    assert!(!left.exists() && live.exists());
    assert_eq!(users.map(read), [OGRE, OGRE]);
}
