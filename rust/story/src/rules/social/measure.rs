//! A storyworld's own measures of its health.

use crate::rules::behaviour::{event_roles, topics};
use crate::rules::context::{Context, LARGEST};
use crate::rules::expression::read;
use crate::rules::{EventKind, Expr, FIGURES, Kind, ONE, Scope, Topic, TypeId, Value};
use crate::schema;
use crate::source::{Element, Problem, unknown};

/// A number that is taken from each run, and the range in which it is healthy.
#[derive(Debug)]
pub struct Measure {
    /// What it is, in words.
    pub label: String,
    /// Its least and greatest healthy values.
    pub range: [Option<Value>; 2],
    /// The share of runs that must be within the range, in thousandths.
    pub share: Value,
    pub(crate) gauge: Gauge,
}

#[derive(Debug)]
pub(crate) enum Gauge {
    Figure(&'static str),
    State(StateGauge),
    Events(EventGauge),
}

/// An expression over `self`, or over `self` and `other`.
#[derive(Debug)]
pub(crate) struct StateGauge {
    pub each: TypeId,
    pub toward: Option<TypeId>,
    pub among: Option<Expr>,
    pub value: (Expr, Kind),
    pub take: Summary,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Summary {
    Sum,
    Mean,
    Least,
    Most,
    /// The Gini coefficient.
    Spread,
}

/// Events whose slots are `actor`, `target` and `roles`.
#[derive(Debug)]
pub(crate) struct EventGauge {
    pub on: EventKind,
    pub to: Vec<Topic>,
    pub roles: Vec<String>,
    pub except: Vec<Topic>,
    pub when: Option<Expr>,
    /// Counts the days with no such event instead, for the world or for each of a type.
    pub days_without: Option<TypeId>,
    pub last_days: Option<u64>,
}

pub(in crate::rules) fn compile(cx: &mut Context, element: &Element) {
    let Some(name) = cx.new_name(element, |rules, name| rules.measures.find(name)) else {
        return;
    };
    let (form, gauge) = match (element.attribute("figure"), element.attribute("on")) {
        (Some(figure), _) => {
            let found = cx.problems.keep(figure.position_among("figure", &FIGURES));
            (&schema::social::FIGURE_MEASURE, found.map(|index| Gauge::Figure(FIGURES[index])))
        }
        (_, Some(_)) => {
            (&schema::social::EVENT_MEASURE, event_gauge(cx, element).map(Gauge::Events))
        }
        _ => (&schema::social::STATE_MEASURE, state_gauge(cx, element).map(Gauge::State)),
    };
    cx.expect(element, form);
    let least = cx.number(element, "min", -LARGEST..=LARGEST);
    let range = [least, cx.number(element, "max", least.unwrap_or(-LARGEST)..=LARGEST)];
    let share = cx.number(element, "share", 0..=ONE).unwrap_or(ONE);
    let label = element.attribute("label").map_or(name.replace('_', " "), |it| it.to_string());
    if let Some(gauge) = gauge {
        cx.rules.measures.push(&name, Measure { label, range, share, gauge });
    }
}

fn read_take<T: Copy>(cx: &mut Context, element: &Element, choices: &[(T, &str)]) -> Option<T> {
    let Some(word) = element.attribute("take") else { return Some(choices[0].0) };
    let found = choices.iter().find(|(_, name)| name.eq_ignore_ascii_case(word));
    let lost = || Problem::in_text(word, unknown("`take`", word, choices.iter().map(|it| it.1)));
    cx.problems.keep(found.map(|(choice, _)| *choice).ok_or_else(lost))
}

fn state_gauge(cx: &mut Context, element: &Element) -> Option<StateGauge> {
    let [each, toward] = ["each", "toward"].map(|it| Some(cx.type_named(element.attribute(it)?)));
    let (each, scope) = (each.unwrap_or(TypeId::WORLD), &mut Scope::default());
    scope.add_slot("self", Kind::Entity(each));
    toward.into_iter().for_each(|of| _ = scope.add_slot("other", Kind::Entity(of)));
    let among = read::attribute(cx, element, "where", Kind::Flag, scope);
    if element.text.is_empty() {
        cx.problems.add(element.at(), "a measure needs an expression, `on` or `figure`");
        return None;
    }
    let value = cx.problems.keep(scope.any(&cx.rules, &element.text))?;
    if let Kind::Entity(_) = value.1 {
        cx.problems.add(element.text.at(), "a measure is a number, or true or false");
    }
    use Summary::*;
    let ways = [(Sum, "sum"), (Mean, "mean"), (Least, "min"), (Most, "max"), (Spread, "spread")];
    Some(StateGauge { each, toward, among, value, take: read_take(cx, element, &ways)? })
}

fn event_gauge(cx: &mut Context, element: &Element) -> Option<EventGauge> {
    let on = topics::event_kind(cx, element)?;
    let scope = &mut Scope::of(&["actor"]);
    scope.add_slot("target", Kind::Entity(TypeId::THING));
    let counts_gaps = read_take(cx, element, &[(false, "count"), (true, "days_without")])?;
    let each = element.attribute("each").map(|name| cx.type_named(name));
    if each.is_some() && !counts_gaps {
        cx.problems.add(element.at(), "with `on`, `each` goes with take=\"days_without\"");
    }
    if on == EventKind::Believed {
        cx.problems.add(element.at(), "`believed` is never recorded; count `told` or `saw`");
    }
    let to = topics::listed(cx, element, "to", on);
    Some(EventGauge {
        on,
        roles: event_roles::add_slots(cx, element, topics::roles_of(&cx.rules, &to), scope),
        to,
        except: topics::listed(cx, element, "except", on),
        when: (!element.text.is_empty()).then(|| read::expr(cx, &element.text, Kind::Flag, scope)),
        days_without: counts_gaps.then(|| each.unwrap_or(TypeId::WORLD)),
        last_days: cx.whole(element, "last-days", 1..=100_000),
    })
}
