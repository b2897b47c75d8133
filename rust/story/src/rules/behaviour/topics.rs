//! Finds the rules that an event can be about, by name or by tag.

use crate::rules::context::Context;
use crate::rules::expression::account;
use crate::rules::{EventKind, NewsId, RoleTypes, Rules, Topic};
use crate::source::{Element, Text, unknown};

/// Lets reactions find a rule by its name or its tags.
pub(in crate::rules) fn add(cx: &mut Context, element: &Element, name: &str, topic: Topic) {
    let tags = element.attribute("tags").map(Text::items).unwrap_or_default();
    tags.iter().map(|tag| &tag[..]).chain([name]).for_each(|it| add_name(cx, it, topic));
}

pub(in crate::rules) fn add_name(cx: &mut Context, name: &str, topic: Topic) {
    let index = cx.topics.find(name).unwrap_or_else(|| cx.topics.push(name, Vec::new()));
    cx.topics[index].push(topic);
}

/// The rules that an attribute lists by name or tag, among those that an event can be about.
pub(in crate::rules) fn listed(
    cx: &mut Context,
    element: &Element,
    attribute: &str,
    on: EventKind,
) -> Vec<Topic> {
    let names = element.attribute(attribute).map(Text::items).unwrap_or_default();
    names.iter().flat_map(|name| named(cx, name, on)).collect()
}

fn named(cx: &mut Context, name: &Text, on: EventKind) -> Vec<Topic> {
    let fits = |topic: &Topic| on.can_be_about(*topic);
    let named = cx.topics.find(name).into_iter().flat_map(|index| &cx.topics[index]);
    let found: Vec<_> = named.copied().filter(fits).collect();
    if found.is_empty() {
        let fitting = cx.topics.iter().filter(|(_, topics)| topics.iter().any(fits));
        let choices = fitting.map(|(index, _)| cx.topics.name(index));
        cx.problems.add(name.at(), unknown("name or tag", name, choices));
    }
    found
}

/// The kind of event that `on` names, which is `did` by default.
pub(in crate::rules) fn event_kind(cx: &mut Context, element: &Element) -> Option<EventKind> {
    cx.problems.keep(element.attribute("on").map_or(Ok(EventKind::Did), EventKind::named))
}

/// The news that an attribute lists, by name or tag.
pub(in crate::rules) fn news_listed(
    cx: &mut Context,
    element: &Element,
    attribute: &str,
) -> Vec<NewsId> {
    let as_news = |topic| if let Topic::News(id) = topic { Some(id) } else { None };
    listed(cx, element, attribute, EventKind::Told).into_iter().filter_map(as_news).collect()
}

/// The same for the actions that some news is about.
pub(in crate::rules) fn roles_of_news(rules: &Rules, topics: &[Topic]) -> RoleTypes {
    let news = |topic: &Topic| if let Topic::News(id) = *topic { Some(id) } else { None };
    let roles = topics.iter().filter_map(news).flat_map(|id| &rules.news[id].roles);
    account::merged(roles.map(|(name, of)| (&name[..], *of)))
}

/// The name and type of each role that any of some actions has.
pub(in crate::rules) fn roles_of(rules: &Rules, topics: &[Topic]) -> RoleTypes {
    let action = |topic: &Topic| {
        if let Topic::Action(id) = *topic { Some(&rules.actions[id]) } else { None }
    };
    account::merged(topics.iter().filter_map(action).flat_map(|action| action.roles()))
}
