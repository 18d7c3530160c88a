//! Which squares of an area are joined to which.

use super::{Area, Square};

/// Connected-component labelling with union-find, in one pass over the rows, which is several times quicker than flooding each region.
#[derive(Clone, Debug)]
pub(super) struct Regions {
    extent: Area,
    labels: Vec<u32>,
    /// For each label, the lowest of its region.
    roots: Vec<u32>,
}

impl Regions {
    /// `joined` says whether a square is joined to the neighbour that lies a given way from it.
    pub fn new(extent: Area, joined: impl Fn(Square, (i32, i32)) -> bool) -> Self {
        let mut labels = Vec::with_capacity(extent.count());
        let mut roots = Vec::new();
        for y in extent.y..extent.bottom() {
            for x in extent.x..extent.right() {
                let square = Square::new(x, y);
                let mut label = None;
                for way in [(-1, 0), (0, -1), (-1, -1), (1, -1)] {
                    let earlier = square.shifted(way);
                    if !extent.holds(earlier) {
                        continue;
                    }
                    let other = labels[extent.index(earlier)];
                    if label != Some(other) && joined(square, way) {
                        label = Some(label.map_or(other, |label| merge(&mut roots, label, other)));
                    }
                }
                labels.push(label.unwrap_or_else(|| {
                    roots.push(roots.len() as u32);
                    roots.len() as u32 - 1
                }));
            }
        }
        for label in 0..roots.len() {
            roots[label] = roots[roots[label] as usize];
        }
        Self {
            extent,
            labels,
            roots,
        }
    }

    pub fn of(&self, square: Square) -> u32 {
        self.roots[self.labels[self.extent.index(square)] as usize]
    }
}

/// Makes two labels one region and returns its root. A label always leads to a lower one.
fn merge(roots: &mut [u32], a: u32, b: u32) -> u32 {
    let [a, b] = [a, b].map(|mut label| {
        while roots[label as usize] != label {
            roots[label as usize] = roots[roots[label as usize] as usize];
            label = roots[label as usize];
        }
        label
    });
    roots[a.max(b) as usize] = a.min(b);
    a.min(b)
}
