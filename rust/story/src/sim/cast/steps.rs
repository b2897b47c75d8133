//! What each character is doing, and what that reserves.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::agenda::Agenda;
use super::gatherings::Gatherings;
use super::table::{ByCharacter, OfCharacter};
use crate::rules::{EntityId, ONE, Rules, Tick, Value};
use crate::sim::step::Step;
use crate::world::{BoundAction, StepId, World};

/// A character with nothing to do looks again after a second, then two, and so on up to this.
const LONGEST_NAP: u8 = 4;
/// How long past its expected end a claimed step can keep the other party waiting.
const PATIENCE: Value = 30 * ONE;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Steps {
    activities: ByCharacter<Activity>,
    pub agenda: Agenda,
    pub gatherings: Gatherings,
    /// Each entity in a role with limited room, and one who is using it.
    in_use: BTreeSet<(EntityId, EntityId)>,
    /// Those whose step adds to the progress on some thing.
    at_work: BTreeSet<EntityId>,
    /// The characters and objects that have left the stage.
    offstage: BTreeSet<EntityId>,
    begun: u64,
    /// Those whose step is a chase.
    pub chasers: BTreeSet<EntityId>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Activity {
    id: EntityId,
    step: Option<Step>,
    /// Whether the game has told it to stand still.
    held: bool,
    /// The same, with its step kept.
    paused: bool,
    /// Other characters' steps that it stays put for.
    detained_by: SmallVec<[StepId; 1]>,
    /// How many times in a row it has found nothing to do.
    idle_spells: u8,
}

impl OfCharacter for Activity {
    fn character(&self) -> EntityId {
        self.id
    }
}

impl Steps {
    pub fn add_character(&mut self, id: EntityId, now: Tick) {
        self.activities.insert(Arc::new(Activity { id, ..Activity::default() }));
        self.agenda.wake(id, now);
    }

    pub fn remove_character(&mut self, id: EntityId) {
        self.activities.remove(id);
        self.agenda.cancel(id);
        self.offstage.remove(&id);
    }

    pub fn characters(&self) -> impl Iterator<Item = EntityId> {
        self.activities.iter().map(|activity| activity.id)
    }

    /// The step that a character is taking.
    pub fn of(&self, who: EntityId) -> Option<&Step> {
        self.activities.get(who)?.step.as_ref()
    }

    pub fn get(&self, id: StepId) -> Option<&Step> {
        self.of(id.actor).filter(|step| step.id == id)
    }

    pub fn get_mut(&mut self, id: StepId) -> Option<&mut Step> {
        self.activities.get_mut(id.actor)?.step.as_mut().filter(|step| step.id == id)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Step> {
        self.activities.iter().filter_map(|activity| activity.step.as_ref())
    }

    /// Numbers a step that is about to begin, and reserves what it needs to itself.
    pub fn reserve(&mut self, rules: &Rules, bound_action: &BoundAction) -> StepId {
        let actor = bound_action.actor();
        self.in_use.extend(exclusive_roles(rules, bound_action).map(|entity| (entity, actor)));
        self.at_work.extend(rules.actions[bound_action.action].progress.as_ref().map(|_| actor));
        StepId { actor, number: self.next_number() }
    }

    /// A number for a step or an order.
    pub fn next_number(&mut self) -> u64 {
        self.begun += 1;
        self.begun
    }

    /// An entity that an action needs and others leave no room at, and when the first is done.
    pub fn crowded(&self, world: &World, bound_action: &BoundAction) -> Option<(EntityId, Tick)> {
        let actor = bound_action.actor();
        bound_action.limited_roles(&world.truth(actor)).find_map(|(wanted, room)| {
            let pairs = self.in_use.range((wanted, EntityId::NOBODY)..);
            let users = pairs.take_while(|it| it.0 == wanted).filter(|it| it.1 != actor);
            let ends = users.clone().filter_map(|(_, user)| Some(self.of(*user)?.ends)).min();
            (users.count() >= room as usize).then_some((wanted, ends.unwrap_or(0)))
        })
    }

    pub fn at_work(&self) -> impl Iterator<Item = EntityId> {
        self.at_work.iter().copied()
    }

    pub fn is_offstage(&self, id: EntityId) -> bool {
        self.offstage.contains(&id)
    }

    pub fn set_offstage(&mut self, id: EntityId, is_offstage: bool) {
        _ = if is_offstage { self.offstage.insert(id) } else { self.offstage.remove(&id) };
    }

    /// Makes a step its actor's own, and sets its alarm.
    pub fn put(&mut self, step: Step) {
        let id = step.id;
        self.chasers.extend(step.chase.map(|_| id.actor));
        if let Some(activity) = self.activities.get_mut(id.actor) {
            activity.step = Some(step);
        }
        self.schedule(id);
    }

    /// Frees the actor, and whatever it had reserved.
    pub fn take(&mut self, world: &World, id: StepId) -> Option<Step> {
        let step = self.activities.get_mut(id.actor)?.step.take_if(|step| step.id == id)?;
        for entity in exclusive_roles(world.rules(), &step.bound_action) {
            self.in_use.remove(&(entity, id.actor));
        }
        self.at_work.remove(&id.actor);
        self.chasers.remove(&id.actor);
        self.agenda.wake(id.actor, world.tick());
        Some(step)
    }

    /// Sets the alarm for whatever the step now waits on.
    pub fn schedule(&mut self, id: StepId) {
        match self.get(id) {
            Some(step) if step.is_paused() => self.agenda.cancel(id.actor),
            Some(Step { awaiting: Some((_, deadline)), .. }) => {
                self.agenda.wake(id.actor, *deadline)
            }
            Some(Step { is_claimed: false, ends, .. }) => self.agenda.wake(id.actor, *ends),
            Some(_) => self.agenda.cancel(id.actor),
            None => {}
        }
    }

    /// Gives whether the step was still under way.
    pub fn set_claimed(&mut self, id: StepId, is_claimed: bool) -> bool {
        let found = self.get_mut(id).map(|step| step.is_claimed = is_claimed).is_some();
        self.schedule(id);
        found
    }

    pub fn is_held(&self, who: EntityId) -> bool {
        self.activities.get(who).is_some_and(|activity| activity.held)
    }

    pub fn is_paused(&self, who: EntityId) -> bool {
        self.activities.get(who).is_some_and(|activity| activity.paused)
    }

    pub fn is_stopped(&self, who: EntityId) -> bool {
        self.activities.get(who).is_some_and(|activity| activity.held || activity.paused)
    }

    /// Whether a character has no step, and is neither held nor paused.
    pub fn is_idle(&self, who: EntityId) -> bool {
        self.activities.get(who).is_some_and(|it| it.step.is_none() && !it.held && !it.paused)
    }

    /// Gives whether it was held before.
    pub fn set_held(&mut self, who: EntityId, held: bool) -> bool {
        self.activities.get_mut(who).is_some_and(|it| std::mem::replace(&mut it.held, held))
    }

    /// Gives whether it was paused before.
    pub fn set_paused(&mut self, who: EntityId, paused: bool) -> bool {
        self.activities.get_mut(who).is_some_and(|it| std::mem::replace(&mut it.paused, paused))
    }

    /// Has a character stay put for another's step.
    pub fn detain(&mut self, who: EntityId, by: StepId) {
        let earlier = self.activities.get(who).into_iter().flat_map(|it| &it.detained_by);
        let running = earlier.copied().filter(|&id| id != by && self.get(id).is_some());
        let detained_by = running.chain([by]).collect();
        if let Some(activity) = self.activities.get_mut(who) {
            activity.detained_by = detained_by;
        }
    }

    /// Nobody walks off in the middle of a step that they agreed to, or that holds them.
    pub fn stays_put(&mut self, world: &World, who: EntityId) -> bool {
        let (now, patience) = (world.tick(), world.rules().clock.seconds(PATIENCE));
        let steps = self.activities.get(who).into_iter().flat_map(|it| &it.detained_by);
        let ends = steps.filter_map(|&id| self.get(id)).map(|step| step.ends);
        let until = ends.filter(|ends| ends.saturating_add(patience) > now).max();
        match (until, self.activities.get_mut(who)) {
            (Some(until), _) => self.agenda.wake(who, until.max(now).saturating_add(1)),
            (None, Some(activity)) => activity.detained_by.clear(),
            (None, None) => {}
        }
        until.is_some()
    }

    /// Has a character that found nothing to do look again, a little later each time.
    pub fn nap(&mut self, world: &World, who: EntityId) {
        let Some(activity) = self.activities.get_mut(who) else { return };
        activity.idle_spells = activity.idle_spells.saturating_add(1).min(LONGEST_NAP);
        let ticks = u64::from(activity.idle_spells) * world.rules().clock.ticks_per_second;
        self.agenda.wake(who, world.tick() + ticks);
    }

    pub fn end_napping(&mut self, who: EntityId) {
        self.activities.get_mut(who).into_iter().for_each(|activity| activity.idle_spells = 0);
    }

    /// Files everyone again after a load. Steps may have gone, and actions may have changed.
    pub fn refile(&mut self, rules: &Rules) {
        self.activities.refile();
        let own = || self.iter().filter(|step| !self.gatherings.is_guests(step.id));
        let actions = || own().map(|step| &step.bound_action);
        let uses =
            actions().flat_map(|it| exclusive_roles(rules, it).map(|used| (used, it.actor())));
        let work = actions().filter(|it| rules.actions[it.action].progress.is_some());
        (self.in_use, self.at_work) = (uses.collect(), work.map(BoundAction::actor).collect());
    }
}

/// The entities in an action that only so many may use at once.
fn exclusive_roles(rules: &Rules, bound_action: &BoundAction) -> impl Iterator<Item = EntityId> {
    let roles = rules.actions[bound_action.action].roles.iter();
    roles.filter(|role| role.room.is_some()).map(|role| bound_action.entity(role.slot))
}
