//! `wagtongue run`: tells a story.

use std::io::{self, Write};

use clap::Args;
use wagtongue_story::{Event, World};

use crate::Failure;
use crate::story::{Format, Story};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    story: Story,
    /// Prose, or one JSON object a line for every event
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Tell the routine too: walks, decisions and sleep
    #[arg(long)]
    all: bool,
    /// Show the number of each event, for `wagtongue why`
    #[arg(long)]
    ids: bool,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let mut day = 0;
    options.story.play(&mut options.story.start()?, |world, event| match options.format {
        Format::Jsonl => write_json(world, event, out),
        Format::Text if event.quiet && !options.all => Ok(()),
        Format::Text => write_prose(world, event, options.ids, &mut day, out),
    })
}

fn write_json(world: &World, event: &Event, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &world.record(event))?;
    writeln!(out)
}

fn write_prose(
    world: &World,
    event: &Event,
    ids: bool,
    last_day: &mut u64,
    out: &mut impl Write,
) -> io::Result<()> {
    let record = world.record(event);
    if record.day != *last_day {
        writeln!(out, "{}Day {}", if *last_day == 0 { "" } else { "\n" }, record.day)?;
        *last_day = record.day;
    }
    let id = if ids { format!("  [{}]", record.id) } else { String::new() };
    writeln!(out, "  {}  {}{id}", record.time, record.text)
}
