//! Has what play never touched follow an update to the storyworld. `docs/saves.md` has the table.

use std::collections::BTreeSet;

use super::baseline::{Authored, Baseline, Statement};
use super::{Stream, World};
use crate::rules::{Directory, EntityId, Fact, Id, Kind, PropertyId, Shape, Start, TypeId};
use crate::source::{Text, folded};

/// One entity, and what the storyworld said and says of it.
struct Merge<'a> {
    world: &'a mut World,
    id: EntityId,
    settlement: usize,
    then: &'a Authored,
    now: &'a Authored,
}

impl World {
    /// `added` are the storyworld's entities that the save does not have.
    pub(crate) fn merge(&mut self, then: &Baseline, now: &Baseline, added: &[EntityId]) {
        let nothing = Authored::default();
        let properties = now.defaults.iter();
        let changed = properties.filter(|(id, default)| then.defaults.get(id) != Some(default));
        let new_defaults: Vec<_> = changed.map(|(id, _)| *id).collect();
        // Places come first, since moving one moves what is there.
        let mut everything = self.all(TypeId::THING).to_vec();
        everything.sort_by_key(|&id| !self.is(id, TypeId::PLACE));
        let origin = |&id: &EntityId| (id, self.original_of(id), self.settlement_of(id));
        let everything: Vec<_> = everything.iter().map(origin).collect();
        self.is_starting = true;
        for (id, original, settlement) in everything {
            let stereotype = self.entities[id.index()].stereotype;
            let [was, is] =
                [then, now].map(|it| it.authored(original, stereotype, then).unwrap_or(&nothing));
            let mut merge = Merge { world: self, id, settlement, then: was, now: is };
            if was != is {
                merge.types();
                merge.name(original);
            }
            merge.facts(then, &new_defaults, added);
            merge.position();
        }
        self.is_starting = false;
        self.changes.clear();
        self.zone_changes.clear();
    }
}

impl Merge<'_> {
    fn is_touched(&self, fact: Fact) -> bool {
        let Some(entity) = self.world.entity(fact.subject) else { return true };
        match self.world.rules.properties[fact.property].shape {
            Shape::Relation => entity.has_touched_relation((fact.property, fact.toward)),
            _ => entity.touched.has(fact.property),
        }
    }

    fn types(&mut self) {
        let (then, now, own) =
            (&self.then.types, &self.now.types, &self.world.entities[self.id.index()].types);
        let kept = own.iter().filter(|of| now.contains(of) || !then.contains(of));
        let types = kept.chain(now.iter().filter(|of| !then.contains(of)));
        // Whether it is a player is the game's to say.
        let is_player = own.contains(&TypeId::PLAYER);
        let types = types
            .flat_map(|&of| self.world.rules.lineage(of))
            .chain(is_player.then_some(TypeId::PLAYER));
        let types = Vec::from_iter(types.collect::<BTreeSet<_>>());
        if types != own[..] {
            self.world.retype(self.id, types);
        }
    }

    fn name(&mut self, original: EntityId) {
        let key = self.world.key(original).to_owned();
        let [then, now] = [self.then, self.now].map(|it| it.name.as_ref().unwrap_or(&key));
        if self.world.entities[self.id.index()].name == *then {
            self.world.rename(self.id, now);
        }
    }

    fn position(&mut self) {
        let (is_place, offset) =
            (self.world.is(self.id, TypeId::PLACE), self.world.settlement_origin(self.settlement));
        let [then, now] = [self.then.point, self.now.point].map(|point| {
            point.or(is_place.then(Default::default)).map(|it| it.moved(offset.coordinates()))
        });
        let has_stayed = then.is_none_or(|then| self.world.position(self.id) == then)
            && (is_place || !self.is_touched(Fact::of(self.id, PropertyId::PLACE)));
        if let Some(now) = now.filter(|&now| has_stayed && then != Some(now)) {
            self.world.locate(self.id, now);
            self.world.refile(self.id);
        }
    }

    fn facts(&mut self, earlier: &Baseline, new_defaults: &[PropertyId], added: &[EntityId]) {
        let (then, now, id) = (&self.then.starts, &self.now.starts, self.id);
        let by_default: Vec<_> =
            new_defaults.iter().map(|&property| (property, String::new())).collect();
        for key @ (property, other) in
            then.keys().chain(now.keys()).chain(&by_default).collect::<BTreeSet<_>>()
        {
            let (was, is, fact) = (then.get(key), now.get(key), Fact::of(id, *property));
            let old_default = earlier.defaults.get(property);
            match self.world.rules.properties[*property].shape {
                Shape::Relation if !other.is_empty() => {
                    let named = Directory::find(self.world, other);
                    let is_new = named.is_some_and(|named| added.contains(&named));
                    if was != is || is_new || new_defaults.contains(property) {
                        self.relation(*property, other, is);
                    }
                }
                Shape::Tally { link, .. }
                    if was != is && old_default.is_some() && !self.is_touched(fact) =>
                {
                    self.holdings([*property, link], was, is);
                }
                Shape::Plain if (was != is || is.is_none()) && !self.is_touched(fact) => {
                    self.plain(fact, is, old_default.filter(|_| was.is_none()));
                }
                _ => {}
            }
        }
    }

    /// `old_default` is given if the entity had no starting value of its own.
    fn plain(
        &mut self,
        fact: Fact,
        statement: Option<&Statement>,
        old_default: Option<&Statement>,
    ) {
        let (world, id, row) = (&*self.world, self.id, &self.world.rules.properties[fact.property]);
        let local = |to| world.counterpart(to, self.settlement).value();
        let single = |value| Start::Between(value, value);
        let start = match (statement, old_default) {
            (Some(&Statement::Between(least, most)), _) => Start::Between(least, most),
            (Some(&Statement::Link(to)), _) => single(local(to)),
            (Some(&Statement::Any(of)), _) => Start::Any(of),
            (Some(&Statement::Random(of)), _) => Start::Random(of),
            // Someone else started out holding it.
            (_, Some(&Statement::Link(usual))) if world.fact(fact) != local(usual) => return,
            _ if !matches!(row.kind, Kind::Entity(_)) => single(row.default),
            _ if world.is(id, row.owner) => single(world.default_link(id, fact.property).value()),
            _ => return,
        };
        let purpose =
            format!("{}/{}", folded(world.key(id)), world.rules.properties.name(fact.property));
        let mut stream = Stream::new(world.seed, &purpose);
        self.world.start(fact, &start, self.settlement, &mut stream);
        // An object's home is where it starts, unless it is given one.
        let home = Fact::of(id, PropertyId::HOME);
        let has_home = self.now.starts.contains_key(&(PropertyId::HOME, String::new()));
        if fact.property == PropertyId::PLACE
            && self.world.is(id, TypeId::OBJECT)
            && !has_home
            && !self.is_touched(home)
        {
            self.world.write(home, self.world.fact(fact));
        }
    }

    fn relation(&mut self, relation: PropertyId, other: &str, statement: Option<&Statement>) {
        let named = Directory::find(self.world, other);
        let toward =
            named.map(|named| self.world.counterpart(named, self.settlement)).unwrap_or_default();
        let fact = Fact { subject: self.id, property: relation, toward };
        if self.is_touched(fact) {
            return;
        }
        self.world.stop_awaiting(self.id, relation, other);
        match statement {
            Some(&Statement::Between(value, _)) => {
                let start = Start::Toward(Text::given(other, self.world.key(self.id)), value);
                self.world.start(fact, &start, self.settlement, &mut Stream::new(0, other));
            }
            _ if toward == EntityId::NOBODY => {}
            _ => self.world.write(fact, self.world.rules.properties[relation].default),
        }
    }

    /// Only what has never changed hands is given or taken away.
    fn holdings(
        &mut self,
        [tally, link]: [PropertyId; 2],
        was: Option<&Statement>,
        is: Option<&Statement>,
    ) {
        let size = |statement| match statement {
            Some(&Statement::Count(count)) => count,
            Some(Statement::Listed(listed)) => listed.len(),
            _ => 0,
        };
        let is_untouched = |&id: &EntityId| !self.is_touched(Fact::of(id, link));
        let mut lost: Vec<_> =
            self.world.linked(link, self.id).iter().copied().filter(is_untouched).collect();
        let gained: Vec<_> = match is {
            Some(Statement::Listed(listed)) => {
                lost.retain(|id| !listed.contains(id));
                listed.iter().copied().filter(is_untouched).collect()
            }
            _ => {
                lost.drain(..lost.len().saturating_sub(size(was).saturating_sub(size(is))));
                let spare = self.world.nearest_on_offer(self.id, tally, self.settlement, false);
                spare
                    .into_iter()
                    .filter(is_untouched)
                    .take(size(is).saturating_sub(size(was)))
                    .collect()
            }
        };
        for id in lost {
            self.world.write(Fact::of(id, link), self.world.default_link(id, link).value());
        }
        gained.into_iter().for_each(|id| self.world.write(Fact::of(id, link), self.id.value()));
    }
}
