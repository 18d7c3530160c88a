//! What one creature makes of another.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::referee::scene::{Inquiry, Look};
use crate::referee::{Referee, Verdict};
use crate::rules::creature::LightLevel;
use crate::rules::sight::hiding::{self, Shelter};
use crate::rules::sight::{self, Concealment};
use crate::rules::{Combatant, Cover, Reason, Rule, Source, Why};
use crate::units::words::capitalized;

/// Does one creature see another, and could the other hide from it?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SightQuestion {
    /// The one who looks.
    pub viewer: String,
    /// The one who is looked for.
    pub target: String,
}

impl SightQuestion {
    /// For two names.
    pub fn new(viewer: impl Into<String>, target: impl Into<String>) -> Self {
        Self {
            viewer: viewer.into(),
            target: target.into(),
        }
    }
}

/// What one creature makes of another.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SightAnswer {
    /// The answer in words.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// Neither the target's concealment nor its cover is total. Blindsight counts.
    pub sees: bool,
    /// It is seen, or another sense tells where it is.
    pub located: bool,
    /// In the target's brightest square, for the viewer's eyes, before darkvision.
    pub light: LightLevel,
    /// The target's concealment from the viewer.
    pub concealment: Concealment,
    /// Whether the target may try Stealth against the viewer.
    pub can_hide: bool,
    /// The target's size modifier to Stealth.
    pub stealth_size: i32,
    /// The working.
    pub reasons: Vec<Reason>,
}

impl Referee {
    /// Whether one creature sees another, how well, and whether the other could hide from it.
    ///
    /// ```
    /// # use armspan::*;
    /// //  A . . * . . . . B     The torch lights 20 ft well, and B stands 25 ft from it.
    /// let mut setup = Setup::new(Rules::Pf1)
    ///     .creature(Creature::new("A", Size::Medium, [0, 0]))
    ///     .creature(Creature::new("B", Size::Small, [8, 0]));
    /// setup.map.light = LightLevel::Dark;
    /// setup.map.lights.push(Light::new([4, 0], Length::feet(20)));
    /// let answer = Referee::new(setup.validate()?).sight(&SightQuestion::new("A", "B"))?;
    /// assert_eq!((answer.concealment, answer.can_hide, answer.stealth_size), (Concealment::Partial, true, 4));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a name is unknown, or the question is past the limit of work.
    pub fn sight(&self, question: &SightQuestion) -> Result<SightAnswer, Error> {
        let inquiry = self.inquiry();
        let [viewer, target] = inquiry.pair(&question.viewer, &question.target)?;
        let look = inquiry.look(viewer.placed(), target.placed())?;
        let sees = look.cover != Cover::Total && look.view.total().is_none();
        let (stealth_size, of_size) = hiding::stealth_size(inquiry.rules, target);
        let mut why = Why::new();
        inquiry.explain_look(viewer, target, &look, &mut why);
        why.extend([inquiry.explain_shelter(&look), of_size]);
        Ok(SightAnswer {
            verdict: inquiry.verdict_on_look(viewer, target, &look, stealth_size),
            sees,
            located: sees || look.view.sense.is_some(),
            light: look.line.light.level,
            concealment: look.view.concealment,
            can_hide: look.shelter.is_some(),
            stealth_size,
            reasons: inquiry.reasons(why),
        })
    }
}

impl Inquiry<'_> {
    fn explain_look(&self, viewer: &Combatant, target: &Combatant, look: &Look<'_>, why: &mut Why) {
        let rules = self.rules;
        if look.cover != Cover::None {
            why.extend([self.explain_cover(look.cover, look.obstacle)]);
        }
        if look.cover == Cover::Total {
            why.extend(look.view.sense.map(|it| it.explain(rules, target.name())));
            return;
        }
        sight::explain(rules, viewer, target, &look.line, why);
        let Some(veil) = look.view.veil else {
            return why.note(
                rules.cite(Rule::Concealment),
                format!("nothing conceals {}", target.name()),
            );
        };
        let cause = veil.in_words(rules, viewer.name(), target.name());
        let chance = veil.miss_chance(rules);
        let mut fact = format!("{cause}: {} concealment", look.view.concealment);
        if **chance > 0 {
            fact = format!("{fact}, so {}% of hits miss", **chance);
        }
        why.note(veil.cite(rules).by(chance), fact);
        if let Some(how) = veil.impairment(rules) {
            let fact = format!(
                "{} is {how} impaired; the table rolls for that",
                viewer.name()
            );
            why.note(rules.cite_setting(&rules.veils.impairment), fact);
        }
    }

    fn explain_shelter(&self, look: &Look<'_>) -> Reason {
        let rules = self.rules;
        let cite = rules.cite(Rule::Hiding);
        match look.shelter {
            Some(Shelter::Cover) => cite.because("cover allows a Stealth check"),
            Some(Shelter::Concealment) => {
                let is_in_good_light = look.line.light.level > LightLevel::Normal;
                cite.source_if(is_in_good_light, Source::Ruling)
                    .because("concealment allows a Stealth check")
            }
            Some(Shelter::Creature(id)) => hiding::explain_behind(rules, self.by_id(id).name()),
            None => hiding::explain_none(rules, look.view),
        }
    }

    fn verdict_on_look(
        &self,
        viewer: &Combatant,
        target: &Combatant,
        look: &Look<'_>,
        stealth_size: i32,
    ) -> Verdict {
        let rules = self.rules;
        let [looker, other] = [viewer.name(), target.name()];
        let cause = look
            .view
            .veil
            .map(|veil| veil.in_words(rules, looker, other));
        let is_hidden = look.cover == Cover::Total || look.view.total().is_some();
        let mut verdict = Verdict::new(match cause {
            _ if look.cover == Cover::Total => format!("{looker} cannot see {other}: total cover."),
            Some(cause) if is_hidden => format!("{looker} cannot see {other}: {cause}."),
            Some(cause) => format!("{looker} sees {other}, with concealment: {cause}."),
            None => format!("{looker} sees {other}."),
        });
        if let Some(sense) = look.view.sense.filter(|_| is_hidden) {
            verdict.note(format!(
                "{} tells where {other} is.",
                capitalized(&sense.to_string())
            ));
        }
        if let Some(how) = look.view.veil.and_then(|veil| veil.impairment(rules)) {
            verdict.note(format!("{looker} is {how} impaired."));
        }
        verdict.note(match look.shelter {
            None => format!("{other} cannot hide from {looker}."),
            Some(_) if stealth_size == 0 => format!("{other} can hide."),
            Some(_) => format!("{other} can hide, at {stealth_size:+} for its size."),
        });
        verdict
    }
}
