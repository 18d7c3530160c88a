//! Where each creature stands once its effects are applied, for whoever draws the board.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::side_colours::SideColour;
use crate::grid::{Area, Square};
use crate::referee::Referee;
use crate::referee::scene::Inquiry;
use crate::rules::movement::mounts;
use crate::rules::{Combatant, Condition, Facing, turn};
use crate::units::keyword::fold_name;
use crate::units::{Length, Size, words};

const MOST_SHARERS: usize = 12;
const NO_SIDE: (&str, [u8; 4]) = ("#5d6570", [6; 4]);

/// A creature as it stands on the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Token {
    /// Its name.
    pub name: String,
    /// Its name in two or three characters.
    pub initials: String,
    /// Its side, numbered from 0 in order of first appearance.
    pub side: Option<u32>,
    /// What it sides with, as numbers. Two creatures are foes unless they have one in common.
    pub allegiances: Vec<u32>,
    /// Its size after effects.
    pub size: Size,
    /// The top-left square of its footprint.
    pub at: Square,
    /// The side of its footprint, in squares.
    pub width: i32,
    /// The top-left square of the part that it moves in: `at`, unless it is squeezed.
    pub body_at: Square,
    /// The side of that part, in squares.
    pub body_width: i32,
    /// The side of the part that it squeezes into, in squares.
    pub narrowest: i32,
    /// The top-left square of those that it is in. If it is squeezed, they are the open ones round that part.
    pub occupies_at: Square,
    /// Their width and height, in squares.
    pub occupies: [i32; 2],
    /// The height of its feet above the ground.
    pub feet_ft: Length,
    /// The others whose cubes overlap its own, up to a dozen, but for its mount or riders.
    pub shares_with: Vec<String>,
    /// The name of its mount, whose footprint it has.
    pub rides: Option<String>,
    /// The willing allies beside it that it could mount.
    pub mounts: Vec<String>,
    /// Whether it, or its mount, chooses its height as it moves.
    pub flies: bool,
    /// The way that it faces, if it has one and facing is in play.
    pub facing: Option<Facing>,
    /// Its conditions, with those that follow from a hold or from others.
    pub conditions: Vec<Condition>,
    /// The name of the one that it holds in a grapple.
    pub holds: Option<String>,
    /// The conditions and effects that end when its turn starts.
    pub expiring: Vec<String>,
    /// How many attacks of opportunity it has left. There is none if it may take any number.
    pub reactions_left: Option<u32>,
    /// Its side's colour, as `#rrggbb`. It follows from the side's name, and no other side on the board has it.
    pub colour: String,
    /// Its side's outline: the radius of each corner in percent of its width, clockwise from the top left.
    pub corners: [u8; 4],
}

impl Referee {
    /// Each creature as it stands, in the encounter's order.
    pub fn tokens(&self) -> Vec<Token> {
        let inquiry = self.inquiry();
        let shares_with = |combatant: &Combatant| {
            let mut ids = BTreeSet::new();
            for other in inquiry.sharing(combatant, combatant.position.block) {
                if ids.insert(other.id) && ids.len() == MOST_SHARERS {
                    break;
                }
            }
            ids.into_iter()
                .map(|id| inquiry.by_id(id).name().to_owned())
                .collect()
        };
        let colours = self.side_colours();
        let token = |combatant: &Combatant| Token {
            name: combatant.name().to_owned(),
            initials: words::initials(combatant.name()),
            side: combatant.side,
            allegiances: allegiances(combatant),
            size: combatant.body.size,
            at: combatant.position.at,
            width: combatant.width,
            body_at: combatant.position.clear_part().corner(),
            body_width: combatant.position.clear_part().width,
            narrowest: combatant.narrowest,
            occupies_at: combatant.area().corner(),
            occupies: [combatant.area().width, combatant.area().height],
            feet_ft: combatant.position.feet + combatant.saddle,
            rides: combatant
                .mount
                .map(|_| inquiry.carrier(combatant).name().to_owned()),
            mounts: inquiry.mounts_beside(combatant),
            flies: combatant.altitude.is_some(),
            facing: combatant.facing,
            conditions: combatant.status.conditions().collect(),
            holds: combatant
                .holds
                .map(|held| inquiry.by_id(held).name().to_owned()),
            expiring: turn::expiring(self.rules(), &combatant.creature),
            reactions_left: turn::reactions_left(
                self.rules(),
                &combatant.creature,
                combatant.status.abilities,
            ),
            shares_with: shares_with(combatant),
            colour: colours.colour_of(combatant),
            corners: colours.corners_of(combatant),
        };
        self.combatants().iter().map(token).collect()
    }

    pub(in crate::referee) fn side_colours(&self) -> SideColours {
        let sides = self
            .combatants()
            .iter()
            .filter_map(|it| it.creature.side.as_deref());
        SideColours(SideColour::of_sides(sides))
    }
}

/// Each side's colour and outline, by its folded name.
pub(in crate::referee) struct SideColours(BTreeMap<String, SideColour>);

impl SideColours {
    fn of(&self, combatant: &Combatant) -> Option<SideColour> {
        let side = combatant.creature.side.as_ref()?;
        Some(self.0[&fold_name(side)])
    }

    pub fn colour_of(&self, combatant: &Combatant) -> String {
        self.of(combatant)
            .map_or_else(|| NO_SIDE.0.to_owned(), SideColour::colour)
    }

    fn corners_of(&self, combatant: &Combatant) -> [u8; 4] {
        self.of(combatant).map_or(NO_SIDE.1, SideColour::corners)
    }
}

impl Inquiry<'_> {
    fn mounts_beside(&self, rider: &Combatant) -> Vec<String> {
        if rider.mount.is_some() || rider.carries {
            return Vec::new();
        }
        let would_carry = |other: &Combatant| {
            other.mount.is_none()
                && other.is_ally_of(rider)
                && mounts::is_beside(rider, other)
                && mounts::objection(self.rules, rider, other).is_none()
                && self
                    .terrain
                    .passage
                    .fits(gap_between(rider.area(), other.area()))
        };
        let willing = self.gather(rider.area().widened(1), would_carry);
        willing
            .iter()
            .take(MOST_SHARERS)
            .map(|it| it.name().to_owned())
            .collect()
    }
}

/// The nearest squares of two areas that touch, with those at their corner.
fn gap_between(first: Area, second: Area) -> Area {
    let nearest = |area: Area, to: Square| {
        Square::new(
            to.x.clamp(area.x, area.right() - 1),
            to.y.clamp(area.y, area.bottom() - 1),
        )
    };
    let far = nearest(second, first.corner());
    Area::of(nearest(first, far)).spanning(Area::of(far))
}

/// A mount with its riders has an even number, and a side an odd one.
fn allegiances(combatant: &Combatant) -> Vec<u32> {
    let mut numbers = vec![2 * combatant.group];
    numbers.extend(combatant.side.map(|side| 2 * side + 1));
    numbers
}

#[cfg(test)]
mod tests {
    use crate::encounter::Encounter;
    use crate::referee::Referee;

    #[test]
    fn foes_are_those_with_no_allegiance_in_common() {
        let text = r#"creature = [
            { name = "Horse", size = "large", at = [0, 0] },
            { name = "Knight", size = "medium", side = "party", rides = "Horse" },
            { name = "Squire", size = "medium", side = "Party", at = [3, 0] },
            { name = "Orc", size = "medium", side = "monsters", at = [4, 0] },
            { name = "Stray", size = "medium", at = [5, 0] },
        ]"#;
        let referee = Referee::new(Encounter::from_toml(text).unwrap());
        let tokens = referee.tokens();
        for (own, own_token) in referee.combatants().iter().zip(&tokens) {
            for (other, token) in referee.combatants().iter().zip(&tokens) {
                let mut numbers = token.allegiances.iter();
                let shared = numbers.any(|it| own_token.allegiances.contains(it));
                assert_eq!(
                    shared,
                    !own.is_foe_of(other),
                    "{} and {}",
                    own.name(),
                    other.name()
                );
            }
        }
    }
}
