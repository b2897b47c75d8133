//! What a debugger sees: a character's beliefs beside the truth, and where a rumour has got to.

use std::collections::BTreeMap;

use super::Simulation;
use crate::mind::Memory;
use crate::rules::{EntityId, Fact, ONE, TypeId, Value};
use crate::world::{Claim, Event, EventId, Source};

/// One thing that a character holds, beside what is so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reckoning {
    /// What it holds, in words.
    pub held: String,
    /// What is so, in words.
    pub truth: String,
    /// Whether the two agree.
    pub is_true: bool,
    /// How it was learnt, or nothing for a trick of noise.
    pub source: Option<Source>,
    /// From 0 to 1, in thousandths.
    pub confidence: Value,
    /// The event through which it was learnt.
    pub cause: Option<EventId>,
}

/// One character's account of an event, on a rumour's path.
#[derive(Clone, Copy, Debug)]
pub struct Hop<'a> {
    /// It was told by the nearest hop before it with a lesser depth.
    pub depth: usize,
    /// Who holds it.
    pub holder: EntityId,
    /// What it holds, and how it came by it.
    pub memory: &'a Memory,
    /// Whether the holder believes it.
    pub is_believed: bool,
}

impl Simulation {
    /// The stories that a character believes, newest first, and then the facts that it has learnt
    /// or misperceives.
    pub fn beliefs_beside_truth(&self, who: EntityId) -> Vec<Reckoning> {
        let Some(mind) = self.mind(who) else { return Vec::new() };
        let believed = mind.memories().iter().rev().filter(|memory| memory.credence > 0);
        let stories = believed.map(|memory| Reckoning {
            held: self.claim_words(who, &memory.claim),
            truth: self.truth_behind(who, &memory.claim),
            is_true: memory.claim.is_true(),
            source: Some(memory.source),
            confidence: memory.credence.min(ONE),
            cause: Some(memory.cause),
        });
        let misperceived = mind.beliefs.illusions.iter();
        let misperceived = misperceived.map(|&(fact, value, _)| self.compare(fact, value));
        let fresh = mind.beliefs.facts.iter().rev().filter(|it| it.until > self.world.tick());
        let learnt = fresh.map(|belief| Reckoning {
            source: Some(belief.source),
            confidence: belief.confidence,
            cause: belief.cause,
            ..self.compare(belief.fact, belief.value)
        });
        stories.chain(misperceived).chain(learnt).collect()
    }

    fn compare(&self, fact: Fact, held: Value) -> Reckoning {
        let truth = self.world.fact(fact);
        let spelt = |value| {
            let (name, value) = self.world.spell(fact, value);
            format!("{name} = {value}")
        };
        let (source, confidence, cause) = (None, ONE, None);
        Reckoning {
            held: spelt(held),
            truth: spelt(truth),
            is_true: held == truth,
            source,
            confidence,
            cause,
        }
    }

    fn claim_words(&self, holder: EntityId, claim: &Claim) -> String {
        self.world.sentence(&self.claim_phrase(holder, claim))
    }

    fn truth_behind(&self, holder: EntityId, claim: &Claim) -> String {
        match claim.real_actor.some() {
            Some(actor) => self.claim_words(holder, &Claim { actor, ..*claim }),
            None => "It never happened".into(),
        }
    }

    /// The events that some characters have accounts of, newest first: the earliest account of each
    /// that is still held, and how many of them hold any.
    pub fn rumours_among(&self, holders: &[EntityId]) -> Vec<(&Claim, usize)> {
        let mut rumours = BTreeMap::<EventId, (&Memory, EntityId, usize)>::new();
        for (holder, memory) in self.memories_of(holders) {
            let (earliest, last_holder, count) =
                rumours.entry(memory.claim.about).or_insert((memory, holder, 1));
            *count += usize::from(std::mem::replace(last_holder, holder) != holder);
            if memory.cause < earliest.cause {
                *earliest = memory;
            }
        }
        rumours.into_values().rev().map(|(memory, _, count)| (&memory.claim, count)).collect()
    }

    fn memories_of(&self, holders: &[EntityId]) -> impl Iterator<Item = (EntityId, &Memory)> {
        let minds: Vec<_> = holders.iter().filter_map(|&id| Some((id, self.mind(id)?))).collect();
        minds.into_iter().flat_map(|(id, mind)| mind.memories().iter().map(move |it| (id, it)))
    }

    /// Every account of an event that anyone holds, as a tree of who told whom. One whose teller
    /// has forgotten it starts a tree of its own.
    pub fn rumour_path(&self, about: EventId) -> Vec<Hop<'_>> {
        let all = self.memories_of(self.world.all(TypeId::CHARACTER));
        let mut held: Vec<_> = all.filter(|(_, memory)| memory.claim.about == about).collect();
        // A liar's own memory has the same cause as the first listener's.
        held.sort_by_key(|(_, memory)| (memory.cause, memory.source != Source::MadeUp));
        let mut told = vec![Vec::new(); held.len()];
        let mut open = Vec::new();
        for (index, (_, heard)) in held.iter().enumerate().rev() {
            let tellers = (0..index).filter(|&earlier| held[earlier].0 == heard.source.teller());
            let likeness = |&earlier: &usize| {
                let own = &held[earlier].1.claim;
                (own.agrees_with(&heard.claim), own.witness == heard.claim.witness)
            };
            match tellers.max_by_key(likeness) {
                Some(teller) => told[teller].push(index),
                None => open.push((0, index)),
            }
        }
        let mut path = Vec::new();
        while let Some((depth, index)) = open.pop() {
            let (holder, memory) = held[index];
            let is_believed = self.believes(holder, &memory.claim);
            path.push(Hop { depth, holder, memory, is_believed });
            open.extend(told[index].iter().map(|&listener| (depth + 1, listener)));
        }
        path
    }

    /// How open a character is to a player, if the storyworld has a `<mood>`.
    pub fn mood(&self, who: EntityId, player: EntityId) -> Option<Value> {
        let view = self.mind(who)?.view(&self.world);
        Some(self.rules().mood.as_ref()?.value(&view, &[who.value(), player.value()]))
    }

    /// The searches and nodes that it would cost a character to decide afresh. Nothing is changed.
    pub fn cost_of_deciding(&self, who: EntityId) -> Option<(u64, u64)> {
        self.afterthought(who).map(|thought| (thought.searches, thought.nodes))
    }

    /// Every event that is still kept, oldest first: the latest, and those that something rests on.
    pub fn kept_events(&self) -> impl DoubleEndedIterator<Item = Event> {
        self.chronicle.kept()
    }
}
