//! Looking backwards from a goal. If it is shut in, the whole map need not be searched, and the way in says why.

use super::caution::Caution;
use super::goals::Goals;
use super::graph::RouteGraph;
use super::guide::spot;
use super::states::States;
use super::step::{Refusal, Refused};
use crate::grid::{Area, Budgeted, DistanceField};

/// What a look backwards from a goal found.
pub(super) enum Look {
    /// The search has come to a node that leads to it. So many were looked at.
    Open(usize),
    /// Too many nodes lead to it to tell.
    Far,
    /// It is in a small part of the map that the mover cannot get into.
    Pocket {
        /// The refused step into it that is nearest the mover, walls aside.
        way_in: Option<Refused>,
        /// The foes that would be provoked by each way in that caution rules out.
        shunned: Vec<Vec<u32>>,
    },
}

/// A step, as seen from its end.
enum WayIn {
    Open,
    /// That is no news.
    Walled,
    Refused(Refused),
}

/// The steps into a pocket that cannot be taken, each with the node that it is from.
#[derive(Default)]
struct Rim {
    refused: Vec<(usize, Refused)>,
    shunned: Vec<(usize, Vec<u32>)>,
}

impl RouteGraph<'_> {
    fn step_in(&self, from: usize, to: usize) -> WayIn {
        let why = match self.mover.step(&self.nodes[from], &self.nodes[to]) {
            Ok(_) => return WayIn::Open,
            Err(why) if why.is_news() => why,
            Err(_) => return WayIn::Walled,
        };
        let mut refused = Refused {
            why,
            from: self.nodes[from].position,
            to: self.nodes[to].position.at,
        };
        // Seen from behind, a foe in the way is a space that cannot be left.
        if let Refusal::Halted(foe) = why {
            refused.why = Refusal::Creature(foe);
            refused.to = refused.from.at;
        }
        WayIn::Refused(refused)
    }

    /// Looks back from the nodes of a goal through at most `most` others. A pocket's nodes stay marked as inside.
    pub(super) fn look_back(
        &mut self,
        goal: &[u32],
        most: usize,
        caution: Caution<'_>,
        states: &States,
        is_inside: &mut Vec<bool>,
    ) -> Budgeted<Look> {
        if goal.iter().any(|&node| states.has_come_to(node as usize)) {
            return Ok(Look::Open(0));
        }
        is_inside.resize(self.nodes.len(), false);
        let mut inside = Vec::new();
        for &node in goal {
            if !std::mem::replace(&mut is_inside[node as usize], true) {
                inside.push(node as usize);
            }
        }
        let look = self.fill_back(&mut inside, most, caution, states, is_inside)?;
        if !matches!(look, Look::Pocket { .. }) {
            for node in inside {
                is_inside[node] = false;
            }
        }
        Ok(look)
    }

    /// Adds to `inside` each node that leads there, breadth first.
    fn fill_back(
        &mut self,
        inside: &mut Vec<usize>,
        most: usize,
        caution: Caution<'_>,
        states: &States,
        is_inside: &mut Vec<bool>,
    ) -> Budgeted<Look> {
        let most = inside.len() + most;
        let mut rim = Rim::default();
        let mut done = 0;
        while let Some(&to) = inside.get(done) {
            if inside.len() > most {
                return Ok(Look::Far);
            }
            let before = self.neighbours(to)?;
            is_inside.resize(self.nodes.len(), false);
            for from in before {
                if is_inside[from] {
                    continue;
                }
                match self.step_in(from, to) {
                    WayIn::Open => {}
                    WayIn::Walled => continue,
                    WayIn::Refused(refused) => {
                        rim.refused.push((from, refused));
                        continue;
                    }
                }
                let first = self.start == Some(from as u32);
                if let Some(foes) = self.shuns(caution, from, to, first)? {
                    rim.shunned.push((from, foes));
                } else if states.has_come_to(from) {
                    return Ok(Look::Open(inside.len()));
                } else {
                    is_inside[from] = true;
                    inside.push(from);
                }
            }
            done += 1;
        }
        Ok(self.pocket_within(rim, is_inside))
    }

    fn pocket_within(&self, rim: Rim, is_inside: &[bool]) -> Look {
        let origin = self.mover.combatant.position.at;
        let mut way_in = None;
        for (from, refused) in rim.refused {
            if !is_inside[from] {
                refused.keep_if_nearer(&mut way_in, origin);
            }
        }
        let mut shunned = Vec::new();
        for (from, foes) in rim.shunned {
            if !is_inside[from] {
                shunned.push(foes);
            }
        }
        Look::Pocket { way_in, shunned }
    }

    /// For goals that are shut in: the refused step to where a way leads to them that is nearest the mover, walls aside.
    pub(super) fn way_in(&mut self, goals: &Goals) -> Budgeted<Option<Refused>> {
        let (Some(field), Some(hindrances)) = (&goals.field, &goals.shut_in) else {
            return Ok(None);
        };
        let origin = self.mover.combatant.position.at;
        let centre = |area: &Area| area.corner().shifted((area.width / 2, area.height / 2));
        let mut around: Vec<Area> = hindrances.iter().map(|it| it.widened(1)).collect();
        around.sort_by_key(|area| origin.steps_to(centre(area)));
        for squares in around {
            if let Some(refused) = self.way_in_over(squares, field)? {
                return Ok(Some(refused));
            }
        }
        Ok(None)
    }

    fn way_in_over(&mut self, squares: Area, field: &DistanceField) -> Budgeted<Option<Refused>> {
        let origin = self.mover.combatant.position.at;
        let mut nearest = None;
        for to in self.nodes_over(squares, &self.mover.sky.all())? {
            let to = to as usize;
            if !self.leads_to_goals(to, field) {
                continue;
            }
            for from in self.neighbours(to)? {
                if !self.leads_to_goals(from, field)
                    && let WayIn::Refused(refused) = self.step_in(from, to)
                    && self.has_ground_behind(from, field)?
                {
                    refused.keep_if_nearer(&mut nearest, origin);
                }
            }
        }
        Ok(nearest)
    }

    fn leads_to_goals(&self, node: usize, field: &DistanceField) -> bool {
        field.leads_from(spot(&self.nodes[node].position))
    }

    /// A foe with nothing behind it is not what shuts the goals in.
    fn has_ground_behind(&mut self, node: usize, field: &DistanceField) -> Budgeted<bool> {
        if !self.nodes[node].shared {
            return Ok(true);
        }
        for behind in self.neighbours(node)? {
            let is_open_ground = !self.leads_to_goals(behind, field) && !self.nodes[behind].shared;
            if is_open_ground && !matches!(self.step_in(behind, node), WayIn::Walled) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
