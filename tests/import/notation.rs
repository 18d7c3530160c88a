//! Space, reach, speed and attacks, as books spell them.

use armspan::{Length, Shape, Size};

use crate::{attack, creature, row, warning};

fn feet(length: Option<Length>) -> Option<String> {
    length.map(|length| length.to_string())
}

#[test]
fn every_spelling_of_a_space_is_kept() {
    for text in [
        "2-1/2 ft.",
        "2½",
        "2 ½ feet",
        "2.50",
        "2,5",
        "2 1/2 ft",
        "2–1/2ft.",
        "30 in",
        "0,75 m",
        "2.5,",
        "2.5'",
    ] {
        assert_eq!(
            feet(creature(&[("Size", "Small"), ("Space", text)]).space).unwrap(),
            "2.5 ft",
            "{text}"
        );
    }
}

#[test]
fn the_slash_is_both_fraction_and_separator() {
    for (text, space, reach) in [
        ("2-1/2 ft./0 ft.", "2.5 ft", "0 ft"),
        ("1/2 ft./2-1/2 ft.", "0.5 ft", "2.5 ft"),
        ("2 1/2/0", "2.5 ft", "0 ft"),
        ("1/2/0", "0.5 ft", "0 ft"),
        ("10/15", "10 ft", "15 ft"),
        (
            "10 ft (4 squares). / 20ft. (25 ft. w/horn)",
            "10 ft",
            "20 ft",
        ),
    ] {
        let it = creature(&[("Size", "Medium"), ("Space/Reach", text)]);
        assert_eq!(
            (feet(it.space).unwrap(), feet(it.reach).unwrap()),
            (space.into(), reach.into()),
            "{text}"
        );
    }
}

#[test]
fn each_attack_gets_the_reach_printed_for_it() {
    let melee = "2 hooves +4 (1d4), tail slap +4 (1d6), bite +4 (1d8)";
    for (text, expected) in [
        ("10 (30 with hoof, 20 with tail)", [30, 20, 0]),
        ("10; 15 with bite", [0, 0, 15]),
        ("10 ft., 15 ft. with tail slap", [0, 15, 0]),
        ("10 ft. (15 ft. with bite and hooves)", [15, 0, 15]),
        ("10 ft. (15 ft. with hooves, bite, or tail)", [15, 15, 15]),
        ("10 ft. (20 ft. w/bite)", [0, 0, 20]),
        ("10 ft. (5 ft. with its bite)", [0, 0, 5]),
        ("10 ft. (bite 15 ft., tail 25 ft.)", [0, 25, 15]),
        ("10 ft. (15 ft. bite)", [0, 0, 15]),
        ("15 with bite", [0, 0, 15]),
    ] {
        let it = creature(&[
            ("Size", "Large"),
            ("Space", "10"),
            ("Reach", text),
            ("Melee", melee),
        ]);
        let reaches: Vec<Length> = it
            .attacks
            .iter()
            .map(|attack| attack.reach.unwrap_or_default())
            .collect();
        assert_eq!(
            (reaches, it.reach),
            (expected.map(Length::feet).to_vec(), None),
            "{text}"
        );
    }
}

#[test]
fn a_remark_on_reach_is_reported() {
    let imported = row(&[("Size", "Medium"), ("Reach", "10 ft. (when uncoiled)")]);
    assert_eq!(imported.creatures[0].reach, Some(Length::feet(10)));
    warning(&imported, "when uncoiled");
}

#[test]
fn reach_for_an_unlisted_attack_adds_it() {
    let imported = row(&[
        ("Size", "Medium"),
        ("Reach", "5 (15 with tongue)"),
        ("Melee", "bite +1 (1d4)"),
    ]);
    assert_eq!(
        attack(&imported.creatures[0], "tongue").reach,
        Some(Length::feet(15))
    );
    warning(&imported, "not listed");
}

#[test]
fn only_a_polearm_is_a_reach_weapon() {
    for (size, reach, weapon, expected) in [
        ("Medium", "5 (10 with ranseur)", "ranseur", (true, None)),
        (
            "Large",
            "10 (20 with +1 long spear)",
            "+1 longspear",
            (true, None),
        ),
        ("Medium", "5 (15 with glaive)", "glaive", (true, Some(15))),
        ("Medium", "", "glaive", (true, None)),
        ("Medium", "10", "glaive", (true, None)),
        ("Large", "20", "glaive", (true, None)),
        ("Large", "15", "glaive", (false, None)),
        ("Medium", "15", "whip", (false, Some(15))),
        ("Medium", "5 (10 with tongue)", "tongue", (false, Some(10))),
        (
            "Medium",
            "5 (10 with spiked chain)",
            "spiked chain",
            (false, Some(10)),
        ),
        ("Medium", "", "halberd", (false, None)),
    ] {
        let it = creature(&[
            ("Size", size),
            ("Reach", reach),
            ("Melee", &format!("{weapon} +3 (1d8)")),
        ]);
        let weapon = attack(&it, weapon);
        assert_eq!(
            (weapon.reach_weapon, weapon.reach),
            (expected.0, expected.1.map(Length::feet)),
            "{reach}"
        );
    }
}

#[test]
fn reach_tells_the_shape_and_type_only_estimates_it() {
    for (size, kind, reach, expected) in [
        ("Large", "animal", "10", (Some(Shape::Tall), false, None)),
        ("Large", "humanoid", "5", (Some(Shape::Long), false, None)),
        ("Huge", "ooze", "30", (None, false, Some(30))),
        (
            "Small",
            "magical beast",
            "5",
            (Some(Shape::Long), true, None),
        ),
        ("Medium", "fey", "", (None, false, None)),
    ] {
        let it = creature(&[("Size", size), ("Type", kind), ("Reach", reach)]);
        assert_eq!(
            (it.shape, it.shape_estimated, it.reach),
            (expected.0, expected.1, expected.2.map(Length::feet))
        );
    }
}

#[test]
fn a_swarm_has_its_members_size_and_a_ten_foot_space() {
    let it = creature(&[
        ("Size", "Fine vermin (swarm)"),
        ("Melee", "swarm (2d6 plus poison)"),
    ]);
    assert_eq!(
        (it.swarm, it.size, it.space),
        (true, Size::Fine, Some(Length::feet(10)))
    );
}

#[test]
fn speeds_on_land_in_the_air_and_up_a_wall_are_kept_apart() {
    for (text, speed, fly, climb) in [
        ("25 ft. (35 ft. base)", 25, None, None),
        ("20 in armor", 20, None, None),
        ("Swim 45 ft. (9 squares)", 0, None, None),
        (
            "40 ft. (30 ft. in armor), fly 80 ft. (50 ft. in armor)",
            30,
            Some(50),
            None,
        ),
        ("60 ft., fly 80 ft. (50 ft. in armor)", 60, Some(50), None),
        ("fly 80 ft. (50 ft. in armor)", 50, Some(50), None),
        ("10 ft., f ly 60-ft. (good)", 10, Some(60), None),
        ("40 ft., ﬂy 15 ft.", 40, Some(15), None),
        ("fly 40 ft. (perfect)", 40, Some(40), None),
        ("fly 80 ft., land 10 ft.", 10, Some(80), None),
        ("30 ft., Flight (50 feet, Average)", 30, Some(50), None),
        (
            "30 ft. (6 squares), burrow 10 ft., climb 20 ft., fly 60 ft. (poor)",
            30,
            Some(60),
            Some(20),
        ),
        ("30 ft.; spider climb, dragonfly 5", 30, None, None),
        ("12 m", 40, None, None),
        ("9 Meter, fly 18 metres", 30, Some(60), None),
        ("6 squares", 30, None, None),
        ("30 ft. Fly 40 ft. (Poor)", 30, Some(40), None),
        ("50 ft. (35 ft. in armor)", 35, None, None),
        ("30 ft.,  20 ft. in armor", 20, None, None),
        ("30 ft.,  40 ft. base", 30, None, None),
        ("45 ft.,  60 ft. without armor", 45, None, None),
        (
            "30 ft. (in armor: 20 ft.), climb 10 ft.",
            20,
            None,
            Some(10),
        ),
        (
            "30 ft., climb 20 ft. (20 ft. with armor)",
            20,
            None,
            Some(20),
        ),
        (
            "30 ft., fly 60 ft. (good); 20 ft., fly 40 ft. in armor",
            20,
            Some(40),
            None,
        ),
        (
            "40 ft., fly 30 ft. (clumsy) (30 ft., fly 20 ft. [clumsy] in armor)",
            30,
            Some(20),
            None,
        ),
        (
            "30 ft. (6 squares), fly 20 ft. (4 squares) in +1 chainmail; base speed 40 ft., fly 30 ft.",
            30,
            Some(20),
            None,
        ),
        (
            "fly 40 ft. (perfect, 60 ft. without armor)",
            40,
            Some(40),
            None,
        ),
    ] {
        let it = creature(&[("Size", "Medium"), ("Speed", text)]);
        let expected = (
            Length::feet(speed),
            fly.map(Length::feet),
            climb.map(Length::feet),
            fly.is_some(),
        );
        assert_eq!(
            (it.speed, it.fly_speed, it.climb_speed, it.flies),
            expected,
            "{text}"
        );
    }
}

#[test]
fn attacks_are_read_in_full() {
    for (text, expected) in [
        (
            "+2 keen axe +14/+9 (1d8+6/19–20/×3 plus 1d6 fire)",
            "+2 keen axe 14 1d8+6 + 1d6 fire",
        ),
        ("Huge +1 oar +9 melee (2d6 + 4)", "huge +1 oar 9 2d6+4"),
        ("Sling (+2 Str bonus) –1 ranged (1d4+2)", "sling -1 1d4+2"),
        (
            "2 claws +3 (1d4 and 1d4 cold), nip+2(1)",
            "claws 3 1d4 + 1d4 cold; nip 2 1",
        ),
        (
            "peck +3 (1d4) or2 wings +1 (1d3) orhook +2 (1d6)",
            "peck 3 1d4; wings 1 1d3; hook 2 1d6",
        ),
        ("1d4+1 spines + 6 melee* (1d6+1*)", "spines 6 1d6+1"),
        (
            "sting +5 (1d4 plus 1d3 Con damage, 2 bleed, and grab)",
            "sting 5 1d4",
        ),
        ("chill +4 melee touch (1d6 Str)", "chill 4 "),
        (
            "+6 touch (3d6 negative energy; DC 14)",
            "touch 6 3d6 negative energy",
        ),
        ("brand +4 (1d8+2+1d6 fire)", "brand 4 1d8+2 + 1d6 fire"),
        (
            "2 hooks +7 1d6+3, kick +2 (1d4",
            "hooks 7 1d6+3; kick 2 1d4",
        ),
        ("kukriUE +3 (1d4), CLAW +1 (1)", "kukri 3 1d4; claw 1 1"),
        ("2 fins +9 each (1d6+6)", "fins 9 1d6+6"),
        (
            "Claw x2 (Raider) +6 x2 (1d6+1/20/x2) and Sword, Bastard +5 (1d10)",
            "claw 6 1d6+1; sword, bastard 5 1d10",
        ),
        (
            "+1 Longbow, Comp. (Str +2) +5 (1d8+3)",
            "+1 longbow, comp. 5 1d8+3",
        ),
        (
            "axe (two handed) +7 ((two handed) 1d12+4/x3)",
            "axe 7 1d12+4",
        ),
        ("sling +6 (1d4), within 30 ft. +7 (1d4+1)", "sling 6 1d4"),
        (
            "mwk _[[items/Glaive|glaive]]_ +5 (1d10), [[items/Sap]] +1 (1d6)",
            "mwk glaive 5 1d10; sap 1 1d6",
        ),
        (
            "[i]+1 mace[/i] +5 (1d8), [dagger](https://example.org/a_(b)) \\+2 (1d4)",
            "+1 mace 5 1d8; dagger 2 1d4",
        ),
        (
            "rod +8 (1d6+4), rod +8 (1d6+2)",
            "rod 8 1d6+4; rod 2 8 1d6+2",
        ),
    ] {
        let imported = row(&[("Size", "Medium"), ("Melee", text)]);
        let shown = imported.creatures[0].attacks.iter().map(|attack| {
            let damage = attack
                .damage
                .as_ref()
                .map(ToString::to_string)
                .unwrap_or_default();
            format!(
                "{} {} {damage}",
                attack.name,
                attack.bonus_before_size.unwrap()
            )
        });
        assert_eq!(shown.collect::<Vec<_>>().join("; "), expected);
        assert!(
            imported.warnings.iter().all(|it| !it.text.contains("read")),
            "{text}: {:?}",
            imported.warnings
        );
    }
}

#[test]
fn damage_that_applies_only_sometimes_is_reported_and_not_added() {
    let imported = row(&[
        ("Size", "Medium"),
        ("Melee", "mace +5 (1d8 plus 2d6 holy vs. undead)"),
    ]);
    assert_eq!(imported.creatures[0].attacks[0].damage, "1d8".parse().ok());
    warning(&imported, "only in part");
}

#[test]
fn a_creature_whose_ac_has_no_armor_is_not_slowed_by_it() {
    let speed = |ac: &str| {
        creature(&[
            ("Size", "Small"),
            ("AC", ac),
            ("Speed", "20 ft. (15 ft. in armor)"),
        ])
        .speed
    };
    assert_eq!(
        ["13 (+2 Dex, +1 size)", "15 (+4 armor, +1 size)", "15"].map(speed),
        [20, 15, 15].map(Length::feet)
    );
}

#[test]
fn a_space_with_two_sides_is_reported_if_they_differ() {
    let is_reported = |text: &str| {
        row(&[("Size", "Large"), ("Space", text)])
            .warnings
            .iter()
            .any(|it| it.text.contains("remark on space"))
    };
    assert_eq!(
        ["10 ft. by 10 ft.", "5 ft. by 10 ft."].map(is_reported),
        [false, true]
    );
}

#[test]
fn a_unit_that_is_not_known_never_passes_for_feet() {
    for text in ["9 Metern", "10 yards", "6 hexes, fly 12 hexes", "9 mètres"] {
        let imported = row(&[("Size", "Medium"), ("Speed", text), ("Reach", text)]);
        assert_eq!(
            (imported.creatures[0].speed, imported.creatures[0].reach),
            (Length::feet(30), None),
            "{text}"
        );
        warning(&imported, "speed could not be read");
        warning(&imported, "reach could not be read");
    }
    warning(
        &row(&[("Size", "Medium"), ("Speed", "9 Schritt")]),
        "speed could not be read",
    );
}

#[test]
fn reach_finds_an_attack_by_its_limb() {
    let melee = "bite +4 (1d8), gore +4 (1d8), sting +4 (1d6)";
    for (limb, expected) in [
        ("tail", "sting"),
        ("stinger", "sting"),
        ("neck", "bite"),
        ("horns", "gore"),
    ] {
        let it = creature(&[
            ("Size", "Large"),
            ("Reach", &format!("5 ft. (15 ft. with {limb})")),
            ("Melee", melee),
        ]);
        let far: Vec<_> = it
            .attacks
            .iter()
            .filter(|attack| attack.reach.is_some())
            .map(|it| &it.name)
            .collect();
        assert_eq!(
            (far, it.attacks.len()),
            (vec![&expected.to_owned()], 3),
            "{limb}"
        );
    }
    let it = creature(&[
        ("Size", "Large"),
        ("Reach", "5 (15 with tail)"),
        ("Melee", "tail slap +4 (1), sting +4 (1)"),
    ]);
    assert_eq!(attack(&it, "sting").reach, None);
}

#[test]
fn a_reach_that_holds_only_sometimes_is_no_attack() {
    for remark in [
        "vs. sleepers",
        "when enlarged",
        "with Lunge",
        "with bite while swimming",
        "in giant form",
    ] {
        let imported = row(&[
            ("Size", "Medium"),
            ("Reach", &format!("5 ft. (10 ft. {remark})")),
            ("Melee", "bite +1 (1)"),
        ]);
        assert_eq!(
            imported.creatures[0]
                .attacks
                .iter()
                .map(|it| it.reach)
                .collect::<Vec<_>>(),
            [None],
            "{remark}"
        );
        warning(&imported, "remark on space or reach");
    }
}

#[test]
fn a_plain_reach_that_is_the_polearms_is_not_the_bites() {
    let it = creature(&[
        ("Size", "Medium"),
        ("Reach", "10 ft."),
        ("Melee", "glaive +3 (1d10), bite +1 (1d4)"),
    ]);
    assert_eq!((it.reach, attack(&it, "bite").reach), (None, None));
    assert_eq!(attack(&it, "bite").length, Length::ZERO);
}
