//! A storyworld's lines, and the templates that make phrases of them.

use super::engine_lines::{ENGINE_LINES, EngineLine};
use super::part::Part;
use super::phrase::{Argument, Phrase};
use super::syntax;
use crate::rules::context::Context;
use crate::rules::{EntityId, Expr, Id, Kind, LineId, NewsId, Rules, Scope, Value, View};
use crate::schema;
use crate::source::{Element, Problem, Text, unknown};

#[derive(Debug, Default)]
pub(in crate::rules) struct Line {
    /// Names the line for translators, as in `action.sell.says`.
    pub(super) key: String,
    /// As it was written, with each run of space as one.
    pub(super) written: String,
    /// How each argument is written in braces, and its kind if it always has the same.
    pub(super) holes: Vec<(String, Option<Kind>)>,
    parts: Vec<Part>,
    varies: bool,
}

impl Line {
    /// A line whose holes are fixed names. It has no words yet.
    pub(super) fn with_holes(key: String, names: &str) -> Self {
        let holes = names.split_whitespace().map(|name| (name.to_owned(), None)).collect();
        Self { key, holes, ..Self::default() }
    }

    pub(super) fn reword(&mut self, text: &Text, parts: Vec<Part>) {
        self.written = text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        (self.varies, self.parts) = (Part::vary(&parts), parts);
    }
}

/// An author's line, whose holes are expressions.
#[derive(Clone, Debug)]
pub(crate) struct Template {
    line: LineId,
    /// A hole with no expression is filled by whoever uses the line.
    holes: Vec<Option<(Expr, Kind)>>,
}

impl Template {
    pub fn fill(&self, view: &impl View, slots: &[Value]) -> Phrase {
        self.fill_about(view, slots, &Argument::Entity(EntityId::NOBODY))
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.holes.iter().flatten().map(|(expr, _)| expr)
    }

    /// `given` goes into the hole that was named to [`template_about`].
    pub fn fill_about(&self, view: &impl View, slots: &[Value], given: &Argument) -> Phrase {
        let argument = |hole: &Option<(Expr, Kind)>| {
            let Some((expr, kind)) = hole else { return given.clone() };
            let value = expr.computed(view, slots);
            value.map_or_else(|| Argument::Words("?".into()), |value| Argument::of(*kind, value))
        };
        Phrase::new(self.line, self.holes.iter().map(argument).collect())
    }
}

impl EngineLine {
    /// A line with no holes, to stand where an author's would.
    pub fn template(self) -> Template {
        Template { line: self.with([]).line, holes: Vec::new() }
    }
}

impl Rules {
    /// The translation key of a phrase's line.
    pub fn line_key(&self, phrase: &Phrase) -> &str {
        self.key_of_line(phrase.line)
    }

    /// Some news with its actor and target, for one who is making it up. Nobody, and every other
    /// hole, is a blank.
    pub fn news_with_blanks(&self, news: NewsId, [actor, target]: [EntityId; 2]) -> Phrase {
        let line = self.news[news].says.line;
        let argument = |(hole, _): &(String, _)| {
            let given = [("actor", actor), ("target", target)].into_iter();
            let mut given = given.filter(|(name, _)| hole.eq_ignore_ascii_case(name));
            given
                .find_map(|(_, id)| id.some())
                .map_or(Argument::Words("___".into()), Argument::from)
        };
        Phrase::new(line, self.lines[line.index()].holes.iter().map(argument).collect())
    }

    pub(crate) fn key_of_line(&self, line: LineId) -> &str {
        self.lines.get(line.index()).map_or("", |line| &line.key)
    }

    pub(crate) fn line_parts(&self, line: LineId) -> &[Part] {
        self.lines.get(line.index()).map_or(&[], |line| &line.parts)
    }

    /// Whether a line has variants.
    pub(crate) fn line_varies(&self, line: LineId) -> bool {
        self.lines.get(line.index()).is_some_and(|line| line.varies)
    }

    /// The key and parts of every line, in order of id.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (&str, &[Part])> {
        self.lines.iter().map(|line| (line.key.as_str(), line.parts.as_slice()))
    }

    /// Reads other words for a line, which may use only the holes that it has.
    pub(super) fn read_for(&self, id: LineId, text: &Text) -> Result<Vec<Part>, Problem> {
        let holes = &self.lines[id.index()].holes;
        let squeezed = |hole: &str| hole.split_whitespace().collect::<String>().to_lowercase();
        let mut resolve = |hole: &Text| {
            let found = holes.iter().position(|(known, _)| squeezed(known) == squeezed(hole));
            let known = holes.iter().map(|(known, _)| known.as_str());
            let index =
                found.ok_or_else(|| Problem::in_text(hole, unknown("hole", hole, known)))?;
            Ok((index, holes[index].1))
        };
        syntax::read(text, &self.grammar, self.grammar.forms_before(id), &mut resolve)
    }
}

/// Gives the engine's lines their ids, which come before all others.
pub(in crate::rules) fn declare_stock(cx: &mut Context) {
    let blank = |(name, holes): &(&str, &str)| Line::with_holes(format!("line.{name}"), holes);
    cx.rules.lines = ENGINE_LINES.iter().map(blank).collect();
}

pub(in crate::rules) fn compile_stock(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::settings::LINE);
    let id = element.required("name").and_then(|name| {
        let names = || ENGINE_LINES.iter().map(|(name, _)| *name);
        let index = names().position(|known| known.eq_ignore_ascii_case(name));
        index.ok_or_else(|| Problem::in_text(name, unknown("line", name, names())))
    });
    if let Some(index) = cx.problems.keep(id) {
        reword(cx, LineId::from_index(index), &element.text);
    }
}

pub(super) fn reword(cx: &mut Context, id: LineId, text: &Text) {
    if let Some(parts) = cx.problems.keep(cx.rules.read_for(id, text)) {
        cx.rules.lines[id.index()].reword(text, parts);
    }
}

pub(super) fn add(cx: &mut Context, line: Line) -> LineId {
    cx.rules.lines.push(line);
    LineId::from_index(cx.rules.lines.len() - 1)
}

pub(in crate::rules) fn template(
    cx: &mut Context,
    key: String,
    text: &Text,
    scope: &Scope,
) -> Template {
    template_about(cx, key, text, scope, None)
}

/// `given` names a hole that is no expression.
pub(in crate::rules) fn template_about(
    cx: &mut Context,
    key: String,
    text: &Text,
    scope: &Scope,
    given: Option<&str>,
) -> Template {
    let (mut line, mut holes) = (Line { key, ..Line::default() }, Vec::new());
    let mut resolve = |hole: &Text| {
        let is_given =
            given.is_some_and(|it| hole.eq_ignore_ascii_case(it) && scope.find(it).is_none());
        let typed = (!is_given).then(|| scope.clone().any(&cx.rules, hole)).transpose()?;
        let kind = typed.as_ref().map(|(_, kind)| *kind);
        holes.push(typed);
        line.holes.push((hole.to_string(), kind));
        Ok((holes.len() - 1, kind))
    };
    let parts = syntax::read(text, &cx.rules.grammar, usize::MAX, &mut resolve);
    line.reword(text, cx.problems.keep(parts).unwrap_or_default());
    Template { line: add(cx, line), holes }
}

/// The template in a child element, if there is one.
pub(in crate::rules) fn child(
    cx: &mut Context,
    parent: &Element,
    child: &str,
    scope: &Scope,
) -> Option<Template> {
    let text = cx.text_of(parent, child)?;
    Some(template(cx, line_key(parent, child), text, scope))
}

/// The template in a child element, or else the parent's name in plain words.
pub(in crate::rules) fn child_or_name(
    cx: &mut Context,
    parent: &Element,
    child: &str,
    scope: &Scope,
) -> Template {
    self::child(cx, parent, child, scope).unwrap_or_else(|| {
        let words = parent.attribute("name").map(|name| name.replace(['_', '{', '}'], " "));
        let text = Text::new(&words.unwrap_or_default(), parent.at());
        template(cx, line_key(parent, child), &text, scope)
    })
}

pub(in crate::rules) fn line_key(parent: &Element, part: &str) -> String {
    let name = parent.attribute("name").map_or("", |name| name);
    format!("{}.{name}.{part}", parent.name).to_lowercase()
}
