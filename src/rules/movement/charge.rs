//! Who can charge, how far, and what stops a charge.

use super::walk::{self, Step};
use super::{fly, medium, sharing, speed};
use crate::grid::{Offset, Square};
use crate::rules::settings::settings;
use crate::rules::sight::Veil;
use crate::rules::{Combatant, Condition, Position, Reason, Rule, RuleSet, Weapon, Why, distance};
use crate::units::{Damage, Length};

settings! {
    struct ChargeSettings {
        /// feet that a charge must cover
        charge_minimum: Length = Kind::REACH, Charge;
        /// feet from its target that a charge must start
        charge_distance: Length = Kind::REACH, Charge;
        /// what its speed is divided by for the least that a charge must cover
        charge_speed_divisor: i32 = Kind::MULTIPLIER, Charge;
        /// how many times its speed a creature may charge
        charge_multiplier: i32 = Kind::MULTIPLIER, Charge;
        /// to the AC of one who has charged, until its next turn
        charge_ac: i32 = Kind::MODIFIER, Charge;
        /// feet of speed for each point that a charge adds to damage
        charge_damage_per: Length = Kind::STRIDE, Charge;
        /// what a mounted charge multiplies a lance's damage by
        lance_multiplier: i32 = Kind::MULTIPLIER, Charge;
    }
}

/// Why there is no charge, whatever lies in the lane. `carrier` is the attacker's mount, or the attacker.
pub(crate) fn forbids(
    rules: &RuleSet,
    attacker: &Combatant,
    carrier: &Combatant,
    hidden_by: Option<Veil>,
) -> Option<Reason> {
    let hindrances = [
        attacker.status.no_attack,
        attacker
            .status
            .sightless
            .filter(|_| !attacker.status.abilities.has_blindsight),
        carrier.status.no_move,
        carrier.status.no_charge,
        carrier.status.no_attack,
    ];
    if let Some(condition) = hindrances.into_iter().flatten().next() {
        let reason = condition.explain(rules, "cannot charge");
        // The text has a prone creature crawl, and does not say that it cannot charge.
        if condition.is(Condition::Prone) {
            return Some(reason.into_ruling());
        }
        return Some(reason);
    }
    let fact = hidden_by?.in_words(rules, "it", "the target");
    Some(rules.cite(Rule::Charge).because(fact))
}

/// The lengths that bear on a charge.
#[derive(Clone, Copy)]
pub(crate) struct Lengths {
    /// Between the two, at the start.
    pub apart: Length,
    /// Of the way to the closest space.
    pub cost: Length,
    pub speed: Length,
}

/// Why a charge cannot be this long.
pub(crate) fn wrong_length(
    rules: &RuleSet,
    carrier: &Combatant,
    lengths: Lengths,
) -> Option<Reason> {
    let settings = &rules.charge;
    let Lengths { apart, cost, speed } = lengths;
    let closest = format!("the closest space is {cost} away");
    if cost == Length::ZERO {
        return Some(
            rules
                .cite(Rule::Charge)
                .because("the target is in reach already"),
        );
    }
    let nearest = &settings.charge_distance;
    if apart < **nearest {
        let fact = format!(
            "a charge starts {} or more from its target, which is {apart} away",
            **nearest
        );
        return Some(rules.cite_setting(nearest).because(fact));
    }
    let least = &settings.charge_minimum;
    if cost < **least {
        let fact = format!("a charge takes {}, and {closest}", **least);
        return Some(rules.cite_setting(least).because(fact));
    }
    let divisor = &settings.charge_speed_divisor;
    if divisor.present && cost * **divisor < speed {
        let share = speed / **divisor;
        let fact = format!("a charge takes {share} of its speed of {speed}, and {closest}");
        return Some(rules.cite_setting(divisor).because(fact));
    }
    let times = &settings.charge_multiplier;
    let most = speed * speed::multiple(carrier, **times);
    if cost > most {
        let fact = format!("{closest}, and it charges {most} at most");
        return Some(rules.cite_setting(times).because(fact));
    }
    None
}

/// Whether `end` is farther from the target in plan, in steps or in feet, and no rise or dive makes up for that.
pub(crate) fn is_backwards(
    rules: &RuleSet,
    carrier: &Combatant,
    end: Position,
    target: &Combatant,
) -> bool {
    let to = target.position.block;
    let in_plan = |from: Position| Offset::between(from.block.flattened(), to.flattened());
    let with_height = |from: Position| Offset::between(from.block, to).longest;
    let start = carrier.position;
    let [before, after] = [start, end].map(in_plan);
    let is_farther =
        after.longest > before.longest || distance::of(rules, after) > distance::of(rules, before);
    let flies_nearer = levels(rules, carrier, end) > 0 && with_height(end) < with_height(start);
    is_farther && !flies_nearer
}

pub(crate) fn explain_backwards(rules: &RuleSet) -> Reason {
    let fact = "the closest space lies away from the target";
    rules.cite(Rule::Charge).because(fact)
}

/// Whether the charge is flown, for each way that it could be made, the faster first. A flier need not rise to fly one.
pub(crate) fn ways(carrier: &Combatant) -> &'static [bool] {
    if !carrier.can_fly() {
        &[false]
    } else if carrier.is_in_flight() {
        &[true]
    } else if speed::flies_faster(carrier) {
        &[true, false]
    } else {
        &[false, true]
    }
}

/// The steps of height that a flier gains or loses on its way to `end`.
pub(crate) fn levels(rules: &RuleSet, carrier: &Combatant, end: Position) -> i32 {
    let start = carrier.position;
    let rise = end.feet - start.feet;
    if fly::is_flown(rules, carrier, rise, start.aloft || end.aloft) {
        rise.abs().count_up(fly::STEP)
    } else {
        0
    }
}

/// What the [`glide`] to `end` costs with nothing in it. The closest space is the one for which this is least.
pub(crate) fn open_cost(rules: &RuleSet, carrier: &Combatant, end: Position) -> Length {
    let start = carrier.position;
    let (dx, dy) = start.at.towards(end.at);
    let levels = levels(rules, carrier, end);
    if end.feet <= start.feet {
        return distance::of(rules, Offset::new(dx, dy, levels));
    }
    let in_plan = Offset::new(dx, dy, 0);
    let diagonals = in_plan.middle as u32;
    let levels = levels as u32;
    let straights = levels.max(in_plan.longest as u32) - diagonals;
    let rising_straights = levels.min(straights);
    let as_straights = straights + fly::surcharge(rules, rising_straights);
    let as_diagonals = diagonals + fly::surcharge(rules, levels - rising_straights);
    let squares = as_straights + walk::of_plain_steps(rules, as_diagonals, true, false).squares;
    Length::squares(squares as i32)
}

/// Each step of a straight flight over `squares` that rises or drops so many `levels`, with how many of those it has
/// done by then. Height changes evenly, on the steps where that is cheapest: a dive's diagonals, and a rise's others.
pub(crate) fn glide(
    start: Square,
    squares: &[Square],
    levels: i32,
    rises: bool,
) -> Vec<(Square, i32)> {
    let path = [&[start], squares].concat();
    let in_plan = squares.len() as i32;
    if levels >= in_plan {
        let place = |done| path[share(in_plan, done, levels) as usize];
        return (1..=levels).map(|done| (place(done), done)).collect();
    }
    let is_cheap = |ends: &[Square]| (ends[0].x != ends[1].x && ends[0].y != ends[1].y) != rises;
    let cheap = path.windows(2).filter(|ends| is_cheap(ends)).count() as i32;
    let on_cheap = levels.min(cheap);
    let mut cheap_taken = 0;
    let mut dear_taken = 0;
    let mut steps = Vec::new();
    for ends in path.windows(2) {
        if is_cheap(ends) {
            cheap_taken += 1;
        } else {
            dear_taken += 1;
        }
        let done = share(on_cheap, cheap_taken, cheap)
            + share(levels - on_cheap, dear_taken, in_plan - cheap);
        steps.push((ends[1], done));
    }
    steps
}

/// How much of `whole` is done after `taken` of so many `steps`, to the nearest.
fn share(whole: i32, taken: i32, steps: i32) -> i32 {
    let steps = i64::from(steps.max(1));
    ((2 * i64::from(whole) * i64::from(taken) + steps) / (2 * steps)) as i32
}

/// Whether a step is too hampered to be part of a charge. A helpless creature underfoot only uses up speed.
pub(crate) fn is_hampered(step: &Step) -> bool {
    let footing = step.footing;
    footing.ground.is_some()
        || medium::bars_a_rush(&footing).is_some()
        || footing.squeezed
        || step.effort.obstacle
        || step.effort.climb_cost > 0
}

/// Whether Nimble Moves leaves a lane open that has so many squares of terrain.
pub(crate) fn skips_terrain(carrier: &Combatant, squares: usize) -> bool {
    carrier.status.abilities.nimble && squares == 1
}

pub(crate) fn explain_end(rules: &RuleSet, attacker: &Combatant, end: Square) -> Reason {
    let rides = attacker.mount.is_some();
    let who = if rides { "its rider" } else { "it" };
    let fact =
        format!("{end} is the closest space from which {who} can attack, and the lane is clear");
    rules.cite(Rule::Charge).ruling_if(rides).because(fact)
}

/// Even an ally does.
pub(crate) fn is_stopped_by(creature: &Combatant) -> bool {
    sharing::takes_up_space(creature)
}

/// `None` in a game where a charge leaves no opening.
pub(crate) fn explain_ac(rules: &RuleSet, attacker: &Combatant) -> Option<Reason> {
    let penalty = &rules.charge.charge_ac;
    if !penalty.present {
        return None;
    }
    let who = if attacker.mount.is_some() {
        "rider and mount are"
    } else {
        "it is"
    };
    Some(rules.cite_setting(penalty).because(match **penalty {
        0 => format!("{who} open to attack after a charge; these rules add no number for it"),
        penalty => format!("{who} at {penalty:+} to AC until its next turn"),
    }))
}

/// The damage of the attack that ends a charge at this speed.
pub(crate) fn damage(
    rules: &RuleSet,
    attacker: &Combatant,
    weapon: &Weapon,
    speed: Length,
    mut damage: Damage,
    why: &mut Why,
) -> Damage {
    let per = &rules.charge.charge_damage_per;
    if per.present {
        let extra = speed.count(**per);
        let fact = format!(
            "a charge adds 1 damage for each {} of its speed of {speed}: {extra:+}",
            **per
        );
        why.note(rules.cite_setting(per), fact);
        damage = damage.with_first(None, extra.into());
    }
    if !weapon.lance || attacker.mount.is_none() {
        return damage;
    }
    let times = &rules.charge.lance_multiplier;
    if !times.present {
        let fact = "a lance in a mounted charge; these rules add no number for it";
        why.note(rules.cite(Rule::Charge), fact);
        return damage;
    }
    let fact = format!(
        "a lance in a mounted charge: its damage is rolled {} times",
        **times
    );
    why.note(rules.cite_setting(times), fact);
    damage.multiplied(**times as u32)
}
