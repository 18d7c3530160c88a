//! A creature as it stands on the board: its effects applied and its reach worked out.

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use super::terrain::Terrain;
use crate::encounter::{Attack, Condition, Creature, Encounter};
use crate::error::Error;
use crate::grid::{Area, Block, Square, work};
use crate::rules::{Body, Grip, RuleSet, Span, Stand, Weapon, Why};
use crate::units::keyword::{fold_name, same_name, unknown};
use crate::units::{Length, Size};

/// Where a creature is, or might be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stance {
    /// The top-left square of the whole footprint.
    pub at: Square,
    /// The cubes that it occupies: only part of the footprint if it is squeezed.
    pub block: Block,
    pub feet: Length,
}

impl Stance {
    pub fn is_squeezed(&self) -> bool {
        self.block.area.width < self.block.cubes
    }

    pub fn squeezed_into(&self) -> Option<Square> {
        self.is_squeezed().then(|| self.block.area.corner())
    }
}

/// One attack, ready to be measured.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strike {
    /// Its place among the creature's attacks.
    pub index: usize,
    pub weapon: Weapon,
    /// Under the wheel mechanism, the reach is before any level penalty.
    pub span: Span,
    pub ranged: bool,
    pub ready: bool,
    /// Whether it threatens when it is ready.
    pub threatens: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub id: u32,
    pub creature: Arc<Creature>,
    pub side: Option<u32>,
    pub body: Body,
    /// The side of the whole footprint, in squares.
    pub width: i32,
    pub stance: Stance,
    pub strikes: Vec<Strike>,
    /// No melee attack of its, ready or not, goes further than this many squares.
    pub range: i32,
    pub helpless: bool,
    pub prone: bool,
}

/// A piece in a stance: its own, or one that is being tried.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Actor<'a> {
    pub piece: &'a Piece,
    pub stance: Stance,
}

impl Deref for Actor<'_> {
    type Target = Piece;
    fn deref(&self) -> &Piece {
        self.piece
    }
}

impl Actor<'_> {
    pub fn block(&self) -> Block {
        self.stance.block
    }

    pub fn stand(&self) -> Stand {
        Stand { size: self.body.size, feet: self.stance.feet, prone: self.prone }
    }
}

static NATURAL_ATTACK: LazyLock<[Attack; 1]> = LazyLock::new(|| [Attack::new("natural reach")]);

impl Piece {
    pub(super) fn all(encounter: &Encounter, terrain: &Terrain) -> Vec<Self> {
        let mut sides = HashMap::new();
        let mut side_of = |name: &str| {
            let next = sides.len() as u32;
            *sides.entry(fold_name(name)).or_insert(next)
        };
        let pieces = encounter.creatures.iter().zip(0..).map(|(creature, id)| {
            let side = creature.side.as_deref().map(&mut side_of);
            Self::new(id, Arc::clone(creature), side, &encounter.ruleset, terrain)
        });
        pieces.collect()
    }

    pub(super) fn new(id: u32, creature: Arc<Creature>, side: Option<u32>, rules: &RuleSet, terrain: &Terrain) -> Self {
        let body = creature.body();
        let mut piece = Self {
            id,
            side,
            body,
            width: body.width(rules),
            stance: Stance::default(),
            strikes: Vec::new(),
            range: 0,
            helpless: creature.is(Condition::Helpless),
            prone: creature.is(Condition::Prone),
            creature,
        };
        let strike = |(index, attack): (usize, &Attack)| {
            let Attack { ranged, ready, threatens, .. } = *attack;
            let weapon = attack.weapon();
            let span = rules.span(&body, &weapon, &mut Why::silent());
            Strike { index, weapon, span, ranged, ready, threatens: threatens && !ranged }
        };
        piece.strikes = piece.attacks().iter().enumerate().map(strike).collect();
        piece.range = piece.melee().map(|strike| rules.squares_at_most(strike.span)).max().unwrap_or(0);
        let (at, asked) = (piece.creature.at, piece.creature.squeezed_into);
        let parts = || piece.bodies_at(terrain, at);
        let part = asked.and_then(|asked| parts().find(|part| part.corner() == asked)).or_else(|| parts().next());
        piece.stance = piece.stance_in(terrain, at, part.unwrap_or(Area::footprint(at, piece.width)));
        piece
    }

    /// The squares that it could occupy at `at`: its footprint, or if a wall touches that, each half-width part that is
    /// clear, row by row.
    pub(super) fn bodies_at<'a>(&self, terrain: &'a Terrain, at: Square) -> impl Iterator<Item = Area> + use<'a> {
        let (whole, half) = (Area::footprint(at, self.width), self.narrowest());
        let fits = terrain.passage.fits(whole);
        let squeezes = !fits && half < self.width && terrain.extent.contains(whole);
        let corners = Area::footprint(at, if squeezes { self.width - half + 1 } else { 0 });
        work::spend(corners.count());
        let parts = corners.squares().map(move |corner| Area::footprint(corner, half));
        fits.then_some(whole).into_iter().chain(parts.filter(|&part| terrain.passage.fits(part)))
    }

    /// The narrowest gap that it can squeeze through, in squares.
    pub fn narrowest(&self) -> i32 {
        (self.width + 1) / 2
    }

    /// The smallest body that it could squeeze into, where it stands.
    pub fn narrowest_body(&self) -> Area {
        Area::footprint(self.stance.block.area.corner(), self.narrowest())
    }

    /// The attack with its other grip, if the grip makes a difference.
    pub fn regripped(&self, rules: &RuleSet, strike: &Strike) -> Option<Strike> {
        let grip = if strike.weapon.grip == Grip::Long { Grip::Short } else { Grip::Long };
        let weapon = Weapon { grip, ..strike.weapon };
        let span = rules.span(&self.body, &weapon, &mut Why::silent());
        (!strike.ranged && span != strike.span).then_some(Strike { weapon, span, ..*strike })
    }

    /// Its feet are at the highest floor under it, plus its elevation.
    #[inline]
    pub(super) fn stance_in(&self, terrain: &Terrain, at: Square, area: Area) -> Stance {
        let feet = terrain.floors.highest_in(area) + self.creature.elevation;
        Stance { at, block: Block { area, base: feet.count(Length::SQUARE), cubes: self.width }, feet }
    }

    pub fn actor(&self) -> Actor<'_> {
        self.at(self.stance)
    }

    pub fn at(&self, stance: Stance) -> Actor<'_> {
        Actor { piece: self, stance }
    }

    pub fn name(&self) -> &str {
        &self.creature.name
    }

    pub fn attacks(&self) -> &[Attack] {
        if self.creature.attacks.is_empty() { &*NATURAL_ATTACK } else { &self.creature.attacks }
    }

    pub fn attack(&self, strike: &Strike) -> &Attack {
        &self.attacks()[strike.index]
    }

    pub fn melee(&self) -> impl Iterator<Item = &Strike> + Clone {
        self.strikes.iter().filter(|strike| !strike.ranged)
    }

    /// The attacks with which it threatens now.
    pub fn threatening(&self) -> impl Iterator<Item = &Strike> + Clone {
        self.strikes.iter().filter(|strike| strike.ready && strike.threatens && !self.helpless)
    }

    /// The attacks of this name, ready or not, or with no name all that are ready.
    pub fn chosen(&self, name: Option<&str>) -> Result<Vec<Strike>, Error> {
        let Some(name) = name else { return Ok(self.strikes.iter().filter(|strike| strike.ready).copied().collect()) };
        let names = || self.attacks().iter().map(|attack| attack.name.as_str());
        let found: Vec<Strike> =
            self.strikes.iter().filter(|it| same_name(&self.attack(it).name, name)).copied().collect();
        if found.is_empty() {
            return Err(Error::from(unknown(name, &format!("an attack of {}", self.name()), names())));
        }
        Ok(found)
    }

    pub fn is_foe_of(&self, other: &Self) -> bool {
        self.id != other.id && (self.side.is_none() || self.side != other.side)
    }

    pub fn is_ally_of(&self, other: &Self) -> bool {
        self.id != other.id && !self.is_foe_of(other)
    }

    pub fn is_swarm(&self) -> bool {
        self.body.frame.swarm
    }

    /// A swarm or a creature below Small: it may enter any space, and gives no cover.
    pub fn is_slight(&self) -> bool {
        self.is_swarm() || self.body.size < Size::Small
    }
}
