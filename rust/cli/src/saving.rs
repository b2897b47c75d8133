//! Saves on the real file system.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::Arc;

use wagtongue_story::{Loaded, MOST_SAVE_BYTES, Rules, SAVE_SIGNATURE, Save, Scene, Simulation};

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

/// A slip of the hand, such as `--save village.xml`, must not cost the user a file.
pub fn check_replaceable(path: &str) -> Result<(), Failure> {
    let mut start = Vec::new();
    let length = SAVE_SIGNATURE.len() as u64;
    let read = File::open(path).and_then(|file| file.take(length).read_to_end(&mut start));
    match read {
        Ok(_) if !SAVE_SIGNATURE.starts_with(&start) => {
            Err(about(path, "this file is not a save, so it is left alone; name another"))
        }
        _ => Ok(()),
    }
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
