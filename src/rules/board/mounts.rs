//! Riders and their mounts.

use crate::rules::settings::settings;
use crate::rules::{Profile, Reason, Rule, RuleSet, Source};
use crate::units::Length;
use crate::units::words::count;

settings! {
    struct MountSettings {
        /// sizes larger than its rider that a mount must be
        mount_gap: i32 = Kind::SIZE_GAP, Mounts;
    }
}

/// The rider once it is on the mount: it goes as the mount goes, and where there are wheels it sits a level up.
pub(crate) fn seated(rules: &RuleSet, rider: &Profile, mount: &Profile) -> Profile {
    Profile {
        group: mount.id,
        mount: Some(mount.body.size),
        saddle: rules.level_of(mount.body.size).unwrap_or_default(),
        speed: mount.speed,
        fly_speed: mount.fly_speed,
        climb_speed: mount.climb_speed,
        elevation: mount.elevation,
        ..*rider
    }
}

/// Why `mount` would not carry `rider`. Two with no side are taken to be willing.
pub(crate) fn objection(rules: &RuleSet, rider: &Profile, mount: &Profile) -> Option<Reason> {
    let gap = &rules.mounts.mount_gap;
    let cite = rules.cite(Rule::Mounts).source(Source::Ruling);
    if mount.is_swarm() || rider.is_swarm() {
        Some(cite.because("a swarm neither rides nor is ridden"))
    } else if mount.body.size.above(rider.body.size) < **gap {
        Some(cite.by(gap).because(format!(
            "a mount must be {} larger than its rider",
            count(**gap, "size")
        )))
    } else {
        (rider.side != mount.side).then(|| cite.because("a mount must be on its rider's side"))
    }
}

/// `above` is how far the mount's feet are above the target's.
pub(crate) fn gives_higher_ground(rider: &Profile, target: &Profile, above: Length) -> bool {
    let is_on_foot = target.mount.is_none() && !target.is_in_flight();
    is_on_foot && above >= Length::ZERO && rider.mount.is_some_and(|mount| target.body.size < mount)
}
