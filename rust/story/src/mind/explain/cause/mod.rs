//! Finds the root cause of a goal's having no plan.
//!
//! It works back from what the goal wants, through the steps that could bring that about, to what
//! those need. Steps are taken never to undo each other, so each is looked at once, and what still
//! cannot be had is truly in the way. All of it is read through the character's own view.

mod casts;
mod chain;
mod clashes;
mod conditions;
mod graph;
mod help;
mod makers;
mod methods;
mod needs;
mod prospects;
mod reach;
mod steps;
mod suppliers;
mod wording;

pub(crate) use help::Help;
pub(crate) use prospects::Prospect;

use self::graph::Graph;
use self::makers::Makers;
use crate::mind::PublicWorld;
use crate::mind::{BoundGoal, Casting, Mind, Thought};
use crate::rules::{ActionId, Fact, GoalId, Planner};

/// The nodes in which to find out whether a failure is out of date.
const QUICK_TRY: u32 = 64;

/// Why a goal has no plan.
#[derive(Default)]
pub(crate) struct Cause {
    pub text: String,
    /// The facts that are to blame.
    pub facts: Vec<Fact>,
    /// How many actions lie between the goal and the cause.
    pub depth: usize,
    /// The text in parts, each with the action that it is about. Not every cause has any.
    pub chain: Vec<(Option<ActionId>, String)>,
}

impl From<&str> for Cause {
    fn from(text: &str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

impl Mind {
    /// What stands in the way of a goal for which no plan was found.
    pub(crate) fn why_stuck(&self, world: PublicWorld, goal: GoalId) -> String {
        // A task goes on after its goal's `<when>` has stopped holding.
        let unwanted = || {
            let (view, roles) = (self.view(world), &world.rules().goals[goal].roles);
            let cast = Casting::new(view).casts(roles, &[self.me.value(), 0]).into_iter().next();
            Some(BoundGoal::adopt(goal, cast?, &view))
        };
        match self.bound_goals(world, goal).into_iter().next().or_else(unwanted) {
            Some(bound_goal) => self.cause(world, &bound_goal).text,
            None => "nobody and nothing suits its roles any more".into(),
        }
    }

    pub(crate) fn cause(&self, world: PublicWorld, bound_goal: &BoundGoal) -> Cause {
        let rules = world.rules();
        let is_task = self.planner_for(rules, bound_goal.goal) == Planner::Htn;
        match rules.goals[bound_goal.goal].task.filter(|_| is_task) {
            Some(task) => methods::why_all_failed(self, world, bound_goal, task),
            None => self.why_no_plan(world, bound_goal),
        }
    }

    /// The same for a search, whatever task the goal has.
    pub(crate) fn why_no_plan(&self, world: PublicWorld, bound_goal: &BoundGoal) -> Cause {
        let gave_up =
            self.resting.iter().any(|rest| rest.goal == bound_goal.goal && rest.budget_spent);
        let makers = Makers::for_goal(self.view(world), bound_goal.goal);
        let mut graph = Graph::new(self, world, &makers, None);
        graph.view = graph.view.with_urgency(self.urgency(world, bound_goal));
        let root = graph.bound_goal(bound_goal);
        graph.solve(root);
        if let Some(cause) =
            graph.root_cause(root, bound_goal.goal).or_else(|| graph.reserved_goods())
        {
            return cause;
        }
        let (goal, thought) = (bound_goal.goal, &mut Thought::unhurried(QUICK_TRY));
        if self.has_failed_a_while_ago(world, goal) && self.can_plan(world, goal, thought) {
            return "it had no plan at the last try, and has yet to try again".into();
        }
        if gave_up {
            let cause = graph.why_hard(root, "the search gave up, though a plan may exist");
            return self.with_shut_step(cause, &mut graph, goal);
        }
        while graph.advance() {}
        let cause = match graph.is_cut_short() {
            true => "too much bears on it to say why".into(),
            false => graph.clash(root).unwrap_or_else(|| {
                graph.why_hard(
                    root,
                    "its actions cannot add up to that within the properties' limits",
                )
            }),
        };
        self.with_shut_step(cause, &mut graph, goal)
    }

    /// Where nothing is plainly in the way, a shop that is shut is a likely cause.
    fn with_shut_step(&self, mut cause: Cause, graph: &mut Graph, goal: GoalId) -> Cause {
        let rules = graph.world.rules();
        let is_timed = |&id: &ActionId| !rules.actions[id].timed_conditions().is_empty();
        if rules.goals[goal].relevant.iter().any(|id| graph.has(*id) && is_timed(id)) {
            while graph.advance() {}
            cause.text.extend(graph.shut_step().map(|step| format!("; {step}")));
        }
        cause
    }
}
