//! The whole board at once: what is out of place, who threatens whom, and who flanks whom.

use derive_more::Display;
use schemars::JsonSchema;
use serde::Serialize;

use super::words::count;
use super::{Finding, MOST_WORK, Referee};
use crate::grid::{Block, work};
use crate::rules::{Reason, Rule, Source};

/// More pairs than this are no use to anyone, and would take gigabytes to list.
const MOST_THREATS: usize = 1_000_000;

/// The state of the whole board.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CheckAnswer {
    /// The answer in a sentence.
    pub verdict: String,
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
    Flank { attacker: String, target: String, ally: String },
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
        let (problems, advice) = self.findings();
        let (mut threats, mut flanks) = (Vec::new(), Vec::new());
        let all_threats = work::attempt(MOST_WORK / 2, || self.list_threats(&mut threats)).is_some();
        let all_flanks =
            !*rules.flanking || work::attempt(MOST_WORK / 2, || self.list_flanks(&threats, &mut flanks)).is_some();
        let complete = all_threats && all_flanks && threats.len() < MOST_THREATS;
        flanks.sort_unstable_by_key(|&flank| in_order(flank));
        let name = |id: u32| self.pieces[id as usize].name().to_owned();

        let mut reasons = vec![self.threat_cite().because(Fact::Threats)];
        let flanking = rules.cite(Rule::Flanking).by(&rules.flanking);
        reasons.extend((!*rules.flanking).then(|| flanking.because(Fact::Off("flanking"))));
        reasons.extend(flanks.iter().take(FLANKS_EXPLAINED).map(|&[attacker, target, ally]| {
            flanking.because(Fact::Flank { attacker: name(attacker), target: name(target), ally: name(ally) })
        }));
        reasons.extend((!complete).then(|| self.threat_cite().source(Source::Ruling).because(Fact::CutShort)));
        reasons.extend(self.house_reasons());
        let verdict = format!(
            "{}: {}, {}{} and {}.",
            if problems.is_empty() { "No problems".to_owned() } else { count(problems.len(), "problem") },
            count(self.pieces.len(), "creature"),
            if complete { "" } else { "at least " },
            count(threats.len(), "threat"),
            count(flanks.len(), "flank"),
        );
        CheckAnswer {
            verdict,
            problems,
            advice,
            threats: threats.iter().map(|threat| [name(threat.attacker), name(threat.target)]).collect(),
            flanks: flanks.iter().map(|&[attacker, target, _]| [name(attacker), name(target)]).collect(),
            complete,
            reasons,
        }
    }

    /// In order of attacker, then target.
    fn list_threats(&self, threats: &mut Vec<Threat>) {
        // The last attacker that was tried against each piece, since the index may give a piece more than once.
        let mut tried_by = vec![u32::MAX; self.pieces.len()];
        for piece in self.pieces.iter().filter(|piece| piece.threatening().next().is_some()) {
            let (actor, first) = (piece.actor(), threats.len());
            self.touching(actor.block().area.widened(piece.range)).for_each(|foe| {
                if piece.is_foe_of(foe)
                    && std::mem::replace(&mut tried_by[foe.id as usize], piece.id) != piece.id
                    && let Some(reach) = self.threat_reach(actor, &foe.actor().mark())
                {
                    let can_flank = Self::counts_for_flank(reach, foe);
                    threats.push(Threat { attacker: piece.id, target: foe.id, can_flank });
                }
            });
            threats[first..].sort_unstable_by_key(|threat| threat.target);
            if work::is_spent() || threats.len() >= MOST_THREATS {
                return threats.truncate(if work::is_spent() { first } else { MOST_THREATS });
            }
        }
    }

    /// Attacker, target and ally.
    fn list_flanks(&self, threats: &[Threat], flanks: &mut Vec<[u32; 3]>) {
        let piece = |id: u32| &self.pieces[id as usize];
        let sided = threats.iter().filter(|threat| threat.can_flank);
        let mut flankers: Vec<(u32, u32, u32)> = Vec::with_capacity(threats.len());
        flankers
            .extend(sided.filter_map(|threat| Some((threat.target, piece(threat.attacker).side?, threat.attacker))));
        flankers.sort_unstable_by_key(|&(target, side, attacker)| in_order([target, side, attacker]));
        for team in flankers.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).filter(|team| team.len() > 1) {
            let target = piece(team[0].0);
            let block = |id: u32| -> Block { piece(id).stance.block };
            for &(_, _, attacker) in team {
                let mut allies = team.iter().map(|&(_, _, ally)| ally).filter(|&ally| ally != attacker);
                if !work::spend(2 * team.len()) {
                    return;
                }
                let opposite =
                    |&ally: &u32| self.flanking_line(block(attacker), block(ally), target.stance.block).is_some();
                flanks.extend(allies.find(opposite).map(|ally| [attacker, target.id, ally]));
            }
        }
    }
}

/// One number that sorts as the three do, and faster. Each is below the limit on creatures.
fn in_order(ids: [u32; 3]) -> u64 {
    ids.into_iter().fold(0, |key, id| key << 20 | u64::from(id))
}
