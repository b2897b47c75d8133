//! `cargo xtask test --platforms`: builds each library, reads it back, and runs as much as an
//! x86_64 Debian machine can.

mod arm;
mod headers;
mod same_story;
mod web;
mod windows;

use std::cell::OnceCell;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use self::same_story::Program;
use super::{Cross, Library, Platform};
use crate::apt::Debian;
use crate::checkout::Checkout;
use crate::godot::{self, Need};
use crate::project::Project;
use crate::stages;

/// A C program that loads a library as Godot does, and looks for its entry point.
const LOADER: &str = "rust/xtask/src/platform/checks/load_library.c";

struct Checks<'a> {
    checkout: &'a Checkout,
    cross: Cross<'a>,
    /// What the others' stories are compared with.
    reference: OnceCell<Program>,
    failures: Vec<String>,
}

/// Checks these platforms, or all that can be built. A failure does not stop the later checks.
pub fn run(checkout: &Checkout, chosen: &[Platform]) -> Result<()> {
    ensure!(Platform::host()? == Platform::LinuxX86, "these checks run on x86_64 Linux");
    let platforms =
        if chosen.is_empty() { Cross::buildable(Platform::all()) } else { chosen.to_vec() };
    let cross = Cross::new(checkout)?;
    let mut checks = Checks { checkout, cross, reference: OnceCell::new(), failures: Vec::new() };
    for platform in platforms {
        match checks.cross.library(platform) {
            Ok(library) => checks.check(&library),
            Err(error) => checks.record(platform, "the library builds", Err(error)),
        }
    }
    ensure!(checks.failures.is_empty(), "these checks failed:\n{}", checks.failures.join("\n"));
    Ok(())
}

impl Checks<'_> {
    fn check(&mut self, library: &Library) {
        let (checkout, platform) = (self.checkout, library.platform);
        let mut check = |claim: &str, test: &dyn Fn(&Self) -> Result<()>| {
            let outcome = test(self);
            self.record(platform, claim, outcome);
        };
        check("the library's headers are right", &|_| headers::check(library));
        match platform {
            Platform::LinuxX86 => check("the in-engine tests pass", &|_| {
                let godot = godot::find(Need::TESTING)?;
                stages::test_in_engine(&Project::prepare_with(checkout, godot, library)?, None)
            }),
            Platform::LinuxArm => {
                check("Godot runs the village", &|it| {
                    arm::run_village(checkout, &it.cross, library)
                });
                check("the story is the same", &|it| it.same_story(platform, arm::emulator()?));
            }
            Platform::Windows => {
                check("the library loads", &|_| windows::load(checkout, library));
                check("the story is the same", &|it| it.same_story(platform, windows::wine()?));
                check("the Rust tests pass", &|it| windows::test(&it.cross));
            }
            Platform::Web => {
                check("the library loads", &|_| web::load(checkout, library));
                check("the story is the same", &|it| it.same_story(platform, web::node()?));
            }
            Platform::WebThreads => check("the library loads", &|_| web::load(checkout, library)),
            Platform::Macos | Platform::Android | Platform::Ios => {}
        }
    }

    fn same_story(&self, platform: Platform, runner: Command) -> Result<()> {
        let reference = match self.reference.get() {
            Some(program) => program,
            None => {
                let program = Program::native(self.cross.program(Platform::LinuxX86)?);
                self.reference.get_or_init(|| program)
            }
        };
        same_story::check(reference, &Program::under(runner, self.cross.program(platform)?))
    }

    fn record(&mut self, platform: Platform, claim: &str, outcome: Result<()>) {
        match outcome {
            Ok(()) => println!("ok   {platform}: {claim}"),
            Err(error) => {
                println!("FAIL {platform}: {claim}\n{error:#}");
                self.failures.push(format!("  {platform}: {claim}"));
            }
        }
    }
}

fn debian() -> Result<Debian> {
    Debian::detect().context("this check takes its emulator from Debian, so it must run on Debian")
}
