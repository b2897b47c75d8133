//! Who has something to remark on, and what they know of it.

use crate::rules::{
    Argument, EntityId, EventKind, Phrase, Prompt, Rules, Slots, Speaker, Topic, TypeId,
};
use crate::sim::notice::Notice;
use crate::sim::step::Step;
use crate::sim::story::Story;
use crate::world::{Event, EventId, Source};

/// Of a crowd, only so many of the nearest may remark on one event.
const MOST_ONLOOKERS: usize = 16;

/// A chance for one character to speak.
pub(super) struct Occasion {
    pub speaker: EntityId,
    /// For silence it is found only if the speaker is ready, since that takes a look around.
    pub listener: EntityId,
    pub prompt: Prompt,
    pub event: Option<Event>,
}

impl Occasion {
    pub fn plain(speaker: EntityId, listener: EntityId, prompt: Prompt) -> Self {
        Self { speaker, listener, prompt, event: None }
    }

    pub fn answers(&self, prompt: &Prompt, to: &[Topic]) -> bool {
        self.prompt.answers(prompt)
            && (to.is_empty() || self.event.as_ref().is_some_and(|it| to.contains(&it.topic)))
    }

    pub fn slots(&self, rules: &Rules, roles: &[String]) -> Slots {
        let parties = self.event.iter().flat_map(|event| [event.actor, event.target]);
        let claim = self.event.as_ref().and_then(|event| event.claim.as_ref());
        let is_about_news = self.event.as_ref().is_some_and(|it| it.kind.is_about_news());
        let of_claim = claim.map(|it| [it.actor, it.target, it.witness]).unwrap_or_default();
        let all = [self.speaker, self.listener].into_iter().chain(parties);
        let filler = |name: &String| match claim.filter(|_| is_about_news) {
            Some(claim) => claim.roles(rules).find(|(it, _)| it == name).map(|(_, id)| id),
            None => self.event.as_ref().map(|event| event.role_named(name, rules)),
        };
        all.chain(of_claim.into_iter().filter(|_| is_about_news))
            .chain(roles.iter().map(|name| filler(name).unwrap_or_default()))
            .map(EntityId::value)
            .collect()
    }

    /// The news, action, goal or quest that its event is about.
    pub fn what(&self, story: &Story) -> Option<Phrase> {
        let (event, truth) = (self.event.as_ref()?, story.world.truth(self.speaker));
        if let Some(claim) = &event.claim {
            return Some(claim.phrase(&truth, self.speaker));
        }
        if let Some(bound_action) = &event.bound_action {
            return Some(bound_action.label(&truth));
        }
        event.phrase.arguments.iter().find_map(|argument| match argument {
            Argument::Phrase(inner) => Some(inner.clone()),
            _ => None,
        })
    }

    /// Whose deed the speaker saw. Those who see it from either side may be out of each other's sight.
    pub fn doer(&self) -> Option<EntityId> {
        let event = self.event.as_ref()?;
        match (&self.prompt, &event.claim) {
            (Prompt::Event(EventKind::Saw, _), Some(claim)) => claim.actor.some(),
            (Prompt::Event(_, Speaker::Onlooker), _) => Some(event.actor),
            _ => None,
        }
    }

    pub fn cause(&self) -> Option<EventId> {
        self.event.as_ref().map(|event| event.id).filter(|id| *id != EventId::NONE)
    }
}

pub(super) fn of(story: &Story, notice: &Notice) -> Vec<Occasion> {
    let mut occasions = match notice {
        Notice::Happened(event) => of_event(story, event),
        Notice::StepBegan(step) => {
            of_start(story, step).into_iter().chain(of_silence(story, step.id.actor)).collect()
        }
        _ => return Vec::new(),
    };
    // What a player says is for the player to choose.
    occasions.retain(|it| {
        story.world.is_alive(it.speaker) && !story.world.is(it.speaker, TypeId::PLAYER)
    });
    occasions
}

/// Its event is the one that the step would make, and is never recorded.
fn of_start(story: &Story, step: &Step) -> Option<Occasion> {
    let (action, speaker) = (&step.bound_action, step.id.actor);
    let topic = Topic::Action(action.action);
    story.rules().barks.heeds(&Prompt::Starting, topic).then_some(())?;
    let target = action.target(story.rules());
    let event = Event::new(EventKind::Did, topic, [speaker, target], step.label.clone());
    let event = Some(Event { bound_action: Some(action.clone()), ..event });
    let listener =
        Some(target).filter(|&it| it != speaker && story.minds.has(it)).unwrap_or_default();
    Some(Occasion { speaker, listener, prompt: Prompt::Starting, event })
}

pub(super) fn of_silence(story: &Story, who: EntityId) -> Option<Occasion> {
    let has_such = story.rules().barks.heeds(&Prompt::Silence, Topic::None);
    (has_such && super::choosing::has_been_silent(&story.world, who))
        .then(|| Occasion::plain(who, nearest_in_sight(story, who), Prompt::Silence))
}

pub(super) fn nearest_in_sight(story: &Story, who: EntityId) -> EntityId {
    let world = &story.world;
    let others = world.in_range(who, TypeId::CHARACTER).into_iter();
    let seen = others
        .filter(|&it| it != who && world.is_alive(it) && story.senses.can_see(world, who, it));
    seen.min_by_key(|&it| world.position(who).distance(world.position(it))).unwrap_or_default()
}

fn of_event(story: &Story, event: &Event) -> Vec<Occasion> {
    let (world, rules) = (&story.world, story.rules());
    let mut occasions = Vec::new();
    for part in [Speaker::Actor, Speaker::Target, Speaker::Onlooker] {
        let prompt = Prompt::Event(event.kind, part);
        if !rules.barks.heeds(&prompt, event.topic) {
            continue;
        }
        let other = |id| {
            Some(id).filter(|&id| {
                event.kind.is_face_to_face() && world.is_alive(id) && story.minds.has(id)
            })
        };
        let (speakers, listener) = match part {
            Speaker::Actor => (vec![event.actor], other(event.target)),
            Speaker::Target => (vec![event.target], other(event.actor)),
            Speaker::Onlooker => (onlookers(story, event), None),
        };
        let knows = |&who: &EntityId| {
            story.minds.has(who) && (who == event.actor || knows_of(story, who, event))
        };
        occasions.extend(speakers.into_iter().filter(knows).map(|speaker| Occasion {
            speaker,
            listener: listener.filter(|&it| it != speaker).unwrap_or_default(),
            prompt: prompt.clone(),
            event: Some(event.clone()),
        }));
    }
    occasions
}

fn onlookers(story: &Story, event: &Event) -> Vec<EntityId> {
    let (world, at) = (&story.world, story.world.position(event.actor));
    let mut onlookers = story.senses.onlookers(world, event.actor);
    onlookers.retain(|&who| who != event.target);
    onlookers.sort_by_key(|&who| at.distance(world.position(who)));
    onlookers.truncate(MOST_ONLOOKERS);
    onlookers
}

/// A newsworthy deed may go unnoticed, and then a remark would give its doer away.
fn knows_of(story: &Story, who: EntityId, event: &Event) -> bool {
    let is_deed = matches!(event.kind, EventKind::Did | EventKind::Died);
    if !is_deed || !story.rules().may_be_news(event.kind, event.topic) {
        return event.kind != EventKind::Accused
            || story.senses.can_see(&story.world, who, event.actor);
    }
    let doer = if event.kind == EventKind::Died { event.target } else { event.actor };
    story.minds.get(who).is_some_and(|mind| {
        mind.accounts()
            .about(event.id)
            .any(|it| it.claim.actor == doer && it.source == Source::Seen)
    })
}
