//! The heights at which a mover is tried.

use std::ops::Range;

use crate::grid::DIRECTIONS;
use crate::referee::scene::Inquiry;
use crate::rules::creature::height;
use crate::rules::movement::climbing::FLIGHT_STEP;
use crate::rules::{Combatant, Gait, Position};
use crate::units::Length;

/// A walker has one layer. A flier's first is the ground, and the others are whole steps from where it starts or ends.
pub(in crate::referee) struct Sky {
    /// The altitude of each, as [`Combatant::position_in`] takes it.
    pub layers: Vec<Option<Length>>,
    /// Where the move ends, unless the floor is higher.
    pub rest: Option<Length>,
}

impl Sky {
    /// It is only as high as can matter: clear of every floor, low wall and creature's reach, and under the ceiling.
    pub fn new(inquiry: &Inquiry<'_>, mover: &Combatant, gait: Gait, end: Option<Length>) -> Self {
        let Some(start) = mover.altitude.filter(|_| gait != Gait::Forced) else {
            return Self {
                layers: vec![mover.altitude],
                rest: mover.altitude,
            };
        };
        let [lowest, highest] = inquiry.terrain.heights;
        let rest = end.unwrap_or(start);
        let clear_of = |other: &Combatant| {
            other.silhouette().feet
                + height::out_of_reach_above(
                    inquiry.rules,
                    other.width,
                    other.range.max(mover.range),
                )
        };
        // An ally too may be the target of a charge or an approach.
        let others = inquiry
            .combatants
            .iter()
            .filter(|it| it.group != mover.group)
            .map(clear_of);
        let top = others.fold(highest.max(start).max(rest), Length::max);
        let top = inquiry.terrain.ceiling.map_or(top, |roof| top.min(roof));
        let steps_from = |from: Length| {
            ((lowest - from).count(FLIGHT_STEP) + 1..=(top - from).count_up(FLIGHT_STEP))
                .map(move |it| from + FLIGHT_STEP * it)
        };
        let mut layers: Vec<_> = steps_from(start)
            .chain(steps_from(rest))
            .chain([lowest])
            .map(Some)
            .collect();
        inquiry
            .budget
            .charge(inquiry.combatants.len() + layers.len());
        layers.sort_unstable();
        layers.dedup();
        Self {
            layers,
            rest: Some(rest),
        }
    }

    /// Whether there is a choice of heights.
    #[inline]
    pub fn is_open(&self) -> bool {
        self.layers.len() > 1
    }

    /// The layers above the ground that are no more than a step from these feet.
    #[inline]
    pub fn near(&self, feet: Length) -> Range<usize> {
        if !self.is_open() {
            return 1..1;
        }
        let first = self
            .layers
            .partition_point(|&it| it < Some(feet - FLIGHT_STEP))
            .max(1);
        first
            ..self
                .layers
                .partition_point(|&it| it <= Some(feet + FLIGHT_STEP))
    }

    /// The ways and layers that are one step from these feet, but for the eight that lead to the ground.
    pub fn flights(&self, feet: Length) -> impl Iterator<Item = ((i32, i32), usize)> + use<> {
        let ways = |layer| {
            DIRECTIONS
                .into_iter()
                .chain([(0, 0)])
                .map(move |way| (way, layer))
        };
        self.near(feet)
            .flat_map(ways)
            .chain(self.is_open().then_some(((0, 0), 0)))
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
