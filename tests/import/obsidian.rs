//! Notes for Fantasy Statblocks.

use armspan::{Length, Size};

use crate::{assert_says, creature, names, only_creature, read, refusal, warning};

const KEYS: &str = "name: It\nsize: Large\ntype: dragon\nAC: 20, touch 10, flat-footed 19 (dex +1)\nDR: None\n\
    speed: 40 ft.\nmelee: bite +12 (2d6+7/×3)\nspecial_abilities:\n  - name: Roar (Su)\n    desc: It says: \u{8}\"no\n\
    Ranged: weapons fail near it.\nspace: 10 ft.\nreach: 5 ft. (10 ft. with bite)\npf1e_stats: [- (20, if solid), 12, None]\n\
    CMB: 14 (+18 grapple)\nCMD: 25 (can’t be tripped)\nfeats: Combat Reflexes";

fn fence(keys: &str) -> String {
    format!("```statblock\n{keys}\n```\n")
}

#[test]
fn a_fence_or_front_matter_is_the_row_with_the_same_values() {
    let row = creature(&[
        ("Size", "Large dragon"),
        ("AC", "20, touch 10, flat-footed 19"),
        ("Speed", "40 ft."),
        ("Melee", "bite +12 (2d6+7)"),
        ("Space/Reach", "10 ft./5 ft. (10 ft. with bite)"),
        ("Dex", "12"),
        ("CMB", "+14 (+18 grapple)"),
        ("CMD", "25 (can't be tripped)"),
        ("Feats", "Combat Reflexes"),
    ]);
    let fenced = fence(KEYS);
    for note in [
        format!(
            "---\nname: It\nsize: Tiny\nstatblock: inline\n---\n{fenced}```encounter-table\nname: Pack\n```"
        ),
        format!("---\nstatblock: true\n{KEYS}\n---\nProse.").replace('\n', "\r\n"),
        format!(
            "---\nstatblock: true\n{KEYS}\n---\n{}",
            fence("monster: It")
        ),
        format!("> [!note]\n> {}", fenced.replace('\n', "\n> ")),
        fenced.replace("```", "~~~~"),
        format!("```statblock\n{KEYS}"),
    ] {
        assert_eq!(only_creature(&note), row, "{note}");
    }
}

#[test]
fn yaml_as_obsidian_rewrites_it_is_read() {
    let it = only_creature(
        "---\nname: 'Ida''s Ox'\nsize: \"Large\"\nspeed: >-\n  40 ft.,\n  fly 60 ft.\npf1e_stats:\n  - 20\n  - 16\n---",
    );
    assert_eq!(
        (it.name.as_str(), it.size, it.dex_modifier),
        ("Ida's Ox", Size::Large, Some(3))
    );
    assert_eq!(it.fly_speed, Some(Length::feet(60)));
}

#[test]
fn properties_do_not_hide_a_printed_stat_block() {
    let note = "---\ntags: [ox]\nspeed: 40\nsize: big\n---\nOx CR 2\nN Large animal\nInit +0\nMelee gore +7 (1d8+6)";
    assert_eq!(only_creature(note).attacks[0].name, "gore");
}

#[test]
fn what_is_missing_or_borrowed_is_said() {
    let keys = [
        "name: Ox\nsize: Huge\npf1e_stats: [9, None]\nextends: Cow",
        "monster: Yak",
        "name: Imp\nsize: Tiny\nstats: [6]",
    ];
    let file = read(keys.map(fence).concat());
    assert_eq!(
        (names(&file), file.creatures[0].dex_modifier),
        (vec!["Ox"], None)
    );
    assert_says(warning(&file, "borrows from another note"), "Cow");
    assert_says(warning(&file, "the chart's"), "Ox");
    assert_says(warning(&file, "`Yak`"), "not that of Pathfinder 1e");
    assert_says(&refusal(fence("name: Ox")), "no size");
}
