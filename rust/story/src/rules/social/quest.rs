//! The ways in which a goal, a grievance or a fixed job can be handed to a player.

use std::collections::BTreeSet;
use std::sync::Arc;

use wagtongue_plan::Unary;

use super::objective::ObjectiveRule;
use super::{chains, objective};
use crate::rules::behaviour::goal::ParentGoal;
use crate::rules::behaviour::relevance::{RelevanceCache, Relevant};
use crate::rules::behaviour::{role, topics};
use crate::rules::context::{Context, LARGEST};
use crate::rules::expression::{effects, read};
use crate::rules::text::line;
use crate::rules::text::line::line_key;
use crate::rules::{
    ACTOR, ActionId, Assignment, Directory, EntityId, Expr, GoalId, Group, Kind, NewsId, ONE,
    PATRON, PropertyId, QuestRuleId, Role, Scope, Template, Tick, Topic, TypeId, Value,
    parse_number,
};
use crate::schema;
use crate::source::{Element, Problem};

/// A quest as a storyworld declares it. Its slots are the giver, the player, the goal's roles, its
/// story's `culprit` and `victim`, its own roles, and what it froze.
#[derive(Debug)]
pub struct QuestRule {
    /// The author's word for what is to be done, such as `fetch`.
    pub kind: String,
    /// The author's word for why, such as `revenge`.
    pub motive: String,
    /// The goal that it serves, unless it stands alone.
    pub goal: Option<GoalId>,
    pub(crate) by: Vec<TypeId>,
    pub(crate) giver: Option<EntityId>,
    pub(crate) priority: Expr,
    pub(crate) story: Option<StoryRule>,
    pub(crate) when: Vec<Expr>,
    /// The quests that it is a sequel to, as written. They are part of `when` too.
    pub(crate) after: Option<String>,
    pub(crate) roles: Vec<Role>,
    /// The name and slot of every entity that it concerns.
    pub(crate) cast: Vec<(String, usize)>,
    pub(crate) frozen: Vec<(Expr, Kind)>,
    /// Whom the player talks to, to complete it. With nobody, it completes by itself.
    pub(crate) receiver: Expr,
    pub(crate) time_allowed: Tick,
    /// How long after its end the same giver does not offer it, or nothing if it is given once.
    pub(crate) again: Option<Tick>,
    /// What changes when the player accepts.
    pub(crate) starts: Vec<Assignment>,
    /// Nothing if only its story can end it.
    pub(crate) needs: Option<Expr>,
    /// They are part of its needs too.
    pub(crate) objectives: Vec<ObjectiveRule>,
    /// The flag that it sets on the player who does it, if some rule asks about that.
    pub(crate) done_flag: Option<PropertyId>,
    /// What the player must do. Its roles take the quest's roles of the same name.
    pub(crate) action: Option<ActionId>,
    /// What changes on completion.
    pub(crate) effects: Vec<Assignment>,
    pub(crate) fails: Option<Expr>,
    /// A good and an amount, paid from the giver's own pocket.
    pub(crate) reward: Option<(PropertyId, Expr)>,
    /// The actions that a route could hold, and the properties that they turn on.
    pub(crate) relevant: Arc<Relevant>,
    pub(crate) reads: Arc<BTreeSet<PropertyId>>,
    pub(crate) title: Template,
    pub(crate) says: Template,
    pub(crate) reason: Option<Template>,
    pub(crate) reminder: Option<Template>,
    pub(crate) thanks: Option<Template>,
}

/// An account that the giver holds. The quest is done once the judge blames someone else.
#[derive(Debug)]
pub(crate) struct StoryRule {
    pub about: Vec<NewsId>,
    pub judge: Expr,
    /// Whether it is offered only if someone could tell the player better.
    pub needs_witness: bool,
    /// The receiver's words when it ends that way.
    pub thanks: Option<Template>,
}

/// What holds for all quests.
#[derive(Debug)]
pub(crate) struct QuestLimits {
    /// The most that one player has at a time.
    pub open: usize,
    pub routes: usize,
    /// The hours after a quest ends in which its giver offers no other.
    pub pause: Value,
}

impl Default for QuestLimits {
    fn default() -> Self {
        Self { open: 8, routes: 6, pause: 2 * ONE }
    }
}

const CHARACTER: Kind = Kind::Entity(TypeId::CHARACTER);

pub(in crate::rules) fn compile_limits(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::settings::QUESTS);
    let QuestLimits { open, routes, pause } = cx.rules.quest_limits;
    cx.rules.quest_limits = QuestLimits {
        open: cx.whole(element, "open", 0..=1000).map_or(open, |most| most as usize),
        routes: cx.whole(element, "routes", 1..=16).map_or(routes, |most| most as usize),
        pause: cx.number(element, "pause", 0..=LARGEST).unwrap_or(pause),
    };
}

pub(in crate::rules) fn compile_alone(
    cx: &mut Context,
    relevance: &mut RelevanceCache,
    element: &Element,
) {
    cx.expect(element, &schema::social::QUEST);
    compile(cx, relevance, element, None, &mut Scope::of(&["actor", ""]));
}

pub(in crate::rules) fn compile_in_goal(
    cx: &mut Context,
    relevance: &mut RelevanceCache,
    element: &Element,
    parent: ParentGoal,
) -> Option<QuestRuleId> {
    cx.expect(element, &schema::social::GOAL_QUEST);
    let scope = &mut parent.scope.clone();
    compile(cx, relevance, element, Some(parent), scope)
}

fn compile(
    cx: &mut Context,
    relevance: &mut RelevanceCache,
    element: &Element,
    parent: Option<ParentGoal>,
    scope: &mut Scope,
) -> Option<QuestRuleId> {
    let name = cx.new_name(element, |rules, name| rules.quests.find(name))?;

    scope.add_name("giver", Expr::Slot(ACTOR), CHARACTER);
    scope.add_name("player", Expr::Slot(PATRON), CHARACTER);
    let priority = read::attribute(cx, element, "priority", Kind::Number, scope);
    let named = |role: &Role| (role.name.clone(), role.slot);
    let mut cast: Vec<_> = parent.iter().flat_map(|goal| goal.roles).map(named).collect();
    if element.child("story").is_some() {
        cast.push(("culprit".into(), scope.add_slot("culprit", CHARACTER)));
        cast.push(("victim".into(), scope.add_slot("victim", Kind::Entity(TypeId::THING))));
    }
    let mut roles = role::compile_all(cx, element, scope);
    cast.extend(roles.iter().map(named));
    let mut when = role::read_when(cx, element, &mut roles, scope);
    when.extend(chains::read_after(cx, element));
    scope.frozen = Some(Vec::new());
    read::lets(cx, element, scope);
    let (needs, action) = read_needs(cx, element, parent.as_ref(), scope);
    let objectives = objective::compile_all(cx, element, scope);
    let counted = || objectives.iter().map(ObjectiveRule::condition);
    let needs = needs.map(|needs| Expr::all([needs].into_iter().chain(counted())));
    let frozen = scope.frozen.take().unwrap_or_default();

    let effects = effects::read(cx, element, "does", scope);
    // What is handed over must be there, and must fit, so a change either way may help.
    let either_way = |fact| Expr::unary(Unary::Abs, Expr::Fact(fact));
    let handed = effects.iter().map(|effect| either_way(effect.target.clone()));
    let wanted = Expr::all(needs.iter().cloned().chain(handed));
    let relevant = relevance.relevant_to(&cx.rules, &wanted, action);
    let reads = relevance.read_on_the_way(&cx.rules, &wanted, action);

    let word = |element: &Element, name| element.attribute(name).map(|it| it.to_lowercase());
    let goal_name = parent.as_ref().and_then(|goal| word(goal.element, "name"));
    let title = match (line::child(cx, element, "title", scope), &parent) {
        (Some(title), _) => title,
        (None, Some(goal)) => goal.label.clone(),
        (None, None) => line::child_or_name(cx, element, "title", scope),
    };
    let rule = QuestRule {
        kind: word(element, "kind").unwrap_or(name.clone()),
        motive: word(element, "motive").or(goal_name).unwrap_or(name.clone()),
        goal: parent.map(|_| cx.rules.goals.next_id()),
        by: cx.character_types(element, "by"),
        giver: named_giver(cx, element),
        priority: priority.unwrap_or(Expr::Constant(ONE)),
        story: element.child("story").map(|story| read_story(cx, story, element, scope)),
        receiver: read::attribute(cx, element, "receiver", CHARACTER, scope)
            .unwrap_or(Expr::Slot(ACTOR)),
        time_allowed: read_hours(cx, element, "hours", 1).unwrap_or(Tick::MAX),
        again: read_hours(cx, element, "again", 0),
        done_flag: cx.rules.quest_flags.find(&name).and_then(|it| cx.rules.quest_flags[it]),
        objectives,
        starts: effects::read(cx, element, "starts", scope),
        fails: read::child(cx, element, "fails", Kind::Flag, scope),
        reward: element.child("reward").and_then(|reward| read_reward(cx, reward, scope)),
        says: line::child(cx, element, "says", scope).unwrap_or_else(|| title.clone()),
        reason: line::child(cx, element, "reason", scope),
        reminder: line::child(cx, element, "reminder", scope),
        thanks: line::child(cx, element, "thanks", scope),
        after: word(element, "after"),
        title,
        when,
        roles,
        cast,
        frozen,
        needs,
        action,
        effects,
        relevant,
        reads,
    };
    let words = [rule.kind.clone(), rule.motive.clone()];
    let id = cx.rules.quests.push(&name, rule);
    topics::add(cx, element, &name, Topic::Quest(id));
    words.iter().for_each(|word| topics::add_name(cx, word, Topic::Quest(id)));
    Some(id)
}

/// A quest that asks for nothing of its own asks for its goal.
fn read_needs(
    cx: &mut Context,
    quest: &Element,
    parent: Option<&ParentGoal>,
    scope: &mut Scope,
) -> (Option<Expr>, Option<ActionId>) {
    let has_own = quest.attribute("action").is_some()
        || ["needs", "objective", "does"].iter().any(|part| quest.child(part).is_some());
    let (source, part) = match parent {
        _ if !has_own && quest.child("story").is_some() => return (None, None),
        Some(goal) if !has_own => (goal.element, "wants"),
        _ => (quest, "needs"),
    };
    let action = source.attribute("action").and_then(|name| {
        let id = cx.problems.keep(cx.rules.actions.resolve("action", name))?;
        if id.is_built_in() || cx.rules.actions[id].sends.is_some() {
            cx.problems.add(name.at(), format!("`{name}` is a means; write a state"));
        }
        Some(id)
    });
    (Some(read::child(cx, source, part, Kind::Flag, scope).unwrap_or(Expr::TRUE)), action)
}

fn read_story(
    cx: &mut Context,
    element: &Element,
    quest: &Element,
    scope: &mut Scope,
) -> StoryRule {
    cx.expect(element, &schema::social::STORY);
    cx.problems.keep(element.required("about"));
    let (key, words) = (line_key(quest, "story"), &element.text);
    StoryRule {
        about: topics::news_listed(cx, element, "about"),
        judge: read::attribute(cx, element, "judge", CHARACTER, scope).unwrap_or(Expr::Slot(ACTOR)),
        needs_witness: cx.flag(element, "needs-witness"),
        thanks: (!words.is_empty()).then(|| line::template(cx, key, words, scope)),
    }
}

fn named_giver(cx: &mut Context, element: &Element) -> Option<EntityId> {
    let id = element.attribute("giver")?;
    let found = Directory::lookup(&cx.rules, &cx.rules, id, TypeId::CHARACTER);
    cx.problems.keep(found.map_err(|why| Problem::in_text(id, why)))
}

/// Nothing for `never`.
fn read_hours(cx: &mut Context, element: &Element, name: &str, least: Value) -> Option<Tick> {
    if element.attribute(name).is_some_and(|when| when.eq_ignore_ascii_case("never")) {
        return None;
    }
    if let Some(word) = element.attribute(name).filter(|it| parse_number(it).is_err()) {
        cx.problems.add(word.at(), format!("`{name}` is hours or `never`, not `{word}`"));
        return None;
    }
    let hours = cx.number(element, name, least..=LARGEST).unwrap_or(24 * ONE);
    Some(cx.rules.clock.hours(hours))
}

fn read_reward(
    cx: &mut Context,
    element: &Element,
    scope: &mut Scope,
) -> Option<(PropertyId, Expr)> {
    cx.expect(element, &schema::social::REWARD);
    let amount = read::expr(cx, &element.text, Kind::Number, scope);
    if parse_number(&element.text).is_ok_and(|amount| amount < 0) {
        cx.problems.add(element.text.at(), "a reward cannot be below zero");
    }
    let name = cx.problems.keep(element.required("good"))?;
    let good = cx.problems.keep(cx.rules.properties.resolve("good", name))?;
    if cx.rules.properties[good].group != Group::Good {
        cx.problems.add(name.at(), format!("a reward is a <good>, and `{name}` is not one"));
    }
    Some((good, amount))
}
