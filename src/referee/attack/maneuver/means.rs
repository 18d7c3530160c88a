//! What a maneuver is made with: a weapon, or the body.

use super::Contest;
use crate::error::Error;
use crate::referee::attack::attempt::Attempt;
use crate::rules::roll::hold;
use crate::rules::{Clause, Rule, Weapon, Why};

/// One thing that a maneuver could be made with.
#[derive(Clone, Copy)]
struct Means {
    weapon: Weapon,
    is_the_body: bool,
}

impl<'a> Contest<'a> {
    /// The attempt with the first means that gets to the defender, or else the first; and whether it does.
    pub(super) fn reach(
        &self,
        with: Option<&str>,
        why: &mut Why,
    ) -> Result<(Attempt<'a>, bool), Error> {
        let inquiry = self.inquiry;
        let attacker = self.attacker.placed();
        if hold::goes_on(self.maneuver, self.attacker, self.defender) {
            let body = Weapon::body(inquiry.rules, self.attacker);
            return Ok((Attempt::on(inquiry, attacker, body, self.defender), true));
        }
        let to = self.defender.silhouette();
        let all = self.means(with)?;
        let mut reaching = None;
        for &means in &all {
            if inquiry.hit(attacker, &means.weapon, &to, None)?.is_some() {
                reaching = Some(means);
                break;
            }
        }
        let mut used = reaching.unwrap_or(all[0]);
        used.weapon.ready = true;
        self.explain_means(used, why);
        let attempt = Attempt::on(inquiry, attacker, used.weapon, self.defender);
        if let Some(unusable) = inquiry.unusable(attacker, &used.weapon, &to) {
            why.extend([unusable.explain(inquiry.rules)]);
        } else if reaching.is_none() {
            let distance = attempt.distance();
            let fact = format!("the defender is {distance} away, and out of that reach");
            why.note(inquiry.rules.cite_threat(), fact);
        }
        Ok((attempt, reaching.is_some()))
    }

    /// At least one. Attacks that come with the maneuver are first, and the body is last.
    fn means(&self, with: Option<&str>) -> Result<Vec<Means>, Error> {
        let Self {
            inquiry,
            maneuver,
            attacker,
            defender,
            ..
        } = *self;
        let is_able = |weapon: &Weapon| {
            inquiry.ask(|rules| maneuver.comes_with(rules, attacker, weapon, defender))
        };
        let any_will_do = inquiry.ask(|rules| maneuver.uses_a_weapon(rules, with.is_some()));
        let mut all = Vec::new();
        for weapon in attacker.chosen(with)? {
            if !weapon.ranged && (any_will_do || is_able(&weapon)) {
                all.push(Means {
                    weapon,
                    is_the_body: false,
                });
            }
        }
        all.sort_by_key(|means| !is_able(&means.weapon));
        if all.is_empty() || !any_will_do {
            all.push(Means {
                weapon: Weapon::body(inquiry.rules, attacker),
                is_the_body: true,
            });
        }
        Ok(all)
    }

    fn explain_means(&self, means: Means, why: &mut Why) {
        let name = if means.is_the_body {
            "the body"
        } else if self.attacker.has_named_attacks() {
            &self.attacker.attack(&means.weapon).name
        } else {
            return;
        };
        let rules = self.inquiry.rules;
        let cite = rules.cite_clause(Rule::Maneuvers, Clause::ManeuverReach);
        let reach = means.weapon.reach.length;
        why.note(
            cite,
            format!("a {} has the reach of {name}: {reach}", self.maneuver),
        );
    }
}
