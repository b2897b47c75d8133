//! What happens by the clock, with nobody choosing it.

use super::topics;
use crate::rules::context::{Context, LARGEST};
use crate::rules::expression::{effects, read};
use crate::rules::text::line;
use crate::rules::{
    Assignment, Clock, Expr, Kind, ONE, Scope, Template, Tick, Topic, TypeId, Value,
};
use crate::schema;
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

pub(in crate::rules) fn compile(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::behaviour::UPKEEP);
    let Some(name) = cx.new_name(element, |rules, name| rules.upkeep.find(name)) else {
        return;
    };
    let each = element.attribute("each").map_or(TypeId::WORLD, |name| cx.type_named(name));
    let scope = &mut Scope::default();
    scope.add_slot("self", Kind::Entity(each));
    read::lets(cx, element, scope);
    let clock = cx.rules.clock;
    let upkeep = Upkeep {
        each,
        first: cx.time(element, "at").map_or(0, |at| clock.hours_until(at)),
        period: cx.number(element, "every", 1..=LARGEST).unwrap_or(24 * ONE),
        when: read::child(cx, element, "when", Kind::Flag, scope),
        effects: effects::read(cx, element, "does", scope),
        says: line::child(cx, element, "says", scope),
        label: line::child_or_name(cx, element, "label", scope),
    };
    let id = cx.rules.upkeep.push(&name, upkeep);
    topics::add(cx, element, &name, Topic::Upkeep(id));
}
