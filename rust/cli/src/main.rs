//! The `wagtongue` program.

mod barks;
mod check;
mod describe;
mod disk;
mod effort;
mod explain;
mod generate;
mod narration;
mod output;
mod plan;
mod quests;
mod run;
mod saving;
mod schema;
mod story;
mod sweep;
mod translation;
mod why;

use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;
use wagtongue_story::Problems;

use output::{Persistent, remark};

/// With glibc's, threads that think side by side wait for each other's locks.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Runs, checks and explains Wagtongue storyworlds.
#[derive(Parser)]
#[command(name = "wagtongue", version)]
enum Command {
    /// Tell a storyworld's story
    Run(run::Options),
    /// Validate a storyworld or character file
    Check(check::Options),
    /// Print an XSD, with which an XML editor completes and checks a storyworld
    Schema(schema::Options),
    /// Export a storyworld's lines for translators, or check a translation
    Lines(translation::Options),
    /// Trace an event back through its causes
    Why(why::Options),
    /// Say what a character is doing, and why it is not doing the rest
    Explain(explain::Options),
    /// Write character files
    Generate(generate::Options),
    /// List the quests that are open at the start, with their routes
    Quests(quests::Options),
    /// Report on a storyworld's health over many seeds
    Sweep(sweep::Options),
    /// Solve a planning problem written in PDDL
    Plan(plan::Options),
}

/// Why a command stopped short. Bad usage never gets this far: clap exits with 2.
enum Failure {
    BadInput(String),
    Output(io::Error),
    /// A search found no plan, or a measure is out of range. Holds the exit status and the reason.
    Unsolved(u8, String),
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        Self::BadInput(problems.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

fn main() -> ExitCode {
    let mut out = Persistent(BufWriter::new(io::stdout().lock()));
    let result = match Command::parse() {
        // A story may be long, so it stops with its reader.
        Command::Run(options) => run::run(&options, &mut out.0),
        Command::Why(options) => why::why(&options, &mut out),
        Command::Explain(options) => explain::explain(&options, &mut out),
        Command::Quests(options) => quests::quests(&options, &mut out),
        Command::Sweep(options) => sweep::sweep(&options, &mut out),
        Command::Plan(options) => plan::plan(&options, &mut out),
        Command::Generate(options) => generate::generate(&options, &mut out),
        Command::Check(options) => check::check(&options, &mut out),
        Command::Lines(options) => translation::lines(&options, &mut out),
        Command::Schema(options) => schema::schema(&options, &mut out),
    };
    match result.and(out.flush().map_err(Failure::from)) {
        Ok(()) => return ExitCode::SUCCESS,
        // A reader such as `head` has had enough.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Output(error)) => remark(format_args!("cannot write the output: {error}")),
        Err(Failure::Unsolved(status, reason)) => {
            remark(reason);
            return ExitCode::from(status);
        }
        Err(Failure::BadInput(message)) => remark(message),
    }
    ExitCode::FAILURE
}
