//! What lies on the lines between an attacker and its target.

use super::{Counting, Inquiry, Obstacle, Sight};
use crate::grid::{Area, Budgeted, BudgetedSearch, Corners, Line, Square};
use crate::rules::ground::water::{self, Stratum};
use crate::rules::threat::cover::{self, Lines};
use crate::rules::{Cover, Envelope, Placed, Reason, Rule, Silhouette};
use crate::units::Length;

/// How an attack's lines are drawn.
#[derive(Clone, Copy)]
pub(in crate::referee) enum Tracing<'a> {
    /// Between the best two squares, of those that the envelope covers if there is one.
    Melee(Option<Envelope<'a>>),
    /// From a corner of the attacker's space to those of the target's.
    Shot,
    /// The same, but it tells only whether there is any cover, which takes far fewer lines.
    RoughShot,
}

/// The steps of work in sorting one creature that may be in the way.
const WORK_OF_A_BYSTANDER: usize = 12;

type Found<'a> = (Cover, Option<Obstacle<'a>>);

const OPEN: Found<'static> = (Cover::None, None);

/// What may lie between two bodies.
struct Between<'a, 'b> {
    inquiry: &'b Inquiry<'a>,
    from: &'b Silhouette,
    to: &'b Silhouette,
    sight: Sight<'b>,
    counting: Counting<'b>,
    creatures: Vec<Placed<'a>>,
    /// Whether one degree of cover is told from another.
    tells_degree: bool,
}

impl<'a> Inquiry<'a> {
    pub fn cover(
        &self,
        attacker: Placed<'_>,
        to: &Silhouette,
        tracing: Tracing<'_>,
    ) -> Budgeted<Found<'a>> {
        self.cover_from(
            |it| cover::is_given_by(self.rules, it.combatant),
            attacker,
            to,
            tracing,
        )
    }

    /// Whether [`Self::cover`] finds none against a melee attack. It is quicker on open, level ground.
    pub(super) fn is_uncovered(
        &self,
        attacker: Placed<'_>,
        to: &Silhouette,
        envelope: Envelope<'_>,
    ) -> Budgeted<bool> {
        let from = &attacker.silhouette();
        let sight = Sight::new(self, from, to.block.area);
        if !sight.is_open() || from.feet != to.feet {
            let (cover, _) = self.cover(attacker, to, Tracing::Melee(Some(envelope)))?;
            return Ok(cover == Cover::None);
        }
        if self.cover_by_stratum(from, to).0 != Cover::None {
            return Ok(false);
        }
        let within = |squares: i32| {
            from.block
                .area
                .widened(squares)
                .common(to.block.area)
                .squares()
        };
        let is_reached = |&square: &Square| self.reaches(Some(envelope), to.block, square);
        // No creature gives cover between two squares that touch.
        if within(1).any_where(is_reached)? {
            return Ok(true);
        }
        let givers = self.in_the_way(|it| cover::is_given_by(self.rules, it.combatant), from, to);
        let mut bodies: Vec<Area> = givers.map(|it| it.block().area).collect();
        Ok(bodies.is_empty()
            || within(attacker.combatant.range).any_where(|square| {
                Ok(is_reached(square)? && sight.viewpoint.has_fan_past(*square, &mut bodies)?)
            })?)
    }

    /// For a target in the open: why something that is in the way all the same gives it no cover.
    pub fn cover_waived(
        &self,
        attacker: Placed<'_>,
        to: &Silhouette,
        tracing: Tracing<'_>,
    ) -> Budgeted<Option<Reason>> {
        let counting = if matches!(tracing, Tracing::Shot) {
            Counting::All
        } else {
            Counting::InMelee
        };
        let (_, obstacle) = self.trace(
            |it| it.combatant.mount.is_none(),
            counting,
            attacker,
            to,
            tracing,
        )?;
        Ok(match obstacle {
            Some(Obstacle::Creature(creature)) => Some(cover::explain_waived(self.rules, creature)),
            Some(Obstacle::Rise(rise)) => Some(cover::explain_low(self.rules, &rise.to_string())),
            Some(Obstacle::Wall(_) | Obstacle::Water | Obstacle::Earth) | None => None,
        })
    }

    /// The cover from the map, and from the third creatures that pass `gives`.
    pub(super) fn cover_from(
        &self,
        gives: impl Fn(Placed<'_>) -> bool,
        attacker: Placed<'_>,
        to: &Silhouette,
        tracing: Tracing<'_>,
    ) -> Budgeted<Found<'a>> {
        let counting = Counting::Cover {
            target: to,
            melee: matches!(tracing, Tracing::Melee(_)),
            adjacent: false,
        };
        let by_stratum = self.cover_by_stratum(&attacker.silhouette(), to);
        if by_stratum.0 == Cover::Total {
            return Ok(by_stratum);
        }
        let on_lines = self.trace(gives, counting, attacker, to, tracing)?;
        Ok(if by_stratum.0 > on_lines.0 {
            by_stratum
        } else {
            on_lines
        })
    }

    /// That of deep water, or of the ground between a burrower and one above.
    #[inline]
    fn cover_by_stratum(&self, from: &Silhouette, to: &Silhouette) -> Found<'a> {
        if !(from.digs || to.digs || self.terrain.zones.has_deep_water()) {
            return OPEN;
        }
        let strata = self.strata(from, to);
        match water::cover(strata) {
            Cover::None => OPEN,
            cover if strata.contains(&Stratum::Burrowed) => (cover, Some(Obstacle::Earth)),
            cover => (cover, Some(Obstacle::Water)),
        }
    }

    /// Whether water or earth is total cover between two bodies.
    #[inline]
    pub fn are_sealed_apart(&self, from: &Silhouette, to: &Silhouette) -> bool {
        self.cover_by_stratum(from, to).0 == Cover::Total
    }

    pub fn explain_cover(&self, cover: Cover, obstacle: Option<Obstacle<'_>>) -> Reason {
        let name = obstacle.map_or("a wall".to_owned(), |it| it.to_string());
        let reason = cover::explain(self.rules, cover, &name);
        match obstacle {
            Some(Obstacle::Water) => self
                .rules
                .cite(Rule::Water)
                .because(format!("{cover} cover from the water")),
            Some(Obstacle::Earth) => self.rules.cite(Rule::Burrowing).because(reason),
            _ => reason,
        }
    }

    /// The third creatures that pass `gives`, and that a line between two bodies might meet. One may come more
    /// than once.
    fn in_the_way(
        &self,
        gives: impl Fn(Placed<'_>) -> bool,
        from: &Silhouette,
        to: &Silhouette,
    ) -> impl Iterator<Item = Placed<'a>> {
        let between = from.block.area.spanning(to.block.area);
        self.bystanders(between).filter(move |&it| {
            let group = Some(it.combatant.group);
            let is_third = group != from.group && group != to.group;
            is_third
                && gives(it)
                && (from.feet != to.feet || it.block().shares_height_with(to.block))
        })
    }

    fn trace(
        &self,
        gives: impl Fn(Placed<'_>) -> bool,
        counting: Counting<'_>,
        attacker: Placed<'_>,
        to: &Silhouette,
        tracing: Tracing<'_>,
    ) -> Budgeted<Found<'a>> {
        let from = &attacker.silhouette();
        let sight = Sight::new(self, from, to.block.area);
        let mut creatures: Vec<_> = self.in_the_way(gives, from, to).collect();
        self.budget.charge(WORK_OF_A_BYSTANDER * creatures.len());
        creatures.sort_unstable_by_key(|it| it.combatant.id);
        creatures.dedup_by_key(|it| it.combatant.id);
        if sight.is_open() && creatures.is_empty() {
            return Ok(OPEN);
        }
        let between = Between {
            inquiry: self,
            from,
            to,
            sight,
            counting,
            creatures,
            tells_degree: !matches!(tracing, Tracing::RoughShot),
        };
        match tracing {
            Tracing::Melee(envelope) => between.best_squares(envelope),
            Tracing::Shot | Tracing::RoughShot => between.whole_spaces(),
        }
    }
}

impl<'a> Between<'a, '_> {
    fn best_squares(&self, envelope: Option<Envelope<'_>>) -> Budgeted<Found<'a>> {
        let inquiry = self.inquiry;
        let from = self.from.block.area;
        let to = self.to.block;
        let viewpoint = &self.sight.viewpoint;
        let mut least = (Cover::Total, None);
        for square in to.area.squares() {
            if !inquiry.reaches(envelope, to, square)? {
                continue;
            }
            if from.holds(square) {
                return Ok(OPEN);
            }
            if inquiry.terrain.is_buried(square, from)
                || (least.1.is_some() && !viewpoint.sees(square)?)
            {
                continue;
            }
            let corners = viewpoint.corners(square);
            for origin in viewpoint.origins() {
                // Only a corner with four clear lines can better plain cover, and one blocked line rules it out.
                let fans = origin.lines_to(&corners);
                if least.0 <= Cover::Cover && !fans.iter().any_where(|fan| self.is_clear(fan))? {
                    continue;
                }
                match self.on_lines(&fans, origin.square.steps_to(square) == 1)? {
                    (Cover::None, _) => return Ok(OPEN),
                    found if found.0 < least.0 || least.1.is_none() => least = found,
                    _ => {}
                }
            }
        }
        Ok(least)
    }

    fn whole_spaces(&self) -> Budgeted<Found<'a>> {
        let inquiry = self.inquiry;
        let viewpoint = &self.sight.viewpoint;
        let to = self.to.block.area;
        if self.from.block.area.overlaps(to) {
            return Ok(OPEN);
        }
        let origin = viewpoint.outer_corners(self.from.block.area);
        let (cover, obstacle) =
            self.on_lines(&origin.lines_to(&viewpoint.outer_corners(to)), false)?;
        if (self.tells_degree || cover == Cover::None) && !self.sight.shows(self.to, None)? {
            return Ok((Cover::Total, obstacle));
        }
        if cover == Cover::None {
            return Ok(OPEN);
        }
        // Some of the target shows, even if its corners do not.
        let whole = (cover.min(Cover::Cover), obstacle);
        if to.count() == 1 {
            return Ok(whole);
        }
        if inquiry.ask(|rules| *rules.cover.shots_pick_a_square) {
            return self.best_square_to_shoot(&origin, obstacle);
        }
        if !self.tells_degree {
            return Ok(whole);
        }
        let clear = self.most_clear_squares(&origin)?;
        let is_partial = inquiry.ask(|rules| cover::is_partial(rules, clear, to.count()));
        Ok(if is_partial {
            (whole.0.min(Cover::Partial), obstacle)
        } else {
            whole
        })
    }

    /// For a target that has cover as a whole, from `obstacle`.
    fn best_square_to_shoot(
        &self,
        origin: &Corners,
        obstacle: Option<Obstacle<'a>>,
    ) -> Budgeted<Found<'a>> {
        let mut least = (Cover::Cover, obstacle);
        for square in self.to.block.area.squares() {
            let found = self.on_lines(
                &origin.lines_to(&self.sight.viewpoint.corners(square)),
                false,
            )?;
            if found.0 < least.0 && !self.inquiry.terrain.is_buried(square, self.from.block.area) {
                least = found;
            }
            if least.0 == Cover::None {
                break;
            }
        }
        Ok(least)
    }

    /// How many of the target's squares have all their lines open, from the corner that has most.
    fn most_clear_squares(&self, origin: &Corners) -> Budgeted<usize> {
        let mut clear = [0; 4];
        for square in self.to.block.area.squares() {
            for (fan, clear) in origin
                .lines_to(&self.sight.viewpoint.corners(square))
                .iter()
                .zip(&mut clear)
            {
                *clear += usize::from(self.is_clear(fan)? && self.creature_on(fan).is_none());
            }
        }
        Ok(clear.into_iter().max().unwrap_or(0))
    }

    /// Creatures aside.
    fn is_clear(&self, fan: &[Line; 4]) -> Budgeted<bool> {
        Ok(!fan.iter().any_where(|line| {
            Ok(self
                .sight
                .blocker(line, self.to.feet, self.counting)?
                .is_some())
        })?)
    }

    fn creature_on(&self, fan: &[Line; 4]) -> Option<Obstacle<'a>> {
        for line in fan {
            for &creature in &self.creatures {
                self.inquiry.budget.charge(1);
                if self.meets(line, creature) {
                    return Some(Obstacle::Creature(creature.combatant));
                }
            }
        }
        None
    }

    /// Between two whose feet are level, a line does not pass over a creature.
    fn meets(&self, line: &Line, creature: Placed<'_>) -> bool {
        let area = creature.block().area;
        let feet = creature.position.feet;
        let cube = [feet, feet + Length::squares(creature.combatant.width)];
        let enters_cube = |end: Length| self.sight.slope(line, end).enters(area, cube);
        line.segment().enters(area)
            && (self.from.feet == self.to.feet
                || enters_cube(self.to.feet)
                || enters_cube(self.to.top()))
    }

    fn on_lines(&self, fans: &[[Line; 4]; 4], adjacent: bool) -> Budgeted<Found<'a>> {
        let counting = match self.counting {
            Counting::Cover { target, melee, .. } => Counting::Cover {
                target,
                melee,
                adjacent,
            },
            other => other,
        };
        let lines = Fans {
            between: self,
            fans,
            counting,
            adjacent,
        };
        if self.tells_degree {
            cover::on_lines(self.inquiry.rules, &lines)
        } else {
            cover::any_on_lines(self.inquiry.rules, &lines)
        }
    }
}

/// The lines from each corner of one square or space.
struct Fans<'a, 'b> {
    between: &'b Between<'a, 'b>,
    fans: &'b [[Line; 4]; 4],
    /// On the way to the feet.
    counting: Counting<'b>,
    adjacent: bool,
}

impl<'a> Lines for Fans<'a, '_> {
    type Obstacle = Obstacle<'a>;

    fn are_adjacent(&self) -> bool {
        self.adjacent
    }

    fn before_the_top(&self, corner: usize, end: usize) -> Budgeted<Option<Obstacle<'a>>> {
        let Between { sight, to, .. } = self.between;
        sight.blocker(&self.fans[corner][end], to.top(), Counting::All)
    }

    fn before_the_feet(&self, corner: usize, end: usize) -> Budgeted<Option<Obstacle<'a>>> {
        let Between { sight, to, .. } = self.between;
        sight.blocker(&self.fans[corner][end], to.feet, self.counting)
    }

    fn creature_from(&self, corner: usize) -> Option<Obstacle<'a>> {
        self.between.creature_on(&self.fans[corner])
    }

    fn is_floor(obstacle: &Obstacle<'a>) -> bool {
        matches!(obstacle, Obstacle::Rise(rise) if rise.label.wall.is_none())
    }
}
