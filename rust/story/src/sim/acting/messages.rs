//! Messages on their way. A request is delivered in the tick that it is sent, and its reply in the
//! next.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::rules::{EntityId, ONE, PropertyId, Tick, Value};
use crate::world::{BoundAction, Contents, Message, StepId, World};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Messages {
    waiting: VecDeque<Message>,
    /// The seconds that a player has to answer a request.
    player_timeout: Value,
}

impl Default for Messages {
    fn default() -> Self {
        Self { waiting: VecDeque::new(), player_timeout: 15 * ONE }
    }
}

impl Messages {
    pub fn set_player_timeout(&mut self, seconds: Value) {
        self.player_timeout = seconds;
    }

    /// Without a `place`, the message carries the sender's.
    pub fn post(
        &mut self,
        world: &World,
        [sender, receiver]: [EntityId; 2],
        contents: Contents,
        place: Option<EntityId>,
        delay: Tick,
    ) {
        let place = place.unwrap_or_else(|| world.link(sender, PropertyId::PLACE));
        self.waiting.push_back(Message {
            sender,
            receiver,
            contents,
            place,
            tick: world.tick() + delay,
        });
    }

    /// Sends the request for an action that needs consent. Returns whom it awaits, and until when.
    pub(super) fn ask_consent(
        &mut self,
        world: &World,
        id: StepId,
        bound_action: &BoundAction,
    ) -> Option<(EntityId, Tick)> {
        let other =
            bound_action.entity(world.rules().actions[bound_action.action].consent.as_ref()?.slot);
        Some(self.ask(world, id, bound_action, other))
    }

    /// The same for someone in particular.
    pub(super) fn ask(
        &mut self,
        world: &World,
        id: StepId,
        bound_action: &BoundAction,
        other: EntityId,
    ) -> (EntityId, Tick) {
        self.post(world, [id.actor, other], Contents::Request(id, bound_action.clone()), None, 0);
        let wait = world.rules().clock.seconds(self.player_timeout).max(2);
        (other, world.tick().saturating_add(wait))
    }

    pub(super) fn reply(
        &mut self,
        world: &World,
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
        self.post(world, [from, id.actor], contents, None, delay);
    }

    /// What is on its way about a step: its request, or the answer.
    pub(super) fn about(&self, id: StepId) -> impl Iterator<Item = &Contents> {
        self.waiting.iter().map(|message| &message.contents).filter(
            move |contents| match contents {
                Contents::Request(of, _) | Contents::Accept(of, _) | Contents::Refuse(of, _) => {
                    *of == id
                }
                Contents::Custom(_) => false,
            },
        )
    }

    pub(super) fn take_all(&mut self) -> VecDeque<Message> {
        std::mem::take(&mut self.waiting)
    }

    pub(super) fn put_back(&mut self, message: Message) {
        self.waiting.push_back(message);
    }
}
