//! What a step goes through: swimming, burrowing, moving unsighted, and ground that a move may not enter.

use super::skill::Skill;
use super::walk::{Footing, Step};
use crate::rules::ground::GroundId;
use crate::rules::ground::water::Stratum;
use crate::rules::settings::settings;
use crate::rules::{Combatant, Gait, Reason, Rule, RuleSet, Source, Why};
use crate::units::Length;
use crate::units::keyword::Keyword;
use crate::units::words::count;

settings! {
    struct MediumSettings {
        /// what swimming with no swim speed multiplies a step's cost by
        swim_multiplier: i32 = Kind::MULTIPLIER, Water;
        /// the skill that swims
        swim_skill: Skill = Kind::Choice(Skill::WORDS), Water;
        /// a creature with a swim speed makes the check too
        swimmers_check: bool = Kind::Switch, Water;
        /// what fog, or a square too dark for the mover, multiplies a step's cost by
        unsighted_multiplier: i32 = Kind::MULTIPLIER, Concealment;
    }
}

/// How a square is entered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Medium {
    /// On foot or on the wing.
    #[default]
    Air,
    /// At a swim speed.
    Swim(GroundId),
    /// Swimming without one.
    Flounder(GroundId),
    Burrow,
}

impl Medium {
    /// `water` is the deep water under any of its space. A swimmer walks until the whole of it is afloat.
    #[inline]
    pub fn of(mover: &Combatant, stratum: Stratum, water: Option<GroundId>) -> Self {
        match water {
            _ if stratum == Stratum::Burrowed => Self::Burrow,
            Some(kind) if mover.swim_speed.is_none() => Self::Flounder(kind),
            Some(kind) if stratum.is_in_water() => Self::Swim(kind),
            _ => Self::Air,
        }
    }

    #[inline]
    pub fn water(self) -> Option<GroundId> {
        match self {
            Self::Swim(kind) | Self::Flounder(kind) => Some(kind),
            Self::Air | Self::Burrow => None,
        }
    }
}

/// Why a move may not enter a square, whatever it would cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Closure {
    Impassable(GroundId),
    /// It has no speed on land.
    Ashore,
    /// It is below the surface, and cannot burrow.
    Bank,
    Unsighted,
    Floundering,
}

/// `stratum` is what the mover would be in there.
#[inline]
pub(crate) fn closure(
    mover: &Combatant,
    gait: Gait,
    footing: &Footing,
    stratum: Stratum,
    aloft: bool,
) -> Option<Closure> {
    let is_dry = footing.medium == Medium::Air && !aloft && !mover.status.abilities.bodiless;
    let flounders = matches!(footing.medium, Medium::Flounder(_));
    let only_swims = mover.speed == Length::ZERO && mover.swim_speed.is_some();
    if mover.stratum == Stratum::Submerged
        && stratum == Stratum::Open
        && !mover.status.abilities.bodiless
    {
        Some(Closure::Bank)
    } else if is_dry && only_swims && gait != Gait::Forced {
        Some(Closure::Ashore)
    } else if flounders && matches!(gait, Gait::Step | Gait::Withdraw) {
        Some(Closure::Floundering)
    } else if footing.unsighted && gait == Gait::Step {
        Some(Closure::Unsighted)
    } else {
        None
    }
}

impl Closure {
    /// It goes after `at 4,7`.
    pub fn explain(self, rules: &RuleSet) -> Reason {
        let step = &rules.words.step;
        let water = rules.cite(Rule::Water);
        match self {
            Self::Impassable(kind) => {
                let ground = rules.ground(kind);
                let fact = format!("there is {ground}, which cannot be entered");
                rules.cite_setting(&ground.row.impassable).because(fact)
            }
            Self::Ashore => water.because("it would be ashore, and it has no speed on land"),
            Self::Bank => water
                .source(Source::Ruling)
                .because("it would be inside the bank; it must surface first"),
            Self::Floundering => water.because(format!(
                "it would be swimming with no swim speed, which allows no {step} or withdrawal"
            )),
            Self::Unsighted => rules
                .cite(Rule::Concealment)
                .because(format!("it cannot see its way, which allows no {step}")),
        }
    }
}

/// What swimming badly and moving unsighted multiply a step's cost by.
#[inline]
pub(crate) fn multiplier(rules: &RuleSet, footing: &Footing) -> u32 {
    let mut times = 1;
    if matches!(footing.medium, Medium::Flounder(_)) {
        times *= *rules.mediums.swim_multiplier;
    }
    if footing.groping {
        times *= *rules.mediums.unsighted_multiplier;
    }
    times as u32
}

/// Why a step can be no part of a charge or a run, if what it goes through is the cause.
#[inline]
pub(crate) fn bars_a_rush(footing: &Footing) -> Option<&'static str> {
    match footing.medium {
        Medium::Burrow => Some("it would be burrowing"),
        Medium::Flounder(_) => Some("it would be swimming with no swim speed"),
        _ => footing.unsighted.then_some("it could not see its way"),
    }
}

/// The first of the steps that takes a check to swim, and the highest DC of them all.
pub(crate) fn swim_check(rules: &RuleSet, steps: &[Step]) -> Option<(usize, i32)> {
    let dc = |step: &Step| match step.footing.medium {
        Medium::Swim(_) if !*rules.mediums.swimmers_check => None,
        medium => Some(*rules.ground(medium.water()?).row.swim_dc),
    };
    let first = steps.iter().position(|step| dc(step).is_some())?;
    Some((first, steps.iter().filter_map(dc).max()?))
}

pub(crate) fn explain(rules: &RuleSet, mover: &Combatant, steps: &[Step], why: &mut Why) {
    let settings = &rules.mediums;
    let those = |applies: fn(&Footing) -> bool| {
        let found = steps.iter().filter(|step| applies(&step.footing)).count();
        (found > 0).then(|| count(found, "step"))
    };
    if let Some(steps) = those(|it| it.groping) {
        let times = &settings.unsighted_multiplier;
        let fact = format!(
            "{steps} where it cannot see its way, at {} times the cost",
            **times
        );
        why.note(rules.cite_setting(times), fact);
    } else if let Some(steps) = those(|it| it.unsighted) {
        let fact = format!("Blind-Fight: {steps} where it cannot see its way, at no more cost");
        why.note(rules.cite(Rule::Traits), fact);
    }
    if let Some(steps) = those(|it| matches!(it.medium, Medium::Flounder(_))) {
        let times = &settings.swim_multiplier;
        let fact = format!(
            "{steps} swimming with no swim speed, at {} times the cost",
            **times
        );
        why.note(rules.cite_setting(times), fact);
    }
    if let Some((steps, speed)) =
        those(|it| matches!(it.medium, Medium::Swim(_))).zip(mover.swim_speed)
    {
        let fact = format!("{steps} at its swim speed of {speed}");
        why.note(rules.cite_setting(&settings.swimmers_check), fact);
    }
    if let Some((steps, speed)) = those(|it| it.medium == Medium::Burrow).zip(mover.burrow_speed) {
        why.note(
            rules.cite(Rule::Burrowing),
            format!("{steps} at its burrow speed of {speed}"),
        );
    }
    if let Some((_, dc)) = swim_check(rules, steps) {
        let eased = if mover.swim_speed.is_some() {
            "at +8 for its swim speed, and it may take 10"
        } else {
            "which is taken to be passed"
        };
        let fact = format!(
            "swimming takes {}, DC {dc}, {eased}",
            settings.swim_skill.check()
        );
        let mut cite = rules.cite_setting(&settings.swim_skill);
        for kind in steps.iter().filter_map(|step| step.footing.medium.water()) {
            cite = cite.by(&rules.ground(kind).row.swim_dc);
        }
        why.note(cite, fact);
    }
}
