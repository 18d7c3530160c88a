//! The edits that draw on the map and erase from it.

mod cuts;
mod eraser;
mod plan;

use std::collections::HashSet;

use self::cuts::{cut, is_sliver, without};
use self::eraser::{Eraser, floor_without};
pub(crate) use self::plan::{Plan, Stroke};
use super::{Door, Floor, LowWall, Map};
use crate::error::{Error, FaultKind};
use crate::grid::{Point, Segment, Square};

const LONGEST_STROKE: usize = 2_000;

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

fn mark(marked: &mut Vec<Square>, squares: Vec<Square>) {
    let mut known: HashSet<Square> = marked.iter().copied().collect();
    for square in squares {
        if known.insert(square) {
            marked.push(square);
        }
    }
}

impl Map {
    pub(super) fn draw_wall(&mut self, points: Vec<Point>) {
        // A wall along a wall only doubles it, so those are left as they are.
        let walls = std::mem::take(&mut self.walls);
        self.make_way(&points);
        self.walls.splice(..0, walls);
        self.walls.push(points);
    }

    pub(super) fn draw_window(&mut self, points: Vec<Point>) {
        self.make_way(&points);
        self.windows.push(points);
    }

    pub(super) fn draw_low_wall(&mut self, wall: LowWall) {
        self.make_way(&wall.line);
        self.low_walls.push(wall);
    }

    /// Opens or closes the door between the same points, if there is one.
    pub(super) fn draw_door(&mut self, door: Door) {
        let either_way = [door.segment(), door.segment().reversed()];
        for known in &mut self.doors {
            if either_way.contains(&known.segment()) {
                known.open = door.open;
                return;
            }
        }
        self.make_way(&[door.from, door.to]);
        self.doors.push(door);
    }

    pub(super) fn mark_difficult(&mut self, squares: Vec<Square>) {
        mark(&mut self.difficult, squares);
    }

    pub(super) fn mark_solid(&mut self, squares: Vec<Square>) {
        mark(&mut self.solid, squares);
    }

    /// Takes away the whole of each segment and floor that is touched.
    pub(super) fn erase(&mut self, stroke: &[Point], squares: &[Square]) -> Result<(), Error> {
        check_stroke(stroke, squares)?;
        let is_touched = |wall: Segment| segments(stroke).any(|piece| piece.touches(wall));
        let is_cleared = |floor: &Floor| squares.iter().any(|&square| floor.area().holds(square));
        self.cut_lines(|wall| is_touched(wall).then(Vec::new));
        self.doors.retain(|door| !is_touched(door.segment()));
        self.unmark(squares);
        self.floors.retain(|floor| !is_cleared(floor));
        Ok(())
    }

    /// Takes away only the part that is touched.
    pub(super) fn rub_out(&mut self, stroke: &[Point], squares: &[Square]) -> Result<(), Error> {
        check_stroke(stroke, squares)?;
        let mut eraser = Eraser::new(stroke);
        self.cut_lines(|wall| eraser.remains_of(wall));
        self.doors
            .retain(|door| eraser.remains_of(door.segment()).is_none());
        eraser.finish()?;
        self.unmark(squares);
        for floor in std::mem::take(&mut self.floors) {
            self.floors.extend(floor_without(floor, squares));
        }
        Ok(())
    }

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
