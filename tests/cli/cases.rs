//! Runs every file in `tests/cases/`.
//!
//! A case has a `name`, an `encounter`, an `ask` (the command line, less the file and `--json`) and `expect`: dotted
//! paths into the answer. In a path, `#` is a list's length and `*` maps over a list; it may end in ` has`, ` lacks` or
//! ` >`. `exit` is the exit status and `stderr` a piece of the message. `before` lists commands that change the
//! encounter first. A file's `base` goes before each encounter.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{armspan, files, stderr};

#[derive(Deserialize)]
struct Suite {
    #[serde(default)]
    base: String,
    case: Vec<Case>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    encounter: Option<String>,
    #[serde(default)]
    before: Vec<String>,
    ask: String,
    expect: Map<String, Value>,
}

fn pick(value: &Value, steps: &[&str]) -> Option<Value> {
    match steps {
        [] => Some(value.clone()),
        ["#", ..] => Some(value.as_array()?.len().into()),
        ["*", rest @ ..] => value
            .as_array()?
            .iter()
            .map(|item| pick(item, rest))
            .collect(),
        [step, rest @ ..] => pick(
            step.parse()
                .map_or_else(|_| value.get(step), |at: usize| value.get(at))?,
            rest,
        ),
    }
}

fn holds(got: &Value, test: &str, want: &Value) -> Option<bool> {
    Some(match (test, got.as_f64().zip(want.as_f64())) {
        ("has", _) => want
            .as_array()?
            .iter()
            .all(|item| got.as_array().is_some_and(|got| got.contains(item))),
        ("lacks", _) => !got
            .as_array()?
            .iter()
            .any(|item| want.as_array().is_none_or(|want| want.contains(item))),
        (">", numbers) => numbers?.0 > numbers?.1,
        (_, Some((got, want))) => (got - want).abs() < 1e-9,
        _ => got == want,
    })
}

fn faults(base: &str, mut case: Case) -> Vec<String> {
    let mut words = shlex::split(&case.ask).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    if let Some(encounter) = &case.encounter {
        std::fs::write(&file, format!("{base}{encounter}")).unwrap();
        words.insert(1, file.path().display().to_string());
    }
    for line in &case.before {
        let mut words = shlex::split(line).unwrap();
        words.insert(1, file.path().display().to_string());
        let output = armspan().args(words).output().unwrap();
        assert!(
            output.status.success(),
            "{}: {line}: {}",
            case.name,
            stderr(&output)
        );
    }
    let output = armspan().args(words).arg("--json").output().unwrap();
    let status = case
        .expect
        .remove("exit")
        .map_or(0, |status| status.as_i64().unwrap() as i32);
    let message = case
        .expect
        .remove("stderr")
        .map_or(String::new(), |message| {
            message.as_str().unwrap().to_lowercase()
        });
    if output.status.code() != Some(status) || !stderr(&output).to_lowercase().contains(&message) {
        return vec![format!(
            "{}: {}, wanted {status} {message}: {}",
            case.name,
            output.status,
            stderr(&output)
        )];
    }
    let answer = serde_json::from_slice(&output.stdout).unwrap_or_default();
    let fault = |(key, want): (&String, &Value)| {
        let (path, test) = key.split_once(' ').unwrap_or((key, ""));
        let got = pick(&answer, &path.split('.').collect::<Vec<_>>());
        let passed = got.as_ref().and_then(|got| holds(got, test, want)) == Some(true);
        (!passed).then(|| {
            format!(
                "{}: {key} {want}, got {}",
                case.name,
                got.map_or("nothing".into(), |it| it.to_string())
            )
        })
    };
    case.expect.iter().filter_map(fault).collect()
}

#[test]
fn every_case_passes() {
    let mut found = Vec::new();
    for file in files("tests/cases", "toml") {
        let Suite { base, case } =
            toml::from_str(&std::fs::read_to_string(&file).unwrap()).unwrap();
        found.extend(
            case.into_iter()
                .flat_map(|case| faults(&base, case))
                .map(|fault| format!("{}: {fault}", file.display())),
        );
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn a_wrong_expectation_is_caught() {
    for expect in [
        "reach_ft = 5",
        "'sizes.#' = 2",
        "'reach_ft >' = 10",
        "missing = 1",
        "exit = 2",
        "'reasons.*.rule lacks' = ['space']",
    ] {
        let case = toml::from_str(&format!(
            "name = 'x'\nask = 'size large'\nexpect = {{ {expect} }}"
        ))
        .unwrap();
        assert_eq!(faults("", case).len(), 1, "{expect}");
    }
}
