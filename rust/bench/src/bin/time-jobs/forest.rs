//! Workers clear marked trees by themselves, beside a foreman who knows where everyone is.

use cpu_time::ThreadTime;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::Value;
use wagtongue_story::{EntityId, EventKind, Newcomer, Notice, ONE, Point, Simulation, TypeId};

use crate::{Result, activity, start};

const WORKERS: usize = 50;
const JOBS: usize = 500;
/// The forest is a square of twice this side. More objects make it denser, with the same jobs.
const HALF_WIDTH: i64 = 100 * ONE;
const CAMP_HALF_WIDTH: i64 = 5 * ONE;
/// As in the storyworld.
const SPEED: f64 = 4.0;
const SECONDS_A_JOB: f64 = 6.0;

pub fn clear(objects: usize) -> Result<Value> {
    let mut story = start(include_str!("../../../storyworlds/forest.xml"))?;
    let tree = story.rules().types.find("tree").ok_or("there are no trees")?;
    let mut random = Pcg32::seed_from_u64(1);
    let mut scatter = |story: &mut Simulation, of, count, half: i64| -> Result<Vec<EntityId>> {
        let mut add = |_| {
            let point =
                Point::new(random.random_range(-half..half), random.random_range(-half..half));
            Ok(story.join(&Newcomer { point: Some(point), ..Newcomer::new(of, None) })?)
        };
        (0..count).map(&mut add).collect()
    };
    let workers = scatter(&mut story, TypeId::CHARACTER, WORKERS, CAMP_HALF_WIDTH)?;
    let jobs = scatter(&mut story, tree, JOBS, HALF_WIDTH)?;
    scatter(&mut story, tree, objects.saturating_sub(JOBS), HALF_WIDTH)?;
    for &job in &jobs {
        story.set_fact(story.fact_named(job, "marked", None)?, 1)?;
    }
    let points = |ids: &[EntityId]| ids.iter().map(|&id| story.world().position(id)).collect();
    let greedy = greedy_seconds(points(&workers), points(&jobs));

    story.take_notices();
    let (began, mut done) = (ThreadTime::now(), 0);
    let is_felling = |it: &Notice| matches!(it, Notice::Happened(event) if event.kind == EventKind::Did && !event.quiet);
    while done < JOBS {
        story.tick();
        done += story.take_notices().into_iter().filter(is_felling).count();
        if story.world().tick() > 10 * story.rules().clock.ticks_per_day {
            return Err(format!("only {done} of {JOBS} jobs were done").into());
        }
    }
    let mut figures = activity(&story);
    figures["seconds"] = began.elapsed().as_secs_f64().into();
    figures["game_seconds"] =
        (story.world().tick() as f64 / story.rules().clock.ticks_per_second as f64).into();
    figures["greedy_game_seconds"] = greedy.into();
    Ok(figures)
}

/// Of the workers who are free soonest, the one nearest to an open job takes it, with no delay.
fn greedy_seconds(workers: Vec<Point>, mut jobs: Vec<Point>) -> f64 {
    let mut workers: Vec<_> = workers.into_iter().map(|point| (0.0_f64, point)).collect();
    while !jobs.is_empty() {
        let soonest = workers.iter().map(|(free, _)| *free).fold(f64::INFINITY, f64::min);
        let free = (0..workers.len()).filter(|&worker| workers[worker].0 == soonest);
        let pairs = free.flat_map(|worker| (0..jobs.len()).map(move |job| (worker, job)));
        let Some((worker, job)) =
            pairs.min_by_key(|&(worker, job)| workers[worker].1.distance(jobs[job]))
        else {
            break;
        };
        let there = jobs.swap_remove(job);
        let walk = workers[worker].1.distance(there) as f64 / ONE as f64 / SPEED;
        workers[worker] = (soonest + walk + SECONDS_A_JOB, there);
    }
    workers.iter().map(|(free, _)| *free).fold(0.0, f64::max)
}
