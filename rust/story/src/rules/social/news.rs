//! What is worth remembering and telling.

use crate::rules::behaviour::topics;
use crate::rules::context::Context;
use crate::rules::expression::{account, read};
use crate::rules::text::line;
use crate::rules::{
    Detail, EventKind, Expr, Kind, NewsId, ONE, RoleTypes, Rules, Scope, Template, Topic, TypeId,
};
use crate::schema;
use crate::source::Element;

/// A sort of event that witnesses remember. Its slots are `self`, `actor`, `target`, `amount` and
/// its details.
#[derive(Debug)]
pub struct News {
    on: EventKind,
    /// Empty for any.
    about: Vec<Topic>,
    /// Which of those events make it. Its `self` is the actor.
    pub(crate) when: Option<Expr>,
    /// Also the days for which it is remembered, at the usual rate of fading.
    pub(crate) importance: Expr,
    /// Whether someone in sight of it sees who did it.
    pub(crate) noticed: Expr,
    /// Whether someone who knows keeps it to themselves.
    pub(crate) secret: Option<Expr>,
    pub(crate) says: Template,
    /// Whether its words read anything besides the account and the clock.
    pub(crate) says_reads_world: bool,
    /// Whether its words end with the time of day.
    pub(crate) is_timed: bool,
    /// The roles of the actions that make it, and those of them that are an action's target.
    pub(crate) roles: RoleTypes,
    pub(crate) target_roles: Vec<String>,
    pub(crate) details: Vec<Detail>,
}

impl News {
    /// Whether it tells where someone was for a while.
    pub fn is_presence(&self) -> bool {
        self.on == EventKind::Present
    }

    pub(crate) fn is_unmasking(&self) -> bool {
        self.on == EventKind::Unmasked
    }
}

impl NewsId {
    /// That the actor lied about the target.
    pub const LIE: Self = Self(0);
}

impl Rules {
    /// The news that an event may make. It makes the first whose `when` holds.
    pub(crate) fn news_of(&self, kind: EventKind, topic: Topic) -> impl Iterator<Item = NewsId> {
        let fits = move |news: &News| {
            news.on == kind && (news.about.is_empty() || news.about.contains(&topic))
        };
        let fitting = self.news.iter().filter(move |(id, news)| *id != NewsId::LIE && fits(news));
        // Any after one with no condition are for traces alone.
        fitting.scan(true, |is_open, (id, news)| {
            std::mem::replace(is_open, news.when.is_some()).then_some(id)
        })
    }

    pub(crate) fn may_be_news(&self, kind: EventKind, topic: Topic) -> bool {
        self.news_of(kind, topic).next().is_some()
    }
}

pub(in crate::rules) fn compile(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::social::NEWS);
    let Some(name) = cx.new_name(element, |rules, name| rules.news.find(name)) else {
        return;
    };
    let on = topics::event_kind(cx, element).unwrap_or(EventKind::Did);
    let is_lie = cx.rules.news.next_id() == NewsId::LIE;
    if !matches!(on, EventKind::Did | EventKind::Died | EventKind::Present | EventKind::Unmasked) {
        cx.problems.add(element.at(), "news is made `on` `did`, `died`, `present` or `unmasked`");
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
    let about = topics::listed(cx, element, "about", on);
    let roles = topics::roles_of(&cx.rules, &about);
    let details = account::add_slots(cx, element, &roles, scope);
    read::lets(cx, element, scope);
    let says = line::child_or_name(cx, element, "says", scope);
    let reads_world = |part: &Expr| {
        !matches!(
            part,
            Expr::Constant(_)
                | Expr::Slot(_)
                | Expr::Hour
                | Expr::Day
                | Expr::Time
                | Expr::Unary(..)
                | Expr::Binary(..)
                | Expr::If(_)
        )
    };
    let says_reads_world = says.expressions().any(|hole| hole.has_part(reads_world));
    let news = News {
        on,
        target_roles: target_roles(&cx.rules, &about),
        says_reads_world,
        is_timed: cx.flag(element, "timed"),
        when: read::child(cx, element, "when", Kind::Flag, scope),
        importance: read::child(cx, element, "importance", Kind::Number, scope)
            .unwrap_or(Expr::Constant(5 * ONE)),
        noticed: read::child(cx, element, "noticed", Kind::Flag, scope).unwrap_or(Expr::TRUE),
        secret: read::child(cx, element, "secret", Kind::Flag, scope),
        says,
        about,
        roles,
        details,
    };
    let id = cx.rules.news.push(&name, news);
    if on == EventKind::Present {
        cx.rules.hearsay.presence.get_or_insert(id);
    }
    topics::add(cx, element, &name, Topic::News(id));
}

fn target_roles(rules: &Rules, about: &[Topic]) -> Vec<String> {
    let target = |topic: &Topic| {
        let Topic::Action(id) = *topic else { return None };
        let action = &rules.actions[id];
        let role = action.roles.iter().find(|role| Some(role.slot) == action.target)?;
        Some((&role.name[..], role.of))
    };
    account::merged(about.iter().filter_map(target)).into_iter().map(|(name, _)| name).collect()
}
