//! `NpcProperty`.

use godot::prelude::*;

/// A trait, good or other fact that things in the story have.
///
/// Add it to `NpcWorld.rules`. A blank property is left out, and so takes its default. A
/// character's properties become fields of each `NpcBrain`.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct NpcProperty {
    /// A `trait` runs from 0 to 10, a `good` is a whole number from 0, a `link` leads to an entity,
    /// and a `relation` is a number from one entity toward another.
    #[export]
    #[var(hint = ENUM, hint_string = "trait,good,number,flag,link,relation")]
    #[init(val = "trait".into())]
    kind: GString,
    /// Its name in rules and scripts: letters, digits and `_`.
    #[export]
    name: GString,
    /// The type that has it: `character` by default, or `world` for a global.
    #[export]
    of: GString,
    /// Its value until one is given.
    #[export]
    default: GString,
    /// Its least value.
    #[export]
    min: GString,
    /// Its greatest value.
    #[export]
    max: GString,
    /// For a link, the type that it leads to.
    #[export]
    to: GString,
    /// Whether only its owner knows it, until others learn it.
    #[export]
    private: bool,
    /// Whether the game sets it, so that the checker allows for any value.
    #[export]
    external: bool,
    /// Whether it takes the place of the storyworld's one of the same name.
    #[export]
    replaces: bool,
    base: Base<Resource>,
}
