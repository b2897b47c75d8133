//! Idle talk between steps.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::small_talk::is_silent;
use super::telling::recount;
use crate::mind::Occasion;
use crate::rules::{EntityId, Tick, TypeId};
use crate::sim::story::Story;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Gossip {
    /// When each character who has gossiped is ready to again.
    ready_at: BTreeMap<EntityId, Tick>,
}

impl Gossip {
    /// A character and those at hand each pass on a story, if they have one.
    pub fn mingle(&mut self, story: &mut Story, who: EntityId) {
        if story.rules().news.count() <= 1 || is_silent(story, who) {
            return;
        }
        for other in story.world.company(who) {
            self.pass_on(story, who, other);
            self.pass_on(story, other, who);
        }
    }

    fn pass_on(&mut self, story: &mut Story, teller: EntityId, listener: EntityId) {
        let (world, now) = (&story.world, story.world.tick());
        let is_ready = !(is_silent(story, teller) || is_silent(story, listener))
            && self.ready_at.get(&teller).is_none_or(|&from| from <= now)
            && !story.steps.is_stopped(teller)
            && story.minds.get(teller).is_some_and(|it| it.confides_in(world.public(), listener))
            && !world.is(teller, TypeId::PLAYER);
        let occasion = Occasion { listener, ..Occasion::default() };
        if is_ready && !recount(story, teller, &occasion, 1, None).is_empty() {
            let pause = story.rules().clock.hours(story.rules().hearsay.pause);
            self.ready_at.insert(teller, now.saturating_add(pause));
        }
    }

    pub fn forget(&mut self, who: EntityId) {
        self.ready_at.remove(&who);
    }
}
