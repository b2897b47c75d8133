//! What a grounding has yet to do, in order.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::rules::ActionId;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Chore {
    Cast(ActionId),
    /// Leaves out whatever costs as much as the best single step so far.
    Narrow,
    /// Has friends do the jobs that have been cast.
    Delegate,
    /// Stops here if the actions so far settle the matter.
    TryShortCut,
    /// Takes up what was held back, if the task now has a use for it.
    Review,
    /// Casts again, now that the other actions' sites and objects are known.
    CastAgain(ActionId),
    AddVariants,
}

/// Adding the variants comes last, since any operator may give a link a new value.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Chores(VecDeque<Chore>);

impl Chores {
    /// For a task that is written whole.
    pub fn all_at_once(actions: Vec<ActionId>, may_send: bool) -> Self {
        let mut chores = Self([Chore::AddVariants].into());
        chores.cast_next(actions, may_send);
        chores
    }

    /// For a task that may end with the actions that serve its landmark, if it has one. They come
    /// cheapest first. Anything may be done with what the `makers` create, so those go ahead.
    pub fn landmark_first(
        makers: &[ActionId],
        serving: Option<&[ActionId]>,
        may_send: bool,
    ) -> Self {
        let first = serving.unwrap_or_default();
        let mut chores = VecDeque::with_capacity(makers.len() + 2 * first.len() + 8);
        chores.extend(makers.iter().copied().map(Chore::Cast));
        chores.extend(first.iter().flat_map(|&id| [Chore::Narrow, Chore::Cast(id)]).skip(1));
        chores.extend([Chore::Narrow, Chore::Delegate].into_iter().filter(|_| may_send));
        chores.extend(serving.map(|_| Chore::TryShortCut));
        let mut chores = Self(chores);
        chores.end_with_review();
        chores
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn take_next(&mut self) -> Option<Chore> {
        self.0.pop_front()
    }

    pub fn put_first(&mut self, chore: Chore) {
        self.0.push_front(chore);
    }

    pub fn cast_next(&mut self, actions: Vec<ActionId>, may_send: bool) {
        let chores =
            actions.into_iter().map(Chore::Cast).chain(may_send.then_some(Chore::Delegate));
        chores.rev().for_each(|chore| self.put_first(chore));
    }

    pub fn cast_again_later(&mut self, action: ActionId) {
        self.0.insert(self.count().saturating_sub(1), Chore::CastAgain(action));
    }

    pub fn will_cast_again(&self, action: ActionId) -> bool {
        self.0.iter().any(|chore| matches!(*chore, Chore::CastAgain(id) if id == action))
    }

    pub fn end_with_review(&mut self) {
        self.0.extend([Chore::Review, Chore::AddVariants]);
    }

    pub fn cast_only(&mut self, is_kept: impl Fn(ActionId) -> bool) {
        self.0.retain(|chore| !matches!(*chore, Chore::Cast(id) if !is_kept(id)));
    }

    /// Drops those that are only for leaving actions out.
    pub fn leave_nothing_out(&mut self) {
        self.0.retain(|chore| !matches!(chore, Chore::Narrow | Chore::TryShortCut | Chore::Review));
    }
}
