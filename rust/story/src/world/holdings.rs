//! What a newcomer starts out holding, such as plots of land.

use super::World;
use crate::rules::{Blueprint, EntityId, Fact, Id, PropertyId, Shape, Start};
use crate::source::Problems;

impl World {
    /// The link that a tally counts, and what a newcomer can have by it in a settlement.
    fn on_offer(
        &self,
        tally: PropertyId,
        settlement: usize,
        is_declared: bool,
    ) -> Option<(PropertyId, impl Iterator<Item = EntityId>)> {
        let Shape::Tally { link, .. } = self.rules.properties[tally].shape else { return None };
        let all = self.residents(self.rules.properties[link].owner, settlement).iter().copied();
        Some((link, all.filter(move |&id| self.is_on_offer(id, [tally, link], is_declared))))
    }

    /// What the storyworld gives one of its own cast wins over what a stereotype took for being
    /// spare, so the cast can join at any time.
    fn is_on_offer(&self, id: EntityId, [tally, link]: [PropertyId; 2], is_declared: bool) -> bool {
        self.is_spare(id, link) || is_declared && self.makes_do(self.link(id, link), tally)
    }

    fn is_spare(&self, id: EntityId, link: PropertyId) -> bool {
        [EntityId::NOBODY, self.default_link(id, link)].contains(&self.link(id, link))
    }

    /// Whether a holder is outside the cast, and has a stereotype that takes whatever is left.
    fn makes_do(&self, holder: EntityId, tally: PropertyId) -> bool {
        let extra = self.entity(holder).filter(|_| self.rules.declared.get(holder).is_none());
        let mut open = Vec::from_iter(extra.and_then(|extra| extra.stereotype));
        while let Some(stereotype) = open.pop() {
            let Blueprint { starts, roles, .. } = &self.rules.stereotypes[stereotype].blueprint;
            if starts.iter().any(|(id, start)| *id == tally && matches!(start, Start::UpTo(_))) {
                return true;
            }
            open.extend(roles);
        }
        false
    }

    pub(super) fn check_holdings(
        &self,
        blueprint: &Blueprint,
        settlement: usize,
        is_declared: bool,
    ) -> Result<(), Problems> {
        let mut problems = Problems::default();
        for (tally, start) in &blueprint.starts {
            let Some((link, offered)) = self.on_offer(*tally, settlement, is_declared) else {
                continue;
            };
            match start {
                Start::Count(count, at) => {
                    let left = offered.count();
                    if left < *count {
                        problems.add(
                            at.clone(),
                            format!("{count} are asked for, but only {left} are spare"),
                        );
                    }
                }
                Start::Listed(listed) => {
                    let is_held = |id| !self.is_on_offer(id, [*tally, link], is_declared);
                    for (text, id) in listed.iter().filter(|(_, id)| is_held(*id)) {
                        let holder = self.key(self.link(*id, link));
                        problems.add(text.at(), format!("`{text}` already belongs to `{holder}`"));
                    }
                }
                _ => {}
            }
        }
        problems.or(())
    }

    pub(super) fn take_holdings(
        &mut self,
        holder: EntityId,
        tally: PropertyId,
        start: &Start,
        settlement: usize,
    ) {
        let Shape::Tally { link, .. } = self.rules.properties[tally].shape else { return };
        let insists = self.rules.declared.get(holder).is_some() && !matches!(start, Start::UpTo(_));
        let taken: Vec<_> = match start {
            Start::Listed(listed) => listed.iter().map(|(_, id)| *id).collect(),
            Start::Count(count, _) | Start::UpTo(count) => self
                .nearest_on_offer(holder, tally, settlement, insists)
                .into_iter()
                .take(*count)
                .collect(),
            _ => return,
        };
        taken.into_iter().for_each(|id| self.write(Fact::of(id, link), holder.value()));
    }

    /// What a holder could be given, the most fitting first.
    pub(super) fn nearest_on_offer(
        &self,
        holder: EntityId,
        tally: PropertyId,
        settlement: usize,
        insists: bool,
    ) -> Vec<EntityId> {
        let Some((link, offered)) = self.on_offer(tally, settlement, insists) else {
            return Vec::new();
        };
        let (promised, near) = (self.rules.promised(tally), self.entities[holder.index()].anchor);
        let mut offered: Vec<_> = offered.collect();
        offered.sort_by_cached_key(|&id| {
            let distance = self.position(id).distance(near);
            (promised.contains(&id), !self.is_spare(id, link), distance, id)
        });
        offered
    }
}
