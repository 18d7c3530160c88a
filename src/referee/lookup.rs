//! Questions about the rules themselves: the size chart, a rule set's keys, and one rule explained.

use derive_more::Display;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Referee;
use crate::error::Error;
use crate::rules::{
    Body, HouseValue, Reason, Rule, RuleSet, Rules, Setting, Source, Weapon, Why, crowding, describe_key,
};
use crate::units::keyword::unknown;
use crate::units::{Length, Shape, Size};

/// What does a size mean?
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SizeQuestion {
    /// One size, or none for the whole chart.
    pub size: Option<Size>,
    /// One shape. By default tall for one size, and both for the whole chart.
    pub shape: Option<Shape>,
}

impl SizeQuestion {
    /// One size, tall.
    pub fn new(size: Size) -> Self {
        Self { size: Some(size), shape: None }
    }
}

/// One row of the size chart, or all of them.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SizeAnswer {
    /// The answer in a sentence.
    pub verdict: String,
    /// The row, if one size was asked for. In JSON its keys stand at the top level.
    #[serde(flatten)]
    pub row: Option<SizeRow>,
    /// Every row that was asked for.
    pub sizes: Vec<SizeRow>,
    /// The working.
    pub reasons: Vec<Reason>,
}

/// The figures of one size and shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SizeRow {
    /// The size.
    pub size: Size,
    /// The shape.
    pub shape: Shape,
    /// Its space.
    pub space_ft: Length,
    /// Its natural reach; under `wheel`, the base reach of a creature with no height given.
    pub reach_ft: Length,
    /// The modifier to attack rolls.
    pub attack: i32,
    /// The modifier to AC.
    pub ac: i32,
    /// The modifier to maneuvers.
    pub maneuver: i32,
    /// The modifier to saves against maneuvers.
    pub maneuver_defense: i32,
    /// The modifier to Stealth.
    pub stealth: i32,
    /// The modifier to Fly.
    pub fly: i32,
    /// How many fit in a square.
    pub per_square: i32,
    /// How many fit in a square if they fly.
    pub per_square_flying: i32,
}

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
    /// The answer in a sentence.
    pub verdict: String,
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
    /// Its section of the manual, as Markdown.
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

#[derive(Display)]
enum Fact {
    #[display("space {space}: {width} x {width} squares")]
    Space { space: Length, width: i32 },
    #[display("{:+} to attack and AC; {:+} to maneuvers and saves against them; {:+} to Stealth; {:+} to Fly", _0.attack, _0.maneuver, _0.stealth, _0.fly)]
    Modifiers(SizeRow),
    #[display("one modifier goes to attack and AC, and a separate one to maneuvers")]
    Chart,
    #[display("size gives no flat modifiers here: advantage and scaled damage take their place")]
    NoModifiers,
    #[display("{} fit in a square, or {} if they fly", _0.per_square, _0.per_square_flying)]
    Crowding(SizeRow),
    #[display("house rule: {key} = {value}")]
    House { key: String, value: HouseValue },
}

fn row(rules: &RuleSet, size: Size, shape: Option<Shape>, why: &mut Why) -> SizeRow {
    let body = Body::plain(size, shape);
    why.note(
        rules.cite(Rule::Space).by(&rules.space[size]),
        Fact::Space { space: body.space(rules), width: body.width(rules) },
    );
    let columns = rules
        .chart()
        .map(|chart| [&chart.attack, &chart.maneuver, &chart.stealth, &chart.fly].map(|column| column[size]));
    let columns: [Setting<i32>; 4] = columns.unwrap_or_default();
    let [attack, maneuver, stealth, fly] = columns.map(|setting| *setting);
    let row = SizeRow {
        size,
        shape: body.shape(),
        space_ft: body.space(rules),
        reach_ft: rules.span(&body, &Weapon::default(), why).reach,
        attack,
        ac: attack,
        maneuver,
        maneuver_defense: maneuver,
        stealth,
        fly,
        per_square: crowding::capacity(rules, size, false),
        per_square_flying: crowding::capacity(rules, size, true),
    };
    if rules.chart().is_some() {
        why.note(columns.iter().fold(rules.cite(Rule::SizeChart), crate::rules::Cite::by), Fact::Modifiers(row));
    }
    if size < Size::Small {
        why.note(rules.cite(Rule::Crowding).by(&rules.per_square[size]).by(&rules.air_layer), Fact::Crowding(row));
    }
    row
}

impl Referee {
    /// Every house rule in force, for an answer that is about too much to say which of them mattered.
    pub(crate) fn house_reasons(&self) -> Vec<Reason> {
        let (rules, mut why) = (self.rules(), Why::new());
        if rules.settings.iter().any(|(_, setting)| setting.house) {
            note_house(rules, &keys(rules, |_| true), &mut why);
        }
        why.reasons()
    }

    /// The figures of one size, or the whole chart, under the rules in force.
    pub fn size(&self, question: &SizeQuestion) -> SizeAnswer {
        let (rules, name, mut why) = (self.rules(), self.encounter.rules(), Why::new());
        let one = question.size.map(|size| row(rules, size, question.shape, &mut why));
        if rules.wheel().is_some() {
            why.note(rules.cite(Rule::SizeAdvantage), Fact::NoModifiers);
        }
        if let Some(row) = one {
            let verdict = format!(
                "{} ({}) under `{name}`: space {}, reach {}.",
                row.size.title(),
                row.shape,
                row.space_ft,
                row.reach_ft
            );
            return SizeAnswer { verdict, row: one, sizes: vec![row], reasons: why.reasons() };
        }
        let mut sizes = Vec::new();
        for &size in Size::ALL {
            let [first, long] =
                [question.shape, Some(Shape::Long)].map(|shape| row(rules, size, shape, &mut Why::silent()));
            sizes.push(first);
            sizes.extend((question.shape.is_none() && long.reach_ft != first.reach_ft).then_some(long));
        }
        if rules.chart().is_some() {
            why.note(rules.cite(Rule::SizeChart), Fact::Chart);
        }
        let in_chart =
            |key: &RuleKey| key.key.starts_with("sizes.") || ["air_layer", "default_height"].contains(&&*key.key);
        note_house(rules, &keys(rules, in_chart), &mut why);
        SizeAnswer { verdict: format!("The sizes under `{name}`."), row: None, sizes, reasons: why.reasons() }
    }

    /// The keys and values of a rule set, or one rule explained.
    ///
    /// # Errors
    /// If the question names neither a rule set nor a rule.
    pub fn explain(&self, question: &RulesQuestion) -> Result<RulesAnswer, Error> {
        let about = question.about.as_deref().unwrap_or(self.encounter.rules().word());
        let (name, rule) = match (about.parse::<Rules>(), about.parse::<Rule>()) {
            (Ok(name), _) => (name, None),
            (_, Ok(rule)) => (self.encounter.rules(), Some(rule)),
            _ => {
                let known = Rules::ALL.iter().map(|rules| rules.word()).chain(Rule::ALL.iter().map(|rule| rule.word()));
                return Err(Error::from(unknown(about, "a rule set or a rule", known)));
            }
        };
        let encounter = self.encounter.edited(crate::encounter::Edit::Rules { rules: name })?;
        let keys = keys(&encounter.ruleset, |key| rule.is_none_or(|rule| key.rule == rule));
        let mut why = Why::new();
        note_house(&encounter.ruleset, &keys, &mut why);
        let verdict = match rule {
            Some(rule) => format!("{rule} ({})", rule.source()),
            None => format!("The switches and numbers of `{name}`."),
        };
        let rule =
            rule.map(|id| RuleEntry { id, source: id.source(), text: id.explanation(), html: id.explanation_html() });
        Ok(RulesAnswer { verdict, rules: name, rule, keys, reasons: why.reasons() })
    }
}

fn keys(rules: &RuleSet, keep: impl Fn(&RuleKey) -> bool) -> Vec<RuleKey> {
    let describe = |(key, setting): (&str, &Setting<HouseValue>)| {
        let about = describe_key(key);
        RuleKey {
            key: key.to_owned(),
            value: setting.value.clone(),
            house: setting.house,
            rule: about.rule,
            help: about.help.to_owned(),
            choices: about.choices().iter().map(|&choice| choice.to_owned()).collect(),
        }
    };
    rules.settings.iter().map(describe).filter(keep).collect()
}

fn note_house(rules: &RuleSet, keys: &[RuleKey], why: &mut Why) {
    for RuleKey { key, value, rule, .. } in keys.iter().filter(|key| key.house).cloned() {
        why.note(rules.cite(rule).source(Source::House), Fact::House { key, value });
    }
}
