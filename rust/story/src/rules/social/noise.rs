//! The ways in which characters get things wrong by themselves.

use crate::rules::compile::{Compiler, LARGEST};
use crate::rules::{
    Assignment, Expr, GoalId, Kind, NewsId, ONE, PropertyId, Scope, Shape, Tick, TypeId,
};
use crate::source::{Element, Problem, Text, unknown};

/// One source of error. It changes what a character takes to be so, and never the world.
#[derive(Debug)]
pub(crate) struct Noise {
    /// Whether it alters what it touches. Otherwise it omits it.
    pub diverges: bool,
    /// For noise in memory, the ticks between its strikes. Noise in perception has none.
    pub period: Option<Tick>,
    pub touches: Touches,
    /// From 0 to 1, for `self`.
    pub chance: Expr,
    /// What it leaves alone, for `self`, `subject` and `toward`.
    pub protects: Option<Expr>,
    /// For a relation that is a map: each path runs both ways, and none is cut that would leave
    /// somewhere out of reach.
    pub connected: bool,
    /// Goals for which it never takes the last plan away.
    pub obtainable: Vec<GoalId>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Touches {
    Property(PropertyId),
    News(Vec<NewsId>),
}

/// A wrong idea of what an action does. It lasts until the character tries the action.
#[derive(Debug)]
pub(crate) struct Misconception {
    /// From 0 to 1, for `actor`.
    pub chance: Expr,
    pub effects: Vec<Assignment>,
}

impl Compiler {
    pub(in crate::rules) fn noise(&mut self, element: &Element) {
        let attributes = "name kind at every property news chance connected obtainable replaces";
        element.expect(attributes, "protects", &mut self.problems);
        let kind = element
            .required("kind")
            .and_then(|kind| is_second(kind, "noise", ["omission", "divergence"]));
        let at = element
            .attribute("at")
            .map_or(Ok(false), |at| is_second(at, "stage", ["perception", "memory"]));
        let (diverges, in_memory) = (self.problems.keep(kind), self.problems.keep(at));
        let hours = self.number(element, "every", 1..=LARGEST);
        if hours.is_some() && in_memory == Some(false) {
            self.problems.add(element.at(), "`every` goes with at=\"memory\"");
        }
        self.problems.keep(element.required("chance"));
        let chance = self.chance(element, &mut Scope::of(&["self"]));
        let scope = &mut Scope::of(&["self"]);
        ["subject", "toward"]
            .into_iter()
            .for_each(|end| _ = scope.add_slot(end, Kind::Entity(TypeId::THING)));
        let protects = self.child_expr(element, "protects", Kind::Flag, scope);
        let goals = element.attribute("obtainable").map(Text::items).unwrap_or_default();
        let obtainable = goals
            .iter()
            .filter_map(|name| self.problems.keep(self.rules.goals.resolve("goal", name)))
            .collect();
        let (Some(touches), Some(diverges), Some(chance)) =
            (self.touches(element), diverges, chance)
        else {
            return;
        };
        let period =
            (in_memory == Some(true)).then(|| self.rules.clock.hours(hours.unwrap_or(24 * ONE)));
        let connected = self.flag(element, "connected");
        let noise = Noise { diverges, period, touches, chance, protects, connected, obtainable };
        self.check_guarantees(element, &noise);
        self.rules.noise.push(noise);
    }

    fn touches(&mut self, element: &Element) -> Option<Touches> {
        match (element.attribute("property"), element.attribute("news")) {
            (Some(name), None) => self
                .problems
                .keep(self.rules.properties.resolve("property", name))
                .map(Touches::Property),
            (None, Some(_)) => Some(Touches::News(self.news_listed(element, "news"))),
            _ => {
                self.problems.add(element.at(), "<noise> takes `property` or `news`");
                None
            }
        }
    }

    fn check_guarantees(&mut self, element: &Element, noise: &Noise) {
        let property = match noise.touches {
            Touches::Property(id) => Some(&self.rules.properties[id]),
            Touches::News(_) => None,
        };
        let public = property.filter(|property| property.assumed.is_none());
        if noise.connected && public.is_none_or(|property| property.shape != Shape::Relation) {
            self.problems.add(element.at(), "`connected` is for a public <relation>");
        }
        if !noise.obtainable.is_empty() && public.is_none() {
            self.problems
                .add(element.at(), "`obtainable` is for a public property; use <protects>");
        }
    }

    /// An action's `<misconception>`, whose `<does>` stands in for the real effects.
    pub(in crate::rules) fn misconception(
        &mut self,
        action: &Element,
        scope: &mut Scope,
    ) -> Option<Misconception> {
        let element = action.child("misconception")?;
        element.expect("chance", "does*", &mut self.problems);
        let chance = self.chance(element, &mut Scope::of(&["actor"]));
        let (effects, _) = self.unbalanced_effects(element, "does", scope);
        Some(Misconception { chance: chance.unwrap_or(Expr::Constant(ONE)), effects })
    }
}

impl crate::rules::Action {
    /// The real effects, and any that a character may wrongly expect.
    pub(crate) fn conceivable_effects(&self) -> impl Iterator<Item = &Assignment> {
        self.effects.iter().chain(self.misconception.iter().flat_map(|mistaken| &mistaken.effects))
    }
}

fn is_second(text: &Text, what: &str, choices: [&str; 2]) -> Result<bool, Problem> {
    let position = choices.iter().position(|choice| choice.eq_ignore_ascii_case(text));
    position
        .map(|position| position == 1)
        .ok_or_else(|| Problem::in_text(text, unknown(what, text, choices)))
}
