//! `wagtongue why`: replays a story with every event kept, and traces one back.

use std::io::Write;

use clap::Args;
use serde_json::json;
use wagtongue_story::{EventId, Link, TypeId, World};

use crate::Failure;
use crate::story::{Format, Story};

#[derive(Args)]
pub struct Options {
    /// The event's number, from `run --ids` or `run --format jsonl` with the same options
    event: u64,
    #[command(flatten)]
    story: Story,
    /// Keep to what this character knows by the end of the last day
    #[arg(long, value_name = "ID")]
    known_to: Option<String>,
    /// How many causes back to go
    #[arg(long, default_value_t = 10)]
    depth: usize,
    /// An indented tree, or one JSON object a line with its `depth`
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

pub fn why(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let mut simulation = options.story.start()?;
    simulation.name_every_cause();
    let knower = |world: &World| {
        let found = options.known_to.as_ref().map(|id| world.lookup(id, TypeId::CHARACTER));
        found.transpose().map_err(|why| Failure::BadInput(format!("--known-to: {why}")))
    };
    // A player joins only as the story begins.
    let early = match knower(simulation.world()) {
        Err(_) if options.story.adds_player() => None,
        found => found?,
    };
    simulation.set_keep_every_event(true);
    options.story.play(&mut simulation, |_, _| Ok(()))?;
    let knower = if early.is_some() { early } else { knower(simulation.world())? };
    let advice = |why| {
        Failure::BadInput(format!("{why}; give the same --days, --seed and --set as to `run`"))
    };
    let chain = simulation.why(EventId(options.event), knower, options.depth).map_err(advice)?;
    if let (Some(id), Format::Text, true) = (&options.known_to, options.format, chain.is_empty()) {
        writeln!(out, "`{id}` knows nothing of event {}.", options.event)?;
    }
    for Link { depth, event } in chain {
        let record = simulation.world().record(&event);
        match options.format {
            Format::Jsonl => {
                let mut line = json!(record);
                line["depth"] = depth.into();
                writeln!(out, "{line}")?;
            }
            Format::Text => {
                let (indent, because) =
                    ("  ".repeat(depth), if depth > 0 { "because: " } else { "" });
                writeln!(
                    out,
                    "{indent}{because}{}  [{}, day {} {}]",
                    record.text, record.id, record.day, record.time
                )?;
            }
        }
    }
    Ok(())
}
