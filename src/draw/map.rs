//! The map from above, with threat overlays.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::svg::{DOOR, INK, LOW_WALL, OVERLAYS, Paint, ROCK, SOFT, Svg, Type, WINDOW, escaped};
use super::{DrawAnswer, DrawQuestion};
use crate::encounter::{Barrier, Floor, Map};
use crate::error::Error;
use crate::grid::{Area, Point, Segment, Square};
use crate::referee::{AreaAnswer, Combatant, Referee, ThreatAnswer, ThreatQuestion};
use crate::units::Length;
use crate::units::words::{count, initials, list};

const MARGIN: f64 = 30.0;
const SIDES: [&str; 5] = ["#2563b0", "#a8402a", "#2f7a4d", "#7a4aa8", "#8a6a12"];
const AREA: &str = "#e2711d";
const KEY: Type = Type::new(13.0, INK);

pub(super) fn draw(referee: &Referee, question: &DrawQuestion) -> Result<DrawAnswer, Error> {
    if question.threat.len() > OVERLAYS.len() {
        return Err(Error::new(format!("the picture is past the limit of {} threat overlays", OVERLAYS.len())));
    }
    if question.image.as_ref().is_some_and(|image| !image.starts_with("data:image/")) {
        return Err(Error::new("`image` must be a data:image/ URL"));
    }
    let ask = |name: &String| ThreatQuestion {
        name: name.clone(),
        with: question.with.clone(),
        against: question.against.clone(),
    };
    let threats = question.threat.iter().map(|name| referee.threat(&ask(name))).collect::<Result<Vec<_>, _>>()?;
    let area = question.area.as_ref().map(|area| referee.area(area)).transpose()?;
    let (map, view) = (referee.encounter().map(), in_use(referee, &threats, area.as_ref()));
    let side = (1_600.0 / f64::from(view.width.max(view.height))).floor().clamp(4.0, 48.0);
    let mut sheet = Sheet { svg: Svg::default(), view, side };
    let [width, height] = [view.width, view.height].map(|squares| f64::from(squares) * side);
    sheet.numbers();
    sheet.svg.add(format_args!(r#"<svg x="{MARGIN}" y="{MARGIN}" width="{width}" height="{height}">"#));
    sheet.ground(map, question.image.as_deref());
    for (overlay, threat) in threats.iter().enumerate() {
        for (squares, dead) in [(&threat.squares, false), (&threat.dead_zone, true)] {
            for &square in squares {
                sheet.svg.zone_square(sheet.corner(square), side, overlay, dead);
            }
        }
    }
    for &square in area.iter().flat_map(|area| &area.squares) {
        sheet.svg.rect(sheet.frame(Area::of(square)), &format!(r#"fill="{AREA}" fill-opacity="0.35""#));
    }
    sheet.svg.grid([0.0, 0.0], [view.width, view.height], side);
    sheet.walls(map);
    sheet.low_walls(map);
    sheet.tokens(referee.combatants());
    area.iter().try_for_each(|area| sheet.caught(referee, area))?;
    sheet.svg.add(format_args!("</svg>"));
    let (width, mut y) = ((width + 2.0 * MARGIN).max(520.0), height + MARGIN + 20.0);
    if let Some(area) = &area {
        sheet.svg.text([MARGIN, y], KEY, &KEY.fitted(&area.verdict, width - 2.0 * MARGIN));
        y += 24.0;
    }
    let whole = sheet.key(referee, &threats, [width, y]);
    let plain = format!("The map, with {}.", count(referee.combatants().len(), "creature"));
    let told = threats.into_iter().map(|it| (it.verdict, it.reasons)).chain(area.map(|it| (it.verdict, it.reasons)));
    let (verdicts, reasons): (Vec<_>, Vec<_>) = told.unzip();
    let (verdict, reasons) = (if verdicts.is_empty() { plain } else { verdicts.join(" ") }, reasons.concat());
    let warnings = unseen_picture(map, question).into_iter().collect();
    Ok(DrawAnswer { svg: sheet.svg.finish(whole, &verdict), verdict, reasons, warnings })
}

fn unseen_picture(map: &Map, question: &DrawQuestion) -> Option<String> {
    let (name, [from, to], edge) = (map.image.as_ref()?, map.picture_corners(), Point::from(map.size));
    if question.image.is_none() {
        return Some(format!("the picture {name} was not given, so the map is drawn without it"));
    }
    let is_outside = to.x.min(to.y) <= 0 || from.x >= edge.x || from.y >= edge.y;
    is_outside.then(|| format!("the picture {name} lies wholly outside the map; see `image_offset`"))
}

/// The whole map if it has walls or a picture. An open field is cut down to what is on it.
fn in_use(referee: &Referee, threats: &[ThreatAnswer], area: Option<&AreaAnswer>) -> Area {
    let map = referee.encounter().map();
    let overlays = threats.iter().flat_map(|threat| &threat.squares).chain(area.iter().flat_map(|area| &area.squares));
    let squares = overlays.chain(&map.solid).chain(&map.difficult).map(|&square| Area::of(square));
    let areas = referee.combatants().iter().map(Combatant::area).chain(map.floors.iter().map(Floor::area));
    let is_open = map.image.is_none() && map.barriers().next().is_none() && map.low_walls.is_empty();
    let used = squares.chain(areas).reduce(Area::spanning).map(|used| used.widened(3).common(map.extent()));
    used.filter(|used| is_open && !used.is_empty()).unwrap_or(map.extent())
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
        [(x - f64::from(self.view.x)) * self.side, (y - f64::from(self.view.y)) * self.side]
    }

    fn corner(&self, square: Square) -> [f64; 2] {
        self.at([square.x, square.y].into())
    }

    fn frame(&self, area: Area) -> [f64; 4] {
        let [x, y] = self.corner(area.corner());
        [x, y, f64::from(area.width) * self.side, f64::from(area.height) * self.side]
    }

    /// The origin of an area, and a frame round each creature in it: a broken one for cover.
    fn caught(&mut self, referee: &Referee, area: &AreaAnswer) -> Result<(), Error> {
        for caught in &area.creatures {
            let dashes = if caught.cover { r#" stroke-dasharray="5 4""# } else { "" };
            let frame = self.frame(referee.combatant(&caught.name)?.area());
            self.svg.rect(frame, &format!(r#"fill="none" stroke="{AREA}" stroke-width="3"{dashes}"#));
        }
        if let Some([x, y]) = area.origin.map(|origin| self.corner(origin)) {
            self.svg.add(format_args!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="5" fill="{AREA}" stroke="white"/>"#));
        }
        Ok(())
    }

    fn numbers(&mut self) {
        let (view, style) = (self.view, Type::new(11.0, SOFT));
        let every = [1, 5, 10].into_iter().find(|&every| f64::from(every) * self.side >= 22.0).unwrap_or(10);
        let middle = |index: i32| MARGIN + (f64::from(index) + 0.5) * self.side;
        for x in (view.x..view.right()).filter(|x| x % every == 0) {
            self.svg.text([middle(x - view.x), MARGIN - 11.0], style.centred(), &x.to_string());
        }
        for y in (view.y..view.bottom()).filter(|y| y % every == 0) {
            self.svg.text([MARGIN - 6.0, middle(y - view.y)], style.right(), &y.to_string());
        }
    }

    fn ground(&mut self, map: &Map, image: Option<&str>) {
        self.svg.rect(self.frame(self.view), r##"fill="#f7f4ec""##);
        if let Some(image) = image {
            let [[x, y], [right, bottom]] = map.picture_corners().map(|corner| self.at(corner));
            let (width, height, href) = (right - x, bottom - y, escaped(image));
            self.svg.add(format_args!(
                r#"<image x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}" preserveAspectRatio="none" href="{href}"/>"#
            ));
        }
        for floor in &map.floors {
            let frame = self.frame(floor.area());
            let fill = if floor.height < Length::ZERO { "#8792a3" } else { "#c9a873" };
            self.svg.rect(frame, &format!(r##"fill="{fill}" fill-opacity="0.6" stroke="#8a6a3a""##));
            let size = self.side * 0.26;
            self.svg.text(
                [frame[0] + size / 3.0, frame[1] + size * 0.8],
                Type::new(size, INK),
                &floor.height.to_string(),
            );
        }
        let (side, mut rubble, mut rock) = (self.side, String::new(), String::new());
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
        for [x, y] in map.solid.iter().map(|&square| self.corner(square)) {
            let _ = write!(rock, "M{x} {y}h{side}v{side}h-{side}z");
        }
        self.svg.add(format_args!(r##"<path d="{rubble}" fill="#b5ab92"/><path d="{rock}" fill="{ROCK}"/>"##));
    }

    fn walls(&mut self, map: &Map) {
        let all = |barrier| map.barriers().filter(|wall| wall.label == barrier).map(|wall| wall.segment).collect();
        let dashes = |dash: f64| format!(r#"stroke-dasharray="{:.1}""#, self.side * dash);
        let layers: [(Vec<Segment>, &str, f64, String); 4] = [
            (all(Barrier::Wall), INK.0, 0.11, r#"stroke-linecap="round""#.to_owned()),
            (all(Barrier::Window), WINDOW, 0.09, dashes(0.07)),
            (all(Barrier::Door { open: false }), DOOR, 0.2, String::new()),
            (all(Barrier::Door { open: true }), DOOR, 0.07, dashes(0.2)),
        ];
        for (segments, colour, weight, style) in layers {
            let mut path = String::new();
            for [[x1, y1], [x2, y2]] in segments.iter().map(|segment| [self.at(segment.from), self.at(segment.to)]) {
                let _ = write!(path, "M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}");
            }
            let weight = (self.side * weight).max(1.0);
            self.svg.add(format_args!(r#"<path d="{path}" stroke="{colour}" stroke-width="{weight:.1}" {style}/>"#));
        }
    }

    /// Each has its height on the middle of its longest stretch.
    fn low_walls(&mut self, map: &Map) {
        for wall in &map.low_walls {
            let points: Vec<String> =
                wall.line.iter().map(|&point| self.at(point)).map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
            self.svg.add(format_args!(
                r#"<polyline class="low-wall" points="{}" fill="none" stroke="{LOW_WALL}" stroke-width="{:.1}"/>"#,
                points.join(" "),
                (self.side * 0.12).max(1.0)
            ));
            if let Some(longest) = wall.segments().max_by_key(|it| it.squared_length()) {
                let [[x1, y1], [x2, y2]] = [longest.from, longest.to].map(|end| self.at(end));
                self.tag([x1.midpoint(x2), y1.midpoint(y2)], self.side * 0.23, LOW_WALL, &wall.height.to_string());
            }
        }
    }

    /// White words of this size on a patch of colour.
    fn tag(&mut self, [x, y]: [f64; 2], size: f64, colour: &str, words: &str) {
        let style = Type::new(size, Paint("#fff", "")).bold().centred();
        let (width, height) = (style.width(words) + size * 0.3, size * 1.3);
        let patch = format!(r#"rx="{:.1}" fill="{colour}""#, size * 0.4);
        self.svg.rect([x - width / 2.0, y - height / 2.0, width, height], &patch);
        self.svg.text([x, y], style, words);
    }

    /// The largest go first, and those that share a footprint divide it.
    fn tokens(&mut self, combatants: &[Combatant]) {
        let mut groups: BTreeMap<(i32, Square), Vec<&Combatant>> = BTreeMap::new();
        for combatant in combatants {
            let area = combatant.area();
            groups.entry((-area.width, area.corner())).or_default().push(combatant);
        }
        for group in groups.into_values() {
            let [left, top, width, _] = self.frame(group[0].area());
            let across = (group.len() as f64).sqrt().ceil();
            for (index, combatant) in group.iter().enumerate() {
                let (cell, index) = (width / across, index as f64);
                let [x, y] = [left + (index % across + 0.5) * cell, top + ((index / across).floor() + 0.5) * cell];
                let radius = cell / 2.0 - (self.side * 0.06).min(cell * 0.06);
                let fill = combatant.side.map_or(SOFT.0, |side| SIDES[side as usize % SIDES.len()]);
                // Sides differ in outline as well as in colour.
                let rounding = radius * if combatant.side.is_some_and(|side| side % 2 == 1) { 0.35 } else { 1.0 };
                let style = format!(
                    r##"rx="{rounding:.1}" fill="{fill}" stroke="#fff" stroke-width="{:.1}""##,
                    radius.min(20.0) * 0.08
                );
                self.svg.rect([x - radius, y - radius, 2.0 * radius, 2.0 * radius], &style);
                self.svg.text(
                    [x, y],
                    Type::new(radius * 0.8, Paint("#fff", "")).bold().centred(),
                    &initials(combatant.name()),
                );
                let (feet, aloft) = (combatant.position.feet, combatant.position.aloft);
                if (aloft || feet != Length::ZERO) && combatant.mount.is_none() {
                    let size = (radius * 0.48).min(self.side * 0.26);
                    self.tag([x, y + radius - size * 0.45], size, INK.0, &feet.to_string());
                }
            }
        }
    }

    /// Writes the key below `[width, y]`, and returns the size of the whole picture.
    fn key(&mut self, referee: &Referee, threats: &[ThreatAnswer], [width, mut y]: [f64; 2]) -> [f64; 2] {
        const MOST_NAMED: usize = 60;
        for (overlay, threat) in threats.iter().enumerate() {
            self.svg.zone_square([MARGIN, y - 8.0], 16.0, overlay, false);
            let hatched = if threat.dead_zone.is_empty() { "" } else { " The dead zone is hatched." };
            self.svg.text(
                [MARGIN + 24.0, y],
                KEY,
                &KEY.fitted(&format!("{}{hatched}", threat.verdict), width - 2.0 * MARGIN),
            );
            y += 24.0;
        }
        let map = referee.encounter().map();
        if !map.low_walls.is_empty() {
            self.svg.line([MARGIN, y], [MARGIN + 16.0, y], &format!(r#"stroke="{LOW_WALL}" stroke-width="5""#));
            self.svg.text([MARGIN + 24.0, y], KEY, "A low wall, with its height above the floor that it stands on.");
            y += 24.0;
        }
        if let Some(roof) = map.ceiling {
            self.svg.text([MARGIN, y], KEY, &format!("The ceiling is at {roof}."));
            y += 24.0;
        }
        let mut x = MARGIN;
        for combatant in referee.combatants().iter().take(MOST_NAMED) {
            let (creature, feet) = (&combatant.creature, combatant.position.feet);
            let notes = [
                (creature.count > 1).then(|| format!("x{}", creature.count)),
                (feet != Length::ZERO).then(|| format!("at {feet}")),
            ];
            let notes = list(notes.into_iter().flatten().chain(creature.conditions.iter().map(ToString::to_string)));
            let name = KEY.fitted(
                &if notes.is_empty() { combatant.name().to_owned() } else { format!("{} ({notes})", combatant.name()) },
                380.0,
            );
            if x > MARGIN && x + 28.0 + KEY.width(&name) > width - MARGIN {
                (x, y) = (MARGIN, y + 22.0);
            }
            self.svg.text([x, y], KEY.bold(), &initials(combatant.name()));
            self.svg.text([x + 26.0, y], KEY, &name);
            x += 44.0 + KEY.width(&name);
        }
        [width, y + 24.0]
    }
}
