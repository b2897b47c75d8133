//! Works out what a player's typed or spoken words mean.

mod hints;
mod names;
mod search;
mod slips;
mod utterance;

use self::names::Name;
use self::search::{Found, Search};
use self::utterance::Utterance;
use super::advice::BoundAdvice;
use crate::mind::Memory;
use crate::rules::{EntityId, NewsId, Rules, TypeId, said_words, shown_wording};
use crate::sim::conversation::{Allegation, Question};
use crate::sim::story::Story;

/// Longer text is not one remark, and would be slow to match.
const MOST_WORDS: usize = 40;
const MOST_SUGGESTIONS: usize = 3;

/// What some words come to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// One of the storyworld's pieces of advice.
    Advice(BoundAdvice),
    /// A question for the hearer.
    Question(Question),
    /// That someone did something.
    Accusation {
        /// Who is blamed.
        accused: EntityId,
        /// What the speaker would allege. None if the words name no victim and the speaker has
        /// heard of no such event.
        allegation: Option<Allegation>,
    },
}

/// The advice that the words give, or else the nearest phrases.
pub fn understand(
    story: &Story,
    hearer: EntityId,
    adviser: Option<EntityId>,
    text: &str,
) -> Result<BoundAdvice, Vec<String>> {
    match interpret(story, hearer, adviser, text) {
        Ok(Meaning::Advice(advice)) => Ok(advice),
        _ => Err(nearest(text, advice_phrases(story.rules()))),
    }
}

/// The advice, question or accusation in the words, or else the nearest phrases. Only a speaker
/// can ask or accuse.
pub fn interpret(
    story: &Story,
    hearer: EntityId,
    speaker: Option<EntityId>,
    text: &str,
) -> Result<Meaning, Vec<String>> {
    let (world, rules, words) = (&story.world, story.rules(), said_words(text));
    let mut readings = Vec::new();
    if words.len() <= MOST_WORDS {
        let said = Utterance::new(&rules.phrasebook, &words, &Name::of(world, hearer, hearer));
        let search = &mut Search::new(world, &said, hearer, speaker);
        readings.extend(as_advice(rules, search));
        if let Some(speaker) = speaker {
            let known = story.minds.get(speaker).map_or(&[][..], |mind| mind.memories());
            readings.extend(as_news(rules, search, &said, known));
            readings.extend(as_question(rules, search));
        }
        if said.is_taken_back() {
            // A phrase may be a denial itself, such as "don't".
            readings.retain(|(found, _)| found.is_all_of(words.len()));
        } else if readings.iter().all(|reading| is_cut_short(reading, &said))
            && let Some(advice) = hints::hinted(rules, search, &said)
            && (readings.is_empty() || !advice.roles.is_empty())
        {
            return Ok(Meaning::Advice(advice));
        }
    }
    best(readings).ok_or_else(|| {
        let mut phrases = advice_phrases(rules);
        phrases.extend(speaker.map(|_| talk_phrases(rules)).unwrap_or_default());
        nearest(text, phrases)
    })
}

type Reading = (Found, Meaning);

/// Whether it is advice that names nobody, and whose clause goes on: "take it easy" of "take it easy on Juno".
fn is_cut_short((found, meaning): &Reading, said: &Utterance) -> bool {
    matches!(meaning, Meaning::Advice(advice) if advice.roles.is_empty())
        && said.clause_of(found.end - 1).end > found.end
}

/// Of equal readings the first wins, unless choosing between them means guessing at a slip.
fn best(mut readings: Vec<Reading>) -> Option<Meaning> {
    readings.sort_by_key(|(found, _)| -found.score());
    let mut readings = readings.into_iter();
    let (first, meaning) = readings.next()?;
    let is_rival = |(found, other): Reading| found.score() == first.score() && other != meaning;
    (first.slips == 0 || !readings.any(is_rival)).then_some(meaning)
}

fn as_advice(rules: &Rules, search: &mut Search) -> Vec<Reading> {
    let mut readings = Vec::new();
    for (advice, rule) in rules.advice.iter() {
        let types: Vec<_> = rule.roles.iter().map(|role| role.of).collect();
        for found in rule.phrases.iter().flat_map(|phrase| search.find(phrase, &types)) {
            if found.is_convincing() && found.roles.iter().all(|it| it.1 != EntityId::NOBODY) {
                let mut roles = found.roles.clone();
                roles.sort_by_key(|(role, _)| *role);
                let named = |(role, entity): (usize, _)| (rule.roles[role].name.clone(), entity);
                let roles = roles.into_iter().map(named).collect();
                readings.push((found, Meaning::Advice(BoundAdvice { advice, roles })));
            }
        }
    }
    readings
}

/// "Ada robbed Gil" accuses her, while "Ada robbed Gil?" and "who robbed Gil" ask.
fn as_news(rules: &Rules, search: &mut Search, said: &Utterance, known: &[Memory]) -> Vec<Reading> {
    let book = &rules.phrasebook;
    let particular = book.news.iter().map(|(news, wording)| (Some(*news), wording));
    let mut readings = Vec::new();
    for (news, wording) in particular.chain(book.accuse.iter().map(|wording| (None, wording))) {
        let found = search.find(wording, &[TypeId::CHARACTER, TypeId::THING]);
        for found in found.into_iter().filter(Found::is_convincing) {
            let (accused, victim) = (found.role(0).unwrap_or_default(), found.role(1));
            let memory = event_meant(known, news, accused, victim.and_then(EntityId::some));
            let is_asked = found.roles.iter().any(|(_, entity)| *entity == EntityId::NOBODY);
            let meaning = if is_asked || said.is_question(found.end) {
                let person = victim.and_then(EntityId::some).or(accused.some());
                let event = memory.map(|memory| Question::Event(memory.claim.about));
                Meaning::Question(event.or(person.map(Question::Person)).unwrap_or(Question::News))
            } else {
                Meaning::Accusation {
                    accused,
                    allegation: allege(rules, memory, news, accused, victim),
                }
            };
            readings.push((found, meaning));
        }
    }
    readings
}

/// The latest event of the kind that the speaker has heard laid at the accused's door, or else
/// the latest of the kind.
fn event_meant(
    known: &[Memory],
    news: Option<NewsId>,
    accused: EntityId,
    victim: Option<EntityId>,
) -> Option<&Memory> {
    let fits = |Memory { claim, .. }: &&Memory| {
        news.map_or(claim.news != NewsId::LIE, |news| news == claim.news)
            && victim.map_or(claim.target != accused, |victim| victim == claim.target)
    };
    known.iter().filter(fits).max_by_key(|it| (it.claim.actor == accused, it.claim.tick))
}

fn allege(
    rules: &Rules,
    memory: Option<&Memory>,
    news: Option<NewsId>,
    accused: EntityId,
    victim: Option<EntityId>,
) -> Option<Allegation> {
    match (memory, news, victim) {
        (Some(Memory { claim, .. }), Some(NewsId::LIE), _) => {
            (claim.actor == accused).then_some(Allegation::Liar(claim.about, accused))
        }
        (Some(memory), ..) => Some(Allegation::Blame(memory.claim.about, accused)),
        (None, Some(news), Some(victim)) if news != NewsId::LIE && victim != accused => {
            Some(Allegation::Invention(rules.news.name(news).to_owned(), accused, victim))
        }
        (None, ..) => None,
    }
}

/// A question's opening says what it is about, so any words may follow.
fn as_question(rules: &Rules, search: &mut Search) -> Vec<Reading> {
    let book = &rules.phrasebook;
    let wordings = book.ask_news.iter().chain(&book.ask_about);
    let reading = |found: Found| {
        let question = match found.role(0) {
            Some(person) => Question::Person(person.some()?),
            None => Some(Question::News).filter(|_| found.is_convincing())?,
        };
        Some((found, Meaning::Question(question)))
    };
    wordings.flat_map(|it| search.find(it, &[TypeId::CHARACTER])).filter_map(reading).collect()
}

fn advice_phrases(rules: &Rules) -> Vec<String> {
    rules.advice.iter().flat_map(|(_, rule)| rule.phrases()).collect()
}

fn talk_phrases(rules: &Rules) -> Vec<String> {
    let book = &rules.phrasebook;
    let questions = book.ask_news.iter().chain(&book.ask_about);
    let news = book.news.iter().map(|(_, wording)| shown_wording(wording, &["someone"; 2]));
    questions.map(|wording| shown_wording(wording, &["person"])).chain(news).collect()
}

fn nearest(text: &str, mut phrases: Vec<String>) -> Vec<String> {
    let words = said_words(text);
    let typed = Vec::from_iter(words.iter().take(MOST_WORDS).map(|it| it.text.as_str())).join(" ");
    let likeness = |phrase: &str| strsim::sorensen_dice(&typed, phrase);
    phrases.sort_by(|a, b| likeness(b).total_cmp(&likeness(a)));
    phrases.truncate(MOST_SUGGESTIONS);
    phrases
}
