//! Exact odds, against every way that the dice can fall.

use armspan::{Odds, Rule, Source};
use proptest::prelude::*;

use crate::scene::{Ask, SIZES, duel, seeded, sources};

/// A shot, so that reach plays no part.
fn odds(
    rules: &str,
    [attacker, target]: [&str; 2],
    [bonus, ac, dr]: [i64; 3],
    damage: &str,
) -> Odds {
    let attack = format!(
        "attacks = [{{ ranged = true, bonus_before_size = {bonus}, damage = '{damage}' }}]"
    );
    let target = format!("{target} 9,0 ac_before_size = {ac}, dr = {dr}");
    duel(rules, &format!("{attacker} 0,0 {attack}"), &target)
        .strike()
        .odds
        .unwrap()
}

fn is_close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-10 * b.abs().max(1.0)
}

/// Over all 400 pairs of d20s. `gap` is how many sizes larger the target is.
fn chance(bonus: i64, ac: i64, gap: i64) -> f64 {
    let kept = |(a, b): (i64, i64)| [a.min(b), a, a.max(b)][(gap.signum() + 1) as usize];
    let pairs = (1..=20).flat_map(|a| (1..=20).map(move |b| (a, b)));
    pairs
        .map(kept)
        .filter(|&face| face == 20 || (face > 1 && face + bonus >= ac))
        .count() as f64
        / 400.0
}

fn every_roll(count: i64, sides: i64, modifier: i64) -> Vec<i64> {
    (0..count).fold(vec![modifier], |totals, _| {
        totals
            .iter()
            .flat_map(|sum| (1..=sides).map(move |face| sum + face))
            .collect()
    })
}

fn mean(rolls: &[i64], outcome: impl Fn(i64) -> f64) -> f64 {
    rolls.iter().map(|&roll| outcome(roll)).sum::<f64>() / rolls.len() as f64
}

#[test]
fn meeting_the_ac_hits_and_natural_ones_and_twenties_overrule_it() {
    let hit = |bonus, ac| {
        odds("chart", ["medium"; 2], [bonus, ac, 0], "1")
            .hit
            .percent()
    };
    assert_eq!(
        [hit(5, 15), hit(100, 10), hit(0, 100)],
        ["55%", "95%", "5%"]
    );
}

#[test]
fn advantage_is_the_better_of_two_dice_and_disadvantage_the_worse() {
    let hit = |target| {
        odds("wheel", ["medium", target], [0, 11, 0], "1")
            .hit
            .percent()
    };
    assert_eq!(
        [hit("small"), hit("medium"), hit("large")],
        ["25%", "50%", "75%"]
    );
}

#[test]
fn what_advantage_means_is_a_ruling() {
    let cited = |size| {
        let referee = duel(
            "wheel",
            "medium 0,0 attacks = [{ bonus_before_size = 0 }]",
            &format!("{size} 1,0 ac_before_size = 9"),
        );
        sources(&referee.strike().reasons, Rule::Odds)
    };
    assert_eq!(
        [cited("medium"), cited("large")],
        [[Source::Pathfinder], [Source::Ruling]]
    );
}

#[test]
fn reduction_and_scaling_apply_to_each_roll_and_not_to_the_mean() {
    // A d6 less 3 is 0 0 0 1 2 3, which halves to 0 0 0 0 1 1. The attack hits three times in four.
    let found = odds("wheel", ["medium", "large"], [0, 11, 3], "1d6");
    assert_eq!(found.mean_damage.unwrap().to_string(), "0.25");
}

#[test]
fn the_largest_dice_are_exact() {
    // Half of all totals are odd, and each of those loses a half when it is halved.
    let halved = odds("wheel", ["medium", "large"], [0, 11, 0], "100d100");
    assert!(is_close(
        halved.mean_damage.unwrap().as_f64(),
        0.75 * (5050.0 / 2.0 - 0.25)
    ));
    let doubled = odds("wheel", ["colossal", "fine"], [0, 11, 50], "100d100+100000");
    assert!(is_close(
        doubled.mean_damage.unwrap().as_f64(),
        0.25 * 256.0 * 105_000.0
    ));
}

#[test]
fn there_are_no_odds_without_the_numbers_or_out_of_reach() {
    let odds = |attack: &str, target| {
        duel(
            "chart",
            &format!("medium 0,0 attacks = [{{ {attack} }}]"),
            target,
        )
        .strike()
        .odds
    };
    assert!(odds("", "medium 1,0 ac_before_size = 9").is_none());
    assert!(odds("bonus_before_size = 1", "medium 1,0").is_none());
    assert!(odds("bonus_before_size = 1", "medium 2,0 ac_before_size = 9").is_none());
    assert!(
        odds("bonus_before_size = 1", "medium 1,0 ac_before_size = 9")
            .unwrap()
            .mean_damage
            .is_none()
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn odds_agree_with_rolling_every_die(
        (wheel, attacker, target) in (any::<bool>(), 0..9_i64, 0..9_i64),
        (bonus, ac, dr) in (-5..20_i64, 5..35_i64, 0..12_i64),
        (count, sides, modifier) in (1..=3_i64, 1..=10_i64, -6..9_i64),
        (extra, fire, fire_modifier) in (1..=6_i64, 1..=6_i64, -3..3_i64),
    ) {
        let damage = format!("{count}d{sides}{modifier:+} + 2d{fire}{fire_modifier:+} fire + 1d{extra} slashing");
        let sizes = [attacker, target].map(|size| SIZES[size as usize]);
        let found = odds(if wheel { "wheel" } else { "chart" }, sizes, [bonus, ac, dr], &damage);

        let gap = if wheel { target - attacker } else { 0 };
        let hit = if wheel { chance(bonus, ac, gap) } else { chance(bonus + 4 - attacker, ac + 4 - target, 0) };
        let physical: Vec<i64> = (1..=extra).flat_map(|face| every_roll(count, sides, modifier + face)).collect();
        let least = i64::from(!wheel);
        let of_a_hit = mean(&physical, |roll| ((roll.max(least) - dr).max(0) as f64 * 0.5_f64.powi(gap as i32)).floor())
            + mean(&every_roll(2, fire, fire_modifier), |roll| roll.max(0) as f64);
        prop_assert!(is_close(found.hit.as_f64(), hit), "{found:?}, expected {hit}");
        prop_assert!(is_close(found.mean_damage.unwrap().as_f64(), hit * of_a_hit));
    }
}
