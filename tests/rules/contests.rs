//! The chances of Niche D20 and of 2d10, against every way that both sides' dice can fall.

use armspan::{Odds, Ratio};

use crate::scene::{Ask, duel};

fn attack(head: &str, bonus: i32, ac: i32, keys: [&str; 2]) -> armspan::Referee {
    let attacker = format!(
        "medium 0,0 maneuver_before_size = {bonus}, attacks = [{{ bonus_before_size = {bonus} }}], {}",
        keys[0]
    );
    let target = format!(
        "medium 1,0 ac_before_size = {ac}, maneuver_defense_before_size = {ac}, {}",
        keys[1]
    );
    duel(head, &attacker, &target)
}

fn aid(referee: &armspan::Referee) -> Odds {
    referee.asking(|it| it.aid = true).odds.unwrap()
}

#[track_caller]
fn assert_chance(found: &Ratio, won: usize, all: usize, case: &str) {
    let found = found.as_f64() * all as f64;
    assert!(
        (found - won as f64).abs() < 1e-4,
        "{case}: {found} of {all}, expected {won}"
    );
}

/// Niche D20's list of automatic hits and misses. `lead` is the attacker's bonus less the defender's.
fn niche_succeeds(attack: i32, defense: i32, lead: i32) -> bool {
    let by_totals = attack + lead >= defense;
    match (attack, defense) {
        (20, 20) | (1, 1) => by_totals,
        (1, _) | (_, 20) => false,
        (20, _) | (_, 1) => true,
        _ => by_totals,
    }
}

/// An attack also misses by four degrees, of five points each.
fn niche_hits(attack: i32, defense: i32, lead: i32) -> bool {
    niche_succeeds(attack, defense, lead) && defense - (attack + lead) < 20
}

fn of_two_d20s(wins: impl Fn(i32, i32) -> bool) -> usize {
    let pairs = (1..=20).flat_map(|attack| (1..=20).map(move |defense| (attack, defense)));
    pairs
        .filter(|&(attack, defense)| wins(attack, defense))
        .count()
}

fn of_one_d20(wins: impl Fn(i32) -> bool) -> usize {
    (1..=20).filter(|&face| wins(face)).count()
}

#[test]
fn niche_attacks_and_saves_agree_with_both_d20s_at_every_lead() {
    for lead in -41..=22 {
        let referee = attack("chart/own", lead + 3, 13, ["", ""]);
        let case = format!("a lead of {lead}");
        let odds = referee.strike().odds.unwrap();
        assert_chance(
            &odds.hit,
            of_two_d20s(|a, d| niche_hits(a, d, lead)),
            400,
            &case,
        );
        let trip = referee.tries("trip").odds.unwrap();
        assert_chance(
            &trip.success,
            of_two_d20s(|a, d| niche_succeeds(a, d, lead)),
            400,
            &case,
        );
        assert_eq!([odds.needs, trip.needs], [None; 2]);
    }
}

#[test]
fn a_static_defender_has_rolled_ten_and_aid_needs_eleven() {
    for bonus in -32..=14 {
        let referee = attack("chart/own house.defense = 'static'", bonus, 13, ["", ""]);
        let case = format!("a bonus of {bonus}");
        let lead = bonus - 3;
        let odds = referee.strike().odds.unwrap();
        assert_chance(
            &odds.hit,
            of_one_d20(|a| niche_hits(a, 10, lead)),
            20,
            &case,
        );
        assert_eq!(
            odds.needs,
            (1..=20).find(|&a| niche_hits(a, 10, lead)),
            "{case}"
        );
        let trip = referee.tries("trip").odds.unwrap();
        assert_chance(
            &trip.success,
            of_one_d20(|a| niche_succeeds(a, 10, lead)),
            20,
            &case,
        );
        let helper = attack("chart/own", bonus, 13, ["", ""]);
        assert_chance(
            &aid(&helper).hit,
            of_one_d20(|a| niche_hits(a, 11, bonus)),
            20,
            &case,
        );
    }
}

#[test]
fn a_miss_chance_is_rolled_apart_from_the_contest() {
    let referee = attack("chart/own", 5, 13, ["", "conditions = ['concealed']"]);
    let won = of_two_d20s(|a, d| niche_hits(a, d, 2));
    assert_chance(
        &referee.strike().odds.unwrap().hit,
        won * 80,
        400 * 100,
        "concealed",
    );
}

/// How many throws of two d10s, and one more for each level, come to each total.
fn ways_of_d10s(levels: i32) -> [usize; 21] {
    let count = 2 + levels.unsigned_abs();
    let mut ways = [0; 21];
    for throw in 0..10_usize.pow(count) {
        let mut dice: Vec<usize> = (0..count)
            .map(|die| throw / 10_usize.pow(die) % 10 + 1)
            .collect();
        dice.sort_unstable();
        if levels > 0 {
            dice.reverse();
        }
        ways[dice[0] + dice[1]] += 1;
    }
    ways
}

/// The throws that the attacker wins, and all throws. A tie is the defender's.
fn contest_of_d10s(attack: &[usize; 21], defense: &[usize; 21], lead: i32) -> (usize, usize) {
    let mut won = 0;
    let mut all = 0;
    for (attack_total, attack_ways) in (0..).zip(attack) {
        for (defense_total, defense_ways) in (0..).zip(defense) {
            all += attack_ways * defense_ways;
            if attack_total + lead > defense_total {
                won += attack_ways * defense_ways;
            }
        }
    }
    (won, all)
}

#[test]
fn every_pair_of_levels_agrees_with_all_the_d10s() {
    let ways: Vec<_> = (-3..=3).map(ways_of_d10s).collect();
    let prone = "conditions = ['prone']";
    for (levels, attack_ways) in (-3..).zip(&ways) {
        for (defense_levels, defense_ways) in (-3..).zip(&ways) {
            let head = format!(
                "wheel/own house = {{ prone_melee_advantage = {levels}, prone_defense_advantage = {defense_levels} }}"
            );
            for lead in [-18, -4, 0, 18] {
                let referee = attack(&head, lead + 2, 12, [prone; 2]);
                let (won, all) = contest_of_d10s(attack_ways, defense_ways, lead);
                let case = format!("{levels} against {defense_levels}, with a lead of {lead}");
                let answer = referee.strike();
                assert_eq!(
                    [answer.advantage, answer.defense_advantage],
                    [levels, defense_levels]
                );
                assert_chance(&answer.odds.unwrap().hit, won, all, &case);
                assert_chance(
                    &referee.tries("trip").odds.unwrap().success,
                    won,
                    all,
                    &case,
                );
            }
        }
    }
}

#[test]
fn levels_cancel_before_they_stop_at_three() {
    let levels = |from_lying: i32| {
        let head = format!("wheel/own house.prone_melee_advantage = {from_lying}");
        let attacker = "medium 0,0 conditions = ['prone'], attacks = [{ length = 5 }]";
        duel(&head, attacker, "large 1,0").strike().advantage
    };
    assert_eq!([-5, -4, -3, -1, 2, 5].map(levels), [-3, -3, -2, 0, 3, 3]);
}

#[test]
fn meeting_a_fixed_dc_succeeds_and_no_throw_of_2d10_is_automatic() {
    let ways = ways_of_d10s(0);
    for bonus in -12..=9 {
        let odds = aid(&attack("wheel/own", bonus, 12, ["", ""]));
        let enough = (0..).zip(ways).filter(|(total, _)| total + bonus >= 10);
        let won = enough.map(|(_, ways)| ways).sum();
        assert_chance(&odds.hit, won, 100, &format!("a bonus of {bonus}"));
        assert_eq!(odds.needs, (2..=20).find(|total| total + bonus >= 10));
    }
}

#[test]
fn only_a_longer_reach_that_threatens_is_said_to_get_a_free_swing() {
    let has_free_swing = |threatens: bool| {
        let whip = format!("medium 0,0 attacks = [{{ length = 10, threatens = {threatens} }}]");
        let referee = duel("wheel/own", &whip, "medium 9,0");
        let answer = referee
            .matchups(&armspan::MatchupsQuestion::default())
            .unwrap();
        answer
            .warnings
            .iter()
            .any(|it| it.to_string().contains("free swing as T"))
    };
    assert_eq!([true, false].map(has_free_swing), [true, false]);
}

#[test]
fn in_niche_a_negative_level_is_a_point_off_every_d20() {
    let drained = "conditions = ['energy_drained']";
    let referee = attack("chart/own", 5, 15, [drained; 2]);
    let blow = referee.strike().odds.unwrap();
    let trip = referee.tries("trip").odds.unwrap();
    assert_eq!(
        [blow.bonus, blow.ac, trip.bonus, trip.defense],
        [4, 14, 4, 14]
    );
}

#[test]
fn a_target_whose_wheels_are_all_behind_a_wall_is_said_to_be_hidden() {
    let head = "wheel/own map.low_walls = [{ line = [[1, 0], [1, 5]], height = 3 }]";
    let referee = duel(
        head,
        "medium 0,2 attacks = [{ length = 3 }]",
        "medium 1,2 conditions = ['prone']",
    );
    let verdict = referee.strike().verdict.to_string();
    assert!(
        verdict.contains("each wheel that is in reach is hidden"),
        "{verdict}"
    );
}
