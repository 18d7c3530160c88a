//! The map from above, with threat overlays.

mod key;
mod scenery;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::lettering::Type;
use super::svg::{DOOR, INK, LOW_WALL, OVERLAYS, Paint, ROCK, SOFT, Svg, WINDOW, escaped};
use super::{DrawAnswer, DrawQuestion};
use crate::encounter::{Barrier, Floor, Map, Zone};
use crate::error::Error;
use crate::grid::{Area, Point, Segment, Square};
use crate::referee::{AreaAnswer, Referee, ThreatAnswer, ThreatQuestion, Token};
use crate::rules::Combatant;
use crate::units::Length;
use crate::units::words::count;

const MARGIN: f64 = 30.0;
const FLOOR: &str = "#8a6a3a";
const AREA: &str = "#e2711d";

pub(super) fn draw(referee: &Referee, question: &DrawQuestion) -> Result<DrawAnswer, Error> {
    if question.threat.len() > OVERLAYS.len() {
        return Err(Error::new(format!(
            "the picture is past the limit of {} threat overlays",
            OVERLAYS.len()
        )));
    }
    if question
        .image
        .as_ref()
        .is_some_and(|image| !image.starts_with("data:image/"))
    {
        return Err(Error::new("`image` must be a data:image/ URL"));
    }
    let ask = |name: &String| ThreatQuestion {
        name: name.clone(),
        with: question.with.clone(),
        against: question.against.clone(),
    };
    let threats = question
        .threat
        .iter()
        .map(|name| referee.threat(&ask(name)))
        .collect::<Result<Vec<_>, _>>()?;
    let area = question
        .area
        .as_ref()
        .map(|area| referee.area(area))
        .transpose()?;
    let map = referee.encounter().map();
    let view = in_use(referee, &threats, area.as_ref());
    let side = (1_600.0 / f64::from(view.width.max(view.height)))
        .floor()
        .clamp(4.0, 48.0);
    let mut sheet = Sheet {
        svg: Svg::default(),
        view,
        side,
    };
    let [width, height] = [view.width, view.height].map(|squares| f64::from(squares) * side);
    sheet.numbers();
    sheet.svg.add(format_args!(
        r#"<svg x="{MARGIN}" y="{MARGIN}" width="{width}" height="{height}">"#
    ));
    sheet.ground(map, question.image.as_deref());
    let scenery = referee.scenery_in(view)?;
    sheet.scenery(&scenery);
    sheet.overlays(&threats, area.as_ref().map_or(&[], |area| &area.squares));
    sheet.walls(map);
    sheet.low_walls(map);
    sheet.tokens(referee.combatants(), &referee.tokens());
    sheet.lights(map, referee.combatants());
    area.iter()
        .try_for_each(|area| sheet.caught(referee, area))?;
    sheet.svg.add(format_args!("</svg>"));
    sheet.svg.over_picture = false;
    let width = (width + 2.0 * MARGIN).max(520.0);
    let end = key::draw(
        &mut sheet.svg,
        referee,
        &scenery,
        &threats,
        area.as_ref(),
        [width, height + MARGIN + 20.0],
    );
    let plain = format!(
        "The map, with {}.",
        count(referee.combatants().len(), "creature")
    );
    let told = threats
        .into_iter()
        .map(|it| (it.verdict.to_string(), it.reasons))
        .chain(area.map(|it| (it.verdict.to_string(), it.reasons)));
    let (verdicts, reasons): (Vec<_>, Vec<_>) = told.unzip();
    let verdict = if verdicts.is_empty() {
        plain
    } else {
        verdicts.join(" ")
    };
    let reasons = reasons.concat();
    let warnings = unseen_picture(map, question).into_iter().collect();
    Ok(DrawAnswer {
        svg: sheet.svg.finish([width, end], &verdict),
        verdict,
        reasons,
        warnings,
    })
}

fn unseen_picture(map: &Map, question: &DrawQuestion) -> Option<String> {
    let (name, [from, to], edge) = (
        map.image.as_ref()?,
        map.picture_corners(),
        Point::from(map.size),
    );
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

    /// The shading, the grid, and a line round each overlay. A picture is paled where it is shaded.
    fn overlays(&mut self, threats: &[ThreatAnswer], area: &[Square]) {
        if self.svg.over_picture {
            let shaded = threats
                .iter()
                .flat_map(|it| it.squares.iter().chain(&it.dead_zone))
                .chain(area);
            let path = self.squares(shaded.collect::<BTreeSet<_>>());
            self.svg.add(format_args!(
                r##"<path d="{path}" fill="#fff" fill-opacity="0.55"/>"##
            ));
        }
        for (overlay, threat) in threats.iter().enumerate() {
            for (squares, dead) in [(&threat.squares, false), (&threat.dead_zone, true)] {
                for &square in squares {
                    self.svg
                        .zone_square(self.corner(square), self.side, overlay, dead);
                }
            }
        }
        for &square in area {
            self.svg.rect(
                self.frame(Area::of(square)),
                &format!(r#"fill="{AREA}" fill-opacity="0.35""#),
            );
        }
        self.svg
            .grid([0.0, 0.0], [self.view.width, self.view.height], self.side);
        for (threat, (colour, _)) in threats.iter().zip(OVERLAYS) {
            self.outline(&threat.squares, colour);
        }
        self.outline(area, AREA);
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

    fn outline(&mut self, squares: &[Square], colour: &str) {
        type Step = (i32, i32);
        const EDGES: [(Step, Step, char); 4] = [
            ((0, -1), (0, 0), 'h'),
            ((0, 1), (0, 1), 'h'),
            ((-1, 0), (0, 0), 'v'),
            ((1, 0), (1, 0), 'v'),
        ];
        let inside = squares.iter().collect::<BTreeSet<_>>();
        let mut path = String::new();
        for square in squares {
            for (_, start, way) in EDGES
                .into_iter()
                .filter(|&(across, ..)| !inside.contains(&square.shifted(across)))
            {
                let [x, y] = self.corner(square.shifted(start));
                let _ = write!(path, "M{x} {y}{way}{}", self.side);
            }
        }
        self.svg.stroke(
            &path,
            colour,
            (self.side / 8.0).min(2.0),
            r#"stroke-linecap="square""#,
        );
    }

    /// The origin of an area, and a frame round each creature in it: a broken one for cover.
    fn caught(&mut self, referee: &Referee, area: &AreaAnswer) -> Result<(), Error> {
        for caught in &area.creatures {
            let dashes = if caught.cover || caught.soft_cover {
                r#"stroke-dasharray="5 4""#
            } else {
                ""
            };
            let [x, y, side, _] = self.frame(referee.combatant(&caught.name)?.area());
            self.svg.stroke(
                &format!("M{x} {y}h{side}v{side}h-{side}z"),
                AREA,
                3.0,
                dashes,
            );
        }
        if let Some([x, y]) = area.origin.map(|origin| self.corner(origin)) {
            self.svg.add(format_args!(
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="5" fill="{AREA}" stroke="white"/>"#
            ));
        }
        Ok(())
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

    fn ground(&mut self, map: &Map, image: Option<&str>) {
        self.svg.rect(self.frame(self.view), r##"fill="#f7f4ec""##);
        if let Some(image) = image {
            let [[x, y], [right, bottom]] = map.picture_corners().map(|corner| self.at(corner));
            let width = right - x;
            let height = bottom - y;
            let href = escaped(image);
            self.svg.add(format_args!(
                r#"<image x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}" preserveAspectRatio="none" href="{href}"/>"#
            ));
            self.svg.over_picture = true;
        }
        for floor in &map.floors {
            let frame = self.frame(floor.area());
            let fill = if floor.height < Length::ZERO {
                "#8792a3"
            } else {
                "#c9a873"
            };
            self.svg.rect(
                frame,
                &format!(r#"fill="{fill}" fill-opacity="0.6" stroke="{FLOOR}""#),
            );
            let size = self.side * 0.23;
            let height = floor.height.to_string();
            self.tag(
                [frame[0] + self.side / 2.0, frame[1] + size * 0.8],
                size,
                FLOOR,
                &height,
            );
        }
        let side = self.side;
        let mut rubble = String::new();
        let rock = self.squares(&map.solid);
        for [x, y] in map.difficult.iter().map(|&square| self.corner(square)) {
            let _ = write!(
                rubble,
                "M{} {}l{s} -{t}l{s} {t}z",
                x + side * 0.25,
                y + side * 0.7,
                s = side / 4.0,
                t = side * 0.375
            );
        }
        let edge = if self.svg.over_picture { INK.0 } else { "none" };
        self.svg.add(format_args!(
            r##"<path d="{rubble}" fill="#b5ab92" stroke="{edge}"/><path d="{rock}" fill="{ROCK}"/>"##
        ));
    }

    fn walls(&mut self, map: &Map) {
        let all = |barrier| {
            map.barriers()
                .filter(|wall| wall.label == barrier)
                .map(|wall| wall.segment)
                .collect()
        };
        let dashes = |dash: f64| format!(r#"stroke-dasharray="{:.1}""#, self.side * dash);
        let layers: [(Vec<Segment>, &str, f64, String); 4] = [
            (
                all(Barrier::Wall),
                INK.0,
                0.11,
                r#"stroke-linecap="round""#.to_owned(),
            ),
            (all(Barrier::Window), WINDOW, 0.09, dashes(0.07)),
            (all(Barrier::Door { open: false }), DOOR, 0.2, String::new()),
            (all(Barrier::Door { open: true }), DOOR, 0.07, dashes(0.2)),
        ];
        for (segments, colour, weight, style) in layers {
            let mut path = String::new();
            for [[x1, y1], [x2, y2]] in segments
                .iter()
                .map(|segment| [self.at(segment.from), self.at(segment.to)])
            {
                let _ = write!(path, "M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}");
            }
            self.svg
                .stroke(&path, colour, (self.side * weight).max(1.0), &style);
        }
    }

    /// Each has its height on the middle of its longest stretch.
    fn low_walls(&mut self, map: &Map) {
        for wall in &map.low_walls {
            let points: Vec<String> = wall
                .line
                .iter()
                .map(|&point| self.at(point))
                .map(|[x, y]| format!("{x:.1},{y:.1}"))
                .collect();
            let path = format!("M{}", points.join("L"));
            self.svg.stroke(
                &path,
                LOW_WALL,
                (self.side * 0.12).max(1.0),
                r#"class="low-wall""#,
            );
            if let Some(longest) = wall.segments().max_by_key(|it| it.squared_length()) {
                let [[x1, y1], [x2, y2]] = [longest.from, longest.to].map(|end| self.at(end));
                self.tag(
                    [x1.midpoint(x2), y1.midpoint(y2)],
                    self.side * 0.23,
                    LOW_WALL,
                    &wall.height.to_string(),
                );
            }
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

    /// Sides differ in outline as well as in colour.
    fn token(&mut self, [x, y]: [f64; 2], radius: f64, token: &Token) {
        let [a, b, c, d] = token
            .corners
            .map(|percent| radius * f64::from(percent) / 50.0);
        let [left, top, right, bottom] = [x - radius, y - radius, x + radius, y + radius];
        let arc = |size: f64, x: f64, y: f64| format!("A{size:.1} {size:.1} 0 0 1 {x:.1} {y:.1}");
        let path = [
            format!("M{left:.1} {:.1}{}", top + a, arc(a, left + a, top)),
            format!("H{:.1}{}", right - b, arc(b, right, top + b)),
            format!("V{:.1}{}", bottom - c, arc(c, right - c, bottom)),
            format!("H{:.1}{}z", left + d, arc(d, left, bottom - d)),
        ];
        let path = path.concat();
        let fill = &token.colour;
        let edge = radius.min(20.0) * 0.08;
        self.svg.add(format_args!(
            r##"<path class="token" d="{path}" fill="{fill}" stroke="#fff" stroke-width="{edge:.1}"/>"##
        ));
        let style = Type::new(radius * 0.8, Paint("#fff", "")).bold().centred();
        self.svg.text(
            [x, y],
            style.shrunk(&token.initials, radius * 1.6),
            &token.initials,
        );
    }

    /// The largest go first, and those that share a footprint divide it.
    fn tokens(&mut self, combatants: &[Combatant], tokens: &[Token]) {
        let mut groups: BTreeMap<(i32, Square), Vec<(&Combatant, &Token)>> = BTreeMap::new();
        for (combatant, token) in combatants.iter().zip(tokens) {
            let area = combatant.area();
            groups
                .entry((-area.width, area.corner()))
                .or_default()
                .push((combatant, token));
        }
        for group in groups.into_values() {
            let [left, top, width, _] = self.frame(group[0].0.area());
            let across = (group.len() as f64).sqrt().ceil();
            for (index, (combatant, token)) in group.iter().enumerate() {
                let cell = width / across;
                let index = index as f64;
                let [x, y] = [
                    left + (index % across + 0.5) * cell,
                    top + ((index / across).floor() + 0.5) * cell,
                ];
                let radius = cell / 2.0 - (self.side * 0.06).min(cell * 0.06);
                self.token([x, y], radius, token);
                if let Some(facing) = token.facing {
                    self.svg.nose([x, y], radius, facing);
                }
                let feet = combatant.position.feet;
                let aloft = combatant.position.aloft;
                if (aloft || feet != Length::ZERO) && combatant.mount.is_none() {
                    let size = (radius * 0.48).min(self.side * 0.26);
                    self.tag(
                        [x, y + radius - size * 0.45],
                        size,
                        INK.0,
                        &feet.to_string(),
                    );
                }
            }
        }
    }
}
