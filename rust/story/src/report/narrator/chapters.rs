//! Lays passages out as paragraphs and chapters.

use rustc_hash::{FxHashMap, FxHashSet};

use super::annals::{Annals, importance};
use super::beat::{Beat, Passage};
use super::phrases::number;
use super::prose::Prose;
use super::scenes::Plot;
use crate::rules::{EngineLine, Tick, Topic};
use crate::world::{Event, EventId};

/// A chapter ends with the day on which it reaches this many sentences.
const CHAPTER_LENGTH: usize = 18;
/// Incidents share a paragraph until it has this many sentences.
const PARAGRAPH_LENGTH: usize = 5;
/// The most deeds that are totted up at the end.
const MOST_TALLIES: usize = 3;

/// Some days of a story.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chapter {
    /// Its days, after the title of its chief arc if it has one.
    pub heading: String,
    /// The day on which it begins.
    pub first_day: u64,
    /// The day on which the next begins, less one, or else the story's last.
    pub last_day: u64,
    /// There is at least one.
    pub paragraphs: Vec<Paragraph>,
}

/// Some sentences of a story.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Paragraph {
    /// No two in a story are the same.
    pub sentences: Vec<String>,
    /// The events that they rest on.
    pub events: Vec<EventId>,
}

impl Paragraph {
    /// The sentences, one after another.
    pub fn text(&self) -> String {
        self.sentences.join(" ")
    }

    fn add(&mut self, prose: &mut Prose, beats: &[Beat]) {
        for beat in beats {
            let Some(sentence) = prose.sentence(beat, self.sentences.is_empty()) else { continue };
            self.sentences.push(sentence);
            self.events.extend(&beat.events);
        }
        self.events.sort();
        self.events.dedup();
    }
}

pub(super) fn write(annals: &Annals, plot: &Plot, passages: Vec<Passage>) -> Vec<Chapter> {
    let (world, clock) = (annals.world, annals.world.rules().clock);
    let groups = group(annals, &passages);
    let end = clock.day(world.tick().saturating_sub(1).max(annals.since));
    let first_days: Vec<_> = (groups.iter().enumerate())
        .map(|(index, group)| {
            clock.day(if index == 0 { annals.since } else { start(annals, &group[0]) })
        })
        .collect();
    let (mut prose, mut titles) = (Prose::new(world), FxHashSet::default());
    let mut chapters = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        let days = [first_days[index], first_days.get(index + 1).map_or(end, |next| next - 1)];
        prose.set_time(group.first().filter(|_| days[0] == days[1]).map(|it| start(annals, it)));
        let mut paragraphs = paragraphs(annals, group, &mut prose);
        if index + 1 == groups.len() {
            let mut closing = Paragraph::default();
            closing.add(&mut prose, &tallies(annals, plot, &passages));
            paragraphs.push(closing);
        }
        paragraphs.retain(|paragraph| !paragraph.sentences.is_empty());
        if paragraphs.is_empty() {
            let sentences = vec![world.sentence(&EngineLine::StoryNothing.with([]))];
            paragraphs.push(Paragraph { sentences, events: Vec::new() });
        }
        let heading = heading(annals, group, days, &mut titles);
        chapters.push(Chapter { heading, first_day: days[0], last_day: days[1], paragraphs });
    }
    chapters
}

fn start(annals: &Annals, passage: &Passage) -> Tick {
    annals.get(passage.first).map_or(annals.since, |event| event.tick)
}

/// The passages of each chapter. A short last one joins the one before.
fn group<'a>(annals: &Annals, mut passages: &'a [Passage]) -> Vec<&'a [Passage]> {
    let day = |passage| annals.world.rules().clock.day(start(annals, passage));
    let mut left: usize = passages.iter().map(|passage| passage.beats.len()).sum();
    let (mut groups, mut count, mut length) = (Vec::new(), 0, 0);
    while let [passage, next, ..] = &passages[count..] {
        (count, length, left) =
            (count + 1, length + passage.beats.len(), left - passage.beats.len());
        if length >= CHAPTER_LENGTH && left >= CHAPTER_LENGTH / 2 && day(next) > day(passage) {
            groups.push(&passages[..count]);
            (passages, count, length) = (&passages[count..], 0, 0);
        }
    }
    groups.push(passages);
    groups
}

fn paragraphs(annals: &Annals, passages: &[Passage], prose: &mut Prose) -> Vec<Paragraph> {
    let (mut paragraphs, mut paragraph) = (Vec::new(), Paragraph::default());
    let is_slight = |passage: &Passage| passage.matter.is_none() || passage.beats.len() == 1;
    let mut before: Option<&Passage> = None;
    for passage in passages {
        let runs_on = before.is_some_and(|before| {
            let days = (start(annals, passage) - start(annals, before))
                / annals.world.rules().clock.ticks_per_day;
            let is_akin =
                (is_slight(before) && is_slight(passage)) || before.matter == passage.matter;
            is_akin && days < 3 && paragraph.sentences.len() < PARAGRAPH_LENGTH
        });
        if !runs_on {
            paragraphs.push(std::mem::take(&mut paragraph));
        }
        // A long passage breaks where something new happens.
        let halfway = passage.beats.len() / 2;
        let fresh_start =
            (halfway..passage.beats.len()).find(|&it| passage.beats[it].tick.is_some());
        let fresh_start = fresh_start.filter(|_| halfway >= PARAGRAPH_LENGTH);
        let (first, rest) = passage.beats.split_at(fresh_start.unwrap_or(passage.beats.len()));
        paragraph.add(prose, first);
        if !rest.is_empty() {
            paragraphs.push(std::mem::take(&mut paragraph));
            paragraph.add(prose, rest);
        }
        before = Some(passage);
    }
    paragraphs.push(paragraph);
    paragraphs
}

/// Tots up the deeds that came again and again, and were not all told.
fn tallies(annals: &Annals, plot: &Plot, told: &[Passage]) -> Vec<Beat> {
    let told: FxHashSet<_> = told.iter().map(|passage| passage.first).collect();
    let mut alike = FxHashMap::<_, Vec<&Event>>::default();
    for matter in &plot.matters {
        let deed = matter.deed.filter(|deed| deed.tick >= annals.since);
        alike
            .entry((matter.claim.news, matter.claim.actor, matter.claim.target))
            .or_default()
            .extend(deed);
    }
    let is_worth_it =
        |all: &Vec<&Event>| all.len() >= 3 && all.iter().any(|it| !told.contains(&it.id));
    let mut alike: Vec<_> = alike.into_values().filter(is_worth_it).collect();
    alike.sort_by_key(|all| (std::cmp::Reverse(all.len()), all[0].id));
    let tally = |all: &Vec<&Event>| {
        let what = annals.news_in(all[0])?.clause(annals.world).into();
        let count = number(all.len());
        Some(Beat::remark(EngineLine::StoryInAll.with([what, count]), all))
    };
    alike.iter().take(MOST_TALLIES).filter_map(tally).collect()
}

fn heading(
    annals: &Annals,
    passages: &[Passage],
    [first, last]: [u64; 2],
    titles: &mut FxHashSet<String>,
) -> String {
    let world = annals.world;
    let days = match first == last {
        true => EngineLine::StoryDay.with([number(first)]),
        false => EngineLine::StoryDays.with([number(first), number(last)]),
    };
    let mut arcs: Vec<_> =
        passages.iter().flat_map(|it| &it.arcs).filter_map(|&it| annals.get(it)).collect();
    arcs.sort_by_key(|arc| std::cmp::Reverse(importance(annals, arc)));
    let mut all = arcs.into_iter().filter_map(|arc| {
        let Topic::Arc(id) = arc.topic else { return None };
        let slots = [arc.actor.value(), arc.target.value()];
        Some(world.rules().arcs[id].title.fill(&world.truth(arc.actor), &slots))
    });
    match all.find(|title| titles.insert(world.sentence(title))) {
        Some(title) => world.sentence(&EngineLine::StoryHeading.with([title.into(), days.into()])),
        None => world.sentence(&days),
    }
}
