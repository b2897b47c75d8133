//! A storyworld's own measures of its health.

use crate::rules::compile::{Compiler, LARGEST};
use crate::rules::{EventKind, Expr, Kind, ONE, Scope, Topic, TypeId, Value};
use crate::source::{Element, Problem, unknown};

/// The figures that every report has, and that a measure can give a range to.
pub const FIGURES: [&str; 12] = [
    "survivors",
    "trades",
    "failed_plans",
    "idle_share",
    "rumour_reach",
    "lies",
    "lies_exposed",
    "arcs",
    "quests_done",
    "days",
    "distinct_stories",
    "unused_actions",
];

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

/// Events whose slots are `actor` and `target`.
#[derive(Debug)]
pub(crate) struct EventGauge {
    pub on: EventKind,
    pub to: Vec<Topic>,
    pub except: Vec<Topic>,
    pub when: Option<Expr>,
    /// Counts the days with no such event instead, for the world or for each of a type.
    pub days_without: Option<TypeId>,
    pub last_days: Option<u64>,
}

impl Compiler {
    pub(in crate::rules) fn measure(&mut self, element: &Element) {
        let Some(name) = self.new_name(element, |rules, name| rules.measures.find(name)) else {
            return;
        };
        let (own, gauge) = match (element.attribute("figure"), element.attribute("on")) {
            (Some(figure), _) => {
                let found = FIGURES.into_iter().find(|known| known.eq_ignore_ascii_case(figure));
                let found = found
                    .ok_or_else(|| Problem::in_text(figure, unknown("figure", figure, FIGURES)));
                ("figure", self.problems.keep(found).map(Gauge::Figure))
            }
            (_, Some(_)) => {
                ("on to except take each last-days", self.event_gauge(element).map(Gauge::Events))
            }
            _ => ("each toward where take", self.state_gauge(element).map(Gauge::State)),
        };
        let text = if own == "figure" { "" } else { "#text" };
        element.expect(
            &format!("name label min max share replaces {own}"),
            text,
            &mut self.problems,
        );
        let least = self.number(element, "min", -LARGEST..=LARGEST);
        let range = [least, self.number(element, "max", least.unwrap_or(-LARGEST)..=LARGEST)];
        let share = self.number(element, "share", 0..=ONE).unwrap_or(ONE);
        let label = element.attribute("label").map_or(name.replace('_', " "), |it| it.to_string());
        if let Some(gauge) = gauge {
            self.rules.measures.push(&name, Measure { label, range, share, gauge });
        }
    }

    fn choice<T: Copy>(&mut self, element: &Element, choices: &[(T, &str)]) -> Option<T> {
        let Some(word) = element.attribute("take") else { return Some(choices[0].0) };
        let found = choices.iter().find(|(_, name)| name.eq_ignore_ascii_case(word));
        let lost =
            || Problem::in_text(word, unknown("`take`", word, choices.iter().map(|it| it.1)));
        self.problems.keep(found.map(|(choice, _)| *choice).ok_or_else(lost))
    }

    fn state_gauge(&mut self, element: &Element) -> Option<StateGauge> {
        let [each, toward] =
            ["each", "toward"].map(|it| Some(self.type_named(element.attribute(it)?)));
        let (each, scope) = (each.unwrap_or(TypeId::WORLD), &mut Scope::default());
        scope.add_slot("self", Kind::Entity(each));
        toward.into_iter().for_each(|of| _ = scope.add_slot("other", Kind::Entity(of)));
        let among = self.attribute_expr(element, "where", Kind::Flag, scope);
        if element.text.is_empty() {
            self.problems.add(element.at(), "a measure needs an expression, `on` or `figure`");
            return None;
        }
        let value = self.problems.keep(scope.any(&self.rules, &element.text))?;
        if let Kind::Entity(_) = value.1 {
            self.problems.add(element.text.at(), "a measure is a number, or true or false");
        }
        use Summary::*;
        let ways =
            [(Sum, "sum"), (Mean, "mean"), (Least, "min"), (Most, "max"), (Spread, "spread")];
        Some(StateGauge { each, toward, among, value, take: self.choice(element, &ways)? })
    }

    fn event_gauge(&mut self, element: &Element) -> Option<EventGauge> {
        let on = self.event_kind(element)?;
        let scope = &mut Scope::of(&["actor"]);
        scope.add_slot("target", Kind::Entity(TypeId::THING));
        let counts_gaps = self.choice(element, &[(false, "count"), (true, "days_without")])?;
        let each = element.attribute("each").map(|name| self.type_named(name));
        if each.is_some() && !counts_gaps {
            self.problems.add(element.at(), "with `on`, `each` goes with take=\"days_without\"");
        }
        if on == EventKind::Believed {
            self.problems.add(element.at(), "`believed` is never recorded; count `told` or `saw`");
        }
        Some(EventGauge {
            on,
            to: self.topics_listed(element, "to", on),
            except: self.topics_listed(element, "except", on),
            when: (!element.text.is_empty()).then(|| self.expr(&element.text, Kind::Flag, scope)),
            days_without: counts_gaps.then(|| each.unwrap_or(TypeId::WORLD)),
            last_days: self.whole(element, "last-days", 1..=100_000),
        })
    }
}
