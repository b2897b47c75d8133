//! Unpacks Debian packages into a private folder. It needs no root, and changes nothing in the
//! system's own packages or package lists.

mod unpacked;

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use tempfile::TempDir;

pub use self::unpacked::Unpacked;
use crate::{files, process};

const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";

/// This machine's release of Debian.
pub struct Debian {
    pub codename: String,
    /// Whose packages are fetched, if not this machine's.
    architecture: Option<&'static str>,
}

/// An apt with a state of its own. Nothing is installed in it, so it fetches every dependency.
struct PrivateApt {
    state: TempDir,
}

impl Debian {
    /// `None` on any other system, Debian's derivatives included: they lack its keys and mirrors.
    pub fn detect() -> Option<Self> {
        let release = fs::read_to_string("/etc/os-release").ok()?;
        let field = |prefix| {
            release.lines().find_map(|line| Some(line.strip_prefix(prefix)?.trim_matches('"')))
        };
        let codename = field("VERSION_CODENAME=").unwrap_or("sid").to_owned();
        (field("ID=")? == "debian").then_some(Self { codename, architecture: None })
    }

    pub fn for_architecture(self, name: &'static str) -> Self {
        Self { architecture: Some(name), ..self }
    }

    /// Unpacks `packages` from the release `suite`, with all that they depend on, into `folder`.
    pub fn unpack(&self, suite: &str, packages: &[&str], folder: &Path) -> Result<()> {
        let apt = PrivateApt::new(&self.mirror()?, suite, self.architecture)?;
        eprintln!("Downloading from Debian {suite}: {}", packages.join(", "));
        process::read(apt.command().args(["update", "--error-on=any"]))?;
        let download = ["install", "--yes", "--download-only", "--no-install-recommends"];
        process::read(apt.command().args(download).args(packages))?;

        let archives = apt.state.path().join("cache/archives");
        for entry in fs::read_dir(&archives).with_context(|| files::cannot("list", &archives))? {
            let archive = entry?.path();
            if archive.extension().is_some_and(|extension| extension == "deb") {
                process::read(Command::new("dpkg-deb").arg("--extract").arg(archive).arg(folder))?;
            }
        }
        Ok(())
    }

    fn mirror(&self) -> Result<String> {
        let format = "$(REPO_URI) $(RELEASE) $(COMPONENT)";
        let list = ["indextargets", "--no-release-info", "--format", format];
        let sources = process::read(Command::new("apt-get").args(list))?;
        let mirror = self.mirror_among(&sources).context("apt's sources list no Debian mirror")?;
        Ok(mirror.to_owned())
    }

    /// Other vendors' repositories also use Debian's codenames, or its name in their address.
    fn mirror_among<'a>(&self, sources: &'a str) -> Option<&'a str> {
        let releases = [&self.codename, "oldstable", "stable", "testing", "unstable", "sid"];
        sources
            .lines()
            .filter_map(|source| match source.split(' ').collect::<Vec<_>>()[..] {
                [address, release, "main"] if releases.contains(&release) => Some(address),
                _ => None,
            })
            .min_by_key(|address| !address.trim_end_matches('/').ends_with("/debian"))
    }
}

impl PrivateApt {
    fn new(mirror: &str, suite: &str, architecture: Option<&str>) -> Result<Self> {
        let state = TempDir::with_prefix("wagtongue-apt-")?;
        let root = state.path();
        // Under root, apt downloads as the user `_apt`, who must be able to reach the folder.
        process::read(Command::new("chmod").arg("755").arg(root))?;
        for folder in ["lists/partial", "cache/archives/partial", "empty"] {
            fs::create_dir_all(root.join(folder))?;
        }
        fs::write(root.join("status"), "")?;
        let source = format!("deb [signed-by={KEYRING}] {mirror} {suite} main\n");
        fs::write(root.join("sources.list"), source)?;
        let foreign = architecture.map(|name| format!("APT::Architecture \"{name}\";\n"));
        fs::write(root.join("apt.conf"), Self::settings(root) + &foreign.unwrap_or_default())?;
        Ok(Self { state })
    }

    /// Read after the system's settings, so that its proxies apply but its hooks and pins do not.
    fn settings(root: &Path) -> String {
        let root = root.display();
        format!(
            r#"
            Dir::Cache "{root}/cache";
            Dir::State "{root}";
            Dir::State::status "{root}/status";
            Dir::Etc::sourcelist "{root}/sources.list";
            Dir::Etc::sourceparts "{root}/empty";
            Dir::Etc::preferences "{root}/preferences";
            Dir::Etc::preferencesparts "{root}/empty";
            Acquire::Languages "none";
            Acquire::Retries "3";
            #clear APT::Architectures;
            #clear APT::Default-Release;
            #clear APT::Update::Pre-Invoke;
            #clear APT::Update::Post-Invoke;
            #clear APT::Update::Post-Invoke-Success;
            "#
        )
    }

    fn command(&self) -> Command {
        let mut apt = Command::new("apt-get");
        apt.args(["-qq", "--config-file"]).arg(self.state.path().join("apt.conf"));
        apt
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mirror_is_told_from_other_repositories() {
        let debian = Debian { codename: "bookworm".into(), architecture: None };
        let others = "http://vendor.example/linux/debian/ bookworm stable\n\
                      http://mirror.example/debian-security/ bookworm-security main\n";
        assert_eq!(debian.mirror_among(others), None);
        let all = format!(
            "{others}http://vendor.example/apt/ stable main\n\
             http://mirror.example/debian/ bookworm main\n"
        );
        assert_eq!(debian.mirror_among(&all), Some("http://mirror.example/debian/"));
    }
}
