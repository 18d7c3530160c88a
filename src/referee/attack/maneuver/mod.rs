//! The ruling on a maneuver.

mod displace;
mod means;
mod outcome;
mod question;
mod wording;

use outcome::edits_of_success;
pub use question::{ManeuverAnswer, ManeuverQuestion, ManeuverRoll};

use super::attempt::Attempt;
use crate::error::{Error, printable};
use crate::grid::{Budgeted, Offset};
use crate::referee::scene::Inquiry;
use crate::referee::{Referee, Verdict};
use crate::rules::roll::hold;
use crate::rules::roll::maneuvers::Maneuver;
use crate::rules::roll::odds::{self, Rolls};
use crate::rules::roll::size::{self, SizeEffect};
use crate::rules::threat::opportunity;
use crate::rules::{Combatant, ManeuverOdds, Rule, RuleSet, Source, Weapon, Why};
use crate::units::Size;
use crate::units::words::capitalized;

/// One creature trying a maneuver on another.
struct Contest<'a> {
    inquiry: &'a Inquiry<'a>,
    asked: Maneuver<'a>,
    /// What the game plays that as.
    maneuver: Maneuver<'a>,
    attacker: &'a Combatant,
    defender: &'a Combatant,
}

impl Referee {
    /// Whether a maneuver is possible and in reach, what size does to it, whom it provokes, and its odds.
    ///
    /// # Errors
    /// If a name is unknown, the maneuver's too.
    pub fn maneuver(&self, question: &ManeuverQuestion) -> Result<ManeuverAnswer, Error> {
        let inquiry = &self.inquiry();
        let [attacker, defender] = inquiry.pair(&question.attacker, &question.defender)?;
        let name = printable(&question.maneuver).trim().to_lowercase();
        if name.is_empty() {
            return Err(Error::new("name the maneuver, such as `trip`"));
        }
        let asked = Maneuver::named(inquiry.rules, &name, [attacker, defender])?;
        let contest = Contest {
            inquiry,
            asked,
            maneuver: asked.as_played(inquiry.rules),
            attacker,
            defender,
        };
        contest.answer(&name, question.with.as_deref())
    }
}

impl Contest<'_> {
    fn answer(&self, name: &str, with: Option<&str>) -> Result<ManeuverAnswer, Error> {
        let Self {
            inquiry,
            asked,
            maneuver,
            attacker,
            defender,
        } = *self;
        let rules = inquiry.rules;
        let mut why = Why::new();
        self.explain_merging(&mut why);
        let impossibility = maneuver.impossibility(rules, attacker, defender);
        why.extend(impossibility.clone());
        let size = self.size(&mut why);
        let (attempt, in_reach) = self.reach(with, &mut why)?;
        let mut answer = self.bare_answer(size, in_reach);
        let mut sentences = match &impossibility {
            Some(reason) => vec![self.impossible_in_words(reason)],
            None => self.roll(&attempt, size, &mut answer, &mut why)?,
        };
        if answer.possible && inquiry.ask(|rules| asked.is_in(&rules.maneuvers.pushing_maneuvers)) {
            answer.push = inquiry.push(asked, attacker, defender, &mut why);
        }
        if answer.possible && answer.in_reach {
            answer.edits = edits_of_success(maneuver, attacker, defender, answer.pull);
        }
        answer.verdict = Verdict::new(format!("{}: {}", capitalized(name), sentences.remove(0)));
        for sentence in sentences {
            answer.verdict.note(sentence);
        }
        if let Some(meant) = size::maneuver_meant_by(rules, asked) {
            answer.verdict.note(format!("Did you mean {meant}?"));
        }
        answer.verdict.warn(&why);
        answer.warnings.clone_from(&why.warnings);
        answer.reasons = inquiry.reasons(why);
        Ok(answer)
    }

    fn explain_merging(&self, why: &mut Why) {
        let Self {
            asked, maneuver, ..
        } = *self;
        let rules = self.inquiry.rules;
        if !asked.is(maneuver.0)
            || rules.house_changes(|rules| asked.as_played(rules).is(maneuver.0))
        {
            let cite = rules.cite_setting(&rules.maneuvers.merged_maneuvers);
            why.note(cite, format!("{asked} is played as {maneuver}"));
        }
    }

    fn sizes(&self) -> (Size, Size) {
        (self.attacker.body.size, self.defender.body.size)
    }

    /// What size does to each side.
    fn size(&self, why: &mut Why) -> [SizeEffect; 2] {
        let rules = self.inquiry.rules;
        for party in [self.attacker, self.defender] {
            party.body.explain_of(party.name(), rules, why);
        }
        let is_an_escape = self.maneuver.is("escape");
        let contest = if is_an_escape {
            hold::GRAPPLE
        } else {
            self.maneuver
        };
        let size = size::maneuver(rules, self.sizes(), contest, why);
        size::explain_behemoth(rules, self.sizes(), why);
        size
    }

    /// What is known before any roll.
    fn bare_answer(&self, size: [SizeEffect; 2], in_reach: bool) -> ManeuverAnswer {
        let Self {
            inquiry,
            maneuver,
            attacker,
            defender,
            ..
        } = *self;
        let (own, other) = self.sizes();
        ManeuverAnswer {
            verdict: Verdict::default(),
            attacker: ManeuverRoll::new(maneuver.bonus_of(inquiry.rules, attacker), size[0]),
            defender: ManeuverRoll::new(maneuver.bonus_of(inquiry.rules, defender), size[1]),
            possible: inquiry
                .ask(|rules| maneuver.impossibility(rules, attacker, defender).is_none()),
            in_reach,
            provokes: Vec::new(),
            odds: None,
            push: Vec::new(),
            pull: None,
            edits: Vec::new(),
            behemoth: inquiry.ask(|rules| size::is_behemoth(rules, own, other)),
            warnings: Vec::new(),
            reasons: Vec::new(),
        }
    }

    /// Fills in the answer for a maneuver that is possible, and says what comes of it, headline first.
    fn roll(
        &self,
        attempt: &Attempt<'_>,
        size: [SizeEffect; 2],
        answer: &mut ManeuverAnswer,
        why: &mut Why,
    ) -> Budgeted<Vec<String>> {
        let rules = self.inquiry.rules;
        if hold::is_a_save(rules, self.maneuver) {
            answer.odds = self.save_against_hold(size, why)?;
            return Ok(self.in_words(answer, None));
        }
        let mut situation = attempt.situation()?;
        situation.maneuver = Some(self.maneuver);
        if !*rules.maneuvers.maneuver_saves {
            attempt.add_others(&mut situation, why)?;
        }
        let rolls = Rolls::new(rules, &situation, size, why);
        answer.attacker.set_advantage(rolls.attack.advantage);
        answer.defender.set_advantage(rolls.defense.advantage);
        let pulls = answer.in_reach && self.is_a_grapple_at_reach();
        if pulls {
            answer.pull = self.inquiry.pull(self.attacker, self.defender)?;
        }
        let has_no_room = pulls && answer.pull.is_none();
        if !has_no_room {
            answer.odds = rolls.maneuver_odds(self.maneuver, why);
        }
        if answer.odds.is_some()
            && rolls.defense.advantage != 0
            && !odds::is_contested(rules, &situation)
        {
            warn_of_unrolled_advantage(rules, why);
        }
        answer.provokes = self.provoked(&attempt.weapon, why)?;
        let mut sentences = self.in_words(answer, rolls.attack.total());
        if pulls {
            let fact = wording::pull_in_words(answer.pull);
            let place = if has_no_room { 0 } else { sentences.len() };
            sentences.insert(place, format!("{}.", capitalized(&fact)));
            why.note(rules.cite(Rule::Maneuvers), fact);
        }
        Ok(sentences)
    }

    fn is_a_grapple_at_reach(&self) -> bool {
        let offset = Offset::between(self.attacker.position.block, self.defender.position.block);
        self.maneuver.is("grapple")
            && offset.longest > 1
            && !hold::goes_on(self.maneuver, self.attacker, self.defender)
    }

    /// The odds of an escape that is the save against the holder's grapple.
    fn save_against_hold(
        &self,
        [own, holders]: [SizeEffect; 2],
        why: &mut Why,
    ) -> Budgeted<Option<ManeuverOdds>> {
        let rules = self.inquiry.rules;
        let holder = self.defender;
        let body = Weapon::body(rules, holder);
        let keeping = Attempt::on(self.inquiry, holder.placed(), body, self.attacker);
        let mut situation = keeping.situation()?;
        situation.maneuver = Some(hold::GRAPPLE);
        let name = holder.name();
        let fact =
            format!("it escapes if it saves against {name}'s grapple, which is worked out here");
        why.note(rules.cite_setting(&rules.maneuvers.maneuver_saves), fact);
        let rolls = Rolls::new(rules, &situation, [holders, own], why);
        let odds = rolls.maneuver_odds(hold::GRAPPLE, why);
        Ok(odds.map(|it| it.reversed()))
    }

    /// Its target gets the swing, or where any action provokes, whoever is not threatened back.
    fn provoked(&self, weapon: &Weapon, why: &mut Why) -> Budgeted<Vec<String>> {
        let Self {
            inquiry,
            maneuver,
            attacker,
            defender,
            ..
        } = *self;
        if hold::goes_on(maneuver, attacker, defender) {
            let fact = "a grapple that is under way provokes nothing";
            why.note(inquiry.rules.cite(Rule::Maneuvers), fact);
            return Ok(Vec::new());
        }
        let safeguard = |rules: &RuleSet| maneuver.safeguard(rules, attacker, weapon, defender);
        let is_safe = inquiry.ask(|rules| safeguard(rules).is_some());
        why.extend(safeguard(inquiry.rules));
        let mut foes = inquiry.threateners(attacker.placed())?;
        foes.retain(|foe| {
            if foe.id == defender.id {
                !is_safe
            } else {
                inquiry.ask(opportunity::threat_holds_off)
            }
        });
        inquiry.opportunists(&foes, attacker.placed(), "for the maneuver", why)
    }
}

fn warn_of_unrolled_advantage(rules: &RuleSet, why: &mut Why) {
    let cite = rules.cite(Rule::Maneuvers).source(Source::Ruling);
    let defense = &rules.words.maneuver_defense;
    let fact =
        format!("the defender's advantage is not in the odds, since {defense} is not rolled");
    why.warn(cite.by(&rules.odds.defense), fact);
}
