//! How an action stands to the one that it refines. What it inherits is already written out.

use crate::rules::context::Context;
use crate::rules::{ActionId, Rules};
use crate::source::Element;

impl Rules {
    /// An action, the one that it refines, and so on up to an atomic one.
    pub fn bases(&self, action: ActionId) -> impl Iterator<Item = ActionId> {
        std::iter::successors(Some(action), |&id| self.actions[id].refines)
    }

    /// The name of the atomic action that an action comes down to. Actions that share one are similar.
    pub fn atomic_name(&self, action: ActionId) -> &str {
        self.actions.name(self.bases(action).last().unwrap_or(action))
    }
}

pub(super) fn link_to_base(cx: &mut Context, element: &Element) {
    let find = |attribute| cx.rules.actions.find(element.attribute(attribute)?);
    let Some((id, base)) = find("name").zip(find("refines")) else { return };
    let rules = &cx.rules;
    if base.is_built_in() || rules.bases(base).any(|above| above == id) {
        let message = format!("`{}` cannot be refined here", rules.actions.name(base));
        return cx.problems.add(element.at(), message);
    }
    for (own, general) in rules.actions[id].roles.iter().zip(&rules.actions[base].roles) {
        if !rules.lineage(own.of).any(|above| above == general.of) {
            let (name, of) = (&own.name, rules.types.name(general.of));
            let message = format!("a refinement can narrow `{name}` only to a kind of `{of}`");
            cx.problems.add(element.at(), message);
        }
    }
    cx.rules.actions[id].refines = Some(base);
}
