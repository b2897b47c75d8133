//! What an action says and asks.

use std::sync::Arc;

use super::private_facts::tell_fact;
use super::telling::{MOST_STORIES, recount};
use crate::mind::Occasion;
use crate::rules::TypeId;
use crate::sim::story::Story;
use crate::world::{BoundAction, EventId};

/// Plays out the `<tells>` and `<asks>` of an action that has succeeded.
pub fn exchange_word(story: &mut Story, bound_action: &BoundAction, event: EventId) {
    let rules = Arc::clone(story.rules());
    for exchange in &rules.actions[bound_action.action].exchanges {
        let (actor, other) = (bound_action.actor(), bound_action.entity(exchange.slot));
        let [teller, listener] = if exchange.asks { [other, actor] } else { [actor, other] };
        let truth = story.world.truth(actor);
        let occasion = Occasion {
            listener,
            asked: exchange.asks,
            rude: exchange
                .rude
                .as_ref()
                .is_some_and(|rude| rude.holds(&truth, &bound_action.slots)),
            news: &exchange.about,
            concerning: exchange
                .concerning
                .as_ref()
                .map(|who| who.entity(&truth, &bound_action.slots)),
            during: exchange.during.as_ref().map(|times| {
                times.each_ref().map(|it| rules.clock.hours(it.value(&truth, &bound_action.slots)))
            }),
            ..Occasion::default()
        };
        // Nobody answers for a player.
        if (exchange.asks && story.world.is(teller, TypeId::PLAYER)) || !story.world.is_alive(other)
        {
            continue;
        }
        let said = exchange.said.as_ref().map(|it| it.value(&truth, &bound_action.slots));
        let words = exchange.words.as_ref().map(|it| it.fill(&truth, &bound_action.slots));
        let most = if occasion.during.is_some() { usize::MAX } else { MOST_STORIES };
        match exchange.fact.as_ref().map(|fact| fact.fact(&truth, &bound_action.slots)) {
            Some(fact) => _ = tell_fact(story, teller, &occasion, (fact, said, words), event),
            None => _ = recount(story, teller, &occasion, most, Some(event)),
        }
    }
    story.settle(None);
}
