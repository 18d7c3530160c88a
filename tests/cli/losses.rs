//! Work is not lost when its file, folder, link or disk fails it, and is not said to be when nothing was.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::server::{OGRE, Server, move_to, read, set_read_only};

fn open_file(server: &Server) -> PathBuf {
    server.status()["file"].as_str().unwrap().into()
}

fn offers(server: &Server) -> usize {
    server.status()["offers"].as_array().unwrap().len()
}

#[test]
fn an_editor_that_builds_on_the_pages_work_leads_to_no_offer() {
    let folder = tempdir().unwrap();
    let server = Server::on(folder.path(), OGRE);
    let file = folder.path().join("fight.toml");
    server.ask(&move_to(9));
    for (old, new) in [("Mine", "Ours"), ("large", "huge"), ("[9, 1]", "[7, 7]")] {
        fs::write(&file, read(&file).replace(old, new)).unwrap();
        assert_eq!(offers(&server), 0, "{new}");
        assert_eq!(server.ask(&json!({ "ask": "text" }))["text"], read(&file));
    }
}

#[test]
fn an_older_buffer_leads_to_an_offer_even_after_a_save_that_dropped_nothing() {
    let folder = tempdir().unwrap();
    let server = Server::on(folder.path(), OGRE);
    let file = folder.path().join("fight.toml");
    server.ask(&move_to(9));
    let commented = format!("# More.\n{}", read(&file));
    fs::write(&file, &commented).unwrap();
    assert_eq!(offers(&server), 0);
    fs::write(&file, OGRE).unwrap();
    server.restore("replaced");
    assert_eq!(read(&file), commented);
}

#[test]
fn an_offer_ends_when_the_file_has_the_work_again() {
    let folder = tempdir().unwrap();
    let server = Server::on(folder.path(), OGRE);
    let file = folder.path().join("fight.toml");
    server.ask(&move_to(9));
    let saved = read(&file);
    for halfway in ["", &format!("{saved}speed =")] {
        fs::write(&file, halfway).unwrap();
        assert_eq!(offers(&server), 1, "{halfway}");
        fs::write(&file, format!("{saved}speed = 40\n")).unwrap();
        assert_eq!(offers(&server), 0, "{halfway}");
    }
}

/// As on a full disk, neither the file nor a version can be written.
#[test]
fn nothing_takes_the_place_of_work_that_is_saved_nowhere() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("fight.toml");
    let versions = folder.path().join("home/versions");
    fs::create_dir(folder.path().join("home")).unwrap();
    fs::write(&versions, "not a folder").unwrap();
    let server = Server::on(folder.path(), OGRE);
    set_read_only(&file, true);
    assert_eq!(server.ask(&move_to(9))["answer"], "board");
    let id = server.status()["id"].take();
    for (route, request) in [
        ("/ask", json!({ "ask": "open", "text": "" })),
        ("/ask", json!({ "ask": "setup", "encounter": {} })),
        ("/encounters", json!({ "do": "new", "text": "" })),
        (
            "/encounters",
            json!({ "do": "restore", "id": id, "time": 1 }),
        ),
    ] {
        let reply = server.send(route, "", &request.to_string());
        assert!(reply.to_string().contains("saved nowhere"), "{reply}");
        assert!(server.status()["trouble"].is_string(), "{request}");
    }
    set_read_only(&file, false);
    let reply = server.ask(&json!({ "ask": "open", "text": "" }));
    assert_eq!(reply["answer"], "board");
    assert_eq!(read(&file), OGRE.replace("[1, 1]", "[9, 1]"));
}

#[test]
fn a_rename_that_cannot_be_saved_is_an_error() {
    let folder = tempdir().unwrap();
    let server = Server::on(folder.path(), OGRE);
    let id = server.status()["id"].take();
    server.act(&json!({ "do": "new", "text": "" }));
    set_read_only(&folder.path().join("fight.toml"), true);
    let rename = json!({ "do": "rename", "id": id, "name": "Gate" });
    let reply = server.send("/encounters", "", &rename.to_string());
    assert!(reply["error"].as_str().unwrap().contains("read-only"));
}

#[test]
fn a_picture_that_goes_with_its_folder_is_stored_again() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path(), &[]);
    server.act(&json!({ "do": "new", "text": format!("map.image = 'map-1.png'\n{OGRE}") }));
    let file = open_file(&server);
    let picture = file.with_file_name("map-1.png");
    fs::write(&picture, "pixels").unwrap();
    assert!(server.get("/picture").ends_with("pixels"));

    fs::rename(file.parent().unwrap(), folder.path().join("away")).unwrap();
    server.ask(&move_to(9));
    assert_eq!(server.status()["trouble"], Value::Null);
    assert_eq!(read(&picture), "pixels");

    fs::remove_file(&picture).unwrap();
    assert!(server.status()["trouble"].to_string().contains("picture"));
    assert_eq!(server.act(&json!({ "do": "save" }))["trouble"], Value::Null);
    assert_eq!(read(&picture), "pixels");
}

#[test]
fn no_path_that_is_shown_has_the_prefix_that_windows_adds() {
    let folder = tempdir().unwrap();
    let server = Server::start(folder.path(), &[]);
    assert!(open_file(&server).starts_with(folder.path()));
    let row = server.json("/encounters")["encounters"][0].take();
    assert!(Path::new(row["file"].as_str().unwrap()).starts_with(folder.path()));
}

#[test]
#[cfg(unix)]
fn a_link_whose_target_is_away_stays_a_link() {
    let folder = tempdir().unwrap();
    let [link, shared, away] = ["fight.toml", "shared", "away"].map(|it| folder.path().join(it));
    let target = shared.join("real.toml");
    fs::create_dir(&shared).unwrap();
    fs::write(&target, OGRE).unwrap();
    std::os::unix::fs::symlink("shared/real.toml", &link).unwrap();
    let server = Server::start(folder.path(), &["fight.toml"]);
    let id = server.status()["id"].take();

    fs::rename(&shared, &away).unwrap();
    server.ask(&move_to(2));
    let status = server.status();
    assert!(status["trouble"].is_string() && status["id"] == id);
    fs::rename(&away, &shared).unwrap();
    assert_eq!(server.status()["trouble"], Value::Null);
    assert_eq!(read(&target), OGRE.replace("[1, 1]", "[2, 1]"));

    fs::remove_file(&target).unwrap();
    server.ask(&move_to(3));
    assert!(link.is_symlink());
    assert_eq!(read(&target), OGRE.replace("[1, 1]", "[3, 1]"));
}

#[test]
#[cfg(unix)]
fn all_that_is_made_from_a_private_file_is_private() {
    use std::os::unix::fs::PermissionsExt;

    fn assert_private(path: &Path) -> usize {
        if path.is_dir() {
            let entries = fs::read_dir(path).unwrap();
            return entries.map(|it| assert_private(&it.unwrap().path())).sum();
        }
        let mode = fs::metadata(path).unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600, "{}", path.display());
        1
    }

    let folder = tempdir().unwrap();
    let file = folder.path().join("fight.toml");
    fs::write(&file, format!("map.image = 'map.png'\n{OGRE}")).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
    let server = Server::start(folder.path(), &["fight.toml"]);
    server.ask(&move_to(2));
    fs::remove_file(&file).unwrap();
    server.ask(&move_to(3));
    let id = server.send("/picture", "", "pixels")["id"].take();
    server.act(&json!({ "do": "copy", "id": id }));
    // The file, its picture, a copy of each, the log of edits, and the first version and the last.
    assert!(assert_private(folder.path()) >= 7);
}
