//! Random encounters under every rule set: creatures on a map, some of them mounted.

mod creatures;
mod maps;

use std::fmt;
use std::ops::{Deref, RangeInclusive};

use armspan::{
    Condition, Creature, Facing, Floor, Gait, Game, Hand, HouseValue, Length, Map, Referee, Rules,
    Setup, Square, Trait, Weight,
};
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use crate::oracle::{World, size_of, squares, width_of};

pub use creatures::creature;
pub use maps::{SIZE, point, polyline, square};
use maps::{ground, half_feet, low_wall, walled_map};

/// A setup that shows itself as an encounter file when a law fails.
#[derive(Clone)]
pub struct Scene(pub Setup);

impl Deref for Scene {
    type Target = Setup;
    fn deref(&self) -> &Setup {
        &self.0
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{}", self.0.clone().validate().unwrap().to_toml())
    }
}

impl Scene {
    pub fn referee(&self) -> Referee {
        Referee::new(self.0.clone().validate().unwrap())
    }

    pub fn world(&self) -> World {
        World::new(self)
    }

    pub fn changed(&self, change: impl FnOnce(&mut Setup)) -> Self {
        let mut scene = self.clone();
        change(&mut scene.0);
        scene
    }

    /// With each rider on the ground in its mount's space, so that any creature can be moved or resized alone.
    pub fn dismounted(&self) -> Self {
        self.changed(|setup| {
            setup
                .creatures
                .iter_mut()
                .for_each(|creature| creature.rides = None);
        })
    }

    /// With no creature that passes through walls.
    pub fn corporeal(&self) -> Self {
        self.changed(|setup| {
            for creature in &mut setup.creatures {
                creature.traits.retain(|&it| it != Trait::Incorporeal);
                creature
                    .conditions
                    .retain(|&it| it != Condition::Incorporeal);
            }
        })
    }

    /// With `c0` held where it is, so that an attack of its spends no time on looking for a better place.
    pub fn rooted(&self) -> Self {
        self.changed(|setup| setup.creatures[0].conditions.push(Condition::Grappled))
    }

    /// With no creature that can fly.
    pub fn wingless(&self) -> Self {
        self.changed(|setup| {
            setup
                .creatures
                .iter_mut()
                .for_each(|it| (it.flies, it.fly_speed) = (false, None));
        })
    }

    /// With each squeezed creature's part written down, where the default would be the first in reading order.
    pub fn pinned(&self) -> Self {
        self.changed(|setup| {
            for (creature, token) in setup.creatures.iter_mut().zip(self.referee().tokens()) {
                creature.squeezed_into = (token.body_width < token.width && token.rides.is_none())
                    .then_some(token.body_at);
            }
        })
    }
}

/// The square that is as far past `other` as the first creature is from it, or the nearest where a Large body fits.
pub fn beyond(scene: &Scene, other: &Creature) -> Square {
    let from = scene.creatures[0].at;
    let past = |from: i32, over: i32, side: i32| (2 * over - from).clamp(0, side - 2);
    Square::new(
        past(from.x, other.at.x, SIZE[0]),
        past(from.y, other.at.y, SIZE[1]),
    )
}

/// Moves a creature on to the next place that no other has, if there is one.
fn make_room(creature: &mut Creature, others: &[Creature]) {
    let width = width_of(size_of(creature));
    let asked = creature.at;
    let is_free = |at: &Square| {
        let apart = |other: &Creature| {
            let near = 1 - width..width_of(size_of(other));
            !near.contains(&(at.x - other.at.x)) || !near.contains(&(at.y - other.at.y))
        };
        others.iter().all(apart)
    };
    let places = squares(Square::new(0, 0), SIZE.map(|side| side - width + 1));
    creature.at = places
        .clone()
        .skip_while(|&at| at != asked)
        .chain(places)
        .find(is_free)
        .unwrap_or(asked);
}

/// Seats a creature on the first other that could carry it, if there is one.
fn mount(creatures: &mut [Creature], rider: usize) {
    let carries = |it: &&Creature| {
        size_of(it) > size_of(&creatures[rider]) && !it.swarm && !creatures[rider].swarm
    };
    if let Some(Creature { name, side, at, .. }) = creatures.iter().find(carries).cloned() {
        let rider = &mut creatures[rider];
        rider.rides = Some(name);
        rider.side = side;
        rider.at = at;
        rider.elevation = Length::ZERO;
    }
}

fn scene(
    map: impl Strategy<Value = Map>,
    creatures: RangeInclusive<usize>,
) -> impl Strategy<Value = Scene> {
    let diagonals = option::weighted(0.15, select(&["alternating", "equal"][..]));
    (
        select(Rules::ALL),
        diagonals,
        map,
        vec((creature(), weighted(0.15)), creatures),
        0..20_usize,
    )
        .prop_map(|(rules, diagonals, map, creatures, rider)| {
            let mut setup = Setup::new(rules).game(Game::Pathfinder);
            setup.map = map;
            setup.house.extend(
                diagonals.map(|word| ("diagonals".to_owned(), HouseValue::Text(word.to_owned()))),
            );
            for (index, (mut creature, anywhere)) in creatures.into_iter().enumerate() {
                creature.name = format!("c{index}");
                if !anywhere {
                    make_room(&mut creature, &setup.creatures);
                }
                setup.creatures.push(creature);
            }
            if rider < setup.creatures.len() {
                mount(&mut setup.creatures, rider);
            }
            Scene(setup)
        })
}

/// Creatures `c0`, `c1` and so on, among walls, low walls, doors, windows and rock, and at times under a ceiling.
pub fn walled(creatures: RangeInclusive<usize>) -> impl Strategy<Value = Scene> {
    scene(walled_map(), creatures)
}

/// The same with only floors and difficult terrain.
pub fn open(creatures: RangeInclusive<usize>) -> impl Strategy<Value = Scene> {
    scene(ground(), creatures)
}

/// Among many floors and low walls, with no full wall but those that reach the ceiling.
pub fn rugged(creatures: RangeInclusive<usize>) -> impl Strategy<Value = Scene> {
    let floor = (square(), [1..=4, 1..=4], half_feet(-24..=24))
        .prop_map(|(at, size, high)| Floor::new(at, size, high));
    let heights = (
        vec(floor, 0..6),
        vec(low_wall(), 0..5),
        option::weighted(0.2, half_feet(12..=50)),
    );
    let map = heights.prop_map(|heights| {
        let mut map = Map::new(SIZE[0], SIZE[1]);
        (map.floors, map.low_walls, map.ceiling) = heights;
        map
    });
    scene(map, creatures)
}

/// In any game, and at times with Nimble Moves for `c0`.
fn for_a_mover(scenes: impl Strategy<Value = Scene>) -> impl Strategy<Value = Scene> {
    (in_any_game(scenes), weighted(0.15)).prop_map(|(scene, is_nimble)| {
        scene.changed(|setup| {
            setup.creatures[0]
                .traits
                .extend(is_nimble.then_some(Trait::NimbleMoves));
        })
    })
}

/// Walled or open and in any game, in which `c0` is on its own feet, on clear ground and in no foe's way.
pub fn walkable(creatures: RangeInclusive<usize>) -> impl Strategy<Value = Scene> {
    for_a_mover(prop_oneof![3 => walled(creatures.clone()), 1 => open(creatures)]).prop_filter(
        "c0 can move",
        |scene| {
            let world = scene.world();
            let mover = world.figures[0];
            !world.is_held(mover, Gait::Walk)
                && !world.rides(mover)
                && !world.ways_to_stand(0, mover.size, mover.at).is_empty()
        },
    )
}

/// In which `c0` has a ready melee attack, on ground that is clear enough for it to charge `c1` quite often.
pub fn charges() -> impl Strategy<Value = Scene> {
    (
        for_a_mover(prop_oneof![2 => walled(2..=4), 1 => open(2..=5)]),
        weighted(0.25),
    )
        .prop_map(|(scene, mounted)| {
            scene.changed(|setup| {
                setup.map.difficult.truncate(3);
                setup.map.walls.truncate(1);
                setup.map.low_walls.truncate(1);
                let creatures = &mut setup.creatures;
                creatures[0].attacks.retain(|it| it.ready && !it.ranged);
                creatures[0].attacks.truncate(1);
                if mounted && creatures.iter().all(|it| it.rides.is_none()) {
                    mount(creatures, 0);
                }
            })
        })
        .prop_filter("c0 is free of c1 and of its foes", |scene| {
            let world = scene.world();
            let mover = world.carrier(world.figures[0]);
            !world.go_together(mover, world.figures[1])
                && !world.is_held(mover, Gait::Walk)
                && !world
                    .ways_to_stand(mover.who, mover.size, mover.at)
                    .is_empty()
        })
}

/// Under `chart` in Niche D20, or `wheel` in 2d10. Most creatures face some way, and attacks have hands and weights.
pub fn in_own_game(scenes: impl Strategy<Value = Scene>) -> impl Strategy<Value = Scene> {
    (scenes, own_game()).prop_map(|(scene, game)| game.play(&scene))
}

/// Half are as they come, in Pathfinder, and half in their own games.
pub fn in_any_game(scenes: impl Strategy<Value = Scene>) -> impl Strategy<Value = Scene> {
    (scenes, option::of(own_game())).prop_map(|(scene, game)| match game {
        Some(game) => game.play(&scene),
        None => scene,
    })
}

/// What a scene's creatures and attacks are dealt, in turn.
#[derive(Clone, Debug)]
struct OwnGame {
    rules: Rules,
    facings: Vec<Option<Facing>>,
    hands: Vec<Option<Hand>>,
    weights: Vec<Option<Weight>>,
}

fn own_game() -> impl Strategy<Value = OwnGame> {
    (
        select(&[Rules::Chart, Rules::Wheel][..]),
        vec(option::weighted(0.8, select(Facing::ALL)), 7),
        vec(option::of(select(Hand::ALL)), 5),
        vec(option::of(select(Weight::ALL)), 7),
    )
        .prop_map(|(rules, facings, hands, weights)| OwnGame {
            rules,
            facings,
            hands,
            weights,
        })
}

impl OwnGame {
    fn play(&self, scene: &Scene) -> Scene {
        scene.changed(|setup| {
            setup.rules = self.rules;
            setup.game = Game::Own;
            for (creature, &facing) in setup.creatures.iter_mut().zip(self.facings.iter().cycle()) {
                creature.facing = facing;
            }
            let attacks = setup.creatures.iter_mut().flat_map(|it| &mut it.attacks);
            for (index, attack) in attacks.enumerate() {
                attack.hand = self.hands[index % self.hands.len()];
                attack.weight = self.weights[index % self.weights.len()];
            }
        })
    }
}
