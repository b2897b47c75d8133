//! One character questions another.

use super::private_facts::tell_whereabouts;
use super::telling::{MOST_STORIES, recount, say, spoken};
use crate::mind::Occasion;
use crate::rules::{EngineLine, EntityId, EventKind, Phrase, Topic};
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
}

pub fn ask(
    story: &mut Story,
    who: EntityId,
    asker: EntityId,
    question: Question,
    rude: bool,
) -> Result<Vec<(Phrase, Option<Claim>)>, Rejected> {
    check_pair(story, who, asker)?;
    let mut occasion = Occasion { listener: asker, asked: true, rude, ..Occasion::default() };
    match question {
        Question::News => {}
        Question::Person(person) => occasion.concerning = Some(person),
        Question::Event(event) => occasion.about = Some(event),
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
            let tellings = living(story, who)?
                .tellings(story.world.public(), &occasion)
                .into_iter()
                .take(MOST_STORIES);
            tellings.map(|telling| say(story, who, asker, telling, prompt)).collect()
        }
    };
    let spoken = |claim: Claim| (spoken(&story.world, who, &claim), Some(claim));
    let mut answers: Vec<_> = told.iter().filter_map(|event| event.claim).map(spoken).collect();
    if let Some(person) = occasion.concerning
        && let Some((_, place)) = tell_whereabouts(story, who, asker, person)
    {
        answers.push((EngineLine::SaysWhere.with([person.into(), place.into()]), None));
    }
    answers.iter_mut().for_each(|(phrase, _)| story.world.utter(who, phrase));
    story.settle(None);
    Ok(answers)
}
