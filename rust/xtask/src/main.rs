//! Builds, runs and tests Wagtongue. `docs/building.md` is the manual.

mod apt;
mod bench;
mod cache;
mod cargo;
mod checkout;
mod conda;
mod csharp;
mod demo;
mod files;
mod fuzz;
mod gdtoolkit;
mod godot;
mod package;
mod pictures;
mod platform;
mod process;
mod project;
mod python;
mod speech;
mod stages;
mod sync;
mod watch;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;

use crate::cargo::Profile;
use crate::checkout::Checkout;
use crate::godot::Need;
use crate::platform::{Cross, Platform};
use crate::project::Project;
use crate::stages::Stage;

/// Builds, runs and tests Wagtongue. Godot and the other tools are installed when missing.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Opens the village, or prints its story when there is no display
    Demo,
    /// Runs every check, or one stage
    Test {
        /// The only stage to run
        stage: Option<Stage>,
        /// Narrows the stage to a package, or to test names or paths that contain this
        filter: Option<String>,
        /// Instead builds for other platforms, all or those named, and checks the results
        #[arg(long, num_args = 0.., value_name = "PLATFORM", conflicts_with = "stage")]
        platforms: Option<Vec<Platform>>,
    },
    /// Builds the library into addons/wagtongue, ready to copy into a game
    Build {
        /// Optimises the library
        #[arg(long)]
        release: bool,
        /// Builds the library that a release has for this platform
        #[arg(long)]
        platform: Option<Platform>,
    },
    /// Writes the C# wrappers into addons/wagtongue. A package has them already
    Csharp,
    /// Writes dist/wagtongue-VERSION.zip with a release build, and exports the demo beside it
    Package {
        /// Builds a library for every platform that this machine can, and installs the tools
        #[arg(long)]
        all_platforms: bool,
        /// Also packs the libraries in this folder, which is laid out as the addon's `bin` is
        #[arg(long, value_name = "FOLDER")]
        libraries: Option<PathBuf>,
        /// Instead writes the speech addon, dist/speech/wagtongue-speech-VERSION.zip
        #[arg(long, conflicts_with = "all_platforms")]
        speech: bool,
    },
    /// Tests or measures the speech addon. It downloads a Whisper model and Piper's voices
    Speech {
        #[command(subcommand)]
        job: speech::Job,
        /// The model's name on Hugging Face
        #[arg(long, global = true, default_value = speech::DEFAULT_MODEL)]
        model: String,
    },
    /// Fuzzes one of the readers. It needs a C++ compiler
    Fuzz {
        #[arg(value_parser = fuzz::READERS)]
        reader: String,
        /// How long to run
        #[arg(long, default_value_t = 60)]
        seconds: u32,
    },
    /// Writes the sample saves of the present save format, which must load for ever
    SampleSaves {
        /// Replaces those that are there. Only for a format that has never been released
        #[arg(long)]
        replace: bool,
    },
    /// Measures speed and memory in release builds, and prints the table of docs/performance.md
    Bench {
        /// The only rows to run
        rows: Vec<bench::Rows>,
        /// Measures everything this many times, and shows each row's median round and its range
        #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
        rounds: u8,
    },
    /// Takes the manual's pictures of the editor and the debugger again
    Pictures {
        /// Only those that the tests with this in their paths take
        filter: Option<String>,
    },
    /// Opens the demo project in the Godot editor
    Editor,
    /// Runs Godot on the demo project
    Godot {
        /// Godot's own arguments
        #[arg(last = true)]
        args: Vec<OsString>,
    },
}

fn main() -> ExitCode {
    perform(Task::parse(), &Checkout::current()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn perform(task: Task, checkout: &Checkout) -> Result<ExitCode> {
    let prepare = |profile| Project::prepare(checkout, Need::RUNNING, profile);
    match task {
        Task::Demo => demo::show(&prepare(Profile::Debug)?)?,
        Task::Test { platforms: Some(chosen), .. } => platform::checks::run(checkout, &chosen)?,
        Task::Test { stage, filter, .. } => stages::run(checkout, stage, filter.as_deref())?,
        Task::Build { release, platform } => {
            match platform {
                Some(other) => Cross::new(checkout)?.library(other)?.install(&checkout.addon())?,
                None => _ = prepare(if release { Profile::Release } else { Profile::Debug })?,
            }
            eprintln!("Copy {} into your project's addons folder.", checkout.addon().display());
        }
        Task::Csharp => {
            csharp::write_into_addon(checkout, &cargo::build_extension(checkout, Profile::Debug)?)?;
        }
        Task::Package { speech: true, libraries, .. } => {
            let dist = checkout.root().join("dist/speech");
            let zip = package::speech::write_zip(checkout, libraries.as_deref(), &dist)?;
            eprintln!("Wrote {}", zip.display());
        }
        Task::Speech { job, model } => speech::run(checkout, job, &model)?,
        Task::Package { all_platforms, libraries, .. } => {
            package::release(checkout, all_platforms, libraries.as_deref())?;
        }
        Task::Fuzz { reader, seconds } => fuzz::run(checkout, &reader, seconds)?,
        Task::SampleSaves { replace } => stages::write_sample_saves(checkout, replace)?,
        Task::Bench { rows, rounds } => bench::run(checkout, &rows, rounds)?,
        Task::Pictures { filter } => pictures::take(checkout, filter.as_deref())?,
        Task::Editor => {
            let project = prepare(Profile::Debug)?;
            eprintln!(
                "res://addons/wagtongue is a copy that each build overwrites. Edit {} instead.",
                checkout.addon().display()
            );
            process::run(project.godot().arg("--editor"))?;
        }
        Task::Godot { args } => {
            let mut godot = prepare(Profile::Debug)?.godot();
            let status = godot.args(args).status().context("cannot start Godot")?;
            let code = status.code().and_then(|code| u8::try_from(code).ok());
            return code.map(ExitCode::from).with_context(|| format!("Godot ended with {status}"));
        }
    }
    Ok(ExitCode::SUCCESS)
}
