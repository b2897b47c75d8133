//! What several steps need and do together, in terms of the world before the first.

use wagtongue_plan::{Binary, Unary};

use super::{Assignment, Change, Expr, FactExpr};
use crate::rules::{ACTOR, PATRON};

const FALSE: Expr = Expr::Constant(0);
/// Past this size an expression is left as it is, to be refused.
pub(crate) const LARGEST_NET: usize = 4000;

/// The effects of the steps so far.
#[derive(Default)]
pub(crate) struct Net(pub Vec<Assignment>);

impl Net {
    /// What an expression comes to after the steps so far.
    pub fn after(&self, expr: &Expr) -> Expr {
        let mut expr = expr.clone();
        expr.parts_mut().iter_mut().for_each(|part| *part = self.after(part));
        match expr {
            Expr::Fact(fact) => self.read(fact),
            other => simplify(other),
        }
    }

    fn read(&self, fact: FactExpr) -> Expr {
        let mut value = Expr::Fact(fact.clone());
        for effect in
            self.0.iter().filter(|it| it.target.property == fact.property && it.is_planned())
        {
            if value.size() > LARGEST_NET {
                break;
            }
            let ends = fact.ends.iter().zip(&effect.target.ends[..]);
            let same =
                ends.map(|(a, b)| simplify(Expr::binary(Binary::Equal, a.clone(), b.clone())));
            let applies = same
                .chain(effect.when.clone())
                .fold(Expr::TRUE, |a, b| simplify(Expr::binary(Binary::And, a, b)));
            let by = |operator| Expr::binary(operator, value.clone(), effect.value.clone());
            let changed = match effect.change {
                Change::Set => effect.value.clone(),
                Change::Add => by(Binary::Add),
                Change::Subtract => by(Binary::Subtract),
            };
            value = simplify(Expr::If(Box::new([applies, simplify(changed), value])));
        }
        value
    }

    /// Adds one more step.
    pub fn then(&mut self, effects: &[Assignment]) {
        let restate = |effect: &Assignment| {
            let ends = Box::new(effect.target.ends.each_ref().map(|end| self.after(end)));
            let target = FactExpr { ends, ..effect.target };
            let (when, value) =
                (effect.when.as_ref().map(|it| self.after(it)), self.after(&effect.value));
            match (effect.change, when) {
                (Change::Set, Some(when)) if effect.fate.is_none() => {
                    let value =
                        simplify(Expr::If(Box::new([when, value, self.read(target.clone())])));
                    Assignment { when: None, target, change: Change::Set, value, fate: None }
                }
                (change, when) => Assignment { when, target, change, value, fate: effect.fate },
            }
        };
        for effect in effects.iter().map(restate).collect::<Vec<_>>() {
            self.0.retain(|earlier| !effect.overwrites(earlier));
            self.0.push(effect);
        }
    }

    /// Drops the effects that only put back what the conditions say was so.
    pub fn drop_undone(&mut self, conditions: &[&Expr]) {
        self.0.retain(|Assignment { target, change, value, fate, .. }| {
            let fact = Expr::Fact(target.clone());
            let says_so = |condition: &&Expr| match condition {
                Expr::Binary(Binary::Equal, sides) => {
                    sides.contains(&fact) && sides.contains(value)
                }
                Expr::Unary(Unary::Not, flag) => **flag == fact && *value == FALSE,
                flag => **flag == fact && *value == Expr::TRUE,
            };
            fate.is_some()
                || *change != Change::Set
                || !(*value == fact || conditions.iter().any(says_so))
        });
    }
}

/// Folds one operation whose parts are already simple. Two roles are taken to be two entities.
fn simplify(expr: Expr) -> Expr {
    match &expr {
        Expr::Unary(operator, operand) => match **operand {
            Expr::Constant(value) => Expr::Constant(operator.apply(value)),
            _ => expr,
        },
        Expr::Binary(operator, sides) => match (operator, &**sides) {
            (_, [Expr::Constant(a), Expr::Constant(b)]) => {
                operator.apply_exactly(*a, *b).map_or(expr, Expr::Constant)
            }
            (Binary::Equal | Binary::NotEqual, [a, b]) if a == b => {
                Expr::Constant(operator.apply(0, 0))
            }
            (Binary::Equal | Binary::NotEqual, [Expr::Slot(a), Expr::Slot(b)])
                if a + b != ACTOR + PATRON =>
            {
                Expr::Constant(operator.apply(0, 1))
            }
            (Binary::And, [Expr::Constant(flag), other] | [other, Expr::Constant(flag)]) => {
                if *flag == 0 { FALSE } else { other.clone() }
            }
            (Binary::Or, [Expr::Constant(flag), other] | [other, Expr::Constant(flag)]) => {
                if *flag == 0 { other.clone() } else { Expr::TRUE }
            }
            _ => expr,
        },
        Expr::If(parts) => match parts[0] {
            Expr::Constant(test) => parts[if test == 0 { 2 } else { 1 }].clone(),
            _ => expr,
        },
        _ => expr,
    }
}
