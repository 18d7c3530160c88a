//! Where a creature that grows has room.

use std::collections::HashSet;

use derive_more::Display;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::encounter::{Creature, Edit};
use crate::error::Error;
use crate::grid::{Area, Budgeted, Square};
use crate::referee::scene::Inquiry;
use crate::referee::search::RouteGraph;
use crate::referee::{Referee, Verdict};
use crate::rules::creature::height::Frame;
use crate::rules::{Combatant, Gait, Position, Reason, Rule, Source, Why};
use crate::units::words::list;
use crate::units::{Length, Size};

/// Where does a creature fit once it has grown?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct FitsQuestion {
    /// The creature.
    pub name: String,
    /// The size that it is about to become. By default, the size that its effects have already made it.
    #[serde(default)]
    pub size: Option<Size>,
}

impl FitsQuestion {
    /// At the size that its effects have made it.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            size: None,
        }
    }
}

/// The places where a grown creature fits.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FitsAnswer {
    /// The answer in words.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The side of its new footprint, in squares.
    pub width: i32,
    /// Every place that covers its old space; failing that, the nearest with room and those where it can squeeze.
    pub places: Vec<Fit>,
    /// The working.
    pub reasons: Vec<Reason>,
}

/// One place where a grown creature fits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Fit {
    /// Its new top-left square.
    pub at: Square,
    /// How far it must move first, at its old size.
    pub shift_ft: Length,
    /// The part that it is in, if it fits only by squeezing.
    pub squeezed_into: Option<Square>,
    /// Whether it fits only by squeezing: into a part, or under the ceiling.
    pub squeezed: bool,
    /// The edits that put it there, at the size that was asked about.
    pub edits: Vec<Edit>,
}

impl Fit {
    fn new(place: Position, shift_ft: Length) -> Self {
        Self {
            at: place.at,
            shift_ft,
            squeezed_into: place.squeezed_into(),
            squeezed: place.squeezed || place.is_partial(),
            edits: Vec::new(),
        }
    }
}

#[derive(Display)]
enum Fact {
    #[display("as a {} creature it takes {width} x {width} squares", size.title())]
    Footprint { size: Size, width: i32 },
    #[display(
        "its new space must cover its old one, clear of walls and of others; else it moves up to {_0} first"
    )]
    Covering(Length),
}

impl Referee {
    /// The places where a creature that grows has room.
    ///
    /// # Errors
    /// If the name is unknown, or the question is past the limit of work.
    pub fn fits(&self, question: &FitsQuestion) -> Result<FitsAnswer, Error> {
        let inquiry = self.inquiry();
        let rules = self.rules();
        let mut why = Why::new();
        let combatant = inquiry.named(&question.name)?;
        let name = combatant.name().to_owned();
        let growth = question.size.map(|size| Edit::Size {
            name: name.clone(),
            size,
        });
        if combatant.mount.is_some() {
            return Ok(inquiry.seat(combatant, growth));
        }
        let (old, new) = match question.size {
            None => (inquiry.former(combatant), combatant.clone()),
            Some(size) => (combatant.clone(), inquiry.resized(combatant, size)),
        };
        let mut places = inquiry.room(&old, &new)?;
        for place in &mut places {
            place.edits.splice(..0, growth.clone());
        }
        let size = new.body.size;
        let width = new.width;
        let shift = &rules.growth.growth_shift;
        why.note(
            rules.cite_setting(&rules.size(size).space),
            Fact::Footprint { size, width },
        );
        why.note(
            rules
                .cite(Rule::SizeChange)
                .source(Source::Ruling)
                .by(shift),
            Fact::Covering(**shift),
        );
        let Frame {
            headroom,
            least_headroom,
            ..
        } = new.frame;
        let needs =
            || format!("it needs {headroom} under the ceiling, or {least_headroom} to squeeze");
        why.extend(
            inquiry
                .terrain
                .ceiling
                .map(|_| rules.cite(Rule::Headroom).because(needs())),
        );
        let verdict = format!(
            "{} as {}: {}.",
            combatant.name(),
            size.title(),
            describe(&places, **shift)
        );
        Ok(FitsAnswer {
            verdict: Verdict::new(verdict),
            width,
            places,
            reasons: inquiry.reasons(why),
        })
    }
}

impl Inquiry<'_> {
    pub(super) fn describe_room(&self, grown: &Combatant) -> Budgeted<String> {
        Ok(describe(
            &self.room(&self.former(grown), grown)?,
            *self.rules.growth.growth_shift,
        ))
    }

    /// A rider has its mount's space at any size.
    fn seat(&self, rider: &Combatant, growth: Option<Edit>) -> FitsAnswer {
        let mut place = Fit::new(rider.position, Length::ZERO);
        place.edits.extend(growth);
        let mount = self.carrier(rider);
        let cite = self.rules.cite(Rule::Mounts);
        FitsAnswer {
            verdict: Verdict::new(format!(
                "{} keeps its seat on {}.",
                rider.name(),
                mount.name()
            )),
            width: rider.width,
            places: vec![place],
            reasons: vec![cite.because("a rider fills its mount's space")],
        }
    }

    /// At its own size, and on the side of every wall that it is on now.
    fn former(&self, now: &Combatant) -> Combatant {
        let plain = self.resized(now, now.creature.size);
        let passage = &self.terrain.passage;
        let at = now.position.at;
        if plain.width > now.width {
            return if passage.fits(Area::footprint(at, plain.width)) {
                plain
            } else {
                now.clone()
            };
        }
        if now.creature.squeezed_into.is_none() && passage.fits(Area::of(at)) {
            return plain;
        }
        let mut creature = Creature::clone(&plain.creature);
        creature.keep_place(&now.creature, self.rules, passage);
        now.remade(creature, self.rules, self.terrain)
    }

    /// As the edit that makes it `size` would leave it, but for where it is.
    fn resized(&self, combatant: &Combatant, size: Size) -> Combatant {
        let mut creature = Creature::clone(&combatant.creature);
        creature.resize(size);
        let mut resized = combatant.remade(creature, self.rules, self.terrain);
        // A flier keeps its height, whatever floors another footprint would be over.
        if resized.altitude.is_some() {
            resized.altitude = combatant.altitude.or(resized.altitude);
        }
        resized
    }

    fn room(&self, old: &Combatant, new: &Combatant) -> Budgeted<Vec<Fit>> {
        let farthest = self.rules.growth.growth_shift.count(Length::SQUARE) as u32;
        let mut graph = RouteGraph::new(self, old, Gait::Walk)?;
        let mut starts = graph.flood_to_rest(farthest)?;
        starts.sort_by_key(|&(_, cost)| cost);
        if starts.is_empty() {
            starts.push((old.position, 0));
        }
        let mut found = HashSet::new();
        let mut places = Vec::new();
        for equally_far in starts.chunk_by(|a, b| a.1 == b.1) {
            let mut roomy = Vec::new();
            for &(position, cost) in equally_far {
                for at in covering(position.clear_part(), new.width).squares() {
                    self.budget.spend(4)?;
                    if found.contains(&at) {
                        continue;
                    }
                    let Some(place) = self.rest_at(new, at, position.clear_part()) else {
                        continue;
                    };
                    found.insert(at);
                    let mut fit = Fit::new(place, Length::squares(cost as i32));
                    fit.edits = self.edits_to_put(new.at(place));
                    if !fit.squeezed {
                        roomy.push(fit);
                    } else if cost == 0 {
                        places.push(fit);
                    }
                }
            }
            if roomy.is_empty() {
                continue;
            }
            // A squeeze is worth offering only beside places that it must move to.
            if roomy[0].shift_ft > Length::ZERO {
                roomy.append(&mut places);
            }
            return Ok(roomy);
        }
        Ok(places)
    }

    /// A position at `at` that shares squares with `old`, and so is on the same side of every wall.
    fn rest_at(&self, combatant: &Combatant, at: Square, old: Area) -> Option<Position> {
        let mut positions =
            combatant.positions_at(self.terrain, at, combatant.altitude, &self.budget);
        positions.find(|&position| {
            position.clear_part().overlaps(old) && self.has_room_for(combatant.at(position))
        })
    }
}

/// The top-left squares of the footprints of this width that cover `old`, or lie inside it if they are smaller.
fn covering(old: Area, width: i32) -> Area {
    let spare = width - old.width;
    Area::footprint(
        old.corner().shifted((-spare.max(0), -spare.max(0))),
        spare.abs() + 1,
    )
}

fn describe(places: &[Fit], shift: Length) -> String {
    let (squeezed, roomy): (Vec<&Fit>, Vec<&Fit>) = places.iter().partition(|place| place.squeezed);
    let squares = |places: &[&Fit]| {
        list(
            places
                .iter()
                .map(|place| format!("[{}, {}]", place.at.x, place.at.y)),
        )
    };
    let roomy = roomy.first().map(|first| match first.shift_ft {
        Length::ZERO => format!("it fits at {}", squares(&roomy)),
        shift => format!("after moving {shift} it fits at {}", squares(&roomy)),
    });
    let squeezed =
        (!squeezed.is_empty()).then(|| format!("it can squeeze in at {}", squares(&squeezed)));
    let both: Vec<String> = roomy.into_iter().chain(squeezed).collect();
    if both.is_empty() {
        format!("it fits nowhere within {shift}")
    } else {
        both.join("; ")
    }
}
