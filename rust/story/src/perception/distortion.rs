//! What one noise does to one belief or memory.

use crate::mind::{Belief, Memory, Mind};
use crate::rules::{
    Detail, EntityId, Fact, Kind, NewsId, Noise, ONE, Touches, TypeId, Value, View,
};
use crate::world::{Claim, Source, World};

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

/// Divergence makes one person into another, unless it has a `part`. Nobody is mistaken about their own doings.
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
    if memory.claim.news != NewsId::LIE && (noise.diverges || noise.part.is_some()) {
        memory.claim = garble_part(mind, world, noise, &memory.claim);
    }
    (noise.diverges || noise.part.is_some()).then_some(memory)
}

/// A time is out by up to an hour, or is known only to within one. A number is out by up to half.
fn garble_part(mind: &mut Mind, world: &World, noise: &Noise, claim: &Claim) -> Claim {
    let usual = (Detail::Actor, Kind::Entity(TypeId::CHARACTER));
    let (truth, (part, kind)) = (world.truth(mind.me()), noise.part.as_ref().unwrap_or(&usual));
    let (value, rules) = (claim.detail(part, &truth), world.rules());
    let garbled = match (part, *kind) {
        (Detail::Began | Detail::Ended, _) if noise.diverges => {
            value.saturating_add(mind.stream().between(-ONE, ONE))
        }
        // A stay cannot be vague about its time and still say where someone was.
        (Detail::Began | Detail::Ended, _) if rules.news[claim.news].is_presence() => {
            return claim.clone();
        }
        (Detail::Began | Detail::Ended, _) => {
            let from = rules.clock.hours(value - value % ONE).min(claim.tick);
            let until = (from + rules.clock.hours(ONE)).max(claim.end());
            return claim.between([from, until], &truth);
        }
        _ if !noise.diverges => 0,
        (_, Kind::Entity(_)) if value == 0 => value,
        (_, Kind::Entity(of)) => {
            let real = EntityId::from_value(value);
            let families = [TypeId::PLACE, TypeId::OBJECT].into_iter();
            let family = families.filter(|_| *part != Detail::Actor).find(|&it| world.is(real, it));
            let of = if of == TypeId::THING { family.unwrap_or(TypeId::CHARACTER) } else { of };
            another(mind, world, of, &[real, claim.actor, claim.target]).unwrap_or(real).value()
        }
        (_, Kind::Flag) => Value::from(value == 0),
        _ => value / 2 + mind.stream().between(0, (value / ONE).abs()) * ONE * value.signum(),
    };
    claim.with(part, garbled, &truth)
}
