//! The server's routes and guards, over real sockets.

use std::fmt::Write;
use std::fs;
use std::io::ErrorKind;
use std::net::TcpListener;

use serde_json::json;
use tempfile::tempdir;

use crate::server::{OGRE, Server, begin_post, exchange, move_to, read};

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let folder = tempdir().unwrap();
    let server = Server::on(folder.path(), OGRE);
    let own = &server.host;
    let body = move_to(7).to_string();
    let send = |headers: &str| {
        exchange(
            own,
            &format!(
                "POST /ask HTTP/1.1\r\n{headers}\r\nContent-Length: {}",
                body.len()
            ),
            &body,
        )
    };
    for headers in [
        "Host: elsewhere.example".to_owned(),
        format!("Host: {own}.elsewhere.example"),
        format!("Host: {own}\r\nOrigin: http://elsewhere.example"),
        format!("Host: {own}\r\nOrigin: http://127.0.0.1:1"),
        format!("Host: {own}\r\nOrigin: null"),
    ] {
        assert!(
            send(&headers).unwrap().starts_with("HTTP/1.1 403"),
            "{headers}"
        );
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("fight.toml")).unwrap(),
        OGRE
    );
    assert!(
        send(&format!("Host: {own}\r\nOrigin: http://{own}"))
            .unwrap()
            .starts_with("HTTP/1.1 200")
    );
}

#[test]
fn a_request_past_its_limit_is_refused_unread() {
    let folder = tempdir().unwrap();
    let server = Server::on(folder.path(), OGRE);
    for (route, limit) in [("ask", "40 MB"), ("import", "1000 MB")] {
        let head = format!(
            "POST /{route} HTTP/1.1\r\nHost: {}\r\nContent-Length: 2000000000",
            server.host
        );
        let reply = exchange(&server.host, &head, "").unwrap();
        assert!(
            reply.starts_with("HTTP/1.1 413") && reply.contains(limit),
            "{reply}"
        );
    }
}

#[test]
fn a_request_that_states_no_length_is_held_to_the_limit() {
    let folder = tempdir().unwrap();
    let server = Server::on(folder.path(), OGRE);
    let head = format!(
        "POST /ask HTTP/1.1\r\nHost: {}\r\nTransfer-Encoding: chunked",
        server.host
    );
    let reply = exchange(
        &server.host,
        &head,
        &format!("{:x}\r\n{}", 40_000_001, " ".repeat(40_000_001)),
    )
    .unwrap();
    assert!(
        reply.starts_with("HTTP/1.1 413") && reply.contains("40 MB"),
        "{reply}"
    );
}

#[test]
fn a_refused_import_lists_its_faults() {
    let folder = tempdir().unwrap();
    let server = Server::on(folder.path(), OGRE);
    for request in ["{}", r#"{"preview": true}"#] {
        let head = format!(
            "POST /import HTTP/1.1\r\nHost: {}\r\nArmspan-Import: {request}\r\nContent-Length: 2",
            server.host
        );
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
    for path in [
        "/diary.txt",
        "/fight.toml",
        "/crypt.png",
        "/../Cargo.toml",
        "/js/../../Cargo.toml",
        "/%2e%2e/Cargo.toml",
    ] {
        assert!(server.get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
    assert!(
        Server::on(folder.path(), "map.image = 'diary.txt'")
            .get("/picture")
            .starts_with("HTTP/1.1 404")
    );
}

#[test]
fn a_busy_port_gives_way_to_a_free_one() {
    let folder = tempdir().unwrap();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let server = Server::start(
        folder.path(),
        &["--port", &taken.local_addr().unwrap().port().to_string()],
    );
    assert_eq!(server.ask(&json!({ "ask": "board" }))["answer"], "board");
}

/// The question and the move search a million squares at many heights, to the limit of work. The server is killed long
/// before that.
#[test]
fn a_slow_question_or_move_keeps_nothing_waiting() {
    let folder = tempdir().unwrap();
    let field = format!("map.size = [1000, 1000]\n{OGRE}fly_speed = 60\nelevation = 9000\n");
    let server = Server::on(folder.path(), &field);
    let slow = [
        json!({ "ask": "range", "name": "Ogre", "within": 10_000 }),
        json!({ "ask": "go", "name": "Ogre", "to": [990, 500], "elevation": 0 }),
    ];
    let slow = slow.map(|request| begin_post(&server.host, &request).unwrap());

    assert_eq!(server.status()["name"], "fight");
    assert_eq!(server.ask(&move_to(7))["revision"], 1);
    let board = server.ask(&json!({ "ask": "board" }));
    assert_eq!(board["tokens"][0]["at"], json!([7, 1]));
    assert_eq!(board["can_undo"], true);
    assert_eq!(
        server.json("/encounters")["encounters"][0]["cast"],
        json!(["Ogre"])
    );

    for stream in slow {
        stream.set_nonblocking(true).unwrap();
        let unanswered = stream.peek(&mut [0]).unwrap_err();
        assert_eq!(unanswered.kind(), ErrorKind::WouldBlock);
    }
}

/// Whichever comes first, the move is made in the encounter that it was sent to, or not at all.
#[test]
fn a_slow_move_does_not_land_in_an_encounter_that_is_opened_meanwhile() {
    let folder = tempdir().unwrap();
    let field = format!("map.size = [60, 60]\n{OGRE}fly_speed = 60\n");
    let server = Server::on(folder.path(), &field);
    let go = json!({ "ask": "go", "name": "Ogre", "to": [55, 30], "elevation": 300 });
    let body = go.to_string();
    let id = server.status()["id"].take();
    let head = format!("Armspan-Encounter: {}\r\n", id.as_str().unwrap());
    std::thread::scope(|scope| {
        scope.spawn(|| server.send("/ask", &head, &body));
        server.ask(&json!({ "ask": "open", "text": field }));
    });
    let board = server.ask(&json!({ "ask": "board" }));
    assert_eq!(board["tokens"][0]["at"], json!([1, 1]));
}

#[test]
fn moves_and_edits_that_are_sent_together_are_all_made_and_saved() {
    let folder = tempdir().unwrap();
    let mut field = "map.size = [60, 60]\n".to_owned();
    for row in 0..12 {
        writeln!(
            field,
            "[[creature]]\nname = 'c{row}'\nsize = 'medium'\nat = [0, {}]",
            5 * row
        )
        .unwrap();
    }
    let server = Server::on(folder.path(), &field);
    let mut sent = Vec::new();
    for row in 0..12 {
        let name = format!("c{row}");
        let to = [50, 5 * row];
        let request = if row % 2 == 0 {
            json!({ "ask": "go", "name": name, "to": to })
        } else {
            json!({ "ask": "edit", "edits": [{ "do": "move", "name": name, "to": to }] })
        };
        sent.push(begin_post(&server.host, &request).unwrap());
    }
    for stream in sent {
        std::io::read_to_string(stream).unwrap();
    }
    assert_eq!(server.ask(&json!({ "ask": "board" }))["revision"], 12);
    let saved = read(folder.path().join("fight.toml"));
    assert_eq!(saved.matches("at = [50, ").count(), 12);
    for _ in 0..12 {
        assert_eq!(server.ask(&json!({ "ask": "undo" }))["answer"], "board");
    }
    assert_eq!(read(folder.path().join("fight.toml")), field);
}
