//! The ways in which characters get things wrong by themselves.

use crate::rules::behaviour::topics;
use crate::rules::context::{Context, LARGEST};
use crate::rules::expression::read;
use crate::rules::{
    Detail, Expr, GoalId, Kind, NewsId, ONE, PropertyId, Scope, Shape, Tick, TypeId,
};
use crate::schema;
use crate::source::{Element, Problem, Text};

/// One source of error. It changes what a character takes to be so, and never the world.
#[derive(Debug)]
pub(crate) struct Noise {
    /// Whether it alters what it touches. Otherwise it omits it.
    pub diverges: bool,
    /// For noise in memory, the ticks between its strikes. Noise in perception has none.
    pub period: Option<Tick>,
    pub touches: Touches,
    /// From 0 to 1, for `self`.
    pub chance: Expr,
    /// What it leaves alone, for `self`, `subject` and `toward`.
    pub protects: Option<Expr>,
    /// For a relation that is a map: each path runs both ways, and none is cut that would leave
    /// somewhere out of reach.
    pub connected: bool,
    /// Goals for which it never takes the last plan away.
    pub obtainable: Vec<GoalId>,
    /// The one part of an account that it touches, and that part's kind.
    pub part: Option<(Detail, Kind)>,
    /// Whether the world turns out to be as mistaken, once a step rests on the mistake.
    pub comes_true: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Touches {
    Property(PropertyId),
    News(Vec<NewsId>),
}

pub(in crate::rules) fn compile(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::social::NOISE);
    let kind = element
        .required("kind")
        .and_then(|kind| is_second(kind, "noise", schema::social::NOISE_KINDS));
    let at = element
        .attribute("at")
        .map_or(Ok(false), |at| is_second(at, "stage", schema::social::NOISE_STAGES));
    let (diverges, in_memory) = (cx.problems.keep(kind), cx.problems.keep(at));
    let hours = cx.number(element, "every", 1..=LARGEST);
    if hours.is_some() && in_memory == Some(false) {
        cx.problems.add(element.at(), "`every` goes with at=\"memory\"");
    }
    cx.problems.keep(element.required("chance"));
    let chance = read::chance(cx, element, &mut Scope::of(&["self"]));
    let scope = &mut Scope::of(&["self"]);
    ["subject", "toward"]
        .into_iter()
        .for_each(|end| _ = scope.add_slot(end, Kind::Entity(TypeId::THING)));
    let protects = read::child(cx, element, "protects", Kind::Flag, scope);
    let goals = element.attribute("obtainable").map(Text::items).unwrap_or_default();
    let obtainable = goals
        .iter()
        .filter_map(|name| cx.problems.keep(cx.rules.goals.resolve("goal", name)))
        .collect();
    let (Some(touches), Some(diverges), Some(chance)) =
        (read_touches(cx, element), diverges, chance)
    else {
        return;
    };
    let period = (in_memory == Some(true)).then(|| cx.rules.clock.hours(hours.unwrap_or(24 * ONE)));
    let connected = cx.flag(element, "connected");
    let part = element.attribute("part").and_then(|name| {
        let part = match &touches {
            Touches::News(news) => Detail::named(name, &cx.rules.roles_in_news(news)),
            Touches::Property(_) => Err(Problem::in_text(name, "`part` goes with `news`")),
        };
        cx.problems.keep(part)
    });
    let comes_true = cx.flag(element, "comes-true");
    let noise = Noise {
        diverges,
        period,
        touches,
        chance,
        protects,
        connected,
        obtainable,
        part,
        comes_true,
    };
    check_guarantees(cx, element, &noise);
    cx.rules.noise.push(noise);
}

fn read_touches(cx: &mut Context, element: &Element) -> Option<Touches> {
    match (element.attribute("property"), element.attribute("news")) {
        (Some(name), None) => {
            cx.problems.keep(cx.rules.properties.resolve("property", name)).map(Touches::Property)
        }
        (None, Some(_)) => Some(Touches::News(topics::news_listed(cx, element, "news"))),
        _ => {
            cx.problems.add(element.at(), "<noise> takes `property` or `news`");
            None
        }
    }
}

fn check_guarantees(cx: &mut Context, element: &Element, noise: &Noise) {
    let property = match noise.touches {
        Touches::Property(id) => Some(&cx.rules.properties[id]),
        Touches::News(_) => None,
    };
    let public = property.filter(|property| property.assumed.is_none());
    if noise.connected && public.is_none_or(|property| property.shape != Shape::Relation) {
        cx.problems.add(element.at(), "`connected` is for a public <relation>");
    }
    if noise.comes_true && public.is_none() {
        cx.problems.add(element.at(), "`comes-true` is for a public property");
    }
    if !noise.obtainable.is_empty() && public.is_none() {
        cx.problems.add(element.at(), "`obtainable` is for a public property; use <protects>");
    }
}

fn is_second(text: &Text, what: &str, choices: [&str; 2]) -> Result<bool, Problem> {
    Ok(text.position_among(what, &choices)? == 1)
}
