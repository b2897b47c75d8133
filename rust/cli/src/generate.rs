//! `wagtongue generate`: writes character files.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use wagtongue_disk::FileKind;
use wagtongue_story::{DEFAULT_STORYWORLD, Generator, Leaning, MOST_POPULATION, Rules};

use crate::Failure;
use crate::disk::Disk;

#[derive(Args)]
pub struct Options {
    /// A storyworld file, or the name of a built-in one
    #[arg(default_value = DEFAULT_STORYWORLD)]
    world: String,
    /// How many characters to make
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=MOST_POPULATION as i64))]
    count: u32,
    /// What they all start from [default: a mix, by the storyworld's shares]
    #[arg(long, value_name = "NAME")]
    stereotype: Option<String>,
    /// Which way their abilities lean [default: as the stereotype says]
    #[arg(long, value_name = "good|bad|random", value_parser = Leaning::named)]
    orientation: Option<Leaning>,
    /// The same seed makes the same characters
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The folder to write to, which is made if need be
    #[arg(long, value_name = "DIR", default_value = "characters")]
    out: PathBuf,
    /// Replace character files of the same names
    #[arg(long)]
    force: bool,
}

pub fn generate(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let rules = Arc::new(Rules::load(&options.world, &Disk)?);
    let mut generator = Generator::new(Arc::clone(&rules), options.seed);
    let named = options.stereotype.as_ref().map(|it| rules.stereotypes.lookup("stereotype", it));
    generator.stereotype =
        named.transpose().map_err(|why| Failure::BadInput(format!("--stereotype: {why}")))?;
    generator.leaning = options.orientation;
    let characters = generator.characters(options.count as usize).map_err(Failure::BadInput)?;

    let files = characters.iter().zip(1..).map(|(character, number): (_, u32)| {
        let stem = rules.stereotypes.name(character.stereotype);
        (options.out.join(format!("{stem}_{number}.xml")), character.to_xml(&rules))
    });
    let files: Vec<_> = files.collect();
    // All are checked before any is written, since one may have been edited by hand.
    let differs = |(path, text): &&(PathBuf, String)| {
        path.exists() && !(path.is_file() && fs::read(path).is_ok_and(|old| old == text.as_bytes()))
    };
    let refuse = |path: &Path, why: &str| Failure::BadInput(format!("{}: {why}", path.display()));
    let cannot_write = |path: &Path, why| refuse(path, &format!("cannot write the file: {why}"));
    for (path, _) in files.iter().filter(differs) {
        if !options.force {
            let remedy = "choose another --out, or replace it with --force";
            return Err(refuse(path, &format!("the file exists; {remedy}")));
        }
        wagtongue_disk::check(path, FileKind::Character).map_err(|why| cannot_write(path, why))?;
    }
    for (path, text) in files.iter().filter(|file| !file.0.exists() || differs(file)) {
        fs::create_dir_all(&options.out)
            .and_then(|()| wagtongue_disk::write(path, FileKind::Character, text.as_bytes()))
            .map_err(|why| cannot_write(path, why))?;
    }
    for ((path, _), character) in files.iter().zip(&characters) {
        writeln!(out, "{}: {}", path.display(), character.name)?;
    }
    Ok(())
}
