//! The reach of each of a creature's attacks, and estimates for `wheel`.

use super::entry::{Field, Notes};
use super::printed_attacks::LONGEST_NAME;
use super::weapons::{TypicalWeapon, hold_to, singular_words};
use crate::encounter::{Attack, Creature, limits};
use crate::rules::Wheel;
use crate::rules::roll::size::SizeSettings;
use crate::units::{Length, Shape, Size};

/// Gives each attack that the printed reach names its own reach.
pub(super) fn extend(
    attacks: &mut Vec<Attack>,
    exceptions: &[(String, Length)],
    notes: &mut Notes,
) {
    let field = if notes.entry.get(Field::Reach).is_some() {
        Field::Reach
    } else {
        Field::SpaceAndReach
    };
    if !exceptions.is_empty() && attacks.is_empty() {
        attacks.push(Attack::default());
    }
    for (name, reach) in exceptions.iter().take(limits::PER_CREATURE) {
        let wanted = singular_words(name);
        // `tail` is the `tail slap`, but a `tail slap` is not the `tail sting` beside it.
        let likeness = |attack: &Attack| {
            let words = singular_words(&attack.name);
            let within =
                |part: &[String], whole: &[String]| part.iter().all(|word| whole.contains(word));
            let is_named = within(&wanted, &words) || words.concat().ends_with(&wanted.concat());
            let degrees = [
                is_made_with(attack, &wanted),
                !words.is_empty() && within(&words, &wanted),
                is_named,
            ];
            degrees
                .iter()
                .rposition(|&holds| holds)
                .map(|degree| (degree > 0, !attack.ranged, degree))
        };
        let Some(best) = attacks.iter().filter_map(likeness).max() else {
            notes.warn(
                "reach is printed for an attack that is not listed, so it is added",
                field,
                name,
            );
            attacks.push(Attack {
                reach: Some(*reach),
                ..Attack::new(name.chars().take(LONGEST_NAME).collect::<String>())
            });
            continue;
        };
        for attack in attacks
            .iter_mut()
            .filter(|attack| likeness(attack) == Some(best))
        {
            attack.reach = Some(*reach);
            if attack.ranged {
                notes.warn(
                    "a ranged attack with a printed reach is held to it, and threatens nothing",
                    field,
                    name,
                );
                hold_to(attack, *reach);
            }
        }
    }
}

/// Whether a printed reach names an attack by the limb that makes it, or by its kind of weapon.
fn is_made_with(attack: &Attack, wanted: &[String]) -> bool {
    const LIMBS: [(&[&str], &[&str]); 5] = [
        (&["tail", "sting", "stinger"], &["tail", "sting", "stinger"]),
        (&["head", "neck", "jaw", "mouth", "beak"], &["bite"]),
        (&["horn", "tusk", "antler"], &["gore"]),
        (&["arm", "hand", "fist"], &["claw", "slam"]),
        (&["pincer"], &["claw"]),
    ];
    let has = |name: &[String], any: &[&str]| name.iter().any(|word| any.contains(&word.as_str()));
    let name = singular_words(&attack.name);
    let is_polearm = TypicalWeapon::named(&attack.name).is_some_and(TypicalWeapon::is_polearm);
    !attack.ranged
        && ((is_polearm && has(wanted, &["polearm", "weapon"]))
            || (wanted.len() == 1
                && LIMBS
                    .iter()
                    .any(|(limbs, attacks)| has(wanted, limbs) && has(&name, attacks))))
}

/// What decides how far a creature's weapons reach.
struct Wielder {
    size: Size,
    is_tall: bool,
    natural: Length,
    /// The chart's reach for a tall body of its size.
    stock: Length,
}

/// Marks the reach weapons, and estimates what `wheel` needs. `printed` is the reach that is not said to be one attack's.
pub(super) fn equip(
    creature: &mut Creature,
    printed: Length,
    chart: &SizeSettings,
    notes: &mut Notes,
) {
    if creature.swarm {
        return;
    }
    let shape = creature.shape.unwrap_or_default();
    let mut wielder = Wielder {
        size: creature.size,
        is_tall: shape == Shape::Tall,
        natural: printed,
        stock: *chart.reach_tall,
    };
    let bodys = **chart.reach(shape);
    for attack in &mut creature.attacks {
        if wielder.usual_reach(attack, bodys) == Some(printed) && printed > bodys {
            notes.warn(
                "a reach that is printed plain is taken for the weapon's",
                Field::Reach,
                &attack.name,
            );
            attack.reach = Some(printed);
            wielder.natural = bodys;
            creature.reach = None;
        }
    }
    for attack in creature.attacks.iter_mut().filter(|attack| !attack.ranged) {
        let weapon = wielder.weapon(attack);
        match weapon {
            Some(weapon) if weapon.is_whip() => wielder.hold_whip(attack, notes),
            Some(weapon) if weapon.is_polearm() => wielder.hold_polearm(attack, notes),
            _ => {}
        }
        attack.lance = weapon.is_some_and(TypicalWeapon::is_lance);
        wielder.estimate(attack, weapon, notes);
        attack
            .reach
            .take_if(|reach| attack.reach_weapon && *reach == wielder.natural * 2);
    }
}

impl Wielder {
    /// The melee weapon that an attack is made with. A bird's bill is no polearm.
    fn weapon(&self, attack: &Attack) -> Option<TypicalWeapon> {
        let weapon = TypicalWeapon::named(&attack.name)?;
        let is_beak = attack.name == "bill" && !self.is_tall;
        (weapon.length > Length::ZERO && !attack.ranged && !is_beak).then_some(weapon)
    }

    /// How far a polearm or a whip with no printed reach would go, from a body that reaches as far as `bodys`.
    fn usual_reach(&self, attack: &Attack, bodys: Length) -> Option<Length> {
        let weapon = self.weapon(attack).filter(|_| attack.reach.is_none())?;
        if weapon.is_whip() && self.is_man_sized() {
            return Some(TypicalWeapon::WHIP_REACH);
        }
        weapon.is_polearm().then_some(bodys * 2)
    }

    fn is_man_sized(&self) -> bool {
        matches!(self.size, Size::Small | Size::Medium)
    }

    fn hold_whip(&self, attack: &mut Attack, notes: &mut Notes) {
        if attack.reach.is_none() && !self.is_man_sized() {
            let what = "a whip with no printed reach gets the 15 ft of a Medium one, or natural reach if longer";
            notes.warn(what, Field::Melee, &attack.name);
        }
        let usual = TypicalWeapon::WHIP_REACH.max(self.natural);
        hold_to(attack, attack.reach.unwrap_or(usual));
    }

    fn hold_polearm(&self, attack: &mut Attack, notes: &mut Notes) {
        if let Some(reach) = attack.reach {
            attack.reach_weapon = reach > self.natural;
            return;
        }
        attack.reach_weapon = self.natural <= self.stock;
        let what = if attack.reach_weapon {
            "a polearm with no printed reach is taken as a reach weapon"
        } else {
            "a reach past the chart's may be the polearm's already, so it is not doubled and has no dead zone"
        };
        notes.warn(what, Field::Melee, &attack.name);
    }

    fn estimate(&self, attack: &mut Attack, weapon: Option<TypicalWeapon>, notes: &mut Notes) {
        let outreach = attack.reach.unwrap_or(self.natural) - self.natural.min(self.stock);
        attack.length = match weapon {
            // A whip that doubled with each size would outrun the reach that it was just given.
            Some(weapon) if !weapon.is_whip() => weapon.length_for(self.size),
            _ => outreach.max(Length::ZERO),
        };
        attack.length_estimated = attack.length > Length::ZERO;
        if self.is_tall && weapon.is_none() {
            attack.origin = Wheel::usual_origin(&attack.name);
        }
        if attack.length_estimated || attack.origin.is_some() {
            notes
                .warnings
                .say("for `wheel`, the length of each attack and where it starts are estimates");
        }
    }
}
