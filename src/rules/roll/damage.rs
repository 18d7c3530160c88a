//! What a hit deals: the least damage, what a swarm or a ghost lets through, reduction, and then scaling by size.

use derive_more::Display;

use super::reduction::DamageReduction;
use super::size::is_behemoth;
use crate::rules::settings::settings;
use crate::rules::{Cite, Clause, Combatant, Reason, Rule, RuleSet, Source, Why};
use crate::units::damage_type::Nature;
use crate::units::{Damage, Dice, Ratio, Size, Spread};

settings! {
    struct DamageSettings {
        /// what each size of difference multiplies or divides damage by
        damage_factor: i32 = Kind::MULTIPLIER, DamageScale;
        /// the nonlethal damage of a hit whose penalties leave less
        least_damage: i32 = Kind::Number(0, 100), Damage;
        /// the least that scaling leaves of damage that beat reduction
        minimum_damage: i32 = Kind::Number(0, 100), DamageScale;
        /// types of damage that are energy, besides Pathfinder's
        energy_types: Vec<String> = Kind::Words, Damage;
    }
}

/// What happens to physical damage between one attacker and one target.
pub(crate) struct DamageRule<'a> {
    rules: &'a RuleSet,
    sizes: (Size, Size),
    reduction: Option<&'a DamageReduction>,
    swarm: bool,
    /// The target is incorporeal, and the attacker is not.
    bodiless: bool,
    /// Water drags on the attack.
    dragged: bool,
    /// The multiplier, as a fraction.
    scale: (u64, u64),
}

#[derive(Display)]
enum Fact {
    #[display("physical damage {scale}: the target is {} size{} {}", gap.abs(), if gap.abs() == 1 { "" } else { "s" }, if *gap > 0 { "larger" } else { "smaller" })]
    Scale { scale: String, gap: i32 },
    #[display("scaling leaves at least {_0} of what beats reduction")]
    Minimum(i32),
    #[display("a hit deals at least {_0} nonlethal, before reduction")]
    Least(i32),
    #[display("DR {_0} comes off physical damage first")]
    Reduction(DamageReduction),
    #[display("{rolled} physical - DR {reduction} = {left}")]
    Reduced {
        rolled: i64,
        reduction: DamageReduction,
        left: u64,
    },
    #[display("{left} {scale} = {dealt}{note}")]
    Scaled {
        left: u64,
        scale: String,
        dealt: u64,
        note: &'static str,
    },
    #[display("{rolled} physical, with no reduction or scaling")]
    Plain { rolled: u64 },
    #[display("{amount} {kind} is not physical, so it is neither reduced nor scaled")]
    Other { amount: u64, kind: String },
}

/// What tells two [`DamageRule`]s of one rule set apart.
pub(crate) type DamageKey = (Size, Size, u16, bool, bool);

/// How much of one type of damage a target takes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Share {
    Nothing,
    Half,
    All,
}

fn not_below_zero(amount: i64) -> u64 {
    amount.max(0) as u64
}

impl<'a> DamageRule<'a> {
    pub fn new(
        rules: &'a RuleSet,
        attacker: Size,
        target: Size,
        reduction: Option<&'a DamageReduction>,
    ) -> Self {
        let factor = (*rules.damage.damage_factor).max(1) as u64;
        let gap = target.above(attacker);
        let scale = (
            factor.pow((-gap).max(0) as u32),
            factor.pow(gap.max(0) as u32),
        );
        Self {
            rules,
            sizes: (attacker, target),
            reduction: reduction.filter(|reduction| reduction.amount > 0),
            swarm: false,
            bodiless: false,
            dragged: false,
            scale,
        }
    }

    pub fn between(
        rules: &'a RuleSet,
        attacker: &Combatant,
        target: &Combatant,
        reduction: Option<&'a DamageReduction>,
    ) -> Self {
        let bodiless = target.status.abilities.bodiless && !attacker.status.abilities.bodiless;
        Self {
            swarm: target.is_swarm(),
            bodiless,
            ..Self::new(rules, attacker.body.size, target.body.size, reduction)
        }
    }

    pub fn dragged_if(self, dragged: bool) -> Self {
        Self { dragged, ..self }
    }

    pub fn key(&self) -> DamageKey {
        (
            self.sizes.0,
            self.sizes.1,
            self.reduction.map_or(0, |it| it.amount),
            self.swarm,
            self.bodiless,
        )
    }

    fn share(&self, nature: Nature) -> Share {
        match nature {
            Nature::Physical { .. } if self.swarm && self.sizes.1 < Size::Tiny => Share::Nothing,
            Nature::Physical { magic: false, .. } if self.bodiless => Share::Nothing,
            Nature::Physical { edged: true, .. } if self.swarm => Share::Half,
            Nature::Physical { .. } if self.dragged => Share::Half,
            Nature::Energy { force: true } => Share::All,
            _ if self.bodiless => Share::Half,
            _ => Share::All,
        }
    }

    /// The physical parts of which the target takes this share, and the least that they come to.
    fn parts(&self, damage: &Damage, share: Share) -> (Dice, i64) {
        let is_first = damage
            .natures()
            .find(|it| it.is_physical())
            .is_some_and(|it| self.share(it) == share);
        let least = if is_first {
            (*self.rules.damage.least_damage).into()
        } else {
            0
        };
        (
            damage.sum_of(|it| it.is_physical() && self.share(it) == share),
            least,
        )
    }

    /// The most physical damage that one hit brings to bear, before reduction.
    pub fn highest_physical(&self, damage: &Damage) -> i64 {
        let [(half, least_halved), (all, least)] =
            [Share::Half, Share::All].map(|share| self.parts(damage, share));
        (half.highest().max(least_halved) / 2 + all.highest()).max(least)
    }

    /// What a part that is not physical deals.
    fn other(&self, kind: &str, rolled: i64) -> u64 {
        not_below_zero(rolled)
            / if self.share(Nature::of(Some(kind))) == Share::Half {
                2
            } else {
                1
            }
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
        not_below_zero(
            rolled
                - self
                    .reduction
                    .map_or(0, |reduction| reduction.amount.into()),
        )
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
        let others: u64 = damage
            .others()
            .iter()
            .map(|(kind, dice)| self.other(kind, dice.highest()))
            .sum();
        self.physical(self.highest_physical(damage)) + others
    }

    /// The mean of one hit, with the rules applied to each roll.
    pub fn mean(&self, damage: &Damage) -> Ratio {
        let [(half, least_halved), (all, least)] =
            [Share::Half, Share::All].map(|share| self.parts(damage, share));
        let spread = Spread::of(&half)
            .map(|rolled| rolled.max(least_halved) / 2)
            .plus(&all);
        let physical = spread.mean(|rolled| self.physical(rolled.max(least)));
        let other =
            |(kind, dice): &(&str, Dice)| Spread::of(dice).mean(|rolled| self.other(kind, rolled));
        damage
            .others()
            .iter()
            .map(other)
            .fold(physical, |sum, mean| sum.plus(&mean))
    }

    /// The mean of an attack that has this chance to hit, with its working.
    pub fn mean_of_an_attack(&self, damage: &Damage, hit: &Ratio, why: &mut Why) -> Ratio {
        let of_a_hit = self.mean(damage);
        let mean = of_a_hit.times(hit);
        why.note(
            self.rules.cite(Rule::Odds),
            format!("{damage} deals {of_a_hit} on average, or {mean} for each attack made"),
        );
        mean
    }

    /// Why the target takes less than all of some damage, if it does.
    pub fn resistance(&self) -> Option<Reason> {
        let swarm = self.rules.cite(Rule::Swarm).source(Source::Pathfinder);
        Some(match (self.bodiless, self.swarm) {
            (true, _) => self.rules.cite(Rule::Incorporeal).because(
                "an incorporeal target takes no physical damage, or half if it is magic; half of energy; and all of force",
            ),
            (_, true) if self.sizes.1 < Size::Tiny => swarm.because("a Fine or Diminutive swarm takes no physical damage"),
            (_, true) => swarm.because("a Tiny swarm takes half of damage that is only slashing or piercing"),
            _ => return None,
        })
    }

    /// Notes what happens to `damage` before reduction.
    fn explain_parts(&self, damage: Option<&Damage>, why: &mut Why) {
        let least = &self.rules.damage.least_damage;
        if let Some(damage) = damage {
            let is_physical = damage.natures().any(Nature::is_physical);
            if is_physical
                && (least.house || damage.sum_of(Nature::is_physical).lowest() < (**least).into())
                && least.present
            {
                why.note(self.rules.cite_setting(least), Fact::Least(**least));
            }
            for (kind, _) in damage
                .others()
                .into_iter()
                .filter(|(kind, _)| Nature::of(Some(kind)) == Nature::Unknown)
            {
                let energy = &self.rules.damage.energy_types;
                if energy
                    .iter()
                    .any(|it| kind.split(' ').any(|word| word == it))
                {
                    why.note(self.rules.cite_setting(energy), format!("{kind} is energy"));
                    continue;
                }
                let cite = self.rules.cite(Rule::Damage).source(Source::Ruling);
                why.warn(
                    cite,
                    format!(
                        "\"{kind}\" is no known type of damage, so it is taken as not physical"
                    ),
                );
            }
        }
        why.extend(self.resistance());
        if self.dragged {
            why.note(
                self.rules.cite(Rule::Water),
                "a swing in deep water deals half its physical damage",
            );
        }
    }

    /// Only the wheel's text says how reduction is applied.
    fn reduction_cite(&self) -> Cite {
        self.rules
            .cite(Rule::DamageScale)
            .ruling_if(!self.rules.damage.damage_factor.present)
    }

    pub fn scale_cite(&self) -> Cite {
        let cite = self.reduction_cite();
        let (attacker, target) = self.sizes;
        let house = self.rules.damage.damage_factor.house && attacker != target;
        cite.ruling_if(is_behemoth(self.rules, attacker, target))
            .house_if(house)
    }

    /// Notes what will happen to a roll of `damage`, which may not be known.
    pub fn explain(&self, damage: Option<&Damage>, why: &mut Why) {
        self.explain_parts(damage, why);
        if let Some(reduction) = self.reduction {
            why.note(self.reduction_cite(), Fact::Reduction(reduction.clone()));
        }
        let cite = self.scale_cite();
        if let Some(scale) = self
            .scale()
            .or_else(|| (cite.source == Source::House).then(|| "x 1".to_owned()))
        {
            why.note(
                cite,
                Fact::Scale {
                    scale,
                    gap: self.sizes.1.above(self.sizes.0),
                },
            );
        }
        let minimum = &self.rules.damage.minimum_damage;
        if **minimum > 0 && self.scale.1 > 1 {
            why.note(self.rules.cite_setting(minimum), Fact::Minimum(**minimum));
        }
    }

    /// The damage dealt by a total that has been rolled.
    pub fn dealt(&self, total: &Damage, why: &mut Why) -> u64 {
        let cite = self.reduction_cite();
        self.explain_parts(Some(total), why);
        let rolled = self.highest_physical(total);
        let left = self.reduced(rolled);
        let mut dealt = self.physical(rolled);
        if let Some(reduction) = self.reduction {
            why.note(
                cite,
                Fact::Reduced {
                    rolled,
                    reduction: reduction.clone(),
                    left,
                },
            );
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
            why.note(
                cite,
                Fact::Scaled {
                    left,
                    scale,
                    dealt,
                    note,
                },
            );
        } else if self.reduction.is_none() && left > 0 {
            why.note(self.scale_cite(), Fact::Plain { rolled: left });
        }
        for (kind, dice) in total.others() {
            let amount = self.other(kind, dice.modifier);
            why.note(
                self.rules
                    .cite_clause(Rule::DamageScale, Clause::EnergyIgnoresReduction),
                Fact::Other {
                    amount,
                    kind: kind.to_owned(),
                },
            );
            dealt += amount;
        }
        dealt
    }
}
