//! Entities joining and leaving the world.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::baseline::Statement;
use super::{Entity, Stream, World};
use crate::rules::{
    Blueprint, Directory, EntityId, Fact, Id, Kind, Point, PropertyId, Start, TypeId, Value,
};
use crate::source::{MOST_ENTITIES, Position, Problem, Problems, folded, unknown};

/// A starting relation whose other end has not joined.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Awaited {
    subject: EntityId,
    relation: PropertyId,
    value: Value,
    origin: String,
}

impl World {
    /// An id that nothing has, made from a word and a number.
    pub(crate) fn unused_key(&mut self, word: &str) -> String {
        loop {
            self.unnamed += 1;
            let key = format!("{word}_{}", self.unnamed);
            if Directory::find(self, &key).is_none() {
                return key;
            }
        }
    }

    /// Adds an entity whole, or not at all. Returns it with its random stream.
    pub(crate) fn admit(
        &mut self,
        key: &str,
        blueprint: &Blueprint,
        point: Option<Point>,
        settlement: usize,
    ) -> Result<(EntityId, Stream), Problems> {
        let rules = Arc::clone(&self.rules);
        if self.all(TypeId::THING).len() >= MOST_ENTITIES {
            let message =
                format!("a world holds at most {MOST_ENTITIES} characters, places and objects");
            return Err(Problem::new(Position::named(key), message).into());
        }
        self.check_holdings(blueprint, settlement, rules.declared.find(key).is_some())?;
        let reused =
            rules.declared.find(key).or_else(|| self.vacant.pop().map(EntityId::successor));
        let id = reused.unwrap_or(EntityId::from_index(self.entities.len()));
        let mut entity = Entity::new(&rules, id, key, blueprint);
        entity.present = true;
        entity.point = point.unwrap_or(self.settlement_origin(settlement));
        self.index.add(&rules, &entity);
        self.departures.note_arrival(key, self.predecessor_of(id));
        match self.entities.get_mut(id.index()) {
            Some(slot) => *slot = entity,
            None => self.entities.push(entity),
        }

        let mut stream = Stream::new(self.seed, &folded(key));
        self.is_starting = true;
        for (property, start) in &blueprint.starts {
            self.start(Fact::of(id, *property), start, settlement, &mut stream);
        }
        self.keep_links_local(id, settlement);
        let place = self.link(id, PropertyId::PLACE).some();
        match (point, place.or(self.link(id, PropertyId::HOME).some())) {
            (Some(point), _) => self.locate(id, point),
            (None, Some(place)) => self.write(Fact::of(id, PropertyId::PLACE), place.value()),
            (None, None) => {}
        }
        if self.is(id, TypeId::OBJECT) && self.link(id, PropertyId::HOME) == EntityId::NOBODY {
            self.write(Fact::of(id, PropertyId::HOME), self.link(id, PropertyId::PLACE).value());
        }
        self.refile(id);
        // Holdings come last, since they are found near the newcomer's home.
        for (tally, start) in &blueprint.starts {
            self.take_holdings(id, *tally, start, settlement);
        }
        for Awaited { subject, relation, value, .. } in
            self.awaited.remove(&folded(key)).unwrap_or_default()
        {
            self.write(Fact { subject, property: relation, toward: id }, value);
        }
        self.is_starting = false;
        self.mark_own_starts(id, blueprint, point);
        self.forget_changes_to(id);
        Ok((id, stream))
    }

    /// What a node, a sheet or the generator gave an entity is not the storyworld's to change.
    fn mark_own_starts(&mut self, id: EntityId, blueprint: &Blueprint, point: Option<Point>) {
        let rules = Arc::clone(&self.rules);
        let authored = self.entities[id.index()].blueprint(&rules).map_or(&[][..], |it| &it.starts);
        for (property, start) in &blueprint.starts {
            let is_same = |(other, its): &(PropertyId, Start)| {
                other == property
                    && its.toward() == start.toward()
                    && Statement::of(&rules, *other, its) == Statement::of(&rules, *other, start)
            };
            if authored.iter().any(is_same) {
                continue;
            }
            let toward = start.toward().and_then(|other| Directory::find(self, other));
            let toward = toward.map(|named| self.counterpart(named, self.settlement_of(id)));
            let entity = &mut self.entities[id.index()];
            match toward.map(|toward| (*property, toward)) {
                Some(key) => entity.touched.set_relation(key, entity.stores_relation(key), true),
                None => entity.touched.mark(*property),
            }
        }
        if point.is_some() && point != rules.declared.get(id).and_then(|declared| declared.point) {
            self.entities[id.index()].touched.mark(PropertyId::PLACE);
        }
    }

    /// Forgets a starting relation whose other end has not joined.
    pub(super) fn stop_awaiting(&mut self, subject: EntityId, relation: PropertyId, other: &str) {
        if let Some(awaited) = self.awaited.get_mut(other) {
            awaited.retain(|it| (it.subject, it.relation) != (subject, relation));
        }
    }

    pub(super) fn start(
        &mut self,
        fact: Fact,
        start: &Start,
        settlement: usize,
        stream: &mut Stream,
    ) {
        match *start {
            Start::Between(least, most) => self.write(fact, stream.within(least, most)),
            Start::Any(of) => {
                let near = self.position(fact.subject);
                let demand = |&id: &EntityId| {
                    (self.linked(fact.property, id).len(), self.position(id).distance(near), id)
                };
                let is_there = self.settlement_at(near) == settlement;
                let centre = if is_there { near } else { self.settlement_origin(settlement) };
                let quietest = self.around(of, centre).into_iter().min_by_key(demand);
                self.write(fact, quietest.unwrap_or_default().value());
            }
            Start::Random(of) => self.write(
                fact,
                stream.pick(self.residents(of, settlement)).unwrap_or_default().value(),
            ),
            Start::Toward(ref other, value) => {
                let named = Directory::find(self, other);
                let toward = named.and_then(|named| self.counterpart(named, settlement).some());
                toward.into_iter().for_each(|toward| self.write(Fact { toward, ..fact }, value));
                // The far end of a two-way role can be written only once it is there.
                let is_paired = self.rules.properties[fact.property].twin.is_some();
                if named.is_none()
                    || is_paired && toward.is_some_and(|it| self.entity(it).is_none())
                {
                    let (subject, relation, origin) =
                        (fact.subject, fact.property, other.at().to_string());
                    let awaited = Awaited { subject, relation, value, origin };
                    self.awaited.entry(folded(other)).or_default().push(awaited);
                }
            }
            Start::Count(..) | Start::UpTo(_) | Start::Listed(_) => {}
        }
    }

    /// Replaces an entity's types. It gains and loses the links that go with them.
    pub(crate) fn retype(&mut self, id: EntityId, types: Vec<TypeId>) {
        let rules = Arc::clone(&self.rules);
        let entity = &mut self.entities[id.index()];
        self.index.remove(&rules, entity);
        let old = std::mem::replace(&mut entity.types, types.into());
        self.index.add(&rules, entity);
        for (link, row) in rules.properties.iter() {
            let Kind::Entity(to) = row.kind else { continue };
            let own = match (old.contains(&row.owner), self.is(id, row.owner)) {
                (false, true) => Some(self.default_link(id, link)),
                (true, false) => Some(EntityId::NOBODY),
                _ => None,
            };
            own.into_iter().for_each(|own| self.write(Fact::of(id, link), own.value()));
            if old.contains(&to) && !self.is(id, to) {
                for from in self.linked(link, id).to_vec() {
                    let usual = Some(self.default_link(from, link)).filter(|&usual| usual != id);
                    self.write(Fact::of(from, link), usual.unwrap_or_default().value());
                }
            }
        }
    }

    /// Takes an entity out of the world. Links to it return to their defaults.
    pub(crate) fn dismiss(&mut self, id: EntityId) {
        let rules = Arc::clone(&self.rules);
        self.resign(id);
        for (link, _) in
            rules.properties.iter().filter(|(_, row)| matches!(row.kind, Kind::Entity(_)))
        {
            for from in self.linked(link, id).to_vec() {
                self.write(Fact::of(from, link), self.default_link(from, link).value());
            }
        }
        self.awaited.retain(|_, relations| {
            relations.retain(|relation| relation.subject != id);
            !relations.is_empty()
        });
        let entity = &mut self.entities[id.index()];
        self.index.remove(&rules, entity);
        (entity.present, entity.journey, entity.relations) = (false, None, Vec::new());
        if rules.declared.get(id).is_none() {
            self.vacant.push(id);
        }
    }

    /// A message for each starting relation toward an id that nobody has. The character may yet
    /// join, but it is more often a slip of the pen.
    pub fn strangers(&self) -> Vec<String> {
        let message = |key: &str, origin: &str| {
            format!("{origin}: {}", unknown("character", key, self.ids(TypeId::CHARACTER)))
        };
        let each = self
            .awaited
            .iter()
            .filter(|(key, _)| Directory::find(self, key).is_none())
            .flat_map(|(key, relations)| relations.iter().map(move |relation| (key, relation)));
        each.map(|(key, relation)| message(key, &relation.origin)).collect()
    }
}
