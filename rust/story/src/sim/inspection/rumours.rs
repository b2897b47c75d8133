//! Where a rumour has got to.

use std::collections::BTreeMap;

use crate::mind::Memory;
use crate::rules::{EntityId, TypeId};
use crate::sim::story::Story;
use crate::world::{Claim, EventId, Source};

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

pub fn rumours_among<'a>(story: &'a Story, holders: &[EntityId]) -> Vec<(&'a Claim, usize)> {
    let mut rumours = BTreeMap::<EventId, (&Memory, EntityId, usize)>::new();
    for (holder, memory) in memories_of(story, holders) {
        let (earliest, last_holder, count) =
            rumours.entry(memory.claim.about).or_insert((memory, holder, 1));
        *count += usize::from(std::mem::replace(last_holder, holder) != holder);
        if memory.cause < earliest.cause {
            *earliest = memory;
        }
    }
    rumours.into_values().rev().map(|(memory, _, count)| (&memory.claim, count)).collect()
}

fn memories_of<'a>(
    story: &'a Story,
    holders: &[EntityId],
) -> impl Iterator<Item = (EntityId, &'a Memory)> {
    let minds: Vec<_> = holders.iter().filter_map(|&id| Some((id, story.minds.get(id)?))).collect();
    minds.into_iter().flat_map(|(id, mind)| mind.memories().iter().map(move |it| (id, it)))
}

pub fn rumour_path(story: &Story, about: EventId) -> Vec<Hop<'_>> {
    let all = memories_of(story, story.world.all(TypeId::CHARACTER));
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
        let is_believed = story.minds.get(holder).is_some_and(|mind| mind.believes(&memory.claim));
        path.push(Hop { depth, holder, memory, is_believed });
        open.extend(told[index].iter().map(|&listener| (depth + 1, listener)));
    }
    path
}
