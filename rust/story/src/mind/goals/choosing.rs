//! Choosing a goal.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use wagtongue_plan::Work;

use crate::mind::PublicWorld;
use crate::mind::planning::casting::Omissions;
use crate::mind::planning::network::{Network, Progress};
use crate::mind::planning::{Failure, Found, Occasion, Planned, Pondering, Rank};
use crate::mind::{BeliefView, BoundGoal, Casting, Intention, Mind, Thought, Upset};
use crate::rules::{GoalId, ONE, Planner, Tick, Value, View};

/// A goal with no plan rests for this many seconds, and twice as long after each further try.
const FIRST_REST: Value = 2 * ONE;
const LONGEST_REST: Value = 16 * ONE;
/// It may rest for as long as a try is worth, up to this. Dear tries get there sooner.
const LONGEST_DEAR_REST: Value = 128 * ONE;
/// A try that is worth more seconds than this is dear.
const DEAR_TRY: Value = 64 * ONE;

/// A goal for which no plan was found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Rest {
    pub goal: GoalId,
    pub budget_spent: bool,
    seconds: Value,
    until: Tick,
}

/// How firmly something calls a character from its step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Distraction {
    /// It had none at the last try, and a step that began again at each try would never end.
    IfItHasAPlan,
    Sure,
}

impl Rest {
    pub fn end(&mut self, now: Tick) {
        self.until = self.until.min(now);
    }

    /// When it began, or earlier if it has been cut short.
    fn began(&self, world: PublicWorld) -> Tick {
        self.until.saturating_sub(world.rules().clock.seconds(self.seconds))
    }
}

impl Mind {
    /// Lets go of the beliefs and memories that have faded.
    pub(crate) fn forget_stale(&mut self, world: PublicWorld) {
        self.beliefs.forget_stale(world.tick());
        self.memories.fade(world.rules(), world.tick());
    }

    /// Looks for something more pressing than what the character is already doing.
    pub(crate) fn think(&mut self, world: PublicWorld, mut thought: Thought) -> Thought {
        if self.noise.drawings.is_some() {
            thought.is_waiting = true;
            return thought;
        }
        thought.planning = std::mem::take(&mut self.planning);
        thought.earlier_searches = std::mem::take(&mut thought.planning.searches);
        self.decide(world, &mut thought);
        self.planning = std::mem::take(&mut thought.planning);
        thought.earlier_searches.clear();
        thought
    }

    pub(crate) fn pondering(&self, world: PublicWorld) -> Pondering {
        match &self.noise.drawings {
            Some(left) if left.is_empty() => Pondering { is_due: true, ..Pondering::default() },
            Some(_) => Pondering { rank: Some(Rank::default()), ..Pondering::default() },
            None => self.planning.pondering(world),
        }
    }

    /// Whether the character stands still until some thinking is done.
    pub fn is_lost_in_thought(&self, world: PublicWorld) -> bool {
        self.noise.drawings.is_some() || self.planning.is_awaited(world.tick())
    }

    fn decide(&mut self, world: PublicWorld, thought: &mut Thought) {
        if let Some(order) = self.orders.first() {
            return thought.choice = (!self.is_obeying()).then(|| order.intention());
        }
        let now = world.tick();
        let view = self.view(world);
        let in_hand =
            self.intention.as_ref().filter(|own| own.is_subtask).map(|own| &own.bound_goal);
        let is_in_hand =
            |bound_goal: &BoundGoal| in_hand.is_some_and(|own| own.as_ref() == Some(bound_goal));
        if self.networks.iter().any(|it| is_in_hand(&it.bound_goal) && it.is_overtaken(&view)) {
            self.intention = None;
        }
        if let Some(Upset::Met) = self.upset(world, false)
            && let Some(Intention { bound_goal: Some(bound_goal), causes, .. }) =
                self.intention.take()
        {
            self.rest_content(world, bound_goal.goal);
            thought.achieved.push((bound_goal, causes));
        }
        let current = self.intention.as_ref().map(|intention| intention.priority);
        let errand = self
            .errand
            .as_ref()
            .filter(|errand| errand.not_before <= now && Some(errand.priority) > current);
        let errand = errand.map(|errand| errand.intention(self.me));
        let floor = errand.as_ref().map(|errand| errand.priority).or(current);

        // A plan for a lesser job than the one that its goal was ranked by.
        let mut second_best: Option<Intention> = None;
        for (priority, goal) in self.ranked_goals(world, thought) {
            if Some(priority) <= floor.max(second_best.as_ref().map(|it| it.priority)) {
                break;
            }
            let is_in_hand = self.bound_goal().is_some_and(|bound_goal| bound_goal.goal == goal);
            let is_worth_a_try =
                || self.is_free_to_try(goal, now) || self.has_fresh_hope(world, goal);
            if is_in_hand || !is_worth_a_try() || !self.try_goal(world, (priority, goal), thought) {
                continue;
            }
            let Some(lesser) = thought.choice.take_if(|it| it.priority < priority) else { return };
            if Some(lesser.priority) > floor.max(second_best.as_ref().map(|it| it.priority)) {
                second_best = Some(lesser);
            }
        }
        thought.choice = second_best.or(errand);
        if thought.choice.is_none() {
            self.plan_next_stretch(world, thought);
        }
    }

    /// Plans on toward the same bound goal, once the steps that were in mind have been taken.
    fn plan_next_stretch(&mut self, world: PublicWorld, thought: &mut Thought) {
        let ended = self.intention.as_ref().filter(|it| it.is_partial() && it.plan.is_empty());
        let Some(bound_goal) = ended.and_then(|intention| intention.bound_goal.clone()) else {
            return;
        };
        let goal = bound_goal.goal;
        let is_met = bound_goal.is_met(&self.view(world));
        let planned = (!is_met).then(|| {
            self.plan(world, (vec![bound_goal.clone()], false), Occasion::NextStretch, thought)
        });
        match (planned, &mut self.intention) {
            (Some(Planned::Found(Found { steps, extent, .. })), Some(intention)) => {
                (intention.plan, intention.extent) = (steps.into(), extent);
            }
            (Some(Planned::Thinking), _) => {}
            (planned, intention) => {
                let causes = intention.take().map(|it| it.causes).unwrap_or_default();
                match planned {
                    Some(Planned::Failed(failure)) => self.rest(world, failure, thought),
                    _ => {
                        self.rest_content(world, goal);
                        thought.achieved.push((bound_goal, causes));
                    }
                }
                let asked_for = std::mem::take(&mut thought.planning.searches);
                thought.earlier_searches.extend(asked_for);
                self.decide(world, thought);
            }
        }
    }

    /// The character's goals, most pressing first.
    fn ranked_goals(&mut self, world: PublicWorld, thought: &mut Thought) -> Vec<(Value, GoalId)> {
        let (view, searches) = (self.view(world), &thought.earlier_searches);
        let own = self.all_goals().filter(|&goal| Some(goal) != self.urged);
        // A task or a search that has been begun wins a tie.
        let is_begun = |goal| {
            self.networks.iter().any(|network| network.bound_goal.goal == goal)
                || searches.iter().any(|search| search.goal() == goal)
        };
        let own = own.map(|goal| {
            let (priority, work) = self.priority_with_work(world, &view, goal);
            thought.work += work;
            (priority.saturating_add(is_begun(goal).into()), goal)
        });
        let mut ranked = Vec::with_capacity(self.goals.len() + self.given.len() + 1);
        ranked.extend(own.chain(self.urged.map(|goal| (Value::MAX, goal))));
        // How long a search takes does not change the character's luck.
        match searches.is_empty() {
            true => self.stream.rank(&mut ranked),
            false => self.stream.clone().rank(&mut ranked),
        }
        if !self.given.is_empty() {
            let goals = &world.rules().goals;
            ranked.sort_by_key(|&(priority, goal)| Reverse((priority, goals[goal].specificity)));
        }
        ranked
    }

    /// Whether something should break off the step under way: a situated reaction, or a task that
    /// events have overtaken.
    pub(crate) fn distraction(&self, world: PublicWorld) -> Option<Distraction> {
        let (view, current) = (self.view(world), self.intention.as_ref());
        let in_hand =
            current.and_then(|it| it.bound_goal.as_ref()).map(|bound_goal| bound_goal.goal);
        let is_waiting_on =
            |goal| current.is_none() && self.networks.iter().any(|it| it.bound_goal.goal == goal);
        let is_pressing = |goal: GoalId| {
            let is_urgent = world.rules().goals[goal].interrupts
                && Some(goal) != in_hand
                && current.is_none_or(|current| self.priority(world, goal) > current.priority);
            is_urgent
                && self.is_free_to_try(goal, world.tick())
                && !is_waiting_on(goal)
                && !self.planning.is_searching_for(goal)
                && !self.bound_goals(world, goal).is_empty()
        };
        let is_subtask = current.is_some_and(|current| current.is_subtask);
        let mut networks =
            self.networks.iter().filter(|it| is_subtask && Some(it.bound_goal.goal) == in_hand);
        if networks.any(|network| network.is_overtaken(&view)) {
            return Some(Distraction::Sure);
        }
        let how = |goal| {
            if self.has_failed(goal) { Distraction::IfItHasAPlan } else { Distraction::Sure }
        };
        self.all_goals().filter(|&goal| is_pressing(goal)).map(how).max()
    }

    /// Notes that a goal has been achieved.
    pub(super) fn rest_content(&mut self, world: PublicWorld, goal: GoalId) {
        self.urged.take_if(|urged| *urged == goal);
        self.content.retain(|(other, until)| *other != goal && *until > world.tick());
        let (rules, now) = (world.rules(), world.tick());
        // With no target to keep up with, there is no call to stand through a cooldown.
        let is_row = rules.goals[goal].row.is_some();
        let action =
            rules.goals[goal].action.filter(|&it| is_row || rules.actions[it].at.is_none());
        let ready = action.and_then(|it| self.beliefs.ready_at(it, now)).unwrap_or(now);
        let until = now.saturating_add(rules.goals[goal].pause).max(ready);
        self.content.extend((until > now).then_some((goal, until)));
    }

    pub(crate) fn is_delegated(&self, goal: GoalId) -> bool {
        let sent_for = self.sent.as_ref().and_then(|sent| sent.rest.bound_goal.as_ref());
        self.entrusted.contains(&goal) || sent_for.is_some_and(|bound_goal| bound_goal.goal == goal)
    }

    /// When a goal that has been achieved may be taken up again, if that is still to come.
    pub(in crate::mind) fn pause_ends(&self, goal: GoalId, now: Tick) -> Option<Tick> {
        let pause = self.content.iter().find(|&&(other, until)| other == goal && until > now);
        pause.filter(|_| self.urged != Some(goal)).map(|&(_, until)| until)
    }

    /// Whether a goal had no plan at the last try.
    pub(in crate::mind) fn has_failed(&self, goal: GoalId) -> bool {
        self.resting.iter().any(|rest| rest.goal == goal)
    }

    /// The same, unless that try was only a moment ago.
    pub(in crate::mind) fn has_failed_a_while_ago(&self, world: PublicWorld, goal: GoalId) -> bool {
        let long_ago = world.tick().checked_sub(world.rules().clock.seconds(FIRST_REST));
        let is_old =
            |rest: &Rest| Some(rest.began(world)) <= long_ago || rest.until <= world.tick();
        self.resting.iter().any(|rest| rest.goal == goal && is_old(rest))
    }

    pub(in crate::mind) fn is_free_to_try(&self, goal: GoalId, now: Tick) -> bool {
        !self.is_delegated(goal)
            && self.pause_ends(goal, now).is_none()
            && !self.resting.iter().any(|rest| rest.goal == goal && rest.until > now)
    }

    /// Whether a resting goal is cheap to try, and something has become free since it failed.
    fn has_fresh_hope(&self, world: PublicWorld, goal: GoalId) -> bool {
        let is_outdated = |rest: &Rest| {
            !rest.budget_spent
                && rest.seconds <= LONGEST_REST
                && self.view(world).has_opened_since(rest.began(world))
        };
        self.resting.iter().any(|rest| rest.goal == goal && is_outdated(rest))
            && !self.is_delegated(goal)
            && self.pause_ends(goal, world.tick()).is_none()
    }

    /// A goal's priority. Where that reads its roles, it is that of the best way to fill them.
    pub(crate) fn priority(&self, world: PublicWorld, goal: GoalId) -> Value {
        self.priority_with_work(world, &self.view(world), goal).0
    }

    fn priority_with_work(
        &self,
        world: PublicWorld,
        view: &BeliefView,
        goal: GoalId,
    ) -> (Value, Work) {
        let rule = &world.rules().goals[goal];
        if !rule.is_ranked_by_role() {
            return (rule.priority.value(view, &[self.me.value(), 0]), 0);
        }
        let (bound_goals, omissions) = self.bound_goals_within(world, goal, 0);
        let tasks = self.networks.iter().map(|it| &it.bound_goal).filter(|it| it.goal == goal);
        let best = bound_goals.iter().chain(tasks).map(|it| priority_of(view, it)).max();
        (best.unwrap_or(Value::MIN), omissions.work)
    }

    /// The priority with which a plan for a goal would stand against others' reservations.
    pub(crate) fn urgency(&self, world: PublicWorld, bound_goal: &BoundGoal) -> Value {
        match self.urged == Some(bound_goal.goal) {
            true => Value::MAX,
            false if world.rules().has_reservations() => priority_of(&self.view(world), bound_goal),
            false => 0,
        }
    }

    /// The forms of a goal that the character wants and does not have, best first.
    pub(crate) fn bound_goals(&self, world: PublicWorld, goal: GoalId) -> Vec<BoundGoal> {
        self.bound_goals_within(world, goal, 0).0
    }

    /// The same from a casting of some width, with what it left out.
    pub(crate) fn bound_goals_within(
        &self,
        world: PublicWorld,
        goal: GoalId,
        width: u8,
    ) -> (Vec<BoundGoal>, Omissions) {
        let view = self.view(world);
        let rule = &view.rules().goals[goal];
        if self.urged != Some(goal) && self.given.iter().any(|given| given.goal == goal) {
            let given = self.given.iter().filter(|given| given.goal == goal);
            let bound_goals = given.flat_map(|given| self.bound_goals_from(world, given));
            return (
                bound_goals.filter(|bound_goal| !bound_goal.is_met(&view)).collect(),
                Omissions::default(),
            );
        }
        if let Some(bound_goal) =
            self.urged_binding.as_deref().filter(|it| it.goal == goal && self.urged == Some(goal))
        {
            return (
                Vec::from_iter((!bound_goal.is_met(&view)).then(|| bound_goal.clone())),
                Omissions::default(),
            );
        }
        let when = if self.urged == Some(goal) { &[][..] } else { &rule.when };
        let given = self.urged_roles.iter().filter(|_| self.urged == Some(goal));
        let given: Vec<_> = given.map(|(role, entity)| (role.as_str(), *entity)).collect();
        let start = [self.me.value(), 0];
        let urgency = match () {
            _ if self.urged == Some(goal) => Value::MAX,
            _ if rule.is_ranked_by_role() || !world.rules().reserves_roles => Value::MIN,
            _ => rule.priority.value(&view, &start),
        };
        let casting = Casting::new(view.with_urgency(urgency)).given(&given).widened(width);
        let mut casts = casting.casts_when(when, &rule.roles, &start);
        if rule.is_ranked_by_role() {
            casts.sort_by_cached_key(|cast| Reverse(rule.priority.value(&view, cast)));
        }
        let bound_goals = casts.into_iter().map(|cast| BoundGoal::adopt(goal, cast, &view));
        (bound_goals.filter(|bound_goal| !bound_goal.is_met(&view)).collect(), casting.omissions())
    }

    /// Gives whether the character is now occupied with the goal, if only in thought.
    fn try_goal(
        &mut self,
        world: PublicWorld,
        (priority, goal): (Value, GoalId),
        thought: &mut Thought,
    ) -> bool {
        if self.planner_for(world.rules(), goal) == Planner::Htn {
            match self.work_on_task(world, (priority, goal), thought) {
                Ok(true) => return true,
                Ok(false) => self.forget(goal),
                Err(bound_goal) => {
                    self.rest(
                        world,
                        Failure { bound_goal, gave_up: false, was_deep: true, worth: 0 },
                        thought,
                    );
                }
            }
            return false;
        }
        let (bound_goals, omissions) = self.bound_goals_within(world, goal, 0);
        thought.work += omissions.work;
        if bound_goals.is_empty() {
            self.forget(goal);
            return false;
        }
        let occasion = if self.has_failed(goal) { Occasion::Retry } else { Occasion::NewGoal };
        match self.plan(world, (bound_goals, omissions.has_more), occasion, thought) {
            Planned::Found(Found { bound_goal, steps, extent }) => {
                // Roles are left open, since whoever fills one may be the cause of the setback.
                if self.urged == Some(goal) && world.rules().goals[goal].roles.is_empty() {
                    self.urged_binding = Some(Box::new(bound_goal.clone()));
                }
                let is_own =
                    self.urged != Some(goal) && world.rules().goals[goal].is_ranked_by_role();
                let priority =
                    if is_own { priority_of(&self.view(world), &bound_goal) } else { priority };
                thought.choice =
                    Some(Intention { extent, ..Intention::new(Some(bound_goal), steps, priority) });
                self.resting.retain(|rest| rest.goal != goal);
                return true;
            }
            Planned::Thinking if thought.is_waiting => return true,
            Planned::Thinking => {}
            Planned::Failed(failure) => self.rest(world, failure, thought),
        }
        // A goal that leads nowhere does not use up the turn of a simple one below it.
        thought.leave_room_for_a_simple_goal();
        false
    }

    /// Begins or carries on a goal's task. Gives whether the character is now occupied with it,
    /// or else the bound goal, if every method has failed.
    fn work_on_task(
        &mut self,
        world: PublicWorld,
        (priority, goal): (Value, GoalId),
        thought: &mut Thought,
    ) -> Result<bool, BoundGoal> {
        let under_way = self.networks.iter().position(|network| network.bound_goal.goal == goal);
        let under_way = under_way.map(|index| self.networks.remove(index));
        let begin = || {
            let bound_goal = self.bound_goals(world, goal).into_iter().next()?;
            Some(Network::begin(bound_goal, world.rules().goals[goal].task?, &self.view(world)))
        };
        let Some(mut network) = under_way.or_else(begin) else { return Ok(false) };
        let is_met = network.bound_goal.is_met(&self.view(world));
        match if is_met { Progress::Done } else { network.advance(self, world, thought) } {
            Progress::Failed(_) => return Err(network.bound_goal),
            // A task that was done before it began is no achievement.
            Progress::Done => {
                thought.achieved.extend(
                    (!network.causes.is_empty()).then_some((network.bound_goal, network.causes)),
                );
                return Ok(false);
            }
            Progress::Waiting => {}
            Progress::Next(bound_actions) => {
                let intention =
                    Intention::new(Some(network.bound_goal.clone()), bound_actions, priority);
                thought.choice = Some(Intention {
                    is_subtask: true,
                    is_committed: true,
                    causes: network.causes.clone(),
                    ..intention
                });
            }
        }
        self.networks.push(network);
        Ok(true)
    }

    /// The task that an intention is part of.
    pub(in crate::mind) fn network_of(&mut self, intention: &Intention) -> Option<&mut Network> {
        let goal = intention.bound_goal.as_ref().filter(|_| intention.is_subtask)?.goal;
        self.networks.iter_mut().find(|network| network.bound_goal.goal == goal)
    }

    /// Notes that a goal is not wanted.
    fn forget(&mut self, goal: GoalId) {
        self.resting.retain(|rest| rest.goal != goal);
        self.urged.take_if(|urged| *urged == goal);
    }

    /// Leaves a goal with no plan alone for a while.
    fn rest(&mut self, world: PublicWorld, failure: Failure, thought: &mut Thought) {
        let Failure { bound_goal, gave_up, was_deep, worth } = failure;
        let is_dear = worth > DEAR_TRY;
        let earlier = self.resting.iter().position(|rest| rest.goal == bound_goal.goal);
        let earlier = earlier.map(|index| self.resting.remove(index));
        // Deep searches have a pace of their own, and between them the last one's verdict stands.
        let budget_spent =
            earlier.as_ref().filter(|_| !was_deep).map_or(gave_up, |it| it.budget_spent);
        let last = earlier.as_ref().map_or(FIRST_REST / 2, |rest| rest.seconds);
        let longest = worth.clamp(LONGEST_REST, LONGEST_DEAR_REST);
        // A later deep try says little of what the next, which is shallow, will cost.
        let is_next_dear = is_dear && !(was_deep && earlier.is_some());
        let seconds = last.saturating_mul(if is_next_dear { 8 } else { 2 }).min(longest);
        let until = world.tick() + world.rules().clock.seconds(seconds);
        let opening =
            (!budget_spent && !is_dear).then(|| self.next_opening(world, bound_goal.goal, until));
        let until = opening.flatten().unwrap_or(until);
        self.resting.push(Rest { goal: bound_goal.goal, budget_spent, seconds, until });
        if earlier.is_none() {
            thought.stuck.push((bound_goal, budget_spent));
        }
    }
}

pub(crate) fn priority_of(view: &BeliefView, bound_goal: &BoundGoal) -> Value {
    view.rules().goals[bound_goal.goal].priority.value(view, &bound_goal.slots)
}
