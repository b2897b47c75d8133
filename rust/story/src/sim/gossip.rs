//! Word passing between characters: idle gossip, questions, and reports.

use std::sync::Arc;

use super::Simulation;
use crate::mind::{Memory, Mind, Occasion, Telling};
use crate::rules::{EngineLine, EntityId, EventKind, Topic, TypeId};
use crate::world::{BoundAction, Claim, Event, EventId, Source};

/// The most stories that one question draws out, or one report holds.
pub(super) const MOST_STORIES: usize = 3;

impl Simulation {
    /// The living characters within a character's reach.
    pub(super) fn company(&self, who: EntityId) -> Vec<EntityId> {
        let mut company = self.world.in_range(who, TypeId::CHARACTER);
        company.retain(|&other| {
            other != who && self.world.is_alive(other) && self.world.is_in_reach(who, other)
        });
        company
    }

    /// Between steps, a character and those at hand each pass on a story, if they have one.
    pub(super) fn mingle(&mut self, who: EntityId) {
        if self.rules().news.count() <= 1 {
            return;
        }
        for other in self.company(who) {
            self.gossip(who, other);
            self.gossip(other, who);
        }
    }

    fn gossip(&mut self, teller: EntityId, listener: EntityId) {
        let now = self.world.tick();
        let is_ready = self.people.get(teller).is_some_and(|person| {
            person.gossips_from <= now
                && !person.is_stopped()
                && person.mind.confides_in(&self.world, listener)
        });
        if !is_ready || self.world.is(teller, TypeId::PLAYER) {
            return;
        }
        if !self.recount(teller, &Occasion { listener, ..Occasion::default() }, 1, None).is_empty()
        {
            let pause = self.rules().clock.hours(self.rules().hearsay.pause);
            self.people
                .get_mut(teller)
                .into_iter()
                .for_each(|person| person.gossips_from = now.saturating_add(pause));
        }
    }

    /// Plays out the `<tells>` and `<asks>` of an action that has succeeded.
    pub(super) fn exchange_word(&mut self, bound_action: &BoundAction, event: EventId) {
        let rules = Arc::clone(self.rules());
        for exchange in &rules.actions[bound_action.action].exchanges {
            let (actor, other) = (bound_action.actor(), bound_action.entity(exchange.slot));
            let [teller, listener] = if exchange.asks { [other, actor] } else { [actor, other] };
            let truth = self.world.truth(actor);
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
                about: None,
            };
            // Nobody answers for a player.
            if (exchange.asks && self.world.is(teller, TypeId::PLAYER))
                || !self.world.is_alive(other)
            {
                continue;
            }
            match exchange.fact.as_ref().map(|fact| fact.fact(&truth, &bound_action.slots)) {
                Some(fact) => _ = self.tell_fact(teller, &occasion, fact, event),
                None => _ = self.recount(teller, &occasion, MOST_STORIES, Some(event)),
            }
        }
        self.settle(None);
    }

    /// Tells the stories that matter most to the teller, among those that are new to the listener.
    pub(super) fn recount(
        &mut self,
        teller: EntityId,
        occasion: &Occasion,
        most: usize,
        prompt: Option<EventId>,
    ) -> Vec<Event> {
        let tellings =
            self.mind(teller).map(|mind| mind.tellings(&self.world, occasion)).unwrap_or_default();
        let mut told = Vec::new();
        for telling in tellings {
            let is_new = |mind: &Mind| {
                mind.would_heed(
                    &self.world,
                    &mind.impression(&self.world, teller, &telling, EventId::NONE),
                )
            };
            if told.len() < most && self.mind(occasion.listener).is_some_and(is_new) {
                told.push(self.say(teller, occasion.listener, telling, prompt));
            }
        }
        told
    }

    /// Has one character say something to another, who makes of it what it will.
    pub(super) fn say(
        &mut self,
        teller: EntityId,
        listener: EntityId,
        mut telling: Telling,
        prompt: Option<EventId>,
    ) -> Event {
        let (id, now) = (self.chronicle.next_id(), self.world.tick());
        let is_new_lie = telling.is_lie && telling.claim.lie.is_none();
        if is_new_lie {
            let about = if telling.claim.about == EventId::NONE { id } else { telling.claim.about };
            telling.claim = Claim { about, lie: Some(id), ..telling.claim };
        }
        let claim = telling.claim;
        self.thinking.statistics.rumours += 1;
        let (kind, line) = if telling.is_lie {
            (EventKind::Lied, EngineLine::Lied)
        } else {
            (EventKind::Told, EngineLine::Told)
        };
        let phrase = line.with([
            teller.into(),
            listener.into(),
            claim.phrase(&self.world.truth(teller), teller).into(),
        ]);
        let event = Event::new(kind, Topic::News(claim.news), [teller, listener], phrase)
            .because(telling.basis.or(prompt));
        // A second witness to what the listener already believes makes no story.
        let quiet = !telling.is_lie && self.believes(listener, &claim);
        let event =
            self.record(Event { claim: Some(claim), motive: telling.motive, quiet, ..event });
        if is_new_lie {
            self.take_in(teller, Memory::new(claim, Source::MadeUp, now, id));
        }
        let heard = self
            .mind(listener)
            .map(|mind| (mind, mind.impression(&self.world, teller, &telling, id)));
        if let Some((_, memory)) =
            heard.filter(|(mind, memory)| mind.would_heed(&self.world, memory))
        {
            self.take_in(listener, memory);
        }
        self.watch_inquiries(Some(&event));
        self.settle(Some(&event));
        event
    }
}
