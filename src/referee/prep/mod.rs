//! Questions that plan a fight, and questions about the rules themselves.

mod approach;
mod card;
mod cut;
mod matchups;
mod place;
mod rules;
mod section;
mod size;

pub use approach::{ApproachAnswer, ApproachQuestion};
pub(crate) use card::{Card, CardPanel, CardRow, CardView};
pub(crate) use cut::Span;
pub use matchups::{Matchup, MatchupsAnswer, MatchupsQuestion};
pub use place::Place;
pub use rules::{RuleEntry, RuleKey, RulesAnswer, RulesQuestion};
pub(crate) use section::{Section, Standing};
pub use size::{SizeAnswer, SizeQuestion, SizeRow};
