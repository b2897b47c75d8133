//! Saves on the real file system.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::Arc;

use wagtongue_story::{Loaded, MOST_SAVE_BYTES, Rules, Save, Scene, Simulation};

use crate::Failure;

pub fn open(path: &str) -> Result<Save, Failure> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MOST_SAVE_BYTES as u64).read_to_end(&mut bytes))
        .map_err(|error| about(path, format!("cannot read the save: {error}")))?;
    Save::open(&bytes).map_err(|why| about(path, why))
}

pub fn load(path: &str, save: Save, rules: Arc<Rules>) -> Result<Simulation, Failure> {
    let Loaded { mut simulation, added, report, .. } =
        save.load(rules).map_err(|why| about(path, why))?;
    report.iter().for_each(|line| eprintln!("{path}: {line}"));
    simulation.forget_scripts();
    simulation.join_added(&added)?;
    Ok(simulation)
}

pub fn write(path: &str, simulation: &Simulation) -> Result<(), Failure> {
    let bytes = simulation.save(&Scene::default()).map_err(|why| about(path, why))?;
    replace(Path::new(path), &bytes)
        .map_err(|error| about(path, format!("cannot write the save: {error}")))
}

/// Writes beside the file and renames, so that a crash leaves the old save or the new one.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    let mut beside = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    beside.write_all(bytes)?;
    beside.as_file().sync_all()?;
    Ok(beside.persist(path).map(drop)?)
}

fn about(path: &str, why: impl std::fmt::Display) -> Failure {
    Failure::BadInput(format!("{path}: {why}"))
}
