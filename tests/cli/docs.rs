//! What the manual shows and what the project publishes are what the program does.

use std::fs;

use crate::{armspan, files, root, stderr};

/// `TRYCMD=overwrite cargo test` rewrites the output in the manual.
#[test]
fn the_commands_in_the_manual_print_what_it_shows() {
    trycmd::TestCases::new()
        .register_bin(
            "armspan",
            std::path::PathBuf::from(env!("CARGO_BIN_EXE_armspan")),
        )
        .case("README.md")
        .case("docs/*.md");
}

#[test]
fn the_published_schemas_are_current() {
    for name in ["encounter", "request", "response", "store"] {
        let now = armspan().args(["schema", name]).output().unwrap();
        let published = fs::read(root().join(format!("schemas/{name}.json")));
        assert!(
            now.stdout == published.unwrap(),
            "schemas/{name}.json is out of date; run `scripts/schemas`"
        );
    }
}

#[test]
fn the_manual_quotes_the_example_programs_as_they_are() {
    let manual = fs::read_to_string(root().join("docs/embedding.md")).unwrap();
    for extension in ["rs", "js", "py"] {
        let program =
            fs::read_to_string(root().join(format!("examples/reach.{extension}"))).unwrap();
        assert!(
            manual.contains(program.split_once("\n\n").unwrap().1),
            "reach.{extension}"
        );
    }
}

#[test]
fn every_example_is_in_order_under_every_rule_set() {
    for file in files("examples", "toml") {
        for rules in ["chart", "wheel", "pf1"] {
            let output = armspan()
                .args(["check", "--rules", rules])
                .arg(&file)
                .output()
                .unwrap();
            assert!(
                output.status.success() && stderr(&output).is_empty(),
                "{} {rules}: {output:?}",
                file.display()
            );
        }
    }
}
