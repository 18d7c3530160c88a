//! The list of encounters that the server keeps.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::server::{OGRE, Server, move_to};

const PICTURED: &str = "map.image = 'map-1.png'\n";

fn names(server: &Server, list: &str) -> Vec<String> {
    let rows = server.json("/encounters")[list].take();
    let mut names: Vec<String> = rows
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row["name"].as_str().unwrap().into())
        .collect();
    names.sort();
    names
}

fn row(server: &Server, name: &str) -> Value {
    let list = server.json("/encounters");
    let mut rows = ["encounters", "deleted"]
        .into_iter()
        .flat_map(|part| list[part].as_array().unwrap());
    rows.find(|row| row["name"] == name).unwrap().clone()
}

#[track_caller]
fn on(server: &Server, name: &str, action: &str) -> Value {
    server.act(&json!({ "do": action, "id": row(server, name)["id"] }))
}

fn start(server: &Server, name: &str, text: &str) -> Value {
    server.act(&json!({ "do": "new", "name": name, "text": text }))
}

fn picture(server: &Server) -> Option<String> {
    let reply = server.get("/picture");
    reply
        .starts_with("HTTP/1.1 200")
        .then(|| reply.split_once("\r\n\r\n").unwrap().1.to_owned())
}

fn pictures_under(folder: &Path) -> usize {
    let count = |path: &Path| {
        if path.is_dir() {
            pictures_under(path)
        } else {
            path.ends_with("map-1.png").into()
        }
    };
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| count(&entry.unwrap().path()))
        .sum()
}

#[test]
fn three_fights_are_prepared_and_come_back_after_a_restart() {
    let folder = tempdir().unwrap();
    let server = Server::on(folder.path(), OGRE);
    for (name, x) in [("Gate", 2), ("Hall", 3), ("Roof", 4)] {
        start(&server, name, OGRE);
        server.ask(&move_to(x));
    }
    server.act(&json!({ "do": "rename", "id": row(&server, "Gate")["id"], "name": "<The gate>" }));
    on(&server, "Hall", "open");
    assert_eq!(
        names(&server, "encounters"),
        ["<The gate>", "Hall", "Roof", "fight"]
    );
    drop(server);
    let server = Server::start(folder.path(), &[]);
    assert_eq!(server.status()["name"], "Hall");
    for (name, x) in [("<The gate>", 2), ("Hall", 3), ("Roof", 4)] {
        let text = fs::read_to_string(on(&server, name, "open")["file"].as_str().unwrap()).unwrap();
        assert!(text.contains(&format!("[{x}, 1] # by the door")), "{text}");
    }
}

#[test]
fn opening_one_file_twice_keeps_it_once() {
    let folder = tempdir().unwrap();
    let server = Server::on(folder.path(), "");
    for name in ["Gate", "Hall", "Gate"] {
        assert_eq!(start(&server, name, OGRE)["name"], name);
    }
    assert_eq!(names(&server, "encounters"), ["Gate", "Hall", "fight"]);
}

#[test]
fn a_picture_belongs_to_its_encounter() {
    let folder = tempdir().unwrap();
    let server = Server::on(folder.path(), "");
    start(&server, "Crypt", PICTURED);
    assert_eq!(server.send("/picture", "", "crypt")["name"], "Crypt");
    assert!(server.send("/picture", "", "other")["error"].is_string());
    start(&server, "Cave", PICTURED);
    assert_eq!(picture(&server), None);
    for (name, action) in [
        ("Crypt", "copy"),
        ("Crypt", "delete"),
        ("Crypt (copy)", "open"),
    ] {
        on(&server, name, action);
    }
    assert_eq!(picture(&server).unwrap(), "crypt");
    assert_eq!(on(&server, "Crypt (copy)", "delete")["name"], "Cave");
    assert_eq!(names(&server, "deleted"), ["Crypt", "Crypt (copy)"]);
    for (name, action) in [
        ("Crypt (copy)", "erase"),
        ("Crypt", "undelete"),
        ("Crypt", "open"),
    ] {
        on(&server, name, action);
    }
    assert_eq!(
        (
            picture(&server).unwrap().as_str(),
            pictures_under(folder.path())
        ),
        ("crypt", 1)
    );
}

#[test]
fn the_users_own_file_cannot_be_deleted_and_only_what_is_deleted_can_be_erased() {
    let folder = tempdir().unwrap();
    let server = Server::on(folder.path(), OGRE);
    start(&server, "Gate", OGRE);
    for (name, action) in [("fight", "delete"), ("fight", "erase"), ("Gate", "erase")] {
        let action = json!({ "do": action, "id": row(&server, name)["id"] });
        assert!(server.send("/encounters", "", &action.to_string())["error"].is_string());
    }
    assert_eq!(names(&server, "encounters"), ["Gate", "fight"]);
}

#[test]
fn what_the_first_release_kept_is_in_the_list_whole() {
    let folder = tempdir().unwrap();
    let home = folder.path().join("home");
    let whole = include_str!("../file/version-1.toml");
    fs::create_dir(&home).unwrap();
    let kept = [
        ("encounter.toml", whole),
        ("encounter-2.toml", PICTURED),
        ("encounter-2.unsaved.toml", PICTURED),
    ];
    for (name, text) in kept.into_iter().chain([("map-1.png", "pixels")]) {
        fs::write(home.join(name), text).unwrap();
    }
    let server = Server::start(folder.path(), &[]);
    assert_eq!(
        names(&server, "encounters"),
        ["encounter", "encounter-2", "encounter-2.unsaved"]
    );
    on(&server, "encounter", "open");
    assert_eq!(server.ask(&json!({ "ask": "text" }))["text"], whole);
    assert_eq!(
        fs::read_to_string(home.join("encounter.toml")).unwrap(),
        whole
    );
    on(&server, "encounter-2.unsaved", "delete");
    on(&server, "encounter-2", "open");
    assert_eq!(picture(&server).unwrap(), "pixels");
    on(&server, "encounter-2", "delete");
    assert!(!home.join("map-1.png").exists());
    on(&server, "encounter-2", "undelete");
    on(&server, "encounter-2", "open");
    assert_eq!(picture(&server).unwrap(), "pixels");
}

#[test]
fn what_the_second_release_kept_is_in_the_list_whole() {
    let folder = tempdir().unwrap();
    let saved = format!("name = 'Gate'\n{PICTURED}{OGRE}");
    let moved = saved.replace("[1, 1]", "[9, 1]");
    for (path, text) in [
        ("encounters/1700000000000/encounter.toml", saved.as_str()),
        ("encounters/1700000000000/map-1.png", "pixels"),
        (
            "encounters/1700000000000/versions/1700000000001.outside.toml",
            OGRE,
        ),
        (
            "encounters/1700000000000/versions/1700000000002.replaced.toml",
            &moved,
        ),
        (
            "encounters/1700000000000/versions/1700000000003.page.toml",
            &saved,
        ),
        ("deleted/1700000000004/encounter.toml", "name = 'Hall'"),
    ] {
        let path = folder.path().join("home").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let server = Server::start(folder.path(), &[]);
    assert_eq!(server.ask(&json!({ "ask": "text" }))["text"], saved);
    assert_eq!(picture(&server).unwrap(), "pixels");
    assert_eq!(names(&server, "deleted"), ["Hall"]);
    assert_eq!(
        row(&server, "Gate")["versions"].as_array().unwrap().len(),
        3
    );
    assert_eq!(server.status()["offers"][0]["time"], 1_700_000_000_002_u64);

    // It kept no log of edits, so any change to the page's last save may have dropped work.
    let file = server.status()["file"].as_str().unwrap().to_owned();
    fs::write(&file, OGRE).unwrap();
    server.restore("replaced");
    assert_eq!(fs::read_to_string(&file).unwrap(), saved);
    server.restore("replaced");
    assert_eq!(fs::read_to_string(&file).unwrap(), moved);
}

#[test]
fn a_malformed_encounter_does_not_stop_the_start_and_can_be_had_back() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path(), &[]);
    let file = start(&server, "Gate", OGRE)["file"]
        .as_str()
        .unwrap()
        .to_owned();
    server.ask(&move_to(9));
    drop(server);
    fs::write(&file, b"[[creature\xff").unwrap();
    let server = Server::start(folder.path(), &[]);
    assert!(server.status()["name"] != "Gate" && row(&server, "Gate")["trouble"].is_string());
    let status = on(&server, "Gate", "open");
    assert!(status["trouble"].is_string() && server.ask(&move_to(3))["answer"] == "error");
    let status = server
        .act(&json!({ "do": "restore", "id": status["id"], "time": status["offers"][0]["time"] }));
    assert!(status["trouble"].is_null() && fs::read_to_string(file).unwrap().contains("[9, 1]"));
}

#[test]
fn a_change_for_one_encounter_never_lands_in_another() {
    let folder = tempdir().unwrap();
    let server = Server::on(folder.path(), OGRE);
    let header =
        |status: Value| format!("Armspan-Encounter: {}\r\n", status["id"].as_str().unwrap());
    let headers = [
        header(server.status()),
        header(start(&server, "Gate", OGRE)),
    ];
    assert_eq!(
        headers.map(|it| server.send("/ask", &it, &move_to(9).to_string())["answer"].take()),
        ["error", "board"]
    );
}

#[test]
fn a_row_follows_its_file_whatever_was_listed_before() {
    let folder = tempdir().unwrap();
    let server = Server::on(folder.path(), OGRE);
    let file = folder.path().join("home/other.toml");
    let row_for = |text: &str| {
        fs::write(&file, text).unwrap();
        let first = server.json("/encounters")["encounters"][1].take();
        assert_eq!(server.json("/encounters")["encounters"][1], first);
        first
    };
    assert_eq!(row_for(OGRE)["cast"], json!(["Ogre"]));
    assert_eq!(
        row_for(&OGRE.replace("Ogre", "Wolf"))["cast"],
        json!(["Wolf"])
    );
    assert!(row_for(&OGRE.replace("large", "lorge"))["trouble"].is_string());
    assert_eq!(row_for(&format!("name = 'Den'\n{OGRE}"))["name"], "Den");
}
