//! What one noise does to one belief or memory.

use crate::mind::{Belief, Memory, Mind};
use crate::rules::{EntityId, Fact, Kind, NewsId, Noise, ONE, Touches, TypeId, Value, View};
use crate::world::{Source, World};

/// Whether a noise strikes something that concerns one or two entities.
pub(super) fn is_struck(
    mind: &mut Mind,
    world: &World,
    noise: &Noise,
    ends: [EntityId; 2],
) -> bool {
    let chance = noise.chance.value(&mind.view(world.public()), &[mind.me().value()]);
    !is_protected(mind, world, noise, ends) && mind.stream().chance(chance)
}

pub(super) fn is_protected(
    mind: &Mind,
    world: &World,
    noise: &Noise,
    [subject, toward]: [EntityId; 2],
) -> bool {
    let slots = [mind.me(), subject, toward].map(EntityId::value);
    noise.protects.as_ref().is_some_and(|protects| protects.holds(&world.truth(mind.me()), &slots))
}

pub(super) fn garble_belief(
    mind: &mut Mind,
    world: &World,
    noise: &Noise,
    belief: Belief,
) -> Option<Belief> {
    let fact = belief.fact;
    if noise.touches != Touches::Property(fact.property)
        || !is_struck(mind, world, noise, [fact.subject, fact.toward])
    {
        return Some(belief);
    }
    noise.diverges.then(|| Belief {
        value: another_value(mind, world, fact, belief.value),
        point: None,
        ..belief
    })
}

/// A flag turns over, a link leads elsewhere, and a number is out by up to half, or by one.
pub(super) fn another_value(mind: &mut Mind, world: &World, fact: Fact, value: Value) -> Value {
    let property = &world.rules().properties[fact.property];
    match property.kind {
        Kind::Flag => Value::from(value == 0),
        Kind::Entity(of) => {
            another(mind, world, of, &[EntityId::from_value(value)]).map_or(value, EntityId::value)
        }
        Kind::Number | Kind::Words(_) => {
            let step = if property.whole { ONE } else { 1 };
            let error = mind.stream().between(1, (value / 2).abs().max(ONE) / step) * step;
            let [up, down] = [error, -error]
                .map(|error| value.saturating_add(error).clamp(property.min, property.max));
            if down == value || (up != value && mind.stream().chance(ONE / 2)) { up } else { down }
        }
    }
}

/// A neighbour of a type, other than some.
fn another(mind: &mut Mind, world: &World, of: TypeId, except: &[EntityId]) -> Option<EntityId> {
    let view = mind.view(world.public());
    let mut others = view.around(of).found;
    others.retain(|other| {
        *other != mind.me()
            && !except.contains(other)
            && view.is(*other, of)
            && view.is_alive(*other)
    });
    mind.stream().pick(&others)
}

/// Divergence makes one person into another. Nobody is mistaken about their own doings.
pub(super) fn garble_memory(
    mind: &mut Mind,
    world: &World,
    noise: &Noise,
    mut memory: Memory,
) -> Option<Memory> {
    let ends = [memory.claim.actor, memory.claim.target];
    let is_touched =
        matches!(&noise.touches, Touches::News(news) if news.contains(&memory.claim.news));
    let is_own = ends[0] == mind.me() || memory.source == Source::MadeUp;
    if !is_touched || is_own || !is_struck(mind, world, noise, ends) {
        return Some(memory);
    }
    if ends[0] != EntityId::NOBODY && memory.claim.news != NewsId::LIE {
        memory.claim.actor = another(mind, world, TypeId::CHARACTER, &ends).unwrap_or(ends[0]);
    }
    noise.diverges.then_some(memory)
}
