//! The plain facts about a creature that rules take.

use super::{Body, Reason, Rule, RuleSet, Source, Status};
use crate::grid::{Area, Block, Square};
use crate::units::{Length, Shape, Size};

/// What a creature is, wherever it stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Profile {
    /// Its place in the encounter.
    pub id: u32,
    /// Its mount's place, or its own. A mount and its riders are as one for space and cover.
    pub group: u32,
    /// The size of its mount.
    pub mount: Option<Size>,
    /// How far its feet are above its mount's.
    pub saddle: Length,
    pub side: Option<u32>,
    pub body: Body,
    pub status: Status,
    /// How many creatures it stands for.
    pub count: u32,
    pub speed: Length,
    pub fly_speed: Option<Length>,
    pub climb_speed: Option<Length>,
    /// How far its feet are above the floor.
    pub elevation: Length,
}

impl Profile {
    /// A creature with no side is a foe to all but its own mount or rider.
    #[inline]
    pub fn is_foe_of(&self, other: &Self) -> bool {
        self.group != other.group && (self.side.is_none() || self.side != other.side)
    }

    pub fn is_ally_of(&self, other: &Self) -> bool {
        self.id != other.id && !self.is_foe_of(other)
    }

    pub fn is_swarm(&self) -> bool {
        self.body.printed.swarm
    }

    /// A swarm or a creature below Small: it may enter any space, and gives no cover.
    pub fn is_slight(&self) -> bool {
        self.is_swarm() || self.body.size < Size::Small
    }

    /// One that is sunk in the floor is left at the depth that it was given.
    pub fn can_fly(&self) -> bool {
        self.fly_speed.is_some() && self.elevation >= Length::ZERO
    }

    pub fn is_in_flight(&self) -> bool {
        self.can_fly() && self.elevation > Length::ZERO
    }

    /// As it is for a move that leaves the ground, if `flown`.
    pub fn aloft_if(&self, flown: bool) -> Self {
        Self {
            elevation: if flown {
                self.elevation.max(Length::SQUARE)
            } else {
                self.elevation
            },
            ..*self
        }
    }

    /// Why it can make no attack at all. `armed` says that an attack is ready, or was named.
    pub fn cannot_attack(&self, rules: &RuleSet, armed: bool) -> Option<Reason> {
        let cite = rules.cite(Rule::Opportunity).source(Source::Ruling);
        let unarmed = || (!armed).then(|| cite.because("no attack is ready; name one to use it"));
        self.status
            .no_attack
            .map(|condition| condition.explain(rules, "cannot attack"))
            .or_else(unarmed)
    }

    #[inline]
    pub fn silhouette(&self, block: Block, feet: Length, squeezed: bool) -> Silhouette {
        let size = self.body.size;
        let shape = self.body.shape();
        let prone = self.status.lying.is_some();
        let feet = feet + self.saddle;
        let has_wheels = !self.is_swarm();
        let group = Some(self.group);
        Silhouette {
            block,
            feet,
            size,
            shape,
            prone,
            squeezed,
            has_wheels,
            group,
        }
    }
}

/// What an attack is measured from or to: a body in a place, or a bare square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Silhouette {
    pub block: Block,
    pub feet: Length,
    pub size: Size,
    pub shape: Shape,
    pub prone: bool,
    pub squeezed: bool,
    /// A swarm or a bare square has none.
    pub has_wheels: bool,
    /// Whose it is.
    pub group: Option<u32>,
}

impl Silhouette {
    /// Anyone of this size, one cube tall, standing on the ground.
    pub fn standing(size: Size) -> Self {
        let block = Block {
            area: Area::of(Square::default()),
            base: 0,
            cubes: 1,
        };
        Self {
            block,
            feet: Length::ZERO,
            size,
            shape: Shape::Tall,
            prone: false,
            squeezed: false,
            has_wheels: true,
            group: None,
        }
    }

    pub fn bare_square() -> Self {
        Self {
            has_wheels: false,
            ..Self::standing(Size::Medium)
        }
    }

    /// Of its cube, which runs up from its feet.
    pub fn top(&self) -> Length {
        self.feet + Length::squares(self.block.cubes)
    }

    /// The same body over `area`, with its feet at this height.
    #[inline]
    pub fn moved(self, area: Area, feet: Length) -> Self {
        Self {
            block: super::board::distance::cubes(area, feet, self.block.cubes),
            feet,
            ..self
        }
    }
}
