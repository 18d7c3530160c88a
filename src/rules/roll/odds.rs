//! The odds of an attack or a maneuver: what each side rolls, and who wins.

use schemars::JsonSchema;
use serde::Serialize;

use super::maneuvers::Maneuver;
use super::size::{self, Purpose, SizeEffect};
use super::tally::Tally;
use super::throw::{Contest, Dice, Throw};
use super::{Situation, advantage, defense, hold, modifiers, saves, unseen};
use crate::rules::settings::settings;
use crate::rules::{Cite, Clause, Combatant, Reason, Rule, RuleSet, Source, Weapon, Why};
use crate::units::Ratio;
use crate::units::keyword::{Keyword, keywords};
use crate::units::words::list;

keywords! {
    /// What a defender does.
    #[derive(Default)]
    pub(crate) enum Defense: "a kind of defense" {
        /// It takes 10.
        #[default]
        Static = "static",
        Rolled = "rolled",
    }
}

settings! {
    struct OddsSettings {
        /// the dice of attacks, maneuvers and rolled defenses
        dice: Dice = Kind::Choice(Dice::WORDS), Odds;
        /// whether a defender rolls, or always has 10
        defense: Defense = Kind::Choice(Defense::WORDS), Odds;
        /// the highest and lowest that the dice can show succeed and fail by themselves
        naturals: bool = Kind::Switch, Odds;
        /// a defender that rolls wins a tie
        defender_wins_ties: bool = Kind::Switch, Odds;
        /// how far short an attack falls to miss whatever the dice show, or 0 for no such rule
        sure_miss: i32 = Kind::Number(0, 100), Odds;
        /// the AC of a square
        square_ac: i32 = Kind::Number(-100, 100), Odds;
        /// the AC that aid another must hit
        aid_ac: i32 = Kind::Number(-100, 100), Odds;
    }
}

/// What a defense has in place of dice when it is not rolled. A creature's figures include it.
const TAKEN: i32 = 10;

/// The odds of one attack.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Odds {
    /// The attack bonus with every modifier.
    pub bonus: i32,
    /// The AC with every modifier. Where the defender rolls, it is 10 more than the bonus to that roll.
    pub ac: i32,
    /// The least that the dice must show, or 1 if there is no roll. There is none where both sides roll, or nothing hits.
    pub needs: Option<i32>,
    /// The chance to hit, from 0 to 1, with any miss chance.
    pub hit: Ratio,
    /// The mean damage of an attack made, misses included, if the attack's damage is known.
    pub mean_damage: Option<Ratio>,
}

/// The odds of one maneuver.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ManeuverOdds {
    /// The maneuver bonus with every modifier.
    pub bonus: i32,
    /// The target's maneuver defense with every modifier. Where it rolls, this is 10 more than the bonus to that roll.
    pub defense: i32,
    /// The least that the dice must show, or 1 if there is no roll. There is none where both sides roll, or nothing succeeds.
    pub needs: Option<i32>,
    /// The chance of success, from 0 to 1, with any miss chance.
    pub success: Ratio,
}

impl ManeuverOdds {
    /// The same contest, as the one who resists it sees it.
    pub(crate) fn reversed(&self) -> Self {
        Self {
            bonus: self.defense - TAKEN,
            defense: self.bonus + TAKEN,
            needs: None,
            success: self.success.complement(),
        }
    }
}

/// One side of a roll, with everything that bears on it.
pub(crate) struct Side {
    /// The creature's own, if it is known.
    figure: Option<i32>,
    terms: Vec<i32>,
    /// In levels.
    pub advantage: i32,
}

impl Side {
    fn new(figure: Option<i32>, size: SizeEffect, tally: Tally<'_>) -> Self {
        Self {
            figure,
            advantage: advantage::capped(tally.rules, tally.levels + size.advantage, tally.why),
            terms: [vec![size.modifier], tally.terms].concat(),
        }
    }

    pub fn total(&self) -> Option<i32> {
        Some(self.figure? + self.terms.iter().sum::<i32>())
    }

    /// Such as ` (8 - 1 + 2)`, or nothing for a single term. `less` comes off the figure.
    fn working(&self, less: i32) -> String {
        let mut words = vec![(self.figure.unwrap_or_default() - less).to_string()];
        for &term in self.terms.iter().filter(|&&term| term != 0) {
            words.push(format!(
                "{} {}",
                if term < 0 { '-' } else { '+' },
                term.abs()
            ));
        }
        if words.len() == 1 {
            String::new()
        } else {
            format!(" ({})", words.join(" "))
        }
    }
}

/// Both sides of one roll.
pub(crate) struct Rolls<'a> {
    rules: &'a RuleSet,
    it: &'a Situation<'a>,
    pub attack: Side,
    pub defense: Side,
    /// The chance that a hit is not lost to concealment, if it can be.
    past_concealment: Option<Ratio>,
}

impl<'a> Rolls<'a> {
    /// Notes every modifier. `size` is what size does for the attacker, and for the target.
    pub fn new(
        rules: &'a RuleSet,
        it: &'a Situation<'a>,
        size: [SizeEffect; 2],
        why: &mut Why,
    ) -> Self {
        Self {
            rules,
            it,
            attack: attacker_side(rules, it, size[0], why),
            defense: defender_side(rules, it, size[1], why),
            past_concealment: unseen::past_concealment(rules, it, why),
        }
    }

    /// The odds of an attack, with their working, if the figures are known or do not matter.
    pub fn attack_odds(&self, why: &mut Why) -> Option<Odds> {
        let (needs, hit) = self.chance(why)?;
        Some(Odds {
            bonus: self.attack.total().unwrap_or_default(),
            ac: self.defense.total().unwrap_or_default(),
            needs,
            hit,
            mean_damage: None,
        })
    }

    /// The same for a maneuver.
    pub fn maneuver_odds(&self, maneuver: Maneuver<'_>, why: &mut Why) -> Option<ManeuverOdds> {
        let (needs, success) = self.chance(why)?;
        if self.rules.adds_numbers && self.unresisted().is_none() {
            maneuver.warn_of_gaps(self.rules, self.it, why);
        }
        Some(ManeuverOdds {
            bonus: self.attack.total().unwrap_or_default(),
            defense: self.defense.total().unwrap_or_default(),
            needs,
            success,
        })
    }

    /// Why there is nothing to roll against, if there is not.
    fn unresisted(&self) -> Option<Reason> {
        let target = self
            .it
            .target
            .filter(|_| self.it.purpose == Purpose::Creature)?;
        match (target.status.at_mercy, target.status.no_defense) {
            (Some(condition), _) if self.it.maneuver.is_some() => {
                Some(condition.explain(self.rules, "cannot resist a maneuver"))
            }
            (_, Some(condition)) => {
                Some(condition.explain(self.rules, "cannot react, so nothing contests the roll"))
            }
            _ => None,
        }
    }

    /// What the dice must show, and the chance of success.
    fn chance(&self, why: &mut Why) -> Option<(Option<i32>, Ratio)> {
        let past_concealment = self
            .past_concealment
            .clone()
            .unwrap_or(Ratio::new(1_u8, 1_u8));
        if let Some(reason) = self.unresisted() {
            why.extend([reason]);
            return Some((Some(1), past_concealment));
        }
        let (Some(bonus), Some(defense)) = (self.attack.total(), self.defense.total()) else {
            why.note(
                self.rules.cite(self.rule()),
                format!("no odds without {}", list(self.lacking())),
            );
            return None;
        };
        let contest = self.contest(self.rules, bonus, defense);
        let chance = contest.chance().times(&past_concealment);
        let is_house = self
            .rules
            .house_changes(|rules| self.contest(rules, bonus, defense).chance());
        why.note(
            self.cite(contest).house_if(is_house),
            self.in_words(contest, &chance),
        );
        Some((contest.needs(), chance))
    }

    fn contest(&self, rules: &RuleSet, bonus: i32, defense: i32) -> Contest {
        let settings = &rules.odds;
        let thrown = |bonus, advantage| Throw {
            dice: Some(*settings.dice),
            advantage,
            bonus,
            has_naturals: *settings.naturals,
        };
        let is_contested = is_contested(rules, self.it);
        Contest {
            attack: thrown(bonus, self.attack.advantage),
            defense: if is_contested {
                thrown(defense - TAKEN, self.defense.advantage)
            } else {
                Throw::fixed(defense)
            },
            attacker_wins_ties: !(is_contested && *settings.defender_wins_ties),
            sure_miss: Some(*settings.sure_miss)
                .filter(|&short| short > 0 && self.it.maneuver.is_none()),
        }
    }

    fn rule(&self) -> Rule {
        if self.it.maneuver.is_some() {
            Rule::Maneuvers
        } else {
            Rule::Odds
        }
    }

    fn cite(&self, contest: Contest) -> Cite {
        let rules = self.rules;
        match self.it.purpose {
            Purpose::Aid => return rules.cite_setting(&rules.odds.aid_ac),
            Purpose::Square => return rules.cite_setting(&rules.odds.square_ac),
            Purpose::Creature | Purpose::Object => {}
        }
        // Pathfinder has a trip both equal CMD and exceed it.
        if self.it.maneuver.is_some_and(|maneuver| maneuver.is("trip")) {
            return rules.cite_clause(Rule::Maneuvers, Clause::TiedTrip);
        }
        let has_odd_dice =
            contest.attack.advantage != 0 && rules.cite(Rule::Advantage).source == Source::Ruling;
        rules.cite(self.rule()).ruling_if(has_odd_dice)
    }

    fn lacking(&self) -> Vec<String> {
        let words = self.rules.words;
        let attacker = self.it.attacker.name();
        let target = self.it.target.map_or("", Combatant::name);
        let mut lacking = Vec::new();
        if self.attack.figure.is_none() {
            lacking.push(match self.it.maneuver {
                Some(_) => format!("{attacker}'s {} (maneuver_before_size)", words.maneuver),
                None => "the attack's bonus (bonus_before_size)".to_owned(),
            });
        }
        if self.defense.figure.is_none() {
            lacking.push(match self.it.maneuver {
                Some(_) => format!(
                    "{target}'s {} (maneuver_defense_before_size)",
                    words.maneuver_defense
                ),
                None => format!("{target}'s {} (ac_before_size)", words.armor),
            });
        }
        lacking
    }

    fn in_words(&self, contest: Contest, chance: &Ratio) -> String {
        let words = self.rules.words;
        let (roll, against, lands) = match self.it.maneuver {
            Some(_) => (&*words.maneuver, &*words.maneuver_defense, "succeeds"),
            None if contest.defense.dice.is_some() => ("attack", &*words.armor, "hits"),
            None => ("attack", &*words.fixed_armor, "hits"),
        };
        let attack = format!(
            "{roll} {:+}{}",
            contest.attack.bonus,
            self.attack.working(0)
        );
        let attack_dice = contest.attack.dice_in_words();
        let after = if self.past_concealment.is_some() {
            " after the miss chance"
        } else {
            ""
        };
        let chance = format!("{}{after}", chance.percent());
        if contest.defense.dice.is_some() {
            let defense = format!(
                "{against} {:+}{}",
                contest.defense.bonus,
                self.defense.working(TAKEN)
            );
            let defense_dice = contest.defense.dice_in_words();
            let winner = if contest.attacker_wins_ties {
                "attacker"
            } else {
                "defender"
            };
            return format!(
                "{attack} on {attack_dice} against {defense} on {defense_dice}, a tie to the {winner}: {chance}"
            );
        }
        let defense = format!(
            "{against} {}{}",
            contest.defense.bonus,
            self.defense.working(0)
        );
        let is_one_d20 = contest.attack.dice == Some(Dice::D20) && contest.attack.advantage == 0;
        match contest.needs() {
            Some(needs) if is_one_d20 => {
                format!("{attack} against {defense}: {lands} on {needs}+, {chance}")
            }
            Some(needs) => format!(
                "{attack} against {defense}: {lands} on {needs}+ with {attack_dice}, {chance}"
            ),
            None => format!("{attack} against {defense}: no roll of {attack_dice} {lands}"),
        }
    }
}

/// Only a creature rolls its defense: aid, a square and an object have a fixed number.
pub(crate) fn is_contested(rules: &RuleSet, it: &Situation<'_>) -> bool {
    *rules.odds.defense == Defense::Rolled && it.purpose == Purpose::Creature
}

fn attacker_side(rules: &RuleSet, it: &Situation<'_>, size: SizeEffect, why: &mut Why) -> Side {
    let to = if it.maneuver.is_some() {
        "the maneuver"
    } else {
        "attack"
    };
    let mut tally = Tally::new(rules, to, why);
    let switch = &rules.maneuvers.maneuver_saves;
    match it.maneuver {
        Some(maneuver) if **switch => saves::to_maneuver(it, maneuver, &mut tally),
        _ => modifiers::to_attack(it, &mut tally),
    }
    if it.maneuver.is_some() && (**switch || switch.house) {
        let takes = if **switch {
            "takes nothing"
        } else {
            "takes all"
        };
        tally.why.note(
            rules.cite_setting(switch),
            format!("a maneuver {takes} that bears only on attacks or on AC"),
        );
    }
    hold::to_maneuver(it, &mut tally);
    advantage::to_attack(it, &mut tally);
    let figure = match it.maneuver {
        Some(maneuver) => maneuver.bonus_of(rules, it.attacker),
        None => it.attacker.attack(it.weapon).bonus_before_size,
    };
    Side::new(figure, size, tally)
}

fn defender_side(rules: &RuleSet, it: &Situation<'_>, size: SizeEffect, why: &mut Why) -> Side {
    let to = if it.maneuver.is_some() {
        &rules.words.maneuver_defense
    } else {
        &rules.words.armor
    };
    let mut tally = Tally::new(rules, to, why);
    let figure = defense::of(it, &mut tally);
    if let Some(target) = it.target.filter(|_| is_contested(rules, it)) {
        advantage::to_defense(it, target, &mut tally);
    }
    Side::new(figure, size, tally)
}

/// The odds of a swarm's attack, which hits whatever shares its space.
pub(crate) fn of_a_swarm(rules: &RuleSet, it: &Situation<'_>, why: &mut Why) -> Odds {
    let cite = rules.cite(Rule::Swarm).source(Source::Pathfinder);
    why.note(cite, "a swarm hits whatever shares its space, with no roll");
    let silent = &mut Why::silent();
    let [_, size] = size::attack(rules, it.sizes(), it.purpose, silent);
    Odds {
        bonus: 0,
        ac: defender_side(rules, it, size, silent)
            .total()
            .unwrap_or_default(),
        needs: Some(1),
        hit: Ratio::new(1_u8, 1_u8),
        mean_damage: None,
    }
}

pub(crate) fn is_a_swarms(it: &Situation<'_>) -> bool {
    it.attacker.is_swarm() && !it.weapon.ranged && it.purpose != Purpose::Aid
}

/// The maneuver defense that `foe` has against `mover` as it stands. Only what that lacks is noted.
pub(crate) fn standing_maneuver_defense(
    rules: &RuleSet,
    mover: &Combatant,
    foe: &Combatant,
    why: &mut Why,
) -> Option<i32> {
    let weapon = Weapon::default();
    let mut situation = Situation::new(
        mover,
        &weapon,
        Some(foe),
        [mover.silhouette(), foe.silhouette()],
    );
    situation.maneuver = Some(Maneuver("tumble"));
    let size = SizeEffect {
        modifier: *rules.size(foe.body.size).maneuver,
        advantage: 0,
    };
    let mut working = Why::silent();
    let defense = defender_side(rules, &situation, size, &mut working).total();
    why.extend(working.warnings.iter().cloned());
    why.warnings.extend(working.warnings);
    defense
}
