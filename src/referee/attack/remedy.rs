//! The smallest changes that would let an attack land.

use schemars::JsonSchema;
use serde::Serialize;

use super::Swing;
use crate::encounter::{Creature, Edit};
use crate::grid::{Block, Offset, Square, work};
use crate::referee::approach::Aim;
use crate::referee::movement::{Gait, Network};
use crate::referee::piece::{Actor, Piece, Stance, Strike};
use crate::rules::Why;
use crate::units::keyword::keywords;
use crate::units::{Length, Size};

/// How far a remedy looks for a place to stand, in squares. `approach` looks everywhere.
const FARTHEST_MOVE: u32 = 24;

keywords! {
    /// What a remedy changes.
    #[non_exhaustive]
    pub enum RemedyKind: "a kind of remedy" {
        /// The grip on a reach weapon.
        Grip = "grip",
        /// Which attack is used.
        Attack = "attack",
        /// Being prone.
        Stand = "stand",
        /// Where the attacker stands.
        Move = "move",
        /// Its height and its place: it comes down to the floor, and then moves.
        Land = "land",
        /// How high its feet are.
        Height = "height",
        /// The length of its weapon or reach.
        Reach = "reach",
    }
}

/// One change that would by itself let an attack land.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Remedy {
    /// What it changes.
    pub kind: RemedyKind,
    /// The change, in words.
    pub text: String,
    /// Where to stand, for a move or a landing.
    pub at: Option<Square>,
    /// The cost of the move, the rise in height, or the reach that an effect or a longer weapon must add.
    pub by_ft: Option<Length>,
}

impl Remedy {
    fn new(kind: RemedyKind, text: String, by_ft: Option<Length>) -> Self {
        Self { kind, text, at: None, by_ft }
    }
}

impl Swing<'_> {
    /// Least trouble first.
    pub(super) fn remedies(&self) -> Vec<Remedy> {
        let Self { referee, actor, strike, .. } = *self;
        let regripped =
            actor.regripped(referee.rules(), &strike).filter(|other| other.ready && self.works(actor, other));
        let other = actor.strikes.iter().find(|other| self.works(actor, other));
        let upright = Piece { prone: false, ..actor.piece.clone() };
        let remedies = [
            regripped
                .map(|other| Remedy::new(RemedyKind::Grip, format!("change to a {} grip", other.weapon.grip), None)),
            other.map(|other| Remedy::new(RemedyKind::Attack, format!("use {}", actor.attack(other).name), None)),
            (actor.prone && strike.ready && self.works(upright.actor(), &strike))
                .then(|| Remedy::new(RemedyKind::Stand, "stand up".to_owned(), None)),
        ];
        let by_moving = || {
            work::attempt(crate::referee::MOST_WORK / 8, || self.by_moving().or_else(|| self.by_landing())).flatten()
        };
        let farther = (strike.ready && !actor.helpless).then(|| [by_moving(), self.by_height(), self.by_reach()]);
        remedies.into_iter().chain(farther.into_iter().flatten()).flatten().collect()
    }

    fn works(&self, actor: Actor<'_>, strike: &Strike) -> bool {
        self.referee.can_strike(actor, strike, &self.mark, self.wheel)
    }

    fn by_moving(&self) -> Option<Remedy> {
        let Self { referee, actor, strike, mark, wheel, .. } = *self;
        let aim = Aim { referee, piece: actor.piece, mark, wheel, strikes: vec![strike] };
        // A remedy names a square and no more, so a squeeze counts only in the part that the creature takes unasked.
        let is_plain = |&(stance, _): &(Stance, u32)| {
            actor.bodies_at(&referee.terrain, stance.at).next() == Some(stance.block.area)
        };
        let (stance, cost) =
            aim.stances(&mut Network::new(referee, actor.piece, Gait::Walk), FARTHEST_MOVE).find(is_plain)?;
        let apart = |stance: Stance| Offset::between(stance.block.flattened(), mark.block.flattened()).longest;
        let (at, cost_ft, verb) = (stance.at, Length::squares(cost as i32), if cost == 1 { "step" } else { "move" });
        let floor = referee.terrain.floors.highest_in(stance.block.area);
        let text = match apart(stance) {
            _ if stance.feet > actor.stance.feet && floor > Length::ZERO => {
                format!("strike from the floor {floor} high at {at}")
            }
            0 => format!("{verb} into its space, at {at}"),
            1 if apart(actor.stance) > 1 => format!("{verb} adjacent, to {at}"),
            squares if squares > apart(actor.stance) => format!("{verb} back to {at}"),
            _ => format!("{verb} to {at}"),
        };
        Some(Remedy { at: Some(at), ..Remedy::new(RemedyKind::Move, format!("{text} ({cost_ft})"), Some(cost_ft)) })
    }

    /// A move keeps its elevation, so a creature in the air may need to come down before any move will do.
    fn by_landing(&self) -> Option<Remedy> {
        let Creature { name, elevation, .. } = &*self.actor.creature;
        (*elevation > Length::ZERO).then_some(())?;
        let creature = Box::new(Creature { elevation: Length::ZERO, ..(*self.actor.creature).clone() });
        let landed =
            self.referee.after(self.referee.encounter().edited(Edit::Update { name: name.clone(), creature }).ok()?);
        let swing = Swing { referee: &landed, actor: landed.pieces[self.actor.id as usize].actor(), ..*self };
        let then = swing.by_moving().filter(|then| then.by_ft > Some(Length::ZERO))?;
        Some(Remedy { kind: RemedyKind::Land, text: format!("come down {elevation}, and {}", then.text), ..then })
    }

    /// The least rise, or drop as far as the floor, in half feet.
    fn by_height(&self) -> Option<Remedy> {
        let Self { referee, actor, strike, mark, .. } = *self;
        let levels = referee.levels(actor, &strike, &mark);
        let tall = levels.map_or(Length::squares(mark.block.cubes), |levels| levels.level_height(mark.stand.size) * 4);
        let highest = (mark.stand.feet + tall - actor.stance.feet).count_up(Length::HALF_FOOT).max(0);
        let lowest = actor.creature.elevation.count(Length::HALF_FOOT).max(0);
        let raised = |rise: Length| {
            let feet = actor.stance.feet + rise;
            actor.at(Stance {
                feet,
                block: Block { base: feet.count(Length::SQUARE), ..actor.block() },
                ..actor.stance
            })
        };
        // Walls are the same at every height, so they are looked at once, for the first height that is in reach.
        let in_reach = |&rise: &Length| {
            referee.sweep(raised(rise), &strike, &mark, self.wheel).is_some_and(|it| it.covers(mark.block))
        };
        let steps =
            (1..=highest.max(lowest)).flat_map(|step| [step, -step]).filter(|step| (-lowest..=highest).contains(step));
        let rise = steps
            .map(|step| Length::HALF_FOOT * step)
            .find(in_reach)
            .filter(|&rise| !strike.ranged && self.works(raised(rise), &strike))?;
        let text = format!("get {} {}", rise.abs(), if rise > Length::ZERO { "higher" } else { "lower" });
        Some(Remedy::new(RemedyKind::Height, text, Some(rise)))
    }

    fn by_reach(&self) -> Option<Remedy> {
        let Self { referee, actor, strike, mark, .. } = *self;
        let rules = referee.rules();
        let (unit, what) = match rules.wheel() {
            Some(_) => (Length::HALF_FOOT, "weapon"),
            None if actor.body.size < Size::Small => (Length::SQUARE, "reach from effects"),
            None => (Length::SQUARE, "reach"),
        };
        // Under the wheel mechanism, a foot of effects and a foot of weapon come to the same.
        let longer = |by: Length| {
            let mut body = actor.body;
            body.bonus = body.bonus + by;
            Strike { span: rules.span(&body, &strike.weapon, &mut Why::silent()), ..strike }
        };
        let in_reach =
            |&by: &Length| referee.sweep(actor, &longer(by), &mark, self.wheel).is_some_and(|it| it.covers(mark.block));
        let mut lengths = (1..=Length::feet(30).count(unit)).map(|steps| unit * steps);
        let by = lengths.find(in_reach).filter(|&by| !strike.ranged && self.works(actor, &longer(by)))?;
        Some(Remedy::new(RemedyKind::Reach, format!("have {by} more {what}"), Some(by)))
    }
}
