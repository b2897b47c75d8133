//! Where a quest fails, or is done: every tick ends by going over the open ones.

use wagtongue_plan::Work;

use super::given_goals::match_patterns;
use super::helpers::prompt_helper;
use super::records::Quests;
use super::routes::reroute;
use super::transitions::{end_quest, hand_in};
use crate::quest::{OFFER_STANDS, QuestState};
use crate::sim::notice::Notice;
use crate::sim::story::Story;

/// Brings routes up to date, and ends each quest that cannot go on. Searches that do not fit in
/// `most` go on later. Gives the work that was done.
pub fn review(story: &mut Story, quests: &mut Quests, most: Work) -> Work {
    let mut work = 0;
    match_patterns(story, quests);
    story.quest_log.review_inquiries(|judge| story.minds.get(judge), None);
    for id in story.quest_log.open().iter().map(|quest| quest.id).collect::<Vec<_>>() {
        let renewed = story.world.tick() + story.rules().clock.seconds(OFFER_STANDS);
        let Some(index) = story.quest_log.open().iter().position(|quest| quest.id == id) else {
            continue;
        };
        let quest = &mut story.quest_log.open_mut()[index];
        // A giver who is held is in conversation, and waits for the answer.
        if quest.state == QuestState::Offered && story.steps.is_held(quest.giver) {
            quest.deadline = renewed;
        }
        quest.was_met = quest.are_needs_met(&story.world);
        let ending = quest
            .obstacle(&story.world)
            .or_else(|| reroute(story, quests, index, most, &mut work).err());
        follow_counts(story, index);
        let quest = &story.quest_log.open()[index];
        if let Some(ending) = ending {
            end_quest(story, quests, quest.clone(), ending);
        } else if quest.was_ready && quest.receiver == quest.player {
            hand_in(story, quests, quest.clone());
        } else {
            prompt_helper(story, index);
        }
    }
    quests
        .route_searches
        .retain(|search| story.quest_log.open().iter().any(|it| it.id == search.quest));
    work
}

/// Tells the host if one of a quest's own objectives has got further, or less far.
fn follow_counts(story: &mut Story, index: usize) {
    let quest = &mut story.quest_log.open_mut()[index];
    let counts = quest.count_objectives(&story.world);
    if counts != quest.counts {
        quest.counts = counts;
        story.notices.push(Notice::Progressed(Box::new(quest.clone())));
    }
}
