//! Who rides whom. In a valid encounter each rider has a mount that rides nothing, and has that mount's `at`.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::sync::Arc;

use super::Creature;
use crate::error::Fault;
use crate::units::keyword::{fold_name, shortened, unknown};

/// The place of each rider among the creatures, and of its mount if there is one of that name.
pub(crate) fn of(
    creatures: &[impl Borrow<Creature>],
) -> impl Iterator<Item = (usize, Option<usize>)> {
    let all = || creatures.iter().map(Borrow::borrow).enumerate();
    let mut places: Option<HashMap<String, usize>> = None;
    all().filter_map(move |(rider, creature)| {
        let mount = fold_name(creature.rides.as_ref()?);
        let places = places.get_or_insert_with(|| {
            all()
                .rev()
                .map(|(place, it)| (fold_name(&it.name), place))
                .collect()
        });
        Some((rider, places.get(&mount).copied()))
    })
}

pub(super) fn check(
    creatures: &[impl Borrow<Creature>],
    rider: usize,
    mount: Option<usize>,
) -> Result<(), Fault> {
    let name = creatures[rider]
        .borrow()
        .rides
        .as_deref()
        .unwrap_or_default();
    match mount {
        None => Err(unknown(
            name,
            "a creature in this encounter",
            creatures.iter().map(|it| &*it.borrow().name),
        )
        .into()),
        Some(mount) if mount == rider => Err(Fault::new("a creature cannot ride itself")),
        Some(mount) if creatures[mount].borrow().rides.is_some() => Err(Fault::new(format!(
            "`{}` is a rider itself; name the mount that carries both",
            shortened(name)
        ))),
        Some(_) => Ok(()),
    }
}

/// Puts each rider where its mount is.
pub(super) fn seat(creatures: &mut [Arc<Creature>]) {
    let seats: Vec<_> = of(creatures)
        .filter_map(|(rider, mount)| Some((rider, creatures[mount?].at)))
        .collect();
    for (rider, at) in seats {
        if creatures[rider].at != at {
            Arc::make_mut(&mut creatures[rider]).at = at;
        }
    }
}

/// Makes those who ride the creature at `mount` ride `name`, or nothing.
pub(super) fn hand_over(creatures: &mut [Arc<Creature>], mount: usize, name: Option<&str>) {
    let riders: Vec<usize> = of(creatures)
        .filter(|&(_, it)| it == Some(mount))
        .map(|(rider, _)| rider)
        .collect();
    for rider in riders {
        Arc::make_mut(&mut creatures[rider]).rides = name.map(str::to_owned);
    }
}
