//! Settles who gets what, among plans that were made side by side. The order is fixed, so threads
//! change nothing: the most urgent first, then the nearest, then by id.

use std::cmp::Reverse;

use super::queue::Thinking;
use crate::mind::{Intention, Thought};
use crate::rules::{EntityId, Fact, Value};
use crate::sim::story::Story;
use crate::world::{Access, Reservation, World};

/// Whoever loses has no choice after all, and thinks again in the next tick.
pub fn settle_clashes(
    story: &mut Story,
    thinking: &mut Thinking,
    thoughts: &mut [(EntityId, Thought)],
) {
    if !story.rules().has_reservations() {
        return;
    }
    let bid = |(index, (who, thought)): (usize, &(EntityId, Thought))| {
        let choice = thought.choice.as_ref()?;
        let wanted =
            story.minds.get(*who)?.reservation_for(story.world.public(), Some(choice), None);
        let rank = (Reverse(wanted.priority), first_walk(story, *who, choice), index);
        (!wanted.is_empty()).then_some((rank, wanted))
    };
    let mut bids: Vec<_> = thoughts.iter().enumerate().filter_map(bid).collect();
    bids.sort_unstable_by_key(|(rank, _)| *rank);
    let mut winners = Vec::new();
    for ((.., index), wanted) in bids {
        let (who, thought) = &mut thoughts[index];
        let has_a_say = thought.choice.as_ref().is_some_and(|it| it.bound_goal.is_some());
        if has_a_say && is_beaten(&story.world, *who, &wanted, &winners) {
            note_displaced(story, *who, thought.choice.take());
            thought.is_waiting = true;
            thinking.join_queue(*who, story.world.tick());
        } else {
            displace_others(story, *who, &wanted);
            let now = story.world.tick();
            story.world.reservations.set(*who, wanted, now);
            winners.push(*who);
        }
    }
}

fn first_walk(story: &Story, who: EntityId, choice: &Intention) -> Option<Value> {
    let view = story.minds.get(who)?.view(story.world.public());
    let venue = choice.plan.front()?.venue(&view)?;
    Some(view.position(who).distance(view.position(venue)))
}

/// Only this tick's winners count, since the plan was made around all earlier reservations.
fn is_beaten(world: &World, who: EntityId, wanted: &Reservation, winners: &[EntityId]) -> bool {
    let all = &world.reservations;
    let was_won = |subject| all.rivals(who, subject).any(|(rival, _)| winners.contains(&rival));
    let lacks_thing = |&thing: &(EntityId, u32)| {
        all.access(who, thing, wanted.priority) == Access::Taken && was_won(thing.0)
    };
    let lacks_good = |&(good, amount): &(Fact, Value)| {
        spare(world, good).saturating_sub(all.withheld(who, good, wanted.priority)) < amount
            && was_won(good.subject)
    };
    wanted.things.iter().any(lacks_thing) || wanted.goods.iter().any(lacks_good)
}

/// Ends as few of the less urgent plans as will make room, the least urgent first.
fn displace_others(story: &mut Story, who: EntityId, wanted: &Reservation) {
    for &(thing, room) in &wanted.things {
        let share = |it: &Reservation| Value::from(it.holds(thing));
        make_room(story, (who, wanted.priority), thing, Value::from(room) - 1, share);
    }
    for &(good, amount) in &wanted.goods {
        let left = spare(&story.world, good).saturating_sub(amount).max(0);
        make_room(story, (who, wanted.priority), good.subject, left, |it| it.amount_of(good));
    }
}

/// `left` is how much of the subject others may keep between them.
fn make_room(
    story: &mut Story,
    (who, urgency): (EntityId, Value),
    subject: EntityId,
    left: Value,
    share: impl Fn(&Reservation) -> Value,
) {
    let rivals = || story.world.reservations.rivals(who, subject).filter(|(_, it)| share(it) > 0);
    let mut kept = rivals().map(|(_, it)| share(it)).fold(0, Value::saturating_add);
    let weaker = rivals().filter(|(_, it)| it.yields(subject, urgency));
    let mut weaker: Vec<_> = weaker.map(|(rival, it)| (it.priority, rival, share(it))).collect();
    weaker.sort_unstable();
    for (_, rival, share) in weaker {
        if kept > left {
            kept -= share;
            note_displaced(story, rival, story.minds.intention(rival).cloned());
            story.drop_plan(rival);
        }
    }
}

fn note_displaced(story: &mut Story, who: EntityId, plan: Option<Intention>) {
    if let Some((mind, plan)) = story.minds.get_mut(who).zip(plan) {
        mind.note_displaced(&plan);
    }
}

fn spare(world: &World, good: Fact) -> Value {
    world.fact(good).saturating_sub(world.rules().properties[good.property].min)
}
