//! Compares the `wagtongue` program of another platform with that of x86_64 Linux.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use crate::process;

const STORIES: [&str; 8] = [
    "village --seed 1 --days 3 --player",
    "village --seed 2 --days 3 --player",
    "village --seed 4 --days 8",
    "village --seed 5 --days 1 --population 60 --player",
    "cake --seed 1 --days 2",
    "mainframe --seed 1 --days 2 --player",
    "red-riding-hood --seed 1 --days 2",
    "sitcom --seed 1 --days 2",
];

pub struct Program {
    /// The emulator, if it needs one.
    runner: Option<Command>,
    file: PathBuf,
}

/// Each story must be the same bytes, and each side must carry on the other's save alike.
pub fn check(reference: &Program, other: &Program) -> Result<()> {
    for story in STORIES {
        let scratch = TempDir::new()?;
        let compare = |ours: &str, theirs: &str| {
            same(&reference.run(scratch.path(), ours)?, &other.run(scratch.path(), theirs)?)
        };
        compare(&format!("{story} --save reference.save"), &format!("{story} --save other.save"))
            .with_context(|| format!("in `{story}`"))?;
        compare("--load other.save --days 1", "--load reference.save --days 1")
            .with_context(|| format!("after the save of `{story}`"))?;
    }
    Ok(())
}

fn same(expected: &str, actual: &str) -> Result<()> {
    let mut pairs = expected.lines().zip(actual.lines()).enumerate();
    if let Some((index, (expected, actual))) = pairs.find(|(_, (left, right))| left != right) {
        bail!("line {} is\n{actual}\nand on x86_64 Linux it is\n{expected}", index + 1);
    }
    ensure!(expected == actual, "{} bytes were told, not {}", actual.len(), expected.len());
    Ok(())
}

impl Program {
    pub fn native(file: PathBuf) -> Self {
        Self { runner: None, file }
    }

    pub fn under(runner: Command, file: PathBuf) -> Self {
        Self { runner: Some(runner), file }
    }

    fn run(&self, folder: &Path, options: &str) -> Result<String> {
        let mut command = Command::new(&self.file);
        if let Some(runner) = &self.runner {
            command = Command::new(runner.get_program());
            command.args(runner.get_args()).arg(&self.file);
            command.envs(runner.get_envs().filter_map(|(name, value)| Some((name, value?))));
        }
        command.current_dir(folder).args(["run", "--format=jsonl", "--all"]);
        let story = process::read(command.args(options.split(' ')))?;
        // A story that has ended may have nothing to add after its save.
        ensure!(!story.is_empty() || options.starts_with("--load"), "it told nothing");
        Ok(story)
    }
}
