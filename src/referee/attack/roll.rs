//! The modifiers on an attack roll, and its odds.

use derive_more::Display;

use super::{AttackAnswer, Swing};
use crate::referee::Cover;
use crate::rules::damage::Blow;
use crate::rules::modifiers::Purpose;
use crate::rules::{Odds, Roll, Rule, Setting, Source, Why};
use crate::units::{Damage, Ratio};

#[derive(Display)]
enum Fact {
    #[display("{what}: {modifier:+} to {to}")]
    Modifier { what: &'static str, modifier: i32, to: &'static str },
    #[display("{_0}; these rules add no number for it")]
    Unnumbered(&'static str),
    #[display("attack {:+}{} against AC {}{}: hits on {}+{}, {}", odds.bonus, working(bonus), odds.ac, working(ac), odds.needs, dice(*roll), odds.hit.percent())]
    Hit { odds: Box<Odds>, bonus: Vec<i32>, ac: Vec<i32>, roll: Roll },
    #[display("{damage} deals {of_a_hit} on average, or {of_an_attack} for each attack made")]
    Mean { damage: Damage, of_a_hit: Ratio, of_an_attack: Ratio },
}

/// Such as ` (8 - 1 + 2)`, or nothing for a single term.
fn working(terms: &[i32]) -> String {
    let signed = |&term: &i32| format!(" {} {}", if term < 0 { '-' } else { '+' }, term.abs());
    let rest: String = terms.iter().skip(1).filter(|&&term| term != 0).map(signed).collect();
    if rest.is_empty() { rest } else { format!(" ({}{rest})", terms[0]) }
}

fn dice(roll: Roll) -> &'static str {
    match roll {
        Roll::Normal => "",
        Roll::Advantage => " with the better of two d20s",
        Roll::Disadvantage => " with the worse of two d20s",
    }
}

impl Swing<'_> {
    /// Notes every modifier, and gives the odds if the attack's bonus and the AC are known.
    pub(super) fn odds(&self, answer: &AttackAnswer, purpose: Purpose, blow: &Blow<'_>, why: &mut Why) -> Option<Odds> {
        let Self { referee, actor, strike, target, .. } = *self;
        let rules = referee.rules();
        let mut modifier = |applies: bool, rule: Rule, setting: &Setting<i32>, what, to| {
            let cite = rules.cite(rule).by(setting);
            if applies && (**setting != 0 || setting.house) {
                why.note(cite, Fact::Modifier { what, modifier: **setting, to });
            } else if applies {
                why.note(cite, Fact::Unnumbered(what));
            }
            if applies { **setting } else { 0 }
        };
        let defender = target.filter(|_| purpose != Purpose::Aid);
        let prone_ac = if strike.ranged { &rules.prone_ac_ranged } else { &rules.prone_ac_melee };
        let squeezing = &rules.squeezing_penalty;
        let to_attack = [
            answer.size_attack,
            modifier(answer.flanking, Rule::Flanking, &rules.flanking_bonus, "flanking", "attack"),
            modifier(
                actor.prone && !strike.ranged,
                Rule::Conditions,
                &rules.prone_attack,
                "the attacker is prone",
                "attack",
            ),
            modifier(actor.stance.is_squeezed(), Rule::Squeezing, squeezing, "the attacker is squeezed", "attack"),
        ];
        let to_ac = [
            answer.size_ac,
            modifier(
                answer.cover == Cover::Cover && purpose != Purpose::Aid,
                Rule::Cover,
                &rules.cover_bonus,
                "cover",
                "AC",
            ),
            modifier(defender.is_some_and(|it| it.prone), Rule::Conditions, prone_ac, "the target is prone", "AC"),
            modifier(
                defender.is_some_and(|it| it.stance.is_squeezed()),
                Rule::Squeezing,
                squeezing,
                "the target is squeezed",
                "AC",
            ),
        ];
        let base_ac = match purpose {
            Purpose::Aid => rules.aid_ac,
            Purpose::Square => rules.square_ac,
            Purpose::Creature | Purpose::Object => Setting { value: target?.creature.ac_before_size?, house: false },
        };
        let attack = actor.attack(&strike);
        let (bonus, ac) = ([&[attack.bonus_before_size?], &to_attack[..]].concat(), [&[*base_ac], &to_ac[..]].concat());
        let damage = attack.damage.as_ref().filter(|_| purpose != Purpose::Aid);
        let of_a_hit = damage.map(|damage| blow.mean(damage));
        let odds = Odds::new(bonus.iter().sum(), ac.iter().sum(), answer.roll, of_a_hit.clone());
        let cite = rules.cite(Rule::Odds);
        let hit = Fact::Hit { odds: Box::new(odds.clone()), bonus, ac, roll: answer.roll };
        why.note(cite.by(&base_ac).source_if(answer.roll != Roll::Normal, Source::Ruling), hit);
        if let (Some(damage), Some(of_a_hit), Some(of_an_attack)) =
            (damage.cloned(), of_a_hit, odds.mean_damage.clone())
        {
            why.note(cite, Fact::Mean { damage, of_a_hit, of_an_attack });
        }
        Some(odds)
    }
}
