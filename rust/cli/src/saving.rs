//! Saves on the real file system.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use wagtongue_disk::FileKind;
use wagtongue_story::{Loaded, MOST_SAVE_BYTES, Rules, Save, Scene, Simulation};

use crate::Failure;
use crate::output::remark;

pub fn open(path: &str) -> Result<Save, Failure> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MOST_SAVE_BYTES as u64).read_to_end(&mut bytes))
        .map_err(|error| about(path, format!("cannot read the save: {error}")))?;
    Save::open(&bytes).map_err(|why| about(path, why))
}

pub fn load(path: &str, save: Save, rules: Arc<Rules>) -> Result<Loaded, Failure> {
    save.load(rules).map_err(|why| about(path, why))
}

pub fn carry_on(path: &str, loaded: Loaded) -> Result<Simulation, Failure> {
    let Loaded { mut simulation, added, report, .. } = loaded;
    report.iter().for_each(|line| remark(format_args!("{path}: {line}")));
    simulation.forget_scripts();
    simulation.set_keep_every_event(false);
    simulation.join_added(&added)?;
    Ok(simulation)
}

/// A path that is no good should not cost a whole run.
pub fn check_replaceable(path: &str) -> Result<(), Failure> {
    wagtongue_disk::check(Path::new(path), FileKind::Save).map_err(|why| cannot_write(path, why))
}

pub fn write(path: &str, simulation: &Simulation) -> Result<(), Failure> {
    let bytes = simulation.save(&Scene::default()).map_err(|why| about(path, why))?;
    wagtongue_disk::write(Path::new(path), FileKind::Save, &bytes)
        .map_err(|why| cannot_write(path, why))
}

fn cannot_write(path: &str, why: io::Error) -> Failure {
    match why.kind() {
        io::ErrorKind::AlreadyExists => about(path, why),
        _ => about(path, format!("cannot write the save: {why}")),
    }
}

fn about(path: &str, why: impl std::fmt::Display) -> Failure {
    Failure::BadInput(format!("{path}: {why}"))
}
