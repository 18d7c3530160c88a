//! The Acrobatics checks of a tumble.

use std::cmp::Reverse;

use crate::rules::ground::GroundId;
use crate::rules::roll::maneuvers::Maneuver;
use crate::rules::roll::odds;
use crate::rules::settings::settings;
use crate::rules::{Combatant, Gait, Reason, Rule, RuleSet, Setting, Why};
use crate::units::keyword::{Keyword, keywords};

keywords! {
    /// What a tumble is rolled against.
    #[derive(Default)]
    pub(crate) enum Against: "what a tumble is rolled against" {
        /// Each foe's maneuver defense, in the order met.
        #[default]
        Defense = "defense",
        /// The best maneuver roll of the foes that threaten a square.
        Roll = "roll",
    }
}

settings! {
    struct TumblingSettings {
        /// a tumble is against each foe's maneuver `defense`, or the best maneuver `roll` of those that threaten a square
        tumble_against: Against = Kind::Choice(Against::WORDS), Tumbling;
        /// the whole of a tumble is slow, and not only the steps that must get past a foe
        tumble_whole_move: bool = Kind::Switch, Tumbling;
        /// to the DC of tumbling through a foe's space
        tumble_through: i32 = Kind::Number(-100, 100), Tumbling;
        /// to the DC for each foe met before, or against a roll, for each other that threatens the square
        tumble_each_foe: i32 = Kind::Number(-100, 100), Tumbling;
        /// to the DC while prone
        tumble_prone: i32 = Kind::Number(-100, 100), Tumbling;
        /// to each DC for tumbling at full speed
        tumble_full_speed: i32 = Kind::Number(-100, 100), Tumbling;
    }
}

/// What stands for a foe's die in a DC.
const MIDDLING_ROLL: i32 = 10;

/// Whether a step of a tumble is at a tumble's pace.
pub(crate) fn is_slow(rules: &RuleSet, passes_a_foe: bool) -> bool {
    passes_a_foe || *rules.tumbling.tumble_whole_move
}

/// What the cost of every step is multiplied by in a move of this kind.
pub(crate) fn least_multiplier(rules: &RuleSet, gait: Gait) -> u32 {
    if gait == Gait::Tumble && is_slow(rules, false) {
        (*rules.movement.tumble_multiplier).max(1) as u32
    } else {
        1
    }
}

/// Puts foes in the order of their checks: as they are met, and of those met at once, the hardest first.
pub(crate) fn put_in_order(foes: &mut [Foe<'_>]) {
    foes.sort_by_key(|foe| (foe.first_step(), Reverse(foe.figure)));
}

impl Foe<'_> {
    pub fn first_step(&self) -> usize {
        self.steps.first().map_or(0, |passing| passing.step)
    }
}

/// One foe that a tumble passes.
pub(crate) struct Foe<'a> {
    pub name: &'a str,
    /// Its maneuver defense or its maneuver bonus, whichever the tumble is against, if that is known.
    pub figure: Option<i32>,
    /// The steps that must get past it, in order.
    pub steps: Vec<Passing>,
}

#[derive(Clone, Copy)]
pub(crate) struct Passing {
    /// Which step of the move it is.
    pub step: usize,
    /// Whether it is in the foe's space.
    pub through: bool,
    /// That of the square being left.
    pub ground: Option<GroundId>,
}

/// The foe's maneuver defense or maneuver bonus as it stands, whichever a tumble is against.
pub(crate) fn figure(
    rules: &RuleSet,
    mover: &Combatant,
    foe: &Combatant,
    why: &mut Why,
) -> Option<i32> {
    if *rules.tumbling.tumble_against == Against::Defense {
        return odds::standing_maneuver_defense(rules, mover, foe, why);
    }
    let mut bonus = Maneuver("tumble").bonus_of(rules, foe)? + *rules.size(foe.body.size).maneuver;
    for (_, modifier) in foe.status.cells(rules, |row| &row.save_attack) {
        bonus += **modifier;
    }
    Some(bonus)
}

/// What one check is made of.
struct Check {
    figure: Option<i32>,
    through: bool,
    other_foes: i32,
    ground: Option<GroundId>,
}

/// The DC against one of `foes`, which are in the order met, with its working.
pub(crate) fn dc(
    rules: &RuleSet,
    mover: &Combatant,
    foes: &[Foe<'_>],
    which: usize,
    why: &mut Why,
) -> Option<i32> {
    let settings = &rules.tumbling;
    let is_rolled = *settings.tumble_against == Against::Roll;
    let foe = &foes[which];
    let check = if is_rolled {
        hardest_square(rules, foes, foe)
    } else {
        Check {
            figure: foe.figure,
            through: foe.steps.iter().any(|it| it.through),
            other_foes: which as i32,
            ground: foe
                .steps
                .iter()
                .map(|it| it.ground)
                .max_by_key(|&it| for_ground(rules, it))
                .flatten(),
        }
    };
    let others = if is_rolled {
        "for the others that threaten the square"
    } else {
        "for those met before"
    };
    let mut cite = rules.cite(Rule::Tumbling).by(&settings.tumble_against);
    let mut added = 0;
    let mut working = String::new();
    let mut add = |times: i32, setting: &Setting<i32>, what: &str| {
        if times > 0 {
            cite = cite.by(setting);
            added += times * **setting;
            working = format!("{working}, {:+} {what}", times * **setting);
        }
    };
    add(
        check.through.into(),
        &settings.tumble_through,
        "through its space",
    );
    if let Some(kind) = check.ground {
        let ground = rules.ground(kind);
        add(
            (*ground.row.acrobatics != 0).into(),
            &ground.row.acrobatics,
            &format!("in {ground}"),
        );
    }
    add(check.other_foes, &settings.tumble_each_foe, others);
    add(
        mover.status.lying.is_some().into(),
        &settings.tumble_prone,
        "prone",
    );
    let name = foe.name;
    let Some(figure) = check.figure else {
        let lacking = foes.iter().find(|it| it.figure.is_none());
        let lacking = lacking.filter(|_| foe.figure.is_some()).unwrap_or(foe);
        why.warn(cite, format!("{}{working}", unknown(rules, lacking)));
        return None;
    };
    let (base, source) = if is_rolled {
        let bonus = format!("{} {figure:+}", rules.words.maneuver);
        let source = format!("{MIDDLING_ROLL} in place of the d20 that is rolled, {bonus}");
        (MIDDLING_ROLL + figure, source)
    } else {
        (figure, format!("{} {figure}", rules.words.maneuver_defense))
    };
    let dc = base + added;
    why.note(
        cite,
        format!("Acrobatics DC {dc} against {name}: {source}{working}"),
    );
    Some(dc)
}

/// Of the steps past `foe`, the one with the highest DC. Each takes the best bonus of all the foes that it must get past.
fn hardest_square(rules: &RuleSet, foes: &[Foe<'_>], foe: &Foe<'_>) -> Check {
    let settings = &rules.tumbling;
    let check_at = |passing: &Passing| {
        let mut figure = foe.figure;
        let mut other_foes = -1;
        for other in foes {
            if other
                .steps
                .binary_search_by_key(&passing.step, |it| it.step)
                .is_ok()
            {
                figure = figure.zip(other.figure).map(|(best, own)| best.max(own));
                other_foes += 1;
            }
        }
        Check {
            figure,
            through: passing.through,
            ground: passing.ground,
            other_foes,
        }
    };
    // One with a figure that is not known may be the hardest.
    let hardness = |check: &Check| {
        let through = i32::from(check.through) * *settings.tumble_through;
        let crowd = check.other_foes * *settings.tumble_each_foe;
        (
            check.figure.is_none(),
            check.figure.unwrap_or(0) + through + crowd + for_ground(rules, check.ground),
        )
    };
    let hardest = foe.steps.iter().map(check_at).max_by_key(hardness);
    hardest.unwrap_or(Check {
        figure: foe.figure,
        through: false,
        other_foes: 0,
        ground: None,
    })
}

fn for_ground(rules: &RuleSet, ground: Option<GroundId>) -> i32 {
    ground.map_or(0, |kind| *rules.ground(kind).row.acrobatics)
}

fn unknown(rules: &RuleSet, foe: &Foe<'_>) -> String {
    let (figure, key) = match *rules.tumbling.tumble_against {
        Against::Defense => (
            &rules.words.maneuver_defense,
            "maneuver_defense_before_size",
        ),
        Against::Roll => (&rules.words.maneuver, "maneuver_before_size"),
    };
    format!(
        "the DC is {}'s {figure}, which is not given ({key})",
        foe.name
    )
}

pub(crate) fn explain_pace(rules: &RuleSet) -> Reason {
    let times = &rules.movement.tumble_multiplier;
    let harder = &rules.tumbling.tumble_full_speed;
    let whole = &rules.tumbling.tumble_whole_move;
    let what = if **whole {
        "tumbling"
    } else {
        "each step that tumbles past a foe"
    };
    let fact = format!(
        "{what} costs {} times as much; at full speed each DC is {:+}",
        **times, **harder
    );
    rules.cite_setting(harder).by(times).by(whole).because(fact)
}
