//! The words under the map: what is shaded, and who is who.

use super::MARGIN;
use super::scenery::{ZONE_OPACITY, opacity_of};
use crate::draw::lettering::Type;
use crate::draw::svg::{INK, LOW_WALL, NIGHT, Svg};
use crate::referee::{AreaAnswer, Referee, SceneryAnswer, ThreatAnswer};
use crate::rules::Combatant;
use crate::units::Length;
use crate::units::words::{initials, list};

const KEY: Type = Type::new(13.0, INK);
const MOST_NAMED: usize = 60;
/// The room for a sample or for initials, before the words that explain them.
const INDENT: f64 = 28.0;

/// Writes the key from `y` down in a picture of this `width`, and returns where the picture ends.
pub(super) fn draw(
    svg: &mut Svg,
    referee: &Referee,
    scenery: &SceneryAnswer,
    threats: &[ThreatAnswer],
    area: Option<&AreaAnswer>,
    [width, mut y]: [f64; 2],
) -> f64 {
    let note = |svg: &mut Svg, [x, y]: [f64; 2], words: &str| {
        svg.paragraph([x, y], KEY, words, width - MARGIN - x) + 6.0
    };
    if let Some(area) = area {
        y = note(svg, [MARGIN, y], &area.verdict);
    }
    for (overlay, threat) in threats.iter().enumerate() {
        svg.zone_square([MARGIN, y - 8.0], 16.0, overlay, false);
        let hatched = if threat.dead_zone.is_empty() {
            ""
        } else {
            " The dead zone is hatched."
        };
        y = note(
            svg,
            [MARGIN + INDENT, y],
            &format!("{}{hatched}", threat.verdict),
        );
    }
    y = swatches(svg, scenery, [width, y]);
    let map = referee.encounter().map();
    if !map.low_walls.is_empty() {
        svg.line(
            [MARGIN, y],
            [MARGIN + 16.0, y],
            &format!(r#"stroke="{LOW_WALL}" stroke-width="5""#),
        );
        y = note(
            svg,
            [MARGIN + INDENT, y],
            "A low wall, with its height above the floor that it stands on.",
        );
    }
    if let Some(roof) = map.ceiling {
        y = note(svg, [MARGIN, y], &format!("The ceiling is at {roof}."));
    }
    names(svg, referee.combatants(), [width, y])
}

/// Whose initials are whose. Returns where the picture ends.
fn names(svg: &mut Svg, combatants: &[Combatant], [width, mut y]: [f64; 2]) -> f64 {
    let room = width - 2.0 * MARGIN - INDENT;
    let mut x = MARGIN;
    for combatant in combatants.iter().take(MOST_NAMED) {
        let name = KEY.fitted(&described(combatant), room);
        if x > MARGIN && x + INDENT + KEY.width(&name) > width - MARGIN {
            x = MARGIN;
            y += 22.0;
        }
        let initials = initials(combatant.name());
        let style = KEY.bold().shrunk(&initials, INDENT - 4.0);
        svg.text([x, y], style, &initials);
        svg.text([x + INDENT, y], KEY, &name);
        x += INDENT + KEY.width(&name) + 12.0;
    }
    y + 24.0
}

fn described(combatant: &Combatant) -> String {
    let creature = &combatant.creature;
    let name = KEY.fitted(combatant.name(), 300.0);
    let feet = combatant.position.feet;
    let mut notes = Vec::new();
    if creature.count > 1 {
        notes.push(format!("x{}", creature.count));
    }
    if feet != Length::ZERO {
        notes.push(format!("at {feet}"));
    }
    if let Some(facing) = combatant.facing {
        notes.push(format!("facing {facing}"));
    }
    notes.extend(creature.conditions.iter().map(ToString::to_string));
    if notes.is_empty() {
        return name;
    }
    format!("{name} ({})", list(notes))
}

/// A sample of each kind of zone and each level of shadow. Returns where the next line goes.
fn swatches(svg: &mut Svg, scenery: &SceneryAnswer, [width, mut y]: [f64; 2]) -> f64 {
    let mut samples: Vec<(&str, &str, f64)> = Vec::new();
    for zone in &scenery.zones {
        if samples.iter().all(|(title, ..)| *title != zone.kind.title) {
            samples.push((&zone.kind.title, zone.kind.colour, ZONE_OPACITY));
        }
    }
    for shade in &scenery.shade {
        samples.push((shade.light.word(), NIGHT, opacity_of(shade.light)));
    }
    let mut x = MARGIN;
    for &(title, colour, opacity) in &samples {
        let title = KEY.fitted(title, 300.0);
        if x > MARGIN && x + INDENT + KEY.width(&title) > width - MARGIN {
            x = MARGIN;
            y += 22.0;
        }
        svg.rect(
            [x, y - 8.0, 16.0, 16.0],
            &format!(r#"fill="{colour}" fill-opacity="{opacity}""#),
        );
        svg.text([x + INDENT - 6.0, y], KEY, &title);
        x += INDENT + KEY.width(&title) + 12.0;
    }
    if samples.is_empty() { y } else { y + 24.0 }
}
