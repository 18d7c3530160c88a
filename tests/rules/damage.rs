//! Damage reduction and scaling, for a total that has been rolled.

use armspan::{AttackAnswer, AttackQuestion, Rule, Source};

use crate::scene::{Ask, SIZES, duel, sources};

fn blow(head: &str, target: &str, dr: i32, total: &str) -> AttackAnswer {
    duel(
        head,
        "medium 0,0 attacks = [{ length = 5 }]",
        &format!("{target} 1,0 dr = {dr}"),
    )
    .asking(|it| it.damage = Some(total.parse().unwrap()))
}

fn dealt(head: &str, target: &str, dr: i32, total: &str) -> u64 {
    blow(head, target, dr, total).damage.unwrap().dealt
}

#[test]
fn damage_halves_for_each_size_up_and_doubles_for_each_size_down() {
    assert_eq!(
        SIZES.map(|target| dealt("wheel", target, 0, "48")),
        [768, 384, 192, 96, 48, 24, 12, 6, 3]
    );
}

#[test]
fn reduction_comes_off_before_scaling() {
    assert_eq!(
        (
            dealt("wheel", "large", 5, "13"),
            dealt("wheel", "small", 5, "13")
        ),
        (4, 16)
    );
    assert_eq!(
        sources(&blow("wheel", "large", 5, "13").reasons, Rule::DamageScale),
        [Source::Written]
    );
}

#[test]
fn reduction_stops_at_zero() {
    assert_eq!(dealt("wheel", "small", 10, "3 + 4 fire"), 4);
}

#[test]
fn physical_damage_is_rounded_down_once_and_may_come_to_nothing() {
    assert_eq!(dealt("wheel", "large", 0, "3 slashing + 3 piercing"), 3);
    assert_eq!(
        (
            dealt("wheel", "large", 0, "7"),
            dealt("wheel", "large", 0, "1")
        ),
        (3, 0)
    );
    assert_eq!(
        sources(&blow("wheel", "large", 0, "7").reasons, Rule::DamageScale),
        [Source::Ruling]
    );
}

#[test]
fn a_house_minimum_holds_only_for_damage_that_beat_reduction() {
    let head = "wheel house.minimum_damage = 1";
    assert_eq!(
        (dealt(head, "large", 5, "6"), dealt(head, "large", 5, "5")),
        (1, 0)
    );
}

#[test]
fn only_physical_damage_is_reduced_or_scaled() {
    for kind in [
        "",
        "bludgeoning",
        "piercing",
        "slashing",
        "piercing and slashing",
    ] {
        assert_eq!(
            dealt("wheel", "large", 2, &format!("10 {kind}")),
            4,
            "{kind}"
        );
    }
    let fire = blow("wheel", "large", 2, "10 + 10 fire");
    assert_eq!(fire.damage.unwrap().dealt, 14);
    assert_eq!(
        sources(&fire.reasons, Rule::DamageScale),
        [Source::Written, Source::Ruling]
    );
}

#[test]
fn chart_and_pf1_reduce_and_do_not_scale() {
    for rules in ["chart", "pf1"] {
        assert_eq!(
            (dealt(rules, "huge", 5, "13"), dealt(rules, "tiny", 5, "13")),
            (8, 8)
        );
        assert_eq!(
            sources(&blow(rules, "huge", 5, "13").reasons, Rule::DamageScale),
            [Source::Ruling]
        );
    }
}

#[test]
fn an_attack_that_overcomes_reduction_is_still_scaled() {
    let referee = duel("wheel", "medium 0,0", "large 1,0 dr = '5/silver'");
    let answer = referee.asking(|it| (it.damage, it.ignore_dr) = ("12".parse().ok(), true));
    assert_eq!(answer.damage.unwrap().dealt, 6);
}

#[test]
fn dice_are_not_a_rolled_total() {
    let mut question = AttackQuestion::new("A", "T");
    question.damage = "2d6".parse().ok();
    assert!(
        duel("wheel", "medium 0,0", "large 1,0")
            .attack(&question)
            .unwrap_err()
            .to_string()
            .contains("has dice")
    );
}
