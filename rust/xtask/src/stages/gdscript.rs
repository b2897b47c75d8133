//! The stages that read GDScript without Godot.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::checkout::Checkout;
use crate::{files, gdtoolkit, process};

pub fn check_format(checkout: &Checkout, filter: Option<&str>) -> Result<()> {
    let scripts = scripts(checkout, filter)?;
    let mut gdformat = gdtoolkit::command("gdformat")?;
    let program = gdformat.get_program().display().to_string();
    // The tools look for their settings in the working folder.
    process::run(gdformat.current_dir(checkout.root()).arg("--check").args(scripts))
        .with_context(|| format!("to reformat, run `{program} FILE...` in the checkout"))
}

pub fn lint(checkout: &Checkout, filter: Option<&str>) -> Result<()> {
    let scripts = scripts(checkout, filter)?;
    process::run(gdtoolkit::command("gdlint")?.current_dir(checkout.root()).args(scripts))
}

/// Every script but the synced copies, relative to the checkout.
fn scripts(checkout: &Checkout, filter: Option<&str>) -> Result<Vec<PathBuf>> {
    let mut scripts = Vec::new();
    for folder in
        [checkout.root().join("addons"), checkout.project(), checkout.root().join("speech/tests")]
    {
        for file in files::list(&folder)? {
            let path = folder.join(file);
            if is_script(&path) && !path.starts_with(checkout.synced_addon()) {
                scripts.push(path.strip_prefix(checkout.root())?.to_owned());
            }
        }
    }
    let filter = filter.unwrap_or_default();
    scripts.retain(|script| script.to_string_lossy().contains(filter));
    ensure!(!scripts.is_empty(), "no script has `{filter}` in its path");
    Ok(scripts)
}

fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "gd")
}
