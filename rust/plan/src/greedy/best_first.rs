//! Greedy best-first search, for tasks whose parts get in each other's way. From each state that
//! looks nearer than any before, it tries to finish by means-ends analysis.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::means_ends::{MeansEnds, Reached};
use super::table::{Price, Table, UNREACHED};
use super::{Draft, Survey, tidy};
use crate::Value;
use crate::meter::{Meter, NODE, Work};

/// The ways that one try at finishing may take up, besides one for each action.
const WAYS_TO_FINISH: u32 = 32;

struct Node {
    state: Vec<Value>,
    /// The node before, and the action from it.
    route: Option<(usize, usize)>,
}

/// A draft that reaches the goal, if one is found within `most` nodes, and the nodes expanded.
pub async fn best_first<'p>(
    survey: &'p Survey<'p>,
    most: u32,
    meter: &Meter,
) -> (Option<Draft<'p>>, u32) {
    let (problem, mut table) = (survey.problem, Table::new(survey));
    let (mut nodes, mut seen) = (Vec::<Node>::new(), FxHashSet::default());
    // A successor waits under its parent's price. Helpful ones are in the second queue as well.
    let mut queues = [BinaryHeap::from([Reverse((0, None))]), BinaryHeap::new()];
    let (mut best, limit) = (UNREACHED, meter.spent() + Work::from(most) * NODE);
    while nodes.len() < most as usize && meter.spent() < limit {
        let turn = nodes.len() % 2;
        let Some(Reverse((_, route))) = queues[turn].pop().or_else(|| queues[1 - turn].pop())
        else {
            break;
        };
        meter.spend(24 + problem.variables.len() as Work / 4).await;
        let state = match route {
            Some((parent, action)) => {
                let Node { state, .. } = &nodes[parent];
                problem.advance(action, state).map(|(_, next)| next)
            }
            None => Some(problem.start()),
        };
        let Some(state) = state.filter(|state| seen.insert(state.clone())) else { continue };
        meter.spend(table.fill(survey, &state) + problem.actions.len() as Work).await;
        let price: Price = problem.goal.iter().map(|it| table.price_of(survey, it, &state)).sum();
        let (number, is_helpful) = (nodes.len(), table.helpful(survey));
        for (index, action) in problem.actions.iter().enumerate().filter(|_| price < UNREACHED) {
            if action.conditions.iter().all(|condition| condition.holds(&state)) {
                let entry = Reverse((price.to_bits(), Some((number, index))));
                queues[0].push(entry);
                queues[1].extend(is_helpful[index].then_some(entry));
            }
        }
        nodes.push(Node { state, route });
        // A first step that looks no better may yet be what opens the way.
        let is_first_step = matches!(route, Some((0, _))) && price < UNREACHED;
        if route.is_some() && (price < best || is_first_step) {
            let mut rest = MeansEnds::new(survey, draft_to(survey, &nodes), false);
            let ways = WAYS_TO_FINISH.saturating_add(problem.actions.len() as u32).min(most);
            if rest.draft.is_at_goal() || rest.run(ways, meter).await == Reached::Goal {
                return (Some(tidy::tidy(rest.draft, meter).await), nodes.len() as u32);
            }
        }
        best = best.min(price);
    }
    (None, nodes.len() as u32)
}

/// The way to the last node.
fn draft_to<'p>(survey: &Survey<'p>, nodes: &[Node]) -> Draft<'p> {
    let last = nodes.last().and_then(|node| node.route);
    let routes: Vec<_> = std::iter::successors(last, |&(parent, _)| nodes[parent].route).collect();
    let mut draft = Draft::new(survey.problem);
    routes.iter().rev().for_each(|&(_, action)| _ = draft.run(action, 1, None));
    draft
}
