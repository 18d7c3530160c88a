//! A body as the rules see it, and what effects do to it.

use derive_more::Display;

use super::Effect;
use crate::rules::settings::settings;
use crate::rules::{Reason, Rule, RuleSet, Source, Why};
use crate::units::{Length, Metric, Shape, Size};

settings! {
    struct GrowthSettings {
        /// feet that a creature with no room to grow may move first
        growth_shift: Length = Kind::Length(Metric::Table, 0, 60), SizeChange;
    }
}

/// A creature's own figures, before effects.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Printed {
    pub size: Size,
    pub shape: Option<Shape>,
    pub shape_estimated: bool,
    pub space: Option<Length>,
    pub reach: Option<Length>,
    pub height: Option<Length>,
    pub base_reach: Option<Length>,
    pub swarm: bool,
}

impl Printed {
    fn plain(size: Size, shape: Option<Shape>) -> Self {
        Self {
            size,
            shape,
            shape_estimated: false,
            space: None,
            reach: None,
            height: None,
            base_reach: None,
            swarm: false,
        }
    }
}

/// Printed figures with effects applied. The figures are kept as they were, so that ending an effect restores them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub printed: Printed,
    pub size: Size,
    /// `None` if nothing gave one, and the body counts as tall.
    pub given_shape: Option<Shape>,
    pub in_form: bool,
    /// Whether some growth was passed over because it does not stack.
    unstacked: bool,
    /// The feet that all effects add to reach.
    pub bonus: Length,
    /// The part of that which counts only on its own turn.
    pub turn_bonus: Length,
}

#[derive(Display)]
enum Fact {
    #[display("takes a {} {shape} form", size.title())]
    Form { size: Size, shape: Shape },
    #[display("effects take it from {} to {}", from.title(), to.title())]
    Grown { from: Size, to: Size },
    #[display(
        "size changes do not stack: a form counts, or else the largest growth and the largest shrinking"
    )]
    Unstacked,
    #[display("space {space}: {width} x {width} squares")]
    Space { space: Length, width: i32 },
    #[display("{name}: {reason}")]
    Of { name: String, reason: Reason },
}

impl Body {
    /// At most one effect may be a form.
    pub fn new<'a>(printed: Printed, effects: impl Iterator<Item = &'a Effect>) -> Self {
        let mut body = Self {
            printed,
            size: printed.size,
            given_shape: printed.shape,
            in_form: false,
            unstacked: false,
            bonus: Length::ZERO,
            turn_bonus: Length::ZERO,
        };
        let mut growth = 0;
        let mut shrinking = 0;
        let mut all_steps = 0;
        for effect in effects {
            body.bonus = body.bonus + effect.reach;
            if effect.own_turn {
                body.turn_bonus = body.turn_bonus + effect.reach;
            }
            if effect.is_form() {
                body.in_form = true;
                body.size = effect.size.unwrap_or(printed.size);
                body.given_shape = effect.shape.or(printed.shape);
            }
            growth = effect.grow.max(growth);
            shrinking = effect.grow.min(shrinking);
            all_steps += effect.grow.abs();
        }
        if body.in_form {
            body.unstacked = all_steps > 0;
        } else {
            body.size = printed.size.grown(growth + shrinking);
            body.unstacked = all_steps > growth - shrinking;
        }
        body
    }

    /// The body between its turns, without the reach that lasts only for its own.
    pub fn off_turn(&self) -> Self {
        Self {
            bonus: self.bonus - self.turn_bonus,
            ..*self
        }
    }

    pub fn plain(size: Size, shape: Option<Shape>) -> Self {
        Self::new(Printed::plain(size, shape), std::iter::empty())
    }

    pub fn shape(&self) -> Shape {
        self.given_shape.unwrap_or_default()
    }

    /// How many sizes effects have added.
    pub fn steps(&self) -> i32 {
        self.size.above(self.printed.size)
    }

    /// A printed figure after effects: growth shifts it by the chart's difference, and a form drops it.
    pub fn adjusted(
        &self,
        printed: Option<Length>,
        chart: impl Fn(Size) -> Length,
    ) -> Option<Length> {
        let printed = printed.filter(|_| !self.in_form)?;
        Some((printed + chart(self.size) - chart(self.printed.size)).max(Length::ZERO))
    }

    pub fn space(&self, rules: &RuleSet) -> Length {
        let own = self.adjusted(self.printed.space, |size| *rules.size(size).space);
        own.filter(|&space| space > Length::ZERO)
            .unwrap_or(*rules.size(self.size).space)
    }

    /// The side of the footprint, in squares.
    pub fn width(&self, rules: &RuleSet) -> i32 {
        self.space(rules).count_up(Length::SQUARE).max(1)
    }

    /// As [`Self::explain`], for an answer that is about more than one creature.
    pub fn explain_of(&self, name: &str, rules: &RuleSet, why: &mut Why) {
        let mut own = Why::new();
        self.explain(rules, &mut own);
        for reason in own.reasons() {
            why.note(
                reason.cite(),
                Fact::Of {
                    name: name.to_owned(),
                    reason,
                },
            );
        }
    }

    /// Notes whatever makes this body differ from a stock one of its size.
    pub fn explain(&self, rules: &RuleSet, why: &mut Why) {
        let change = rules.cite(Rule::SizeChange);
        let changed = rules
            .cite_growth()
            .ruling_if(self.in_form && change.source == Source::Pathfinder);
        if self.in_form {
            why.note(
                changed,
                Fact::Form {
                    size: self.size,
                    shape: self.shape(),
                },
            );
        } else if self.steps() != 0 {
            why.note(
                changed,
                Fact::Grown {
                    from: self.printed.size,
                    to: self.size,
                },
            );
        }
        if self.unstacked {
            why.note(
                change.source(Source::Pathfinder).ruling_if(self.in_form),
                Fact::Unstacked,
            );
        }
        let stock = &rules.size(self.size).space;
        let space = self.space(rules);
        if stock.house || space != **stock {
            let cite = rules
                .cite(Rule::Space)
                .house_if(stock.house && space == **stock);
            why.note(
                cite,
                Fact::Space {
                    space,
                    width: self.width(rules),
                },
            );
        }
    }
}
