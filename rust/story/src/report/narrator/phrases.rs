//! Takes phrases apart and puts them together, without looking at their words.

use rustc_hash::FxHashSet;

use crate::rules::{Argument, EngineLine, EntityId, ONE, Part, Phrase, Rules, Value};

/// A longer list of people ends in "and 5 others".
const MOST_NAMED: usize = 4;

pub(super) fn number(whole: impl TryInto<Value>) -> Argument {
    Argument::Number(whole.try_into().unwrap_or(Value::MAX).saturating_mul(ONE))
}

/// "Ada, Gil and Freya".
pub(super) fn people(all: impl IntoIterator<Item = EntityId>) -> Argument {
    let mut seen = FxHashSet::default();
    let mut names: Vec<_> =
        all.into_iter().filter(|who| seen.insert(*who)).map(Argument::from).collect();
    if names.len() > MOST_NAMED {
        let others = names.split_off(MOST_NAMED - 2).len();
        names.push(EngineLine::StoryOthers.with([number(others)]).into());
    }
    Argument::list(&names).unwrap_or(EntityId::NOBODY.into())
}

fn inner(phrase: &Phrase) -> impl DoubleEndedIterator<Item = &Phrase> {
    phrase.arguments.iter().filter_map(|argument| match argument {
        Argument::Phrase(inner) => Some(inner),
        _ => None,
    })
}

/// What was decided or told, out of the sentence that says so.
pub(super) fn last_clause(phrase: &Phrase) -> Option<Phrase> {
    inner(phrase).next_back().cloned()
}

pub(super) fn holds(phrase: &Phrase, line: EngineLine) -> bool {
    phrase.is(line) || inner(phrase).any(|inner| holds(inner, line))
}

pub(super) fn replacing(phrase: &Phrase, old: EntityId, new: &Argument) -> Phrase {
    let mut phrase = phrase.clone();
    phrase.arguments.iter_mut().filter(|it| **it == old.into()).for_each(|it| it.clone_from(new));
    phrase
}

/// Whether other words can go before it. A line that opens with words of its own has a capital there.
pub(super) fn can_be_led(rules: &Rules, phrase: &Phrase) -> bool {
    openings(rules, phrase, rules.line_parts(phrase.line)).iter().all(Option::is_some)
}

/// Whom it opens with, in every one of its variants.
pub(super) fn subject(rules: &Rules, phrase: &Phrase) -> Option<EntityId> {
    let all = openings(rules, phrase, rules.line_parts(phrase.line));
    let &Some(&Argument::Entity(first)) = all.first()? else { return None };
    all.iter().all(|it| *it == Some(&first.into())).then_some(first)
}

/// Whether words put before it would seem to be about someone else.
fn opens_with_another(rules: &Rules, phrase: &Phrase, who: EntityId) -> bool {
    let all = openings(rules, phrase, rules.line_parts(phrase.line));
    all.iter().any(|it| matches!(it, Some(Argument::Entity(first)) if *first != who))
}

/// Whether an aim can go before what someone did. One that names them would have the name first,
/// and the pronoun after it would seem to be someone else.
pub(super) fn can_lead(rules: &Rules, aim: &Phrase, what: &Phrase, who: EntityId) -> bool {
    let mut named = Vec::new();
    aim.arguments.iter().for_each(|argument| argument.add_entities(&mut named));
    !named.contains(&who) && !opens_with_another(rules, what, who)
}

/// For each variant, what fills the hole that it opens with, if it does.
fn openings<'a>(rules: &Rules, phrase: &'a Phrase, parts: &[Part]) -> Vec<Option<&'a Argument>> {
    let index = match parts
        .iter()
        .find(|part| !matches!(part, Part::Words(words) if words.is_empty()))
    {
        Some(Part::Hole(index, _)) => Some(*index),
        Some(Part::Form(_, holes)) => holes.first().map(|(index, _)| *index),
        Some(Part::Choice(_, branches) | Part::Variants(_, branches) | Part::List(branches)) => {
            return branches.iter().flat_map(|it| openings(rules, phrase, &it.parts)).collect();
        }
        Some(Part::Words(_)) | None => None,
    };
    match index.and_then(|index| phrase.arguments.get(index)) {
        // A list is several people, and not the first of them.
        Some(Argument::Phrase(inner)) if !inner.is(EngineLine::Both) => {
            openings(rules, inner, rules.line_parts(inner.line))
        }
        other => vec![other],
    }
}
