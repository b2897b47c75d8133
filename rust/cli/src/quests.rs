//! `wagtongue quests`: lists the quests that are open at the start, with their routes.

use std::io::Write;
use std::sync::Arc;

use clap::{Args, ValueEnum};
use serde_json::{Value as Json, json};
use wagtongue_story::{
    DEFAULT_STORYWORLD, Newcomer, Quest, Route, Rules, Simulation, TypeId, World,
};

use crate::Failure;
use crate::disk::Disk;

#[derive(Args)]
pub struct Options {
    /// A storyworld file, or the name of a built-in one
    #[arg(default_value = DEFAULT_STORYWORLD)]
    world: String,
    /// The same seed gives the same quests
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Prose, or one JSON list
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn quests(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let mut simulation =
        Simulation::new(Arc::new(Rules::load(&options.world, &Disk)?), options.seed)?;
    simulation.join_cast()?;
    let player = simulation.join(&Newcomer::new(TypeId::PLAYER, None))?;
    simulation.review_quests();
    let world = simulation.world();
    let givers = world.all(TypeId::CHARACTER).iter();
    let offers = givers.flat_map(|&giver| simulation.possible_quests(giver, player));
    let quests: Vec<_> = simulation.quests().iter().cloned().chain(offers).collect();
    match options.format {
        Format::Json => {
            writeln!(out, "{:#}", quests.iter().map(|it| json(world, it)).collect::<Json>())?
        }
        Format::Text if quests.is_empty() => writeln!(out, "No quest is open at the start.")?,
        Format::Text => {
            quests.iter().try_for_each(|quest| writeln!(out, "{}", prose(&simulation, quest)))?
        }
    }
    let unoffered =
        world.rules().quests.iter().filter(|(id, _)| quests.iter().all(|it| it.rule != *id));
    for (id, _) in unoffered.filter(|_| matches!(options.format, Format::Text)) {
        let name = world.rules().quests.name(id);
        writeln!(out, "Not offered: {name}: {}", simulation.why_not_offered(id, player))?;
    }
    Ok(())
}

fn json(world: &World, quest: &Quest) -> Json {
    let rules = world.rules();
    let rule = &rules.quests[quest.rule];
    let names = |route: &Route| route.legs.iter().map(|leg| leg.name(rules)).collect::<Json>();
    json!({
        "giver": world.key(quest.giver),
        "goal": rule.goal.map_or(rules.quests.name(quest.rule), |goal| rules.goals.name(goal)),
        "quest": rules.quests.name(quest.rule),
        "kind": rule.kind,
        "motive": rule.motive,
        "title": world.sentence(&quest.title),
        "routes": quest.routes.iter().map(names).collect::<Json>(),
    })
}

fn prose(simulation: &Simulation, quest: &Quest) -> String {
    let world = simulation.world();
    let mut lines = vec![
        format!("{}: {}", world.name(quest.giver), world.sentence(&quest.title)),
        format!("  {}", world.sentence(&quest.reason)),
    ];
    for objective in simulation.objectives(quest).iter().filter(|it| it.count.is_some()) {
        lines.push(format!("  - {}", world.sentence(&objective.label)));
    }
    for (route, number) in quest.routes.iter().zip(1..) {
        let steps: Vec<_> = simulation
            .objectives_of(quest, &route.legs)
            .iter()
            .map(|it| world.words(&it.label))
            .collect();
        let steps = if steps.is_empty() { "left to the game".into() } else { steps.join("; ") };
        lines.push(format!("  {number}. {steps}"));
    }
    lines.join("\n")
}
