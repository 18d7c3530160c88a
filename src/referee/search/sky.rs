//! The heights at which a mover is tried.

use std::ops::Range;

use crate::grid::DIRECTIONS;
use crate::referee::scene::Inquiry;
use crate::rules::creature::height;
use crate::rules::movement::fly;
use crate::rules::{Combatant, Gait, Position};
use crate::units::Length;

/// A walker has one layer. A flier's first is the ground, and the others are whole steps from where it starts or ends.
#[derive(Clone)]
pub(in crate::referee) struct Sky {
    /// The altitude of each, as [`Combatant::position_in`] takes it.
    pub layers: Vec<Option<Length>>,
    /// Where the move ends, unless the floor is higher.
    pub rest: Option<Length>,
}

impl Sky {
    pub fn new(inquiry: &Inquiry<'_>, mover: &Combatant, gait: Gait, end: Option<Length>) -> Self {
        let Some(start) = mover.altitude.filter(|_| gait != Gait::Forced) else {
            return Self {
                layers: vec![mover.altitude],
                rest: mover.altitude,
            };
        };
        let rest = end.unwrap_or(start);
        let [lowest, _] = inquiry.terrain.heights;
        let top = Self::top(inquiry, mover, start.max(rest));
        let mut layers = vec![Some(lowest)];
        for from in [start, rest] {
            for steps in (lowest - from).count(fly::STEP) + 1..=(top - from).count_up(fly::STEP) {
                layers.push(Some(from + fly::STEP * steps));
            }
        }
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

    /// It is only as high as can matter: clear of every floor, low wall and creature's reach, and under the ceiling.
    fn top(inquiry: &Inquiry<'_>, mover: &Combatant, higher_end: Length) -> Length {
        let [_, highest] = inquiry.terrain.heights;
        let mut top = highest.max(higher_end);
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

    /// The layers above the ground that are no more than a step from these feet.
    #[inline]
    pub fn near(&self, feet: Length) -> Range<usize> {
        if !self.is_open() {
            return 1..1;
        }
        let below = self
            .layers
            .partition_point(|&it| it < Some(feet - fly::STEP));
        let above = self
            .layers
            .partition_point(|&it| it <= Some(feet + fly::STEP));
        below.max(1)..above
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
