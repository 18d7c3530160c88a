//! Questions about what can be seen: by one creature of another, by one of the map, and by anyone.

mod pair;
mod scenery;
mod view;

pub use pair::{SightAnswer, SightQuestion};
pub use scenery::{Lit, SceneryAnswer, ZoneKind, ZoneShape};
pub use view::{ViewAnswer, ViewQuestion};

use crate::grid::Area;

/// Some squares, as rectangles: each is its column, its row, its width and its height.
type Rectangles = Vec<[i32; 4]>;

fn rectangles(areas: &[Area]) -> Rectangles {
    areas
        .iter()
        .map(|it| [it.x, it.y, it.width, it.height])
        .collect()
}
