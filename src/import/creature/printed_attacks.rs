//! A creature's attacks: their printed figures, the reach of each, and estimates for `wheel`.

use super::attack_line::{self, PrintedAttack};
use super::damage::{self, PrintedDamage};
use super::entry::{Field, Notes};
use super::notation::{has_word, is_condition, words};
use super::range;
use super::readiness::InHand;
use super::weapons::{TypicalWeapon, hold_to, singular_words};
use crate::encounter::{Attack, Creature, limits};
use crate::rules::Wheel;
use crate::units::{Length, Shape, Size};

pub(super) const LONGEST_NAME: usize = 80;

/// Adds the attacks on all of an entry's lines, with `size_modifier` taken out of each bonus. Returns whether any grabs.
pub(super) fn read(attacks: &mut Vec<Attack>, size_modifier: i32, notes: &mut Notes) -> bool {
    let mut grabs = false;
    for field in Field::ATTACKS {
        // A full attack repeats the single attacks, whose figures are the ones for an attack of opportunity.
        let repeated = if field == Field::FullAttack {
            attacks.len()
        } else {
            0
        };
        let line = attack_line::read(notes.entry.get(field).unwrap_or_default());
        let has_figures =
            |printed: &PrintedAttack| printed.bonus.is_some() || printed.damage.is_some();
        let is_list_of_names = !line.iter().any(has_figures);
        let melee = line
            .iter()
            .take(limits::PER_CREATURE)
            .filter(|printed| !is_ranged(printed, field));
        let in_hand = InHand::among(
            &melee
                .map(|it| (it.choice, it.name.as_str()))
                .collect::<Vec<_>>(),
        );
        for printed in line {
            if words(&printed.name)
                .next()
                .is_some_and(|first| is_condition(first) || has_word(first, &["with"]))
            {
                notes.warn(
                    "an attack's figures for a special case are left out",
                    field,
                    printed.text,
                );
                continue;
            }
            let is_named = printed.name.contains(char::is_alphabetic) || printed.bonus.is_some();
            let is_bare_name = is_list_of_names && printed.name.split(' ').count() <= 3;
            if !is_named
                || printed.name.len() > LONGEST_NAME
                || !(has_figures(&printed) || is_bare_name)
            {
                notes.warn(
                    "text among the attacks could not be read, and is left out",
                    field,
                    printed.text,
                );
                continue;
            }
            let damage = printed.damage.map(damage::read).unwrap_or_default();
            grabs |= damage.grabs;
            let mut attack = attack(&printed, damage, field, size_modifier, notes);
            attack.ready = is_ranged(&printed, field)
                || in_hand
                    .as_ref()
                    .is_none_or(|held| !held.rules_out(printed.choice, &printed.name));
            let words = singular_words(&attack.name);
            let is_same = |known: &Attack| {
                known.ranged == attack.ranged && singular_words(&known.name) == words
            };
            if let Some(single) = attacks[..repeated].iter_mut().find(|known| is_same(known)) {
                single.damage = single.damage.take().or(attack.damage);
                single.ready |= attack.ready;
            } else if !attacks.contains(&attack) && attacks.len() <= limits::PER_CREATURE {
                push(attacks, attack);
            }
        }
    }
    if attacks.iter().any(|attack| !attack.ready) {
        notes.warnings.say(
            "of several choices of weapon the first is in hand, and the others are not `ready`",
        );
    }
    grabs
}

/// Adds an attack under a name that no other has.
pub(super) fn push(attacks: &mut Vec<Attack>, mut attack: Attack) {
    let is_taken = |name: &String| attacks.iter().any(|known| known.name == *name);
    if attack.ranged && is_taken(&attack.name) {
        attack.name.insert_str(0, "thrown ");
    }
    let numbered = (2..=attacks.len() + 2).map(|number| format!("{} {number}", attack.name));
    attack.name = [attack.name.clone()]
        .into_iter()
        .chain(numbered)
        .find(|it| !is_taken(it))
        .unwrap_or_default();
    attacks.push(attack);
}

fn is_ranged(printed: &PrintedAttack, field: Field) -> bool {
    has_word(printed.mode, &["ranged"])
        || (field == Field::Ranged && !has_word(printed.mode, &["melee"]))
}

pub(super) fn attack(
    printed: &PrintedAttack,
    damage: PrintedDamage,
    field: Field,
    size_modifier: i32,
    notes: &mut Notes,
) -> Attack {
    let hits_unrolled = has_word(&printed.name, &["swarm", "troop"]);
    let lacks_figures = printed.damage.is_none() || (printed.bonus.is_none() && !hits_unrolled);
    if lacks_figures || printed.has_rest || damage.has_rest {
        notes.warn("an attack is read only in part", field, printed.text);
    }
    if damage.has_rider {
        notes
            .warnings
            .say("what a hit does besides hit point damage, such as poison, is left to the table");
    }
    let mut attack = Attack::new(if printed.name.is_empty() {
        "attack".into()
    } else {
        printed.name.to_lowercase()
    });
    attack.ranged = is_ranged(printed, field);
    attack.bonus_before_size = printed.bonus.map(|bonus| bonus - size_modifier);
    attack.damage = damage.damage;
    // `ghost touch` is a weapon's enchantment.
    let is_touch = singular_words(&printed.name)
        .last()
        .is_some_and(|last| last == "touch");
    attack.touch =
        has_word(printed.mode, &["touch"]) || (is_touch && !attack.name.ends_with("ghost touch"));
    if attack.ranged {
        range::read(&mut attack, printed, field, notes);
    }
    attack
}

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

/// Marks the reach weapons, and estimates what `wheel` needs. `stock` is the chart's reach for a tall body of its size.
pub(super) fn equip(creature: &mut Creature, natural: Length, stock: Length, notes: &mut Notes) {
    let is_tall = creature.shape.unwrap_or_default() == Shape::Tall;
    for attack in creature
        .attacks
        .iter_mut()
        .filter(|attack| !attack.ranged && !creature.swarm)
    {
        let weapon =
            TypicalWeapon::named(&attack.name).filter(|weapon| weapon.length > Length::ZERO);
        // A bird's bill is no polearm.
        let weapon = weapon.filter(|_| is_tall || attack.name != "bill");
        let is_whip = weapon.is_some_and(TypicalWeapon::is_whip);
        if is_whip {
            if attack.reach.is_none() && !matches!(creature.size, Size::Small | Size::Medium) {
                let what = "a whip with no printed reach gets the 15 ft of a Medium one, or natural reach if longer";
                notes.warn(what, Field::Melee, &attack.name);
            }
            hold_to(
                attack,
                attack
                    .reach
                    .unwrap_or(TypicalWeapon::WHIP_REACH.max(natural)),
            );
        }
        attack.lance = weapon.is_some_and(TypicalWeapon::is_lance);
        if weapon.is_some_and(TypicalWeapon::is_polearm) {
            // A creature's printed reach that is past the chart's may already be the polearm's.
            attack.reach_weapon = attack
                .reach
                .map_or(natural <= stock, |reach| reach > natural);
            if attack.reach_weapon && attack.reach.is_none() {
                notes.warn(
                    "a polearm with no printed reach is taken as a reach weapon",
                    Field::Melee,
                    &attack.name,
                );
            }
        }
        let outreach = (attack.reach.unwrap_or(natural) - natural.min(stock)).max(Length::ZERO);
        attack
            .reach
            .take_if(|reach| attack.reach_weapon && *reach == natural * 2);
        // A whip that doubled with each size would outrun the reach that it was just given.
        attack.length = weapon
            .filter(|_| !is_whip)
            .map_or(outreach, |weapon| weapon.length_for(creature.size));
        attack.length_estimated = attack.length > Length::ZERO;
        attack.origin = Wheel::usual_origin(&attack.name).filter(|_| is_tall && weapon.is_none());
        if attack.length_estimated || attack.origin.is_some() {
            notes
                .warnings
                .say("for `wheel`, the length of each attack and where it starts are estimates");
        }
    }
}
