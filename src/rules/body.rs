//! A body and a weapon as the rules see them, and what effects do to a body.

use derive_more::Display;

use super::{Reason, Rule, RuleSet, Source, Wheel, Why};
use crate::units::keyword::keywords;
use crate::units::{Length, Shape, Size};

keywords! {
    /// How a reach weapon is held.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Grip: "a grip" {
        /// At full length, with a dead zone.
        #[default]
        Long = "long",
        /// Choked up: natural reach and no dead zone.
        Short = "short",
    }
}

/// A creature's own figures, before effects.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub size: Size,
    pub shape: Option<Shape>,
    pub shape_estimated: bool,
    pub space: Option<Length>,
    pub reach: Option<Length>,
    pub height: Option<Length>,
    pub base_reach: Option<Length>,
    pub swarm: bool,
}

impl Frame {
    pub fn plain(size: Size, shape: Option<Shape>) -> Self {
        let (space, reach, height, base_reach) = (None, None, None, None);
        Self { size, shape, shape_estimated: false, space, reach, height, base_reach, swarm: false }
    }
}

/// What one effect does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub reach: Length,
    pub grow: i32,
    pub size: Option<Size>,
    pub shape: Option<Shape>,
}

/// A melee attack's own figures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Weapon {
    pub reach: Option<Length>,
    pub reach_weapon: bool,
    pub grip: Grip,
    pub length: Length,
    pub length_estimated: bool,
    pub origin: Option<Wheel>,
}

/// A frame with its effects applied. The frame is kept as it was, so that ending an effect restores it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub frame: Frame,
    pub size: Size,
    /// `None` if nothing gave one, and the body counts as tall.
    pub given_shape: Option<Shape>,
    pub in_form: bool,
    /// Whether some growth was passed over because it does not stack.
    unstacked: bool,
    /// The feet that all effects add to reach.
    pub bonus: Length,
}

#[derive(Display)]
enum Fact {
    #[display("takes a {} {shape} form", size.title())]
    Form { size: Size, shape: Shape },
    #[display("effects take it from {} to {}", from.title(), to.title())]
    Grown { from: Size, to: Size },
    #[display("size changes do not stack: a form counts, or else the largest growth and the largest shrinking")]
    Unstacked,
    #[display("space {space}: {width} x {width} squares")]
    Space { space: Length, width: i32 },
    #[display("{name}: {reason}")]
    Of { name: String, reason: Reason },
}

impl Body {
    /// At most one change may be a form.
    pub fn new(frame: Frame, changes: impl Iterator<Item = Change>) -> Self {
        let (mut form, mut bonus, mut growth, mut shrinking, mut total) = (None, Length::ZERO, 0, 0, 0);
        for change in changes {
            bonus = bonus + change.reach;
            (growth, shrinking) = (change.grow.max(growth), change.grow.min(shrinking));
            total += change.grow.abs();
            if change.size.is_some() || change.shape.is_some() {
                form = Some(change);
            }
        }
        let (size, given_shape, counted) = match form {
            Some(form) => (form.size.unwrap_or(frame.size), form.shape.or(frame.shape), 0),
            None => (frame.size.grown(growth + shrinking), frame.shape, growth - shrinking),
        };
        Self { frame, size, given_shape, in_form: form.is_some(), unstacked: total > counted, bonus }
    }

    pub fn plain(size: Size, shape: Option<Shape>) -> Self {
        Self::new(Frame::plain(size, shape), std::iter::empty())
    }

    pub fn shape(&self) -> Shape {
        self.given_shape.unwrap_or_default()
    }

    /// How many sizes effects have added.
    pub fn steps(&self) -> i32 {
        self.size.above(self.frame.size)
    }

    /// A printed figure after effects: growth shifts it by the chart's difference, and a form drops it.
    pub fn printed(&self, printed: Option<Length>, chart: impl Fn(Size) -> Length) -> Option<Length> {
        let printed = printed.filter(|_| !self.in_form)?;
        Some((printed + chart(self.size) - chart(self.frame.size)).max(Length::ZERO))
    }

    pub fn space(&self, rules: &RuleSet) -> Length {
        let own = self.printed(self.frame.space, |size| *rules.space[size]);
        own.filter(|&space| space > Length::ZERO).unwrap_or(*rules.space[self.size])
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
            why.note(reason.cite(), Fact::Of { name: name.to_owned(), reason });
        }
    }

    /// Notes whatever makes this body differ from a stock one of its size.
    pub fn explain(&self, rules: &RuleSet, why: &mut Why) {
        let change = rules.cite(Rule::SizeChange);
        let changed = change.ruling_if(rules.wheel().is_some());
        if self.in_form {
            why.note(changed, Fact::Form { size: self.size, shape: self.shape() });
        } else if self.steps() != 0 {
            why.note(changed, Fact::Grown { from: self.frame.size, to: self.size });
        }
        if self.unstacked {
            why.note(change.source(Source::Pathfinder), Fact::Unstacked);
        }
        let (stock, space) = (&rules.space[self.size], self.space(rules));
        if stock.house || space != **stock {
            let cite = rules.cite(Rule::Space).source_if(stock.house && space == **stock, Source::House);
            why.note(cite, Fact::Space { space, width: self.width(rules) });
        }
    }
}
