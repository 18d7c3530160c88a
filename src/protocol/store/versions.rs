//! Which versions of an encounter are kept, and which are offered back. Every list here has the newest first.

use derive_more::Display;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Offer;

const MOST_ROUTINE: usize = 20;
const MOST_SET_ASIDE: usize = 100;
const MINUTE: u64 = 60_000;

/// How a version came to be.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[display(rename_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum VersionKind {
    /// The page saved it.
    Page,
    /// Something else saved it.
    Outside,
    /// It has work of the page's that a later save dropped.
    Replaced,
    /// The page could not save it.
    Unsaved,
    /// Something else saved it at the very moment that the page did.
    Crossed,
    /// Its offer has ended, or a restored version took its place.
    Kept,
}

impl VersionKind {
    /// Whether it is simply a state that the encounter has been through.
    fn is_routine(self) -> bool {
        matches!(self, Self::Page | Self::Outside)
    }

    /// Whether it has work that the encounter lacks, of which the user has not been told.
    pub fn is_offered(self) -> bool {
        matches!(self, Self::Replaced | Self::Unsaved | Self::Crossed)
    }
}

/// One kept state of an encounter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Version {
    /// Milliseconds since 1970. No two versions of an encounter have the same.
    pub time: u64,
    /// How it came to be.
    pub kind: VersionKind,
}

/// The version to add. It is the newest even if the clock has gone back.
pub fn next(versions: &[Version], kind: VersionKind, now: u64) -> Version {
    let earliest = versions.first().map_or(0, |it| it.time.saturating_add(1));
    Version {
        time: now.max(earliest),
        kind,
    }
}

/// What the encounter held when its store last looked.
pub fn head(versions: &[Version]) -> Option<Version> {
    versions.iter().copied().find(|it| it.kind.is_routine())
}

/// The latest version that has all of the page's work: the head, unless that dropped some which is still on offer.
pub fn last_whole(versions: &[Version]) -> Option<Version> {
    for &version in versions {
        match version.kind {
            VersionKind::Replaced => return Some(version),
            VersionKind::Page | VersionKind::Kept => break,
            VersionKind::Outside | VersionKind::Unsaved | VersionKind::Crossed => {}
        }
    }
    head(versions)
}

/// The versions to remove after one is added. The page's stay a minute apart, and an offer outlasts what is only kept.
pub fn surplus(versions: &[Version]) -> Vec<Version> {
    let (mut routine, mut set_aside): (Vec<Version>, Vec<Version>) =
        versions.iter().partition(|it| it.kind.is_routine());
    let mut surplus = Vec::new();
    if let [newest, between, older, ..] = routine[..]
        && newest.kind == VersionKind::Page
        && between.kind == VersionKind::Page
        && newest.time - older.time < MINUTE
    {
        surplus.push(routine.remove(1));
    }
    surplus.extend(routine.iter().skip(MOST_ROUTINE));
    set_aside.sort_by_key(|it| !it.kind.is_offered());
    surplus.extend(set_aside.iter().skip(MOST_SET_ASIDE));
    surplus
}

/// What one encounter has on offer.
pub fn offers(versions: &[Version], id: &str, file: &str) -> Vec<Offer> {
    let mut offers = Vec::new();
    for &version in versions {
        if version.kind.is_offered() {
            offers.push(Offer {
                id: id.to_owned(),
                file: file.to_owned(),
                version,
            });
        }
    }
    offers
}

/// The offers that end when the one of `time` is dismissed.
pub fn dismissed(versions: &[Version], time: u64) -> Vec<Version> {
    let mut ended = versions.to_vec();
    ended.retain(|it| it.kind.is_offered() && it.time <= time);
    ended
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add(versions: &mut Vec<Version>, kind: VersionKind, now: u64) {
        versions.insert(0, next(versions, kind, now));
        let surplus = surplus(versions);
        versions.retain(|it| !surplus.contains(it));
    }

    #[test]
    fn an_hour_of_saves_leaves_twenty_that_reach_back_a_quarter_of_it() {
        let mut versions = Vec::new();
        for second in 0..=3_600 {
            add(&mut versions, VersionKind::Page, second * 1_000);
        }
        assert_eq!(versions.len(), 20);
        assert_eq!(versions[0].time, 60 * MINUTE);
        assert!(versions[19].time < 45 * MINUTE);
    }

    #[test]
    fn an_offer_outlasts_newer_versions_that_are_only_kept() {
        let mut versions = Vec::new();
        add(&mut versions, VersionKind::Unsaved, 0);
        for _ in 0..150 {
            add(&mut versions, VersionKind::Kept, 0);
        }
        assert_eq!(versions.len(), 100);
        assert_eq!(versions[99].kind, VersionKind::Unsaved);
    }
}
