//! The event that tells of a quest's new state.

use crate::quest::{Quest, QuestState};
use crate::rules::{Argument, EngineLine, EventKind, Phrase};
use crate::world::World;

pub(super) fn quest_news(world: &World, quest: &Quest) -> Option<(EventKind, Phrase)> {
    let is_own = quest.giver == quest.player;
    let (giver, player) = (Argument::from(quest.giver), Argument::from(quest.player));
    let (title, why) =
        (Argument::from(quest.title.clone()), quest.failure.clone().map(Argument::from));
    let reward = world.rules().goods_phrase(quest.reward.as_slice());
    let kind = match quest.state {
        QuestState::Offered => EventKind::QuestOffered,
        QuestState::Active => EventKind::QuestAccepted,
        QuestState::Declined => EventKind::QuestDeclined,
        QuestState::Lapsed => return None,
        QuestState::Done => EventKind::QuestCompleted,
        QuestState::Expired | QuestState::Abandoned => EventKind::QuestFailed,
        QuestState::Impossible | QuestState::Overtaken => EventKind::QuestDropped,
    };
    let phrase = match (kind, why, reward) {
        (EventKind::QuestAccepted, ..) if is_own => EngineLine::OwnQuestBegun.with([player, title]),
        (_, None, _) if is_own => EngineLine::OwnQuestCompleted.with([player, title]),
        (_, Some(why), _) if is_own => EngineLine::OwnQuestEnded.with([player, title, why]),
        (EventKind::QuestFailed, Some(why), _) => {
            EngineLine::QuestFailed.with([giver, player, title, why])
        }
        (_, Some(why), _) => EngineLine::QuestDropped.with([giver, player, title, why]),
        (EventKind::QuestOffered, ..) => EngineLine::QuestOffered.with([giver, player, title]),
        (EventKind::QuestAccepted, ..) => EngineLine::QuestAccepted.with([giver, player, title]),
        (EventKind::QuestDeclined, ..) => EngineLine::QuestDeclined.with([giver, player, title]),
        (.., Some(reward)) => EngineLine::QuestRewarded.with([giver, player, title, reward.into()]),
        (.., None) => EngineLine::QuestCompleted.with([giver, player, title]),
    };
    Some((kind, phrase))
}
