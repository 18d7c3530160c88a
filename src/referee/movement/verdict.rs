//! The ruling on a move, in a headline and notes.

use super::{MoveAnswer, Provocation, SkillCheck};
use crate::grid::Square;
use crate::referee::Verdict;
use crate::referee::search::{Mover, Walk};
use crate::rules::movement::{action_points, speed};
use crate::rules::{Combatant, Gait, Reason};
use crate::units::Length;
use crate::units::words::{capitalized, count, list};

const UNPROVEN: &str = "Not proven best.";

pub(super) fn refused(
    named: &Combatant,
    gait: Gait,
    to: Square,
    reason: &Reason,
    answer: &MoveAnswer,
) -> Verdict {
    let name = named.name();
    let go = verb(gait);
    let mut verdict = Verdict::new(match answer.fails_at {
        Some(place) => format!("{name} cannot {go} to {to}: step {place} fails, since {reason}."),
        None => format!("{name} cannot {go} to {to}: {reason}."),
    });
    if !answer.proven {
        verdict.note(UNPROVEN);
    }
    verdict
}

pub(super) fn allowed(
    mover: &Mover<'_>,
    named: &Combatant,
    walk: &Walk,
    answer: &MoveAnswer,
) -> Verdict {
    let end = walk.end();
    let mut place = end.at.to_string();
    if end.feet < Length::ZERO {
        place = format!("{place}, {} down,", end.feet.abs());
    } else if end.aloft {
        place = format!("{place}, {} up,", end.feet);
    }
    let price = price(mover, walk, answer);
    let mut verdict = Verdict::new(format!(
        "{} can {} to {place} for {price}.",
        named.name(),
        verb(mover.gait)
    ));
    mover.note_contest(&mut verdict, walk);
    note_feats(&mut verdict, mover, answer);
    note_risks(&mut verdict, answer);
    if let Some(facing) = mover.after(walk, named).facing
        && Some(facing) != named.facing
    {
        verdict.note(format!("It ends facing {facing}."));
    }
    if !answer.proven {
        verdict.note(UNPROVEN);
    }
    verdict
}

fn verb(gait: Gait) -> &'static str {
    if gait == Gait::Forced {
        "be forced"
    } else {
        "move"
    }
}

fn price(mover: &Mover<'_>, walk: &Walk, answer: &MoveAnswer) -> String {
    let mut parts = vec![walk.length().to_string()];
    if mover.gait == Gait::Step {
        parts.push(format!("as a {}", mover.inquiry.rules.words.step));
    } else if matches!(mover.gait, Gait::Run | Gait::Trample) {
        parts.push(format!("as a {}", mover.gait));
    } else if let Some(moves @ 1..) = answer.moves
        && mover.gait != Gait::Forced
    {
        parts.push(count(moves, "move"));
    }
    if let Some(points @ 1..) = answer.action_points {
        parts.push(action_points::in_words(points));
    }
    if answer.squeezes {
        parts.push("squeezing".to_owned());
    }
    parts.join(", ")
}

fn note_feats(verdict: &mut Verdict, mover: &Mover<'_>, answer: &MoveAnswer) {
    if let (Some(pass), Some(at)) = (mover.pass, answer.strikes_at) {
        verdict.note(format!("It strikes {} from {at}.", pass.target.name()));
    }
    if let Some(captive) = mover.captive {
        verdict.note(format!(
            "It takes {} along, if it keeps its hold.",
            captive.name()
        ));
    }
    if !answer.trampled.is_empty() {
        verdict.note(format!(
            "It tramples {}: each has an attack at -4, or a save.",
            list(&answer.trampled)
        ));
    }
    if !answer.followed_by.is_empty() {
        verdict.note(format!("{} may follow.", list(&answer.followed_by)));
    }
}

fn note_risks(verdict: &mut Verdict, answer: &MoveAnswer) {
    let mut tumbles = Vec::new();
    for SkillCheck { by, skill, dc, .. } in &answer.checks {
        let dc = dc.map_or(String::new(), |dc| format!("DC {dc}"));
        if let Some(foe) = by {
            tumbles.push(format!("{dc} against {foe}").trim_start().to_owned());
            continue;
        }
        let note = format!("{skill} {dc}.");
        if verdict.notes.last() != Some(&note) {
            verdict.note(note);
        }
    }
    if answer.falling_dice > 0 {
        verdict.note(format!("It falls, for {}d6.", answer.falling_dice));
    }
    if tumbles.is_empty() {
        note_provoked(verdict, &answer.provokes);
    } else {
        verdict.note(format!("Acrobatics {}.", list(tumbles)));
    }
}

pub(in crate::referee) fn note_provoked(verdict: &mut Verdict, provokes: &[Provocation]) {
    if provokes.is_empty() {
        verdict.note("Provokes no one.");
    } else {
        verdict.note(format!("Provokes {}.", provoked_names(provokes)));
    }
    if let Some(foes) = outreaching(provokes) {
        verdict.note(format!("The longer reach of {foes} gets a free swing."));
    }
}

/// The names of those whose reach gets them their attack, if there are any.
pub(in crate::referee) fn outreaching(provokes: &[Provocation]) -> Option<String> {
    let mut foes = provokes.iter().filter(|it| it.longer_reach).peekable();
    foes.peek()?;
    Some(list(foes.map(|it| &it.by)))
}

impl Mover<'_> {
    pub(in crate::referee) fn note_contest(&self, verdict: &mut Verdict, walk: &Walk) {
        if let Some(reason) = speed::explain_contest(self.inquiry.rules, self.combatant, self.gait)
            && walk.cost > 0
        {
            verdict.note(format!("{}.", capitalized(&reason.to_string())));
        }
    }
}

pub(in crate::referee) fn provoked_names(provokes: &[Provocation]) -> String {
    list(provokes.iter().map(|it| &it.by))
}
