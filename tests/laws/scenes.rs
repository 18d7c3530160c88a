//! Random encounters: every size and rule set, with conditions, traits, mounts, heights, and walls on and off the grid lines.

use std::fmt;
use std::ops::{Deref, RangeInclusive};

use armspan::{
    Attack, Condition, Creature, Door, Effect, Facing, Floor, Gait, Game, Grip, Hand, HouseValue,
    Length, LowWall, Map, Point, Referee, Rules, Setup, Shape, Size, Square, Trait, Weight, Wheel,
};
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use crate::oracle::{World, size_of, squares, width_of};

pub const SIZE: [i32; 2] = [9, 8];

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

pub fn point(x: f64, y: f64) -> Point {
    Point::new(x, y).unwrap()
}

pub fn square() -> impl Strategy<Value = Square> {
    (0..SIZE[0], 0..SIZE[1]).prop_map(|(x, y)| Square::new(x, y))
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

/// Mostly on a grid line, a hair off one, or on a quarter, so that lines graze walls and pass through their ends.
fn place() -> impl Strategy<Value = Point> {
    let fraction = || prop_oneof![select(&[0, 0, 7, -7, 250, 500, 750][..]), 0..1000];
    (
        square(),
        prop_oneof![Just((0, 0)), (fraction(), fraction())],
    )
        .prop_map(|(at, (x, y))| {
            point(
                f64::from(at.x * 1000 + x) / 1000.0,
                f64::from(at.y * 1000 + y) / 1000.0,
            )
        })
}

pub fn polyline() -> impl Strategy<Value = Vec<Point>> {
    let leg = prop_oneof![(-4..=4, Just(0)), (Just(0), -4..=4), (-3..=3, -3..=3)];
    let legs = (place(), vec(leg, 1..=2)).prop_map(|(start, legs)| {
        let mut line = vec![start];
        for (dx, dy) in legs {
            let [x, y] = line[line.len() - 1].coordinates();
            line.push(point(x + f64::from(dx), y + f64::from(dy)));
        }
        line
    });
    prop_oneof![3 => legs, 1 => vec(place(), 2)]
}

fn half_feet(range: RangeInclusive<i32>) -> impl Strategy<Value = Length> {
    range.prop_map(|halves| Length::inches(6 * halves))
}

/// Straight or at 45 degrees, which the oracle can cut exactly where the floor changes.
fn low_wall() -> impl Strategy<Value = LowWall> {
    let leg = (
        select(&[[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [1, -1]][..]),
        1..=5,
    );
    (
        place(),
        vec(leg, 1..=2),
        prop_oneof![half_feet(1..=8), half_feet(1..=24)],
    )
        .prop_map(|(start, legs, height)| {
            let mut line = vec![start];
            for ([dx, dy], length) in legs {
                let [x, y] = line[line.len() - 1].coordinates();
                line.push(point(
                    x + f64::from(dx * length),
                    y + f64::from(dy * length),
                ));
            }
            LowWall::new(line, height)
        })
}

fn ground() -> impl Strategy<Value = Map> {
    let floor = (square(), [1..=4, 1..=4], half_feet(-8..=16))
        .prop_map(|(at, size, high)| Floor::new(at, size, high));
    (vec(square(), 0..12), vec(floor, 0..3)).prop_map(|(difficult, floors)| {
        let mut map = Map::new(SIZE[0], SIZE[1]);
        map.difficult = difficult;
        map.floors = floors;
        map
    })
}

fn walled_map() -> impl Strategy<Value = Map> {
    let doors = vec((polyline(), weighted(0.3)), 0..2);
    let heights = (
        prop_oneof![Just(Vec::new()), vec(low_wall(), 1..4)],
        option::weighted(0.25, half_feet(12..=50)),
    );
    (
        ground(),
        vec(polyline(), 0..4),
        vec(polyline(), 0..2),
        doors,
        vec(square(), 0..4),
        heights,
    )
        .prop_map(|(mut map, walls, windows, doors, solid, heights)| {
            (map.low_walls, map.ceiling) = heights;
            map.walls = walls;
            map.windows = windows;
            map.solid = solid;
            for (line, open) in doors {
                let mut door = Door::new(line[0], line[1]);
                door.open = open;
                map.doors.push(door);
            }
            map
        })
}

fn attack() -> impl Strategy<Value = Attack> {
    let switches = [0.4, 0.15, 0.08, 0.08, 0.08, 0.3].map(weighted);
    (
        switches,
        half_feet(0..=16),
        option::weighted(0.2, select(Wheel::ALL)),
    )
        .prop_map(
            |([reach_weapon, short, ranged, harmless, sheathed, while_prone], length, origin)| {
                let mut attack = Attack::new("").length(length);
                attack.reach_weapon = reach_weapon;
                attack.grip = if short { Grip::Short } else { Grip::Long };
                attack.ranged = ranged;
                attack.threatens = harmless.then_some(false);
                attack.ready = !sheathed;
                attack.origin = origin;
                attack.while_prone = ranged && while_prone;
                attack
            },
        )
}

/// Any, but more often one that changes how others move round the creature.
fn condition() -> impl Strategy<Value = Condition> {
    use Condition::{FlatFooted, Invisible, Paralyzed, Prone};
    prop_oneof![
        select(Condition::ALL),
        select(&[FlatFooted, Invisible, Paralyzed, Prone][..])
    ]
}

/// Those that bear on place or movement.
fn traits() -> impl Strategy<Value = Vec<Trait>> {
    const ALL: [Trait; 4] = [
        Trait::CombatReflexes,
        Trait::GangUp,
        Trait::Unflankable,
        Trait::Incorporeal,
    ];
    [0.3, 0.2, 0.08, 0.08].map(weighted).prop_map(|has| {
        ALL.into_iter()
            .zip(has)
            .filter(|it| it.1)
            .map(|it| it.0)
            .collect()
    })
}

/// Somewhere on the map, with no name yet.
pub fn creature() -> impl Strategy<Value = Creature> {
    let size = prop_oneof![
        select(Size::ALL),
        select(&[Size::Tiny, Size::Small, Size::Medium, Size::Large][..]),
        Just(Size::Medium)
    ];
    let effect = prop_oneof![
        select(&[-5, 5, 5, 10][..]).prop_map(|feet| Effect::new("reach").reach(Length::feet(feet))),
        select(&[-1, 1, 1, 2][..]).prop_map(|steps| Effect::new("size").grow(steps)),
    ];
    let body = (
        size,
        [0.3, 0.15, 0.06].map(weighted),
        option::weighted(0.2, half_feet(6..=24)),
        1..=4_u32,
    );
    let stance = (
        square(),
        option::weighted(0.2, half_feet(0..=24)),
        option::weighted(0.25, condition()),
    );
    let arms = (
        vec(attack(), 0..3),
        option::weighted(0.25, vec(effect, 1..3)),
    );
    let speed = |often| option::weighted(often, select(&[5, 20, 60][..]).prop_map(Length::feet));
    let gifts = (
        traits(),
        select(&[30, 30, 30, 20, 10, 5][..]),
        speed(0.1),
        speed(0.25),
    );
    (
        body,
        stance,
        arms,
        gifts,
        option::weighted(0.9, select(&["red", "blue"][..])),
    )
        .prop_map(
            |(
                (size, [long, flies, swarm], height, count),
                (at, elevation, condition),
                (attacks, effects),
                gifts,
                side,
            )| {
                let mut creature = Creature::new("", size, at);
                creature.shape = long.then_some(Shape::Long);
                creature.flies = flies;
                creature.swarm = swarm;
                creature.height = height;
                creature.elevation = elevation.unwrap_or_default();
                creature.attacks = attacks;
                creature.effects = effects.unwrap_or_default();
                creature.side = side.map(str::to_owned);
                creature.conditions = condition.into_iter().collect();
                creature.traits = gifts.0;
                creature.speed = Length::feet(gifts.1);
                creature.fly_speed = gifts.2;
                creature.climb_speed = gifts.3;
                creature.count = if size_of(&creature) < Size::Small {
                    count
                } else {
                    1
                };
                for (index, attack) in creature.attacks.iter_mut().enumerate() {
                    attack.name = format!("attack {index}");
                }
                let width = width_of(size_of(&creature));
                creature.at =
                    Square::new(at.x % (SIZE[0] - width + 1), at.y % (SIZE[1] - width + 1));
                creature
            },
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
