//! Combat Manager's XML.

use armspan::{Length, Trait};

use crate::{creature, names, only_creature, read, warning};

fn monster(inside: &str) -> String {
    format!("<Monster><Name>It</Name><Size>Large</Size>{inside}</Monster>")
}

fn bestiary(monsters: &str) -> String {
    format!(
        "\u{FEFF}<?xml version=\"1.0\"?>\r\n<ArrayOfMonster xmlns:xsi=\"x\">{monsters}</ArrayOfMonster>"
    )
}

#[test]
fn a_monster_is_the_row_with_the_same_values() {
    let cells = [
        ("Size", "Large"),
        ("SubType", "(incorporeal)"),
        ("AC", "15, touch 10, flat-footed 14"),
        ("Speed", "20 ft., swim 20 ft."),
        ("Melee", "bite +6 (2d6+6), tongue +6 (grab)"),
        ("Ranged", "javelin +2 (1d8)"),
        ("Space", "10 ft."),
        ("Reach", "5 ft. (15 ft. with tongue)"),
        ("CMB", "+8 (+12 grapple)"),
        ("CMD", "19"),
        ("DR", "5/magic"),
        ("Feats", "Combat Reflexes"),
    ];
    let elements = cells
        .map(|(name, text)| format!("<{name}>{text}</{name}>"))
        .concat();
    let monster = monster(&format!("{elements}<Fly>1</Fly><Climb>1</Climb>"));
    for file in [
        bestiary(&monster),
        format!("<ExportData><Spells/><Monsters>{monster}</Monsters></ExportData>"),
    ] {
        assert_eq!(only_creature(&file), creature(&cells));
    }
}

#[test]
fn dexterity_and_a_second_speed_are_found() {
    let inside = "<AbilitiyScores>Str 20, Dex 15, Con 9</AbilitiyScores><Speed>40 ft.</Speed><Speed_Mod>fly 60 ft.</Speed_Mod>";
    let it = only_creature(&bestiary(&monster(inside)));
    assert_eq!(
        (it.dex_modifier, it.speed, it.fly_speed),
        (Some(2), Length::feet(40), Some(Length::feet(60)))
    );
}

#[test]
fn a_character_has_its_own_name_and_side() {
    let character = |name, is_monster| {
        format!(
            "<Character><Name>{name}</Name><IsMonster>{is_monster}</IsMonster>{}</Character>",
            monster("")
        )
    };
    let both = character("Ida", false) + &character("Ox 2", true);
    for text in [
        format!("<ArrayOfCharacter>{both}</ArrayOfCharacter>"),
        format!("<CombatState><Round>2</Round><Characters>{both}</Characters></CombatState>"),
    ] {
        let file = read(text);
        assert_eq!(names(&file), ["Ida", "Ox 2"]);
        assert!(
            file.creatures
                .iter()
                .map(|it| it.side.as_deref())
                .eq([Some("party"), Some("monsters")])
        );
    }
}

#[test]
fn edited_numbers_win_over_the_text_that_they_came_from() {
    let numbers = "<FullAC>15</FullAC><TouchAC>11</TouchAC><FlatFootedAC>13</FlatFootedAC><CMB_Numeric>0</CMB_Numeric>\
                   <CMD_Numeric>20</CMD_Numeric><Dexterity>14</Dexterity><FeatsList><string>Gang Up</string></FeatsList>";
    let figures = |inside: &str| {
        let it = only_creature(&bestiary(&monster(inside)));
        let armor = [
            it.ac_before_size,
            it.touch_ac_before_size,
            it.flat_footed_ac_before_size,
        ];
        (
            armor,
            [
                it.maneuver_before_size,
                it.maneuver_defense_before_size,
                it.dex_modifier,
            ],
            it.traits,
        )
    };
    assert_eq!(
        figures(numbers),
        (
            [16, 12, 14].map(Some),
            [-1, 19, 2].map(Some),
            vec![Trait::GangUp]
        )
    );
    let (armor, others, _) = figures(&format!(
        "{numbers}<AC>20, touch 9, flat-footed</AC><CMB>-</CMB><CMD>-</CMD><AbilitiyScores>Dex 8</AbilitiyScores>"
    ));
    assert_eq!(
        (armor, others),
        ([16, 12, 14].map(Some), [None, None, Some(2)])
    );
    let unset = "<FullAC>0</FullAC><TouchAC>0</TouchAC><CMB_Numeric>0</CMB_Numeric><Dexterity xsi:nil=\"true\"/>";
    assert_eq!(figures(unset), ([None; 3], [None; 3], vec![]));
}

#[test]
fn a_bad_monster_is_placed_and_does_not_lose_the_rest() {
    let file = read(bestiary(&format!(
        "{}\n<Monster><Name>Blur</Name></Monster>",
        monster("")
    )));
    assert_eq!(names(&file), ["It"]);
    assert!(warning(&file, "no size").contains("line 3 (Blur"));
}
