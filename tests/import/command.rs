//! `armspan import`, run as a user runs it.

use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};

use armspan::{Encounter, FaultKind, ImportOptions, Imported, Rules};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::stat_blocks::WARDEN;
use crate::tables::TABLE;
use crate::{assert_says, uvtt};

/// A folder with `herd.csv` and `cave.dd2vtt` in it.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("herd.csv"), TABLE).unwrap();
        fs::write(
            folder.path().join("cave.dd2vtt"),
            uvtt::map(&[]).to_string(),
        )
        .unwrap();
        Self(folder)
    }

    fn import(&self, arguments: &str, input: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_armspan"));
        command
            .current_dir(self.0.path())
            .arg("import")
            .args(shlex::split(arguments).unwrap());
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        child.wait_with_output().unwrap()
    }

    fn refusal(&self, arguments: &str) -> String {
        let output = self.import(arguments, "");
        assert_eq!(
            (output.status.code(), &output.stdout[..]),
            (Some(2), &b""[..])
        );
        String::from_utf8(output.stderr).unwrap()
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.0.path().join(name)).ok()
    }

    fn encounter(&self, name: &str) -> Encounter {
        Encounter::from_toml(&String::from_utf8(self.read(name).unwrap()).unwrap()).unwrap()
    }
}

#[test]
fn several_inputs_make_one_encounter_with_its_picture_beside_it() {
    let folder = Folder::new();
    let output = folder.import(
        "herd.csv - cave.dd2vtt -o fight.toml --rules pf1 --side foes --json",
        WARDEN,
    );
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (&answer["creatures"], &answer["reasons"][0]["rule"]),
        (&4.into(), &"size-chart".into())
    );
    assert_says(answer["warnings"][0]["text"].as_str().unwrap(), "estimates");
    assert_eq!(
        String::from_utf8_lossy(&output.stderr),
        "",
        "no progress off a terminal"
    );
    let encounter = folder.encounter("fight.toml");
    assert_eq!(
        (encounter.rules(), encounter.map().image.as_deref()),
        (Rules::Pf1, Some("fight.png"))
    );
    assert!(
        encounter
            .creatures()
            .all(|creature| creature.side.as_deref() == Some("foes"))
    );
    assert_eq!(folder.read("fight.png").unwrap(), uvtt::PNG);
}

#[test]
fn text_output_says_what_was_written_and_warnings_name_their_file() {
    let folder = Folder::new();
    let output = folder.import(
        "herd.csv - -o a.toml --only 'ash imp' --only Ox",
        "Name,Size\nOx,Large",
    );
    assert_eq!(
        String::from_utf8_lossy(&output.stdout),
        "Wrote a.toml: 2 creatures on a 50 x 50 map.\n"
    );
    assert_says(
        &String::from_utf8_lossy(&output.stderr),
        "the chart's: standard input line 2 (Ox)",
    );
}

#[test]
fn nothing_is_overwritten_without_force() {
    let folder = Folder::new();
    for name in ["a.toml", "b.png"] {
        fs::write(folder.0.path().join(name), "mine").unwrap();
    }
    assert_says(
        &folder.refusal("herd.csv -o a.toml"),
        "a.toml exists; add --force",
    );
    assert_says(
        &folder.refusal("cave.dd2vtt -o b.toml"),
        "b.png exists; add --force",
    );
    assert_says(
        &folder.refusal("herd.csv -o herd.csv --force"),
        "one of the files to import",
    );
    assert_eq!(
        ["a.toml", "b.png", "b.toml"].map(|name| folder.read(name)),
        [Some("mine".into()), Some("mine".into()), None]
    );
    assert!(
        folder
            .import("herd.csv -o a.toml --force", "")
            .status
            .success()
    );
    assert_eq!(folder.encounter("a.toml").creatures().len(), 3);
}

#[test]
fn bad_input_names_its_file_and_writes_nothing() {
    let folder = Folder::new();
    fs::File::create(folder.0.path().join("vast.dd2vtt"))
        .unwrap()
        .set_len(1_000_000_001)
        .unwrap();
    assert_says(
        &folder.refusal("herd.csv vast.dd2vtt -o a.toml"),
        "vast.dd2vtt is past the limit of 1 GB",
    );
    assert_says(
        &folder.refusal("herd.csv - -o a.toml"),
        "standard input: the file is empty",
    );
    assert_says(
        &folder.refusal("lost.csv -o a.toml"),
        "cannot read lost.csv",
    );
    assert_says(
        &folder.refusal("herd.csv -o a.toml --only Imp"),
        "did you mean `Ash Imp`?",
    );
    assert_eq!(folder.read("a.toml"), None);
}

#[test]
fn the_library_gives_a_kind_and_the_command_adds_the_flag() {
    let folder = Folder::new();
    let horde = "Name,Size\n".to_owned() + &"Rat,Tiny\n".repeat(10_001);
    let giants = "Name,Size,Space\n".to_owned() + &"Isle,Colossal,300\n".repeat(300);
    let files: [(&[u8], _, _); 6] = [
        (
            b"Name,Size\nF\xE9e,Tiny",
            FaultKind::Encoding,
            Some("--encoding"),
        ),
        (b"N\0a\0m\0e\0", FaultKind::Encoding, Some("--encoding")),
        (
            horde.as_bytes(),
            FaultKind::TooManyCreatures,
            Some("--only"),
        ),
        (
            giants.as_bytes(),
            FaultKind::TooManyCreatures,
            Some("--only"),
        ),
        (b"%PDF-1.7\n\xE2\xE3", FaultKind::Unsupported, None),
        (
            br#"{"resolution": {"map_size": {"x": 1001, "y": 1}}}"#,
            FaultKind::Limit,
            None,
        ),
    ];
    for (bytes, kind, flag) in files {
        let file = Imported::read(bytes.into(), &ImportOptions::default());
        let error = file
            .and_then(|file| Encounter::default().merge(vec![file], "map"))
            .unwrap_err();
        assert!(
            error.kind() == kind && !error.to_string().contains("--"),
            "{error:?}"
        );
        fs::write(folder.0.path().join("input"), bytes).unwrap();
        let refusal = folder.refusal("input -o a.toml");
        assert_eq!(
            refusal
                .split_whitespace()
                .find(|word| word.starts_with("--")),
            flag,
            "{refusal}"
        );
    }
}

#[test]
fn only_the_command_names_the_flag_for_windows() {
    let mut map = uvtt::map(&[]);
    map["portals"] = json!([{ "bounds": uvtt::line(&[[1.0, 1.0], [2.0, 1.0]]), "closed": false }]);
    assert!(!crate::warning(&crate::read(map.to_string()), "open portals").contains("--"));
    let output = Folder::new().import("- -o a.toml", &map.to_string());
    assert_says(&String::from_utf8_lossy(&output.stderr), "use --windows");
}

#[test]
fn creatures_make_a_pathfinder_encounter_of_allies_unless_flags_say_otherwise() {
    let folder = Folder::new();
    for (arguments, rules, side) in [
        ("herd.csv cave.dd2vtt", Rules::Pf1, Some("monsters")),
        ("herd.csv --rules wheel --side ''", Rules::Wheel, None),
        ("cave.dd2vtt", Rules::default(), None),
    ] {
        assert!(
            folder
                .import(&format!("{arguments} -o a.toml --force"), "")
                .status
                .success()
        );
        let encounter = folder.encounter("a.toml");
        assert_eq!(encounter.rules(), rules);
        assert!(
            encounter
                .creatures()
                .all(|creature| creature.side.as_deref() == side)
        );
    }
}
