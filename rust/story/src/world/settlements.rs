//! Neighbouring settlements. Each has its own copy of the storyworld's places and objects, and a
//! rule that names one means the copy where the character lives.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::World;
use super::tiling::Tiling;
use crate::rules::{Directory, EntityId, Fact, Id, Kind, Point, PropertyId, Settlement, TypeId};
use crate::source::{Position, Problem, Problems};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Settlements {
    /// Nothing until there is a second.
    pub tiling: Option<Tiling>,
    /// For each settlement after the first, what stands there for the storyworld's own entities.
    counterparts: Vec<BTreeMap<EntityId, EntityId>>,
}

impl World {
    /// How many settlements there are.
    pub fn settlement_count(&self) -> usize {
        self.settlements.counterparts.len() + 1
    }

    /// The settlement, counted from 0, that an entity belongs to. A character belongs where its
    /// home is, and a player wherever it stands.
    pub fn settlement_of(&self, id: EntityId) -> usize {
        if self.settlements.tiling.is_none() {
            return 0;
        }
        let is_player = self.is(id, TypeId::PLAYER);
        self.settlement_at(if is_player { self.position(id) } else { self.usual_point(id) })
    }

    pub(crate) fn settlement_at(&self, point: Point) -> usize {
        let tile = self.settlements.tiling.map_or(0, |tiling| tiling.tile_at(point));
        if tile < self.settlement_count() { tile } else { 0 }
    }

    /// Where a settlement has what the first has at the origin.
    pub fn settlement_origin(&self, settlement: usize) -> Point {
        let offset = self.settlements.tiling.map(|tiling| tiling.offset(settlement));
        Point::default().moved(offset.unwrap_or_default())
    }

    /// Those of a type who belong to a settlement, in order of id.
    pub fn residents(&self, of: TypeId, settlement: usize) -> &[EntityId] {
        match self.settlements.tiling {
            Some(_) => self.index.in_tile(of, settlement),
            None => self.all(of),
        }
    }

    /// Where a character looks about from when it plans: away from home, it thinks of home.
    pub(crate) fn vantage(&self, who: EntityId) -> Point {
        let here = self.position(who);
        let is_away = self.settlement_at(here) != self.settlement_of(who);
        if is_away { self.usual_point(who) } else { here }
    }

    /// What one of the storyworld's own entities is, in a settlement. Some are shared by all.
    pub(crate) fn counterpart(&self, declared: EntityId, settlement: usize) -> EntityId {
        let own = settlement.checked_sub(1).and_then(|it| self.settlements.counterparts.get(it));
        let if_present = |&id: &EntityId| self.entity(id).map_or(EntityId::NOBODY, |_| id);
        own.and_then(|own| own.get(&declared)).map_or(declared, if_present)
    }

    /// The storyworld's own entity that a place or object is a copy of, or else the entity itself.
    pub(super) fn original_of(&self, id: EntityId) -> EntityId {
        let named =
            self.key(id).rsplit_once('_').and_then(|(stem, _)| self.rules.declared.find(stem));
        named.filter(|&named| self.counterpart(named, self.settlement_of(id)) == id).unwrap_or(id)
    }

    /// What a link of an entity falls back to.
    pub(super) fn default_link(&self, from: EntityId, link: PropertyId) -> EntityId {
        let default = EntityId::from_value(self.rules.properties[link].default);
        self.counterpart(default, self.settlement_of(from))
    }

    /// Lays out the next settlement, with nobody in it, and gives its number.
    pub(crate) fn found(&mut self, pattern: &Settlement) -> Result<usize, Problems> {
        let (rules, settlement) = (Arc::clone(&self.rules), self.settlement_count());
        let places = self.all(TypeId::PLACE).iter().map(|&id| self.position(id));
        let tiling = self.settlements.tiling.unwrap_or_else(|| Tiling::around(places, pattern.gap));
        if !tiling.has_room_for(settlement) {
            let message = "the ground has no room for another settlement; make the `gap` smaller";
            return Err(Problem::new(Position::named(&rules.name), message).into());
        }
        if self.settlements.tiling.replace(tiling).is_none() {
            self.attach(Arc::clone(&rules));
        }
        let vacant = pattern.posts.iter().filter_map(|post| post.understudy_of);
        self.settlements.counterparts.push(vacant.map(|id| (id, EntityId::NOBODY)).collect());
        self.furnish(settlement).map(|()| settlement)
    }

    /// Gives a settlement after the first a copy of each place and object that it has never had.
    pub(crate) fn furnish(&mut self, settlement: usize) -> Result<(), Problems> {
        let rules = Arc::clone(&self.rules);
        let offset = self.settlement_origin(settlement).coordinates();
        let (changes_before, mut copies) = (self.changes.len(), Vec::new());
        for family in [TypeId::PLACE, TypeId::OBJECT] {
            for (id, declared) in rules.declared.iter().filter(|(_, it)| it.family == family) {
                if self.entity(id).is_none() || self.counterpart(id, settlement) != id {
                    continue;
                }
                let has_own_point = family == TypeId::PLACE || declared.point.is_some();
                let point = self.usual_point(id).moved(offset);
                let key = self.key_for_copy(id, settlement);
                let point = has_own_point.then_some(point);
                let (copy, _) = self.admit(&key, &declared.blueprint, point, settlement)?;
                let name = self.entities[id.index()].name.clone();
                self.rename(copy, &name);
                self.entities[copy.index()].forget_touches();
                self.settlements.counterparts[settlement - 1].insert(id, copy);
                copies.push(copy);
            }
        }
        // Some were linked to others that had not been copied yet.
        self.is_starting = true;
        copies.into_iter().for_each(|copy| self.keep_links_local(copy, settlement));
        self.is_starting = false;
        self.changes.truncate(changes_before);
        self.relay_passages();
        Ok(())
    }

    fn key_for_copy(&mut self, original: EntityId, settlement: usize) -> String {
        let key = format!("{}_{}", self.key(original), settlement + 1);
        if Directory::find(self, &key).is_none() { key } else { self.unused_key(&key) }
    }

    /// Turns an entity's links to the storyworld's own entities toward their counterparts.
    pub(super) fn keep_links_local(&mut self, id: EntityId, settlement: usize) {
        let rules = Arc::clone(&self.rules);
        let links = rules.properties.iter().filter(|(_, it)| matches!(it.kind, Kind::Entity(_)));
        for (link, _) in links.take_while(|_| settlement > 0) {
            self.write(
                Fact::of(id, link),
                self.counterpart(self.link(id, link), settlement).value(),
            );
        }
    }

    /// Has a character play the part of one of the cast, and hold what that one holds by default.
    pub(crate) fn appoint(&mut self, who: EntityId, declared: EntityId, settlement: usize) {
        let rules = Arc::clone(&self.rules);
        self.settlements.counterparts[settlement - 1].insert(declared, who);
        for (link, property) in rules.properties.iter().filter(|(_, property)| {
            matches!(property.kind, Kind::Entity(_)) && property.default == declared.value()
        }) {
            for from in self.residents(property.owner, settlement).to_vec() {
                if self.entity(self.link(from, link)).is_none() {
                    self.write(Fact::of(from, link), who.value());
                }
            }
        }
    }

    /// Leaves vacant any part that an entity plays.
    pub(super) fn resign(&mut self, id: EntityId) {
        let own = self.settlement_of(id).checked_sub(1);
        let own = own.and_then(|settlement| self.settlements.counterparts.get_mut(settlement));
        let parts = own.into_iter().flat_map(BTreeMap::values_mut);
        parts.filter(|holder| **holder == id).for_each(|holder| *holder = EntityId::NOBODY);
    }
}
