//! One question being answered.

use std::cell::{Cell, RefCell};

use super::lighting::Shining;
use super::{Scene, Terrain};
use crate::encounter::Encounter;
use crate::error::Error;
use crate::grid::{Area, Block, Buckets, Budget, Square};
use crate::rules::{Combatant, Placed, Position, Reason, RuleSet, Source, Why};

/// The scene, the work that a question may still do on it, and whether a house rule has had a part.
pub(in crate::referee) struct Inquiry<'a> {
    pub encounter: &'a Encounter,
    pub rules: &'a RuleSet,
    pub terrain: &'a Terrain,
    pub combatants: &'a [Combatant],
    pub budget: Budget,
    scene: &'a Scene,
    house_had_a_part: Cell<bool>,
    /// A group that is taken to be off the board.
    absent: Cell<Option<u32>>,
    /// A group that is taken to be elsewhere than it is.
    supposed: Cell<Option<(u32, Position)>>,
    pub(super) shining: RefCell<Shining>,
}

impl<'a> Inquiry<'a> {
    pub fn new(
        encounter: &'a Encounter,
        terrain: &'a Terrain,
        scene: &'a Scene,
        budget: Budget,
    ) -> Self {
        let rules = &*encounter.ruleset;
        let combatants = &scene.combatants[..];
        Self {
            encounter,
            rules,
            terrain,
            combatants,
            budget,
            scene,
            house_had_a_part: false.into(),
            absent: None.into(),
            supposed: None.into(),
            shining: RefCell::default(),
        }
    }

    /// Asks a rule about facts that the working will not show, such as a foe that a route went round.
    #[inline]
    pub fn ask<T: PartialEq>(&self, rule: impl Fn(&RuleSet) -> T) -> T {
        self.credit_house_if(|| self.rules.house_changes(&rule));
        rule(self.rules)
    }

    #[inline]
    pub(super) fn credit_house_if(&self, had_a_part: impl FnOnce() -> bool) {
        if self.rules.without_house().is_some() && !self.house_had_a_part.get() {
            self.house_had_a_part.set(had_a_part());
        }
    }

    /// The working. If a house rule had a part that no line of it shows, those in force are added.
    pub fn reasons(&self, why: Why) -> Vec<Reason> {
        let mut reasons = why.reasons();
        if self.hides_a_house_rule(&reasons) {
            reasons.extend(self.rules.house_reasons(|_| true));
        }
        reasons
    }

    /// Whether a house rule had a part that none of these lines shows.
    pub fn hides_a_house_rule(&self, reasons: &[Reason]) -> bool {
        self.house_had_a_part.get() && reasons.iter().all(|reason| reason.source != Source::House)
    }

    /// The result of a task for which a creature, with its mount or riders, is off the board.
    pub fn without<T>(&self, absent: &Combatant, task: impl FnOnce() -> T) -> T {
        let before = self.absent.replace(Some(absent.group));
        let result = task();
        self.absent.set(before);
        result
    }

    #[inline]
    fn is_there(&self, combatant: &Combatant) -> bool {
        self.absent.get() != Some(combatant.group)
    }

    /// Those who carry a light.
    pub(super) fn bearers(&self) -> &'a [u32] {
        &self.scene.bearers
    }

    pub fn by_id(&self, id: u32) -> &'a Combatant {
        &self.combatants[id as usize]
    }

    /// The one that moves when this one does: its mount, or itself.
    pub fn carrier<'b>(&self, combatant: &'b Combatant) -> &'b Combatant
    where
        'a: 'b,
    {
        if combatant.mount.is_some() {
            self.by_id(combatant.group)
        } else {
            combatant
        }
    }

    pub fn named(&self, name: &str) -> Result<&'a Combatant, Error> {
        let found = &self.combatants[self.encounter.index_of(name)?];
        self.credit_house_if(|| found.house_area(self.rules, self.terrain).is_some());
        Ok(found)
    }

    /// Two different creatures.
    pub fn pair(&self, first: &str, second: &str) -> Result<[&'a Combatant; 2], Error> {
        let pair = [self.named(first)?, self.named(second)?];
        if pair[0].id == pair[1].id {
            return Err(Error::new(format!(
                "{} is named twice; name two different creatures",
                pair[0].name()
            )));
        }
        Ok(pair)
    }

    pub fn on_map(&self, square: Square) -> Result<(), Error> {
        let Area { width, height, .. } = self.terrain.extent;
        if self.terrain.extent.holds(square) {
            return Ok(());
        }
        Err(Error::new(format!(
            "{square} is off the map, which runs from 0,0 to {},{}",
            width - 1,
            height - 1
        )))
    }

    /// Those with a square in `area`. One may come more than once.
    #[inline]
    pub fn touching(&self, area: Area) -> impl Iterator<Item = &'a Combatant> {
        self.credit_house_if(|| {
            self.scene
                .house_area
                .is_some_and(|house| house.overlaps(area))
        });
        self.around(area)
    }

    /// The same for a look that only steers a search, and so gives no house rule a part.
    #[inline]
    pub fn around(&self, area: Area) -> impl Iterator<Item = &'a Combatant> {
        let near = self
            .scene
            .index
            .near(area, &self.budget)
            .flatten()
            .map(|&id| self.by_id(id));
        near.filter(move |it| it.area().overlaps(area) && self.is_there(it))
    }

    /// The others whose cubes overlap `block`, but for its own mount or riders. One may come more than once.
    #[inline]
    pub fn sharing(
        &self,
        combatant: &Combatant,
        block: Block,
    ) -> impl Iterator<Item = &'a Combatant> {
        let group = combatant.group;
        let is_burrowed = combatant.is_burrowed();
        self.touching(block.area).filter(move |other| {
            other.group != group
                && other.is_burrowed() == is_burrowed
                && other.position.block.shares_height_with(block)
        })
    }

    /// Those with a square in `area` that pass `keep`, each once, in the encounter's order.
    pub fn gather(&self, area: Area, keep: impl Fn(&Combatant) -> bool) -> Vec<&'a Combatant> {
        self.in_order(self.touching(area).filter(|it| keep(it)))
    }

    /// Asks as if this one, and its mount or riders, had gone to where it is being tried.
    pub fn supposing<T>(&self, moved: Placed<'_>, ask: impl FnOnce() -> T) -> T {
        let before = self
            .supposed
            .replace(Some((moved.combatant.group, moved.position)));
        let answer = ask();
        self.supposed.set(before);
        answer
    }

    /// As [`Self::touching`], with each where it is supposed to be.
    #[inline]
    pub fn bystanders(&self, area: Area) -> impl Iterator<Item = Placed<'a>> {
        let supposed = self.supposed.get();
        let group = supposed.map(|(group, _)| group);
        let staying = self
            .touching(area)
            .filter(move |it| Some(it.group) != group);
        let moved = supposed.map(|(group, position)| self.by_id(group).at(position));
        let moved =
            moved.filter(|it| it.block().area.overlaps(area) && self.is_there(it.combatant));
        staying.map(Combatant::placed).chain(moved)
    }

    /// As [`Self::gather`], for those that might reach a square of `area`.
    #[inline]
    pub fn in_range_of(&self, area: Area, keep: impl Fn(&Combatant) -> bool) -> Vec<&'a Combatant> {
        let zones = self
            .scene
            .zones
            .get_or_init(|| Buckets::of_areas(self.combatants.iter().map(|it| (it.id, it.zone()))));
        let near = zones
            .near(area, &self.budget)
            .flatten()
            .map(|&id| self.by_id(id));
        self.in_order(near.filter(|it| it.zone().overlaps(area) && self.is_there(it) && keep(it)))
    }

    #[inline]
    fn in_order(&self, found: impl Iterator<Item = &'a Combatant>) -> Vec<&'a Combatant> {
        let mut found: Vec<&Combatant> = found.collect();
        self.budget.charge(4 * found.len());
        found.sort_unstable_by_key(|it| it.id);
        found.dedup_by_key(|it| it.id);
        found
    }
}
