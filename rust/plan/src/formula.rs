//! Building and evaluating formulas.

use crate::{Binary, Exact, Formula, ONE, Unary, Value, VarId};

impl VarId {
    /// Its position in a state.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Formula {
    /// An operation on one formula, worked out now if that is a constant.
    pub fn unary(op: Unary, operand: Self) -> Self {
        match operand {
            Self::Constant(value) => Self::Constant(op.apply(value)),
            operand => Self::Unary(op, Box::new(operand)).folded(),
        }
    }

    /// An operation on two formulas, worked out now if both are constants.
    ///
    /// One constant is enough to simplify `And` and `Or`, whose operands must be flags (0 or 1).
    pub fn binary(op: Binary, left: Self, right: Self) -> Self {
        match (op, left, right) {
            (Binary::And | Binary::Or, left @ Self::Constant(_), right @ Self::Constant(_)) => {
                Self::plain_binary(op, [left, right])
            }
            (Binary::And | Binary::Or, Self::Constant(flag), other)
            | (Binary::And | Binary::Or, other, Self::Constant(flag)) => match (op, flag != 0) {
                (Binary::And, false) => Self::Constant(0),
                (Binary::Or, true) => Self::Constant(1),
                _ => other,
            },
            (_, left, right) => Self::plain_binary(op, [left, right]),
        }
    }

    fn plain_binary(op: Binary, sides: [Self; 2]) -> Self {
        match sides {
            [Self::Constant(a), Self::Constant(b)] if op.apply_exactly(a, b).is_some() => {
                Self::Constant(op.apply(a, b))
            }
            sides => Self::Binary(op, Box::new(sides)).folded(),
        }
    }

    /// A constant in its place, if that loses nothing. A third stays a division.
    fn folded(self) -> Self {
        match self.fixed().map(Exact::bounds) {
            Some([below, above]) if below == above => Self::Constant(below),
            _ => self,
        }
    }

    /// Its value, if it has no variable.
    pub fn fixed(&self) -> Option<Exact> {
        self.first_var().is_none().then(|| self.exactly(&|_| 0))
    }

    /// A formula for the value that storing this one's would give.
    pub(crate) fn settled(self) -> Self {
        if self.may_be_finer() { Self::unary(Unary::Settle, self) } else { self }
    }

    fn may_be_finer(&self) -> bool {
        match self {
            Self::Unary(Unary::Negate | Unary::Abs, operand) => operand.may_be_finer(),
            Self::Constant(_) | Self::Var(_) | Self::Unary(..) => false,
            Self::Binary(Binary::Divide, _) => true,
            Self::Binary(op, sides) => {
                let is_whole = |it: &Self| matches!(it, Self::Constant(by) if by % ONE == 0);
                *op == Binary::Multiply && !sides.iter().any(is_whole)
                    || sides.iter().any(Self::may_be_finer)
            }
            Self::If(parts) => parts[1..].iter().any(Self::may_be_finer),
        }
    }

    /// `yes` where `test` is not zero and otherwise `no`, decided now if `test` is a constant.
    pub fn choose(test: Self, yes: Self, no: Self) -> Self {
        match test {
            Self::Constant(0) => no,
            Self::Constant(_) => yes,
            test => Self::If(Box::new([test, yes, no])),
        }
    }

    /// Its value in a state, which holds one value for each variable.
    pub fn evaluate(&self, state: &[Value]) -> Value {
        self.evaluate_with(&|var| state[var.index()])
    }

    /// Its value, given that of each variable. It is worked out exactly, and rounded once.
    pub fn evaluate_with(&self, state: &impl Fn(VarId) -> Value) -> Value {
        self.without_fractions(state).unwrap_or_else(|| self.exactly(state).rounded())
    }

    /// The quick way, which serves for most sums.
    #[inline(always)]
    fn without_fractions(&self, state: &impl Fn(VarId) -> Value) -> Option<Value> {
        // Half of any formula is leaves, which are not worth a call.
        match self {
            Self::Constant(value) => Some(*value),
            Self::Var(var) => Some(state(*var)),
            _ => self.operation_without_fractions(state),
        }
    }

    fn operation_without_fractions(&self, state: &impl Fn(VarId) -> Value) -> Option<Value> {
        match self {
            Self::Constant(_) | Self::Var(_) => self.without_fractions(state),
            Self::Unary(op, operand) => Some(op.apply(operand.without_fractions(state)?)),
            Self::Binary(op, sides) => op.apply_exactly(
                sides[0].without_fractions(state)?,
                sides[1].without_fractions(state)?,
            ),
            Self::If(parts) => {
                let [test, yes, no] = &**parts;
                if test.without_fractions(state)? != 0 { yes } else { no }.without_fractions(state)
            }
        }
    }

    fn exactly(&self, state: &impl Fn(VarId) -> Value) -> Exact {
        match self {
            Self::Constant(value) => (*value).into(),
            Self::Var(var) => state(*var).into(),
            Self::Unary(op, operand) => operand.exactly(state).unary(*op),
            Self::Binary(op, sides) => sides[0].exactly(state).binary(*op, sides[1].exactly(state)),
            Self::If(parts) => {
                let [test, yes, no] = &**parts;
                if test.exactly(state).rounded() != 0 { yes } else { no }.exactly(state)
            }
        }
    }

    /// Calls `visit` on each variable in it, as often as it appears.
    pub(crate) fn each_var(&self, visit: &mut impl FnMut(VarId)) {
        match self {
            Self::Constant(_) => {}
            Self::Var(var) => visit(*var),
            Self::Unary(_, operand) => operand.each_var(visit),
            Self::Binary(_, sides) => sides.iter().for_each(|side| side.each_var(visit)),
            Self::If(parts) => parts.iter().for_each(|part| part.each_var(visit)),
        }
    }

    pub(crate) fn reads(&self, var: VarId) -> bool {
        let mut is_read = false;
        self.each_var(&mut |other| is_read |= other == var);
        is_read
    }

    /// Gives its variables new numbers. One that has none becomes the value that `otherwise` gives.
    pub(crate) fn renumber(
        &mut self,
        numbers: &[Option<VarId>],
        otherwise: &impl Fn(VarId) -> Value,
    ) {
        match self {
            Self::Constant(_) => {}
            Self::Var(var) => {
                *self =
                    numbers[var.index()].map_or_else(|| Self::Constant(otherwise(*var)), Self::Var)
            }
            Self::Unary(_, operand) => operand.renumber(numbers, otherwise),
            Self::Binary(_, sides) => {
                sides.iter_mut().for_each(|it| it.renumber(numbers, otherwise))
            }
            Self::If(parts) => parts.iter_mut().for_each(|it| it.renumber(numbers, otherwise)),
        }
    }

    /// The leftmost variable in it, if it has any.
    pub(crate) fn first_var(&self) -> Option<VarId> {
        match self {
            Self::Constant(_) => None,
            Self::Var(var) => Some(*var),
            Self::Unary(_, operand) => operand.first_var(),
            Self::Binary(_, sides) => sides.iter().find_map(Self::first_var),
            Self::If(parts) => parts.iter().find_map(Self::first_var),
        }
    }

    /// The variable and the offset, if it is a variable plus or minus a constant, or a bare one.
    pub(crate) fn as_offset(&self) -> Option<(VarId, i128)> {
        match self {
            Self::Var(var) => Some((*var, 0)),
            Self::Binary(op, sides) => match (op, &**sides) {
                (Binary::Add, [Self::Var(var), Self::Constant(by)])
                | (Binary::Add, [Self::Constant(by), Self::Var(var)]) => {
                    Some((*var, i128::from(*by)))
                }
                (Binary::Subtract, [Self::Var(var), Self::Constant(by)]) => {
                    Some((*var, -i128::from(*by)))
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// A copy with every variable replaced and constants folded.
    pub(crate) fn substitute(&self, replace: &impl Fn(VarId) -> Self) -> Self {
        match self {
            Self::Constant(value) => Self::Constant(*value),
            Self::Var(var) => replace(*var),
            Self::Unary(op, operand) => Self::unary(*op, operand.substitute(replace)),
            // Not `Self::binary`: a task may give `And` and `Or` operands that are not flags.
            Self::Binary(op, sides) => {
                Self::plain_binary(*op, sides.each_ref().map(|side| side.substitute(replace)))
            }
            Self::If(parts) => {
                let [test, yes, no] = parts.each_ref().map(|part| part.substitute(replace));
                Self::choose(test, yes, no)
            }
        }
    }
}
