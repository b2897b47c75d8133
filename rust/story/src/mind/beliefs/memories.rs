//! The accounts of past events that a character holds, and which of them it believes.

use serde::{Deserialize, Serialize};
use wagtongue_plan::Binary::Multiply;

use crate::rules::{EntityId, Fact, NewsId, ONE, Rules, Tick, Value};
use crate::world::{Claim, EventId, Source};

/// Below this, an account is idle talk.
pub(super) const CREDIBLE: Value = 150;
/// An account that is outweighed by this much was a lie, and not just a difference of opinion.
pub(super) const DAMNING: Value = 150;
/// The weight of a character's own certainty, which no amount of hearsay adds up to.
pub(super) const FIRST_HAND: Value = 2 * ONE;
/// Hearsay loses this part of its weight each day, down to half, so later word counts for more.
const STALENESS: Value = 50;

/// One witness's account of one event, as a character holds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Memory {
    /// What is said to have happened.
    pub claim: Claim,
    /// How the character came by it.
    pub source: Source,
    /// When it did.
    pub tick: Tick,
    /// How far it trusts this account alone, from 0 to 1 in thousandths.
    pub confidence: Value,
    /// How firmly it believes it, with all that it has heard for and against. Of the accounts that
    /// agree, only the strongest has any.
    pub credence: Value,
    /// How many tellings it has been through.
    pub hops: u8,
    /// How hard the character has been pressed over a lie about it.
    pub(crate) pressed: u8,
    /// The event through which it was learnt.
    pub cause: EventId,
    pub(crate) importance: Value,
    /// What believing it did to the character's opinions, to be undone if it proves false.
    pub(crate) effects: Vec<(Fact, Value)>,
}

impl Memory {
    /// Its importance is judged when it is taken in.
    pub(crate) fn new(claim: Claim, source: Source, tick: Tick, cause: EventId) -> Self {
        Self {
            claim,
            source,
            tick,
            confidence: ONE,
            credence: 0,
            hops: 0,
            pressed: 0,
            cause,
            importance: 0,
            effects: Vec::new(),
        }
    }

    /// How much it still matters. It is forgotten at zero.
    pub(crate) fn strength(&self, rules: &Rules, now: Tick) -> Value {
        self.importance.saturating_sub(
            Multiply
                .apply(rules.hearsay.fade, days(rules, now.saturating_sub(self.claim.until(now)))),
        )
    }

    pub(super) fn weight(&self, rules: &Rules, now: Tick) -> Value {
        match self.source {
            Source::MadeUp => 0,
            Source::Seen | Source::Inferred if self.confidence == ONE => FIRST_HAND,
            _ => {
                let lost = Multiply.apply(STALENESS, days(rules, now - self.tick)).min(ONE / 2);
                Multiply.apply(self.confidence, ONE - lost)
            }
        }
    }
}

fn days(rules: &Rules, ticks: Tick) -> Value {
    rules.clock.hours_since_start(ticks) / 24
}

/// What a character makes of all its accounts of one event.
#[derive(Default)]
pub(crate) struct Verdict {
    /// The position of each account that is believed, with its credence.
    pub believed: Vec<(usize, Value)>,
    /// The accounts that now look like lies, each with the one that shows it up.
    pub damned: Vec<[usize; 2]>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Memories(pub Vec<Memory>);

impl Memories {
    pub fn about(&self, event: EventId) -> impl Iterator<Item = &Memory> {
        self.0.iter().filter(move |memory| memory.claim.about == event)
    }

    /// Whether a claim would tell the character anything. The same story from a second witness
    /// does. One that has only come round again does not, nor one that it has no room for.
    pub fn has_use_for(&self, new: &Memory, rules: &Rules, now: Tick) -> bool {
        let claim = &new.claim;
        let makes_redundant = |old: &Memory| {
            let is_settled =
                old.claim.witness == claim.witness || old.weight(rules, now) == FIRST_HAND;
            let names_nobody = claim.actor == EntityId::NOBODY && old.claim.news == claim.news;
            let is_repeated = old.claim.agrees_with(claim)
                && is_settled
                && old.confidence >= new.confidence.min(CREDIBLE);
            (names_nobody || is_repeated) && !claim.adds_to(&old.claim)
        };
        let strength = new.strength(rules, now);
        let has_room = self.0.len() < rules.hearsay.memories
            || self.0.iter().any(|old| old.strength(rules, now) < strength);
        strength > 0 && has_room && !self.about(claim.about).any(makes_redundant)
    }

    /// A quick test for the commonest reason to have no use for a claim: it has come round again.
    pub fn has_on_good_authority(&self, claim: &Claim) -> bool {
        self.about(claim.about).any(|old| {
            old.claim.witness == claim.witness
                && old.confidence >= CREDIBLE
                && old.claim.agrees_with(claim)
                && !claim.adds_to(&old.claim)
        })
    }

    pub fn add(&mut self, new: Memory, rules: &Rules, now: Tick) {
        // Only word that was too weak to count is ever heard again from the same witness.
        self.0.retain(|old| {
            !(old.claim.agrees_with(&new.claim)
                && old.claim.witness == new.claim.witness
                && old.credence == 0)
        });
        if self.0.len() >= rules.hearsay.memories {
            let weakest = (0..self.0.len())
                .min_by_key(|&index| (self.0[index].strength(rules, now), self.0[index].credence));
            self.0.remove(weakest.unwrap_or(0));
        }
        // Doubling would leave a large cast with much room that it never fills.
        self.0.reserve_exact(if self.0.len() == self.0.capacity() { 2 } else { 0 });
        self.0.push(new);
    }

    /// An event is forgotten whole, so that a lie cannot outlive its exposure.
    pub fn fade(&mut self, rules: &Rules, now: Tick) {
        if self.0.iter().any(|memory| memory.strength(rules, now) <= 0) {
            let vivid: Vec<_> = self
                .0
                .iter()
                .filter(|memory| memory.strength(rules, now) > 0)
                .map(|memory| memory.claim.about)
                .collect();
            self.0.retain(|memory| vivid.contains(&memory.claim.about));
        }
    }

    /// Weighs the rival accounts of an event, and any word that one of their witnesses lied.
    pub fn weigh(&self, event: EventId, rules: &Rules, now: Tick) -> Verdict {
        let scales = Scales { memories: &self.0, rules, now };
        let claim = |index: usize| &self.0[index].claim;
        let held = (0..self.0.len())
            .filter(|&index| claim(index).about == event && self.0[index].source != Source::MadeUp);
        let (charges, stories): (Vec<_>, Vec<_>) =
            held.partition(|&index| claim(index).news == NewsId::LIE);
        let (mut named, nameless): (Vec<_>, Vec<_>) =
            stories.iter().partition(|&&index| claim(index).actor != EntityId::NOBODY);

        let mut verdict = Verdict::default();
        for (charge, support) in scales.sides(&charges) {
            let Claim { actor: liar, target: blamed, version, .. } = *claim(charge);
            let is_disputed =
                |&story: &usize| (claim(story).actor, claim(story).version) == (blamed, version);
            let mut disputed = stories.iter().copied().filter(is_disputed);
            if support >= CREDIBLE
                && disputed.all(|story| support > scales.support(story, &stories))
            {
                verdict.believed.push((charge, support.min(ONE)));
                named.retain(|story| claim(*story).witness != liar || !is_disputed(story));
            }
        }
        let best = |among: &[usize]| {
            scales
                .sides(among)
                .filter(|(_, support)| *support >= CREDIBLE)
                .max_by_key(|&(index, support)| (support, index))
        };
        let Some((winner, support)) = best(&named).or_else(|| best(&nameless)) else {
            return verdict;
        };
        verdict.believed.push((winner, support.min(ONE)));
        let is_damned = |&&story: &&usize| {
            claim(story).is_rival_of(claim(winner))
                && scales.support(story, &named) + DAMNING <= support
        };
        let is_named = claim(winner).actor != EntityId::NOBODY;
        verdict.damned = named
            .iter()
            .filter(|story| is_named && is_damned(story))
            .map(|&story| [story, winner])
            .collect();
        verdict
    }
}

/// Each further witness removes its share of the doubt that is left.
pub(super) fn joint_weight(so_far: Value, weight: Value) -> Value {
    match so_far.max(weight) {
        FIRST_HAND => FIRST_HAND,
        _ => so_far + Multiply.apply(ONE - so_far, weight),
    }
}

struct Scales<'a> {
    memories: &'a [Memory],
    rules: &'a Rules,
    now: Tick,
}

impl Scales<'_> {
    fn agreeing(&self, index: usize, among: &[usize]) -> impl Iterator<Item = (Value, usize)> {
        let agrees = move |other: &&usize| {
            self.memories[**other].claim.agrees_with(&self.memories[index].claim)
        };
        among
            .iter()
            .filter(agrees)
            .map(|&other| (self.memories[other].weight(self.rules, self.now), other))
    }

    /// The joint weight of the witnesses who agree with an account.
    fn support(&self, index: usize, among: &[usize]) -> Value {
        self.agreeing(index, among).map(|(weight, _)| weight).fold(0, joint_weight)
    }

    /// The strongest account of each side, with the support for that side.
    fn sides<'s>(&'s self, among: &'s [usize]) -> impl Iterator<Item = (usize, Value)> + 's {
        let leads = move |&index: &usize| {
            self.agreeing(index, among).max().is_some_and(|(_, best)| best == index)
        };
        among.iter().copied().filter(leads).map(move |index| (index, self.support(index, among)))
    }
}
