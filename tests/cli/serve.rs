//! The server, over real sockets.

use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Duration;

use armspan::Encounter;
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{armspan, stderr};

const OGRE: &str = "# Mine.\n[[creature]]\nname = 'Ogre'\nsize = 'large'\nat = [1, 1] # by the door\n";

struct Server {
    child: Child,
    host: String,
}

impl Server {
    /// Runs in `folder`, and keeps its own encounters in `folder/home`.
    fn start(folder: &Path, flags: &[&str]) -> Self {
        let mut command = armspan();
        command.current_dir(folder).env("ARMSPAN_HOME", folder.join("home")).args(["serve", "--no-open", "--json"]);
        let any_port = if flags.contains(&"--port") { &[][..] } else { &["--port", "0"] };
        let mut child = command.args(flags).args(any_port).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let address = serde_json::from_str::<Value>(&line).unwrap()["address"].as_str().unwrap().to_owned();
        Self { child, host: address.trim_start_matches("http://").trim_end_matches('/').to_owned() }
    }

    fn on(folder: &Path, text: &str) -> Self {
        fs::write(folder.join("fight.toml"), text).unwrap();
        Self::start(folder, &["fight.toml"])
    }

    fn get(&self, path: &str) -> String {
        exchange(&self.host, &format!("GET {path} HTTP/1.1\r\nHost: {}", self.host), "").unwrap()
    }

    fn ask(&self, request: &Value) -> Value {
        serde_json::from_str(post(&self.host, request).unwrap().split_once("\r\n\r\n").unwrap().1).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn exchange(host: &str, head: &str, body: &str) -> io::Result<String> {
    let (mut stream, mut reply) = (TcpStream::connect(host)?, String::new());
    stream.write_all(format!("{head}\r\nConnection: close\r\n\r\n{body}").as_bytes())?;
    stream.read_to_string(&mut reply).map(|_| reply)
}

fn post(host: &str, request: &Value) -> io::Result<String> {
    let body = request.to_string();
    exchange(host, &format!("POST /ask HTTP/1.1\r\nHost: {host}\r\nContent-Length: {}", body.len()), &body)
}

fn move_to(x: i32) -> Value {
    json!({ "ask": "edit", "edits": [{ "do": "move", "name": "Ogre", "to": [x, 1] }] })
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let folder = tempdir().unwrap();
    let server = Server::on(folder.path(), OGRE);
    let (own, body) = (&server.host, move_to(7).to_string());
    let send = |headers: &str| {
        exchange(own, &format!("POST /ask HTTP/1.1\r\n{headers}\r\nContent-Length: {}", body.len()), &body)
    };
    for headers in [
        "Host: elsewhere.example".to_owned(),
        format!("Host: {own}.elsewhere.example"),
        format!("Host: {own}\r\nOrigin: http://elsewhere.example"),
        format!("Host: {own}\r\nOrigin: http://127.0.0.1:1"),
        format!("Host: {own}\r\nOrigin: null"),
    ] {
        assert!(send(&headers).unwrap().starts_with("HTTP/1.1 403"), "{headers}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("fight.toml")).unwrap(), OGRE);
    assert!(send(&format!("Host: {own}\r\nOrigin: http://{own}")).unwrap().starts_with("HTTP/1.1 200"));
}

#[test]
fn a_request_past_its_limit_is_refused_unread() {
    let folder = tempdir().unwrap();
    let server = Server::on(folder.path(), OGRE);
    for (route, limit) in [("ask", "40 MB"), ("import", "1000 MB")] {
        let head = format!("POST /{route} HTTP/1.1\r\nHost: {}\r\nContent-Length: 2000000000", server.host);
        let reply = exchange(&server.host, &head, "").unwrap();
        assert!(reply.starts_with("HTTP/1.1 413") && reply.contains(limit), "{reply}");
    }
}

#[test]
fn a_request_that_states_no_length_is_held_to_the_limit() {
    let folder = tempdir().unwrap();
    let server = Server::on(folder.path(), OGRE);
    let head = format!("POST /ask HTTP/1.1\r\nHost: {}\r\nTransfer-Encoding: chunked", server.host);
    let reply = exchange(&server.host, &head, &format!("{:x}\r\n{}", 40_000_001, " ".repeat(40_000_001))).unwrap();
    assert!(reply.starts_with("HTTP/1.1 413") && reply.contains("40 MB"), "{reply}");
}

#[test]
fn a_refused_import_lists_its_faults() {
    let folder = tempdir().unwrap();
    let server = Server::on(folder.path(), OGRE);
    for request in ["{}", r#"{"preview": true}"#] {
        let head =
            format!("POST /import HTTP/1.1\r\nHost: {}\r\nArmspan-Import: {request}\r\nContent-Length: 2", server.host);
        let reply = exchange(&server.host, &head, "N\0").unwrap();
        assert!(reply.contains(r#""kind":"encoding""#), "{reply}");
    }
}

#[test]
fn no_file_is_served_but_the_encounters_picture() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("crypt.png"), "pixels").unwrap();
    fs::write(folder.path().join("diary.txt"), "secret").unwrap();
    let server = Server::on(folder.path(), "map.image = 'crypt.png'");
    assert!(server.get("/picture").ends_with("pixels"));
    assert!(server.get("/").contains("<title>Armspan"));
    for path in
        ["/diary.txt", "/fight.toml", "/crypt.png", "/../Cargo.toml", "/js/../../Cargo.toml", "/%2e%2e/Cargo.toml"]
    {
        assert!(server.get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
    assert!(Server::on(folder.path(), "map.image = 'diary.txt'").get("/picture").starts_with("HTTP/1.1 404"));
}

#[test]
fn a_busy_port_gives_way_to_a_free_one() {
    let (folder, taken) = (tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let server = Server::start(folder.path(), &["--port", &taken.local_addr().unwrap().port().to_string()]);
    assert_eq!(server.ask(&json!({ "ask": "board" }))["answer"], "board");
}

#[test]
fn work_with_no_file_survives_a_restart() {
    let folder = tempdir().unwrap();
    let before = Server::start(folder.path(), &[]).ask(&move_to(17));
    assert_eq!(Server::start(folder.path(), &[]).ask(&json!({ "ask": "board" }))["tokens"], before["tokens"]);
}

#[test]
fn a_new_encounter_never_replaces_the_users_file() {
    let folder = tempdir().unwrap();
    let (server, read) =
        (Server::on(folder.path(), OGRE), |name| fs::read_to_string(folder.path().join(name)).unwrap());
    server.ask(&json!({ "ask": "open", "text": "rules = 'wheel'" }));
    assert_eq!([read("fight.toml"), read("home/encounter.toml")], [OGRE, "rules = 'wheel'"]);
    for request in [json!({ "ask": "undo" }), json!({ "ask": "redo" }), json!({ "ask": "undo" }), move_to(4)] {
        server.ask(&request);
    }
    assert_eq!(read("fight.toml"), OGRE.replace("[1, 1]", "[4, 1]"));
    assert_eq!(read("home/encounter.toml"), "rules = 'wheel'");
}

#[test]
fn an_edit_builds_on_what_an_editor_has_just_saved() {
    let folder = tempdir().unwrap();
    let (server, file) = (Server::on(folder.path(), OGRE), folder.path().join("fight.toml"));
    server.ask(&move_to(2));
    fs::write(&file, OGRE.replace("large", "small")).unwrap();
    server.ask(&move_to(3));
    assert_eq!(fs::read_to_string(file).unwrap(), OGRE.replace("large", "small").replace("[1, 1]", "[3, 1]"));
}

#[test]
fn unsaved_work_is_put_aside_when_the_file_changes_too() {
    let folder = tempdir().unwrap();
    let (server, file) = (Server::on(folder.path(), OGRE), folder.path().join("fight.toml"));
    fs::remove_file(&file).and_then(|()| fs::create_dir(&file)).unwrap();
    server.ask(&move_to(9));
    assert!(server.get("/status").contains("not saved"));
    fs::remove_dir(&file).and_then(|()| fs::write(&file, "rules = 'pf1'")).unwrap();
    assert!(server.get("/status").contains("\"trouble\":null"));
    assert_eq!(fs::read_to_string(file).unwrap(), "rules = 'pf1'");
    assert!(fs::read_to_string(folder.path().join("fight.unsaved.toml")).unwrap().contains("[9, 1]"));
}

#[test]
fn a_file_that_does_not_load_is_refused_and_left_alone() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("fight.toml");
    fs::write(&file, "rules = 'whele'").unwrap();
    let output = armspan().args(["serve", "--no-open"]).arg(&file).output().unwrap();
    assert!(output.status.code() == Some(2) && stderr(&output).contains("did you mean `wheel`"));
    assert_eq!(fs::read_to_string(file).unwrap(), "rules = 'whele'");
}

#[test]
fn the_file_is_whole_during_saves_and_after_a_kill() {
    let folder = tempdir().unwrap();
    let (file, padding) = (folder.path().join("fight.toml"), format!("# {}\n", "long ".repeat(40_000)));
    let place = || {
        let text = fs::read_to_string(&file).unwrap();
        assert!(text.starts_with(&padding) && text.ends_with("# by the door\n"), "only {} bytes", text.len());
        Encounter::from_toml(&text).unwrap().creature("Ogre").unwrap().at.x
    };
    for round in 0..10 {
        let server = Server::on(folder.path(), &format!("{padding}{OGRE}"));
        let host = server.host.clone();
        let saves = std::thread::spawn(move || {
            (2..999).take_while(|&x| post(&host, &move_to(x)).is_ok_and(|it| it.contains("board"))).last()
        });
        while place() < 4 && !saves.is_finished() {}
        std::thread::sleep(Duration::from_micros(round * 1_700));
        drop(server);
        let confirmed = saves.join().unwrap().unwrap();
        assert!(place() >= confirmed, "a confirmed move was lost");
    }
}
