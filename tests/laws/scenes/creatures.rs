//! Random creatures of every size, with attacks, conditions and traits.

use super::maps::{SIZE, half_feet, square};
use armspan::{
    Attack, Condition, Creature, Effect, Grip, Length, Shape, Size, Square, Trait, Wheel,
};
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use crate::oracle::{size_of, width_of};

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
