//! What a player can say to sway a character, and how typed text is matched to it.

use crate::rules::behaviour::{role, topics};
use crate::rules::context::Context;
use crate::rules::expression::{effects, read};
use crate::rules::text::line;
use crate::rules::text::line::line_key;
use crate::rules::{Assignment, Change, Expr, GoalId, Kind, Pool, Role, Scope, Template, Topic};
use crate::schema;
use crate::source::{Element, Text, folded, unknown};

/// One piece of advice. Its slots are `self`, `adviser` and its roles.
#[derive(Debug)]
pub struct Advice {
    /// `information`, `conduct`, `mood` or `action`.
    pub kind: &'static str,
    pub(crate) roles: Vec<Role>,
    pub(crate) phrases: Vec<Vec<Word>>,
    /// Whether it is heeded.
    pub(crate) when: Option<Expr>,
    /// What the hearer comes to believe.
    pub(crate) informs: Vec<Assignment>,
    pub(crate) effects: Vec<Assignment>,
    /// What the hearer then puts first.
    pub(crate) goal: Option<GoalId>,
    pub(crate) label: Template,
}

#[derive(Debug)]
pub(crate) enum Word {
    Plain(String),
    /// The position of a role, which one or more words name.
    Role(usize),
}

/// Text as it is compared: words in lower case, with no punctuation.
pub(crate) fn plain_words(text: &str) -> Vec<String> {
    let text = folded(text).replace(['\'', '’'], "");
    let is_gap = |c: char| c.is_whitespace() || c.is_ascii_punctuation();
    text.split(is_gap).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

impl Advice {
    /// Its phrases, with each role shown as `<name>`.
    pub fn phrases(&self) -> impl Iterator<Item = String> {
        let shown = |word: &Word| match word {
            Word::Plain(word) => word.clone(),
            Word::Role(role) => format!("<{}>", self.roles[*role].name),
        };
        self.phrases
            .iter()
            .map(move |phrase| phrase.iter().map(shown).collect::<Vec<_>>().join(" "))
    }
}

pub(in crate::rules) fn compile(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::social::ADVICE);
    let Some(name) = cx.new_name(element, |rules, name| rules.advice.find(name)) else {
        return;
    };
    let kinds = &schema::social::ADVICE_KINDS;
    let kind =
        element.required("kind").and_then(|kind| kind.position_among("kind of advice", kinds));
    let kind = kinds[cx.problems.keep(kind).unwrap_or(0)];
    let scope = &mut Scope::of(&["self", "adviser"]);
    let roles = role::compile_all(cx, element, scope);
    read::lets(cx, element, scope);
    let (informs, _) = effects::read_unbalanced(cx, element, "informs", scope);
    let is_secret = |told: &Assignment| {
        told.change == Change::Set && cx.rules.properties[told.target.property].assumed.is_some()
    };
    if !informs.iter().all(is_secret) {
        cx.problems.add(element.at(), "<informs> gives a private property a value, with `=`");
    }
    let goal = element
        .attribute("goal")
        .and_then(|goal| cx.problems.keep(cx.rules.goals.resolve("goal", goal)));
    let advice = Advice {
        kind,
        phrases: element.all("phrase").map(|phrase| read_phrase(cx, phrase, &roles)).collect(),
        when: read::child(cx, element, "when", Kind::Flag, scope),
        effects: effects::read(cx, element, "does", scope),
        label: match element.child("phrase").filter(|_| element.child("label").is_none()) {
            Some(phrase) => line::template(cx, line_key(element, "label"), &phrase.text, scope),
            None => line::child_or_name(cx, element, "label", scope),
        },
        roles,
        informs,
        goal,
    };
    check_advice(cx, element, &advice);
    let id = cx.rules.advice.push(&name, advice);
    topics::add(cx, element, &name, Topic::Advice(id));
}

fn check_advice(cx: &mut Context, element: &Element, advice: &Advice) {
    if advice.kind == "action" && element.attribute("goal").is_none() {
        cx.problems.add(element.at(), "advice of this kind needs `goal=\"...\"`");
    }
    let wanted = advice.goal.map_or(&[][..], |goal| &cx.rules.goals[goal].roles);
    let is_passed_on = |role: &Role| wanted.iter().any(|other| other.name == role.name);
    if let (Some(role), false) =
        (advice.roles.first(), wanted.is_empty() || advice.roles.iter().any(is_passed_on))
    {
        cx.problems.add(
            element.at(),
            unknown("role of the goal", &role.name, wanted.iter().map(|role| role.name.as_str())),
        );
    }
    for (written, phrase) in element.all("phrase").zip(advice.phrases()) {
        if cx.rules.advice.iter().any(|(_, other)| other.phrases().any(|taken| taken == phrase)) {
            cx.problems.add(written.at(), "other advice already has this phrase");
        }
        let must_be_named =
            |role: &&Role| !matches!(role.pool, Pool::Exactly(_)) && role.prefer.is_none();
        if let Some(role) = advice
            .roles
            .iter()
            .filter(must_be_named)
            .find(|role| !phrase.contains(&format!("<{}>", role.name)))
        {
            cx.problems.add(
                written.at(),
                format!(
                    "the phrase leaves out {{{0}}}; add it, or give `{0}` an `is` or `prefer`",
                    role.name
                ),
            );
        }
    }
}

fn read_phrase(cx: &mut Context, element: &Element, roles: &[Role]) -> Vec<Word> {
    cx.expect(element, &schema::TEXT_ONLY);
    let text: &Text = &element.text;
    let mut words = Vec::new();
    for (index, piece) in text.split(['{', '}']).enumerate() {
        let role = roles.iter().position(|role| role.name == folded(piece.trim()));
        match role {
            _ if index % 2 == 0 => words.extend(plain_words(piece).into_iter().map(Word::Plain)),
            Some(role) => words.push(Word::Role(role)),
            None => cx.problems.add(
                text.at(),
                unknown("role", piece, roles.iter().map(|role| role.name.as_str())),
            ),
        }
    }
    if words.is_empty() {
        cx.problems.add(element.at(), "the phrase is empty");
    }
    words
}
