//! Working through a task network: depth first, left to right, a step at a time. A failure
//! backtracks from the world as it now is.

use serde::{Deserialize, Serialize};
use wagtongue_plan::NODE;

use crate::mind::PublicWorld;
use crate::mind::planning::{Extent, Occasion, Planned, bound_actions};
use crate::mind::{BeliefView, BoundGoal, Casting, Mind, Thought};
use crate::rules::{
    ActionId, Argument, Clause, EngineLine, EntityId, GoalId, Method, Phrase, Rules, Slots,
    Subtask, TaskId, Tick, Value, View, Work,
};
use crate::world::{BoundAction, Causes};

/// Above this depth, a loop's old laps are dropped.
const DEPTH_KEPT_WHOLE: usize = 32;
/// The moves through a network in one thought. The rest wait for the next.
const MOST_MOVES: usize = 1000;
/// How often a plan for a goal within a method is made afresh.
const MOST_REPLANS: usize = 4;
const WORK_OF_A_CAUSE: u64 = 32 * NODE;

/// A task under way. It outlasts interruptions.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Network {
    pub bound_goal: BoundGoal,
    pub causes: Causes,
    stack: Vec<Frame>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Frame {
    task: TaskId,
    slots: Slots,
    /// The methods that have been tried, each with its cast.
    tried: Vec<(usize, Slots)>,
    /// The positions in `tried` of those that a better method took over from. They did not fail,
    /// so they can be fallen back on.
    set_aside: Vec<usize>,
    /// The next subtask of the method last tried, while that method is alive.
    next: Option<usize>,
    repair: Repair,
}

/// What has been tried for the present subtask.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Repair {
    failed: Vec<Slots>,
    /// Whether the author allows a wait, in which case an action's `retry` does not apply.
    is_patient: bool,
    /// When it first could not be done.
    since: Option<Tick>,
    /// Until when the last failure is worth waiting out, whatever the author's patience.
    busy_until: Tick,
    /// For a goal, what was adopted, and how many plans have been made for it.
    bound_goal: Option<(BoundGoal, usize)>,
}

pub(crate) enum Progress {
    Next(Vec<BoundAction>),
    Waiting,
    Done,
    /// With the reason, unless an event has already given it.
    Failed(Option<Argument>),
}

/// A method that was given up.
#[derive(PartialEq)]
pub(crate) struct Dropped {
    pub goal: GoalId,
    pub label: Phrase,
    pub why: Option<Argument>,
    pub causes: Causes,
}

fn unmet(clause: &Clause, view: &BeliefView, slots: &[Value]) -> Argument {
    let plain = || EngineLine::WhyUnmet.with([Argument::Words(clause.source.clone())]);
    clause.otherwise.as_ref().map_or_else(plain, |otherwise| otherwise.fill(view, slots)).into()
}

impl Frame {
    fn is_like(&self, other: &Self) -> bool {
        (self.task, &self.slots) == (other.task, &other.slots)
    }

    fn method<'r>(&self, view: &BeliefView<'r>) -> Option<(&'r Method, &Slots, usize)> {
        let (index, slots) = self.tried.last()?;
        Some((&view.rulebook().tasks[self.task].methods[*index], slots, self.next?))
    }

    fn is_done(&self, view: &BeliefView) -> bool {
        view.rules().tasks[self.task]
            .done
            .as_ref()
            .is_some_and(|done| done.holds(view, &self.slots))
    }

    fn has_lapsed(&self, view: &BeliefView) -> bool {
        self.method(view).is_some_and(|(method, slots, _)| {
            method.lasts.as_ref().is_some_and(|lasts| !lasts.expr.holds(view, slots))
        })
    }

    /// The task's methods by position, best first. Ties go to the one written first.
    fn ranked_methods(&self, view: &BeliefView) -> Vec<usize> {
        let methods = &view.rules().tasks[self.task].methods;
        let mut ranked: Vec<_> = (0..methods.len()).collect();
        ranked.sort_by_cached_key(|&index| {
            std::cmp::Reverse(methods[index].rank.value(view, &self.slots))
        });
        ranked
    }

    /// The ways in which a method could begin now, best first.
    fn options(&self, index: usize, view: &BeliefView) -> Vec<(usize, Slots)> {
        let method = &view.rules().tasks[self.task].methods[index];
        let casts = Casting::new(*view).casts_when(&method.when, &method.roles, &self.slots);
        let would_last =
            |cast: &Slots| method.lasts.as_ref().is_none_or(|it| it.expr.holds(view, cast));
        casts.into_iter().filter(would_last).map(|cast| (index, cast)).collect()
    }

    /// Takes up the best method that has not failed.
    fn choose_method(&mut self, view: &BeliefView) -> bool {
        let is_open = |option: &(usize, Slots)| {
            let last_try = self.tried.iter().rposition(|tried| tried == option);
            last_try.is_none_or(|position| self.set_aside.contains(&position))
        };
        let ranked = self.ranked_methods(view).into_iter();
        let chosen = ranked.flat_map(|index| self.options(index, view)).find(is_open);
        self.next = chosen.is_some().then_some(0);
        self.tried.extend(chosen);
        self.next.is_some()
    }

    /// A method that interrupts, outranks the one under way and could begin. Only one that has
    /// never been tried counts, so two cannot take turns.
    fn better_method(&self, view: &BeliefView) -> Option<(usize, Slots)> {
        let methods = &view.rules().tasks[self.task].methods;
        if self.next.is_none() || !methods.iter().any(|method| method.interrupts) {
            return None;
        }
        let running = self.tried.last()?.0;
        let better = self.ranked_methods(view).into_iter().take_while(|&index| index != running);
        better
            .filter(|&index| methods[index].interrupts)
            .flat_map(|index| self.options(index, view))
            .find(|option| !self.tried.contains(option))
    }

    fn label(&self, (index, slots): &(usize, Slots), view: &BeliefView) -> Phrase {
        view.rules().tasks[self.task].methods[*index].label.fill(view, slots)
    }

    /// The method under way, and any that it took over from.
    fn account(&self, view: &BeliefView) -> Option<Phrase> {
        let (running, earlier) = self.tried.split_last().filter(|_| self.next.is_some())?;
        let label = self.label(running, view);
        Some(match earlier.last().filter(|_| self.set_aside.contains(&(earlier.len() - 1))) {
            Some(other) => {
                EngineLine::InsteadOf.with([label.into(), self.label(other, view).into()])
            }
            None => label,
        })
    }
}

impl Network {
    pub(crate) fn begin(bound_goal: BoundGoal, task: TaskId, view: &BeliefView) -> Self {
        let roles: Vec<_> = bound_goal.roles(view.rules()).collect();
        let stack = Self::frame(task, &roles, view).into_iter().collect();
        Self { bound_goal, causes: Causes::new(), stack }
    }

    fn frame(task: TaskId, given: &[(&str, EntityId)], view: &BeliefView) -> Option<Frame> {
        let casts = Casting::new(*view)
            .given(given)
            .casts(&view.rules().tasks[task].roles, &[view.me.value(), 0]);
        Some(Frame {
            task,
            slots: casts.into_iter().next()?,
            tried: Vec::new(),
            set_aside: Vec::new(),
            next: None,
            repair: Repair::default(),
        })
    }

    /// Whether a network from a save names only methods that exist, each with its whole cast.
    pub(crate) fn suits(&self, rules: &Rules) -> bool {
        self.stack.iter().all(|frame| {
            frame.tried.iter().all(|(index, slots)| {
                let method = rules.tasks[frame.task].methods.get(*index);
                method.is_some_and(|method| slots.len() == frame.slots.len() + method.roles.len())
            })
        })
    }

    /// Whether some task has been done by other means, or some method has stopped being valid or
    /// should give way to a better one.
    pub fn is_overtaken(&self, view: &BeliefView) -> bool {
        self.stack.iter().any(|frame| {
            frame.is_done(view) || frame.has_lapsed(view) || frame.better_method(view).is_some()
        })
    }

    /// The labels of the methods under way, outermost first.
    pub fn methods(&self, view: &BeliefView) -> Vec<Phrase> {
        self.stack.iter().filter_map(|frame| frame.account(view)).collect()
    }

    /// The steps that were last handed out have all succeeded.
    pub fn succeed(&mut self) {
        if self.stack.last().is_some_and(|frame| frame.repair.bound_goal.is_none()) {
            self.move_on();
        }
    }

    /// The steps that were last handed out will not be taken, through no fault of theirs.
    pub fn take_back_steps(&mut self) {
        if let Some((_, plans)) = self.stack.last_mut().and_then(|it| it.repair.bound_goal.as_mut())
        {
            *plans = plans.saturating_sub(1);
        }
    }

    /// A step has failed. The subtask is tried with something else, or waited for.
    pub fn fail(&mut self, bound_action: &BoundAction, busy_until: Tick) {
        if let Some(Frame { repair, .. }) = self.stack.last_mut() {
            repair.failed.push(bound_action.slots.clone());
            repair.busy_until = busy_until;
        }
    }

    pub fn is_patient(&self) -> bool {
        self.stack.last().is_some_and(|frame| frame.repair.is_patient)
    }

    fn move_on(&mut self) {
        if let Some(frame) = self.stack.last_mut() {
            (frame.next, frame.repair) = (frame.next.map(|next| next + 1), Repair::default());
        }
    }

    fn drop_method(&mut self, view: &BeliefView, why: Option<Argument>, thought: &mut Thought) {
        let Some(frame) = self.stack.last_mut() else { return };
        let label = frame.method(view).map(|(method, slots, _)| method.label.fill(view, slots));
        // A task that recurs would otherwise be given up once for each level.
        let is_news =
            |label: &Phrase| thought.dropped.iter().all(|earlier| earlier.label != *label);
        let dropped = label.filter(is_news).map(|label| Dropped {
            goal: self.bound_goal.goal,
            label,
            why,
            causes: self.causes.clone(),
        });
        thought.dropped.extend(dropped);
        (frame.next, frame.repair) = (None, Repair::default());
    }

    /// Has a better method take over in the outermost task that has one. Returns whether any did.
    fn change_method(&mut self, view: &BeliefView, thought: &mut Thought) -> bool {
        let mut levels = self.stack.iter().enumerate();
        let found = levels.find_map(|(level, frame)| Some((level, frame.better_method(view)?)));
        let Some((level, better)) = found else { return false };
        self.stack.truncate(level + 1);
        let why = EngineLine::WhyBetterWay.with([self.stack[level].label(&better, view).into()]);
        self.drop_method(view, Some(why.into()), thought);
        let frame = &mut self.stack[level];
        frame.set_aside.push(frame.tried.len() - 1);
        frame.tried.push(better);
        frame.next = Some(0);
        true
    }

    /// Finds the next steps.
    pub(crate) fn advance(
        &mut self,
        mind: &Mind,
        world: PublicWorld,
        thought: &mut Thought,
    ) -> Progress {
        let view = &mind.view(world);
        let (mut has_succeeded, mut fresh) = (false, self.stack.len());
        for moves in 0.. {
            if moves == MOST_MOVES && !self.stack.is_empty() {
                return Progress::Waiting;
            }
            fresh = fresh.min(self.stack.len());
            if let Some(level) =
                self.stack.iter().position(|frame| frame.is_done(view) || frame.has_lapsed(view))
            {
                self.stack.truncate(level + 1);
            }
            let Some(frame) = self.stack.last_mut() else { break };
            let has_condition = view.rules().tasks[frame.task].done.is_some();
            let current = frame
                .method(view)
                .map(|(method, slots, next)| (method.subtasks.get(next), slots.clone()));
            has_succeeded =
                frame.is_done(view) || (!has_condition && matches!(current, Some((None, _))));
            match current {
                _ if has_succeeded => {
                    self.stack.pop();
                    self.move_on();
                }
                None if frame.choose_method(view) => {}
                None => {
                    self.stack.pop();
                    self.drop_method(view, None, thought);
                }
                Some((Some(subtask), slots)) if !frame.has_lapsed(view) => {
                    match self.attempt((subtask, &slots), fresh, mind, world, thought) {
                        Some(Progress::Failed(why)) => self.drop_method(view, why, thought),
                        Some(Progress::Done) => self.move_on(),
                        // Only now is it certain that the method under way has more to do.
                        Some(_) if self.change_method(view, thought) => {}
                        Some(progress) => return progress,
                        None => {}
                    }
                }
                Some((_, slots)) => {
                    let lapsed = frame
                        .method(view)
                        .and_then(|(method, ..)| method.lasts.as_ref())
                        .filter(|_| frame.has_lapsed(view));
                    let why = lapsed.map_or(
                        Argument::Words("its steps did not finish the task".into()),
                        |lasts| unmet(lasts, view, &slots),
                    );
                    self.drop_method(view, Some(why), thought);
                }
            }
        }
        if has_succeeded && self.stack.is_empty() { Progress::Done } else { Progress::Failed(None) }
    }

    /// A task that ends by doing itself again is a loop, whose old laps need not be kept for ever.
    fn drop_lap(&mut self, again: &Frame, view: &BeliefView) {
        let is_ending = |frame: &&Frame| {
            frame.method(view).is_some_and(|(method, _, next)| next + 1 == method.subtasks.len())
        };
        let mut ending = self.stack.iter().skip(DEPTH_KEPT_WHOLE).rev().take_while(is_ending);
        if let Some(above) = ending.position(|frame| frame.is_like(again)) {
            self.stack.truncate(self.stack.len() - above - 1);
        }
    }

    /// What comes of a subtask, or nothing if it is a task, which is now on the stack. The
    /// frames from `fresh` on have been begun since the last step.
    fn attempt(
        &mut self,
        (subtask, slots): (&Subtask, &[Value]),
        fresh: usize,
        mind: &Mind,
        world: PublicWorld,
        thought: &mut Thought,
    ) -> Option<Progress> {
        let view = &mind.view(world);
        let given: Vec<_> = subtask
            .given
            .iter()
            .map(|(name, expr)| (name.as_str(), expr.entity(view, slots)))
            .collect();
        let repair = &mut self.stack.last_mut()?.repair;
        repair.is_patient = subtask.patience > 0;
        let failed = |why: String| Progress::Failed(Some(Argument::Words(why)));
        Some(match subtask.work {
            Work::Task(task) => match Self::frame(task, &given, view) {
                Some(frame) if self.stack.iter().skip(fresh).any(|it| it.is_like(&frame)) => {
                    let name = view.rules().tasks.name(task);
                    failed(format!("`{name}` comes back to itself without taking a step"))
                }
                Some(frame) => {
                    self.drop_lap(&frame, view);
                    self.stack.push(frame);
                    return None;
                }
                None => failed(format!(
                    "nobody and nothing suits the roles of `{}`",
                    view.rules().tasks.name(task)
                )),
            },
            Work::Action(action) => {
                repair.next_try(mind.ways_to(view, action, &given), subtask.patience, view.tick())
            }
            Work::Goal(goal) => {
                let adopt = || {
                    let casts = Casting::new(*view)
                        .given(&given)
                        .casts(&view.rules().goals[goal].roles, &[view.me.value(), 0]);
                    casts.into_iter().next().map(|cast| (BoundGoal::adopt(goal, cast, view), 0))
                };
                repair.bound_goal = repair.bound_goal.take().or_else(adopt);
                let Some((bound_goal, plans)) = &mut repair.bound_goal else {
                    return Some(failed(format!(
                        "nobody and nothing suits the roles of `{}`",
                        view.rules().goals.name(goal)
                    )));
                };
                if bound_goal.is_met(view)
                    || (*plans > repair.failed.len() && bound_goal.holds(view))
                {
                    return Some(Progress::Done);
                }
                let occasion = Occasion::Subtask { is_retry: repair.since.is_some() };
                let plan =
                    || mind.plan(world, (vec![bound_goal.clone()], false), occasion, thought);
                match (*plans < MOST_REPLANS).then(plan) {
                    Some(Planned::Found(found)) => {
                        *plans += usize::from(found.extent == Extent::Whole);
                        Progress::Next(found.steps)
                    }
                    Some(Planned::Thinking) => Progress::Waiting,
                    _ => {
                        let bound_goal = bound_goal.clone();
                        match repair.may_wait(subtask.patience, view.tick()) {
                            true => Progress::Waiting,
                            false => {
                                thought.work += WORK_OF_A_CAUSE;
                                failed(mind.why_no_plan(world, &bound_goal).text)
                            }
                        }
                    }
                }
            }
        })
    }
}

impl Repair {
    fn may_wait(&mut self, patience: Tick, now: Tick) -> bool {
        now < self.since.get_or_insert(now).saturating_add(patience).max(self.busy_until)
    }

    /// Another way of doing an action, or else a wait for one that failed, or else failure.
    fn next_try(
        &mut self,
        ways: Result<Vec<BoundAction>, Argument>,
        patience: Tick,
        now: Tick,
    ) -> Progress {
        if let Some(fresh) =
            ways.iter().flatten().find(|bound_action| !self.failed.contains(&bound_action.slots))
        {
            return Progress::Next(vec![fresh.clone()]);
        }
        match (self.may_wait(patience, now), ways) {
            (may_wait, Ok(mut again)) if may_wait || self.busy_until > 0 => {
                Progress::Next(vec![again.swap_remove(0)])
            }
            (true, _) => Progress::Waiting,
            (false, ways) => Progress::Failed(ways.err().filter(|_| self.failed.is_empty())),
        }
    }
}

impl Mind {
    /// The ways in which the character believes that it could do an action now, best first, or why
    /// there are none.
    fn ways_to(
        &self,
        view: &BeliefView,
        id: ActionId,
        given: &[(&str, EntityId)],
    ) -> Result<Vec<BoundAction>, Argument> {
        let (name, action) = (view.rules().actions.name(id), &view.rules().actions[id]);
        if !id.is_built_in() && !self.actions.contains(&id) {
            return Err(Argument::Words(format!("`{name}` is not one of its actions")));
        }
        if let Some(gate) = [&action.gates, &action.gates_in_person]
            .into_iter()
            .find_map(|gates| view.shut_gate(gates, [self.me; 2]))
        {
            return Err(unmet(gate, view, &[]));
        }
        let mut why = None;
        let casting = Casting::new(view.with_urgency(Value::MAX)).of_action(id).given(given);
        let mut bound_actions = bound_actions(id, &casting, *view);
        bound_actions.retain(|bound_action| {
            let need = action.needs.iter().find(|need| !need.expr.holds(view, &bound_action.slots));
            why = why.take().or_else(|| need.map(|need| unmet(need, view, &bound_action.slots)));
            need.is_none()
        });
        let nothing_suits =
            || Argument::Words(format!("nobody and nothing suits the roles of `{name}`"));
        if bound_actions.is_empty() {
            Err(why.unwrap_or_else(nothing_suits))
        } else {
            Ok(bound_actions)
        }
    }
}
