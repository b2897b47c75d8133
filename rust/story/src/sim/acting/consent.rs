//! Delivers messages, and has characters answer the requests among them.

use super::begin::detain_other_party;
use super::failure::end_refused;
use super::messages::Messages;
use crate::rules::TypeId;
use crate::sim::arguments::living;
use crate::sim::notice::Notice;
use crate::sim::story::Story;
use crate::world::{Contents, Message, StepId};

pub fn deliver_messages(story: &mut Story, messages: &mut Messages) {
    for message in messages.take_all() {
        if message.tick > story.world.tick() {
            messages.put_back(message);
        } else {
            story.notices.push(Notice::Delivered(message.clone()));
            receive(story, messages, message);
        }
    }
}

fn receive(
    story: &mut Story,
    messages: &mut Messages,
    Message { receiver, contents, .. }: Message,
) {
    match contents {
        Contents::Request(id, _) if story.steps.get(id).is_none() => {}
        Contents::Request(step, bound_action) if story.world.is(receiver, TypeId::PLAYER) => {
            let label = bound_action.label(&story.world.truth(step.actor));
            story.notices.push(Notice::ConsentAsked {
                player: receiver,
                step,
                bound_action,
                label,
            });
        }
        Contents::Request(id, bound_action) => {
            let agrees = living(story, receiver)
                .is_ok_and(|mind| mind.agrees(story.world.public(), &bound_action));
            messages.reply(&story.world, receiver, id, bound_action, agrees, 1);
        }
        Contents::Accept(id, bound_action) => {
            if let Some(step) = story.steps.get_mut(id) {
                step.awaiting = None;
                detain_other_party(story, id, &bound_action, true);
            }
            story.steps.schedule(id);
        }
        Contents::Refuse(id, _) => end_refused(story, id),
        Contents::Custom(_) => {}
    }
}

pub fn answer(story: &Story, messages: &mut Messages, id: StepId, agrees: bool) -> bool {
    let Some(step) = story.steps.get(id) else { return false };
    let Some((player, _)) = step.awaiting.filter(|(who, _)| story.world.is(*who, TypeId::PLAYER))
    else {
        return false;
    };
    if messages.about(id).any(|contents| !matches!(contents, Contents::Request(..))) {
        return false;
    }
    messages.reply(&story.world, player, id, step.bound_action.clone(), agrees, 0);
    true
}

/// Puts to players again the requests that they have yet to answer.
pub fn repeat_requests(story: &mut Story, messages: &Messages) {
    for step in story.steps.iter() {
        if let Some((player, _)) = step.awaiting
            && story.world.is(player, TypeId::PLAYER)
            && messages.about(step.id).next().is_none()
        {
            let (bound_action, label) = (step.bound_action.clone(), step.label.clone());
            story.notices.push(Notice::ConsentAsked { player, step: step.id, bound_action, label });
        }
    }
}
