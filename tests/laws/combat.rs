//! Distance, cover, threats and flanks against the oracle and against each other.

use std::collections::BTreeMap;

use armspan::{
    Attack, AttackQuestion, Cover, DangerQuestion, Effect, Length, Rules, Size, Square,
    ThreatQuestion, Trait,
};

use crate::runner::for_all;
use crate::scenes::{in_any_game, open, walled};

fn threat_against(attacker: &str, target: &str) -> ThreatQuestion {
    let mut question = ThreatQuestion::new(attacker);
    question.against = Some(target.to_owned());
    question
}

#[test]
fn distance_is_symmetric_and_runs_between_the_nearest_cubes() {
    for_all(100, open(2..=2), |scene, seen| {
        let referee = scene.referee();
        let world = scene.world();
        let expected = Length::feet(5 * world.distance(world.figures[0], world.figures[1]));
        for (attacker, target) in [("c0", "c1"), ("c1", "c0")] {
            assert_eq!(
                referee
                    .attack(&AttackQuestion::new(attacker, target))
                    .unwrap()
                    .distance_ft,
                expected
            );
        }
        seen.sometimes(
            "one is high above",
            world.figures[0].feet - world.figures[1].feet >= Length::feet(10),
        );
    });
}

#[test]
fn each_creature_stands_on_the_highest_floor_in_a_clear_part_of_its_space() {
    for_all(150, walled(4..=4), |scene, seen| {
        let world = scene.world();
        for (token, &figure) in scene.referee().tokens().into_iter().zip(&world.figures) {
            assert_eq!(
                (token.size, token.width, (token.body_at, token.body_width)),
                (figure.size, figure.width, figure.part)
            );
            assert!(
                ((token.feet_ft - figure.feet).as_feet() - world.saddle(figure)).abs() < 1e-9,
                "{}",
                token.feet_ft
            );
            seen.sometimes("in the saddle", token.feet_ft > figure.feet);
            seen.sometimes("squeezed", figure.is_squeezed());
            seen.sometimes("in a pit", figure.feet < Length::ZERO);
            seen.sometimes("Fine", figure.size == Size::Fine);
            seen.sometimes("Colossal", figure.size == Size::Colossal);
        }
    });
}

#[test]
fn a_blow_has_the_cover_of_its_best_pair_of_squares_and_a_shot_that_of_its_best_corner() {
    for_all(200, in_any_game(walled(2..=6)), |scene, seen| {
        let scene = scene.rooted().changed(|setup| {
            let mut sling = Attack::new("sling");
            sling.ranged = true;
            setup.creatures[0].attacks.push(sling);
        });
        let referee = scene.referee();
        let world = scene.world();
        let attacker = world.figures[0];
        let target = world.figures[1];
        for attack in world.attacks(attacker) {
            let mut question = AttackQuestion::new("c0", "c1");
            question.with = Some(attack.name.clone());
            let answer = referee.attack(&question).unwrap();
            let cover = world.cover(attacker, &attack, target);
            assert_eq!(
                answer.can_attack,
                world.can_attack(attacker, &attack, target),
                "{}",
                attack.name
            );
            assert_eq!(cover.map(|_| answer.cover), cover, "{}", attack.name);
            let says = |words: &str| {
                answer
                    .reasons
                    .iter()
                    .any(|reason| reason.to_string().contains(words))
            };
            seen.sometimes("no cover", cover == Some(Cover::None));
            seen.sometimes(
                "a shot at a big target in cover",
                attack.ranged && target.width > 1 && cover == Some(Cover::Cover),
            );
            seen.sometimes("soft cover", cover == Some(Cover::Soft));
            seen.sometimes("partial cover", cover == Some(Cover::Partial));
            seen.sometimes("total cover", cover == Some(Cover::Total));
            seen.sometimes(
                "cover from a wall",
                cover.is_some() && says("cover from the wall"),
            );
            seen.sometimes(
                "cover from a creature",
                cover.is_some() && says("cover from c"),
            );
            seen.sometimes(
                "cover from a floor",
                cover.is_some() && says("cover from the edge of the floor"),
            );
            seen.sometimes(
                "cover from a low wall",
                cover == Some(Cover::Cover) && says(" high from "),
            );
            seen.sometimes(
                "adjacent cover",
                cover == Some(Cover::Cover) && answer.distance_ft == Length::feet(5),
            );
        }
    });
}

#[test]
fn check_lists_the_threats_and_flanks_of_all_pairs() {
    for_all(
        100,
        in_any_game(proptest::prop_oneof![walled(4..=9), open(6..=14)]),
        |scene, seen| {
            let check = scene.referee().check();
            let [threats, flanks] = scene.world().threats_and_flanks();
            assert_eq!(check.threats, threats);
            assert_eq!(check.flanks, flanks);
            seen.sometimes(
                "a flank among walls",
                !flanks.is_empty() && !scene.map.walls.is_empty(),
            );
            seen.sometimes(
                "a flank under chart",
                !flanks.is_empty() && scene.rules == Rules::Chart,
            );
            seen.sometimes(
                "a flank under wheel",
                !flanks.is_empty() && scene.rules == Rules::Wheel,
            );
            seen.sometimes(
                "a flank in Niche D20",
                !flanks.is_empty() && scene.world().is_niche(),
            );
            seen.sometimes(
                "a flank under pf1",
                !flanks.is_empty() && scene.rules == Rules::Pf1,
            );
        },
    );
}

#[test]
fn an_attack_flanks_when_an_ally_threatens_from_the_opposite_side() {
    for_all(120, in_any_game(open(8..=12)), |scene, seen| {
        let referee = scene.referee();
        let world = scene.world();
        let target = world.figures[0];
        for attacker in world.others(target) {
            let mut melee = world
                .attacks(attacker)
                .into_iter()
                .filter(|it| it.ready && !it.ranged);
            let Some(attack) = melee.find(|it| world.can_attack(attacker, it, target)) else {
                continue;
            };
            let mut question = AttackQuestion::new(world.name(attacker), "c0");
            question.with = Some(attack.name.clone());
            let flank = referee.attack(&question).unwrap().flank;
            assert_eq!(
                flank.is_some(),
                world.flanks(attacker, &attack, target),
                "{}",
                question.attacker
            );
            seen.sometimes("flanking", flank.is_some());
            seen.sometimes("not flanking", flank.is_none());
            seen.sometimes(
                "with no threat of its own",
                flank.is_some() && world.threat(attacker, target).is_none(),
            );
            if let Some(flank) = flank.filter(|_| !world.has(attacker, Trait::GangUp)) {
                let ally = world
                    .others(attacker)
                    .find(|&ally| world.name(ally) == flank.ally)
                    .unwrap();
                assert!(attacker.holds(flank.line[0]) && ally.holds(flank.line[1]));
                let [from, to] = [(attacker, 0), (ally, 1)]
                    .map(|(figure, end)| figure.confined_to(flank.line[end], 1));
                assert!(world.are_opposite(from, to, target));
            }
        }
    });
}

#[test]
fn a_creature_is_threatened_exactly_when_it_stands_on_a_listed_square() {
    for_all(300, walled(2..=3), |scene, seen| {
        let scene = scene.changed(|setup| setup.creatures[0].side = None);
        let referee = scene.referee();
        let world = scene.world();
        let attacker = world.figures[0];
        let target = world.figures[1];
        // The list leaves out the attacker's own space, and rock.
        if !attacker.overlaps(target)
            && !target
                .squares()
                .any(|square| scene.map.solid.contains(&square))
        {
            let squares = referee.threat(&threat_against("c0", "c1")).unwrap().squares;
            let listed = target.squares().any(|square| squares.contains(&square));
            assert_eq!(
                referee
                    .check()
                    .threats
                    .contains(&["c0".to_owned(), "c1".to_owned()]),
                listed
            );
            seen.sometimes("threatened", listed);
            seen.sometimes("safe", !listed);
        }
    });
}

#[test]
fn threatened_squares_are_those_where_an_attack_would_land() {
    for_all(12, walled(2..=2), |scene, seen| {
        let scene = scene.dismounted().rooted().changed(|setup| {
            setup.creatures[0].swarm = false;
            setup.creatures[0]
                .effects
                .push(Effect::new("long arms").reach(Length::feet(5)));
            let target = &mut setup.creatures[1];
            target.flies = false;
            target.fly_speed = None;
            target.size = target.size.min(Size::Medium);
            target.effects = Vec::new();
            setup.creatures[0]
                .attacks
                .iter_mut()
                .for_each(|it| (it.ranged, it.threatens) = (false, None));
            setup.creatures[0]
                .attacks
                .iter_mut()
                .for_each(|it| it.ready = true);
        });
        let threat = scene.referee().threat(&threat_against("c0", "c1")).unwrap();
        let is_apart = |figures: Vec<crate::oracle::Figure>| !figures[0].overlaps(figures[1]);
        for square in scene
            .world()
            .squares()
            .filter(|square| !scene.map.solid.contains(square))
        {
            let there = scene.changed(|setup| setup.creatures[1].at = square);
            let lands = there
                .referee()
                .attack(&AttackQuestion::new("c0", "c1"))
                .unwrap()
                .can_attack;
            assert_eq!(
                threat.squares.contains(&square),
                lands && is_apart(there.world().figures),
                "{square}"
            );
            assert!(!(lands && threat.dead_zone.contains(&square)), "{square}");
        }
        seen.sometimes("a dead zone", !threat.dead_zone.is_empty());
        seen.sometimes(
            "hidden squares",
            threat
                .reasons
                .iter()
                .any(|it| it.to_string().contains("walls or floors hide")),
        );
    });
}

#[test]
fn danger_counts_the_foes_that_threaten_each_square() {
    for_all(30, in_any_game(walled(3..=5)), |scene, seen| {
        let referee = scene.referee();
        let world = scene.world();
        let target = world.figures[0];
        let mut expected = BTreeMap::<Square, u32>::new();
        for foe in world
            .others(target)
            .filter(|&other| world.are_foes(other, target))
        {
            let mut squares = world.threatened_squares(foe, target);
            let question = threat_against(world.name(foe), "c0");
            assert_eq!(referee.threat(&question).unwrap().squares, squares);
            squares.extend(world.threatened_squares(foe, world.carrier(target)));
            squares.sort_unstable();
            squares.dedup();
            for square in squares {
                *expected.entry(square).or_default() += 1;
            }
        }
        let answer = referee.danger(&DangerQuestion::new("c0")).unwrap();
        assert!(answer.complete && answer.squares.is_sorted_by_key(|it| (it.at.y, it.at.x)));
        let mut shown: BTreeMap<_, _> = answer.squares.iter().map(|it| (it.at, it.foes)).collect();
        // For a big body it shows more, as `range_and_danger_show_what_a_move_there_comes_to` demands.
        let is_big = world.carrier(target).width > 1;
        let map = &scene.map;
        let has_facing = scene.creatures.iter().any(|it| it.facing.is_some());
        if is_big && (has_facing || !map.floors.is_empty() || !map.low_walls.is_empty()) {
            shown.retain(|at, _| expected.contains_key(at));
            for (at, foes) in &mut shown {
                *foes = expected[at].min(*foes);
            }
        }
        assert_eq!(shown, expected);
        seen.sometimes(
            "two foes on a square",
            expected.values().any(|&foes| foes > 1),
        );
    });
}

#[test]
fn a_shot_into_melee_takes_a_penalty_that_precise_shot_lifts() {
    for_all(120, walled(5..=9), |scene, seen| {
        let scene = scene.rooted().changed(|setup| {
            let mut sling = Attack::new("sling");
            sling.ranged = true;
            sling.while_prone = true;
            sling.bonus_before_size = Some(5);
            setup.creatures[0].attacks = vec![sling];
            setup.creatures[0].swarm = false;
            setup
                .creatures
                .iter_mut()
                .for_each(|creature| creature.ac_before_size = Some(15));
        });
        let precise = scene.changed(|setup| setup.creatures[0].traits.push(Trait::PreciseShot));
        let referees = [scene.referee(), precise.referee()];
        let world = scene.world();
        let shooter = world.figures[0];
        for target in world.others(shooter) {
            let question = AttackQuestion::new("c0", world.name(target));
            let answers = referees
                .each_ref()
                .map(|referee| referee.attack(&question).unwrap());
            let [Some(plain), Some(precise)] = answers.map(|it| it.odds.filter(|_| it.can_attack))
            else {
                continue;
            };
            let expected = if scene.rules == Rules::Wheel {
                0
            } else {
                world.melee_penalty(shooter, target)
            };
            assert_eq!(
                plain.bonus - precise.bonus,
                expected,
                "at {}",
                question.target
            );
            for (what, penalty) in [
                ("no penalty", 0),
                ("a larger target", -2),
                ("the full penalty", -4),
            ] {
                seen.sometimes(what, expected == penalty);
            }
        }
    });
}
