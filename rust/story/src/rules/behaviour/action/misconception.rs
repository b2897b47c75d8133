//! What a character may wrongly expect of an action.

use crate::rules::context::Context;
use crate::rules::expression::{effects, read};
use crate::rules::{Action, Assignment, Expr, ONE, Scope};
use crate::schema;
use crate::source::Element;

/// A wrong idea of what an action does. It lasts until the character tries the action.
#[derive(Debug)]
pub(crate) struct Misconception {
    /// From 0 to 1, for `actor`.
    pub chance: Expr,
    pub effects: Vec<Assignment>,
}

impl Action {
    /// The real effects, and any that a character may wrongly expect.
    pub(crate) fn conceivable_effects(&self) -> impl Iterator<Item = &Assignment> {
        let mistaken = self.misconception.iter().flat_map(|mistaken| &mistaken.effects);
        let of_listeners = self.expected.iter().skip(self.effects.len());
        self.effects.iter().chain(mistaken).chain(of_listeners).filter(|effect| effect.is_planned())
    }
}

/// An action's `<misconception>`, whose `<does>` stands in for the real effects.
pub(super) fn compile(
    cx: &mut Context,
    action: &Element,
    scope: &mut Scope,
) -> Option<Misconception> {
    let element = action.child("misconception")?;
    cx.expect(element, &schema::behaviour::MISCONCEPTION);
    let chance = read::chance(cx, element, &mut Scope::of(&["actor"]));
    let (effects, _) = effects::read_unbalanced(cx, element, "does", scope);
    Some(Misconception { chance: chance.unwrap_or(Expr::Constant(ONE)), effects })
}
