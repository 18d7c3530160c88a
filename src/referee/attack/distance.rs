//! The working of an attack's reach against its distance, wheel by wheel where there are wheels.

use std::collections::BTreeMap;

use derive_more::Display;

use super::{Swing, WheelReach};
use crate::grid::{Diagonals, Offset};
use crate::referee::words::count;
use crate::rules::{Levels, Rule, Source, Wheel, WheelRules, Why};
use crate::units::{Length, Shape, Size};

#[derive(Display)]
enum Fact {
    #[display("the target is {distance} away{}", if *equal { ", with every diagonal 5 ft" } else { "" })]
    Distance { distance: Length, equal: bool },
    #[display("feet at {attacker} against feet at {target}")]
    Height { attacker: Length, target: Length },
    #[display("a creature can attack into its own space")]
    OwnSquare,
    #[display("its own space is open to it even with a reach weapon")]
    OwnSquareBeatsDeadZone,
    #[display("the dead zone includes its own space")]
    OwnSquareIsDead,
    #[display("a reach of 10 ft {} the second diagonal", if *_0 { "also covers" } else { "stops short of" })]
    SecondDiagonal(bool),
    #[display("the second diagonal of a 10-ft natural reach is in the dead zone")]
    DeadDiagonal,
    #[display("its nearest square is in the dead zone, but a farther one can be struck")]
    FarSquare,
    #[display("a ranged attack is not limited by reach")]
    Ranged,
    #[display("{} needs {needed}", match squares { 0 => "the same square".to_owned(), 1 => "an adjacent square".to_owned(), _ => format!("{squares} squares away") })]
    Needs { squares: i32, needed: Length },
    #[display("a swarm or a square has no wheels, so height counts in cubes")]
    NoWheels,
    #[display("from the {origin}{note}; a {} level is {height}, and each beyond the free band costs {cost}", size.title())]
    Origin { origin: Wheel, note: &'static str, size: Size, height: Length, cost: Length },
    #[display("{}: {}, {outcome}", wheels.iter().map(|wheel| wheel.word()).collect::<Vec<_>>().join(", "), sum(*reach, *penalty, *left, *beyond))]
    Wheels { wheels: Vec<Wheel>, reach: Length, penalty: Length, left: Length, beyond: i64, outcome: String },
}

fn sum(reach: Length, penalty: Length, left: Length, beyond: i64) -> String {
    if beyond == 0 {
        return left.to_string();
    }
    let way = if beyond > 0 { "up" } else { "down" };
    let rounded = if reach - penalty == left { "" } else { " rounded down" };
    format!("{} - {} ({} {way}) = {left}{rounded}", reach.bare(), penalty.bare(), count(beyond.abs(), "level"))
}

impl Swing<'_> {
    /// Notes the attack's reach and the distance that it must cover. Returns the wheels, where there are any.
    pub(super) fn measure(&self, why: &mut Why) -> Option<BTreeMap<Wheel, WheelReach>> {
        let Self { referee, actor, strike, mark, .. } = *self;
        let rules = referee.rules();
        let offset = referee.offset(actor.block(), mark.block);
        if strike.ranged {
            why.note(rules.cite(Rule::Distance), Fact::Ranged);
        } else {
            rules.span(&actor.body, &strike.weapon, why);
        }
        if actor.stance.feet != mark.stand.feet {
            why.note(rules.cite(Rule::Height), Fact::Height { attacker: actor.stance.feet, target: mark.stand.feet });
        }
        let house_diagonals = rules.diagonals.house && offset.middle > 1;
        let wheel = rules.wheel().filter(|_| !strike.ranged && !actor.is_swarm());
        if wheel.is_none() || house_diagonals {
            let equal = *rules.diagonals == Diagonals::Equal && offset.middle > 1;
            let cite = rules.cite(Rule::Distance).source_if(house_diagonals, Source::House);
            why.note(cite, Fact::Distance { distance: rules.distance(offset), equal });
        }
        match wheel {
            Some(wheel) => self.measure_wheels(wheel, offset, why),
            None if strike.ranged => None,
            None => {
                self.note_edges(offset, why);
                None
            }
        }
    }

    /// The places where reach and distance alone do not tell the story.
    fn note_edges(&self, offset: Offset, why: &mut Why) {
        let Self { referee, actor, strike, mark, .. } = *self;
        let (rules, span) = (referee.rules(), strike.span);
        let dead = rules.in_dead_zone(span, offset);
        if let Some(chart) = rules.chart().filter(|_| offset == Offset::NONE) {
            let cite = rules.cite(Rule::OwnSquare);
            let switch = cite.by(&chart.own_square_beats_dead_zone);
            match span.dead_zone {
                None => why.note(cite, Fact::OwnSquare),
                Some(_) if dead => why.note(switch, Fact::OwnSquareIsDead),
                Some(_) => why.note(switch.source(Source::Ruling), Fact::OwnSquareBeatsDeadZone),
            }
        }
        let on_dead_diagonal = span.dead_zone.is_some_and(|dead_zone| rules.is_second_diagonal(dead_zone, offset));
        if on_dead_diagonal && dead {
            why.note(rules.cite(Rule::ReachWeapon).source(Source::Ruling), Fact::DeadDiagonal);
        } else if on_dead_diagonal || rules.is_second_diagonal(span.reach, offset) {
            why.note(
                rules.cite(Rule::SecondDiagonal).by(&rules.second_diagonal),
                Fact::SecondDiagonal(*rules.second_diagonal),
            );
        }
        if dead && referee.sweep(actor, &strike, &mark, None).is_some_and(|sweep| sweep.covers(mark.block)) {
            why.note(rules.cite(Rule::ReachWeapon), Fact::FarSquare);
        }
    }

    /// The fewest squares of grid reach that cover `offset`.
    pub(super) fn squares_to_cover(&self, offset: Offset) -> i32 {
        let rules = self.referee.rules();
        let by_distance = offset.squares(*rules.diagonals);
        (offset.longest..by_distance)
            .find(|&squares| rules.covers(Length::squares(squares), offset))
            .unwrap_or(by_distance)
    }

    fn measure_wheels(&self, wheel: &WheelRules, offset: Offset, why: &mut Why) -> Option<BTreeMap<Wheel, WheelReach>> {
        let Self { referee, actor, strike, mark, .. } = *self;
        let rules = referee.rules();
        let levels = referee.levels(actor, &strike, &mark);
        let squares =
            self.squares_to_cover(if levels.is_some() { offset } else { Offset::between(actor.block(), mark.block) });
        let needed = wheel.reach_needed(squares);
        let house = (squares > 0 && wheel.adjacent_reach.house) || (squares > 1 && wheel.further_reach.house);
        let cite = rules.cite(Rule::SquaresReached).ruling_if(squares == 0).source_if(house, Source::House);
        why.note(cite, Fact::Needs { squares, needed });
        let Some(levels) = levels else {
            why.note(rules.cite(Rule::LevelPenalty).source(Source::Ruling), Fact::NoWheels);
            return None;
        };
        let reach = strike.span.reach;
        let against = |wheel: Wheel| WheelReach {
            penalty_ft: levels.penalty(wheel),
            reach_ft: levels.reach_left(reach, wheel),
            reachable: strike.ready && referee.can_strike(actor, &strike, &mark, Some(wheel)),
        };
        let wheels: BTreeMap<Wheel, WheelReach> = Wheel::ALL.iter().map(|&wheel| (wheel, against(wheel))).collect();
        self.note_wheels(wheel, &levels, &wheels, needed, why);
        Some(wheels)
    }

    fn note_wheels(
        &self,
        wheel: &WheelRules,
        levels: &Levels<'_>,
        wheels: &BTreeMap<Wheel, WheelReach>,
        needed: Length,
        why: &mut Why,
    ) {
        let (rules, size) = (self.referee.rules(), self.actor.body.size);
        let long_default = self.strike.weapon.origin.is_none() && self.actor.body.shape() == Shape::Long;
        let note = match (levels.attacker.prone, levels.target.prone) {
            (true, _) => ", prone at level 0",
            (_, true) => ", against a prone target with every wheel at level 0",
            _ if long_default => ", as for any long body",
            _ => "",
        };
        let cite =
            rules.cite(Rule::Levels).ruling_if(!note.is_empty()).by(&wheel.level_height).by(&wheel.level_penalty);
        let (height, cost) = (levels.level_height(size), levels.cost_of_a_level());
        why.note(cite, Fact::Origin { origin: levels.origin, note, size, height, cost });
        for alike in Wheel::ALL.chunk_by(|&a, &b| levels.beyond(a) == levels.beyond(b)) {
            let WheelReach { penalty_ft: penalty, reach_ft: left, reachable } = wheels[&alike[0]];
            let outcome = match wheel.squares_reached(left) {
                _ if reachable => "in reach".to_owned(),
                _ if left >= needed => "long enough, but stopped".to_owned(),
                Some(0) | None => format!("{} short", needed - left),
                Some(1) => format!("{} short; reachable from an adjacent square", needed - left),
                Some(squares) => format!("{} short; reachable from {squares} squares away", needed - left),
            };
            let (reach, beyond) = (self.strike.span.reach, levels.beyond(alike[0]));
            let fact = Fact::Wheels { wheels: alike.to_vec(), reach, penalty, left, beyond, outcome };
            why.note(levels.cite(rules, alike[0], long_default), fact);
        }
    }
}
