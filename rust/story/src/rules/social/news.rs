//! What is worth remembering and telling.

use crate::rules::behaviour::topics;
use crate::rules::context::Context;
use crate::rules::expression::read;
use crate::rules::text::line;
use crate::rules::{EventKind, Expr, Kind, NewsId, ONE, Rules, Scope, Template, Topic, TypeId};
use crate::schema;
use crate::source::Element;

/// A sort of event that witnesses remember. Its slots are `self`, `actor`, `target` and `amount`.
#[derive(Debug)]
pub struct News {
    on: EventKind,
    /// Empty for any.
    about: Vec<Topic>,
    /// Also the days for which it is remembered, at the usual rate of fading.
    pub(crate) importance: Expr,
    /// Whether someone in sight of it sees who did it.
    pub(crate) noticed: Expr,
    /// Whether someone who knows keeps it to themselves.
    pub(crate) secret: Option<Expr>,
    pub(crate) says: Template,
}

impl NewsId {
    /// That the actor lied about the target.
    pub const LIE: Self = Self(0);
}

impl Rules {
    /// The news that an event makes, if any.
    pub(crate) fn news_of(&self, kind: EventKind, topic: Topic) -> Option<NewsId> {
        let fits =
            |news: &News| news.on == kind && (news.about.is_empty() || news.about.contains(&topic));
        self.news.iter().find(|(id, news)| *id != NewsId::LIE && fits(news)).map(|(id, _)| id)
    }
}

pub(in crate::rules) fn compile(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::social::NEWS);
    let Some(name) = cx.new_name(element, |rules, name| rules.news.find(name)) else {
        return;
    };
    let on = topics::event_kind(cx, element).unwrap_or(EventKind::Did);
    let is_lie = cx.rules.news.next_id() == NewsId::LIE;
    if !matches!(on, EventKind::Did | EventKind::Died) {
        cx.problems.add(element.at(), "news is made `on` `did` or `died`");
    } else if on == EventKind::Did && !is_lie {
        cx.problems.keep(element.required("about"));
    }
    if element.child("says").is_none_or(|says| says.text.ends_with('.')) {
        cx.problems.add(
            element.at(),
            "<news> needs <says> with no full stop, as in `{actor} robbed {target}`",
        );
    }
    let scope = &mut Scope::of(&["self", "actor"]);
    scope.add_slot("target", Kind::Entity(TypeId::THING));
    read::amount_slot(cx, element, scope);
    read::lets(cx, element, scope);
    let news = News {
        on,
        about: topics::listed(cx, element, "about", on),
        importance: read::child(cx, element, "importance", Kind::Number, scope)
            .unwrap_or(Expr::Constant(5 * ONE)),
        noticed: read::child(cx, element, "noticed", Kind::Flag, scope).unwrap_or(Expr::TRUE),
        secret: read::child(cx, element, "secret", Kind::Flag, scope),
        says: line::child_or_name(cx, element, "says", scope),
    };
    let id = cx.rules.news.push(&name, news);
    topics::add(cx, element, &name, Topic::News(id));
}
