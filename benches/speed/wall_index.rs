//! The wall index beside an R-tree.

use armspan::{Encounter, Map};
use criterion::Criterion;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use crate::common::make_scene;
use crate::grid::{Area, Budget, Point, Segment, Square, Wall, WallIndex};
use crate::time;

pub fn segments(map: &Map) -> impl Iterator<Item = Segment> {
    let point = |point: armspan::Point| Point::try_from(point.coordinates()).unwrap();
    map.walls
        .iter()
        .flat_map(|line| line.windows(2))
        .map(move |ends| Segment {
            from: point(ends[0]),
            to: point(ends[1]),
        })
}

pub fn index(map: &Map) -> WallIndex<()> {
    let walls = segments(map).map(|segment| Wall { segment, label: () });
    WallIndex::new(Area::new(Square::new(0, 0), map.size), walls.collect())
}

fn tree(map: &Map) -> RTree<GeomWithData<Rectangle<[i64; 2]>, Segment>> {
    let entry = |it: Segment| {
        GeomWithData::new(
            Rectangle::from_corners([it.from.x, it.from.y], [it.to.x, it.to.y]),
            it,
        )
    };
    RTree::bulk_load(segments(map).map(entry).collect())
}

/// Whether a wall touches each of 21,904 lines as long as a 10-ft reach.
pub fn beside_rstar(criterion: &mut Criterion) {
    let encounter = Encounter::from_toml(&make_scene([150, 200, 5])).unwrap();
    let map = encounter.map();
    let starts = Area::footprint(Square::new(0, 0), 148);
    let walls = index(map);
    let boxes = tree(map);
    let line = |from: Square| Segment {
        from: Point::centre(from),
        to: Point::centre(from.shifted((2, 1))),
    };
    let budget = Budget::new(i64::MAX);
    let by_index = |&from: &Square| {
        walls
            .touching(Area::new(from, [3, 2]), &budget)
            .any(|wall| wall.segment.touches(line(from)))
    };
    let by_tree = |&from: &Square| {
        let line = line(from);
        let bounds = AABB::from_corners([line.from.x, line.from.y], [line.to.x, line.to.y]);
        boxes
            .locate_in_envelope_intersecting(bounds)
            .any(|wall| wall.data.touches(line))
    };
    assert!(
        starts
            .squares()
            .filter(by_index)
            .eq(starts.squares().filter(by_tree))
    );
    assert!((1..starts.count()).contains(&starts.squares().filter(by_index).count()));
    time(criterion, "wall index/build", || index(map));
    time(criterion, "wall index/baseline: rstar build", || tree(map));
    time(criterion, "wall index/lines", || {
        starts.squares().filter(by_index).count()
    });
    time(criterion, "wall index/baseline: rstar lines", || {
        starts.squares().filter(by_tree).count()
    });
}
