//! Where nodes have put places and objects, so that a node that comes back can tell what the story
//! has moved from what its scene file has.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use wagtongue_story::{EntityId, Fact, LaidOut, Point, PropertyId, Simulation, World};

#[derive(Default)]
pub struct Layout {
    all: RefCell<BTreeMap<EntityId, LaidOut>>,
    /// The story as it began.
    beginning: OnceCell<Option<Simulation>>,
}

impl Layout {
    pub fn get(&self, id: EntityId) -> Option<LaidOut> {
        self.all.borrow().get(&id).copied()
    }

    pub fn insert(&self, laid_out: LaidOut) {
        self.all.borrow_mut().insert(laid_out.entity, laid_out);
    }

    pub fn remove(&self, id: EntityId) {
        self.all.borrow_mut().remove(&id);
    }

    pub fn all(&self) -> Vec<LaidOut> {
        self.all.borrow().values().copied().collect()
    }

    /// Notes that an entity is where its node has just put it.
    pub fn note_shown(&self, world: &World, entity: EntityId, shown: Point) {
        let start = self.get(entity).map_or(shown, |earlier| earlier.start);
        self.insert(LaidOut { entity, start, shown, place: world.link(entity, PropertyId::PLACE) });
    }

    /// What one of the storyworld's own facts was before any tick ran, if it has changed since.
    pub fn changed_from(&self, world: &World, fact: Fact) -> Option<i64> {
        // Until then only joining changes facts, and the order of that should not matter.
        if world.tick() == 0 {
            return None;
        }
        let begin = || Simulation::new(Arc::clone(world.rules()), world.seed()).ok();
        let beginning = self.beginning.get_or_init(begin).as_ref()?.world();
        beginning.entity(fact.subject)?;
        Some(beginning.fact(fact)).filter(|&first| first != world.fact(fact))
    }
}
