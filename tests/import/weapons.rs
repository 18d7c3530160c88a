//! What an attack's weapon and mode decide: reach, range, touch and the lance.

use armspan::{Attack, Length};

use crate::{creature, row, warning};

fn only(line: &str, text: &str) -> Attack {
    let mut attacks = creature(&[("Size", "Medium"), (line, text)]).attacks;
    assert_eq!(attacks.len(), 1, "{text}");
    attacks.remove(0)
}

#[test]
fn every_core_polearm_is_a_reach_weapon_and_only_one_is_a_lance() {
    for name in ["glaive", "guisarme", "lance", "longspear", "ranseur"] {
        let it = only("Melee", &format!("+1 {name} +5 (1d8)"));
        assert_eq!(
            (it.reach_weapon, it.reach, it.lance),
            (true, None, name == "lance"),
            "{name}"
        );
    }
    assert!(!only("Ranged", "frost lance +5 touch (2d6 cold)").lance);
}

#[test]
fn a_whip_has_no_dead_zone_threatens_nothing_and_provokes() {
    for (size, printed, reach, length, is_guessed) in [
        ("Medium", "", 15, 10, false),
        ("Small", "5 ft. (15 ft. with whip)", 15, 10, false),
        ("Large", "10 ft. (20 ft. with whip)", 20, 10, false),
        ("Large", "10 ft.", 15, 5, true),
        ("Gargantuan", "20 ft.", 20, 0, true),
    ] {
        let imported = row(&[
            ("Size", size),
            ("Reach", printed),
            ("Melee", "mwk whip +5 (1d3)"),
        ]);
        let it = &imported.creatures[0].attacks[0];
        assert_eq!(
            (it.reach, it.length),
            (Some(Length::feet(reach)), Length::feet(length)),
            "{size} {printed}"
        );
        assert_eq!(
            (it.reach_weapon, it.threatens, it.provokes),
            (false, Some(false), Some(true))
        );
        assert_eq!(
            imported
                .warnings
                .iter()
                .any(|it| it.text.contains("a whip with no printed")),
            is_guessed
        );
    }
    let tail = only("Melee", "tail whip +5 (1d6)");
    assert_eq!(
        (tail.reach, tail.threatens, tail.provokes),
        (None, None, None)
    );
}

#[test]
fn a_missile_has_its_weapons_increment() {
    let thrown = [
        ("dagger", 10),
        ("club", 10),
        ("shortspear", 20),
        ("spear", 20),
        ("2 darts", 20),
        ("javelin", 30),
    ];
    let more = [
        ("throwing axe", 10),
        ("light hammer", 20),
        ("starknife", 20),
        ("trident", 10),
        ("bolas", 10),
    ];
    let shot = [
        ("blowgun", 20),
        ("sling", 50),
        ("halfling sling staff", 80),
        ("longbow", 100),
        ("short bow", 60),
    ];
    let composite = [
        ("+1 composite flaming longbow", 110),
        ("comp. shortbow", 70),
    ];
    let crossbows = [
        ("hand crossbow", 30),
        ("light crossbow", 80),
        ("heavy repeating crossbow", 120),
    ];
    for (weapons, is_thrown, while_prone) in [
        (&thrown[..], true, false),
        (&more, true, false),
        (&[("shuriken", 10)], true, true),
        (&shot, false, false),
        (&composite, false, false),
        (&crossbows, false, true),
    ] {
        for &(name, feet) in weapons {
            let it = only("Ranged", &format!("{name} +5 (1d6)"));
            let expected = (true, Some(Length::feet(feet)), is_thrown, while_prone);
            assert_eq!(
                (it.ranged, it.range_increment, it.thrown, it.while_prone),
                expected,
                "{name}"
            );
        }
    }
}

#[test]
fn no_increment_is_guessed() {
    for text in [
        "crossbow +5 (1d8)",
        "rock +5 (1d8)",
        "acid dart +5 touch (1d6 acid)",
        "spines +5 (1d8)",
    ] {
        assert_eq!(only("Ranged", text).range_increment, None, "{text}");
    }
    let dagger = only("Melee", "dagger +5 (1d4)");
    assert_eq!(
        (dagger.ranged, dagger.range_increment, dagger.thrown),
        (false, None, false)
    );
    let imported = row(&[
        ("Size", "Medium"),
        ("Ranged", "spines +5 (1d8, range 90 ft.)"),
    ]);
    assert_eq!(imported.creatures[0].attacks[0].range_increment, None);
    warning(&imported, "may be no increment");
}

#[test]
fn a_printed_increment_wins() {
    for text in [
        "javelin +5 (1d6+1, range 60 ft.)",
        "javelin (range 60 ft.) +5 (1d6+1)",
        "javelin +5 (1d6+1) (range 18 m)",
        "quill +5 (1d6+1; 60-ft. range increment)",
    ] {
        let it = only("Ranged", text);
        assert_eq!(
            (it.range_increment, it.damage),
            (Some(Length::feet(60)), "1d6+1".parse().ok()),
            "{text}"
        );
    }
    let giant = [
        ("Size", "Large"),
        ("Ranged", "rock +5 (1d8)"),
        ("Special Attacks", "rock throwing (140 ft.)"),
    ];
    let rock = &creature(&giant).attacks[0];
    assert_eq!(
        (rock.range_increment, rock.thrown),
        (Some(Length::feet(140)), true)
    );
}

#[test]
fn a_net_is_a_touch_attack_that_goes_ten_feet() {
    let net = only("Ranged", "net +5 (entangle)");
    assert_eq!(
        (net.touch, net.reach, net.threatens, net.provokes),
        (true, Some(Length::feet(10)), Some(false), Some(true))
    );
}

#[test]
fn a_touch_attack_is_known_by_its_mode_or_its_name() {
    for (text, touch, ranged) in [
        ("tongue +5 melee touch (1d4)", true, false),
        ("ray +5 ranged touch (1d6 fire)", true, true),
        ("incorporeal touch +5 (1d6)", true, false),
        ("2 touches +5 (1d6)", true, false),
        ("+1 ghost touch mace +5 (1d6)", false, false),
        ("slam +5 (1d6 plus chilling touch)", false, false),
    ] {
        let it = only("Attack", text);
        assert_eq!((it.touch, it.ranged), (touch, ranged), "{text}");
    }
}

#[test]
fn reach_weapons_of_later_books_are_known_however_they_are_spelt() {
    for name in [
        "bill",
        "dwarven longhammer",
        "elven branched spear",
        "Hammer, Meteor",
        "dorn-dergar",
        "flick-mace",
    ] {
        assert!(
            only("Melee", &format!("{name} +5 (1d8)")).reach_weapon,
            "{name}"
        );
    }
    let chain = only("Melee", "nine-section whip +5 (1d8)");
    assert_eq!((chain.reach, chain.threatens), (None, None));
    assert!(!only("Melee", "hooked lance +5 (1d8)").lance);
    assert!(
        !creature(&[("Size", "Medium animal"), ("Melee", "bill +5 (1d8)")]).attacks[0].reach_weapon
    );
}

#[test]
fn the_hands_hold_one_choice_of_weapon() {
    for (line, stowed) in [
        ("glaive or longsword", "longsword"),
        ("glaive, bite or 2 claws, bite", "claws"),
        ("glaive or khopesh or armor spikes", "khopesh"),
        ("2 slams or +1 khopesh", "+1 khopesh"),
        ("longsword, dagger", ""),
        ("bite or tail slap or feeler", ""),
        ("bite or glaive", ""),
    ] {
        let printed = format!("{line},")
            .replace(',', " +5 (1d6),")
            .replace(" or ", " +5 (1d6) or ");
        let it = creature(&[
            ("Size", "Medium"),
            ("Melee", &printed),
            ("Ranged", "sling +1 (1) or dart +1 (1)"),
        ]);
        let found: Vec<_> = it
            .attacks
            .iter()
            .filter(|attack| !attack.ready)
            .map(|it| it.name.as_str())
            .collect();
        assert_eq!(found.join(", "), stowed, "{line}");
    }
    let single = (
        "Attack",
        "Longsword +5 melee (1d8) or dagger +5 melee (1d4)",
    );
    let full = (
        "Full Attack",
        "Longsword +3 melee (1d8) and dagger +3 melee (1d4)",
    );
    warning(&row(&[("Size", "Medium"), single]), "the first is in hand");
    assert!(
        creature(&[("Size", "Medium"), single, full])
            .attacks
            .iter()
            .all(|attack| attack.ready)
    );
}
