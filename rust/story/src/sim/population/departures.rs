//! Takes entities out of the story, and lets go of their names once nothing tells of them.

use rustc_hash::FxHashSet;

use crate::quest::Quest;
use crate::rules::{Argument, EntityId, Phrase};
use crate::sim::notice::{Notice, Rejected, StepOutcome};
use crate::sim::story::Story;
use crate::world::{Claim, Event};

pub fn remove(story: &mut Story, id: EntityId) -> Result<(), Rejected> {
    if story.world.entity(id).is_none() || id == EntityId::WORLD {
        return Err(Rejected::Mistaken("there is no such entity to remove".into()));
    }
    story.interrupt(id);
    while story.end_order(id, 0, StepOutcome::Cancelled) {}
    story.steps.remove_character(id);
    story.minds.remove(id);
    story.senses.forget(id);
    story.traces.wipe(id);
    story.conclusions.forget(id);
    story.beats.forget(id);
    story.quest_log.forget(id);
    story.departed.push(id);
    story.renew_reservation(id);
    story.world.dismiss(id);
    story.settle(None);
    story.notices.push(Notice::Removed(id, story.world.key(id).to_owned()));
    Ok(())
}

pub fn prune_departed(story: &mut Story, ended_quests: &[Quest]) {
    if !story.world.has_many_departed() {
        return;
    }
    let mut mentioned = Mentioned::default();
    story.history.chronicle.kept().for_each(|event| mentioned.event(&event));
    story.traces.all().for_each(|claim| mentioned.claim(claim));
    for memory in story.minds.iter().flat_map(|mind| mind.memories()) {
        mentioned.claim(&memory.claim);
        mentioned.0.insert(memory.source.teller());
    }
    for quest in story.quest_log.open().iter().chain(ended_quests) {
        mentioned.0.extend([quest.giver, quest.receiver]);
        mentioned.0.extend(quest.roles(&story.world).map(|(_, id)| id));
        let phrases = [&quest.title, &quest.request, &quest.reason].into_iter();
        phrases.chain(&quest.failure).chain(&quest.steps_taken).for_each(|it| mentioned.phrase(it));
    }
    story.world.prune_departed(|id| mentioned.0.contains(&id));
}

#[derive(Default)]
struct Mentioned(FxHashSet<EntityId>);

impl Mentioned {
    fn event(&mut self, event: &Event) {
        self.0.extend([event.actor, event.target, event.place, event.patron()]);
        event.claim.iter().for_each(|claim| self.claim(claim));
        self.phrase(&event.phrase);
    }

    fn claim(&mut self, claim: &Claim) {
        self.0.extend(claim.entities());
    }

    fn phrase(&mut self, phrase: &Phrase) {
        for argument in &phrase.arguments {
            match argument {
                Argument::Entity(id) => _ = self.0.insert(*id),
                Argument::Phrase(inner) => self.phrase(inner),
                Argument::Number(_) | Argument::Words(_) | Argument::Noun(_) => {}
            }
        }
    }
}
