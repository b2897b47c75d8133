//! The actions, and the casts of actions, that a task in the making has no use for so far. Most are
//! never wanted: there is no call to make peace with a merchant who would deal anyway.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::landmark::{may_move, may_serve};
use crate::mind::BeliefView;
use crate::rules::{ActionId, Assignment, EntityId, Expr, Fact, Value, View, Way};
use crate::world::BoundAction;

/// Each review reads the whole task. Once this many have added to it, as along a chain of recipes,
/// the rest is written whole.
const MOST_ROUNDS: u8 = 6;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct HeldBack {
    pub actions: Vec<ActionId>,
    pub casts: Vec<BoundAction>,
    /// The changes that the task had a use for at the last review, in order.
    wanted: Option<Vec<(Fact, Way)>>,
    rounds: u8,
}

impl HeldBack {
    pub fn new(actions: Vec<ActionId>) -> Self {
        Self { actions, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.actions.is_empty() && self.casts.is_empty()
    }

    pub fn has_had_last_round(&self) -> bool {
        self.rounds >= MOST_ROUNDS
    }

    /// Takes in what the task now has a use for. Gives the actions to cast, and adds to `waiting`.
    pub fn review(
        &mut self,
        view: &BeliefView,
        mut wanted: Vec<(Fact, Way)>,
        waiting: &mut VecDeque<BoundAction>,
    ) -> Vec<ActionId> {
        wanted.sort_unstable();
        let earlier = self.wanted.take().unwrap_or_default();
        let new = wanted.iter().filter(|it| earlier.binary_search(it).is_err());
        let new: Vec<_> = new.copied().collect();
        self.wanted = Some(wanted);
        if new.is_empty() {
            return Vec::new();
        }
        waiting.extend(self.casts.extract_if(.., |cast| serves(view, cast, &new)));
        let actions: Vec<_> =
            self.actions.extract_if(.., |id| may_serve(view, *id, &new)).collect();
        self.rounds += u8::from(!actions.is_empty() || !waiting.is_empty());
        actions
    }

    /// Gives a cast back if the task has a use for it.
    pub fn sift(&mut self, view: &BeliefView, cast: BoundAction) -> Option<BoundAction> {
        if self.wanted.as_ref().is_none_or(|wanted| serves(view, &cast, wanted)) {
            return Some(cast);
        }
        self.casts.push(cast);
        None
    }
}

fn serves(view: &BeliefView, cast: &BoundAction, wanted: &[(Fact, Way)]) -> bool {
    let rules = view.rules();
    let helps = |part: &BoundAction, effect: &Assignment| {
        let property = effect.target.property;
        let [subject, toward] = effect.target.ends.each_ref().map(|it| named(it, &part.slots));
        let is_plain = rules.properties_moved_with(property).next().is_none();
        let Some((subject, toward)) = subject.zip(toward).filter(|_| is_plain) else {
            return wanted.iter().any(|&change| may_move(view, part.action, effect, change));
        };
        let is_wanted = |subject| {
            let fact = Fact { subject, property, toward };
            let found = wanted.binary_search_by_key(&fact, |(fact, _)| *fact);
            found.is_ok_and(|at| wanted[at].1.overlaps(rules.way_of(effect)))
        };
        // A friend's goods stand for the character's own.
        is_wanted(subject) || subject != view.me && subject == part.actor() && is_wanted(view.me)
    };
    let mut parts = [Some(cast), cast.errand.as_deref()].into_iter().flatten();
    parts.any(|part| view.effects_of(part.action).iter().any(|effect| helps(part, effect)))
}

/// The entity that an expression names outright.
fn named(expr: &Expr, slots: &[Value]) -> Option<EntityId> {
    match *expr {
        Expr::Constant(value) => Some(EntityId::from_value(value)),
        Expr::Slot(slot) => slots.get(slot).copied().map(EntityId::from_value),
        _ => None,
    }
}
