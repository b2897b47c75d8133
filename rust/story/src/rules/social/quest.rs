//! The ways in which a goal, a grievance or a fixed job can be handed to a player.

use std::collections::BTreeSet;
use std::sync::Arc;

use wagtongue_plan::Unary;

use crate::rules::behaviour::relevance::Relevant;
use crate::rules::compile::{Compiler, LARGEST};
use crate::rules::text::line::line_key;
use crate::rules::{
    ACTOR, ActionId, Assignment, Directory, EntityId, Expr, GoalId, Group, Kind, NewsId, ONE,
    PATRON, PropertyId, QuestRuleId, Role, Scope, Template, Tick, Topic, TypeId, Value,
    parse_number,
};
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

/// The goal that a quest is written in.
pub(in crate::rules) struct Parent<'a> {
    pub element: &'a Element,
    pub roles: &'a [Role],
    pub label: &'a Template,
}

const CHARACTER: Kind = Kind::Entity(TypeId::CHARACTER);

impl Compiler {
    pub(in crate::rules) fn quest_limits(&mut self, element: &Element) {
        element.expect("open routes pause", "", &mut self.problems);
        let QuestLimits { open, routes, pause } = self.rules.quest_limits;
        self.rules.quest_limits = QuestLimits {
            open: self.whole(element, "open", 0..=1000).map_or(open, |most| most as usize),
            routes: self.whole(element, "routes", 1..=16).map_or(routes, |most| most as usize),
            pause: self.number(element, "pause", 0..=LARGEST).unwrap_or(pause),
        };
    }

    pub(in crate::rules) fn quest(
        &mut self,
        element: &Element,
        parent: Option<Parent>,
        mut scope: Scope,
    ) -> Option<QuestRuleId> {
        let alone = if parent.is_none() { "by giver priority replaces" } else { "" };
        element.expect(
            &format!("name kind motive tags hours again receiver action creates destroys {alone}"),
            "story role* let* when starts* needs does* fails reward title says reason reminder thanks",
            &mut self.problems,
        );
        let name = self.new_name(element, |rules, name| rules.quests.find(name))?;
        let scope = &mut scope;
        scope.add_name("giver", Expr::Slot(ACTOR), CHARACTER);
        scope.add_name("player", Expr::Slot(PATRON), CHARACTER);
        let priority = self.attribute_expr(element, "priority", Kind::Number, scope);
        let named = |role: &Role| (role.name.clone(), role.slot);
        let mut cast: Vec<_> = parent.iter().flat_map(|goal| goal.roles).map(named).collect();
        if element.child("story").is_some() {
            cast.push(("culprit".into(), scope.add_slot("culprit", CHARACTER)));
            cast.push(("victim".into(), scope.add_slot("victim", Kind::Entity(TypeId::THING))));
        }
        let mut roles = self.roles(element, scope);
        cast.extend(roles.iter().map(named));
        let when = self.when(element, &mut roles, scope);
        scope.frozen = Some(Vec::new());
        self.lets(element, scope);
        let (needs, action) = self.objective(element, parent.as_ref(), scope);
        let frozen = scope.frozen.take().unwrap_or_default();

        let effects = self.effects(element, "does", scope);
        // What is handed over must be there, and must fit, so a change either way may help.
        let either_way = |fact| Expr::unary(Unary::Abs, Expr::Fact(fact));
        let handed = effects.iter().map(|effect| either_way(effect.target.clone()));
        let wanted = Expr::all(needs.iter().cloned().chain(handed));
        let relevant = self.relevant_to(&wanted, action);
        let reads = self.read_on_the_way(&wanted, action);

        let word = |element: &Element, name| element.attribute(name).map(|it| it.to_lowercase());
        let goal_name = parent.as_ref().and_then(|goal| word(goal.element, "name"));
        let hours = self.number(element, "hours", 1..=LARGEST).unwrap_or(24 * ONE);
        let title = match (self.line(element, "title", scope), &parent) {
            (Some(title), _) => title,
            (None, Some(goal)) => goal.label.clone(),
            (None, None) => self.line_or_name(element, "title", scope),
        };
        let rule = QuestRule {
            kind: word(element, "kind").unwrap_or(name.clone()),
            motive: word(element, "motive").or(goal_name).unwrap_or(name.clone()),
            goal: parent.map(|_| self.rules.goals.next_id()),
            by: self.character_types(element, "by"),
            giver: self.named_giver(element),
            priority: priority.unwrap_or(Expr::Constant(ONE)),
            story: element.child("story").map(|story| self.story(story, element, scope)),
            receiver: self
                .attribute_expr(element, "receiver", CHARACTER, scope)
                .unwrap_or(Expr::Slot(ACTOR)),
            time_allowed: self.rules.clock.hours(hours),
            again: self.again(element),
            starts: self.effects(element, "starts", scope),
            fails: self.child_expr(element, "fails", Kind::Flag, scope),
            reward: element.child("reward").and_then(|reward| self.reward(reward, scope)),
            says: self.line(element, "says", scope).unwrap_or_else(|| title.clone()),
            reason: self.line(element, "reason", scope),
            reminder: self.line(element, "reminder", scope),
            thanks: self.line(element, "thanks", scope),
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
        let id = self.rules.quests.push(&name, rule);
        self.add_topic(element, &name, Topic::Quest(id));
        words.iter().for_each(|word| self.name_topic(word, Topic::Quest(id)));
        Some(id)
    }

    /// A quest that asks for nothing of its own asks for its goal.
    fn objective(
        &mut self,
        quest: &Element,
        parent: Option<&Parent>,
        scope: &mut Scope,
    ) -> (Option<Expr>, Option<ActionId>) {
        let has_own = quest.attribute("action").is_some()
            || ["needs", "does"].iter().any(|part| quest.child(part).is_some());
        let (source, part) = match parent {
            _ if !has_own && quest.child("story").is_some() => return (None, None),
            Some(goal) if !has_own => (goal.element, "wants"),
            _ => (quest, "needs"),
        };
        let action = source.attribute("action").and_then(|name| {
            let id = self.problems.keep(self.rules.actions.resolve("action", name))?;
            if id.is_built_in() || self.rules.actions[id].sends.is_some() {
                self.problems.add(name.at(), format!("`{name}` is a means; write a state"));
            }
            Some(id)
        });
        (Some(self.child_expr(source, part, Kind::Flag, scope).unwrap_or(Expr::TRUE)), action)
    }

    fn story(&mut self, element: &Element, quest: &Element, scope: &mut Scope) -> StoryRule {
        element.expect("about judge", "#text", &mut self.problems);
        self.problems.keep(element.required("about"));
        let (key, words) = (line_key(quest, "story"), &element.text);
        StoryRule {
            about: self.news_listed(element, "about"),
            judge: self
                .attribute_expr(element, "judge", CHARACTER, scope)
                .unwrap_or(Expr::Slot(ACTOR)),
            thanks: (!words.is_empty()).then(|| self.template(key, words, scope)),
        }
    }

    fn named_giver(&mut self, element: &Element) -> Option<EntityId> {
        let id = element.attribute("giver")?;
        let found = Directory::lookup(&self.rules, &self.rules, id, TypeId::CHARACTER);
        self.problems.keep(found.map_err(|why| Problem::in_text(id, why)))
    }

    fn again(&mut self, element: &Element) -> Option<Tick> {
        if element.attribute("again").is_some_and(|when| when.eq_ignore_ascii_case("never")) {
            return None;
        }
        if let Some(word) = element.attribute("again").filter(|it| parse_number(it).is_err()) {
            self.problems.add(word.at(), format!("`again` is hours or `never`, not `{word}`"));
            return None;
        }
        let hours = self.number(element, "again", 0..=LARGEST).unwrap_or(24 * ONE);
        Some(self.rules.clock.hours(hours))
    }

    fn reward(&mut self, element: &Element, scope: &mut Scope) -> Option<(PropertyId, Expr)> {
        element.expect("good", "#text", &mut self.problems);
        let amount = self.expr(&element.text, Kind::Number, scope);
        if parse_number(&element.text).is_ok_and(|amount| amount < 0) {
            self.problems.add(element.text.at(), "a reward cannot be below zero");
        }
        let name = self.problems.keep(element.required("good"))?;
        let good = self.problems.keep(self.rules.properties.resolve("good", name))?;
        if self.rules.properties[good].group != Group::Good {
            self.problems.add(name.at(), format!("a reward is a <good>, and `{name}` is not one"));
        }
        Some((good, amount))
    }
}
