//! `wagtongue schema`: prints the XSD of storyworld files.

use std::io::Write;

use clap::Args;
use wagtongue_story::{Rules, schema};

use crate::Failure;
use crate::disk::Disk;

#[derive(Args)]
pub struct Options {
    /// A storyworld whose own properties and names are to be offered too
    world: Option<String>,
}

pub fn schema(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let rules = options.world.as_ref().map(|world| Rules::load(world, &Disk)).transpose()?;
    Ok(out.write_all(schema::xsd(&rules.unwrap_or_default().vocabulary()).as_bytes())?)
}
