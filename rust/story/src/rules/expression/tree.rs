//! Compiled expressions.

use smallvec::SmallVec;
use wagtongue_plan::{Binary, Unary};

use super::knowledge::{Query, Recall};
use super::{Fate, Members, Tie};
use crate::rules::{
    DatePart, EntityId, Fact, GoalId, PropertyId, Rules, Tick, TypeId, Value, Words,
};

/// What kind of value an expression or property has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// True (1) or false (0).
    Flag,
    /// Thousandths.
    Number,
    /// An entity of a type, or nobody.
    Entity(TypeId),
    /// A number that is shown as words, such as a weekday. No property has this kind.
    Words(Words),
}

/// A reading of the world: the truth, or what one character makes of it.
pub(crate) trait View {
    fn rules(&self) -> &Rules;
    fn tick(&self) -> Tick;
    fn fact(&self, fact: Fact) -> Value;
    fn is(&self, entity: EntityId, of: TypeId) -> bool;
    /// In thousandths of a metre.
    fn distance(&self, from: EntityId, to: EntityId) -> Value;
    /// The viewer's own passing fancy about something, from 0 up to 1.
    fn whim(&self, about: Value) -> Value;
    /// What stands for one of the storyworld's own entities in the viewer's settlement.
    fn local(&self, declared: EntityId) -> EntityId;
    /// Those of a type who have a tie to an entity, in order of id, and perhaps others of the type.
    fn candidates(&self, of: TypeId, tie: Option<(Tie, EntityId)>) -> Vec<EntityId>;
    /// The answer to a question about what the first argument knows.
    fn recall(&self, query: &Query, arguments: &[Value]) -> Value;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expr {
    Constant(Value),
    /// An entity that the storyworld names, or its counterpart where the viewer lives.
    Local(EntityId),
    Slot(usize),
    /// A slot that only a game's report fills, and the value that it has otherwise.
    SlotOr(usize, Box<Expr>),
    /// What an effect is about to create, beside some entity.
    Unborn(EntityId, Box<Expr>),
    Fact(FactExpr),
    Is(Box<Expr>, TypeId),
    Hour,
    Day,
    Time,
    Distance(Box<[Expr; 2]>),
    Whim(Box<Expr>),
    Recall(Box<Recall>),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
    /// What the calendar says of a day.
    Date(DatePart, Box<Expr>),
    /// Whether a character's timetables have a goal for it now. The second part is the hour.
    RowIsDue(GoalId, Box<[Expr; 2]>),
    Group(Box<Members>),
    /// Each member of a group in turn, by the number of its name.
    Member(Value),
}

/// Names a fact. The ends are its subject and, for a relation, the one whom it is toward.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FactExpr {
    pub property: PropertyId,
    pub ends: Box<[Expr; 2]>,
}

/// One effect. All the effects of a rule read the world as it was before any of them.
#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    pub when: Option<Expr>,
    pub target: FactExpr,
    pub change: Change,
    /// Already rounded to a whole number where the property needs one, so that what one party gives
    /// is exactly what the other gets.
    pub value: Expr,
    /// What becomes of the target's subject, if this is more than a change to a fact.
    pub fate: Option<Fate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Set,
    Add,
    Subtract,
}

impl Assignment {
    /// Whether it sets the fact that an earlier effect changes.
    pub fn overwrites(&self, earlier: &Self) -> bool {
        self.change == Change::Set
            && self.target == earlier.target
            && self.fate.or(earlier.fate).is_none()
    }

    /// The value as the author wrote it, before it is made a whole number.
    pub fn unrounded(&self) -> &Expr {
        match &self.value {
            Expr::Unary(Unary::Round | Unary::RoundAmount, value) => value,
            value => value,
        }
    }
}

impl Change {
    /// How its value is made a whole number.
    pub fn rounding(self) -> Unary {
        if self == Self::Set { Unary::Round } else { Unary::RoundAmount }
    }
}

impl FactExpr {
    pub fn new(property: PropertyId, subject: Expr) -> Self {
        Self { property, ends: Box::new([subject, Expr::NOBODY]) }
    }

    #[inline(always)]
    pub fn fact(&self, view: &impl View, slots: &[Value]) -> Fact {
        let [subject, toward] = &*self.ends;
        let (subject, toward) = (subject.entity(view, slots), toward.entity(view, slots));
        Fact { subject, property: self.property, toward }
    }
}

impl Expr {
    pub const NOBODY: Self = Self::Constant(0);
    pub const TRUE: Self = Self::Constant(1);

    pub fn binary(operator: Binary, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    /// That every one of some conditions holds.
    pub fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        conditions.into_iter().reduce(|a, b| Self::binary(Binary::And, a, b)).unwrap_or(Self::TRUE)
    }

    pub fn unary(operator: Unary, operand: Self) -> Self {
        Self::Unary(operator, Box::new(operand))
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Constant(_)
            | Self::Local(_)
            | Self::Slot(_)
            | Self::Member(_)
            | Self::Hour
            | Self::Day
            | Self::Time => &[],
            Self::Is(one, _)
            | Self::Whim(one)
            | Self::Date(_, one)
            | Self::Unary(_, one)
            | Self::SlotOr(_, one)
            | Self::Unborn(_, one) => std::slice::from_ref(one),
            Self::Fact(FactExpr { ends: two, .. })
            | Self::Distance(two)
            | Self::RowIsDue(_, two)
            | Self::Binary(_, two) => &two[..],
            Self::If(three) => &three[..],
            Self::Group(group) => &group.parts,
            Self::Recall(recall) => &recall.arguments,
        }
    }

    pub fn parts_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Constant(_)
            | Self::Local(_)
            | Self::Slot(_)
            | Self::Member(_)
            | Self::Hour
            | Self::Day
            | Self::Time => &mut [],
            Self::Is(one, _)
            | Self::Whim(one)
            | Self::Date(_, one)
            | Self::Unary(_, one)
            | Self::SlotOr(_, one)
            | Self::Unborn(_, one) => std::slice::from_mut(one),
            Self::Fact(FactExpr { ends: two, .. })
            | Self::Distance(two)
            | Self::RowIsDue(_, two)
            | Self::Binary(_, two) => &mut two[..],
            Self::If(three) => &mut three[..],
            Self::Group(group) => &mut group.parts,
            Self::Recall(recall) => &mut recall.arguments,
        }
    }

    /// Calls `visit` on this expression and on every part of it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.parts().iter().for_each(|part| part.walk(visit));
    }

    /// Calls `visit` on each fact that the expression names.
    pub fn each_fact<'a>(&'a self, mut visit: impl FnMut(&'a FactExpr)) {
        self.walk(&mut |part| {
            if let Self::Fact(fact) = part {
                visit(fact);
            }
        });
    }

    /// True only if it is sure to be zero or more.
    pub fn is_never_negative(&self, rules: &Rules) -> bool {
        match self {
            Self::Constant(value) => *value >= 0,
            Self::Fact(fact) => rules.properties[fact.property].min >= 0,
            Self::Unary(Unary::Floor | Unary::Round | Unary::RoundAmount, _)
            | Self::Binary(Binary::Add | Binary::Multiply | Binary::Min, _) => {
                self.parts().iter().all(|part| part.is_never_negative(rules))
            }
            _ => false,
        }
    }

    pub fn size(&self) -> usize {
        1 + self.parts().iter().map(Self::size).sum::<usize>()
    }

    /// The last slot that must be filled before the expression can be evaluated.
    pub fn last_slot(&self) -> Option<usize> {
        match self {
            Self::Slot(slot) => Some(*slot),
            _ => self.parts().iter().filter_map(Self::last_slot).max(),
        }
    }

    /// A bit for each of the first sixteen slots that it reads.
    pub fn slots_read(&self) -> u16 {
        match self {
            Self::Slot(slot) => 1u16.checked_shl(*slot as u32).unwrap_or(0),
            _ => self.parts().iter().fold(0, |read, part| read | part.slots_read()),
        }
    }

    /// Whether its value can change though no fact does.
    pub fn drifts(&self) -> bool {
        self.has_part(|part| {
            matches!(
                part,
                Self::Hour
                    | Self::Day
                    | Self::Time
                    | Self::Distance(_)
                    | Self::Whim(_)
                    | Self::Recall(_)
            )
        })
    }

    /// Whether it stays as it is while time passes and people walk about.
    pub fn is_steady(&self) -> bool {
        let is_place = |it: &Self| matches!(it, Self::Fact(it) if it.property == PropertyId::PLACE);
        !self.drifts() && !self.has_part(is_place)
    }

    /// The parts that `and` joins.
    pub fn conjuncts(&self) -> SmallVec<[&Self; 8]> {
        fn gather<'a>(expr: &'a Expr, found: &mut SmallVec<[&'a Expr; 8]>) {
            match expr {
                Expr::Binary(Binary::And, sides) => sides.iter().for_each(|it| gather(it, found)),
                _ => found.push(expr),
            }
        }
        let mut found = SmallVec::new();
        gather(self, &mut found);
        found
    }

    /// The same, with expressions in place of its slots.
    pub fn with(&self, arguments: &[Self]) -> Self {
        let mut filled = self.clone();
        filled.fill_slots(arguments);
        filled
    }

    /// The same, for another day than today.
    pub fn on_day(mut self, day: &Self) -> Self {
        for part in self.parts_mut() {
            *part = std::mem::replace(part, Self::NOBODY).on_day(day);
        }
        if self == Self::Day { day.clone() } else { self }
    }

    pub fn has_part(&self, test: impl Fn(&Self) -> bool) -> bool {
        fn any(expr: &Expr, test: &impl Fn(&Expr) -> bool) -> bool {
            test(expr) || expr.parts().iter().any(|part| any(part, test))
        }
        any(self, &test)
    }

    pub(super) fn fill_slots(&mut self, arguments: &[Self]) {
        match self {
            Self::Slot(slot) => *self = arguments[*slot].clone(),
            Self::SlotOr(_, usual) => *self = usual.with(arguments),
            _ => self.parts_mut().iter_mut().for_each(|part| part.fill_slots(arguments)),
        }
    }
}
