//! What a player, or a script, can do with rumours: ask, pass on, lie and accuse.

use super::gossip::MOST_STORIES;
use super::{Rejected, Simulation};
use crate::mind::{Memory, Occasion, Telling};
use crate::rules::{EngineLine, EntityId, EventKind, NewsId, Phrase, Topic, TypeId};
use crate::world::{Claim, Event, EventId, Source};

/// What a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Whatever is new.
    News,
    /// What someone has done or suffered, and where they are.
    Person(EntityId),
    /// One event.
    Event(EventId),
}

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

impl Simulation {
    /// Has one character question another, and gives the answers as the asker hears them. Plain
    /// news is only what the asker has not heard. A pointed question is answered regardless.
    pub fn ask(
        &mut self,
        who: EntityId,
        asker: EntityId,
        question: Question,
        rude: bool,
    ) -> Result<Vec<(Phrase, Option<Claim>)>, Rejected> {
        self.check_pair(who, asker)?;
        let mut occasion = Occasion { listener: asker, asked: true, rude, ..Occasion::default() };
        match question {
            Question::News => {}
            Question::Person(person) => occasion.concerning = Some(person),
            Question::Event(event) => occasion.about = Some(event),
        }
        let line = if rude { EngineLine::AskedRudely } else { EngineLine::Asked };
        let kind = if rude { EventKind::Demanded } else { EventKind::Asked };
        let prompt = Some(
            self.happen(
                Event::new(kind, Topic::None, [asker, who], line.with([asker.into(), who.into()]))
                    .quietly(),
            ),
        );
        let told = match question {
            Question::News => self.recount(who, &occasion, 1, prompt),
            _ => {
                let tellings = self
                    .living(who)?
                    .mind
                    .tellings(&self.world, &occasion)
                    .into_iter()
                    .take(MOST_STORIES);
                tellings.map(|telling| self.say(who, asker, telling, prompt)).collect()
            }
        };
        let spoken = |claim: Claim| (self.spoken(who, &claim), Some(claim));
        let mut answers: Vec<_> = told.iter().filter_map(|event| event.claim).map(spoken).collect();
        if let Some(person) = occasion.concerning
            && let Some((_, place)) = self.tell_whereabouts(who, asker, person)
        {
            answers.push((EngineLine::SaysWhere.with([person.into(), place.into()]), None));
        }
        self.settle(None);
        Ok(answers)
    }

    /// A claim in the words of one who tells it. A lie sounds just like the truth.
    pub(super) fn spoken(&self, teller: EntityId, claim: &Claim) -> Phrase {
        let what = claim.phrase(&self.world.truth(teller), teller).into();
        if claim.witness == teller {
            EngineLine::SaysOwn.with([what])
        } else {
            EngineLine::SaysHeard.with([what, claim.witness.into()])
        }
    }

    /// Has one character tell another something. Returns whether the listener now believes it.
    pub fn tell(
        &mut self,
        teller: EntityId,
        listener: EntityId,
        allegation: &Allegation,
    ) -> Result<bool, Rejected> {
        self.check_pair(teller, listener)?;
        let telling = self.telling_of(teller, allegation)?;
        let event = self.say(teller, listener, telling, None);
        Ok(event.claim.is_some_and(|claim| self.believes(listener, &claim)))
    }

    /// Has one character accuse another aloud, before all who can see the accuser. Returns those
    /// who now believe it.
    pub fn accuse(
        &mut self,
        accuser: EntityId,
        allegation: &Allegation,
    ) -> Result<Vec<EntityId>, Rejected> {
        let mut telling = self.telling_of(accuser, allegation)?;
        let accused = telling.claim.actor;
        self.check_pair(accuser, accused)?;
        let what = telling.claim.phrase(&self.world.truth(accuser), accuser);
        let phrase = EngineLine::Accused.with([accuser.into(), accused.into(), what.into()]);
        let event = Event::new(
            EventKind::Accused,
            Topic::News(telling.claim.news),
            [accuser, accused],
            phrase,
        );
        let prompt = Some(self.happen(event.because(telling.basis)));
        let mut hearers = self.onlookers(accuser);
        for &hearer in &hearers {
            // All hear the same lie, which gets its number at the first telling.
            telling.claim =
                self.say(accuser, hearer, telling.clone(), prompt).claim.unwrap_or(telling.claim);
        }
        hearers.retain(|&hearer| hearer != accused && self.believes(hearer, &telling.claim));
        Ok(hearers)
    }

    pub(super) fn believes(&self, who: EntityId, claim: &Claim) -> bool {
        let agrees = |memory: &Memory| memory.credence > 0 && memory.claim.agrees_with(claim);
        self.mind(who).is_some_and(|mind| mind.memories().iter().any(agrees))
    }

    fn telling_of(&self, teller: EntityId, allegation: &Allegation) -> Result<Telling, Rejected> {
        let memories = &self.living(teller)?.mind.memories;
        let (about, actor, is_charge) = match *allegation {
            Allegation::Blame(about, actor) => (about, actor, false),
            Allegation::Liar(about, actor) => (about, actor, true),
            Allegation::Invention(ref name, actor, target) => {
                return self.invention(teller, name, [actor, target]);
            }
        };
        if actor != EntityId::NOBODY
            && self.world.known(actor).is_none_or(|known| !known.types.contains(&TypeId::CHARACTER))
        {
            return Err(self.not_a_character(actor));
        }
        let held = || {
            memories.about(about).filter(|memory| (memory.claim.news == NewsId::LIE) == is_charge)
        };
        let same = held()
            .filter(|memory| memory.claim.actor == actor)
            .max_by_key(|memory| (memory.credence, memory.confidence));
        let basis = held().max_by_key(|memory| memory.credence).filter(|_| !is_charge);
        match (same, basis) {
            (Some(memory), _) => Ok(Telling::of(memory)),
            (None, Some(basis)) => {
                Ok(Telling::lie(Claim { actor, ..basis.claim }, teller, Some(basis.cause)))
            }
            (None, None) => Err(Rejected::NotNow(format!(
                "`{}` knows nothing of the kind",
                self.world.key(teller)
            ))),
        }
    }

    /// The same invention told again is the same lie.
    fn invention(
        &self,
        teller: EntityId,
        name: &str,
        parties: [EntityId; 2],
    ) -> Result<Telling, Rejected> {
        let news = self.rules().news.lookup("news", name)?;
        if news == NewsId::LIE {
            return Err("a lie cannot be invented, only found out".to_owned().into());
        }
        if parties[0] == parties[1] {
            return Err("the culprit and the victim cannot be the same".to_owned().into());
        }
        self.people.get(parties[0]).ok_or_else(|| self.not_a_character(parties[0]))?;
        let is_same = |memory: &&Memory| {
            memory.source == Source::MadeUp
                && (memory.claim.news, [memory.claim.actor, memory.claim.target]) == (news, parties)
        };
        let earlier = self.living(teller)?.mind.memories().iter().find(is_same);
        Ok(earlier.map_or_else(
            || Telling::lie(Claim::invented(&self.world, news, parties), teller, None),
            Telling::of,
        ))
    }

    pub(super) fn check_pair(&self, one: EntityId, other: EntityId) -> Result<(), Rejected> {
        self.living(one)?;
        self.living(other)?;
        if one == other {
            Err("a character cannot talk to itself".to_owned().into())
        } else {
            Ok(())
        }
    }

    /// An account in words, as its holder would put it: "Corvin stole from Bram".
    pub fn claim_phrase(&self, holder: EntityId, claim: &Claim) -> Phrase {
        claim.phrase(&self.world.truth(holder), holder)
    }
}
