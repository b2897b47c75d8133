//! The search for a plan for one goal, which may take many ticks. It tries each form of the goal,
//! with a few candidates for each role at first and then with more.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use wagtongue_plan::{Answer, NODE, Work};

use super::grounding::{Brief, Grounded, Grounding};
use super::solving::{Frozen, Solving};
use crate::mind::PublicWorld;
use crate::mind::planning::casting::WIDEST;
use crate::mind::{BoundGoal, Mind, Thought};
use crate::rules::{GoalId, Planner, Tick, Value};
use crate::world::BoundAction;

/// Grounding one task may take this many times the work that its search may.
const GROUNDING_ALLOWANCE: Work = 8;
/// A failed search that took less than this is not worth remembering.
const WORTH_REMEMBERING: Work = 16 * NODE;
const MOST_REMEMBERED: usize = 8;
/// With more actions than this in a widened task, the slow searches seldom get anywhere.
const FEW_DEEDS: usize = 48;

/// The steps that a search found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Found {
    pub bound_goal: BoundGoal,
    pub steps: Vec<BoundAction>,
    pub extent: Extent,
}

/// How far some steps go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Extent {
    Whole,
    /// They begin a longer plan.
    Start,
    /// They get nearer to a goal for which no whole plan was found.
    Nearer,
}

/// A task that had no plan, by its fingerprint.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Futile {
    task: u64,
    slow_nodes: u32,
    gave_up: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Phase {
    Grounding(Box<Grounding>),
    Solving(Box<Solving>),
    Found(Found),
    Failed,
}

/// How far a search may go.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Scope {
    pub may_send: bool,
    /// Whether it will wait its turn at what others have reserved, as a task does.
    pub may_queue: bool,
    /// Whether it may widen.
    pub is_deep: bool,
    /// What the slow searches may expand, once it is as wide as it gets.
    pub slow_nodes: u32,
    /// Whether the goal has more forms than it was given.
    pub has_more_bindings: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Search {
    /// The form of the goal that is the best to have.
    pub first: BoundGoal,
    /// The forms still to try. The front one is in hand.
    bound_goals: VecDeque<BoundGoal>,
    /// Those that have failed at every width.
    tried: Vec<BoundGoal>,
    binding_width: u8,
    pub scope: Scope,
    width: u8,
    has_more: bool,
    /// Whether this is the last resort: the slow searches over few candidates.
    is_narrow_again: bool,
    /// Whether the task of few candidates may yet have a plan.
    is_narrow_open: bool,
    phase: Phase,
    /// Steps to fall back on if no form of the goal has a whole plan.
    nearer: Option<Found>,
    /// Whether a plan may exist among all that has failed.
    pub gave_up: bool,
    pub futile: Vec<Futile>,
    /// The most candidates that have suited the roles in any try. More are worth a deep search,
    /// unless it was not for want of them that the goal failed.
    pub most_suitable: Option<usize>,
    pub began: Tick,
    /// When the character stops standing about for the answer.
    pub waits_until: Tick,
    pub spent: Work,
    /// The part of that which went on the first few candidates.
    pub spent_narrowly: Work,
}

impl Search {
    /// There must be at least one bound goal.
    pub fn new(bound_goals: Vec<BoundGoal>, scope: Scope, began: Tick, waits_until: Tick) -> Self {
        Self {
            first: bound_goals[0].clone(),
            bound_goals: bound_goals.into(),
            tried: Vec::new(),
            binding_width: 0,
            scope,
            width: 0,
            has_more: false,
            is_narrow_again: false,
            is_narrow_open: false,
            phase: Phase::Grounding(Box::default()),
            nearer: None,
            gave_up: false,
            futile: Vec::new(),
            most_suitable: Some(0),
            began,
            waits_until,
            spent: 0,
            spent_narrowly: 0,
        }
    }

    pub fn goal(&self) -> GoalId {
        self.first.goal
    }

    /// Whether its first few candidates have failed.
    pub fn is_wide(&self) -> bool {
        self.width > 0 || self.binding_width > 0 || self.is_narrow_again
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Found(_) | Phase::Failed)
    }

    /// Whether it has a plan, even if it is looking for a better.
    pub fn has_plan(&self) -> bool {
        match &self.phase {
            Phase::Solving(solving) => solving.has_plan == Some(true),
            phase => matches!(phase, Phase::Found(_)),
        }
    }

    pub fn take_found(&mut self) -> Option<Found> {
        match std::mem::replace(&mut self.phase, Phase::Failed) {
            Phase::Found(found) => Some(found),
            _ => None,
        }
    }

    /// Makes do with the answer of the quick searches, if they have one, and uses no others.
    pub fn hurry(&mut self, mind: &Mind, world: PublicWorld, thought: &mut Thought) {
        if let Phase::Solving(solving) = &mut self.phase
            && solving.has_plan.is_some()
        {
            let answer = solving.settle();
            thought.nodes += solving.spent / NODE;
            (solving.slow_nodes, self.scope.slow_nodes) = (0, 0);
            self.conclude(answer, mind, world, thought);
        }
    }

    /// Whether one that was read from a save can go on.
    pub fn is_sound(&self) -> bool {
        let has_room = |spent: Work| spent < 1 << 48;
        let is_sound = match &self.phase {
            Phase::Grounding(grounding) => has_room(grounding.spent) && grounding.is_sound(),
            Phase::Solving(solving) => has_room(solving.spent) && solving.frozen.is_sound(),
            Phase::Found(_) | Phase::Failed => true,
        };
        is_sound && self.width.max(self.binding_width) <= WIDEST
    }

    /// Goes on until it is over, or the thought's share is spent.
    pub fn advance(&mut self, mind: &Mind, world: PublicWorld, thought: &mut Thought) {
        let (before, first_width) = (thought.work, self.width);
        // Others are waiting too, so the slow searches are left for later tries.
        if self.began < self.waits_until && self.waits_until <= world.tick() {
            self.scope.slow_nodes = 0;
            self.hurry(mind, world, thought);
        }
        while !self.is_over() && thought.room() > 0 {
            let (was_wide, so_far) = (self.is_wide(), thought.work);
            match self.phase {
                _ if thought.is_rushed && self.is_wide() => break,
                // Grounding three tasks in a row makes a longer tick than its work suggests.
                _ if self.width > first_width + 1 && thought.is_part_of_a_tick() => break,
                Phase::Grounding(_) => self.ground(mind, world, thought),
                _ => self.solve(mind, world, thought),
            }
            let narrowly = if was_wide { 0 } else { thought.work - so_far };
            self.spent_narrowly = self.spent_narrowly.saturating_add(narrowly);
        }
        self.spent = self.spent.saturating_add(thought.work - before);
    }

    fn ground(&mut self, mind: &Mind, world: PublicWorld, thought: &mut Thought) {
        let (Phase::Grounding(grounding), Some(bound_goal)) =
            (&mut self.phase, self.bound_goals.front())
        else {
            return self.phase = Phase::Failed;
        };
        let uses_graph = mind.planner_for(world.rules(), bound_goal.goal) == Planner::Graphplan;
        let brief = Brief {
            bound_goal,
            abilities: &mind.actions,
            may_send: self.scope.may_send && !uses_graph,
            wants_every_route: uses_graph,
            width: self.width,
        };
        let (before, nodes) = (grounding.spent, thought.nodes_per_search);
        let most = (Work::from(nodes) * GROUNDING_ALLOWANCE).max(256) * NODE;
        let total = before.saturating_add(thought.room()).min(most);
        let urgency =
            if self.scope.may_queue { Value::MAX } else { mind.urgency(world, bound_goal) };
        let grounded = grounding.work_until(total, mind.view(world).with_urgency(urgency), brief);
        thought.work += grounding.spent - before;
        self.has_more = grounding.has_more;
        if self.width == 0 && self.most_suitable.is_some_and(|most| grounding.suitable > most) {
            (self.most_suitable, self.scope.is_deep) = (Some(grounding.suitable), true);
        }
        self.gave_up |= grounding.has_abroad;
        match grounded {
            None if grounding.spent < most => {}
            None => {
                self.has_more = false;
                self.fail(true, mind, world, thought);
            }
            Some(Grounded::Step(bound_action)) => {
                (thought.searches, thought.nodes) = (thought.searches + 1, thought.nodes + 1);
                let (bound_goal, steps) = (bound_goal.clone(), vec![bound_action]);
                self.phase = Phase::Found(Found { bound_goal, steps, extent: Extent::Whole });
            }
            Some(Grounded::Nothing) => {
                thought.searches += 1;
                self.fail(false, mind, world, thought);
            }
            Some(Grounded::Task(frozen)) => {
                let is_large = self.width > 0 && frozen.bound_actions.len() > FEW_DEEDS;
                let slow_nodes = match self.scope.slow_nodes {
                    _ if self.may_widen() => 0,
                    // They get their turn with the few candidates afterwards.
                    _ if is_large && self.is_narrow_open => 0,
                    all if is_large => all / 16,
                    all => all,
                };
                let task = (!self.futile.is_empty()).then(|| frozen.fingerprint());
                let is_same = |it: &&Futile| {
                    Some(it.task) == task && (it.slow_nodes >= slow_nodes || !it.gave_up)
                };
                match self.futile.iter().find(is_same) {
                    Some(known) => self.fail(known.gave_up, mind, world, thought),
                    None => {
                        let solving = Solving::new(frozen, nodes, slow_nodes, uses_graph);
                        self.phase = Phase::Solving(Box::new(solving));
                    }
                }
            }
        }
    }

    fn solve(&mut self, mind: &Mind, world: PublicWorld, thought: &mut Thought) {
        let Phase::Solving(solving) = &mut self.phase else { return };
        let before = solving.spent;
        let answer = solving.work_until(before.saturating_add(thought.room()));
        thought.work += solving.spent.saturating_sub(before);
        if let Some((answer, nodes)) = answer {
            thought.nodes += u64::from(nodes);
            self.conclude(answer, mind, world, thought);
        }
    }

    fn conclude(&mut self, answer: Answer, mind: &Mind, world: PublicWorld, thought: &mut Thought) {
        let Phase::Solving(solving) = &self.phase else { return };
        thought.searches += 1;
        match found(self.bound_goals.front(), &answer, &solving.frozen) {
            Some(found) if found.extent != Extent::Nearer => {
                return self.phase = Phase::Found(found);
            }
            Some(found) => _ = self.nearer.get_or_insert(found),
            None if solving.spent >= WORTH_REMEMBERING => {
                let (task, slow_nodes) = (solving.frozen.fingerprint(), solving.slow_nodes);
                self.futile.truncate(MOST_REMEMBERED - 1);
                self.futile
                    .insert(0, Futile { task, slow_nodes, gave_up: answer == Answer::GaveUp });
            }
            None => {}
        }
        self.fail(matches!(answer, Answer::GaveUp | Answer::Nearer(_)), mind, world, thought);
    }

    fn may_widen(&self) -> bool {
        self.scope.is_deep && self.has_more && self.width < WIDEST && !self.is_narrow_again
    }

    /// Moves on from a task that has no plan: to a wider one, to the next binding, or to the end.
    fn fail(&mut self, gave_up: bool, mind: &Mind, world: PublicWorld, thought: &mut Thought) {
        self.phase = Phase::Grounding(Box::default());
        if self.width == 0 {
            self.is_narrow_open = gave_up;
            self.most_suitable.take_if(|_| gave_up);
        }
        if self.may_widen() {
            return self.width += 1;
        }
        self.gave_up |= gave_up || self.has_more;
        // The slow searches may manage with few candidates what they could not with all.
        self.is_narrow_again = gave_up
            && self.is_narrow_open
            && self.width > 0
            && self.nearer.is_none()
            && self.scope.slow_nodes > 0;
        self.width = 0;
        if self.is_narrow_again {
            return;
        }
        self.tried.extend(self.bound_goals.pop_front());
        while self.bound_goals.is_empty() && self.scope.has_more_bindings {
            if !self.scope.is_deep || self.binding_width >= WIDEST || self.nearer.is_some() {
                self.gave_up = true;
                break;
            }
            self.binding_width += 1;
            let (bound_goals, omissions) =
                mind.bound_goals_within(world, self.goal(), self.binding_width);
            let rules = world.rules();
            let is_new = |bound_goal: &BoundGoal| {
                self.tried.iter().all(|it| !it.roles(rules).eq(bound_goal.roles(rules)))
            };
            thought.work += omissions.work + (bound_goals.len() * self.tried.len()) as Work / 4;
            self.bound_goals = bound_goals.into_iter().filter(is_new).collect();
            self.scope.has_more_bindings = omissions.has_more;
        }
        if self.bound_goals.is_empty() {
            self.phase = self.nearer.take().map_or(Phase::Failed, Phase::Found);
        }
    }
}

fn found(bound_goal: Option<&BoundGoal>, answer: &Answer, frozen: &Frozen) -> Option<Found> {
    let plan = answer.plan().filter(|plan| !plan.steps.is_empty())?;
    let steps = plan.steps.iter().map(|&step| frozen.bound_actions.get(step).cloned());
    let extent = match answer {
        Answer::Start(_) => Extent::Start,
        Answer::Nearer(_) => Extent::Nearer,
        _ => Extent::Whole,
    };
    Some(Found { bound_goal: bound_goal?.clone(), steps: steps.collect::<Option<_>>()?, extent })
}
