//! Task networks: tasks, the methods that do them, and the steps of a method.

use super::role;
use crate::rules::context::{Context, LARGEST};
use crate::rules::expression::read;
use crate::rules::expression::read::one_line;
use crate::rules::text::line;
use crate::rules::{
    ActionId, Clause, Expr, GoalId, Kind, Role, Scope, TaskId, Template, Tick, TypeId,
};
use crate::schema;
use crate::source::{Element, Problem, Text, same_name};

/// Something to get done, in one of several ways. Its slots are `actor`, a spare, and its roles.
#[derive(Debug, Default)]
pub struct Task {
    pub(crate) roles: Vec<Role>,
    /// Once this holds the task is over, however that came about.
    pub(crate) done: Option<Expr>,
    pub(crate) methods: Vec<Method>,
}

/// One way to do a task. Its roles follow the task's.
#[derive(Debug)]
pub(crate) struct Method {
    pub name: String,
    pub rank: Expr,
    /// Whether it takes over from a lesser method that is under way.
    pub interrupts: bool,
    pub when: Vec<Expr>,
    pub when_source: String,
    pub roles: Vec<Role>,
    /// The method is dropped as soon as this stops holding.
    pub lasts: Option<Clause>,
    pub subtasks: Vec<Subtask>,
    pub label: Template,
}

#[derive(Debug)]
pub(crate) struct Subtask {
    pub work: Work,
    /// Roles that are filled by expression, by name. The others are cast.
    pub given: Vec<(String, Expr)>,
    /// How long to wait for an action or goal that cannot be done yet.
    pub patience: Tick,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Work {
    Action(ActionId),
    Task(TaskId),
    Goal(GoalId),
}

const FORMS: [&str; 3] = ["action", "task", "goal"];

/// Declares a task and its roles, so that goals and other tasks can name it.
pub(in crate::rules) fn declare<'a>(
    cx: &mut Context,
    element: &'a Element,
) -> Option<(TaskId, &'a Element, Scope)> {
    cx.expect(element, &schema::behaviour::TASK);
    let name = cx.new_name(element, |rules, name| rules.tasks.find(name))?;
    let mut scope = Scope::of(&["actor", ""]);
    let roles = role::compile_all(cx, element, &mut scope);
    read::lets(cx, element, &mut scope);
    let done = read::child(cx, element, "done", Kind::Flag, &mut scope);
    if element.child("method").is_none() {
        cx.problems.add(element.at(), "a task needs at least one <method>");
    }
    Some((cx.rules.tasks.push(&name, Task { roles, done, methods: Vec::new() }), element, scope))
}

pub(in crate::rules) fn compile_methods(
    cx: &mut Context,
    id: TaskId,
    task: &Element,
    scope: &Scope,
) {
    let methods =
        task.all("method").map(|method| read_method(cx, method, &mut scope.clone())).collect();
    cx.rules.tasks[id].methods = methods;
}

fn read_method(cx: &mut Context, element: &Element, scope: &mut Scope) -> Method {
    cx.expect(element, &schema::behaviour::METHOD);
    let name = cx.problems.keep(element.required("name"));
    let rank =
        read::attribute(cx, element, "rank", Kind::Number, scope).unwrap_or(Expr::Constant(0));
    let mut roles = role::compile_all(cx, element, scope);
    read::lets(cx, element, scope);
    Method {
        name: name.map(Text::to_string).unwrap_or_default(),
        rank,
        interrupts: cx.flag(element, "interrupts"),
        when: role::read_when(cx, element, &mut roles, scope),
        when_source: element.child("when").map(|when| one_line(&when.text)).unwrap_or_default(),
        roles,
        lasts: cx.text_of(element, "while").map(|text| read::clause(cx, text, scope)),
        subtasks: element.all("do").filter_map(|step| read_subtask(cx, step, scope)).collect(),
        label: line::child_or_name(cx, element, "label", scope),
    }
}

fn read_subtask(cx: &mut Context, element: &Element, scope: &mut Scope) -> Option<Subtask> {
    let work = read_work(cx, element);
    let work = cx.problems.keep(work)?;
    let roles: Vec<(String, TypeId)> = match work {
        Work::Action(id) => &cx.rules.actions[id].roles,
        Work::Task(id) => &cx.rules.tasks[id].roles,
        Work::Goal(id) => &cx.rules.goals[id].roles,
    }
    .iter()
    .map(|role| (role.name.clone(), role.of))
    .collect();
    let names: Vec<_> = roles.iter().map(|(name, _)| name.as_str()).collect();
    element.expect(&schema::behaviour::METHOD_STEP, &names, &mut cx.problems);
    let mut given = Vec::new();
    for (name, of) in roles {
        // A role that is not given takes the value of the same name, if there is one.
        let inherited = scope
            .find(&name)
            .filter(|(_, kind)| matches!(kind, Kind::Entity(_)))
            .map(|(expr, _)| expr.clone());
        let written =
            element.attribute(&name).filter(|_| !FORMS.iter().any(|form| same_name(form, &name)));
        given.extend(
            written
                .map(|text| read::expr(cx, text, Kind::Entity(of), scope))
                .or(inherited)
                .map(|expr| (name, expr)),
        );
    }
    let patience = cx
        .number(element, "wait", 0..=LARGEST)
        .map_or(0, |seconds| cx.rules.clock.seconds(seconds));
    Some(Subtask { work, given, patience })
}

fn read_work(cx: &Context, element: &Element) -> Result<Work, Problem> {
    let rules = &cx.rules;
    let refuse = |name: &Text, why: &str| Err(Problem::in_text(name, format!("`{name}` {why}")));
    match FORMS.map(|form| element.attribute(form)) {
        [Some(name), None, None] => match rules.actions.resolve("action", name)? {
            id if id == ActionId::HAND_OVER || rules.actions[id].sends.is_some() => {
                refuse(name, "is part of an errand; use a goal")
            }
            id => Ok(Work::Action(id)),
        },
        [None, Some(name), None] => rules.tasks.resolve("task", name).map(Work::Task),
        [None, None, Some(name)] => match rules.goals.resolve("goal", name)? {
            id if rules.goals[id].is_only_a_task() => {
                refuse(name, "has no <wants>; do its task instead")
            }
            id => Ok(Work::Goal(id)),
        },
        _ => Err(Problem::new(element.at(), "<do> takes one of `action`, `task` and `goal`")),
    }
}
