//! The pool of abilities that generated characters draw from.

use crate::rules::context::Context;
use crate::rules::{ActionId, ONE, TypeId, Value};
use crate::schema;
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
            _ => Err(unknown("orientation", name, schema::population::LEANINGS)),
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

pub(in crate::rules) fn compile(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::population::ABILITIES);
    if cx.rules.abilities.is_some() {
        let remedy = "add replaces=\"true\" to use these instead";
        cx.problems.add(element.at(), format!("there are <abilities> already; {remedy}"));
    }
    let mut pool = Vec::new();
    for ability in element.all("ability") {
        let read = read_ability(cx, ability, &pool);
        pool.extend(read);
    }
    let [good, bad] = ["good", "bad"].map(|side| {
        cx.problems.keep(element.required(side));
        cx.number(element, side, -MOST..=MOST).unwrap_or(0)
    });
    cx.problems.keep(element.required("slots"));
    let slots = cx.whole(element, "slots", 1..=64).unwrap_or(0) as usize;
    let listed = element.all("ability").count();
    if slots > listed {
        let message = format!("{slots} slots cannot be filled from {listed} abilities");
        cx.problems.add(element.at(), format!("{message}; list more, or have fewer slots"));
    }
    let tolerance = cx.number(element, "tolerance", 0..=MOST);
    let tolerance = tolerance.unwrap_or((good - bad).abs() / 10);
    cx.rules.abilities = Some(Abilities { pool, slots, good, bad, tolerance });
}

fn read_ability(
    cx: &mut Context,
    element: &Element,
    earlier: &[(ActionId, Value)],
) -> Option<(ActionId, Value)> {
    cx.expect(element, &schema::population::ABILITY);
    cx.problems.keep(element.required("value"));
    let value = cx.number(element, "value", -MOST..=MOST);
    let name = cx.problems.keep(element.required("action"))?;
    let action = cx.problems.keep(cx.rules.actions.resolve("action", name))?;
    let is_of_a_trade = cx.rules.actions[action]
        .by
        .iter()
        .any(|&of| ![TypeId::CHARACTER, TypeId::PLAYER, TypeId::THING].contains(&of));
    if earlier.iter().any(|(other, _)| *other == action) {
        cx.problems.add(name.at(), format!("`{name}` is listed twice"));
    } else if is_of_a_trade || action.is_built_in() {
        let why = "is always kept by those who have it, so it cannot be drawn";
        cx.problems.add(name.at(), format!("`{name}` {why}; list one that no trade owns"));
    }
    Some((action, value?))
}
