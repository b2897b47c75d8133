//! Time that passes unseen.

use wagtongue_story::{Rejected, Simulation, Tick, TypeId};

use super::{Stage, ticker};

impl Stage {
    /// Runs ticks with the simulation walking everyone and ending every step, and then puts the
    /// bodies where their characters are. Signals follow at the end, and after each whole day.
    pub fn skip(&self, ticks: Tick) -> Result<(), Rejected> {
        ticker::check_advance(ticks, self.queue.depth())?;
        let _scope = self.queue.feedback.begin_generation(self.queue.depth());
        let mut left = ticks;
        while left > 0 && !self.is_over() {
            let stretch = left.min(self.rules.clock.ticks_per_day);
            left -= stretch;
            self.out_of_sight(|simulation| {
                (0..stretch).for_each(|_| self.ticker.whole_tick(simulation))
            });
        }
        Ok(())
    }

    /// Moves the clock on, and has upkeep run. Nobody acts.
    pub fn put_clock_forward(&self, ticks: Tick) -> Result<(), Rejected> {
        ticker::check_advance(ticks, self.queue.depth())?;
        let _scope = self.queue.feedback.begin_generation(self.queue.depth());
        self.command(|simulation| simulation.put_clock_forward(ticks));
        Ok(())
    }

    /// Stops the bodies that are walking. Their walks go on with the next stride.
    pub fn stand_still(&self) {
        self.walks.stand_still();
    }

    fn out_of_sight(&self, run: impl FnOnce(&mut Simulation)) {
        self.drain();
        let cast = || self.truth(|world| world.all(TypeId::CHARACTER).to_vec());
        self.sync_bodies(self.bodies(|bodies| bodies.followed_characters()));
        let claimed = cast().into_iter().filter_map(|who| self.current_step(who));
        claimed.filter(|step| step.is_claimed).for_each(|step| self.give_back(step.id));
        self.change(run);
        let shown = cast().into_iter().filter(|&who| self.roster.has_mover(who));
        for who in shown {
            if !self.truth(|world| world.is(who, TypeId::PLAYER)) {
                self.jump(|bodies| bodies.to_character(who, false));
            }
            self.attach_mover(who);
        }
        self.drain();
    }
}
