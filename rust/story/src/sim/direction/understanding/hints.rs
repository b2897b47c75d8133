//! Advice that fits none of its phrases, but has one of its hints and names all its roles.

use std::cmp::Reverse;

use super::names::Likeness;
use super::search::Search;
use super::slips::is_form_of;
use super::utterance::Utterance;
use crate::rules::{Advice, EntityId, Rules, TypeId, Word, Wording};
use crate::sim::direction::advice::BoundAdvice;

/// The most words, padding aside, that may stand between two words of a hint.
const WIDEST_GAP: usize = 3;

/// Words that name someone or something.
struct Mention {
    start: usize,
    end: usize,
    entity: EntityId,
    is_slip: bool,
}

/// The advice with the most roles, the fewest slips in them, and then the longest and tightest hint,
/// unless two are level.
pub fn hinted(rules: &Rules, search: &mut Search, said: &Utterance) -> Option<BoundAdvice> {
    let (mut readings, named) = (Vec::new(), mentions(search, said, TypeId::THING));
    for (advice, rule) in rules.advice.iter().filter(|(_, rule)| !rule.hints.is_empty()) {
        let Some(roles) = roles_named(rule, search, said, &named) else { continue };
        let is_a_stranger = |it: &&Mention| !it.is_slip && roles.iter().all(|r| r.1 != it.entity);
        let strangers: Vec<_> = named.iter().filter(is_a_stranger).map(|it| it.start).collect();
        let found = rule.hints.iter().flat_map(|hint| places_of(hint, said));
        let fit = |at: Vec<usize>| (at.len(), Reverse(at[at.len() - 1] - at[0]));
        let best = found.filter(|at| is_meant(said, at, &strangers)).map(fit).max();
        let is_sure = |role: &&(_, _)| named.iter().any(|it| !it.is_slip && it.entity == role.1);
        let sure = roles.iter().filter(is_sure).count();
        readings.extend(best.map(|fit| ((roles.len(), sure, fit), BoundAdvice { advice, roles })));
    }
    readings.sort_by_key(|(rank, _)| *rank);
    let (rank, best) = readings.pop()?;
    readings.last().is_none_or(|(next, _)| *next < rank).then_some(best)
}

/// Each stretch that names one of a type, other than the two who talk. The longer of two wins.
fn mentions(search: &mut Search, said: &Utterance, of: TypeId) -> Vec<Mention> {
    let (mut all, mut start) = (Vec::new(), 0);
    while start < said.words.len() {
        // "The living room" is not "Mira's room".
        let stands_alone = start == 0 || said.is_within_padding(start - 1);
        let named =
            search.others_named(of, start).filter(|it| stands_alone || it.2 != Likeness::Ending);
        let named = named.map(|(end, entity, how)| (end, entity, how == Likeness::Slip));
        let best = named.max_by_key(|&(end, _, is_slip)| (!is_slip, end));
        all.extend(best.map(|(end, entity, is_slip)| Mention { start, end, entity, is_slip }));
        start = best.map_or(start + 1, |(end, ..)| end);
    }
    all
}

/// Nothing unless exactly one of each role's type is named. A slip counts only for want of better.
fn roles_named(
    rule: &Advice,
    search: &mut Search,
    said: &Utterance,
    named: &[Mention],
) -> Option<Vec<(String, EntityId)>> {
    let filled = rule.roles.iter().map(|role| {
        let mut fitting = mentions(search, said, role.of);
        // "Mira's room" does not name Mira.
        fitting.retain(|part| {
            let holds_it = |it: &Mention| it.start <= part.start && part.end <= it.end;
            !named.iter().any(|it| holds_it(it) && !it.is_slip && it.entity != part.entity)
        });
        let is_sure = fitting.iter().any(|it| !it.is_slip);
        let mut entities = fitting.iter().filter(|it| it.is_slip != is_sure).map(|it| it.entity);
        let first = entities.next()?;
        entities.all(|other| other == first).then(|| (role.name.clone(), first))
    });
    filled.collect()
}

/// The positions of a hint's words, wherever they stand in order within one clause.
fn places_of(hint: &Wording, said: &Utterance) -> Vec<Vec<usize>> {
    let is_at = |word: &Word, at: usize| matches!(word, Word::Plain(choices) if choices.iter().any(|it| is_form_of(said.texts[at], it)));
    let from = |start: usize| {
        let mut found = vec![Some(start).filter(|&at| is_at(&hint[0], at))?];
        for word in &hint[1..] {
            let last = *found.last()?;
            // A pause between two neighbours, as in "chop, chop", does not part them.
            let end = said.clause_of(last).end.max(last + 2).min(said.words.len());
            let mut between = 0;
            let mut later = (last + 1..end).take_while(|&at| {
                between += usize::from(at > last + 1 && !said.is_within_padding(at - 1));
                between <= WIDEST_GAP
            });
            found.push(later.find(|&at| is_at(word, at))?);
        }
        Some(found)
    };
    (0..said.words.len()).filter_map(from).collect()
}

/// False if the hint's clause denies it, asks it, or is about someone else.
fn is_meant(said: &Utterance, hint: &[usize], strangers: &[usize]) -> bool {
    let (book, last) = (said.book, hint[hint.len() - 1]);
    let clause = said.clause_of(last);
    let has = |list: &[Wording], at: usize| said.ends_of(list, at).next().is_some();
    let is_free = |at: &usize| !hint.contains(at) && !said.is_within_padding(*at);
    let is_against = |at: usize| {
        strangers.contains(&at)
            || is_free(&at)
                && [&book.negation, &book.me, &book.against].iter().any(|it| has(it, at))
    };
    let is_asked = said.is_question(last + 1) && is_free(&clause.start);
    !is_asked && !(clause.start..last).any(is_against) && said.words_left(last + 1).is_some()
}
