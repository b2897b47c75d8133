//! Tests and measures the speech addon, with a Whisper model and Piper's voices.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Subcommand;
use tempfile::TempDir;

use crate::cache::Cache;
use crate::cargo::{self, Profile, SPEECH_MANIFEST};
use crate::checkout::Checkout;
use crate::godot::{self, Need};
use crate::package::{self, game, game::Game};
use crate::watch::Watch;
use crate::{files, process, python, stages};

/// Pinned, because another version may speak differently.
const PIPER: &str = "1.8.0";
/// As in `NpcSpeechInput`.
pub const DEFAULT_MODEL: &str = "openai/whisper-base.en";
const MEASURING_SECONDS: u64 = 30 * 60;

#[derive(Subcommand)]
pub enum Job {
    /// Runs its tests, in Rust, in Godot and in an export
    Test {
        /// Runs only the tests in Godot whose paths or names contain this
        filter: Option<String>,
    },
    /// Speaks the held-out wordings to the sitcom, and prints the figures of docs/speech.md
    Measure {
        /// Another list in the same form, such as speech/tests/practice.txt
        list: Option<PathBuf>,
    },
}

pub fn run(checkout: &Checkout, job: Job, model: &str) -> Result<()> {
    match job {
        Job::Test { filter } => test(checkout, model, filter.as_deref()),
        Job::Measure { list } => {
            let list = list.unwrap_or_else(|| checkout.root().join("speech/tests/held_out.txt"));
            let (recordings, game) = (Recordings::of(checkout, model, &list)?, assemble(checkout)?);
            let mut godot = game.project.godot();
            godot.args(["--headless", "--script", "res://measure.gd", "--"]).args(list.file_stem());
            let watch = Watch::for_seconds(MEASURING_SECONDS)
                .giving_up_at(|it| it.starts_with("SCRIPT ERROR:"));
            watch
                .run(recordings.offer_to(&mut godot))?
                .require_success()
                .context("a target was missed")
        }
    }
}

fn test(checkout: &Checkout, model: &str, filter: Option<&str>) -> Result<()> {
    let scenes = checkout.root().join("speech/tests/scenes.txt");
    let (recordings, game) = (Recordings::of(checkout, model, &scenes)?, assemble(checkout)?);
    stages::test_in_engine_with(recordings.offer_to(&mut game.project.headless_godot()), filter)?;
    if filter.is_some() {
        return Ok(());
    }
    stages::check_project_types(checkout, &game.project, Some("wagtongue_speech"))?;
    stages::count_rust_tests(cargo::command(checkout).args([
        "test",
        "--release",
        SPEECH_MANIFEST,
    ]))?;

    let scratch = TempDir::new()?;
    let mut export = game::headless(&game.export(&scratch.path().join("game"), "game")?);
    let story = game::play_excusing(recordings.offer_to(&mut export), &[], game::is_templates_own)?;
    ensure!(
        story.iter().any(|line| line.ends_with("Theo bought chocolates.")),
        "the export's Theo did not listen"
    );
    println!("ok   an export of the example is steered by voice");
    Ok(())
}

/// A project with the speech addon from its package, the main addon, and the tests.
fn assemble(checkout: &Checkout) -> Result<Game> {
    let (godot, scratch) = (godot::find(Need::TESTING)?, TempDir::new()?);
    let package = package::speech::write_zip(checkout, None, scratch.path())?;
    let source = scratch.path().join("project");
    cargo::build_extension(checkout, Profile::Debug)?.install(&checkout.addon())?;
    for (from, to) in [
        (checkout.root().join("speech/tests/game"), ""),
        (checkout.addon(), "addons/wagtongue"),
        (checkout.project().join("tests/runner"), "tests/runner"),
    ] {
        for file in files::list(&from)? {
            files::copy_if_changed(&from.join(&file), &source.join(to).join(&file))?;
        }
    }
    let runners_own_tests =
        ["tests/runner/test_runner.gd", "tests/runner/test_runner.gd.uid", "tests/runner/fixtures"];
    Game::assemble(&godot, &package, &source, |file| {
        !runners_own_tests.iter().any(|it| file.starts_with(it))
    })
}

/// A model, and a list of wordings as sound files.
struct Recordings {
    model: PathBuf,
    sounds: PathBuf,
}

impl Recordings {
    fn of(checkout: &Checkout, model: &str, list: &Path) -> Result<Self> {
        ensure!(
            list.is_file() && list.extension().is_some_and(|it| it == "txt"),
            "{} is not a .txt file",
            list.display()
        );
        let check = |python: &Path| {
            process::read(Command::new(python).args(["-c", "import piper, huggingface_hub"]))
                .map(drop)
        };
        let install = |folder: &Path| {
            python::install(folder, &[&format!("piper-tts=={PIPER}"), "huggingface_hub"])
        };
        let python = Cache::of_user()?.provide(&format!("piper-{PIPER}"), check, install)?;
        let (tests, sounds) =
            (checkout.root().join("speech/tests"), cargo::target_folder(checkout)?.join("speech"));
        let mut prepare = Command::new(python);
        prepare.arg(tests.join("prepare.py")).arg(&sounds).arg(model).arg(list);
        process::run(&mut prepare).context("cannot get the model and the voices")?;
        Ok(Self { model: sounds.join(model), sounds })
    }

    fn offer_to<'a>(&self, godot: &'a mut Command) -> &'a mut Command {
        godot
            .env("WAGTONGUE_SPEECH_MODEL", &self.model)
            .env("WAGTONGUE_SPEECH_SOUNDS", &self.sounds)
    }
}
