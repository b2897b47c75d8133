//! `cargo xtask bench`. `docs/performance.md` gives the method of each row.

mod activity;
mod competition;
mod frames;
mod game_tasks;
mod jobs;
mod programs;
mod release;
mod saves;
mod stalls;
mod stories;
mod table;
mod usage;
mod zones;

use anyhow::Result;
use clap::ValueEnum;

use crate::checkout::Checkout;
use programs::Programs;
use table::Row;

/// Rows that are measured together.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Rows {
    /// Four game-sized tasks, beside dogoap
    Planning,
    /// 24 competition tasks, beside Fast Downward
    Competition,
    /// The mean frame in Godot with 1,000 minds, beside a state machine
    Frames,
    /// The same with 10,000 minds, beside 1,000 and beside 10,000 state machines
    Crowd,
    /// The frame in which 1,000 spawn, and the worst of the day that follows
    Spawn,
    /// 200 minds on a navigation mesh, beside scripted guards
    Guards,
    /// A day of 1,000 on the command line, beside the first release
    Release,
    /// The mean frame with 1,000 minds, beside the first release
    ReleaseFrames,
    /// Time and memory for a day of 10,000, beside 1,000
    Population,
    /// The same for 100,000, beside 10,000. It takes ten minutes, and runs only when named
    Multitude,
    /// Memory at day 300, beside day 30
    Ageing,
    /// Planning for 10,000 on two threads, beside one
    Threads,
    /// Worst ticks and waits with hard and hopeless goals, beside the plain village
    Stalls,
    /// Loading 3,000 actions, beside 300
    Loading,
    /// Saving and loading 1,000 and 10,000, beside the first release
    Saves,
    /// Fifty workers beside a central assignment, and a fight of fifty against fifty
    Jobs,
    /// A day of 1,000 in 200 zones, beside the open village
    Zones,
}

/// Shows each row as it comes, and prints the whole table last. A missed target is no error, but a
/// wrong result is.
pub fn run(checkout: &Checkout, wanted: &[Rows], rounds: u8) -> Result<()> {
    let needs_one_program = !wanted.is_empty()
        && wanted.iter().all(|it| matches!(it, Rows::Stalls | Rows::Loading | Rows::Zones));
    let programs = if needs_one_program {
        Programs::build_only(checkout, "time-story")?
    } else {
        Programs::build(checkout)?
    };
    let rounds = (1..=rounds).map(|round| {
        eprintln!("Round {round} of {rounds}");
        measure(checkout, &programs, wanted)
    });
    let rounds = rounds.collect::<Result<Vec<_>>>()?;
    let runs = rounds.iter().flatten().flat_map(|row| &row.runs);
    println!("\n{}\n\n{}", table::of_rounds(&rounds), activity::table(runs));
    Ok(())
}

fn measure(checkout: &Checkout, programs: &Programs, wanted: &[Rows]) -> Result<Vec<Row>> {
    let (mut game, mut stories) = (frames::Game::new(checkout), stories::Stories::new(programs));
    let mut round = Vec::new();
    let is_wanted =
        |it: &&Rows| wanted.contains(it) || wanted.is_empty() && **it != Rows::Multitude;
    for &rows in Rows::value_variants().iter().filter(is_wanted) {
        let measured = match rows {
            Rows::Planning => game_tasks::rows(checkout, programs),
            Rows::Competition => competition::rows(checkout, programs),
            Rows::Frames => game.beside_state_machines(),
            Rows::Crowd => game.tenfold(),
            Rows::Spawn => game.spawn(),
            Rows::Guards => game.guards(),
            Rows::Release => stories.beside_release(checkout),
            Rows::ReleaseFrames => game.beside_release(),
            Rows::Population => stories.population(),
            Rows::Multitude => stories.tenfold(10_000),
            Rows::Ageing => stories.ageing(),
            Rows::Threads => stories.threads(),
            Rows::Stalls => stalls::hard_goals(programs),
            Rows::Loading => stalls::loading(programs),
            Rows::Jobs => jobs::rows(programs),
            Rows::Zones => zones::rows(programs),
            Rows::Saves => saves::rows(checkout, programs),
        };
        round.extend(measured?.into_iter().inspect(|row| eprintln!("{row}")));
    }
    Ok(round)
}
