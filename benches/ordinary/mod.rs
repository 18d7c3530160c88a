//! Seeded boards such as people play on: up to 60 x 60 and 30 creatures, with walls, heights, fliers, light and water.

use armspan::{
    Attack, Creature, Facing, Floor, Length, Light, LightLevel, LowWall, Map, Point, Referee,
    Rules, Setup, Size, Trait, Zone,
};

const ZONES: [&str; 6] = [
    "deep_water",
    "deep_water",
    "shallow_water",
    "undergrowth",
    "fog",
    "darkness",
];

/// Knuth's linear congruential generator.
struct Dice(u64);

impl Dice {
    /// From `low` to `high`, both included.
    fn between(&mut self, low: i32, high: i32) -> i32 {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        low + ((self.0 >> 33) % (high - low + 1) as u64) as i32
    }

    fn percent(&mut self, chance: i32) -> bool {
        self.between(1, 100) <= chance
    }

    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.between(0, all.len() as i32 - 1) as usize]
    }

    fn feet(&mut self, all: &[i32]) -> Length {
        Length::feet(self.pick(all))
    }

    /// The top-left square of something this wide.
    fn square(&mut self, map: &Map, width: i32) -> [i32; 2] {
        map.size.map(|side| self.between(0, side - width))
    }

    fn sides(&mut self, longest: i32) -> [i32; 2] {
        [self.between(2, longest), self.between(2, longest)]
    }

    fn line(&mut self, map: &Map) -> Vec<Point> {
        let [x, y] = self.square(map, 1);
        let long = self.between(2, 10);
        let end = if self.percent(50) {
            [x + long, y]
        } else {
            [x, y + long]
        };
        vec![[x, y].into(), end.into()]
    }
}

fn map(dice: &mut Dice) -> Map {
    let mut map = Map::new(dice.between(15, 60), dice.between(15, 60));
    let squares = map.size[0] * map.size[1];
    for _ in 0..dice.between(0, squares / 40) {
        map.walls.push(dice.line(&map));
    }
    for _ in 0..dice.between(0, 4) {
        map.low_walls
            .push(LowWall::new(dice.line(&map), dice.feet(&[2, 3, 4, 8])));
    }
    for _ in 0..dice.between(0, 3) {
        map.floors.push(Floor::new(
            dice.square(&map, 8),
            dice.sides(8),
            dice.feet(&[-10, 3, 5, 10, 20]),
        ));
    }
    for _ in 0..dice.between(0, 3) {
        map.zones.push(Zone::rectangle(
            dice.pick(&ZONES),
            dice.square(&map, 12),
            dice.sides(12),
        ));
    }
    map.ceiling = dice.percent(40).then(|| dice.feet(&[30, 40, 60]));
    map.light = dice.pick(&[
        LightLevel::Normal,
        LightLevel::Normal,
        LightLevel::Dim,
        LightLevel::Dark,
    ]);
    for _ in 0..dice.between(0, 6) {
        map.lights
            .push(Light::new(dice.square(&map, 1), Length::feet(20)));
    }
    map
}

fn creature(dice: &mut Dice, map: &Map, index: i32) -> Creature {
    let size = match dice.between(1, 100) {
        ..=5 => Size::Tiny,
        6..=20 => Size::Small,
        21..=70 => Size::Medium,
        71..=90 => Size::Large,
        91..=98 => Size::Huge,
        _ => Size::Gargantuan,
    };
    let team = ["party", "foes"][index as usize % 2];
    let mut creature = Creature::new(format!("c{index}"), size, dice.square(map, 4)).side(team);
    let mut blade = Attack::new("blade").length(Length::feet(3));
    blade.reach_weapon = dice.percent(15);
    let mut bow = Attack::new("bow");
    bow.range_increment = Some(Length::feet(100));
    creature.attacks = match dice.between(1, 10) {
        1 => vec![bow],
        2 | 3 => vec![blade, bow],
        _ => vec![blade],
    };
    if dice.percent(20) {
        creature.fly_speed = Some(dice.feet(&[40, 60, 60, 80, 150]));
        creature.elevation = dice.feet(&[0, 0, 10, 20]);
        creature
            .traits
            .extend(dice.percent(30).then_some(Trait::FlybyAttack));
    }
    creature
        .traits
        .extend(dice.percent(5).then_some(Trait::SpringAttack));
    creature.swim_speed = dice.percent(10).then(|| dice.feet(&[30, 60]));
    creature.senses.darkvision = dice.percent(40).then_some(Length::feet(60));
    creature.light = dice.percent(15).then_some(Length::feet(20));
    creature.facing = dice.percent(80).then(|| dice.pick(Facing::ALL));
    creature
}

/// A board, and a square for `c0` to go to. `c1` is its foe.
pub fn board(seed: u64) -> (Setup, [i32; 2]) {
    let mut dice = Dice(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15));
    let mut setup = Setup::new(Rules::ALL[seed as usize % Rules::ALL.len()]);
    setup.map = map(&mut dice);
    for index in 0..dice.between(2, 30) {
        setup.creatures.push(creature(&mut dice, &setup.map, index));
    }
    // Any others that landed on someone are left out.
    let tokens = Referee::new(setup.clone().validate().unwrap()).tokens();
    let mut shares = tokens
        .iter()
        .enumerate()
        .map(|(index, it)| index > 1 && !it.shares_with.is_empty());
    setup.creatures.retain(|_| shares.next() == Some(false));
    let goal = dice.square(&setup.map, 4);
    (setup, goal)
}
