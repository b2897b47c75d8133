//! The ways in which a goal can be handed to a player.

use super::compile::{Compiler, LARGEST};
use super::{
    ACTOR, Assignment, Expr, Group, Kind, ONE, PATRON, PropertyId, QuestRuleId, Role, Scope,
    Template, Tick, Topic, TypeId,
};
use crate::source::Element;

/// A quest as a storyworld declares it. Its slots are the giver, the player, the goal's roles,
/// its own roles, and what it froze.
#[derive(Debug)]
pub struct QuestRule {
    /// The author's word for this sort of quest, such as `fetch`.
    pub kind: String,
    pub(crate) when: Vec<Expr>,
    pub(crate) roles: Vec<Role>,
    pub(crate) frozen: Vec<(Expr, Kind)>,
    /// Whom the player talks to, to complete it.
    pub(crate) receiver: Expr,
    pub(crate) time_allowed: Tick,
    /// What changes when the player accepts.
    pub(crate) starts: Vec<Assignment>,
    pub(crate) needs: Expr,
    /// What changes on completion.
    pub(crate) effects: Vec<Assignment>,
    pub(crate) fails: Option<Expr>,
    /// A good and an amount, paid from the giver's own pocket.
    pub(crate) reward: Option<(PropertyId, Expr)>,
    pub(crate) title: Template,
    pub(crate) says: Template,
    pub(crate) reminder: Option<Template>,
    pub(crate) thanks: Option<Template>,
}

impl Compiler {
    pub(super) fn quest(&mut self, element: &Element, mut scope: Scope) -> Option<QuestRuleId> {
        element.expect(
            "name kind tags hours receiver creates destroys",
            "role* let* when starts* needs does* fails reward title says reminder thanks",
            &mut self.problems,
        );
        let name = self.new_name(element, |rules, name| rules.quests.find(name))?;
        let character = Kind::Entity(TypeId::CHARACTER);
        let scope = &mut scope;
        scope.add_name("giver", Expr::Slot(ACTOR), character);
        scope.add_name("player", Expr::Slot(PATRON), character);
        let mut roles = self.roles(element, scope);
        let when = self.when(element, &mut roles, scope);
        scope.frozen = Some(Vec::new());
        self.lets(element, scope);
        let frozen = scope.frozen.take().unwrap_or_default();
        let hours = self.number(element, "hours", 1..=LARGEST).unwrap_or(24 * ONE);
        let receiver = self.attribute_expr(element, "receiver", character, scope);
        let needs = self.child_expr(element, "needs", Kind::Flag, scope);
        let rule = QuestRule {
            kind: element.attribute("kind").map_or(name.clone(), |kind| kind.to_lowercase()),
            receiver: receiver.unwrap_or(Expr::Slot(ACTOR)),
            time_allowed: self.rules.clock.hours(hours),
            starts: self.effects(element, "starts", scope),
            needs: needs.unwrap_or(Expr::TRUE),
            effects: self.effects(element, "does", scope),
            fails: self.child_expr(element, "fails", Kind::Flag, scope),
            reward: element.child("reward").and_then(|reward| self.reward(reward, scope)),
            title: self.line_or_name(element, "title", scope),
            says: self.line_or_name(element, "says", scope),
            reminder: self.line(element, "reminder", scope),
            thanks: self.line(element, "thanks", scope),
            when,
            roles,
            frozen,
        };
        let kind = rule.kind.clone();
        let id = self.rules.quests.push(&name, rule);
        self.add_topic(element, &name, Topic::Quest(id));
        self.topics.push((kind, Topic::Quest(id)));
        Some(id)
    }

    fn reward(&mut self, element: &Element, scope: &mut Scope) -> Option<(PropertyId, Expr)> {
        element.expect("good", "#text", &mut self.problems);
        let amount = self.expr(&element.text, Kind::Number, scope);
        let name = self.problems.keep(element.required("good"))?;
        let good = self.problems.keep(self.rules.properties.resolve("good", name))?;
        if self.rules.properties[good].group != Group::Good {
            self.problems.add(name.at(), format!("a reward is a <good>, and `{name}` is not one"));
        }
        Some((good, amount))
    }
}
