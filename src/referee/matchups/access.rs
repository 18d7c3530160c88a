//! Whether a big creature can get to any foe at all.

use derive_more::Display;

use crate::grid::{Offset, work};
use crate::referee::Referee;
use crate::referee::movement::{Gait, Network};
use crate::referee::piece::{Piece, Stance};
use crate::referee::words::count;
use crate::rules::{Reason, Rule, Source};

/// Stances looked at for all creatures together: some seconds.
const MOST_WORK: usize = 6_000_000;

#[derive(Display)]
enum Fact {
    #[display("{name} cannot get to any foe because it does not fit: it needs a way {} wide, even squeezing", count(*narrowest, "square"))]
    ShutOut { name: String, narrowest: i32 },
    #[display("the search reached its limit of work, so some creatures were not checked for a way to a foe")]
    GaveUp,
}

pub(super) struct Access<'a> {
    referee: &'a Referee,
    work: usize,
}

impl<'a> Access<'a> {
    pub fn new(referee: &'a Referee) -> Self {
        Self { referee, work: 0 }
    }

    /// A warning if the smallest creature could walk from here to a foe, and this one cannot.
    pub fn warning(&mut self, piece: &Piece) -> Option<Reason> {
        let found = (self.work < MOST_WORK).then(|| work::attempt(crate::referee::MOST_WORK, || self.look(piece)))?;
        if found.is_none() {
            self.work = MOST_WORK;
        }
        found.flatten()
    }

    fn look(&mut self, piece: &Piece) -> Option<Reason> {
        let (referee, terrain) = (self.referee, &self.referee.terrain);
        let corner = |piece: &Piece| Some(piece.stance.block.area.corner()).filter(|&at| terrain.extent.holds(at));
        let here = corner(piece).filter(|_| piece.width > 1)?;
        let mut foes = referee.pieces.iter().filter(|foe| foe.is_foe_of(piece)).filter_map(corner);
        if self.meets_a_foe(piece, piece.stance) || !foes.any(|there| terrain.passage.connects(here, there)) {
            return None;
        }
        // A foe is usually near, so the search widens in stages.
        let mut network = Network::new(referee, piece, Gait::Forced);
        for limit in [8, 32, 128, u32::MAX] {
            let reached = (self.work < MOST_WORK).then(|| network.flood(limit, None))?;
            self.work += reached.len();
            if network.cut_short || reached.iter().any(|&(stance, _)| self.meets_a_foe(piece, stance)) {
                return None;
            }
        }
        // A cliff would stop it at any size.
        if terrain.passage.leads(piece.narrowest_body(), |body| referee.touching(body).any(|foe| foe.is_foe_of(piece)))
            && !referee.encounter.map.floors.is_empty()
        {
            return None;
        }
        let fact = Fact::ShutOut { name: piece.name().to_owned(), narrowest: piece.narrowest() };
        Some(referee.rules().cite(Rule::Squeezing).because(fact))
    }

    /// Whether it could strike a foe from here, or stands next to one that only height or a short reach keeps from it.
    fn meets_a_foe(&self, piece: &Piece, stance: Stance) -> bool {
        let (referee, area) = (self.referee, stance.block.area);
        referee.touching(area.widened(piece.range.max(1))).filter(|foe| foe.is_foe_of(piece)).any(|foe| {
            let (mark, apart) =
                (foe.actor().mark(), Offset::between(stance.block.flattened(), foe.stance.block.flattened()));
            (apart.longest <= 1 && referee.exposed(area, mark.block.area, |_| true))
                || piece.melee().any(|strike| referee.hit(piece.at(stance), strike, &mark, None).is_some())
        })
    }

    pub fn gave_up(&self) -> Option<Reason> {
        let cite = self.referee.rules().cite(Rule::Movement).source(Source::Ruling);
        (self.work >= MOST_WORK).then(|| cite.because(Fact::GaveUp))
    }
}
