//! XML and archives that would take far more time or memory than their size suggests.

use armspan::{FaultKind, ImportOptions, Imported};

use crate::workbooks::archive;
use crate::{assert_says, names, read, refusal, warning};

const RAT: &str = "<Monster><Name>Rat</Name><Size>Tiny</Size></Monster>";

fn bestiary(inside: &str) -> String {
    format!("<ArrayOfMonster>{inside}</ArrayOfMonster>")
}

fn numbered(count: usize, template: &str) -> String {
    (0..count)
        .map(|index| template.replace('N', &index.to_string()))
        .collect()
}

#[test]
fn an_element_with_too_many_attributes_is_refused() {
    let element = format!("<a{}/>", numbered(101, " bN=''"));
    assert_says(
        &refusal(bestiary(&element)),
        "limit of 100 attributes of one XML element",
    );
}

#[test]
fn namespaces_are_counted_by_prefix() {
    let repeated = numbered(50, "<a xmlns:p='uN'/>");
    assert_eq!(names(&read(bestiary(&(repeated + RAT)))), ["Rat"]);
    let distinct = numbered(21, "<a xmlns:pN='u'/>");
    assert_says(&refusal(bestiary(&distinct)), "limit of 20 XML namespaces");
}

#[test]
fn the_parts_of_a_portfolio_share_one_limit() {
    let member = "<character><statblocks><statblock format='xml' folder='a' filename='b'/></statblocks></character>";
    let index = format!(
        "<document><characters>{}</characters></document>",
        member.repeat(21)
    );
    let export = format!("<document>{}</document>", "<?a?>".repeat(100_000));
    let portfolio = archive(&[("index.xml".into(), index), ("a/b".into(), export)]);
    assert_says(&refusal(portfolio), "limit of 2000000 XML elements");
}

#[test]
fn an_archive_with_too_many_entries_is_refused_unopened() {
    let entries = [b"PK\x03\x04".to_vec(), b"PK\x01\x02".repeat(20_001)];
    assert_says(&refusal(entries.concat()), "limit of 20000 parts");
    let directories = [b"PK\x03\x04".to_vec(), b"PK\x05\x06".repeat(21)];
    assert_says(&refusal(directories.concat()), "limit of 20 archives");
}

#[test]
fn entities_that_the_file_defines_are_not_expanded() {
    let head = "\n<?xml version='1.0'?>\n<!DOCTYPE ArrayOfMonster [<!ENTITY big 'Rat'>]>\n";
    assert_eq!(names(&read(head.to_owned() + &bestiary(RAT))), ["Rat"]);
    assert_says(
        &refusal(head.to_owned() + &bestiary("\n&big;")),
        "line 5 cannot be read: unknown entity reference 'big'",
    );
}

#[test]
fn a_warning_has_the_line_of_its_element() {
    let sizeless = "<Monster><Name>Mist</Name></Monster>";
    let creatures = format!("\n{sizeless}\n{RAT}\n\n{sizeless}");
    let file = read(format!("<?xml version='1.0'?>\n{}", bestiary(&creatures)));
    assert_says(
        warning(&file, "no size"),
        "line 3 (Mist: it has no size), line 6 (",
    );
}

#[test]
fn long_xml_is_refused_unread() {
    let padding = " ".repeat(32_000_000);
    assert_says(
        &refusal(bestiary(&padding)),
        "the XML is past the limit of 32 MB",
    );
}

#[test]
fn only_the_creatures_that_are_picked_count_against_the_limit_on_figures() {
    // A row with no size is left out before its attacks are read.
    let rows = format!("Elk,,{}\n", "a".repeat(3_900)).repeat(1_600);
    let table = format!("Name,Size,Melee\nOx,Large,\n{rows}");
    let error = Imported::read(table.clone().into(), &ImportOptions::default()).unwrap_err();
    assert_eq!(error.kind(), FaultKind::TooManyCreatures);
    assert_says(&error.to_string(), "limit of 6000000 bytes of figures");
    let mut options = ImportOptions::default();
    options.only = vec!["Ox".into()];
    assert_eq!(
        names(&Imported::read(table.into(), &options).unwrap()),
        ["Ox"]
    );
}
