//! Stopping a character in the middle of a step, which goes on later from where it was.

use super::{Notice, Rejected, Simulation};
use crate::rules::EntityId;

impl Simulation {
    /// Stops a character and keeps its step, or lets it go on. Unlike [`Self::set_held`], this
    /// cancels nothing. A step that it is made to perform meanwhile runs as usual.
    pub fn set_paused(&mut self, who: EntityId, paused: bool) -> Result<(), Rejected> {
        let person = self.person_mut(who)?;
        let was_paused = std::mem::replace(&mut person.paused, paused);
        match (person.step.is_some(), paused) {
            (true, true) => _ = self.pause_step(who),
            (true, false) => _ = self.resume_step(who),
            (false, false) if was_paused => self.agenda.wake(who, self.world.tick()),
            (false, _) => {}
        }
        self.settle(None);
        Ok(())
    }

    /// Whether a character is paused.
    pub fn is_paused(&self, who: EntityId) -> bool {
        self.people.get(who).is_some_and(|person| person.paused)
    }

    fn pause_step(&mut self, who: EntityId) -> Option<()> {
        let step = self.people.get_mut(who)?.step.as_mut().filter(|step| !step.is_paused())?;
        step.paused_at = Some(self.world.tick());
        self.notices.push(Notice::StepPaused(step.clone()));
        self.agenda.cancel(who);
        self.world.halt(who);
        Some(())
    }

    fn resume_step(&mut self, who: EntityId) -> Option<()> {
        let (mut step, now) = (self.step_of(who)?.clone(), self.world.tick());
        let paused_at = step.paused_at.take()?;
        let later = |tick: u64| tick.saturating_add(now.saturating_sub(paused_at));
        if let Some(site) = step.destination {
            // The walker may have been moved meanwhile.
            let is_over = !step.is_claimed && step.ends <= paused_at;
            let ticks = if is_over { 0 } else { self.walking_ticks(who, site).max(1) };
            self.world.set_out(who, site, ticks);
            step.ends = now.saturating_add(ticks);
        } else if self.closing_hour(&step.bound_action).is_none() {
            step.ends = later(step.ends);
        }
        step.began = later(step.began).min(step.ends);
        step.awaiting = step.awaiting.map(|(other, deadline)| (other, later(deadline)));
        self.people.get_mut(who)?.step = Some(step.clone());
        self.schedule(step.id);
        self.notices.push(Notice::StepResumed(step));
        Some(())
    }
}
