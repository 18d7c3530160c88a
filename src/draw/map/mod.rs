//! The map from above, with threat overlays.

mod key;
mod scenery;
mod shading;
mod terrain;
mod tokens;

use std::fmt::Write;

use super::lettering::Type;
use super::svg::{OVERLAYS, Paint, SOFT, Svg};
use super::{DrawAnswer, DrawQuestion};
use crate::encounter::{Floor, Map, Zone};
use crate::error::Error;
use crate::grid::{Area, Point, Square};
use crate::referee::{AreaAnswer, Referee, ThreatAnswer, ThreatQuestion};
use crate::rules::Combatant;
use crate::units::words::count;

const MARGIN: f64 = 30.0;

pub(super) fn draw(referee: &Referee, question: &DrawQuestion) -> Result<DrawAnswer, Error> {
    if let Some(image) = &question.image
        && !image.starts_with("data:image/")
    {
        return Err(Error::new("`image` must be a data:image/ URL"));
    }
    let threats = threats(referee, question)?;
    let area = match &question.area {
        Some(area) => Some(referee.area(area)?),
        None => None,
    };
    let area = area.as_ref();
    let map = referee.encounter().map();
    let mut sheet = Sheet::new(in_use(referee, &threats, area));
    let scenery = referee.scenery_in(sheet.view)?;
    let [_, _, width, height] = sheet.frame(sheet.view);
    sheet.numbers();
    sheet.svg.add(format_args!(
        r#"<svg x="{MARGIN}" y="{MARGIN}" width="{width}" height="{height}">"#
    ));
    sheet.ground(map, question.image.as_deref());
    sheet.scenery(&scenery);
    sheet.overlays(&threats, area.map_or(&[], |area| &area.squares));
    sheet.walls(map);
    sheet.low_walls(map);
    sheet.tokens(referee.combatants(), &referee.tokens());
    sheet.lights(map, referee.combatants());
    if let Some(area) = area {
        sheet.caught(referee, area)?;
    }
    let mut svg = sheet.svg;
    svg.add(format_args!("</svg>"));
    svg.over_picture = false;
    let width = (width + 2.0 * MARGIN).max(520.0);
    let below = [width, height + MARGIN + 20.0];
    let end = key::draw(&mut svg, referee, &scenery, &threats, area, below);
    let verdict = verdict(referee, &threats, area);
    let mut reasons: Vec<_> = threats.into_iter().flat_map(|it| it.reasons).collect();
    if let Some(area) = area {
        reasons.extend_from_slice(&area.reasons);
    }
    Ok(DrawAnswer {
        svg: svg.finish([width, end], &verdict),
        verdict,
        reasons,
        warnings: Vec::from_iter(unseen_picture(map, question)),
    })
}

fn threats(referee: &Referee, question: &DrawQuestion) -> Result<Vec<ThreatAnswer>, Error> {
    let most = OVERLAYS.len();
    if question.threat.len() > most {
        return Err(Error::new(format!(
            "the picture is past the limit of {most} threat overlays"
        )));
    }
    let mut threats = Vec::new();
    for name in &question.threat {
        threats.push(referee.threat(&ThreatQuestion {
            name: name.clone(),
            with: question.with.clone(),
            against: question.against.clone(),
        })?);
    }
    Ok(threats)
}

fn verdict(referee: &Referee, threats: &[ThreatAnswer], area: Option<&AreaAnswer>) -> String {
    let mut verdicts: Vec<String> = threats.iter().map(|it| it.verdict.to_string()).collect();
    verdicts.extend(area.map(|it| it.verdict.to_string()));
    if verdicts.is_empty() {
        let creatures = count(referee.combatants().len(), "creature");
        return format!("The map, with {creatures}.");
    }
    verdicts.join(" ")
}

fn unseen_picture(map: &Map, question: &DrawQuestion) -> Option<String> {
    let name = map.image.as_ref()?;
    let [from, to] = map.picture_corners();
    let edge = Point::from(map.size);
    if question.image.is_none() {
        return Some(format!(
            "the picture {name} was not given, so the map is drawn without it"
        ));
    }
    let is_outside = to.x.min(to.y) <= 0 || from.x >= edge.x || from.y >= edge.y;
    is_outside
        .then(|| format!("the picture {name} lies wholly outside the map; see `image_offset`"))
}

/// The whole map if it has walls or a picture. An open field is cut down to what is on it.
fn in_use(referee: &Referee, threats: &[ThreatAnswer], area: Option<&AreaAnswer>) -> Area {
    let map = referee.encounter().map();
    let overlays = threats
        .iter()
        .flat_map(|threat| &threat.squares)
        .chain(area.iter().flat_map(|area| &area.squares));
    let squares = overlays
        .chain(&map.solid)
        .chain(&map.difficult)
        .map(|&square| Area::of(square));
    let areas = referee
        .combatants()
        .iter()
        .map(Combatant::area)
        .chain(map.floors.iter().map(Floor::area))
        .chain(map.zones.iter().map(Zone::bounds))
        .chain(map.lights.iter().map(|light| Area::of(light.at)));
    let is_open =
        map.image.is_none() && map.barriers().next().is_none() && map.low_walls.is_empty();
    let used = squares
        .chain(areas)
        .reduce(Area::spanning)
        .map(|used| used.widened(3).common(map.extent()));
    used.filter(|used| is_open && !used.is_empty())
        .unwrap_or(map.extent())
}

struct Sheet {
    svg: Svg,
    view: Area,
    /// Pixels to a square.
    side: f64,
}

impl Sheet {
    fn new(view: Area) -> Self {
        let side = 1_600.0 / f64::from(view.width.max(view.height));
        Self {
            svg: Svg::default(),
            view,
            side: side.floor().clamp(4.0, 48.0),
        }
    }

    fn at(&self, point: Point) -> [f64; 2] {
        let [x, y] = point.coordinates();
        [
            (x - f64::from(self.view.x)) * self.side,
            (y - f64::from(self.view.y)) * self.side,
        ]
    }

    fn corner(&self, square: Square) -> [f64; 2] {
        self.at([square.x, square.y].into())
    }

    fn frame(&self, area: Area) -> [f64; 4] {
        let [x, y] = self.corner(area.corner());
        [
            x,
            y,
            f64::from(area.width) * self.side,
            f64::from(area.height) * self.side,
        ]
    }

    /// The path that covers some squares.
    fn squares<'a>(&self, squares: impl IntoIterator<Item = &'a Square>) -> String {
        let side = self.side;
        let mut path = String::new();
        for [x, y] in squares.into_iter().map(|&square| self.corner(square)) {
            let _ = write!(path, "M{x} {y}h{side}v{side}h-{side}z");
        }
        path
    }

    fn numbers(&mut self) {
        let view = self.view;
        let style = Type::new(11.0, SOFT);
        let every = [1, 5, 10]
            .into_iter()
            .find(|&every| f64::from(every) * self.side >= 22.0)
            .unwrap_or(10);
        let middle = |index: i32| MARGIN + (f64::from(index) + 0.5) * self.side;
        for x in (view.x..view.right()).filter(|x| x % every == 0) {
            self.svg.text(
                [middle(x - view.x), MARGIN - 11.0],
                style.centred(),
                &x.to_string(),
            );
        }
        for y in (view.y..view.bottom()).filter(|y| y % every == 0) {
            self.svg.text(
                [MARGIN - 6.0, middle(y - view.y)],
                style.right(),
                &y.to_string(),
            );
        }
    }

    /// White words of this size on a patch of colour.
    fn tag(&mut self, [x, y]: [f64; 2], size: f64, colour: &str, words: &str) {
        let style = Type::new(size, Paint("#fff", "")).bold().centred();
        let width = style.width(words) + size * 0.2;
        let height = size * 1.3;
        let patch = format!(r#"rx="{:.1}" fill="{colour}""#, size * 0.4);
        self.svg
            .rect([x - width / 2.0, y - height / 2.0, width, height], &patch);
        self.svg.text([x, y], style, words);
    }
}
