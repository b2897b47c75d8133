//! Measures how word of crimes travels in the village: its reach, hops and accuracy.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use wagtongue_story::{
    EntityId, EventId, EventKind, NewsId, NoFiles, Notice, Problems, Rules, Simulation, Tick,
    Topic, TypeId,
};

const SEEDS: u64 = 100;
const DAYS: u64 = 30;
const CRIMES: [&str; 3] = ["theft", "assault", "killing"];
/// Hours after a crime at which its reach is counted.
const CHECKPOINTS: [u64; 5] = [0, 2, 6, 24, 72];

#[derive(Default)]
struct Tally {
    /// For each crime, when each villager besides the culprit first knew of it.
    reach: Vec<(Tick, BTreeMap<EntityId, Tick>)>,
    /// For each number of hops, the accounts that name a culprit, and the true ones among them.
    hops: BTreeMap<u8, [u64; 2]>,
    /// The same for what is believed at the end of each day.
    held: [u64; 2],
    lies: usize,
    lies_exposed: usize,
    seeds_with_exposure: u64,
    seeds_with_release: u64,
}

fn main() -> Result<(), Problems> {
    let rules = Arc::new(Rules::load("village", &NoFiles)?);
    let mut tally = Tally::default();
    for seed in 1..=SEEDS {
        let mut village = Simulation::new(Arc::clone(&rules), seed)?;
        village.join_cast()?;
        watch(&mut village, &mut tally);
    }
    report(&tally, &rules);
    Ok(())
}

fn watch(village: &mut Simulation, tally: &mut Tally) {
    let rules = Arc::clone(village.rules());
    let is_crime = |news: NewsId| CRIMES.contains(&rules.news.name(news));
    let release = rules.actions.find("release").map(Topic::Action);
    let mut crimes = BTreeMap::<EventId, (Tick, BTreeMap<EntityId, Tick>)>::new();
    let (mut lies, mut exposed, mut released) = (BTreeSet::new(), BTreeSet::new(), false);
    for tick in 1..=DAYS * rules.clock.ticks_per_day {
        village.tick();
        for notice in village.take_notices() {
            match notice {
                Notice::Heard(who, memory) if is_crime(memory.claim.news) => {
                    let claim = &memory.claim;
                    if memory.hops == 0 || crimes.contains_key(&claim.about) {
                        crimes
                            .entry(claim.about)
                            .or_insert((claim.tick, BTreeMap::new()))
                            .1
                            .entry(who)
                            .or_insert(memory.tick);
                    }
                    if claim.actor != EntityId::NOBODY {
                        count(tally.hops.entry(memory.hops).or_default(), claim.is_true());
                    }
                }
                Notice::Happened(event) => match (event.kind, &event.claim) {
                    (EventKind::Lied, Some(claim)) => _ = lies.insert((claim.about, claim.witness)),
                    (EventKind::Exposed, Some(claim)) => {
                        _ = exposed.insert((claim.about, claim.witness))
                    }
                    (kind, _) => released |= kind == EventKind::Did && Some(event.topic) == release,
                },
                _ => {}
            }
        }
        if tick % rules.clock.ticks_per_day == 0 {
            let minds =
                village.world().all(TypeId::CHARACTER).iter().filter_map(|&who| village.mind(who));
            let believed = minds
                .flat_map(|mind| mind.memories())
                .filter(|memory| memory.credence > 0 && memory.hops > 0);
            let named = believed
                .map(|memory| &memory.claim)
                .filter(|claim| is_crime(claim.news) && claim.actor != EntityId::NOBODY);
            named.for_each(|claim| count(&mut tally.held, claim.is_true()));
        }
    }
    let last_counted = (DAYS - 3) * rules.clock.ticks_per_day;
    tally.reach.extend(crimes.into_values().filter(|(tick, _)| *tick < last_counted));
    tally.lies += lies.len();
    tally.lies_exposed += exposed.len();
    tally.seeds_with_exposure += u64::from(!exposed.is_empty());
    tally.seeds_with_release += u64::from(released);
}

fn count([all, true_ones]: &mut [u64; 2], is_true: bool) {
    *all += 1;
    *true_ones += u64::from(is_true);
}

fn report(tally: &Tally, rules: &Rules) {
    let percent = |part: u64, whole: u64| 100.0 * part as f64 / whole.max(1) as f64;
    let crimes = tally.reach.len() as u64;
    println!(
        "{SEEDS} seeds of {DAYS} days, {crimes} crimes\n\nhours  mean reach  reached 9  reached at most 2"
    );
    for hours in CHECKPOINTS {
        let by = |began: Tick| began + hours * rules.clock.ticks_per_day / 24;
        let reach = tally.reach.iter().map(|(began, knowers)| {
            knowers.values().filter(|&&tick| tick <= by(*began)).count() as u64
        });
        let share =
            |wanted: fn(&u64) -> bool| percent(reach.clone().filter(wanted).count() as u64, crimes);
        let mean = reach.clone().sum::<u64>() as f64 / crimes as f64;
        println!(
            "{hours:5}  {mean:10.1}  {:8.0}%  {:16.0}%",
            share(|reach| *reach >= 9),
            share(|reach| *reach <= 2)
        );
    }
    let accounts = tally.hops.values().map(|[all, _]| all).sum();
    println!("\nhops  share of accounts  true");
    for (hops, [all, true_ones]) in &tally.hops {
        println!("{hops:4}  {:16.1}%  {:3.0}%", percent(*all, accounts), percent(*true_ones, *all));
    }
    println!(
        "\nhearsay believed at the end of a day that is true: {:.0}%",
        percent(tally.held[1], tally.held[0])
    );
    println!(
        "lies: {}, of which exposed: {:.0}%",
        tally.lies,
        percent(tally.lies_exposed as u64, tally.lies as u64)
    );
    println!(
        "seeds with a lie exposed: {}, with a prisoner released: {}",
        tally.seeds_with_exposure, tally.seeds_with_release
    );
}
