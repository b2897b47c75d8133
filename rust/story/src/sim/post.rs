//! Messages. A request is delivered in the tick that it is sent, and its reply in the next.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Notice, Rejected, Simulation};
use crate::rules::{EntityId, ONE, PropertyId, Tick, TypeId, Value};
use crate::world::{BoundAction, Contents, Message, StepId};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Post {
    waiting: VecDeque<Message>,
    /// The seconds that a player has to answer a request.
    player_timeout: Value,
}

impl Default for Post {
    fn default() -> Self {
        Self { waiting: VecDeque::new(), player_timeout: 15 * ONE }
    }
}

impl Simulation {
    /// Sets the seconds, in thousandths, that a player has to answer a request.
    pub fn set_consent_timeout(&mut self, seconds: Value) {
        self.post.player_timeout = seconds;
    }

    /// Sends the game's own words. They are delivered when the next tick runs. Without a `place`,
    /// the message carries the sender's.
    pub fn send(
        &mut self,
        sender: EntityId,
        receiver: EntityId,
        words: &str,
        place: Option<EntityId>,
    ) -> Result<(), Rejected> {
        for party in [sender, receiver] {
            self.people.get(party).ok_or_else(|| self.not_a_character(party))?;
        }
        self.post([sender, receiver], Contents::Custom(words.to_owned()), place, 0);
        Ok(())
    }

    /// Gives a player's answer to a request. Returns whether the asker was still waiting for it.
    pub fn answer(&mut self, id: StepId, agrees: bool) -> bool {
        let Some(step) = self.step(id) else { return false };
        let Some((player, _)) =
            step.awaiting.filter(|(who, _)| self.world.is(*who, TypeId::PLAYER))
        else {
            return false;
        };
        let is_answer = |message: &Message| matches!(message.contents, Contents::Accept(of, _) | Contents::Refuse(of, _) if of == id);
        if self.post.waiting.iter().any(is_answer) {
            return false;
        }
        self.reply(player, id, step.bound_action.clone(), agrees, 0);
        true
    }

    /// Sends the request for an action that needs consent. Returns whom it awaits, and until when.
    pub(super) fn ask_consent(
        &mut self,
        id: StepId,
        bound_action: &BoundAction,
    ) -> Option<(EntityId, Tick)> {
        let other =
            bound_action.entity(self.rules().actions[bound_action.action].consent.as_ref()?.slot);
        self.post([id.actor, other], Contents::Request(id, bound_action.clone()), None, 0);
        let wait = self.rules().clock.seconds(self.post.player_timeout).max(2);
        Some((other, self.world.tick().saturating_add(wait)))
    }

    /// Puts to players again the requests that they have yet to answer.
    pub(super) fn repeat_requests(&mut self) {
        let is_in_post = |id| {
            self.post.waiting.iter().any(|message| match message.contents {
                Contents::Request(of, _) | Contents::Accept(of, _) | Contents::Refuse(of, _) => {
                    of == id
                }
                Contents::Custom(_) => false,
            })
        };
        for step in self.people.iter().filter_map(|person| person.step.as_ref()) {
            if let Some((player, _)) = step.awaiting
                && self.world.is(player, TypeId::PLAYER)
                && !is_in_post(step.id)
            {
                let (bound_action, label) = (step.bound_action.clone(), step.label.clone());
                self.notices.push(Notice::ConsentAsked {
                    player,
                    step: step.id,
                    bound_action,
                    label,
                });
            }
        }
    }

    fn reply(
        &mut self,
        from: EntityId,
        id: StepId,
        bound_action: BoundAction,
        agrees: bool,
        delay: Tick,
    ) {
        let contents = if agrees {
            Contents::Accept(id, bound_action)
        } else {
            Contents::Refuse(id, bound_action)
        };
        self.post([from, id.actor], contents, None, delay);
    }

    fn post(
        &mut self,
        [sender, receiver]: [EntityId; 2],
        contents: Contents,
        place: Option<EntityId>,
        delay: Tick,
    ) {
        let place = place.unwrap_or_else(|| self.world.link(sender, PropertyId::PLACE));
        self.post.waiting.push_back(Message {
            sender,
            receiver,
            contents,
            place,
            tick: self.world.tick() + delay,
        });
    }

    pub(super) fn deliver_messages(&mut self) {
        for message in std::mem::take(&mut self.post.waiting) {
            if message.tick > self.world.tick() {
                self.post.waiting.push_back(message);
            } else {
                self.notices.push(Notice::Delivered(message.clone()));
                self.receive(message);
            }
        }
    }

    fn receive(&mut self, Message { receiver, contents, .. }: Message) {
        match contents {
            Contents::Request(id, _) if self.step(id).is_none() => {}
            Contents::Request(step, bound_action) if self.world.is(receiver, TypeId::PLAYER) => {
                let label = bound_action.label(&self.world.truth(step.actor));
                self.notices.push(Notice::ConsentAsked {
                    player: receiver,
                    step,
                    bound_action,
                    label,
                });
            }
            Contents::Request(id, bound_action) => {
                let agrees = self
                    .living(receiver)
                    .is_ok_and(|person| person.mind.agrees(&self.world, &bound_action));
                self.reply(receiver, id, bound_action, agrees, 1);
            }
            Contents::Accept(id, bound_action) => {
                if let Some(step) = self.step_mut(id) {
                    step.awaiting = None;
                    self.detain_other_party(id, &bound_action, true);
                }
                self.schedule(id);
            }
            Contents::Refuse(id, _) => self.end_refused(id),
            Contents::Custom(_) => {}
        }
    }
}
