//! An action with its roles filled.

use serde::{Deserialize, Serialize};

use crate::rules::{ACTOR, ActionId, EntityId, PATRON, Phrase, Rules, Slots, Stock, View};

/// An action, with who does it and to whom.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deed {
    /// What is done.
    pub action: ActionId,
    pub(crate) slots: Slots,
    /// When the action is a way of asking, what the friend is sent to do.
    pub errand: Option<Box<Deed>>,
}

impl Deed {
    pub(crate) fn new(action: ActionId, slots: Slots) -> Self {
        Self { action, slots, errand: None }
    }

    /// A walk or a hand-over.
    pub(crate) fn toward(action: ActionId, actor: EntityId, target: EntityId) -> Self {
        Self::new(action, [actor, actor, target].map(EntityId::value).into_iter().collect())
    }

    pub(crate) fn entity(&self, slot: usize) -> EntityId {
        EntityId::from_value(self.slots[slot])
    }

    /// Who does it.
    pub fn actor(&self) -> EntityId {
        self.entity(ACTOR)
    }

    /// For whom it is done: the actor, except on an errand.
    pub fn patron(&self) -> EntityId {
        self.entity(PATRON)
    }

    /// The first character among its roles, else its first role, else nobody.
    pub fn target(&self, rules: &Rules) -> EntityId {
        rules.actions[self.action].target.map(|slot| self.entity(slot)).unwrap_or_default()
    }

    /// The name of each role, and who fills it.
    pub fn roles<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = (&'a str, EntityId)> {
        rules.actions[self.action]
            .roles
            .iter()
            .map(|role| (role.name.as_str(), self.entity(role.slot)))
    }

    /// What the actor must be at or beside, if anything.
    pub(crate) fn venue(&self, view: &impl View) -> Option<EntityId> {
        view.rules().actions[self.action].at.as_ref().map(|at| at.entity(view, &self.slots))
    }

    /// The deed as something to do: "sell produce to Odo".
    pub(crate) fn label(&self, view: &impl View) -> Phrase {
        let own = view.rules().actions[self.action].label.fill(view, &self.slots);
        match &self.errand {
            Some(job) => Stock::Errand.with([own.into(), job.label(view).into()]),
            None => own,
        }
    }
}
