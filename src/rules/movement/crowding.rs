//! How many small creatures fit in a square.

use derive_more::Display;

use crate::rules::settings::settings;
use crate::rules::{Combatant, Reason, Rule, RuleSet, Source};
use crate::units::{Ratio, Size};

settings! {
    struct CrowdingSettings {
        /// fliers have a second layer of a square
        air_layer: bool = Kind::Switch, Crowding;
        /// Fine creatures in a square before a swarm is advised
        swarm_advice: i32 = Kind::Number(1, 100_000), Swarm;
    }
}

const SIZES: [Size; 3] = [Size::Fine, Size::Diminutive, Size::Tiny];

/// The creatures below Small in one square.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Crowd {
    walkers: [u64; 3],
    fliers: [u64; 3],
}

#[derive(Display)]
enum Fact {
    #[display("{count} {}{} creatures in a square that holds {most}", if *flying { "flying " } else { "" }, size.title())]
    TooMany {
        count: u64,
        size: Size,
        flying: bool,
        most: i32,
    },
    #[display("the mixed group needs {} of the room {place}", share.percent())]
    MixedTooMany { share: Ratio, place: &'static str },
    #[display("{_0} Fine creatures in one square are easier to run as one swarm")]
    Swarm(u64),
}

/// How many of one size fit in a square.
pub(crate) fn capacity(rules: &RuleSet, size: Size, flying: bool) -> i32 {
    if size >= Size::Small {
        return 1;
    }
    *rules.size(size).per_square
        * if flying && *rules.crowding.air_layer {
            2
        } else {
            1
        }
}

/// Small and larger creatures take up neither layer, nor does a rider, and a swarm shares squares with anyone.
pub(crate) fn counts(creature: &Combatant) -> bool {
    creature.is_slight() && !creature.is_swarm() && creature.mount.is_none()
}

impl Crowd {
    pub fn of<'a>(creatures: impl IntoIterator<Item = &'a Combatant>) -> Self {
        let mut crowd = Self::default();
        for creature in creatures.into_iter().filter(|creature| counts(creature)) {
            let layer = if creature.fly_speed.is_some() {
                &mut crowd.fliers
            } else {
                &mut crowd.walkers
            };
            layer[creature.body.size as usize] += u64::from(creature.creature.count);
        }
        crowd
    }

    /// Why these creatures do not fit, if they do not.
    pub fn overflow(&self, rules: &RuleSet) -> Option<Reason> {
        let layer: u128 = SIZES
            .iter()
            .map(|&size| *rules.size(size).per_square as u128)
            .product();
        let load = |counts: [u64; 3]| -> u128 {
            SIZES
                .iter()
                .zip(counts)
                .map(|(&size, count)| {
                    u128::from(count) * layer / *rules.size(size).per_square as u128
                })
                .sum()
        };
        let walking = load(self.walkers);
        let all = load(self.walkers) + load(self.fliers);
        let room = if *rules.crowding.air_layer {
            2 * layer
        } else {
            layer
        };
        if walking <= layer && all <= room {
            return None;
        }
        let kinds = [(self.walkers, false), (self.fliers, true)]
            .into_iter()
            .flat_map(|(counts, flying)| {
                SIZES
                    .into_iter()
                    .zip(counts)
                    .filter(|&(_, count)| count > 0)
                    .map(move |(size, count)| (size, count, flying))
            });
        let kinds: Vec<_> = kinds.collect();
        let cite = kinds
            .iter()
            .fold(rules.cite(Rule::Crowding), |cite, &(size, _, flying)| {
                cite.by(&rules.size(size).per_square)
                    .house_if(flying && rules.crowding.air_layer.house)
            });
        Some(if let [(size, count, flying)] = kinds[..] {
            cite.because(Fact::TooMany {
                count,
                size,
                flying,
                most: capacity(rules, size, flying),
            })
        } else {
            let (share, place) = if all > room {
                (Ratio::new(all, room), "in the square")
            } else {
                (Ratio::new(walking, layer), "on the ground")
            };
            cite.source(Source::Ruling)
                .because(Fact::MixedTooMany { share, place })
        })
    }

    pub fn swarm_advice(&self, rules: &RuleSet) -> Option<Reason> {
        let fine = self.walkers[Size::Fine as usize] + self.fliers[Size::Fine as usize];
        let cite = rules
            .cite(Rule::Swarm)
            .source(Source::Ruling)
            .by(&rules.crowding.swarm_advice);
        (fine >= *rules.crowding.swarm_advice as u64).then(|| cite.because(Fact::Swarm(fine)))
    }
}
