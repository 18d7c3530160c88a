//! Who may be in whose space: in passing, and at rest.

use crate::grid::{Area, Square};
use crate::rules::settings::settings;
use crate::rules::{Cite, Combatant, Gait, Reason, Rule, RuleSet, Setting, Source};
use crate::units::Length;
use crate::units::keyword::{Keyword, keywords};
use crate::units::words::count;

settings! {
    struct SharingSettings {
        /// sizes larger a foe must be to move through it
        pass_larger: i32 = Kind::SIZE_GAP, PassThrough;
        /// sizes smaller a foe must be to move through it
        pass_smaller: i32 = Kind::SIZE_GAP, PassThrough;
        /// a creature below Small moves through a foe of any size
        slight_pass_any: bool = Kind::Switch, Occupied;
        /// a creature that can reach no wheel of a foe may step into its space
        closing_in: bool = Kind::Switch, ClosingIn;
        /// a creature may end its move in the space of a foe of another size
        enter_other_size: bool = Kind::Switch, Occupied;
        /// which foes' spaces a 5-ft step may end in: those that a walk may (`usual`), `none`, or `any`
        step_into_foe: StepIn = Kind::Choice(StepIn::WORDS), Occupied;
        /// a creature whose space it could not share ends a push
        creatures_end_pushes: bool = Kind::Switch, Maneuvers;
        /// no diagonal step goes past the corner of a foe that is in the way
        foes_block_corners: bool = Kind::Switch, Occupied;
    }
}

keywords! {
    /// The foes whose spaces a 5-ft step may end in.
    #[derive(Default)]
    pub(crate) enum StepIn: "a rule for stepping into a foe's space" {
        #[default]
        Usual = "usual",
        None = "none",
        Any = "any",
    }
}

/// What lets a creature into a foe's space, to stop there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    /// It is a swarm, or below Small.
    Slight,
    OtherSize,
    /// It can reach no wheel of the foe from outside.
    ClosingIn,
    /// It takes a 5-ft step, in a game where that is enough.
    ByAStep,
}

/// A rider's space is its mount's, which answers for it.
#[inline]
pub(crate) fn takes_up_space(creature: &Combatant) -> bool {
    creature.status.no_obstacle.is_none() && creature.mount.is_none()
}

#[inline]
fn is_a_solid_foe(mover: &Combatant, other: &Combatant) -> bool {
    mover.is_foe_of(other) && !other.is_swarm() && takes_up_space(other)
}

/// Whether only a gap in size could let `mover` through `other`.
#[inline]
pub(crate) fn is_in_the_way(rules: &RuleSet, mover: &Combatant, other: &Combatant) -> bool {
    let passes_any = mover.is_swarm() || (mover.is_slight() && *rules.sharing.slight_pass_any);
    !passes_any && is_a_solid_foe(mover, other)
}

/// The gap in size that passing a foe takes, if it is `gap` sizes larger.
fn gap_needed(rules: &RuleSet, gap: i32) -> &Setting<i32> {
    if gap < 0 {
        &rules.sharing.pass_smaller
    } else {
        &rules.sharing.pass_larger
    }
}

/// Whether `mover` needs Acrobatics to get through `other`.
#[inline]
pub(crate) fn bars(rules: &RuleSet, mover: &Combatant, other: &Combatant) -> bool {
    let gap = other.body.size.above(mover.body.size);
    is_in_the_way(rules, mover, other) && gap.abs() < **gap_needed(rules, gap)
}

#[inline]
fn bars_a_step(rules: &RuleSet, mover: &Combatant, other: &Combatant, gait: Gait) -> bool {
    gait == Gait::Step
        && *rules.sharing.step_into_foe == StepIn::None
        && is_a_solid_foe(mover, other)
}

/// Whether `other` is in the way of a move of this kind. No foe stops a tumble, and even an ally stops a push.
#[inline]
pub(crate) fn stops(rules: &RuleSet, mover: &Combatant, other: &Combatant, gait: Gait) -> bool {
    match gait {
        Gait::Tumble => false,
        Gait::Trample if is_trampled(mover, other) => false,
        Gait::Forced => mover.group != other.group && !may_join(mover, other),
        _ => bars(rules, mover, other) || bars_a_step(rules, mover, other, gait),
    }
}

/// Whether a trample goes over `other`.
pub(crate) fn is_trampled(mover: &Combatant, other: &Combatant) -> bool {
    mover.is_foe_of(other) && other.mount.is_none() && other.body.size < mover.body.size
}

/// Whether a diagonal step past the corner of `other` goes through a space that it could not simply pass.
pub(crate) fn blocks_corner(
    rules: &RuleSet,
    mover: &Combatant,
    other: &Combatant,
    gait: Gait,
) -> bool {
    let is_run_over = gait == Gait::Trample && is_trampled(mover, other);
    *rules.sharing.foes_block_corners && bars(rules, mover, other) && !is_run_over
}

/// One who is inside a foe that stops it may leave, but a larger foe is no short cut: each step must lead outwards.
pub(crate) fn may_move_within(
    rules: &RuleSet,
    mover: &Combatant,
    foe: &Combatant,
    gait: Gait,
    [from, to]: [Area; 2],
) -> bool {
    let space = foe.area();
    let off_centre = |own: Area| {
        let across = own.x + own.right() - space.x - space.right();
        let down = own.y + own.bottom() - space.y - space.bottom();
        across.pow(2) + down.pow(2)
    };
    let leads_out = foe.width <= mover.width || off_centre(to) > off_centre(from);
    leads_out && !bars_a_step(rules, mover, foe, gait)
}

/// Whether `mover` could reach no wheel of a foe from outside its space. `reaches` are the grid reaches of its ready
/// melee attacks against that foe.
pub(crate) fn closes_in(
    rules: &RuleSet,
    mover: &Combatant,
    foe: &Combatant,
    mut reaches: impl Iterator<Item = Length>,
) -> bool {
    *rules.sharing.closing_in && mover.is_foe_of(foe) && reaches.all(|reach| reach == Length::ZERO)
}

/// What lets a move of this kind into the space of `foe`. Unless the mover could pass through, the move ends there.
pub(crate) fn entry(
    rules: &RuleSet,
    mover: &Combatant,
    foe: &Combatant,
    gait: Gait,
    closes_in: impl FnOnce() -> bool,
) -> Option<Entry> {
    let settings = &rules.sharing;
    let needs_a_free_space = matches!(gait, Gait::Forced | Gait::Trample);
    if needs_a_free_space || !mover.is_foe_of(foe) || bars_a_step(rules, mover, foe, gait) {
        None
    } else if gait == Gait::Step && *settings.step_into_foe == StepIn::Any {
        Some(Entry::ByAStep)
    } else if mover.is_slight() {
        Some(Entry::Slight)
    } else if *settings.enter_other_size && mover.body.size != foe.body.size {
        Some(Entry::OtherSize)
    } else {
        closes_in().then_some(Entry::ClosingIn)
    }
}

/// Whether `mover` may be put in the space of `other` with no [`Entry`], crowding aside.
pub(crate) fn may_join(mover: &Combatant, other: &Combatant) -> bool {
    mover.is_slight() || other.is_slight() || !takes_up_space(other)
}

/// Only creatures below Small, and swarms, can be several to a square.
pub(crate) fn is_stacked(creature: &Combatant) -> bool {
    creature.creature.count > 1 && !creature.is_slight()
}

impl Entry {
    pub fn cite(self, rules: &RuleSet) -> Cite {
        match self {
            Self::Slight => rules.cite(Rule::Occupied),
            Self::OtherSize => rules.cite_setting(&rules.sharing.enter_other_size),
            Self::ClosingIn => rules.cite(Rule::ClosingIn),
            Self::ByAStep => rules.cite_setting(&rules.sharing.step_into_foe),
        }
    }

    pub fn explain(self, rules: &RuleSet, foe: &Combatant) -> Reason {
        let foe = foe.name();
        self.cite(rules).because(match self {
            Self::Slight => format!("it is below Small, so it may enter the space of {foe}"),
            Self::OtherSize => format!("{foe} is of another size, so it may enter that space"),
            Self::ClosingIn => format!(
                "it can reach no wheel of {foe} from outside, so it may step into that space and stop"
            ),
            Self::ByAStep => format!("a {} takes it into Close Combat with {foe}", rules.words.step),
        })
    }

    /// Why the move goes no further.
    pub fn explain_halt(self, rules: &RuleSet, foe: &Combatant) -> Reason {
        let foe = foe.name();
        let entering = match self {
            Self::ClosingIn => format!("closing in on {foe}"),
            _ => format!("entering the space of {foe}"),
        };
        let fact = format!("{entering} ends the move; going on through needs Acrobatics");
        self.cite(rules).source(Source::Ruling).because(fact)
    }
}

/// Such as `2 sizes larger`, for a foe that is `gap` sizes larger.
fn sizes_apart(sizes: i32, gap: i32) -> String {
    let way = if gap < 0 { "smaller" } else { "larger" };
    format!("{} {way}", count(sizes, "size"))
}

/// No size page has a rule for passing a smaller foe.
fn cite_passing(rules: &RuleSet, gap: i32) -> Cite {
    let cite = rules.cite(Rule::PassThrough);
    cite.source_if(gap < 0, Source::Pathfinder)
}

/// Why a move of this kind cannot go into the space of `foe` at `to`.
pub(crate) fn explain_stopped(
    rules: &RuleSet,
    mover: &Combatant,
    foe: &Combatant,
    gait: Gait,
    to: Square,
) -> Reason {
    let step = &rules.words.step;
    let step_in = &rules.sharing.step_into_foe;
    let in_the_way = format!("{} is in the way at {to}", foe.name());
    if gait == Gait::Forced {
        return rules.cite(Rule::ForcedMove).because(in_the_way);
    }
    if bars_a_step(rules, mover, foe, gait) {
        let fact = format!("{in_the_way}; a {step} never ends in a foe's space");
        return rules.cite_setting(step_in).because(fact);
    }
    let gap = foe.body.size.above(mover.body.size);
    let needed = gap_needed(rules, gap);
    let sizes = sizes_apart(**needed, gap);
    let mut fact = format!("{in_the_way}; passing needs Acrobatics, or a foe {sizes}");
    if **step_in == StepIn::Any {
        fact = format!("{fact}, but a {step} may enter Close Combat");
    }
    let cite = cite_passing(rules, gap).by(needed);
    cite.house_if(rules.house_changes(|rules| *rules.sharing.step_into_foe == StepIn::Any))
        .house_if(mover.is_slight() && rules.sharing.slight_pass_any.house)
        .because(fact)
}

pub(crate) fn explain_corner(rules: &RuleSet, foe: &Combatant, to: Square) -> Reason {
    let fact = format!("the diagonal to {to} cuts the corner of {}", foe.name());
    rules
        .cite_setting(&rules.sharing.foes_block_corners)
        .because(fact)
}

/// For a foe in the way, if its size lets the mover through.
pub(crate) fn explain_passing(
    rules: &RuleSet,
    mover: &Combatant,
    foe: &Combatant,
) -> Option<Reason> {
    if bars(rules, mover, foe) {
        return None;
    }
    let gap = foe.body.size.above(mover.body.size);
    let is_house = rules.house_changes(|rules| bars(rules, mover, foe));
    let sizes = sizes_apart(gap.abs(), gap);
    let fact = format!("it passes through {}, which is {sizes}", foe.name());
    Some(cite_passing(rules, gap).house_if(is_house).because(fact))
}
