//! Checks an action against the truth, as is done when its step begins and again when it ends.

use super::range::is_in_range;
use super::unseen::check_unseen;
use crate::mind::Wait;
use crate::rules::{
    Argument, Clause, Duration, EngineLine, Expr, Fact, Phrase, PropertyId, TypeId, Value, View,
};
use crate::sim::story::Story;
use crate::world::{BoundAction, Changes, Supposing, World, outcome};

/// Why an action cannot be done.
pub struct Obstacle {
    pub why: Phrase,
    /// The facts to blame, which the actor now learns.
    pub lessons: Vec<Fact>,
    pub wait: Wait,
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

/// What the action would change if it were done now.
pub(super) fn check(story: &Story, bound_action: &BoundAction) -> Result<Changes, Obstacle> {
    check_cast(&story.world, bound_action)?;
    if let Some(venue) = bound_action.venue(&story.world.truth(bound_action.actor()))
        && !is_in_range(story, bound_action, venue)
    {
        let why = if story.world.is_onstage(venue) {
            EngineLine::WhyOutOfReach
        } else {
            EngineLine::WhyGone
        };
        let obstacle = Obstacle::passing(why.with([venue.into()]));
        let is_a_miss = story.rules().actions[bound_action.action].range.is_some();
        return Err(if is_a_miss {
            Obstacle { wait: Wait::NotAtAll, ..obstacle }
        } else {
            obstacle
        });
    }
    check_unseen(story, bound_action)?;
    check_needs(story, bound_action)
}

/// The same, but for the actor's being there.
pub fn check_needs(story: &Story, bound_action: &BoundAction) -> Result<Changes, Obstacle> {
    let truth = story.world.truth(bound_action.actor());
    let action = &story.rules().actions[bound_action.action];
    if let Some(sequence) = action.sequence.as_ref().filter(|_| bound_action.is_closing) {
        let changes = outcome(&sequence.own_effects, &truth, &bound_action.slots);
        return changes.within_limits(&story.world).map_err(Obstacle::from_limit);
    }
    if let Some(need) =
        action.needs.iter().find(|need| !need.expr.holds(&truth, &bound_action.slots))
    {
        return Err(unmet(&story.world, need, bound_action));
    }
    if let Some(gate) = shut_gate(story, bound_action) {
        return Err(unmet(&story.world, gate, bound_action));
    }
    if let Some((wanted, until)) = story.steps.crowded(&story.world, bound_action) {
        let why = EngineLine::WhyInUse.with([wanted.into()]);
        return Err(Obstacle { wait: Wait::Until(until), ..Obstacle::passing(why) });
    }
    if let Some(until) = story.ready_at(bound_action) {
        let why = EngineLine::WhyTooSoon.with([]);
        return Err(Obstacle { wait: Wait::Until(until), ..Obstacle::passing(why) });
    }
    let mut changes = outcome(&action.effects, &truth, &bound_action.slots);
    if let Some(job) = &bound_action.errand {
        for (good, amount) in stake(&story.world, job) {
            changes.transfer(&truth, good, amount, [job.patron(), job.actor()]);
        }
    }
    let (Duration::Seconds(time) | Duration::UntilHour(time)) = &action.duration;
    if time.computed(&truth, &bound_action.slots).is_none() {
        return Err(Obstacle::lasting(EngineLine::WhyNoDuration.with([])));
    }
    changes.within_limits(&story.world).map_err(|(fact, why)| {
        // A price may be what the actor has wrong, and not its purse.
        let on_it =
            action.effects.iter().filter(|it| it.target.fact(&truth, &bound_action.slots) == fact);
        let amounts = on_it.flat_map(|it| it.when.iter().chain([&it.value]));
        let read = amounts.flat_map(|it| facts_in(it, &truth, &bound_action.slots));
        Obstacle { lessons: [fact].into_iter().chain(read).collect(), ..Obstacle::passing(why) }
    })
}

/// A character may have changed since it made its plan.
fn shut_gate<'a>(story: &'a Story, bound_action: &BoundAction) -> Option<&'a Clause> {
    let (action, parties) = (
        &story.rules().actions[bound_action.action],
        [bound_action.actor(), bound_action.patron()],
    );
    let view = story.minds.get(bound_action.actor())?.view(story.world.public());
    let in_person =
        || view.shut_gate(&action.gates_in_person, parties).filter(|_| parties[0] == parties[1]);
    view.shut_gate(&action.gates, parties).or_else(in_person)
}

pub(super) fn check_cast(world: &World, bound_action: &BoundAction) -> Result<(), Obstacle> {
    for role in &world.rules().actions[bound_action.action].roles {
        let id = bound_action.entity(role.slot);
        if !world.is_onstage(id) || !(role.may_be_dead || world.is_alive(id)) {
            return Err(Obstacle::passing(world.why_missing(id)));
        }
    }
    Ok(())
}

pub(super) fn unmet(world: &World, need: &Clause, bound_action: &BoundAction) -> Obstacle {
    let truth = world.truth(bound_action.actor());
    let fails = |part: &&Expr| !part.holds(&truth, &bound_action.slots);
    // A player learns what stopped it, and not what it never got far enough to find.
    let is_player = world.is(bound_action.actor(), TypeId::PLAYER);
    let first = is_player.then(|| need.expr.conjuncts().into_iter().find(fails)).flatten();
    Obstacle {
        lessons: facts_in(first.unwrap_or(&need.expr), &truth, &bound_action.slots),
        ..Obstacle::passing(need.why_unmet(&truth, &bound_action.slots))
    }
}

/// The goods that a job uses up, which the patron must hand over first.
pub(super) fn stake(world: &World, job: &BoundAction) -> Vec<(PropertyId, Value)> {
    let (friend, patron) = (job.actor(), job.patron());
    let view = Supposing::lent(world.truth(patron), friend, patron);
    let gains =
        outcome(&world.rules().actions[job.action].effects, &view, &job.slots).gains(&view, friend);
    gains
        .into_iter()
        .filter(|(_, gain)| *gain < 0)
        .map(|(good, gain)| (good, gain.saturating_neg()))
        .collect()
}

/// The facts that an expression names.
pub(super) fn facts_in(expr: &Expr, view: &impl View, slots: &[Value]) -> Vec<Fact> {
    let mut facts = Vec::new();
    expr.each_fact_read(view, slots, &mut |fact| facts.push(fact));
    facts
}
