//! A running server, and plain HTTP to it.

use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::armspan;

pub const OGRE: &str =
    "# Mine.\n[[creature]]\nname = 'Ogre'\nsize = 'large'\nat = [1, 1] # by the door\n";

pub fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

pub fn set_read_only(file: &Path, on: bool) {
    let mut permissions = fs::metadata(file).unwrap().permissions();
    permissions.set_readonly(on);
    fs::set_permissions(file, permissions).unwrap();
}

pub struct Server {
    child: Child,
    pub host: String,
}

impl Server {
    /// Runs in `folder`, and keeps its own encounters in `folder/home`.
    pub fn start(folder: &Path, flags: &[&str]) -> Self {
        let mut command = armspan();
        command
            .current_dir(folder)
            .env("ARMSPAN_HOME", folder.join("home"))
            .args(["serve", "--no-open", "--json"]);
        let any_port = if flags.contains(&"--port") {
            &[][..]
        } else {
            &["--port", "0"]
        };
        let mut child = command
            .args(flags)
            .args(any_port)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let line = BufReader::new(child.stdout.as_mut().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let address = serde_json::from_str::<Value>(&line).unwrap()["address"]
            .as_str()
            .unwrap()
            .to_owned();
        Self {
            child,
            host: address
                .trim_start_matches("http://")
                .trim_end_matches('/')
                .to_owned(),
        }
    }

    pub fn on(folder: &Path, text: &str) -> Self {
        fs::write(folder.join("fight.toml"), text).unwrap();
        Self::start(folder, &["fight.toml"])
    }

    pub fn get(&self, path: &str) -> String {
        exchange(
            &self.host,
            &format!("GET {path} HTTP/1.1\r\nHost: {}", self.host),
            "",
        )
        .unwrap()
    }

    pub fn ask(&self, request: &Value) -> Value {
        body(&post(&self.host, request).unwrap())
    }

    pub fn kill(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }

    pub fn json(&self, path: &str) -> Value {
        body(&self.get(path))
    }

    pub fn status(&self) -> Value {
        self.json("/status")
    }

    pub fn send(&self, path: &str, headers: &str, text: &str) -> Value {
        let head = format!(
            "POST {path} HTTP/1.1\r\nHost: {}\r\n{headers}Content-Length: {}",
            self.host,
            text.len()
        );
        body(&exchange(&self.host, &head, text).unwrap())
    }

    /// Does something with the list of encounters, and gives the status afterwards.
    #[track_caller]
    pub fn act(&self, action: &Value) -> Value {
        let status = self.send("/encounters", "", &action.to_string());
        assert_eq!(status["error"], Value::Null);
        status
    }

    /// Takes up the newest offer, which is of this kind.
    #[track_caller]
    pub fn restore(&self, kind: &str) -> Value {
        let offer = self.status()["offers"][0].take();
        assert_eq!(offer["kind"], kind);
        self.act(&json!({ "do": "restore", "id": offer["id"], "time": offer["time"] }))
    }
}

fn body(reply: &str) -> Value {
    serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap()
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

pub fn exchange(host: &str, head: &str, body: &str) -> io::Result<String> {
    io::read_to_string(begin(host, head, body)?)
}

pub fn post(host: &str, request: &Value) -> io::Result<String> {
    io::read_to_string(begin_post(host, request)?)
}

/// Sends a request, and leaves its answer unread.
fn begin(host: &str, head: &str, body: &str) -> io::Result<TcpStream> {
    let mut stream = TcpStream::connect(host)?;
    stream.write_all(format!("{head}\r\nConnection: close\r\n\r\n{body}").as_bytes())?;
    Ok(stream)
}

pub fn begin_post(host: &str, request: &Value) -> io::Result<TcpStream> {
    let body = request.to_string();
    let length = body.len();
    let head = format!("POST /ask HTTP/1.1\r\nHost: {host}\r\nContent-Length: {length}");
    begin(host, &head, &body)
}

pub fn move_to(x: i32) -> Value {
    json!({ "ask": "edit", "edits": [{ "do": "move", "name": "Ogre", "to": [x, 1] }] })
}
