//! One character questions another.

use super::private_facts::tell_whereabouts;
use super::telling::{MOST_STORIES, is_news_to, recount, say, spoken};
use crate::mind::Occasion;
use crate::rules::{EngineLine, EntityId, EventKind, Phrase, Tick, Topic};
use crate::sim::arguments::{check_pair, living};
use crate::sim::notice::Rejected;
use crate::sim::story::Story;
use crate::world::{Claim, Event, EventId};

/// What a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Whatever is new.
    News,
    /// What someone has done or suffered, and where they are.
    Person(EntityId),
    /// One event.
    Event(EventId),
    /// Where someone was between two ticks. With nobody, where all but the one who is asked were.
    Whereabouts(EntityId, [Tick; 2]),
}

pub fn ask(
    story: &mut Story,
    who: EntityId,
    asker: EntityId,
    question: Question,
    rude: bool,
) -> Result<Vec<(Phrase, Option<Claim>)>, Rejected> {
    check_pair(story, who, asker)?;
    let presence = story.rules().hearsay.presence;
    let mut occasion = Occasion { listener: asker, asked: true, rude, ..Occasion::default() };
    match question {
        Question::News => {}
        Question::Person(person) => occasion.concerning = Some(person),
        Question::Event(event) => occasion.about = Some(event),
        Question::Whereabouts(..) if presence.is_none() => {
            let remedy = "add <news on=\"present\"> to the storyworld";
            return Err(format!("nobody remembers who was where; {remedy}").into());
        }
        Question::Whereabouts(person, times) => {
            (occasion.news, occasion.concerning) = (presence.as_slice(), person.some());
            occasion.during = Some(times);
        }
    }
    let line = if rude { EngineLine::AskedRudely } else { EngineLine::Asked };
    let kind = if rude { EventKind::Demanded } else { EventKind::Asked };
    let prompt = Some(
        story.happen(
            Event::new(kind, Topic::None, [asker, who], line.with([asker.into(), who.into()]))
                .quietly(),
        ),
    );
    let told = match question {
        Question::News => recount(story, who, &occasion, 1, prompt),
        _ => {
            let mut tellings = living(story, who)?.tellings(story.world.public(), &occasion);
            if let Question::Whereabouts(person, _) = question {
                tellings.retain(|it| person != EntityId::NOBODY || it.claim.actor != who);
                tellings.sort_by_key(|it| it.claim.tick);
            } else {
                tellings.sort_by_cached_key(|it| !is_news_to(story, asker, who, it));
                tellings.truncate(MOST_STORIES);
            }
            tellings.into_iter().map(|telling| say(story, who, asker, telling, prompt)).collect()
        }
    };
    let spoken = |claim: Claim| (spoken(&story.world, who, &claim), Some(claim));
    let mut answers: Vec<_> =
        told.into_iter().filter_map(|event| event.claim).map(spoken).collect();
    if let Question::Person(person) = question
        && let Some((_, place)) = tell_whereabouts(story, who, asker, person)
    {
        answers.push((EngineLine::SaysWhere.with([person.into(), place.into()]), None));
    }
    answers.iter_mut().for_each(|(phrase, _)| story.world.utter(who, phrase));
    story.settle(None);
    Ok(answers)
}
