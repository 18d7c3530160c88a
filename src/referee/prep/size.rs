//! The size chart under the rules in force.

use derive_more::Display;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::referee::{Referee, Verdict};
use crate::rules::movement::crowding;
use crate::rules::roll::size::{SizeSettings, gives_modifiers};
use crate::rules::{Body, Cite, Entry, Reason, Rule, RuleSet, Weapon, Why};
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
        Self {
            size: Some(size),
            shape: None,
        }
    }
}

/// One row of the size chart, or all of them.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SizeAnswer {
    /// The answer in words.
    #[serde(flatten)]
    pub verdict: Verdict,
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
}

fn row(rules: &RuleSet, size: Size, shape: Option<Shape>, why: &mut Why) -> SizeRow {
    let body = Body::plain(size, shape);
    let SizeSettings {
        attack,
        maneuver,
        stealth,
        fly,
        space,
        per_square,
        ..
    } = rules.size(size);
    why.note(
        rules.cite_setting(space),
        Fact::Space {
            space: body.space(rules),
            width: body.width(rules),
        },
    );
    let columns = [attack, maneuver, stealth, fly];
    let [attack, maneuver, stealth, fly] = columns.map(|setting| **setting);
    let row = SizeRow {
        size,
        shape: body.shape(),
        space_ft: body.space(rules),
        reach_ft: rules.reach(&body, &Weapon::default(), why).length,
        attack,
        ac: attack,
        maneuver,
        maneuver_defense: maneuver,
        stealth,
        fly,
        per_square: crowding::capacity(rules, size, false),
        per_square_flying: crowding::capacity(rules, size, true),
    };
    if gives_modifiers(rules) {
        why.note(
            columns
                .into_iter()
                .fold(rules.cite(Rule::SizeChart), Cite::by),
            Fact::Modifiers(row),
        );
    }
    if size < Size::Small {
        why.note(
            rules.cite_setting(per_square).by(&rules.crowding.air_layer),
            Fact::Crowding(row),
        );
    }
    row
}

impl Referee {
    /// The figures of one size, or the whole chart, under the rules in force.
    pub fn size(&self, question: &SizeQuestion) -> SizeAnswer {
        let rules = self.rules();
        let name = self.encounter.rules();
        let mut why = Why::new();
        let one = question
            .size
            .map(|size| row(rules, size, question.shape, &mut why));
        if !gives_modifiers(rules) {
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
            return SizeAnswer {
                verdict: Verdict::new(verdict),
                row: one,
                sizes: vec![row],
                reasons: why.reasons(),
            };
        }
        let mut sizes = Vec::new();
        for &size in Size::ALL {
            let [first, long] = [question.shape, Some(Shape::Long)]
                .map(|shape| row(rules, size, shape, &mut Why::silent()));
            sizes.push(first);
            sizes.extend(
                (question.shape.is_none() && long.reach_ft != first.reach_ft).then_some(long),
            );
        }
        if gives_modifiers(rules) {
            why.note(rules.cite(Rule::SizeChart), Fact::Chart);
        }
        let in_chart = |Entry { key, .. }: &Entry| {
            key.starts_with("sizes.") || ["air_layer", "default_height"].contains(&&**key)
        };
        why.extend(rules.house_reasons(in_chart));
        SizeAnswer {
            verdict: Verdict::new(format!("The sizes under `{name}`.")),
            row: None,
            sizes,
            reasons: why.reasons(),
        }
    }
}
