//! Says who or what could supply something that the character cannot.

use std::collections::BTreeSet;

use super::graph::{Graph, NodeId, Point};
use super::makers::may_move;
use crate::rules::{ACTOR, ActionId, EntityId, Expr, Fact, Group, Value, View, Way};

const MOST_NAMED: usize = 3;

impl Graph<'_> {
    /// Who or what else could supply a fact, in brackets.
    pub fn hint(&self, id: NodeId) -> String {
        let (fact, way) = match &self.nodes[id].point {
            Point::Reach(reach) => (reach.fact, reach.way),
            Point::Link(link, ..) => (*link, Way::Any),
            _ => return String::new(),
        };
        let (rules, me) = (self.world.rules(), self.view.me);
        let row = &rules.properties[fact.property];
        let mut hints = Vec::new();
        let lacked = self.makers.of(rules, fact, way, 0..usize::MAX).into_iter().find_map(|maker| {
            let is_own_affair = maker.matches.first().is_some_and(|it| *it.0 == Expr::Slot(ACTOR));
            let is_other = |&(part, value): &(&Expr, Value)| {
                matches!(part, Expr::Constant(other) if *other != value)
            };
            let name = rules.actions.name(maker.action);
            match self.has(maker.action) {
                _ if maker.matches.iter().any(is_other) => None,
                false => Some(format!("{name} would, but {}", self.owners(maker.action))),
                true if is_own_affair && fact.subject != me && way != Way::Any => {
                    Some(format!("{name} would, if {} did it", self.world.name(fact.subject)))
                }
                true => None,
            }
        });
        hints.extend(lacked);
        if row.group == Group::Good && way == Way::Up {
            let holds_some = |&it: &EntityId| {
                ![me, fact.subject].contains(&it)
                    && self.view.exists(it)
                    && self.view.is_alive(it)
                    && self.view.fact(Fact { subject: it, ..fact }) > 0
            };
            let holders = self.pool(row.owner).0.into_iter().filter(holds_some);
            hints.extend(self.listed(holders).map(|holders| format!("{holders} some")));
        }
        let mut upkeep = rules.upkeep.iter().filter(|(_, upkeep)| {
            let mut effects =
                upkeep.effects.iter().filter(|it| it.target.property == fact.property);
            effects.any(|effect| may_move(rules, fact.property, effect.change, &effect.value, way))
        });
        hints.extend(
            upkeep.next().map(|(id, _)| format!("the upkeep {} may", rules.upkeep.name(id))),
        );
        hints.extend(row.external.then(|| "the game sets it".to_owned()));
        if hints.is_empty() { String::new() } else { format!(" ({})", hints.join("; ")) }
    }

    /// Who has an action by the storyworld.
    pub fn owners(&self, id: ActionId) -> String {
        let rules = self.world.rules();
        let action = &rules.actions[id];
        let owners = rules.declared.iter().filter(|(who, declared)| {
            let sheet = &declared.blueprint;
            let inherited = || rules.stereotypes[sheet.stereotype?].blueprint.actions.as_ref();
            let by_type =
                || action.by.iter().any(|&of| declared.is(of)) || action.granted.contains(who);
            let has_it = sheet
                .actions
                .as_ref()
                .or_else(inherited)
                .map_or_else(by_type, |own| own.contains(&id));
            has_it && *who != self.view.me && self.view.exists(*who)
        });
        let types = action.by.iter().filter(|&&of| !self.view.is(self.view.me, of));
        let joined = types.clone().flat_map(|&of| self.pool(of).0);
        let joined = joined.filter(|&who| rules.declared.get(who).is_none());
        let owners: BTreeSet<_> = owners.map(|(who, _)| who).chain(joined).collect();
        let types: Vec<_> = types.map(|&of| format!("`{}`", rules.types.name(of))).collect();
        match self.listed(owners.into_iter()) {
            Some(owners) => format!("only {owners} that action"),
            None if types.is_empty() => "it is missing from the character's `actions`".into(),
            None => format!("that action is for the type {}", types.join(" or ")),
        }
    }

    /// As in "Ann has" and "Ann and Bob have".
    fn listed(&self, entities: impl Iterator<Item = EntityId>) -> Option<String> {
        let mut names: Vec<_> =
            entities.take(MOST_NAMED + 1).map(|it| self.world.name(it)).collect();
        names.iter_mut().skip(MOST_NAMED).for_each(|name| *name = "others");
        Some(match names.split_last()? {
            (only, []) => format!("{only} has"),
            (last, others) => format!("{} and {last} have", others.join(", ")),
        })
    }
}
