//! Files of other programs and games, which are named and not misread.

use crate::stat_blocks::WARDEN;
use crate::{assert_says, names, read, refusal, warning};

const SECOND_EDITION: &str = "Bog Brute Creature 3
CE Large Giant Humanoid
Perception +5; darkvision
Languages Jotun
Str +5, Dex -1, Con +4
AC 17; Fort +11, Ref +6, Will +5
HP 50
Speed 25 feet
Melee [one-action] hook +12 (reach 10 feet, trip), Damage 1d10+7 piercing
";

#[test]
fn a_block_of_the_second_edition_is_refused_in_any_layout() {
    let bare = SECOND_EDITION.replace(
        "Perception +5; darkvision\nLanguages Jotun\nStr +5, Dex -1, Con +4\n",
        "",
    );
    for block in [
        SECOND_EDITION.to_owned(),
        SECOND_EDITION.replace("CE Large Giant Humanoid", "LARGE\nGIANT\nHUMANOID"),
        SECOND_EDITION.replace("; darkvision", "; Senses darkvision"),
        SECOND_EDITION.replace('\n', "<br>"),
        bare.replace(" Creature 3", ""),
        bare,
        "```statblock\nlayout: Basic Pathfinder 2e Layout\nname: Brute\nsize: Large\nac: 17\n```"
            .to_owned(),
    ] {
        assert_says(&refusal(block), "Pathfinder 2e");
    }
}

#[test]
fn a_block_of_the_second_edition_costs_no_other() {
    let imported = read(SECOND_EDITION.replace("Languages Jotun", "Senses scent") + WARDEN);
    assert_eq!(names(&imported), ["Toll Warden"]);
    warning(&imported, "Pathfinder 2e");
}

#[test]
fn pcgens_files_are_named_with_what_to_export() {
    for file in [
        "\u{FEFF}PCGVERSION:2.0\r\nCHARACTERNAME:Ida\r\n",
        "<?xml version=\"1.0\"?>\n<character><basics><name>Ida</name><size>Medium</size></basics></character>",
    ] {
        assert_says(
            &refusal(file),
            "in PCGen, export it with a stat block sheet",
        );
    }
}

#[test]
fn an_encounter_in_a_fence_is_told_so() {
    let encounter = "[[creature]]\nname = \"Ox\"\nsize = \"large\"\nat = [0, 0]";
    for note in [
        format!("```toml\n{encounter}\n```"),
        format!("Here it is:\n\n~~~\n{encounter}\n~~~\nEnjoy."),
    ] {
        assert_says(&refusal(note), "inside a Markdown fence");
    }
}
