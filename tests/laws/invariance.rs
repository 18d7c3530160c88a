//! Changes to an encounter that change no answer.

use std::collections::BTreeSet;

use armspan::{
    ApproachQuestion, Attack, AttackQuestion, DangerQuestion, Encounter, Facing, FitsQuestion,
    Floor, Hand, Length, MoveQuestion, Point, RangeQuestion, Setup, Size, Square,
    ThreatenedQuestion, Trait, Weight,
};
use proptest::prelude::*;

use crate::oracle::{World, size_of, squares, width_of};
use crate::runner::{Seen, for_all};
use crate::scenes::{SIZE, Scene, in_any_game, point, walled};

/// One of the eight symmetries of the grid, and then a shift.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    mirror: [bool; 2],
    transpose: bool,
    shift: [i32; 2],
}

impl Motion {
    /// The symmetry that is numbered from 0 to 7.
    pub fn symmetry(bits: i32) -> Self {
        Self {
            mirror: [bits & 1 != 0, bits & 2 != 0],
            transpose: bits & 4 != 0,
            shift: [0, 0],
        }
    }

    fn point(self, at: Point) -> Point {
        let mut at = at.coordinates();
        for axis in (0..2).filter(|&axis| self.mirror[axis]) {
            at[axis] = f64::from(SIZE[axis]) - at[axis];
        }
        let [x, y] = self.size(at);
        point(x + f64::from(self.shift[0]), y + f64::from(self.shift[1]))
    }

    fn size<T>(self, [width, height]: [T; 2]) -> [T; 2] {
        if self.transpose {
            [height, width]
        } else {
            [width, height]
        }
    }

    /// The new top-left square of a rectangle.
    pub fn corner(self, Square { x, y }: Square, [width, height]: [i32; 2]) -> Square {
        let [a, b] =
            [[x, y], [x + width, y + height]].map(|corner| self.point(corner.into()).coordinates());
        Square::new(a[0].min(b[0]) as i32, a[1].min(b[1]) as i32)
    }

    fn facing(self, facing: Facing) -> Facing {
        let mut eighths = facing as usize;
        for (is_flipped, mirrored_north) in [
            (self.mirror[0], 0),
            (self.mirror[1], 4),
            (self.transpose, 6),
        ] {
            if is_flipped {
                eighths = (mirrored_north + 8 - eighths) % 8;
            }
        }
        Facing::ALL[eighths]
    }

    /// In a mirror, a right hand is a left.
    fn swap_hands(setup: &mut Setup) {
        let world = World::new(setup);
        for (creature, &figure) in setup.creatures.iter_mut().zip(&world.figures) {
            if figure.facing.is_some() && creature.attacks.is_empty() {
                let mut natural = Attack::new("attack");
                natural.weight = Some(Weight::Light);
                creature.attacks.push(natural);
            }
            for attack in &mut creature.attacks {
                attack.hand = Some(match world.hand(figure, attack) {
                    Hand::Left => Hand::Right,
                    Hand::Right => Hand::Left,
                    other => other,
                });
            }
        }
    }

    pub fn apply(self, setup: &mut Setup) {
        if self.mirror[0] ^ self.mirror[1] ^ self.transpose {
            Self::swap_hands(setup);
        }
        let map = &mut setup.map;
        let [width, height] = self.size(map.size);
        map.size = [width + self.shift[0], height + self.shift[1]];
        let doors = map
            .doors
            .iter_mut()
            .flat_map(|door| [&mut door.from, &mut door.to]);
        map.walls
            .iter_mut()
            .chain(&mut map.windows)
            .flatten()
            .chain(doors)
            .for_each(|at| *at = self.point(*at));
        map.low_walls
            .iter_mut()
            .flat_map(|it| &mut it.line)
            .for_each(|at| *at = self.point(*at));
        map.solid
            .iter_mut()
            .chain(&mut map.difficult)
            .for_each(|at| *at = self.corner(*at, [1, 1]));
        for floor in &mut map.floors {
            let size = [
                floor.size[0].min(SIZE[0] - floor.at.x),
                floor.size[1].min(SIZE[1] - floor.at.y),
            ];
            floor.at = self.corner(floor.at, size);
            floor.size = self.size(size);
        }
        for light in &mut map.lights {
            light.at = self.corner(light.at, [0, 0]);
        }
        for zone in &mut map.zones {
            zone.at = self.corner(zone.at, zone.size.unwrap_or_default());
            zone.size = zone.size.map(|size| self.size(size));
        }
        for creature in &mut setup.creatures {
            let width = width_of(size_of(creature));
            creature.at = self.corner(creature.at, [width; 2]);
            creature.facing = creature.facing.map(|it| self.facing(it));
            let compresses = creature.traits.contains(&Trait::Compression);
            let narrowest = if compresses { 1 } else { (width + 1) / 2 };
            creature.squeezed_into = creature
                .squeezed_into
                .map(|part| self.corner(part, [narrowest; 2]));
        }
    }
}

/// What the referee says about `c0` and `c1`, one fact to a line, with each place as it would be after `motion`.
/// Whatever is one choice among equals, such as a route's squares, is left out.
pub fn rulings(scene: &Scene, motion: Motion) -> BTreeSet<String> {
    let referee = scene.referee();
    let mut facts = BTreeSet::new();
    let width = referee
        .tokens()
        .iter()
        .find(|it| it.name.eq_ignore_ascii_case("c0"))
        .unwrap()
        .width;
    let check = referee.check();
    facts.extend(
        check
            .threats
            .iter()
            .map(|pair| format!("threat {pair:?}").to_lowercase()),
    );
    facts.extend(
        check
            .flanks
            .iter()
            .map(|pair| format!("flank {pair:?}").to_lowercase()),
    );
    facts.extend(
        check
            .problems
            .iter()
            .map(|problem| format!("problem {}", problem.reason.rule)),
    );
    let it = referee.attack(&AttackQuestion::new("c0", "c1")).unwrap();
    facts.insert(format!(
        "attack {:?}",
        (
            it.can_attack,
            it.distance_ft,
            it.cover,
            it.flanking,
            it.flanked,
            it.advantage,
            it.defense_advantage,
            it.wheels
        )
    ));
    let it = referee.threatened(&ThreatenedQuestion::new("c0")).unwrap();
    facts.extend(
        it.safe_steps
            .iter()
            .map(|&at| format!("safe step {}", motion.corner(at, [width; 2]))),
    );
    for it in referee.danger(&DangerQuestion::new("c0")).unwrap().squares {
        facts.insert(format!(
            "danger {} {}",
            motion.corner(it.at, [1, 1]),
            it.foes
        ));
    }
    let range = referee.range(&RangeQuestion::new("c0")).unwrap().places;
    for it in &range {
        facts.insert(format!(
            "range {} {:?}",
            motion.corner(it.at, [width; 2]),
            (it.cost_ft, it.safe_ft, it.safe_step)
        ));
    }
    if let Some(far) = range
        .iter()
        .max_by_key(|it| (it.cost_ft, motion.corner(it.at, [width; 2])))
    {
        let mut question = MoveQuestion::to("c0", far.at);
        question.safest = true;
        let it = referee.movement(&question).unwrap();
        facts.insert(format!(
            "safest {:?}",
            (it.legal, it.cost_ft, it.provokes.len())
        ));
    }
    // Beside melee places there is one shot, which may be one of several as good.
    let mut question = ApproachQuestion::new("c0", "c1");
    let attacks = &referee.encounter().creature("c0").unwrap().attacks;
    if attacks.iter().any(|it| it.ranged) {
        question.with = attacks.first().map(|it| it.name.clone());
    }
    let places = referee.approach(&question).unwrap().places;
    for it in places.iter().filter(|it| it.squeezed_into.is_none()) {
        facts.insert(format!(
            "approach {} {:?}",
            motion.corner(it.at, [width; 2]),
            (it.cost_ft, it.provokes.len())
        ));
    }
    let mut question = FitsQuestion::new("c0");
    question.size = Some(Size::Huge);
    let room = referee.fits(&question).unwrap();
    for it in room.places {
        facts.insert(format!(
            "fits {} {}",
            motion.corner(it.at, [room.width; 2]),
            it.shift_ft
        ));
    }
    facts
}

#[track_caller]
pub fn assert_same(before: &BTreeSet<String>, after: &BTreeSet<String>, seen: &Seen) {
    let [lost, gained] = [before.difference(after), after.difference(before)].map(Vec::from_iter);
    assert!(before == after, "lost {lost:?} and gained {gained:?}");
    for kind in ["threat", "danger", "range", "safest", "approach", "fits"] {
        seen.sometimes(kind, before.iter().any(|fact| fact.starts_with(kind)));
    }
}

#[test]
fn answers_survive_all_eight_rotations_and_reflections() {
    for_all(
        21,
        (in_any_game(walled(2..=5)), 1..8),
        |(scene, bits), seen| {
            let scene = scene.pinned();
            let motion = Motion::symmetry(bits);
            let turned = scene.changed(|setup| motion.apply(setup));
            assert_same(
                &rulings(&scene, motion),
                &rulings(&turned, Motion::default()),
                seen,
            );
            for (index, name) in (1..).zip(["x", "y", "xy", "t", "tx", "ty", "txy"]) {
                seen.sometimes(name, bits == index);
            }
        },
    );
}

#[test]
fn answers_survive_translation() {
    for_all(
        20,
        (in_any_game(walled(2..=5)), [1..12, 1..12]),
        |(scene, shift), seen| {
            // Both boards get a margin of rock, so that they have the same room to move in.
            let place = |shift: [i32; 2]| {
                scene.corporeal().changed(|setup| {
                    Motion {
                        shift,
                        ..Motion::default()
                    }
                    .apply(setup);
                    let margin = squares(Square::new(0, 0), setup.map.size)
                        .filter(|at| at.x < shift[0] || at.y < shift[1]);
                    setup.map.solid.extend(margin);
                })
            };
            let near = place([4, 4]);
            let far = place(shift.map(|by| by + 4));
            assert_same(
                &rulings(
                    &near,
                    Motion {
                        shift,
                        ..Motion::default()
                    },
                ),
                &rulings(&far, Motion::default()),
                seen,
            );
        },
    );
}

#[test]
fn the_order_of_creatures_and_effects_never_matters() {
    let shuffled = in_any_game(walled(2..=6)).prop_flat_map(|scene| {
        let order = Just((0..scene.creatures.len()).collect::<Vec<_>>()).prop_shuffle();
        (Just(scene), order)
    });
    for_all(15, shuffled, |(scene, order), seen| {
        let other = scene.changed(|setup| {
            setup.creatures = order
                .iter()
                .map(|&index| scene.creatures[index].clone())
                .collect();
            setup
                .creatures
                .iter_mut()
                .for_each(|creature| creature.effects.reverse());
        });
        assert_same(
            &rulings(&scene, Motion::default()),
            &rulings(&other, Motion::default()),
            seen,
        );
        seen.sometimes(
            "two effects",
            scene
                .creatures
                .iter()
                .any(|creature| creature.effects.len() > 1),
        );
    });
}

#[test]
fn names_never_matter() {
    for_all(10, walled(2..=5), |scene, seen| {
        let other = scene.changed(|setup| {
            for creature in &mut setup.creatures {
                creature.name.make_ascii_uppercase();
                creature
                    .rides
                    .iter_mut()
                    .for_each(|mount| mount.make_ascii_uppercase());
                creature.side = creature
                    .side
                    .as_ref()
                    .map(|side| side.chars().rev().collect());
                creature
                    .attacks
                    .iter_mut()
                    .zip(["bite", "longspear"])
                    .for_each(|(it, name)| {
                        it.name = name.into();
                        // A name stands for a weight that is not given.
                        it.weight = Some(Weight::OneHanded);
                    });
                creature
                    .effects
                    .iter_mut()
                    .for_each(|it| it.name = "enlarge person".into());
            }
        });
        assert_same(
            &rulings(&scene, Motion::default()),
            &rulings(&other, Motion::default()),
            seen,
        );
    });
}

#[test]
fn raising_the_floors_and_the_ceiling_by_whole_cubes_changes_nothing_but_the_heights() {
    for_all(20, (walled(2..=5), -20..20), |(scene, cubes), seen| {
        let rise = Length::feet(5 * cubes);
        let raised = scene.changed(|setup| {
            let floors = &scene.map.floors;
            let is_bare = |at: &Square| {
                !floors
                    .iter()
                    .any(|floor| squares(floor.at, floor.size).any(|it| it == *at))
            };
            setup.map.floors.extend(
                scene
                    .world()
                    .squares()
                    .filter(is_bare)
                    .map(|at| Floor::new(at, [1, 1], Length::ZERO)),
            );
            setup
                .map
                .floors
                .iter_mut()
                .for_each(|floor| floor.height = floor.height + rise);
            setup.map.ceiling = scene.map.ceiling.map(|roof| roof + rise);
        });
        assert_same(
            &rulings(&scene, Motion::default()),
            &rulings(&raised, Motion::default()),
            seen,
        );
        for (before, after) in scene
            .referee()
            .tokens()
            .iter()
            .zip(raised.referee().tokens())
        {
            assert_eq!(before.feet_ft + rise, after.feet_ft);
        }
        seen.sometimes(
            "low walls under a ceiling",
            scene.map.ceiling.is_some() && !scene.map.low_walls.is_empty(),
        );
    });
}

#[test]
fn an_encounter_loads_as_it_was_saved() {
    for_all(60, in_any_game(walled(0..=5)), |scene, seen| {
        let encounter = scene.pinned().0.validate().unwrap();
        assert_eq!(
            Encounter::from_toml(&encounter.to_toml()).unwrap(),
            encounter
        );
        let json = serde_json::to_string(&encounter).unwrap();
        assert_eq!(
            serde_json::from_str::<Setup>(&json)
                .unwrap()
                .validate()
                .unwrap(),
            encounter
        );
        seen.sometimes("a house rule", !scene.house.is_empty());
        seen.sometimes(
            "a squeezed creature",
            encounter.creatures().any(|it| it.squeezed_into.is_some()),
        );
    });
}
