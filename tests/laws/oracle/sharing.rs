//! Who may be in whose space, in passing and at rest.

use armspan::{Gait, Rules, Size};

use super::{Figure, World, squares};

impl World {
    pub(super) fn sharing(&self, mover: Figure) -> impl Iterator<Item = Figure> {
        self.others(mover)
            .filter(move |&other| other.overlaps(mover) && !self.go_together(other, mover))
    }

    fn is_a_solid_foe(&self, mover: Figure, other: Figure) -> bool {
        self.are_foes(mover, other) && !self.creature(other).swarm && self.takes_up_space(other)
    }

    pub(super) fn needs_acrobatics(&self, mover: Figure, other: Figure) -> bool {
        let larger = if self.setup.rules == Rules::Chart {
            2
        } else {
            3
        };
        let passes_any = self.creature(mover).swarm || (self.is_slight(mover) && !self.is_niche());
        self.is_a_solid_foe(mover, other)
            && !passes_any
            && (-2..larger).contains(&(other.size as i32 - mover.size as i32))
    }

    pub(super) fn tramples(&self, mover: Figure, other: Figure, gait: Gait) -> bool {
        gait == Gait::Trample
            && self.are_foes(mover, other)
            && !self.rides(other)
            && other.size < mover.size
    }

    fn may_share(&self, mover: Figure, other: Figure) -> bool {
        self.is_slight(mover) || self.is_slight(other) || !self.takes_up_space(other)
    }

    fn bars_a_shift(&self, mover: Figure, other: Figure, gait: Gait) -> bool {
        gait == Gait::Step && self.is_niche() && self.is_a_solid_foe(mover, other)
    }

    fn stops(&self, mover: Figure, other: Figure, gait: Gait) -> bool {
        match gait {
            Gait::Tumble => false,
            Gait::Forced => !self.may_share(mover, other),
            _ if self.tramples(mover, other, gait) => false,
            _ => self.needs_acrobatics(mover, other) || self.bars_a_shift(mover, other, gait),
        }
    }

    fn stopping(&self, mover: Figure, gait: Gait) -> impl Iterator<Item = Figure> {
        self.sharing(mover)
            .filter(move |&other| self.stops(mover, other, gait))
    }

    /// Whether it is in the space of a creature that a move of this kind cannot simply pass.
    pub fn is_held(&self, mover: Figure, gait: Gait) -> bool {
        self.stopping(mover, gait).next().is_some()
    }

    fn closes_in(&self, mover: Figure, foe: Figure) -> bool {
        let mut melee = self
            .attacks(mover)
            .into_iter()
            .filter(|attack| attack.ready && !attack.ranged);
        self.setup.rules == Rules::Wheel
            && self.are_foes(mover, foe)
            && !melee.any(|attack| {
                self.reach(mover, &attack, foe)
                    .is_some_and(|reach| reach.squares > 0)
            })
    }

    /// Whether a move of this kind may go into a foe's space, and stop there.
    pub(super) fn may_enter(&self, mover: Figure, foe: Figure, gait: Gait) -> bool {
        let is_let_in = self.is_slight(mover)
            || (self.is_niche() && mover.size != foe.size)
            || (self.is_2d10() && gait == Gait::Step)
            || self.closes_in(mover, foe);
        is_let_in
            && self.are_foes(mover, foe)
            && !matches!(gait, Gait::Forced | Gait::Trample)
            && !self.bars_a_shift(mover, foe, gait)
    }

    fn began_in(&self, mover: Figure, other: Figure) -> bool {
        self.figures[mover.who].overlaps(other)
    }

    /// Whether the others let it take a step.
    pub(super) fn others_allow(&self, from: Figure, to: Figure, gait: Gait) -> bool {
        let off_centre = |own: Figure, foe: Figure| {
            let [own, foe] = [own, foe].map(Figure::doubled_centre);
            (own[0] - foe[0]).pow(2) + (own[1] - foe[1]).pow(2)
        };
        let lets_in = |foe: Figure| {
            if !foe.overlaps(from) {
                return self.may_enter(to, foe, gait);
            }
            let leads_out = foe.width <= to.width || off_centre(to, foe) > off_centre(from, foe);
            leads_out && !self.bars_a_shift(to, foe, gait)
        };
        let may_cut_corners = matches!(gait, Gait::Tumble | Gait::Forced);
        self.stopping(from, gait)
            .all(|foe| self.began_in(from, foe))
            && self.stopping(to, gait).all(lets_in)
            && (may_cut_corners || self.corners_cut(from, to, gait).is_empty())
    }

    /// In Niche D20, the foes that a diagonal step goes past.
    pub(super) fn corners_cut(&self, from: Figure, to: Figure, gait: Gait) -> Vec<Figure> {
        if !self.is_niche() || from.at.x == to.at.x || from.at.y == to.at.y {
            return Vec::new();
        }
        let (mut corner, side) = from.part_that_steps_to(to);
        corner.x += (to.at.x - from.at.x).min(0);
        corner.y += (to.at.y - from.at.y).min(0);
        let is_cut = |&foe: &Figure| {
            squares(corner, [side + 1; 2]).any(|square| foe.holds(square))
                && [from, to]
                    .iter()
                    .all(|end| end.is_level_with(foe) && !end.overlaps(foe))
                && self.needs_acrobatics(from, foe)
                && !self.tramples(from, foe, gait)
        };
        self.others(from).filter(is_cut).collect()
    }

    /// `way` itself, or where foes keep it out of that, each half-width part in which it might squeeze past them.
    pub(super) fn past_foes(&self, way: Figure, gait: Gait) -> Vec<Figure> {
        let lets_it_in = |foe| self.began_in(way, foe) || self.may_enter(way, foe, gait);
        let squeezes = way.width > 1
            && !self.is_niche()
            && !matches!(gait, Gait::Step | Gait::Forced)
            && self.is_held(way, gait)
            && !self.stopping(way, gait).any(lets_it_in);
        if !squeezes {
            return vec![way];
        }
        let half = (way.width + 1) / 2;
        let pressed = |corner| Figure {
            pressed: true,
            ..way.confined_to(corner, half)
        };
        squares(way.part.0, [way.part.1 - half + 1; 2])
            .map(pressed)
            .collect()
    }

    fn is_crowded(&self, mover: Figure) -> bool {
        let is_small = |figure: &Figure| {
            figure.size < Size::Small && !self.creature(*figure).swarm && !self.rides(*figure)
        };
        let (holds, layers) = if self.setup.rules == Rules::Chart {
            ([64, 16, 4], 2)
        } else {
            ([100, 25, 4], 1)
        };
        let mut walking = 0;
        let mut all = 0;
        for figure in self.sharing(mover).chain([mover]).filter(is_small) {
            let share = self.creature(figure).count * 1600 / holds[figure.size as usize];
            all += share;
            walking += if self.flies(figure) { 0 } else { share };
        }
        is_small(&mover)
            && self.sharing(mover).next().is_some()
            && (walking > 1600 || all > 1600 * layers)
    }

    pub(super) fn may_join(&self, mover: Figure, other: Figure) -> bool {
        self.may_share(mover, other) || self.closes_in(mover, other)
    }

    pub fn may_stop(&self, mover: Figure, gait: Gait) -> bool {
        let has_room = |other| self.may_join(mover, other) || self.may_enter(mover, other, gait);
        !mover.pressed && self.sharing(mover).all(has_room) && !self.is_crowded(mover)
    }
}
