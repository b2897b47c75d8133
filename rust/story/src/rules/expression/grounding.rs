//! Turns expressions and effects into a planner's formulas, for minds and for freeform tasks alike.

use wagtongue_plan::{Binary, Effect, Exact, Formula, Unary, VarId};

use super::{Change, Expr};
use crate::rules::Value;

/// Says what the leaves of an expression stand for. The rest is the same for every planner.
pub(crate) trait Grounder {
    /// The formula for what is neither a constant nor an operation, such as a fact or the hour.
    fn leaf(&mut self, expr: &Expr, slots: &[Value]) -> Formula;

    /// What must hold if the formulas so far are not to divide by zero.
    fn provisos(&mut self) -> &mut Vec<Formula>;

    /// Sees both sides of each operation.
    fn note_operands(&mut self, _left: &Formula, _right: &Formula) {}

    fn formula(&mut self, expr: &Expr, slots: &[Value]) -> Formula {
        match expr {
            Expr::Constant(value) => Formula::Constant(*value),
            Expr::SlotOr(_, usual) => self.formula(usual, slots),
            Expr::Unary(operator, operand) => {
                Formula::unary(*operator, self.formula(operand, slots))
            }
            Expr::Binary(operator, sides) => {
                let [left, right] = self.operands(*operator, sides, slots);
                Formula::binary(*operator, left, right)
            }
            Expr::If(parts) => match self.formula(&parts[0], slots) {
                Formula::Constant(test) => {
                    self.formula(&parts[if test != 0 { 1 } else { 2 }], slots)
                }
                test => {
                    let yes = self.branch((&test, true), &parts[1], slots);
                    let no = self.branch((&test, false), &parts[2], slots);
                    Formula::choose(test, yes, no)
                }
            },
            _ => self.leaf(expr, slots),
        }
    }

    /// The two sides of an operation. A side that is never worked out is a copy of the other.
    fn operands(&mut self, operator: Binary, sides: &[Expr; 2], slots: &[Value]) -> [Formula; 2] {
        let left = self.formula(&sides[0], slots);
        let right = match (operator, &left) {
            (Binary::And, Formula::Constant(0)) | (Binary::Or, Formula::Constant(1)) => {
                left.clone()
            }
            (Binary::And, _) => self.branch((&left, true), &sides[1], slots),
            (Binary::Or, _) => self.branch((&left, false), &sides[1], slots),
            _ => self.formula(&sides[1], slots),
        };
        if operator.divides() && right.fixed().is_none_or(Exact::is_zero) {
            let zero = Formula::Constant(0);
            self.provisos().push(Formula::binary(Binary::NotEqual, right.clone(), zero));
        }
        self.note_operands(&left, &right);
        [left, right]
    }

    /// The formula for a part that is worked out only if `test` is as `wanted`.
    fn branch(
        &mut self,
        (test, wanted): (&Formula, bool),
        part: &Expr,
        slots: &[Value],
    ) -> Formula {
        let known = self.provisos().len();
        let formula = self.formula(part, slots);
        for proviso in &mut self.provisos()[known..] {
            let skipped =
                if wanted { Formula::unary(Unary::Not, test.clone()) } else { test.clone() };
            *proviso = Formula::binary(Binary::Or, skipped, proviso.clone());
        }
        formula
    }
}

impl Change {
    /// The effect that makes this change to a variable, where `when` holds.
    pub fn grounded(self, var: VarId, when: Formula, value: Formula) -> Effect {
        let amount = match self {
            Self::Set => return Effect::Set(var, Formula::choose(when, value, Formula::Var(var))),
            Self::Add => value,
            Self::Subtract => Formula::unary(Unary::Negate, value),
        };
        Effect::Add(var, Formula::choose(when, amount, Formula::Constant(0)))
    }
}
