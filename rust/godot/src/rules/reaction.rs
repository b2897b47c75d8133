//! `NpcReaction`.

use godot::prelude::*;

/// How a character is changed by an event in which it had a part.
///
/// Add it to `NpcWorld.rules`. A blank property is left out, and so takes its default. Its
/// expressions see `self`, who reacts, and the event's `actor` and `target`.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct NpcReaction {
    /// A name, by which it can replace a reaction of the storyworld. It may be blank.
    #[export]
    name: GString,
    /// The kind of event, such as `refused`. The default is `did`.
    #[export]
    on: GString,
    /// The names or tags of the actions or other rules that it answers. The default is all.
    #[export]
    to: GString,
    /// Which party reacts: `actor`, `target` or `patron`. The default is `actor`.
    #[export]
    who: GString,
    /// What must hold for it to happen.
    #[export]
    #[var(hint = EXPRESSION)]
    when: GString,
    /// Its effects, such as `friendship(self, target) -= 1`.
    #[export]
    #[var(hint = EXPRESSION)]
    does: GString,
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
