//! What one creature sees of the map, and where it could hide from its foes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Rectangles, rectangles};
use crate::error::Error;
use crate::grid::{Area, Budgeted, BudgetedSearch, Square, runs};
use crate::referee::scene::{Inquiry, Screens, Sight};
use crate::referee::{MOST_WORK, Referee, Verdict};
use crate::rules::ground::water;
use crate::rules::sight::{self, Concealment};
use crate::rules::{Combatant, Cover, Reason, Rule, Silhouette, Source, Why};
use crate::units::words::count;
use crate::units::{Length, Size};

/// How many squares out the view is worked out.
const FARTHEST_VIEW: i32 = 40;
/// And the places to hide: two moves at the usual speed.
const FARTHEST_HIDING: i32 = 12;

/// What does a creature see of the map round it, and where could it hide?
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ViewQuestion {
    /// The creature.
    pub name: String,
}

impl ViewQuestion {
    /// For the creature of this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into() }
    }
}

/// How well a creature would see someone in each square. A rectangle is its column, row, width and height.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ViewAnswer {
    /// The answer in words.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The rectangle that the answer is about: the map within 200 ft.
    pub within: [i32; 4],
    /// Where it would see someone only with concealment, as rectangles.
    pub dim: Rectangles,
    /// Where it would not see someone at all.
    pub unseen: Rectangles,
    /// The places within 60 ft, as its top-left square, where it could hide from every foe that can see at all.
    pub hiding: Vec<Square>,
    /// False if the limit of work left out the places to hide.
    pub complete: bool,
    /// The working.
    pub reasons: Vec<Reason>,
}

impl Referee {
    /// The squares that a creature sees dimly or not at all, and the places where it could hide from its foes.
    ///
    /// # Errors
    /// If the name is unknown, or the question is past the limit of work.
    pub fn view(&self, question: &ViewQuestion) -> Result<ViewAnswer, Error> {
        let inquiry = self.inquiry();
        let viewer = inquiry.named(&question.name)?;
        let within = viewer
            .area()
            .widened(FARTHEST_VIEW)
            .common(inquiry.terrain.extent);
        let lines = Sight::new(&inquiry, &viewer.silhouette(), within);
        let mut screens = Screens::new(&inquiry, viewer.placed(), within, None);
        let mut dim = Vec::new();
        let mut unseen = Vec::new();
        for square in within.squares() {
            match inquiry.concealment_at(viewer, &lines, &mut screens, square)? {
                Concealment::None => {}
                Concealment::Partial => dim.push(square),
                Concealment::Total => unseen.push(square),
            }
        }
        let hiding = inquiry
            .budget
            .attempt(MOST_WORK / 8, || inquiry.hiding_places(viewer));
        let name = viewer.name();
        let clear = count(within.count() - dim.len() - unseen.len(), "square");
        let mut verdict = Verdict::new(format!(
            "{name} sees {clear} clearly, and {} dimly.",
            dim.len()
        ));
        let near = Length::squares(FARTHEST_HIDING);
        verdict.note(match &hiding {
            Some(places) => format!(
                "It could hide from its foes in {} within {near}.",
                count(places.len(), "place")
            ),
            None => "The places to hide are past the limit of work.".to_owned(),
        });
        let mut why = Why::new();
        let fact = format!(
            "each square is judged by a Medium creature standing there, out to {}",
            Length::squares(FARTHEST_VIEW)
        );
        why.note(
            inquiry.rules.cite(Rule::Concealment).source(Source::Ruling),
            fact,
        );
        let fact = "a place to hide has cover or concealment from every foe that is not helpless";
        why.note(inquiry.rules.cite(Rule::Hiding), fact);
        Ok(ViewAnswer {
            verdict,
            within: [within.x, within.y, within.width, within.height],
            dim: rectangles(&runs(dim)),
            unseen: rectangles(&runs(unseen)),
            complete: hiding.is_some(),
            hiding: hiding.unwrap_or_default(),
            reasons: inquiry.reasons(why),
        })
    }
}

impl Inquiry<'_> {
    /// That of someone on the floor of a square. Total cover counts as total.
    fn concealment_at(
        &self,
        viewer: &Combatant,
        lines: &Sight<'_>,
        screens: &mut Screens<'_>,
        square: Square,
    ) -> Budgeted<Concealment> {
        let someone = self.standing_on(square, &Silhouette::standing(Size::Medium), None);
        let is_covered = water::cover(self.strata(&viewer.silhouette(), &someone)) == Cover::Total;
        if is_covered || !lines.sees(square, someone.top())? {
            return Ok(Concealment::Total);
        }
        let mut line = self.bare_sightline(viewer.placed(), &someone)?;
        let concealment = sight::view(self.rules, viewer, None, &line).concealment;
        if concealment != Concealment::None {
            return Ok(concealment);
        }
        line.screen = screens.before(&someone)?;
        Ok(sight::view(self.rules, viewer, None, &line).concealment)
    }

    fn hiding_places(&self, hider: &Combatant) -> Budgeted<Vec<Square>> {
        let carrier = self.carrier(hider);
        let mut foes: Vec<&Combatant> = self.combatants.iter().collect();
        foes.retain(|foe| foe.is_foe_of(hider) && foe.status.at_mercy.is_none());
        foes.sort_by_key(|foe| foe.position.at.steps_to(hider.position.at));
        let near = Area::of(hider.position.at).widened(FARTHEST_HIDING);
        let mut places = Vec::new();
        for at in near.common(self.terrain.extent).squares() {
            let Some(position) = carrier
                .positions_at(self.terrain, at, carrier.altitude, &self.budget)
                .next()
            else {
                continue;
            };
            if position != carrier.position && !self.has_room_for(carrier.at(position)) {
                continue;
            }
            let there = hider.at(position);
            let sees = |&foe: &usize| Ok(!self.is_sheltered(foes[foe].placed(), there)?);
            match self.supposing(there, || (0..foes.len()).first_where(sees))? {
                // It is the likeliest to see the next place too.
                Some(watcher) => foes[..=watcher].rotate_right(1),
                None => places.push(at),
            }
        }
        Ok(places)
    }
}
