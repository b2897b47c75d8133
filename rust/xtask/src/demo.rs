//! Shows the village.

use std::env;

use anyhow::Result;

use crate::godot::log;
use crate::process;
use crate::project::Project;
use crate::watch::Watch;

const STORY_SECONDS: u64 = 300;

/// Opens the village in a window, or has it print its story when there is no display.
pub fn show(project: &Project) -> Result<()> {
    if has_display() {
        return process::run(&mut project.godot());
    }
    eprintln!("There is no display, so the village tells its story here.");
    let story = Watch::for_seconds(STORY_SECONDS)
        .giving_up_at(log::is_error)
        .run(project.headless_godot().args(["--", "--tell-story"]))?;
    log::forbid(&story.lines, log::is_error)?;
    story.require_success()
}

pub fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
