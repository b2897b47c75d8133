//! `wagtongue run`: tells a story.

use std::io::{self, ErrorKind, Write};

use clap::Args;
use wagtongue_story::{Event, Notice, World};

use crate::story::{Format, Story};
use crate::{Failure, barks, saving};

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
    /// Show what characters say aloud, among the events
    #[arg(long)]
    barks: bool,
    /// Show the number of each event, for `wagtongue why`
    #[arg(long)]
    ids: bool,
    /// Save the story where it stops, for --load
    #[arg(long, value_name = "FILE")]
    save: Option<String>,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    options.save.as_deref().map_or(Ok(()), saving::check_replaceable)?;
    let (mut simulation, mut day) = (options.story.start()?, 0);
    if options.all || matches!(options.format, Format::Jsonl) {
        simulation.name_every_cause();
    }
    options.story.play_with_notices(&mut simulation, |world, notice| {
        let written = match (notice, options.format) {
            (Notice::Happened(event), Format::Jsonl) => write_json(world, event, out),
            (Notice::Happened(event), Format::Text) if options.all || !event.quiet => {
                write_prose(world, event, options.ids, &mut day, out)
            }
            (Notice::Barked(bark), format) if options.barks => {
                barks::write(world, bark, format, &mut day, out)
            }
            _ => Ok(()),
        };
        match written {
            // The save is still wanted when a reader such as `head` has had enough.
            Err(error) if error.kind() == ErrorKind::BrokenPipe && options.save.is_some() => Ok(()),
            other => other,
        }
    })?;
    options.save.as_ref().map_or(Ok(()), |path| saving::write(path, &simulation))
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
