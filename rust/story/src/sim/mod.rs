//! The tick. Commands go in, as calls between ticks, and notices come out.

// Each module imports only from those before it. `docs/architecture.md` says what each may touch.
mod step;

mod notice;

mod cast;

mod history;

mod knowledge;

mod unmatched;

mod story;

mod arguments;

mod population;

mod barks;

mod upkeep;

mod director;

mod endings;

mod conversation;

mod acting;

mod quests;

mod thinking;

mod direction;

mod inspection;

mod commands;

mod save;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use barks::BarkStanding;
pub use commands::Cues;
pub use conversation::{Allegation, Question};
pub use direction::{BoundAdvice, Conversation, Meaning};
pub use history::Statistics;
pub use inspection::{ComparedBelief, Hop, Link, Reserved, Trial};
pub use notice::{Bark, Notice, Rejected, StepOutcome};
pub use population::{MOST_POPULATION, Newcomer};
pub use save::{
    Facing, LaidOut, Loaded, MOST_SAVE_BYTES, OwnSpot, PlacedNode, PlayerLevel, SAVE_FORMAT,
    SAVE_SIGNATURE, Save, SaveContents, SaveError, Scene, SpawnedNode,
};
pub use step::{Crossing, Step};
pub use thinking::{Budget, CATCH_UPS, MOST_THREADS, Thinker, Threads};

use crate::rules::{EntityId, Rules, Tick, TypeId};
use crate::source::Problems;
use crate::world::World;

/// A running story. The same rules, seed and calls always give the same one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Simulation {
    story: story::Story,
    gossip: conversation::Gossip,
    messages: acting::Messages,
    quests: quests::Quests,
    thinking: thinking::Thinking,
    stalls: thinking::Stalls,
    upkeep: upkeep::Backlog,
    #[serde(skip)]
    barking: barks::Barking,
}

/// The whole state of a simulation, for any `serde` format. It holds ids and not names, so it is
/// of use only with the rules and the build that it came from. [`Simulation::save`] is for keeps.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot(Simulation);

impl Simulation {
    /// Starts a story with the storyworld's places and objects, and no characters.
    pub fn new(rules: Arc<Rules>, seed: u64) -> Result<Self, Problems> {
        let mut story = story::Story::new(World::new(rules, seed));
        for family in [TypeId::WORLD, TypeId::PLACE, TypeId::OBJECT] {
            population::join_declared(&mut story, |_, declared| declared.family == family)?;
        }
        story.notices.clear();
        let (gossip, messages, quests, thinking, stalls, upkeep, barking) = Default::default();
        Ok(Self { story, gossip, messages, quests, thinking, stalls, upkeep, barking })
    }

    /// Runs one tick. A character costs nothing until its step ends or something reaches it.
    pub fn tick(&mut self) {
        self.tick_with(|thinkers| Threads::default().think(thinkers));
    }

    /// The same, with the thinking left to the caller, who may time it or give it to [`Threads`].
    pub fn tick_with(&mut self, mut share_out: impl FnMut(&mut [Thinker])) {
        self.begin_tick_with(&mut share_out);
        (0..CATCH_UPS).for_each(|_| self.catch_up_with(&mut share_out));
    }

    /// Runs a tick, but for a crowd's catch-ups. Any that the last one still has come first.
    pub fn begin_tick_with(&mut self, mut share_out: impl FnMut(&mut [Thinker])) {
        (0..CATCH_UPS).for_each(|_| self.catch_up_with(&mut share_out));
        let Self { story, messages, quests, thinking, upkeep, .. } = self;
        if story.ending.is_some() {
            return;
        }
        thinking.begin_tick(&story.world);
        acting::deliver_messages(story, messages);
        upkeep.run(story);
        acting::gather(story, messages);
        director::run(story);
        acting::advance_work(story);
        quests::match_patterns(story, quests);
        let interrupted = acting::glance_about(story);
        acting::keep_up_chases(story, messages);
        self.answer_alarms(self.world().tick());
        conversation::chat_at_work(&mut self.story, &mut self.gossip);
        population::meet_fates(&mut self.story);
        endings::check(&mut self.story);
        self.thinking.pass_turn(&mut self.story);
        self.decide(&interrupted, share_out);
        let Self { story, messages, quests, thinking, stalls, barking, .. } = self;
        stalls.end_tick(story, thinking);
        acting::deliver_messages(story, messages);
        let share = thinking.share_for_routes(&story.world);
        thinking.charge_work(quests::review(story, quests, share));
        barking.remark(story);
        story.draw_conclusions();
        story.prune_chronicle();
        story.world.advance_clock();
        self.forget_departed();
    }

    /// How many of its [`CATCH_UPS`] the last tick has yet to have. Only a crowd's has any.
    pub fn catch_ups_left(&self) -> u8 {
        self.thinking.catch_ups_left()
    }

    /// Gives turns to some of those whom a crowd's last tick left waiting. A host calls this in the
    /// frames between ticks, so that no frame bears all the work.
    pub fn catch_up_with(&mut self, share_out: impl FnMut(&mut [Thinker])) {
        if !self.thinking.begin_catch_up() || self.story.ending.is_some() {
            return;
        }
        if self.answer_alarms(self.world().tick().saturating_sub(1)) {
            population::meet_fates(&mut self.story);
            endings::check(&mut self.story);
        }
        self.decide(&[], share_out);
        acting::deliver_messages(&mut self.story, &mut self.messages);
        self.barking.remark(&mut self.story);
        self.story.draw_conclusions();
        self.forget_departed();
    }

    /// Ends the steps and waits that were due by some tick. Gives whether there were any.
    fn answer_alarms(&mut self, by: Tick) -> bool {
        let Self { story, gossip, messages, thinking, .. } = self;
        let due = story.steps.agenda.take_due(&story.world, by, thinking.alarms(&story.world));
        for &(alarm, who) in &due {
            acting::end_step_if_due(story, messages, who);
            if story.is_about(who) && story.steps.of(who).is_none() {
                story.look_around(who);
                gossip.mingle(story, who);
                story.settle(None);
            }
            if acting::carry_on(story, messages, who) {
                thinking.join_queue(who, alarm);
            }
            story.renew_reservation_unless_mid_task(who);
        }
        !due.is_empty()
    }

    /// Has those whose turn it is think, and set about what they choose.
    fn decide(&mut self, interrupted: &[EntityId], share_out: impl FnOnce(&mut [Thinker])) {
        let Self { story, messages, thinking, stalls, .. } = self;
        let mut thoughts = thinking.think(story, interrupted, share_out);
        thinking::settle_clashes(story, thinking, &mut thoughts);
        for (who, thought) in thoughts {
            let is_waiting = thought.is_waiting;
            if interrupted.binary_search(&who).is_ok() {
                acting::make_way(story, who, thought.choice.is_some());
            }
            thinking::adopt(story, thinking, stalls, who, thought);
            if !is_waiting {
                acting::take_next_step(story, messages, who);
            }
            story.renew_reservation(who);
        }
    }

    /// Has the parts outside the `Story` let go of those who have been removed from it.
    fn forget_departed(&mut self) {
        for id in std::mem::take(&mut self.story.departed) {
            self.quests.forget(id);
            self.gossip.forget(id);
            population::prune_departed(&mut self.story, self.quests.ended());
        }
    }

    /// Everything that has happened since the last call, in order.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        self.barking.take_notices(&mut self.story)
    }

    /// The truth.
    pub fn world(&self) -> &World {
        &self.story.world
    }

    /// The rules that the story runs by.
    pub fn rules(&self) -> &Arc<Rules> {
        self.story.world.rules()
    }

    /// Copies the whole state. It takes far less time than saving does.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(Self {
            story: self.story.snapshot(),
            gossip: self.gossip.clone(),
            messages: self.messages.clone(),
            quests: self.quests.clone(),
            thinking: self.thinking.clone(),
            stalls: self.stalls.clone(),
            upkeep: self.upkeep.clone(),
            barking: barks::Barking::default(),
        })
    }

    /// Carries on from a snapshot, with the rules that it was taken under.
    pub fn restore(Snapshot(mut simulation): Snapshot, rules: Arc<Rules>) -> Self {
        simulation.story.world.attach(rules);
        simulation.story.senses.reindex();
        simulation.story.watch_knowledge();
        simulation.thinking.reindex();
        simulation
    }
}
