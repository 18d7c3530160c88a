//! A map that can be drawn on without being copied.

use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use serde::{Serialize, Serializer};

use super::cuts::without;
use super::segments;
use crate::encounter::{Edit, LowWall, Map};
use crate::grid::{Budget, Segment, Wall, WallIndex};

/// After this many strokes the map is copied once, so that a door that swings for ever takes no more memory.
const MOST_STROKES: usize = 100_000;
/// An edit whose segments span more squares than this is as quickly made on a copy.
const MOST_SQUARES: usize = 20_000;

/// A change to a map that takes nothing away from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stroke {
    /// One segment of a wall, which starts a polyline or goes on with the last.
    Wall { segment: Segment, starts: bool },
    /// One of the map's doors is opened or closed.
    Door { index: usize, open: bool },
}

#[derive(Debug)]
struct Base {
    map: Map,
    /// What a wall could replace: doors, each with its place in the map's list, and windows and low walls.
    openings: OnceLock<WallIndex<Option<usize>>>,
}

/// A map, and the strokes since. It is put together as one [`Map`] only when that is read.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    base: Arc<Base>,
    /// Shared with later plans, which only add to its end.
    log: Arc<Mutex<Vec<Stroke>>>,
    /// How much of the log is this plan's.
    strokes: usize,
    whole: Arc<OnceLock<Map>>,
}

impl Plan {
    /// The strokes that an edit comes to, if it is a small one on the map that they can tell.
    pub fn strokes_of(&self, edit: &Edit) -> Option<Vec<Stroke>> {
        let Base { map, openings } = &*self.base;
        let mut squares = 0;
        let extent = map.extent().widened(2);
        let budget = Budget::new(i64::MAX);
        let mut openings_near = |segment: Segment| {
            let area = Some(segment.area().widened(1)).filter(|&area| extent.contains(area))?;
            squares += area.count();
            let index = || openings.get_or_init(|| WallIndex::new(extent, openings_of(map)));
            (squares <= MOST_SQUARES).then(|| index().near(area, &budget))
        };
        let mut strokes = Vec::new();
        match edit {
            Edit::Door { door } => {
                let is_it =
                    |it: &&Wall<_>| [it.segment, it.segment.reversed()].contains(&door.segment());
                let index = openings_near(door.segment())?
                    .filter(is_it)
                    .find_map(|it| it.label)?;
                strokes.push(Stroke::Door {
                    index,
                    open: door.open,
                });
            }
            Edit::Wall { points } => {
                for segment in segments(points) {
                    if openings_near(segment)?.any(|it| without(it.segment, segment).is_some()) {
                        return None;
                    }
                    strokes.push(Stroke::Wall {
                        segment,
                        starts: strokes.is_empty(),
                    });
                }
            }
            // Any other edit is made on a copy of the map.
            _ => return None,
        }
        (!strokes.is_empty() && self.strokes + strokes.len() <= MOST_STROKES).then_some(strokes)
    }

    pub fn with(&self, strokes: &[Stroke]) -> Self {
        let mut own = self.log();
        let log = if own.len() == self.strokes {
            own.extend(strokes);
            Arc::clone(&self.log)
        } else {
            Arc::new(Mutex::new([&own[..self.strokes], strokes].concat()))
        };
        Self {
            base: Arc::clone(&self.base),
            log,
            strokes: self.strokes + strokes.len(),
            whole: Arc::default(),
        }
    }

    /// The strokes that make this plan of an earlier one, if any do.
    pub fn since(&self, earlier: &Self) -> Option<Vec<Stroke>> {
        let first = |plan: &Self| plan.log()[..earlier.strokes].to_vec();
        let follows = Arc::ptr_eq(&self.base, &earlier.base)
            && earlier.strokes <= self.strokes
            && (Arc::ptr_eq(&self.log, &earlier.log) || first(self) == first(earlier));
        follows.then(|| self.log()[earlier.strokes..self.strokes].to_vec())
    }

    /// Whether one is an unchanged copy of the other.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.whole, &other.whole)
    }

    /// The maps that this plan keeps in memory and `other` does not.
    pub fn held_beside(&self, other: &Self) -> impl Iterator<Item = &Map> {
        let base = (!Arc::ptr_eq(&self.base, &other.base)).then_some(&self.base.map);
        base.into_iter()
            .chain(self.whole.get().filter(|_| !self.is(other)))
    }

    fn log(&self) -> MutexGuard<'_, Vec<Stroke>> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn put_together(&self) -> Map {
        let mut map = self.base.map.clone();
        for &stroke in &self.log()[..self.strokes] {
            match (stroke, map.walls.last_mut()) {
                (Stroke::Door { index, open }, _) => map.doors[index].open = open,
                (
                    Stroke::Wall {
                        segment,
                        starts: false,
                    },
                    Some(line),
                ) => line.push(segment.to),
                (Stroke::Wall { segment, .. }, _) => map.walls.push(vec![segment.from, segment.to]),
            }
        }
        map
    }
}

fn openings_of(map: &Map) -> Vec<Wall<Option<usize>>> {
    let doors = map.doors.iter().zip(0..).map(|(door, index)| Wall {
        segment: door.segment(),
        label: Some(index),
    });
    let others =
        Map::segments(&map.windows).chain(map.low_walls.iter().flat_map(LowWall::segments));
    doors
        .chain(others.map(|segment| Wall {
            segment,
            label: None,
        }))
        .collect()
}

impl From<Map> for Plan {
    fn from(map: Map) -> Self {
        let base = Arc::new(Base {
            map,
            openings: OnceLock::new(),
        });
        Self {
            base,
            log: Arc::default(),
            strokes: 0,
            whole: Arc::default(),
        }
    }
}

impl Deref for Plan {
    type Target = Map;

    fn deref(&self) -> &Map {
        if self.strokes == 0 {
            &self.base.map
        } else {
            self.whole.get_or_init(|| self.put_together())
        }
    }
}

impl PartialEq for Plan {
    fn eq(&self, other: &Self) -> bool {
        self.is(other) || **self == **other
    }
}

impl Serialize for Plan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (**self).serialize(serializer)
    }
}
