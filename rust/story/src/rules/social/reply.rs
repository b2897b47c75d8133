//! What characters say when a player talks to them.

use crate::rules::behaviour::{owners, role, topics};
use crate::rules::context::Context;
use crate::rules::expression::read;
use crate::rules::text::line;
use crate::rules::{Expr, Kind, ONE, Role, Scope, Template, Topic};
use crate::schema;
use crate::source::{Element, folded};

/// One way to answer. Its slots are the speaker, the player, `busy`, `mood` and its roles.
#[derive(Debug)]
pub struct Reply {
    /// The author's word for this sort of answer, such as `information`.
    pub kind: String,
    pub(crate) priority: Expr,
    pub(crate) when: Vec<Expr>,
    pub(crate) roles: Vec<Role>,
    /// Without a line of its own, the reply tells news or offers a quest, and needs one to give.
    pub(crate) says: Option<Template>,
    pub(crate) tells_news: bool,
}

pub(in crate::rules) fn compile_mood(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::settings::MOOD);
    let scope = &mut Scope::of(&["self", "player"]);
    cx.rules.mood = Some(read::expr(cx, &element.text, Kind::Number, scope));
}

pub(in crate::rules) fn compile(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::social::REPLY);
    let Some(name) = cx.new_name(element, |rules, name| rules.replies.find(name)) else {
        return;
    };
    let scope = &mut Scope::of(&["self", "player"]);
    scope.add_slot("busy", Kind::Flag);
    scope.add_slot("mood", Kind::Number);
    let priority = read::attribute(cx, element, "priority", Kind::Number, scope);
    let mut roles = role::compile_all(cx, element, scope);
    read::lets(cx, element, scope);
    let mut when = role::read_when(cx, element, &mut roles, scope);
    when.extend(owners::test(cx, element));
    let says = line::child(cx, element, "says", scope);
    let tells_news = cx.flag(element, "tells-news");
    if [says.is_some(), tells_news, cx.flag(element, "offers-quest")]
        .into_iter()
        .filter(|&form| form)
        .count()
        != 1
    {
        cx.problems.add(element.at(), "a reply has one of <says>, `offers-quest` and `tells-news`");
    }
    let kind = element.attribute("kind").map_or(name.clone(), |kind| folded(kind));
    let priority = priority.unwrap_or(Expr::Constant(ONE));
    let id = cx
        .rules
        .replies
        .push(&name, Reply { kind: kind.clone(), priority, when, roles, says, tells_news });
    topics::add(cx, element, &name, Topic::Reply(id));
    topics::add_name(cx, &kind, Topic::Reply(id));
}
