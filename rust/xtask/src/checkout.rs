//! Where things are in the repository.

use std::env;
use std::path::{Path, PathBuf};

/// A working copy of the repository.
#[derive(Clone)]
pub struct Checkout {
    root: PathBuf,
}

impl Checkout {
    /// The checkout in which `cargo xtask` was typed.
    pub fn current() -> Self {
        // Checkouts that share a target folder share this program, so the path known at compile
        // time is only a fallback.
        let mut root = env::var_os("CARGO_MANIFEST_DIR")
            .map_or_else(|| PathBuf::from(env!("CARGO_MANIFEST_DIR")), PathBuf::from);
        root.pop();
        root.pop();
        Self { root }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The addon as it is edited, committed and installed by users.
    pub fn addon(&self) -> PathBuf {
        self.root.join("addons").join("wagtongue")
    }

    /// The Godot project with the demo and the in-engine tests.
    pub fn project(&self) -> PathBuf {
        self.root.join("godot-project")
    }

    /// The copy of the addon inside the project, since Godot sees nothing outside it.
    pub fn synced_addon(&self) -> PathBuf {
        self.project().join("addons").join("wagtongue")
    }
}
