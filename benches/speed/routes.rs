//! A long route beside a library's A*, and a goal that cannot be reached beside a flood fill.

use armspan::{Creature, Encounter, Floor, Length, MoveQuestion, Referee, Setup, Size};
use criterion::Criterion;
use pathfinding::prelude::astar;

use crate::common::make_scene;
use crate::grid::{Area, Budget, DIRECTIONS, Passage, Patch, Point, Segment, Square};
use crate::time;
use crate::wall_index::{index, segments};

/// A dungeon with a Medium `walker` in its top-left corner.
fn dungeon(side: u32, creatures: u32) -> Setup {
    let setup = Encounter::from_toml(&make_scene([side, creatures, 5])).unwrap().to_setup();
    setup.creature(Creature::new("walker", Size::Medium, [0, 0]).side("s0"))
}

/// The baseline has the same estimate and the same parity in its state, and finds foes in a ready-made table.
pub fn across(criterion: &mut Criterion) {
    let (setup, goal) = (dungeon(150, 200), Square::new(149, 149));
    let extent = Area::footprint(Square::new(0, 0), 150);
    let (walls, budget) = (index(&setup.map), Budget::new(i64::MAX));
    let referee = Referee::new(setup.validate().unwrap());
    let (tokens, mut barred) = (referee.tokens(), vec![false; extent.count()]);
    for foe in tokens.iter().filter(|it| it.side != tokens[200].side && it.size < Size::Huge) {
        let space = Area::footprint(Square::new(foe.at.x, foe.at.y), foe.width);
        space.squares().for_each(|square| barred[extent.index(square)] = true);
    }
    let is_open = |from: Square, to: Square| {
        let step = Segment { from: Point::centre(from), to: Point::centre(to) };
        extent.holds(to)
            && !barred[extent.index(to)]
            && !walls.touching(Area::of(from).spanning(Area::of(to)), &budget).any(|wall| wall.segment.touches(step))
    };
    let steps = |&(from, odd): &(Square, bool)| {
        DIRECTIONS.into_iter().filter(move |&way| is_open(from, from.shifted(way))).map(move |way| {
            let diagonal = way.0 * way.1 != 0;
            ((from.shifted(way), odd != diagonal), 1 + i32::from(odd && diagonal))
        })
    };
    let estimate = |&(from, odd): &(Square, bool)| {
        let (dx, dy) = ((goal.x - from.x).abs(), (goal.y - from.y).abs());
        dx.max(dy) + i32::midpoint(dx.min(dy), odd.into())
    };
    let baseline = || astar(&(Square::new(0, 0), false), steps, estimate, |&(at, _)| at == goal).unwrap();
    let question = MoveQuestion::to("walker", [goal.x, goal.y]);
    assert_eq!(referee.movement(&question).unwrap().cost_ft, Some(Length::feet(5 * baseline().1)));
    time(criterion, "route/move", || referee.movement(&question));
    time(criterion, "route/baseline: pathfinding", baseline);
    for feet in [0, 15] {
        let mut setup = dungeon(150, 200);
        setup.map.ceiling = Some(Length::feet(30));
        (setup.creatures[200].flies, setup.creatures[200].elevation) = (true, Length::feet(feet));
        let flier = Referee::new(setup.validate().unwrap());
        assert!(flier.movement(&question).unwrap().legal);
        time(criterion, &format!("route/flier from {feet} ft"), || flier.movement(&question));
    }
}

/// How many squares can be walked to from the top-left one. It reads the engine's table of steps, so it is a fast one.
fn flood_fill(passage: &Passage, extent: Area) -> usize {
    let (mut seen, mut pending, mut count) = (vec![false; extent.count()], vec![extent.corner()], 0);
    seen[0] = true;
    while let Some(from) = pending.pop() {
        count += 1;
        for way in DIRECTIONS {
            let to = from.shifted(way);
            if extent.holds(to) && !seen[extent.index(to)] && passage.can_step(Area::of(from), way) {
                seen[extent.index(to)] = true;
                pending.push(to);
            }
        }
    }
    count
}

pub fn unreachable(criterion: &mut Criterion) {
    let (mut open, extent) = (dungeon(400, 1), Area::footprint(Square::new(0, 0), 400));
    open.creatures.remove(0);
    let passage = Passage::new(extent, segments(&open.map), Patch::default());
    assert_eq!(flood_fill(&passage, extent), 160_000);
    time(criterion, "unreachable/baseline: flood fill", || flood_fill(&passage, extent));

    let [mut walled, mut guarded, mut cliff] = [open.clone(), open.clone(), open];
    walled.map.walls.push(vec![[200, 0].into(), [200, 400].into()]);
    for at in [[398, 398], [398, 399], [399, 398]] {
        guarded.creatures.push(Creature::new(format!("guard {at:?}"), Size::Medium, at));
    }
    cliff.map.floors.push(Floor::new([200, 0], [200, 400], Length::feet(20)));
    let question = MoveQuestion::to("walker", [399, 399]);
    for (name, setup, why) in
        [("walls", walled, "walls close off"), ("foes", guarded, "is in the way"), ("cliff", cliff, "floor rises")]
    {
        let encounter = setup.validate().unwrap();
        assert!(Referee::new(encounter.clone()).movement(&question).unwrap().verdict.contains(why), "{name}");
        // A referee keeps what it learns of the walls, so each is asked once, and its making is not counted.
        criterion.bench_function(&format!("unreachable/{name}"), |bencher| {
            let once = |_| {
                let (referee, start) = (Referee::new(encounter.clone()), crate::common::time_used());
                std::hint::black_box(referee.movement(&question)).unwrap();
                crate::common::time_used().saturating_sub(start)
            };
            bencher.iter_custom(|times| (0..times).map(once).sum());
        });
    }
}
