//! `wagtongue run`: tells a story.

use std::io::{self, ErrorKind, Write};

use clap::{Args, ValueEnum};
use wagtongue_story::{Event, Notice, World};

use crate::story::{Format, Story};
use crate::{Failure, barks, narration, saving};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    story: Story,
    /// How to tell it [default: text, or story with --follow]
    #[arg(long, value_enum)]
    format: Option<Telling>,
    /// Keep the story to one character's life, as that character knows it
    #[arg(long, value_name = "ID")]
    follow: Option<String>,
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

#[derive(Clone, Copy, ValueEnum)]
enum Telling {
    /// A line for each event
    Text,
    /// Chapters of prose, with the routine left out
    Story,
    /// One JSON object a line, for every event
    Jsonl,
}

impl Options {
    /// How to list the events, or nothing if they are to be told as a story.
    fn list_format(&self) -> Result<Option<Format>, Failure> {
        let usual = if self.follow.is_some() { Telling::Story } else { Telling::Text };
        let mistake = match self.format.unwrap_or(usual) {
            Telling::Story if self.all => "--all goes with --format text",
            Telling::Story if self.barks => "--barks goes with --format text or jsonl",
            Telling::Story => return Ok(None),
            _ if self.follow.is_some() => "--follow goes with --format story",
            Telling::Text => return Ok(Some(Format::Text)),
            Telling::Jsonl => return Ok(Some(Format::Jsonl)),
        };
        Err(Failure::BadInput(mistake.into()))
    }
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let list = options.list_format()?;
    options.save.as_deref().map_or(Ok(()), saving::check_replaceable)?;
    let (mut simulation, mut day) = (options.story.start()?, 0);
    if options.all || matches!(list, Some(Format::Jsonl)) {
        simulation.name_every_cause();
    }
    let carry_on = |written: io::Result<()>| match written {
        // The save is still wanted when a reader such as `head` has had enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe && options.save.is_some() => Ok(()),
        other => other,
    };
    if let Some(format) = list {
        options.story.play_with_notices(&mut simulation, |world, notice| {
            carry_on(match (notice, format) {
                (Notice::Happened(event), Format::Jsonl) => write_json(world, event, out),
                (Notice::Happened(event), Format::Text) if options.all || !event.quiet => {
                    write_prose(world, event, options.ids, &mut day, out)
                }
                (Notice::Barked(bark), format) if options.barks => {
                    barks::write(world, bark, format, &mut day, out)
                }
                _ => Ok(()),
            })
        })?;
    } else {
        let chapters = narration::tell(&options.story, &mut simulation, options.follow.as_deref())?;
        carry_on(narration::write(&chapters, options.ids, out))?;
    }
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
    let clock = &world.rules().clock;
    let day = clock.day(event.tick);
    if day != *last_day {
        writeln!(out, "{}Day {day}", if *last_day == 0 { "" } else { "\n" })?;
        *last_day = day;
    }
    let id = if ids { format!("  [{}]", event.id.0) } else { String::new() };
    writeln!(out, "  {}  {}{id}", clock.time_of_day(event.tick), world.sentence(&event.phrase))
}
