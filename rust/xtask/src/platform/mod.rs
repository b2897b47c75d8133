//! The platforms that the package has a library for.

pub mod checks;
mod cross;
mod tools;

use std::env::consts::{ARCH, OS};
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::ValueEnum;

pub use self::cross::{Cross, all_targets};

/// Its name is also its folder in the addon's `bin`.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Platform {
    #[value(name = "linux-x86_64")]
    LinuxX86,
    #[value(name = "linux-arm64")]
    LinuxArm,
    #[value(name = "windows-x86_64")]
    Windows,
    Macos,
    Web,
    WebThreads,
    #[value(name = "android-arm64")]
    Android,
    #[value(name = "ios-arm64")]
    Ios,
}

/// A built GDExtension.
#[derive(Clone)]
pub struct Library {
    pub platform: Platform,
    pub file: PathBuf,
}

impl Platform {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::value_variants().iter().copied()
    }

    /// The one that this program runs on.
    pub fn host() -> Result<Self> {
        Ok(match (OS, ARCH) {
            ("linux", "x86_64") => Self::LinuxX86,
            ("linux", "aarch64") => Self::LinuxArm,
            ("windows", "x86_64") => Self::Windows,
            ("macos", _) => Self::Macos,
            _ => bail!("wagtongue.gdextension names no library for {OS} on {ARCH}"),
        })
    }

    /// As Cargo names it.
    pub fn library_name(self) -> &'static str {
        match self {
            Self::LinuxX86 | Self::LinuxArm | Self::Android => "libwagtongue_godot.so",
            Self::Windows => "wagtongue_godot.dll",
            Self::Macos | Self::Ios => "libwagtongue_godot.dylib",
            Self::Web | Self::WebThreads => "wagtongue_godot.wasm",
        }
    }

    /// Where its library goes within the addon, as `wagtongue.gdextension` spells it.
    pub fn library_path(self) -> String {
        format!("bin/{self}/{}", self.library_name())
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

impl Library {
    /// Those in a folder that is laid out as the addon's `bin` is.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let expected = |platform: Platform| Self {
            platform,
            file: folder.join(platform.to_string()).join(platform.library_name()),
        };
        Platform::all().map(expected).filter(|library| library.file.is_file()).collect()
    }

    /// Copies it into an addon's folder.
    pub fn install(&self, addon: &Path) -> Result<()> {
        crate::files::copy_if_changed(&self.file, &addon.join(self.platform.library_path()))
    }
}
