//! A character's beliefs beside the truth.

use crate::rules::{Detail, EntityId, Fact, ONE, Value};
use crate::sim::story::Story;
use crate::world::{Claim, EventId, Source, World};

/// One thing that a character holds, beside what is so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ComparedBelief {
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

pub fn beliefs_beside_truth(story: &Story, who: EntityId) -> Vec<ComparedBelief> {
    let Some(mind) = story.minds.get(who) else { return Vec::new() };
    let believed = mind.memories().iter().rev().filter(|memory| memory.credence > 0);
    let stories = believed.map(|memory| ComparedBelief {
        held: claim_words(&story.world, who, &memory.claim),
        truth: truth_behind(story, who, &memory.claim),
        is_true: memory.claim.is_true(),
        source: Some(memory.source),
        confidence: memory.credence.min(ONE),
        cause: Some(memory.cause),
    });
    let misperceived = mind.beliefs().illusions.iter();
    let misperceived = misperceived.map(|&(fact, value, _)| compare(&story.world, fact, value));
    let fresh = mind.beliefs().facts.iter().rev().filter(|it| it.until > story.world.tick());
    let learnt = fresh.map(|belief| ComparedBelief {
        source: Some(belief.source),
        confidence: belief.confidence,
        cause: belief.cause,
        ..compare(&story.world, belief.fact, belief.value)
    });
    stories.chain(misperceived).chain(learnt).collect()
}

fn compare(world: &World, fact: Fact, held: Value) -> ComparedBelief {
    let truth = world.fact(fact);
    let spelt = |value| {
        let (name, value) = world.spell(fact, value);
        format!("{name} = {value}")
    };
    let (source, confidence, cause) = (None, ONE, None);
    ComparedBelief {
        held: spelt(held),
        truth: spelt(truth),
        is_true: held == truth,
        source,
        confidence,
        cause,
    }
}

fn claim_words(world: &World, holder: EntityId, claim: &Claim) -> String {
    world.sentence(&claim.phrase(&world.truth(holder), holder))
}

fn truth_behind(story: &Story, holder: EntityId, claim: &Claim) -> String {
    let world = &story.world;
    match claim.real_actor.some() {
        Some(_) if claim.is_distorted => match story.history.chronicle.get(claim.about) {
            Some(event) => world.sentence(&event.phrase),
            None => "It happened otherwise".into(),
        },
        Some(actor) => claim_words(
            world,
            holder,
            &claim.with(&Detail::Actor, actor.value(), &world.truth(holder)),
        ),
        None => "It never happened".into(),
    }
}
