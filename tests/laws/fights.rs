//! Boards with everything on them, under every game, for the laws that need no oracle.

use armspan::{
    Attack, Creature, Gait, Length, Light, LightLevel, Referee, Rules, Size, Square, Token, Trait,
    Zone,
};
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::light::zone;
use crate::scenes::{SIZE, Scene, in_any_game, rugged, square, walled};

const FEATS: [Trait; 7] = [
    Trait::BlindFight,
    Trait::Compression,
    Trait::FlybyAttack,
    Trait::Hover,
    Trait::NimbleMoves,
    Trait::SpringAttack,
    Trait::Trample,
];

/// What `c0` is made into.
#[derive(Clone, Debug)]
struct Hero {
    size: Size,
    flies: bool,
    mounted: bool,
    shoots: bool,
    feats: Vec<Trait>,
    swim_speed: Option<i32>,
}

/// Zones and light, and what the others are given to meet it with.
#[derive(Clone, Debug)]
struct Setting {
    zones: Vec<Zone>,
    light: LightLevel,
    lamps: Vec<Square>,
    darkvision: Vec<bool>,
    torches: Vec<bool>,
    foe_traits: Vec<Trait>,
}

fn hero() -> impl Strategy<Value = Hero> {
    let size = select(
        &[
            Size::Tiny,
            Size::Medium,
            Size::Medium,
            Size::Large,
            Size::Large,
            Size::Large,
            Size::Huge,
        ][..],
    );
    let swim_speed = option::weighted(0.3, select(&[10, 60][..]));
    let parts = (
        size,
        [0.3, 0.4, 0.15].map(weighted),
        subsequence(&FEATS[..], 0..=4),
        swim_speed,
    );
    parts.prop_map(|(size, [flies, mounted, shoots], feats, swim_speed)| Hero {
        size,
        flies,
        mounted,
        shoots,
        feats,
        swim_speed,
    })
}

fn setting() -> impl Strategy<Value = Setting> {
    let light = select(
        &[
            LightLevel::Normal,
            LightLevel::Normal,
            LightLevel::Dim,
            LightLevel::Dark,
        ][..],
    );
    let foe_traits = subsequence(&[Trait::StepUp, Trait::SnapShot][..], 0..=2);
    let gifts = [0.4, 0.2].map(|often| vec(weighted(often), 5));
    let parts = (
        vec(zone(), 0..4),
        light,
        vec(square(), 0..2),
        gifts,
        foe_traits,
    );
    parts.prop_map(
        |(zones, light, lamps, [darkvision, torches], foe_traits)| Setting {
            zones,
            light,
            lamps,
            darkvision,
            torches,
            foe_traits,
        },
    )
}

impl Hero {
    fn enter(&self, creatures: &mut Vec<Creature>) {
        let mover = &mut creatures[0];
        mover.size = self.size;
        mover.count = 1;
        mover.swarm = false;
        mover.side = Some("green".to_owned());
        mover.at = Square::new(mover.at.x.min(SIZE[0] - 3), mover.at.y.min(SIZE[1] - 3));
        mover.effects = Vec::new();
        mover.fly_speed = self.flies.then_some(Length::feet(30));
        mover.swim_speed = self.swim_speed.map(Length::feet);
        mover.traits.extend(&self.feats);
        if self.shoots {
            mover.attacks = vec![Attack::new("bow")];
            mover.attacks[0].ranged = true;
        }
        if self.mounted && self.size > Size::Medium {
            let mut rider = Creature::new("c0", Size::Medium, mover.at).side("green");
            rider.attacks = std::mem::take(&mut mover.attacks);
            rider.rides = Some("mount".to_owned());
            "mount".clone_into(&mut mover.name);
            creatures.insert(0, rider);
        }
    }
}

impl Setting {
    fn stage(&self, setup: &mut armspan::Setup) {
        setup.map.zones.clone_from(&self.zones);
        setup.map.light = self.light;
        for &at in &self.lamps {
            setup.map.lights.push(Light::new(at, Length::feet(10)));
        }
        for (index, creature) in setup.creatures.iter_mut().enumerate() {
            creature.senses.darkvision = self.darkvision[index].then_some(Length::feet(20));
            creature.light = self.torches[index].then_some(Length::feet(10));
        }
        setup.creatures[1].traits.extend(&self.foe_traits);
    }
}

/// `c0` is often Large or Huge, flying, swimming, or on a mount. It can move, and goes nowhere with `c1`.
pub fn fights() -> impl Strategy<Value = Scene> {
    let boards = || prop_oneof![3 => walled(2..=4), 1 => rugged(2..=4)];
    let pathfinder = boards().prop_map(|scene| scene.changed(|setup| setup.rules = Rules::Pf1));
    let scenes = prop_oneof![4 => in_any_game(boards()), 1 => pathfinder];
    let dressed = |(scene, hero, setting): (Scene, Hero, Option<Setting>)| {
        scene.dismounted().changed(|setup| {
            if let Some(setting) = setting {
                setting.stage(setup);
            }
            hero.enter(&mut setup.creatures);
        })
    };
    let can_move = |scene: &Scene| {
        let world = scene.world();
        let mover = world.carrier(world.figures[0]);
        !world.is_held(mover, Gait::Walk)
            && !world
                .ways_to_stand(mover.who, mover.size, mover.at)
                .is_empty()
    };
    (scenes, hero(), option::of(setting()))
        .prop_map(dressed)
        .prop_filter("c0 can move", can_move)
}

/// Any kind of move, but most often a walk.
pub fn gait() -> impl Strategy<Value = Gait> {
    prop_oneof![2 => select(Gait::ALL), 1 => Just(Gait::Walk)]
}

/// `c0`, or its mount.
pub fn carrier(referee: &Referee) -> Token {
    let mut tokens = referee.tokens().into_iter();
    tokens
        .rfind(|it| it.name == "c0" || it.name == "mount")
        .unwrap()
}
