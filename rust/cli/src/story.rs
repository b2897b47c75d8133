//! The options that say which story is meant, shared by the commands that play one out.

use std::collections::BTreeMap;
use std::sync::Arc;

use clap::{Args, ValueEnum};
use wagtongue_story::{DEFAULT_STORYWORLD, Noises, Rules, Sheet, Simulation};

use crate::Failure;
use crate::disk::Disk;

#[derive(Args)]
pub struct Story {
    /// A storyworld file, or the name of a built-in one
    #[arg(default_value = DEFAULT_STORYWORLD)]
    world: String,
    /// The same seed tells the same story
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many days to tell
    #[arg(long, default_value_t = 3)]
    days: u32,
    /// Change a starting value, as in farmer3.integrity=10 or farmer1.friendship.farmer2=0
    #[arg(long, value_name = "ID.PROPERTY=VALUE", value_parser = Override::parse)]
    set: Vec<Override>,
    /// Which of the storyworld's noises are in force
    #[arg(long, value_enum, default_value_t = Noise::Both)]
    noise: Noise,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Jsonl,
}

#[derive(Clone, Copy, ValueEnum)]
enum Noise {
    None,
    Omission,
    Divergence,
    Both,
}

impl From<Noise> for Noises {
    fn from(noise: Noise) -> Self {
        Self {
            omission: matches!(noise, Noise::Omission | Noise::Both),
            divergence: matches!(noise, Noise::Divergence | Noise::Both),
        }
    }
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

impl Story {
    pub fn start(&self) -> Result<Simulation, Failure> {
        let mut rules = Rules::load(&self.world, &Disk)?;
        let mut sheets = BTreeMap::<_, Sheet>::new();
        for Override { id, property, value } in &self.set {
            let origin = format!("--set {id}.{property}={value}");
            let entity = rules
                .declared
                .find(id)
                .ok_or_else(|| Failure::BadInput(format!("{origin}: {}", rules.unknown_id(id))))?;
            sheets.entry(entity).or_default().set(property, value, &origin);
        }
        for (entity, sheet) in &sheets {
            rules.amend(*entity, sheet)?;
        }
        let mut simulation = Simulation::new(Arc::new(rules), self.seed)?;
        simulation.set_noises(self.noise.into());
        simulation.join_cast()?;
        Ok(simulation)
    }

    pub fn ticks(&self, simulation: &Simulation) -> u64 {
        u64::from(self.days).saturating_mul(simulation.rules().clock.ticks_per_day)
    }
}
