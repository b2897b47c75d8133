//! `wagtongue run`: tells a story.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Arc;

use clap::{Args, ValueEnum};
use wagtongue_story::{DEFAULT_STORYWORLD, Event, Notice, Rules, Sheet, Simulation, World};

use crate::Failure;
use crate::disk::Disk;

#[derive(Args)]
pub struct Options {
    /// A storyworld file, or the name of a built-in one
    #[arg(default_value = DEFAULT_STORYWORLD)]
    world: String,
    /// The same seed tells the same story
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many days to tell
    #[arg(long, default_value_t = 3)]
    days: u32,
    /// Prose, or one JSON object a line for every event
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Change a starting value, as in farmer3.integrity=10 or farmer1.friendship.farmer2=0
    #[arg(long, value_name = "ID.PROPERTY=VALUE", value_parser = Override::parse)]
    set: Vec<Override>,
    /// Tell the routine too: walks, decisions and sleep
    #[arg(long)]
    all: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Jsonl,
}

#[derive(Clone)]
struct Override {
    id: String,
    property: String,
    value: String,
}

impl Override {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let parts =
            text.split_once('=').and_then(|(name, value)| Some((name.split_once('.')?, value)));
        let ((id, property), value) =
            parts.ok_or("write ID.PROPERTY=VALUE, as in farmer3.integrity=10")?;
        Ok(Self { id: id.trim().into(), property: property.into(), value: value.into() })
    }
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let mut simulation = start(options)?;
    let ticks = u64::from(options.days).saturating_mul(simulation.rules().clock.ticks_per_day);
    let mut day = 0;
    for _ in 0..ticks {
        simulation.tick();
        for notice in simulation.take_notices() {
            let Notice::Happened(event) = notice else { continue };
            match options.format {
                Format::Jsonl => write_json(simulation.world(), &event, out)?,
                Format::Text if event.quiet && !options.all => {}
                Format::Text => write_prose(simulation.world(), &event, &mut day, out)?,
            }
        }
    }
    Ok(())
}

fn start(options: &Options) -> Result<Simulation, Failure> {
    let mut rules = Rules::load(&options.world, &Disk)?;
    let mut sheets = BTreeMap::<_, Sheet>::new();
    for Override { id, property, value } in &options.set {
        let origin = format!("--set {id}.{property}={value}");
        let entity = rules
            .declared
            .lookup("id", id)
            .map_err(|why| Failure::BadInput(format!("{origin}: {why}")))?;
        sheets.entry(entity).or_default().set(property, value, &origin);
    }
    for (entity, sheet) in &sheets {
        rules.amend(*entity, sheet)?;
    }
    let mut simulation = Simulation::new(Arc::new(rules), options.seed)?;
    simulation.join_cast()?;
    Ok(simulation)
}

fn write_json(world: &World, event: &Event, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &world.record(event))?;
    writeln!(out)
}

fn write_prose(
    world: &World,
    event: &Event,
    last_day: &mut u64,
    out: &mut impl Write,
) -> io::Result<()> {
    let record = world.record(event);
    if record.day != *last_day {
        writeln!(out, "{}Day {}", if *last_day == 0 { "" } else { "\n" }, record.day)?;
        *last_day = record.day;
    }
    writeln!(out, "  {}  {}", record.time, record.text)
}
