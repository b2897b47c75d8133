//! The licences of the crates that the library is built from.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::checkout::Checkout;
use crate::{cargo, files, platform};

const OPENING: &str = "# Third-party notices

Ship this file with your game. Wagtongue's library holds the Rust standard library (MIT or
Apache-2.0), bindings to the Godot Engine (MIT), and these crates, all unmodified.

Those under MPL-2.0 ask nothing of your own code. Their source is at the address given, and their
licence is at <https://mozilla.org/MPL/2.0/>.

| Crate | Licence | Source |
|---|---|---|
";

/// `options` lead Cargo to the package's workspace.
pub fn write(checkout: &Checkout, extension: &str, options: &[&str]) -> Result<String> {
    let filters = platform::all_targets().map(|target| format!("--filter-platform={target}"));
    let options: Vec<_> = filters.chain(options.iter().map(|&it| it.to_owned())).collect();
    let metadata = cargo::metadata(checkout, &options)?;

    let mut notices = OPENING.to_owned();
    let mut users_of = BTreeMap::<String, Vec<&str>>::new();
    for package in linked(&metadata, extension)? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let [name, version, licence, source] =
            ["name", "version", "license", "repository"].map(field);
        ensure!(!licence.is_empty(), "the crate {name} declares no licence");
        writeln!(notices, "| {name} {version} | {licence} | {source} |")?;
        for text in licence_texts(&Path::new(field("manifest_path")).with_file_name(""))? {
            users_of.entry(text).or_default().push(name);
        }
    }
    let mut sections: Vec<_> = users_of.into_iter().map(|(text, users)| (users, text)).collect();
    sections.sort();
    for (users, text) in sections {
        writeln!(notices, "\n## {}\n\n````text\n{text}\n````", users.join(", "))?;
    }
    Ok(notices)
}

/// The other people's packages that the extension needs at run time, in order of name.
fn linked<'a>(metadata: &'a Value, extension: &str) -> Result<Vec<&'a Value>> {
    let packages = || items(&metadata["packages"]);
    let extension = packages().find(|package| package["name"] == extension);
    let mut pending = vec![extension.context("Cargo does not list the extension")?];
    let mut seen = BTreeSet::new();
    while let Some(package) = pending.pop() {
        let is_macro = items(&package["targets"]).any(|target| target["kind"][0] == "proc-macro");
        if is_macro || !seen.insert(package["id"].as_str()) {
            continue;
        }
        let node = items(&metadata["resolve"]["nodes"]).filter(|node| node["id"] == package["id"]);
        let is_linked = |dep: &&Value| items(&dep["dep_kinds"]).any(|kind| kind["kind"].is_null());
        for dep in node.flat_map(|node| items(&node["deps"])).filter(is_linked) {
            pending.extend(packages().find(|package| package["id"] == dep["pkg"]));
        }
    }
    let is_theirs = |it: &&Value| seen.contains(&it["id"].as_str()) && !it["source"].is_null();
    Ok(packages().filter(is_theirs).collect())
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// A crate that bundles a C library keeps that library's licence in its folder.
fn licence_texts(folder: &Path) -> Result<BTreeSet<String>> {
    let mut texts = BTreeSet::new();
    for file in files::list(folder)?.into_iter().filter(|it| it.components().count() <= 2) {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        let stems = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];
        if stems.iter().any(|stem| name.starts_with(stem)) && !name.ends_with(".RS") {
            let bytes = fs::read(folder.join(file))?;
            texts.insert(String::from_utf8_lossy(&bytes).replace('\r', "").trim().into());
        }
    }
    Ok(texts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_licence_of_a_bundled_library_is_found_beside_the_crates_own() {
        let folder = tempfile::tempdir().unwrap();
        for file in ["LICENSE-MIT", "README.md", "bundled/LICENSE", "src/notice.rs"] {
            let path = folder.path().join(file);
            fs::create_dir_all(path.with_file_name("")).unwrap();
            fs::write(path, file).unwrap();
        }
        let texts = licence_texts(folder.path()).unwrap();
        assert_eq!(Vec::from_iter(texts), ["LICENSE-MIT", "bundled/LICENSE"]);
    }
}
