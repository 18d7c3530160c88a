//! Which part of a section is shown, and at what scale.

use super::WIDTH;
use super::bodies::Placed;
use crate::draw::svg::Svg;
use crate::referee::{Section, Span};
use crate::units::Length;

pub(super) const LEFT: f64 = 44.0;
pub(super) const RIGHT: f64 = WIDTH - 8.0;
pub(super) const TOP: f64 = 30.0;
const TALLEST: f64 = 250.0;
/// Pixels of air over the highest thing shown, and of earth under the lowest floor.
const BORDER: f64 = 14.0;

/// One scale serves both ways.
pub(super) struct View {
    /// The feet along the cut at the left and right edges.
    pub along: Span,
    /// The heights at the bottom and top edges.
    pub heights: Span,
    pub pixels_per_foot: f64,
}

fn hull(spans: impl Iterator<Item = Span>) -> Span {
    spans
        .reduce(|[a, b], [c, d]| [a.min(c), b.max(d)])
        .unwrap_or_default()
}

fn overlap(a: Span, b: Span) -> bool {
    a[0] < b[1] && b[0] < a[1]
}

impl View {
    /// It holds the two with their mounts and riders, and what lies between. Wheels need the room, so with them it does
    /// not stretch to hold the whole reach.
    pub fn new(section: &Section<'_>, figures: &[Placed]) -> Self {
        let main = || figures.iter().filter(|it| it.is_main);
        let in_cubes = section.levels.is_none();
        let reach = || section.envelope.iter().filter(|_| in_cubes);
        let spaces = || section.bodies.iter().take(2).filter(|_| in_cubes);
        let spans = main().map(Placed::along).chain(spaces().map(|it| it.span));
        let along = hull(spans.chain(reach().map(|it| it.span)));
        let floors = section
            .ground
            .iter()
            .filter(|it| overlap(it.span, along))
            .map(|it| it.floor);
        let low_walls = section
            .low_walls
            .iter()
            .filter(|it| overlap([it.0; 2], along))
            .map(|it| it.1);
        let band = section.levels.map(|it| {
            it.target.feet + it.level_height(it.attacker.size) * (it.free_band().1 + 1) as i32
        });
        let tops = reach()
            .map(|it| it.heights[1])
            .chain(spaces().map(|it| it.silhouette.top()))
            .chain(band);
        let tops = tops.map(|top| section.ceiling.map_or(top, |roof| top.min(roof)));
        let marks = floors
            .chain(low_walls)
            .chain(tops)
            .map(|height| [height.as_feet(); 2]);
        let [low, high] = hull(main().map(Placed::heights).chain(marks));
        let near_roof = section
            .ceiling
            .map(Length::as_feet)
            .filter(|roof| roof - high <= high - low);
        let high = near_roof.map_or(high, |roof| roof.max(high));
        let pixels_per_foot =
            ((RIGHT - LEFT - 2.0 * BORDER) / (along[1] - along[0])).min(TALLEST / (high - low));
        let middle = along[0].midpoint(along[1]);
        let half = (RIGHT - LEFT) / 2.0 / pixels_per_foot;
        let border = BORDER / pixels_per_foot;
        Self {
            along: [middle - half, middle + half],
            heights: [low - border, high + border],
            pixels_per_foot,
        }
    }

    pub fn x(&self, feet: f64) -> f64 {
        LEFT + (feet - self.along[0]) * self.pixels_per_foot
    }

    pub fn y(&self, feet: f64) -> f64 {
        TOP + (self.heights[1] - feet) * self.pixels_per_foot
    }

    pub fn bottom(&self) -> f64 {
        self.y(self.heights[0])
    }

    pub fn shows(&self, along: Span) -> bool {
        overlap(along, self.along)
    }

    /// Draws as much of a rectangle as is in view.
    pub fn rect(&self, svg: &mut Svg, along: Span, heights: Span, style: &str) {
        let [left, right] = along.map(|feet| self.x(feet).clamp(LEFT - 2.0, RIGHT + 2.0));
        let [bottom, top] = heights.map(|feet| self.y(feet).clamp(TOP - 2.0, self.bottom() + 2.0));
        if left < right && top < bottom {
            svg.rect([left, top, right - left, bottom - top], style);
        }
    }

    pub fn clipped(&self, svg: &mut Svg, draw: impl FnOnce(&mut Svg)) {
        let width = RIGHT - LEFT;
        let height = self.bottom() - TOP;
        svg.add(format_args!(
            r#"<svg x="{LEFT}" y="{TOP}" width="{width}" height="{height:.1}" viewBox="{LEFT} {TOP} {width} {height:.1}">"#
        ));
        draw(svg);
        svg.add(format_args!("</svg>"));
    }
}
