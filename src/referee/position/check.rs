//! The whole board at once: what is out of place, who threatens whom, and who flanks whom.

use derive_more::Display;
use schemars::JsonSchema;
use serde::Serialize;

use super::Finding;
use crate::grid::{Budgeted, BudgetedSearch};
use crate::referee::scene::Inquiry;
use crate::referee::{MOST_WORK, Referee, Verdict};
use crate::rules::threat::flanking;
use crate::rules::{Combatant, Reason, Source};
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

#[derive(Display)]
enum Fact {
    #[display("a creature threatens each foe that a ready melee attack of its gets to")]
    Threats,
    #[display("{attacker} flanks {target} with {ally}")]
    Flank {
        attacker: String,
        target: String,
        ally: String,
    },
    #[display("{_0} is not in play")]
    Off(&'static str),
    #[display("the lists stop at the limit of a million threats, or at the limit of work")]
    CutShort,
}

/// An attacker and its target, and whether the threat is good for a flank.
#[derive(Clone, Copy)]
struct Threat {
    attacker: u32,
    target: u32,
    can_flank: bool,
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
        const FLANKS_EXPLAINED: usize = 40;
        let rules = self.rules();
        let inquiry = self.inquiry();
        let (problems, advice) = inquiry.findings();
        let mut threats = Vec::new();
        let mut flanks = Vec::new();
        let all_threats = inquiry
            .budget
            .attempt(MOST_WORK / 2, || inquiry.list_threats(&mut threats))
            .is_some();
        let all_flanks = !flanking::is_in_play(rules)
            || inquiry
                .budget
                .attempt(MOST_WORK / 2, || inquiry.list_flanks(&threats, &mut flanks))
                .is_some();
        let complete = all_threats && all_flanks && threats.len() < MOST_THREATS;
        flanks.sort_unstable_by_key(|&flank| in_order(flank));
        let name = |id: u32| inquiry.by_id(id).name().to_owned();

        let mut reasons = vec![rules.cite_threat().because(Fact::Threats)];
        let cite = rules.cite_setting(&rules.flanking.flanking);
        reasons.extend((!flanking::is_in_play(rules)).then(|| cite.because(Fact::Off("flanking"))));
        reasons.extend(
            flanks
                .iter()
                .take(FLANKS_EXPLAINED)
                .map(|&[attacker, target, ally]| {
                    cite.because(Fact::Flank {
                        attacker: name(attacker),
                        target: name(target),
                        ally: name(ally),
                    })
                }),
        );
        reasons.extend((!complete).then(|| {
            rules
                .cite_threat()
                .source(Source::Ruling)
                .because(Fact::CutShort)
        }));
        reasons.extend(rules.house_reasons(|_| true));
        let verdict = format!(
            "{}: {}, {}{} and {}.",
            if problems.is_empty() {
                "No problems".to_owned()
            } else {
                count(problems.len(), "problem")
            },
            count(self.combatants().len(), "creature"),
            if complete { "" } else { "at least " },
            count(threats.len(), "threat"),
            count(flanks.len(), "flank"),
        );
        CheckAnswer {
            verdict: Verdict::new(verdict),
            problems,
            advice,
            threats: threats
                .iter()
                .map(|threat| [name(threat.attacker), name(threat.target)])
                .collect(),
            flanks: flanks
                .iter()
                .map(|&[attacker, target, _]| [name(attacker), name(target)])
                .collect(),
            complete,
            reasons,
        }
    }
}

impl Inquiry<'_> {
    /// In order of attacker, then target. If the budget runs out, it has listed all the threats of some attackers.
    fn list_threats(&self, threats: &mut Vec<Threat>) -> Budgeted<()> {
        // The last attacker that was tried against each foe, since the index may give one more than once.
        let mut tried_by = vec![u32::MAX; self.combatants.len()];
        let mut own = Vec::new();
        for attacker in self
            .combatants
            .iter()
            .filter(|it| it.threatening().next().is_some())
        {
            self.budget.spend(1)?;
            self.touching(attacker.zone()).try_for_each(|foe| {
                if attacker.is_foe_of(foe)
                    && std::mem::replace(&mut tried_by[foe.id as usize], attacker.id) != attacker.id
                    && let Some(reach) = self.threat_reach(attacker.placed(), &foe.silhouette())?
                {
                    let can_flank = flanking::is_half_of_a_flank(reach, foe);
                    own.push(Threat {
                        attacker: attacker.id,
                        target: foe.id,
                        can_flank,
                    });
                }
                Ok(())
            })?;
            own.sort_unstable_by_key(|threat: &Threat| threat.target);
            threats.append(&mut own);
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

    /// Attacker, target and ally.
    fn list_flanks(&self, threats: &[Threat], flanks: &mut Vec<[u32; 3]>) -> Budgeted<()> {
        let block = |id: u32| self.by_id(id).position.block;
        let mut sided: Vec<([u32; 3], bool)> = Vec::with_capacity(threats.len());
        // With no side, a mount and its riders are still allies. Their number follows those of the sides.
        let team_of = |it: &Combatant| {
            if *self.rules.flanking.rivals_flank {
                return Some(0);
            }
            it.side.or_else(|| {
                (it.carries || it.mount.is_some()).then(|| self.combatants.len() as u32 + it.group)
            })
        };
        sided.extend(threats.iter().filter_map(|it| {
            Some((
                [it.target, team_of(self.by_id(it.attacker))?, it.attacker],
                it.can_flank,
            ))
        }));
        sided.sort_unstable_by_key(|&(ids, _)| in_order(ids));
        for team in sided
            .chunk_by(|a, b| a.0[..2] == b.0[..2])
            .filter(|team| team.len() > 1)
        {
            for &([target, _, attacker], _) in team.iter().filter(|&&(_, can_flank)| can_flank) {
                if !self.threatens_in_melee(self.by_id(attacker), self.by_id(target))? {
                    continue;
                }
                let allies = || {
                    team.iter()
                        .map(|&([.., ally], can_flank)| (ally, can_flank))
                        .filter(|it| it.0 != attacker)
                };
                let opposite = |&(ally, can_flank): &(u32, bool)| {
                    Ok(can_flank
                        && self
                            .flanking_line(block(attacker), block(ally), block(target))?
                            .is_some())
                };
                let gang = || {
                    allies()
                        .next()
                        .filter(|_| flanking::gangs_up(self.by_id(attacker), team.len() - 1))
                };
                flanks.extend(
                    allies()
                        .first_where(opposite)?
                        .or_else(gang)
                        .map(|(ally, _)| [attacker, target, ally]),
                );
            }
        }
        Ok(())
    }
}

/// One number that sorts as the three do, and faster. Each is below twice the limit on creatures.
fn in_order(ids: [u32; 3]) -> u64 {
    ids.into_iter().fold(0, |key, id| key << 20 | u64::from(id))
}
