//! Cover from walls, from low obstacles and from creatures.

use std::ops::Range;

use crate::grid::Budgeted;
use crate::rules::creature::height;
use crate::rules::settings::settings;
use crate::rules::{Combatant, Reason, Rule, RuleSet, Silhouette, Source};
use crate::units::Length;
use crate::units::keyword::keywords;

keywords! {
    /// How well a target is shielded, least first.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Cover: "a degree of cover" {
        /// In the open.
        #[default]
        None = "none",
        /// Behind a creature, in a game where that counts for less.
        Soft = "soft",
        /// More than half of the target shows.
        Partial = "partial",
        /// The usual.
        Cover = "cover",
        /// As behind an arrow slit.
        Improved = "improved",
        /// No attack, no threat and no flank.
        Total = "total",
    }
}

settings! {
    struct CoverSettings {
        /// creatures give cover
        soft_cover: bool = Kind::Switch, Cover;
        /// the degree of cover that a creature gives
        creature_cover: Cover = Kind::Choice(&["cover", "soft"]), Cover;
        /// a target that is more than half in the open has only partial cover
        partial_cover: bool = Kind::Switch, Cover;
        /// a shot may be aimed at any one square of a big target
        shots_pick_a_square: bool = Kind::Switch, Cover;
        /// no one threatens a creature that has cover from it
        cover_ends_threat: bool = Kind::Switch, Cover;
        /// cover that is less than total stops an attack of opportunity
        cover_stops_opportunity: bool = Kind::Switch, Cover;
        /// feet from its target within which a low obstacle gives cover
        low_cover_range: Length = Kind::REACH, LowObstacles;
        /// a low obstacle gives cover only if it is half as high as both creatures' spaces, and within that range of both
        low_cover_by_both: bool = Kind::Switch, LowObstacles;
    }
}

/// Whether a line through this creature's space is spoilt.
#[inline]
pub(crate) fn is_given_by(rules: &RuleSet, creature: &Combatant) -> bool {
    let is_upright = creature.status.no_obstacle.is_none() || creature.status.gives_cover.is_some();
    *rules.cover.soft_cover
        && is_upright
        && !creature.is_slight()
        && creature.mount.is_none()
        && !creature.is_burrowed()
}

/// A friend whose square a creature is moving through gives it no cover.
pub(crate) fn is_given_in_passing(creature: &Combatant, mover: &Combatant) -> bool {
    !creature.is_ally_of(mover)
}

/// Whether a creature with so much cover is still threatened.
pub(crate) fn leaves_a_threat(rules: &RuleSet, cover: Cover) -> bool {
    cover == Cover::None || (cover != Cover::Total && !*rules.cover.cover_ends_threat)
}

/// Whether so much cover keeps an attack of opportunity off.
pub(crate) fn stops_opportunity(rules: &RuleSet, cover: Cover) -> bool {
    !leaves_a_threat(rules, cover) || (cover != Cover::None && *rules.cover.cover_stops_opportunity)
}

/// The lines between two squares or spaces: one from each corner of the attacker's to each of the target's. Each is
/// traced only when it is asked about.
pub(crate) trait Lines {
    type Obstacle;

    /// Whether they are between two squares that touch.
    fn are_adjacent(&self) -> bool;
    fn before_the_top(&self, corner: usize, end: usize) -> Budgeted<Option<Self::Obstacle>>;
    fn before_the_feet(&self, corner: usize, end: usize) -> Budgeted<Option<Self::Obstacle>>;
    /// A creature on any line from one corner.
    fn creature_from(&self, corner: usize) -> Option<Self::Obstacle>;
    fn is_floor(obstacle: &Self::Obstacle) -> bool;
}

const CORNERS: Range<usize> = 0..4;

/// What blocks the first line to the top of the target, if every one is blocked.
fn hider<L: Lines>(lines: &L) -> Budgeted<Option<L::Obstacle>> {
    let mut first = None;
    for corner in CORNERS {
        for end in CORNERS {
            let Some(obstacle) = lines.before_the_top(corner, end)? else {
                return Ok(None);
            };
            first.get_or_insert(obstacle);
        }
    }
    Ok(first)
}

/// The cover on some lines, and what gives it.
pub(crate) fn on_lines<L: Lines>(
    rules: &RuleSet,
    lines: &L,
) -> Budgeted<(Cover, Option<L::Obstacle>)> {
    match hider(lines)? {
        Some(hider) => Ok((Cover::Total, Some(hider))),
        None => short_of_total(rules, lines),
    }
}

/// The same, but total cover may be given as less, which takes a quarter of the lines.
pub(crate) fn any_on_lines<L: Lines>(
    rules: &RuleSet,
    lines: &L,
) -> Budgeted<(Cover, Option<L::Obstacle>)> {
    match short_of_total(rules, lines)? {
        (Cover::None, _) => {
            Ok(hider(lines)?.map_or((Cover::None, None), |it| (Cover::Total, Some(it))))
        }
        some => Ok(some),
    }
}

fn short_of_total<L: Lines>(rules: &RuleSet, lines: &L) -> Budgeted<(Cover, Option<L::Obstacle>)> {
    if lines.are_adjacent() {
        return between_neighbours(lines);
    }
    // The attacker picks a corner. One that only a creature spoils is the best, short of a clear one.
    let mut blocker = None;
    let mut creature = None;
    for corner in CORNERS {
        let mut blockers = CORNERS.map(|end| lines.before_the_feet(corner, end));
        if let Some(found) = blockers.find_map(Result::transpose) {
            blocker.get_or_insert(found?);
            continue;
        }
        creature = lines.creature_from(corner);
        if creature.is_none() {
            return Ok((Cover::None, None));
        }
    }
    Ok(match creature {
        Some(_) => (*rules.cover.creature_cover, creature),
        None => (Cover::Cover, blocker),
    })
}

/// A wall on any line gives cover, and the edge of a floor only if it spoils each corner. No creature does.
fn between_neighbours<L: Lines>(lines: &L) -> Budgeted<(Cover, Option<L::Obstacle>)> {
    let mut floor = None;
    let mut is_spoilt = [false; 4];
    for corner in CORNERS {
        for end in CORNERS {
            let Some(obstacle) = lines.before_the_feet(corner, end)? else {
                continue;
            };
            if !L::is_floor(&obstacle) {
                return Ok((Cover::Cover, Some(obstacle)));
            }
            floor.get_or_insert(obstacle);
            is_spoilt[corner] = true;
        }
    }
    if is_spoilt.contains(&false) {
        Ok((Cover::None, None))
    } else {
        Ok((Cover::Cover, floor))
    }
}

/// Whether a shot's cover is partial, when so many of the target's squares are clear from the best corner.
pub(crate) fn is_partial(rules: &RuleSet, clear: usize, squares: usize) -> bool {
    *rules.cover.partial_cover && 2 * clear > squares
}

/// What the game master's word comes to, in a game that lacks that degree.
pub(crate) fn as_called(rules: &RuleSet, called: Cover) -> Cover {
    match called {
        Cover::Soft => *rules.cover.creature_cover,
        Cover::Partial if !*rules.cover.partial_cover => Cover::Cover,
        other => other,
    }
}

/// A low wall or the edge of a floor that a line passes below the top of.
#[derive(Clone, Copy)]
pub(crate) struct LowObstacle {
    /// Above floor 0.
    pub top: Length,
    /// It is a wall between two adjacent squares.
    pub parts_them: bool,
}

impl LowObstacle {
    /// `distance` gives how far it is from a body.
    pub fn gives_cover(
        self,
        rules: &RuleSet,
        attacker: &Silhouette,
        target: &Silhouette,
        distance: impl Fn(&Silhouette) -> Length,
    ) -> bool {
        let range = *rules.cover.low_cover_range;
        let height = self.top - attacker.feet.min(target.feet);
        let is_by_target = || distance(target) <= range.min(distance(attacker));
        if !*rules.cover.low_cover_by_both {
            return self.parts_them || !height::is_low_to(rules, height, target) || is_by_target();
        }
        let larger_space = Length::squares(attacker.block.cubes.max(target.block.cubes));
        let is_a_full_wall = self.top >= attacker.top().max(target.top());
        is_a_full_wall
            || (height * 2 >= larger_space && is_by_target() && distance(attacker) <= range)
    }
}

/// Says what `obstacle` does.
pub(crate) fn explain(rules: &RuleSet, cover: Cover, obstacle: &str) -> Reason {
    let settings = &rules.cover;
    let cite = rules.cite(Rule::Cover);
    let (also, because) = if *settings.cover_ends_threat {
        (", which also ends any threat", &settings.cover_ends_threat)
    } else if *settings.cover_stops_opportunity {
        (
            ", which also stops attacks of opportunity",
            &settings.cover_stops_opportunity,
        )
    } else {
        ("", &settings.cover_stops_opportunity)
    };
    match cover {
        Cover::Total => cite.because(format!(
            "total cover: {obstacle} is in the way of every line"
        )),
        Cover::Partial => cite
            .source(Source::Ruling)
            .by(&settings.partial_cover)
            .because(format!(
                "partial cover from {obstacle}: more than half of the target's squares are clear"
            )),
        Cover::Soft => rules
            .cite_setting(&settings.creature_cover)
            .because(format!("soft cover from {obstacle}")),
        _ => rules
            .cite_setting(because)
            .because(format!("cover from {obstacle}{also}")),
    }
}

/// That soft cover counts as cover for a threat is a ruling.
pub(crate) fn explain_soft(rules: &RuleSet, cover: Cover) -> Option<Reason> {
    let switch = &rules.cover.cover_ends_threat;
    let cite = rules.cite(Rule::Cover).source(Source::Ruling).by(switch);
    (cover == Cover::Soft && **switch)
        .then(|| cite.because("soft cover ends any threat, as other cover does"))
}

/// Why a creature that is in the way gives no cover.
pub(crate) fn explain_waived(rules: &RuleSet, creature: &Combatant) -> Reason {
    let ruling = rules.cite(Rule::Cover).source(Source::Ruling);
    let (cite, why) = if !*rules.cover.soft_cover {
        (
            rules.cite_setting(&rules.cover.soft_cover),
            "creatures give no cover",
        )
    } else if creature.is_slight() {
        (ruling, "a swarm or a creature below Small gives no cover")
    } else {
        (ruling, "a helpless creature gives no cover")
    };
    cite.because(format!("{} is in the way, but {why}", creature.name()))
}

pub(crate) fn explain_called(rules: &RuleSet, cover: Cover) -> Reason {
    let degree = if cover == Cover::Cover {
        "ordinary"
    } else {
        cover.word()
    };
    rules
        .cite(Rule::Cover)
        .because(format!("the game master calls the cover {degree}"))
}

/// Why a low obstacle that is in the way gives no cover.
pub(crate) fn explain_low(rules: &RuleSet, obstacle: &str) -> Reason {
    let setting = &rules.cover.low_cover_range;
    let by_both = &rules.cover.low_cover_by_both;
    let range = **setting;
    let unless = if **by_both {
        format!(
            "it must be half as high as each one's space, within {range} of each, and no farther from the target than from the attacker"
        )
    } else {
        format!("it covers only a target within {range} of it and no farther than the attacker")
    };
    rules
        .cite_setting(by_both)
        .by(setting)
        .because(format!("{obstacle} is in the way, but it is low: {unless}"))
}
