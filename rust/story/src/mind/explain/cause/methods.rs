//! Says why each method of a task cannot be carried through.

use super::Cause;
use super::graph::{Graph, Obstacle};
use super::makers::Makers;
use super::needs;
use crate::mind::PublicWorld;
use crate::mind::{BoundGoal, Casting, Mind};
use crate::rules::{ActionId, EntityId, Method, Role, Slots, TaskId, Value, View, Work};
use crate::world::{BoundAction, Supposing};

const MOST_TOLD: usize = 4;
/// How many tasks deep reasons are looked for, and in how many steps in all.
const MOST_DEPTH: usize = 3;
const MOST_STEPS: usize = 64;
const MOST_SEARCHES: usize = 4;

type Given<'a> = [(&'a str, EntityId)];

pub(super) fn why_all_failed(
    mind: &Mind,
    world: PublicWorld,
    bound_goal: &BoundGoal,
    task: TaskId,
) -> Cause {
    let makers = Makers::default();
    let graph = Graph::new(mind, world, &makers, None);
    let mut rehearsal = Rehearsal { graph, steps_left: MOST_STEPS, searches_left: MOST_SEARCHES };
    let roles: Vec<_> = bound_goal.roles(world.rules()).collect();
    let text = match rehearsal.task(task, &roles, 0) {
        Ok(methods) => format!("every method failed: {}", listed(methods)),
        Err(unfilled) => format!("its task {unfilled}"),
    };
    Cause { text, ..Cause::default() }
}

/// Each method's label, and what stops it if that can be foreseen.
type Verdicts = Vec<(String, Option<String>)>;

fn listed(methods: Verdicts) -> String {
    let more = methods.len().saturating_sub(MOST_TOLD);
    let told = methods.into_iter().take(MOST_TOLD).map(|(label, why)| {
        format!("as for {label}, {}", why.as_deref().unwrap_or("its steps did not finish the task"))
    });
    told.chain((more > 0).then(|| format!("and {more} more"))).collect::<Vec<_>>().join("; ")
}

/// Goes through methods in the mind, as things stand.
struct Rehearsal<'a> {
    graph: Graph<'a>,
    steps_left: usize,
    searches_left: usize,
}

impl Rehearsal<'_> {
    fn task(&mut self, id: TaskId, given: &Given, depth: usize) -> Result<Verdicts, String> {
        let (view, world) = (self.graph.view, self.graph.world);
        let task = &view.rulebook().tasks[id];
        let slots = self.cast(&task.roles, given, &[view.me.value(), 0])?;
        if depth > 0 && task.done.as_ref().is_some_and(|done| done.holds(&view, &slots)) {
            return Ok(Vec::new());
        }
        let verdict = |method: &Method| {
            let cast = match method.when.iter().all(|part| part.holds(&view, &slots)) {
                true => self.cast(&method.roles, &[], &slots),
                false => Err(format!("takes `{}`", method.when_source)),
            };
            match cast {
                Ok(cast) => (
                    world.words(&method.label.fill(&view, &cast)),
                    self.method(method, &cast, depth),
                ),
                Err(why) => (method.name.clone(), Some(format!("it {why}"))),
            }
        };
        Ok(task.methods.iter().map(verdict).collect())
    }

    fn cast(&self, roles: &[Role], given: &Given, start: &[Value]) -> Result<Slots, String> {
        let casting = Casting::new(self.graph.view).given(given);
        let mut cast = Slots::from_slice(start);
        for (position, role) in roles.iter().enumerate() {
            let first = casting.casts(&roles[..=position], start).into_iter().next();
            cast = first
                .ok_or_else(|| format!("has nobody and nothing for its role `{}`", role.name))?;
        }
        Ok(cast)
    }

    fn method(&mut self, method: &Method, slots: &[Value], depth: usize) -> Option<String> {
        let (view, rules) = (self.graph.view, self.graph.view.rulebook());
        if let Some(lasts) = method.lasts.as_ref().filter(|it| !it.expr.holds(&view, slots)) {
            return Some(format!("it lasts only while `{}`", lasts.source));
        }
        // After a task or a goal, there is no telling how things stand.
        let mut so_far = Some(Supposing::new(view));
        for (position, subtask) in method.subtasks.iter().enumerate() {
            self.steps_left = self.steps_left.checked_sub(1)?;
            let given = subtask.given.iter();
            let given: Vec<_> =
                given.map(|(name, it)| (&name[..], it.entity(&view, slots))).collect();
            let why = match subtask.work {
                Work::Action(id) => {
                    let why = self.action(id, &given, so_far.as_mut());
                    why.map(|why| format!("{} {why}", rules.actions.name(id)))
                }
                Work::Task(id) if position == 0 && depth < MOST_DEPTH => {
                    let name = rules.tasks.name(id);
                    match self.task(id, &given, depth + 1) {
                        Ok(methods) if methods.is_empty() => continue,
                        Ok(methods) => (methods.iter().all(|(_, why)| why.is_some()))
                            .then(|| format!("the task {name} fails ({})", listed(methods))),
                        Err(why) => Some(format!("the task {name} {why}")),
                    }
                }
                Work::Goal(id) if self.searches_left > 0 => {
                    self.searches_left -= 1;
                    let why = match self.cast(&rules.goals[id].roles, &given, &[view.me.value(), 0])
                    {
                        Ok(cast) => self.goal(&BoundGoal::adopt(id, cast, &view)),
                        Err(why) => Some(why),
                    };
                    why.map(|why| format!("the goal {} {why}", rules.goals.name(id)))
                }
                _ => None,
            };
            if why.is_some() {
                return why;
            }
            so_far.take_if(|_| !matches!(subtask.work, Work::Action(_)));
        }
        None
    }

    fn goal(&self, bound_goal: &BoundGoal) -> Option<String> {
        let makers = Makers::for_goal(self.graph.view, bound_goal.goal);
        let mut graph = Graph::new(self.graph.mind, self.graph.world, &makers, None);
        let root = graph.bound_goal(bound_goal);
        graph.solve(root);
        graph.root_cause(root, bound_goal.goal).map(|cause| format!("has no plan ({})", cause.text))
    }

    fn action(
        &mut self,
        id: ActionId,
        given: &Given,
        so_far: Option<&mut Supposing<impl View>>,
    ) -> Option<String> {
        let (view, graph) = (self.graph.view, &mut self.graph);
        let action = &view.rulebook().actions[id];
        let gate = graph.closed_gate(&action.gates, false);
        let gate = gate.or_else(|| graph.closed_gate(&action.gates_in_person, true));
        if let Some(obstacle) = (!graph.has(id)).then_some(Obstacle::NotItsAction).or(gate) {
            return Some(graph.obstacle(id, obstacle));
        }
        let so_far = so_far?;
        let given = action.roles.iter().filter_map(|role| {
            Some((role.slot, given.iter().find(|(name, _)| *name == role.name)?.1))
        });
        let casts = match graph.casts(id, view.me, &given.collect::<Vec<_>>()) {
            Ok(casts) => casts.all,
            Err(obstacle) => return Some(graph.obstacle(id, obstacle)),
        };
        let mut first = None;
        for slots in casts {
            let parts = needs::written(view, id, &slots).into_iter();
            let mut parts = parts.chain(needs::limits(so_far, view.effects_of(id), &slots));
            let unmet = parts.find(|part| !part.expr.holds(so_far, &[]));
            let setback = || graph.setback(&BoundAction::new(id, slots.clone()));
            let why = unmet.map(|part| graph.need(part.need));
            let Some(why) = why.or_else(|| Some(graph.obstacle(id, setback()?))) else {
                so_far.apply(view.effects_of(id), &slots);
                return None;
            };
            first = first.or(Some(why));
        }
        first
    }
}
