//! A move that is ruled on and then made.

use schemars::JsonSchema;
use serde::Serialize;

use super::table::edited;
use super::{Brief, Change, Changed, Table};
use crate::error::Error;
use crate::referee::{MoveAnswer, MoveQuestion};

/// The ruling on a move, and what came of it. In JSON the keys of the two stand side by side.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct GoAnswer {
    /// The move was made if it is `legal`.
    #[serde(flatten)]
    pub ruling: MoveAnswer,
    /// Nothing has changed if it is not.
    #[serde(flatten)]
    pub brief: Brief,
}

impl Table {
    pub(super) fn go(
        &mut self,
        question: &MoveQuestion,
        change: &Change,
    ) -> Result<GoAnswer, Error> {
        self.check_revision(change)?;
        let ruling = self.referee().movement(question)?;
        let mut brief = Brief {
            revision: self.revision(),
            changed: Changed::default(),
        };
        if ruling.legal {
            let before = self.advance(change, |now| edited(now, ruling.edits.clone()))?;
            brief = self.brief(&before);
        }
        Ok(GoAnswer { ruling, brief })
    }
}
