//! Each limit admits what is at it, and refuses by name what is past it.

use armspan::{
    Creature, Door, Edit, Encounter, FaultKind, Floor, Length, Map, Request, Setup, Size, Square,
    Table,
};

use crate::{assert_refused, faults, with_line};

#[test]
fn each_figure_of_a_creature_has_its_limit() {
    for (line, most, unit) in [
        ("space = N", 300, " ft"),
        ("reach = N", 300, " ft"),
        ("base_reach = N", 300, " ft"),
        ("height = N", 600, " ft"),
        ("speed = N", 10_000, " ft"),
        ("elevation = N", 10_000, " ft"),
        ("count = N", 10_000, ""),
        ("ac_before_size = N", 1_000, ""),
        ("maneuver_before_size = N", 1_000, ""),
        ("squeezed_into = [N, 0]", 999, ""),
        ("attacks = [{ reach = N }]", 300, " ft"),
        ("attacks = [{ length = N }]", 300, " ft"),
        ("attacks = [{ bonus_before_size = N }]", 1_000, ""),
        ("effects = [{ reach = N }]", 300, " ft"),
        ("effects = [{ grow = N }]", 8, ""),
    ] {
        let file = |number: i32| with_line(&line.replace('N', &number.to_string()));
        assert!(Encounter::from_toml(&file(most)).is_ok(), "{line}");
        let named = if most == 999 {
            "a 1000 x 1000 map".to_owned()
        } else {
            format!("{most}{unit}")
        };
        assert_refused(&file(most + 1), &[&format!("past the limit of {named}")]);
    }
}

#[test]
fn a_creatures_lists_and_names_have_their_limits() {
    for (key, item) in [
        ("attacks", "{},"),
        ("effects", "{},"),
        ("conditions", "'prone',"),
    ] {
        let file = |count| with_line(&format!("{key} = [{}]", item.repeat(count)));
        assert!(Encounter::from_toml(&file(100)).is_ok());
        assert_refused(&file(101), &[key, "limit of 100"]);
    }
    assert!(Encounter::from_toml(&with_line(&format!("side = '{}'", "é".repeat(200)))).is_ok());
    assert_refused(
        &with_line(&format!("side = '{}'", "é".repeat(201))),
        &["limit of 200"],
    );
    assert_refused(
        &format!("house.maneuvers = [{}]", "'trip',".repeat(101)),
        &["limit of 100"],
    );
}

#[test]
fn a_map_is_at_most_a_thousand_squares_a_side() {
    assert!(Encounter::from_toml("map.size = [1000, 1000]").is_ok());
    assert_refused("map.size = [1, 1001]", &["limit of a 1000 x 1000 map"]);
}

/// `fill` puts so many of something into an empty setup.
#[track_caller]
fn assert_at_most(most: usize, what: &str, fill: impl Fn(&mut Setup, usize)) {
    let checked = |count| {
        let mut setup = Setup::default();
        fill(&mut setup, count);
        setup
            .validate()
            .map(drop)
            .map_err(|error| error.faults()[0].message.clone())
    };
    assert_eq!(checked(most), Ok(()));
    assert_eq!(
        checked(most + 1),
        Err(format!(
            "there are {} {what}, past the limit of {most}",
            most + 1
        ))
    );
}

#[test]
fn the_things_on_a_map_are_counted() {
    assert_at_most(10_000, "creatures", |setup, count| {
        setup.creatures = (0..count)
            .map(|id| Creature::new(id.to_string(), Size::Fine, [0, 0]))
            .collect();
    });
    assert_at_most(
        100_000,
        "wall segments",
        |Setup {
             map: Map { walls, windows, .. },
             ..
         },
         count| {
            *walls = vec![vec![[0, 0].into(); count]];
            *windows = vec![vec![[1, 1].into(); 2]];
        },
    );
    assert_at_most(250_000, "solid and difficult squares", |setup, count| {
        setup.map.solid = vec![Square::default(); count - 1];
        setup.map.difficult = vec![Square::default()];
    });
    assert_at_most(10_000, "floors", |setup, count| {
        setup.map.floors = vec![Floor::new([0, 0], [1, 1], Length::ZERO); count];
    });
}

#[test]
fn an_encounter_too_large_to_load_again_is_never_made() {
    let mut setup = Setup::default();
    setup.map.doors = vec![Door::new([0, 0], [0, 1]); 100_000];
    let squares: Vec<_> = (0..151_000)
        .map(|index| Square::new(index % 1_000, index / 1_000))
        .collect();
    setup.map.solid = squares[..149_000].to_vec();
    let largest = setup.clone().validate().unwrap();
    assert!(Encounter::from_toml(&largest.to_toml()).is_ok_and(|read| read == largest));

    setup.map.solid.clone_from(&squares);
    for refusal in [setup.validate(), largest.edited(Edit::Solid { squares })]
        .map(|it| it.map(drop).unwrap_err())
    {
        assert!(
            refusal.kind() == FaultKind::Limit && refusal.to_string().contains("1250000 values"),
            "{refusal}"
        );
    }
}

#[test]
fn a_file_is_at_most_32_megabytes() {
    assert_refused(&" ".repeat(Encounter::FILE_BYTES + 1), &["limit of 32 MB"]);
}

#[test]
fn a_file_of_too_many_tiny_things_is_refused_before_it_is_parsed() {
    assert_refused(
        &format!("x = [{}]", "0,".repeat(1_250_000)),
        &["limit of 1250000 values", "10000 creatures"],
    );
    assert_refused(
        &format!("x = [{}]", "{},".repeat(500_000)),
        &["limit of 500000 lists and tables"],
    );
    assert_refused(
        &format!("{}z = 0\n", "a.".repeat(60)).repeat(9_000),
        &["limit of 500000 lists and tables"],
    );
    assert_refused(
        &"\n".repeat(6_000_001),
        &["limit of 6000000 words, marks and spaces"],
    );
}

#[test]
fn deep_nesting_is_refused() {
    for text in [
        format!("x = {}{}", "[".repeat(5_000), "]".repeat(5_000)),
        format!("{}z = 0", "a.".repeat(5_000)),
    ] {
        assert_refused(&text, &["limit of 80 levels of nesting"]);
    }
    let both = format!(
        "house = {}1{}",
        format!("{{ {}z = ", "a.".repeat(70)).repeat(70),
        "}".repeat(70)
    );
    assert!(
        faults(&both)
            .iter()
            .any(|fault| fault.message.contains("limit of 80 levels of nesting"))
    );
}

#[test]
fn the_list_of_faults_stops_and_says_so() {
    let faults = faults(&format!("map.solid = [{}]", "'x',".repeat(500)));
    assert_eq!(
        (faults.len(), faults[100].message.as_str()),
        (101, "stopped after 100 faults")
    );
}

#[test]
fn a_request_has_the_same_limits_as_a_file() {
    let refusal = |json: String| Request::from_json(json).unwrap_err().to_string();
    let edits =
        |item: &str, count| format!(r#"{{"ask": "edit", "edits": [{}0]}}"#, item.repeat(count));
    assert!(refusal(edits("0,", 1_250_000)).contains("limit of 1250000 values"));
    assert!(refusal(edits("[],", 500_000)).contains("limit of 500000 lists and tables"));
    assert!(refusal(edits("[", 5_000)).contains("limit of 80 levels of nesting"));
    assert!(refusal(" ".repeat(Table::REQUEST_BYTES + 1)).contains("limit of 40 MB"));
}

#[test]
fn brackets_inside_the_text_of_a_request_are_not_nesting() {
    let text = format!("# \"{}\\", "[".repeat(200));
    let json = serde_json::json!({ "ask": "open", "text": text }).to_string();
    assert!(
        matches!(Request::from_json(json), Ok(Request::Open { text: read, .. }) if read == text)
    );
}
