//! What a player, or a script, can say of an event: pass it on, lie about it, or accuse someone.

use super::telling::say;
use crate::mind::{Memory, Telling};
use crate::rules::{Detail, EngineLine, EntityId, EventKind, NewsId, Topic};
use crate::sim::arguments::{character, check_pair, living, not_a_character};
use crate::sim::notice::Rejected;
use crate::sim::story::Story;
use crate::world::{Causes, Claim, Event, EventId, Source};

/// Something to say. It is a lie unless the teller holds an account that says the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Allegation {
    /// That someone did an action which the teller has heard of. Nobody stands for "someone".
    Blame(EventId, EntityId),
    /// That someone lied about an event.
    Liar(EventId, EntityId),
    /// That something happened which did not: the name of the news, the culprit and the victim.
    Invention(String, EntityId, EntityId),
}

impl Memory {
    /// What to allege, to pass this on as it is.
    pub fn allegation(&self) -> Allegation {
        self.claim.allegation()
    }
}

impl Claim {
    /// What to allege, to pass this on as it is.
    pub fn allegation(&self) -> Allegation {
        let Claim { about, news, actor, .. } = *self;
        if news == NewsId::LIE {
            Allegation::Liar(about, actor)
        } else {
            Allegation::Blame(about, actor)
        }
    }
}

pub fn tell(
    story: &mut Story,
    teller: EntityId,
    listener: EntityId,
    allegation: &Allegation,
) -> Result<bool, Rejected> {
    check_pair(story, teller, listener)?;
    let telling = telling_of(story, teller, allegation)?;
    let event = say(story, teller, listener, telling, None);
    Ok(event
        .claim
        .is_some_and(|claim| story.minds.get(listener).is_some_and(|mind| mind.believes(&claim))))
}

/// To name the wrong culprit is a lie only for one who believes that it was another: by its own eyes,
/// or on a word against which it has concluded nothing.
pub fn accuse(
    story: &mut Story,
    accuser: EntityId,
    allegation: &Allegation,
) -> Result<Vec<EntityId>, Rejected> {
    let mut telling = telling_of(story, accuser, allegation)?;
    let accused = telling.claim.actor;
    let conclusions = story.conclusions.of(accuser).iter().filter(|it| it.roles.contains(&accused));
    let mut grounds: Causes = conclusions.map(|it| it.event).collect();
    let says_otherwise = |it: &Memory| {
        let is_trusted =
            it.source == Source::Seen || grounds.is_empty() && it.source != Source::Inferred;
        it.credence > 0 && is_trusted && it.claim.contradicts(&telling.claim, story.world.public())
    };
    let is_against_belief = living(story, accuser)?.memories().iter().any(says_otherwise);
    if matches!(allegation, Allegation::Blame(..)) && telling.claim.lie().is_none() {
        telling.is_lie &= is_against_belief && accused != telling.claim.real_actor;
    }
    grounds.extend(telling.basis);
    check_pair(story, accuser, accused)?;
    let what = telling.claim.phrase(&story.world.truth(accuser), accuser);
    let phrase = EngineLine::Accused.with([accuser.into(), accused.into(), what.into()]);
    let event =
        Event::new(EventKind::Accused, Topic::News(telling.claim.news), [accuser, accused], phrase);
    let prompt = Some(story.happen(event.because(grounds)));
    let mut hearers = story.senses.onlookers(&story.world, accuser);
    for &hearer in &hearers {
        // All hear the same lie, which gets its number at the first telling.
        telling.claim =
            say(story, accuser, hearer, telling.clone(), prompt).claim.unwrap_or(telling.claim);
    }
    hearers.retain(|&hearer| {
        hearer != accused
            && story.minds.get(hearer).is_some_and(|mind| mind.believes(&telling.claim))
    });
    Ok(hearers)
}

fn telling_of(
    story: &Story,
    teller: EntityId,
    allegation: &Allegation,
) -> Result<Telling, Rejected> {
    let memories = living(story, teller)?.accounts();
    let (about, actor, is_charge) = match *allegation {
        Allegation::Blame(about, actor) => (about, actor, false),
        Allegation::Liar(about, actor) => (about, actor, true),
        Allegation::Invention(ref name, actor, target) => {
            return invention(story, teller, name, [actor, target]);
        }
    };
    let is_a_guise = || memories.about(about).any(|it| it.claim.actor == actor);
    if actor != EntityId::NOBODY && !story.world.is_or_was_character(actor) && !is_a_guise() {
        return Err(not_a_character(&story.world, actor));
    }
    let held =
        || memories.about(about).filter(|memory| (memory.claim.news == NewsId::LIE) == is_charge);
    let same = held()
        .filter(|memory| memory.claim.actor == actor)
        .max_by_key(|memory| (memory.credence, memory.confidence));
    let basis = held()
        .max_by_key(|it| (memories.accepts(it), it.claim.known_roles(), it.credence))
        .filter(|_| !is_charge);
    match (same, basis) {
        (Some(memory), _) => Ok(Telling::of(memory)),
        (None, Some(basis)) => {
            let claim = basis.claim.with(&Detail::Actor, actor.value(), &story.world.truth(teller));
            Ok(Telling::lie(claim, teller, Some(basis.cause)))
        }
        (None, None) => Err(Rejected::NotNow(format!(
            "`{}` knows nothing of the kind",
            story.world.key(teller)
        ))),
    }
}

/// The same invention told again is the same lie.
fn invention(
    story: &Story,
    teller: EntityId,
    name: &str,
    parties: [EntityId; 2],
) -> Result<Telling, Rejected> {
    let news = story.rules().news.lookup("news", name)?;
    if news == NewsId::LIE {
        return Err("a lie cannot be invented, only found out".to_owned().into());
    }
    if parties[0] == parties[1] {
        return Err("the culprit and the victim cannot be the same".to_owned().into());
    }
    character(story, parties[0])?;
    let is_same = |memory: &&Memory| {
        memory.source == Source::MadeUp
            && (memory.claim.news, [memory.claim.actor, memory.claim.target]) == (news, parties)
    };
    let earlier = living(story, teller)?.memories().iter().find(is_same);
    Ok(earlier.map_or_else(
        || Telling::lie(Claim::invented(&story.world.truth(teller), news, parties), teller, None),
        Telling::of,
    ))
}
