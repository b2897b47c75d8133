//! Finds needs that can each be met alone, but not together.

use std::collections::BTreeMap;

use super::Cause;
use super::graph::{Graph, NodeId, Point};
use super::makers::may_move;
use super::reach::{Reach, Supply};
use crate::rules::Change;

/// Bounds the needs that are compared two by two.
const MOST_COMPARED: usize = 32;

/// A step that a test relies on, what it moves, and how often it must be done.
type Support<'g> = (&'g Supply, &'g Reach, u64);

impl Graph<'_> {
    /// Ask it of a met node, once the graph has grown as far as it will.
    pub fn clash(&self, root: NodeId) -> Option<Cause> {
        let supports = self.supports(root);
        self.overdrawn(&supports).or_else(|| self.undoing(&supports))
    }

    /// The steps by which a node was found to be met.
    fn supports(&self, root: NodeId) -> Vec<Support<'_>> {
        let (mut open, mut is_seen) = (vec![root], vec![false; self.nodes.len()]);
        let mut supports = Vec::new();
        while let Some(id) = open.pop() {
            let node = &self.nodes[id];
            match &node.point {
                _ if std::mem::replace(&mut is_seen[id], true) => {}
                Point::All | Point::Step(_) | Point::Need(_) => {
                    open.extend(node.children.iter().rev())
                }
                _ => {
                    let support = self.best_supply(id);
                    supports.extend(
                        support.map(|(supply, reach)| (supply, reach, self.own_effort(id))),
                    );
                    open.push(node.hardest);
                }
            }
        }
        supports
    }

    fn overdrawn(&self, supports: &[Support]) -> Option<Cause> {
        let mut demands = BTreeMap::<NodeId, (i128, Vec<&str>)>::new();
        for (supply, _, times) in supports {
            let name = self.world.rules().actions.name(supply.action);
            for (stock, amount) in &supply.stocks {
                let (total, names) = demands.entry(*stock).or_default();
                let cost = i128::from(amount.value(&self.view, &[]));
                *total = total.saturating_add(cost.saturating_mul((*times).into()));
                names.extend((names.len() < 3 && !names.contains(&name)).then_some(name));
            }
        }
        demands.into_iter().find_map(|(stock, (total, names))| {
            let Point::Reach(reach) = &self.nodes[stock].point else { return None };
            self.all_of(reach).filter(|&all| all < total)?;
            let (names, fact) = (names.join(" and "), self.named(reach.fact));
            let text =
                format!("it cannot get enough {fact} for {names} in all{}", self.hint(stock));
            Some(Cause { text, facts: vec![reach.fact], depth: 1, chain: Vec::new() })
        })
    }

    fn undoing(&self, supports: &[Support]) -> Option<Cause> {
        let rules = self.world.rules();
        let undoes = |(supply, ..): &Support, (_, reach, _): &Support| {
            self.view.effects_of(supply.action).iter().any(|effect| {
                let (property, back) = (reach.fact.property, reach.way.reversed());
                (effect.target.property, effect.change) == (property, Change::Set)
                    && may_move(rules, property, effect.change, &effect.value, back)
            })
        };
        let supports = &supports[..supports.len().min(MOST_COMPARED)];
        let mut pairs =
            supports.iter().flat_map(|one| supports.iter().map(move |other| [one, other]));
        let pair = pairs.find(|[one, other]| {
            one.0.action != other.0.action && undoes(one, other) && undoes(other, one)
        })?;
        let [one, other] = pair.map(|(supply, reach, _)| {
            format!("{} for {}", rules.actions.name(supply.action), self.named(reach.fact))
        });
        let text = format!("it needs {one} and {other}, and each undoes the other");
        Some(Cause {
            text,
            facts: pair.map(|(_, reach, _)| reach.fact).into(),
            depth: 1,
            chain: Vec::new(),
        })
    }
}
