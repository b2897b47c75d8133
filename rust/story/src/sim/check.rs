//! Checks an action against the truth, as is done when its step begins and again when it ends.

use super::Simulation;
use super::appearances::facts_in;
use crate::rules::{
    Argument, Clause, Duration, EngineLine, EntityId, Expr, Fact, Phrase, Tick, TypeId, Value, View,
};
use crate::world::{BoundAction, Changes, outcome};

/// Why an action cannot be done.
pub(super) struct Obstacle {
    pub why: Phrase,
    /// The facts to blame, which the actor now learns.
    pub lessons: Vec<Fact>,
    pub wait: Wait,
}

/// How long the actor leaves the target alone.
pub(super) enum Wait {
    /// It can now see what is wrong, so its planner will steer round it.
    Briefly,
    /// It cannot tell when things will be better.
    TheRetryTime,
    Until(Tick),
}

impl Obstacle {
    pub fn passing(why: Phrase) -> Self {
        Self { why, lessons: Vec::new(), wait: Wait::Briefly }
    }

    pub fn lasting(why: Phrase) -> Self {
        Self { wait: Wait::TheRetryTime, ..Self::passing(why) }
    }

    pub fn from_limit((fact, why): (Fact, Phrase)) -> Self {
        Self { lessons: vec![fact], ..Self::passing(why) }
    }
}

impl Clause {
    pub(super) fn why_unmet(&self, view: &impl View, slots: &[Value]) -> Phrase {
        match &self.otherwise {
            Some(otherwise) => otherwise.fill(view, slots),
            None if self.expr.computed(view, slots).is_none() => {
                EngineLine::WhyUncomputable.with([Argument::Words(self.source.clone())])
            }
            None => EngineLine::WhyUnmet.with([Argument::Words(self.source.clone())]),
        }
    }
}

impl Simulation {
    /// What the action would change if it were done now.
    pub(super) fn check(&self, bound_action: &BoundAction) -> Result<Changes, Obstacle> {
        self.check_cast(bound_action)?;
        if let Some(venue) = bound_action.venue(&self.world.truth(bound_action.actor()))
            && !self.world.is_in_reach(bound_action.actor(), venue)
        {
            let why = if self.world.is_onstage(venue) {
                EngineLine::WhyOutOfReach
            } else {
                EngineLine::WhyGone
            };
            return Err(Obstacle::passing(why.with([venue.into()])));
        }
        self.check_needs(bound_action)
    }

    /// The same, but for the actor's being there.
    pub(super) fn check_needs(&self, bound_action: &BoundAction) -> Result<Changes, Obstacle> {
        let truth = self.world.truth(bound_action.actor());
        let action = &self.rules().actions[bound_action.action];
        if let Some(sequence) = action.sequence.as_ref().filter(|_| bound_action.is_closing) {
            let changes = outcome(&sequence.own_effects, &truth, &bound_action.slots);
            return changes.within_limits(&self.world).map_err(Obstacle::from_limit);
        }
        if let Some(unmet) =
            action.needs.iter().find(|need| !need.expr.holds(&truth, &bound_action.slots))
        {
            return Err(self.unmet(unmet, bound_action));
        }
        if let Some(gate) = self.shut_gate(bound_action) {
            return Err(self.unmet(gate, bound_action));
        }
        for wanted in self.exclusive_roles(bound_action) {
            if let Some(&user) =
                self.in_use.get(&wanted).filter(|&&user| user != bound_action.actor())
            {
                let wait = Wait::Until(self.step_of(user).map_or(0, |step| step.ends));
                return Err(Obstacle {
                    wait,
                    ..Obstacle::passing(EngineLine::WhyInUse.with([wanted.into()]))
                });
            }
        }
        let mut changes = outcome(&action.effects, &truth, &bound_action.slots);
        if let Some(job) = &bound_action.errand {
            for (good, amount) in self.stake(job) {
                changes.transfer(&truth, good, amount, [job.patron(), job.actor()]);
            }
        }
        let (Duration::Seconds(time) | Duration::UntilHour(time)) = &action.duration;
        if time.computed(&truth, &bound_action.slots).is_none() {
            return Err(Obstacle::lasting(EngineLine::WhyNoDuration.with([])));
        }
        changes.within_limits(&self.world).map_err(|(fact, why)| {
            // A price may be what the actor has wrong, and not its purse.
            let on_it = action
                .effects
                .iter()
                .filter(|it| it.target.fact(&truth, &bound_action.slots) == fact);
            let amounts = on_it.flat_map(|it| it.when.iter().chain([&it.value]));
            let read = amounts.flat_map(|it| facts_in(it, &truth, &bound_action.slots));
            Obstacle { lessons: [fact].into_iter().chain(read).collect(), ..Obstacle::passing(why) }
        })
    }

    /// A character may have changed since it made its plan.
    fn shut_gate(&self, bound_action: &BoundAction) -> Option<&Clause> {
        let (action, parties) = (
            &self.rules().actions[bound_action.action],
            [bound_action.actor(), bound_action.patron()],
        );
        let view = self.mind(bound_action.actor())?.view(&self.world);
        let in_person = || {
            view.shut_gate(&action.gates_in_person, parties).filter(|_| parties[0] == parties[1])
        };
        view.shut_gate(&action.gates, parties).or_else(in_person)
    }

    pub(super) fn check_cast(&self, bound_action: &BoundAction) -> Result<(), Obstacle> {
        for role in &self.rules().actions[bound_action.action].roles {
            let id = bound_action.entity(role.slot);
            if !self.world.is_onstage(id) || !(role.may_be_dead || self.world.is_alive(id)) {
                return Err(Obstacle::passing(self.world.why_missing(id)));
            }
        }
        Ok(())
    }

    pub(super) fn unmet(&self, need: &Clause, bound_action: &BoundAction) -> Obstacle {
        let truth = self.world.truth(bound_action.actor());
        let fails = |part: &&Expr| !part.holds(&truth, &bound_action.slots);
        // A player learns what stopped it, and not what it never got far enough to find.
        let is_player = self.world.is(bound_action.actor(), TypeId::PLAYER);
        let first = is_player.then(|| need.expr.conjuncts().into_iter().find(fails)).flatten();
        Obstacle {
            lessons: facts_in(first.unwrap_or(&need.expr), &truth, &bound_action.slots),
            ..Obstacle::passing(need.why_unmet(&truth, &bound_action.slots))
        }
    }

    pub(super) fn exclusive_roles(&self, bound_action: &BoundAction) -> Vec<EntityId> {
        let roles = self.rules().actions[bound_action.action].roles.iter();
        roles.filter(|role| role.exclusive).map(|role| bound_action.entity(role.slot)).collect()
    }
}
