//! The benchmark's scene as a game of its own. Scripts run slower in the editor's build of Godot,
//! which would flatter the minds, so it is exported for release where a template is at hand.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::cargo::{self, Profile};
use crate::checkout::Checkout;
use crate::godot::{self, Need};
use crate::sync;
use crate::watch::Watch;

const SETTINGS: &str = r#"config_version=5
[application]
run/main_scene="res://bench/frames.tscn"
[debug]
file_logging/enable_file_logging.pc=false
"#;

const PRESET: &str = r#"[preset.0]
name="Linux"
platform="Linux"
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
"#;

pub struct Export {
    /// Which build of Godot runs it.
    pub engine: &'static str,
    program: PathBuf,
    folder: TempDir,
}

impl Export {
    pub fn make(checkout: &Checkout) -> Result<Self> {
        let (godot, folder) = (godot::find(Need::RUNNING)?, TempDir::new()?);
        let library = cargo::build_extension(checkout, Profile::Release)?;
        let (project, addon) = (folder.path(), folder.path().join("addons/wagtongue"));
        sync::mirror(&checkout.project().join("bench"), &project.join("bench"))?;
        sync::mirror(&checkout.addon(), &addon)?;
        library.install(&addon)?;
        fs::write(project.join("project.godot"), SETTINGS)?;

        let edit = |options: &[&str]| {
            let mut editor = Command::new(&godot);
            editor.current_dir(project).arg("--headless").args(options);
            let run = Watch::for_seconds(300).silently().run(&mut editor)?;
            run.require_success().with_context(|| run.lines.join("\n"))
        };
        let template = godot.with_file_name("godot-template-release");
        if !template.exists() {
            edit(&["--import"])?;
            return Ok(Self { engine: "the editor's build", program: godot, folder });
        }
        let preset = format!("{PRESET}custom_template/release={template:?}\n");
        fs::write(project.join("export_presets.cfg"), preset)?;
        edit(&["--export-release", "Linux", "frames.x86_64"])?;
        Ok(Self { engine: "a release export", program: project.join("frames.x86_64"), folder })
    }

    pub fn command(&self) -> Command {
        let mut game = Command::new(&self.program);
        game.current_dir(&self.folder).env("RUST_BACKTRACE", "0");
        game
    }
}
