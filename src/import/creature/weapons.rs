//! Typical weapons. Reach and range are Pathfinder's, and every length is an estimate.

use super::notation::{has_word, words};
use super::readiness::is_natural;
use crate::encounter::Attack;
use crate::units::{Length, Size};

/// A common weapon, as a Medium creature wields it.
#[derive(Clone, Copy)]
pub(crate) struct TypicalWeapon {
    name: &'static str,
    /// An estimate of what it adds to base reach under `wheel`. One that is not for melee has none.
    pub(super) length: Length,
    kind: Kind,
    increment: Option<Length>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Used at natural reach, and thrown if it has an increment.
    Close,
    /// It doubles reach, and has a dead zone.
    Polearm,
    Lance,
    Whip,
    Thrown,
    Shuriken,
    Net,
    Projectile,
    Crossbow,
}

const fn melee(kind: Kind, name: &'static str, inches: i32) -> TypicalWeapon {
    TypicalWeapon {
        name,
        length: Length::inches(inches),
        kind,
        increment: None,
    }
}

const fn close(name: &'static str, inches: i32) -> TypicalWeapon {
    melee(Kind::Close, name, inches)
}

const fn polearm(name: &'static str, inches: i32) -> TypicalWeapon {
    melee(Kind::Polearm, name, inches)
}

const fn missile(kind: Kind, name: &'static str, increment: i32) -> TypicalWeapon {
    melee(kind, name, 0).range(increment)
}

/// Makes it an attack that goes as far as `reach` with no dead zone, threatens nothing, and provokes as a shot does.
pub(super) fn hold_to(attack: &mut Attack, reach: Length) {
    attack.reach = Some(reach);
    attack.threatens = Some(false);
    attack.provokes = Some(true);
    attack.ranged = false;
    attack.range_increment = None;
    attack.thrown = false;
    attack.while_prone = false;
}

impl TypicalWeapon {
    pub(super) const WHIP_REACH: Length = Length::feet(15);
    const NET_REACH: Length = Length::feet(10);

    /// Common melee weapons by name, then rarer ones, and then missiles.
    #[rustfmt::skip]
    const ALL: &'static [Self] = {
        use Kind::{Crossbow, Lance, Net, Projectile, Shuriken, Thrown, Whip};
        &[
            close("axe", 30), polearm("bardiche", 66), close("bastard sword", 42), close("battleaxe", 30),
            polearm("bec de corbin", 72), polearm("boarding pike", 84), close("club", 30).range(10),
            close("curve blade", 48), close("cutlass", 30), close("dagger", 12).range(10), close("falchion", 42),
            polearm("fauchard", 72), close("flail", 36), polearm("glaive", 72), close("greataxe", 48),
            close("greatclub", 42), close("greatsword", 54), polearm("guisarme", 72), close("halberd", 60),
            close("hammer", 18), close("handaxe", 18), close("heavy flail", 48), polearm("horsechopper", 72),
            close("kama", 18), close("katana", 36), close("knife", 12), close("kukri", 12), melee(Lance, "lance", 96),
            close("light hammer", 18).range(20), close("light mace", 18), polearm("longspear", 96),
            close("longsword", 36), polearm("lucerne hammer", 72), close("mace", 30), close("maul", 42),
            close("morningstar", 30), polearm("naginata", 72), close("pick", 30), close("quarterstaff", 48),
            polearm("ranseur", 72), close("rapier", 42), close("sap", 12), close("scimitar", 36), close("scythe", 48),
            close("short sword", 24), close("shortspear", 42).range(20), close("sickle", 18),
            close("spear", 60).range(20), close("spiked chain", 60), close("staff", 48),
            close("starknife", 12).range(20), close("sword", 36), close("throwing axe", 18).range(10),
            close("trident", 54).range(10), close("waraxe", 36), close("warhammer", 30), melee(Whip, "whip", 120),

            polearm("bill", 72), polearm("boarding gaff", 72), polearm("branched spear", 84), polearm("crook", 66),
            polearm("dorn dergar", 72), polearm("double chained kama", 72), polearm("flailpole", 72),
            polearm("flask pike", 84), polearm("flickmace", 60), polearm("flying blade", 72),
            polearm("flying talon", 72), polearm("giant sticker", 84), polearm("hooked lance", 84),
            polearm("kusarigama", 72), polearm("kyoketsu shoge", 72), polearm("long lash", 60), polearm("longaxe", 66),
            polearm("longhammer", 66), polearm("mancatcher", 72), polearm("meteor hammer", 72),
            close("nine section whip", 48), polearm("rhomphaia", 66), polearm("sarissa", 156), polearm("skull ram", 72),
            polearm("tepoztopilli", 72), polearm("tri point sword", 72),

            missile(Projectile, "blowgun", 20), missile(Thrown, "bolas", 10),
            missile(Projectile, "composite longbow", 110), missile(Projectile, "composite shortbow", 70),
            melee(Crossbow, "crossbow", 0), missile(Thrown, "dart", 20), missile(Crossbow, "hand crossbow", 30),
            missile(Crossbow, "heavy crossbow", 120), missile(Thrown, "javelin", 30),
            missile(Crossbow, "light crossbow", 80), missile(Projectile, "longbow", 100), melee(Net, "net", 0),
            missile(Projectile, "shortbow", 60), missile(Shuriken, "shuriken", 10), missile(Projectile, "sling", 50),
            melee(Projectile, "sling staff", 48).range(80),
        ]
    };

    const fn range(self, feet: i32) -> Self {
        Self {
            increment: Some(Length::feet(feet)),
            ..self
        }
    }

    /// Every use of every weapon, for a Medium wielder.
    pub fn attacks() -> Vec<Attack> {
        let uses = |weapon: &Self| {
            let held = weapon.held(weapon.name, Size::Medium);
            let loosed = weapon.loosed(&format!(
                "{}{}",
                if held.is_some() { "thrown " } else { "" },
                weapon.name
            ));
            held.into_iter().chain(loosed)
        };
        Self::ALL.iter().flat_map(uses).collect()
    }

    /// The attack that a name stands for in the hands of a creature of `size`, if it names a weapon or a limb.
    pub fn attack_named(name: &str, size: Size) -> Option<Attack> {
        let Some(weapon) = Self::named(name) else {
            let unarmed = has_word(name, &["unarmed"]);
            return (unarmed || is_natural(name)).then(|| Attack {
                unarmed,
                ..Attack::new(name)
            });
        };
        let thrown = weapon.loosed(name).filter(|_| has_word(name, &["thrown"]));
        thrown
            .or_else(|| weapon.held(name, size))
            .or_else(|| weapon.loosed(name))
    }

    /// Its use in melee, if it is made for that.
    fn held(self, name: &str, size: Size) -> Option<Attack> {
        let reach_weapon = self.is_polearm();
        let lance = self.is_lance();
        let mut attack = Attack {
            length_estimated: true,
            reach_weapon,
            lance,
            ..Attack::new(name)
        };
        match self.kind {
            Kind::Close | Kind::Polearm | Kind::Lance => attack.length = self.length_for(size),
            Kind::Whip => {
                attack.length = self.length;
                hold_to(&mut attack, Self::WHIP_REACH);
            }
            _ => return None,
        }
        Some(attack)
    }

    /// Its use at a distance, if it is made for that.
    fn loosed(self, name: &str) -> Option<Attack> {
        let mut attack = Attack {
            ranged: true,
            ..Attack::new(name)
        };
        self.mark_ranged(&mut attack);
        self.is_missile().then_some(attack)
    }

    /// The weapon that an attack's name speaks of, such as `mwk short swords`.
    pub(super) fn named(attack: &str) -> Option<Self> {
        const LIMBS: [&str; 6] = ["arm", "tail", "tendril", "tentacle", "tongue", "vine"];
        let words = singular_words(&attack.replace("comp.", "composite "));
        let has = |wanted: &str| words.iter().any(|word| word == wanted);
        // Names are compared without their spaces, since `long spear` and `shortsword` are both printed.
        let runs: Vec<String> = (1..=3)
            .flat_map(|count| words.windows(count).map(<[String]>::concat))
            .collect();
        let is_named = |weapon: &&Self| {
            let letters = || weapon.name.bytes().filter(|&letter| letter != b' ');
            let is_run = |run: &String| {
                run.bytes().eq(letters()) || weapon.name.strip_suffix('s') == Some(run)
            };
            // Other words may come between, as in `heavy repeating crossbow`.
            runs.iter().any(is_run) || weapon.name.split(' ').all(has)
        };
        let weapon = Self::ALL
            .iter()
            .filter(is_named)
            .max_by_key(|weapon| weapon.name.len())?;
        // A `tail whip` is a natural attack, which threatens.
        Some(*weapon).filter(|weapon| !(weapon.is_whip() && LIMBS.into_iter().any(has)))
    }

    pub(super) fn is_polearm(self) -> bool {
        matches!(self.kind, Kind::Polearm | Kind::Lance)
    }

    pub(super) fn is_lance(self) -> bool {
        self.kind == Kind::Lance
    }

    pub(super) fn is_whip(self) -> bool {
        self.kind == Kind::Whip
    }

    pub(super) fn is_net(self) -> bool {
        self.kind == Kind::Net
    }

    /// Whether it is made to be thrown or shot.
    pub(super) fn is_missile(self) -> bool {
        self.increment.is_some() || matches!(self.kind, Kind::Crossbow | Kind::Net)
    }

    /// Gives a ranged attack what this weapon decides, which is the same at every size.
    pub(super) fn mark_ranged(self, attack: &mut Attack) {
        attack.range_increment = self.increment;
        attack.thrown = matches!(self.kind, Kind::Close | Kind::Thrown | Kind::Shuriken);
        attack.while_prone = matches!(self.kind, Kind::Crossbow | Kind::Shuriken);
        if self.is_net() {
            // It goes one increment and no further, which only a reach can say.
            hold_to(attack, Self::NET_REACH);
            attack.touch = true;
            attack.length = Self::NET_REACH - Length::SQUARE;
            attack.length_estimated = true;
        }
    }

    /// Its length when made for a wielder of `size`: three quarters for Small, and doubling with each other size.
    pub(super) fn length_for(self, size: Size) -> Length {
        let length = if size > Size::Small {
            self.length.doubled(size.above(Size::Medium))
        } else {
            (self.length * 3).doubled(size.above(Size::Small) - 2)
        };
        (length + Length::inches(3)).floor_to_half_foot()
    }
}

/// The words of a name, in lower case and each in the singular.
pub(super) fn singular_words(name: &str) -> Vec<String> {
    const PLURALS: [(&str, &str); 10] = [
        ("hooves", "hoof"),
        ("knives", "knife"),
        ("staves", "staff"),
        ("teeth", "tooth"),
        ("iches", "iche"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("sses", "ss"),
        ("ss", "ss"),
        ("s", ""),
    ];
    let singular = |word: &str| {
        let word = word.to_lowercase();
        let changed = PLURALS
            .iter()
            .find_map(|(many, one)| Some(word.strip_suffix(many)?.to_owned() + one));
        changed.unwrap_or(word)
    };
    words(name).map(singular).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weapon_is_known_by_its_longest_name_and_sized_for_its_wielder() {
        let name = |attack: &str| TypicalWeapon::named(attack).map(|weapon| weapon.name);
        assert_eq!(
            ["2 Shortswords", "lucerne hammer", "sapling"].map(name),
            [Some("short sword"), Some("lucerne hammer"), None]
        );
        let glaive = TypicalWeapon::named("glaive").unwrap();
        let lengths = [Size::Tiny, Size::Small, Size::Medium, Size::Huge]
            .map(|size| glaive.length_for(size).to_string());
        assert_eq!(lengths, ["2.5 ft", "4.5 ft", "6 ft", "24 ft"]);
    }
}
