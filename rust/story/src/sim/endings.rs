//! Stops a story that has reached one of its endings.

use crate::rules::{EntityId, EventKind, Topic, TypeId};
use crate::sim::story::Story;
use crate::world::Event;

pub fn check(story: &mut Story) {
    let truth = story.world.truth(EntityId::WORLD);
    let Some((id, ending)) =
        story.rules().endings.iter().find(|(_, ending)| ending.when.holds(&truth, &[]))
    else {
        return;
    };
    let mut causes = Vec::new();
    ending
        .when
        .each_fact(|fact| causes.extend(story.history.last_change_to(fact.fact(&truth, &[]))));
    causes.sort();
    causes.dedup();
    let event = Event::new(
        EventKind::Ended,
        Topic::Ending(id),
        [EntityId::NOBODY; 2],
        ending.says.fill(&truth, &[]),
    );
    story.ending = Some(id);
    for who in story.world.all(TypeId::CHARACTER).to_vec() {
        story.interrupt(who);
    }
    story.happen(event.because(causes));
}
