//! What is ruled on and then made: a move, a charge, a turn or a change of conditions.

use schemars::JsonSchema;
use serde::Serialize;

use super::table::edited;
use super::{Brief, Change, Changed, Response, Table};
use crate::encounter::Edit;
use crate::error::Error;
use crate::referee::{ChargeQuestion, MoveQuestion, SetQuestion, TurnQuestion};

/// A ruling, and what came of it. In JSON the keys of the two stand side by side.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Made<T> {
    /// A move or a charge was made if it is `legal`.
    #[serde(flatten)]
    pub ruling: T,
    /// Nothing has changed if it is not.
    #[serde(flatten)]
    pub brief: Brief,
}

impl Table {
    pub(super) fn go(
        &mut self,
        question: &MoveQuestion,
        change: &Change,
    ) -> Result<Response, Error> {
        self.check_revision(change)?;
        let ruling = self.referee().movement(question)?;
        let brief = self.carry_out(ruling.legal.then_some(&ruling.edits), change)?;
        Ok(Response::Go(Box::new(Made { ruling, brief })))
    }

    pub(super) fn go_charge(
        &mut self,
        question: &ChargeQuestion,
        change: &Change,
    ) -> Result<Response, Error> {
        self.check_revision(change)?;
        let ruling = self.referee().charge(question)?;
        let brief = self.carry_out(ruling.legal.then_some(&ruling.edits), change)?;
        Ok(Response::GoCharge(Box::new(Made { ruling, brief })))
    }

    pub(super) fn turn(
        &mut self,
        question: &TurnQuestion,
        change: &Change,
    ) -> Result<Response, Error> {
        let ruling = self.referee().turn(question)?;
        let brief = self.carry_out(Some(&ruling.edits), change)?;
        Ok(Response::Turn(Made { ruling, brief }))
    }

    pub(super) fn set(
        &mut self,
        question: &SetQuestion,
        change: &Change,
    ) -> Result<Response, Error> {
        let ruling = self.referee().set(question)?;
        let brief = self.carry_out(Some(&ruling.edits), change)?;
        Ok(Response::Set(Made { ruling, brief }))
    }

    /// Makes the edits, if there are any to make, as one step of the history.
    fn carry_out(&mut self, edits: Option<&Vec<Edit>>, change: &Change) -> Result<Brief, Error> {
        let Some(edits) = edits else {
            return Ok(Brief {
                revision: self.revision(),
                changed: Changed::default(),
            });
        };
        let before = self.advance(change, |now| edited(now, edits.clone()))?;
        Ok(self.brief(&before))
    }
}
