//! Backward search through the graph, remembering what came of each set of facts at each level.

use rustc_hash::FxHashMap;

use super::covers::Covers;
use super::graph::Graph;
use super::route::{Route, add_distinct, drop_detours};
use super::{Budget, Routes};
use crate::problem::Problem;
use crate::strips::Strips;
use crate::{Outcome, Value};

/// The search recurses once for each level, so their number is bounded.
const MOST_LEVELS: usize = 1000;

pub struct Extractor<'task> {
    problem: &'task Problem<'task>,
    strips: &'task Strips,
    graph: Graph<'task>,
    pub budget: Budget,
    /// For each level, the routes to each set of facts tried there. A nogood has none.
    memos: Vec<FxHashMap<Vec<usize>, Vec<Route>>>,
    /// How many routes to find for each set of facts.
    breadth: usize,
}

impl<'task> Extractor<'task> {
    /// Gives nothing if the budget does not even cover the first layer.
    pub fn new(problem: &'task Problem, strips: &'task Strips, mut budget: Budget) -> Option<Self> {
        budget.spend(Graph::layer_price(strips))?;
        let graph = Graph::new(strips, &problem.start());
        Some(Self { problem, strips, graph, budget, memos: vec![FxHashMap::default()], breadth: 1 })
    }

    /// How many levels have been searched.
    pub fn levels(&self) -> usize {
        self.memos.len() - 1
    }

    /// Deepens until there is a route, or gives the answer for a task on which none was found.
    pub fn first_route(&mut self) -> Result<Route, Routes> {
        let mut nogoods_before = None;
        let outcome = loop {
            if let Some(route) = self.deepen().into_iter().next() {
                return Ok(route);
            }
            if self.budget.is_spent {
                break Outcome::BudgetSpent;
            }
            // Levelling off is no proof, as more levels may yet part facts that exclude each other
            // only in threes. But all levels from there on are alike, so once a whole stage brings
            // no new set of facts down to that level, no later stage can (Blum and Furst, 1997).
            let nogoods = self.graph.levelled_at().map(|level| self.memos[level].len());
            if nogoods.is_some() && nogoods == nogoods_before {
                break Outcome::Impossible;
            }
            nogoods_before = nogoods;
        };
        Err(Routes::without_plan(outcome, self.budget.nodes, self.levels()))
    }

    /// Looks for up to `breadth` routes from now on. Only the nogoods still hold.
    pub fn widen(&mut self, breadth: usize) {
        self.breadth = breadth;
        self.memos.iter_mut().for_each(|memo| memo.retain(|_, routes| routes.is_empty()));
    }

    /// Adds a level, and gives the routes to the goal that then fit.
    pub fn deepen(&mut self) -> Vec<Route> {
        let is_growing = self.graph.levelled_at().is_none();
        self.budget.is_spent |= self.levels() == MOST_LEVELS;
        let price = if is_growing { Graph::layer_price(self.strips) } else { 1 };
        if self.budget.spend(price).is_none() {
            return Vec::new();
        }
        if is_growing {
            self.graph.grow();
        }
        self.memos.push(FxHashMap::default());
        self.routes_to_goal()
    }

    /// The routes to the goal that fit in the levels so far.
    pub fn routes_to_goal(&mut self) -> Vec<Route> {
        let mut routes = Vec::new();
        for goal in &self.strips.goals {
            if self.graph.admits(self.levels(), goal) {
                routes.extend(self.routes_to(self.levels(), goal));
            }
            if self.breadth == 1 && !routes.is_empty() {
                break;
            }
        }
        routes
    }

    /// Distinct routes of at most `level` levels to some facts, which the graph admits there.
    fn routes_to(&mut self, level: usize, facts: &[usize]) -> Vec<Route> {
        if level == 0 || facts.is_empty() {
            return vec![Route::new()];
        }
        if let Some(known) = self.memos[level].get(facts) {
            return known.clone();
        }
        let strips = self.strips;
        let arrives = |state: &[Value]| facts.iter().all(|&fact| strips.facts[fact].holds(state));
        let mut routes = Vec::new();
        let mut covers = Covers::new(&self.graph, level - 1, facts);
        while routes.len() < self.breadth
            && let Some(moves) = covers.next(&self.graph, &mut self.budget)
        {
            let mut needs: Vec<_> =
                moves.iter().flat_map(|&step| self.graph.needs(step)).copied().collect();
            needs.sort_unstable();
            needs.dedup();
            let mut actions: Vec<_> =
                moves.iter().filter_map(|&step| self.graph.action(step)).collect();
            actions.sort_unstable();
            // Two cases of one action are one step.
            actions.dedup();
            for mut route in self.routes_to(level - 1, &needs) {
                route.extend(&actions);
                // Otherwise padded copies of one route would crowd out the real alternatives.
                drop_detours(self.problem, &mut route, arrives);
                add_distinct(&mut routes, route);
            }
        }
        routes.truncate(self.breadth);
        if !self.budget.is_spent {
            self.memos[level].insert(facts.to_vec(), routes.clone());
        }
        routes
    }
}
