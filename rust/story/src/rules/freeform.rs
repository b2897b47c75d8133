//! Planning with no storyworld, for games that want only GOAP.

use wagtongue_plan::{Condition, Cost, Effect, Formula, Operator, Task, VarId, Variable};

use super::name::well_formed;
use super::{EntityId, Expr, FactExpr, Grounder, Kind, Property, Rules, Scope, Value};
use crate::source::{Problem, Problems, Text};

/// A planning problem whose expressions use bare names, as in `gold >= 30`.
#[derive(Clone, Debug, Default)]
pub struct FreeformTask {
    /// The name, kind and starting value of each flag and number.
    pub state: Vec<(String, Kind, Value)>,
    /// What must hold at the end.
    pub goal: String,
    /// What can be done.
    pub actions: Vec<FreeformAction>,
}

/// One action of a [`FreeformTask`].
#[derive(Clone, Debug, Default)]
pub struct FreeformAction {
    /// Its name, for messages.
    pub name: String,
    /// Its cost, in thousandths.
    pub cost: Cost,
    /// Its condition, or nothing.
    pub needs: String,
    /// Its effects.
    pub does: String,
}

impl FreeformTask {
    /// Checks the expressions, and gives a task with one operator for each action, in order.
    pub fn compile(&self) -> Result<Task, Problems> {
        let mut problems = Problems::default();
        let (mut rules, mut scope, mut task) =
            (Rules::default(), Scope::default(), Task::default());
        rules.add_built_in_types();
        for (name, kind, start) in &self.state {
            let text = Text::given(name, "state");
            let name = problems.keep(well_formed(&text)).unwrap_or_default();
            if !name.is_empty() && scope.find(&name).is_some() {
                problems.add(text.at(), format!("`{name}` is given twice"));
            }
            let property = rules.add_property(&name, Property::plain(*kind), &[]);
            let subject = Expr::Constant(EntityId::WORLD.value());
            scope.add_name(&name, Expr::Fact(FactExpr::new(property, subject)), *kind);
            task.variables.push(Variable {
                start: *start,
                min: Value::MIN,
                max: Value::MAX,
                clamps: false,
            });
        }
        let mut reader = Reader { rules, scope };
        task.goal =
            problems.keep(reader.conditions(&Text::given(&self.goal, "goal"))).unwrap_or_default();
        for action in &self.actions {
            let text = |words, part| Text::given(words, &format!("`{part}` of `{}`", action.name));
            let needs = if action.needs.trim().is_empty() { "true" } else { &action.needs };
            task.operators.push(Operator {
                cost: action.cost,
                site: None,
                conditions: problems
                    .keep(reader.conditions(&text(needs, "needs")))
                    .unwrap_or_default(),
                effects: problems
                    .keep(reader.effects(&text(&action.does, "does")))
                    .unwrap_or_default(),
            });
        }
        problems.or(task)
    }
}

struct Reader {
    rules: Rules,
    scope: Scope,
}

impl Reader {
    fn conditions(&mut self, text: &Text) -> Result<Vec<Condition>, Problem> {
        let mut conditions = Vec::new();
        Condition::split(
            formula(&self.scope.expr(&self.rules, text, Kind::Flag)?, text)?,
            &mut conditions,
        );
        Ok(conditions)
    }

    fn effects(&mut self, text: &Text) -> Result<Vec<Effect>, Problem> {
        let assignments = self.scope.effects(&self.rules, text)?.into_iter();
        let effects = assignments.map(|assignment| {
            let var = VarId(assignment.target.property.0);
            Ok(assignment.change.grounded(
                var,
                Formula::Constant(1),
                formula(&assignment.value, text)?,
            ))
        });
        effects.collect()
    }
}

fn formula(expr: &Expr, text: &Text) -> Result<Formula, Problem> {
    if expr.drifts() || expr.has_part(|part| matches!(part, Expr::Is(..) | Expr::Group(_))) {
        return Err(Problem::in_text(
            text,
            "without a storyworld there is no clock, place or whim",
        ));
    }
    Ok(BareNames::default().formula(expr, &[]))
}

/// Each name is the variable of the same position.
#[derive(Default)]
struct BareNames {
    /// A freeform task does not ask for these, so there a division by zero has a value.
    provisos: Vec<Formula>,
}

impl Grounder for BareNames {
    fn leaf(&mut self, expr: &Expr, _: &[Value]) -> Formula {
        match expr {
            Expr::Fact(fact) => Formula::Var(VarId(fact.property.0)),
            _ => Formula::Constant(0),
        }
    }

    fn provisos(&mut self) -> &mut Vec<Formula> {
        &mut self.provisos
    }
}
