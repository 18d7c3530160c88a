//! The Acrobatics checks of a tumble.

use crate::rules::settings::settings;
use crate::rules::{Combatant, Reason, Rule, RuleSet, Why};

settings! {
    struct TumblingSettings {
        /// to the DC of tumbling through a foe's space
        tumble_through: i32 = Kind::Number(-100, 100), Tumbling;
        /// to the DC for each foe met before
        tumble_each_foe: i32 = Kind::Number(-100, 100), Tumbling;
        /// to the DC while prone
        tumble_prone: i32 = Kind::Number(-100, 100), Tumbling;
        /// to each DC for tumbling at full speed
        tumble_full_speed: i32 = Kind::Number(-100, 100), Tumbling;
    }
}

/// One foe that a tumble passes.
pub(crate) struct Passing<'a> {
    pub name: &'a str,
    /// Its CMD as it stands, if that is known.
    pub defense: Option<i32>,
    pub through: bool,
    /// How many foes were met before it.
    pub earlier: i32,
}

/// The DC, with its working.
pub(crate) fn check(
    rules: &RuleSet,
    mover: &Combatant,
    foe: &Passing<'_>,
    why: &mut Why,
) -> Option<i32> {
    let settings = &rules.tumbling;
    let Passing {
        name,
        defense,
        through,
        earlier,
    } = foe;
    let terms = [
        (
            i32::from(*through),
            &settings.tumble_through,
            "through its space",
        ),
        (*earlier, &settings.tumble_each_foe, "for those met before"),
        (
            i32::from(mover.status.lying.is_some()),
            &settings.tumble_prone,
            "prone",
        ),
    ];
    let mut cite = rules.cite(Rule::Tumbling);
    let mut added = 0;
    let mut working = Vec::new();
    for (times, setting, what) in terms.into_iter().filter(|&(times, ..)| times > 0) {
        cite = cite.by(setting);
        added = added + times * **setting;
        working.push(format!(", {:+} {what}", times * **setting));
    }
    let working = working.concat();
    match defense {
        Some(defense) => {
            why.note(
                cite,
                format!(
                    "Acrobatics DC {} against {name}: CMD {defense}{working}",
                    defense + added
                ),
            );
        }
        None => why.warn(
            cite,
            format!(
                "the DC is {name}'s CMD, which is not given (maneuver_defense_before_size){working}"
            ),
        ),
    }
    defense.map(|defense| defense + added)
}

pub(crate) fn explain_pace(rules: &RuleSet) -> Reason {
    let times = &rules.movement.tumble_multiplier;
    let harder = &rules.tumbling.tumble_full_speed;
    let fact = format!(
        "tumbling costs {} times as much; at full speed each DC is {:+}",
        **times, **harder
    );
    rules.cite_setting(times).by(harder).because(fact)
}
