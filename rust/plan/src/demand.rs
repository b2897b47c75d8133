//! Which changes a task has a use for, while operators are still being added to it.
//!
//! An operator that makes none of them can be left out of any plan, which then costs no more. So
//! there is no call to write it.

use crate::problem::{Span, Wish, holds_throughout};
use crate::{Condition, Effect, Formula, Operator, Task, VarId, Variable};

impl Task {
    /// For each variable, the changes that could help the goal or an operator. It reads no cost.
    pub fn demand(&self) -> Vec<Wish> {
        let ranges: Vec<_> = self.variables.iter().map(Variable::range).collect();
        let (reached, wishes) = (self.reached(&ranges), vec![Wish::default(); ranges.len()]);
        let mut demand = Demand { ranges, reached, wishes, grew: false };
        self.goal.iter().for_each(|condition| demand.require(condition));
        let mut computed = Vec::new();
        for operator in &self.operators {
            operator.conditions.iter().for_each(|condition| demand.require(condition));
            for effect in &operator.effects {
                demand.keep_in_range(operator, effect, &self.variables[effect.var().index()]);
                if !matches!(effect.formula(), Formula::Constant(_)) {
                    computed.push(effect);
                }
            }
        }
        // What is wished of a result is wished of whatever it is computed from.
        while std::mem::take(&mut demand.grew) {
            computed.iter().for_each(|it| demand.pass_on(demand.wishes[it.var().index()], it));
        }
        demand.wishes
    }

    /// Bounds on each variable, over the states that the operators pass through before the goal.
    fn reached(&self, ranges: &[Span]) -> Vec<Span> {
        let mut reached: Vec<_> = self.variables.iter().map(|it| Span::point(it.start)).collect();
        let is_on_the_move = self.operators.iter().any(|operator| operator.site.is_some());
        if let Some(travel) = self.travel.as_ref().filter(|_| is_on_the_move) {
            reached[travel.var.index()] = Span::ANY;
        }
        let mut last_steps = Vec::from_iter(&self.operators);
        let mut others = Vec::with_capacity(last_steps.len());
        loop {
            let is_last = |operator: &Operator| {
                self.goal.iter().all(|goal| self.holds_after(operator, goal, &reached))
            };
            others.extend(last_steps.extract_if(.., |it| !is_last(it)));
            if others.is_empty() {
                return reached;
            }
            for effect in others.drain(..).flat_map(|operator| &operator.effects) {
                let (span, range) = (reached[effect.var().index()], ranges[effect.var().index()]);
                reached[effect.var().index()] = match effect {
                    Effect::Set(var, Formula::Constant(value)) => {
                        span.including(self.variables[var.index()].clamp(*value))
                    }
                    Effect::Set(..) => range,
                    Effect::Add(_, term) => {
                        let term = Span::of(term, ranges);
                        Span {
                            low: if term.low < 0 { range.low } else { span.low },
                            high: if term.high > 0 { range.high } else { span.high },
                        }
                    }
                };
            }
        }
    }

    fn holds_after(&self, operator: &Operator, condition: &Condition, reached: &[Span]) -> bool {
        let Some(var) = condition.var() else { return false };
        let mut own = operator.effects.iter().filter(|effect| effect.var() == var);
        let after = own.try_fold(reached[var.index()], |before, effect| match *effect {
            Effect::Set(_, Formula::Constant(value)) => Some(Span::point(value)),
            Effect::Add(_, Formula::Constant(by)) => Some(Span {
                low: before.low.saturating_add(by),
                high: before.high.saturating_add(by),
            }),
            _ => None,
        });
        let clamp = |end| self.variables[var.index()].clamp(end);
        let after = after.map(|span| Span { low: clamp(span.low), high: clamp(span.high) });
        after.is_some_and(|span| holds_throughout(condition, span))
    }
}

struct Demand {
    /// What each variable could be, whatever operators are added.
    ranges: Vec<Span>,
    reached: Vec<Span>,
    wishes: Vec<Wish>,
    grew: bool,
}

impl Demand {
    /// A condition that holds at the start, and that no operator can break, asks for nothing.
    #[inline]
    fn require(&mut self, condition: &Condition) {
        match *condition {
            Condition::Within(var, low, high) => {
                let span = self.reached[var.index()];
                self.wish(var, Wish { more: span.low < low, less: span.high > high });
            }
            Condition::Differs(var, value) if self.reached[var.index()].contains(value) => {
                let range = self.ranges[var.index()];
                self.wish(var, Wish { more: range.high > value, less: range.low < value });
            }
            Condition::Holds(ref formula) if Span::of(formula, &self.reached).contains(0) => {
                let Self { ranges, wishes, grew, .. } = self;
                Wish::MORE.pass_to_size(formula, ranges, &mut |var, it| add(wishes, grew, var, it));
            }
            _ => {}
        }
    }

    /// A range that does not clamp is a condition too.
    fn keep_in_range(&mut self, operator: &Operator, effect: &Effect, variable: &Variable) {
        if variable.clamps {
            return;
        }
        let (var, own) = (effect.var(), operator.effects.iter());
        let after = own.filter(|it| it.var() == var).fold(
            self.reached[var.index()],
            |so_far, it| match it {
                Effect::Set(_, value) => Span::of(value, &self.reached),
                Effect::Add(_, term) => so_far.plus(Span::of(term, &self.reached)),
            },
        );
        let wish = Wish { more: after.low < variable.min, less: after.high > variable.max };
        if let Effect::Add(..) = effect {
            self.wish(var, wish);
        }
        self.pass_on(wish, effect);
    }

    fn pass_on(&mut self, wish: Wish, effect: &Effect) {
        let Self { ranges, wishes, grew, .. } = self;
        wish.pass_to(effect.formula(), ranges, &mut |var, it| add(wishes, grew, var, it));
    }

    fn wish(&mut self, var: VarId, wish: Wish) {
        add(&mut self.wishes, &mut self.grew, var, wish);
    }
}

fn add(wishes: &mut [Wish], grew: &mut bool, var: VarId, wish: Wish) {
    let known = &mut wishes[var.index()];
    *grew |= known.or(wish) != *known;
    *known = known.or(wish);
}
