//! The whole board at once: what is out of place, who threatens whom, and who flanks whom.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Finding, Findings};
use crate::grid::Budgeted;
use crate::referee::scene::Inquiry;
use crate::referee::{MOST_WORK, Referee, Verdict};
use crate::rules::threat::flanking;
use crate::rules::{Combatant, Reason, Source, Why};
use crate::units::words::count;

/// More pairs than this are no use to anyone, and would take gigabytes to list.
const MOST_THREATS: usize = 1_000_000;

/// The state of the whole board.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CheckAnswer {
    /// The answer in words.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// Positions that the rules do not allow. The game master may overrule them.
    pub problems: Vec<Finding>,
    /// Things that are legal and worth knowing.
    pub advice: Vec<Finding>,
    /// Each attacker and a foe that it threatens.
    pub threats: Vec<[String; 2]>,
    /// Each attacker and a foe that it flanks.
    pub flanks: Vec<[String; 2]>,
    /// False if the lists stop at the limit of a million threats, or at the limit of work.
    pub complete: bool,
    /// The rules behind the lists.
    pub reasons: Vec<Reason>,
}

/// The working names no more flanks than this.
const FLANKS_EXPLAINED: usize = 40;

/// An attacker and its target, and whether the threat is good for a flank.
#[derive(Clone, Copy)]
struct Threat {
    attacker: u32,
    target: u32,
    can_flank: bool,
}

#[derive(Clone, Copy)]
struct Flanked {
    attacker: u32,
    target: u32,
    ally: u32,
}

impl Referee {
    /// What is out of place, who threatens whom, and who flanks whom.
    ///
    /// ```
    /// # use armspan::*;
    /// //  A O B
    /// let setup = Setup::new(Rules::Chart)
    ///     .creature(Creature::new("A", Size::Medium, [0, 0]).side("party"))
    ///     .creature(Creature::new("Orc", Size::Medium, [1, 0]))
    ///     .creature(Creature::new("B", Size::Medium, [2, 0]).side("party"));
    /// let check = Referee::new(setup.validate()?).check();
    /// assert_eq!(check.flanks, [["A", "Orc"], ["B", "Orc"]]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn check(&self) -> CheckAnswer {
        let inquiry = self.inquiry();
        let budget = &inquiry.budget;
        let Findings { problems, advice } = inquiry.findings();
        let mut threats = Vec::new();
        let mut flanks = Vec::new();
        let all_threats = budget.attempt(MOST_WORK / 2, || inquiry.list_threats(&mut threats));
        let all_flanks =
            budget.attempt(MOST_WORK / 2, || inquiry.list_flanks(&threats, &mut flanks));
        let complete =
            all_threats.is_some() && all_flanks.is_some() && threats.len() < MOST_THREATS;
        flanks.sort_unstable_by_key(|it| in_order([it.attacker, it.target, it.ally]));
        let found = match problems.len() {
            0 => "No problems".to_owned(),
            problems => count(problems, "problem"),
        };
        let verdict = format!(
            "{found}: {}, {}{} and {}.",
            count(self.combatants().len(), "creature"),
            if complete { "" } else { "at least " },
            count(threats.len(), "threat"),
            count(flanks.len(), "flank"),
        );
        let name = |id: u32| inquiry.by_id(id).name().to_owned();
        CheckAnswer {
            verdict: Verdict::new(verdict),
            problems,
            advice,
            threats: threats
                .iter()
                .map(|it| [name(it.attacker), name(it.target)])
                .collect(),
            flanks: flanks
                .iter()
                .map(|it| [name(it.attacker), name(it.target)])
                .collect(),
            complete,
            reasons: inquiry.explain_lists(&flanks, complete),
        }
    }
}

impl Inquiry<'_> {
    /// In order of attacker, then target.
    fn list_threats(&self, threats: &mut Vec<Threat>) -> Budgeted<()> {
        let mut foes = Vec::new();
        for attacker in self.combatants {
            if attacker.threatening().next().is_none() {
                continue;
            }
            let near = self.touching(attacker.zone());
            foes.clear();
            near.filter(|it| attacker.is_foe_of(it))
                .for_each(|foe| foes.push(foe.id));
            self.budget.spend(1 + foes.len())?;
            foes.sort_unstable();
            foes.dedup();
            for &foe in &foes {
                let foe = self.by_id(foe);
                if let Some(reach) = self.threat_reach(attacker.placed(), &foe.silhouette())? {
                    threats.push(Threat {
                        attacker: attacker.id,
                        target: foe.id,
                        can_flank: flanking::is_half_of_a_flank(reach, foe),
                    });
                }
            }
            if threats.len() >= MOST_THREATS {
                threats.truncate(MOST_THREATS);
                break;
            }
        }
        Ok(())
    }

    /// For one that threatens the target somehow. A ranged threat gives a flank, and gains none.
    fn threatens_in_melee(&self, attacker: &Combatant, target: &Combatant) -> Budgeted<bool> {
        let has_a_shot = attacker.threatening().any(|weapon| weapon.ranged);
        Ok(!has_a_shot || self.can_reach(attacker.placed(), &target.silhouette())?)
    }

    fn list_flanks(&self, threats: &[Threat], flanks: &mut Vec<Flanked>) -> Budgeted<()> {
        if !flanking::is_in_play(self.rules) {
            return Ok(());
        }
        let mut teamed = Vec::with_capacity(threats.len());
        for &threat in threats {
            if let Some(team) = self.team_of(self.by_id(threat.attacker)) {
                teamed.push((team, threat));
            }
        }
        teamed.sort_unstable_by_key(|&(team, it)| in_order([it.target, team, it.attacker]));
        let mut on_one_target = Vec::new();
        for team in
            teamed.chunk_by(|(a, first), (b, second)| a == b && first.target == second.target)
        {
            on_one_target.clear();
            on_one_target.extend(team.iter().map(|&(_, threat)| threat));
            for &threat in &on_one_target {
                if let Some(ally) = self.partner_of(threat, &on_one_target)? {
                    flanks.push(Flanked {
                        attacker: threat.attacker,
                        target: threat.target,
                        ally,
                    });
                }
            }
        }
        Ok(())
    }

    /// A number that those share who may flank together. With no side, a mount and its riders still do.
    fn team_of(&self, combatant: &Combatant) -> Option<u32> {
        if *self.rules.flanking.rivals_flank {
            return Some(0);
        }
        let is_seated = combatant.carries || combatant.mount.is_some();
        let past_the_sides = self.combatants.len() as u32 + combatant.group;
        combatant.side.or(is_seated.then_some(past_the_sides))
    }

    /// Who makes a flank of one threat, among all those of its team on the same target.
    fn partner_of(&self, threat: Threat, team: &[Threat]) -> Budgeted<Option<u32>> {
        let attacker = self.by_id(threat.attacker);
        let target = self.by_id(threat.target);
        if team.len() < 2 || !threat.can_flank || !self.threatens_in_melee(attacker, target)? {
            return Ok(None);
        }
        let mut allies = team.iter().filter(|it| it.attacker != attacker.id);
        for ally in allies.clone().filter(|it| it.can_flank) {
            let far_side = self.by_id(ally.attacker).position.block;
            if self
                .flanking_line(attacker.position.block, far_side, target.position.block)?
                .is_some()
            {
                return Ok(Some(ally.attacker));
            }
        }
        let gang = allies
            .next()
            .filter(|_| flanking::gangs_up(attacker, team.len() - 1));
        Ok(gang.map(|ally| ally.attacker))
    }

    fn explain_lists(&self, flanks: &[Flanked], complete: bool) -> Vec<Reason> {
        let rules = self.rules;
        let of_flanks = rules.cite_setting(&rules.flanking.flanking);
        let mut why = Why::new();
        why.note(
            rules.cite_threat(),
            "a creature threatens each foe that a ready melee attack of its gets to",
        );
        if !flanking::is_in_play(rules) {
            why.note(of_flanks, "flanking is not in play");
        }
        for flank in flanks.iter().take(FLANKS_EXPLAINED) {
            let attacker = self.by_id(flank.attacker).name();
            let target = self.by_id(flank.target).name();
            let ally = self.by_id(flank.ally).name();
            why.note(of_flanks, format!("{attacker} flanks {target} with {ally}"));
        }
        if !complete {
            let cite = rules.cite_threat().source(Source::Ruling);
            why.note(
                cite,
                "the lists stop at the limit of a million threats, or at the limit of work",
            );
        }
        why.extend(rules.house_reasons(|_| true));
        why.reasons()
    }
}

/// One number that sorts as the three do, and faster. Each is below twice the limit on creatures.
fn in_order(ids: [u32; 3]) -> u64 {
    ids.into_iter().fold(0, |key, id| key << 20 | u64::from(id))
}
