//! `approach` against trying every square.

use std::collections::{BTreeMap, BTreeSet};

use armspan::{
    ApproachQuestion, Attack, AttackQuestion, Gait, Grip, Length, MoveQuestion, Place, Rules,
    Square, Weight,
};
use proptest::bool::weighted;
use proptest::option;
use proptest::strategy::Strategy;

use crate::movement::{feet, moves_to_any_height};
use crate::oracle::Figure;
use crate::runner::for_all;
use crate::scenes::{Scene, walkable};

/// `c0` has only melee attacks, all ready, and does not carry `c1`.
fn duels() -> impl Strategy<Value = Scene> {
    walkable(3..=8)
        .prop_filter("c1 stays behind", |scene| {
            scene.creatures[1].rides.as_deref() != Some("c0")
        })
        .prop_map(|scene| {
            scene.changed(|setup| {
                if setup.creatures.iter().all(|it| it.rides.is_none())
                    && setup.creatures[0].side.is_some()
                {
                    setup.creatures[2].side = setup.creatures[0].side.clone();
                }
                setup.creatures[0]
                    .attacks
                    .retain(|it| it.ready && it.threatens != Some(false) && !it.ranged);
            })
        })
}

/// Only `chart` has a change of grip.
fn regripped(scene: &Scene) -> Scene {
    scene.changed(|setup| {
        for attack in setup.creatures[0]
            .attacks
            .iter_mut()
            .filter(|_| scene.rules == Rules::Chart)
        {
            attack.grip = if attack.grip == Grip::Long {
                Grip::Short
            } else {
                Grip::Long
            };
        }
    })
}

/// Of the footprints that squeeze into one part, only one is listed.
fn is_listed_elsewhere(places: &[Place], end: Figure) -> bool {
    end.is_squeezed()
        && places
            .iter()
            .any(|it| it.squeezed_into == Some(end.part.0) && it.at != end.at)
}

#[test]
fn approach_agrees_with_move_and_attack_from_every_square() {
    for_all(17, duels(), |scene, seen| {
        // It is rooted by a grapple, in which it could use nothing that takes two hands.
        let scene = scene.wingless().changed(|setup| {
            setup.creatures[0]
                .attacks
                .iter_mut()
                .for_each(|it| it.weight = None);
        });
        let referee = scene.referee();
        let world = scene.world();
        let places = referee
            .approach(&ApproachQuestion::new("c0", "c1"))
            .unwrap()
            .places;
        for at in world.squares() {
            // `move` picks its own part to squeeze into, so those places are left to the oracle.
            let ways = world.ways_to_stand(0, world.figures[0].size, at);
            if ways.len() != 1 || is_listed_elsewhere(&places, ways[0]) {
                continue;
            }
            let there = scene.rooted().changed(|setup| setup.creatures[0].at = at);
            let attack = |scene: &Scene, attacker, target| {
                Some(
                    scene
                        .referee()
                        .attack(&AttackQuestion::new(attacker, target))
                        .unwrap(),
                )
                .filter(|it| it.can_attack)
            };
            let go = |gait| {
                let mut question = MoveQuestion::to("c0", at);
                question.gait = gait;
                question.safest = true;
                let answer = referee.movement(&question).unwrap();
                // One that cannot move can still attack from where it is.
                answer
                    .cost_ft
                    .filter(|_| answer.legal || at == world.figures[0].at)
                    .map(|cost| (answer.provokes.len(), cost))
            };
            let hit = attack(&there, "c0", "c1").or_else(|| attack(&regripped(&there), "c0", "c1"));
            let expected = hit.and_then(|hit| {
                Some((
                    go(Gait::Walk).into_iter().chain(go(Gait::Step)).min()?,
                    hit.flanking,
                ))
            });
            let place = places.iter().find(|place| place.at == at);
            assert_eq!(
                place.map(|it| ((it.provokes.len(), it.cost_ft), it.flanking)),
                expected,
                "at {at}"
            );
            seen.sometimes(
                "a place that provokes",
                place.is_some_and(|it| !it.provokes.is_empty()),
            );
            seen.sometimes("a place that flanks", place.is_some_and(|it| it.flanking));
        }
    });
}

/// For each position from which `c0` can attack: the foes and the cost of the safest way there, and the least cost.
fn ways_to_attack(
    scene: &Scene,
    within: Option<i32>,
) -> BTreeMap<Figure, ((usize, Length), Length)> {
    let world = scene.world();
    let attacker = world.figures[0];
    let attacks = [
        world.attacks(attacker),
        regripped(scene).world().attacks(attacker),
    ]
    .concat();
    let mut trips = [Gait::Walk, Gait::Step]
        .map(|it| moves_to_any_height(&world, it))
        .concat();
    trips.retain(|trip| within.is_none_or(|most| trip.cost <= most));
    let mut ways = BTreeMap::new();
    for trip in trips {
        let way = (trip.provoked, feet(trip.cost));
        let (safest, cheapest) = ways.entry(trip.end).or_insert((way, way.1));
        *safest = way.min(*safest);
        *cheapest = way.1.min(*cheapest);
    }
    ways.retain(|&end, _| {
        attacks
            .iter()
            .any(|it| world.can_attack(end, it, world.figures[1]))
    });
    ways
}

#[test]
fn approach_lists_every_place_with_its_safest_way_there_best_first() {
    for_all(
        20,
        (duels(), option::weighted(0.3, 0..8), weighted(0.2)),
        |(scene, within, has_pike), seen| {
            let scene = scene.changed(|setup| {
                if has_pike {
                    setup.rules = Rules::Chart;
                    let mut pike = Attack::new("pike").reach_weapon();
                    pike.weight = Some(Weight::TwoHanded);
                    setup.creatures[0].attacks = vec![pike];
                }
            });
            let world = scene.world();
            let attacker = world.figures[0];
            let target = world.figures[1];
            let expected = ways_to_attack(&scene, within);
            let mut question = ApproachQuestion::new("c0", "c1");
            question.within = within.map(feet);
            let places = scene.referee().approach(&question).unwrap().places;
            let listed: BTreeSet<Square> = places.iter().map(|it| it.at).collect();
            let parts: Vec<Square> = places.iter().filter_map(|it| it.squeezed_into).collect();
            assert_eq!(
                (listed.len(), parts.iter().collect::<BTreeSet<_>>().len()),
                (places.len(), parts.len())
            );
            for end in expected.keys().filter(|it| !listed.contains(&it.at)) {
                let mut here = expected.keys().filter(|it| it.at == end.at);
                assert!(
                    here.any(|&it| is_listed_elsewhere(&places, it)),
                    "{} is left out",
                    end.at
                );
            }
            let swings = |it: &Place| it.provokes.len() + it.attack_provokes.len();
            assert!(places.is_sorted_by_key(|it| (
                it.rounds.unwrap_or(i32::MAX),
                swings(it),
                !it.flanking,
                it.cost_ft
            )));
            for place in &places {
                let at = place.at;
                let here: Vec<_> = expected.iter().filter(|it| it.0.at == at).collect();
                let is_meant = |it: &Figure| {
                    it.feet == place.feet_ft && it.part.0 == place.squeezed_into.unwrap_or(at)
                };
                let (&there, &(safest, cheapest)) = *here.iter().find(|it| is_meant(it.0)).unwrap();
                assert_eq!((place.provokes.len(), place.cost_ft), safest, "at {at}");
                // Another height or part at the same square may be as good to attack from, and cheaper to get to.
                assert!(
                    place.cheapest_ft <= cheapest
                        && here.iter().any(|it| it.1.1 == place.cheapest_ft),
                    "at {at}"
                );
                // One that flanks, or has no attack to answer for, or is got to sooner, may be preferred to the safest.
                let best = here.iter().map(|it| it.1.0).min().unwrap();
                let is_sooner = safest.1 < best.1
                    || (world.flies(attacker) && !attacker.aloft)
                    || (world.is_niche() && place.grip.is_none())
                    || place.gait == Gait::Step;
                let is_preferred = place.flanking
                    || is_sooner
                    || (world.is_2d10() && place.attack_provokes.is_empty());
                assert!(
                    best == safest || is_preferred,
                    "at {at}: {best:?}, not {safest:?}"
                );
                seen.sometimes("in the air", place.aloft && world.flies(attacker));
                let mut ripostes = world
                    .attacks(target)
                    .into_iter()
                    .filter(|it| it.ready && !it.ranged);
                assert_eq!(
                    place.hit_back,
                    ripostes.any(|it| world.can_attack(target, &it, there)),
                    "at {}",
                    place.at
                );
                seen.sometimes("squeezed", there.is_squeezed());
                seen.sometimes("a change of grip", place.grip.is_some());
                seen.sometimes("a 5-ft step", place.gait == Gait::Step);
                seen.sometimes("a dearer way is safer", place.cost_ft > place.cheapest_ft);
            }
        },
    );
}
