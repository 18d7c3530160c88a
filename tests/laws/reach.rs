//! Laws of reach on open ground.

use std::collections::BTreeSet;

use armspan::{
    Attack, AttackQuestion, Creature, Length, Referee, Rules, Setup, Shape, Size, ThreatQuestion,
    Wheel,
};
use proptest::sample::select;

use crate::runner::for_all;
use crate::scenes::open;

#[test]
fn natural_area_and_reach_weapon_ring_are_disjoint_and_add_up_to_doubled_reach() {
    for rules in [Rules::Chart, Rules::Pf1] {
        for (&size, shape) in Size::ALL[Size::Small as usize..]
            .iter()
            .flat_map(|it| [(it, Shape::Tall), (it, Shape::Long)])
        {
            let threat = |attack: Attack| {
                let mut creature = Creature::new("A", size, [20, 20]).attack(attack);
                creature.shape = Some(shape);
                let setup = Setup::new(rules)
                    .game(armspan::Game::Pathfinder)
                    .creature(creature)
                    .creature(Creature::new("B", Size::Medium, [0, 0]));
                let referee = Referee::new(setup.validate().unwrap());
                let reach = referee
                    .attack(&AttackQuestion::new("A", "B"))
                    .unwrap()
                    .reach_ft
                    .unwrap();
                let answer = referee.threat(&ThreatQuestion::new("A")).unwrap();
                (
                    BTreeSet::from_iter(answer.squares),
                    BTreeSet::from_iter(answer.dead_zone),
                    reach,
                )
            };
            let (natural, _, reach) = threat(Attack::new("claw"));
            let (ring, dead_zone, _) = threat(Attack::new("pike").reach_weapon());
            let mut long = Attack::new("tentacle");
            long.reach = Some(reach * 2);
            assert!(
                !natural.is_empty() && natural.is_disjoint(&ring),
                "{size} {shape}"
            );
            assert_eq!(dead_zone, natural, "{size} {shape}");
            assert_eq!(&natural | &ring, threat(long).0, "{size} {shape}");
        }
    }
}

#[test]
fn making_both_parties_one_size_larger_doubles_every_penalty() {
    for_all(
        150,
        (open(2..=2), [0..8_usize, 0..8_usize], select(Wheel::ALL)),
        |(scene, sizes, origin), seen| {
            let penalties = |larger: usize| {
                let level = scene.dismounted().changed(|setup| {
                    setup.rules = Rules::Wheel;
                    setup.map.floors = Vec::new();
                    for (creature, size) in setup.creatures.iter_mut().zip(sizes) {
                        creature.size = Size::ALL[size + larger];
                        creature.elevation = Length::ZERO;
                        creature.swarm = false;
                        creature.attacks = vec![Attack::new("blow")];
                        creature.effects = Vec::new();
                        creature.attacks[0].origin = Some(origin);
                    }
                });
                let wheels = level
                    .referee()
                    .attack(&AttackQuestion::new("c0", "c1"))
                    .unwrap()
                    .wheels
                    .unwrap();
                wheels
                    .into_values()
                    .map(|wheel| wheel.penalty_ft)
                    .collect::<Vec<_>>()
            };
            let doubled: Vec<Length> = penalties(0)
                .into_iter()
                .map(|penalty| penalty * 2)
                .collect();
            assert_eq!(penalties(1), doubled);
            seen.sometimes(
                "a penalty",
                doubled.iter().any(|&penalty| penalty > Length::ZERO),
            );
        },
    );
}

#[test]
fn a_penalty_counts_the_levels_beyond_the_free_band() {
    for_all(150, open(2..=2), |scene, seen| {
        let scene = scene.changed(|setup| setup.rules = Rules::Wheel);
        let world = scene.world();
        let answer = scene
            .referee()
            .attack(&AttackQuestion::new("c0", "c1"))
            .unwrap();
        let attacker = world.figures[0];
        let target = world.figures[1];
        let attack = world
            .attacks(attacker)
            .into_iter()
            .find(|attack| attack.name == answer.with)
            .unwrap();
        for (wheel, found) in answer.wheels.unwrap_or_default() {
            let expected = world.penalty(attacker, &attack, target, wheel);
            assert!(
                (found.penalty_ft.as_feet() - expected).abs() < 1e-9,
                "{wheel}: {found:?} and not {expected}"
            );
            seen.sometimes(
                "a penalty between floors",
                expected > 0.0 && attacker.feet != target.feet,
            );
        }
    });
}
