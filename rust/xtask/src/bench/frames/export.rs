//! The benchmark's scene as a game of its own. Scripts run slower in the editor's build of Godot,
//! which would flatter the minds, so it is exported for release where a template is at hand.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;
use tempfile::TempDir;

use crate::bench::release;
use crate::bench::usage::{Usage, figures_in};
use crate::cargo::{self, EXTENSION, Profile};
use crate::checkout::Checkout;
use crate::godot::{self, Need, log};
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
        let library = cargo::build_extension(checkout, Profile::Release)?;
        Self::of(checkout.root(), false, |addon| library.install(addon).map(drop))
    }

    /// The same from the first release's copy of the project, with its own scene and village.
    pub fn make_released(checkout: &Checkout) -> Result<Self> {
        let copy = release::folder(checkout)?;
        let [manifest, target] = release::cargo_options(&copy);
        let library =
            cargo::build_library(checkout, EXTENSION, &["--release", &manifest, &target])?;
        // Its library aborts the editor as it quits, when the work is done.
        Self::of(&copy, true, |addon| {
            let name = library.file.file_name().context("the library has no name")?;
            fs::create_dir_all(addon.join("bin"))?;
            Ok(fs::copy(&library.file, addon.join("bin").join(name)).map(drop)?)
        })
    }

    fn of(
        root: &Path,
        may_abort: bool,
        install_library: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<Self> {
        let (godot, folder) = (godot::find(Need::RUNNING)?, TempDir::new()?);
        let (project, addon) = (folder.path(), folder.path().join("addons/wagtongue"));
        sync::mirror(&root.join("godot-project/bench"), &project.join("bench"))?;
        sync::mirror(&root.join("addons/wagtongue"), &addon)?;
        install_library(&addon)?;
        fs::write(project.join("project.godot"), SETTINGS)?;

        let edit = |options: &[&str]| {
            let mut editor = Command::new(&godot);
            editor.current_dir(project).arg("--headless").args(options);
            let run = Watch::for_seconds(300).silently().run(&mut editor)?;
            if may_abort && run.was_aborted() {
                Ok(())
            } else {
                run.require_success().with_context(|| run.lines.join("\n"))
            }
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

    /// The processor time of a run to the end of some frames, less that of a run to their start,
    /// for each frame.
    pub fn mean_frame(&self, crowd: Crowd, frames: Range<u32>) -> Result<(f64, Value)> {
        let (before, _) = self.play(crowd, frames.start, 0)?;
        let (after, totals) = self.play(crowd, frames.end, 0)?;
        Ok(((after - before) / frames.len() as f64, totals))
    }

    /// Gives the processor time and the scene's figures. The first `timed` frames are timed singly.
    pub fn play(&self, crowd: Crowd, frames: u32, timed: u32) -> Result<(f64, Value)> {
        let is_pinned = crowd.is_on_first_core && cfg!(target_os = "linux");
        let mut game = Command::new(if is_pinned { Path::new("taskset") } else { &self.program });
        if is_pinned {
            game.args(["--cpu-list", "0"]).arg(&self.program);
        }
        game.current_dir(&self.folder).env("RUST_BACKTRACE", "0");
        // A scene that fails to load would otherwise idle for ever.
        game.args(["--headless", "--fixed-fps", "60", "--quit-after", &(frames + 100).to_string()]);
        game.args(["--", crowd.kind]).args([crowd.count, frames, timed].map(|it| it.to_string()));
        let usage = Usage::of(game.args(crowd.storyworld))?;
        log::forbid(&usage.errors.lines().map(String::from).collect::<Vec<_>>(), log::is_error)?;
        Ok((usage.seconds, figures_in(&usage.output)?))
    }
}

/// Who is in the scene. `frames.gd` lists the kinds.
#[derive(Clone, Copy)]
pub struct Crowd<'a> {
    pub kind: &'a str,
    pub count: u32,
    /// Without one, minds play the addon's own village.
    pub storyworld: Option<&'a Path>,
    /// Two games that take turns on one core meet the same changes in a machine's speed.
    pub is_on_first_core: bool,
}

impl<'a> Crowd<'a> {
    pub fn of(kind: &'a str, count: u32) -> Self {
        Self { kind, count, storyworld: None, is_on_first_core: false }
    }
}
