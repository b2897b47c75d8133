//! Which versions of Godot will do.

use std::fmt;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::watch::Watch;

/// A major and a minor version.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Version(u32, u32);

/// The oldest Godot that serves a purpose.
#[derive(Clone, Copy)]
pub struct Need {
    pub version: Version,
    who_needs: &'static str,
}

impl Need {
    pub const RUNNING: Self = Self { version: Version(4, 4), who_needs: "Wagtongue needs" };
    /// The test runner catches errors with the `Logger` class, which came in 4.5.
    pub const TESTING: Self = Self { version: Version(4, 5), who_needs: "the tests need" };

    /// Fails unless the program runs and is new enough.
    pub fn check(self, godot: &Path) -> Result<()> {
        // The exit status is ignored because Godot 3 fails after printing its version.
        let answer = Watch::for_seconds(60).silently().run(Command::new(godot).arg("--version"))?;
        let found = answer.lines.iter().find_map(|line| Version::parse(line));
        let found = found.with_context(|| {
            format!("it prints no Godot version for --version, but {:?}", answer.lines.join(" "))
        })?;
        let Self { version, who_needs } = self;
        ensure!(found >= version, "it is Godot {found}, and {who_needs} {version} or later");
        Ok(())
    }
}

impl Version {
    /// Reads a line such as `4.6.3.stable.official.7d41c59c4`.
    fn parse(line: &str) -> Option<Self> {
        let mut parts = line.split('.');
        Some(Self(parts.next()?.parse().ok()?, parts.next()?.parse().ok()?))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}.{}", self.0, self.1)
    }
}
