//! Calls that reach everyone in earshot.

use std::sync::Arc;

use crate::mind::Belief;
use crate::rules::{Call, EntityId, Fact, PropertyId, Slots, Topic};
use crate::sim::knowledge::Sound;
use crate::sim::story::Story;
use crate::world::{BoundAction, EventId, Source, outcome};

/// Plays out the `<calls>` of an action that has succeeded.
pub fn call_out(story: &mut Story, bound_action: &BoundAction, event: EventId) {
    let (rules, caller) = (Arc::clone(story.rules()), bound_action.actor());
    let action = &rules.actions[bound_action.action];
    for call in &action.calls {
        let truth = story.world.truth(caller);
        let mut slots = Slots::from_slice(&bound_action.slots[..action.cast_size()]);
        slots.push(bound_action.amount(&truth));
        let (here, reach) = (story.world.position(caller), call.within.value(&truth, &slots));
        let about = call.about.as_ref().map(|about| about.entity(&truth, &slots));
        let (topic, cause) = (Topic::None, None);
        let sound = Sound { point: here, loudness: reach, maker: caller, topic, cause };
        let mut hearers = sound.hearers(&story.world, &story.senses);
        hearers.retain(|&who| Some(who) != about && story.world.is(who, call.to));
        for hearer in hearers {
            let slots: Slots = slots.iter().copied().chain([hearer.value()]).collect();
            heed(story, call, [caller, hearer], about, &slots, event);
        }
        story.settle(story.history.chronicle.get(event).as_ref());
    }
}

fn heed(
    story: &mut Story,
    call: &Call,
    [caller, hearer]: [EntityId; 2],
    about: Option<EntityId>,
    slots: &Slots,
    event: EventId,
) -> Option<()> {
    let (world, now) = (story.world.public(), story.world.tick());
    let view = story.minds.get(hearer)?.view(world);
    call.when.as_ref().is_none_or(|when| when.holds(&view, slots)).then_some(())?;
    // Where `place` is public, there is no belief to pass on.
    let whereabouts = about.and_then(|about| {
        story.minds.get(caller)?.beliefs().of(Fact::of(about, PropertyId::PLACE), now).cloned()
    });
    if let Some(known) = whereabouts {
        let told = Belief { source: Source::Told(caller), cause: Some(event), ..known };
        story.minds.get_mut(hearer)?.beliefs_mut().learn(told, world);
    }
    let changes = outcome(&call.effects, &story.world.truth(hearer), slots);
    if let Some(changes) = story.recorder().allowed(changes, hearer, event) {
        story.world.commit(&changes);
    }
    story.rouse(hearer);
    Some(())
}
