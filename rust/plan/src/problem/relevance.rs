//! Backward relevance: which actions and variables can bring the goal nearer.
//!
//! An action is dropped only if the state before it is at least as good as the state after it,
//! for the goal and for every action that is kept. Leaving it out of a plan then costs nothing.
//! A condition that the kept actions cannot break asks nothing of any other.

use smallvec::SmallVec;

use super::Problem;
use super::action::{Action, Change};
use super::reach::Reach;
use super::span::Span;
use super::threats::Threats;
use crate::meter::{Meter, Work};
use crate::{Binary, Condition, Formula, Unary, VarId};

/// Marks for what the search must keep.
pub struct Relevance {
    pub actions: Vec<bool>,
    pub variables: Vec<bool>,
}

impl Relevance {
    /// Works back from the goal. Conditions that always hold must have been dropped.
    pub async fn trace(
        problem: &Problem<'_>,
        reach: &Reach,
        threats: &mut Threats,
        meter: &Meter,
    ) -> Self {
        let mut needs = Needs {
            spans: &reach.spans,
            variables: vec![Need::default(); problem.variables.len()],
            travels: false,
            grew: true,
        };
        let location = problem.travel.map(|(var, _)| var);
        let mut actions = vec![false; problem.actions.len()];
        let mut safe = Vec::from_iter(&problem.goal);
        // Authors write chains in either order, so the sweeps go both ways.
        let mut is_backward = false;
        while std::mem::take(&mut needs.grew) {
            is_backward = !is_backward;
            safe.extract_if(.., |condition| !threats.spare(condition))
                .for_each(|condition| needs.require(condition));
            for turn in 0..actions.len() {
                let index = if is_backward { actions.len() - 1 - turn } else { turn };
                let (action, kept) = (&problem.actions[index], &mut actions[index]);
                if !*kept && needs.is_served_by(action) {
                    (*kept, needs.grew) = (true, true);
                    needs.travels |= action.site.is_some();
                    for condition in &action.conditions {
                        if threats.spare(condition) {
                            safe.push(condition);
                        } else {
                            needs.require(condition);
                        }
                    }
                }
                if *kept {
                    needs.pass_through(action, location);
                    needs.grew |= threats.include(problem, action, &reach.spans);
                }
            }
            meter.spend(3 * actions.len() as Work).await;
        }
        let mut variables: Vec<_> = needs.variables.iter().map(|need| need.wish.is_any()).collect();
        if let Some(location) = location {
            variables[location.index()] |= needs.travels;
        }
        Self { actions, variables }
    }
}

/// The directions in which a change of value could help.
#[derive(Clone, Copy, Default, PartialEq)]
struct Wish {
    more: bool,
    less: bool,
}

impl Wish {
    const MORE: Self = Self { more: true, less: false };
    const EITHER: Self = Self { more: true, less: true };

    fn is_any(self) -> bool {
        self.more || self.less
    }

    fn or(self, other: Self) -> Self {
        Self { more: self.more || other.more, less: self.less || other.less }
    }

    fn reversed(self) -> Self {
        Self { more: self.less, less: self.more }
    }

    /// The wish for a value that will be multiplied by one in this span.
    fn scaled(self, factor: Span) -> Self {
        match factor {
            Span { low: 0.., .. } => self,
            Span { high: ..=0, .. } => self.reversed(),
            _ => Self::EITHER,
        }
    }
}

/// What is asked of one variable.
#[derive(Clone, Default)]
struct Need<'problem> {
    wish: Wish,
    /// Whether arithmetic reads it. If not, a value that passes none of `tests` is of no use.
    is_read: bool,
    tests: SmallVec<[&'problem Condition; 4]>,
}

struct Needs<'problem> {
    spans: &'problem [Span],
    variables: Vec<Need<'problem>>,
    /// Whether a kept action has a site.
    travels: bool,
    grew: bool,
}

impl<'problem> Needs<'problem> {
    /// A journey never shortens a later one, so arriving counts only where the location is tested
    /// or read. A teleport can shorten any journey.
    fn is_served_by(&self, action: &Action) -> bool {
        (action.teleports && self.travels)
            || action.changes.iter().any(|(var, change)| self.is_helped_by(*var, change))
    }

    fn is_helped_by(&self, var: VarId, change: &Change) -> bool {
        let need = &self.variables[var.index()];
        if !need.wish.is_any() {
            return false;
        }
        let beats = |from: Span, to: Span| {
            (need.wish.more && to.high > from.low) || (need.wish.less && to.low < from.high)
        };
        let span = self.spans[var.index()];
        match (change, Span::drift(var, change, self.spans)) {
            (Change::Assign(value), _) if need.is_read => beats(span, Span::point(*value)),
            (Change::Assign(value), _) => need.tests.iter().any(|test| test.accepts(*value)),
            (Change::Compute(formula), None) => beats(span, Span::of(formula, self.spans)),
            (_, drift) => drift.is_some_and(|drift| beats(Span::point(0), drift)),
        }
    }

    fn require(&mut self, condition: &'problem Condition) {
        let (var, wish) = match *condition {
            Condition::Within(var, low, high) => {
                let span = self.spans[var.index()];
                (var, Wish { more: span.low < low, less: span.high > high })
            }
            Condition::Differs(var, value) => {
                let span = self.spans[var.index()];
                (var, Wish { more: span.high > value, less: span.low < value })
            }
            Condition::Holds(ref formula) => return self.wish_magnitude(formula, Wish::MORE),
        };
        let need = &mut self.variables[var.index()];
        need.wish = need.wish.or(wish);
        need.tests.push(condition);
    }

    /// What is wished of a kept action's results is wished of whatever they are computed from.
    fn pass_through(&mut self, action: &Action, location: Option<VarId>) {
        for (var, change) in &action.changes {
            let sets_out_from_here = self.travels && location == Some(*var);
            let wish =
                if sets_out_from_here { Wish::EITHER } else { self.variables[var.index()].wish };
            match change {
                Change::Assign(_) => {}
                Change::Shift(_) => self.wish(&Formula::Var(*var), wish),
                Change::Compute(formula) => self.wish(formula, wish),
            }
        }
    }

    fn wish(&mut self, formula: &Formula, wish: Wish) {
        if !wish.is_any() || Span::of(formula, self.spans).is_point() {
            return;
        }
        match formula {
            Formula::Constant(_) => {}
            Formula::Var(var) => {
                let need = &mut self.variables[var.index()];
                self.grew |= !need.is_read || need.wish.or(wish) != need.wish;
                (need.is_read, need.wish) = (true, need.wish.or(wish));
            }
            Formula::Unary(op, operand) => match op {
                Unary::Not => self.wish_magnitude(operand, wish.reversed()),
                Unary::Negate => self.wish(operand, wish.reversed()),
                Unary::Abs => self.wish_magnitude(operand, wish),
                Unary::Floor | Unary::Round | Unary::RoundAmount | Unary::Settle => {
                    self.wish(operand, wish)
                }
            },
            Formula::Binary(op, sides) => self.wish_binary(*op, sides, wish),
            Formula::If(parts) => {
                let [test, yes, no] = &**parts;
                self.wish(test, Wish::EITHER);
                self.wish(yes, wish);
                self.wish(no, wish);
            }
        }
    }

    fn wish_binary(&mut self, op: Binary, [left, right]: &[Formula; 2], wish: Wish) {
        let span = |side| Span::of(side, self.spans);
        let (of_left, of_right) = match op {
            Binary::Add | Binary::Min | Binary::Max => (wish, wish),
            Binary::Subtract | Binary::Greater | Binary::AtLeast => (wish, wish.reversed()),
            Binary::Less | Binary::AtMost => (wish.reversed(), wish),
            Binary::Multiply => (wish.scaled(span(right)), wish.scaled(span(left))),
            Binary::Divide => (wish.scaled(span(right)), Wish::EITHER),
            Binary::And | Binary::Or => (wish.scaled(span(left)), wish.scaled(span(right))),
            Binary::Remainder | Binary::Equal | Binary::NotEqual => (Wish::EITHER, Wish::EITHER),
        };
        self.wish(left, of_left);
        self.wish(right, of_right);
    }

    /// Passes on a wish about how far a formula is from zero.
    fn wish_magnitude(&mut self, formula: &Formula, wish: Wish) {
        self.wish(formula, wish.scaled(Span::of(formula, self.spans)));
    }
}
