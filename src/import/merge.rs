//! Making one encounter of several files and of what is on the table already.

use std::collections::HashSet;
use std::iter::{once, repeat_n};

use super::picks::{self, Copies};
use super::place::FreeSquares;
use super::warnings::Warnings;
use super::{ImportWarning, Imported, Picture};
use crate::encounter::limits::{CREATURES, MAP_SIDE};
use crate::encounter::{Creature, Encounter, Map, Names, Setup};
use crate::error::{Error, Fault, FaultKind};
use crate::grid::Area;
use crate::rules::{Cite, Reason, Rule, Source};
use crate::units::keyword::fold_name;

/// An encounter with imported files merged into it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merged {
    /// The new encounter.
    pub encounter: Encounter,
    /// The names that the imported creatures have in it, in order.
    pub added: Vec<String>,
    /// The picture of an imported map. Save it beside the encounter, under the name in the map's `image`.
    pub picture: Option<Picture>,
    /// The warnings of all the files, grouped, and those of the merge.
    pub warnings: Vec<ImportWarning>,
    /// The rules by which printed figures were converted.
    pub reasons: Vec<Reason>,
}

impl Encounter {
    /// This encounter with the creatures of `files` added, each under a name of its own and on free squares.
    ///
    /// An imported map replaces this one's, and its picture is named `picture_stem` plus its extension. Tokens keep
    /// their squares, and so does each creature already here that still fits. A map without room for everyone grows.
    ///
    /// # Errors
    /// If two files are maps, a name under [`only`](super::ImportOptions::only) is in none of the files, or the result
    /// is past a limit.
    pub fn merge(&self, files: Vec<Imported>, picture_stem: &str) -> Result<Merged, Error> {
        let mut copies = Copies::new(&files);
        check(self, &files, copies.total())?;
        let view = files.iter().find_map(|file| file.view);
        let mut setup = self.to_setup();
        let residents = setup.creatures.len();
        let mut warnings = Warnings::default();
        let mut picture = None;
        let mut is_placed = vec![true; residents];
        for file in files {
            warnings.absorb(file.warnings, file.source.as_deref());
            let extent = file.map.as_ref().map(Map::extent);
            if let Some(map) = file.map {
                setup.map = map;
                setup.map.image = file
                    .picture
                    .as_ref()
                    .map(|picture| format!("{picture_stem}.{}", picture.extension));
                picture = file.picture;
                // The map is public and may have been changed, and free squares can be found only on a valid one.
                Setup {
                    map: setup.map.clone(),
                    ..Default::default()
                }
                .validate()?;
                let free = FreeSquares::new(&setup.map);
                for (creature, is_placed) in setup.creatures[..residents].iter().zip(&mut is_placed)
                {
                    *is_placed = free.fits(self.footprint_of(creature));
                    if !*is_placed {
                        warnings.at(
                            "moved to free squares, having no room on the new map",
                            &creature.name,
                            "",
                        );
                    }
                }
            }
            for creature in file.creatures {
                let is_inside = extent.map(|extent| extent.contains(self.footprint_of(&creature)));
                if is_inside == Some(false) {
                    warnings.at(
                        "moved to free squares, since it stood outside the scene",
                        &creature.name,
                        "",
                    );
                }
                let copies = copies.take(&creature.name);
                is_placed.extend(once(is_inside == Some(true)).chain(repeat_n(false, copies)));
                setup.creatures.extend(repeat_n(creature, 1 + copies));
            }
        }
        set_names_apart(&mut setup.creatures, residents, &mut warnings);
        self.place_all(
            &mut setup.map,
            &mut setup.creatures,
            &is_placed,
            view,
            &mut warnings,
        )?;
        let newcomers = &setup.creatures[residents..];
        let added = newcomers
            .iter()
            .map(|creature| creature.name.clone())
            .collect();
        let reasons = reasons(newcomers);
        Ok(Merged {
            encounter: setup.validate()?,
            added,
            picture,
            warnings: warnings.finish(),
            reasons,
        })
    }

    fn place_all(
        &self,
        map: &mut Map,
        creatures: &mut [Creature],
        is_placed: &[bool],
        view: Option<Area>,
        warnings: &mut Warnings,
    ) -> Result<(), Error> {
        if is_placed.iter().all(|&is_placed| is_placed) {
            return Ok(());
        }
        let size = map.size;
        let extent = map.extent();
        let standing = creatures
            .iter()
            .zip(is_placed)
            .filter(|(_, placed)| **placed)
            .map(|(creature, _)| creature.at);
        let middle = match view
            .map(|view| view.common(extent))
            .filter(|view| !view.is_empty())
        {
            Some(view) => Some(FreeSquares::new(map).middle_of(view, &standing.collect())),
            None => (*map != Map::new(size[0], size[1]))
                .then(|| FreeSquares::new(map).middle_of_largest_room()),
        };
        loop {
            let free = FreeSquares::new(map);
            let free = if let Some(middle) = middle {
                free.around(middle, extent)
            } else {
                free.spaced()
            };
            let Some(left_over) = self.fill(free, creatures, is_placed) else {
                break;
            };
            if map.size == [MAP_SIDE; 2] {
                return Err(Error::of_kind(
                    FaultKind::TooManyCreatures,
                    format!(
                        "the creatures need more room than the limit of a {MAP_SIDE} x {MAP_SIDE} map"
                    ),
                ));
            }
            map.resize(
                map.size
                    .map(|side| (side + left_over.width.max(side / 4)).min(MAP_SIDE)),
            );
        }
        if map.size != size && (middle.is_some() || size != Map::default().size) {
            let [width, height] = map.size;
            warnings.say(&format!(
                "the map had no room for every creature, so it has grown to {width} x {height}"
            ));
        }
        Ok(())
    }

    /// Returns the footprint of the first creature for which there is no room.
    fn fill(
        &self,
        mut free: FreeSquares,
        creatures: &mut [Creature],
        is_placed: &[bool],
    ) -> Option<Area> {
        let (placed, waiting): (Vec<_>, Vec<_>) = creatures
            .iter_mut()
            .zip(is_placed)
            .partition(|(_, placed)| **placed);
        for (creature, _) in placed {
            free.take(self.footprint_of(creature));
        }
        for (creature, _) in waiting {
            let footprint = self.footprint_of(creature);
            let Some(at) = free.place(footprint.width) else {
                return Some(footprint);
            };
            creature.at = at;
            creature.squeezed_into = None;
        }
        None
    }
}

fn check(table: &Encounter, files: &[Imported], copies: usize) -> Result<(), Error> {
    let mut faults = Vec::new();
    let maps = files.iter().filter(|file| file.map.is_some()).count();
    if maps > 1 {
        faults.push(Fault::of_kind(
            FaultKind::Unknown,
            format!("{maps} of the files are maps, and an encounter has one; import them apart"),
        ));
    }
    let count = table.creatures().len()
        + copies
        + files.iter().map(|file| file.creatures.len()).sum::<usize>();
    if count > CREATURES {
        faults.push(Fault::of_kind(
            FaultKind::TooManyCreatures,
            format!("there are {count} creatures, past the limit of {CREATURES}"),
        ));
    }
    faults.extend(picks::missing(files));
    if faults.is_empty() {
        Ok(())
    } else {
        Err(Error::of(faults))
    }
}

/// Numbers each newcomer whose name is taken, without taking a name that a later one brings.
fn set_names_apart(creatures: &mut [Creature], residents: usize, warnings: &mut Warnings) {
    let mut names = Names::new(creatures.iter().map(|creature| creature.name.as_str()));
    let mut seen = HashSet::new();
    for (index, creature) in creatures.iter_mut().enumerate() {
        if !seen.insert(fold_name(&creature.name)) && index >= residents {
            creature.name = names.take(&creature.name);
            warnings.at("numbered, since the name was taken", &creature.name, "");
        }
    }
}

fn reasons(newcomers: &[Creature]) -> Vec<Reason> {
    let any = |test: fn(&Creature) -> bool| newcomers.iter().any(test);
    let has_modifier = |creature: &Creature| {
        creature
            .ac_before_size
            .or(creature.maneuver_before_size)
            .is_some()
            || creature
                .attacks
                .iter()
                .any(|attack| attack.bonus_before_size.is_some())
    };
    let facts = [
        (
            any(has_modifier),
            (Rule::SizeChart, Source::Pathfinder),
            "printed AC and bonuses have their size modifier taken out, since each rule set adds its own",
        ),
        (
            any(|creature| creature.shape.is_some() && !creature.shape_estimated),
            (Rule::NaturalReach, Source::Ruling),
            "a creature is tall or long according to its printed reach",
        ),
        (
            any(|creature| creature.attacks.iter().any(|attack| attack.reach_weapon)),
            (Rule::ReachWeapon, Source::Pathfinder),
            "a polearm is a reach weapon, with a dead zone; a long limb is not",
        ),
    ];
    let held = facts.into_iter().filter(|&(holds, ..)| holds);
    held.map(|(_, (rule, source), text)| Cite { rule, source }.because(text))
        .collect()
}
