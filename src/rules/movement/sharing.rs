//! Who may be in whose space: in passing, and at rest.

use derive_more::Display;

use crate::grid::{Area, Square};
use crate::rules::settings::settings;
use crate::rules::{Cite, Combatant, Gait, Reason, RuleSet, Setting, Source};
use crate::units::Length;
use crate::units::words::count;

settings! {
    struct SharingSettings {
        /// sizes larger a foe must be to move through it
        pass_larger: i32 = Kind::SIZE_GAP, PassThrough;
        /// sizes smaller a foe must be to move through it
        pass_smaller: i32 = Kind::SIZE_GAP, PassThrough;
        /// a creature that can reach no wheel of a foe may step into its space
        closing_in: bool = Kind::Switch, ClosingIn;
    }
}

#[derive(Display)]
enum Fact {
    #[display("{foe} is in the way at {to}; passing needs Acrobatics, or a foe {} {}", count(*needed, "size"), way(*gap))]
    Barred {
        foe: String,
        to: Square,
        needed: i32,
        gap: i32,
    },
    #[display("it passes through {foe}, which is {} {}", count(gap.abs(), "size"), way(*gap))]
    Passes { foe: String, gap: i32 },
}

fn way(gap: i32) -> &'static str {
    if gap < 0 { "smaller" } else { "larger" }
}

/// Whether only its size could let `mover` through `other`.
#[inline]
pub(crate) fn is_in_the_way(mover: &Combatant, other: &Combatant) -> bool {
    mover.is_foe_of(other) && !mover.is_slight() && !other.is_swarm() && takes_up_space(other)
}

/// A rider's space is its mount's, which answers for it.
#[inline]
fn takes_up_space(creature: &Combatant) -> bool {
    creature.status.no_obstacle.is_none() && creature.mount.is_none()
}

/// How many sizes larger the foe is, and the gap that passing takes.
fn gap<'a>(rules: &'a RuleSet, mover: &Combatant, foe: &Combatant) -> (i32, &'a Setting<i32>) {
    let gap = foe.body.size.above(mover.body.size);
    (
        gap,
        if gap < 0 {
            &rules.sharing.pass_smaller
        } else {
            &rules.sharing.pass_larger
        },
    )
}

/// Whether `mover` needs Acrobatics to get through `other`.
#[inline]
pub(crate) fn bars(rules: &RuleSet, mover: &Combatant, other: &Combatant) -> bool {
    let (gap, needed) = gap(rules, mover, other);
    is_in_the_way(mover, other) && gap.abs() < **needed
}

/// Whether `other` is in the way of a move of this kind. No foe stops a tumble, and even an ally stops a push.
#[inline]
pub(crate) fn stops(rules: &RuleSet, mover: &Combatant, other: &Combatant, gait: Gait) -> bool {
    match gait {
        Gait::Tumble => false,
        Gait::Forced => mover.group != other.group && !may_join(mover, other),
        _ => bars(rules, mover, other),
    }
}

/// One who is inside a foe that bars it may leave, but a larger foe is no short cut: each step must lead outwards.
pub(crate) fn may_move_within(foe: Area, is_larger: bool, [from, to]: [Area; 2]) -> bool {
    let off_centre = |mine: Area| {
        (mine.x + mine.right() - foe.x - foe.right()).pow(2)
            + (mine.y + mine.bottom() - foe.y - foe.bottom()).pow(2)
    };
    !is_larger || off_centre(to) > off_centre(from)
}

/// Whether `mover` may step into a foe's space because it could reach no wheel from outside. `reaches` are the grid
/// reaches of its ready melee attacks against that foe.
pub(crate) fn closes_in(
    rules: &RuleSet,
    mover: &Combatant,
    foe: &Combatant,
    mut reaches: impl Iterator<Item = Length>,
) -> bool {
    *rules.sharing.closing_in && mover.is_foe_of(foe) && reaches.all(|reach| reach == Length::ZERO)
}

/// Whether `mover` may come to rest in the space of `other`, crowding and closing in aside.
pub(crate) fn may_join(mover: &Combatant, other: &Combatant) -> bool {
    mover.is_slight() || other.is_slight() || !takes_up_space(other)
}

/// Only creatures below Small, and swarms, can be several to a square.
pub(crate) fn is_stacked(creature: &Combatant) -> bool {
    creature.creature.count > 1 && !creature.is_slight()
}

/// The text has no rule for passing a smaller foe.
fn cite(rules: &RuleSet, gap: i32, needed: &Setting<i32>) -> Cite {
    rules
        .cite(needed.rule)
        .source_if(gap < 0, Source::Pathfinder)
}

pub(crate) fn explain_barred(
    rules: &RuleSet,
    mover: &Combatant,
    (foe, name): (&Combatant, &str),
    to: Square,
) -> Reason {
    let (gap, needed) = gap(rules, mover, foe);
    cite(rules, gap, needed).by(needed).because(Fact::Barred {
        foe: name.to_owned(),
        to,
        needed: **needed,
        gap,
    })
}

/// For a foe in the way that size lets the mover through.
pub(crate) fn explain_passing(
    rules: &RuleSet,
    mover: &Combatant,
    (foe, name): (&Combatant, &str),
) -> Option<Reason> {
    let (gap, needed) = gap(rules, mover, foe);
    let cite =
        cite(rules, gap, needed).house_if(rules.house_changes(|rules| bars(rules, mover, foe)));
    (!bars(rules, mover, foe)).then(|| {
        cite.because(Fact::Passes {
            foe: name.to_owned(),
            gap,
        })
    })
}
