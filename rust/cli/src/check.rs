//! `wagtongue check`: validates a storyworld or character file.

use std::io::{self, Write};
use std::sync::Arc;

use clap::{Args, ValueEnum};
use serde_json::{Value as Json, json};
use wagtongue_story::{
    DEFAULT_STORYWORLD, Document, EntityId, Newcomer, Problem, Problems, Rules, Simulation, TypeId,
};

use crate::disk::Disk;
use crate::output::remark;
use crate::{Failure, describe};

#[derive(Args)]
pub struct Options {
    /// A storyworld or character file, or the name of a built-in storyworld
    #[arg(default_value = DEFAULT_STORYWORLD)]
    file: String,
    /// The storyworld that a character file is checked against
    #[arg(long, default_value = DEFAULT_STORYWORLD)]
    world: String,
    /// A summary, or all that was understood
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn check(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let mut warnings = Vec::new();
    let loaded = load(options, &mut warnings);
    warnings
        .iter()
        .for_each(|Problem { at, message }| remark(format_args!("{at}: warning: {message}")));
    match (loaded, options.format) {
        (Ok((simulation, character)), Format::Text) => {
            writeln!(out, "{}: {}", options.file, summary(&simulation, character))?
        }
        (Ok((simulation, None)), Format::Json) => {
            let mut understood = describe::storyworld(&simulation);
            understood["warnings"] = warnings.iter().map(problem).collect();
            write_json(&understood, out)?
        }
        (Ok((simulation, Some(who))), Format::Json) => {
            write_json(&describe::entity(&simulation, who), out)?
        }
        (Err(problems), format) => {
            if format == Format::Json {
                write_json(
                    &json!({ "problems": problems.0.iter().map(problem).collect::<Json>() }),
                    out,
                )?;
            }
            return Err(problems.into());
        }
    }
    Ok(())
}

/// A file is sound when a story can start from it. For a character file, gives the character too.
fn load(
    options: &Options,
    warnings: &mut Vec<Problem>,
) -> Result<(Simulation, Option<EntityId>), Problems> {
    match Document::read(&options.file, &Disk)? {
        Document::Storyworld(storyworld) => {
            let rules = Rules::compile(storyworld.clone())?;
            let mut simulation = Simulation::new(Arc::new(rules), 1)?;
            simulation.join_cast()?;
            *warnings = simulation.warnings(&storyworld);
            Ok((simulation, None))
        }
        Document::Character(sheet) => {
            warnings.clone_from(&sheet.warnings);
            let rules = Rules::load(&options.world, &Disk)?;
            rules.check_relations(&sheet)?;
            let mut simulation = Simulation::new(Arc::new(rules), 1)?;
            let newcomer = Newcomer {
                sheet: *sheet,
                origin: options.file.clone(),
                ..Newcomer::new(TypeId::CHARACTER, None)
            };
            let who = simulation.join(&newcomer)?;
            Ok((simulation, Some(who)))
        }
    }
}

fn summary(simulation: &Simulation, character: Option<EntityId>) -> String {
    let (rules, world) = (simulation.rules(), simulation.world());
    if character.is_some() {
        return format!("a sound character for the storyworld `{}`", rules.name);
    }
    let counts = [
        (world.all(TypeId::CHARACTER).len(), "character"),
        (world.all(TypeId::PLACE).len(), "place"),
        (rules.actions.iter().filter(|(id, _)| !id.is_built_in()).count(), "action"),
        (rules.goals.count(), "goal"),
    ];
    let counts =
        counts.map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
    format!("a sound storyworld, with {}", counts.join(", "))
}

fn problem(Problem { at, message }: &Problem) -> Json {
    json!({ "file": &*at.file, "line": at.line, "column": at.column, "message": message })
}

fn write_json(json: &Json, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{json:#}")
}
