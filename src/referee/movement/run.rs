//! One search of a mover's graph.
//!
//! A search state is a node and whether the next diagonal is a dear one, so parity is never lost.

use super::goals::Goals;
use super::graph::RouteGraph;
use super::mover::{Mover, Node, Refusal};
use super::pocket::{Look, Side};
use crate::grid::search::{Graph, Search};
use crate::grid::{Area, Budgeted, DIRECTIONS, Square};
use crate::rules::Position;

/// What a wary search adds to a step for each foe that it comes under, and for them all.
const TOLL_PER_FOE: u32 = 12;
const MOST_TOLL: u32 = 48;

/// How many states a search settles before it first looks back from the goals that it has not found. It looks again
/// each time that doubles, through an eighth as many nodes.
const FIRST_LOOK: usize = 256;

/// How a search treats attacks of opportunity.
#[derive(Clone, Copy)]
pub(super) enum Caution<'a> {
    None,
    /// Coming under a new foe's threat costs extra. The result is a good guess at the safest route.
    Wary,
    /// No foe may be provoked but these, which are in order.
    Only(&'a [u32]),
}

impl Caution<'_> {
    fn rules_out(self, provoked: &[u32]) -> bool {
        matches!(self, Self::Only(allowed) if provoked.iter().any(|foe| allowed.binary_search(foe).is_err()))
    }
}

/// What one search found.
#[derive(Default)]
pub(super) struct Outcome {
    /// For each goal, the nodes from the start to it.
    pub trails: Vec<Option<Vec<u32>>>,
    /// The foes that would be provoked by each step that caution ruled out. Any way to a goal that was not found takes
    /// one of those steps.
    pub shunned: Vec<Vec<u32>>,
    /// A refused step that tells why a single goal was not found.
    pub nearest_refusal: Option<Refused>,
}

/// How far a search has come. One with less caution can go on from there.
#[derive(Clone, Default)]
pub(super) struct Progress {
    pub search: Search,
    /// Each state that has a step which caution ruled out, and the foes which that would provoke.
    shunned: Vec<(u32, Vec<u32>)>,
}

/// A step that a search could not take.
#[derive(Clone, Copy)]
pub(super) struct Refused {
    pub why: Refusal,
    pub from: Position,
    pub to: Square,
}

impl Refused {
    /// Puts it in `nearest` if it is nearer to `mark` than what is there.
    #[cold]
    pub fn keep_if_nearer(self, nearest: &mut Option<Self>, mark: Square) {
        if nearest.is_none_or(|known| self.to.steps_to(mark) < known.to.steps_to(mark)) {
            *nearest = Some(self);
        }
    }
}

impl RouteGraph<'_> {
    /// The best routes within `limit` squares. It stops once it has found every goal that is `wanted`.
    pub(super) fn run(
        &mut self,
        goals: &Goals,
        wanted: &[bool],
        caution: Caution<'_>,
        limit: u32,
    ) -> Budgeted<Outcome> {
        self.run_from(None, goals, wanted, caution, limit)
    }

    /// The same, going on from an `earlier` search that had more caution and did not find these goals.
    pub(super) fn run_from(
        &mut self,
        earlier: Option<&Progress>,
        goals: &Goals,
        wanted: &[bool],
        caution: Caution<'_>,
        limit: u32,
    ) -> Budgeted<Outcome> {
        let mut trails = vec![None; wanted.len()];
        let Some(start) = self.start.filter(|_| goals.shut_in.is_none()) else {
            return Ok(Outcome {
                trails,
                ..Outcome::default()
            });
        };
        let Progress {
            mut search,
            shunned,
        } = earlier.map_or_else(|| std::mem::take(&mut self.progress), Progress::clone);
        let budget = &self.mover.inquiry.budget;
        let mut sides = vec![Side::Unknown; start as usize + 1];
        sides[start as usize] = Side::Reached;
        let mut run = Run {
            origin: self.mover.combatant.position.at,
            graph: self,
            goals,
            caution,
            start: start * 2,
            missing: wanted.to_vec(),
            left: wanted.iter().filter(|&&wanted| wanted).count(),
            open: vec![false; wanted.len()],
            sides,
            settled: 0,
            shunned: Vec::new(),
            nearest_refusal: None,
            pockets: Outcome::default(),
        };
        if earlier.is_some() {
            budget.spend(4 * search.size())?;
            let allowed;
            (run.shunned, allowed) = shunned
                .into_iter()
                .partition::<Vec<_>, _>(|(_, foes)| caution.rules_out(foes));
            search.reopen(
                &run,
                &allowed
                    .into_iter()
                    .map(|(state, _)| state)
                    .collect::<Vec<_>>(),
            );
        } else {
            search.begin(&run, start * 2, limit);
        }
        search.run(&mut run, budget)?;
        let Run {
            pockets: mut outcome,
            left,
            shunned,
            nearest_refusal,
            ..
        } = run;
        if left > 0 {
            outcome
                .shunned
                .extend(shunned.iter().map(|(_, foes)| foes.clone()));
            outcome.nearest_refusal = nearest_refusal;
        }
        for (goal, nodes) in goals
            .nodes
            .iter()
            .enumerate()
            .filter(|&(goal, _)| wanted[goal])
        {
            let states = nodes.iter().flat_map(|node| [node * 2, node * 2 + 1]);
            let best = states
                .filter_map(|state| Some((search.rank(state)?, state)))
                .min();
            trails[goal] = best.map(|(_, state)| {
                search
                    .trail(state)
                    .into_iter()
                    .map(|state| state / 2)
                    .collect()
            });
            budget.spend(4 * size_of::<Node>() * trails[goal].as_ref().map_or(0, Vec::len))?;
        }
        self.progress = Progress { search, shunned };
        Ok(Outcome { trails, ..outcome })
    }

    /// The foes that a step provokes, if `caution` rules it out for that.
    pub(super) fn shuns(
        &mut self,
        caution: Caution<'_>,
        from: usize,
        to: usize,
        first: bool,
    ) -> Budgeted<Option<Vec<u32>>> {
        let provoked = matches!(caution, Caution::Only(_))
            .then(|| self.provoked(from, to, first))
            .transpose()?;
        Ok(provoked.filter(|foes| caution.rules_out(foes)))
    }

    /// The positions with a square in `area` that the mover can get to within `limit` squares.
    pub fn reachable_over(&mut self, area: Area, limit: u32) -> Budgeted<Vec<Position>> {
        let nodes = self.nodes_over(area)?;
        let goals = self.goals(nodes.iter().map(|&node| vec![node]).collect(), 0)?;
        let trails = self
            .run(&goals, &vec![true; nodes.len()], Caution::None, limit)?
            .trails;
        Ok(nodes
            .into_iter()
            .zip(trails)
            .filter_map(|(node, trail)| trail.map(|_| self.nodes[node as usize].position))
            .collect())
    }

    /// Every position that the mover can get to within `limit` squares, provoking only `allowed` if that is given, and
    /// its least cost. It may not be able to stop in all of them.
    pub fn flood(&mut self, limit: u32, allowed: Option<&[u32]>) -> Budgeted<Vec<(Position, u32)>> {
        self.run(
            &Goals::default(),
            &[],
            allowed.map_or(Caution::None, Caution::Only),
            limit,
        )?;
        let cost = |node: u32| {
            [0, 1]
                .into_iter()
                .filter_map(|odd| self.progress.search.rank(node * 2 + odd))
                .min()
        };
        Ok((0..)
            .zip(&self.nodes)
            .filter_map(|(node, found)| Some((found.position, cost(node)?.0)))
            .collect())
    }
}

struct Run<'r, 'a> {
    graph: &'r mut RouteGraph<'a>,
    goals: &'r Goals,
    caution: Caution<'r>,
    start: u32,
    origin: Square,
    missing: Vec<bool>,
    left: usize,
    /// Which goals are known to be within reach.
    open: Vec<bool>,
    sides: Vec<Side>,
    settled: usize,
    /// What stands round the goals that were given up.
    pockets: Outcome,
    shunned: Vec<(u32, Vec<u32>)>,
    /// The refused step nearest the aim, walls aside.
    nearest_refusal: Option<Refused>,
}

impl Run<'_, '_> {
    /// Gives up each goal that proves to be in a pocket.
    #[cold]
    fn look_back(&mut self) -> Budgeted<()> {
        let mut most = self.settled / 8;
        for (goal, nodes) in self.goals.nodes.iter().enumerate() {
            if !self.missing[goal] || self.open[goal] {
                continue;
            }
            match self
                .graph
                .look_back(nodes, most, self.caution, &mut self.sides)?
            {
                Look::Open => self.open[goal] = true,
                // Goals often share a pocket, so one gets the whole allowance, and the rest divide another.
                Look::Far => most = self.settled / 8 / self.left,
                Look::Pocket { way_in, shunned } => {
                    self.missing[goal] = false;
                    self.left = self.left - 1;
                    self.pockets.nearest_refusal = way_in;
                    self.pockets.shunned.extend(shunned);
                }
            }
        }
        Ok(())
    }

    /// A route looks straight if it has no needless diagonals or changes of height, and then if it keeps near the line
    /// to the aim.
    #[inline]
    fn tie_break(&self, from: &Position, to: &Position, diagonal: bool) -> u64 {
        let (x, y) = self.origin.towards(to.at);
        let (dx, dy) = self.origin.towards(self.goals.aim.unwrap_or(to.at));
        let turns =
            u64::from(diagonal) + u64::from(self.graph.mover.sky.is_open() && from.feet != to.feet);
        turns << 42 | u64::from((x * dy - y * dx).unsigned_abs())
    }

    /// Offers each step from a state that goes this way and into this layer.
    #[expect(
        clippy::inline_always,
        reason = "it is the inside of the search's loop, and has two callers"
    )]
    #[inline(always)]
    fn steps_to(
        &mut self,
        state: u32,
        from: &Node,
        (way, layer): ((i32, i32), usize),
        search: &mut Search,
    ) -> Budgeted<()> {
        let at = from.position.at.shifted(way);
        let diagonal = way.0 * way.1 != 0;
        let there = self.graph.nodes_at(at, layer)?;
        for to in
            Mover::onward(from, &self.graph.nodes[there.clone()]).map(|index| there.start + index)
        {
            let mover = &self.graph.mover;
            let node = &self.graph.nodes[to];
            match mover.step(from, node) {
                Ok(effort) => {
                    let (cost, odd) = mover.cost(node, &effort, diagonal, state % 2 == 1);
                    let next = to as u32 * 2 + u32::from(odd);
                    if !search.could_gain(next, cost) {
                        continue;
                    }
                    let toll = if matches!(self.caution, Caution::None) {
                        Some(0)
                    } else {
                        self.toll(state, to)?
                    };
                    if let Some(toll) = toll {
                        let tie_break = self.tie_break(
                            &from.position,
                            &self.graph.nodes[to].position,
                            diagonal,
                        );
                        search.offer(self, next, cost + toll, tie_break);
                    }
                }
                Err(Refusal::Wall) => {}
                Err(why) => Refused {
                    why,
                    from: from.position,
                    to: at,
                }
                .keep_if_nearer(
                    &mut self.nearest_refusal,
                    self.goals.aim.unwrap_or(self.origin),
                ),
            }
        }
        Ok(())
    }

    /// What caution adds to a step's cost, or `None` if it rules the step out.
    fn toll(&mut self, state: u32, to: usize) -> Budgeted<Option<u32>> {
        let from = state as usize / 2;
        Ok(match self.caution {
            Caution::None => Some(0),
            Caution::Wary => {
                let before = self.graph.watchers(from)?;
                let after = self.graph.watchers(to)?;
                self.graph.mover.inquiry.budget.spend(4 + 4 * after.len())?;
                let new = after
                    .iter()
                    .filter(|foe| before.binary_search(foe).is_err())
                    .count() as u32;
                let arrives = self.goals.of_node.get(to).is_some_and(Option::is_some)
                    && self.goals.aim.is_some();
                Some(if arrives {
                    0
                } else {
                    (new * TOLL_PER_FOE).min(MOST_TOLL)
                })
            }
            Caution::Only(_) => {
                let Some(provoked) =
                    self.graph
                        .shuns(self.caution, from, to, state == self.start)?
                else {
                    return Ok(Some(0));
                };
                if self
                    .shunned
                    .last()
                    .is_none_or(|last| (last.0, &last.1) != (state, &provoked))
                {
                    self.shunned.push((state, provoked));
                }
                None
            }
        })
    }
}

impl Graph for Run<'_, '_> {
    #[inline]
    fn steps(&mut self, state: u32, search: &mut Search) -> Budgeted<()> {
        let from = self.graph.nodes[state as usize / 2];
        for way in DIRECTIONS {
            self.steps_to(state, &from, (way, 0), search)?;
        }
        if self.graph.mover.sky.is_open() {
            self.graph.mover.inquiry.budget.spend(256)?;
            for (way, layer) in self.graph.mover.sky.flights(from.position.feet) {
                self.steps_to(state, &from, (way, layer), search)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn estimate(&self, state: u32) -> u32 {
        self.goals.estimate(
            self.graph.mover.inquiry,
            &self.graph.nodes[state as usize / 2].position,
            state % 2 == 1,
        )
    }

    #[inline]
    fn settle(&mut self, state: u32) -> Budgeted<bool> {
        if self.left == 0 {
            return Ok(false);
        }
        let node = state as usize / 2;
        self.sides.resize(self.graph.nodes.len(), Side::Unknown);
        self.sides[node] = Side::Reached;
        self.settled = self.settled + 1;
        if let Some(&Some(goal)) = self.goals.of_node.get(node) {
            self.left -= usize::from(std::mem::take(&mut self.missing[goal as usize]));
        }
        if self.settled >= FIRST_LOOK && self.settled.is_power_of_two() {
            self.look_back()?;
        }
        Ok(self.left == 0)
    }
}
