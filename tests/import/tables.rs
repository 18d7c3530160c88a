//! Bestiary tables as spreadsheets save them, and files that are no table.

use armspan::{ImportOptions, Imported, Length, Size};

use crate::{assert_says, names, read, refusal, warning};

pub const TABLE: &str = "Name,Size,Space,Reach,Speed,AC,Melee
Mill Rat,Tiny,2.5,0,15,14,bite +4 (1d3-3)
Géant,Huge,15,20,45,19,fist +12 (2d6+8)
Ash Imp,Small,5,7.5,20,13,poker +2 (1d4)
";

#[test]
fn how_a_table_was_saved_changes_nothing() {
    let tabbed = TABLE.replace(',', "\t");
    let utf16 = [0xFF, 0xFE]
        .into_iter()
        .chain(tabbed.encode_utf16().flat_map(u16::to_le_bytes));
    let texts = [
        TABLE.replace(',', ";").replace('.', ","),
        format!("sep=;\n{}", TABLE.replace(',', ";")),
        format!("\u{FEFF}{}", TABLE.replace('\n', "\r\n")),
        TABLE.replace('\n', "\n\n,,,,,,\n"),
        TABLE.replace("Huge,15,20,45", "Huge,1.5E+01,2e1,4.50E+01"),
        TABLE.replace("Mill Rat", "\x1b[32mMill Rat\x1b[0m"),
        TABLE.replace("Small", "Ｓｍａｌｌ"),
        format!("My monsters; second draft\n\n{TABLE}"),
        TABLE
            .replace("Name,Size,Space,Reach", " NAME ,size,Space (ft),REACH")
            .replace("Huge", "HUGE"),
        TABLE
            .replace("Géant", "Name,Size,Space,Reach,Speed,AC,Melee\nGéant")
            .replace("Tiny", "T"),
        TABLE
            .replace(',', " | ")
            .replace("Melee\n", "Melee\n--- | :-- | ---\n"),
    ];
    for bytes in texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16.collect()])
    {
        assert_eq!(
            read(bytes.clone()).creatures,
            read(TABLE).creatures,
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
    assert_eq!(names(&read(TABLE)), ["Mill Rat", "Géant", "Ash Imp"]);
    assert_eq!(read(TABLE).creatures[2].reach, Some(Length::inches(90)));
}

#[test]
fn a_unit_in_a_heading_applies_to_its_column() {
    assert_eq!(
        read("Reach (m),Size,Name\n3,Medium,Pole").creatures[0].reach,
        Some(Length::feet(10))
    );
}

#[test]
fn a_fraction_turned_into_a_date_is_settled_by_size() {
    for date in [
        "2/1/2002",
        "2-Jan",
        "37288",
        "2002-02-01 00:00:00",
        "01.02.2002",
        "Feb-01",
    ] {
        let imported = read(format!("Name,Size,Space,Reach\nMite,Tiny,{date},{date}"));
        let mite = &imported.creatures[0];
        assert_eq!(
            (mite.space, mite.reach),
            (None, Some(Length::inches(30))),
            "{date}"
        );
        assert_says(warning(&imported, "into a date"), "line 2");
    }
}

#[test]
fn one_bad_row_does_not_lose_the_rest() {
    let imported =
        read("Name,Size,Reach\n\nA,Small,5\nB,Lagre,5\n,Small,5\nD,Small,900\nE,Large,far\n");
    assert_eq!(names(&imported), ["A", "E"]);
    let left_out = warning(&imported, "left out");
    for words in [
        "line 4 (B: `Lagre` is not a size; did you mean `large`?)",
        "line 5",
        "line 6",
        "limit of 300 ft",
    ] {
        assert_says(left_out, words);
    }
    assert_says(
        warning(&imported, "reach could not be read"),
        "line 7 (E: `far`)",
    );
}

#[test]
fn a_repeated_warning_is_given_once() {
    let imported = read("Name,Size,Speed\n".to_owned() + &"Ox,Large,NULL\n".repeat(100));
    assert_says(warning(&imported, "the chart's"), "line 41 and 60 more");
    assert_eq!(imported.creatures[99].size, Size::Large);
}

#[test]
fn rows_that_a_stray_mark_has_shifted_or_swallowed_are_reported() {
    assert_says(
        warning(
            &read("Name,Size,Melee\nA,Small,bite +1 (1), claw +1 (1)"),
            "more cells",
        ),
        "line 2",
    );
    let open_quote = read("Name,Size,Melee\nA,Small,\nB,Small,\"bite\nC,Small,claw\n");
    assert_says(warning(&open_quote, "quote left open"), "line 3");
}

#[test]
fn another_encoding_must_be_named() {
    let (bytes, ..) = encoding_rs::WINDOWS_1252.encode(TABLE);
    assert_says(&refusal(bytes.clone()), "line 3 is not UTF-8 text");
    let mut options = ImportOptions::default();
    options.encoding = Some("Latin1".into());
    assert_eq!(
        Imported::read(bytes.to_vec(), &options).unwrap().creatures,
        read(TABLE).creatures
    );
    options.encoding = Some("runes".into());
    assert_says(
        &Imported::read(bytes.to_vec(), &options)
            .unwrap_err()
            .to_string(),
        "`runes` is not an encoding",
    );
}

#[test]
fn too_many_rows_are_refused_by_name() {
    let table = |rows: usize| "Name,Size\n".to_owned() + &"A,Small\n".repeat(rows);
    assert_says(&refusal(table(10_001)), "limit of 10000 creatures");
    let mut options = ImportOptions::default();
    options.only = vec!["B".into()];
    assert_says(
        &Imported::read(table(200_001).into(), &options)
            .unwrap_err()
            .to_string(),
        "limit of 200000 rows",
    );
}

#[test]
fn the_wrong_kind_of_file_is_named() {
    let files: [(&[u8], &str); 11] = [
        (b" \n", "empty"),
        (b"%PDF-1.7\n\xE2\xE3", "type PDF"),
        (b"\x89PNG\r\n", "a picture"),
        (
            b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1",
            "as plain text, CSV or xlsx",
        ),
        (b"<!doctype html><p>Hello", "HTML"),
        (b"{\\rtf1 Ogre}", "type RTF"),
        (b"[map]\nsize = [9, 9]", "an Armspan encounter"),
        (
            b"{\"name\": \"A\", \"items\": []}",
            "a creature as its stat block",
        ),
        (b"Name,Price\nRope,1", "a table with no Size column"),
        (b"Name,Size\n", "no rows"),
        (b"Dear diary", "plain text"),
    ];
    for (bytes, words) in files {
        assert_says(&refusal(bytes), words);
    }
}

#[test]
fn a_table_knows_the_units_and_damage_types_that_an_encounter_does() {
    let read_row = |heading: &str, reach: &str, damage: &str| {
        crate::only_creature(&format!(
            "Name,Size,{heading},Melee\nOx,Large,{reach},gore +7 ({damage})"
        ))
    };
    let plain = read_row("Reach", "20 ft.", "1d8 plus 1d6 slashing");
    assert_eq!(plain.attacks[0].damage, "1d8 + 1d6".parse().ok());
    assert_eq!(read_row("Reach", "6 metre", "1d8 plus 1d6 untyped"), plain);
    assert_eq!(
        read_row("Reach", "600 centimeters", "1d8 plus 1d6 physical"),
        plain
    );
    assert_eq!(read_row("Reach (meter)", "6", "1d8 plus 1d6"), plain);
}

#[test]
fn a_table_that_starts_like_another_kind_of_file_is_read() {
    assert_eq!(crate::only_creature("BM,Name,Size\n1,Ox,Large").name, "Ox");
}

#[test]
fn a_unit_in_a_heading_applies_to_every_number_in_a_cell() {
    let it = crate::creature(&[
        ("Size", "Medium"),
        ("Speed (m)", "6, fly 13,5"),
        ("Space/Reach (m)", "3/4.5"),
    ]);
    assert_eq!(
        [Some(it.speed), it.fly_speed, it.space, it.reach],
        [20, 45, 10, 15].map(|feet| Some(Length::feet(feet)))
    );
}

#[test]
fn each_of_several_columns_of_attacks_is_read() {
    let it = crate::creature(&[
        ("Size", "Medium"),
        ("Melee 1", "bite +1 (1)"),
        ("Melee 2", "claw +1 (1)"),
    ]);
    assert_eq!(it.attacks.len(), 2);
}

#[test]
fn the_bar_of_a_wiki_link_parts_no_cells() {
    let it = crate::only_creature("| Name | Size |\n|---|---|\n| [[Beasts/Ox\\|Ox]] | Large |");
    assert_eq!((it.name.as_str(), it.size), ("Ox", Size::Large));
}

#[test]
fn a_tiny_space_of_two_feet_is_kept() {
    assert_eq!(
        crate::creature(&[("Size", "Tiny"), ("Space", "2 ft.")]).space,
        Some(Length::feet(2))
    );
}
