//! The side view under `wheel`: two creatures to scale, the attacker's levels, and what each wheel costs.

use std::collections::BTreeMap;

use super::svg::{INK, RULE, SOFT, Svg, Type};
use super::{DrawAnswer, figure};
use crate::error::Error;
use crate::referee::{AttackQuestion, Combatant, Referee};
use crate::rules::{Levels, Silhouette, Wheel, WheelReach};
use crate::units::Length;

const SIZE: [f64; 2] = [440.0, 350.0];
const LEFT: f64 = 44.0;
const COLUMN: f64 = 112.0;
const RIGHT: f64 = LEFT + 2.0 * COLUMN;
const TOP: f64 = 34.0;
const BOTTOM: f64 = 268.0;
const SMALL: Type = Type::new(11.5, SOFT);

pub(super) fn draw(referee: &Referee, attacker: &str, target: &str, with: Option<&str>) -> Result<DrawAnswer, Error> {
    let [attacker, target] = [referee.combatant(attacker)?, referee.combatant(target)?];
    if !referee.rules().has_wheels() {
        return Err(Error::new("the side view shows wheels and levels, so it needs the `wheel` rules"));
    }
    let question =
        AttackQuestion { with: with.map(str::to_owned), ..AttackQuestion::new(attacker.name(), target.name()) };
    let answer = referee.attack(&question)?;
    let (Some(levels), Some(wheels)) = (referee.levels(&question)?, &answer.wheels) else {
        return Err(Error::new("a ranged attack or a swarm has no wheels, so there is no side view"));
    };
    let (view, mut svg) = (View::new(levels), Svg::default());
    let reach = answer.reach_ft.unwrap_or_default();
    let title = format!("{}, reach {reach}, at {}", answer.with, answer.distance_ft);
    let heading = Type::new(14.0, INK).bold();
    svg.text([8.0, 14.0], heading, &heading.fitted(&title, SIZE[0] - 16.0));
    view.level_lines(&mut svg);
    view.bodies(&mut svg, wheels, [attacker, target]);
    view.labels(&mut svg, wheels);
    let (level, cost) = (levels.level_height(levels.attacker.size), levels.cost_of_a_level());
    svg.text(
        [8.0, 324.0],
        SMALL,
        &format!("From the {}. Each {level} level outside the green band costs {cost}.", levels.origin),
    );
    svg.text([8.0, 339.0], SMALL, "Bodies are as tall as the levels of their size, whatever their own height.");
    Ok(DrawAnswer { svg: svg.finish(SIZE, &answer.verdict), verdict: answer.verdict, reasons: answer.reasons })
}

/// Heights are in feet.
struct View<'a> {
    levels: Levels<'a>,
    lowest: f64,
    pixels_per_foot: f64,
}

impl<'a> View<'a> {
    fn new(levels: Levels<'a>) -> Self {
        let both = [levels.attacker, levels.target];
        let level = |body: Silhouette| levels.level_height(body.size).as_feet();
        let top = |body: Silhouette| body.feet.as_feet() + level(body) * figure::levels_tall(&levels, body);
        let band_top = levels.target.feet.as_feet() + (levels.free_band().1 + 1) as f64 * level(levels.attacker);
        let lowest = levels.attacker.feet.min(levels.target.feet).as_feet();
        let highest = both.map(top).into_iter().fold(band_top, f64::max);
        let widest = both.map(|body| level(body) * figure::levels_wide(&levels, body)).into_iter().fold(0.0, f64::max);
        Self { levels, lowest, pixels_per_foot: ((BOTTOM - TOP) / (highest - lowest)).min((COLUMN - 6.0) / widest) }
    }

    fn y(&self, feet: f64) -> f64 {
        BOTTOM - (feet - self.lowest) * self.pixels_per_foot
    }

    fn level(&self, body: Silhouette) -> f64 {
        self.levels.level_height(body.size).as_feet()
    }

    /// The attacker's levels, counted from the target's feet. Lines too close to tell apart are thinned out.
    fn level_lines(&self, svg: &mut Svg) {
        let (level, zero) = (self.level(self.levels.attacker), self.levels.target.feet);
        let y = |line: i64| self.y(zero.as_feet() + line as f64 * level);
        let (lowest, highest) = self.levels.free_band();
        let (top, bottom) = (y(highest + 1).max(TOP), y(lowest).min(BOTTOM));
        svg.rect(
            [LEFT, top, RIGHT - LEFT, (bottom - top).max(1.5)],
            &format!(r#"fill="{}" fill-opacity="0.2""#, figure::FREE),
        );
        let apart = level * self.pixels_per_foot;
        let every = |pixels: f64| ((pixels / apart).ceil() as u64).next_power_of_two() as i64;
        let (lined, labelled) = (every(5.0), every(20.0));
        let first = ((self.lowest - zero.as_feet()) / level / lined as f64).ceil() as i64;
        for line in (first..).map(|step| step * lined).take_while(|&line| y(line) > TOP - 0.5) {
            svg.line(
                [LEFT, y(line)],
                [RIGHT, y(line)],
                &format!(r#"stroke="{RULE}" stroke-opacity="0.7" stroke-width="0.7""#),
            );
            if line % labelled == 0 {
                let height = zero + self.levels.level_height(self.levels.attacker.size) * line as i32;
                let label = format!("{:.2}", height.as_feet());
                svg.text(
                    [LEFT - 5.0, y(line)],
                    SMALL.right(),
                    &format!("{}'", label.trim_end_matches('0').trim_end_matches('.')),
                );
            }
        }
    }

    fn bodies(&self, svg: &mut Svg, wheels: &BTreeMap<Wheel, WheelReach>, both: [&Combatant; 2]) {
        let levels = &self.levels;
        for (column, body) in [levels.attacker, levels.target].into_iter().enumerate() {
            let (left, feet) = (LEFT + column as f64 * COLUMN, self.y(body.feet.as_feet()));
            let floor = self.y((body.feet - both[column].elevation).as_feet()).clamp(feet, BOTTOM.max(feet));
            svg.rect([left + 3.0, floor, COLUMN - 6.0, BOTTOM - floor + 4.0], r##"fill="#a08765" fill-opacity="0.6""##);
            let paint = |wheel: Wheel| match (column, figure::colour(levels, wheel)) {
                (0, _) => format!(r#"fill="{}""#, if wheel == levels.origin { "#d9482b" } else { "#8b939e" }),
                (_, colour) if wheels[&wheel].reachable => format!(r##"fill="{colour}" stroke="#22262b""##),
                (_, colour) => {
                    format!(r##"fill="{colour}" fill-opacity="0.75" stroke="#5d6570" stroke-dasharray="0.08 0.08""##)
                }
            };
            let middle = left + COLUMN / 2.0;
            figure::draw(svg, levels, body, [middle, feet], self.level(body) * self.pixels_per_foot, paint);
            let name = Type::new(13.0, INK).bold().centred();
            svg.text([middle, BOTTOM + 17.0], name, &name.fitted(both[column].name(), COLUMN));
            let raised = if body.feet == Length::ZERO { String::new() } else { format!(", at {}", body.feet) };
            svg.text([middle, BOTTOM + 33.0], SMALL.centred(), &format!("{}{raised}", body.size.title()));
        }
    }

    /// One evenly spaced label for each wheel, with a line to its level.
    fn labels(&self, svg: &mut Svg, wheels: &BTreeMap<Wheel, WheelReach>) {
        let (levels, target) = (&self.levels, self.levels.target);
        for (row, (&wheel, reach)) in wheels.iter().enumerate() {
            let (x, y) = (RIGHT + 22.0, TOP + 8.0 + row as f64 * 43.0);
            let middle = target.feet.as_feet() + (levels.level_of(target, wheel) as f64 + 0.5) * self.level(target);
            svg.line([RIGHT, self.y(middle)], [x, y], &format!(r#"stroke="{RULE}""#));
            svg.rect([x, y - 6.0, 12.0, 12.0], &format!(r#"rx="3" fill="{}""#, figure::colour(levels, wheel)));
            let cost =
                if reach.penalty_ft == Length::ZERO { "free".to_owned() } else { format!("−{}", reach.penalty_ft) };
            svg.text([x + 18.0, y], Type::new(13.5, INK).bold(), &format!("{wheel}: {cost}"));
            let (style, outcome) = if reach.reachable {
                (Type::new(12.5, INK), "in reach")
            } else {
                (Type::new(12.5, SOFT), "out of reach")
            };
            svg.text(
                [x + 18.0, y + 16.0],
                style,
                &format!(
                    "{} left, {outcome}",
                    if reach.reach_ft < Length::ZERO { "none".to_owned() } else { reach.reach_ft.to_string() }
                ),
            );
        }
    }
}
