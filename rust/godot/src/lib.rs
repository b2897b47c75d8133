//! The Wagtongue GDExtension: Godot nodes and resources over the story simulation.

use godot::prelude::*;

struct Wagtongue;

// SAFETY: this is the only extension entry in the library, and it keeps the default start-up.
#[gdextension]
unsafe impl ExtensionLibrary for Wagtongue {}
