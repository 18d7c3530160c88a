//! Damage reduction, then scaling by size.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use derive_more::Display;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::size::is_behemoth;
use crate::error::{Error, printable};
use crate::rules::settings::settings;
use crate::rules::{Cite, Rule, RuleSet, Source, Why};
use crate::units::keyword::{number_or_text, shortened};
use crate::units::{Damage, Ratio, Size};

settings! {
    struct DamageSettings {
        /// what each size of difference multiplies or divides damage by
        damage_factor: i32 = Kind::MULTIPLIER, DamageScale;
        /// the least that scaling leaves of damage that beat reduction
        minimum_damage: i32 = Kind::Number(0, 100), DamageScale;
    }
}

/// Damage reduction: `5`, or `"5/silver"`. What overcomes it is shown, and left to the table to apply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DamageReduction {
    amount: u16,
    unless: Option<String>,
}

impl From<u16> for DamageReduction {
    fn from(amount: u16) -> Self {
        Self { amount, unless: None }
    }
}

impl FromStr for DamageReduction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (amount, unless) = text.split_once('/').unwrap_or((text, ""));
        let amount = amount.to_lowercase().trim().trim_start_matches("dr").trim().parse().map_err(|_| {
            Error::new(format!("`{}` is not damage reduction; write it like 5 or \"5/silver\"", shortened(text)))
        })?;
        Ok(Self { amount, unless: Some(printable(unless).trim().to_owned()).filter(|unless| !unless.is_empty()) })
    }
}

impl fmt::Display for DamageReduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.amount)?;
        self.unless.iter().try_for_each(|unless| write!(f, "/{unless}"))
    }
}

impl Serialize for DamageReduction {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.unless.is_some() { to.collect_str(self) } else { to.serialize_u16(self.amount) }
    }
}

impl<'de> Deserialize<'de> for DamageReduction {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        number_or_text(from)?.parse().map_err(de::Error::custom)
    }
}

impl JsonSchema for DamageReduction {
    fn schema_name() -> Cow<'static, str> {
        "DamageReduction".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["integer", "string"], "description": "A number, or text such as \"5/silver\"." })
    }
}

/// What happens to physical damage between one attacker and one target.
pub(crate) struct DamageRule<'a> {
    rules: &'a RuleSet,
    sizes: (Size, Size),
    reduction: Option<&'a DamageReduction>,
    /// The multiplier, as a fraction.
    scale: (u64, u64),
}

#[derive(Display)]
enum Fact {
    #[display("physical damage {scale}: the target is {} size{} {}", gap.abs(), if gap.abs() == 1 { "" } else { "s" }, if *gap > 0 { "larger" } else { "smaller" })]
    Scale { scale: String, gap: i32 },
    #[display("scaling leaves at least {_0} of what beats reduction")]
    Minimum(i32),
    #[display("DR {_0} comes off physical damage first")]
    Reduction(DamageReduction),
    #[display("{rolled} physical - DR {reduction} = {left}")]
    Reduced { rolled: i64, reduction: DamageReduction, left: u64 },
    #[display("{left} {scale} = {dealt}{note}")]
    Scaled { left: u64, scale: String, dealt: u64, note: &'static str },
    #[display("{rolled} physical, with no reduction or scaling")]
    Plain { rolled: u64 },
    #[display("{amount} {kind} is not physical, so it is neither reduced nor scaled")]
    Other { amount: u64, kind: String },
}

fn not_below_zero(amount: i64) -> u64 {
    amount.max(0) as u64
}

impl<'a> DamageRule<'a> {
    pub fn new(rules: &'a RuleSet, attacker: Size, target: Size, reduction: Option<&'a DamageReduction>) -> Self {
        let factor = (*rules.damage.damage_factor).max(1) as u64;
        let gap = target.above(attacker);
        let scale = (factor.pow((-gap).max(0) as u32), factor.pow(gap.max(0) as u32));
        Self { rules, sizes: (attacker, target), reduction: reduction.filter(|reduction| reduction.amount > 0), scale }
    }

    /// Such as `x 1/2`, unless damage is unscaled.
    pub fn scale(&self) -> Option<String> {
        match self.scale {
            (1, 1) => None,
            (times, 1) => Some(format!("x {times}")),
            (_, divisor) => Some(format!("x 1/{divisor}")),
        }
    }

    pub fn multiplies(&self) -> bool {
        self.scale.0 > 1
    }

    pub fn reduced(&self, rolled: i64) -> u64 {
        not_below_zero(rolled - self.reduction.map_or(0, |reduction| reduction.amount.into()))
    }

    fn rounded(&self, left: u64) -> u64 {
        left * self.scale.0 / self.scale.1
    }

    pub fn physical(&self, rolled: i64) -> u64 {
        let left = self.reduced(rolled);
        let minimum = *self.rules.damage.minimum_damage as u64;
        self.rounded(left).max(minimum.min(left))
    }

    /// The most that one hit can deal.
    pub fn most(&self, damage: &Damage) -> u64 {
        let others: u64 = damage.others().iter().map(|(_, dice)| not_below_zero(dice.highest())).sum();
        self.physical(damage.physical().highest()) + others
    }

    /// The mean of one hit, with the rules applied to each roll.
    pub fn mean(&self, damage: &Damage) -> Ratio {
        let physical = damage.physical().mean(|rolled| self.physical(rolled));
        damage.others().iter().fold(physical, |sum, (_, dice)| sum.plus(&dice.mean(not_below_zero)))
    }

    pub fn scale_cite(&self) -> Cite {
        let cite = self.rules.cite(Rule::DamageScale);
        let (attacker, target) = self.sizes;
        let house = self.rules.damage.damage_factor.house && attacker != target;
        cite.ruling_if(is_behemoth(self.rules, attacker, target)).house_if(house)
    }

    /// Notes what will happen to a roll.
    pub fn explain(&self, why: &mut Why) {
        if let Some(reduction) = self.reduction {
            why.note(self.rules.cite(Rule::DamageScale), Fact::Reduction(reduction.clone()));
        }
        let cite = self.scale_cite();
        if let Some(scale) = self.scale().or_else(|| (cite.source == Source::House).then(|| "x 1".to_owned())) {
            why.note(cite, Fact::Scale { scale, gap: self.sizes.1.above(self.sizes.0) });
        }
        let minimum = &self.rules.damage.minimum_damage;
        if **minimum > 0 && self.scale.1 > 1 {
            why.note(self.rules.cite_setting(minimum), Fact::Minimum(**minimum));
        }
    }

    /// The damage dealt by a total that has been rolled.
    pub fn dealt(&self, total: &Damage, why: &mut Why) -> u64 {
        let cite = self.rules.cite(Rule::DamageScale);
        let rolled = total.physical().modifier;
        let (left, mut dealt) = (self.reduced(rolled), self.physical(rolled));
        if let Some(reduction) = self.reduction {
            why.note(cite, Fact::Reduced { rolled, reduction: reduction.clone(), left });
        }
        if let Some(scale) = self.scale() {
            let (source, note) = if dealt > self.rounded(left) {
                (Some(Source::House), ", the minimum")
            } else if !(left * self.scale.0).is_multiple_of(self.scale.1) {
                (Some(Source::Ruling), ", rounded down")
            } else {
                (None, "")
            };
            let cite = source.map_or(self.scale_cite(), |source| self.scale_cite().source(source));
            why.note(cite, Fact::Scaled { left, scale, dealt, note });
        } else if self.reduction.is_none() && left > 0 {
            why.note(self.scale_cite(), Fact::Plain { rolled: left });
        }
        for (kind, dice) in total.others() {
            let amount = not_below_zero(dice.modifier);
            why.note(cite.source(Source::Pathfinder), Fact::Other { amount, kind: kind.to_owned() });
            dealt += amount;
        }
        dealt
    }
}
