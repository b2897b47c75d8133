//! Who is in the story: joining, leaving, and what is kept for each character.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Rejected, Simulation, Step};
use crate::generate::flesh_out;
use crate::mind::Mind;
use crate::quest::{PlayerModel, QuestState};
use crate::rules::{Blueprint, Declared, EntityId, Id, Point, QuestRuleId, Shape, Tick, TypeId};
use crate::source::{Position, Problem, Problems, Sheet};
use crate::world::{Claim, StepId, Stream};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Person {
    pub id: EntityId,
    pub mind: Mind,
    pub step: Option<Step>,
    /// Whether the game has told it to stand still.
    pub held: bool,
    /// The same, with its step kept.
    pub paused: bool,
    pub outsets: Vec<super::lateness::Outset>,
    /// Other characters' steps that it stays put for.
    pub detained_by: SmallVec<[StepId; 1]>,
    /// Whether it is in the queue to think.
    pub queued: bool,
    /// How many times in a row it has found nothing to do.
    pub idle_spells: u8,
    pub offers_from: Tick,
    /// How each sort of quest that it has given or taken last stood.
    pub quest_states: Vec<(QuestRuleId, QuestState)>,
    /// For a player, what it has succeeded and failed at.
    pub habits: Option<Box<PlayerModel>>,
    pub gossips_from: Tick,
    /// Those who can see it, when the game has said so.
    pub watchers: Option<Vec<EntityId>>,
    /// What anyone who finds its body can tell.
    pub demise: Option<Claim>,
}

impl Person {
    pub fn is_stopped(&self) -> bool {
        self.held || self.paused
    }
}

/// Indexed like the world's entities.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct People(Vec<Option<Box<Person>>>);

impl People {
    pub fn get(&self, id: EntityId) -> Option<&Person> {
        self.0.get(id.index())?.as_deref().filter(|person| person.id == id)
    }

    pub fn get_mut(&mut self, id: EntityId) -> Option<&mut Person> {
        self.0.get_mut(id.index())?.as_deref_mut().filter(|person| person.id == id)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Person> {
        self.0.iter().filter_map(Option::as_deref)
    }

    pub fn mind_mut(&mut self, id: EntityId) -> Option<&mut Mind> {
        self.get_mut(id).map(|person| &mut person.mind)
    }

    /// Files everyone again, after their ids have changed.
    pub fn refile(&mut self) {
        for person in std::mem::take(&mut self.0).into_iter().flatten() {
            let index = person.id.index();
            self.0.resize_with(self.0.len().max(index + 1), || None);
            self.0[index] = Some(person);
        }
    }

    /// Takes someone out until [`Self::put_back`], so that several can be changed at once.
    pub fn lend(&mut self, id: EntityId) -> Option<Box<Person>> {
        self.0.get_mut(id.index())?.take_if(|person| person.id == id)
    }

    pub fn put_back(&mut self, person: Box<Person>) {
        let slot = person.id.index();
        self.0[slot] = Some(person);
    }

    fn add(&mut self, id: EntityId, mind: Mind) {
        self.0.resize_with(self.0.len().max(id.index() + 1), || None);
        let detained_by = SmallVec::new();
        let person = Person {
            id,
            mind,
            step: None,
            held: false,
            paused: false,
            outsets: Vec::new(),
            detained_by,
            queued: false,
            idle_spells: 0,
            offers_from: 0,
            quest_states: Vec::new(),
            habits: None,
            gossips_from: 0,
            watchers: None,
            demise: None,
        };
        self.0[id.index()] = Some(Box::new(person));
    }
}

/// A character, place or object that is about to join.
#[derive(Clone, Debug)]
pub struct Newcomer {
    /// `CHARACTER`, `PLAYER`, `PLACE` or `OBJECT`.
    pub of: TypeId,
    /// Its id. The storyworld's entity of that id supplies starting values. Without an id, a
    /// player takes the storyworld's first free player, and anything else gets a new id.
    pub id: Option<String>,
    /// Starting values, which win over the storyworld's.
    pub sheet: Sheet,
    /// Where it stands. Otherwise it starts at its `place`, or else at its `home`.
    pub point: Option<Point>,
    /// Whether it stays in the settlement where it stands, even one that is full.
    pub stays_put: bool,
    /// What to call it in messages.
    pub origin: String,
}

impl Newcomer {
    /// A newcomer with nothing of its own but perhaps an id.
    pub fn new(of: TypeId, id: Option<&str>) -> Self {
        let origin = id.unwrap_or("newcomer").to_owned();
        Self {
            of,
            id: id.map(str::to_owned),
            sheet: Sheet::default(),
            point: None,
            stays_put: false,
            origin,
        }
    }
}

impl Simulation {
    pub(super) fn set_scene(&mut self) -> Result<(), Problems> {
        for family in [TypeId::WORLD, TypeId::PLACE, TypeId::OBJECT] {
            self.join_declared(|_, declared| declared.family == family)?;
        }
        Ok(())
    }

    /// Brings in each of the storyworld's characters who has not joined, players aside.
    pub fn join_cast(&mut self) -> Result<(), Problems> {
        self.join_declared(|_, declared| {
            declared.is(TypeId::CHARACTER) && !declared.is(TypeId::PLAYER)
        })
    }

    pub(super) fn join_declared(
        &mut self,
        wanted: impl Fn(EntityId, &Declared) -> bool,
    ) -> Result<(), Problems> {
        let rules = Arc::clone(self.rules());
        let mut problems = Problems::default();
        for (id, declared) in rules.declared.iter().filter(|(id, declared)| wanted(*id, declared)) {
            if self.world.entity(id).is_none() {
                problems.keep(self.admit(
                    rules.declared.name(id),
                    &declared.blueprint,
                    declared.point,
                    0,
                ));
            }
        }
        problems.or(())
    }

    /// Adds an entity whole, or reports everything wrong with it and adds nothing.
    pub fn join(&mut self, newcomer: &Newcomer) -> Result<EntityId, Problems> {
        let rules = Arc::clone(self.rules());
        let family = rules.family(newcomer.of);
        let declared = self
            .declared_as(newcomer)
            .map_err(|why| Problem::new(Position::named(&newcomer.origin), why))?;
        let mut problems = Problems::default();
        let mut own = rules.blueprint(&newcomer.sheet, family, &self.world, &mut problems);
        own.types.extend(rules.lineage(newcomer.of));
        problems.or(())?;
        if let Some(id) = declared {
            let mut blueprint = rules.declared[id].blueprint.clone();
            blueprint.overlay(own);
            let point = newcomer.point.or(rules.declared[id].point);
            return self.admit(rules.declared.name(id), &blueprint, point, 0);
        }

        let is_npc = family == TypeId::CHARACTER && !own.types.contains(&TypeId::PLAYER);
        let is_bare = family == TypeId::CHARACTER && own.stereotype.is_none();
        let point = newcomer.point.unwrap_or_default();
        let settlement = match self.roots(&own) {
            Some(settlement) => settlement,
            None if is_npc && is_bare && !newcomer.stays_put => self.room_near(point)?,
            None => self.world.settlement_at(point),
        };
        let post = is_bare.then(|| self.vacancy(settlement, &own.types, false)).flatten();
        let knows_nobody =
            own.starts.iter().all(|(id, _)| rules.properties[*id].shape != Shape::Relation);
        let stereotype = post.map(|post| &rules.stereotypes[post.stereotype]);
        let mut blueprint = stereotype.map(|it| it.blueprint.clone()).unwrap_or_default();
        blueprint.overlay(own);
        let word = blueprint.stereotype.map(|id| rules.stereotypes.name(id));
        let word = word.unwrap_or(rules.types.name(newcomer.of));
        let key = newcomer.id.clone().unwrap_or_else(|| self.world.unused_key(word));
        if is_npc && newcomer.id.is_none() {
            blueprint = self.christened(blueprint, &key, settlement);
        }
        let id = self.admit(&key, &blueprint, newcomer.point, settlement)?;
        if let Some(post) = post.filter(|_| is_npc) {
            self.take_post(id, post, settlement, knows_nobody);
        }
        Ok(id)
    }

    /// Whether the storyworld or a sheet would give a newcomer a name.
    pub fn is_named(&self, newcomer: &Newcomer) -> bool {
        let declared = self.declared_as(newcomer).ok().flatten();
        newcomer.sheet.name.is_some()
            || declared.is_some_and(|id| self.rules().declared[id].blueprint.name.is_some())
    }

    /// The storyworld's entity that a newcomer is, if any.
    fn declared_as(&self, newcomer: &Newcomer) -> Result<Option<EntityId>, String> {
        let rules = self.rules();
        let Some(key) = &newcomer.id else {
            let is_free = |(id, declared): &(_, &Declared)| {
                declared.is(TypeId::PLAYER) && self.world.entity(*id).is_none()
            };
            let player = rules.declared.iter().find(is_free).map(|(id, _)| id);
            return Ok(player.filter(|_| newcomer.of == TypeId::PLAYER));
        };
        if key.trim().is_empty() || key.eq_ignore_ascii_case("nobody") {
            return Err(format!("`{key}` cannot be an id"));
        }
        if self.world.find(key).is_some() {
            return Err(format!("the id `{key}` is already in the world"));
        }
        match rules.declared.find(key) {
            Some(id) if rules.declared[id].family != rules.family(newcomer.of) => Err(format!(
                "the storyworld has `{key}` as a {}",
                rules.types.name(rules.declared[id].family)
            )),
            declared => Ok(declared),
        }
    }

    pub(super) fn admit(
        &mut self,
        key: &str,
        blueprint: &Blueprint,
        point: Option<Point>,
        settlement: usize,
    ) -> Result<EntityId, Problems> {
        let is_character = blueprint.types.contains(&TypeId::CHARACTER);
        let fleshed_out = is_character.then(|| {
            flesh_out(self.rules(), blueprint.clone(), &mut self.world.stream(key, "birth"))
        });
        let blueprint = fleshed_out.as_ref().unwrap_or(blueprint);
        let rehearsal = Mind::new(self.rules(), EntityId::NOBODY, blueprint, Stream::new(0, key));
        rehearsal.check_planners(self.rules(), blueprint)?;
        let (id, stream) = self.world.admit(key, blueprint, point, settlement)?;
        if self.world.is(id, TypeId::CHARACTER) {
            let mut mind = Mind::new(self.world.rules(), id, blueprint, stream);
            mind.default_planner = self.default_planner;
            self.people.add(id, mind);
            self.agenda.wake(id, self.world.tick());
        }
        self.match_newcomer_later(id);
        self.settle(None);
        Ok(id)
    }

    /// Takes an entity out of the story. Its step is cancelled, and its quests end.
    pub fn remove(&mut self, id: EntityId) -> Result<(), Rejected> {
        if self.world.entity(id).is_none() || id == EntityId::WORLD {
            return Err(Rejected::Mistaken("there is no such entity to remove".into()));
        }
        self.interrupt(id);
        self.agenda.cancel(id);
        _ = self.set_watchers(id, None);
        if let Some(person) = self.people.0.get_mut(id.index()) {
            *person = None;
        }
        self.world.dismiss(id);
        self.settle(None);
        self.review_quests();
        Ok(())
    }

    /// Changes what stories call an entity.
    pub fn rename(&mut self, id: EntityId, name: &str) {
        self.world.rename(id, name);
    }

    /// The name that the storyworld gives one of its own entities, if any.
    pub fn declared_name(&self, id: EntityId) -> Option<&str> {
        self.rules().declared.get(id)?.blueprint.name.as_deref()
    }

    /// What a character wants and plans.
    pub fn mind(&self, who: EntityId) -> Option<&Mind> {
        self.people.get(who).map(|person| &person.mind)
    }

    /// The character behind a command, who must be alive.
    pub(super) fn living(&self, who: EntityId) -> Result<&Person, Rejected> {
        let person = self.people.get(who).ok_or_else(|| self.not_a_character(who))?;
        let dead = || Rejected::NotNow(self.world.words(&self.world.why_missing(who)));
        if self.world.is_alive(who) { Ok(person) } else { Err(dead()) }
    }

    pub(super) fn person_mut(&mut self, who: EntityId) -> Result<&mut Person, Rejected> {
        let mistake = self.not_a_character(who);
        self.people.get_mut(who).ok_or(mistake)
    }

    pub(super) fn not_a_character(&self, id: EntityId) -> Rejected {
        Rejected::Mistaken(format!("`{}` is not a character in this world", self.world.key(id)))
    }
}
