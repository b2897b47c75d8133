//! Embeds the addon's storyworlds, so that the program and the library carry their own copies.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets this"));
    let root = package.join("../../addons/wagtongue/storyworlds");
    println!("cargo::rerun-if-changed={}", root.display());

    let mut table = String::from("&[\n");
    list(&root, "", &mut table)?;
    table.push(']');
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets this"));
    fs::write(out.join("built_in.rs"), table)
}

fn list(folder: &Path, prefix: &str, table: &mut String) -> io::Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if path.is_dir() {
            list(&path, &format!("{name}/"), table)?;
        } else if name.ends_with(".xml") || name.ends_with(".po") || name.ends_with(".csv") {
            table.push_str(&format!("({name:?}, include_bytes!({path:?})),\n"));
        }
    }
    Ok(())
}
