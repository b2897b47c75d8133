//! Omission and divergence, in what a character perceives and in what it remembers.

use serde::{Deserialize, Serialize};

use super::{Belief, Memory, Mind, Thought};
use crate::rules::{EntityId, Fact, Kind, NewsId, Noise, ONE, Touches, TypeId, Value, View};
use crate::world::{Source, World};

/// Which of a storyworld's noises are in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Noises {
    /// Those that leave things out.
    pub omission: bool,
    /// Those that change things, misconceptions included.
    pub divergence: bool,
}

impl Default for Noises {
    fn default() -> Self {
        Self { omission: true, divergence: true }
    }
}

impl Noises {
    /// Each noise in force, with its number.
    pub(super) fn of(self, world: &World) -> impl Iterator<Item = (usize, &Noise)> {
        let is_on = move |(_, noise): &(usize, &Noise)| {
            if noise.diverges { self.divergence } else { self.omission }
        };
        world.rules().noise.iter().enumerate().filter(is_on)
    }

    fn in_perception(self, world: &World) -> impl Iterator<Item = &Noise> {
        self.of(world).map(|(_, noise)| noise).filter(|noise| noise.period.is_none())
    }
}

impl Mind {
    /// Takes in what the character's own senses tell it of a private fact.
    pub(crate) fn sense(&mut self, world: &World, noises: Noises, belief: Belief) {
        let sensed = noises
            .in_perception(world)
            .try_fold(belief, |belief, noise| self.garble_belief(world, noise, belief));
        sensed.into_iter().for_each(|belief| self.beliefs.learn(belief, world));
    }

    /// What is left of an event after the character's senses have had it.
    pub(crate) fn sense_event(
        &mut self,
        world: &World,
        noises: Noises,
        memory: Memory,
    ) -> Option<Memory> {
        noises
            .in_perception(world)
            .try_fold(memory, |memory, noise| self.garble_memory(world, noise, memory))
    }

    /// Lets noise work on what the character knows, before it thinks.
    pub(crate) fn let_mind_wander(&mut self, world: &World, noises: Noises, thought: &mut Thought) {
        // A thought that takes several ticks has one set of illusions.
        if self.drawings.is_some() {
            return self.draw_all(world, thought);
        } else if self.planning.is_awaited(world.tick()) {
            return;
        }
        let (now, last) = (world.tick(), self.wandered.replace(world.tick()));
        self.beliefs
            .illusions
            .retain(|(.., number)| noises.of(world).any(|(other, _)| other == *number));
        if last.is_none() && noises.divergence {
            self.draw_misconceptions(world);
        }
        for (number, noise) in noises.of(world) {
            let has_come_round = |period| last.is_none_or(|last| now / period > last / period);
            if !noise.period.is_none_or(has_come_round) {
                continue;
            }
            match noise.touches {
                Touches::Property(id) if world.rules().properties[id].assumed.is_none() => {
                    self.draw_illusions(world, number, thought)
                }
                _ if noise.period.is_none() => {}
                Touches::Property(_) => {
                    let beliefs = std::mem::take(&mut self.beliefs.facts).into_iter();
                    self.beliefs.facts = beliefs
                        .filter_map(|belief| self.garble_belief(world, noise, belief))
                        .collect();
                }
                Touches::News(_) => {
                    let memories = std::mem::take(&mut self.memories.0).into_iter();
                    self.memories.0 = memories
                        .filter_map(|memory| self.garble_memory(world, noise, memory))
                        .collect();
                }
            }
        }
    }

    fn draw_misconceptions(&mut self, world: &World) {
        for (id, action) in world.rules().actions.iter() {
            let Some(misconception) = &action.misconception else { continue };
            let chance = misconception.chance.value(&self.view(world), &[self.me.value()]);
            if self.stream.chance(chance) {
                self.beliefs.misconceived.push(id);
            }
        }
    }

    /// Whether a noise strikes something that concerns one or two entities.
    pub(super) fn is_struck(&mut self, world: &World, noise: &Noise, ends: [EntityId; 2]) -> bool {
        let chance = noise.chance.value(&self.view(world), &[self.me.value()]);
        !self.is_protected(world, noise, ends) && self.stream.chance(chance)
    }

    pub(super) fn is_protected(
        &self,
        world: &World,
        noise: &Noise,
        [subject, toward]: [EntityId; 2],
    ) -> bool {
        let slots = [self.me, subject, toward].map(EntityId::value);
        noise
            .protects
            .as_ref()
            .is_some_and(|protects| protects.holds(&world.truth(self.me), &slots))
    }

    fn garble_belief(&mut self, world: &World, noise: &Noise, belief: Belief) -> Option<Belief> {
        let fact = belief.fact;
        if noise.touches != Touches::Property(fact.property)
            || !self.is_struck(world, noise, [fact.subject, fact.toward])
        {
            return Some(belief);
        }
        noise.diverges.then(|| Belief {
            value: self.another_value(world, fact, belief.value),
            point: None,
            ..belief
        })
    }

    /// A flag turns over, a link leads elsewhere, and a number is out by up to half, or by one.
    pub(super) fn another_value(&mut self, world: &World, fact: Fact, value: Value) -> Value {
        let property = &world.rules().properties[fact.property];
        match property.kind {
            Kind::Flag => Value::from(value == 0),
            Kind::Entity(of) => self
                .another(world, of, &[EntityId::from_value(value)])
                .map_or(value, EntityId::value),
            Kind::Number => {
                let step = if property.whole { ONE } else { 1 };
                let error = self.stream.between(1, (value / 2).abs().max(ONE) / step) * step;
                let [up, down] = [error, -error]
                    .map(|error| value.saturating_add(error).clamp(property.min, property.max));
                if down == value || (up != value && self.stream.chance(ONE / 2)) {
                    up
                } else {
                    down
                }
            }
        }
    }

    /// A neighbour of a type, other than some.
    pub(super) fn another(
        &mut self,
        world: &World,
        of: TypeId,
        except: &[EntityId],
    ) -> Option<EntityId> {
        let view = self.view(world);
        let mut others = view.around(of).found;
        others.retain(|other| {
            *other != self.me
                && !except.contains(other)
                && view.is(*other, of)
                && view.is_alive(*other)
        });
        self.stream.pick(&others)
    }

    /// Divergence makes one person into another. Nobody is mistaken about their own doings.
    fn garble_memory(
        &mut self,
        world: &World,
        noise: &Noise,
        mut memory: Memory,
    ) -> Option<Memory> {
        let ends = [memory.claim.actor, memory.claim.target];
        let is_touched =
            matches!(&noise.touches, Touches::News(news) if news.contains(&memory.claim.news));
        let is_own = ends[0] == self.me || memory.source == Source::MadeUp;
        if !is_touched || is_own || !self.is_struck(world, noise, ends) {
            return Some(memory);
        }
        if ends[0] != EntityId::NOBODY && memory.claim.news != NewsId::LIE {
            memory.claim.actor = self.another(world, TypeId::CHARACTER, &ends).unwrap_or(ends[0]);
        }
        noise.diverges.then_some(memory)
    }
}
