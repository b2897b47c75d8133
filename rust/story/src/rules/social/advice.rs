//! What a player can say to sway a character.

use super::phrases::{self, Word, Wording};
use crate::rules::behaviour::{role, topics};
use crate::rules::context::Context;
use crate::rules::expression::{effects, read};
use crate::rules::text::line;
use crate::rules::text::line::line_key;
use crate::rules::{Assignment, Change, Expr, GoalId, Kind, Pool, Role, Scope, Template, Topic};
use crate::schema;
use crate::source::{Element, Text, unknown};

/// One piece of advice. Its slots are `self`, `adviser` and its roles.
#[derive(Debug)]
pub struct Advice {
    /// `information`, `conduct`, `mood` or `action`.
    pub kind: &'static str,
    pub(crate) roles: Vec<Role>,
    pub(crate) phrases: Vec<Wording>,
    /// Words that suggest it, where no phrase fits.
    pub(crate) hints: Vec<Wording>,
    /// Whether it is heeded.
    pub(crate) when: Option<Expr>,
    /// What the hearer comes to believe.
    pub(crate) informs: Vec<Assignment>,
    pub(crate) effects: Vec<Assignment>,
    /// What the hearer then puts first.
    pub(crate) goal: Option<GoalId>,
    pub(crate) label: Template,
}

impl Advice {
    /// Its phrases, with each role shown as `<name>` and the first of each choice of words.
    pub fn phrases(&self) -> impl Iterator<Item = String> {
        let roles = names_of(&self.roles);
        self.phrases.iter().map(move |phrase| phrases::shown(phrase, &roles))
    }
}

fn names_of(roles: &[Role]) -> Vec<&str> {
    roles.iter().map(|role| role.name.as_str()).collect()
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
        phrases: element
            .all("phrase")
            .map(|phrase| phrases::read_phrase(cx, phrase, &names_of(&roles)))
            .collect(),
        hints: element.all("hints").flat_map(|hints| phrases::read_hints(cx, hints)).collect(),
        when: read::child(cx, element, "when", Kind::Flag, scope),
        effects: effects::read(cx, element, "does", scope),
        label: match element.child("phrase").filter(|_| element.child("label").is_none()) {
            Some(phrase) => {
                line::template(cx, line_key(element, "label"), &first_choices(&phrase.text), scope)
            }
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
    let roles = names_of(&advice.roles);
    for (written, phrase) in element.all("phrase").zip(&advice.phrases) {
        if phrase.is_empty() {
            continue;
        }
        let has_it = |other: &Advice| {
            let its_roles = names_of(&other.roles);
            other.phrases.iter().any(|it| phrases::overlap((it, &its_roles), (phrase, &roles)))
        };
        if cx.rules.advice.iter().any(|(_, other)| has_it(other)) {
            cx.problems.add(written.at(), "other advice already has this phrase");
        }
        let is_missing = |(position, role): &(usize, &Role)| {
            !matches!(role.pool, Pool::Exactly(_))
                && role.prefer.is_none()
                && !phrase.contains(&Word::Role(*position))
        };
        if let Some((_, role)) = advice.roles.iter().enumerate().find(is_missing) {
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

/// A phrase as a label: "be kind to {person}" for "be kind|nice to {person}".
fn first_choices(phrase: &Text) -> Text {
    let mut stretches = phrase.split('|');
    let mut label = stretches.next().unwrap_or_default().trim_end().to_owned();
    for stretch in stretches {
        let rest = stretch
            .trim_start()
            .trim_start_matches(|c: char| c.is_alphanumeric() || "'’".contains(c));
        label.push_str(rest.trim_end());
    }
    Text::new(&label, phrase.at())
}
