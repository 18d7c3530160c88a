//! The difficult squares that the `TerrainLayer` module keeps among a scene's flags.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::canvas::Canvas;
use super::regions::DIFFICULT;
use super::{Number, Scene, or};
use crate::grid::{Area, Square};
use crate::import::warnings::Warnings;

/// By row and then by column of the scene's grid, counted from the corner of its padding.
type CostGrid = BTreeMap<String, Option<BTreeMap<String, Option<Cell>>>>;

#[derive(Deserialize)]
struct Layer {
    #[serde(rename = "costGrid")]
    cost_grid: Option<CostGrid>,
}

#[derive(Deserialize)]
struct Cell {
    multiple: Option<Number>,
}

const UNREAD: &str = "terrain in a module's flags is left out; mark its difficult squares by hand";

/// Marks each of the map's squares that is painted.
pub(super) fn mark(
    scene: &Scene,
    canvas: &Canvas,
    extent: Area,
    is_difficult: &mut [bool],
    warnings: &mut Warnings,
) {
    let Some(flags) = &scene.flags else {
        return;
    };
    let modules = [&flags.terrain_layer, &flags.enhanced_terrain_layer];
    if modules.into_iter().flatten().any(|flags| has_shapes(flags)) {
        warnings.say(UNREAD);
    }
    let Some(flags) = &flags.terrain_layer else {
        return;
    };
    let Ok(layer) = serde_json::from_str::<Layer>(flags.get()) else {
        warnings.say(UNREAD);
        return;
    };
    for (row, cells) in layer.cost_grid.into_iter().flatten() {
        for (column, cell) in cells.into_iter().flatten() {
            let (Ok(column), Ok(row), Some(cell)) = (column.parse(), row.parse(), cell) else {
                continue;
            };
            let cost = or(cell.multiple, DIFFICULT);
            let painted = canvas.cell(Square::new(column, row)).common(extent);
            if cost <= 1.0 || painted.is_empty() {
                continue;
            }
            if (cost - DIFFICULT).abs() > f64::EPSILON {
                warnings.say("squares of TerrainLayer whose cost is not double are imported as difficult terrain too");
            }
            for square in painted.squares() {
                is_difficult[extent.index(square)] = true;
            }
        }
    }
}

/// The module's successors keep a shape under each key that starts with `terrain`.
fn has_shapes(flags: &RawValue) -> bool {
    let keys: BTreeMap<String, &RawValue> = serde_json::from_str(flags.get()).unwrap_or_default();
    keys.keys().any(|key| key.starts_with("terrain"))
}
