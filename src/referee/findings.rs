//! What is out of place on the board, and what is legal but worth a word.

use std::collections::BTreeMap;

use derive_more::Display;
use schemars::JsonSchema;
use serde::Serialize;

use super::piece::Piece;
use super::words::list;
use super::{MOST_WORK, Referee};
use crate::grid::{Area, Square, work};
use crate::rules::crowding::Crowd;
use crate::rules::{Cite, Reason, Rule, Source, Wheel, describe_key};
use crate::units::{Shape, Size};

/// Something that a check found, and whom it is about.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Finding {
    /// What was found. In JSON its keys stand at the top level.
    #[serde(flatten)]
    pub reason: Reason,
    /// The creatures concerned.
    pub creatures: Vec<String>,
}

impl Finding {
    pub(super) fn new<'a>(reason: Reason, pieces: impl IntoIterator<Item = &'a Piece>) -> Self {
        Self { reason, creatures: pieces.into_iter().map(|piece| piece.name().to_owned()).collect() }
    }
}

#[derive(Display)]
enum Fact {
    #[display("{name} at {at} does not fit on the {} x {} map; move it, or make the map's `size` larger", size[0], size[1])]
    OffMap { name: String, at: Square, size: [i32; 2] },
    #[display("{name} at {at} stands in {barrier}")]
    InWall { name: String, at: Square, barrier: String },
    #[display("{name} at {at} is squeezed against {barrier}, into the part of its space at {part}")]
    Squeezed { name: String, at: Square, barrier: String, part: Square },
    #[display("{name} cannot be squeezed into {asked}: that is not a clear half-width part of its space")]
    WrongPart { name: String, asked: Square },
    #[display("{name} at {at} overlaps {others}")]
    Overlap { name: String, at: Square, others: String },
    #[display("{name} stands for {count} {} creatures, and only those below Small share a square", size.title())]
    Stacked { name: String, count: u32, size: Size },
    #[display("at {at}: {reason}")]
    At { at: Square, reason: Reason },
    #[display("{name} has no room here at its new size; {places}")]
    NoRoom { name: String, places: String },
    #[display("{name}: {attack} starts at the arms; add origin = \"{origin}\" if it should start there")]
    Origin { name: String, attack: String, origin: Wheel },
    #[display("{_0}")]
    Unused(String),
    #[display("the limit of work left the positions of {_0} and those after it unchecked")]
    CutShort(String),
}

impl Referee {
    /// The problems, and the advice.
    pub(crate) fn findings(&self) -> (Vec<Finding>, Vec<Finding>) {
        let rules = self.rules();
        let (mut problems, mut advice) = (Vec::new(), Vec::new());
        let unchecked = self.check_pieces(&mut problems, &mut advice);
        if let Some(piece) = unchecked {
            let cite = rules.cite(Rule::Occupied).source(Source::Ruling);
            advice.push(Finding::new(cite.because(Fact::CutShort(piece.name().to_owned())), [piece]));
        }
        self.check_crowds(&mut problems, &mut advice);
        for key in self.encounter.unused_house_rules() {
            let cite = Cite { rule: describe_key(key).rule, source: Source::House };
            advice.push(Finding::new(cite.because(Fact::Unused(self.encounter.unused_warning(key))), []));
        }
        (problems, advice)
    }

    /// Returns the first piece that the limit of work left unchecked.
    fn check_pieces(&self, problems: &mut Vec<Finding>, advice: &mut Vec<Finding>) -> Option<&Piece> {
        // Looking for room is a search, so only the first few are offered it unasked.
        const MOST_OFFERS: i64 = 20;
        let (mut offers, mut unchecked) = (0, None);
        let check = |piece: &Piece| {
            let before = (problems.len(), advice.len());
            self.check_footing(piece, problems, advice);
            problems.extend(self.check_overlap(piece));
            if piece.body.steps() > 0 && offers < MOST_OFFERS && self.lacks_room(piece, problems.len() > before.0) {
                offers += 1;
                let places = work::attempt(MOST_WORK / 4 / MOST_OFFERS, || self.describe_room(piece));
                let fact = places.map(|places| Fact::NoRoom { name: piece.name().to_owned(), places });
                advice.extend(fact.map(|it| Finding::new(self.rules().cite(Rule::SizeChange).because(it), [piece])));
            }
            advice.extend(self.check_origins(piece));
            if work::is_spent() {
                problems.truncate(before.0);
                advice.truncate(before.1);
            }
            work::is_spent()
        };
        work::attempt(MOST_WORK / 2, || unchecked = self.pieces.iter().position(check));
        unchecked.map(|index| &self.pieces[index])
    }

    fn lacks_room(&self, piece: &Piece, has_problem: bool) -> bool {
        has_problem || piece.stance.is_squeezed() || self.cannot_rest(piece.actor()).is_some()
    }

    fn check_footing(&self, piece: &Piece, problems: &mut Vec<Finding>, advice: &mut Vec<Finding>) {
        let (rules, at, name) = (self.rules(), piece.stance.at, || piece.name().to_owned());
        let whole = Area::footprint(at, piece.width);
        let barrier = || self.terrain.name_barrier(whole, whole);
        let finding = |rule: Rule, fact: Fact| Finding::new(rules.cite(rule).because(fact), [piece]);
        if !self.terrain.extent.contains(whole) {
            problems.push(finding(Rule::Space, Fact::OffMap { name: name(), at, size: self.encounter.map.size }));
        } else if let Some(part) = piece.stance.squeezed_into() {
            match piece.creature.squeezed_into.filter(|&asked| asked != part) {
                Some(asked) => problems.push(finding(Rule::Squeezing, Fact::WrongPart { name: name(), asked })),
                None => {
                    advice
                        .push(finding(Rule::Squeezing, Fact::Squeezed { name: name(), at, barrier: barrier(), part }));
                }
            }
        } else if !self.terrain.passage.fits(whole) {
            problems.push(finding(Rule::Movement, Fact::InWall { name: name(), at, barrier: barrier() }));
        }
        if piece.creature.count > 1 && !piece.is_slight() {
            let fact = Fact::Stacked { name: name(), count: piece.creature.count, size: piece.body.size };
            problems.push(finding(Rule::Crowding, fact));
        }
    }

    /// Each overlap is reported once, from the later of the two.
    fn check_overlap(&self, piece: &Piece) -> Option<Finding> {
        const NAMED: usize = 20;
        let actor = Some(piece.actor()).filter(|actor| !actor.is_slight())?;
        let clashes = |other: &Piece| {
            other.id < piece.id
                && other.stance.block.shares_height_with(actor.block())
                && !self.may_join(actor, other.actor())
                && !self.may_join(other.actor(), actor)
        };
        let others = Some(self.gather(actor.block().area, clashes)).filter(|others| !others.is_empty())?;
        let (name, at) = (piece.name().to_owned(), piece.stance.at);
        let fact = Fact::Overlap { name, at, others: list(others.iter().map(|other| other.name())) };
        let cite = self.rules().cite(Rule::Occupied).by(&self.rules().closing_in);
        Some(Finding::new(cite.because(fact), others.into_iter().take(NAMED).chain([piece])))
    }

    /// Names never decide a ruling, so an attack that sounds as if it starts elsewhere gets a hint and no more.
    fn check_origins(&self, piece: &Piece) -> Option<Finding> {
        self.rules().wheel().filter(|_| piece.body.shape() == Shape::Tall && !piece.is_swarm())?;
        let unset = piece.creature.attacks.iter().filter(|attack| attack.origin.is_none() && !attack.ranged);
        let (attack, origin) =
            unset.into_iter().find_map(|attack| Some((attack, Wheel::usual_origin(&attack.name)?)))?;
        let fact = Fact::Origin { name: piece.name().to_owned(), attack: attack.name.clone(), origin };
        Some(Finding::new(self.rules().cite(Rule::LevelPenalty).because(fact), [piece]))
    }

    fn check_crowds(&self, problems: &mut Vec<Finding>, advice: &mut Vec<Finding>) {
        let mut cubes: BTreeMap<(Square, i32), Vec<&Piece>> = BTreeMap::new();
        for piece in self.pieces.iter().filter(|piece| piece.is_slight() && !piece.is_swarm()) {
            cubes.entry((piece.stance.block.area.corner(), piece.stance.block.base)).or_default().push(piece);
        }
        for ((at, _), pieces) in cubes {
            let mut crowd = Crowd::default();
            for piece in &pieces {
                piece.join(&mut crowd);
            }
            let finding =
                |reason: Reason| Finding::new(reason.cite().because(Fact::At { at, reason }), pieces.iter().copied());
            problems.extend(crowd.overflow(self.rules()).map(finding));
            advice.extend(crowd.swarm_advice(self.rules()).map(finding));
        }
    }
}
