//! Answers about an encounter. Each gathers facts from the scene, asks the rules, and words what they say.

mod area;
mod attack;
mod movement;
mod position;
mod prep;
mod scene;
mod search;
mod sight;
#[cfg(test)]
mod tests;
mod turn;
mod verdict;

use std::sync::Arc;

pub use area::{AreaAnswer, AreaQuestion, Caught, Escape, Toward};
pub use attack::{
    AttackAnswer, AttackQuestion, ChargeAnswer, ChargeQuestion, DamageDealt, ManeuverAnswer,
    ManeuverQuestion, ManeuverRoll, Remedy, RemedyKind, Target,
};
pub use movement::{
    MoveAnswer, MoveQuestion, Provocation, RangeAnswer, RangeQuestion, Reachable, SkillCheck,
};
pub(crate) use position::Findings;
pub use position::{
    CheckAnswer, Danger, DangerAnswer, DangerQuestion, DistanceAnswer, DistanceQuestion, Finding,
    Fit, FitsAnswer, FitsQuestion, ThreatAnswer, ThreatQuestion, ThreatenedAnswer,
    ThreatenedQuestion, Token,
};
pub use prep::{
    ApproachAnswer, ApproachQuestion, Matchup, MatchupsAnswer, MatchupsQuestion, Place, RuleEntry,
    RuleKey, RulesAnswer, RulesQuestion, SizeAnswer, SizeQuestion, SizeRow,
};
pub(crate) use prep::{Card, CardPanel, CardRow, CardView, Section, Span, Standing};

pub use scene::Flank;
use scene::{Inquiry, Scene, Terrain};
pub use sight::{
    Lit, SceneryAnswer, SightAnswer, SightQuestion, ViewAnswer, ViewQuestion, ZoneKind, ZoneShape,
};
pub use turn::{SetQuestion, TurnAnswer, TurnQuestion};
pub use verdict::Verdict;

use crate::encounter::{Edit, Encounter};
use crate::error::Error;
use crate::grid::{Budget, Stop};
use crate::rules::{Combatant, Reason, RuleSet};

/// The steps of work that one question may take: a second or two.
const MOST_WORK: i64 = 200_000_000;

/// Answers questions about one encounter. Building it indexes the map, so keep it for as long as the encounter stands.
///
/// ```
/// use armspan::{AttackQuestion, Creature, Referee, Rules, Setup, Size};
///
/// let encounter = Setup::new(Rules::Chart)
///     .creature(Creature::new("Pip", Size::Small, [3, 5]))
///     .creature(Creature::new("Ogre", Size::Large, [5, 5]))
///     .validate()?;
/// let referee = Referee::new(encounter);
/// assert!(referee.attack(&AttackQuestion::new("Ogre", "Pip"))?.can_attack);
/// assert!(!referee.attack(&AttackQuestion::new("Pip", "Ogre"))?.can_attack);
/// # Ok::<(), armspan::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Referee {
    encounter: Encounter,
    terrain: Arc<Terrain>,
    scene: Arc<Scene>,
    /// The budget of each question.
    most_work: i64,
    stop: Option<Stop>,
}

impl Referee {
    /// A referee for `encounter`.
    pub fn new(encounter: Encounter) -> Self {
        let terrain = Arc::new(Terrain::new(&encounter.map, &encounter.ruleset));
        Self {
            scene: Arc::new(Scene::new(&terrain, &encounter)),
            terrain,
            encounter,
            most_work: MOST_WORK,
            stop: None,
        }
    }

    /// A referee for a later state of the encounter. If [`Edit`](crate::Edit)s left the map alone, its index is shared.
    /// If they only drew walls and opened or closed doors, it is copied and mended.
    #[must_use]
    pub fn after(&self, encounter: Encounter) -> Self {
        let mut next = self.clone();
        next.follow(encounter);
        next
    }

    /// A copy whose questions end once `stop` is set, as they do at the limit of work.
    pub(crate) fn until(&self, stop: Stop) -> Self {
        Self {
            stop: Some(stop),
            ..self.clone()
        }
    }

    /// [`after`](Self::after), with no copy.
    pub(crate) fn follow(&mut self, encounter: Encounter) {
        let Some(strokes) = encounter.map.since(&self.encounter.map) else {
            return *self = Self::new(encounter);
        };
        if !Arc::ptr_eq(&encounter.ruleset, &self.encounter.ruleset) {
            return *self = Self::new(encounter);
        }
        let budget = Budget::new(i64::MAX);
        let changed: Vec<_> = strokes
            .into_iter()
            .map(|it| Arc::make_mut(&mut self.terrain).redraw(it, &budget))
            .collect();
        if changed
            .iter()
            .any(|&area| self.terrain.zones.depend_on_walls_in(area))
        {
            return *self = Self::new(encounter);
        }
        let outlasts = |&area| {
            self.scene
                .outlasts(area, &self.terrain, &encounter.ruleset, &budget)
        };
        let stays = changed.iter().all(outlasts);
        let replaced = encounter
            .creatures
            .replaced_since(&self.encounter.creatures);
        let is_mended = match replaced.filter(|_| stays).as_deref() {
            Some([]) => true,
            Some(&[place]) => {
                Arc::make_mut(&mut self.scene).replace(place, &self.terrain, &encounter)
            }
            _ => false,
        };
        if !is_mended {
            self.scene = Arc::new(Scene::new(&self.terrain, &encounter));
        }
        self.encounter = encounter;
    }

    /// The encounter that the answers are about.
    pub fn encounter(&self) -> &Encounter {
        &self.encounter
    }

    fn inquiry(&self) -> Inquiry<'_> {
        let budget = Budget::new(self.most_work).until(self.stop.clone());
        Inquiry::new(&self.encounter, &self.terrain, &self.scene, budget)
    }

    /// The house rules without each of which `answer` would come out otherwise.
    fn deciding_house_rules<T: PartialEq>(
        &self,
        answer: impl Fn(&Self) -> Result<T, Error>,
    ) -> Vec<Reason> {
        if self.rules().without_house().is_none() {
            return Vec::new();
        }
        let with_all = answer(self).ok();
        let decides = |key: &str| -> Result<bool, Error> {
            let key = key.to_owned();
            let without = self.encounter.edited(Edit::House { key, value: None })?;
            Ok(answer(&Self::new(without)).ok() != with_all)
        };
        let deciding = self
            .rules()
            .house_reasons(|entry| decides(&entry.key).unwrap_or(false));
        deciding.collect()
    }

    pub(crate) fn rules(&self) -> &RuleSet {
        &self.encounter.ruleset
    }

    pub(crate) fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    pub(crate) fn combatants(&self) -> &[Combatant] {
        &self.scene.combatants
    }

    pub(crate) fn combatant(&self, name: &str) -> Result<&Combatant, Error> {
        self.inquiry().named(name)
    }
}
