//! Plays a script's commands as their times come.

use std::collections::VecDeque;

use super::scripted_acts::Act;
use crate::rules::{EntityId, Fact, Tick, TypeId, Value, parse_number};
use crate::sim::{BoundAdvice, Rejected, Simulation};
use crate::source::{Cue, Position, Problem, Problems, Script, Text, Verb};

/// A script that has been checked against a world, with what is still to come.
#[derive(Clone, Debug, Default)]
pub struct Cues(VecDeque<(Tick, Position, Order)>, Vec<Problem>);

#[derive(Clone, Debug)]
enum Order {
    Move(EntityId, Option<EntityId>),
    Advise(EntityId, BoundAdvice),
    Set(Fact, Value),
    Act(EntityId, Act),
}

impl Cues {
    /// Why each of a character's commands since the last call could not be carried out.
    pub fn take_setbacks(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.1)
    }

    /// Drops the commands that were due before a tick, as for a story that goes on from a save.
    pub fn skip_to(&mut self, tick: Tick) {
        self.0.retain(|(due, ..)| *due >= tick);
    }
}

impl Simulation {
    /// Checks a whole script, before any of it is played.
    pub fn cues(&self, script: &Script) -> Result<Cues, Problems> {
        let mut problems = Problems::default();
        let mut cues: Vec<_> =
            script.0.iter().filter_map(|cue| problems.keep(self.order(cue))).collect();
        cues.sort_by_key(|(tick, ..)| *tick);
        problems.or(Cues(cues.into(), Vec::new()))
    }

    fn order(
        &self,
        cue @ Cue { seconds, verb, subject, rest }: &Cue,
    ) -> Result<(Tick, Position, Order), Problem> {
        let time = parse_number(seconds).and_then(|time| {
            if time < 0 { Err("a time cannot be below zero".into()) } else { Ok(time) }
        });
        let tick = self.rules().clock.seconds(time.map_err(|why| Problem::in_text(seconds, why))?);
        let find = |id: &Text, of| {
            self.story.world.lookup(id, of).map_err(|why| Problem::in_text(id, why))
        };
        let order = match verb {
            Verb::Take => Order::Move(find(subject, TypeId::OBJECT)?, None),
            Verb::Move => {
                Order::Move(find(subject, TypeId::OBJECT)?, Some(find(rest, TypeId::PLACE)?))
            }
            Verb::Say => {
                let lost = |nearest: Vec<String>| {
                    Problem::in_text(
                        rest,
                        format!("no advice matches this; the nearest are: {}", nearest.join("; ")),
                    )
                };
                let hearer = find(subject, TypeId::CHARACTER)?;
                Order::Advise(hearer, self.understand(hearer, None, rest).map_err(lost)?)
            }
            Verb::Set => {
                let entity = |id| {
                    self.story
                        .world
                        .lookup(id, TypeId::THING)
                        .map_err(|why| Problem::in_text(subject, why))
                };
                let fact = match subject.split('.').collect::<Vec<_>>()[..] {
                    [id, name] => self.fact_named(entity(id)?, name, None),
                    [id, name, other] => self.fact_named(entity(id)?, name, Some(entity(other)?)),
                    _ => Err("write ID.PROPERTY, or ID.RELATION.OTHER".to_owned().into()),
                };
                let fact = fact.map_err(|why| Problem::in_text(subject, why.to_string()))?;
                Order::Set(fact, self.rules().read_value(fact.property, rest, &self.story.world)?)
            }
            _ => Order::Act(find(subject, TypeId::CHARACTER)?, self.read_act(cue)?),
        };
        Ok((tick, seconds.at(), order))
    }

    /// Carries out the commands that are due. Call it before each tick.
    pub fn play(&mut self, cues: &mut Cues) -> Result<(), Problem> {
        while let Some((_, at, order)) =
            cues.0.pop_front_if(|(tick, ..)| *tick <= self.story.world.tick())
        {
            let result: Result<(), Rejected> = match order {
                Order::Move(object, to) => self.move_object(object, to),
                Order::Advise(who, advice) => self.advise(who, &advice, None).map(drop),
                Order::Set(fact, value) => self.set_fact(fact, value),
                Order::Act(who, act) => match self.act(who, &act) {
                    Err(Rejected::NotNow(why)) => {
                        cues.1.push(Problem::new(at, why));
                        continue;
                    }
                    other => other,
                },
            };
            // A script cannot foresee who will be alive to hear it.
            if let Err(Rejected::Mistaken(why)) = result {
                return Err(Problem::new(at, why));
            }
        }
        Ok(())
    }
}
