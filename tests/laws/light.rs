//! Light, fog, senses and water, against the oracle and against themselves.

use armspan::{
    Concealment, Creature, Door, Edit, Length, Light, LightLevel, Map, MoveQuestion, RangeQuestion,
    Referee, Rules, Setup, SightQuestion, Size, Square, ViewQuestion, Zone,
};
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::invariance::Motion;
use crate::oracle::light::{Night, space};
use crate::runner::for_all;
use crate::scenes::{SIZE, Scene, square};

const KINDS: [&str; 8] = [
    "fog",
    "darkness",
    "deeper_darkness",
    "undergrowth",
    "heavy_undergrowth",
    "shallow_water",
    "deep_water",
    "deep_water",
];

fn length(feet: &'static [i32]) -> impl Strategy<Value = Length> {
    select(feet).prop_map(Length::feet)
}

pub fn zone() -> impl Strategy<Value = Zone> {
    let parts = (
        select(&KINDS[..]),
        square(),
        [1..=5, 1..=5],
        option::of(length(&[5, 10, 20])),
    );
    parts.prop_map(
        |(kind, at, [width, height], radius): (_, _, [i32; 2], _)| match radius {
            Some(radius) => Zone::spread(kind, at, radius),
            None => Zone::rectangle(
                kind,
                at,
                [width.min(SIZE[0] - at.x), height.min(SIZE[1] - at.y)],
            ),
        },
    )
}

fn map() -> impl Strategy<Value = Map> {
    let ambient = prop_oneof![select(LightLevel::ALL), Just(LightLevel::Dark)];
    let lights = vec((square(), length(&[5, 10, 20])), 0..3);
    let walls = vec((square(), 1..6, any::<bool>()), 0..4);
    (ambient, lights, vec(zone(), 0..4), walls).prop_map(|(ambient, lights, zones, walls)| {
        let mut map = Map::new(SIZE[0], SIZE[1]);
        map.light = ambient;
        map.zones = zones;
        for (at, radius) in lights {
            map.lights.push(Light::new(at, radius));
        }
        for (Square { x, y }, long, across) in walls {
            let end = if across { [x + long, y] } else { [x, y + long] };
            map.walls.push(vec![[x, y].into(), end.into()]);
        }
        map
    })
}

fn creature() -> impl Strategy<Value = Creature> {
    let sometimes = |often| option::weighted(often, length(&[5, 10, 20]));
    let gifts = [0.3, 0.1, 0.25].map(sometimes);
    let swims = option::weighted(0.4, length(&[10, 60]));
    (square(), [0.3, 0.3, 0.08].map(weighted), gifts, swims).prop_map(
        |(at, switches, gifts, swims)| {
            let [is_large, low_light, see_in_darkness] = switches;
            let size = if is_large { Size::Large } else { Size::Medium };
            let mut creature =
                Creature::new("", size, [at.x.min(SIZE[0] - 2), at.y.min(SIZE[1] - 2)]);
            creature.senses.low_light = low_light;
            creature.senses.see_in_darkness = see_in_darkness;
            [
                creature.senses.darkvision,
                creature.senses.blindsight,
                creature.light,
            ] = gifts;
            creature.swim_speed = swims;
            creature
        },
    )
}

/// Three allies, none of them squeezed.
fn nights() -> impl Strategy<Value = Scene> {
    let scenes = (map(), vec(creature(), 3)).prop_map(|(map, creatures)| {
        let mut setup = Setup::new(Rules::Pf1);
        setup.map = map;
        for (index, mut creature) in creatures.into_iter().enumerate() {
            creature.name = format!("c{index}");
            setup.creatures.push(creature.side("all"));
        }
        Scene(setup)
    });
    scenes.prop_filter("no one is squeezed", |scene| {
        let tokens = scene.referee().tokens();
        tokens.iter().all(|it| it.body_width == it.width)
    })
}

fn look(referee: &Referee) -> Value {
    let answer = referee.sight(&SightQuestion::new("c0", "c1")).unwrap();
    json!([
        answer.sees,
        answer.located,
        answer.light,
        answer.concealment,
        answer.can_hide
    ])
}

#[test]
fn light_and_concealment_are_the_oracles() {
    for_all(300, nights(), |scene, seen| {
        let night = Night::new(&scene);
        let [viewer, target] = [&scene.creatures[0], &scene.creatures[1]];
        let answer = scene
            .referee()
            .sight(&SightQuestion::new("c0", "c1"))
            .unwrap();
        assert_eq!(answer.light, night.light(viewer, target));
        assert_eq!(answer.concealment, night.concealment(viewer, target));
        seen.often("none", 10, answer.concealment == Concealment::None);
        seen.often("partial", 10, answer.concealment == Concealment::Partial);
        seen.often("total", 10, answer.concealment == Concealment::Total);
        seen.often("a light helps", 10, answer.light > scene.map.light);
        seen.sometimes("fog hides", answer.verdict.contains("fog hides"));
    });
}

#[test]
fn the_shade_that_is_drawn_is_the_oracles() {
    for_all(25, nights(), |scene, seen| {
        let night = Night::new(&scene);
        let shade = scene.referee().scenery().unwrap().shade;
        for at in crate::oracle::squares(Square::new(0, 0), SIZE) {
            let someone = Creature::new("", Size::Medium, at);
            let drawn = shade
                .iter()
                .find(|it| holds(&it.squares, at))
                .map(|it| it.light);
            let light = night.light(&someone, &someone);
            assert_eq!(drawn, (light < LightLevel::Normal).then_some(light), "{at}");
            seen.often("dim", 5, light == LightLevel::Dim);
        }
    });
}

fn holds(rectangles: &[[i32; 4]], at: Square) -> bool {
    let holds = |&[x, y, width, height]: &[i32; 4]| {
        (x..x + width).contains(&at.x) && (y..y + height).contains(&at.y)
    };
    rectangles.iter().any(holds)
}

#[test]
fn turning_the_board_changes_no_look() {
    for_all(
        150,
        (nights(), 1..8, select(Rules::ALL)),
        |(scene, symmetry, rules), seen| {
            let scene = scene.changed(|setup| setup.rules = rules);
            let turned = scene.changed(|setup| Motion::symmetry(symmetry).apply(setup));
            let before = look(&scene.referee());
            assert_eq!(before, look(&turned.referee()));
            seen.often("concealed", 20, before[3] != "none");
        },
    );
}

#[test]
fn the_view_of_a_square_is_the_look_at_someone_in_it() {
    for_all(
        40,
        (nights(), select(Rules::ALL)),
        |(scene, rules), seen| {
            let scene = scene.changed(|setup| {
                setup.rules = rules;
                setup.creatures[1] = Creature::new("c1", Size::Medium, setup.creatures[1].at);
                setup.creatures[2].side = None;
            });
            let referee = scene.referee();
            let view = referee.view(&ViewQuestion::new("c0")).unwrap();
            let answer = referee.sight(&SightQuestion::new("c0", "c1")).unwrap();
            let at = scene.creatures[1].at;
            assert_eq!(holds(&view.unseen, at), !answer.sees);
            assert_eq!(
                holds(&view.dim, at),
                answer.sees && answer.concealment == Concealment::Partial
            );
            let hides_from = |foe| {
                referee
                    .sight(&SightQuestion::new(foe, "c0"))
                    .unwrap()
                    .can_hide
            };
            let hides = view.hiding.contains(&scene.creatures[0].at);
            assert_eq!(hides, hides_from("c1") && hides_from("c2"));
            seen.often("unseen", 10, !answer.sees);
            seen.often("hides", 10, hides);
        },
    );
}

#[test]
fn a_straight_path_costs_what_the_oracle_says_of_each_square() {
    for_all(200, (nights(), 1..5), |(scene, steps), seen| {
        let scene = scene.changed(|setup| setup.creatures[0].at.x %= 3);
        let start = scene.creatures[0].at;
        let path: Vec<Square> = (1..=steps)
            .map(|step| Square::new(start.x + step, start.y))
            .collect();
        let answer = scene
            .referee()
            .movement(&MoveQuestion::along("c0", path.clone()))
            .unwrap();
        if !answer.legal || answer.squeezes || answer.squeezed_into.is_some() {
            return;
        }
        let mut cost = Length::ZERO;
        let mut sixtieths = 0.0;
        for at in path {
            let there = scene.changed(|setup| setup.creatures[0].at = at);
            let [step, speed] = Night::new(&there).step_into(&there.creatures[0]);
            cost = cost + step;
            sixtieths += step.as_feet() * 60.0 / speed.as_feet();
            seen.often("at a swim speed", 1, speed != there.creatures[0].speed);
            seen.often("large", 5, space(&there.creatures[0]).count() > 1);
        }
        assert_eq!(
            (answer.cost_ft, answer.moves),
            (Some(cost), Some((sixtieths / 60.0).ceil() as i32))
        );
        seen.often("hampered", 20, cost > Length::feet(5 * steps));
    });
}

#[test]
fn a_range_holds_every_place_whose_route_is_one_move() {
    for_all(80, (nights(), square()), |(scene, to), seen| {
        let referee = scene.referee();
        let route = referee.movement(&MoveQuestion::to("c0", to)).unwrap();
        let range = referee.range(&RangeQuestion::new("c0")).unwrap();
        let place = range.places.iter().find(|it| it.at == to);
        assert!(place.is_some() || !route.legal || route.moves != Some(1));
        assert!(place.is_none_or(|it| route.legal && Some(it.cost_ft) >= route.cost_ft));
        seen.often("in range", 10, place.is_some());
        seen.sometimes("mixed speeds", range.verdict.contains("one move"));
    });
}

#[test]
fn a_door_that_swings_leaves_light_and_fog_as_a_fresh_load_has_them() {
    for_all(60, (nights(), square()), |(scene, at), seen| {
        let mut door = Door::new([at.x, 0], [at.x, SIZE[1]]);
        let shut = scene.changed(|setup| setup.map.doors.push(door)).referee();
        door.open = true;
        let opened = shut.encounter().edited(Edit::Door { door }).unwrap();
        let fresh = Referee::new(opened.to_setup().validate().unwrap());
        let [before, after, fresh] =
            [shut.clone(), shut.after(opened), fresh].map(|it| json!(it.scenery().unwrap()));
        assert_eq!(after, fresh);
        seen.often("a zone spreads", 5, before["zones"] != after["zones"]);
        seen.often("light gets in", 10, before["shade"] != after["shade"]);
    });
}
