//! Lines of text with holes, and the phrases that fill them. Words are made only when asked for.

use serde::{Deserialize, Serialize};

use crate::rules::context::Context;
use crate::rules::{EntityId, Expr, Id, Kind, LineId, PropertyId, Rules, Scope, Value, View};
use crate::schema;
use crate::source::{Element, Problem, Text, unknown};

#[derive(Debug, Default)]
pub(in crate::rules) struct Line {
    /// Names the line for translators, as in `action.sell.says`.
    key: String,
    parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Part {
    Words(String),
    /// The position of its argument, and what stands between its braces.
    Hole(usize, String),
}

/// A line, with what goes into its holes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Phrase {
    line: LineId,
    pub(crate) arguments: Vec<Argument>,
}

/// What goes into a hole. It is never read as a template itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Argument {
    Number(Value),
    Entity(EntityId),
    Words(String),
    Noun(PropertyId),
    Phrase(#[serde(deserialize_with = "super::nesting::limited")] Phrase),
}

impl From<EntityId> for Argument {
    fn from(entity: EntityId) -> Self {
        Self::Entity(entity)
    }
}

impl From<Phrase> for Argument {
    fn from(phrase: Phrase) -> Self {
        Self::Phrase(phrase)
    }
}

impl Argument {
    pub(crate) fn of(kind: Kind, value: Value) -> Self {
        match kind {
            Kind::Number => Self::Number(value),
            Kind::Flag => if value == 0 { EngineLine::No } else { EngineLine::Yes }.with([]).into(),
            Kind::Entity(_) => Self::Entity(EntityId::from_value(value)),
        }
    }
}

/// An author's line, whose holes are expressions.
#[derive(Clone, Debug)]
pub(crate) struct Template {
    line: LineId,
    holes: Vec<(Expr, Kind)>,
}

impl Template {
    pub fn fill(&self, view: &impl View, slots: &[Value]) -> Phrase {
        let argument = |(expr, kind): &(Expr, Kind)| match expr.computed(view, slots) {
            Some(value) => Argument::of(*kind, value),
            None => Argument::Words("?".into()),
        };
        Phrase { line: self.line, arguments: self.holes.iter().map(argument).collect() }
    }
}

macro_rules! engine_lines {
    ($($variant:ident $name:literal $holes:literal,)*) => {
        /// The lines that the engine speaks itself. Their words are in the prelude.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum EngineLine { $($variant,)* }

        const ENGINE_LINES: &[(&str, &str)] = &[$(($name, $holes),)*];
    };
}

engine_lines! {
    Did "did" "actor what",
    Failed "failed" "actor what why",
    Refused "refused" "actor target what",
    Errand "errand" "asking job",
    ErrandAgreed "errand_agreed" "actor target what",
    ErrandRefused "errand_refused" "actor target what",
    OnBehalf "on_behalf" "patron deed",
    HandedOver "handed_over" "actor target what",
    Amount "amount" "amount good",
    Both "both" "first second",
    Died "died" "actor",
    Killed "killed" "actor target",
    Decided "decided" "actor what",
    Achieved "achieved" "actor what",
    Stuck "stuck" "actor what why",
    Happened "happened" "actor what",
    UpkeepFailed "upkeep_failed" "actor what why",
    ReactionFailed "reaction_failed" "actor why",
    Talked "talked" "actor target what",
    Saw "saw" "actor what",
    Inferred "inferred" "actor what",
    Told "told" "actor target what",
    Lied "lied" "actor target what",
    Exposed "exposed" "actor target what",
    Doubted "doubted" "actor target what",
    Accused "accused" "actor target what",
    Asked "asked" "actor target",
    AskedRudely "asked_rudely" "actor target",
    Whereabouts "whereabouts" "target place",
    SaysOwn "says_own" "what",
    SaysHeard "says_heard" "what witness",
    SaysWhere "says_where" "target place",
    FactIs "fact_is" "subject property value",
    Balked "balked" "actor what",
    GaveUp "gave_up" "actor what",
    GaveUpBecause "gave_up_because" "actor what why",
    InsteadOf "instead_of" "what other",
    Taken "taken" "target",
    Moved "moved" "target place",
    Advised "advised" "target what",
    AdviceIgnored "advice_ignored" "target what",
    NoReply "no_reply" "",
    QuestOffered "quest_offered" "actor target what",
    QuestAccepted "quest_accepted" "actor target what",
    QuestDeclined "quest_declined" "actor target what",
    QuestCompleted "quest_completed" "actor target what",
    QuestRewarded "quest_rewarded" "actor target what reward",
    QuestFailed "quest_failed" "actor target what why",
    QuestDropped "quest_dropped" "actor target what why",
    OwnQuestBegun "own_quest_begun" "target what",
    OwnQuestCompleted "own_quest_completed" "target what",
    OwnQuestEnded "own_quest_ended" "target what why",
    QuestReason "quest_reason" "actor what",
    QuestBelief "quest_belief" "actor what",
    RouteAsk "route_ask" "target",
    RouteTell "route_tell" "target what",
    RouteReport "route_report" "target",
    RouteCall "route_call" "target",
    RouteHelp "route_help" "actor what",
    QuestThanks "quest_thanks" "",
    WhyUnmet "why_unmet" "condition",
    WhyTooLittle "why_too_little" "target property",
    WhyTooMuch "why_too_much" "target property",
    WhyNoValue "why_no_value" "target property",
    WhyUncomputable "why_uncomputable" "condition",
    WhyNoDuration "why_no_duration" "",
    WhyGone "why_gone" "target",
    WhyDead "why_dead" "target",
    WhyOutOfReach "why_out_of_reach" "target",
    WhyNotFound "why_not_found" "target",
    WhyInUse "why_in_use" "target",
    WhyTooSoon "why_too_soon" "",
    WhyBlocked "why_blocked" "",
    WhyWentWrong "why_went_wrong" "",
    WhyBetterWay "why_better_way" "what",
    WhyLate "why_late" "",
    WhyAbandoned "why_abandoned" "",
    WhyForbidden "why_forbidden" "",
    WhyNoLongerWanted "why_no_longer_wanted" "",
    WhyNoRoute "why_no_route" "",
    WhyForgotten "why_forgotten" "",
    WhyOvertaken "why_overtaken" "target",
    WhySettled "why_settled" "",
    WhyPointless "why_pointless" "",
    Someone "someone" "",
    Nobody "nobody" "",
    Yes "yes" "",
    No "no" "",
}

impl EngineLine {
    pub fn with<const N: usize>(self, arguments: [Argument; N]) -> Phrase {
        debug_assert_eq!(N, ENGINE_LINES[self as usize].1.split_whitespace().count());
        Phrase { line: LineId::from_index(self as usize), arguments: arguments.into() }
    }
}

impl LineId {
    /// Has no words but its arguments. A saved phrase whose line is gone becomes one of these.
    pub(crate) const VERBATIM: Self = Self(u32::MAX);
}

impl EngineLine {
    /// A line with no holes, to stand where an author's would.
    pub fn template(self) -> Template {
        Template { line: self.with([]).line, holes: Vec::new() }
    }
}

impl Phrase {
    pub(crate) fn is_verbatim(&self) -> bool {
        self.line == LineId::VERBATIM
    }

    /// The same words with no line, from the parts of the one that it had.
    pub(crate) fn spelt_out(mut self, parts: &[Part]) -> Self {
        let nothing = || Argument::Words(String::new());
        let argument = |part: &Part| match part {
            Part::Words(words) => Argument::Words(words.clone()),
            Part::Hole(index, _) => match self.arguments.get_mut(*index) {
                // Phrases nest, so repeating one at every level could fill all memory.
                Some(phrase @ Argument::Phrase(_)) => std::mem::replace(phrase, nothing()),
                other => other.cloned().unwrap_or_else(nothing),
            },
        };
        Self { line: LineId::VERBATIM, arguments: parts.iter().map(argument).collect() }
    }

    /// The account of an action, less any word of whose errand it was.
    pub(crate) fn without_patron(self) -> Self {
        match &self.arguments[..] {
            [_, Argument::Phrase(account)]
                if self.line.index() == EngineLine::OnBehalf as usize =>
            {
                account.clone()
            }
            _ => self,
        }
    }
}

impl Rules {
    /// The translation key of a phrase's line.
    pub fn line_key(&self, phrase: &Phrase) -> &str {
        self.lines.get(phrase.line.index()).map_or("", |line| &line.key)
    }

    pub(crate) fn line_parts(&self, phrase: &Phrase) -> &[Part] {
        &self.lines[phrase.line.index()].parts
    }

    /// The key and parts of every line, in order of id.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (&str, &[Part])> {
        self.lines.iter().map(|line| (line.key.as_str(), line.parts.as_slice()))
    }

    /// Every translation key, with the storyworld's own words for it.
    pub fn translatable(&self) -> Vec<(String, String)> {
        let written = |part: &Part| match part {
            Part::Words(words) => words.replace('{', "{{").replace('}', "}}"),
            Part::Hole(_, inside) => format!("{{{inside}}}"),
        };
        let lines = self
            .lines
            .iter()
            .map(|line| (line.key.clone(), line.parts.iter().map(written).collect()));
        let nouns = self
            .properties
            .iter()
            .map(|(id, row)| (format!("noun.{}", self.properties.name(id)), row.noun.clone()));
        let names = self.declared.iter().filter_map(|(id, row)| {
            Some((format!("name.{}", self.declared.name(id)), row.blueprint.name.clone()?))
        });
        lines.chain(nouns).chain(names).collect()
    }
}

pub(in crate::rules) fn compile_stock<'a>(
    cx: &mut Context,
    elements: impl Iterator<Item = &'a Element>,
) {
    let blank = |(name, _): &(&str, &str)| Line { key: format!("line.{name}"), parts: vec![] };
    cx.rules.lines = ENGINE_LINES.iter().map(blank).collect();
    for element in elements {
        cx.expect(element, &schema::settings::LINE);
        if let Some((index, parts)) = cx.problems.keep(stock_line(element)) {
            cx.rules.lines[index].parts = parts;
        }
    }
}

pub(in crate::rules) fn template(
    cx: &mut Context,
    key: String,
    text: &Text,
    scope: &Scope,
) -> Template {
    let mut holes = Vec::new();
    let parts = split(text, |hole| {
        holes.push(scope.clone().any(&cx.rules, hole)?);
        Ok(holes.len() - 1)
    });
    let parts = cx.problems.keep(parts).unwrap_or_default();
    cx.rules.lines.push(Line { key, parts });
    Template { line: LineId::from_index(cx.rules.lines.len() - 1), holes }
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

fn stock_line(element: &Element) -> Result<(usize, Vec<Part>), Problem> {
    let name = element.required("name")?;
    let names = || ENGINE_LINES.iter().map(|(name, _)| *name);
    let index = names().position(|known| known.eq_ignore_ascii_case(name));
    let index = index.ok_or_else(|| Problem::in_text(name, unknown("line", name, names())))?;
    let holes = || ENGINE_LINES[index].1.split_whitespace();
    let parts = split(&element.text, |hole| {
        let position = holes().position(|known| known == &hole[..]);
        position.ok_or_else(|| Problem::in_text(hole, unknown("hole", hole, holes())))
    })?;
    Ok((index, parts))
}

/// A translation of a line, split at its holes. Nothing comes of one with a hole that the line lacks.
pub(crate) fn split_translation(translation: &str, original: &[Part]) -> Option<Vec<Part>> {
    let find = |hole: &Text| {
        let same = |part: &Part| match part {
            Part::Hole(index, inside) if inside[..] == hole[..] => Some(*index),
            _ => None,
        };
        original.iter().find_map(same).ok_or_else(|| Problem::in_text(hole, "no such hole"))
    };
    split(&Text::given(translation, "translation"), find).ok()
}

/// Splits text at its `{holes}`. Doubled braces are plain ones, and runs of space become one.
fn split(
    text: &Text,
    mut hole: impl FnMut(&Text) -> Result<usize, Problem>,
) -> Result<Vec<Part>, Problem> {
    let mut parts = Vec::new();
    let mut words = String::new();
    let mut characters = text.char_indices().peekable();
    while let Some((offset, character)) = characters.next() {
        match character {
            '{' | '}' if characters.next_if(|(_, next)| *next == character).is_some() => {
                words.push(character);
            }
            '{' | '}' => {
                let end = characters.find(|(_, next)| *next == '}').filter(|_| character == '{');
                let Some((end, _)) = end else {
                    let message =
                        format!("this `{character}` has no partner; double it to show it");
                    return Err(Problem::new(text.position(offset), message));
                };
                parts.push(Part::Words(std::mem::take(&mut words)));
                let inside = text.slice(offset + 1..end).trimmed();
                parts.push(Part::Hole(hole(&inside)?, inside.to_string()));
            }
            space if space.is_ascii_whitespace() && words.ends_with(' ') => {}
            space if space.is_ascii_whitespace() => words.push(' '),
            other => words.push(other),
        }
    }
    parts.push(Part::Words(words));
    Ok(parts)
}
