//! The options that say which story is meant, shared by the commands that play one out.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use clap::{Args, ValueEnum};
use wagtongue_story::{
    AutoPlayer, DEFAULT_STORYWORLD, Event, Noises, Notice, Problems, Rules, Script, Sheet,
    Simulation, World, built_in_storyworlds,
};

use crate::disk::Disk;
use crate::effort::Effort;
use crate::output::remark;
use crate::{Failure, saving};

#[derive(Args)]
pub struct Story {
    /// A storyworld file, or the name of a built-in one [default: village, or the save's]
    world: Option<String>,
    /// The same seed tells the same story [default: 1]
    #[arg(long)]
    seed: Option<u64>,
    /// Carry on from a save. --days then counts on from it
    #[arg(long, value_name = "FILE")]
    load: Option<String>,
    /// How many days to tell
    #[arg(long, default_value_t = 3)]
    days: u32,
    /// After those days, go on until a time of day, such as 20:30
    #[arg(long, value_name = "TIME", value_parser = wagtongue_story::parse_time)]
    until: Option<wagtongue_story::Value>,
    /// Change a starting value, as in farmer3.integrity=10 or farmer1.friendship.farmer2=0
    #[arg(long, value_name = "ID.PROPERTY=VALUE", value_parser = Override::parse)]
    set: Vec<Override>,
    /// Add generated characters until the cast is this large
    #[arg(long, value_name = "N")]
    population: Option<usize>,
    /// Add an automatic player, who takes every quest
    #[arg(long, conflicts_with = "load")]
    player: bool,
    /// A file of timed things that a player does
    #[arg(long, value_name = "FILE")]
    script: Option<String>,
    /// Which of the storyworld's noises are in force [default: both, or the save's]
    #[arg(long, value_enum)]
    noise: Option<Noise>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    language: crate::translation::Language,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Jsonl,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Noise {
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
pub struct Override {
    pub id: String,
    property: String,
    value: String,
}

impl Override {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let parts =
            text.split_once('=').and_then(|(name, value)| Some((name.split_once('.')?, value)));
        let ((id, property), value) =
            parts.ok_or("write ID.PROPERTY=VALUE, as in farmer3.integrity=10")?;
        Ok(Self { id: id.trim().into(), property: property.into(), value: value.into() })
    }
}

impl std::fmt::Display for Override {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}.{}={}", self.id, self.property, self.value)
    }
}

impl Story {
    pub fn start(&self) -> Result<Simulation, Failure> {
        let mut simulation = match &self.load {
            Some(path) => self.resume(path)?,
            None => {
                let mut fresh =
                    Simulation::new(self.rules(DEFAULT_STORYWORLD)?, self.seed.unwrap_or(1))?;
                fresh.join_cast()?;
                fresh
            }
        };
        if let Some(total) = self.population.filter(|_| self.load.is_none()) {
            populate(&mut simulation, total)?;
        }
        self.noise.into_iter().for_each(|noise| simulation.set_noises(noise.into()));
        let world = self.world.clone().unwrap_or_else(|| simulation.rules().name.clone());
        self.language.apply(&world, &mut simulation)?;
        Ok(simulation)
    }

    pub fn adds_player(&self) -> bool {
        self.player || self.script.is_some()
    }

    fn resume(&self, path: &str) -> Result<Simulation, Failure> {
        let save = saving::open(path)?;
        let name = save.storyworld().to_owned();
        let is_built_in = save.is_of_built_in();
        let ask_for_the_file = || {
            Failure::BadInput(format!(
                "{path}: the save is of `{name}`; name that storyworld's file too"
            ))
        };
        let may_be_built_in =
            is_built_in != Some(false) && built_in_storyworlds().any(|known| known == name);
        if self.world.is_none() && !may_be_built_in {
            return Err(ask_for_the_file());
        }
        let loaded = saving::load(path, save, self.rules(&name)?)?;
        // Format 1 does not say. A storyworld that lacks some of its rules is taken to be another.
        if self.world.is_none() && is_built_in.is_none() && loaded.has_lost_rules {
            return Err(ask_for_the_file());
        }
        let simulation = saving::carry_on(path, loaded)?;
        let saved = simulation.world().seed();
        if let Some(seed) = self.seed.filter(|seed| *seed != saved) {
            return Err(Failure::BadInput(format!(
                "{path}: the save has seed {saved}, not {seed}; leave --seed out"
            )));
        }
        if simulation.ending().is_some() {
            remark(format_args!(
                "{path}: the story had reached its ending, so nothing more happens"
            ));
        }
        if !self.set.is_empty() || self.population.is_some() {
            remark(format_args!(
                "{path}: --set and --population say how a story starts, so the save wins"
            ));
        }
        Ok(simulation)
    }

    fn rules(&self, unless_named: &str) -> Result<Arc<Rules>, Failure> {
        load_rules(self.world.as_deref().unwrap_or(unless_named), &self.set)
    }

    /// Plays the story out to its last day or its ending, and hands over each event as it comes.
    pub fn play(
        &self,
        simulation: &mut Simulation,
        mut each: impl FnMut(&World, &Event) -> io::Result<()>,
    ) -> Result<(), Failure> {
        self.play_with_notices(simulation, |world, notice| match notice {
            Notice::Happened(event) => each(world, event),
            _ => Ok(()),
        })
    }

    /// The same, but it hands over every notice.
    pub fn play_with_notices(
        &self,
        simulation: &mut Simulation,
        mut each: impl FnMut(&World, &Notice) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let script = self.script.as_ref().map(|path| Script::read(path, &Disk)).transpose()?;
        let mut player = self.player.then(|| AutoPlayer::join(simulation)).transpose()?;
        let script = script.unwrap_or_default();
        simulation.join_players_of(&script)?;
        let mut cues = simulation.cues(&script)?;
        let first = simulation.world().tick();
        cues.skip_to(first);
        let mut ticker = self.effort.ticker()?;
        let clock = simulation.rules().clock;
        let more = self.until.map_or(0, |time| clock.until(time, first));
        let ticks = u64::from(self.days).saturating_mul(clock.ticks_per_day).saturating_add(more);
        while simulation.world().tick() - first < ticks && simulation.ending().is_none() {
            simulation.play(&mut cues).map_err(Problems::from)?;
            cues.take_setbacks().iter().for_each(|setback| remark(format_args!("{setback}")));
            player.iter_mut().for_each(|player| player.play(simulation));
            ticker.tick(simulation);
            for notice in simulation.take_notices() {
                each(simulation.world(), &notice)?;
            }
        }
        ticker.finish(simulation);
        Ok(())
    }
}

pub fn load_rules(world: &str, overrides: &[Override]) -> Result<Arc<Rules>, Failure> {
    let mut rules = Rules::load(world, &Disk)?;
    let mut sheets = BTreeMap::<_, Sheet>::new();
    for Override { id, property, value } in overrides {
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
    Ok(Arc::new(rules))
}

pub fn populate(simulation: &mut Simulation, total: usize) -> Result<(), Failure> {
    let cast = simulation.population();
    if total < cast {
        let why = format!("the storyworld's own cast is {cast}; ask for at least that many");
        return Err(Failure::BadInput(format!("--population {total}: {why}")));
    }
    simulation.populate(total)?;
    Ok(())
}
