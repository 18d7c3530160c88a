//! A long route beside a library's A*, and a goal that cannot be reached beside a flood fill.

use armspan::{
    Creature, Encounter, Facing, Floor, Game, Length, MoveQuestion, Referee, Rules, Setup, Size,
};
use criterion::Criterion;
use pathfinding::prelude::astar;

use crate::common::make_scene;
use crate::grid::{Area, Budget, DIRECTIONS, Passage, Patch, Point, Segment, Square};
use crate::time;
use crate::wall_index::{index, segments};

/// A dungeon with a `walker` in its top-left corner.
pub fn dungeon(across: u32, creatures: u32, size: Size) -> Setup {
    let setup = Encounter::from_toml(&make_scene([across, creatures, 5]))
        .unwrap()
        .to_setup();
    setup.creature(Creature::new("walker", size, [0, 0]).side("s0"))
}

/// A body's footprint, and the part of it that it is in.
type Place = (Square, Area);

/// The cost in squares of a route, by a library's A*. It has the estimate of open ground and the parity of diagonals in
/// its state, finds foes and their corners in a ready-made table, and asks the wall index about each step.
fn baseline(setup: &Setup, width: i32, goal: Square) -> impl Fn() -> i32 + use<> {
    let extent = Area::footprint(Square::new(0, 0), 150);
    let walls = index(&setup.map);
    let budget = Budget::new(i64::MAX);
    let tokens = Referee::new(setup.clone().validate().unwrap()).tokens();
    let own = &tokens[200];
    let mut barred = vec![false; extent.count()];
    for foe in tokens
        .iter()
        .filter(|it| it.side != own.side && (-2..2).contains(&(it.size as i32 - own.size as i32)))
    {
        let space = Area::footprint(Square::new(foe.at.x, foe.at.y), foe.width);
        space
            .squares()
            .for_each(|square| barred[extent.index(square)] = true);
    }
    move || {
        let barred_at = |square| barred[extent.index(square)];
        let is_clear = |from: Area, to: Area| {
            let step = Segment {
                from: Point::centre(from.corner()),
                to: Point::centre(to.corner()),
            };
            let touches = |wall: Segment| {
                if to.width == 1 {
                    wall.touches(step)
                } else {
                    wall.touches_sweep(from, to)
                }
            };
            !walls
                .touching(from.spanning(to), &budget)
                .any(|wall| touches(wall.segment))
        };
        let step = |(at, part): Place, way: (i32, i32)| {
            let whole = Area::footprint(at.shifted(way), width);
            let narrowest = (width + 1) / 2;
            let is_roomy = extent.contains(whole) && (width == 1 || is_clear(whole, whole));
            let corners = Area::footprint(
                whole.corner(),
                if is_roomy { 1 } else { width - narrowest + 1 },
            );
            let ends = corners
                .squares()
                .map(move |it| Area::footprint(it, if is_roomy { width } else { narrowest }));
            ends.filter(move |&end| {
                let start = if is_roomy {
                    part
                } else {
                    end.shifted((-way.0, -way.1))
                };
                extent.contains(whole)
                    && (part.width == width || start == part)
                    && end
                        .spanning(start)
                        .squares()
                        .all(|square| !barred_at(square))
                    && is_clear(start, start.shifted(way))
            })
            .map(move |end| (whole.corner(), end))
        };
        let steps = |&(from, odd): &(Place, bool)| {
            DIRECTIONS.into_iter().flat_map(move |way| {
                step(from, way).map(move |to| match (to.1.width < width, way.0 * way.1 != 0) {
                    (true, diagonal) => ((to, odd), 2 + i32::from(diagonal)),
                    (false, diagonal) => ((to, odd != diagonal), 1 + i32::from(odd && diagonal)),
                })
            })
        };
        let estimate = |&((from, _), odd): &(Place, bool)| {
            let dx = (goal.x - from.x).abs();
            let dy = (goal.y - from.y).abs();
            dx.max(dy) + i32::midpoint(dx.min(dy), odd.into())
        };
        let start = (extent.corner(), Area::footprint(extent.corner(), width));
        astar(&(start, false), steps, estimate, |&((at, _), _)| at == goal)
            .unwrap()
            .1
    }
}

pub fn across(criterion: &mut Criterion) {
    for (size, width) in [(Size::Medium, 1), (Size::Large, 2), (Size::Huge, 3)] {
        let setup = dungeon(150, 200, size);
        let goal = 150 - width;
        let baseline = baseline(&setup, width, Square::new(goal, goal));
        let referee = Referee::new(setup.validate().unwrap());
        let mut question = MoveQuestion::to("walker", [goal, goal]);
        assert_eq!(
            referee.movement(&question).unwrap().cost_ft,
            Some(Length::feet(5 * baseline()))
        );
        time(criterion, &format!("route/{size}"), || {
            referee.movement(&question)
        });
        time(
            criterion,
            &format!("route/{size} baseline: pathfinding"),
            baseline,
        );
        question.safest = true;
        time(criterion, &format!("route/{size} safest"), || {
            referee.movement(&question)
        });
    }
}

/// The baseline of these is `route/medium`.
pub fn in_each_game(criterion: &mut Criterion) {
    let question = MoveQuestion::to("walker", [149, 149]);
    let mut time_route = |name: &str, setup: Setup| {
        let referee = Referee::new(setup.validate().unwrap());
        assert!(referee.movement(&question).unwrap().legal);
        time(criterion, name, || referee.movement(&question));
    };
    for feet in [0, 15] {
        let mut setup = dungeon(150, 200, Size::Medium).game(Game::Pathfinder);
        setup.map.ceiling = Some(Length::feet(30));
        setup.creatures[200].flies = true;
        setup.creatures[200].elevation = Length::feet(feet);
        time_route(&format!("route/flier with turns, from {feet} ft"), setup);
    }
    let mut setup = dungeon(150, 200, Size::Medium).game(Game::Own);
    setup.rules = Rules::Wheel;
    for (creature, &facing) in setup.creatures.iter_mut().zip(Facing::ALL.iter().cycle()) {
        creature.facing = Some(facing);
    }
    time_route("route/wheel with facing", setup);
}

/// How many squares can be walked to from the top-left one. It reads the engine's table of steps, so it is a fast one.
fn flood_fill(passage: &Passage, extent: Area) -> usize {
    let mut seen = vec![false; extent.count()];
    let mut pending = vec![extent.corner()];
    let mut count = 0;
    seen[0] = true;
    while let Some(from) = pending.pop() {
        count += 1;
        for way in DIRECTIONS {
            let to = from.shifted(way);
            if extent.holds(to) && !seen[extent.index(to)] && passage.can_step(Area::of(from), way)
            {
                seen[extent.index(to)] = true;
                pending.push(to);
            }
        }
    }
    count
}

pub fn unreachable(criterion: &mut Criterion) {
    let mut open = dungeon(400, 1, Size::Medium);
    let extent = Area::footprint(Square::new(0, 0), 400);
    open.creatures.remove(0);
    let passage = Passage::new(extent, segments(&open.map), Patch::default());
    assert_eq!(flood_fill(&passage, extent), 160_000);
    time(criterion, "unreachable/baseline: flood fill", || {
        flood_fill(&passage, extent)
    });

    let [mut walled, mut guarded, mut cliff] = [open.clone(), open.clone(), open];
    walled
        .map
        .walls
        .push(vec![[200, 0].into(), [200, 400].into()]);
    for at in [[398, 398], [398, 399], [399, 398]] {
        guarded
            .creatures
            .push(Creature::new(format!("guard {at:?}"), Size::Medium, at));
    }
    cliff
        .map
        .floors
        .push(Floor::new([200, 0], [200, 400], Length::feet(20)));
    let question = MoveQuestion::to("walker", [399, 399]);
    for (name, setup, why) in [
        ("walls", walled, "walls close off"),
        ("foes", guarded, "is in the way"),
        ("cliff", cliff, "floor rises"),
    ] {
        let encounter = setup.validate().unwrap();
        assert!(
            Referee::new(encounter.clone())
                .movement(&question)
                .unwrap()
                .verdict
                .contains(why),
            "{name}"
        );
        // A referee keeps what it learns of the walls, so each is asked once, and its making is not counted.
        criterion.bench_function(&format!("unreachable/{name}"), |bencher| {
            let once = |_| {
                let referee = Referee::new(encounter.clone());
                let start = crate::common::time_used();
                std::hint::black_box(referee.movement(&question)).unwrap();
                crate::common::time_used().saturating_sub(start)
            };
            bencher.iter_custom(|times| (0..times).map(once).sum());
        });
    }
}
