//! Random parts of an encounter, and random edits.

use armspan::{
    Attack, Condition, Creature, Door, Edit, Effect, Floor, Grip, HouseValue, Length, Point, Rules,
    Shape, Size, Square, Wheel,
};
use proptest::collection::vec;
use proptest::option::of;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

pub const NAMES: [&str; 3] = ["Ogre", "Pip", "Wolf"];

fn name() -> impl Strategy<Value = String> {
    select(
        &[
            "Imp",
            "O'Brien",
            "the \"Rock\"",
            "back\\slash",
            "Żółw 龍",
            " 12 ",
            "[[x]] = '''",
        ][..],
    )
    .prop_map(String::from)
}

/// In whole inches, or in millimetres, which no decimal number of feet gives exactly.
fn length() -> impl Strategy<Value = Length> {
    let metric = (0..9_000).prop_map(|mm| Length::parse_height(&format!("{mm} mm")).unwrap());
    prop_oneof![
        Just(Length::ZERO),
        (0..360).prop_map(Length::inches),
        metric
    ]
}

fn square() -> impl Strategy<Value = Square> {
    (0..6, 0..6).prop_map(|(x, y)| Square::new(x, y))
}

fn point() -> impl Strategy<Value = Point> {
    let loose = (-9.0..9.0, -9.0..9.0).prop_map(|(x, y)| Point::new(x, y).unwrap());
    prop_oneof![3 => square().prop_map(|at| [at.x, at.y].into()), 1 => loose]
}

fn attack() -> impl Strategy<Value = Attack> {
    let damage = select(&["2d6+7", "3", "1d4-1 + 1d6 fire", "1d6 + 2 cold"][..]);
    let figures = (
        of(length()),
        length(),
        of(select(Wheel::ALL)),
        of(-9..9),
        of(damage),
    );
    (name(), any::<[bool; 5]>(), select(Grip::ALL), figures).prop_map(
        |(name, switches, grip, figures)| {
            let mut it = Attack::new(name);
            let damage = figures.4.map(|text| text.parse().unwrap());
            [
                it.reach_weapon,
                it.length_estimated,
                it.ranged,
                it.grab,
                it.ready,
            ] = switches;
            it.threatens = it.ranged.then_some(it.grab);
            (it.reach, it.length, it.origin, it.bonus_before_size, _) = figures;
            it.grip = grip;
            it.damage = damage;
            it
        },
    )
}

fn effects() -> impl Strategy<Value = Vec<Effect>> {
    let effect = (name(), length(), -2..3)
        .prop_map(|(name, reach, grow)| Effect::new(name).reach(reach).grow(grow));
    (
        vec(effect, 0..3),
        of(select(Size::ALL)),
        of(select(Shape::ALL)),
    )
        .prop_map(|(mut effects, size, shape)| {
            effects
                .iter_mut()
                .take(1)
                .for_each(|form| (form.size, form.shape) = (size, shape));
            effects
        })
}

fn creature() -> impl Strategy<Value = Creature> {
    let who = (
        name(),
        select(Size::ALL),
        square(),
        of(name()),
        of(select(Shape::ALL)),
        of(square()),
    );
    let lengths = (
        length(),
        length(),
        of(length()),
        of(length()),
        of(length()),
        of(length()),
    );
    let numbers = (
        1..4_u32,
        of(0..30),
        of(-5..5),
        of(select(&["5", "10/cold iron"][..])),
        any::<[bool; 3]>(),
    );
    let lists = (
        subsequence(Condition::ALL, 0..3),
        vec(attack(), 0..3),
        effects(),
    );
    (who, lengths, numbers, lists).prop_map(
        |((name, size, at, side, shape, part), lengths, numbers, lists)| {
            let (mut it, dr);
            it = Creature::new(name, size, at);
            it.side = side;
            it.shape = shape;
            it.squeezed_into = part;
            (
                it.elevation,
                it.speed,
                it.space,
                it.reach,
                it.height,
                it.base_reach,
            ) = lengths;
            (
                it.count,
                it.ac_before_size,
                it.maneuver_before_size,
                dr,
                [it.flies, it.swarm, it.shape_estimated],
            ) = numbers;
            (it.conditions, it.attacks, it.effects) = lists;
            it.dr = dr.map(|text| text.parse().unwrap());
            it
        },
    )
}

fn house() -> impl Strategy<Value = Edit> {
    let rules = select(vec![
        ("flanking", HouseValue::Switch(true)),
        ("diagonals", HouseValue::Text("Equal".into())),
        ("level_height", HouseValue::Text("50 cm".into())),
        (
            "maneuvers",
            HouseValue::Words(vec!["trip".into(), "bull rush".into()]),
        ),
        ("levels.head", HouseValue::Number(4)),
        ("sizes.huge.attack", HouseValue::Number(-5)),
        ("sizes.huge.space", HouseValue::Number(20)),
        ("sizes.tiny.fly", HouseValue::Number(3)),
    ]);
    (rules, any::<bool>()).prop_map(|((key, value), set)| Edit::House {
        key: key.into(),
        value: set.then_some(value),
    })
}

/// Every kind of edit. Those that name a creature name one of [`NAMES`].
pub fn edit() -> impl Strategy<Value = Edit> {
    let known = || select(&NAMES[..]).prop_map(String::from);
    let door = (point(), point(), any::<bool>()).prop_map(|(from, to, open)| {
        let mut door = Door::new(from, to);
        door.open = open;
        door
    });
    prop_oneof![
        2 => (known(), square(), of(square())).prop_map(|(name, to, squeezed_into)| Edit::Move { name, to, squeezed_into }),
        2 => creature().prop_map(|creature| Edit::Add { creature: creature.into() }),
        3 => (known(), creature(), any::<bool>()).prop_map(|(name, mut creature, renamed)| {
            creature.name = if renamed { format!("{name} II") } else { name.clone() };
            Edit::Update { name, creature: creature.into() }
        }),
        2 => known().prop_map(|name| Edit::Remove { name }),
        1 => select(Rules::ALL).prop_map(|rules| Edit::Rules { rules }),
        4 => house(),
        1 => (1..60, 1..60).prop_map(|size| Edit::Resize { size: size.into() }),
        1 => (point(), point(), any::<bool>()).prop_map(|(size, offset, fit_map)| Edit::Picture { size, offset, fit_map }),
        1 => vec(point(), 2..4).prop_map(|points| Edit::Wall { points }),
        1 => vec(point(), 2..4).prop_map(|points| Edit::Window { points }),
        1 => door.prop_map(|door| Edit::Door { door }),
        1 => vec(square(), 0..30).prop_map(|squares| Edit::Difficult { squares }),
        1 => vec(square(), 0..3).prop_map(|squares| Edit::Solid { squares }),
        1 => (square(), length()).prop_map(|(at, height)| Edit::Floor { floor: Floor::new(at, [2, 1], height) }),
        2 => (vec(point(), 0..3), vec(square(), 0..20)).prop_map(|(stroke, squares)| Edit::Erase { stroke, squares }),
        2 => (vec(point(), 0..3), vec(square(), 0..20)).prop_map(|(stroke, squares)| Edit::RubOut { stroke, squares }),
        1 => known().prop_map(|name| Edit::Split { name }),
    ]
}
