//! Watches one run, and takes its figures.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::gauges::{Counter, cast};
use super::punctuality::Punctuality;
use super::setbacks::{Counts, Setbacks};
use super::society::{relations, survivors, wealth};
use super::statistics::{mean, ratio};
use super::tallies::Tallies;
use crate::rules::{EventGauge, Gauge, Measure, ONE, PropertyId, Tick, TypeId};
use crate::sim::{Newcomer, Notice, Simulation};
use crate::world::World;

/// A story that may end at any time is sampled twice as seldom whenever it has this many samples.
const MOST_SAMPLES: usize = 128;
/// The quests on offer are counted at noon on the first day, and then every so many days.
const CANVASS_DAYS: Tick = 7;

/// What one run came to.
#[derive(Clone, Debug, Default)]
pub struct Run {
    pub(super) seed: u64,
    pub(super) figures: BTreeMap<String, f64>,
    /// The value of each of the storyworld's measures, where it has one.
    pub(super) measures: Vec<Option<f64>>,
    pub(super) series: BTreeMap<String, Vec<f64>>,
    pub(super) tallies: BTreeMap<String, BTreeMap<String, f64>>,
    /// How often each character did each action, by their ids.
    pub(super) bound_actions: BTreeMap<(String, String), f64>,
    /// The actions that could have been done with no player.
    pub(super) repertoire: BTreeSet<String>,
    pub(super) stories: BTreeMap<String, String>,
    pub(super) setbacks: Counts,
    pub(super) fingerprint: u64,
}

/// Takes a simulation's notices, tick by tick.
pub struct Observer {
    tallies: Tallies,
    setbacks: Setbacks,
    punctuality: Punctuality,
    counters: Vec<Counter>,
    series: BTreeMap<String, Vec<f64>>,
    period: Tick,
    living: Tick,
    /// The ticks that characters have been alive for.
    lived: Tick,
}

impl Observer {
    /// Starts watching a story that has its cast.
    pub fn new(simulation: &Simulation) -> Self {
        let (world, rules) = (simulation.world(), simulation.rules());
        let has_endings = rules.endings.count() > 0;
        let mut observer = Self {
            tallies: Tallies::default(),
            setbacks: Setbacks::default(),
            punctuality: Punctuality::new(rules),
            counters: vec![Counter::default(); rules.measures.count()],
            series: BTreeMap::new(),
            period: if has_endings { 1 } else { rules.clock.ticks_per_day },
            living: survivors(world).count() as Tick,
            lived: 0,
        };
        observer.sample(world);
        observer
    }

    /// Call it after each tick.
    pub fn watch(&mut self, simulation: &mut Simulation) {
        let notices = simulation.take_notices();
        let (world, rules) = (simulation.world(), simulation.rules());
        for notice in &notices {
            self.tallies.note(world, notice);
            match notice {
                Notice::Happened(event) => {
                    self.setbacks.note(world, event);
                    self.each_counter(world, |it, gauge| it.note(gauge, world, event))
                }
                Notice::Changed(change) if change.fact.property == PropertyId::ALIVE => {
                    self.living = survivors(world).count() as Tick;
                }
                _ => {}
            }
        }
        self.punctuality.watch(world);
        self.lived += self.living;
        let (now, day) = (world.tick(), rules.clock.ticks_per_day);
        if now.is_multiple_of(day) {
            self.each_counter(world, |counter, gauge| counter.end_day(gauge, world));
        }
        if now.is_multiple_of(self.period) {
            self.sample(world);
        }
        if rules.quests.count() > 0 && now % (CANVASS_DAYS * day) == rules.clock.until(12 * ONE, 0)
        {
            self.canvass(simulation.clone());
        }
    }

    fn each_counter(&mut self, world: &World, mut visit: impl FnMut(&mut Counter, &EventGauge)) {
        for ((_, measure), counter) in world.rules().measures.iter().zip(&mut self.counters) {
            if let Gauge::Events(gauge) = &measure.gauge {
                visit(counter, gauge);
            }
        }
    }

    /// Counts the quests that a player who arrived now would be offered.
    fn canvass(&mut self, mut copy: Simulation) {
        let Ok(player) = copy.join(&Newcomer::new(TypeId::PLAYER, None)) else { return };
        let offers =
            survivors(copy.world()).take(100).flat_map(|it| copy.possible_quests(it, player));
        offers.for_each(|quest| self.tallies.count_quest("quests_on_offer", copy.rules(), &quest));
    }

    fn sample(&mut self, world: &World) {
        let (rules, tallies) = (world.rules(), &self.tallies);
        let totals = [
            ("survivors", self.living as f64),
            ("total.trades", tallies.trades),
            ("total.failed_plans", tallies.failed_plans),
            ("total.lies", tallies.lies.len() as f64),
            ("total.lies_exposed", tallies.exposed.len() as f64),
            ("total.lived", self.lived as f64),
            ("total.busy", tallies.busy as f64),
        ];
        let own = rules.measures.iter().filter_map(|(id, measure)| match &measure.gauge {
            Gauge::State(gauge) => Some((
                format!("measure.{}", rules.measures.name(id)),
                gauge.read(world).unwrap_or(0.0),
            )),
            _ => None,
        });
        let mut is_full = false;
        for (name, value) in totals
            .map(|(name, it)| (name.to_owned(), it))
            .into_iter()
            .chain(wealth(world))
            .chain(own)
        {
            let samples = self.series.entry(name).or_default();
            samples.push(value);
            is_full = samples.len() > MOST_SAMPLES && rules.endings.count() > 0;
        }
        if is_full {
            self.period *= 2;
            self.series.values_mut().for_each(|it| *it = it.iter().copied().step_by(2).collect());
        }
    }

    /// Sums the run up.
    pub fn finish(mut self, simulation: &Simulation) -> Run {
        let (world, rules) = (simulation.world(), Arc::clone(simulation.rules()));
        if !world.tick().is_multiple_of(self.period) {
            self.sample(world);
        }
        if rules.endings.count() > 0 {
            self.tallies
                .count("endings", simulation.ending().map_or("none", |it| rules.endings.name(it)));
        }
        for reach in self.tallies.rumours.values().map(BTreeSet::len).collect::<Vec<_>>() {
            self.tallies.count("rumour_reach", &reach.to_string());
        }
        let figures = self.figures(world);
        let read = |((_, measure), counter): ((_, &Measure), &Counter)| match &measure.gauge {
            Gauge::Figure(name) => figures.get(*name).copied(),
            Gauge::State(gauge) => gauge.read(world),
            Gauge::Events(gauge) => Some(counter.total(gauge.last_days)),
        };
        let Tallies { bound_actions, named, stories, .. } = &self.tallies;
        let bound_actions =
            bound_actions.iter().filter(|((who, _), _)| !world.is(*who, TypeId::PLAYER));
        let known = cast(world, TypeId::CHARACTER)
            .filter_map(|who| simulation.mind(who))
            .flat_map(|mind| mind.actions());
        let needs_player = |id| {
            rules.actions[id]
                .roles()
                .any(|(_, of)| rules.lineage(of).any(|it| it == TypeId::PLAYER))
        };
        Run {
            seed: world.seed(),
            measures: rules.measures.iter().zip(&self.counters).map(read).collect(),
            tallies: named
                .iter()
                .map(|(group, it)| (group.to_string(), it.clone()))
                .chain(relations(world))
                .collect(),
            bound_actions: bound_actions
                .map(|(&(who, id), count)| {
                    ((world.key(who).into(), rules.actions.name(id).into()), *count)
                })
                .collect(),
            repertoire: known
                .filter(|&&id| !needs_player(id))
                .map(|&id| rules.actions.name(id).into())
                .collect(),
            stories: stories.clone(),
            fingerprint: self.tallies.fingerprint(),
            setbacks: self.setbacks.counts,
            series: self.series,
            figures,
        }
    }

    fn figures(&self, world: &World) -> BTreeMap<String, f64> {
        let (tallies, day) = (&self.tallies, world.rules().clock.ticks_per_day as f64);
        let figures = [
            ("days", Some(world.tick() as f64 / day)),
            ("survivors", Some(self.living as f64)),
            ("trades", Some(tallies.trades)),
            ("failed_plans", Some(tallies.failed_plans)),
            (
                "idle_share",
                ratio(self.lived.saturating_sub(tallies.busy) as f64, self.lived as f64),
            ),
            ("rumour_reach", mean(tallies.rumours.values().map(|hearers| hearers.len() as f64))),
            ("lies", Some(tallies.lies.len() as f64)),
            ("lies_exposed", ratio(tallies.exposed.len() as f64, tallies.lies.len() as f64)),
            ("arcs", Some(tallies.total("arcs"))),
            ("punctuality", self.punctuality.share()),
            ("quests_done", Some(tallies.total("quests_done"))),
        ];
        let figures =
            figures.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
        figures.chain(wealth(world)).collect()
    }
}
