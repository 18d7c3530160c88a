//! Stat blocks as they arrive from books, web pages and character builders.

use armspan::{AttackQuestion, Creature, Length, Rules, Shape, Size, ThreatQuestion};

use crate::{assert_says, attack, names, only_creature, read, referee, refusal, warning};

pub const LURKER: &str = "Reef Lurker CR 9
XP 6,400
NE Huge aberration (aquatic)
Init +1; Senses darkvision 90 ft.; Perception +12
DEFENSE
AC 22, touch 9, flat-footed 21 (+1 Dex, +13 natural, –2 size)
hp 120 (12d8+66)
Fort +10, Ref +5, Will +9
DR 5/cold iron; Immune cold
OFFENSE
Speed 20 ft., swim 50 ft.
Melee 2 feelers +16 (1d10+9/19–20 plus grab), bite +15 (2d6+9 plus 1d6 acid)
Ranged barb +8 (1d8+9)
Space 15 ft.; Reach 15 ft. (35 ft. with feeler)
Special Attacks swallow whole (2d6 acid, AC 15, hp 12)
STATISTICS
Str 28, Dex 13, Con 21, Int 5, Wis 12, Cha 8
Base Atk +9; CMB +20 (+24 grapple); CMD 31 (35 vs. bull rush, can't be tripped)
Feats Combat Reflexes, Improved Initiative, Power Attack
SQ compression
";

pub const WARDEN: &str = "Toll Warden CR 3
XP 800
LN Medium humanoid (human)
Init +1; Senses Perception +5
AC 17, touch 11, flat-footed 16
Speed 20 ft.
Melee mwk guisarme +8 (2d4+4/×3) or gauntlet +7 (1d3+3)
Space 5 ft.; Reach 5 ft. (10 ft. with guisarme)
Base Atk +4; CMB +7; CMD 18
";

pub const HOUNDS: &str = "Moor Hound
\tMoor Pup\tMoor Hound, Elder
Size/Type:\tTiny Magical Beast\tLarge Magical Beast (Cold)
Hit Dice:\t1d10 (5 hp)\t6d10+18 (51 hp)
Initiative:\t+2\t+1
Speed:\t25 ft. (5 squares)\t50 ft. (10 squares), fly 70 ft. (poor)
Armor Class:\t14 (+2 size, +2 Dex), touch 14\t17 (–1 size, +1 Dex, +7 natural), touch 10
Base Attack/Grapple:\t+1/–9\t+6/+15
Attack:\tBite +5 melee (1d3–2)\tBite +11 melee (1d8+5)
Full Attack:\tBite +5 melee (1d3–2)\t2 bites +9 melee (1d8+5) and tail +5 melee (1d6+2); or spit +6 ranged (2d4 cold)
Space/Reach:\t2-1/2 ft./0 ft.\t10 ft./5 ft. (10 ft. with tail)
Special Qualities:\tScent\tScent, damage reduction 5/silver, low-light vision
Abilities:\tStr 6, Dex 15, Con 10\tStr 20, Dex 12, Con 17
Feats:\tWeapon FinesseB\tAlertness, Combat ReflexesB
Environment:\tCold moors
Challenge Rating:\t1/3\t5
";

#[test]
fn every_figure_of_a_pathfinder_block_is_read() {
    let lurker = only_creature(LURKER);
    assert_eq!(
        (lurker.name.as_str(), lurker.size, lurker.shape),
        ("Reef Lurker", Size::Huge, Some(Shape::Tall))
    );
    assert_eq!(
        (lurker.space, lurker.reach, lurker.speed, lurker.flies),
        (None, None, Length::feet(20), false)
    );
    assert_eq!(
        (lurker.ac_before_size, lurker.maneuver_before_size),
        (Some(24), Some(18))
    );
    assert_eq!(lurker.dr.as_ref().unwrap().to_string(), "5/cold iron");
    let feelers = attack(&lurker, "feelers");
    assert_eq!(
        (feelers.reach, feelers.reach_weapon),
        (Some(Length::feet(35)), false)
    );
    assert_eq!(
        (feelers.length, feelers.length_estimated),
        (Length::feet(20), true)
    );
    assert_eq!(feelers.bonus_before_size, Some(18));
    assert_eq!(
        attack(&lurker, "bite").damage,
        "2d6+9 + 1d6 acid".parse().ok()
    );
    assert!(attack(&lurker, "barb").ranged);
    assert_eq!(lurker.attacks.len(), 3);
}

#[test]
fn under_pf1_printed_ac_and_bonus_come_back() {
    let twins = read(LURKER.to_owned() + "\n" + LURKER);
    let answer = referee(twins, Rules::Pf1, [])
        .attack(&AttackQuestion::new("Reef Lurker", "Reef Lurker 2"))
        .unwrap();
    // +16 against AC 22 hits on a 6.
    assert_eq!(answer.odds.unwrap().hit.percent(), "75%");
}

#[test]
fn a_polearm_has_a_dead_zone_and_no_reach_of_its_own() {
    let warden = only_creature(WARDEN);
    let guisarme = attack(&warden, "mwk guisarme");
    assert_eq!(
        (guisarme.reach_weapon, guisarme.reach, guisarme.length),
        (true, None, Length::feet(6))
    );
    let question = ThreatQuestion::new("Guard");
    let mut guard = Creature::new("Guard", Size::Medium, [20, 20]);
    guard.attacks = warden.attacks;
    assert_eq!(
        referee(read(WARDEN), Rules::Chart, [guard])
            .threat(&question)
            .unwrap()
            .dead_zone
            .len(),
        8
    );
}

#[test]
fn the_layout_of_a_paste_changes_nothing() {
    let ruled = |heading: &str| format!("--------------------\n{heading}\n--------------------");
    let layouts = [
        LURKER.replace('\n', " "),
        LURKER.replace('\n', "\r\n"),
        LURKER.replace('\n', "\r"),
        LURKER.replace('\n', "\n\n"),
        LURKER.replace(' ', "\u{A0}"),
        format!("\u{FEFF}{LURKER}"),
        LURKER.replace("Speed", "Spd").replace("; Reach", ", Reach"),
        LURKER
            .replace(" CR 9", "\tCR 9/MR 2")
            .replace("XP", "Source Book of Reefs pg. 12\nXP"),
        LURKER.replace(" CR 9", "CR 9"),
        LURKER.replace(" CR 9", "\nCR 9"),
        LURKER.replace(" CR 9\nXP 6,400", ""),
        LURKER.replace("NE Huge", "Female reef lurker rogue 2\nNE Huge"),
        LURKER
            .replace("OFFENSE", &ruled("Offense"))
            .replace("STATISTICS", &ruled("Statistics")),
        LURKER
            .replace("AC 22", "**AC** 22")
            .replace("Melee", "**Melee**")
            .replace("Reef", "## Reef"),
        LURKER
            .replace("AC 22", "AC: 22")
            .replace("Melee", "Melee:")
            .replace("Reach", "Reach:"),
        LURKER.replace(
            "Special Attacks",
            "Druid Spells Prepared (CL 3rd)\nSpecial Attacks",
        ),
        format!("Home > Monsters\nIt is a Huge aberration of the reefs.\n\n{LURKER}"),
        format!(
            "{LURKER}SPECIAL ABILITIES\nCall (Su) It summons one\nLarge elemental, with DR 10/magic and Speed 90 ft."
        ),
        LURKER.replace(
            "STATISTICS",
            "TACTICS\nRaging Statistics Str 32, Dex 9; CMB +22; CMD 33\nSTATISTICS",
        ),
        LURKER.replace(
            "STATISTICS",
            "TACTICS\nBase Statistics Unless it rages: AC 24; CMB +11\nSTATISTICS",
        ),
        LURKER.replace(
            "STATISTICS",
            "Base Statistics Init +0; Melee bite +1 (1); Base Atk +1; CMB +1\nSTATISTICS",
        ),
        LURKER.replace(
            "STATISTICS",
            "Unbuffed Statistics Str 9, Dex 9; CMB +1\nSTATISTICS",
        ),
        LURKER.replace(
            "STATISTICS",
            "When not raging, it has CMB +1 and CMD 9.\nSTATISTICS",
        ),
        LURKER.replace("grab), bite", "grab)\nMelee bite"),
        LURKER
            .replace("Reef Lurker", "[size=4][b]Reef Lurker[/b][/size]")
            .replace("AC 22", "[B]AC[/B] 22"),
        LURKER
            .replace("flat-footed", "_[[rules/Flat-Footed|flat-footed]]_")
            .replace("Speed", "__Speed__"),
        LURKER
            .replace("Reef Lurker", "> [!info]- [[Monsters/Reef Lurker]]")
            .replace('\n', "\n> "),
        LURKER
            .replace("\nMelee", "\n- **Melee**")
            .replace("\nSpace", "\n- **Space**"),
        LURKER
            .replace("Speed", "'''Speed'''")
            .replace("bite", "@UUID[Item.a1]{bite}"),
        format!("---\nsize: Small\nspeed: 5\n---\n{LURKER}"),
    ];
    for layout in layouts {
        let imported = read(layout.as_str());
        assert_eq!(imported.creatures, [only_creature(LURKER)], "{layout}");
        assert_eq!(imported.warnings, read(LURKER).warnings, "{layout}");
    }
}

#[test]
fn blocks_of_both_editions_follow_one_another() {
    let imported = read([LURKER, HOUNDS, WARDEN, LURKER].join("\n"));
    assert_eq!(
        names(&imported),
        [
            "Reef Lurker",
            "Moor Pup",
            "Moor Hound, Elder",
            "Toll Warden",
            "Reef Lurker"
        ]
    );
    assert_eq!(imported.creatures[3], only_creature(WARDEN));
    assert_eq!(imported.creatures[1..3], read(HOUNDS).creatures);
}

#[test]
fn a_name_that_shares_a_line_with_the_last_block_is_called_a_guess() {
    let imported = read([WARDEN, LURKER].concat().replace('\n', " "));
    assert_eq!(names(&imported), ["Toll Warden", "Reef Lurker"]);
    warning(&imported, "the name is a guess");
}

#[test]
fn each_column_of_a_three_five_block_is_a_creature() {
    let [pup, elder] = &read(HOUNDS).creatures[..] else {
        panic!("not two creatures")
    };
    assert_eq!(
        (pup.size, pup.space, pup.reach, pup.ac_before_size),
        (Size::Tiny, None, None, Some(12))
    );
    assert_eq!(
        (elder.shape, elder.shape_estimated),
        (Some(Shape::Long), false)
    );
    assert_eq!(
        (elder.speed, elder.fly_speed),
        (Length::feet(50), Some(Length::feet(70)))
    );
    assert_eq!(
        (pup.dr.clone(), elder.dr.clone()),
        (None, "5/silver".parse().ok())
    );
    assert_eq!(
        attack(elder, "bite").bonus_before_size,
        Some(12),
        "the single attack's bonus counts"
    );
    assert_eq!(attack(elder, "tail").reach, Some(Length::feet(10)));
    assert_eq!(
        (attack(elder, "spit").ranged, elder.attacks.len()),
        (true, 3)
    );
}

#[test]
fn grapple_loses_four_for_each_size() {
    let maneuvers: Vec<_> = read(HOUNDS)
        .creatures
        .iter()
        .map(|hound| hound.maneuver_before_size)
        .collect();
    assert_eq!(maneuvers, [Some(-1), Some(11)]);
}

#[test]
fn columns_that_have_lost_their_tabs_are_refused_by_cause() {
    assert_says(&refusal(HOUNDS.replace('\t', " ")), "not set apart by tabs");
}

#[test]
fn an_adventures_run_in_block_is_read() {
    let porter = only_creature(
        "Bog Porter: CR 4; Large giant; HD 5d8+15; hp 37; Init +0; Spd 35 ft.; AC 15, touch 9; Base Atk +3; Grp +13; \
         Atk +8 melee (2d6+9, maul); Space/Reach 10 ft./10 ft.; SQ damage reduction 2/-; AL NE; SV Fort +7",
    );
    assert_eq!(
        (porter.name.as_str(), porter.speed),
        ("Bog Porter", Length::feet(35))
    );
    assert_eq!(
        (porter.maneuver_before_size, porter.dr.clone()),
        (Some(9), "2/-".parse().ok())
    );
    assert_eq!(attack(&porter, "maul").damage, "2d6+9".parse().ok());
}

#[test]
fn a_block_with_a_broken_size_line_is_reported_and_lends_nothing() {
    let imported = read([WARDEN, &LURKER.replace("Huge", "Hugge")].concat());
    assert_eq!(imported.creatures, [only_creature(WARDEN)]);
    assert_says(warning(&imported, "no size line"), "line 13");
}

#[test]
fn what_cannot_be_read_is_reported_with_its_line() {
    let imported = read(LURKER.replace("barb +8 (1d8+9)", "barb (see the text)"));
    assert_says(
        warning(&imported, "only in part"),
        "line 13 (Reef Lurker: `barb (see the text)`)",
    );
}

#[test]
fn another_games_block_is_not_misread() {
    let block = "Hill Oaf\nLarge giant, neutral\nArmor Class 12 (furs)\nHit Points 60 (8d10+16)\nSpeed 35 ft.";
    assert_says(&refusal(block), "5th edition");
}

#[test]
fn each_weapon_may_have_a_label_of_its_own() {
    let block = WARDEN.replace(
        " or gauntlet",
        "\nRanged dart +5 (1d4)\nRanged sling +5 (1d4)\nMelee gauntlet",
    );
    let warden = only_creature(&(block + "Melee training lets it strike at +20 (1d4)."));
    let attacks: Vec<_> = warden
        .attacks
        .iter()
        .map(|attack| (attack.name.as_str(), attack.ready))
        .collect();
    assert_eq!(
        attacks,
        [
            ("mwk guisarme", true),
            ("gauntlet", false),
            ("dart", true),
            ("sling", true)
        ]
    );
}

#[test]
fn grapple_is_read_in_any_layout() {
    for line in [
        "Base Atk +4; Grapple +7",
        "BAB/Grp +4/+7",
        "Base Atk/Grapple: +4/+7",
    ] {
        let block = WARDEN.replace("Base Atk +4; CMB +7; CMD 18", line);
        assert_eq!(
            only_creature(&block).maneuver_before_size,
            Some(7),
            "{line}"
        );
    }
}
