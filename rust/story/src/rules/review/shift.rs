//! Which way a condition wants each property to go, and which way an effect moves it.

use super::bounds::Bounds;
use crate::rules::{
    ACTOR, Action, Assignment, Change, Expr, FactExpr, Kind, PATRON, PropertyId, Rules, Shape,
    Twin, Way,
};

/// A change that an effect makes, or that a condition calls for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shift {
    /// What changes.
    pub property: PropertyId,
    /// Which way.
    pub way: Way,
    /// Whether the property is the actor's own.
    pub is_own: bool,
}

impl Shift {
    fn of(fact: &FactExpr, way: Way) -> Self {
        let is_own = matches!(fact.ends[0], Expr::Slot(ACTOR | PATRON));
        Self { property: fact.property, way, is_own }
    }

    /// Whether it could help with a need, whoever has the property.
    pub(super) fn serves(self, need: Self) -> bool {
        self.property == need.property && self.way.overlaps(need.way)
    }
}

/// Reads directions off expressions.
pub(super) struct Compass<'a> {
    rules: &'a Rules,
    limits: Bounds<'a>,
}

impl<'a> Compass<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, limits: Bounds::limits(rules) }
    }

    /// The changes that could make a condition true.
    pub fn wanted_by(&self, condition: &Expr) -> Vec<Shift> {
        let mut found = Vec::new();
        self.trace(condition, Way::Up, &mut found);
        without_repeats(found)
    }

    /// The changes that could make an action possible, stocking up on what it spends included.
    pub fn needed_by(&self, action: &Action) -> Vec<Shift> {
        let conditions = action.conditions().flat_map(|condition| self.wanted_by(condition));
        let spent = action.effects.iter().filter_map(|effect| {
            let row = &self.rules.properties[effect.target.property];
            let way = self.made_by(effect).way;
            let is_limited = match way {
                Way::Down => row.min > i64::MIN,
                Way::Up => row.max < i64::MAX,
                Way::Any => false,
            };
            let can_fail = is_limited && !row.clamps && effect.change != Change::Set;
            can_fail.then(|| Shift::of(&effect.target, way.reversed()))
        });
        without_repeats(conditions.chain(spent).collect())
    }

    /// The changes that a planner may expect of an action.
    pub fn given_by(&self, action: &Action) -> Vec<Shift> {
        let made: Vec<_> =
            action.conceivable_effects().map(|effect| self.made_by(effect)).collect();
        let twins = made.iter().filter_map(|&Shift { property, way, is_own }| {
            let (property, twin) = self.rules.properties[property].twin?;
            let (way, is_own) =
                if twin == Twin::Inverse { (way, !is_own) } else { (way.reversed(), is_own) };
            Some(Shift { property, way, is_own })
        });
        without_repeats(twins.chain(made.iter().copied()).collect())
    }

    fn made_by(&self, effect: &Assignment) -> Shift {
        let row = &self.rules.properties[effect.target.property];
        let value = self.limits.of(&effect.value);
        let way = match effect.change {
            _ if matches!(row.kind, Kind::Entity(_)) => Way::Any,
            Change::Add => Way::Up.times(value),
            Change::Subtract => Way::Down.times(value),
            Change::Set if value.low >= row.max => Way::Up,
            Change::Set if value.high <= row.min => Way::Down,
            Change::Set => Way::Any,
        };
        Shift::of(&effect.target, way)
    }

    /// Notes the changes that could move an expression one way.
    fn trace(&self, expr: &Expr, way: Way, found: &mut Vec<Shift>) {
        if let Expr::Fact(fact) = expr {
            let row = &self.rules.properties[fact.property];
            found.push(match (&row.shape, row.kind) {
                (Shape::Tally { link, .. }, _) => {
                    Shift { property: *link, way: Way::Any, is_own: false }
                }
                (_, Kind::Entity(_)) => Shift::of(fact, Way::Any),
                _ => Shift::of(fact, way),
            });
        }
        for (part, way) in expr.parts_toward(way, |factor| self.limits.of(factor)) {
            self.trace(part, way, found);
        }
    }
}

fn without_repeats(mut shifts: Vec<Shift>) -> Vec<Shift> {
    shifts.sort();
    shifts.dedup();
    shifts
}
