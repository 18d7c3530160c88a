//! Markdown tables with a row for each figure.

use crate::stat_blocks::{HOUNDS, WARDEN};
use crate::{assert_says, names, only_creature, read, refusal};

const ROWS: &str = "| Size/Type | Medium/Humanoid |
| Hit Dice | 2d8+2 (11 hp) |
| Speed | 20 ft. |
| Armor Class | 17, touch 11, flat-footed 16 |
| CMB | 7 |
| CMD | 18 |
| Melee | mwk guisarme +8 (2d4+4/×3) or gauntlet +7 (1d3+3) |
| Space/Reach | 5ft/5ft |
";

#[test]
fn a_table_gives_what_its_stat_block_does() {
    let titled = format!("| Toll Warden | |\n|---|---|\n{ROWS}");
    for table in [
        titled.replace("| Toll", "| Creature: Toll"),
        titled.replace("Toll Warden | |", "| Toll Warden |"),
        titled.replace("Toll Warden | |", "Toll Warden | CR 3 |"),
        titled.replace("Toll Warden | |", "Name | Toll Warden |"),
        titled
            .replace("Speed |", "**Speed:** |")
            .replace("guisarme", "[[Arms/Glaive\\|guisarme]]"),
        titled.replace("Speed | 20 ft.", "Speed (m) | 6"),
        titled.replace(
            "Size/Type | Medium/Humanoid",
            "Type | humanoid |\n| Size | Medium",
        ),
        titled.replace("Size/Type", "Type"),
        titled.replace("7 |\n| CMD", "7 | CMD"),
        titled.replace(
            "| Melee",
            "\n## Offense\n| Stat | Value |\n|:-|:-|\n| Melee",
        ),
        titled.replace("\n| ", "\n").replace(" |\n", "\n"),
        titled.replace(
            "| Size/Type | Medium/Humanoid |\n| Hit Dice | 2d8+2 (11 hp) |",
            "| LN Medium humanoid | |",
        ),
        format!("# Toll Warden\nHe takes a coin from all.\n\n| Stat | Value |\n|---|---|\n{ROWS}"),
        format!("# Toll Warden\n| | |\n|---|---|\n| CR | 3 |\n{ROWS}"),
        format!("| Size | Medium |\n|---|---|\n| Home | Bridges |\n\n{WARDEN}"),
    ] {
        assert_eq!(only_creature(&table), only_creature(WARDEN), "{table}");
    }
}

#[test]
fn tables_and_stat_blocks_keep_their_order() {
    let text = format!(
        "# One\n{ROWS}\n{WARDEN}\n# Two\n{ROWS}\n| Name | Three |\n{ROWS}| Name | Four |\n{ROWS}"
    );
    assert_eq!(
        names(&read(text)),
        ["One", "Toll Warden", "Two", "Three", "Four"]
    );
}

#[test]
fn each_column_is_a_creature() {
    let rows = HOUNDS
        .lines()
        .skip(1)
        .map(|line| format!("| {} |", line.replace('\t', " | ")));
    assert_eq!(
        read(rows.collect::<Vec<_>>().join("\n")).creatures,
        read(HOUNDS).creatures
    );
}

#[test]
fn too_many_columns_are_refused_by_name() {
    assert_says(
        &refusal(ROWS.replace("Medium/Humanoid |", &"Medium |".repeat(51))),
        "limit of 50 creatures",
    );
}

#[test]
fn the_source_of_a_mediawiki_table_is_read() {
    let source = "{| class=\"wikitable\"\n|+ Bog Ogre\n|-\n! style=\"width: 9em\" | [[SRD:Size|Size/Type]]:\n| Large Giant\n\
                  |-\n| '''Speed''' || 40 ft.\n|-\n! Space/Reach:\n| 10 ft./15 ft.\n|}";
    let ogre = only_creature(
        "Name,Size,Type,Speed,Space/Reach\nBog Ogre,Large,Giant,40 ft.,10 ft./15 ft.",
    );
    assert_eq!(only_creature(source), ogre);
    assert_eq!(
        only_creature(&source.replace("|+", "|-\n! colspan=2 |")),
        ogre
    );
}
