//! Lengths as people type them.

use armspan::{Encounter, Length};

use crate::{assert_refused, creature, with_line};

#[track_caller]
fn assert_read_as(inches: i32, spellings: &[&str]) {
    for text in spellings {
        assert_eq!(text.parse(), Ok(Length::inches(inches)), "{text}");
    }
}

#[test]
fn feet_are_read_with_or_without_a_unit() {
    assert_read_as(
        120,
        &[
            "10",
            " 10 ",
            "+10",
            "10ft",
            "10 ft.",
            "10 FEET",
            "10-foot",
            "10'",
            "10′",
            "10\u{a0}ft",
            "2 squares",
        ],
    );
    assert_read_as(-120, &["-10", "−10 ft", "–10'"]);
}

#[test]
fn halves_are_read_however_they_are_written() {
    assert_read_as(
        30,
        &[
            "2.5",
            "2,5",
            "2-1/2 ft.",
            "2–1/2 ft.",
            "2 1/2",
            "2½ feet",
            "2 ½ ft",
            "2 1⁄2 ft",
            "30 in",
            "30\"",
        ],
    );
    assert_read_as(6, &["1/2 ft.", "½ ft", ".5", "0,500"]);
}

#[test]
fn feet_and_inches_are_read_with_any_quotes() {
    assert_read_as(
        70,
        &[
            "5'10\"",
            "5' 10\"",
            "5’10”",
            "5′10″",
            "5'10''",
            "5'10",
            "5'-10\"",
            "5 ft 10 in",
            "5 ft. 10 in.",
        ],
    );
    assert_read_as(70, &["5 feet, 10 inches", "5 foot 10"]);
}

#[test]
fn metric_reach_counts_a_metre_and_a_half_as_five_feet() {
    assert_read_as(
        60,
        &[
            "1.5 m",
            "1,5 m",
            "1,50m",
            "150 cm",
            "1 m 50",
            "1500 mm",
            "1.5 Metres",
        ],
    );
    let ogre = creature("reach = '3 m'\nspace = '4,5 m'\nspeed = '9 m'\nelevation = '6 m'");
    let feet = [
        ogre.reach.unwrap(),
        ogre.space.unwrap(),
        ogre.speed,
        ogre.elevation,
    ];
    assert_eq!(feet, [10, 15, 30, 20].map(Length::feet));
}

#[test]
fn metric_heights_convert_exactly() {
    for text in ["177.8 cm", "1.778 m", "1778 mm"] {
        assert_eq!(
            creature(&format!("height = '{text}'")).height,
            Some(Length::inches(70)),
            "{text}"
        );
    }
    let table = Encounter::from_toml("map.floors = [{ at = [0, 0], height = '76.2 cm' }]").unwrap();
    assert_eq!(table.map().floors[0].height, Length::inches(30));
}

#[test]
fn a_bare_number_is_feet() {
    assert_eq!(
        [creature("reach = 10").reach, creature("reach = 2.5").reach],
        [120, 30].map(|it| Some(Length::inches(it)))
    );
}

#[test]
fn what_is_not_a_length_is_refused_with_examples() {
    for text in [
        "",
        "ten",
        "5 10",
        "5-10",
        "10 kg",
        "5 ft 2 cm",
        "1/0",
        "1e3",
        "10 ft. (15 ft. with bite)",
    ] {
        assert_refused(
            &with_line(&format!("reach = '{text}'")),
            &[&format!("`{text}` is not a length"), "2-1/2 ft"],
        );
    }
}

#[test]
fn a_slash_between_larger_numbers_is_not_a_fraction() {
    for text in ["21/2 ft.", "10/5"] {
        assert_refused(
            &with_line(&format!("space = '{text}'")),
            &["is not a length"],
        );
    }
}

#[test]
fn a_comma_before_three_digits_is_ambiguous() {
    assert_refused(
        &with_line("elevation = '1,000 ft'"),
        &["ambiguous", "`1000 ft`", "`1.000 ft`"],
    );
    assert_refused(
        &with_line("height = '1,780 mm'"),
        &["ambiguous", "`1780 mm`"],
    );
}

#[test]
fn numbers_that_are_no_length_at_all_are_refused() {
    for number in ["nan", "inf", "-inf", "1e300", "'999999999999 m'"] {
        assert_refused(&with_line(&format!("reach = {number}")), &["limit"]);
    }
}
