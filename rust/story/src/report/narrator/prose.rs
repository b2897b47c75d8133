//! Puts beats into sentences, says when they happened, and never uses a sentence twice.

use rustc_hash::{FxHashMap, FxHashSet};

use super::beat::{Beat, Lead};
use super::phrases::{can_be_led, number, subject};
use crate::rules::{Argument, EngineLine, LineId, ONE, Phrase, Tick, Value};
use crate::world::{Wording, World};

/// How many wordings of a sentence are tried.
const MOST_TRIES: u32 = 6;
/// The hour at which a reader's day begins, whatever the storyworld's does.
const DAWN: Value = 5 * ONE;

pub(super) struct Prose<'a> {
    world: &'a World,
    said: FxHashSet<String>,
    /// How often each line has been used, so that its variants take turns.
    turns: FxHashMap<LineId, u32>,
    /// When the last thing that was told happened.
    now: Option<Tick>,
    last: Option<Phrase>,
}

impl<'a> Prose<'a> {
    pub fn new(world: &'a World) -> Self {
        Self {
            world,
            said: FxHashSet::default(),
            turns: FxHashMap::default(),
            now: None,
            last: None,
        }
    }

    /// Tells what the reader takes the time to be. With nothing, the next sentence gives its day.
    pub fn set_time(&mut self, now: Option<Tick>) {
        (self.now, self.last) = (now, None);
    }

    /// Nothing if it cannot be said in a new way.
    pub fn sentence(&mut self, beat: &Beat, opens_paragraph: bool) -> Option<String> {
        let wording = self.wording_for(beat, opens_paragraph);
        for mut phrase in self.wordings(beat, opens_paragraph) {
            self.deal_variants(&mut phrase);
            for _ in 0..MOST_TRIES {
                let sentence = wording.clone().sentence(&phrase);
                if !sentence.trim().is_empty() && self.said.insert(sentence.clone()) {
                    (self.last, self.now) = (Some(beat.what.clone()), beat.tick.or(self.now));
                    return Some(sentence);
                }
                next_variants(&mut phrase);
            }
        }
        None
    }

    /// Lets "she" stand for one who opened the last sentence too, unless another is named first.
    fn wording_for(&self, beat: &Beat, opens_paragraph: bool) -> Wording<'a> {
        let (mut wording, rules) = (self.world.wording(), self.world.rules());
        let names_another = match &beat.lead {
            Some(Lead::Wanting(goal)) => !goal.arguments.is_empty(),
            lead => matches!(lead, Some(Lead::OnWord(_))),
        };
        if let Some((last, who)) = self.last.as_ref().zip(subject(rules, &beat.what))
            && subject(rules, last) == Some(who)
            && !(opens_paragraph || names_another || self.world.pronoun(who) == "they")
        {
            wording.words(last);
            wording.forget_all_but(&[who]);
        }
        wording
    }

    /// The best first. The other says more of the time, which may be enough to make them new.
    fn wordings(&self, beat: &Beat, opens_paragraph: bool) -> Vec<Phrase> {
        if !can_be_led(self.world.rules(), &beat.what) {
            return vec![beat.what.clone()];
        }
        let what = beat.lead.iter().fold(beat.what.clone(), |what, lead| lead.before(what));
        let Some(tick) = beat.tick else { return vec![what] };
        let is_same_day = self.days_on(tick) == Some(0);
        let other = if is_same_day { self.that_part_of_the_day(tick) } else { self.on_day(tick) };
        let times = [self.when(tick, opens_paragraph), Some(other)].into_iter();
        let at = |when: Phrase| EngineLine::StoryWhen.with([when.into(), what.clone().into()]);
        times.map(|when| when.map_or_else(|| what.clone(), at)).collect()
    }

    /// Has each line with variants take its next turn, unless the event has settled its variant.
    fn deal_variants(&mut self, phrase: &mut Phrase) {
        let turn = self.turns.entry(phrase.line).or_default();
        *turn += 1;
        if phrase.saying == 0 {
            phrase.saying = *turn;
        }
        inner_mut(phrase).for_each(|inner| self.deal_variants(inner));
    }

    /// Nothing if it goes without saying.
    fn when(&self, tick: Tick, opens_paragraph: bool) -> Option<Phrase> {
        use EngineLine::*;
        let part = self.part_of_day(tick);
        match (self.days_on(tick), self.now.map(|now| self.part_of_day(now))) {
            (Some(0), Some(before)) if opens_paragraph && before > part => {
                Some(StoryEarlier.with([]))
            }
            (Some(0), Some(before)) if opens_paragraph && before != part => {
                Some(self.that_part_of_the_day(tick))
            }
            (Some(0), _) if opens_paragraph && self.last.is_some() && Some(tick) > self.now => {
                Some(StorySoon.with([]))
            }
            (Some(0), _) if opens_paragraph && Some(tick) < self.now => {
                Some(StoryMeanwhile.with([]))
            }
            (Some(0), _) => None,
            (Some(1), _) => {
                let lines =
                    [StoryNextMorning, StoryNextAfternoon, StoryNextEvening, StoryNextNight];
                Some(lines[part].with([]))
            }
            _ => Some(self.on_day(tick)),
        }
    }

    fn on_day(&self, tick: Tick) -> Phrase {
        EngineLine::StoryOnDay.with([number(self.world.rules().clock.day(tick))])
    }

    fn that_part_of_the_day(&self, tick: Tick) -> Phrase {
        use EngineLine::*;
        [StoryThatMorning, StoryThatAfternoon, StoryThatEvening, StoryThatNight]
            [self.part_of_day(tick)]
        .with([])
    }

    /// How many dawns it is after the last thing that was told.
    fn days_on(&self, tick: Tick) -> Option<Value> {
        let clock = self.world.rules().clock;
        let day =
            |tick| (clock.hour(0) + clock.hours_since_start(tick) - DAWN).div_euclid(24 * ONE);
        Some(day(tick) - day(self.now?))
    }

    fn part_of_day(&self, tick: Tick) -> usize {
        match self.world.rules().clock.hour(tick) / ONE {
            5..12 => 0,
            12..17 => 1,
            17..22 => 2,
            _ => 3,
        }
    }
}

fn next_variants(phrase: &mut Phrase) {
    phrase.saying = phrase.saying.saturating_add(1);
    inner_mut(phrase).for_each(next_variants);
}

fn inner_mut(phrase: &mut Phrase) -> impl Iterator<Item = &mut Phrase> {
    phrase.arguments.iter_mut().filter_map(|argument| match argument {
        Argument::Phrase(inner) => Some(inner),
        _ => None,
    })
}
