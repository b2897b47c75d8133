//! What a player said, with its padding and clauses marked.

use std::ops::Range;

use super::names::Name;
use super::slips::is_jumbled;
use crate::rules::{Phrasebook, SaidWord, Word, Wording};

pub struct Utterance<'a> {
    pub book: &'a Phrasebook,
    pub words: &'a [SaidWord],
    pub texts: Vec<&'a str>,
    /// For each position, the positions that skipping padding can lead to, itself included.
    past_padding: Vec<Vec<usize>>,
}

impl<'a> Utterance<'a> {
    /// The hearer's own name counts as padding.
    pub fn new(book: &'a Phrasebook, words: &'a [SaidWord], hearer: &Name) -> Self {
        let texts = words.iter().map(|word| word.text.as_str()).collect();
        let mut said = Self { book, words, texts, past_padding: vec![Vec::new(); words.len() + 1] };
        for at in (0..=words.len()).rev() {
            let is_hearer = |end: &usize| {
                hearer.likeness(&said.texts[at..*end], &|word| said.is_padding(word)).is_some()
            };
            let named = (at + 1..=words.len().min(at + hearer.most_words())).filter(is_hearer);
            let ends = (book.padding.iter())
                .flat_map(|wording| said.ends_with_padding_inside(wording, at))
                .chain(named)
                .chain(said.is_jumbled_padding(at).then_some(at + 1));
            let mut reached: Vec<_> = ends.flat_map(|end| said.past_padding[end].clone()).collect();
            reached.push(at);
            reached.sort_unstable();
            reached.dedup();
            said.past_padding[at] = reached;
        }
        said
    }

    /// Where a wording that begins at a position may end, as "I think" does in "I really think".
    /// The padding of all later positions must be known.
    fn ends_with_padding_inside(&self, wording: &[Word], at: usize) -> Vec<usize> {
        let mut ends = vec![at];
        for (position, word) in wording.chunks(1).enumerate() {
            if position > 0 {
                ends = ends.iter().flat_map(|&end| self.past_padding(end)).copied().collect();
                ends.sort_unstable();
                ends.dedup();
            }
            ends.retain(|&from| self.texts.get(from..=from).is_some_and(|it| is_spelt(word, it)));
            ends.iter_mut().for_each(|end| *end += 1);
        }
        ends
    }

    pub fn past_padding(&self, at: usize) -> &[usize] {
        &self.past_padding[at]
    }

    pub fn is_padding(&self, word: &str) -> bool {
        self.book.padding.iter().any(|wording| is_spelt(wording, &[word]))
    }

    /// Whether a word is padding, or part of some.
    pub fn is_within_padding(&self, at: usize) -> bool {
        (0..=at).any(|from| self.past_padding[from].last().is_some_and(|&end| end > at))
    }

    /// The positions of the clause that a word is in.
    pub fn clause_of(&self, at: usize) -> Range<usize> {
        let ends_clause = |it: &usize| self.words[*it].ends_clause;
        let start = (0..at).rfind(ends_clause).map_or(0, |it| it + 1);
        start..(at..self.words.len()).find(ends_clause).map_or(self.words.len(), |it| it + 1)
    }

    /// As "teh" and "plaese" are.
    fn is_jumbled_padding(&self, at: usize) -> bool {
        let is_it = |wording: &Wording| match (&wording[..], self.texts.get(at)) {
            ([Word::Plain(choices)], Some(said)) => choices.iter().any(|it| is_jumbled(said, it)),
            _ => false,
        };
        self.book.padding.iter().any(is_it)
    }

    /// Where each of these wordings that stands at a position ends.
    pub fn ends_of(&self, wordings: &[Wording], at: usize) -> impl Iterator<Item = usize> {
        wordings.iter().filter_map(move |wording| {
            let end = at + wording.len();
            is_spelt(wording, self.texts.get(at..end)?).then_some(end)
        })
    }

    /// Whether a phrase may begin here: at the start of a clause, or after a word such as "and"
    /// in a clause that is neither a denial nor about the speaker.
    pub fn may_begin(&self, at: usize) -> bool {
        let clause = self.clause_of(at).start;
        let is_joined =
            (clause..at).any(|from| self.ends_of(&self.book.joining, from).any(|end| end == at));
        let has = |list| (clause..at).any(|from| self.ends_of(list, from).next().is_some());
        at == clause || (is_joined && !has(&self.book.negation) && !has(&self.book.me))
    }

    /// How many words of the clause follow a phrase, padding aside. None if one of them denies it.
    pub fn words_left(&self, mut at: usize) -> Option<usize> {
        let mut left = 0;
        while at < self.words.len() && !self.words[at - 1].ends_clause {
            let past = self.past_padding[at].last().copied().unwrap_or(at);
            if self.ends_of(&self.book.joining, at).next().is_some() {
                break;
            } else if past > at {
                if self.words[at..past].iter().any(|word| word.ends_clause) {
                    break;
                }
                at = past;
            } else if self.ends_of(&self.book.negation, at).next().is_some() {
                return None;
            } else {
                (at, left) = (at + 1, left + 1);
            }
        }
        Some(left)
    }

    /// Whether some clause is a bare denial, as in "Don't, whatever you do, go to the shop".
    /// Padding such as "won't you" is none.
    pub fn is_taken_back(&self) -> bool {
        let is_break =
            |at: usize| at == 0 || at == self.words.len() || self.words[at - 1].ends_clause;
        let reaches_break = |from: usize| self.past_padding[from].iter().any(|&end| is_break(end));
        (0..self.words.len())
            .filter(|&start| is_break(start))
            .flat_map(|start| &self.past_padding[start])
            .any(|&at| {
                let padded = self.ends_of(&self.book.padding, at).max().unwrap_or(at);
                self.ends_of(&self.book.negation, at).any(|end| end > padded && reaches_break(end))
            })
    }

    /// Whether the clause that goes on from a phrase's last word ends in a question mark.
    pub fn is_question(&self, end: usize) -> bool {
        self.words[end - 1..].iter().find(|it| it.ends_clause).is_some_and(|it| it.ends_question)
    }
}

fn is_spelt(wording: &[Word], said: &[&str]) -> bool {
    let is_said = |(word, said): (&Word, &&str)| match word {
        Word::Plain(choices) => choices.iter().any(|choice| choice == said),
        Word::Role(_) => false,
    };
    wording.len() == said.len() && wording.iter().zip(said).all(is_said)
}
