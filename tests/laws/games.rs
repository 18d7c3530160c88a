//! The rolls of Niche D20 and 2d10 against the oracle.

use armspan::{
    Attack, AttackQuestion, Condition, Length, ManeuverQuestion, MatchupsQuestion, Roll, Square,
    Weight,
};
use proptest::strategy::Strategy;

use crate::runner::for_all;
use crate::scenes::{Scene, in_own_game, open};

const BONUS: i32 = 5;
const DEFENSE: i32 = 15;

/// Crowds with all their figures, and only what the oracle's rolls know.
fn brawls() -> impl Strategy<Value = Scene> {
    in_own_game(open(5..=9)).prop_map(|scene| {
        let is_2d10 = scene.world().is_2d10();
        scene.dismounted().changed(|setup| {
            if is_2d10 {
                setup.map.floors.clear();
            }
            for creature in &mut setup.creatures {
                creature.swarm = false;
                creature.ac_before_size = Some(DEFENSE);
                creature.maneuver_before_size = Some(BONUS);
                creature.maneuver_defense_before_size = Some(DEFENSE);
                for condition in &mut creature.conditions {
                    *condition = match *condition {
                        Condition::FlatFooted => Condition::FlatFooted,
                        Condition::Prone | Condition::Paralyzed => Condition::Prone,
                        _ => Condition::Shaken,
                    };
                }
                let mut sling = Attack::new("sling");
                sling.ranged = true;
                creature.attacks.push(sling);
                for attack in &mut creature.attacks {
                    attack.bonus_before_size = Some(BONUS);
                }
            }
        })
    })
}

#[test]
fn an_attack_has_the_modifiers_or_the_levels_that_its_game_gives() {
    for_all(60, brawls(), |scene, seen| {
        let referee = scene.referee();
        let world = scene.world();
        let target = world.figures[0];
        for attacker in world.others(target) {
            for attack in world.attacks(attacker) {
                if !world.can_attack(attacker, &attack, target) {
                    continue;
                }
                let mut question = AttackQuestion::new(world.name(attacker), "c0");
                question.with = Some(attack.name.clone());
                let answer = referee.attack(&question).unwrap();
                let case = format!(
                    "{} with {}: {:#?}",
                    question.attacker,
                    attack.name,
                    texts(&answer.reasons)
                );
                let odds = answer.odds.expect(&case);
                let modifiers = [odds.bonus - BONUS, odds.ac - DEFENSE];
                let levels = [answer.advantage, answer.defense_advantage];
                let expected = if world.is_niche() {
                    [world.attack_modifiers(attacker, &attack, target), [0; 2]]
                } else {
                    [[0; 2], world.attack_levels(attacker, &attack, target)]
                };
                assert_eq!([modifiers, levels], expected, "{case}");

                let is_careless = world.is_2d10() || attack.ranged;
                let swings = world
                    .others(attacker)
                    .filter(|&foe| is_careless && world.has_opening(foe, attacker, false));
                assert_eq!(
                    answer.provokes,
                    swings.map(|foe| world.name(foe)).collect::<Vec<_>>(),
                    "{case}"
                );

                seen.sometimes("flanked by others", answer.flanked && !answer.flanking);
                seen.sometimes("an eased shot", case.contains("eased by"));
                seen.sometimes("higher ground", case.contains("higher ground, by"));
                seen.sometimes("triple disadvantage", answer.advantage == -3);
                seen.sometimes("from behind", case.contains("from behind"));
                seen.sometimes(
                    "a light weapon, close",
                    attack.weight == Some(Weight::Light) && case.contains("brawling"),
                );
                seen.sometimes(
                    "a blow that provokes",
                    !attack.ranged && !answer.provokes.is_empty(),
                );
            }
        }
    });
}

#[test]
fn a_maneuver_has_the_modifiers_or_the_levels_that_its_game_gives() {
    for_all(30, brawls(), |scene, seen| {
        let scene = scene.corporeal();
        let referee = scene.referee();
        let world = scene.world();
        let maneuvers: &[&str] = if world.is_niche() {
            &["dirty trick", "disarm"]
        } else {
            &["shove"]
        };
        for pair in world.figures.windows(2) {
            let (attacker, target) = (pair[0], pair[1]);
            for &maneuver in maneuvers {
                let question =
                    ManeuverQuestion::new(world.name(attacker), world.name(target), maneuver);
                let answer = referee.maneuver(&question).unwrap();
                let case = format!("{question:?}: {:#?}", texts(&answer.reasons));
                let odds = answer.odds.expect(&case);
                let modifiers = [odds.bonus - BONUS, odds.defense - DEFENSE];
                let levels = [answer.attacker.advantage, answer.defender.advantage];
                let expected = if world.is_niche() {
                    [world.maneuver_modifiers(attacker, maneuver, target), [0; 2]]
                } else {
                    [[0; 2], world.shove_levels(attacker, target)]
                };
                assert_eq!([modifiers, levels], expected, "{case}");

                let is_provoked = |foe: crate::oracle::Figure| {
                    (world.is_2d10() || foe == target) && world.has_opening(foe, attacker, false)
                };
                let swings = world.others(attacker).filter(|&foe| is_provoked(foe));
                assert_eq!(
                    answer.provokes,
                    swings.map(|foe| world.name(foe)).collect::<Vec<_>>(),
                    "{case}"
                );

                seen.sometimes(
                    "a prone save",
                    world.is_niche() && world.is(target, Condition::Prone),
                );
                seen.sometimes("a larger defender", answer.defender.advantage > 0);
                seen.sometimes("it provokes", !answer.provokes.is_empty());
            }
        }
    });
}

#[test]
fn a_matchup_has_the_odds_of_the_same_attack_made_in_the_open() {
    for_all(40, brawls(), |scene, seen| {
        let scene = scene.changed(|setup| {
            setup.map = armspan::Map::new(40, 6);
            setup.creatures.truncate(2);
            for creature in &mut setup.creatures {
                creature.at = Square::new(0, 0);
                creature.side = None;
                creature.facing = None;
                creature.elevation = Length::ZERO;
                creature.conditions.clear();
                for attack in creature.attacks.iter_mut().filter(|it| it.ranged) {
                    attack.range_increment = Some(Length::feet(100));
                }
            }
        });
        let matchup = scene
            .referee()
            .matchups(&MatchupsQuestion::default())
            .unwrap()
            .pairs
            .remove(0);
        let world = scene.world();
        let reach = matchup.reach_ft.unwrap_or(Length::feet(100));
        let mut question = AttackQuestion::new("c0", "c1");
        question.with = matchup.with;
        let nearest = world.figures[0].width;
        for x in (nearest..nearest + reach.as_feet() as i32 / 5).rev() {
            let there = scene.changed(|setup| setup.creatures[1].at.x = x);
            let answer = there.referee().attack(&question).unwrap();
            let Some(odds) = answer.odds else { continue };
            assert_eq!(
                (answer.roll, Some(odds.hit)),
                (matchup.roll, matchup.odds.map(|it| it.hit))
            );
            seen.sometimes(
                "a shot in 2d10",
                world.is_2d10() && answer.reach_ft.is_none(),
            );
            seen.sometimes("advantage", answer.roll == Roll::Advantage);
            seen.sometimes("Niche D20", world.is_niche());
            break;
        }
    });
}

fn texts(reasons: &[armspan::Reason]) -> Vec<String> {
    reasons.iter().map(ToString::to_string).collect()
}
