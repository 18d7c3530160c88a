//! The ruling on a maneuver.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::attempt::Attempt;
use super::outcome::edits_of_success;
use super::verdict;
use crate::encounter::Edit;
use crate::error::{Error, printable};
use crate::grid::{Budgeted, BudgetedSearch, Offset, Square};
use crate::referee::scene::Inquiry;
use crate::referee::{Referee, Verdict};
use crate::rules::roll::hold;
use crate::rules::roll::maneuvers::Maneuver;
use crate::rules::roll::odds::{self, Rolls};
use crate::rules::roll::size::{self, SizeEffect};
use crate::rules::threat::opportunity;
use crate::rules::{
    Clause, Combatant, ManeuverOdds, Reason, Roll, Rule, RuleSet, Source, Weapon, Why,
};
use crate::units::words::{capitalized, list};

/// Can one creature try a maneuver on another, and with what odds?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ManeuverQuestion {
    /// The creature that initiates.
    pub attacker: String,
    /// The creature that resists.
    pub defender: String,
    /// A maneuver, such as `trip`.
    pub maneuver: String,
    /// The attack whose reach it uses, if it is made with a weapon. By default, any ready melee attack.
    #[serde(default)]
    pub with: Option<String>,
}

impl ManeuverQuestion {
    /// `attacker` tries `maneuver` on `defender`.
    pub fn new(
        attacker: impl Into<String>,
        defender: impl Into<String>,
        maneuver: impl Into<String>,
    ) -> Self {
        Self {
            attacker: attacker.into(),
            defender: defender.into(),
            maneuver: maneuver.into(),
            with: None,
        }
    }
}

/// The ruling on a maneuver.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ManeuverAnswer {
    /// The answer in words.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The roll to initiate.
    pub attacker: ManeuverRoll,
    /// The roll to resist.
    pub defender: ManeuverRoll,
    /// Whether the rules allow it against this defender, reach aside.
    pub possible: bool,
    /// Whether it gets to the defender from here, by a weapon's reach or by the body's.
    pub in_reach: bool,
    /// The foes that get an attack of opportunity.
    pub provokes: Vec<String>,
    /// The odds, if it is possible and the figures are known.
    pub odds: Option<ManeuverOdds>,
    /// For a bull rush, each position that the defender can be pushed to, as far as 15 ft or a wall.
    pub push: Vec<Square>,
    /// For a grapple at reach, where the defender is pulled, if there is room.
    pub pull: Option<Square>,
    /// The edits that a success makes, if it is possible and in reach: for a grapple that takes hold, an escape or a trip.
    pub edits: Vec<Edit>,
    /// `wheel`: the two are so far apart in size that the text calls for a section that it lacks.
    pub behemoth: bool,
    /// Those of the reasons that say what the answer lacked, and so left out.
    pub warnings: Vec<Reason>,
    /// The working.
    pub reasons: Vec<Reason>,
}

/// One party's roll in a maneuver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ManeuverRoll {
    /// What size adds.
    pub size_modifier: i32,
    /// Which way `advantage` goes.
    pub roll: Roll,
    /// Its levels of advantage, or of disadvantage if negative.
    pub advantage: i32,
    /// The creature's maneuver bonus with that modifier, if the bonus is known. `odds` has the circumstances too.
    pub bonus: Option<i32>,
}

impl Referee {
    /// Whether a maneuver is possible and in reach, what size does to it, whom it provokes, and its odds.
    ///
    /// # Errors
    /// If a name is unknown, the maneuver's too.
    pub fn maneuver(&self, question: &ManeuverQuestion) -> Result<ManeuverAnswer, Error> {
        let inquiry = &self.inquiry();
        let rules = self.rules();
        let mut why = Why::new();
        let [attacker, defender] = inquiry.pair(&question.attacker, &question.defender)?;
        let name = printable(&question.maneuver).trim().to_lowercase();
        if name.is_empty() {
            return Err(Error::new("name the maneuver, such as `trip`"));
        }
        let asked = Maneuver::named(rules, &name, [attacker, defender])?;
        let maneuver = asked.as_played(rules);
        let merged = &rules.maneuvers.merged_maneuvers;
        if !asked.is(maneuver.0)
            || rules.house_changes(|rules| asked.as_played(rules).is(maneuver.0))
        {
            why.note(
                rules.cite_setting(merged),
                format!("{asked} is played as {maneuver}"),
            );
        }
        let possible =
            inquiry.ask(|rules| maneuver.impossibility(rules, attacker, defender).is_none());
        let impossibility = maneuver.impossibility(rules, attacker, defender);
        why.extend(impossibility.clone());
        for party in [attacker, defender] {
            party.body.explain_of(party.name(), rules, &mut why);
        }
        let sizes = (attacker.body.size, defender.body.size);
        let contest = if maneuver.is("escape") {
            hold::GRAPPLE
        } else {
            maneuver
        };
        let size = size::maneuver(rules, sizes, contest, &mut why);
        size::explain_behemoth(rules, sizes, &mut why);
        let (attempt, in_reach) = inquiry.reach_for(
            maneuver,
            [attacker, defender],
            question.with.as_deref(),
            &mut why,
        )?;
        let mut answer = ManeuverAnswer {
            verdict: Verdict::default(),
            attacker: ManeuverRoll::new(maneuver.bonus_of(rules, attacker), size[0]),
            defender: ManeuverRoll::new(maneuver.bonus_of(rules, defender), size[1]),
            possible,
            in_reach,
            provokes: Vec::new(),
            odds: None,
            push: Vec::new(),
            pull: None,
            edits: Vec::new(),
            behemoth: inquiry.ask(|rules| size::is_behemoth(rules, sizes.0, sizes.1)),
            warnings: Vec::new(),
            reasons: Vec::new(),
        };
        let mut sentences = if let Some(reason) = impossibility {
            vec![format!(
                "{} cannot try it on {}, since {reason}.",
                attacker.name(),
                defender.name()
            )]
        } else {
            let sentences =
                attempt.try_maneuver(maneuver, defender, size, &mut answer, &mut why)?;
            if inquiry.ask(|rules| asked.is_in(&rules.maneuvers.pushing_maneuvers)) {
                answer.push = inquiry.push(asked, attacker, defender, &mut why);
            }
            sentences
        };
        if answer.possible && answer.in_reach {
            answer.edits = edits_of_success(maneuver, attacker, defender, answer.pull);
        }
        answer.verdict = Verdict::new(format!("{}: {}", capitalized(&name), sentences.remove(0)));
        sentences.extend(
            size::maneuver_meant_by(rules, asked).map(|meant| format!("Did you mean {meant}?")),
        );
        for sentence in sentences {
            answer.verdict.note(sentence);
        }
        answer.verdict.warn(&why);
        answer.warnings.clone_from(&why.warnings);
        answer.reasons = inquiry.reasons(why);
        Ok(answer)
    }
}

impl ManeuverRoll {
    fn new(figure: Option<i32>, size: SizeEffect) -> Self {
        Self {
            size_modifier: size.modifier,
            roll: Roll::of(size.advantage),
            advantage: size.advantage,
            bonus: figure.map(|figure| figure + size.modifier),
        }
    }

    fn set_advantage(&mut self, advantage: i32) {
        self.advantage = advantage;
        self.roll = Roll::of(advantage);
    }

    fn in_words(self, rules: &RuleSet) -> String {
        match self.advantage {
            0 if size::gives_modifiers(rules) => format!("at {:+} for size", self.size_modifier),
            0 => "normally".to_owned(),
            levels => format!("with {}", verdict::levels(levels)),
        }
    }
}

impl<'a> Inquiry<'a> {
    /// The attempt with a weapon that gets to the defender, or with the body; and whether it does.
    fn reach_for(
        &'a self,
        maneuver: Maneuver<'_>,
        [attacker, defender]: [&'a Combatant; 2],
        with: Option<&str>,
        why: &mut Why,
    ) -> Result<(Attempt<'a>, bool), Error> {
        let rules = self.rules;
        if hold::goes_on(maneuver, attacker, defender) {
            let body = Weapon::body(rules, attacker);
            return Ok((Attempt::on(self, attacker.placed(), body, defender), true));
        }
        let is_able = |weapon: &Weapon| {
            self.ask(|rules| maneuver.comes_with(rules, attacker, weapon, defender))
        };
        let any_will_do = self.ask(|rules| maneuver.uses_a_weapon(rules, with.is_some()));
        let mut weapons = attacker.chosen(with)?;
        weapons.retain(|weapon| !weapon.ranged && (any_will_do || is_able(weapon)));
        weapons.sort_by_key(|weapon| !is_able(weapon));
        let held = weapons.len();
        if weapons.is_empty() || !any_will_do {
            weapons.push(Weapon::body(rules, attacker));
        }
        let reaching = (0..weapons.len()).first_where(|&place| {
            Ok(self
                .hit(
                    attacker.placed(),
                    &weapons[place],
                    &defender.silhouette(),
                    None,
                )?
                .is_some())
        })?;
        let used = reaching.unwrap_or(0);
        let by_body = used == held;
        let weapon = Weapon {
            ready: true,
            ..weapons[used]
        };
        let attempt = Attempt::on(self, attacker.placed(), weapon, defender);
        if by_body || attacker.has_named_attacks() {
            let means = if by_body {
                "the body"
            } else {
                &attacker.attack(&weapon).name
            };
            let cite = rules.cite_clause(Rule::Maneuvers, Clause::ManeuverReach);
            why.note(
                cite,
                format!(
                    "a {maneuver} has the reach of {means}: {}",
                    weapon.reach.length
                ),
            );
        }
        if let Some(unusable) = self.unusable(attacker.placed(), &weapon, &attempt.to) {
            why.extend([unusable.explain(rules)]);
        } else if reaching.is_none() {
            why.note(
                rules.cite_threat(),
                format!(
                    "the defender is {} away, and out of that reach",
                    attempt.distance()
                ),
            );
        }
        Ok((attempt, reaching.is_some()))
    }
}

impl Attempt<'_> {
    /// Fills in the answer for a maneuver that is possible, and says what comes of it, headline first.
    fn try_maneuver(
        &self,
        maneuver: Maneuver<'_>,
        defender: &Combatant,
        size: [SizeEffect; 2],
        answer: &mut ManeuverAnswer,
        why: &mut Why,
    ) -> Budgeted<Vec<String>> {
        let rules = self.inquiry.rules;
        let attacker = self.attacker.combatant;
        let mut situation = self.situation()?;
        situation.maneuver = Some(maneuver);
        if !*rules.maneuvers.maneuver_saves {
            self.add_others(&mut situation, why)?;
        }
        if hold::is_a_save(rules, maneuver) {
            answer.odds = self.save_against_hold(defender, size, why)?;
            return Ok(self.maneuver_in_words(answer, defender, None));
        }
        let rolls = Rolls::new(rules, &situation, size, why);
        answer.attacker.set_advantage(rolls.attack.advantage);
        answer.defender.set_advantage(rolls.defense.advantage);
        let is_apart = Offset::between(self.attacker.block(), self.to.block).longest > 1;
        let pulls = answer.in_reach
            && maneuver.is("grapple")
            && is_apart
            && !hold::goes_on(maneuver, attacker, defender);
        if pulls {
            answer.pull = self.inquiry.pull(attacker, defender)?;
        }
        if !pulls || answer.pull.is_some() {
            answer.odds = rolls.maneuver_odds(maneuver, why);
        }
        if answer.odds.is_some()
            && rolls.defense.advantage != 0
            && !odds::is_contested(rules, &situation)
        {
            let cite = rules
                .cite(Rule::Maneuvers)
                .source(Source::Ruling)
                .by(&rules.odds.defense);
            why.warn(
                cite,
                format!(
                    "the defender's advantage is not in the odds, since {} is not rolled",
                    rules.words.maneuver_defense
                ),
            );
        }
        answer.provokes = self.provoked_by_maneuver(maneuver, defender, why)?;
        let mut sentences = self.maneuver_in_words(answer, defender, rolls.attack.total());
        if pulls {
            let fact = match answer.pull {
                Some(at) => format!("a grapple at reach pulls the target to an open space beside the attacker, such as {at}"),
                None => "there is no room beside the attacker to pull the target into, so the grapple fails".to_owned(),
            };
            let place = if answer.pull.is_some() {
                sentences.len()
            } else {
                0
            };
            sentences.insert(place, format!("{}.", capitalized(&fact)));
            why.note(rules.cite(Rule::Maneuvers), fact);
        }
        Ok(sentences)
    }

    /// The odds of an escape that is the save against the holder's grapple.
    fn save_against_hold(
        &self,
        holder: &Combatant,
        [own, holders]: [SizeEffect; 2],
        why: &mut Why,
    ) -> Budgeted<Option<ManeuverOdds>> {
        let rules = self.inquiry.rules;
        let body = Weapon::body(rules, holder);
        let keeping = Attempt::on(self.inquiry, holder.placed(), body, self.attacker.combatant);
        let mut situation = keeping.situation()?;
        situation.maneuver = Some(hold::GRAPPLE);
        let cite = rules.cite_setting(&rules.maneuvers.maneuver_saves);
        why.note(
            cite,
            format!(
                "it escapes if it saves against {}'s grapple, which is worked out here",
                holder.name()
            ),
        );
        let rolls = Rolls::new(rules, &situation, [holders, own], why);
        Ok(rolls
            .maneuver_odds(hold::GRAPPLE, why)
            .map(|it| it.reversed()))
    }

    /// Its target gets the swing, or where any action provokes, whoever is not threatened back.
    fn provoked_by_maneuver(
        &self,
        maneuver: Maneuver<'_>,
        defender: &Combatant,
        why: &mut Why,
    ) -> Budgeted<Vec<String>> {
        let inquiry = self.inquiry;
        let attacker = self.attacker.combatant;
        if hold::goes_on(maneuver, attacker, defender) {
            why.note(
                inquiry.rules.cite(Rule::Maneuvers),
                "a grapple that is under way provokes nothing",
            );
            return Ok(Vec::new());
        }
        let safeguard =
            |rules: &RuleSet| maneuver.safeguard(rules, attacker, &self.weapon, defender);
        let is_safe = inquiry.ask(|rules| safeguard(rules).is_some());
        why.extend(safeguard(inquiry.rules));
        let mut foes = inquiry.threateners(self.attacker)?;
        foes.retain(|foe| {
            if foe.id == defender.id {
                !is_safe
            } else {
                inquiry.ask(opportunity::threat_holds_off)
            }
        });
        inquiry.opportunists(&foes, self.attacker, "for the maneuver", why)
    }

    fn maneuver_in_words(
        &self,
        answer: &ManeuverAnswer,
        defender: &Combatant,
        total: Option<i32>,
    ) -> Vec<String> {
        let rules = self.inquiry.rules;
        let name = self.attacker.combatant.name();
        let target = defender.name();
        let mut sentences = Vec::new();
        let mut from = "";
        if !answer.in_reach {
            sentences.push(format!("{target} is not in reach from here."));
            from = "From within reach, ";
        }
        if let Some(odds) = &answer.odds {
            sentences.push(match odds.needs {
                Some(1) => format!(
                    "{from}{name} needs no roll against {target} ({}).",
                    odds.success.percent()
                ),
                needs => format!(
                    "{from}{name} succeeds against {target} {}.",
                    verdict::chance(needs, &odds.success)
                ),
            });
        }
        if answer.odds.is_none() || answer.attacker.advantage != 0 || answer.defender.advantage != 0
        {
            let total = total.map_or(String::new(), |bonus| format!(" ({bonus:+} in all)"));
            let rolls = answer.attacker.in_words(rules);
            let resists = answer.defender.in_words(rules);
            sentences.push(format!(
                "{name} rolls {rolls}{total}, and {target} resists {resists}."
            ));
        }
        if !answer.provokes.is_empty() {
            sentences.push(format!("Provokes {}.", list(&answer.provokes)));
        }
        sentences
    }
}
