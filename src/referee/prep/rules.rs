//! A rule set's keys, and one rule explained.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::referee::{Referee, Verdict};
use crate::rules::{Entry, HouseValue, Reason, Rule, Rules, Source, manual};
use crate::units::keyword::unknown;

/// What are the rules in force, or what does one rule say?
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RulesQuestion {
    /// A rule set's name or a rule's id. By default, the rule set in force.
    pub about: Option<String>,
}

/// A rule set's keys, or one rule and the keys that bear on it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RulesAnswer {
    /// The answer in words.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The rule set that the keys are from.
    pub rules: Rules,
    /// The rule, if one was asked for.
    pub rule: Option<RuleEntry>,
    /// The keys that a house rule can change.
    pub keys: Vec<RuleKey>,
    /// The house rules in force among those keys.
    pub reasons: Vec<Reason>,
}

/// One rule, explained.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RuleEntry {
    /// Its id.
    pub id: Rule,
    /// Its source.
    pub source: Source,
    /// Its section of the manual as the game in force has it, in Markdown.
    pub text: String,
    /// The same as HTML, without links. It holds nothing that a user wrote.
    pub html: String,
}

/// One switch or number of a rule set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RuleKey {
    /// As it is written under `[house]`.
    pub key: String,
    /// The value in force.
    pub value: HouseValue,
    /// Whether a house rule set that value.
    pub house: bool,
    /// The rule that it bears on.
    pub rule: Rule,
    /// What it means.
    pub help: String,
    /// The words that it may hold, if it is a choice.
    pub choices: Vec<String>,
}

impl Referee {
    /// The keys and values of a rule set, or one rule explained.
    ///
    /// # Errors
    /// If the question names neither a rule set nor a rule.
    pub fn explain(&self, question: &RulesQuestion) -> Result<RulesAnswer, Error> {
        let about = question
            .about
            .as_deref()
            .unwrap_or(self.encounter.rules().word());
        let (name, rule) = match (about.parse::<Rules>(), about.parse::<Rule>()) {
            (Ok(name), _) => (name, None),
            (_, Ok(rule)) => (self.encounter.rules(), Some(rule)),
            _ => {
                let known = Rules::ALL
                    .iter()
                    .map(|rules| rules.word())
                    .chain(Rule::ALL.iter().map(|rule| rule.word()));
                return Err(Error::from(unknown(about, "a rule set or a rule", known)));
            }
        };
        let encounter = self
            .encounter
            .edited(crate::encounter::Edit::Rules { rules: name })?;
        let bears = |entry: &Entry| rule.is_none_or(|rule| entry.setting.rule == rule);
        let keys = encounter
            .ruleset
            .entries
            .iter()
            .filter(|entry| bears(entry))
            .map(describe)
            .collect();
        let reasons = encounter.ruleset.house_reasons(bears).collect();
        let verdict = match rule {
            Some(rule) => format!("{rule} ({})", encounter.ruleset.cite(rule).source),
            None => format!(
                "The switches and numbers of `{name}`, in {}.",
                encounter.ruleset.game_name
            ),
        };
        let rule = rule.map(|id| {
            let text = encounter.ruleset.explanation(id);
            RuleEntry {
                id,
                source: encounter.ruleset.cite(id).source,
                html: manual::as_html(&text),
                text,
            }
        });
        Ok(RulesAnswer {
            verdict: Verdict::new(verdict),
            rules: name,
            rule,
            keys,
            reasons,
        })
    }
}

fn describe(
    entry @ Entry {
        key, setting, help, ..
    }: &Entry,
) -> RuleKey {
    RuleKey {
        key: key.clone(),
        value: HouseValue::clone(setting),
        house: setting.house,
        rule: setting.rule,
        help: (*help).to_owned(),
        choices: entry
            .choices()
            .iter()
            .map(|&choice| choice.to_owned())
            .collect(),
    }
}
