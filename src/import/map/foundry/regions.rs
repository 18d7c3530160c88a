//! The regions of a scene that slow movement, as difficult terrain.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::canvas::Canvas;
use super::shapes::{Shape, runs};
use super::storey::{Heights, Storey};
use super::{Number, OTHER_LEVEL, Scene};

use crate::grid::Area;
use crate::import::warnings::{Warnings, quoted};

#[derive(Deserialize)]
pub(super) struct Region {
    name: Option<String>,
    shapes: Option<Vec<Shape>>,
    elevation: Option<Heights>,
    levels: Option<Vec<String>>,
    behaviors: Option<Vec<Behavior>>,
}

#[derive(Deserialize)]
struct Behavior {
    #[serde(rename = "type")]
    kind: Option<String>,
    disabled: Option<bool>,
    /// Each kind has keys of its own here.
    system: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
struct MovementCost {
    difficulties: Difficulties,
}

#[derive(Deserialize)]
struct Difficulties {
    walk: Number,
}

/// What difficult terrain multiplies the cost of a step by.
pub(super) const DIFFICULT: f64 = 2.0;
/// The most corners and squares that are looked at, over all the rows of all the shapes.
const MOST_WORK: usize = 100_000_000;

/// For each of the map's squares, whether a region makes it difficult.
pub(super) fn difficult(
    scene: &Scene,
    canvas: &Canvas,
    storey: &Storey,
    extent: Area,
    warnings: &mut Warnings,
) -> Vec<bool> {
    let mut ground = Ground {
        extent,
        marks: vec![Mark::default(); extent.count()],
        work: 0,
    };
    for (region, number) in scene.regions.iter().flatten().zip(1..) {
        let place = format!("region {number}");
        let mut warn = |what: &str, detail: &str| warnings.at(what, &place, detail);
        let Some(cost) = region.walking_cost(&mut warn) else {
            continue;
        };
        let name = region.name.as_deref().map(quoted).unwrap_or_default();
        let [bottom, top] = region
            .elevation
            .unwrap_or_default()
            .range()
            .map(|elevation| storey.above(elevation));
        if scene.is_elsewhere(region.levels.as_deref()) {
            warn(OTHER_LEVEL, &name);
        } else if bottom > 0.0 || top < 0.0 {
            warn(
                "a region that slows movement is left out, since it is above or below the floor",
                &name,
            );
        } else if let Err(why) = ground.cover(region, number, canvas) {
            warn(
                "a region that slows movement is left out; mark its difficult terrain by hand",
                &why,
            );
        } else if (cost - DIFFICULT).abs() < f64::EPSILON {
            warn(
                "a region that slows movement is imported as difficult terrain, in the squares whose middles it covers",
                &name,
            );
        } else {
            let what = "a region that slows movement is imported as difficult terrain, though its cost is not double";
            warn(what, &format!("x{cost}"));
        }
    }
    ground.marks.iter().map(|mark| mark.is_difficult).collect()
}

impl Region {
    /// The most that it multiplies the cost of walking by, if it slows walking.
    fn walking_cost(&self, warn: &mut impl FnMut(&str, &str)) -> Option<f64> {
        let active = self
            .behaviors
            .iter()
            .flatten()
            .filter(|behavior| behavior.disabled != Some(true));
        let costs = active.filter_map(|behavior| {
            let cost = behavior.walking_cost().filter(|&cost| cost > 1.0);
            if cost.is_none() {
                let what = "a region's behavior is left out; if it slows movement, mark the difficult terrain by hand";
                warn(what, &behavior.kind.as_deref().map(quoted).unwrap_or_default());
            }
            cost
        });
        costs.reduce(f64::max)
    }
}

impl Behavior {
    fn walking_cost(&self) -> Option<f64> {
        match self.kind.as_deref()? {
            "modifyMovementCost" => {
                let cost: MovementCost = serde_json::from_str(self.system.as_ref()?.get()).ok()?;
                Some(cost.difficulties.walk.0)
            }
            // A game system's own, which may have the system's name before it.
            kind => kind.ends_with("difficultTerrain").then_some(DIFFICULT),
        }
    }
}

struct Ground {
    extent: Area,
    marks: Vec<Mark>,
    work: usize,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    is_difficult: bool,
    /// The number of the last region that has a shape or a hole here.
    settled_by: u32,
}

impl Ground {
    fn spend(&mut self, work: usize) -> Result<(), String> {
        self.work = self.work.saturating_add(work);
        if self.work > MOST_WORK {
            Err("the scene's regions have too many shapes".into())
        } else {
            Ok(())
        }
    }

    /// Marks all of a region, or says why it marks none.
    fn cover(&mut self, region: &Region, number: u32, canvas: &Canvas) -> Result<(), String> {
        let mut covered = Vec::new();
        // A later shape or hole lies over an earlier one.
        for shape in region.shapes.iter().flatten().rev() {
            let unread = || {
                format!(
                    "a shape {} cannot be read",
                    quoted(shape.kind.as_deref().unwrap_or_default())
                )
            };
            let outline: Vec<_> = shape
                .outline()
                .ok_or_else(unread)?
                .into_iter()
                .map(|at| canvas.squares(at))
                .collect();
            let ys = || outline.iter().map(|corner| corner[1] as i32);
            let rows = ys().min().unwrap_or(0).max(0)
                ..=ys().max().unwrap_or(0).min(self.extent.height - 1);
            self.spend(outline.len())?;
            for y in rows {
                let runs = runs(&outline, y, self.extent.width);
                self.spend(outline.len() + runs.iter().map(|run| run.count()).sum::<usize>())?;
                for index in runs
                    .into_iter()
                    .flat_map(Area::squares)
                    .map(|square| self.extent.index(square))
                {
                    let is_new =
                        std::mem::replace(&mut self.marks[index].settled_by, number) != number;
                    covered.extend((is_new && shape.hole != Some(true)).then_some(index));
                }
            }
        }
        if covered.is_empty() {
            return Err("it covers the middle of no square".into());
        }
        for index in covered {
            self.marks[index].is_difficult = true;
        }
        Ok(())
    }
}
