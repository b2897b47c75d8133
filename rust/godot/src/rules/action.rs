//! `NpcAction`.

use godot::prelude::*;

use crate::script::RuleList;

/// Something that a character can do.
///
/// Add it to `NpcWorld.rules`. A blank property is left out, and so takes its default. Its
/// expressions see `actor`, who does it, and its roles.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct NpcAction {
    /// Its name in rules and scripts: letters, digits and `_`.
    #[export]
    name: GString,
    /// The types of character that have it, with commas between. The default is all.
    #[export]
    by: GString,
    /// The action whose roles, conditions and effects it inherits.
    #[export]
    refines: GString,
    /// How long it takes. The default is 1.
    #[export]
    #[var(hint = EXPRESSION)]
    seconds: GString,
    /// The place, character or object that the actor walks to first, such as `actor.home`.
    #[export]
    #[var(hint = EXPRESSION)]
    at: GString,
    /// Whether the character that it is done `at` must stand still for it. One who gives
    /// `consent` does so anyway.
    #[export]
    holds: bool,
    /// The others whom it concerns. Each is filled with a suitable entity.
    #[export]
    #[var(hint = TYPE_STRING, hint_string = "24/17:NpcRole")]
    roles: RuleList,
    /// What the actor's personality must allow, such as `actor.greed > 6`. Players skip it.
    #[export]
    #[var(hint = EXPRESSION)]
    gate: GString,
    /// What must hold when it begins and when it ends. A planner can work to bring that about.
    #[export]
    #[var(hint = EXPRESSION)]
    needs: GString,
    /// What the first character among its roles decides by, when asked.
    #[export]
    #[var(hint = EXPRESSION)]
    consent: GString,
    /// For a sequence, the actions that it is made of, in order.
    #[export]
    #[var(hint = TYPE_STRING, hint_string = "24/17:NpcSubtask")]
    steps: RuleList,
    /// Its effects, with `;` between them, such as `actor.crops -= 1; actor.gold += 10`.
    #[export]
    #[var(hint = EXPRESSION)]
    does: GString,
    /// What a planner minimises. The default is its seconds.
    #[export]
    #[var(hint = EXPRESSION)]
    cost: GString,
    /// The action in words, such as `sell to {buyer}`.
    #[export]
    label: GString,
    /// What the story says when it succeeds, such as `{actor} sold a crop.`
    #[export]
    says: GString,
    /// `good` or `bad`, unless it is neutral.
    #[export]
    alignment: GString,
    /// Whether a friend can be sent to do it.
    #[export]
    delegable: bool,
    /// Further names for reactions to use, with commas between.
    #[export]
    tags: GString,
    /// The conserved goods that it brings into the world.
    #[export]
    creates: GString,
    /// The conserved goods that it takes out of the world.
    #[export]
    destroys: GString,
    /// Whether it takes the place of the storyworld's one of the same name.
    #[export]
    replaces: bool,
    base: Base<Resource>,
}
