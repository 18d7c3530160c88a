//! Stat blocks inside web pages and notes, and as PDFs give them up.

use armspan::Trait;

use crate::stat_blocks::{HOUNDS, LURKER, WARDEN};
use crate::{assert_says, attack, names, only_creature, read, warning};

const HEAD: &str = "<!DOCTYPE html>\n<html><head><title>Decoy CR 1</title>\n\
    <script>if (a<b) say('N Small fey Init +9');</script><style>b > i {}</style>\n\
    <meta content=\"It says <i>no</i>\"></head>\n<body><!-- Old CR 2\nN Tiny fey Init +1 --><h1>Reefs</h1><i>It is wet.</i>";

#[test]
fn a_page_gives_what_its_text_does() {
    let paragraphs = LURKER.replace('\n', "</p><p class=\"line\">");
    let broken = LURKER.replacen('\n', "</h2>", 1).replace('\n', "<br />");
    for body in [
        format!("<p>{paragraphs}</p>"),
        format!("<h2>{broken}"),
        format!("<H2>{}", broken.replace("Reef Lurker", "Reef\n\t\tLurker")),
        format!("<table><tr><td>\n\t<h2>{broken}</td></tr></table>"),
        format!("<pre>{LURKER}</pre>"),
        format!("<h2>{}", broken.replace("Melee ", "<b>Melee</b>")),
        format!(
            "<h2>{}",
            broken.replace("feelers", "<a href=\"a\nb\">feeler</a>s<sup>UM</sup>")
        ),
        format!(
            "<h2>{}",
            broken
                .replace('–', "&ndash;")
                .replace(" ft", "&#xA0;ft")
                .replace('\'', "&rsquo;")
        ),
    ] {
        let page = format!("{HEAD}{body}</body></html>");
        assert_eq!(only_creature(&page), only_creature(LURKER), "{page}");
    }
}

#[test]
fn the_cells_of_a_pages_table_are_columns() {
    let rows = HOUNDS.split_once('\n').unwrap().1;
    let rows = rows
        .replace('\t', "</td>\n\t\t<td>")
        .replace(">\n", ">\r")
        .replace('\n', "</td></tr>\n<tr><td>");
    let page = format!("<table><tr><td>{rows}</table>");
    assert_eq!(read(page).creatures, read(HOUNDS).creatures);
}

#[test]
fn a_warning_names_the_line_of_the_file_and_not_of_its_text() {
    let block = WARDEN
        .replace("+7 (1d3+3)", "(see below)")
        .replace('\n', "<br>");
    let imported = read(format!("<html>\n<!--\n\n-->\n<p>{block}"));
    assert_says(warning(&imported, "only in part"), "line 5 (Toll Warden");
}

#[test]
fn a_stray_angle_bracket_hides_nothing() {
    for stray in ["<b and more", "<level"] {
        let block = LURKER.replace("Perception +12", stray);
        assert_eq!(only_creature(&block), only_creature(LURKER));
        let quoted = block.replace('\n', "\n> ");
        assert_eq!(only_creature(&quoted), only_creature(LURKER));
    }
}

#[test]
fn a_wrapped_figure_is_no_list() {
    let block = WARDEN.replace("(1d3+3)", "(1d3\n- 1)");
    assert_eq!(
        attack(&only_creature(&block), "gauntlet").damage,
        "1d3-1".parse().ok()
    );
}

#[test]
fn damage_reduction_ends_with_its_line() {
    for (printed, expected) in [
        ("5/magic\n\n##### Offense", "5/magic"),
        ("5/magic\n## Lore of the toll", "5/magic"),
        ("5/magic ##### Offense", "5/magic"),
        ("15/&#151;##### Offense", "15/-"),
        ("5/magic\nFast Healing 2", "5/magic"),
        ("5/cold\niron and\nGood", "5/cold iron and Good"),
        ("15/&#151;; Immune cold", "15/-"),
        ("15/&#x2014;", "15/-"),
        ("15/&mdash", "15/-"),
    ] {
        let block = WARDEN.replace("Speed", &format!("DR {printed}\nSpeed"));
        assert_eq!(only_creature(&block).dr, expected.parse().ok(), "{printed}");
    }
}

#[test]
fn attacks_go_on_after_a_blank_line_and_prose_does_not() {
    for link in ["\n\nor ", " or\n\n", "\n \nOr ", "\n\n\n\nor\n\n"] {
        assert_eq!(
            only_creature(&WARDEN.replace(" or ", link)),
            only_creature(WARDEN),
            "{link:?}"
        );
    }
    let count = |more: &str| {
        only_creature(&WARDEN.replace("\nSpace", &format!("\n\n{more}\nSpace")))
            .attacks
            .len()
    };
    assert_eq!(
        ["2 kicks +3 (1d4)", "Kick +3 (1d4)", "He fights dirty."].map(count),
        [3, 3, 2]
    );
}

#[test]
fn split_ligatures_are_mended_and_whole_words_kept_apart() {
    let block = WARDEN.replace(
        "mwk guisarme +8 (2d4+4/×3)",
        "f lail +8 (1d8 plus 1d6 f ire), dwarf longhammer +1 (1)",
    );
    let it = only_creature(&format!(
        "{block}Feats Combat Reﬂ exes, Outf lank\nImmune f lanking"
    ));
    assert_eq!(
        it.traits,
        [Trait::CombatReflexes, Trait::Outflank, Trait::Unflankable]
    );
    assert_eq!(attack(&it, "flail").damage, "1d8 + 1d6 fire".parse().ok());
    assert!(attack(&it, "dwarf longhammer").reach_weapon);
}

#[test]
fn no_part_of_an_alignment_is_a_name() {
    for alignment in [
        "NG or NE",
        "LG, NG, or CG",
        "CE/NE",
        "Lawful evil",
        "N (see below)",
    ] {
        let block = WARDEN.replace(" CR 3\nXP 800", "").replace("LN", alignment);
        assert_eq!(names(&read(block)), ["Toll Warden"], "{alignment}");
    }
}
