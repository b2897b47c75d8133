//! What a planner expects of telling someone a fact: that they will believe it, and may set off.

use wagtongue_plan::{Binary, Unary};

use super::exchange::Exchange;
use crate::rules::context::Context;
use crate::rules::{
    ACTOR, Action, Assignment, Change, EntityId, Expr, FactExpr, Goal, GoalId, Kind, PropertyId,
    Query, Rules, TypeId,
};

/// One fact that an action tells, and a plan can count on.
struct Told<'a> {
    fact: &'a FactExpr,
    listener: Expr,
    value: Expr,
    is_asserted: bool,
}

impl<'a> Told<'a> {
    fn all(exchanges: &'a [Exchange], rules: &Rules) -> Vec<Self> {
        let told = |exchange: &'a Exchange| {
            let fact = exchange
                .fact
                .as_ref()
                .filter(|it| !exchange.asks && rules.is_plain_and_private(it.property))?;
            let value = exchange.said.clone().unwrap_or_else(|| Expr::Fact(fact.clone()));
            let is_asserted = exchange.said.is_some();
            (is_asserted || rules.knowledge.is_read).then_some(Self {
                fact,
                listener: Expr::Slot(exchange.slot),
                value,
                is_asserted,
            })
        };
        exchanges.iter().filter_map(told).collect()
    }

    /// Nobody is talked out of what they know.
    fn effect(&self, target: FactExpr, value: Expr, conditions: Vec<Expr>) -> Assignment {
        let arguments = vec![self.listener.clone(), self.fact.ends[0].clone()];
        let knows = Expr::recall(Query::Knows(self.fact.property), arguments);
        let when = Expr::all([Expr::unary(Unary::Not, knows)].into_iter().chain(conditions));
        Assignment { when: Some(when), target, change: Change::Set, value, fate: None }
    }

    fn belief(&self) -> Assignment {
        let ends = Box::new([self.fact.ends[0].clone(), self.listener.clone()]);
        self.effect(FactExpr { property: self.fact.property, ends }, self.value.clone(), Vec::new())
    }

    /// An expression as the listener will read it.
    fn supposed(&self, expr: &mut Expr) {
        expr.parts_mut().iter_mut().for_each(|it| self.supposed(it));
        if let Expr::Fact(read) = expr
            && read.property == self.fact.property
        {
            let is_it =
                Expr::binary(Binary::Equal, read.ends[0].clone(), self.fact.ends[0].clone());
            *expr = Expr::If(Box::new([is_it, self.value.clone(), expr.clone()]));
        }
    }

    /// The walk that the listener will take, if what it is told makes it want a goal. A goal's one
    /// role is whatever was spoken of.
    fn lure(&self, id: GoalId, rules: &Rules) -> Option<Assignment> {
        let goal = &rules.goals[id];
        let conditions =
            || goal.when.iter().chain(goal.roles.iter().flat_map(|role| &role.filters));
        let reads_it =
            |it: &Expr| matches!(it, Expr::Fact(it) if it.property == self.fact.property);
        conditions().any(|it| it.has_part(reads_it)).then_some(())?;
        let (mut slots, mut tests) =
            (vec![self.listener.clone(), Expr::NOBODY], vec![has_goal(&self.listener, id, rules)]);
        if let [role] = &goal.roles[..] {
            let row = &rules.properties[self.fact.property];
            let is_subject = |it: &Expr| matches!(it, Expr::Fact(read) if reads_it(it) && read.ends[0] == Expr::Slot(role.slot));
            let is_value = matches!(row.kind, Kind::Entity(_))
                && !conditions().any(|it| it.has_part(is_subject));
            let spoken_of = if is_value { &self.value } else { &self.fact.ends[0] };
            tests.push(Expr::Is(Box::new(spoken_of.clone()), role.of));
            slots.push(spoken_of.clone());
        }
        (goal.roles.len() <= 1 && goal.frozen.is_empty()).then_some(())?;
        let read = |expr: &Expr| {
            let mut read = expr.with(&slots);
            self.supposed(&mut read);
            read
        };
        let to = read(&destination(goal, rules)?);
        let its_place = Expr::Fact(FactExpr::new(PropertyId::PLACE, to.clone()));
        let to = Expr::If(Box::new([Expr::Is(Box::new(to.clone()), TypeId::PLACE), to, its_place]));
        tests.extend(conditions().map(read));
        Some(self.effect(FactExpr::new(PropertyId::PLACE, self.listener.clone()), to, tests))
    }
}

/// Where a goal takes its actor, in terms of the goal's slots.
fn destination(goal: &Goal, rules: &Rules) -> Option<Expr> {
    let own_place = Expr::Fact(FactExpr::new(PropertyId::PLACE, Expr::Slot(ACTOR)));
    let wanted = goal.wants.conjuncts().into_iter().find_map(|part| match part {
        Expr::Binary(Binary::Equal, sides) if sides.contains(&own_place) => {
            sides.iter().find(|it| **it != own_place).cloned()
        }
        _ => None,
    });
    wanted.or_else(|| {
        let action = &rules.actions[goal.action?];
        let namesake =
            |name: &str| goal.roles.iter().find(|it| it.name == name).map(|it| Expr::Slot(it.slot));
        let roles = action.roles.iter().map_while(|role| namesake(&role.name));
        let slots: Vec<_> =
            [Expr::Slot(ACTOR), Expr::Slot(ACTOR)].into_iter().chain(roles).collect();
        action.at.as_ref().filter(|at| at.last_slot() < Some(slots.len())).map(|at| at.with(&slots))
    })
}

/// Whether someone has a goal, as far as the storyworld says.
fn has_goal(who: &Expr, goal: GoalId, rules: &Rules) -> Expr {
    let by_type = rules.goals[goal].by.iter().map(|&of| Expr::Is(Box::new(who.clone()), of));
    let usual = by_type.reduce(|a, b| Expr::binary(Binary::Or, a, b)).unwrap_or(Expr::Constant(0));
    let lists =
        rules.declared.iter().filter_map(|(id, row)| Some((id, row.blueprint.goals.as_ref()?)));
    let (with, without): (Vec<_>, Vec<_>) = lists.partition(|(_, goals)| goals.contains(&goal));
    let is_among =
        |listed: &[(EntityId, &Vec<GoalId>)]| {
            any_of(&Vec::from_iter(listed.iter().map(|(id, _)| {
                Expr::binary(Binary::Equal, who.clone(), Expr::Constant(id.value()))
            })))
        };
    let usual = Expr::binary(Binary::And, usual, Expr::unary(Unary::Not, is_among(&without)));
    Expr::binary(Binary::Or, is_among(&with), usual)
}

/// By halves, so that a large cast does not nest deeply.
fn any_of(tests: &[Expr]) -> Expr {
    match tests {
        [] => Expr::Constant(0),
        [only] => only.clone(),
        _ => Expr::binary(
            Binary::Or,
            any_of(&tests[..tests.len() / 2]),
            any_of(&tests[tests.len() / 2..]),
        ),
    }
}

/// Has plans expect listeners to believe. A change of place stands in for the lures, which must wait
/// for the goals.
pub(super) fn expect_belief(cx: &mut Context, action: &mut Action) {
    let (told, mut expected) = (Told::all(&action.exchanges, &cx.rules), Vec::new());
    for told in &told {
        let place = FactExpr::new(PropertyId::PLACE, told.listener.clone());
        expected.push(told.belief());
        expected.extend(
            told.is_asserted.then(|| told.effect(place.clone(), Expr::Fact(place), Vec::new())),
        );
        cx.rules.knowledge.told.push(told.fact.property);
    }
    if !expected.is_empty() {
        action.expected = [&action.effects[..], &expected].concat();
    }
}

pub(in crate::rules) fn expect_lures(rules: &mut Rules) {
    for id in Vec::from_iter(
        rules.actions.iter().filter(|(_, it)| !it.expected.is_empty()).map(|(id, _)| id),
    ) {
        let (action, mut expected) = (&rules.actions[id], rules.actions[id].effects.clone());
        for told in Told::all(&action.exchanges, rules) {
            expected.push(told.belief());
            let goals = rules.goals.iter().filter(|_| told.is_asserted);
            expected.extend(goals.filter_map(|(goal, _)| told.lure(goal, rules)));
        }
        rules.actions[id].expected = expected;
    }
}
