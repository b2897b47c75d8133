//! The Wagtongue GDExtension: Godot nodes over the story simulation.
//!
//! A node holds only ids. Its calls go to the [`stage::Stage`] that its world owns, and come back
//! as signals. Any method that can emit one takes `gd_self`, so that no node is borrowed while a
//! script runs.

// The classes that scripts see.
mod brain;
mod debugger;
mod entity;
mod generator;
mod message_manager;
mod mover;
mod planner;
mod prefetch;
mod quest;
mod rules;
mod step;
mod world;
mod zone;

// What stands behind them.
mod arguments;
mod editor;
mod export;
mod files;
mod joining;
mod registry;
mod scene;
mod script;
mod stage;

use godot::prelude::*;

/// With glibc's, threads that think side by side wait for each other's locks.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

struct Wagtongue;

// SAFETY: this is the only extension entry in the library, and it keeps the default start-up.
#[gdextension]
unsafe impl ExtensionLibrary for Wagtongue {}
