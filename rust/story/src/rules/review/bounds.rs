//! The values that each property could ever take. The bounds err on the wide side, so what they
//! rule out is truly impossible.

use wagtongue_plan::{Binary, Span};

use crate::rules::{
    ACTOR, Action, Assignment, Blueprint, Change, Expr, Group, Id, Kind, ONE, PATRON, PropertyId,
    Rules, Shape, Start, Value,
};

const FLAG: Span = Span { low: 0, high: 1 };

#[derive(Clone)]
pub(super) struct Bounds<'a> {
    rules: &'a Rules,
    /// For each property, over all entities.
    anyone: Vec<Span>,
    /// The same for the actor, whose traits may be known more closely.
    actor: Vec<Span>,
}

impl<'a> Bounds<'a> {
    /// Only what the properties' own limits say.
    pub fn limits(rules: &'a Rules) -> Self {
        let anyone: Vec<_> = rules.properties.iter().map(|(id, _)| limits(rules, id)).collect();
        Self { rules, actor: anyone.clone(), anyone }
    }

    /// The starting values of the storyworld's own entities and stereotypes.
    pub fn at_start(rules: &'a Rules) -> Self {
        let mut bounds = Self::limits(rules);
        let declared = rules.declared.iter().map(|(_, declared)| &declared.blueprint);
        let sheets = declared.chain(rules.stereotypes.iter().map(|(_, it)| &it.blueprint));
        let starts: Vec<_> = sheets.flat_map(|sheet| &sheet.starts).collect();
        for (id, row) in rules.properties.iter().filter(|(id, _)| is_up_to_rules(rules, *id)) {
            let given = starts.iter().filter(|(property, _)| *property == id);
            let spans = given.map(|(_, start)| span_of(rules, id, start));
            bounds.anyone[id.index()] = spans.fold(Span::point(row.default), union);
        }
        Self { actor: bounds.anyone.clone(), ..bounds }
    }

    /// With the actor's traits starting as one sheet has them, and changing by these effects.
    pub fn for_sheet(&self, sheet: &Blueprint, effects: &[&Assignment]) -> Self {
        let (rules, mut bounds) = (self.rules, self.clone());
        for (id, row) in rules.properties.iter() {
            if row.group == Group::Trait && is_up_to_rules(rules, id) {
                let start = sheet.starts.iter().rfind(|(property, _)| *property == id);
                bounds.actor[id.index()] =
                    start.map_or(Span::point(row.default), |(_, start)| span_of(rules, id, start));
            }
        }
        for effect in effects {
            let own = &mut bounds.actor[effect.target.property.index()];
            *own = self.after(*own, effect);
        }
        bounds
    }

    /// Allows for an effect's happening any number of times. Gives whether that changed anything.
    pub fn widen(&mut self, effect: &Assignment) -> bool {
        let index = effect.target.property.index();
        let (before, after) = (self.anyone[index], self.after(self.anyone[index], effect));
        (self.anyone[index], self.actor[index]) = (after, after);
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
            Expr::Fact(fact) => match fact.ends[0] {
                Expr::Slot(ACTOR | PATRON) => self.actor[fact.property.index()],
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
