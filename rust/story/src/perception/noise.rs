//! Omission and divergence, in what a character perceives and in what it remembers.

use serde::{Deserialize, Serialize};

use super::distortion::{garble_belief, garble_memory};
use super::illusions::{draw_all, draw_illusions};
use crate::mind::{Belief, Memory, Mind, Thought};
use crate::rules::{Noise, Touches};
use crate::world::World;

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
    fn of(self, world: &World) -> impl Iterator<Item = (usize, &Noise)> {
        let is_on = move |(_, noise): &(usize, &Noise)| {
            if noise.diverges { self.divergence } else { self.omission }
        };
        world.rules().noise.iter().enumerate().filter(is_on)
    }

    fn in_perception(self, world: &World) -> impl Iterator<Item = &Noise> {
        self.of(world).map(|(_, noise)| noise).filter(|noise| noise.period.is_none())
    }
}

/// Takes in what the character's own senses tell it of a private fact.
pub(crate) fn sense(mind: &mut Mind, world: &World, noises: Noises, belief: Belief) {
    let sensed = noises
        .in_perception(world)
        .try_fold(belief, |belief, noise| garble_belief(mind, world, noise, belief));
    sensed.into_iter().for_each(|belief| mind.beliefs_mut().learn(belief, world.public()));
}

/// What is left of an event after the character's senses have had it.
pub(crate) fn sense_event(
    mind: &mut Mind,
    world: &World,
    noises: Noises,
    memory: Memory,
) -> Option<Memory> {
    noises
        .in_perception(world)
        .try_fold(memory, |memory, noise| garble_memory(mind, world, noise, memory))
}

/// Lets noise work on what the character knows, before it thinks.
pub(crate) fn let_mind_wander(
    mind: &mut Mind,
    world: &World,
    noises: Noises,
    thought: &mut Thought,
) {
    // A thought that takes several ticks has one set of illusions.
    if mind.noise_mut().drawings.is_some() {
        return draw_all(mind, world, thought);
    } else if mind.awaits_a_plan(world.tick()) {
        return;
    }
    let (now, last) = (world.tick(), mind.noise_mut().wandered.replace(world.tick()));
    mind.beliefs_mut()
        .illusions
        .retain(|(.., number)| noises.of(world).any(|(other, _)| other == *number));
    if last.is_none() && noises.divergence {
        draw_misconceptions(mind, world);
    }
    for (number, noise) in noises.of(world) {
        let has_come_round = |period| last.is_none_or(|last| now / period > last / period);
        if !noise.period.is_none_or(has_come_round) {
            continue;
        }
        match noise.touches {
            Touches::Property(id) if world.rules().properties[id].assumed.is_none() => {
                draw_illusions(mind, world, number, thought)
            }
            _ if noise.period.is_none() => {}
            Touches::Property(_) => {
                let beliefs = std::mem::take(&mut mind.beliefs_mut().facts).into_iter();
                mind.beliefs_mut().facts = beliefs
                    .filter_map(|belief| garble_belief(mind, world, noise, belief))
                    .collect();
            }
            Touches::News(_) => {
                let memories = std::mem::take(&mut mind.accounts_mut().0).into_iter();
                mind.accounts_mut().0 = memories
                    .filter_map(|memory| garble_memory(mind, world, noise, memory))
                    .collect();
            }
        }
    }
}

fn draw_misconceptions(mind: &mut Mind, world: &World) {
    for (id, action) in world.rules().actions.iter() {
        let Some(misconception) = &action.misconception else { continue };
        let chance = misconception.chance.value(&mind.view(world.public()), &[mind.me().value()]);
        if mind.stream().chance(chance) {
            mind.beliefs_mut().misconceived.push(id);
        }
    }
}
