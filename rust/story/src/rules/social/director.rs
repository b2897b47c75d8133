//! What paces a story: a measure of tension, and the beats that can move it.

use crate::rules::behaviour::{role, topics};
use crate::rules::context::{Context, LARGEST};
use crate::rules::expression::{effects, read};
use crate::rules::text::line;
use crate::rules::{
    Assignment, Expr, GoalId, Kind, ONE, Role, Scope, Template, Tick, Topic, TypeId, Value,
};
use crate::schema;
use crate::source::Element;

#[derive(Debug)]
pub(crate) struct Pacing {
    /// The ticks between the director's looks at the story.
    pub period: Tick,
    pub tension: Expr,
    /// What the tension should be by now.
    pub target: Expr,
}

/// Something that the director can make happen. Its slots are the world, and its roles.
#[derive(Debug)]
pub struct StoryBeat {
    /// By how much it is expected to move the tension.
    pub(crate) raises: Value,
    /// The ticks before it can be played again, if it ever can.
    pub(crate) again: Option<Tick>,
    pub(crate) roles: Vec<Role>,
    pub(crate) when: Vec<Expr>,
    pub(crate) effects: Vec<Assignment>,
    /// Goals, each with who gets it.
    pub(crate) gives: Vec<(GoalId, Expr)>,
    pub(crate) label: Template,
    pub(crate) says: Option<Template>,
}

/// Each `<director>` changes only what it names.
pub(in crate::rules) fn compile(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::director::DIRECTOR);
    let period = cx.number(element, "every", 1..=LARGEST).map(|hours| cx.rules.clock.hours(hours));
    let [tension, target] = ["tension", "target"]
        .map(|it| read::child(cx, element, it, Kind::Number, &mut Scope::default()));
    let old = cx.rules.pacing.take();
    let period =
        period.or(old.as_ref().map(|it| it.period)).unwrap_or(cx.rules.clock.hours(ONE)).max(1);
    let (old_tension, old_target) = old.map(|it| (it.tension, it.target)).unzip();
    match tension.or(old_tension).zip(target.or(old_target)) {
        Some((tension, target)) => cx.rules.pacing = Some(Pacing { period, tension, target }),
        None => cx
            .problems
            .add(element.at(), "<director> needs <tension>, and <target> with what that should be"),
    }
}

pub(in crate::rules) fn compile_beat(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::director::BEAT);
    let Some(name) = cx.new_name(element, |rules, name| rules.beats.find(name)) else {
        return;
    };
    if cx.rules.pacing.is_none() {
        cx.problems.add(element.at(), "a <beat> needs a <director> to play it");
    }
    let scope = &mut Scope::default();
    scope.add_slot("", Kind::Entity(TypeId::WORLD));
    let mut roles = role::compile_all(cx, element, scope);
    read::lets(cx, element, scope);
    let when = role::read_when(cx, element, &mut roles, scope);
    let effects = effects::read(cx, element, "does", scope);
    let mut gives = Vec::new();
    for gift in element.all("gives") {
        cx.expect(gift, &schema::director::GIVES);
        let goal = gift.required("goal").and_then(|name| cx.rules.goals.resolve("goal", name));
        let (goal, to) = (cx.problems.keep(goal), cx.problems.keep(gift.required("to")));
        gives.extend(
            goal.zip(to.map(|to| read::expr(cx, to, Kind::Entity(TypeId::CHARACTER), scope))),
        );
    }
    let beat = StoryBeat {
        raises: cx.number(element, "raises", -LARGEST..=LARGEST).unwrap_or(ONE),
        again: cx.number(element, "again", 0..=LARGEST).map(|hours| cx.rules.clock.hours(hours)),
        label: line::child_or_name(cx, element, "label", scope),
        says: line::child(cx, element, "says", scope),
        roles,
        when,
        effects,
        gives,
    };
    let id = cx.rules.beats.push(&name, beat);
    topics::add(cx, element, &name, Topic::Beat(id));
}
