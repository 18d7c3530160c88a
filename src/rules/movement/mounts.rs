//! Riders and their mounts.

use crate::grid::Offset;
use crate::rules::settings::settings;
use crate::rules::{Clause, Combatant, Reason, Rule, RuleSet, Source};

use crate::units::words::count;

settings! {
    struct MountSettings {
        /// sizes larger than its rider that a mount must be
        mount_gap: i32 = Kind::SIZE_GAP, Mounts;
        /// when a mount moves, its rider provokes nothing
        only_mount_provokes: bool = Kind::Switch, Mounts;
    }
}

/// The rider once it is on the mount. It fills the mount's space and goes as the mount goes, and where there are wheels
/// it sits a level up.
pub(crate) fn seated(rules: &RuleSet, rider: &Combatant, mount: &Combatant) -> Combatant {
    let mut seated = rider.clone();
    seated.group = mount.id;
    seated.mount = Some(mount.body.size);
    seated.saddle = rules.level_of(mount.body.size).unwrap_or_default();
    seated.speed = mount.speed;
    seated.fly_speed = mount.fly_speed;
    seated.climb_speed = mount.climb_speed;
    seated.swim_speed = mount.swim_speed;
    seated.burrow_speed = mount.burrow_speed;
    seated.stratum = mount.stratum;
    seated.width = mount.width;
    seated.narrowest = mount.narrowest;
    seated.frame = mount.frame;
    seated.position = mount.position;
    seated.elevation = mount.elevation;
    seated.altitude = mount.altitude;
    seated
}

/// Whether a rider is near enough to get on.
pub(crate) fn is_beside(rider: &Combatant, mount: &Combatant) -> bool {
    Offset::between(rider.position.block, mount.position.block).longest <= 1
}

/// Why `mount` would not carry `rider`. Two with no side are taken to be willing.
pub(crate) fn objection(rules: &RuleSet, rider: &Combatant, mount: &Combatant) -> Option<Reason> {
    let gap = &rules.mounts.mount_gap;
    let cite = rules.cite(Rule::Mounts).source(Source::Ruling);
    if mount.is_swarm() || rider.is_swarm() {
        Some(cite.because("a swarm neither rides nor is ridden"))
    } else if mount.body.size.above(rider.body.size) < **gap {
        let cite = rules.cite_clause(Rule::Mounts, Clause::MountSize);
        Some(cite.by(gap).because(format!(
            "a mount must be {} larger than its rider",
            count(**gap, "size")
        )))
    } else {
        (rider.side != mount.side).then(|| cite.because("a mount must be on its rider's side"))
    }
}

/// The working of a rider's move.
pub(crate) fn explain_ride(rules: &RuleSet, mount: &Combatant) -> Reason {
    let fact = format!("it rides {}, and moves with it at its speed", mount.name());
    let spared = &rules.mounts.only_mount_provokes;
    if **spared {
        let fact = format!("{fact}; only the mount provokes");
        return rules.cite_setting(spared).because(fact);
    }
    rules.cite(Rule::Mounts).by(spared).because(fact)
}
