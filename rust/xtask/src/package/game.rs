//! A project outside the checkout that has Wagtongue from the package alone.

use std::env::consts::{ARCH, OS};
use std::fmt;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use tempfile::TempDir;
use zip::ZipArchive;

use crate::files;
use crate::godot::log;
use crate::project::Project;
use crate::watch::{Transcript, Watch};

const SECONDS: u64 = 10 * 60;

pub struct Game {
    pub project: Project,
    /// Debian installs the templates beside the editor. Godot finds official ones by itself.
    template: Option<PathBuf>,
    folder: TempDir,
}

/// This Godot cannot export.
#[derive(Debug)]
pub struct NoTemplates;

impl fmt::Display for NoTemplates {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(
            "this Godot has no export templates; run `cargo xtask editor`, and install them from \
             Editor > Manage Export Templates",
        )
    }
}

impl Game {
    /// Unzips the package into an empty folder, adds the wanted files of `source`, and imports.
    pub fn assemble(
        godot: &Path,
        package: &Path,
        source: &Path,
        is_wanted: impl Fn(&Path) -> bool,
    ) -> Result<Self> {
        let folder = TempDir::with_prefix("wagtongue game ")?;
        ZipArchive::new(File::open(package)?)?.extract(folder.path())?;
        for file in files::list(source)?.into_iter().filter(|file| is_wanted(file)) {
            files::copy_if_changed(&source.join(&file), &folder.path().join(&file))?;
        }
        let project = Project::import_at(godot, folder.path())?;
        let template = Some(godot.with_file_name("godot-template-release"));
        Ok(Self { project, template: template.filter(|file| file.is_file()), folder })
    }

    /// Exports for this system with the release template and no filter, and returns the program.
    pub fn export(&self, to: &Path, name: &str) -> Result<PathBuf> {
        let (platform, ending) = match OS {
            "linux" => ("Linux", ARCH),
            "windows" => ("Windows Desktop", "exe"),
            "macos" => ("macOS", "app"),
            _ => bail!("no export is known for {OS}"),
        };
        fs::write(self.folder.path().join("export_presets.cfg"), self.preset(platform))?;
        if to.exists() {
            fs::remove_dir_all(to).with_context(|| files::cannot("clear", to))?;
        }
        fs::create_dir_all(to).with_context(|| files::cannot("create", to))?;
        let export = to.join(format!("{name}.{ending}"));
        let mut godot = self.project.godot();
        let run = watch(godot.args(["--headless", "--export-release", platform]).arg(&export))?;
        // Godot names the folder in which it looked, whatever the editor's language.
        let lacks_templates = run.lines.iter().any(|line| line.contains("export_templates"));
        if lacks_templates && run.require_success().is_err() {
            _ = fs::remove_dir(to);
            bail!(NoTemplates);
        }
        judge(run).context("the export failed")?;
        if OS != "macos" {
            return Ok(export);
        }
        let programs = export.join("Contents/MacOS");
        Ok(programs.join(files::list(&programs)?.first().context("the app has no program")?))
    }

    fn preset(&self, platform: &str) -> String {
        let template = self.template.as_deref().unwrap_or(Path::new(""));
        let architecture = match (OS, ARCH) {
            ("macos", _) => "universal",
            (_, "aarch64") => "arm64",
            (_, other) => other,
        };
        format!(
            r#"[preset.0]
name="{platform}"
platform="{platform}"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
custom_template/release={template:?}
binary_format/architecture="{architecture}"
application/bundle_identifier="org.wagtongue.demo"
"#
        )
    }
}

/// An exported program with no window, and with game time running as fast as it can.
pub fn headless(program: &Path) -> Command {
    let mut command = Command::new(program);
    command.env("RUST_BACKTRACE", "0").args(["--headless", "--fixed-fps", "60"]);
    command
}

/// What Godot prints. It must succeed, with no error, warning or leak.
pub fn play(godot: &mut Command, user_args: &[&str]) -> Result<Vec<String>> {
    play_excusing(godot, user_args, |_| false)
}

/// The same, but for the complaints that are expected.
pub fn play_excusing(
    godot: &mut Command,
    user_args: &[&str],
    is_expected: fn(&str) -> bool,
) -> Result<Vec<String>> {
    let mut run = watch(godot.arg("--").args(user_args))?;
    run.lines.retain(|line| !is_expected(line));
    judge(run)
}

/// Debian's release template says this of its own connections when a container loses a child.
pub fn is_templates_own(line: &str) -> bool {
    line.contains("disconnect a nonexistent connection") && line.ends_with("callable: ''.")
}

fn watch(godot: &mut Command) -> Result<Transcript> {
    // After a script error Godot may idle for ever.
    let is_fatal = |line: &str| line.starts_with("SCRIPT ERROR:");
    Watch::for_seconds(SECONDS).silently().giving_up_at(is_fatal).run(godot)
}

fn judge(run: Transcript) -> Result<Vec<String>> {
    let verdict = log::forbid(&run.lines, log::is_complaint).and(run.require_success());
    verdict.inspect_err(|_| eprintln!("{}", run.lines.join("\n")))?;
    Ok(run.lines)
}
