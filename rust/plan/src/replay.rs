//! Checking a plan by doing it, step by step, exactly as the task defines.

use crate::{
    Condition, Cost, Effect, Formula, Operator, Span, Task, Travel, Value, VarId, Variable,
};

impl Task {
    /// The cost of these steps, if each applies in turn and the goal holds at the end.
    pub fn replay(&self, steps: &[usize]) -> Option<Cost> {
        let mut state = self.start();
        let mut cost: Cost = 0;
        for &step in steps {
            cost = cost.saturating_add(self.perform(self.operators.get(step)?, &mut state)?);
        }
        self.goal.iter().all(|condition| condition.holds(&state)).then_some(cost)
    }

    /// Whether the goal holds before any step.
    pub(crate) fn is_solved(&self) -> bool {
        let start = |var: VarId| self.variables[var.index()].start;
        self.goal.iter().all(|condition| match condition {
            Condition::Within(var, ..) | Condition::Differs(var, _) => {
                condition.accepts(start(*var))
            }
            Condition::Holds(formula) => formula.evaluate_with(&start) != 0,
        })
    }

    /// Whether it names only variables and sites that it has, as one that was read back may not.
    pub fn is_sound(&self) -> bool {
        let mut is_sound = self.variables.iter().all(|it| (it.min..=it.max).contains(&it.start));
        let mut visit = |var: VarId| is_sound &= var.index() < self.variables.len();
        let conditions = self.operators.iter().flat_map(|operator| &operator.conditions);
        conditions.chain(&self.goal).for_each(|condition| condition.each_var(&mut visit));
        for effect in self.operators.iter().flat_map(|operator| &operator.effects) {
            let (Effect::Set(var, formula) | Effect::Add(var, formula)) = effect;
            visit(*var);
            formula.each_var(&mut visit);
        }
        self.travel.iter().for_each(|travel| visit(travel.var));
        let sites = self.travel.as_ref().map_or(0, |travel| travel.sites.len());
        is_sound && self.operators.iter().filter_map(|it| it.site).all(|site| site < sites)
    }

    /// The state before the plan.
    pub fn start(&self) -> Vec<Value> {
        self.variables.iter().map(|variable| variable.start).collect()
    }

    fn perform(&self, operator: &Operator, state: &mut [Value]) -> Option<Cost> {
        let mut cost = operator.cost;
        if let Some(site) = operator.site {
            let travel = self.travel.as_ref()?;
            let location = &mut state[travel.var.index()];
            cost = cost.saturating_add(travel.costs_from(*location)?[site]);
            *location = travel.sites[site];
        }
        if !operator.conditions.iter().all(|condition| condition.holds(state)) {
            return None;
        }
        let before = state.to_vec();
        for effect in &operator.effects {
            let value = &mut state[effect.var().index()];
            *value = match effect {
                Effect::Set(_, formula) => formula.evaluate(&before),
                Effect::Add(_, formula) => value.saturating_add(formula.evaluate(&before)),
            };
        }
        for effect in &operator.effects {
            let index = effect.var().index();
            state[index] = self.variables[index].admit(state[index])?;
        }
        Some(cost)
    }
}

impl Operator {
    /// Whether what it needs, or what it does, depends on a variable.
    pub fn reads(&self, var: VarId) -> bool {
        let is_read = |effect: &Effect| match effect {
            Effect::Set(_, formula) => formula.reads(var),
            Effect::Add(changed, formula) => *changed == var || formula.reads(var),
        };
        self.conditions.iter().any(|it| it.reads(var)) || self.effects.iter().any(is_read)
    }
}

impl Effect {
    /// The variable that it changes.
    pub fn var(&self) -> VarId {
        match self {
            Self::Set(var, _) | Self::Add(var, _) => *var,
        }
    }

    /// What it gives or adds.
    pub(crate) fn formula(&self) -> &Formula {
        match self {
            Self::Set(_, formula) | Self::Add(_, formula) => formula,
        }
    }
}

impl Variable {
    /// What the variable makes of a result, or nothing if it refuses it.
    pub(crate) fn admit(&self, result: Value) -> Option<Value> {
        let clamped = self.clamp(result);
        (self.clamps || clamped == result).then_some(clamped)
    }

    pub(crate) fn range(&self) -> Span {
        Span { low: self.min, high: self.max }
    }

    /// The nearest value in range.
    pub(crate) fn clamp(&self, value: Value) -> Value {
        value.max(self.min).min(self.max)
    }
}

impl Travel {
    /// The cost of reaching each site from a location, if that is itself a site.
    pub(crate) fn costs_from(&self, location: Value) -> Option<&[Cost]> {
        let from = self.sites.iter().position(|&site| site == location)?;
        Some(&self.costs[from * self.sites.len()..][..self.sites.len()])
    }
}
