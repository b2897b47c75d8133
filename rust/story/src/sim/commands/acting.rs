//! Steps, and orders to take them.

use crate::rules::{EntityId, Value};
use crate::sim::arguments::character;
use crate::sim::notice::Rejected;
use crate::sim::step::Step;
use crate::sim::{Simulation, acting};
use crate::world::{BoundAction, Contents, EventId, StepId};

impl Simulation {
    /// The step that a character is taking.
    pub fn step_of(&self, who: EntityId) -> Option<&Step> {
        self.story.steps.of(who)
    }

    /// A step, if it is still under way.
    pub fn step(&self, id: StepId) -> Option<&Step> {
        self.story.steps.get(id)
    }

    /// Takes a step over: it no longer ends by itself. Returns whether it was still under way.
    pub fn claim(&mut self, id: StepId) -> bool {
        self.story.steps.set_claimed(id, true)
    }

    /// Lets a claimed step end by itself again, as when its scene is unloaded.
    pub fn unclaim(&mut self, id: StepId) -> bool {
        self.story.steps.set_claimed(id, false)
    }

    /// Ends a step. Success still depends on the other party's consent, and on a last check
    /// against the truth, and a paused step succeeds only once it is resumed. Returns whether the
    /// step was still under way; if not, nothing happens.
    pub fn finish(&mut self, id: StepId, succeeded: bool) -> bool {
        acting::finish(&mut self.story, &mut self.messages, id, succeeded)
    }

    /// Cancels whatever step a character is taking. Its plan stands, so it may take it up again.
    pub fn interrupt(&mut self, who: EntityId) {
        self.story.interrupt(who);
    }

    /// Has a character do an action now, in place of its current step. Roles that are not given
    /// are filled with the best candidates.
    pub fn perform(
        &mut self,
        who: EntityId,
        action: &str,
        roles: &[(&str, EntityId)],
    ) -> Result<StepId, Rejected> {
        acting::perform(&mut self.story, &mut self.messages, who, action, roles)
    }

    /// Does an action at once and from where the character stands, if its needs hold and the other
    /// party agrees. `amount` takes the place of the action's own.
    pub fn perform_now(
        &mut self,
        who: EntityId,
        action: &str,
        roles: &[(&str, EntityId)],
        amount: Option<Value>,
    ) -> Result<EventId, Rejected> {
        let event = acting::perform_now(&mut self.story, who, action, roles, amount)?;
        self.follow_objectives();
        Ok(event)
    }

    /// What a character could do with a target, distance and consent aside. With no target, what
    /// it could do right where it stands. Both go by what it knows, so an action may yet fail.
    pub fn available_actions(&self, who: EntityId, target: Option<EntityId>) -> Vec<BoundAction> {
        acting::available_actions(&self.story, who, target)
    }

    /// The same for a menu, with an entry for each kind of item that an action could move.
    pub fn choices(&self, who: EntityId, target: Option<EntityId>) -> Vec<BoundAction> {
        acting::choices(&self.story, who, target)
    }

    /// The words for what [`Self::perform`] would try, whether or not it can be done now.
    pub fn describe(
        &self,
        who: EntityId,
        action: &str,
        roles: &[(&str, EntityId)],
    ) -> Result<String, Rejected> {
        acting::describe(&self.story, who, action, roles)
    }

    /// An action as something to do: "sell produce to Odo".
    pub fn label(&self, bound_action: &BoundAction) -> String {
        self.story.world.words(&acting::label_for_actor(&self.story, bound_action))
    }

    /// Reports an action that the game itself played out. Conditions are not checked. Characters
    /// react to it, and its effects are applied if asked.
    pub fn report(
        &mut self,
        who: EntityId,
        action: &str,
        roles: &[(&str, EntityId)],
        apply_effects: bool,
    ) -> Result<EventId, Rejected> {
        self.report_amount(who, action, roles, apply_effects, None)
    }

    /// The same with a figure, such as the force of a blow, in place of the action's own `amount`.
    pub fn report_amount(
        &mut self,
        who: EntityId,
        action: &str,
        roles: &[(&str, EntityId)],
        apply_effects: bool,
        amount: Option<Value>,
    ) -> Result<EventId, Rejected> {
        acting::report(&mut self.story, who, action, roles, apply_effects, amount)
    }

    /// Stops a character, as for a conversation, or lets it go on. Its step is cancelled, and
    /// its plan is kept.
    pub fn set_held(&mut self, who: EntityId, held: bool) -> Result<(), Rejected> {
        acting::set_held(&mut self.story, who, held)
    }

    /// Whether a character is being held.
    pub fn is_held(&self, who: EntityId) -> bool {
        self.story.steps.is_held(who)
    }

    /// Stops a character and keeps its step, or lets it go on. Unlike [`Self::set_held`], this
    /// cancels nothing. A step that it is made to perform meanwhile runs as usual.
    pub fn set_paused(&mut self, who: EntityId, paused: bool) -> Result<(), Rejected> {
        acting::set_paused(&mut self.story, who, paused)
    }

    /// Whether a character is paused.
    pub fn is_paused(&self, who: EntityId) -> bool {
        self.story.steps.is_paused(who)
    }

    /// Sends the game's own words. They are delivered when the next tick runs. Without a `place`,
    /// the message carries the sender's.
    pub fn send(
        &mut self,
        sender: EntityId,
        receiver: EntityId,
        words: &str,
        place: Option<EntityId>,
    ) -> Result<(), Rejected> {
        for party in [sender, receiver] {
            character(&self.story, party)?;
        }
        self.messages.post(
            &self.story.world,
            [sender, receiver],
            Contents::Custom(words.to_owned()),
            place,
            0,
        );
        Ok(())
    }

    /// Gives a player's answer to a request. Returns whether the asker was still waiting for it.
    pub fn answer(&mut self, id: StepId, agrees: bool) -> bool {
        acting::answer(&self.story, &mut self.messages, id, agrees)
    }

    /// Says who can see a character, in place of the rule that all within their `sight` can.
    /// It holds until it is changed. With nothing, the rule applies again.
    pub fn set_watchers(
        &mut self,
        who: EntityId,
        watchers: Option<Vec<EntityId>>,
    ) -> Result<Option<Vec<EntityId>>, Rejected> {
        character(&self.story, who)?;
        Ok(self.story.senses.set_watchers(who, watchers))
    }

    /// Says who sees the end of one step. Returns whether it was still under way.
    pub fn set_witnesses(&mut self, id: StepId, witnesses: Vec<EntityId>) -> bool {
        self.story.steps.get_mut(id).map(|step| step.witnesses = Some(witnesses)).is_some()
    }
}
