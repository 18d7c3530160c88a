//! Reach under the chart mechanism.

use derive_more::Display;

use super::{Grip, Melee, Reach, Weapon};
use crate::grid::Offset;
use crate::rules::settings::settings;
use crate::rules::{Body, Clause, Rule, RuleSet, Source, Why, distance};
use crate::units::keyword::{Keyword, keywords};
use crate::units::{Length, Shape, Size};

keywords! {
    /// When effects add their feet to a reach weapon's reach.
    #[derive(Default)]
    pub(crate) enum BonusOrder: "an order" {
        #[default]
        AfterDoubling = "after_doubling",
        BeforeDoubling = "before_doubling",
    }
}

settings! {
    struct ChartSettings {
        /// a reach weapon can strike into its wielder's space
        own_square_beats_dead_zone: bool = Kind::Switch, OwnSquare;
        /// anyone may change to a short grip on a reach weapon
        change_grip: bool = Kind::Switch, ReachWeapon;
        /// what a reach weapon multiplies natural reach by
        reach_weapon_multiplier: i32 = Kind::MULTIPLIER, ReachWeapon;
        /// when effects add their feet
        reach_bonus: BonusOrder = Kind::Choice(BonusOrder::WORDS), ReachBonus;
        /// below Small, weapons and effects buy size steps
        tiny_reach_ladder: bool = Kind::Switch, TinyReach;
        /// feet of effects that buy one size step
        tiny_reach_step: Length = Kind::STRIDE, TinyReach;
        /// feet of effects that buy 5 ft once Small is reached
        tiny_reach_rate: Length = Kind::STRIDE, TinyReach;
    }
}

#[derive(Display)]
enum Fact {
    #[display("natural reach {reach} for a {} creature", size.title())]
    Natural { reach: Length, size: Size },
    #[display("natural reach {reach} for a {} {shape} body{}", size.title(), if *assumed { " (no shape given, so tall)" } else { "" })]
    NaturalByShape {
        reach: Length,
        size: Size,
        shape: Shape,
        assumed: bool,
    },
    #[display("natural reach {_0}, the creature's own figure")]
    OwnReach(Length),
    #[display("reach {_0}, the attack's own figure")]
    AttackReach(Length),
    #[display("reach weapon: {} x {times} = {}", from.bare(), *from * *times)]
    Doubled { from: Length, times: i32 },
    #[display("dead zone: it cannot strike within {_0}")]
    DeadZone(Length),
    #[display("short grip{}: natural reach and no dead zone", if *_0 { "" } else { ", by an ability or the table's leave" })]
    ShortGrip(bool),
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
    #[display(
        "as Small it reaches {small}; {left} of effects beyond that give {gained}, at 5 ft for each {rate}"
    )]
    HalfRate {
        small: Length,
        left: Length,
        gained: Length,
        rate: Length,
    },
    #[display("counted as {}, it reaches {reach}", size.title())]
    CountedAs { size: Size, reach: Length },
    #[display("reach 0: it attacks and threatens only its own square, and cannot flank")]
    ZeroReach,
    #[display("a creature can attack into its own space")]
    OwnSquare,
    #[display("its own space is open to it even with a reach weapon")]
    OwnSquareBeatsDeadZone,
    #[display("the dead zone includes its own space")]
    OwnSquareIsDead,
    #[display("the second diagonal of a 10-ft natural reach is in the dead zone")]
    DeadDiagonal,
    #[display("its nearest square is in the dead zone, but a farther one can be struck")]
    FarSquare,
}

impl ChartSettings {
    pub(super) fn reach(
        &self,
        rules: &RuleSet,
        body: &Body,
        weapon: &Weapon,
        why: &mut Why,
    ) -> Reach {
        let printed = |figure| body.adjusted(figure, |size| **rules.size(size).reach(body.shape()));
        let natural = Self::natural_reach(rules, body, printed(body.printed.reach), why);
        let choked = weapon.reach_weapon && weapon.grip == Grip::Short;
        if choked {
            let allowed = &self.change_grip;
            why.note(
                rules.cite_setting(allowed).ruling_if(!**allowed),
                Fact::ShortGrip(**allowed),
            );
        }
        let own = if weapon.of_form {
            weapon.printed_reach
        } else {
            printed(weapon.printed_reach)
        };
        let own = own.filter(|_| !choked);
        if let Some(own) = own {
            why.note(rules.cite(Rule::NaturalReach), Fact::AttackReach(own));
        }
        let extended = weapon.reach_weapon && !choked;
        let reach = if body.size < Size::Small {
            let length = self.tiny_reach(
                rules,
                body,
                own.unwrap_or(natural),
                extended && own.is_none(),
                why,
            );
            Reach {
                length,
                dead_zone: None,
            }
        } else {
            let length = self.full_reach(
                rules,
                own.unwrap_or(natural),
                body.bonus,
                extended && own.is_none(),
                why,
            );
            if extended {
                why.note(rules.cite(Rule::ReachWeapon), Fact::DeadZone(natural));
            }
            Reach {
                length,
                dead_zone: extended.then_some(natural),
            }
        };
        if reach.length == Length::ZERO {
            why.note(rules.cite(Rule::ZeroReach), Fact::ZeroReach);
        }
        reach
    }

    fn natural_reach(rules: &RuleSet, body: &Body, own: Option<Length>, why: &mut Why) -> Length {
        let cite = rules.cite(Rule::NaturalReach);
        if let Some(own) = own {
            why.note(cite, Fact::OwnReach(own));
            return own;
        }
        let size = body.size;
        let shape = body.shape();
        let row = rules.size(size);
        let stock = rules.size(size).reach(shape);
        let fact = if *row.reach_tall == *row.reach_long {
            Fact::Natural {
                reach: **stock,
                size,
            }
        } else {
            Fact::NaturalByShape {
                reach: **stock,
                size,
                shape,
                assumed: body.given_shape.is_none(),
            }
        };
        why.note(cite.by(stock), fact);
        **stock
    }

    /// From Small up, a reach weapon doubles reach and effects add their feet.
    fn full_reach(
        &self,
        rules: &RuleSet,
        mut reach: Length,
        bonus: Length,
        doubles: bool,
        why: &mut Why,
    ) -> Length {
        let bonus_first = *self.reach_bonus == BonusOrder::BeforeDoubling;
        let bonus_cite = if doubles {
            rules
                .cite_clause(Rule::ReachBonus, Clause::ReachAfterDoubling)
                .by(&self.reach_bonus)
        } else {
            rules.cite(Rule::ReachBonus)
        };
        let add_bonus = |from: Length, why: &mut Why| {
            if bonus != Length::ZERO {
                why.note(bonus_cite, Fact::Bonus { from, bonus });
            }
            (from + bonus).max(Length::ZERO)
        };
        if bonus_first {
            reach = add_bonus(reach, why);
        }
        if doubles {
            let times = &self.reach_weapon_multiplier;
            why.note(
                rules.cite(Rule::ReachWeapon).by(times),
                Fact::Doubled {
                    from: reach,
                    times: **times,
                },
            );
            reach = reach * **times;
        }
        if bonus_first {
            reach
        } else {
            add_bonus(reach, why)
        }
    }

    /// Below Small, a reach weapon and then effects buy size steps; past Small, effects count at half rate.
    fn tiny_reach(
        &self,
        rules: &RuleSet,
        body: &Body,
        own: Length,
        reach_weapon: bool,
        why: &mut Why,
    ) -> Length {
        let cite = rules.cite(Rule::TinyReach).by(&self.tiny_reach_ladder);
        let step = &self.tiny_reach_step;
        let rate = &self.tiny_reach_rate;
        if !*self.tiny_reach_ladder {
            if reach_weapon {
                why.note(cite, Fact::NoWeaponStep);
            }
            if body.bonus != Length::ZERO {
                why.note(
                    cite,
                    Fact::Bonus {
                        from: own,
                        bonus: body.bonus,
                    },
                );
            }
            return (own + body.bonus).max(Length::ZERO);
        }
        let mut size = body.size;
        let mut left = body.bonus;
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
            size = size.grown(steps);
            left = left - **step * steps;
            why.note(
                cite.by(step),
                Fact::EffectSteps {
                    spent: **step * steps,
                    size,
                },
            );
        }
        let stock = rules.size(size).reach(body.shape());
        let reach = if size == body.size || own >= Length::SQUARE {
            own
        } else {
            own.max(**stock)
        };
        if left < Length::ZERO {
            return self.full_reach(rules, reach, left, false, why);
        }
        if size == Size::Small && left > Length::ZERO {
            let gained = Length::squares(left.count(**rate));
            why.note(
                cite.by(rate).by(stock),
                Fact::HalfRate {
                    small: reach,
                    left,
                    gained,
                    rate: **rate,
                },
            );
            return reach + gained;
        }
        if own < Length::SQUARE && (size != body.size || left > Length::ZERO) {
            why.note(
                cite.by(stock)
                    .house_if(step.house && steps == 0 && left > Length::ZERO),
                Fact::CountedAs { size, reach },
            );
        }
        reach
    }

    /// The places where reach and distance alone do not tell the story.
    pub(super) fn explain_edges(&self, rules: &RuleSet, melee: Melee<'_>, why: &mut Why) {
        let Some(envelope) = rules.envelope(melee, None) else {
            return;
        };
        let reach = envelope.reach;
        let offset = envelope.offset(melee.to.block);
        let dead = envelope.is_dead(offset);
        let switch = rules.cite_setting(&self.own_square_beats_dead_zone);
        match reach.dead_zone {
            _ if offset != Offset::NONE => {}
            None => why.note(rules.cite(Rule::OwnSquare), Fact::OwnSquare),
            Some(_) if dead => why.note(switch, Fact::OwnSquareIsDead),
            Some(_) => why.note(switch.source(Source::Ruling), Fact::OwnSquareBeatsDeadZone),
        }
        let is_second_diagonal = |reach| distance::is_second_diagonal(rules, reach, offset);
        let on_dead_diagonal = reach.dead_zone.is_some_and(is_second_diagonal);
        if on_dead_diagonal && dead {
            why.note(
                rules.cite(Rule::ReachWeapon).source(Source::Ruling),
                Fact::DeadDiagonal,
            );
        } else if on_dead_diagonal || is_second_diagonal(reach.length) {
            why.extend([distance::explain_second_diagonal(rules)]);
        }
        if dead && envelope.covers(melee.to.block) {
            why.note(rules.cite(Rule::ReachWeapon), Fact::FarSquare);
        }
    }
}
