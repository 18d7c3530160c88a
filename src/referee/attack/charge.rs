//! The ruling on a charge.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::attempt::Attempt;
use super::verdict::hits_on;
use crate::error::Error;
use crate::grid::{Area, Budgeted, Lane, Offset, Square, straight_paths};
use crate::referee::movement::{Mover, Walk};
use crate::referee::scene::{Combatant, Inquiry, Position};
use crate::referee::{Provocation, Referee};
use crate::rules::board::{charge, distance, movement};
use crate::rules::roll::{Situation, size};
use crate::rules::{Gait, Odds, Reason, Rule, Weapon, Why};
use crate::units::Length;
use crate::units::words::list;

/// Can one creature charge another?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ChargeQuestion {
    /// The creature that charges.
    pub attacker: String,
    /// The target.
    pub target: String,
    /// The attack to use, ready or not. By default, the first ready melee one with which a charge is open.
    #[serde(default)]
    pub with: Option<String>,
}

impl ChargeQuestion {
    /// With the first ready melee attack that allows it.
    pub fn new(attacker: impl Into<String>, target: impl Into<String>) -> Self {
        Self { attacker: attacker.into(), target: target.into(), with: None }
    }
}

/// The ruling on a charge.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ChargeAnswer {
    /// The answer in a sentence or two.
    pub verdict: String,
    /// Whether the charge is open.
    pub legal: bool,
    /// The attack that the answer is about.
    pub with: String,
    /// The closest space from which it can be made, where the charge ends or would end.
    pub at: Option<Square>,
    /// What the way there costs.
    pub cost_ft: Option<Length>,
    /// Each position, from the start, if the charge is open.
    pub path: Vec<Square>,
    /// The squares that must be clear, row by row.
    pub lane: Vec<Square>,
    /// The squares at which something is in the way.
    pub blocked_by: Vec<Square>,
    /// Who gets an attack of opportunity, in order, if the charge is open.
    pub provokes: Vec<Provocation>,
    /// The odds of the attack, if the charge is open and the figures are known.
    pub odds: Option<Odds>,
    /// Those of the reasons that say what the answer lacked.
    pub warnings: Vec<Reason>,
    /// The working.
    pub reasons: Vec<Reason>,
}

/// A charge with one weapon.
struct Charge<'a> {
    inquiry: &'a Inquiry<'a>,
    attacker: &'a Combatant,
    /// The attacker, or its mount.
    mover: Mover<'a>,
    target: &'a Combatant,
    weapon: Weapon,
}

/// Something in the way, and where.
type Obstacle = (Reason, Vec<Square>);

/// The way to one of the closest spaces.
struct Run {
    end: Position,
    cost: Length,
    lane: Vec<Square>,
    walk: Result<Walk, Vec<Obstacle>>,
}

impl Referee {
    /// Whether one creature can charge another: where it ends, whom it provokes, and its odds.
    ///
    /// ```
    /// # use armspan::*;
    /// //  A > > > * O     The lane is clear, and the charge ends beside the orc.
    /// let setup = Setup::new(Rules::Pf1)
    ///     .creature(Creature::new("A", Size::Medium, [0, 0]))
    ///     .creature(Creature::new("Orc", Size::Medium, [5, 0]));
    /// let answer = Referee::new(setup.validate()?).charge(&ChargeQuestion::new("A", "Orc"))?;
    /// assert_eq!((answer.legal, answer.at), (true, Some(Square::new(4, 0))));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a name is unknown, or the question is past the limit of work.
    pub fn charge(&self, question: &ChargeQuestion) -> Result<ChargeAnswer, Error> {
        let inquiry = self.inquiry();
        let [attacker, target] = inquiry.pair(&question.attacker, &question.target)?;
        Ok(inquiry.charge(attacker, target, &attacker.chosen(question.with.as_deref())?)?)
    }
}

impl Inquiry<'_> {
    /// With the first of `weapons` that allows a charge, or else the first that is for melee.
    pub(in crate::referee) fn charge(
        &self,
        attacker: &Combatant,
        target: &Combatant,
        weapons: &[Weapon],
    ) -> Budgeted<ChargeAnswer> {
        let mut first = None;
        for &weapon in weapons.iter().filter(|weapon| !weapon.ranged) {
            let (mover, weapon) = (Mover::new(self, attacker, Gait::Walk), Weapon { ready: true, ..weapon });
            let answer = Charge { inquiry: self, attacker, mover, target, weapon }.rule()?;
            if answer.legal {
                return Ok(answer);
            }
            first.get_or_insert(answer);
        }
        Ok(first.unwrap_or_else(|| {
            let reason = self.rules.cite(Rule::Charge).because("a charge ends in a melee attack, and none is ready");
            let with = attacker.attack(weapons.first().unwrap_or(&attacker.weapons[0])).name.clone();
            ChargeAnswer {
                verdict: refusal(attacker, target, &reason),
                with,
                reasons: vec![reason],
                ..ChargeAnswer::default()
            }
        }))
    }
}

fn refusal(attacker: &Combatant, target: &Combatant, reason: &Reason) -> String {
    format!("{} cannot charge {}: {reason}.", attacker.name(), target.name())
}

impl Charge<'_> {
    fn rule(&self) -> Budgeted<ChargeAnswer> {
        let Self { inquiry, attacker, target, weapon, .. } = *self;
        let (rules, carrier, mut why) = (inquiry.rules, self.mover.combatant, Why::new());
        let mut answer = ChargeAnswer { with: attacker.attack(&weapon).name.clone(), ..ChargeAnswer::default() };
        let (cite, run) = (rules.cite(Rule::Charge), self.closest_run()?);
        let mut objections = Vec::from_iter(charge::forbids(rules, attacker, carrier, target));
        if !inquiry.is_exposed(attacker.area(), target.position.block, None)? {
            objections.push(cite.because("the target is out of sight"));
        }
        if let Some(Run { end, cost, lane, walk }) = run {
            inquiry.ask(|rules| charge::wrong_length(rules, carrier, cost).is_some());
            objections.extend(charge::wrong_length(rules, carrier, cost));
            if cost > Length::ZERO && self.gap_from(end) > self.gap_from(carrier.position) {
                objections.push(cite.because("the closest space lies away from the target"));
            }
            (answer.at, answer.cost_ft, answer.lane) = (Some(end.at), Some(cost), lane);
            match walk {
                Ok(walk) if objections.is_empty() => return self.allow(answer, &walk),
                Ok(_) => {}
                Err(obstacles) => {
                    let (reasons, squares): (Vec<_>, Vec<_>) = obstacles.into_iter().unzip();
                    answer.blocked_by = squares.concat();
                    objections.extend(reasons);
                }
            }
        } else {
            objections.push(cite.because("there is no space from which it could attack"));
        }
        answer.verdict = refusal(attacker, target, &objections[0]);
        why.extend(objections);
        rules.reach(&attacker.body, &weapon, &mut why);
        Ok(ChargeAnswer { reasons: inquiry.reasons(why), ..answer })
    }

    fn allow(&self, mut answer: ChargeAnswer, walk: &Walk) -> Budgeted<ChargeAnswer> {
        let Self { inquiry, attacker, target, weapon, ref mover } = *self;
        let (rules, mut why, end) = (inquiry.rules, Why::new(), walk.end());
        let attempt = Attempt::on(inquiry, attacker.at(end), weapon, target);
        rules.reach(&attacker.body, &weapon, &mut why);
        let (cite, rider) = (rules.cite(Rule::Charge), attacker.mount.is_some());
        let whose = if rider { "its rider" } else { "it" };
        why.note(
            cite.ruling_if(rider),
            format!("{} is the closest space from which {whose} can attack, and the lane is clear", end.at),
        );
        mover.narrate(walk, &mut why)?;
        let mut situation = Situation { charging: true, cover: attempt.cover(&mut why)?, ..attempt.situation(None) };
        attempt.add_allies(&mut situation, &mut why)?;
        size::attack(rules, attacker.body.size, target.body.size, situation.purpose, &mut why);
        let rule = attempt.damage_rule(false);
        let (odds, damage) = attempt.odds(&situation, &rule, &mut why);
        rule.explain(damage.as_ref(), &mut why);
        why.extend([charge::explain_ac(rules, attacker)]);
        answer.provokes = mover.provocations(walk);
        for by in attempt.provoked(&mut why)? {
            answer.provokes.push(Provocation { by, at: end.at });
        }
        let cost = Length::squares(walk.cost as i32);
        let with = if attacker.creature.attacks.is_empty() { String::new() } else { format!(" with {}", answer.with) };
        let foes = if answer.provokes.is_empty() {
            "no one".to_owned()
        } else {
            list(answer.provokes.iter().map(|it| &it.by))
        };
        let hits = odds.as_ref().map_or(String::new(), |odds| format!(" It {}.", hits_on(odds)));
        let (name, target) = (attacker.name(), target.name());
        Ok(ChargeAnswer {
            verdict: format!(
                "{name} can charge {target}{with}: {cost} to {}. Provokes {foes}.{hits}{}",
                end.at,
                why.warnings_in_words()
            ),
            legal: true,
            cost_ft: Some(cost),
            path: walk.nodes.iter().map(|node| node.position.at).collect(),
            odds,
            warnings: why.warnings.clone(),
            reasons: inquiry.reasons(why),
            ..answer
        })
    }

    fn gap_from(&self, position: Position) -> i32 {
        Offset::between(position.block.flattened(), self.target.position.block.flattened()).longest
    }

    /// Of the closest spaces from which the attack can be made, the straightest that is clear; or else the straightest.
    fn closest_run(&self) -> Budgeted<Option<Run>> {
        let Self { inquiry, attacker, target, weapon, .. } = *self;
        let (Inquiry { rules, terrain, budget, .. }, carrier) = (inquiry, self.mover.combatant);
        let (start, width, to) = (carrier.position.at, carrier.width, target.placed().silhouette());
        let near = target.area().widened(attacker.range);
        let corners = Area {
            x: near.x - width + 1,
            y: near.y - width + 1,
            width: near.width + width - 1,
            height: near.height + width - 1,
        };
        let mut spaces: Vec<Square> =
            corners.squares().filter(|&at| terrain.extent.contains(Area::footprint(at, width))).collect();
        budget.spend(64 * spaces.len())?;
        let cost = |at: Square| distance::of(rules, Offset::new(at.x - start.x, at.y - start.y, 0));
        // From the centre of the charger to that of the target, in half squares.
        let aim = [(to.block.area.x, start.x), (to.block.area.y, start.y)]
            .map(|(it, own)| 2 * (it - own) + to.block.area.width - width);
        let askew = |at: Square| ((at.x - start.x) * aim[1] - (at.y - start.y) * aim[0]).abs();
        spaces.sort_by_key(|&at| (cost(at), askew(at), at.y, at.x));
        for equally_close in spaces.chunk_by(|&a, &b| cost(a) == cost(b)) {
            let mut blocked = None;
            for &at in equally_close {
                let whole = Area::footprint(at, width);
                let end = if at == start { carrier.position } else { carrier.position_in(terrain, at, whole, budget) };
                // A space that a wall fills is blocked, and is not passed over for a farther one.
                let has_room = carrier.status.abilities.bodiless || terrain.passage.fits(end.block.area);
                let there = attacker.at(end);
                if inquiry.in_reach(there, &weapon, &to, None)?.is_none()
                    || (has_room && inquiry.hit(there, &weapon, &to, None)?.is_none())
                {
                    continue;
                }
                let run = self.run(end, cost(at))?;
                if run.walk.is_ok() {
                    return Ok(Some(run));
                }
                blocked.get_or_insert(run);
            }
            if blocked.is_some() {
                return Ok(blocked);
            }
        }
        Ok(None)
    }

    fn run(&self, end: Position, cost: Length) -> Budgeted<Run> {
        let (inquiry, carrier) = (self.inquiry, self.mover.combatant);
        let lane = Lane {
            from: Area::footprint(carrier.position.at, carrier.width),
            to: Area::footprint(end.at, carrier.width),
        };
        inquiry.budget.spend(8 * lane.bounds().count())?;
        let squares: Vec<Square> = lane.squares().filter(|&square| !lane.from.holds(square)).collect();
        let obstacles = self.obstacles(lane, &squares)?;
        let walk = if obstacles.is_empty() { self.walk(end, cost)? } else { Err(obstacles) };
        Ok(Run { end, cost, lane: squares, walk })
    }

    /// What lies in the lane, outside the space where it starts.
    fn obstacles(&self, lane: Lane, squares: &[Square]) -> Budgeted<Vec<Obstacle>> {
        let Self { inquiry, target, .. } = *self;
        let (Inquiry { rules, terrain, budget, .. }, carrier) = (inquiry, self.mover.combatant);
        let (cite, mut found) = (rules.cite(Rule::Charge), Vec::new());
        let mut add = |what: &str, is_there: &dyn Fn(Square) -> bool| {
            let at: Vec<Square> = squares.iter().copied().filter(|&square| is_there(square)).collect();
            found
                .extend(at.first().map(|first| (cite.because(format!("{what} is in the way at {first}")), at.clone())));
        };
        let may_enter = |it: &Combatant| it.group == target.group && inquiry.may_join(carrier.placed(), it.placed());
        let stops = |it: &Combatant| it.group != carrier.group && charge::is_stopped_by(it) && lane.covers(it.area());
        for creature in inquiry.gather(lane.bounds(), |it| stops(it) && !may_enter(it)) {
            budget.spend(8 * squares.len())?;
            let is_level = |square| {
                carrier
                    .position_in(terrain, square, Area::of(square), budget)
                    .block
                    .shares_height_with(creature.position.block)
            };
            add(creature.name(), &|square| creature.area().holds(square) && is_level(square));
        }
        if movement::minds_difficult_terrain(carrier) {
            add("difficult terrain", &|square| terrain.difficult.holds(square));
        }
        if carrier.status.abilities.bodiless {
            return Ok(found);
        }
        add("solid rock", &|square| terrain.passage.is_solid(square));
        if let Some(wall) = terrain.thin_walls(lane.bounds(), budget).find(|wall| lane.is_crossed_by(wall.segment)) {
            let at = squares.iter().copied().filter(|&square| wall.segment.touches_area(Area::of(square))).collect();
            found.push((cite.because(format!("{wall} is in the way")), at));
        }
        Ok(found)
    }

    /// The straight path that provokes the fewest foes, unless the ground stops both drawings of it. `length` is what
    /// it would cost on open ground.
    fn walk(&self, end: Position, length: Length) -> Budgeted<Result<Walk, Vec<Obstacle>>> {
        let (mover, cite) = (&self.mover, self.inquiry.rules.cite(Rule::Charge));
        let (mut walks, mut stopped) = (Vec::new(), Vec::new());
        for path in straight_paths(mover.combatant.position.at, end.at) {
            let (walk, failure) = mover.along(&path)?;
            let slowed = walk.nodes.iter().skip(1).find(|node| node.footing.difficult || node.footing.squeezed);
            let slowed = slowed
                .map(|node| (cite.because(format!("the step to {} is hampered", node.position.at)), node.position.at));
            let unrested =
                || Some((self.inquiry.cannot_rest(mover.combatant.at(walk.end())).filter(|_| walk.cost > 0)?, end.at));
            // A paralyzed creature stops no charge, but crossing it uses up speed.
            let cost = Length::squares(walk.cost as i32);
            let too_dear = || {
                let reason =
                    charge::wrong_length(self.inquiry.rules, mover.combatant, cost).filter(|_| cost > length)?;
                Some((reason, walk.nodes.iter().skip(1).find(|node| node.footing.obstructed)?.position.at))
            };
            match failure
                .map(|(place, reason)| (reason, path[place - 1]))
                .or(slowed)
                .or_else(unrested)
                .or_else(too_dear)
            {
                Some((reason, at)) => stopped = vec![(reason, vec![at])],
                None => walks.push(walk),
            }
        }
        Ok(walks.into_iter().min_by_key(Walk::risk).ok_or(stopped))
    }
}
