//! Installs Godot and its export templates from Debian's packages.
//!
//! Debian 12 has only Godot 3, so they come from a later release, together with that release's C
//! library and everything else they load.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::apt::{Debian, Unpacked};

/// The Debian release that the packages come from.
pub const SUITE: &str = "forky";
/// Each is both a package and a program in `usr/bin`.
const PROGRAMS: [&str; 3] = ["godot", "godot-template-debug", "godot-template-release"];
/// Godot opens OpenGL at run time, and the system's own does not fit the newer libraries.
const GRAPHICS: [&str; 4] = ["libgl1", "libegl1", "libglx-mesa0", "libgl1-mesa-dri"];

/// Fills `folder`, and returns Godot's path within it.
pub fn install(debian: &Debian, folder: &Path) -> Result<PathBuf> {
    debian.unpack(SUITE, &[&PROGRAMS[..], &GRAPHICS, &["patchelf"]].concat(), folder)?;
    let tree = Unpacked::at(folder)?;
    tree.drop_library_run_paths()?;
    for program in PROGRAMS {
        tree.bind_to_own_libraries(&folder.join("usr/bin").join(program))?;
    }
    Ok("usr/bin/godot".into())
}
