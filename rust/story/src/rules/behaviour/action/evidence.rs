//! What an action leaves behind, looks into and brings out.

use crate::rules::behaviour::role;
use crate::rules::context::{Context, LARGEST};
use crate::rules::expression::read;
use crate::rules::{
    ACTOR, Action, Detail, Expr, Kind, NewsId, ONE, Role, RoleTypes, Scope, TypeId, Value,
};
use crate::schema;
use crate::source::{Element, Problem, Text};

/// Something that is done with evidence when an action succeeds.
#[derive(Debug)]
pub(crate) enum EvidenceStep {
    Trace(TraceRule),
    Wipes(Expr),
    /// The thing, and the slot of the one who gets to see it.
    Examines(Expr, usize),
    /// These hold the slot of the other party.
    Confronts(usize),
    Unmasks(usize),
    Accuses(usize, Vec<NewsId>),
}

#[derive(Debug)]
pub(crate) struct TraceRule {
    pub on: Expr,
    pub when: Option<Expr>,
    pub news: NewsId,
    /// The rest is left unknown.
    pub shows: Vec<Detail>,
    /// The hours to within which it shows the time.
    pub within: Value,
    pub weight: Value,
    pub is_plain: bool,
    /// For a forgery, whom it points to.
    pub blames: Option<Expr>,
}

impl Action {
    pub(crate) fn leaves_trace_of(&self, news: NewsId) -> bool {
        self.evidence.iter().any(|it| matches!(it, EvidenceStep::Trace(rule) if rule.news == news))
    }
}

const THING: Kind = Kind::Entity(TypeId::THING);

/// In the order written.
pub(super) fn compile_all(
    cx: &mut Context,
    action: &Element,
    roles: &[Role],
    scope: &mut Scope,
) -> Vec<EvidenceStep> {
    let mut steps = Vec::new();
    for element in &action.children {
        let Some(part) = schema::evidence::IN_ACTION.children().find(|it| element.is(it.name))
        else {
            continue;
        };
        cx.expect(element, part);
        let role = role::slot_named(cx, element, "role", roles);
        let other = |cx: &mut Context| cx.problems.keep(element.required("role")).and(role);
        steps.extend(match part.name {
            "trace" => read_trace(cx, element, roles, scope).map(EvidenceStep::Trace),
            "wipes" => Some(EvidenceStep::Wipes(read::expr(cx, &element.text, THING, scope))),
            "examines" => {
                let thing = read::expr(cx, &element.text, THING, scope);
                Some(EvidenceStep::Examines(thing, role.unwrap_or(ACTOR)))
            }
            "confronts" => other(cx).map(EvidenceStep::Confronts),
            "unmasks" => other(cx).map(EvidenceStep::Unmasks),
            _ => other(cx)
                .zip(news_named(cx, element, "of"))
                .map(|(slot, news)| EvidenceStep::Accuses(slot, news)),
        });
    }
    steps
}

fn news_named(cx: &mut Context, element: &Element, attribute: &str) -> Option<Vec<NewsId>> {
    let name = cx.problems.keep(element.required(attribute))?;
    let index = cx.problems.keep(cx.rules.knowledge.news.resolve("news", name))?;
    let news = cx.rules.knowledge.news[index].clone();
    if news.contains(&NewsId::LIE) {
        cx.problems.add(name.at(), "this takes the news of a deed, and not of a lie");
    }
    Some(news)
}

fn read_trace(
    cx: &mut Context,
    element: &Element,
    roles: &[Role],
    scope: &mut Scope,
) -> Option<TraceRule> {
    cx.problems.keep(element.required("on"));
    let roles: RoleTypes = roles.iter().map(|role| (role.name.clone(), role.of)).collect();
    let shows = element.attribute("shows").map(Text::items).unwrap_or_default();
    let shows = shows.iter().filter_map(|name| cx.problems.keep(Detail::named(name, &roles)));
    let shows = shows.map(|(detail, _)| detail).collect();
    let (on, when) = (
        read::attribute(cx, element, "on", THING, scope),
        read::attribute(cx, element, "when", Kind::Flag, scope),
    );
    let blames = read::attribute(cx, element, "blames", Kind::Entity(TypeId::CHARACTER), scope);
    let within = cx.number(element, "within", 0..=LARGEST).unwrap_or(0);
    let weight = cx.number(element, "weight", 0..=ONE).unwrap_or(ONE * 9 / 10);
    let is_plain = cx.flag(element, "plain");
    cx.rules.knowledge.has_plain_traces |= is_plain;
    let news = match news_named(cx, element, "news")?[..] {
        [news] => Ok(news),
        _ => Err(Problem::new(element.at(), "a trace is of one <news>, and this tag has several")),
    };
    Some(TraceRule {
        on: on?,
        when,
        news: cx.problems.keep(news)?,
        shows,
        within,
        weight,
        is_plain,
        blames,
    })
}
