//! From printed values to a creature.

use super::entry::{Entry, Field, Notes};
use super::notation::after;
use super::{
    areas, attack_reach, body, figures, listed_attacks, maneuvers, on_hit, printed_attacks, senses,
    size_line, speed, traits,
};
use crate::encounter::Creature;
use crate::error::Error;
use crate::grid::Square;
use crate::import::limits;
use crate::import::roster::{LEFT_OUT, Roster};
use crate::import::warnings::quoted;
use crate::rules::{DamageReduction, RuleSet, Rules};
use crate::units::Size;

/// Holds the chart that printed figures were worked out with.
pub(super) struct Converter(&'static RuleSet);

impl Converter {
    pub fn new() -> Self {
        Self(RuleSet::stock(Rules::Pf1, crate::rules::Game::Own))
    }

    /// Adds the entry's creature, if it is wanted and can be read.
    pub fn add(&self, entry: &Entry, roster: &mut Roster) -> Result<(), Error> {
        let Some(name) = roster.offer(entry.get(Field::Name).unwrap_or_default())? else {
            return Ok(());
        };
        roster.count_picked(entry.bytes())?;
        match self.creature(&mut Notes {
            entry,
            name: &name,
            warnings: &mut roster.warnings,
        }) {
            Ok(creature) => return roster.add(creature, &entry.place),
            Err(cause) if name.is_empty() => roster.warnings.at(LEFT_OUT, &entry.place, &cause),
            Err(cause) => roster
                .warnings
                .at(LEFT_OUT, &entry.place, &format!("{name}: {cause}")),
        }
        Ok(())
    }

    fn creature(&self, notes: &mut Notes) -> Result<Creature, String> {
        if notes.name.is_empty() {
            return Err("it has no name".into());
        }
        if let Some(value) = notes.entry.overlong() {
            return Err(format!(
                "{} is past the limit of {} characters",
                quoted(value),
                limits::VALUE_BYTES
            ));
        }
        if notes.entry.attacks.len() > limits::WEAPONS {
            return Err(format!(
                "it is past the limit of {} listed attacks",
                limits::WEAPONS
            ));
        }
        let size = notes.entry.get(Field::Size).ok_or("it has no size")?;
        let size = size_line::size(size).map_or_else(
            || size.parse::<Size>().map_err(|error| error.to_string()),
            Ok,
        )?;
        let chart = self.0.size(size);
        let mut creature = Creature::new(notes.name, size, Square::default());
        creature.side = notes.entry.side.map(str::to_owned);
        for (what, about) in &notes.entry.remarks {
            notes.warn(what, Field::Name, about);
        }
        let (natural, exceptions) = body::measure(&mut creature, chart, notes);
        creature.height = body::height(creature.shape, notes);
        speed::read(&mut creature, notes);
        figures::read_armor(&mut creature, *chart.attack, notes);
        creature.dex_modifier = figures::dex_modifier(notes);
        let is_untrippable = maneuvers::read(&mut creature, *chart.maneuver, notes);
        creature.senses = senses::read(notes);
        creature.effects.clone_from(&notes.entry.effects);
        creature.dr = damage_reduction(notes);
        printed_attacks::read(&mut creature, *chart.attack, notes);
        creature
            .attacks
            .extend(listed_attacks::read(*chart.attack, natural, notes));
        creature.traits = traits::read(notes.entry, is_untrippable);
        areas::read(&mut creature.areas, notes);
        attack_reach::extend(&mut creature.attacks, &exceptions, notes);
        attack_reach::equip(&mut creature, natural, chart, notes);
        on_hit::read(&mut creature, notes);
        Ok(creature)
    }
}

fn damage_reduction(notes: &mut Notes) -> Option<DamageReduction> {
    let among_qualities = || {
        let mut qualities = notes
            .entry
            .get(Field::Qualities)?
            .split([',', ';'])
            .map(str::trim);
        let text = qualities.find_map(|quality| {
            after(quality, "damage reduction").or_else(|| after(quality, "DR "))
        })?;
        Some((Field::Qualities, text))
    };
    let (field, text) = notes
        .entry
        .get(Field::Dr)
        .map(|text| (Field::Dr, text))
        .or_else(among_qualities)?;
    let reduction = text
        .split(';')
        .next()?
        .trim_matches([' ', ',', '.'])
        .parse()
        .ok();
    if reduction.is_none() {
        notes.warn(
            "damage reduction could not be read, and is left out",
            field,
            text,
        );
    }
    reduction.filter(|reduction| *reduction != DamageReduction::from(0))
}
