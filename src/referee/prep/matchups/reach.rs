//! How far one creature reaches another on level ground, wherever the two stand.

use crate::referee::scene::Inquiry;
use crate::rules::{Combatant, Melee, Silhouette, Weapon, Wheel};
use crate::units::Length;

/// The work of one envelope, at its dearest.
const ENVELOPE_WORK: usize = 32;

pub(super) fn on_the_floor(combatant: &Combatant) -> Silhouette {
    let grounded = combatant.at(combatant.position.lifted_to(Length::ZERO));
    Silhouette {
        prone: false,
        squeezed: false,
        ..grounded.silhouette()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub inquiry: &'a Inquiry<'a>,
    pub attacker: &'a Combatant,
    pub target: &'a Combatant,
}

impl<'a> Pair<'a> {
    pub fn reversed(self) -> Self {
        Self {
            attacker: self.target,
            target: self.attacker,
            ..self
        }
    }

    /// The grid reach of one ready melee attack.
    pub fn reach(self, weapon: &Weapon, wheel: Option<Wheel>) -> Option<Length> {
        self.inquiry.budget.charge(ENVELOPE_WORK);
        if !weapon.ready || weapon.ranged {
            return None;
        }
        let melee = Melee {
            weapon,
            from: &on_the_floor(self.attacker),
            to: &on_the_floor(self.target),
        };
        Some(self.inquiry.rules.envelope(melee, wheel)?.reach.length)
    }

    /// The attack that reaches farthest, the first of equals.
    fn longest_weapon(self, wheel: Option<Wheel>) -> Option<&'a Weapon> {
        let weapons = self.attacker.weapons.iter().rev();
        let longest = weapons.max_by_key(|weapon| self.reach(weapon, wheel))?;
        self.reach(longest, wheel).map(|_| longest)
    }

    pub fn longest(self, wheel: Option<Wheel>) -> Option<Length> {
        let weapons = self.attacker.weapons.iter();
        weapons.filter_map(|weapon| self.reach(weapon, wheel)).max()
    }

    /// Those that it reaches from an adjacent square, if wheels are counted between the two.
    pub fn wheels(self) -> Option<Vec<Wheel>> {
        let mut wheels = self.inquiry.rules.wheels().to_vec();
        let is_armed = self.attacker.melee().any(|weapon| weapon.ready);
        if wheels.is_empty() || !is_armed || self.attacker.is_swarm() || self.target.is_swarm() {
            return None;
        }
        wheels.retain(|&wheel| self.longest(Some(wheel)) > Some(Length::ZERO));
        Some(wheels)
    }

    /// The attack with the longest reach, then each that gets to a wheel which those before it do not.
    pub fn reach_with(self, wheels: &[Wheel]) -> Vec<String> {
        let mut used = Vec::from_iter(self.longest_weapon(None));
        for &wheel in wheels {
            if !used
                .iter()
                .any(|weapon| self.reach(weapon, Some(wheel)) > Some(Length::ZERO))
            {
                used.extend(self.longest_weapon(Some(wheel)));
            }
        }
        let names = used
            .into_iter()
            .map(|weapon| self.attacker.attack(weapon).name.clone());
        names.collect()
    }
}
