//! Task networks: tasks, the methods that do them, and the steps of a method.

use crate::rules::behaviour::action::one_line;
use crate::rules::compile::{Compiler, LARGEST};
use crate::rules::{
    ActionId, Clause, Expr, GoalId, Kind, Role, Scope, TaskId, Template, Tick, TypeId,
};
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

impl Compiler {
    /// Declares a task and its roles, so that goals and other tasks can name it.
    pub(in crate::rules) fn declare_task<'a>(
        &mut self,
        element: &'a Element,
    ) -> Option<(TaskId, &'a Element, Scope)> {
        element.expect("name replaces", "role* let* done method*", &mut self.problems);
        let name = self.new_name(element, |rules, name| rules.tasks.find(name))?;
        let mut scope = Scope::of(&["actor", ""]);
        let roles = self.roles(element, &mut scope);
        self.lets(element, &mut scope);
        let done = self.child_expr(element, "done", Kind::Flag, &mut scope);
        if element.child("method").is_none() {
            self.problems.add(element.at(), "a task needs at least one <method>");
        }
        Some((
            self.rules.tasks.push(&name, Task { roles, done, methods: Vec::new() }),
            element,
            scope,
        ))
    }

    pub(in crate::rules) fn methods(&mut self, id: TaskId, task: &Element, scope: &Scope) {
        let methods =
            task.all("method").map(|method| self.method(method, &mut scope.clone())).collect();
        self.rules.tasks[id].methods = methods;
    }

    fn method(&mut self, element: &Element, scope: &mut Scope) -> Method {
        element.expect(
            "name rank interrupts",
            "role* let* when while do* label",
            &mut self.problems,
        );
        let name = self.problems.keep(element.required("name"));
        let rank =
            self.attribute_expr(element, "rank", Kind::Number, scope).unwrap_or(Expr::Constant(0));
        let mut roles = self.roles(element, scope);
        self.lets(element, scope);
        Method {
            name: name.map(Text::to_string).unwrap_or_default(),
            rank,
            interrupts: self.flag(element, "interrupts"),
            when: self.when(element, &mut roles, scope),
            when_source: element.child("when").map(|when| one_line(&when.text)).unwrap_or_default(),
            roles,
            lasts: self.text_of(element, "while").map(|text| self.clause(text, scope)),
            subtasks: element.all("do").filter_map(|step| self.subtask(step, scope)).collect(),
            label: self.line_or_name(element, "label", scope),
        }
    }

    fn subtask(&mut self, element: &Element, scope: &mut Scope) -> Option<Subtask> {
        let work = self.work(element);
        let work = self.problems.keep(work)?;
        let roles: Vec<(String, TypeId)> = match work {
            Work::Action(id) => &self.rules.actions[id].roles,
            Work::Task(id) => &self.rules.tasks[id].roles,
            Work::Goal(id) => &self.rules.goals[id].roles,
        }
        .iter()
        .map(|role| (role.name.clone(), role.of))
        .collect();
        let names: Vec<_> = FORMS
            .into_iter()
            .chain(["wait"])
            .chain(roles.iter().map(|(name, _)| name.as_str()))
            .collect();
        element.expect(&names.join(" "), "", &mut self.problems);
        let mut given = Vec::new();
        for (name, of) in roles {
            // A role that is not given takes the value of the same name, if there is one.
            let inherited = scope
                .find(&name)
                .filter(|(_, kind)| matches!(kind, Kind::Entity(_)))
                .map(|(expr, _)| expr.clone());
            let written = element
                .attribute(&name)
                .filter(|_| !FORMS.iter().any(|form| same_name(form, &name)));
            given.extend(
                written
                    .map(|text| self.expr(text, Kind::Entity(of), scope))
                    .or(inherited)
                    .map(|expr| (name, expr)),
            );
        }
        let patience = self
            .number(element, "wait", 0..=LARGEST)
            .map_or(0, |seconds| self.rules.clock.seconds(seconds));
        Some(Subtask { work, given, patience })
    }

    fn work(&self, element: &Element) -> Result<Work, Problem> {
        let rules = &self.rules;
        let refuse =
            |name: &Text, why: &str| Err(Problem::in_text(name, format!("`{name}` {why}")));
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
}
