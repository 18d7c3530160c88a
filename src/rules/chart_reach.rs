//! Reach under the chart mechanism.

use derive_more::Display;

use super::{Body, ChartRules, Grip, Rule, RuleSet, Source, Span, Weapon, Why};
use crate::units::{Length, Shape, Size};

#[derive(Display)]
enum Fact {
    #[display("natural reach {reach} for a {} creature", size.title())]
    Natural { reach: Length, size: Size },
    #[display("natural reach {reach} for a {} {shape} body{}", size.title(), if *assumed { " (no shape given, so tall)" } else { "" })]
    NaturalByShape { reach: Length, size: Size, shape: Shape, assumed: bool },
    #[display("natural reach {_0}, the creature's own figure")]
    OwnReach(Length),
    #[display("reach {_0}, the attack's own figure")]
    AttackReach(Length),
    #[display("reach weapon: {} x {times} = {}", from.bare(), *from * *times)]
    Doubled { from: Length, times: i32 },
    #[display("dead zone: it cannot strike within {_0}")]
    DeadZone(Length),
    #[display("short grip: natural reach and no dead zone")]
    ShortGrip,
    #[display("effects: {} + {} = {}", from.bare(), bonus.bare(), (*from + *bonus).max(Length::ZERO))]
    Bonus { from: Length, bonus: Length },
    #[display("a reach weapon counts it one size larger for reach: {}", _0.title())]
    WeaponStep(Size),
    #[display("below Small a reach weapon adds nothing")]
    NoWeaponStep,
    #[display("its own reach of {_0} already counts as Small")]
    AlreadySmall(Length),
    #[display("{spent} of effects count it as {} for reach", size.title())]
    EffectSteps { spent: Length, size: Size },
    #[display("as Small it reaches {small}; {left} of effects beyond that give {gained}, at 5 ft for each {rate}")]
    HalfRate { small: Length, left: Length, gained: Length, rate: Length },
    #[display("counted as {}, it reaches {reach}", size.title())]
    CountedAs { size: Size, reach: Length },
    #[display("reach 0: it attacks and threatens only its own square, and cannot flank")]
    ZeroReach,
}

impl ChartRules {
    pub fn span(&self, rules: &RuleSet, body: &Body, weapon: &Weapon, why: &mut Why) -> Span {
        let printed = |figure| body.printed(figure, |size| *self.reach(size, body.shape()));
        let natural = self.natural_reach(rules, body, printed(body.frame.reach), why);
        let choked = weapon.reach_weapon && weapon.grip == Grip::Short;
        if choked {
            why.note(rules.cite(Rule::ReachWeapon), Fact::ShortGrip);
        }
        let own = printed(weapon.reach).filter(|_| !choked);
        if let Some(own) = own {
            why.note(rules.cite(Rule::NaturalReach), Fact::AttackReach(own));
        }
        let extended = weapon.reach_weapon && !choked;
        let span = if body.size < Size::Small {
            let reach = self.tiny_reach(rules, body, own.unwrap_or(natural), extended && own.is_none(), why);
            Span { reach, dead_zone: None }
        } else {
            let reach = self.full_reach(rules, own.unwrap_or(natural), body.bonus, extended && own.is_none(), why);
            if extended {
                why.note(rules.cite(Rule::ReachWeapon), Fact::DeadZone(natural));
            }
            Span { reach, dead_zone: extended.then_some(natural) }
        };
        if span.reach == Length::ZERO {
            why.note(rules.cite(Rule::ZeroReach), Fact::ZeroReach);
        }
        span
    }

    fn natural_reach(&self, rules: &RuleSet, body: &Body, own: Option<Length>, why: &mut Why) -> Length {
        let cite = rules.cite(Rule::NaturalReach);
        if let Some(own) = own {
            why.note(cite, Fact::OwnReach(own));
            return own;
        }
        let (size, shape) = (body.size, body.shape());
        let stock = self.reach(size, shape);
        let fact = if *self.reach(size, Shape::Tall) == *self.reach(size, Shape::Long) {
            Fact::Natural { reach: *stock, size }
        } else {
            Fact::NaturalByShape { reach: *stock, size, shape, assumed: body.given_shape.is_none() }
        };
        why.note(cite.by(&stock), fact);
        *stock
    }

    /// From Small up, a reach weapon doubles reach and effects add their feet.
    fn full_reach(&self, rules: &RuleSet, mut reach: Length, bonus: Length, doubles: bool, why: &mut Why) -> Length {
        let order = &self.bonus_before_doubling;
        let bonus_cite = rules.cite(Rule::ReachBonus).source_if(doubles && order.house, Source::House);
        let add_bonus = |from: Length, why: &mut Why| {
            if bonus != Length::ZERO {
                why.note(bonus_cite, Fact::Bonus { from, bonus });
            }
            (from + bonus).max(Length::ZERO)
        };
        if **order {
            reach = add_bonus(reach, why);
        }
        if doubles {
            let times = &self.reach_weapon_multiplier;
            why.note(rules.cite(Rule::ReachWeapon).by(times), Fact::Doubled { from: reach, times: **times });
            reach = reach * **times;
        }
        if **order { reach } else { add_bonus(reach, why) }
    }

    /// Below Small, a reach weapon and then effects buy size steps; past Small, effects count at half rate.
    fn tiny_reach(&self, rules: &RuleSet, body: &Body, own: Length, reach_weapon: bool, why: &mut Why) -> Length {
        let cite = rules.cite(Rule::TinyReach).by(&self.tiny_reach_ladder);
        let (step, rate) = (&self.tiny_reach_step, &self.tiny_reach_rate);
        if !*self.tiny_reach_ladder {
            if reach_weapon {
                why.note(cite, Fact::NoWeaponStep);
            }
            if body.bonus != Length::ZERO {
                why.note(cite, Fact::Bonus { from: own, bonus: body.bonus });
            }
            return (own + body.bonus).max(Length::ZERO);
        }
        let (mut size, mut left) = (body.size, body.bonus);
        if own >= Length::SQUARE {
            size = Size::Small;
            if reach_weapon || left > Length::ZERO {
                why.note(cite.source(Source::Ruling), Fact::AlreadySmall(own));
            }
        } else if reach_weapon {
            size = size.grown(1);
            why.note(cite.ruling_if(left > Length::ZERO), Fact::WeaponStep(size));
        }
        let steps = left.count(**step).clamp(0, Size::Small.above(size));
        if steps > 0 {
            (size, left) = (size.grown(steps), left - **step * steps);
            why.note(cite.by(step), Fact::EffectSteps { spent: **step * steps, size });
        }
        let stock = self.reach(size, body.shape());
        let reach = if size == body.size || own >= Length::SQUARE { own } else { own.max(*stock) };
        if left < Length::ZERO {
            return self.full_reach(rules, reach, left, false, why);
        }
        if size == Size::Small && left > Length::ZERO {
            let gained = Length::squares(left.count(**rate));
            why.note(cite.by(rate).by(&stock), Fact::HalfRate { small: reach, left, gained, rate: **rate });
            return reach + gained;
        }
        if own < Length::SQUARE && (size != body.size || left > Length::ZERO) {
            why.note(cite.by(&stock).by(step), Fact::CountedAs { size, reach });
        }
        reach
    }
}
