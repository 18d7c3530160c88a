//! Cover from walls and from creatures.

use std::fmt;

use super::Referee;
use super::piece::{Actor, Piece};
use super::reach::Mark;
use crate::encounter::Barrier;
use crate::grid::{Corners, Line, Lookout, Square, Wall, work};
use crate::units::keyword::keywords;

keywords! {
    /// How well a target is shielded.
    #[non_exhaustive]
    pub enum Cover: "a kind of cover" {
        /// In the open.
        None = "none",
        /// A bonus to AC, and no attack of opportunity.
        Cover = "cover",
        /// No attack, no threat and no flank.
        Total = "total",
    }
}

/// What gives the cover.
#[derive(Clone, Copy, Debug)]
pub(super) enum Screen<'a> {
    Wall(Wall<Barrier>),
    Creature(&'a Piece),
}

impl fmt::Display for Screen<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wall(wall) => wall.fmt(f),
            Self::Creature(piece) => f.write_str(piece.name()),
        }
    }
}

pub(super) type Shield<'a> = (Cover, Option<Screen<'a>>);

const OPEN: Shield<'static> = (Cover::None, None);

impl Referee {
    /// The least cover between any square of the attacker and any square of the mark that passes `reached`. Creatures
    /// count if `soft` is set.
    pub(super) fn cover(
        &self,
        actor: Actor<'_>,
        mark: &Mark,
        soft: bool,
        reached: impl Fn(Square) -> bool,
    ) -> Shield<'_> {
        let (from, target) = (actor.block().area, mark.block.area);
        let lookout = Lookout::new(from, target, &self.terrain.walls);
        let screens = |piece: &Piece| {
            let third = piece.id != actor.id && Some(piece.id) != mark.id;
            soft && third && !piece.is_slight() && !piece.helpless && piece.stance.block.shares_height_with(mark.block)
        };
        let creatures = self.gather(from.spanning(target), screens);
        if lookout.is_open() && creatures.is_empty() && !self.terrain.passage.has_solid(from) {
            return OPEN;
        }
        let mut least = (Cover::Total, None);
        for square in target.squares().filter(|&square| work::spend(2) && reached(square)) {
            if from.holds(square) {
                return OPEN;
            }
            if self.terrain.is_buried(square, from) || (least.1.is_some() && !lookout.sees(square)) {
                continue;
            }
            let corners = lookout.corners(square);
            for post in lookout.posts() {
                // Only a corner with four clear lines can better plain cover, and one blocked line rules it out.
                let is_clear = |fan: &[Line; 4]| fan.iter().all(|line| lookout.blocker(line).is_none());
                if least.0 == Cover::Cover && !post.lines_to(&corners).iter().any(is_clear) {
                    continue;
                }
                match between(post, &corners, &lookout, &creatures) {
                    (Cover::None, _) => return OPEN,
                    shield if shield.0 < least.0 || least.1.is_none() => least = shield,
                    _ => {}
                }
            }
        }
        least
    }
}

fn between<'a>(from: &Corners, to: &Corners, lookout: &Lookout<'_, Barrier>, creatures: &[&'a Piece]) -> Shield<'a> {
    let lines = from.lines_to(to);
    let blockers = lines.map(|fan| fan.map(|line| lookout.blocker(&line).map(Screen::Wall)));
    let first_wall = blockers.as_flattened().iter().flatten().next().copied();
    if blockers.as_flattened().iter().all(Option::is_some) {
        return (Cover::Total, first_wall);
    }
    if from.square.steps_to(to.square) == 1 {
        return first_wall.map_or(OPEN, |wall| (Cover::Cover, Some(wall)));
    }
    let creature_on = |line: &Line| {
        creatures
            .iter()
            .take_while(|_| work::spend(1))
            .find(|piece| line.segment().enters(piece.stance.block.area))
            .map(|piece| Screen::Creature(piece))
    };
    // The attacker picks a corner. A corner that only a creature spoils is the one worth naming.
    let mut named = None;
    for (fan, blockers) in lines.iter().zip(blockers) {
        if blockers.iter().all(Option::is_none) {
            named = fan.iter().find_map(creature_on);
            if named.is_none() {
                return OPEN;
            }
        }
    }
    (Cover::Cover, named.or(first_wall))
}
