//! All of a section but its creatures: the scale of heights, the reach, and the terrain.

use std::fmt::Write;

use super::SMALL;
use super::view::{LEFT, RIGHT, TOP, View};
use crate::draw::figure;
use crate::draw::svg::{DOOR, LOW_WALL, OVERLAYS, ROCK, RULE, Svg, WINDOW};
use crate::encounter::Barrier;
use crate::referee::Section;
use crate::units::Length;

/// A line for each cube, or for each of the attacker's levels from the target's feet. Close lines are thinned out.
pub(super) fn heights(svg: &mut Svg, view: &View, section: &Section<'_>) {
    let (zero, step) = section
        .levels
        .map_or((Length::ZERO, Length::SQUARE), |levels| {
            (
                levels.target.feet,
                levels.level_height(levels.attacker.size),
            )
        });
    let height = |line: i64| zero.as_feet() + line as f64 * step.as_feet();
    if let Some((lowest, highest)) = section.levels.map(|levels| levels.free_band()) {
        let top = view.y(height(highest + 1)).max(TOP);
        let bottom = view.y(height(lowest)).min(view.bottom());
        let style = format!(r#"fill="{}" fill-opacity="0.2""#, figure::FREE);
        svg.rect([LEFT, top, RIGHT - LEFT, (bottom - top).max(1.5)], &style);
    }
    let apart = step.as_feet() * view.pixels_per_foot;
    let every = |pixels: f64| ((pixels / apart).ceil() as u64).next_power_of_two() as i64;
    let lined = every(5.0);
    let labelled = every(18.0);
    let first = ((view.heights[0] - zero.as_feet()) / step.as_feet() / lined as f64).ceil() as i64;
    for line in (first..)
        .map(|step| step * lined)
        .take_while(|&line| height(line) < view.heights[1])
    {
        let y = view.y(height(line));
        svg.line(
            [LEFT, y],
            [RIGHT, y],
            &format!(r#"stroke="{RULE}" stroke-opacity="0.6" stroke-width="0.7""#),
        );
        if line % labelled == 0 {
            let label = format!("{:.2}", height(line));
            let label = format!("{}'", label.trim_end_matches('0').trim_end_matches('.'));
            svg.text(
                [LEFT - 5.0, y],
                SMALL.right().shrunk(&label, LEFT - 6.0),
                &label,
            );
        }
    }
}

pub(super) fn reach(svg: &mut Svg, view: &View, section: &Section<'_>) {
    if section.levels.is_some() {
        outline(svg, view, section);
    } else {
        shade(svg, view, section);
    }
}

/// Shading would muddy the free band.
fn outline(svg: &mut Svg, view: &View, section: &Section<'_>) {
    for run in section
        .envelope
        .chunk_by(|a, b| b.span[0] - a.span[1] < 0.01)
    {
        let tops = run
            .iter()
            .flat_map(|it| it.span.map(|along| (along, it.heights[1])));
        let bottoms = run
            .iter()
            .flat_map(|it| it.span.map(|along| (along, it.heights[0])))
            .rev();
        let point = |(along, height): (f64, Length)| {
            let y = view
                .y(height.as_feet())
                .clamp(TOP - 4.0, view.bottom() + 4.0);
            format!("{:.1},{y:.1}", view.x(along).clamp(LEFT - 4.0, RIGHT + 4.0))
        };
        let points = tops.chain(bottoms).map(point).collect::<Vec<_>>().join(" ");
        let colour = OVERLAYS[0].0;
        svg.add(format_args!(
            r#"<polygon class="reach" points="{points}" fill="{colour}" fill-opacity="0.05" stroke="{colour}"/>"#
        ));
    }
}

fn shade(svg: &mut Svg, view: &View, section: &Section<'_>) {
    const HATCH: f64 = 8.0;
    let colour = OVERLAYS[0].0;
    for column in section.envelope.iter().filter(|it| view.shows(it.span)) {
        let heights = column.heights.map(Length::as_feet);
        if !column.dead {
            view.rect(
                svg,
                column.span,
                heights,
                &format!(r#"class="reach" fill="{colour}" fill-opacity="0.22""#),
            );
            continue;
        }
        let [left, right] = column.span.map(|feet| view.x(feet));
        let [bottom, top] = heights.map(|feet| view.y(feet).clamp(TOP, view.bottom()));
        let mut path = String::new();
        for sum in (((left + top) / HATCH).ceil() as i32..=((right + bottom) / HATCH) as i32)
            .map(f64::from)
        {
            let (sum, [from, to]) = (
                sum * HATCH,
                [
                    (sum * HATCH - bottom).max(left),
                    (sum * HATCH - top).min(right),
                ],
            );
            let _ = write!(path, "M{from:.1} {:.1}L{to:.1} {:.1}", sum - from, sum - to);
        }
        svg.add(format_args!(
            r#"<path class="dead-zone" d="{path}" stroke="{colour}" stroke-opacity="0.8"/>"#
        ));
    }
}

pub(super) fn terrain(svg: &mut Svg, view: &View, section: &Section<'_>) {
    let [lowest, highest] = view.heights;
    let thick = |at: f64| {
        let half = (0.25 * view.pixels_per_foot).clamp(1.5, 5.0) / view.pixels_per_foot;
        [at - half, at + half]
    };
    for &(at, barrier) in &section.walls {
        let style = match barrier {
            Barrier::Wall | Barrier::Solid(_) => format!(r#"class="wall" fill="{ROCK}""#),
            Barrier::Window => format!(r#"class="window" fill="{WINDOW}" fill-opacity="0.6""#),
            Barrier::Door { open: false } => format!(r#"class="door" fill="{DOOR}""#),
            Barrier::Door { open: true } => {
                format!(r#"class="door" fill="{DOOR}" fill-opacity="0.18""#)
            }
        };
        view.rect(svg, thick(at), view.heights, &style);
    }
    for &(at, top, height) in &section.low_walls {
        let style = format!(r#"class="low-wall" fill="{LOW_WALL}""#);
        view.rect(
            svg,
            thick(at),
            [top - height, top].map(Length::as_feet),
            &style,
        );
    }
    for run in section
        .ground
        .chunk_by(|a, b| (a.floor, a.solid) == (b.floor, b.solid))
    {
        let along = [run[0].span[0], run[run.len() - 1].span[1]];
        if run[0].solid {
            view.rect(
                svg,
                along,
                view.heights,
                &format!(r#"class="rock" fill="{ROCK}""#),
            );
        } else {
            let style = r##"class="floor" fill="#c6b7a3" shape-rendering="crispEdges""##;
            view.rect(svg, along, [lowest, run[0].floor.as_feet()], style);
        }
    }
    let is_wide = Length::SQUARE.as_feet() * view.pixels_per_foot >= 6.0;
    for ground in section
        .ground
        .iter()
        .filter(|it| is_wide && !it.solid && view.shows(it.span))
    {
        let [left, right] = ground.span.map(|feet| view.x(feet));
        let y = view.y(ground.floor.as_feet());
        svg.add(format_args!(
            r##"<path d="M{left:.1} {:.1}v-5H{right:.1}v5" fill="none" stroke="#8a6a3a" stroke-width="0.8"/>"##,
            y + 5.0
        ));
    }
    if let Some(roof) = section.ceiling {
        view.rect(
            svg,
            view.along,
            [roof.as_feet(), highest],
            &format!(r#"class="roof" fill="{ROCK}""#),
        );
    }
}
