//! Writes typed C# wrappers from the API that the library itself registers with Godot.

mod api;
mod class;
mod types;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use self::api::{Api, Class};
use crate::checkout::Checkout;
use crate::files;
use crate::godot::{self, Need};
use crate::platform::Library;
use crate::watch::Watch;

/// Within the addon.
pub const FOLDER: &str = "csharp";
const EXTENSION: &str = "wagtongue.gdextension";

/// Each file's path within the addon, and its text. The library must be this system's.
pub fn wrappers(checkout: &Checkout, library: &Library) -> Result<Vec<(PathBuf, String)>> {
    let classes = registered_classes(checkout, library)?;
    let names: Vec<_> = classes.iter().map(|class| class.name.as_str()).collect();
    let folder = Path::new(FOLDER);
    let mut sources = vec![
        // Godot's .NET editor refuses to export a project that has C# scripts and no solution. The
        // C# compiler takes no notice of this file.
        (folder.join(".gdignore"), String::new()),
        (folder.join("Wrapper.cs"), include_str!("Wrapper.cs").into()),
    ];
    for class in &classes {
        let source = class::write(class, &names).with_context(|| format!("in {}", class.name))?;
        sources.push((folder.join(format!("{}.cs", class.name)), source));
    }
    Ok(sources)
}

/// Replaces the wrappers in the checkout's addon.
pub fn write_into_addon(checkout: &Checkout, library: &Library) -> Result<()> {
    let (addon, sources) = (checkout.addon(), wrappers(checkout, library)?);
    let folder = addon.join(FOLDER);
    if folder.exists() {
        fs::remove_dir_all(&folder).with_context(|| files::cannot("clear", &folder))?;
    }
    for (path, source) in sources {
        files::write_if_changed(&addon.join(path), source.as_bytes())?;
    }
    eprintln!("Wrote {}", folder.display());
    Ok(())
}

fn registered_classes(checkout: &Checkout, library: &Library) -> Result<Vec<Class>> {
    let scratch = TempDir::new()?;
    let project = scratch.path();
    library.install(project)?;
    files::copy_if_changed(&checkout.addon().join(EXTENSION), &project.join(EXTENSION))?;
    fs::write(project.join("project.godot"), "config_version=5\n")?;
    // Godot loads the extensions on this list, which is otherwise written by an import.
    let list = format!("res://{EXTENSION}\n");
    files::write_if_changed(&project.join(".godot/extension_list.cfg"), list.as_bytes())?;

    let mut godot = Command::new(godot::find(Need::RUNNING)?);
    godot.current_dir(project).args(["--headless", "--dump-extension-api"]);
    let run = Watch::for_seconds(300).silently().run(&mut godot)?;
    run.require_success().with_context(|| run.lines.join("\n"))?;
    let mut api: Api = serde_json::from_slice(&fs::read(project.join("extension_api.json"))?)?;
    api.classes.retain(|class| class.api_type == "extension");
    ensure!(!api.classes.is_empty(), "Godot did not load the library:\n{}", run.lines.join("\n"));
    Ok(api.classes)
}
