//! The heights at which a mover is tried.

use std::ops::Range;

use crate::grid::DIRECTIONS;
use crate::referee::scene::Inquiry;
use crate::rules::creature::height;
use crate::rules::movement::fly;
use crate::rules::{Combatant, Gait, Position};
use crate::units::Length;

/// A walker has one layer. A flier's first is the ground, and the others are whole steps from where it starts. One
/// more may be where it ends.
#[derive(Clone)]
pub(in crate::referee) struct Sky {
    /// The altitude of each, as [`Combatant::position_in`] takes it.
    pub layers: Vec<Option<Length>>,
    /// Where the move ends, unless the floor is higher.
    pub rest: Option<Length>,
    /// That height, if it is between two steps. No route goes on from there, so that where one ends changes no way.
    last: Option<Length>,
    /// Whether the question named it.
    pub is_named: bool,
    highest_floor: Length,
}

impl Sky {
    pub fn new(inquiry: &Inquiry<'_>, mover: &Combatant, gait: Gait, end: Option<Length>) -> Self {
        let [lowest, highest_floor] = inquiry.terrain.heights;
        let Some(start) = mover.altitude.filter(|_| !gait.is_straight()) else {
            return Self {
                layers: vec![mover.altitude],
                rest: mover.altitude,
                last: None,
                is_named: false,
                highest_floor,
            };
        };
        let rest = end.unwrap_or(start);
        let top = Self::top(inquiry, mover, start.max(rest));
        let mut layers = vec![Some(lowest)];
        for steps in (lowest - start).count(fly::STEP) + 1..=(top - start).count_up(fly::STEP) {
            layers.push(Some(start + fly::STEP * steps));
        }
        let last = Some(rest).filter(|&rest| rest > lowest && !layers.contains(&Some(rest)));
        layers.extend(last.map(Some));
        inquiry
            .budget
            .charge(inquiry.combatants.len() + layers.len());
        layers.sort_unstable();
        layers.dedup();
        Self {
            layers,
            rest: Some(rest),
            last,
            is_named: end.is_some(),
            highest_floor,
        }
    }

    /// It is only as high as can matter: off every floor, clear of every low wall and creature's reach, and under the ceiling.
    fn top(inquiry: &Inquiry<'_>, mover: &Combatant, higher_end: Length) -> Length {
        let [_, highest] = inquiry.terrain.heights;
        let mut top = (highest + fly::STEP).max(higher_end);
        // An ally too may be the target of a charge or an approach.
        for other in inquiry
            .combatants
            .iter()
            .filter(|it| it.group != mover.group)
        {
            let range = other.range.max(mover.range);
            let clearance = height::out_of_reach_above(inquiry.rules, other.width, range);
            top = top.max(other.silhouette().feet + clearance);
        }
        inquiry.terrain.ceiling.map_or(top, |roof| top.min(roof))
    }

    /// Whether there is a choice of heights.
    #[inline]
    pub fn is_open(&self) -> bool {
        self.layers.len() > 1
    }

    pub fn all(&self) -> Vec<usize> {
        (0..self.layers.len()).collect()
    }

    /// The ground, and the layers that are no more than `most` from these feet.
    pub fn within(&self, most: Length, feet: Length) -> Vec<usize> {
        std::iter::once(0)
            .chain(self.between(feet - most, feet + most))
            .collect()
    }

    /// Of those above the ground.
    #[inline]
    fn between(&self, low: Length, high: Length) -> Range<usize> {
        let below = self.layers.partition_point(|&it| it < Some(low));
        let above = self.layers.partition_point(|&it| it <= Some(high));
        below.max(1)..above
    }

    /// The layers that may be one step from these feet.
    #[inline]
    pub fn near(&self, feet: Length) -> impl Iterator<Item = usize> + use<> {
        let is_low = !self.is_open() || feet - fly::STEP <= self.highest_floor;
        let ground = is_low.then_some(0);
        ground
            .into_iter()
            .chain(self.between(feet - fly::STEP, feet + fly::STEP))
    }

    /// The ways in plan that a step may go.
    pub fn ways(&self) -> impl Iterator<Item = (i32, i32)> + use<> {
        DIRECTIONS
            .into_iter()
            .chain(self.is_open().then_some((0, 0)))
    }

    #[inline]
    pub fn is_last(&self, position: &Position) -> bool {
        position.aloft && self.last == Some(position.feet)
    }

    pub fn layer_of(&self, position: Position) -> Option<usize> {
        if self.is_open() && position.aloft {
            self.layers.binary_search(&Some(position.feet)).ok()
        } else {
            Some(0)
        }
    }

    /// Whether a move to this square would end at this height.
    pub fn is_rest(&self, position: Position) -> bool {
        self.rest
            .is_none_or(|rest| position.feet == rest || (position.feet > rest && !position.aloft))
    }
}
