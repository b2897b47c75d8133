//! Checks a deed against the truth, as is done when its step begins and again when it ends.

use super::Simulation;
use super::appearances::facts_in;
use crate::rules::{
    Argument, Clause, Duration, EntityId, Expr, Fact, Phrase, Stock, Tick, TypeId, Value, View,
};
use crate::world::{Changes, Deed, outcome};

/// Why a deed cannot be done.
pub(super) struct Snag {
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

impl Snag {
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
                Stock::WhyUncomputable.with([Argument::Words(self.source.clone())])
            }
            None => Stock::WhyUnmet.with([Argument::Words(self.source.clone())]),
        }
    }
}

impl Simulation {
    /// What the deed would change if it were done now.
    pub(super) fn check(&self, deed: &Deed) -> Result<Changes, Snag> {
        self.check_cast(deed)?;
        if let Some(venue) = deed.venue(&self.world.truth(deed.actor()))
            && !self.world.is_in_reach(deed.actor(), venue)
        {
            let why =
                if self.world.is_onstage(venue) { Stock::WhyOutOfReach } else { Stock::WhyGone };
            return Err(Snag::passing(why.with([venue.into()])));
        }
        self.check_needs(deed)
    }

    /// The same, but for the actor's being there.
    pub(super) fn check_needs(&self, deed: &Deed) -> Result<Changes, Snag> {
        let truth = self.world.truth(deed.actor());
        let action = &self.rules().actions[deed.action];
        if let Some(sequence) = action.sequence.as_ref().filter(|_| deed.is_closing) {
            let changes = outcome(&sequence.own_effects, &truth, &deed.slots);
            return changes.within_limits(&self.world).map_err(Snag::from_limit);
        }
        if let Some(unmet) = action.needs.iter().find(|need| !need.expr.holds(&truth, &deed.slots))
        {
            return Err(self.unmet(unmet, deed));
        }
        if let Some(gate) = self.shut_gate(deed) {
            return Err(self.unmet(gate, deed));
        }
        for wanted in self.exclusive_roles(deed) {
            if let Some(&user) = self.in_use.get(&wanted).filter(|&&user| user != deed.actor()) {
                let wait = Wait::Until(self.step_of(user).map_or(0, |step| step.ends));
                return Err(Snag { wait, ..Snag::passing(Stock::WhyInUse.with([wanted.into()])) });
            }
        }
        let mut changes = outcome(&action.effects, &truth, &deed.slots);
        if let Some(job) = &deed.errand {
            for (good, amount) in self.stake(job) {
                changes.transfer(&truth, good, amount, [job.patron(), job.actor()]);
            }
        }
        let (Duration::Seconds(time) | Duration::UntilHour(time)) = &action.duration;
        if time.computed(&truth, &deed.slots).is_none() {
            return Err(Snag::lasting(Stock::WhyNoDuration.with([])));
        }
        changes.within_limits(&self.world).map_err(|(fact, why)| {
            // A price may be what the actor has wrong, and not its purse.
            let on_it =
                action.effects.iter().filter(|it| it.target.fact(&truth, &deed.slots) == fact);
            let amounts = on_it.flat_map(|it| it.when.iter().chain([&it.value]));
            let read = amounts.flat_map(|it| facts_in(it, &truth, &deed.slots));
            Snag { lessons: [fact].into_iter().chain(read).collect(), ..Snag::passing(why) }
        })
    }

    /// A character may have changed since it made its plan.
    fn shut_gate(&self, deed: &Deed) -> Option<&Clause> {
        let (action, parties) = (&self.rules().actions[deed.action], [deed.actor(), deed.patron()]);
        let outlook = self.mind(deed.actor())?.outlook(&self.world);
        let in_person = || {
            outlook.shut_gate(&action.gates_in_person, parties).filter(|_| parties[0] == parties[1])
        };
        outlook.shut_gate(&action.gates, parties).or_else(in_person)
    }

    pub(super) fn check_cast(&self, deed: &Deed) -> Result<(), Snag> {
        for role in &self.rules().actions[deed.action].roles {
            let id = deed.entity(role.slot);
            if !self.world.is_onstage(id) || !(role.may_be_dead || self.world.is_alive(id)) {
                return Err(Snag::passing(self.world.why_missing(id)));
            }
        }
        Ok(())
    }

    pub(super) fn unmet(&self, need: &Clause, deed: &Deed) -> Snag {
        let truth = self.world.truth(deed.actor());
        let fails = |part: &&Expr| !part.holds(&truth, &deed.slots);
        // A player learns what stopped it, and not what it never got far enough to find.
        let is_player = self.world.is(deed.actor(), TypeId::PLAYER);
        let first = is_player.then(|| need.expr.conjuncts().into_iter().find(fails)).flatten();
        Snag {
            lessons: facts_in(first.unwrap_or(&need.expr), &truth, &deed.slots),
            ..Snag::passing(need.why_unmet(&truth, &deed.slots))
        }
    }

    pub(super) fn exclusive_roles(&self, deed: &Deed) -> Vec<EntityId> {
        let roles = self.rules().actions[deed.action].roles.iter();
        roles.filter(|role| role.exclusive).map(|role| deed.entity(role.slot)).collect()
    }
}
