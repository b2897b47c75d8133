//! Drawing conclusions when something is learnt, and withdrawing those that no longer hold.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::opinions::take_back;
use crate::mind::KnowledgeCopy;
use crate::rules::{
    Change, EngineLine, EntityId, EventKind, Fact, InferenceId, Kind, Slots, Topic, Value,
};
use crate::sim::cast::Minds;
use crate::sim::history::Recorder;
use crate::world::{Causes, Event, EventId, World, outcome};

/// The most accounts that one conclusion names as its causes.
const MOST_GROUNDS: usize = 8;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Conclusion {
    rule: InferenceId,
    pub roles: Vec<EntityId>,
    pub event: EventId,
    /// What it did to the character's opinions, to be undone if it is withdrawn.
    effects: Vec<(Fact, Value)>,
}

/// The conclusions that stand, for each character who has any.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Conclusions(BTreeMap<EntityId, Vec<Conclusion>>);

/// Shows the world what characters now know, so that rules which run on the truth can read it.
pub fn publish_knowledge(world: &mut World, minds: &mut Minds) {
    for who in minds.take_touched() {
        let Some(mind) = minds.get(who) else {
            world.knowers.0.remove(&who);
            continue;
        };
        let last = world.knowers.0.get(&who).and_then(|it| (&**it as &dyn Any).downcast_ref());
        if let Some((copy, has_learnt)) = KnowledgeCopy::of(mind, last) {
            world.knowers.0.insert(who, Arc::new(copy));
            if has_learnt && !minds.wiser.contains(&who) {
                minds.wiser.push(who);
            }
        }
    }
}

/// A copy of the world that has been shown what everyone knows.
pub fn with_all_knowledge(world: &World, minds: &Minds) -> World {
    let (mut world, mut minds) = (world.clone(), minds.clone());
    minds.watch();
    publish_knowledge(&mut world, &mut minds);
    world
}

impl Conclusions {
    pub fn of(&self, who: EntityId) -> &[Conclusion] {
        self.0.get(&who).map_or(&[], Vec::as_slice)
    }

    pub fn events(&self) -> impl Iterator<Item = EventId> {
        self.0.values().flatten().map(|it| it.event)
    }

    pub fn forget(&mut self, who: EntityId) {
        self.0.remove(&who);
    }

    /// The ways in which one inference holds for a character now, and did not before. Those in which
    /// it no longer does are withdrawn.
    pub fn review(
        &mut self,
        recorder: &mut Recorder,
        who: EntityId,
        rule: InferenceId,
    ) -> Vec<Slots> {
        let (world, start) = (&*recorder.world, [who.value(), 0]);
        let inference = &world.rules().inferences[rule];
        let is_theirs = world.is_alive(who) && inference.by.iter().any(|&of| world.is(who, of));
        let Some(mind) = recorder.minds.get(who).filter(|_| is_theirs) else { return Vec::new() };
        let view = mind.view(world.public());
        let mut casts = match inference.when.iter().all(|it| it.holds(&view, &start)) {
            true => world.casts(&view, &inference.roles, &start),
            false => Vec::new(),
        };
        let is_of = |it: &Conclusion, cast: &Slots| {
            it.rule == rule
                && it.roles.iter().map(|id| id.value()).eq(cast[start.len()..].iter().copied())
        };
        if let Some(standing) = self.0.get_mut(&who) {
            let has_lapsed =
                |it: &mut Conclusion| it.rule == rule && !casts.iter().any(|cast| is_of(it, cast));
            for lapsed in standing.extract_if(.., has_lapsed) {
                take_back(recorder, lapsed.effects);
            }
            casts.retain(|cast| !standing.iter().any(|it| is_of(it, cast)));
        }
        casts
    }

    /// Draws a conclusion. Its changes are left for the caller to settle.
    pub fn draw(
        &mut self,
        recorder: &mut Recorder,
        rule: InferenceId,
        cast: &Slots,
    ) -> Option<Event> {
        let (rules, who) = (Arc::clone(recorder.world.rules()), EntityId::from_value(cast[0]));
        let (inference, mind) = (&rules.inferences[rule], recorder.minds.get(who)?);
        let (view, now) = (mind.view(recorder.world.public()), recorder.world.tick());
        let mut grounds = Causes::new();
        for condition in inference.conditions() {
            grounds.extend(view.accounts_behind(condition, cast).iter().map(|it| it.cause));
            condition.each_fact(|it| {
                grounds.extend(mind.beliefs().of(it.fact(&view, cast), now).and_then(|it| it.cause))
            });
        }
        grounds.sort_unstable();
        grounds.dedup();
        grounds.truncate(MOST_GROUNDS);
        let roles: Vec<_> = cast[2..].iter().copied().map(EntityId::from_value).collect();
        // What followed from an earlier conclusion may have brought this one about already.
        self.of(who).iter().all(|it| (it.rule, &it.roles) != (rule, &roles)).then_some(())?;
        let phrase =
            EngineLine::Deduced.with([who.into(), inference.says.fill(&view, cast).into()]);
        let parties = [who, roles.first().copied().unwrap_or_default()];
        let changes = outcome(&inference.effects, &recorder.world.truth(who), cast);
        let event = Event::new(EventKind::Deduced, Topic::Inference(rule), parties, phrase)
            .because(grounds);

        let changes =
            recorder.allowed(changes, who, event.causes.first().copied().unwrap_or(EventId::NONE));
        let is_opinion = |fact: &Fact| {
            let shifts = inference
                .effects
                .iter()
                .any(|it| it.target.property == fact.property && it.change != Change::Set);
            shifts
                && rules.properties[fact.property].kind == Kind::Number
                && !rules.is_good(fact.property)
        };
        let mut effects = Vec::new();
        if let Some(changes) = changes {
            let (world, truth) = (&*recorder.world, recorder.world.truth(who));
            let shift = |fact| (fact, changes.after(&truth, fact).saturating_sub(world.fact(fact)));
            effects.extend(changes.facts().filter(is_opinion).map(shift));
            recorder.world.commit(&changes);
        }
        let event = recorder.record(event);
        self.0.entry(who).or_default().push(Conclusion { rule, roles, event: event.id, effects });
        recorder.rouse(who);
        Some(event)
    }
}
