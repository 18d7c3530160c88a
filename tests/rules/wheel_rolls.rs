//! Advantage from size, and behemoths.

use armspan::{ManeuverQuestion, Roll, Rule, Source};

use crate::scene::{Ask, SIZES, duel, sources};

const MANEUVERS: [&str; 8] = [
    "Beat", "Bind", "Block", "Disarm", "Drive", "Grapple", "Shove", "Trip",
];

#[test]
fn a_larger_target_gives_advantage_and_a_smaller_one_disadvantage() {
    for (a, t) in (0..9).flat_map(|a| (0..9).map(move |t| (a, t))) {
        for ranged in [false, true] {
            let attacker = format!("{} 0,0 attacks = [{{ ranged = {ranged} }}]", SIZES[a]);
            let answer = duel("wheel", &attacker, &format!("{} 9,0", SIZES[t])).strike();
            let expected =
                [Roll::Disadvantage, Roll::Normal, Roll::Advantage][(t.cmp(&a) as i8 + 1) as usize];
            assert_eq!(
                (answer.roll, answer.behemoth),
                (expected, a.abs_diff(t) >= 2),
                "{attacker} v {}",
                SIZES[t]
            );
        }
    }
}

#[test]
fn advantage_applies_to_aid_and_not_to_objects() {
    let referee = duel("wheel", "medium 0,0", "large 1,0");
    assert_eq!(referee.asking(|it| it.aid = true).roll, Roll::Advantage);
    assert_eq!(referee.asking(|it| it.object = true).roll, Roll::Normal);
}

#[test]
fn within_one_size_the_rules_are_as_written() {
    let reasons = duel("wheel", "medium 0,0", "large 1,0").strike().reasons;
    assert_eq!(sources(&reasons, Rule::SizeAdvantage), [Source::Written]);
    assert_eq!(sources(&reasons, Rule::DamageScale), [Source::Written]);
    assert_eq!(sources(&reasons, Rule::Behemoth), []);
}

#[test]
fn a_behemoth_fight_is_flagged_and_its_figures_are_rulings() {
    let referee = duel("wheel", "medium 0,0", "huge 1,0");
    let reasons = referee.strike().reasons;
    let trip = referee.tries("trip");
    assert_eq!(sources(&reasons, Rule::Behemoth), [Source::Written]);
    for rule in [Rule::LevelPenalty, Rule::SizeAdvantage, Rule::DamageScale] {
        assert_eq!(sources(&reasons, rule), [Source::Ruling], "{rule}");
    }
    assert!(trip.behemoth && trip.defender.roll == Roll::Advantage);
    assert_eq!(
        sources(&trip.reasons, Rule::ManeuverAdvantage),
        [Source::Ruling]
    );
}

fn rolls(attacker: &str, defender: &str, maneuver: &str) -> [Roll; 2] {
    let answer = duel(
        "wheel",
        &format!("{attacker} 0,0"),
        &format!("{defender} 2,0"),
    )
    .tries(maneuver);
    [answer.attacker.roll, answer.defender.roll]
}

#[test]
fn the_larger_party_has_advantage_in_eight_maneuvers_whoever_starts() {
    for maneuver in MANEUVERS {
        assert_eq!(
            rolls("large", "medium", maneuver),
            [Roll::Advantage, Roll::Normal]
        );
        assert_eq!(
            rolls("medium", "large", maneuver),
            [Roll::Normal, Roll::Advantage]
        );
        assert_eq!(rolls("large", "large", maneuver), [Roll::Normal; 2]);
    }
}

#[test]
fn that_the_smaller_party_rolls_normally_is_a_ruling() {
    let reasons = duel("wheel", "medium 0,0", "large 1,0")
        .tries("shove")
        .reasons;
    assert_eq!(
        sources(&reasons, Rule::ManeuverAdvantage),
        [Source::Written, Source::Ruling]
    );
}

#[test]
fn size_does_nothing_in_other_maneuvers() {
    assert_eq!(rolls("large", "medium", "sunder"), [Roll::Normal; 2]);
}

#[test]
fn a_misspelt_maneuver_is_refused_with_a_suggestion_and_a_blank_one_is_refused() {
    let referee = duel("wheel", "large 0,0", "medium 2,0");
    let refusal = |name| {
        referee
            .maneuver(&ManeuverQuestion::new("A", "T", name))
            .unwrap_err()
            .to_string()
    };
    assert!(refusal("graple").ends_with("did you mean `grapple`?"));
    assert!(refusal(" ").starts_with("name the maneuver"));
}

#[test]
fn a_maneuver_says_whether_the_target_is_in_reach() {
    let in_reach = |x| {
        duel("wheel", "medium 0,0", &format!("medium {x},0"))
            .tries("trip")
            .in_reach
    };
    assert!(in_reach(1) && !in_reach(2));
}
