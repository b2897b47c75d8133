//! `wagtongue sweep`: reports on a storyworld's health over many seeds.

mod chart;
mod page;
mod words;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use wagtongue_disk::FileKind;
use wagtongue_story::{
    AutoPlayer, Comparison, DEFAULT_STORYWORLD, Observer, Problems, Report, Rules, Run, Script,
    Simulation,
};

use crate::Failure;
use crate::disk::Disk;
use crate::story::{Noise, Override, load_rules, populate};

const OUT_OF_RANGE: u8 = 5;

#[derive(Args)]
pub struct Options {
    /// A storyworld file, or the name of a built-in one
    #[arg(default_value = DEFAULT_STORYWORLD)]
    world: String,
    /// How many seeds to run, from 1
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..=100_000))]
    seeds: u64,
    /// How many days each run lasts, unless it reaches an ending
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..=100_000))]
    days: u64,
    /// Prose, or everything as JSON
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Also write a page with charts
    #[arg(long, value_name = "FILE")]
    html: Option<String>,
    /// Change a starting value in every run
    #[arg(long, value_name = "ID.PROPERTY=VALUE", value_parser = Override::parse)]
    set: Vec<Override>,
    /// Run the same seeds again with this change as well, and compare the two
    #[arg(long, value_name = "ID.PROPERTY=VALUE", value_parser = Override::parse)]
    against: Vec<Override>,
    /// Add an automatic player, who takes every quest
    #[arg(long)]
    player: bool,
    /// Add generated characters until the cast is this large
    #[arg(long, value_name = "N")]
    population: Option<usize>,
    /// A file of timed things that a player does
    #[arg(long, value_name = "FILE")]
    script: Option<String>,
    /// Which of the storyworld's noises are in force
    #[arg(long, value_enum, default_value_t = Noise::Both)]
    noise: Noise,
    /// How many runs to make at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn sweep(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let rules = load_rules(&options.world, &options.set)?;
    let both = [&options.set[..], &options.against].concat();
    let other =
        (!options.against.is_empty()).then(|| load_rules(&options.world, &both)).transpose()?;
    let script = options
        .script
        .as_ref()
        .map(|path| Script::read(path, &Disk))
        .transpose()?
        .unwrap_or_default();
    let cannot_write =
        |path: &str, why| Failure::BadInput(format!("{path}: cannot write the page: {why}"));
    // A path that is no good should not cost a whole sweep.
    if let Some(path) = &options.html {
        wagtongue_disk::check(Path::new(path), FileKind::Report)
            .map_err(|why| cannot_write(path, why))?;
    }

    let progress = ProgressBar::new(options.seeds * (1 + u64::from(other.is_some())));
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} runs, {eta} left");
    style.into_iter().for_each(|style| progress.set_style(style));
    let runs = options.run_all(&rules, &script, &progress)?;
    let mut report = Report::of(&rules, &runs);
    if let Some(other) = other {
        let after = options.run_all(&other, &script, &progress)?;
        let against: Vec<_> = options.against.iter().map(Override::to_string).collect();
        let changed: Vec<_> = options.against.iter().map(|change| change.id.as_str()).collect();
        report.comparison =
            Some(Comparison::of(&rules, [&runs, &after], &against.join(", "), &changed));
    }
    progress.finish_and_clear();

    if let Some(path) = &options.html {
        let page = page::page(&report, options.days).into_string();
        wagtongue_disk::write(Path::new(path), FileKind::Report, page.as_bytes())
            .map_err(|why| cannot_write(path, why))?;
    }
    match options.format {
        Format::Text => write!(out, "{}", words::prose(&report, options.days))?,
        Format::Json => {
            writeln!(out, "{:#}", serde_json::to_value(&report).map_err(std::io::Error::from)?)?
        }
    }
    let unhealthy: Vec<_> =
        report.measures.iter().filter(|it| !it.healthy).map(|it| it.name.as_str()).collect();
    if unhealthy.is_empty() {
        return Ok(());
    }
    out.flush()?;
    Err(Failure::Unsolved(OUT_OF_RANGE, format!("out of range: {}", unhealthy.join(", "))))
}

impl Options {
    fn run_all(
        &self,
        rules: &Arc<Rules>,
        script: &Script,
        progress: &ProgressBar,
    ) -> Result<Vec<Run>, Failure> {
        let threads = self.threads.map_or(0, |threads| threads.get().min(self.seeds as usize));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool =
            pool.map_err(|why| Failure::BadInput(format!("cannot start the threads: {why}")))?;
        let run = |seed| self.run(rules, script, seed).inspect(|_| progress.inc(1));
        pool.install(|| (1..=self.seeds).into_par_iter().map(run).collect())
    }

    fn run(&self, rules: &Arc<Rules>, script: &Script, seed: u64) -> Result<Run, Failure> {
        let mut simulation = Simulation::new(Arc::clone(rules), seed)?;
        simulation.name_every_cause();
        simulation.join_cast()?;
        self.population.map_or(Ok(()), |total| populate(&mut simulation, total))?;
        simulation.set_noises(self.noise.into());
        let mut player = self.player.then(|| AutoPlayer::join(&mut simulation)).transpose()?;
        let mut cues = simulation.cues(script)?;
        let mut observer = Observer::new(&simulation);
        let ticks = self.days.saturating_mul(rules.clock.ticks_per_day);
        while simulation.world().tick() < ticks && simulation.ending().is_none() {
            simulation.play(&mut cues).map_err(Problems::from)?;
            player.iter_mut().for_each(|player| player.play(&mut simulation));
            simulation.tick();
            observer.watch(&mut simulation);
        }
        Ok(observer.finish(&simulation))
    }
}
