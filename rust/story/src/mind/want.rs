//! Choosing a goal.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Aim, Casting, Dropped, Intention, Mind, Noises, Outlook};
use crate::rules::{GoalId, ONE, Planner, Tick, Value, View};
use crate::world::{Causes, World};

/// A goal with no plan rests for this many seconds, and twice as long after each further try.
const FIRST_REST: Value = 2 * ONE;
const LONGEST_REST: Value = 16 * ONE;

/// A goal for which no plan was found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Rest {
    pub goal: GoalId,
    pub budget_spent: bool,
    seconds: Value,
    until: Tick,
}

impl Rest {
    pub fn end(&mut self, now: Tick) {
        self.until = self.until.min(now);
    }
}

/// What came of one round of thinking.
#[derive(Default)]
pub(crate) struct Thought {
    pub choice: Option<Intention>,
    /// Goals that have just proved unreachable, and whether only for want of budget.
    pub stuck: Vec<(Aim, bool)>,
    /// Tasks that have come to their end.
    pub achieved: Vec<(Aim, Causes)>,
    pub dropped: Vec<Dropped>,
    pub searches: u64,
    pub nodes: u64,
}

impl Mind {
    /// Looks for something more pressing than what the character is already doing.
    pub(crate) fn think(&mut self, world: &World, node_budget: u32, noises: Noises) -> Thought {
        let now = world.tick();
        self.beliefs.forget_stale(now);
        self.memories.fade(world.rules(), now);
        self.shed_given(world);
        self.let_mind_wander(world, noises, node_budget);
        self.sent.take_if(|sent| sent.until <= now || !world.is_alive(sent.friend));
        self.errand.take_if(|errand| !world.is_alive(errand.patron));
        if let Some(errand) = self.errand.as_mut().filter(|errand| errand.until <= now) {
            errand.job = None;
        }

        let outlook = self.outlook(world);
        let in_hand = self.intention.as_ref().filter(|own| own.is_subtask).map(|own| &own.aim);
        let is_in_hand = |aim: &Aim| in_hand.is_some_and(|own| own.as_ref() == Some(aim));
        if self.networks.iter().any(|it| is_in_hand(&it.aim) && it.is_overtaken(&outlook)) {
            self.intention = None;
        }
        let current = self.intention.as_ref().map(|intention| intention.priority);
        let errand = self
            .errand
            .as_ref()
            .filter(|errand| errand.not_before <= now && Some(errand.priority) > current);
        let errand = errand.map(|errand| errand.intention(self.me));
        let floor = errand.as_ref().map(|errand| errand.priority).or(current);

        let mut thought = Thought::default();
        for (priority, goal) in self.ranked_goals(world) {
            if Some(priority) <= floor {
                break;
            }
            let is_in_hand = self
                .intention
                .as_ref()
                .and_then(|intention| intention.aim.as_ref())
                .is_some_and(|aim| aim.goal == goal);
            if is_in_hand {
                continue;
            }
            if self.is_free_to_try(goal, now)
                && self.try_goal(world, (priority, goal), node_budget, &mut thought)
            {
                return thought;
            }
        }
        Thought { choice: errand, ..thought }
    }

    /// The character's goals, most pressing first.
    pub(crate) fn ranked_goals(&mut self, world: &World) -> Vec<(Value, GoalId)> {
        let outlook = self.outlook(world);
        let own = self.all_goals().filter(|&goal| Some(goal) != self.urged);
        // A task that has been begun wins a tie.
        let is_begun = |goal| self.networks.iter().any(|network| network.aim.goal == goal);
        let own =
            own.map(|goal| (priority(&outlook, goal).saturating_add(is_begun(goal).into()), goal));
        let mut ranked: Vec<_> = own.chain(self.urged.map(|goal| (Value::MAX, goal))).collect();
        self.stream.rank(&mut ranked);
        if !self.given.is_empty() {
            let goals = &world.rules().goals;
            ranked.sort_by_key(|&(priority, goal)| Reverse((priority, goals[goal].specificity)));
        }
        ranked
    }

    /// Whether something should break off the step under way: a situated reaction, or a task that
    /// events have overtaken.
    pub(crate) fn is_distracted(&self, world: &World) -> bool {
        let (outlook, Some(current)) = (self.outlook(world), &self.intention) else { return false };
        let in_hand = current.aim.as_ref().map(|aim| aim.goal);
        let is_pressing = |goal: GoalId| {
            let is_urgent = world.rules().goals[goal].interrupts
                && Some(goal) != in_hand
                && priority(&outlook, goal) > current.priority;
            is_urgent
                && self.is_free_to_try(goal, world.tick())
                && !self.aims(world, goal).is_empty()
        };
        let mut networks = self
            .networks
            .iter()
            .filter(|network| current.is_subtask && Some(network.aim.goal) == in_hand);
        networks.any(|network| network.is_overtaken(&outlook)) || self.all_goals().any(is_pressing)
    }

    /// Notes that a goal has been achieved.
    pub(crate) fn rest_content(&mut self, world: &World, goal: GoalId) {
        self.urged.take_if(|urged| *urged == goal);
        self.content.retain(|(other, until)| *other != goal && *until > world.tick());
        let pause = world.rules().goals[goal].pause;
        self.content.extend((pause > 0).then_some((goal, world.tick().saturating_add(pause))));
    }

    pub(crate) fn is_delegated(&self, goal: GoalId) -> bool {
        let sent_for = self.sent.as_ref().and_then(|sent| sent.rest.aim.as_ref());
        self.entrusted.contains(&goal) || sent_for.is_some_and(|aim| aim.goal == goal)
    }

    fn is_free_to_try(&self, goal: GoalId, now: Tick) -> bool {
        !self.is_delegated(goal)
            && (self.urged == Some(goal)
                || !self.content.iter().any(|&(other, until)| other == goal && until > now))
            && !self.resting.iter().any(|rest| rest.goal == goal && rest.until > now)
    }

    /// The forms of a goal that the character wants and does not have, best first.
    pub(crate) fn aims(&self, world: &World, goal: GoalId) -> Vec<Aim> {
        let outlook = self.outlook(world);
        let rule = &outlook.rules().goals[goal];
        if self.urged != Some(goal) && self.given.iter().any(|given| given.goal == goal) {
            let given = self.given.iter().filter(|given| given.goal == goal);
            let aims = given.flat_map(|given| self.aims_from(world, given));
            return aims.filter(|aim| !aim.is_met(&outlook)).collect();
        }
        let when = if self.urged == Some(goal) { &[][..] } else { &rule.when };
        let given = self.urged_roles.iter().filter(|_| self.urged == Some(goal));
        let given: Vec<_> = given.map(|(role, entity)| (role.as_str(), *entity)).collect();
        let casts = Casting::new(outlook).given(&given).casts_when(
            when,
            &rule.roles,
            &[self.me.value(), 0],
        );
        let aims = casts.into_iter().map(|cast| Aim::adopt(goal, cast, &outlook));
        aims.filter(|aim| !aim.is_met(&outlook)).collect()
    }

    fn try_goal(
        &mut self,
        world: &World,
        (priority, goal): (Value, GoalId),
        node_budget: u32,
        thought: &mut Thought,
    ) -> bool {
        let mut failure = None;
        let is_task = self.planner_for(world.rules(), goal) == Planner::Htn;
        if is_task {
            match self.work_on_task(world, (priority, goal), node_budget, thought) {
                Ok(true) => return true,
                Ok(false) => {}
                Err(aim) => failure = Some((aim, false)),
            }
        }
        for aim in if is_task { Vec::new() } else { self.aims(world, goal) } {
            match self.plan(world, &aim, node_budget, self.sent.is_none(), thought) {
                Ok(steps) => {
                    thought.choice = Some(Intention::new(Some(aim), steps, priority));
                    self.resting.retain(|rest| rest.goal != goal);
                    return true;
                }
                Err(budget_spent) => failure = failure.or(Some((aim, budget_spent))),
            }
        }
        let earlier = self
            .resting
            .iter()
            .position(|rest| rest.goal == goal)
            .map(|index| self.resting.remove(index));
        let Some((aim, budget_spent)) = failure else {
            self.urged.take_if(|urged| *urged == goal);
            return false;
        };
        let seconds =
            earlier.as_ref().map_or(FIRST_REST, |rest| (rest.seconds * 2).min(LONGEST_REST));
        let until = world.tick() + world.rules().clock.seconds(seconds);
        self.resting.push(Rest { goal, budget_spent, seconds, until });
        if earlier.is_none() {
            thought.stuck.push((aim, budget_spent));
        }
        false
    }
}

pub(crate) fn priority(outlook: &Outlook, goal: GoalId) -> Value {
    outlook.rules().goals[goal].priority.value(outlook, &[outlook.me.value(), 0])
}
