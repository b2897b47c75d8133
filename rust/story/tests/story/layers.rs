//! The order of modules that `docs/architecture.md` describes.

use std::fs;
use std::path::{Path, PathBuf};

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path)
}

/// The code of a module and all within it, file by file, without comments.
fn code_of(module: &Path) -> Vec<(PathBuf, String)> {
    if module.is_dir() {
        let inside = fs::read_dir(module).unwrap().map(|entry| entry.unwrap().path());
        let is_code = |path: &PathBuf| path.extension().is_none_or(|it| it == "rs");
        return inside.filter(is_code).flat_map(|path| code_of(&path)).collect();
    }
    let file = module.with_extension("rs");
    let text = fs::read_to_string(&file).unwrap();
    vec![(file, text.lines().filter(|line| !line.trim_start().starts_with("//")).collect())]
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

/// Each module that a file declares, in order.
fn modules_in(file: &str) -> Vec<String> {
    let text = fs::read_to_string(source(file)).unwrap();
    let name = |line: &str| {
        Some(line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';')?.to_owned())
    };
    text.lines().filter_map(name).collect()
}

/// The first name of each path that follows a prefix, in braces or not.
fn imports<'a>(code: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    code.split(prefix).skip(1).flat_map(|rest| {
        let group = rest.strip_prefix('{').map(|group| group.split('}').next().unwrap());
        let paths: Vec<_> = group.map_or(vec![rest], |group| group.split(',').collect());
        paths.into_iter().filter_map(|path| words(path.trim_start()).next())
    })
}

#[test]
fn a_module_imports_only_from_those_before_it() {
    for (file, folder, prefix) in
        [("lib.rs", "", "crate::"), ("sim/mod.rs", "sim/", "crate::sim::")]
    {
        let (modules, mut seen) = (modules_in(file), 0);
        for (position, module) in modules.iter().enumerate() {
            for (path, code) in code_of(&source(&format!("{folder}{module}"))) {
                for used in imports(&code, prefix)
                    .filter_map(|name| modules.iter().position(|it| it == name))
                {
                    assert!(used <= position, "{} uses `{}`", path.display(), modules[used]);
                    seen += 1;
                }
            }
        }
        assert!(seen > 100, "only {seen} imports were found in {file}");
    }
}

/// The arrows of the diagram, from caller to callee.
fn arrows() -> Vec<(String, String)> {
    let page = fs::read_to_string(source("../../../docs/architecture.md")).unwrap();
    let part = |node: &str| words(node.trim()).next().unwrap().to_lowercase();
    let lines = page.lines().filter_map(|line| line.split_once(" --> "));
    lines.flat_map(|(from, to)| to.split(" & ").map(move |to| (part(from), part(to)))).collect()
}

fn leads_to(arrows: &[(String, String)], from: &str, to: &str) -> bool {
    from == to || arrows.iter().any(|(start, next)| start == from && leads_to(arrows, next, to))
}

#[test]
fn calls_run_only_down_the_arrows_of_the_diagram() {
    let (arrows, mut parts) = (arrows(), modules_in("sim/mod.rs"));
    parts.retain(|part| leads_to(&arrows, "simulation", part));
    assert!(parts.len() > 10 && !leads_to(&arrows, "thinking", "quests"), "{parts:?}");
    for part in &parts {
        for (path, code) in code_of(&source(&format!("sim/{part}"))) {
            for used in imports(&code, "crate::sim::").filter(|it| parts.contains(&it.to_string()))
            {
                assert!(leads_to(&arrows, part, used), "{} uses `{used}`", path.display());
            }
        }
    }
}

#[test]
fn no_part_calls_back_into_the_simulation() {
    for module in modules_in("sim/mod.rs").iter().take_while(|module| *module != "commands") {
        for (path, code) in code_of(&source(&format!("sim/{module}"))) {
            assert!(words(&code).all(|word| word != "Simulation"), "{}", path.display());
        }
    }
}

#[test]
fn a_mind_holds_the_truth_only_inside_its_view() {
    for (path, code) in code_of(&source("mind")) {
        let holds_truth = words(&code).any(|word| word == "World");
        assert_eq!(holds_truth, path.starts_with(source("mind/view")), "{}", path.display());
    }
}
