//! Universal VTT maps: `.dd2vtt`, `.uvtt` and `.df2vtt`. Their unit is the square.

use serde::Deserialize;

use super::builder::MapBuilder;
use super::{Number, Written, lights};
use crate::encounter::{Barrier, Map};
use crate::error::Error;
use crate::grid::Point;
use crate::import::warnings::{WarningKind, Warnings};
use crate::units::Length;

#[derive(Deserialize)]
pub(super) struct File {
    resolution: Resolution,
    line_of_sight: Option<Vec<Vec<Pair>>>,
    /// Furniture in one editor and every wall in another.
    objects_line_of_sight: Option<Vec<Vec<Pair>>>,
    portals: Option<Vec<Portal>>,
    lights: Option<Vec<Light>>,
    environment: Option<Environment>,
}

#[derive(Deserialize)]
struct Light {
    position: Option<Pair>,
    range: Option<Number>,
}

#[derive(Deserialize)]
struct Environment {
    /// A colour in hexadecimal, with its alpha first. Some editors write a number, which says nothing.
    ambient_light: Option<Written>,
}

#[derive(Deserialize)]
struct Resolution {
    map_origin: Option<Pair>,
    map_size: Pair,
}

#[derive(Clone, Copy, Default, Deserialize)]
struct Pair {
    x: Number,
    y: Number,
}

#[derive(Deserialize)]
struct Portal {
    bounds: Option<Vec<Pair>>,
    closed: Option<bool>,
}

pub(super) fn read(file: &File, windows: bool, warnings: &mut Warnings) -> Result<Map, Error> {
    let size = [file.resolution.map_size.x.0, file.resolution.map_size.y.0];
    let on_map = |point: Pair| file.on_map(point);
    let mut builder = MapBuilder::new(size)?;
    let lines = file
        .line_of_sight
        .iter()
        .chain(&file.objects_line_of_sight)
        .flatten();
    for ends in lines.flat_map(|line| line.windows(2)) {
        builder.draw(Barrier::Wall, on_map(ends[0]), on_map(ends[1]))?;
    }
    for (index, portal) in file.portals.iter().flatten().enumerate() {
        let open = portal.closed == Some(false);
        let barrier = if open && windows {
            Barrier::Window
        } else {
            Barrier::Door { open }
        };
        match portal.bounds.as_deref() {
            Some(&[from, .., to]) => builder.draw(barrier, on_map(from), on_map(to))?,
            _ => warnings.at(
                "left out, since it has no two `bounds`",
                &format!("portal {}", index + 1),
                "",
            ),
        }
    }
    let mut map = builder.finish(warnings);
    let open = map.doors.iter().filter(|door| door.open).count();
    if open > 0 {
        let what = format!(
            "open portals are imported as open doors: {open}. Dungeondraft writes windows the same way"
        );
        warnings.say_of_kind(WarningKind::OpenPortals, &what);
    }
    if file
        .objects_line_of_sight
        .as_ref()
        .is_some_and(|objects| !objects.is_empty())
    {
        warnings
            .say("objects that block sight, such as pillars and furniture, are imported as walls");
    }
    light_up(file, &mut map, warnings);
    map.image_size = Some(Point::try_from(size)?).filter(|&covered| covered != map.size.into());
    Ok(map)
}

fn light_up(file: &File, map: &mut Map, warnings: &mut Warnings) {
    if let Some(brightness) = file.brightness() {
        lights::set_level(map, brightness, warnings);
    }
    for (light, number) in file.lights.iter().flatten().zip(1..) {
        let place = format!("light {number}");
        let feet = light.range.unwrap_or_default().0 * Length::SQUARE.as_feet();
        match (light.position, lights::radius(feet)) {
            (Some(position), Some(radius)) => {
                lights::add(map, file.on_map(position), radius, &place, warnings);
            }
            _ => warnings.at(
                "left out, since it has no `position` and `range`",
                &place,
                "",
            ),
        }
    }
}

impl File {
    fn on_map(&self, point: Pair) -> [f64; 2] {
        let origin = self.resolution.map_origin.unwrap_or_default();
        [point.x.0 - origin.x.0, point.y.0 - origin.y.0]
    }

    /// The mean of the ambient light's red, green and blue, from 0 to 1.
    fn brightness(&self) -> Option<f64> {
        let Written::Text(colour) = self.environment.as_ref()?.ambient_light.as_ref()? else {
            return None;
        };
        let [_, red, green, blue] = u32::from_str_radix(colour.trim_start_matches('#'), 16)
            .ok()?
            .to_be_bytes();
        Some((f64::from(red) + f64::from(green) + f64::from(blue)) / (3.0 * 255.0))
    }
}
