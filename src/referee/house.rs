//! Which answers a house rule decided. The same question is put to the stock rules, and the two answers are compared.

use std::collections::HashMap;

use serde::Serialize;

use super::Referee;
use crate::error::Error;
use crate::rules::{Reason, Source};

impl Referee {
    /// The answer that `ask` gives, saying `house` if and only if house rules made it differ from the stock one.
    pub(super) fn crediting_house_rules<A: Serialize>(
        &self,
        ask: impl Fn(&Self) -> Result<A, Error>,
        reasons_of: impl Fn(&mut A) -> &mut Vec<Reason>,
    ) -> Result<A, Error> {
        let ask = |referee: &Self| super::bounded(|| ask(referee));
        let mut answer = ask(self)?;
        if !self.rules().settings.iter().any(|(_, setting)| setting.house) {
            return Ok(answer);
        }
        let mut stock = ask(&self.after(self.encounter.without_house_rules()))?;
        let [mut reasons, stock_reasons] = [&mut answer, &mut stock].map(|side| std::mem::take(reasons_of(side)));
        let same_figures = serde_json::to_string(&answer).ok() == serde_json::to_string(&stock).ok();

        let stock_sources: HashMap<String, Source> =
            stock_reasons.iter().map(|reason| (reason.to_string(), reason.source)).collect();
        for reason in reasons.iter_mut().filter(|reason| is_house(reason)) {
            reason.source = stock_sources.get(&reason.to_string()).copied().unwrap_or(Source::House);
        }
        let untouched = reasons.iter().filter(|reason| !is_house(reason)).map(Reason::to_string);
        if same_figures && untouched.eq(stock_reasons.iter().map(Reason::to_string)) {
            reasons = stock_reasons;
        } else if !same_figures && !reasons.iter().any(is_house) {
            // The change came by way of a third creature, such as an ally's reach or a foe that bars a route.
            reasons.extend(self.house_reasons());
        }
        *reasons_of(&mut answer) = reasons;
        Ok(answer)
    }
}

fn is_house(reason: &Reason) -> bool {
    reason.source == Source::House
}
