//! The values that each property could ever take. The bounds err on the wide side, so what they
//! rule out is truly impossible.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use wagtongue_plan::{Binary, Span};

use crate::rules::{
    ACTOR, Action, Assignment, Blueprint, Change, Expr, Group, Id, Kind, ONE, PATRON, Property,
    PropertyId, Rules, Shape, Start, Value,
};

const FLAG: Span = Span { low: 0, high: 1 };

#[derive(Clone)]
pub(super) struct Bounds<'a> {
    rules: &'a Rules,
    /// For each property, over all entities.
    anyone: Rc<Vec<Span>>,
    /// The actor's traits, where they are known more closely.
    actor: FxHashMap<PropertyId, Span>,
}

impl<'a> Bounds<'a> {
    /// Only what the properties' own limits say.
    pub fn limits(rules: &'a Rules) -> Self {
        let anyone = rules.properties.iter().map(|(id, _)| limits(rules, id)).collect();
        Self { rules, anyone: Rc::new(anyone), actor: FxHashMap::default() }
    }

    /// The starting values of the storyworld's own entities and stereotypes.
    pub fn at_start(rules: &'a Rules) -> Self {
        let unset = |(id, row): (PropertyId, &Property)| {
            if is_up_to_rules(rules, id) { Span::point(row.default) } else { limits(rules, id) }
        };
        let mut anyone: Vec<_> = rules.properties.iter().map(unset).collect();
        let declared = rules.declared.iter().map(|(_, declared)| &declared.blueprint);
        let sheets = declared.chain(rules.stereotypes.iter().map(|(_, it)| &it.blueprint));
        for (id, start) in sheets.flat_map(|sheet| &sheet.starts) {
            if is_up_to_rules(rules, *id) {
                anyone[id.index()] = union(anyone[id.index()], span_of(rules, *id, start));
            }
        }
        Self { rules, anyone: Rc::new(anyone), actor: FxHashMap::default() }
    }

    /// With the actor's traits starting as one sheet has them, and changing by these effects.
    pub fn for_sheet(&self, sheet: &Blueprint, effects: &[&Assignment]) -> Self {
        let (rules, mut bounds) = (self.rules, self.clone());
        let traits = rules.properties.iter().filter(|(id, _)| is_own_trait(rules, *id));
        bounds.actor.extend(traits.map(|(id, row)| (id, Span::point(row.default))));
        let starts = sheet.starts.iter().filter(|(id, _)| is_own_trait(rules, *id));
        bounds.actor.extend(starts.map(|(id, start)| (*id, span_of(rules, *id, start))));
        for effect in effects {
            if let Some(own) = bounds.actor.get_mut(&effect.target.property) {
                *own = self.after(*own, effect);
            }
        }
        bounds
    }

    /// Allows for all that could ever happen, any number of times. Gives the effects that could.
    pub fn widen_fully(&mut self) -> Vec<&'a Assignment> {
        let rules = self.rules;
        let unplanned = rules.unplanned_effects().map(|effect| (None, vec![effect]));
        let planned = rules.actions.iter().map(|(_, action)| {
            let by_chance = action.outcomes.iter().flat_map(|it| &it.effects);
            (Some(action), action.effects.iter().chain(by_chance).collect())
        });
        let causes: Vec<(Option<&Action>, Vec<_>)> = planned.chain(unplanned).collect();
        // A cause is looked at again only when something that it reads has widened.
        let mut readers = vec![Vec::new(); rules.properties.count()];
        for (index, (action, effects)) in causes.iter().enumerate() {
            let needs = action.iter().flat_map(|it| &it.needs).map(|need| &need.expr);
            for expr in needs.chain(effects.iter().map(|effect| &effect.value)) {
                expr.each_fact(|fact| readers[fact.property.index()].push(index));
            }
            effects.iter().for_each(|effect| readers[effect.target.property.index()].push(index));
        }
        let mut is_possible = vec![false; causes.len()];
        let mut due: BTreeSet<_> = (0..causes.len()).collect();
        while !due.is_empty() {
            let mut widened = BTreeSet::new();
            for index in due {
                let (action, effects) = &causes[index];
                // Gates are left aside, since a player skips them.
                is_possible[index] |= action.is_none_or(|action| self.allow(action));
                if is_possible[index] {
                    let widening = effects.iter().filter(|effect| self.widen(effect));
                    widened.extend(widening.map(|effect| effect.target.property));
                }
            }
            due = widened.iter().flat_map(|id| &readers[id.index()]).copied().collect();
        }
        let possible = causes.into_iter().zip(is_possible).filter(|(_, is_possible)| *is_possible);
        possible.flat_map(|((_, effects), _)| effects).collect()
    }

    fn allow(&self, action: &Action) -> bool {
        action.needs.iter().all(|need| self.may_hold(&need.expr)) && self.shortage(action).is_none()
    }

    /// Gives whether that changed anything.
    fn widen(&mut self, effect: &Assignment) -> bool {
        let index = effect.target.property.index();
        let (before, after) = (self.anyone[index], self.after(self.anyone[index], effect));
        Rc::make_mut(&mut self.anyone)[index] = after;
        before != after
    }

    fn after(&self, before: Span, effect: &Assignment) -> Span {
        let (limits, value) = (limits(self.rules, effect.target.property), self.of(&effect.value));
        let (falls, rises) = match effect.change {
            Change::Set if matches!(effect.value, Expr::Constant(_)) => {
                return before.including(value.low.clamp(limits.low, limits.high));
            }
            Change::Set => (true, true),
            Change::Add => (value.low < 0, value.high > 0),
            Change::Subtract => (value.high > 0, value.low < 0),
        };
        Span {
            low: if falls { limits.low } else { before.low },
            high: if rises { limits.high } else { before.high },
        }
    }

    pub fn may_hold(&self, condition: &Expr) -> bool {
        self.of(condition) != Span::point(0)
    }

    /// A property that the action spends, and of which there is never enough.
    pub fn shortage(&self, action: &Action) -> Option<PropertyId> {
        let falls_short = |effect: &&Assignment| {
            let property = effect.target.property;
            let (row, stock) = (&self.rules.properties[property], self.anyone[property.index()]);
            // Another effect may give the same fact something back.
            let is_alone =
                action.effects.iter().filter(|it| it.target == effect.target).count() == 1;
            let spends = effect.change == Change::Subtract && effect.when.is_none() && !row.clamps;
            spends
                && is_alone
                && stock.binary(Binary::Subtract, self.of(&effect.value)).high < row.min
        };
        action.effects.iter().find(falls_short).map(|effect| effect.target.property)
    }

    pub fn of(&self, expr: &Expr) -> Span {
        match expr {
            Expr::Constant(value) => Span::point(*value),
            // Anyone may be told anything.
            Expr::Fact(fact) if matches!(fact.ends[1], Expr::Recall(_)) => {
                limits(self.rules, fact.property)
            }
            Expr::Fact(fact) => match (&fact.ends[0], self.actor.get(&fact.property)) {
                (Expr::Slot(ACTOR | PATRON), Some(own)) => *own,
                _ => self.anyone[fact.property.index()],
            },
            Expr::Is(..) => FLAG,
            Expr::Hour => Span { low: 0, high: 24 * ONE },
            Expr::Whim(_) => Span { low: 0, high: ONE },
            Expr::Day | Expr::Time | Expr::Distance(_) => Span { low: 0, high: Value::MAX },
            Expr::Unary(operator, operand) => self.of(operand).unary(*operator),
            Expr::Binary(operator, sides) => {
                self.of(&sides[0]).binary(*operator, self.of(&sides[1]))
            }
            Expr::If(parts) => union(self.of(&parts[1]), self.of(&parts[2])),
            _ => Span::ANY,
        }
    }
}

impl Rules {
    /// The effects that come about whether or not any action can be done.
    pub(crate) fn unplanned_effects(&self) -> impl Iterator<Item = &Assignment> {
        let reactions = self.reactions.iter().flat_map(|it| &it.effects);
        let upkeep = self.upkeep.iter().flat_map(|(_, it)| &it.effects);
        let quests = self.quests.iter().flat_map(|(_, it)| it.starts.iter().chain(&it.effects));
        let advice = self.advice.iter().flat_map(|(_, it)| &it.effects);
        let calls = self.actions.iter().flat_map(|(_, it)| &it.calls).flat_map(|it| &it.effects);
        let inferences = self.inferences.iter().flat_map(|(_, it)| &it.effects);
        let reactions =
            reactions.chain(inferences).chain(self.beats.iter().flat_map(|(_, it)| &it.effects));
        reactions.chain(calls).chain(upkeep).chain(quests).chain(advice)
    }
}

/// Whether a property's bounds are worked out for each sheet.
pub(super) fn is_own_trait(rules: &Rules, id: PropertyId) -> bool {
    rules.properties[id].group == Group::Trait && is_up_to_rules(rules, id)
}

/// Whether a property changes only by the storyworld's rules, and not by the engine or the game.
fn is_up_to_rules(rules: &Rules, id: PropertyId) -> bool {
    let row = &rules.properties[id];
    let is_derived =
        matches!(row.shape, Shape::Tally { .. }) || matches!(row.kind, Kind::Entity(_));
    id != PropertyId::ALIVE && !is_derived && !row.external && row.twin.is_none()
}

fn limits(rules: &Rules, id: PropertyId) -> Span {
    Span { low: rules.properties[id].min, high: rules.properties[id].max }
}

fn span_of(rules: &Rules, id: PropertyId, start: &Start) -> Span {
    match *start {
        Start::Between(low, high) => Span { low, high },
        Start::Toward(_, value) => Span::point(value),
        _ => limits(rules, id),
    }
}

fn union(one: Span, other: Span) -> Span {
    one.including(other.low).including(other.high)
}
