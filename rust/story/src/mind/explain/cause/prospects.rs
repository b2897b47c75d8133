//! Whether a goal could ever be met, with all the help that might come.

use rustc_hash::FxHashMap;

use super::Help;
use super::graph::{Graph, MET, NodeId, Point};
use super::needs::{self, Need};
use crate::mind::PublicWorld;
use crate::mind::{BoundGoal, Mind};
use crate::rules::{Expr, Id, PATRON, Planner, TaskId, Work};

/// Deeper tasks are taken to be doable.
const MOST_DEPTH: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Prospect {
    /// Something is in its way for good.
    Hopeless,
    /// Nothing is plainly in its way, and nobody else has any bearing on it.
    OnItsOwn,
    /// Time, the game or other characters may bear on it.
    Open,
}

impl Mind {
    /// Unless it is thorough, it stops once the goal is met, and calls that open.
    pub(crate) fn prospect(
        &self,
        world: PublicWorld,
        bound_goal: &BoundGoal,
        help: &Help,
        is_thorough: bool,
    ) -> Prospect {
        let goal = &world.rules().goals[bound_goal.goal];
        let mut graph = Graph::new(self, world, &help.makers, Some(help));
        let is_task = self.planner_for(world.rules(), bound_goal.goal) == Planner::Htn;
        let root = match goal.task.filter(|_| is_task) {
            Some(task) => graph.task(task, 0, &mut FxHashMap::default()),
            None => graph.bound_goal(bound_goal),
        };
        let wanted = graph.without_roles(&goal.when);
        let is_open = |graph: &Graph| graph.was_helped || !is_thorough;
        let is_settled = |graph: &Graph| graph.nodes[root].is_met && is_open(graph);
        while !is_settled(&graph) && graph.advance() {}
        match graph.nodes[root].is_met {
            _ if graph.is_cut_short() => Prospect::Open,
            // A goal that is never wanted stalls nobody.
            false if graph.nodes[wanted].is_met => Prospect::Hopeless,
            true if wanted == MET && !is_open(&graph) && !is_task => Prospect::OnItsOwn,
            _ => Prospect::Open,
        }
    }
}

impl Graph<'_> {
    /// That all the actions of some method could be done, with some cast and in some order.
    fn task(&mut self, id: TaskId, depth: usize, known: &mut FxHashMap<usize, NodeId>) -> NodeId {
        let task = &self.view.rulebook().tasks[id];
        if depth == MOST_DEPTH {
            return MET;
        }
        if let Some(&node) = known.get(&id.index()) {
            return node;
        }
        let node = self.add(Point::Any, Vec::new());
        known.insert(id.index(), node);
        if let Some(done) = &task.done {
            let done = self.without_roles(std::slice::from_ref(done));
            self.attach(node, done);
        }
        for method in &task.methods {
            let mut all = vec![self.without_roles(&method.when)];
            all.extend(method.subtasks.iter().map(|subtask| match subtask.work {
                Work::Action(action) => self.doing(action, &[]),
                Work::Task(task) => self.task(task, depth + 1, known),
                Work::Goal(_) => MET,
            }));
            let method = self.add(Point::All, all);
            self.attach(node, method);
        }
        node
    }

    /// Those of some conditions that read no role.
    fn without_roles(&mut self, conditions: &[Expr]) -> NodeId {
        let slots = [self.view.me.value(), 0];
        let plain = conditions.iter().filter(|it| it.last_slot() <= Some(PATRON));
        let all =
            self.require(plain.flat_map(|it| needs::parts(Need::Unsaid, it, &slots)).collect());
        if all.is_empty() { MET } else { self.add(Point::All, all) }
    }
}
