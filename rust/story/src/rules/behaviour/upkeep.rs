//! What happens by the clock, with nobody choosing it.

use crate::rules::compile::{Compiler, LARGEST};
use crate::rules::{
    Assignment, Clock, Expr, Kind, ONE, Scope, Template, Tick, Topic, TypeId, Value,
};
use crate::source::Element;

/// A change that is made regularly to each entity of a type.
#[derive(Debug)]
pub struct Upkeep {
    pub(crate) each: TypeId,
    /// Both in hours. Whole ticks would drift off the hour.
    first: Value,
    period: Value,
    pub(crate) when: Option<Expr>,
    pub(crate) effects: Vec<Assignment>,
    pub(crate) says: Option<Template>,
    pub(crate) label: Template,
}

impl Upkeep {
    /// How often it has come due since the tick before. The very start is left alone, so that
    /// starting values are really the start.
    pub(crate) fn times_due(&self, clock: Clock, tick: Tick) -> Value {
        let so_far = |tick| (clock.hours_since_start(tick) - self.first).div_euclid(self.period);
        so_far(tick).max(-1) - so_far(tick.saturating_sub(1)).max(-1)
    }
}

impl Compiler {
    pub(in crate::rules) fn upkeep(&mut self, element: &Element) {
        let attributes = "name tags each at every creates destroys replaces";
        element.expect(attributes, "let* when does* says", &mut self.problems);
        let Some(name) = self.new_name(element, |rules, name| rules.upkeep.find(name)) else {
            return;
        };
        let each = element.attribute("each").map_or(TypeId::WORLD, |name| self.type_named(name));
        let scope = &mut Scope::default();
        scope.add_slot("self", Kind::Entity(each));
        self.lets(element, scope);
        let clock = self.rules.clock;
        let upkeep = Upkeep {
            each,
            first: self.number(element, "at", 0..=24 * ONE).map_or(0, |at| clock.hours_until(at)),
            period: self.number(element, "every", 1..=LARGEST).unwrap_or(24 * ONE),
            when: self.child_expr(element, "when", Kind::Flag, scope),
            effects: self.effects(element, "does", scope),
            says: self.line(element, "says", scope),
            label: self.line_or_name(element, "label", scope),
        };
        let id = self.rules.upkeep.push(&name, upkeep);
        self.add_topic(element, &name, Topic::Upkeep(id));
    }
}
