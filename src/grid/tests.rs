//! The private routines of the grid, each against a slow and obvious one.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::regions::Regions;
use super::search::{Graph, Search};
use super::*;

const DEAREST_STEP: u32 = 10_000;
const EXTENT: Area = Area {
    x: 0,
    y: 0,
    width: 24,
    height: 20,
};

fn plenty() -> Budget {
    Budget::new(i64::MAX)
}

fn area(widest: i32) -> impl Strategy<Value = Area> {
    (-3..26, -3..22, [1..=widest, 1..=widest])
        .prop_map(|(x, y, size)| Area::new(Square::new(x, y), size))
}

fn footprint(widest: i32) -> impl Strategy<Value = Area> {
    (0..=20 - widest, 0..=20 - widest, 1..=widest)
        .prop_map(|(x, y, width)| Area::footprint(Square::new(x, y), width))
}

fn block() -> impl Strategy<Value = Block> {
    (0..7, 0..7, 1..=3, -2..3).prop_map(|(x, y, width, base)| Block {
        area: Area::footprint(Square::new(x, y), width),
        base,
        cubes: width,
    })
}

fn cubes(block: Block) -> impl Iterator<Item = Block> {
    let column = move |square| {
        (block.base..block.top()).map(move |base| Block {
            area: Area::of(square),
            base,
            cubes: 1,
        })
    };
    block.area.squares().flat_map(column)
}

/// Short ones on the lattice of half squares, short ones off it, and long ones that run far off the map.
fn segment() -> impl Strategy<Value = Segment> {
    let short = |unit: i64| {
        let per_square = Point::UNIT / unit;
        let run = || -4 * per_square..=4 * per_square;
        (
            0..=24 * per_square,
            0..=20 * per_square,
            run(),
            run(),
            0..4_usize,
        )
            .prop_map(move |(x, y, dx, dy, kind)| {
                let (dx, dy) = [(dx, 0), (0, dy), (dx, dx), (dx, dy)][kind];
                Segment {
                    from: Point {
                        x: x * unit,
                        y: y * unit,
                    },
                    to: Point {
                        x: (x + dx) * unit,
                        y: (y + dy) * unit,
                    },
                }
            })
    };
    let long = short(1).prop_map(|Segment { from, to }| {
        let far = |times: i64| Point {
            x: from.x + (to.x - from.x) * times,
            y: from.y + (to.y - from.y) * times,
        };
        Segment {
            from: far(-20_000),
            to: far(20_000),
        }
    });
    prop_oneof![10 => short(Point::UNIT), 5 => short(Point::UNIT / 2), 5 => short(1), 1 => long]
}

fn index(segments: &[Segment]) -> WallIndex<usize> {
    WallIndex::new(
        EXTENT,
        segments
            .iter()
            .enumerate()
            .map(|(label, &segment)| Wall { segment, label })
            .collect(),
    )
}

fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> std::collections::BTreeSet<T> {
    items.collect()
}

/// Steps as from, to, cost and tie-break.
#[derive(Default)]
struct Edges {
    all: Vec<(u32, u32, u32, u64)>,
    stop_at: Option<u32>,
    /// The estimates, which are all zero until three states are settled.
    to_go: [u32; 12],
    settled: u32,
}

impl Edges {
    /// The best rank of each state, by going over every step a dozen times.
    fn best(&self, limit: u32) -> [Option<(u32, u64)>; 12] {
        let mut best = [None; 12];
        best[0] = Some((0, 0));
        for &(from, to, cost, tie_break) in self.all.iter().cycle().take(12 * self.all.len()) {
            let reached = best[from as usize].map(|it: (u32, u64)| (it.0 + cost, it.1 + tie_break));
            let within = reached.filter(|it| it.0 <= limit);
            best[to as usize] = best[to as usize].into_iter().chain(within).min();
        }
        best
    }
}

fn edges() -> impl Strategy<Value = Vec<(u32, u32, u32, u64)>> {
    let cost = prop_oneof![1..3_u32, 1..=DEAREST_STEP];
    vec((0..12_u32, 0..12_u32, cost, 0..4_u64), 0..50)
}

impl Graph for Edges {
    fn steps(&mut self, state: u32, search: &mut Search) -> Budgeted<()> {
        for &(_, to, cost, tie_break) in self.all.iter().filter(|edge| edge.0 == state) {
            search.offer(self, to, cost, tie_break);
        }
        Ok(())
    }

    fn estimate(&self, state: u32) -> u32 {
        self.edition() * self.to_go[state as usize]
    }

    fn edition(&self) -> u32 {
        (self.settled >= 3).into()
    }

    fn settle(&mut self, state: u32) -> Budgeted<bool> {
        self.settled += 1;
        Ok(Some(state) == self.stop_at)
    }
}

/// Every way for a body to be at `at`.
fn spots(
    passage: &Passage,
    Girth {
        width, narrowest, ..
    }: Girth,
    at: Square,
) -> Vec<Spot> {
    let whole = Area::footprint(at, width);
    let parts = Area::footprint(at, width - narrowest + 1)
        .squares()
        .map(|corner| Area::footprint(corner, narrowest));
    let parts = if passage.fits(whole) {
        vec![whole]
    } else {
        parts.filter(|&part| passage.fits(part)).collect()
    };
    parts
        .into_iter()
        .filter(|_| EXTENT.contains(whole))
        .map(|part| (at, part))
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, failure_persistence: None, rng_seed: RngSeed::Fixed(20), ..ProptestConfig::default() })]

    #[test]
    fn the_wall_index_finds_the_walls_that_touch_an_area(walls in vec(segment(), 0..60), areas in vec(footprint(6), 20)) {
        let index = index(&walls);
        for area in areas {
            let expected = distinct((0..walls.len()).filter(|&wall| walls[wall].touches_area(area)));
            let few = (expected.len() <= 3).then_some(expected.len());
            assert_eq!(distinct(index.touching(area, &plenty()).map(|wall| wall.label)), expected);
            assert_eq!(index.at_most(3, area, &plenty()).map(|found| found.len()), few);
        }
    }

    #[test]
    fn the_wall_index_misses_no_wall_along_a_line(walls in vec(segment(), 60), ends in vec([0..=48_i64, 0..=40_i64], 20)) {
        let index = index(&walls);
        for ends in ends.windows(2) {
            let [from, to] = [ends[0], ends[1]].map(|[x, y]| Point { x: x * Point::UNIT / 2, y: y * Point::UNIT / 2 });
            let found = distinct(index.along(Segment { from, to }, &plenty()).map(|wall| wall.label));
            assert!((0..walls.len()).all(|wall| found.contains(&wall) || !walls[wall].touches(Segment { from, to })));
        }
    }

    #[test]
    fn a_viewpoint_sees_what_some_line_from_some_origin_gets_to(
        walls in vec(segment(), 0..90), area in footprint(9), targets in vec(footprint(1), 12),
    ) {
        let index = index(&walls);
        let budget = plenty();
        let viewpoint = Viewpoint::new(area, EXTENT, &index, &budget);
        let corners = |square| Corners::of(square, index.all().iter(), &budget);
        let is_origin = |&square: &Square| area.width <= 6 || !area.widened(-1).holds(square);
        let origins: Vec<Corners> = area.squares().filter(is_origin).map(corners).collect();
        for square in targets.into_iter().map(Area::corner) {
            let target = corners(square);
            let mut lines = origins.iter().flat_map(|origin| origin.lines_to(&target)).flatten();
            let expected = area.holds(square) || lines.any(|line| line.blocker(index.all().iter().copied(), &budget).is_none());
            assert_eq!(viewpoint.sees(square), Ok(expected), "{square}");
        }
    }

    #[test]
    fn a_fan_is_past_some_bodies_when_none_of_its_lines_enters_one(
        from in footprint(9), mut bodies in vec(footprint(4), 0..14), targets in vec(footprint(1), 12),
    ) {
        let index = index(&[]);
        let budget = plenty();
        let viewpoint = Viewpoint::new(from, EXTENT, &index, &budget);
        for square in targets.into_iter().map(Area::corner).filter(|&it| !from.widened(1).holds(it)) {
            let target = viewpoint.corners(square);
            let is_clear = |line: &Line| !bodies.iter().any(|&body| line.segment().enters(body));
            let mut fans = viewpoint.origins().iter().flat_map(|origin| origin.lines_to(&target));
            let expected = fans.any(|fan| fan.iter().all(is_clear));
            assert_eq!(viewpoint.has_fan_past(square, &mut bodies), Ok(expected), "{square}");
        }
    }

    #[test]
    fn a_body_fits_and_steps_where_it_touches_no_wall(walls in vec(segment(), 0..25), bodies in vec(footprint(4), 40)) {
        let passage = Passage::new(EXTENT, walls.iter().copied(), Patch::default());
        let is_clear = |from, to| !walls.iter().any(|wall| wall.touches_sweep(from, to));
        for body in bodies {
            assert_eq!(passage.fits(body), is_clear(body, body), "{body:?}");
            for way in DIRECTIONS.into_iter().filter(|&way| passage.fits(body) && passage.fits(body.shifted(way))) {
                assert_eq!(passage.can_step(body, way), is_clear(body, body.shifted(way)), "{body:?} {way:?}");
            }
        }
    }

    #[test]
    fn a_wide_body_fits_where_it_touches_no_wall(walls in vec(segment(), 0..3), bodies in vec(footprint(20), 40)) {
        let passage = Passage::new(EXTENT, walls.iter().copied(), Patch::default());
        for body in bodies {
            assert_eq!(passage.fits(body), !walls.iter().any(|wall| wall.touches_sweep(body, body)), "{body:?}");
        }
    }

    #[test]
    fn a_mended_index_is_as_one_made_afresh(walls in vec((segment(), any::<[bool; 2]>()), 1..12), later in segment()) {
        let made = |walls: &[(Segment, [bool; 2])], when: usize| {
            let walls: Vec<_> = walls.iter().map(|&(segment, stands)| Wall { segment, label: stands[when] }).collect();
            let passage = Passage::new(EXTENT, walls.iter().filter(|it| it.label).map(|it| it.segment), Patch::default());
            (WallIndex::finding(EXTENT, walls, |stands| stands), passage)
        };
        let (mut index, mut passage) = made(&walls, 0);
let walls = [walls, vec![(later, [false, true])]].concat();
        for (place, &(segment, [_, stands])) in walls.iter().enumerate() {
            if place == index.all().len() {
                index.push(Wall { segment, label: true });
            } else {
                index.relabel(place, stands, stands);
            }
            passage.redraw(segment, index.near(segment.area().widened(2), &plenty()).map(|it| it.segment));
        }
        let afresh = made(&walls, 1);
let budget = plenty();
        assert_eq!(format!("{passage:?}"), format!("{:?}", afresh.1));
        for area in EXTENT.squares().map(Area::of) {
            let found = |index: &WallIndex<bool>| index.touching(area, &budget).map(|it| it.segment).collect::<Vec<_>>();
            assert_eq!(found(&index), found(&afresh.0));
        }
    }

    #[test]
    fn squares_share_a_region_when_a_walk_joins_them(walls in vec(segment(), 60..160), ends in vec(footprint(1), 8)) {
        let passage = Passage::new(EXTENT, walls.iter().copied(), Patch::default());
        let regions = Regions::new(EXTENT, |square, way| passage.can_step(Area::of(square), way));
        for ends in ends.windows(2).filter(|ends| ends[0] != ends[1]) {
            let joined = regions.of(ends[0].corner()) == regions.of(ends[1].corner());
            assert_eq!(Ok(joined), passage.leads(ends[0], |body| body == ends[1], &plenty()), "{ends:?}");
        }
    }

    #[test]
    fn a_distance_field_is_exact_at_the_start_and_never_gains_more_than_a_step(
        walls in vec(segment(), 0..90), ends in vec(footprint(4), 2..5), closed in vec(area(3), 0..6),
        (width, alternating, slowed) in (1..=4, any::<bool>(), any::<bool>()), margin in prop_oneof![0..3, Just(30)],
    ) {
        let passage = Passage::new(EXTENT, walls.iter().copied(), Patch::default());
let girth = Girth { width, narrowest: (width + 1) / 2, slowed };
        let diagonals = if alternating { Diagonals::Alternating } else { Diagonals::Equal };
        let is_open = |spot: &Spot| closed.iter().all(|it| !it.overlaps(spot.1));
        let ends: Vec<Spot> = ends.iter().flat_map(|it| spots(&passage, girth, it.corner())).filter(is_open).collect();
        let Some((&start, goals)) = ends.split_first().filter(|it| !it.1.is_empty()) else { return Ok(()) };
        let steps = |from: Spot| {
            let onward = DIRECTIONS.into_iter().flat_map(|way| spots(&passage, girth, from.0.shifted(way)).into_iter().map(move |to| (way, to)));
            let passes = |&(way, to): &((i32, i32), Spot)| {
                let part = if to.1.width < width { to.1.shifted((-way.0, -way.1)) } else { from.1 };
                is_open(&to) && from.1.contains(part) && passage.can_step(part, way)
            };
            let length = |way: (i32, i32), to: Spot| (2 + u32::from(alternating && way.0 * way.1 != 0)) << u32::from(slowed && to.1.width < width);
            onward.filter(passes).map(|(way, to)| (to, length(way, to))).collect::<Vec<_>>()
        };
        let window = ends.iter().map(|it| Area::of(it.0)).reduce(Area::spanning).unwrap().widened(margin).common(EXTENT);
        let mut field = DistanceField::new(&passage, [EXTENT, window], girth, start, diagonals);
        for &squares in &closed {
            field.close(squares);
        }
        let ending = field.search(goals.iter().copied(), 1, &plenty(), |_, _| unreachable!()).unwrap();
        let length = pathfinding::prelude::dijkstra(&start, |&from| steps(from), |at| goals.contains(at)).map(|it| it.1);
        match ending {
            Ending::ShutIn(_) => assert_eq!(length, None),
            _ if window == EXTENT => assert_eq!((ending, Some(field.at_least(start))), (Ending::Arrived, length)),
            _ => assert!(length.is_none_or(|length| field.at_least(start) <= length)),
        }
        for from in EXTENT.squares().flat_map(|at| spots(&passage, girth, at)).filter(is_open) {
            assert!(steps(from).into_iter().all(|(to, length)| field.at_least(from) <= field.at_least(to) + length));
        }
    }

    #[test]
    fn layers_answer_for_an_area_as_for_its_squares(floors in vec((area(9), -3..4), 0..8), areas in vec(area(5), 20)) {
        let heights = Heights::new(EXTENT, floors.clone());
        let patch = Patch::new(EXTENT, floors.iter().flat_map(|(area, _)| area.squares()));
        let height = |square| floors.iter().filter(|(area, _)| area.holds(square)).map(|&(_, height)| height).max();
        for area in areas {
            let under = || area.common(EXTENT).squares().map(height);
            assert_eq!(heights.highest_in(area), under().map(Option::unwrap_or_default).max().unwrap_or(0));
            assert_eq!(patch.any_in(area), under().any(|height| height.is_some()));
        }
    }

    #[test]
    fn buckets_miss_nothing_that_overlaps_an_area(items in vec(area(12), 0..20), areas in vec(area(6), 20)) {
        let buckets = Buckets::of_areas((0..).zip(items.iter().copied()));
        for area in areas {
            let found = distinct(buckets.near(area, &plenty()).flatten().copied());
            assert!((0..).zip(&items).all(|(id, item)| found.contains(&id) || !item.overlaps(area)));
        }
    }

    #[test]
    fn offsets_outwards_pass_every_distance_at_which_there_is_a_cube(pairs in vec([block(), block()], 20)) {
        // The second diagonal of a 10-ft reach is told apart from the other offsets at its distance.
        let kind = |offset: Offset| (offset.squares(Diagonals::Alternating), offset == Offset::new(2, 2, 0));
        for [a, b] in pairs {
            let [found, all] = [distinct(Offset::outwards(a, b).map(kind)), distinct(cubes(b).map(|it| kind(Offset::between(a, it))))];
            assert!(found.is_subset(&all) && all.iter().all(|it| it.1 || found.contains(it)), "{a:?} {b:?}");
            let nearest = cubes(a).flat_map(|from| cubes(b).map(move |to| kind(Offset::between(from, to)).0)).min();
            assert_eq!(Some(kind(Offset::between(a, b)).0), nearest);
        }
    }

    #[test]
    fn a_lane_has_the_squares_that_the_track_of_its_corner_enters_once_they_are_grown(from in footprint(4), ways in vec((-30..30, -30..30), 20)) {
        for way in ways.into_iter().chain([(0, 0), (3, 0), (0, -3)]) {
            let lane = Lane { from, to: from.shifted(way) };
            let [start, end] = [lane.from, lane.to].map(|it| Point::from([it.x, it.y]));
            let grown = |it: Square| Area::footprint(it.shifted((-from.width, -from.width)), from.width + 1);
            let entered = |&it: &Square| Segment { from: start, to: end }.enters(grown(it));
            let expected: Vec<Square> = lane.bounds().widened(2).squares().filter(entered).collect();
            assert_eq!(lane.squares().collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn a_search_finds_the_same_when_its_estimates_grow_on_the_way(all in edges()) {
        let mut to_go = [200; 12];
        to_go[11] = 0;
        for &(from, to, cost, _) in all.iter().cycle().take(12 * all.len()) {
            to_go[from as usize] = to_go[from as usize].min(to_go[to as usize] + cost);
        }
        let mut edges = Edges { all, to_go, ..Edges::default() };
        let mut search = Search::default();
        search.begin(&edges, 0, u32::MAX);
        search.run(&mut edges, &plenty()).unwrap();
        let best = edges.best(u32::MAX);
        assert_eq!(std::array::from_fn(|state| search.rank(state as u32)), best);
        assert_eq!(edges.settled as usize, best.iter().flatten().count());
    }

    #[test]
    fn a_search_finds_the_least_cost_and_then_the_least_tie_break(all in edges(), limit in prop_oneof![0..150_u32, 0..3 * DEAREST_STEP]) {
        let mut search = Search::default();
        let mut some = Edges { all: all[..all.len() / 2].to_vec(), stop_at: Some(7), ..Edges::default() };
        let mut all = Edges { all, ..Edges::default() };
        let best = all.best(limit);
        for (start, limit) in [(5, u32::MAX), (0, limit)] {
            search.begin(&all, start, limit);
            search.run(&mut all, &plenty()).unwrap();
        }
        assert_eq!(std::array::from_fn(|state| search.rank(state as u32)), best);

        // It comes to the same if it is stopped, and goes on with more steps.
        search.begin(&some, 0, limit);
        search.run(&mut some, &plenty()).unwrap();
        search.reopen(&all, &(0..12).filter(|&state| search.rank(state).is_some()).collect::<Vec<_>>());
        search.run(&mut all, &plenty()).unwrap();
        assert_eq!(std::array::from_fn(|state| search.rank(state as u32)), best);
    }
}
