//! Chooses what is told: the weightiest passages, up to a length that grows with the days.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::annals::{Annals, NOTABLE};
use super::beat::Passage;
use super::incidents::{self, UNIQUE, UNUSUAL};
use super::scenes::Plot;
use super::{loose_ends, matters};
use crate::rules::{Topic, Value};

/// A story with fewer sentences than this has room for lesser things.
const BARE: usize = 8;
/// How often one sort of detail is told.
const MOST_OF_A_DETAIL: usize = 4;
const DETAILS_A_PASSAGE: usize = 2;

/// In sentences, so that every language tells the same story.
#[derive(Default)]
struct Length {
    in_all: usize,
    of_matters: usize,
}

/// In the order that they happened.
pub(super) fn choose(annals: &Annals, plot: &Plot, has_ended: bool) -> Vec<Passage> {
    let scenes = plot.scenes.iter().filter_map(|scene| matters::passage(annals, plot, scene));
    let mut all: Vec<_> = scenes.chain(incidents::passages(annals, plot, has_ended)).collect();
    discount_repeats(plot, &mut all);
    all.sort_by_key(|passage| (Reverse(passage.weight), passage.first));

    let (most, enough) = (30 + 4 * annals.days(), 24 + annals.days());
    let (mut chosen, mut length) = (Vec::new(), Length::default());
    for passage in all {
        // Where there is news to follow, an incident must be rare over a long time to be more than noise.
        let stands_out =
            passage.matter.is_some() || (passage.weight == UNIQUE && annals.days() >= 10);
        let room = match passage.weight {
            NOTABLE.. => most,
            _ if has_ended => enough,
            UNUSUAL.. if stands_out || length.of_matters < BARE => enough,
            _ if length.of_matters == 0 => BARE + BARE / 2,
            _ => 0,
        };
        let needed = passage.beats.iter().filter(|beat| beat.detail.is_none()).count();
        let sentences = needed + (passage.beats.len() - needed).min(DETAILS_A_PASSAGE);
        if length.in_all + sentences <= room || chosen.is_empty() {
            length.in_all += sentences;
            length.of_matters += if passage.matter.is_some() { sentences } else { 0 };
            chosen.push(passage);
        }
    }
    chosen.sort_by_key(|passage| passage.first);
    thin_details(&mut chosen);
    incidents::add_aims(annals, &mut chosen);
    loose_ends::add(annals, plot, &mut chosen);
    chosen
}

/// The same deed between the same people is less of a story each time.
fn discount_repeats(plot: &Plot, passages: &mut [Passage]) {
    let mut times = FxHashMap::<_, Value>::default();
    for passage in passages {
        let Some(matter) = passage.matter.map(|index| &plot.matters[index]) else { continue };
        if matter.claim.about == passage.first {
            let claim = matter.claim;
            let before = times.entry((claim.news, claim.actor, claim.target)).or_default();
            passage.weight = passage.weight / (4 + *before) * 4;
            *before += 1;
        }
    }
}

/// Each passage keeps the sorts of detail that have been told the least.
fn thin_details(passages: &mut [Passage]) {
    let mut times = FxHashMap::<Topic, usize>::default();
    for passage in passages {
        let mut kept = Vec::new();
        for _ in 0..DETAILS_A_PASSAGE {
            let told = |sort: &Topic| times.get(sort).copied().unwrap_or(0);
            let sorts = passage.beats.iter().filter_map(|beat| beat.detail);
            let sorts = sorts.filter(|sort| !kept.contains(sort) && told(sort) < MOST_OF_A_DETAIL);
            kept.extend(sorts.min_by_key(told));
        }
        kept.iter().for_each(|sort| *times.entry(*sort).or_default() += 1);
        passage.beats.retain(|beat| {
            let place = kept.iter().position(|sort| Some(*sort) == beat.detail);
            beat.detail.is_none() || place.map(|place| kept.swap_remove(place)).is_some()
        });
    }
}
