//! Puts what a character has decided into the story.

use super::queue::Thinking;
use super::stalls::Stalls;
use crate::mind::{Dropped, Intention, Thought};
use crate::rules::{EngineLine, EntityId, EventKind, Fact, Topic};
use crate::sim::acting;
use crate::sim::notice::Notice;
use crate::sim::story::Story;
use crate::world::{Causes, Event, EventId};

/// The most earlier events that one decision names.
const MOST_REASONS: usize = 4;

/// Tells what a character has given up, achieved and chosen, and gives it the plan.
pub fn adopt(
    story: &mut Story,
    thinking: &mut Thinking,
    stalls: &mut Stalls,
    who: EntityId,
    thought: Thought,
) {
    let Some(mind) = story.minds.get_mut(who) else { return };
    mind.note_outsets(story.world.public(), thought.choice.as_ref());
    for Dropped { goal, label, why, causes } in thought.dropped {
        // A method that never got started makes no story.
        let quiet = causes.is_empty();
        story.happen(Event { quiet, ..acting::giving_up(who, goal, label, why).because(causes) });
    }
    for (bound_goal, causes) in thought.achieved {
        acting::achieve(story, who, &bound_goal, causes);
    }
    for (bound_goal, budget_spent) in thought.stuck {
        stalls.announce(story, thinking, who, bound_goal, budget_spent);
    }
    let Some(mut intention) = thought.choice else { return };
    if intention.causes.is_empty() {
        let decision = announce_decision(story, who, &intention);
        intention.causes.extend(decision);
    }
    acting::announce_break(story, who, &intention);
    if let Some(mind) = story.minds.get_mut(who) {
        mind.adopt(story.world.public(), intention);
    }
    story.steps.end_napping(who);
}

fn announce_decision(story: &mut Story, who: EntityId, intention: &Intention) -> Option<EventId> {
    let chosen = intention.bound_goal.as_ref()?;
    let phrase =
        EngineLine::Decided.with([who.into(), chosen.label(&story.world.truth(who)).into()]);
    let target = chosen.roles(story.rules()).next().map(|(_, id)| id).unwrap_or_default();
    let decided = Event::new(EventKind::Decided, Topic::Goal(chosen.goal), [who, target], phrase);
    let event = story.happen(decided.because(reasons_for(story, who, intention)).quietly());
    story.notices.push(Notice::GoalChosen(who, chosen.clone()));
    Some(event)
}

/// The events behind a decision: the stories that it rests on, and whatever last changed the
/// facts that made the goal wanted.
fn reasons_for(story: &Story, who: EntityId, intention: &Intention) -> Causes {
    let Some(mind) = story.minds.get(who) else { return Causes::new() };
    let [motives, means] = mind.facts_read(story.world.public(), intention);
    let all = [&motives[..], &means].concat();
    let read = mind.accounts_read(story.world.public(), intention);
    let stories: Vec<_> = mind.stories_behind(&all).chain(read).collect();
    let is_explained =
        |fact: &Fact| stories.iter().any(|it| it.effects.iter().any(|(shaped, _)| shaped == fact));
    let view = mind.view(story.world.public());
    let changes = motives
        .iter()
        .filter(|fact| !is_explained(fact) && !view.is_private(**fact))
        .filter_map(|fact| story.history.last_change_to(*fact));
    let learnt = all.iter().filter_map(|&fact| mind.beliefs().of(fact, story.world.tick())?.cause);
    let goal =
        intention.bound_goal.as_ref().map(|it| it.goal).filter(|&it| !mind.goals().contains(&it));
    let mut causes = Causes::from_iter(goal.and_then(|goal| story.beats.gift_of(who, goal)));
    for cause in stories.iter().map(|it| it.cause).chain(changes).chain(learnt) {
        if causes.len() < MOST_REASONS && !causes.contains(&cause) {
            causes.push(cause);
        }
    }
    causes
}
