//! An action with its roles filled.

use serde::{Deserialize, Serialize};

use crate::rules::{
    ACTOR, ActionId, EngineLine, EntityId, Fact, PATRON, Phrase, QuestRule, Rules, Slots, Value,
    View,
};

/// An action, with who does it and to whom.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoundAction {
    /// What is done.
    pub action: ActionId,
    pub(crate) slots: Slots,
    /// When the action is a way of asking, what the friend is sent to do.
    #[serde(deserialize_with = "crate::rules::limit_nesting")]
    pub errand: Option<Box<BoundAction>>,
    /// For a sequence, whether its steps are behind it and only its own effects are left.
    pub(crate) is_closing: bool,
}

impl BoundAction {
    pub(crate) fn new(action: ActionId, slots: Slots) -> Self {
        Self { action, slots, errand: None, is_closing: false }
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

    /// Who fills the role of some name, or nobody if it has none.
    pub fn role_named(&self, name: &str, rules: &Rules) -> EntityId {
        self.roles(rules).find(|(it, _)| *it == name).map(|(_, id)| id).unwrap_or_default()
    }

    pub(crate) fn has_part_for(&self, who: EntityId, rules: &Rules) -> bool {
        who == self.actor() || self.roles(rules).any(|(_, id)| id == who)
    }

    /// What the actor must be at or beside, if anything.
    pub(crate) fn venue(&self, view: &impl View) -> Option<EntityId> {
        let at = view.rules().actions[self.action].at.as_ref().filter(|_| !self.is_closing);
        at.map(|at| at.entity(view, &self.slots))
    }

    /// The figure that its event carries: the game's, or else the action's own.
    pub(crate) fn amount(&self, view: &impl View) -> Value {
        let action = &view.rules().actions[self.action];
        let usual = || action.amount.as_ref().map_or(0, |it| it.value(view, &self.slots));
        self.slots.get(action.cast_size()).copied().unwrap_or_else(usual)
    }

    /// The entities that only so many may use at once, each with that number.
    pub(crate) fn limited_roles(&self, view: &impl View) -> impl Iterator<Item = (EntityId, u32)> {
        view.rules().actions[self.action].roles.iter().filter_map(|role| {
            let entity = self.entity(role.slot);
            Some((entity, role.room_at(entity, view)?))
        })
    }

    /// The fact that keeps how much of the work is done, if it has one.
    pub(crate) fn progress(&self, view: &impl View) -> Option<Fact> {
        Some(view.rules().actions[self.action].progress.as_ref()?.fact(view, &self.slots))
    }

    /// For a sequence that has not begun, its steps and then its close.
    pub(crate) fn unfold(&self, view: &impl View) -> Option<Vec<Self>> {
        let sequence = view.rules().actions[self.action].sequence.as_ref();
        let steps = sequence.filter(|_| !self.is_closing)?.steps.iter().map(|(action, slots)| {
            Self::new(*action, slots.iter().map(|slot| slot.value(view, &self.slots)).collect())
        });
        Some(steps.chain([Self { is_closing: true, ..self.clone() }]).collect())
    }

    /// The action as something to do: "sell produce to Odo".
    pub(crate) fn label(&self, view: &impl View) -> Phrase {
        let own = view.rules().actions[self.action].label.fill(view, &self.slots);
        match &self.errand {
            Some(job) => EngineLine::Errand.with([own.into(), job.label(view).into()]),
            None => own,
        }
    }
}

impl QuestRule {
    /// The name of each role, and who fills it.
    pub(crate) fn roles_in<'a>(
        &'a self,
        slots: &'a [Value],
    ) -> impl Iterator<Item = (&'a str, EntityId)> {
        self.cast.iter().map(|(name, slot)| (name.as_str(), EntityId::from_value(slots[*slot])))
    }

    /// Whether an action is the action that the quest asks for, or a refinement of it.
    pub(crate) fn is_done_by(
        &self,
        bound_action: &BoundAction,
        slots: &[Value],
        rules: &Rules,
    ) -> bool {
        let agrees = |(role, entity): (&str, EntityId)| {
            self.roles_in(slots).all(|(name, wanted)| name != role || wanted == entity)
        };
        rules.bases(bound_action.action).any(|base| Some(base) == self.action)
            && bound_action.roles(rules).all(agrees)
    }
}
