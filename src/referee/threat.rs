//! The squares that a creature threatens.

use derive_more::Display;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Referee;
use super::piece::{Actor, Piece, Strike};
use super::reach::Mark;
use super::words::count;
use crate::error::Error;
use crate::grid::{Block, Lookout, Offset, Square, work};
use crate::rules::{Reason, Rule, Source, Stand, Why};
use crate::units::{Length, Size};

/// Which squares does a creature threaten?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ThreatQuestion {
    /// The creature.
    pub name: String,
    /// One attack, ready or not. By default, every ready melee attack together.
    #[serde(default)]
    pub with: Option<String>,
    /// The target, whose size and height matter. By default, someone standing on the floor.
    #[serde(default)]
    pub against: Option<String>,
}

impl ThreatQuestion {
    /// With every ready melee attack, against someone on the floor.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), with: None, against: None }
    }
}

/// The squares that a creature threatens.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ThreatAnswer {
    /// The answer in a sentence.
    pub verdict: String,
    /// The threatened squares, row by row, without the creature's own space.
    pub squares: Vec<Square>,
    /// The squares too close for a reach weapon that no other attack covers.
    pub dead_zone: Vec<Square>,
    /// The working.
    pub reasons: Vec<Reason>,
}

#[derive(Display)]
enum Fact {
    #[display("{attack}: {reason}")]
    Of { attack: String, reason: Reason },
    #[display("a helpless creature threatens nothing")]
    Helpless,
    #[display("{_0} threatens nothing")]
    Harmless(String),
    #[display("no melee attack is ready")]
    NothingReady,
    #[display("{attack}: {reach} is left for the nearest wheel of a {} target, which covers {}", size.title(), if *squares > 0 { count(*squares, "square") } else { "no other square".to_owned() })]
    Squares { attack: String, reach: Length, size: Size, squares: i32 },
    #[display("a reach of 10 ft {} the second diagonal", if *_0 { "also covers" } else { "stops short of" })]
    SecondDiagonal(bool),
    #[display("diagonals are {_0}")]
    Diagonals(crate::grid::Diagonals),
    #[display("its feet are at {_0}, and each square is measured where a target would stand on it")]
    Height(Length),
    #[display("it is squeezed, and threatens from the part of its space that it is in")]
    Squeezed,
    #[display("walls hide {} within reach", count(*_0, "square"))]
    Hidden(usize),
}

/// What the squares round a creature are to it.
#[derive(Default)]
pub(crate) struct Zone {
    pub squares: Vec<Square>,
    pub dead_zone: Vec<Square>,
    hidden: usize,
}

impl Referee {
    /// Which squares a creature threatens.
    ///
    /// ```
    /// # use armspan::*;
    /// let mara = Creature::new("Mara", Size::Medium, [2, 2]).attack(Attack::new("glaive").reach_weapon());
    /// let referee = Referee::new(Setup::new(Rules::Chart).creature(mara).validate()?);
    /// let threat = referee.threat(&ThreatQuestion::new("Mara"))?;
    /// //  x x x x x
    /// //  x o o o x     x threatened
    /// //  x o M o x     o dead zone
    /// //  x o o o x
    /// //  x x x x x
    /// assert_eq!((threat.squares.len(), threat.dead_zone.len()), (16, 8));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a name is unknown, or the question is past the limit of work.
    pub fn threat(&self, question: &ThreatQuestion) -> Result<ThreatAnswer, Error> {
        self.crediting_house_rules(|referee| referee.rule_on_threat(question), |answer| &mut answer.reasons)
    }

    fn rule_on_threat(&self, question: &ThreatQuestion) -> Result<ThreatAnswer, Error> {
        let piece = self.piece(&question.name)?;
        let against = question.against.as_deref().map(|name| self.piece(name)).transpose()?;
        let chosen = piece.chosen(question.with.as_deref())?;
        let strikes: Vec<Strike> =
            chosen.iter().filter(|strike| strike.threatens && !piece.helpless).copied().collect();
        let zone = self.zone(piece.actor(), &strikes, against);

        let mut why = Why::new();
        let conditions = self.rules().cite(Rule::Conditions);
        piece.body.explain(self.rules(), &mut why);
        match chosen.first().filter(|_| question.with.is_some()) {
            _ if piece.helpless => why.note(conditions, Fact::Helpless),
            Some(named) if strikes.is_empty() => why.note(conditions, Fact::Harmless(piece.attack(named).name.clone())),
            None if strikes.is_empty() => why.note(conditions, Fact::NothingReady),
            _ => self.explain_zone(piece.actor(), &strikes, against, &zone, &mut why),
        }
        let dead = match zone.dead_zone.len() {
            0 => String::new(),
            squares => format!(", with a dead zone of {squares}"),
        };
        let squares = match zone.squares.len() {
            0 => "no square around it".to_owned(),
            squares => count(squares, "square"),
        };
        let against = against.map_or(String::new(), |target| format!(" against {}", target.name()));
        let verdict = format!("{} threatens {squares}{against}{dead}.", piece.name());
        Ok(ThreatAnswer { verdict, squares: zone.squares, dead_zone: zone.dead_zone, reasons: why.reasons() })
    }

    /// The target, or with none named, one of the actor's own size that is one cube tall.
    fn likely_target(actor: Actor<'_>, against: Option<&Piece>) -> Mark {
        against.map_or_else(
            || {
                let stand = Stand { size: actor.body.size, feet: Length::ZERO, prone: false };
                Mark { block: Block { cubes: 1, ..actor.block() }, stand, has_wheels: true, id: None }
            },
            |target| target.actor().mark(),
        )
    }

    pub(crate) fn zone(&self, actor: Actor<'_>, strikes: &[Strike], against: Option<&Piece>) -> Zone {
        let target = Self::likely_target(actor, against);
        let elevation = against.map_or(Length::ZERO, |target| target.creature.elevation);
        let around = actor.block().area.widened(actor.range).common(self.terrain.extent);
        let lookout = Lookout::new(actor.block().area, around, &self.terrain.walls);
        let mut zone = Zone::default();
        for square in around.squares().take_while(|_| work::spend(4)) {
            let mut mark = self.mark_on(square, &target, elevation);
            if against.is_some() && target.block.area.holds(square) {
                (mark.block.base, mark.stand) = (target.block.base, target.stand);
            }
            let sweeps = || strikes.iter().filter_map(|strike| self.sweep(actor, strike, &mark, None));
            if mark.block.overlaps(actor.block())
                || self.terrain.passage.is_solid(square)
                || !sweeps().any(|sweep| sweep.is_within(mark.block))
            {
                continue;
            }
            if !lookout.sees(square) {
                zone.hidden += 1;
            } else if sweeps().any(|sweep| sweep.covers(mark.block)) {
                zone.squares.push(square);
            } else {
                zone.dead_zone.push(square);
            }
        }
        zone
    }

    fn explain_zone(&self, actor: Actor<'_>, strikes: &[Strike], against: Option<&Piece>, zone: &Zone, why: &mut Why) {
        let rules = self.rules();
        let elevation = against.map_or(Length::ZERO, |target| target.creature.elevation);
        let mut mark = Self::likely_target(actor, against);
        mark.stand.feet = elevation;
        let mut seen = Vec::new();
        let mut has_second_diagonal = false;
        for strike in strikes {
            let attack = actor.attack(strike).name.clone();
            let mut own = Why::new();
            rules.span(&actor.body, &strike.weapon, &mut own);
            for (step, reason) in own.reasons().into_iter().enumerate() {
                if strikes.len() == 1 || (step == 0 && seen.is_empty()) {
                    seen.push(reason.to_string());
                    why.push(reason);
                } else if !seen.contains(&reason.to_string()) {
                    why.note(reason.cite(), Fact::Of { attack: attack.clone(), reason });
                }
            }
            if let (Some(wheel), Some(levels)) = (rules.wheel(), self.levels(actor, strike, &mark)) {
                let reach = levels.best_reach(strike.span.reach);
                let squares = wheel.squares_reached(reach).unwrap_or(0);
                let cite = rules.cite(Rule::SquaresReached).by(&wheel.adjacent_reach).by(&wheel.further_reach);
                let cite = cite.source_if(levels.is_house(rules), Source::House);
                why.note(cite, Fact::Squares { attack, reach, size: mark.stand.size, squares });
            }
            let span = self.sweep(actor, strike, &mark, None).map(|sweep| sweep.span).unwrap_or_default();
            let mut edges = span.dead_zone.into_iter().chain([span.reach]);
            has_second_diagonal |= edges.any(|reach| rules.is_second_diagonal(reach, Offset::new(2, 2, 0)));
        }
        if has_second_diagonal {
            let cite = rules.cite(Rule::SecondDiagonal).by(&rules.second_diagonal);
            why.note(cite, Fact::SecondDiagonal(*rules.second_diagonal));
        }
        if rules.diagonals.house && actor.range > 1 {
            why.note(rules.cite(Rule::Distance).by(&rules.diagonals), Fact::Diagonals(*rules.diagonals));
        }
        if actor.stance.feet != Length::ZERO || elevation != Length::ZERO {
            why.note(rules.cite(Rule::Height), Fact::Height(actor.stance.feet));
        }
        if actor.stance.is_squeezed() {
            why.note(rules.cite(Rule::Squeezing), Fact::Squeezed);
        }
        if zone.hidden > 0 {
            why.note(rules.cite(Rule::Cover), Fact::Hidden(zone.hidden));
        }
    }
}
