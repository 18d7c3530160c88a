//! What is asked about a move, and what comes back.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::encounter::{Edit, limits};
use crate::error::{Error, FaultKind};
use crate::grid::Square;
use crate::referee::Verdict;
use crate::referee::search::Waypoint;
use crate::rules::{Combatant, Gait, Reason};
use crate::units::Length;
use crate::units::words::count;

const LONGEST_PATH: usize = 20_000;

/// What does a move cost, is it legal, and whom does it provoke? Give a `path` or a place to go `to`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MoveQuestion {
    /// The creature. A rider's move is its mount's.
    pub name: String,
    /// Each position after the start.
    #[serde(default)]
    pub path: Option<Vec<Square>>,
    /// The height of its feet above floor 0 at each of those. A flier keeps its height at a null, and with none at all
    /// picks its own.
    #[serde(default)]
    pub path_ft: Vec<Option<Length>>,
    /// The top-left square of the part that it is squeezed into at each. A null leaves that to it.
    #[serde(default)]
    pub path_parts: Vec<Option<Square>>,
    /// Where to find a route to.
    #[serde(default)]
    pub to: Option<Square>,
    /// Look for the route that provokes the fewest foes, and then the cheapest.
    #[serde(default)]
    pub safest: bool,
    /// If a ledge, a pit or a low wall leaves no route, look for one that climbs or falls, as a `path` may.
    #[serde(default)]
    pub daring: bool,
    /// The most that the move may cost.
    #[serde(default)]
    pub within: Option<Length>,
    /// The kind of move.
    #[serde(default, rename = "as")]
    pub gait: Gait,
    /// `wheel`: the attack that it means to make, which decides whether it may close in. By default, all that are ready.
    #[serde(default)]
    pub with: Option<String>,
    /// The foe that it attacks on the way, by Spring Attack or Flyby Attack.
    #[serde(default)]
    pub strikes: Option<String>,
    /// The height above floor 0 at which its feet end. By default a flier keeps its altitude, unless the floor is higher.
    #[serde(default)]
    pub elevation: Option<Length>,
    /// Where it ends squeezed, the top-left square of the part to end in. By default, the one that is best to get to.
    #[serde(default)]
    pub squeezed_into: Option<Square>,
}

impl MoveQuestion {
    /// The cheapest route to a place.
    pub fn to(name: impl Into<String>, to: impl Into<Square>) -> Self {
        Self {
            name: name.into(),
            path: None,
            path_ft: Vec::new(),
            path_parts: Vec::new(),
            to: Some(to.into()),
            safest: false,
            daring: false,
            within: None,
            gait: Gait::Walk,
            with: None,
            strikes: None,
            elevation: None,
            squeezed_into: None,
        }
    }

    /// A move through the given positions.
    pub fn along(
        name: impl Into<String>,
        path: impl IntoIterator<Item = impl Into<Square>>,
    ) -> Self {
        Self {
            path: Some(path.into_iter().map(Into::into).collect()),
            to: None,
            ..Self::to(name, [0, 0])
        }
    }

    /// The path with its heights and parts, without the start, with which one that is copied from an answer begins.
    pub(super) fn waypoints(&self, mover: &Combatant) -> Result<Vec<Waypoint>, Error> {
        let start = mover.position;
        let path = self.path.as_deref().unwrap_or_default();
        if path.len() > LONGEST_PATH {
            let message = format!("the path is past the limit of {LONGEST_PATH} positions");
            return Err(Error::of_kind(FaultKind::Limit, message));
        }
        for (key, given) in [
            ("path_ft", self.path_ft.len()),
            ("path_parts", self.path_parts.len()),
        ] {
            if given > 0 && given != path.len() {
                let positions = count(path.len(), "position");
                return Err(Error::new(format!(
                    "`{key}` has {given}, and must have one entry for each of the path's {positions}"
                )));
            }
        }
        let mut waypoints = Vec::new();
        for (place, &at) in path.iter().enumerate() {
            let feet = checked_elevation(self.path_ft.get(place).copied().flatten())?;
            let part = self.path_parts.get(place).copied().flatten();
            let is_the_start =
                place == 0 && at == start.at && feet.is_none_or(|feet| feet == start.feet);
            if !is_the_start {
                waypoints.push(Waypoint { at, feet, part });
            }
        }
        // The start's own height says that it does not pick the rest.
        if let Some(first) = waypoints.first_mut()
            && self.path_ft.iter().any(Option::is_some)
            && mover.can_fly()
        {
            first.feet.get_or_insert(start.feet);
        }
        Ok(waypoints)
    }

    /// The height at which it is to end, if the question says.
    pub(super) fn last_height(&self) -> Option<Length> {
        self.elevation
            .or(self.path_ft.iter().rev().find_map(|&feet| feet))
    }

    /// Where it is to end, unless it has an empty path.
    pub(super) fn end(&self) -> Option<Square> {
        self.to.or_else(|| self.path.as_ref()?.last().copied())
    }
}

/// The ruling on a move.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MoveAnswer {
    /// The answer in words.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// Whether the rules allow the move.
    pub legal: bool,
    /// What the path costs. None if there is no route.
    pub cost_ft: Option<Length>,
    /// How many moves at the creature's speed that takes.
    pub moves: Option<i32>,
    /// What it costs in a game that has action points.
    pub action_points: Option<i32>,
    /// Whether it squeezes anywhere on the way.
    pub squeezes: bool,
    /// The part of its footprint that it ends in, if it ends squeezed.
    pub squeezed_into: Option<Square>,
    /// Each position, from the start. A flier that goes straight up or down has the same square again.
    pub path: Vec<Square>,
    /// The height of its feet above floor 0 at each, as far as the path could be followed.
    pub path_ft: Vec<Length>,
    /// The top-left square of the part that it is squeezed into at each, or null.
    pub path_parts: Vec<Option<Square>>,
    /// The place in `path` of the first position that it may not step to.
    pub fails_at: Option<usize>,
    /// Who gets an attack of opportunity, in order.
    pub provokes: Vec<Provocation>,
    /// A tumble's check against each foe, in the order met and in place of `provokes`; then each leap's and climb's, and a hover's.
    pub checks: Vec<SkillCheck>,
    /// The first position from which it makes the attack that `strikes` names.
    pub strikes_at: Option<Square>,
    /// The foes that a trample goes over, which are not in `provokes`.
    pub trampled: Vec<String>,
    /// The foes that may follow a 5-ft step. The edits move none of them.
    pub followed_by: Vec<String>,
    /// How many d6 of damage its falls deal.
    pub falling_dice: i32,
    /// The edits that make the move, if it is legal.
    pub edits: Vec<Edit>,
    /// False if a search reached its limit of work, so that a better route may exist.
    pub proven: bool,
    /// Those of the reasons that say what the answer lacked.
    pub warnings: Vec<Reason>,
    /// The working.
    pub reasons: Vec<Reason>,
}

/// One attack of opportunity.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Provocation {
    /// The foe that may make it.
    pub by: String,
    /// The position that the mover is leaving.
    pub at: Square,
    /// In a game where threatening a foe holds it off: the foe gets this attack because its reach is the longer.
    pub longer_reach: bool,
}

impl Provocation {
    pub(in crate::referee) fn new(by: String, at: Square) -> Self {
        Self {
            by,
            at,
            longer_reach: false,
        }
    }
}

/// One skill check that a move calls for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SkillCheck {
    /// The foe that it is against, if any.
    pub by: Option<String>,
    /// Such as `Acrobatics`, `Athletics` or `Climb`.
    pub skill: String,
    /// Its DC, unless that takes a figure of a foe's which is not known.
    pub dc: Option<i32>,
    /// The position that the mover is leaving.
    pub at: Square,
}

/// The most squares that `within` pays for.
pub(in crate::referee) fn squares_within(within: Option<Length>) -> Result<u32, Error> {
    let Some(within) = within else {
        return Ok(u32::MAX);
    };
    if within < Length::ZERO {
        return Err(Error::new(format!(
            "`within` is {within}; it cannot be negative"
        )));
    }
    Ok(within.count(Length::SQUARE) as u32)
}

/// A height above floor 0 that a question names.
pub(in crate::referee) fn checked_elevation(feet: Option<Length>) -> Result<Option<Length>, Error> {
    let most = limits::DISTANCE;
    if let Some(feet) = feet.filter(|feet| feet.abs() > most) {
        let message = format!("`elevation` is {feet}, past the limit of {most}");
        return Err(Error::of_kind(FaultKind::Limit, message));
    }
    Ok(feet)
}

/// The part that a question names, if the footprint at `at` has such a part.
pub(super) fn checked_part(
    mover: &Combatant,
    at: Square,
    part: Option<Square>,
) -> Result<Option<Square>, Error> {
    let Some(part) = part else {
        return Ok(None);
    };
    let spare = i64::from(mover.width - mover.narrowest);
    if spare == 0 {
        let name = mover.name();
        return Err(Error::new(format!(
            "{name} cannot squeeze into a part of its footprint"
        )));
    }
    let across = i64::from(part.x) - i64::from(at.x);
    let down = i64::from(part.y) - i64::from(at.y);
    if across.min(down) < 0 || across.max(down) > spare {
        let spare = count(spare, "square");
        return Err(Error::new(format!(
            "{part} is no part of the footprint at {at}; a part begins at most {spare} right of and below that"
        )));
    }
    Ok(Some(part))
}
