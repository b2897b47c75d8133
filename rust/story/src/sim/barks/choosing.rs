//! Which bark a character says, of those that it could.

use std::cmp::Reverse;

use super::occasions::{self, Occasion};
use crate::mind::Casting;
use crate::rules::{
    Argument, BarkRule, Barks, EntityId, ONE, Part, Phrase, Prompt, Speaker, Tick, TypeId, Value,
};
use crate::sim::notice::Bark;
use crate::sim::story::Story;
use crate::world::{Stream, World};

/// The keys under which a character's latest bark of any sort, and on an event, are noted.
const ANY: &str = "barks";
const ON_EVENT: &str = "barks.on_event";

/// The slot of `culprit`.
const CULPRIT: usize = 4;

/// Its own, so that no bark draws on a stream that the story uses.
fn stream(world: &World, who: EntityId) -> Stream {
    world.stream(world.key(who), &format!("bark/{}", world.tick()))
}

fn is_within(world: &World, who: EntityId, key: &str, ticks: Tick) -> bool {
    world.last_said(who, key).is_some_and(|(_, then)| world.tick().saturating_sub(then) < ticks)
}

pub(super) fn has_been_silent(world: &World, who: EntityId) -> bool {
    let silence = world.rules().barks.silence;
    match world.last_said(who, ANY) {
        Some(_) => !is_within(world, who, ANY, silence),
        // Otherwise everyone would speak as the story opens.
        None => {
            world.tick()
                >= world.stream(world.key(who), "bark").between(0, silence as Value) as Tick
        }
    }
}

pub(super) fn note_said(world: &mut World, speaker: EntityId, rule: &BarkRule) {
    let on_event = rule.prompt.event_kind().map(|_| ON_EVENT);
    for key in [&rule.key, ANY].into_iter().chain(on_event) {
        world.note_said(speaker, key.into());
    }
}

/// The occasions are all one speaker's.
pub(super) fn best<'r>(
    story: &Story,
    barks: &'r Barks,
    occasions: &[Occasion],
) -> Option<(Bark, &'r BarkRule)> {
    let (world, speaker) = (&story.world, occasions.first()?.speaker);
    let must_pause = is_within(world, speaker, ON_EVENT, barks.pause);
    let mut candidates = Vec::new();
    for occasion in occasions {
        let is_too_soon = must_pause && occasion.prompt.event_kind().is_some();
        for (index, rule) in barks.all.iter() {
            if occasion.answers(&rule.prompt, &rule.to) && (rule.priority > 0 || !is_too_soon) {
                candidates.push((0, (barks.all.name(index), rule, occasion)));
            }
        }
    }
    candidates.first()?;
    let chance = &mut stream(world, speaker);
    chance.rank(&mut candidates);
    candidates.retain(|(_, (_, rule, _))| !is_within(world, speaker, &rule.key, rule.rest));
    candidates.sort_by_cached_key(|(_, (_, rule, _))| {
        let latest = world.last_said(speaker, &rule.key).map(|(_, tick)| tick);
        (Reverse((rule.priority, rule.prompt != Prompt::Silence, rule.specificity)), latest)
    });
    candidates.into_iter().find_map(|(_, (name, rule, occasion))| {
        let (phrase, odds) = phrase_for(story, rule, occasion).ok()?;
        let (listener, cause) = (occasion.listener, occasion.cause());
        let bark = || Bark {
            speaker,
            listener,
            name: name.to_owned(),
            on: rule.prompt.name(),
            tick: world.tick(),
            phrase,
            cause,
        };
        chance.chance(odds).then(|| (bark(), rule))
    })
}

/// The words and their chance, or why a bark cannot be said.
fn phrase_for(
    story: &Story,
    rule: &BarkRule,
    occasion: &Occasion,
) -> Result<(Phrase, Value), &'static str> {
    let (world, speaker) = (&story.world, occasion.speaker);
    let mind = story.minds.get(speaker).filter(|_| suits(world, speaker, rule));
    let view = mind.ok_or(NOT_ITS_TYPE)?.view(world.public());
    let start = occasion.slots(world.rules(), &rule.event_roles);
    let casts = Casting::new(view).casts_when(&rule.when, &rule.roles, &start);
    let mut slots = casts.into_iter().next().ok_or("its conditions do not hold")?;
    rested(story, speaker, occasion.doer(), rule)?;
    let odds = rule.chance.as_ref().map_or(ONE, |chance| chance.value(&view, &slots));
    if occasion.event.as_ref().is_some_and(|it| it.claim.is_some() && it.kind.is_about_news()) {
        slots[CULPRIT] =
            EntityId::from_value(slots[CULPRIT]).some().unwrap_or(EntityId::SOMEONE).value();
    }
    let what = occasion.what(story).map_or(Argument::Words(String::new()), Argument::from);
    let phrase = rule.says.fill_about(&view, &slots, &what);
    if occasion.listener == EntityId::NOBODY
        && Part::always_name(world.rules().line_parts(phrase.line), "listener")
    {
        return Err("it names the listener, and there is none");
    }
    let is_spent = world.rules().line_varies(phrase.line) && {
        let times = world.last_said(speaker, world.rules().line_key(&phrase)).map_or(0, |it| it.0);
        let next = Phrase { saying: times.saturating_add(1), ..phrase.clone() };
        world.speech(&next, speaker, occasion.listener).is_empty()
    };
    if is_spent { Err("its variants are used up") } else { Ok((phrase, odds)) }
}

const NOT_ITS_TYPE: &str = "it is for other types";

fn suits(world: &World, speaker: EntityId, rule: &BarkRule) -> bool {
    rule.by.iter().any(|&of| world.is(speaker, of))
}

/// Nobody repeats what they, or anyone near them or the `doer`, has lately said.
fn rested(
    story: &Story,
    speaker: EntityId,
    doer: Option<EntityId>,
    rule: &BarkRule,
) -> Result<(), &'static str> {
    let (world, key) = (&story.world, &rule.key);
    if is_within(world, speaker, key, rule.rest) {
        return Err("it was said too lately");
    }
    let mut company =
        [speaker].into_iter().chain(doer).flat_map(|it| world.in_range(it, TypeId::CHARACTER));
    match company.any(|other| is_within(world, other, key, rule.rest)) {
        true => Err("someone near said it too lately"),
        false => Ok(()),
    }
}

/// How one bark stands with one character, for a debugger.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BarkStanding {
    /// The bark's name.
    pub name: String,
    /// What sets it off, such as `told (target)`.
    pub prompt: String,
    /// How many conditions it has.
    pub specificity: usize,
    /// How often the character has said it.
    pub times: u32,
    /// When it last did.
    pub latest: Option<Tick>,
    /// Why it would not be said now, as far as that can be known before its event.
    pub obstacle: Option<&'static str>,
}

/// Every bark, in the storyworld's order.
pub fn standings(story: &Story, who: EntityId) -> Vec<BarkStanding> {
    let (world, barks) = (&story.world, &story.rules().barks.all);
    let listener = occasions::nearest_in_sight(story, who);
    let standing = |(index, rule): (usize, &BarkRule)| {
        let name = barks.name(index);
        let obstacle = match &rule.prompt {
            _ if !suits(world, who, rule) => Some(NOT_ITS_TYPE),
            Prompt::Event(..) | Prompt::Starting => rested(story, who, None, rule).err(),
            plain => phrase_for(story, rule, &Occasion::plain(who, listener, plain.clone())).err(),
        };
        let prompt = match &rule.prompt {
            Prompt::Cue(cue) => format!("cue {cue}"),
            Prompt::Event(on, Speaker::Target) => format!("{} (target)", on.name()),
            Prompt::Event(on, Speaker::Onlooker) => format!("{} (onlooker)", on.name()),
            other => other.name().to_owned(),
        };
        let said = world.last_said(who, &rule.key);
        let (times, latest) = (said.map_or(0, |it| it.0), said.map(|it| it.1));
        BarkStanding {
            name: name.to_owned(),
            prompt,
            specificity: rule.specificity,
            times,
            latest,
            obstacle,
        }
    };
    barks.iter().map(standing).collect()
}
