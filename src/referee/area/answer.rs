//! Puts what becomes of each creature into words.

use super::aim::Casting;
use super::aura::Aura;
use super::cast::Cast;
use super::{AreaAnswer, Caught, Escape};
use crate::grid::Budgeted;
use crate::referee::Verdict;
use crate::referee::scene::Obstacle;
use crate::rules::areas::{self, Figure};
use crate::rules::{Combatant, Cover, Rule, Source, Why};
use crate::units::Length;
use crate::units::words::list;

/// What becomes of a creature that is within an area in plan.
#[derive(Clone, Copy)]
pub(super) enum Fate<'a> {
    /// With what gives it cover.
    Caught(Option<Obstacle<'a>>),
    TooHigh,
    TooLow,
    Behind(Option<Obstacle<'a>>),
}

/// An answer that is being filled in.
struct Draft<'d, 'a> {
    casting: &'d Casting<'a>,
    answer: AreaAnswer,
    why: Why,
}

impl<'a> Casting<'a> {
    pub fn answer(&self, cast: &Cast<'a>, mut why: Why) -> Budgeted<AreaAnswer> {
        let rules = self.inquiry.rules;
        let origin = cast.outline.origin;
        if let Figure::ShortCone { .. } = cast.outline.figure {
            why.extend([areas::explain_short_cone(rules)]);
        }
        if !cast.is_in_sight {
            let warning = "its caster has no line of effect to that origin";
            why.warn(rules.cite(Rule::Areas), warning.to_owned());
        }
        let answer = AreaAnswer {
            origin: Some(origin.at),
            elevation_ft: origin.height,
            toward: cast.toward,
            squares: cast.squares()?,
            ..AreaAnswer::default()
        };
        let mut draft = Draft {
            casting: self,
            answer,
            why,
        };
        for creature in self.creatures_in(cast.outline.bounds()) {
            draft.tell(creature, cast.fate(creature)?);
        }
        let name = self.template.shape.name(rules);
        let size = self.template.size;
        Ok(draft.finish(&format!("A {name} of {size} {}", course(cast))))
    }

    pub fn answer_aura(&self, caster: &'a Combatant, why: Why) -> Budgeted<AreaAnswer> {
        let size = self.template.size;
        let aura = Aura::new(self.inquiry, caster, size);
        let answer = AreaAnswer {
            elevation_ft: caster.position.feet,
            squares: aura.squares()?,
            ..AreaAnswer::default()
        };
        let mut draft = Draft {
            casting: self,
            answer,
            why,
        };
        for creature in self.creatures_in(aura.bounds) {
            draft.tell(creature, aura.fate(creature)?);
        }
        Ok(draft.finish(&format!("A burst of {size} round {}", caster.name())))
    }

    pub fn answer_no_aim(&self, why: Why) -> AreaAnswer {
        let name = self.template.shape.name(self.inquiry.rules);
        let size = self.template.size;
        AreaAnswer {
            verdict: Verdict::new(format!("No {name} of {size} catches a foe and no ally.")),
            reasons: self.inquiry.reasons(why),
            ..AreaAnswer::default()
        }
    }
}

impl Draft<'_, '_> {
    fn tell(&mut self, creature: &Combatant, fate: Option<Fate<'_>>) {
        let cite = self.casting.inquiry.rules.cite(Rule::Areas);
        let ruling = cite.source(Source::Ruling);
        let feet = creature.position.feet;
        let (cite, reason) = match fate {
            None => return,
            Some(Fate::Caught(shield)) => return self.catch(creature, shield),
            Some(Fate::TooHigh) => (ruling, format!("it is too high, at {feet}")),
            Some(Fate::TooLow) => (ruling, format!("it is too low, at {feet}")),
            Some(Fate::Behind(Some(obstacle))) => (cite, format!("{obstacle} is in the way")),
            Some(Fate::Behind(None)) => (cite, "there is no line of effect to it".to_owned()),
        };
        let name = creature.name().to_owned();
        self.why.note(cite, format!("{name} escapes: {reason}"));
        self.answer.escapes.push(Escape { name, why: reason });
    }

    fn catch(&mut self, creature: &Combatant, shield: Option<Obstacle<'_>>) {
        let rules = self.casting.inquiry.rules;
        let name = creature.name();
        let cover = match shield {
            None => Cover::None,
            Some(Obstacle::Creature(_)) => Cover::Soft,
            Some(_) => Cover::Cover,
        };
        if let Some(shield) = shield {
            let reason = areas::explain_cover(rules, name, cover, &shield.to_string());
            self.why.extend([reason]);
        }
        if creature.is_swarm() {
            self.why.extend([areas::explain_swarm(rules, name)]);
        }
        self.answer.creatures.push(Caught {
            name: name.to_owned(),
            cover: cover == Cover::Cover,
            soft_cover: cover == Cover::Soft,
            ally: self.casting.is_ally(creature),
        });
    }

    fn finish(mut self, area: &str) -> AreaAnswer {
        let caught = match &self.answer.creatures[..] {
            [] => "no one".to_owned(),
            creatures => list(creatures.iter().map(describe)),
        };
        self.answer.verdict = Verdict::new(format!("{area} catches {caught}."));
        self.answer.verdict.warn(&self.why);
        self.answer.reasons = self.casting.inquiry.reasons(self.why);
        self.answer
    }
}

/// Such as "from 4,7, at 30 ft, toward 9,7, at 0 ft,".
fn course(cast: &Cast<'_>) -> String {
    let origin = cast.outline.origin;
    let height = Some(origin.height).filter(|&height| height != Length::ZERO);
    let from = place(&format!("from {}", origin.at), height);
    match cast.toward {
        Some(toward) => place(&format!("{from} toward {}", toward.at), toward.elevation),
        None => from,
    }
}

fn place(words: &str, height: Option<Length>) -> String {
    match height {
        Some(height) => format!("{words}, at {height},"),
        None => words.to_owned(),
    }
}

fn describe(caught: &Caught) -> String {
    let mut remarks = Vec::new();
    if caught.ally {
        remarks.push("an ally");
    }
    if caught.cover {
        remarks.push("with cover");
    }
    if caught.soft_cover {
        remarks.push("with soft cover");
    }
    if remarks.is_empty() {
        return caught.name.clone();
    }
    format!("{} ({})", caught.name, remarks.join(", "))
}
