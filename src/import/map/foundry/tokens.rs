//! A scene's tokens, as creatures with a size, a square and a side.

use serde::Deserialize;

use super::canvas::Canvas;
use super::lighting::Glow;
use super::storey::Storey;
use super::{Number, OTHER_LEVEL, Scene, or};
use crate::encounter::Creature;
use crate::error::Error;
use crate::grid::Square;
use crate::import::roster::{LEFT_OUT, Roster, side_of};
use crate::import::warnings::Warnings;
use crate::units::{Length, Size};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Token {
    name: Option<String>,
    x: Option<Number>,
    y: Option<Number>,
    width: Option<Number>,
    height: Option<Number>,
    elevation: Option<Number>,
    disposition: Option<Number>,
    hidden: Option<bool>,
    level: Option<String>,
    /// From version 9.
    light: Option<Glow>,
    bright_light: Option<Number>,
    dim_light: Option<Number>,
}

pub(super) fn enrol(
    scene: &Scene,
    canvas: &Canvas,
    storey: &Storey,
    roster: &mut Roster,
) -> Result<(), Error> {
    for (token, number) in scene.tokens.iter().flatten().zip(1..) {
        let place = format!("token {number}");
        let name = token
            .name
            .as_deref()
            .filter(|name| !name.trim().is_empty())
            .unwrap_or("Token");
        let Some(name) = roster.offer(name)? else {
            continue;
        };
        let rise = storey.rise_to(token.elevation());
        if let Some(why) = token
            .absence(scene)
            .or((rise < 0.0).then_some("left out, since it is on a lower storey"))
        {
            roster.warnings.at(why, &place, &name);
            continue;
        }
        if rise > 0.0 {
            roster.warnings.at(
                "kept in the air, though it may be standing on a higher storey",
                &place,
                &name,
            );
        }
        match token.creature(&name, canvas, storey, &place, &mut roster.warnings) {
            Ok(mut creature) => {
                let glow = token
                    .light
                    .unwrap_or(Glow::new(token.bright_light, token.dim_light));
                creature.light = glow.radius(scene, canvas, &place, &mut roster.warnings);
                roster.add(creature, &place)?;
            }
            Err(error) => roster
                .warnings
                .at(LEFT_OUT, &place, &format!("{name}: {error}")),
        }
    }
    Ok(())
}

impl Token {
    /// The warning for a token that is not in play, whichever storey is imported.
    pub fn absence(&self, scene: &Scene) -> Option<&'static str> {
        if self.hidden == Some(true) {
            Some("left out, since hidden tokens are not in play")
        } else {
            scene
                .is_elsewhere(Some(self.level.as_slice()))
                .then_some(OTHER_LEVEL)
        }
    }

    /// In the scene's units.
    pub fn elevation(&self) -> f64 {
        or(self.elevation, 0.0)
    }

    fn creature(
        &self,
        name: &str,
        canvas: &Canvas,
        storey: &Storey,
        place: &str,
        warnings: &mut Warnings,
    ) -> Result<Creature, Error> {
        let (x, y) = self
            .x
            .zip(self.y)
            .ok_or_else(|| Error::new("it has no `x` and `y`"))?;
        let width = or(self.width, 1.0);
        let corner = canvas.squares([x.0, y.0]);
        // A token smaller than a square belongs to the square that holds its middle.
        let [column, row] =
            corner.map(|edge| (edge + width.min(1.0) / 2.0).floor().clamp(-1e6, 1e6));
        if width >= 1.0 && (column - corner[0]).abs().max((row - corner[1]).abs()) > 0.01 {
            warnings.at(
                "moved to the nearest square, since it stood off the grid",
                place,
                name,
            );
        }
        if (or(self.height, width) - width).abs() > 0.01 {
            warnings.at(
                "a token that is not square is sized by its width",
                place,
                name,
            );
        }
        let squares = width.round() as i32;
        let (size, stock) = match squares {
            _ if width <= 0.5 => (Size::Tiny, squares),
            ..=1 => (Size::Medium, 1),
            2 => (Size::Large, 2),
            3 => (Size::Huge, 3),
            4 | 5 => (Size::Gargantuan, 4),
            _ => (Size::Colossal, 6),
        };
        warnings
            .say("a token's size is estimated from its width, so a Small one comes in as Medium; it has no attacks");
        let mut creature = Creature::new(name, size, Square::new(column as i32, row as i32));
        creature.space = (squares != stock).then(|| Length::squares(squares));
        creature.elevation = Length::from_feet(storey.above(self.elevation()))?;
        creature.side = self
            .disposition
            .and_then(|it| side_of(it.0))
            .map(str::to_owned);
        Ok(creature)
    }
}
