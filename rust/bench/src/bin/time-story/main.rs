//! `time-story play|month STORYWORLD...` times some of `storyworlds.rs`, and prints the figures of
//! each as JSON. `time-story load STORYWORLD ACTIONS` and `time-story zones CAST` print their own.

mod storyworlds;
mod waits;
mod zones;

use std::env;
use std::error::Error;
use std::hint::black_box;
use std::sync::Arc;

use cpu_time::ThreadTime;
use serde_json::{Value, json};
use wagtongue_story::{Problems, Rules, Simulation, Starts, Storyworld, TypeId};

use storyworlds::Source;
use waits::Waits;

const PLAYS: usize = 12;
const CRAFTING_ACTIONS: usize = 200;
const LOADINGS: usize = 20;
/// All the plays of one storyworld stop after this, so that a slow planner still gets its figures.
const MOST_SECONDS: f64 = 8.0;

fn main() -> Result<(), Box<dyn Error>> {
    let word = |position| env::args().nth(position).unwrap_or_default();
    let named = |name: &str, actions| storyworlds::named(name, actions).ok_or("no such storyworld");
    let listed = || env::args().skip(2).map(|name| named(&name, CRAFTING_ACTIONS));
    let figures = match &word(1)[..] {
        "play" => play_in_turn(&listed().collect::<Result<Vec<_>, _>>()?, 1)?,
        "month" => play_in_turn(&listed().collect::<Result<Vec<_>, _>>()?, 30)?,
        "load" => {
            let actions = word(3).parse()?;
            time_loading(&named(&word(2), actions)?, &named(&word(2), 10 * actions)?)?
        }
        "zones" => zones::compare(word(2).parse()?)?,
        _ => return Err("say `play`, `month`, `load` or `zones`".into()),
    };
    println!("{figures}");
    Ok(())
}

/// The two sizes take turns, in batches of about the same length, so that a slow spell of the machine
/// falls on both.
fn time_loading(small: &Source, tenfold: &Source) -> Result<Value, Problems> {
    let mut fastest = [f64::INFINITY; 2];
    for _ in 0..LOADINGS {
        for (fastest, (source, times)) in fastest.iter_mut().zip([(small, 10), (tenfold, 1)]) {
            let began = ThreadTime::now();
            (0..times).try_for_each(|_| load(source).map(|story| drop(black_box(story))))?;
            *fastest = fastest.min(began.elapsed().as_secs_f64() / f64::from(times));
        }
    }
    Ok(json!({"seconds": fastest[0], "tenfold_seconds": fastest[1]}))
}

/// From the text to a story that can start, with the review that an author gets.
fn load(source: &Source) -> Result<Simulation, Problems> {
    let storyworld = Storyworld::read("timed.xml", source)?;
    let rules = Rules::compile(storyworld.clone())?;
    black_box(rules.warnings(&storyworld, Starts::AsDeclared));
    let mut story = Simulation::new(Arc::new(rules), 1)?;
    story.join_cast()?;
    Ok(story)
}

/// Every play is the same story, so a tick's fastest time is its cost without the machine's noise.
/// The storyworlds take turns, so that a slow spell falls on all.
fn play_in_turn(sources: &[Source], days: u64) -> Result<Value, Problems> {
    let mut plays =
        sources.iter().map(|it| Play::first(it, days)).collect::<Result<Vec<_>, _>>()?;
    let longest = plays.iter().map(Play::seconds).fold(0.0, f64::max);
    for _ in 1..PLAYS.min((MOST_SECONDS / longest) as usize) {
        plays.iter_mut().zip(sources).try_for_each(|(play, source)| play.again(source))?;
    }
    Ok(json!({"plays": plays.into_iter().map(Play::figures).collect::<Vec<_>>()}))
}

struct Play {
    /// The least seconds that each has taken.
    ticks: Vec<f64>,
    figures: Value,
}

impl Play {
    fn first(source: &Source, days: u64) -> Result<Self, Problems> {
        let mut story = load(source)?;
        let day = story.rules().clock.ticks_per_day;
        let mut waits = Waits::at_start(&story);
        let (mut ticks, mut spent) = (Vec::new(), 0.0);
        while (ticks.len() as u64) < days * day && spent < MOST_SECONDS {
            let (now, seconds) = (story.world().tick(), time_tick(&mut story));
            story.take_notices().iter().for_each(|notice| waits.note(notice, now));
            ticks.push(seconds);
            spent += seconds;
        }
        let count = |of| story.world().all(of).len();
        let mut figures = json!(story.statistics());
        figures["characters"] = (count(TypeId::CHARACTER) - count(TypeId::PLAYER)).into();
        figures["days"] = (ticks.len() as f64 / day as f64).into();
        figures["first_step_wait"] = waits.longest(ticks.len() as u64).into();
        Ok(Self { ticks, figures })
    }

    fn again(&mut self, source: &Source) -> Result<(), Problems> {
        let mut story = load(source)?;
        for fastest in &mut self.ticks {
            *fastest = time_tick(&mut story).min(*fastest);
            story.take_notices();
        }
        Ok(())
    }

    fn seconds(&self) -> f64 {
        self.ticks.iter().sum()
    }

    fn figures(mut self) -> Value {
        let worst = self.ticks.iter().copied().enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
        let (tick, seconds) = worst.unwrap_or_default();
        self.figures["seconds"] = self.seconds().into();
        self.figures["worst_tick"] = tick.into();
        self.figures["worst_tick_seconds"] = seconds.into();
        self.figures
    }
}

fn time_tick(story: &mut Simulation) -> f64 {
    let began = ThreadTime::now();
    story.tick();
    began.elapsed().as_secs_f64()
}
