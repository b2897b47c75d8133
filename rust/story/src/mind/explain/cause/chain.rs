//! Picks the ways down from a goal that best show what is in its way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Graph, MET, NodeId, Obstacle, Point};
use super::help::is_fickle;

const MOST_CHAINS: usize = 3;
/// A shut gate is told after the needs of about one more action.
const GATE_DETOUR: usize = 6;

impl Graph<'_> {
    /// Paths from an unmet node to what is in its way. Those come first on which the least else is
    /// wrong, and then the shorter. Each begins or ends with another action than the rest.
    pub fn chains(&self, root: NodeId) -> Vec<Vec<NodeId>> {
        let mut came_from = vec![None; self.nodes.len()];
        let mut actions = vec![None; self.nodes.len()];
        let mut open = BinaryHeap::from([Reverse((0, 0, root, root))]);
        let (mut chains, mut told) = (Vec::new(), Vec::new());
        while let Some(Reverse((faults, depth, node, parent))) = open.pop() {
            if came_from[node].is_some() {
                continue;
            }
            came_from[node] = Some(parent);
            let own = match &self.nodes[node].point {
                Point::Step(action) | Point::Obstacle(action, _) => Some(*action),
                Point::Supply(supply) => Some(supply.action),
                _ => None,
            };
            let ends = own.map(|own| (actions[parent].map_or(own, |(first, _)| first), own));
            actions[node] = ends.or(actions[parent]);
            let next = self.blamed_by(node);
            let is_news = actions[node].is_none_or(|(first, last)| {
                told.iter().all(|&((start, end), least)| {
                    start != first || (end != last && faults == least)
                })
            });
            if next.is_empty() && is_news {
                told.extend(actions[node].map(|ends| (ends, faults)));
                chains.push(path_to(node, &came_from));
                if chains.len() == MOST_CHAINS {
                    break;
                }
            }
            let takes_all = matches!(self.nodes[node].point, Point::All | Point::Step(_));
            let faults = faults + if takes_all { next.len().saturating_sub(1) } else { 0 };
            for child in next {
                let (fault, detour) = self.dullness(child);
                open.push(Reverse((faults + fault, depth + 1 + detour, child, node)));
            }
        }
        if chains.is_empty() {
            chains.push(self.ring_from(root));
        }
        chains
    }

    /// How little a node tells, in faults and in length. An author knows what is so by type, and
    /// mostly means a gate to be shut.
    fn dullness(&self, id: NodeId) -> (usize, usize) {
        match &self.nodes[id].point {
            Point::Test(expr, _) if self.nodes[id].children.is_empty() => {
                ((!expr.has_part(is_fickle)).into(), 0)
            }
            Point::Obstacle(_, Obstacle::Gate { .. }) => (0, GATE_DETOUR),
            _ => (0, 0),
        }
    }

    /// Where everything waits on something else, any path comes round to itself.
    fn ring_from(&self, root: NodeId) -> Vec<NodeId> {
        let mut is_seen = vec![false; self.nodes.len()];
        let next = |&node: &NodeId| match std::mem::replace(&mut is_seen[node], true) {
            true => None,
            false => self.blamed_by(node).first().copied(),
        };
        std::iter::successors(Some(root), next).collect()
    }

    /// What keeps a node from being met, or a reach from going further.
    pub fn blamed_by(&self, id: NodeId) -> Vec<NodeId> {
        let node = &self.nodes[id];
        let children = node.children.iter().copied();
        let has_room = |&child: &NodeId| matches!(&self.nodes[child].point, Point::Reach(it) if it.furthest != self.limit(it.fact, it.way));
        match &node.point {
            Point::Test(expr, wanted) if !self.is_within_limits(expr, *wanted) => Vec::new(),
            Point::Test(..) => {
                // Of a stock and a price, it is the stock that falls short.
                let is_changed = |&child: &NodeId| match &self.nodes[child].point {
                    Point::Reach(it) => {
                        self.makers.can_change(self.world.rules(), it.fact.property)
                    }
                    _ => false,
                };
                let (changed, fixed): (Vec<_>, _) = children.filter(has_room).partition(is_changed);
                if changed.is_empty() { fixed } else { changed }
            }
            Point::Reach(_) => children.filter(|&it| !self.blamed_by(it).is_empty()).collect(),
            Point::Supply(_) if !self.nodes[node.children[0]].is_met => vec![node.children[0]],
            Point::Supply(supply) => match supply.scarcest {
                Some(stock) => vec![stock],
                None => node.children[1..=supply.reads].iter().copied().filter(has_room).collect(),
            },
            _ => children.filter(|&child| !self.nodes[child].is_met).collect(),
        }
    }

    /// The path from a met node to the test that takes the most repeats of one step.
    pub fn hardest_chain(&self, root: NodeId) -> Vec<NodeId> {
        let next = |&node: &NodeId| Some(self.nodes[node].hardest).filter(|&next| next != MET);
        let mut path: Vec<_> = std::iter::successors(Some(root), next).collect();
        let most = (0..path.len()).rev().max_by_key(|&index| self.own_effort(path[index]));
        path.truncate(most.map_or(0, |index| index + 1));
        path
    }

    pub fn own_effort(&self, id: NodeId) -> u64 {
        let node = &self.nodes[id];
        node.effort - self.nodes[node.hardest].effort
    }
}

fn path_to(node: NodeId, came_from: &[Option<NodeId>]) -> Vec<NodeId> {
    let parent = |&node: &NodeId| came_from[node].filter(|&parent| parent != node);
    let mut path: Vec<_> = std::iter::successors(Some(node), parent).collect();
    path.reverse();
    path
}
