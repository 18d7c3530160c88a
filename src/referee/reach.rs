//! Whether an attack gets to a target. Threat, attack, flanking and opportunity all ask here.

use super::Referee;
use super::piece::{Actor, Strike};
use crate::error::Error;
use crate::grid::{Area, Block, Lookout, Offset, Square, work};
use crate::rules::{Cite, Levels, Rule, RuleSet, Span, Stand, Wheel};
use crate::units::Length;

/// What an attack is aimed at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub block: Block,
    pub stand: Stand,
    /// A swarm or a bare square has none.
    pub has_wheels: bool,
    /// The piece, which gives itself no cover.
    pub id: Option<u32>,
}

impl Actor<'_> {
    pub fn mark(&self) -> Mark {
        Mark { block: self.block(), stand: self.stand(), has_wheels: !self.is_swarm(), id: Some(self.id) }
    }
}

/// The cubes that one melee attack covers against one mark.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep<'a> {
    rules: &'a RuleSet,
    pub span: Span,
    from: Block,
    /// Height has been paid for in levels, and takes no further part.
    flat: bool,
}

impl Sweep<'_> {
    #[inline]
    fn as_measured(&self, to: Block) -> (Block, Block) {
        if self.flat { (self.from.flattened(), to.flattened()) } else { (self.from, to) }
    }

    #[inline]
    pub fn offset(&self, to: Block) -> Offset {
        let (from, to) = self.as_measured(to);
        Offset::between(from, to)
    }

    pub fn is_within(&self, to: Block) -> bool {
        self.rules.covers(self.span.reach, self.offset(to))
    }

    /// Whether any one cube of `to` is within reach and outside the dead zone.
    #[inline]
    pub fn covers(&self, to: Block) -> bool {
        let nearest = self.offset(to);
        self.rules.covers(self.span.reach, nearest)
            && (!self.rules.in_dead_zone(self.span, nearest) || self.covers_past_dead_zone(to))
    }

    fn covers_past_dead_zone(&self, to: Block) -> bool {
        let (from, to) = self.as_measured(to);
        Offset::outwards(from, to)
            .take_while(|_| work::spend(2))
            .any(|offset| self.rules.covers(self.span.reach, offset) && !self.rules.in_dead_zone(self.span, offset))
    }

    /// Whether it covers a cube of `to` above `square`.
    pub fn covers_square(&self, to: Block, square: Square) -> bool {
        self.covers(Block { area: Area::of(square), ..to })
    }
}

impl Referee {
    /// The attacker's levels against the mark, if wheels are in play between the two.
    pub(crate) fn levels(&self, actor: Actor<'_>, strike: &Strike, mark: &Mark) -> Option<Levels<'_>> {
        let wheel = self.rules().wheel().filter(|_| mark.has_wheels && !actor.is_swarm() && !strike.ranged)?;
        Some(Levels::new(wheel, actor.stand(), Wheel::origin(&actor.body, &strike.weapon), mark.stand))
    }

    /// What a melee attack covers against `wheel` of the mark, or against the wheel that costs least. `None` if it
    /// falls short even in the attacker's own square.
    #[inline]
    pub(crate) fn sweep(
        &self,
        actor: Actor<'_>,
        strike: &Strike,
        mark: &Mark,
        wheel: Option<Wheel>,
    ) -> Option<Sweep<'_>> {
        let rules = self.rules();
        if !work::spend(if rules.wheel().is_some() { 32 } else { 4 }) {
            return None;
        }
        let mut sweep = Sweep { rules, span: strike.span, from: actor.block(), flat: false };
        if let Some(settings) = rules.wheel().filter(|_| !actor.is_swarm()) {
            let (levels, reach) = (self.levels(actor, strike, mark), strike.span.reach);
            let left = |levels: Levels<'_>| {
                wheel.map_or_else(|| levels.best_reach(reach), |one| levels.reach_left(reach, one))
            };
            sweep.span.reach = Length::squares(settings.squares_reached(levels.map_or(reach, left))?);
            sweep.flat = levels.is_some();
        }
        Some(sweep)
    }

    /// The offset that distance is measured by.
    pub(crate) fn offset(&self, from: Block, to: Block) -> Offset {
        Offset::between(self.as_measured(from), self.as_measured(to))
    }

    /// The wheel mechanism measures in plan, and pays for height in levels.
    pub(super) fn as_measured(&self, block: Block) -> Block {
        if self.rules().wheel().is_some() { block.flattened() } else { block }
    }

    /// Whether some square of `target` that passes `reached` is not wholly behind walls.
    #[inline]
    pub(super) fn exposed(&self, from: Area, target: Area, reached: impl Fn(Square) -> bool) -> bool {
        self.terrain.walls.all().is_empty() || {
            let lookout = Lookout::new(from, target, &self.terrain.walls);
            let is_seen = |square| !self.terrain.is_buried(square, from) && lookout.sees(square);
            (lookout.is_open() && !self.terrain.passage.has_solid(from))
                || target.squares().any(|square| work::spend(2) && reached(square) && is_seen(square))
        }
    }

    /// What a melee attack covers, if it gets to the mark past distance and walls.
    #[inline]
    pub(crate) fn hit(
        &self,
        actor: Actor<'_>,
        strike: &Strike,
        mark: &Mark,
        wheel: Option<Wheel>,
    ) -> Option<Sweep<'_>> {
        self.sweep(actor, strike, mark, wheel).filter(|sweep| {
            sweep.covers(mark.block)
                && self.exposed(actor.block().area, mark.block.area, |square| sweep.covers_square(mark.block, square))
        })
    }

    /// Whether an attack of either kind can be made on the mark.
    pub(crate) fn can_strike(&self, actor: Actor<'_>, strike: &Strike, mark: &Mark, wheel: Option<Wheel>) -> bool {
        !actor.helpless
            && if strike.ranged {
                self.exposed(actor.block().area, mark.block.area, |_| true)
            } else {
                self.hit(actor, strike, mark, wheel).is_some()
            }
    }

    /// Whether a ready melee attack gets to the mark.
    pub(super) fn can_reach(&self, actor: Actor<'_>, mark: &Mark) -> bool {
        actor.melee().any(|strike| strike.ready && self.can_strike(actor, strike, mark, None))
    }

    pub(super) fn check_wheel(&self, wheel: Option<Wheel>) -> Result<(), Error> {
        match wheel.filter(|_| self.rules().wheel().is_none()) {
            Some(wheel) => Err(Error::new(format!(
                "`{}` has no wheels; aim at the {wheel} under the `wheel` rules",
                self.encounter.rules()
            ))),
            None => Ok(()),
        }
    }

    /// The rule that says what a creature threatens.
    pub(crate) fn threat_cite(&self) -> Cite {
        self.rules().cite(if self.rules().wheel().is_some() { Rule::SquaresReached } else { Rule::NaturalReach })
    }

    /// The longest grid reach with which the actor threatens the mark, if it does.
    #[inline]
    pub(crate) fn threat_reach(&self, actor: Actor<'_>, mark: &Mark) -> Option<Length> {
        actor.threatening().filter_map(|strike| self.hit(actor, strike, mark, None)).map(|sweep| sweep.span.reach).max()
    }

    /// The creature `like`, or just its size, as it would stand with one square on `square`.
    pub(super) fn mark_on(&self, square: Square, like: &Mark, elevation: Length) -> Mark {
        let area = Area::of(square);
        let feet = self.terrain.floors.highest_in(area) + elevation;
        let block = Block { area, base: feet.count(Length::SQUARE), cubes: like.block.cubes };
        Mark { block, stand: Stand { feet, ..like.stand }, ..*like }
    }
}
