//! Two servers, an editor, undo, deletion and kills on one file, in a seeded order, against a model of what is owed.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use armspan::Encounter;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::server::{Server, post};

/// A step takes many times longer under Wine.
const STEPS: usize = if cfg!(windows) { 400 } else { 3_000 };
/// Each writer moves a creature of its own, to a square whose number no edit has had before.
const WRITERS: [&str; 3] = ["A", "B", "Editor"];
const EDITOR: usize = 2;

type Numbers = [i32; 3];

#[derive(Clone, Copy, Debug)]
enum Step {
    Edit(usize),
    BothEdit,
    Undo(usize),
    EditorOpens,
    EditorSaves { in_place: bool },
    Delete,
    Kill { server: usize, after: u64 },
    Look { server: usize, restore: bool },
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        30 => (0..2_usize).prop_map(Step::Edit),
        5 => Just(Step::BothEdit),
        10 => (0..2_usize).prop_map(Step::Undo),
        10 => Just(Step::EditorOpens),
        12 => any::<bool>().prop_map(|in_place| Step::EditorSaves { in_place }),
        6 => Just(Step::Delete),
        4 => (0..2_usize, 0..8_000_u64).prop_map(|(server, after)| Step::Kill { server, after }),
        20 => (0..2_usize, any::<bool>()).prop_map(|(server, restore)| Step::Look { server, restore }),
    ]
}

fn square(number: i32) -> [i32; 2] {
    [number % 1_000, number / 1_000]
}

fn text(numbers: Numbers) -> String {
    let creature = |(name, number)| {
        format!(
            "[[creature]]\nname = '{name}'\nsize = 'tiny'\nat = {:?}\n",
            square(number)
        )
    };
    WRITERS.into_iter().zip(numbers).map(creature).collect()
}

fn edit(writer: usize, number: i32) -> Value {
    let name = WRITERS[writer];
    json!({ "ask": "edit", "edits": [{ "do": "move", "name": name, "to": square(number) }], "change": { "by": name } })
}

struct World {
    folder: TempDir,
    servers: [Server; 2],
    count: i32,
    /// What the file must hold, or held until it was deleted.
    file: Numbers,
    /// What it held when a server last looked, and whether a server wrote that.
    known: (Numbers, bool),
    buffer: Numbers,
    /// Acknowledged states that the editor has written over, which the next look must offer.
    owed: Vec<Numbers>,
}

impl World {
    fn path(&self) -> PathBuf {
        self.folder.path().join("fight.toml")
    }

    fn on_disk(&self) -> Option<Numbers> {
        let encounter = Encounter::from_toml(&fs::read_to_string(self.path()).ok()?).unwrap();
        Some(WRITERS.map(|name| {
            encounter
                .creature(name)
                .map(|it| it.at.x + 1_000 * it.at.y)
                .unwrap()
        }))
    }

    fn fresh(&mut self) -> i32 {
        self.count += 1;
        self.count
    }

    /// A server looks at the file.
    fn notice(&mut self) {
        if self.known.0 != self.file {
            // The editor's own creature is no work of a server's.
            let (known, is_a_servers) = self.known;
            if is_a_servers && known[..EDITOR] != self.file[..EDITOR] {
                self.owed.push(known);
            }
            self.known = (self.file, false);
        }
    }

    fn acknowledge(&mut self, writer: usize, number: i32) {
        self.file[writer] = number;
        self.known = (self.file, true);
        assert_eq!(self.on_disk(), Some(self.file));
    }

    fn take(&mut self, step: Step) {
        if !matches!(
            step,
            Step::EditorOpens | Step::EditorSaves { .. } | Step::Delete
        ) {
            self.notice();
        }
        match step {
            Step::Edit(server) => {
                let number = self.fresh();
                assert_eq!(
                    self.servers[server].ask(&edit(server, number))["answer"],
                    "board"
                );
                self.acknowledge(server, number);
            }
            Step::BothEdit => {
                let numbers = [0, 1].map(|_| [0; 4].map(|_| self.fresh()));
                std::thread::scope(|scope| {
                    for (writer, (server, numbers)) in self.servers.iter().zip(numbers).enumerate()
                    {
                        scope.spawn(move || {
                            numbers.map(|it| {
                                assert_eq!(server.ask(&edit(writer, it))["answer"], "board");
                            })
                        });
                    }
                });
                self.file[0] = numbers[0][3];
                self.acknowledge(1, numbers[1][3]);
            }
            Step::Undo(server) => {
                let board = self.servers[server]
                    .ask(&json!({ "ask": "undo", "change": { "by": WRITERS[server] } }));
                if let Ok([x, y]) =
                    serde_json::from_value::<[i32; 2]>(board["tokens"][server]["at"].clone())
                {
                    assert!(x + 1_000 * y < self.file[server]);
                    self.acknowledge(server, x + 1_000 * y);
                }
            }
            Step::EditorOpens => self.buffer = self.file,
            Step::EditorSaves { in_place } => {
                // Every third save puts the buffer back as it was.
                if self.fresh() % 3 != 0 {
                    self.buffer[EDITOR] = self.count;
                }
                let first = if in_place {
                    self.path()
                } else {
                    self.folder.path().join("buffer")
                };
                fs::write(&first, text(self.buffer))
                    .and_then(|()| fs::rename(first, self.path()))
                    .unwrap();
                self.file = self.buffer;
            }
            Step::Delete => {
                let _ = fs::remove_file(self.path());
                self.file = self.known.0;
            }
            Step::Kill { server, after } if self.path().exists() => self.kill(server, after),
            Step::Kill { .. } => {}
            Step::Look { server, restore } => self.look(server, restore),
        }
    }

    /// In the middle of an edit, which may or may not have been made.
    fn kill(&mut self, server: usize, after: u64) {
        let number = self.fresh();
        let host = self.servers[server].host.clone();
        let asking = std::thread::spawn(move || {
            post(&host, &edit(server, number)).is_ok_and(|it| it.contains("tokens"))
        });
        std::thread::sleep(Duration::from_micros(after));
        self.servers[server].kill();
        let acknowledged = asking.join().unwrap();
        self.servers[server] = Server::start(self.folder.path(), &["fight.toml"]);
        if acknowledged || self.on_disk() != Some(self.file) {
            self.acknowledge(server, number);
        }
        let names = fs::read_dir(self.folder.path())
            .unwrap()
            .map(|it| it.unwrap().file_name());
        assert_eq!(
            names
                .filter(|name| name != "home" && name != "fight.toml")
                .count(),
            0
        );
    }

    fn look(&mut self, server: usize, restore: bool) {
        let status = self.servers[server].status();
        let versions = self.folder.path().join("home/versions");
        assert_eq!(
            status["trouble"].is_null(),
            self.path().exists(),
            "{status}"
        );
        assert_eq!(
            self.servers[server].ask(&json!({ "ask": "text" }))["text"],
            text(self.file)
        );
        let offers = status["offers"].as_array().unwrap();
        let holding = |numbers: Numbers| {
            let name = |offer: &Value| {
                format!("{}/{}.{}.toml", offer["id"], offer["time"], offer["kind"]).replace('"', "")
            };
            offers.iter().find(|offer| {
                fs::read_to_string(versions.join(name(offer))).unwrap() == text(numbers)
            })
        };
        let owed: Vec<_> = self
            .owed
            .drain(..)
            .map(|it| (it, holding(it).expect("acknowledged work is offered back")))
            .collect();
        if let Some(newest) = offers.first() {
            self.servers[server]
                .act(&json!({ "do": "dismiss", "id": newest["id"], "time": newest["time"] }));
        }
        if let Some(&(numbers, offer)) = owed
            .first()
            .filter(|&&(numbers, _)| restore && numbers != self.file)
        {
            self.servers[server]
                .act(&json!({ "do": "restore", "id": offer["id"], "time": offer["time"] }));
            self.file = numbers;
            self.acknowledge(0, numbers[0]);
        }
    }
}

#[test]
fn nothing_that_was_acknowledged_is_lost() {
    let folder = tempdir().unwrap();
    let servers = [0, 1].map(|_| Server::on(folder.path(), &text([0; 3])));
    let mut world = World {
        folder,
        servers,
        count: 0,
        file: [0; 3],
        known: ([0; 3], false),
        buffer: [0; 3],
        owed: Vec::new(),
    };
    let steps = proptest::collection::vec(step(), STEPS)
        .new_tree(&mut TestRunner::deterministic())
        .unwrap()
        .current();
    for (number, step) in steps.into_iter().enumerate() {
        println!("{number}: {step:?}");
        world.take(step);
    }
}
