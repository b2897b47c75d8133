//! Behavioural patterns: situations among several entities, which give goals to those in them.

use wagtongue_plan::Binary;

use crate::rules::compile::{Compiler, LARGEST};
use crate::rules::{Expr, FactExpr, GoalId, Pool, PropertyId, Role, Scope, TypeId, Value, View};
use crate::source::{Element, Text, same_name};

/// A situation to watch for. Its slots are its roles.
#[derive(Debug)]
pub struct Pattern {
    /// What the storyworld calls it.
    pub name: String,
    pub(crate) roles: Vec<Role>,
    /// Each with a bit for every role that it reads.
    pub(crate) conditions: Vec<(Expr, u16)>,
    /// Each goal, with the slot of the one who gets it.
    pub(crate) gives: Vec<(GoalId, usize)>,
    /// Whether it can come to hold with no fact changing, as by the clock.
    pub(crate) drifts: bool,
}

impl Pattern {
    pub(crate) fn holds(&self, view: &impl View, cast: &[Value]) -> bool {
        self.conditions.iter().all(|(condition, _)| condition.holds(view, cast))
    }
}

impl Expr {
    /// A bit for each of the first sixteen slots that it reads.
    pub(crate) fn slots_read(&self) -> u16 {
        match self {
            Self::Slot(slot) => 1u16.checked_shl(*slot as u32).unwrap_or(0),
            _ => self.parts().iter().fold(0, |read, part| read | part.slots_read()),
        }
    }

    /// Whether its value can change though no fact does.
    pub(crate) fn drifts(&self) -> bool {
        self.has_part(|part| {
            matches!(part, Self::Hour | Self::Day | Self::Time | Self::Distance(_) | Self::Whim(_))
        })
    }
}

impl Compiler {
    pub(in crate::rules) fn pattern(&mut self, element: &Element) {
        element.expect("name priority replaces", "role* let* when goal*", &mut self.problems);
        let is_taken =
            element.lower_case("name").is_some_and(|it| self.pattern_names.contains(&it));
        let Some(name) = self.new_name(element, |_, _| is_taken.then_some(())) else { return };
        if element.child("role").is_none() || element.child("goal").is_none() {
            return self.problems.add(element.at(), "a pattern needs a <role> and a <goal>");
        }
        self.number(element, "priority", -LARGEST..=LARGEST);
        let scope = &mut Scope::default();
        let mut roles = self.roles(element, scope);
        self.lets(element, scope);
        let mut conditions = self.when(element, &mut roles, scope);
        for role in &roles {
            if let Pool::Exactly(expr) = &role.pool {
                conditions.push(Expr::binary(Binary::Equal, Expr::Slot(role.slot), expr.clone()));
            }
            conditions.extend(role.filters.iter().cloned());
        }
        let specificity = roles.len() + conditions.len();
        let living = roles.iter().filter(|role| !role.may_be_dead);
        conditions.extend(
            living.map(|role| Expr::Fact(FactExpr::new(PropertyId::ALIVE, Expr::Slot(role.slot)))),
        );
        for condition in &conditions {
            condition.each_fact(|fact| self.rules.properties[fact.property].is_matched = true);
        }
        let mut gives = Vec::new();
        for goal in element.all("goal") {
            self.problems.keep(goal.required("for"));
            let Some(slot) = self.role_named(goal, "for", &roles) else { continue };
            let Some(id) = self.goal(&self.given_goal(goal, element, &roles, slot)) else {
                continue;
            };
            let rule = &mut self.rules.goals[id];
            (rule.by, rule.specificity) = (Vec::new(), specificity);
            rule.pattern = Some(self.rules.patterns.len());
            gives.push((id, slot));
        }
        let drifts = conditions.iter().any(Expr::drifts);
        let conditions = conditions.into_iter().map(|it| (it.clone(), it.slots_read())).collect();
        self.pattern_names.insert(name.clone());
        self.rules.patterns.push(Pattern { name, roles, conditions, gives, drifts });
    }

    /// A pattern's goal as an ordinary one, whose first roles are the pattern's.
    fn given_goal(
        &self,
        goal: &Element,
        pattern: &Element,
        roles: &[Role],
        slot: usize,
    ) -> Element {
        let word = |word: &str| Text::new(word, goal.at());
        let blank = |name: &str| Element { name: word(name), ..Element::default() };
        let restate = |role: &Role| {
            let mut element = blank("role");
            element.default_attribute("name", &word(&role.name));
            element.default_attribute("type", &word(self.rules.types.name(role.of)));
            element
        };
        let mut whole = goal.clone();
        whole.attributes.retain(|(name, _)| !same_name(name, "for"));
        if let Some(priority) = pattern.attribute("priority") {
            whole.default_attribute("priority", priority);
        }
        whole.children.splice(..0, roles.iter().map(restate).chain(pattern.all("let").cloned()));
        // A player pursues a goal as a quest.
        let is_for_player = self.rules.lineage(roles[slot].of).any(|of| of == TypeId::PLAYER);
        if is_for_player && goal.child("quest").is_none() {
            let mut quest = blank("quest");
            goal.attribute("name")
                .into_iter()
                .for_each(|name| quest.default_attribute("name", name));
            whole.children.push(quest);
        }
        whole
    }
}
