//! What a file or an argument holds cannot colour, move or reorder the output.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::armspan;

/// Every control of direction.
const TURNS: &str = "\u{202a}\u{202b}\u{202c}\u{202d}\u{202e}\u{2066}\u{2067}\u{2068}\u{2069}\u{61c}\u{200e}\u{200f}";
/// Blinking, which is none of our styles, by both introducers; a window's title; and the ends of lines.
const CODES: &str = "\x1b[5m\u{9b}5m\x1b]0;x\x07\u{85}\u{2028}\x7f\r\nforged";

/// Both streams, with styles as on a terminal. It fails if they hold anything else that steers one.
fn shown(folder: &Path, words: &[&str]) -> String {
    let output = armspan()
        .current_dir(folder)
        .env("CLICOLOR_FORCE", "1")
        .env_remove("NO_COLOR")
        .args(words)
        .output();
    let text = output
        .map(|it| String::from_utf8([it.stdout, it.stderr].concat()).unwrap())
        .unwrap();
    let ours = ["0", "1", "2", "4", "31", "32", "33", "35"];
    let bare = ours.iter().fold(text.clone(), |text, code| {
        text.replace(&format!("\x1b[{code}m"), "")
    });
    let steers = |mark: char| {
        (mark.is_control() && mark != '\n') || mark == '\u{2028}' || TURNS.contains(mark)
    };
    assert!(
        !bare.contains(steers) && !bare.contains("\nforged"),
        "{words:?} shows {text:?}"
    );
    text
}

fn fight(name: &str) -> String {
    let name = json!(name);
    format!(
        "rules = 'pf1'\ncreature = [
           {{ name = {name}, side = {name}, size = 'medium', at = [1, 1], attacks = [{{ name = {name} }}] }},
           {{ name = 'Ogre', size = 'large', at = [2, 1] }}]"
    )
}

#[test]
fn a_name_cannot_turn_an_answer_round() {
    let folder = tempdir().unwrap();
    let name = format!("Ann{TURNS}a");
    fs::write(folder.path().join("f.toml"), fight(&name)).unwrap();
    for words in [
        &["attack", "f.toml", &name, "Ogre"][..],
        &["attack", "f.toml", "Anna", "Ogre"],
        &["threat", "f.toml", "Ogre"],
        &["approach", "f.toml", "Ogre", &name],
        &["check", "f.toml"],
        &["matchups", "f.toml"],
        &["draw", "f.toml", "--card", &name, "-o", "card.svg"],
    ] {
        assert!(
            shown(folder.path(), words).contains("Ann\\u{202a}"),
            "{words:?}"
        );
    }
    let table = shown(folder.path(), &["matchups", "f.toml"]);
    let columns: Vec<usize> = table
        .lines()
        .filter_map(|line| line.find("  vs "))
        .collect();
    assert!(columns.len() == 2 && columns[0] == columns[1], "{table}");
}

#[test]
fn json_keeps_the_name_in_escapes() {
    let folder = tempdir().unwrap();
    let name = format!("Ann{TURNS}\u{2028}a");
    fs::write(folder.path().join("f.toml"), fight(&name)).unwrap();
    let answer: Value =
        serde_json::from_str(&shown(folder.path(), &["matchups", "f.toml", "--json"])).unwrap();
    assert_eq!(answer["pairs"][0]["attacker"], name);

    fs::write(folder.path().join("asked"), r#"{"ask": "matchups"}"#).unwrap();
    let asked = fs::File::open(folder.path().join("asked")).unwrap();
    let piped = armspan()
        .current_dir(folder.path())
        .args(["pipe", "f.toml"])
        .stdin(asked)
        .output()
        .unwrap()
        .stdout;
    assert!(piped.is_ascii());
    assert_eq!(
        serde_json::from_slice::<Value>(&piped).unwrap()["pairs"][0]["attacker"],
        name
    );
}

#[test]
fn other_scripts_and_our_styles_are_unharmed() {
    let folder = tempdir().unwrap();
    for name in ["דָּוִד", "غول", "می\u{200c}رود", "👩\u{200d}🚀", "食人魔"] {
        fs::write(folder.path().join("f.toml"), fight(name)).unwrap();
        assert!(
            shown(folder.path(), &["matchups", "f.toml"])
                .contains(&format!("\x1b[1m{name}\x1b[0m")),
            "{name}"
        );
    }
}

#[test]
fn no_text_of_an_encounter_steers_the_output() {
    let folder = tempdir().unwrap();
    let file = include_str!("../file/version-1.toml");
    let codes = "\\u001b[5m\\u009b\\r\\nforged\\u202e";
    let quotes = file.match_indices("= \"").map(|(at, _)| at + 3);
    let files = quotes.map(|at| format!("{}{codes}{}", &file[..at], &file[at..]));
    for text in files.chain([
        format!("\"{codes}\" = 1\n{file}"),
        format!("x = {CODES}{TURNS}"),
    ]) {
        fs::write(folder.path().join("f.toml"), text).unwrap();
        // A file that is refused is refused by every command.
        if !shown(folder.path(), &["rules", "--file", "f.toml"]).contains("f.toml") {
            shown(folder.path(), &["attack", "f.toml", "Ogre", "Bats"]);
            shown(folder.path(), &["draw", "f.toml", "-o", "map.svg"]);
        }
    }
}

#[test]
fn a_table_cannot_steer_the_output_of_an_import() {
    let folder = tempdir().unwrap();
    let odd = format!("{CODES}{TURNS}");
    let table = format!(
        "Name,Size,Melee,\"{odd}\"\n\"Ann{odd}\",Medium,\"{odd}\",1\n\"Bob{odd}\",\"{odd}\",,\n"
    );
    fs::write(folder.path().join("t.csv"), table).unwrap();
    assert!(shown(folder.path(), &["import", "t.csv", "-o", "f.toml"]).contains("Bob"));
    assert!(
        fs::read_to_string(folder.path().join("f.toml"))
            .unwrap()
            .contains(TURNS)
    );
    assert!(
        shown(
            folder.path(),
            &["import", "t.csv", "-o", "g.toml", "--json"]
        )
        .contains("Bob")
    );
    assert!(
        shown(
            folder.path(),
            &["import", "t.csv", "-o", "h.toml", "--only", "Cy"]
        )
        .contains("error")
    );
}

#[test]
#[cfg(unix)]
fn nor_can_the_name_of_a_file_or_an_argument() {
    let folder = tempdir().unwrap();
    let odd = format!("{CODES}{TURNS}");
    let [bad, out, svg] = ["csv", "toml", "svg"].map(|kind| format!("{odd}.{kind}"));
    fs::write(folder.path().join(&bad), "a = 1\nb = 2").unwrap();
    fs::write(folder.path().join("t.csv"), "Name,Size\nAnn,Medium").unwrap();
    for words in [
        &["check", &odd][..],
        &["check", &bad],
        &["import", &bad, "-o", "f.toml"],
        &["import", "t.csv", "-o", &out],
        &["draw", &out, "-o", &svg],
        &["check", &out, &odd],
        &["check", &out, "--rules", &odd],
    ] {
        assert!(
            shown(folder.path(), words).contains("\\u{1b}[5m"),
            "{words:?}"
        );
    }
}
