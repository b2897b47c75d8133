//! Groups: `count`, `sum`, `any` and `all` over entities, and `for` in effects.

use wagtongue_plan::{Binary, Exact, Unary};

use super::lexer::Token;
use super::parser::{Parser, Typed};
use super::{Assignment, Expr, FactExpr, Kind, Slots, View};
use crate::rules::name::is_name;
use crate::rules::{EntityId, Fact, ONE, PropertyId, Rules, Shape, TypeId, Value};
use crate::source::{Problem, folded};

pub(super) const GROUP_FUNCTIONS: [&str; 4] = ["all", "any", "count", "sum"];

/// While a group is gone through, a rule's slots are followed by this, the number of the group's
/// name, and the member. No slot ever has this value.
pub(super) const MEMBER_FOLLOWS: Value = Value::MIN;
/// Bounds how many names are in scope, so that no two definitions number a member alike.
const NAMES_IN_A_DEFINITION: usize = 1 << 20;

/// The entities of a type that pass a test, and something about each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Members {
    pub total: Total,
    /// The number of the name that stands for each.
    name: Value,
    pub of: TypeId,
    pub tie: Option<Tie>,
    /// What the tie leads to, the test, and the value for each.
    pub parts: [Expr; 3],
}

/// What is made of the members' values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Total {
    Sum,
    Any,
    /// The group is an effect's condition, and the effect happens once for each member.
    Each,
}

/// A fact that all members have, by which an index can list them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tie {
    pub property: PropertyId,
    /// Whether it is a relation toward each member, and not a fact of the member's own.
    pub is_toward_member: bool,
}

impl Tie {
    /// The one whom a fact would make a member, if it is of the tie's property.
    pub fn member_in(self, fact: Fact) -> Option<EntityId> {
        let member = if self.is_toward_member { fact.toward } else { fact.subject };
        (fact.property == self.property).then_some(member)
    }
}

/// The member that a name stands for now. Outside its group, that is nobody.
pub(super) fn member(name: Value, slots: &[Value]) -> Value {
    let mut bound = slots.rchunks_exact(3).take_while(|it| it[0] == MEMBER_FOLLOWS);
    bound.find(|it| it[1] == name).map_or(EntityId::NOBODY.value(), |it| it[2])
}

impl Members {
    pub fn test(&self) -> &Expr {
        &self.parts[1]
    }

    pub fn value(&self) -> &Expr {
        &self.parts[2]
    }

    /// Whether an expression is the name that stands for each.
    pub fn is_named_by(&self, expr: &Expr) -> bool {
        *expr == Expr::Member(self.name)
    }

    /// A rule's slots with one member added.
    pub fn slots_for(&self, member: EntityId, slots: &[Value]) -> Slots {
        slots.iter().copied().chain([MEMBER_FOLLOWS, self.name, member.value()]).collect()
    }

    /// The slots for each who might pass the test, in order of id.
    fn candidates(&self, view: &impl View, slots: &[Value]) -> impl Iterator<Item = Slots> {
        let tie = self.tie.map(|tie| (tie, self.parts[0].entity(view, slots)));
        view.candidates(self.of, tie).into_iter().map(|id| self.slots_for(id, slots))
    }

    pub(super) fn total(&self, view: &impl View, slots: &[Value], is_defined: &mut bool) -> Exact {
        let mut total = Exact::from(0);
        for slots in self.candidates(view, slots).filter(|it| self.test().holds(view, it)) {
            let value = self.value().exactly(view, &slots, is_defined);
            match self.total {
                Total::Sum => total = total.binary(Binary::Add, value),
                _ if value.is_zero() => {}
                _ => return value,
            }
        }
        total
    }
}

impl Expr {
    /// Calls `visit` on each fact that it names, with those of each who might be in a group.
    pub fn each_fact_read(&self, view: &impl View, slots: &[Value], visit: &mut impl FnMut(Fact)) {
        match self {
            Self::Group(group) => group.candidates(view, slots).for_each(|slots| {
                group.test().each_fact_read(view, &slots, visit);
                if group.test().holds(view, &slots) {
                    group.value().each_fact_read(view, &slots, visit);
                }
            }),
            _ => {
                if let Self::Fact(fact) = self {
                    visit(fact.fact(view, slots));
                }
                self.parts().iter().for_each(|part| part.each_fact_read(view, slots, visit));
            }
        }
    }

    /// The group whose members an effect with this condition is for.
    pub fn as_each(&self) -> Option<&Members> {
        match self {
            Self::Group(group) if group.total == Total::Each => Some(group),
            _ => None,
        }
    }

    /// Calls `visit` with the slots for each time that an effect with this condition is weighed,
    /// and the condition's value that time.
    pub fn each_case(
        &self,
        view: &impl View,
        slots: &[Value],
        visit: &mut impl FnMut(&[Value], Option<Value>),
    ) {
        let Some(group) = self.as_each() else { return visit(slots, self.computed(view, slots)) };
        for slots in group.candidates(view, slots).filter(|it| group.test().holds(view, it)) {
            group.value().each_case(view, &slots, visit);
        }
    }
}

impl Assignment {
    /// Whether it is for each of a group.
    pub fn is_for_each(&self) -> bool {
        self.when.as_ref().is_some_and(|when| when.as_each().is_some())
    }

    /// The same effect, which happens only if a condition holds too.
    pub(super) fn only_if(mut self, condition: Option<&Expr>) -> Self {
        match (&mut self.when, condition.cloned()) {
            (Some(Expr::Group(group)), Some(condition)) => {
                group.parts[1] = Expr::binary(Binary::And, condition, group.test().clone());
            }
            (when, condition) => *when = condition.or(when.take()),
        }
        self
    }
}

impl Rules {
    /// Has the world keep the lists by which an expression's groups are found.
    pub(in crate::rules) fn index_groups(&mut self, expr: &Expr) {
        expr.walk(&mut |part| {
            let Expr::Group(group) = part else { return };
            let Some(tie) = group.tie.filter(|tie| !tie.is_toward_member) else { return };
            let row = &mut self.properties[tie.property];
            row.is_matched |= row.shape == Shape::Relation;
            row.is_indexed |= row.shape == Shape::Plain && row.kind == Kind::Flag;
        });
    }
}

impl Parser<'_> {
    /// One of the [`GROUP_FUNCTIONS`] and its opening bracket have been read.
    pub(super) fn group_call(&mut self, function: &str) -> Result<Typed, Problem> {
        let names = self.scope.names.len();
        let read = self.group_arguments(function);
        self.scope.names.truncate(names);
        read
    }

    fn group_arguments(&mut self, function: &str) -> Result<Typed, Problem> {
        let total = if ["count", "sum"].contains(&function) { Total::Sum } else { Total::Any };
        let mut group = self.members(total, &format!("{function}("))?;
        group.parts[2] = match function {
            "count" => Expr::Constant(ONE),
            "sum" => {
                self.expect(",", "`,` and what to add up, as in `sum(p in character, p.gold)`")?;
                self.operand(0, Kind::Number)?
            }
            "all" => {
                self.expect(",", "`,` and a test, as in `all(p in character, p.gold > 0)`")?;
                Expr::unary(Unary::Not, self.operand(0, Kind::Flag)?)
            }
            _ if self.take(",") => self.operand(0, Kind::Flag)?,
            _ => Expr::TRUE,
        };
        self.expect(")", "`where` or `)`")?;
        let group = Expr::Group(Box::new(group));
        Ok(match function {
            "all" => (Expr::unary(Unary::Not, group), Kind::Flag),
            "any" => (group, Kind::Flag),
            _ => (group, Kind::Number),
        })
    }

    /// `for NAME in TYPE where TEST:` and all the effects after it.
    pub(super) fn effects_for_each(&mut self) -> Result<Option<Vec<Assignment>>, Problem> {
        let (word, next) = (self.peek(), self.peek_second());
        let is_verb = ["gains", "loses", "leaves"].iter().any(|it| next.is(it));
        if !is_name(next.text) || is_verb || !self.take("for") {
            return Ok(None);
        }
        let names = self.scope.names.len();
        let read = self.members(Total::Each, "for ").and_then(|group| {
            self.expect(":", "`where`, or `:` and the effects")?;
            Ok((group, self.only_assignments()?))
        });
        self.scope.names.truncate(names);
        let (group, mut effects) = read?;
        if effects.iter().any(Assignment::creates) {
            let remedy = "use an <upkeep each=\"...\">, or a <does> of its own";
            return Err(self.problem(word, format!("`create` cannot follow `for`; {remedy}")));
        }
        for effect in &mut effects {
            let mut group = group.clone();
            group.parts[2] = effect.when.take().unwrap_or(Expr::TRUE);
            effect.when = Some(self.within_size(word, Expr::Group(Box::new(group)))?);
        }
        Ok(Some(effects))
    }

    /// `NAME in TYPE where TEST`. It leaves the name in the scope.
    fn members(&mut self, total: Total, opening: &str) -> Result<Members, Problem> {
        let example = format!("as in `{opening}p in character where p.home == actor.home`");
        let word = self.name(&format!("a name for each member, {example}"))?;
        self.expect("in", &format!("`in` and a type, {example}"))?;
        let of = self.name("a type")?;
        let of = self.rules.types.lookup("type", of.text).map_err(|why| self.problem(of, why))?;
        self.check_free(word)?;
        let name = self.rules.defines.count() * NAMES_IN_A_DEFINITION + self.scope.names.len();
        let member = Expr::Member(name as Value);
        self.scope.add_name(word.text, member.clone(), Kind::Entity(of));

        // What `now` freezes is worked out once, with no member at hand.
        let frozen = self.scope.frozen.as_ref().map_or(0, Vec::len);
        let written = if self.take("where") { self.operand(0, Kind::Flag)? } else { Expr::TRUE };
        let mut newly_frozen = self.scope.frozen.iter().flat_map(|all| &all[frozen..]);
        if newly_frozen.any(|(expr, _)| expr.has_part(|it| *it == member)) {
            return Err(self.problem(word, "put `now(...)` round the whole group"));
        }
        let lives = Expr::Fact(FactExpr::new(PropertyId::ALIVE, member.clone()));
        let tied = written.conjuncts().into_iter().find_map(|it| tie_in(self.rules, it, &member));
        let test = match written.has_part(|it| *it == lives) {
            true => written.clone(),
            false => Expr::binary(Binary::And, written.clone(), lives),
        };
        let (tie, key) = tied.map_or((None, Expr::NOBODY), |(tie, key)| (Some(tie), key));
        Ok(Members { total, name: name as Value, of, tie, parts: [key, test, Expr::TRUE] })
    }

    fn check_free(&self, word: Token) -> Result<(), Problem> {
        let name = folded(word.text);
        let is_word = ["true", "false", "nobody", "hour", "day", "time"].contains(&name.as_str());
        match is_word || self.scope.find(&name).is_some() {
            true => Err(self.problem(word, format!("the name `{name}` is taken; choose another"))),
            false => Ok(()),
        }
    }
}

/// The tie that one part of a test makes, and what it leads to.
fn tie_in(rules: &Rules, test: &Expr, member: &Expr) -> Option<(Tie, Expr)> {
    let is_fixed = |expr: &Expr| !expr.has_part(|it| it == member);
    let (fact, comparison) = match test {
        Expr::Fact(fact) => (fact, None),
        Expr::Binary(operator, sides) => match &**sides {
            [Expr::Fact(fact), other] if is_fixed(other) => (fact, Some((*operator, other))),
            [other, Expr::Fact(fact)] if is_fixed(other) && *operator == Binary::Equal => {
                (fact, Some((*operator, other)))
            }
            _ => return None,
        },
        _ => return None,
    };
    let (row, [subject, toward]) = (&rules.properties[fact.property], &*fact.ends);
    let tie = |is_toward_member| Tie { property: fact.property, is_toward_member };
    // Only values that differ from the default are listed.
    let rules_out_default = match comparison {
        None => row.default == 0,
        Some((operator, Expr::Constant(value))) => {
            !operator.divides() && operator.apply_exactly(row.default, *value) == Some(0)
        }
        Some(_) => false,
    };
    match (&row.shape, row.kind, comparison) {
        _ if row.assumed.is_some() || fact.property == PropertyId::ALIVE => None,
        (Shape::Relation, ..) if !rules_out_default => None,
        (Shape::Relation, ..) if subject == member && is_fixed(toward) => {
            Some((tie(false), toward.clone()))
        }
        (Shape::Relation, ..) if toward == member && is_fixed(subject) => {
            Some((tie(true), subject.clone()))
        }
        _ if subject != member => None,
        (Shape::Plain, Kind::Entity(_), Some((Binary::Equal, to))) => {
            Some((tie(false), to.clone()))
        }
        (Shape::Plain, Kind::Flag, None) if rules_out_default => Some((tie(false), Expr::TRUE)),
        _ => None,
    }
}
