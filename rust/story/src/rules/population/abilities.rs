//! The pool of abilities that generated characters draw from.

use crate::rules::compile::Compiler;
use crate::rules::{ActionId, ONE, TypeId, Value};
use crate::source::{Element, unknown};

/// Which way a generated character's abilities should lean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaning {
    /// Toward the storyworld's good target.
    Good,
    /// Toward its bad target.
    Bad,
    /// Either, by a toss.
    Random,
}

impl Leaning {
    /// Reads `good`, `bad` or `random`.
    pub fn named(name: &str) -> Result<Self, String> {
        match name.to_lowercase().as_str() {
            "good" => Ok(Self::Good),
            "bad" => Ok(Self::Bad),
            "random" => Ok(Self::Random),
            _ => Err(unknown("orientation", name, ["good", "bad", "random"])),
        }
    }
}

/// Actions with a value each, and the sums that a character's should come near.
#[derive(Debug)]
pub struct Abilities {
    /// Each action that can be drawn, with its value.
    pub pool: Vec<(ActionId, Value)>,
    /// How many a character draws.
    pub slots: usize,
    /// The sum of an ideal good character.
    pub good: Value,
    /// The sum of an ideal bad character.
    pub bad: Value,
    /// How far from its target a sum may be for the search to stop.
    pub tolerance: Value,
}

impl Abilities {
    /// The sum of the values of those actions that are in the pool.
    pub fn sum(&self, actions: &[ActionId]) -> Value {
        self.pool.iter().filter(|(id, _)| actions.contains(id)).map(|(_, value)| value).sum()
    }
}

const MOST: Value = 1_000_000 * ONE;

impl Compiler {
    pub(in crate::rules) fn abilities(&mut self, element: &Element) {
        element.expect("slots good bad tolerance replaces", "ability*", &mut self.problems);
        if self.rules.abilities.is_some() {
            let remedy = "add replaces=\"true\" to use these instead";
            self.problems.add(element.at(), format!("there are <abilities> already; {remedy}"));
        }
        let mut pool = Vec::new();
        for ability in element.all("ability") {
            let read = self.ability(ability, &pool);
            pool.extend(read);
        }
        let [good, bad] = ["good", "bad"].map(|side| {
            self.problems.keep(element.required(side));
            self.number(element, side, -MOST..=MOST).unwrap_or(0)
        });
        self.problems.keep(element.required("slots"));
        let slots = self.whole(element, "slots", 1..=64).unwrap_or(0) as usize;
        let listed = element.all("ability").count();
        if slots > listed {
            let message = format!("{slots} slots cannot be filled from {listed} abilities");
            self.problems.add(element.at(), format!("{message}; list more, or have fewer slots"));
        }
        let tolerance = self.number(element, "tolerance", 0..=MOST);
        let tolerance = tolerance.unwrap_or((good - bad).abs() / 10);
        self.rules.abilities = Some(Abilities { pool, slots, good, bad, tolerance });
    }

    fn ability(
        &mut self,
        element: &Element,
        earlier: &[(ActionId, Value)],
    ) -> Option<(ActionId, Value)> {
        element.expect("action value", "", &mut self.problems);
        self.problems.keep(element.required("value"));
        let value = self.number(element, "value", -MOST..=MOST);
        let name = self.problems.keep(element.required("action"))?;
        let action = self.problems.keep(self.rules.actions.resolve("action", name))?;
        let is_of_a_trade = self.rules.actions[action]
            .by
            .iter()
            .any(|&of| ![TypeId::CHARACTER, TypeId::PLAYER, TypeId::THING].contains(&of));
        if earlier.iter().any(|(other, _)| *other == action) {
            self.problems.add(name.at(), format!("`{name}` is listed twice"));
        } else if is_of_a_trade || action.is_built_in() {
            let why = "is always kept by those who have it, so it cannot be drawn";
            self.problems.add(name.at(), format!("`{name}` {why}; list one that no trade owns"));
        }
        Some((action, value?))
    }

    /// A stereotype's `orientation`.
    pub(in crate::rules) fn leaning(&mut self, stereotype: &Element) -> Option<Leaning> {
        let text = stereotype.attribute("orientation")?;
        if self.rules.abilities.is_none() {
            self.problems.add(text.at(), "an orientation needs <abilities> to draw from");
        }
        Leaning::named(text).map_err(|why| self.problems.add(text.at(), why)).ok()
    }
}
