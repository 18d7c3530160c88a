//! The edits that draw on the map and erase from it.

mod cuts;
mod eraser;
mod plan;

use std::collections::HashSet;

use self::cuts::{cut, is_sliver, without};
use self::eraser::{Eraser, floor_without};
pub(crate) use self::plan::{Plan, Stroke};
use super::{Door, Edit, LowWall, Map};
use crate::error::{Error, FaultKind};
use crate::grid::{Point, Segment, Square};

const LONGEST_STROKE: usize = 2_000;

pub(super) fn draw(map: &mut Map, edit: Edit) -> Result<(), Error> {
    let mark = |marked: &mut Vec<Square>, squares: Vec<Square>| {
        let mut known: HashSet<Square> = marked.iter().copied().collect();
        marked.extend(squares.into_iter().filter(|&square| known.insert(square)));
    };
    match edit {
        Edit::Resize { size } => map.resize(size),
        Edit::Wall { points } => {
            // A wall along a wall only doubles it, so those are left as they are.
            let walls = std::mem::take(&mut map.walls);
            map.make_way(&points);
            map.walls.splice(..0, walls);
            map.walls.push(points);
        }
        Edit::Window { points } => {
            map.make_way(&points);
            map.windows.push(points);
        }
        Edit::LowWall { wall } => {
            map.make_way(&wall.line);
            map.low_walls.push(wall);
        }
        Edit::Door { door } => {
            let ends = |door: &Door| (door.from.min(door.to), door.from.max(door.to));
            if let Some(known) = map
                .doors
                .iter_mut()
                .find(|known| ends(known) == ends(&door))
            {
                known.open = door.open;
            } else {
                map.make_way(&[door.from, door.to]);
                map.doors.push(door);
            }
        }
        Edit::Difficult { squares } => mark(&mut map.difficult, squares),
        Edit::Solid { squares } => mark(&mut map.solid, squares),
        Edit::Ceiling { height } => map.ceiling = height,
        Edit::Floor { floor } => map.floors.push(floor),
        Edit::Erase { stroke, squares } => {
            check_stroke(&stroke, &squares)?;
            let touched = |wall: Segment| segments(&stroke).any(|stroke| stroke.touches(wall));
            map.cut_lines(|wall| touched(wall).then(Vec::new));
            map.doors.retain(|door| !touched(door.segment()));
            map.unmark(&squares);
            map.floors
                .retain(|floor| !squares.iter().any(|&square| floor.area().holds(square)));
        }
        Edit::RubOut { stroke, squares } => {
            check_stroke(&stroke, &squares)?;
            let mut eraser = Eraser::new(&stroke);
            map.cut_lines(|wall| eraser.remains_of(wall));
            map.doors
                .retain(|door| eraser.remains_of(door.segment()).is_none());
            eraser.finish()?;
            map.unmark(&squares);
            map.floors = map
                .floors
                .iter()
                .flat_map(|&floor| floor_without(floor, &squares))
                .collect();
        }
        _ => {}
    }
    Ok(())
}

fn segments(line: &[Point]) -> impl Iterator<Item = Segment> {
    line.windows(2).map(|ends| Segment {
        from: ends[0],
        to: ends[1],
    })
}

fn check_stroke(stroke: &[Point], squares: &[Square]) -> Result<(), Error> {
    if stroke.len().max(squares.len()) > LONGEST_STROKE {
        let message = format!("the stroke is past the limit of {LONGEST_STROKE} points");
        return Err(Error::of_kind(FaultKind::Limit, message));
    }
    Ok(())
}

impl Map {
    /// Takes away whatever lies along a line that is about to be drawn.
    fn make_way(&mut self, line: &[Point]) {
        for gap in segments(line).take(LONGEST_STROKE) {
            self.cut_lines(|wall| without(wall, gap));
            for door in std::mem::take(&mut self.doors) {
                let Some(pieces) = without(door.segment(), gap) else {
                    self.doors.push(door);
                    continue;
                };
                for piece @ Segment { from, to } in pieces {
                    if is_sliver(piece) {
                        self.walls.push(vec![from, to]);
                    } else {
                        self.doors.push(Door { from, to, ..door });
                    }
                }
            }
        }
    }

    /// [`cut`] for walls, windows and low walls.
    fn cut_lines(&mut self, mut remains: impl FnMut(Segment) -> Option<Vec<Segment>>) {
        cut(&mut self.walls, &mut remains);
        cut(&mut self.windows, &mut remains);
        for LowWall { line, height } in std::mem::take(&mut self.low_walls) {
            let mut left = vec![line];
            cut(&mut left, &mut remains);
            self.low_walls
                .extend(left.into_iter().map(|line| LowWall { line, height }));
        }
    }

    fn unmark(&mut self, squares: &[Square]) {
        let squares: HashSet<&Square> = squares.iter().collect();
        self.solid.retain(|square| !squares.contains(square));
        self.difficult.retain(|square| !squares.contains(square));
    }
}
