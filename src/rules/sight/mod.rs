//! What one creature makes out of another: its senses against the light, the air and the other's conditions.

pub(crate) mod hiding;
pub(crate) mod light;
mod veil;

pub use veil::Concealment;
pub(crate) use veil::{Veil, VeilSettings};

use self::light::Illumination;
use super::creature::LightLevel;
use super::ground::GroundId;
use super::ground::water::Stratum;
use super::settings::settings;
use super::{Combatant, Reason, Rule, RuleSet, Source, Why};
use crate::units::Length;

settings! {
    struct SenseSettings {
        /// tremorsense perceives as blindsight does, and does not only locate
        tremorsense_sees: bool = Kind::Switch, Senses;
        /// blindsense lets a creature move as if it saw
        blindsense_guides: bool = Kind::Switch, Senses;
    }
}

/// How much of the way between two creatures is through fog.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Haze {
    pub kind: GroundId,
    /// No line between them misses it.
    pub on_every_line: bool,
}

/// The facts of one creature's look at another, walls aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sightline {
    pub distance: Length,
    /// In the target's brightest square, for the viewer's eyes.
    pub light: Illumination,
    pub haze: Option<Haze>,
    /// What the ground, or in some games the shadow on the way, does to hide it.
    pub screen: Option<Veil>,
    /// The viewer's, and the target's.
    pub strata: [Stratum; 2],
    /// Neither is off the floor.
    pub both_grounded: bool,
}

impl Sightline {
    /// Side by side, by day.
    pub const CLEAR: Self = Self {
        distance: Length::ZERO,
        light: Illumination::NORMAL,
        haze: None,
        screen: None,
        strata: [Stratum::Open; 2],
        both_grounded: true,
    };
}

/// A sense that needs no eyes, and has found its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub(crate) enum Sense {
    #[display("blindsight")]
    Blindsight,
    #[display("blindsense")]
    Blindsense,
    #[display("tremorsense")]
    Tremorsense,
}

/// What comes of a look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct View {
    pub concealment: Concealment,
    /// What makes the most hits miss. Concealment does not stack.
    pub veil: Option<Veil>,
    pub sense: Option<Sense>,
}

#[inline]
fn within(range: Option<Length>, distance: Length) -> bool {
    range.is_some_and(|range| range > Length::ZERO && distance <= range)
}

/// Whether tremorsense finds the target. It alone needs no line of effect.
pub(crate) fn feels(viewer: &Combatant, target: Option<&Combatant>, line: &Sightline) -> bool {
    if !within(viewer.creature.senses.tremorsense, line.distance)
        || target.is_some_and(|it| it.status.abilities.bodiless)
    {
        return false;
    }
    match line.strata.map(Stratum::is_in_water) {
        [true, true] => viewer.swim_speed.is_some(),
        [false, false] => line.both_grounded,
        _ => false,
    }
}

/// Whether it has no [`Sense`] that finds what it does not see.
pub(crate) fn has_only_eyes(viewer: &Combatant) -> bool {
    let senses = &viewer.creature.senses;
    [senses.blindsight, senses.blindsense, senses.tremorsense] == [None; 3]
}

fn sense(viewer: &Combatant, target: Option<&Combatant>, line: &Sightline) -> Option<Sense> {
    let senses = &viewer.creature.senses;
    if within(senses.blindsight, line.distance) {
        Some(Sense::Blindsight)
    } else if feels(viewer, target, line) {
        Some(Sense::Tremorsense)
    } else {
        within(senses.blindsense, line.distance).then_some(Sense::Blindsense)
    }
}

impl Sense {
    /// Whether it does as well as eyes in good light.
    fn is_as_sight(self, rules: &RuleSet) -> bool {
        self == Self::Blindsight || (self == Self::Tremorsense && *rules.senses.tremorsense_sees)
    }

    pub fn explain(self, rules: &RuleSet, target: &str) -> Reason {
        let mut cite = rules.cite(Rule::Senses);
        if self == Self::Tremorsense {
            cite = rules.cite_setting(&rules.senses.tremorsense_sees);
        }
        cite.because(if self.is_as_sight(rules) {
            format!("{self} finds {target}, whatever hides it from the eye")
        } else {
            format!("{self} tells where {target} is, and no more")
        })
    }
}

/// `target` is `None` for anyone with no condition.
pub(crate) fn view(
    rules: &RuleSet,
    viewer: &Combatant,
    target: Option<&Combatant>,
    line: &Sightline,
) -> View {
    let mut view = View {
        sense: sense(viewer, target, line),
        ..View::default()
    };
    if view.sense.is_some_and(|sense| sense.is_as_sight(rules)) {
        return view;
    }
    let senses = &viewer.creature.senses;
    match light::as_seen(senses, line.light, line.distance) {
        LightLevel::Dark => view.add(rules, Veil::Dark),
        LightLevel::Dim => view.add(rules, Veil::Dim),
        LightLevel::Normal | LightLevel::Bright => {}
    }
    if let Some(Haze {
        kind,
        on_every_line,
    }) = line.haze
    {
        let is_thick = on_every_line && line.distance > *rules.ground(kind).row.visibility;
        view.add(rules, Veil::Fog { kind, is_thick });
    }
    if let Some(veil) = line.screen {
        view.add(rules, veil);
    }
    if let Some(cause) = viewer.status.sightless {
        view.add(rules, Veil::Blind(cause));
    }
    for (cause, _) in viewer.status.cells(rules, |row| &row.own_miss_chance) {
        view.add(rules, Veil::Blind(cause));
    }
    if let Some(target) = target {
        view.add_conditions_of(rules, target, senses.see_invisible, line.strata[1]);
    }
    view
}

impl View {
    fn add(&mut self, rules: &RuleSet, veil: Veil) {
        let weight = |veil: Veil| (**veil.miss_chance(rules), veil.degree(rules));
        self.concealment = self.concealment.max(veil.degree(rules));
        if self.veil.is_none_or(|known| weight(veil) >= weight(known)) {
            self.veil = Some(veil);
        }
    }

    fn add_conditions_of(
        &mut self,
        rules: &RuleSet,
        target: &Combatant,
        sees_invisible: bool,
        stratum: Stratum,
    ) {
        for (cause, _) in target.status.cells(rules, |row| &row.miss_chance) {
            if !*cause.row(rules).unseen {
                self.add(rules, Veil::Condition(cause));
            }
        }
        match target.status.unseen {
            Some(_) if sees_invisible => {}
            Some(cause) if stratum == Stratum::Submerged => self.add(rules, Veil::Bubble(cause)),
            Some(cause) => self.add(rules, Veil::Condition(cause)),
            None => {}
        }
    }

    /// What keeps the target out of sight altogether, if anything does.
    #[inline]
    pub fn total(self) -> Option<Veil> {
        self.veil.filter(|_| self.concealment == Concealment::Total)
    }
}

/// Notes the light where the target is, and the senses that make a difference.
pub(crate) fn explain(
    rules: &RuleSet,
    viewer: &Combatant,
    target: &Combatant,
    line: &Sightline,
    why: &mut Why,
) {
    let senses = &viewer.creature.senses;
    let name = target.name();
    let seen = view(rules, viewer, Some(target), line);
    why.extend(light::explain(
        rules,
        senses,
        line.light,
        line.distance,
        name,
    ));
    why.extend(seen.sense.map(|sense| sense.explain(rules, name)));
    if let Some(condition) = target.status.unseen.filter(|_| senses.see_invisible) {
        let fact = format!(
            "{name} is {condition}, but {} sees the invisible",
            viewer.name()
        );
        why.note(rules.cite(Rule::Senses), fact);
    }
    if let Some(Veil::Condition(condition)) = seen.veil
        && seen.concealment == Concealment::Partial
        && within(senses.darkvision, line.distance)
    {
        let fact = format!(
            "darkvision pierces shadow, which is the map's `light`, and not being {condition}"
        );
        why.note(rules.cite(Rule::Senses).source(Source::Ruling), fact);
    }
}

/// Whether it moves as if it saw, in any light or fog.
#[inline]
pub(crate) fn needs_no_eyes_to_move(rules: &RuleSet, mover: &Combatant) -> bool {
    let senses = &mover.creature.senses;
    let has = |range| within(range, Length::ZERO);
    has(senses.blindsight)
        || (has(senses.blindsense) && *rules.senses.blindsense_guides)
        || (has(senses.tremorsense) && *rules.senses.tremorsense_sees)
}

/// Whether its own square is too dark for it.
#[inline]
pub(crate) fn is_too_dark(creature: &Combatant, light: Illumination) -> bool {
    light::as_seen(&creature.creature.senses, light, Length::ZERO) == LightLevel::Dark
}
