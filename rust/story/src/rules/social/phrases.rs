//! The wordings that a player's text is matched against.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use crate::rules::context::Context;
use crate::rules::{EntityId, NewsId, Rules};
use crate::schema;
use crate::source::{Element, Problem, Text, folded, unknown};

/// One way of saying something.
pub(crate) type Wording = Vec<Word>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Word {
    /// Any one of these.
    Plain(Vec<String>),
    /// The position of a role, which one or more words name.
    Role(usize),
}

/// The words of the player's language that belong to no one piece of advice.
#[derive(Debug, Default)]
pub(crate) struct Phrasebook {
    pub padding: Vec<Wording>,
    pub negation: Vec<Wording>,
    pub against: Vec<Wording>,
    pub joining: Vec<Wording>,
    pub me: Vec<Wording>,
    pub you: Vec<Wording>,
    pub who: Vec<Wording>,
    pub ask_news: Vec<Wording>,
    pub ask_about: Vec<Wording>,
    pub accuse: Vec<Wording>,
    /// What else declared entities are called.
    pub names: Vec<(EntityId, Vec<Wording>)>,
    /// Their roles are the actor and the target.
    pub news: Vec<(NewsId, Wording)>,
}

impl Rules {
    /// The words of its advice and its other names for things, for a speech recogniser to lean toward.
    pub fn expected_words(&self) -> BTreeSet<&str> {
        let advice = self.advice.iter().flat_map(|(_, it)| it.phrases.iter().chain(&it.hints));
        let names = self.phrasebook.names.iter().flat_map(|(_, names)| names);
        let choices = advice.chain(names).flatten().flat_map(|word| match word {
            Word::Plain(choices) => &choices[..],
            Word::Role(_) => &[],
        });
        choices.map(String::as_str).collect()
    }
}

/// A word as it is compared, with the punctuation that follows it.
#[derive(Clone, Debug)]
pub(crate) struct SaidWord {
    pub text: String,
    pub ends_clause: bool,
    pub ends_question: bool,
}

pub(crate) fn said_words(text: &str) -> Vec<SaidWord> {
    let is_silent = |c: &char| "'’‘ʼ`\u{ad}\u{200b}\u{feff}".contains(*c);
    // Compatibility forms turn an ellipsis and full-width punctuation into ASCII.
    let text: String = folded(text).replace('´', "").nfkc().filter(|c| !is_silent(c)).collect();
    let mut words: Vec<SaidWord> = Vec::new();
    for piece in text.split_inclusive(is_gap) {
        let word = piece.trim_end_matches(is_gap);
        if !word.is_empty() {
            words.push(SaidWord { text: word.into(), ends_clause: false, ends_question: false });
        }
        if let Some(last) = words.last_mut() {
            last.ends_clause |= piece.ends_with(|c| ",.;:!?()—–。、،؛؟।\n".contains(c));
            last.ends_question |= piece.ends_with(['?', '؟']);
        }
    }
    words
}

fn is_gap(c: char) -> bool {
    c.is_whitespace()
        || c.is_ascii_punctuation()
        || "¡«·»¿،؛؟।".contains(c)
        || matches!(c, '\u{2010}'..='\u{205e}' | '\u{3001}'..='\u{3003}' | '\u{3008}'..='\u{3011}')
}

/// Text as it is compared: words in lower case, with no punctuation.
pub(crate) fn plain_words(text: &str) -> Vec<String> {
    said_words(text).into_iter().map(|word| word.text).collect()
}

/// A wording for a player to read: the first of each choice of words, and roles as `<name>`.
pub(crate) fn shown(wording: &[Word], roles: &[&str]) -> String {
    let shown = |word: &Word| match word {
        Word::Plain(choices) => choices[0].clone(),
        Word::Role(role) => format!("<{}>", roles[*role]),
    };
    wording.iter().map(shown).collect::<Vec<_>>().join(" ")
}

/// Whether some text is both wordings, word for word.
pub(super) fn overlap(
    (one, its_roles): (&[Word], &[&str]),
    (other, other_roles): (&[Word], &[&str]),
) -> bool {
    let agree = |pair: (&Word, &Word)| match pair {
        (Word::Plain(these), Word::Plain(those)) => these.iter().any(|it| those.contains(it)),
        (Word::Role(this), Word::Role(that)) => its_roles[*this] == other_roles[*that],
        _ => false,
    };
    one.len() == other.len() && one.iter().zip(other).all(agree)
}

pub(super) fn read_phrase(cx: &mut Context, element: &Element, roles: &[&str]) -> Wording {
    cx.expect(element, &schema::TEXT_ONLY);
    cx.problems.keep(parse(&element.text, roles)).unwrap_or_default()
}

/// The wordings of a `<hints>`, which have no roles in them.
pub(super) fn read_hints(cx: &mut Context, element: &Element) -> Vec<Wording> {
    cx.expect(element, &schema::TEXT_ONLY);
    element.text.items().iter().filter_map(|item| cx.problems.keep(parse(item, &[]))).collect()
}

fn parse(text: &Text, roles: &[&str]) -> Result<Wording, Problem> {
    let mistake = |message: String| Problem::new(text.at(), message);
    let mut wording = Vec::new();
    for (index, piece) in text.split(['{', '}']).enumerate() {
        if index % 2 == 0 {
            wording.extend(parse_plain(piece).map_err(mistake)?);
            continue;
        }
        let role = roles.iter().position(|role| *role == folded(piece.trim()));
        let stranger = || mistake(unknown("role", piece, roles.iter().copied()));
        wording.push(Word::Role(role.ok_or_else(stranger)?));
    }
    if wording.is_empty() { Err(mistake("the phrase is empty".into())) } else { Ok(wording) }
}

fn parse_plain(text: &str) -> Result<Wording, String> {
    let mut wording = Vec::new();
    for (index, stretch) in text.split('|').enumerate() {
        let mut words = plain_words(stretch).into_iter();
        if index > 0 {
            match (wording.last_mut(), words.next()) {
                (Some(Word::Plain(choices)), Some(word)) => choices.push(word),
                _ => return Err("`|` stands between two words, as in `be kind|nice`".into()),
            }
        }
        wording.extend(words.map(|word| Word::Plain(vec![word])));
    }
    Ok(wording)
}

/// Adds a `<phrases>` to the list that it names.
pub(in crate::rules) fn compile(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::social::PHRASES);
    let lists = &schema::social::PHRASE_LISTS;
    let list = element.required("name").and_then(|name| name.position_among("list", lists));
    let Some(list) = cx.problems.keep(list).map(|position| lists[position]) else { return };
    let roles: &[&str] = if matches!(list, "ask_about" | "accuse") { &["person"] } else { &[] };
    let mut wordings = Vec::new();
    for item in element.text.items() {
        let Some(wording) = cx.problems.keep(parse(&item, roles)) else { continue };
        if !roles.is_empty() && !wording.contains(&Word::Role(0)) {
            cx.problems.add(item.at(), "the phrase leaves out {person}; add it");
        }
        wordings.push(wording);
    }
    if list == "names" {
        let named = element.required("of").and_then(|id| {
            cx.rules.declared.find(id).ok_or_else(|| Problem::in_text(id, cx.rules.unknown_id(id)))
        });
        let named = cx.problems.keep(named);
        return cx.rules.phrasebook.names.extend(named.map(|id| (id, wordings)));
    } else if let Some(of) = element.attribute("of") {
        cx.problems.add(of.at(), "only the list `names` is `of` something");
    }
    let book = &mut cx.rules.phrasebook;
    let list = match list {
        "padding" => &mut book.padding,
        "negation" => &mut book.negation,
        "against" => &mut book.against,
        "joining" => &mut book.joining,
        "me" => &mut book.me,
        "you" => &mut book.you,
        "who" => &mut book.who,
        "ask_news" => &mut book.ask_news,
        "ask_about" => &mut book.ask_about,
        _ => &mut book.accuse,
    };
    list.extend(wordings);
}

/// Notes the ways in which a player may put a `<news>`.
pub(in crate::rules) fn compile_news(cx: &mut Context, element: &Element) {
    const ROLES: [&str; 2] = ["actor", "target"];
    let Some(news) = element.attribute("name").and_then(|name| cx.rules.news.find(name)) else {
        return;
    };
    // A line with any other hole has no fixed words, and its <news> needs a <phrase>.
    let lines = element.all("says").filter_map(|says| parse(&says.text, &ROLES).ok());
    let mut wordings: Vec<_> = lines.filter(|it| it.contains(&Word::Role(0))).collect();
    for phrase in element.all("phrase") {
        let wording = read_phrase(cx, phrase, &ROLES);
        if !wording.is_empty() && !wording.contains(&Word::Role(0)) {
            cx.problems.add(phrase.at(), "the phrase leaves out {actor}; add it");
        }
        wordings.push(wording);
    }
    cx.rules.phrasebook.news.extend(wordings.into_iter().map(|wording| (news, wording)));
}
