//! One creature measured against one foe.

use std::collections::HashMap;

use derive_more::Display;

use super::Matchup;
use crate::error::Error;
use crate::grid::{Area, Block, Square};
use crate::referee::Referee;
use crate::referee::piece::{Actor, Piece, Stance, Strike};
use crate::rules::damage::Blow;
use crate::rules::modifiers::{self, Purpose};
use crate::rules::{DamageReduction, Odds, Reason, Rule, Source, Wheel, Why};
use crate::units::{Damage, Length, Ratio, Size};

/// In the units of [`Damage::work`]: some seconds, or forty different rolls of the largest dice.
const MOST_DICE_WORK: usize = 40_000_000;

#[derive(Display)]
enum Fact {
    #[display("{attacker} can reach no wheel of {target}{}", if *inside { " from an adjacent square, and must close in" } else { ", even in its space" })]
    NoWheel { attacker: String, target: String, inside: bool },
    #[display("{_0} and {_1} are a behemoth fight, for which the text has no rules")]
    Behemoth(String, String),
    #[display("DR {reduction} leaves nothing of {attacker}'s physical damage ({damage}) against {target}")]
    Reduced { attacker: String, target: String, reduction: DamageReduction, damage: Damage },
    #[display("scaling leaves nothing of {attacker}'s physical damage ({damage}) against {target}")]
    Scaled { attacker: String, target: String, damage: Damage },
    #[display("{attacker}'s {damage} is {scale} against {} foes; if its dice already grew with size, size counts twice", size.title())]
    Twice { attacker: String, size: Size, damage: Damage, scale: String },
}

pub(super) struct Judge<'a> {
    referee: &'a Referee,
    /// Each piece as it would be with no conditions.
    fresh: Vec<Piece>,
    /// By damage, the gap in size, and damage reduction.
    means: HashMap<(String, i32, Option<String>), Ratio>,
    work: usize,
}

/// Where a piece stands makes no difference to how far it reaches on level ground.
fn on_the_floor(piece: &Piece) -> Actor<'_> {
    let block = Block { area: Area::footprint(Square::default(), piece.width), base: 0, cubes: piece.width };
    piece.at(Stance { block, ..Stance::default() })
}

impl<'a> Judge<'a> {
    pub fn new(referee: &'a Referee) -> Self {
        let fresh =
            referee.pieces.iter().map(|piece| Piece { prone: false, helpless: false, ..piece.clone() }).collect();
        Self { referee, fresh, means: HashMap::new(), work: 0 }
    }

    /// The grid reach of one melee attack.
    fn reach(&self, attacker: &Piece, strike: &Strike, target: &Piece, wheel: Option<Wheel>) -> Option<Length> {
        let [actor, target] = [attacker, target].map(|piece| on_the_floor(&self.fresh[piece.id as usize]));
        let sweep =
            self.referee.sweep(actor, strike, &target.mark(), wheel).filter(|_| strike.ready && !strike.ranged)?;
        Some(sweep.span.reach)
    }

    fn longest(&self, attacker: &Piece, target: &Piece, wheel: Option<Wheel>) -> Option<Length> {
        attacker.strikes.iter().filter_map(|strike| self.reach(attacker, strike, target, wheel)).max()
    }

    pub fn matchup(&mut self, attacker: &Piece, target: &Piece) -> Result<Matchup, Error> {
        let (rules, sizes) = (self.referee.rules(), (attacker.body.size, target.body.size));
        let (reach_ft, target_reach_ft) = (self.longest(attacker, target, None), self.longest(target, attacker, None));
        let has_wheels = !attacker.is_swarm() && !target.is_swarm() && attacker.melee().any(|strike| strike.ready);
        let adjacent = |&wheel: &Wheel| self.longest(attacker, target, Some(wheel)) > Some(Length::ZERO);
        let wheels =
            rules.wheel().filter(|_| has_wheels).map(|_| Wheel::ALL.iter().copied().filter(adjacent).collect());
        let blow = Blow::new(rules, sizes.0, sizes.1, target.creature.dr.as_ref());
        let rank = |strike: &&Strike| {
            let most =
                attacker.attack(strike).damage.as_ref().map(|damage| (blow.most(damage), damage.physical().highest()));
            (self.reach(attacker, strike, target, None).is_some(), most)
        };
        let usable =
            |strike: &&Strike| strike.ready && (strike.ranged || self.reach(attacker, strike, target, None).is_some());
        let attack =
            attacker.strikes.iter().filter(usable).rev().max_by_key(rank).map(|strike| attacker.attack(strike));
        let damage = attack.and_then(|attack| attack.damage.as_ref());
        let (size, size_ac) = modifiers::attack(rules, sizes.0, sizes.1, Purpose::Creature, &mut Why::silent());
        let numbers = attack.and_then(|attack| attack.bonus_before_size.zip(target.creature.ac_before_size));
        let mean = damage
            .filter(|_| numbers.is_some())
            .map(|damage| self.mean(&blow, damage, attacker, target))
            .transpose()?;
        let mut matchup = Matchup {
            attacker: attacker.name().to_owned(),
            target: target.name().to_owned(),
            reach_ft,
            target_reach_ft,
            outreaches: reach_ft > target_reach_ft,
            wheels,
            with: attack.map(|attack| attack.name.clone()),
            roll: size.roll,
            odds: numbers.map(|(bonus, ac)| Odds::new(bonus + size.modifier, ac + size_ac, size.roll, mean)),
            warnings: Vec::new(),
        };
        matchup.warnings = self.reach_warnings(&matchup, attacker, target);
        matchup.warnings.extend(damage.and_then(|damage| self.damage_warning(&blow, damage, attacker, target)));
        Ok(matchup)
    }

    fn mean(&mut self, blow: &Blow<'_>, damage: &Damage, attacker: &Piece, target: &Piece) -> Result<Ratio, Error> {
        let gap = target.body.size.above(attacker.body.size);
        let key = (damage.to_string(), gap, target.creature.dr.as_ref().map(ToString::to_string));
        if !self.means.contains_key(&key) {
            self.work += damage.work();
            if self.work > MOST_DICE_WORK {
                return Err(Error::new(
                    "the matchups are past the limit of work on large dice; name one creature with `only`",
                ));
            }
        }
        Ok(self.means.entry(key).or_insert_with(|| blow.mean(damage)).clone())
    }

    fn reach_warnings(&self, matchup: &Matchup, attacker: &Piece, target: &Piece) -> Vec<Reason> {
        let (rules, mut why) = (self.referee.rules(), Why::new());
        let name = |piece: &Piece| piece.name().to_owned();
        if matchup.wheels.as_ref().is_some_and(Vec::is_empty) {
            let fact =
                Fact::NoWheel { attacker: name(attacker), target: name(target), inside: matchup.reach_ft.is_some() };
            let behemoth = rules.wheel().is_some_and(|wheel| wheel.is_behemoth(attacker.body.size, target.body.size));
            why.note(rules.cite(Rule::SquaresReached).ruling_if(behemoth), fact);
        }
        if let Some(wheel) = rules.wheel().filter(|wheel| wheel.is_behemoth(attacker.body.size, target.body.size)) {
            let [first, second] = if attacker.id < target.id { [attacker, target] } else { [target, attacker] };
            why.note(rules.cite(Rule::Behemoth).by(&wheel.behemoth_gap), Fact::Behemoth(name(first), name(second)));
        }
        why.reasons()
    }

    fn damage_warning(&self, blow: &Blow<'_>, damage: &Damage, attacker: &Piece, target: &Piece) -> Option<Reason> {
        let (highest, damage, size) = (damage.physical().highest(), damage.clone(), target.body.size);
        let grew = attacker.creature.size > Size::Medium && damage.has_dice();
        let (cite, reduction) = (self.referee.rules().cite(Rule::DamageScale), target.creature.dr.clone());
        let (attacker, target) = (attacker.name().to_owned(), target.name().to_owned());
        match reduction.filter(|_| blow.reduced(highest) == 0) {
            _ if highest <= 0 => None,
            Some(reduction) => Some(cite.because(Fact::Reduced { attacker, target, reduction, damage })),
            None if blow.physical(highest) == 0 => {
                Some(blow.scale_cite().source(Source::Ruling).because(Fact::Scaled { attacker, target, damage }))
            }
            None => {
                let scale = blow.scale().filter(|_| grew && blow.multiplies())?;
                Some(blow.scale_cite().because(Fact::Twice { attacker, size, damage, scale }))
            }
        }
    }
}
