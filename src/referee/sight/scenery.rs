//! The map's zones and light, as they are drawn.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Rectangles, rectangles};
use crate::error::Error;
use crate::grid::{Area, Budgeted, runs};
use crate::referee::Referee;
use crate::referee::scene::Inquiry;
use crate::rules::creature::{LightLevel, Senses};
use crate::rules::ground::{GroundId, Tint};
use crate::rules::{RuleSet, Silhouette};
use crate::units::Size;

/// The side of the tiles for which the lights nearby are gathered at once.
const TILE: i32 = 8;

/// The squares that the zones cover, and the light in each square. A rectangle is its column, row, width and height.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SceneryAnswer {
    /// In the order of the map's `zones`.
    pub zones: Vec<ZoneShape>,
    /// Where the light on the floor is less than normal, for eyes with no special sense.
    pub shade: Vec<Lit>,
}

/// One zone, as the walls leave it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ZoneShape {
    /// Its kind.
    #[serde(flatten)]
    pub kind: ZoneKind,
    /// Its squares, as rectangles.
    pub squares: Rectangles,
}

/// A kind of zone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ZoneKind {
    /// As a zone names it.
    pub kind: String,
    /// As a sentence does.
    pub title: String,
    /// The colour that it is drawn in, such as `#4c9a3f`.
    pub colour: &'static str,
}

fn colour_of(tint: Tint) -> &'static str {
    match tint {
        Tint::Brown => "#96713f",
        Tint::Green => "#6aa84a",
        Tint::Forest => "#24702f",
        Tint::Blue => "#62b4dc",
        Tint::Navy => "#1c5fb0",
        Tint::Grey => "#9aa3ad",
        Tint::Violet => "#5b3a8e",
        Tint::Red => "#d6452a",
    }
}

impl ZoneKind {
    fn of(rules: &RuleSet, id: GroundId) -> Self {
        let ground = rules.ground(id);
        Self {
            kind: ground.name.clone(),
            title: ground.to_string(),
            colour: colour_of(*ground.row.tint),
        }
    }

    pub(crate) fn all(rules: &RuleSet) -> Vec<Self> {
        let ids = rules
            .grounds()
            .map(|(id, _)| id)
            .filter(|&id| id != GroundId::DIFFICULT);
        ids.map(|id| Self::of(rules, id)).collect()
    }
}

/// The squares with one level of light.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Lit {
    /// The level.
    pub light: LightLevel,
    /// The squares, as rectangles.
    pub squares: Rectangles,
}

impl Referee {
    /// The squares that the zones cover, and those that are dim or dark.
    ///
    /// # Errors
    /// If there are so many lights and walls that it is past the limit of work.
    pub fn scenery(&self) -> Result<SceneryAnswer, Error> {
        self.scenery_in(self.terrain.extent)
    }

    /// The same, with the light of only a part of the map.
    pub(crate) fn scenery_in(&self, part: Area) -> Result<SceneryAnswer, Error> {
        let inquiry = self.inquiry();
        let rules = inquiry.rules;
        let mut zones = Vec::new();
        for shape in &self.terrain.zones.shapes {
            zones.push(ZoneShape {
                kind: ZoneKind::of(rules, shape.kind),
                squares: rectangles(&shape.squares),
            });
        }
        let mut shade = Vec::new();
        if inquiry.is_clear_day() {
            return Ok(SceneryAnswer { zones, shade });
        }
        let levels = inquiry.light_over(part)?;
        for light in [LightLevel::Dark, LightLevel::Dim] {
            let squares = runs(
                part.squares()
                    .filter(|&square| levels[part.index(square)] == light),
            );
            if !squares.is_empty() {
                let squares = rectangles(&squares);
                shade.push(Lit { light, squares });
            }
        }
        Ok(SceneryAnswer { zones, shade })
    }
}

impl Inquiry<'_> {
    /// Row by row.
    fn light_over(&self, part: Area) -> Budgeted<Vec<LightLevel>> {
        let someone = Silhouette::standing(Size::Medium);
        let mut levels = vec![LightLevel::Normal; part.count()];
        let tiles = Area::new(
            part.corner(),
            [part.width, part.height].map(|side| (side + TILE - 1) / TILE),
        );
        for place in tiles.squares() {
            let (column, row) = part.corner().towards(place);
            let tile = Area::footprint(part.corner().shifted((TILE * column, TILE * row)), TILE)
                .common(part);
            let mut sources = self.lights_near(tile, &[]);
            sources.retain(|source| source.bounds().overlaps(tile));
            for square in tile.squares() {
                let column = self.standing_on(square, &someone, None).block;
                levels[part.index(square)] =
                    self.light_in(column, &sources, &Senses::default())?.level;
            }
        }
        Ok(levels)
    }
}
