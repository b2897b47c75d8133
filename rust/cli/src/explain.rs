//! `wagtongue explain`: plays a story out, and has one character account for itself.

use std::io::Write;

use clap::{Args, ValueEnum};
use serde_json::json;
use wagtongue_story::TypeId;

use crate::Failure;
use crate::story::Story;

#[derive(Args)]
pub struct Options {
    /// The character's id
    character: String,
    #[command(flatten)]
    story: Story,
    /// Prose, or its parts as one JSON object, which `jsonl` keeps to one line
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Jsonl,
}

pub fn explain(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let (id, mut simulation) = (&options.character, options.story.start()?);
    let mut who = simulation.world().lookup(id, TypeId::CHARACTER);
    // A misspelt name should not cost a whole story, but a player joins only as it begins.
    if who.is_ok() || options.story.adds_player() {
        options.story.play(&mut simulation, |_, _| Ok(()))?;
        who = simulation.world().lookup(id, TypeId::CHARACTER);
    }
    let explanation = simulation.explanation(who.map_err(Failure::BadInput)?);
    let explanation =
        explanation.ok_or_else(|| Failure::BadInput(format!("`{id}` has left the world")))?;
    let mut parts = json!(explanation);
    // As in `get_explanation()`, values are found by what was read.
    for list in ["rejected_goals", "rejected_actions"] {
        for rejection in parts[list].as_array_mut().into_iter().flatten() {
            let pairs = rejection["values"].as_array().into_iter().flatten();
            let pairs = pairs.filter_map(|pair| Some((pair[0].as_str()?, pair[1].clone())));
            rejection["values"] = pairs.collect();
        }
    }
    match options.format {
        Format::Text => writeln!(out, "{explanation}")?,
        Format::Json => writeln!(out, "{parts:#}")?,
        Format::Jsonl => writeln!(out, "{parts}")?,
    }
    Ok(())
}
