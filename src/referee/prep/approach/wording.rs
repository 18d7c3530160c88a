//! An approach in words.

use super::{Approach, ApproachAnswer};
use crate::referee::{Place, Verdict};
use crate::rules::movement::{action_points, gait};
use crate::rules::{Gait, Reason, Rule, Source, Why};
use crate::units::Length;
use crate::units::words::{self, count};

impl Approach<'_> {
    fn within(&self) -> String {
        match self.question.within {
            Some(within) => format!(" within {within}"),
            None => String::new(),
        }
    }

    /// The elevation of one that is off the floor and cannot fly, which its moves keep.
    fn kept_elevation(&self) -> Option<Length> {
        let elevation = self.mover.elevation;
        (elevation != Length::ZERO && !self.mover.can_fly()).then_some(elevation)
    }

    /// `staying` is where it stands, if it can attack from there but that is not the best.
    pub(super) fn verdict(&self, answer: &ApproachAnswer, staying: Option<&Place>) -> Verdict {
        let has_both = self.shots.is_some();
        let describe = |place: &Place| place.describe(self.inquiry.rules, has_both);
        let mut verdict = Verdict::new(self.headline(answer.places.len()));
        if let Some(best) = answer.places.first() {
            verdict.note(format!("Best: {}.", describe(best)));
            if let Some(at) = answer.charge.as_ref().and_then(|charge| charge.at) {
                verdict.note(format!("Or charge, to {at}."));
            }
        }
        let pass = &answer.pass;
        if let (true, Some(from), Some(end)) = (pass.legal, pass.strikes_at, pass.path.last()) {
            verdict.note(format!(
                "Or strike in passing from {from}, and end at {end}."
            ));
        }
        if let Some(place) = staying {
            verdict.note(format!("Or {}.", describe(place)));
        }
        if let Some(place) = &answer.this_round {
            verdict.note(format!("Or to attack this round, {}.", describe(place)));
        }
        if let Some(place) = &answer.beyond_reach {
            verdict.note(format!("Or {}.", describe(place)));
        }
        if let Some(feet) = answer.reached_up_to_ft {
            let target = self.target.name();
            let from = if has_both { " in melee" } else { "" };
            verdict.note(format!(
                "Where it is now, {target} must stay higher than {feet} to be safe{from}."
            ));
        }
        verdict
    }

    fn headline(&self, places: usize) -> String {
        let name = self.mover.name();
        let aimed = words::aimed(self.target.name(), self.question.wheel);
        let within = self.within();
        if places > 0 {
            return format!(
                "{name} can hit {aimed} from {}{within}.",
                count(places, "place")
            );
        }
        let nowhere = format!("{name} cannot hit {aimed} from anywhere{within}");
        match self.kept_elevation() {
            Some(elevation) => format!("{nowhere} at an elevation of {elevation}."),
            None => format!("{nowhere}."),
        }
    }

    pub(super) fn reasons(&self, answer: &ApproachAnswer) -> Vec<Reason> {
        let inquiry = self.inquiry;
        let rules = inquiry.rules;
        let attacker = self.aim.attacker;
        let places = &answer.places;
        let ruling = rules.cite(Rule::Movement).source(Source::Ruling);
        let mut why = Why::new();
        match attacker.cannot_attack(rules, !self.aim.weapons.is_empty()) {
            Some(reason) => why.extend([reason]),
            None => self.explain_best(places.first(), &mut why),
        }
        why.extend(gait::forbids(rules, inquiry.carrier(attacker), Gait::Walk));
        if places.is_empty()
            && let Some(elevation) = self.kept_elevation()
        {
            let fact = format!(
                "a move keeps its elevation, which is {elevation}; change that and ask again"
            );
            why.note(rules.cite(Rule::Height), fact);
        }
        self.explain_grips(places, &mut why);
        if self.shots.is_some() && !places.is_empty() {
            let fact = "shots are looked for only nearby, and beside melee places only the best is listed; name the ranged attack for them all";
            why.note(ruling, fact);
        }
        if !answer.proven {
            let fact = "the search reached a limit, so there may be other places or safer routes";
            why.note(ruling, fact);
        }
        inquiry.reasons(why)
    }

    fn explain_best(&self, best: Option<&Place>, why: &mut Why) {
        let rules = self.inquiry.rules;
        let attacker = self.aim.attacker;
        let mut weapons = self.aim.weapons.iter();
        let used = weapons.find(|it| best.is_none_or(|best| best.with == attacker.attack(it).name));
        if let Some(weapon) = used.filter(|weapon| !weapon.ranged) {
            rules.reach(&attacker.body, weapon, why);
        }
        if best.is_some() {
            let step = &rules.words.step;
            let fact = format!(
                "each place is priced by the route that provokes the fewest foes, or as a {step} where that is safer"
            );
            why.note(
                rules.cite_setting(&rules.opportunity.opportunity_attacks),
                fact,
            );
        } else {
            let unusable = |weapon| {
                self.inquiry
                    .unusable(attacker.placed(), weapon, &self.aim.to)
            };
            why.extend(used.and_then(unusable).map(|it| it.explain(rules)));
            let within = self.within();
            let fact = format!(
                "no place that it can get to{within} puts the target in reach and out of total cover"
            );
            why.note(rules.cite(Rule::Movement), fact);
        }
    }

    fn explain_grips(&self, places: &[Place], why: &mut Why) {
        let rules = self.inquiry.rules;
        let need = match places.iter().filter(|place| place.grip.is_some()).count() {
            0 => return,
            1 => "1 place needs".to_owned(),
            places => format!("{places} places need"),
        };
        let points = &rules.points.grip_points;
        if points.present {
            let price = action_points::in_words(**points);
            why.note(
                rules.cite_setting(points),
                format!("{need} a change of grip, for {price}"),
            );
        } else {
            let fact = format!("{need} a change of grip, which has no stated cost");
            why.note(rules.cite(Rule::ReachWeapon), fact);
        }
    }
}
