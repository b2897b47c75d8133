//! The remarks that characters make aloud. They have no effects.

use crate::rules::behaviour::{event_roles, role, topics};
use crate::rules::context::Context;
use crate::rules::expression::read;
use crate::rules::text::line;
use crate::rules::{
    EventKind, Expr, Kind, ONE, Role, Scope, Table, Template, Tick, Topic, TypeId, Value,
};
use crate::schema;
use crate::source::{Element, folded};

const MOST_SECONDS: Value = 1_000_000_000 * ONE;

/// A storyworld's barks, and their pace.
#[derive(Debug, Default)]
pub(crate) struct Barks {
    pub all: Table<usize, BarkRule>,
    /// All that sets any of them off, once each, with its topics. They are empty for any.
    prompts: Vec<(Prompt, Vec<Topic>)>,
    /// Between one character's remarks on events.
    pub pause: Tick,
    /// Before a character speaks unprompted.
    pub silence: Tick,
}

impl Barks {
    /// Whether any might be set off. Most events set off none.
    pub fn heeds(&self, prompt: &Prompt, topic: Topic) -> bool {
        let mut prompts = self.prompts.iter();
        prompts.any(|(wanted, to)| prompt.answers(wanted) && (to.is_empty() || to.contains(&topic)))
    }

    fn add(&mut self, name: &str, rule: BarkRule) {
        match self.prompts.iter_mut().find(|(prompt, _)| *prompt == rule.prompt) {
            Some((_, to)) if to.is_empty() || rule.to.is_empty() => to.clear(),
            Some((_, to)) => to.extend(&rule.to),
            None => self.prompts.push((rule.prompt.clone(), rule.to.clone())),
        }
        self.all.push(name, rule);
    }
}

/// Its slots are `self` and `listener`, for an event `actor` and `target`, for one about news
/// `culprit`, `victim` and `witness`, the roles of the action that it concerns, and then its own.
#[derive(Debug)]
pub(crate) struct BarkRule {
    /// What a speaker notes it under, once it has been said.
    pub key: String,
    pub prompt: Prompt,
    /// Empty for any topic.
    pub to: Vec<Topic>,
    pub by: Vec<TypeId>,
    pub priority: Value,
    /// How many conditions it has.
    pub specificity: usize,
    pub chance: Option<Expr>,
    pub rest: Tick,
    pub event_roles: Vec<String>,
    pub roles: Vec<Role>,
    pub when: Vec<Expr>,
    pub says: Template,
}

/// What sets a bark off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Prompt {
    /// The character has been silent for a while.
    Silence,
    Event(EventKind, Speaker),
    /// The character starts an action.
    Starting,
    /// A script asks for it.
    Cue(String),
}

impl Prompt {
    /// A lie sounds just like the truth, so it is also a telling.
    pub fn answers(&self, wanted: &Self) -> bool {
        match (self, wanted) {
            (Self::Event(EventKind::Lied, who), Self::Event(EventKind::Told, other)) => {
                who == other
            }
            _ => self == wanted,
        }
    }

    /// The kind of event that it is about, or is about to be.
    pub fn event_kind(&self) -> Option<EventKind> {
        match self {
            Self::Event(on, _) => Some(*on),
            Self::Starting => Some(EventKind::Did),
            Self::Silence | Self::Cue(_) => None,
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Event(on, _) => on.name(),
            Self::Starting => "starting",
            Self::Silence => "silence",
            Self::Cue(_) => "cue",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Speaker {
    Actor,
    Target,
    Onlooker,
}

impl EventKind {
    /// Whether the target is there, and so can be spoken to or answer.
    pub(crate) fn is_face_to_face(self) -> bool {
        use EventKind::*;
        matches!(self, Did | Refused | Died | Told | Lied | Asked | Demanded | Talked | Advised)
            || matches!(self, QuestOffered | QuestAccepted | QuestDeclined | QuestCompleted)
    }

    pub(crate) fn is_about_news(self) -> bool {
        use EventKind::*;
        matches!(self, Saw | Inferred | Told | Lied | Exposed | Doubted | Accused)
    }

    /// Whether there is anything for `{what}` to say.
    fn has_subject_matter(self) -> bool {
        use EventKind::*;
        !matches!(self, Died | Happened | Asked | Demanded | Intervened | Ended | Sifted)
    }
}

pub(in crate::rules) fn compile_all<'a>(
    cx: &mut Context,
    paces: impl Iterator<Item = &'a Element>,
    barks: impl Iterator<Item = &'a Element>,
) {
    let mut seconds = [5 * ONE, 60 * ONE, 120 * ONE];
    cx.each(paces, |cx, element| {
        cx.expect(element, &schema::barks::BARKS);
        for (name, value) in ["pause", "silence", "rest"].into_iter().zip(&mut seconds) {
            *value = cx.number(element, name, 0..=MOST_SECONDS).unwrap_or(*value);
        }
    });
    let [pause, silence, rest] = seconds.map(|seconds| cx.rules.clock.seconds(seconds));
    (cx.rules.barks.pause, cx.rules.barks.silence) = (pause, silence);
    cx.each(barks, |cx, element| compile(cx, element, rest));
}

fn compile(cx: &mut Context, element: &Element, usual_rest: Tick) {
    cx.expect(element, &schema::barks::BARK);
    let rest = cx.number(element, "rest", 0..=MOST_SECONDS);
    let priority = cx.number(element, "priority", -1000 * ONE..=1000 * ONE).unwrap_or(0);
    let name = cx.new_name(element, |rules, name| rules.barks.all.find(name));
    let (Some(name), Some(prompt)) = (name, read_prompt(cx, element)) else { return };
    let scope = &mut Scope::of(&["self", "listener"]);
    let (mut to, mut has_what) = (Vec::new(), false);
    if let Some(on) = prompt.event_kind() {
        scope.add_slot("actor", Kind::Entity(TypeId::CHARACTER));
        scope.add_slot("target", Kind::Entity(TypeId::THING));
        if on.is_about_news() {
            scope.add_slot("culprit", Kind::Entity(TypeId::CHARACTER));
            scope.add_slot("victim", Kind::Entity(TypeId::THING));
            scope.add_slot("witness", Kind::Entity(TypeId::CHARACTER));
        }
        let list = if prompt == Prompt::Starting { "starting" } else { "to" };
        (to, has_what) = (topics::listed(cx, element, list, on), on.has_subject_matter());
    }
    let is_news = prompt.event_kind().is_some_and(EventKind::is_about_news);
    let of_event = if is_news { topics::roles_of_news } else { topics::roles_of }(&cx.rules, &to);
    let event_roles = event_roles::add_slots(cx, element, of_event, scope);
    let mut roles = role::compile_all(cx, element, scope);
    read::lets(cx, element, scope);
    let when = role::read_when(cx, element, &mut roles, scope);
    let chance = read::chance(cx, element, scope);
    let Some(text) = cx.text_of(element, "says").filter(|text| !text.is_empty()) else {
        return cx.problems.add(element.at(), "a bark needs words; give it <says>");
    };
    let key = line::line_key(element, "says");
    let says = line::template_about(cx, key, text, scope, has_what.then_some("what"));
    let narrowing =
        ["to", "starting", "by"].into_iter().filter(|it| element.attribute(it).is_some()).count();
    let rule = BarkRule {
        key: format!("bark.{name}"),
        by: cx.character_types(element, "by"),
        priority,
        specificity: narrowing
            + when.len()
            + roles.iter().map(|it| it.filters.len()).sum::<usize>(),
        rest: rest.map_or(usual_rest, |seconds| cx.rules.clock.seconds(seconds)),
        prompt,
        to,
        chance,
        event_roles,
        roles,
        when,
        says,
    };
    cx.rules.barks.add(&name, rule);
}

fn read_prompt(cx: &mut Context, element: &Element) -> Option<Prompt> {
    let who =
        element.attribute("who").map(|it| it.position_among("speaker", &schema::barks::SPEAKERS));
    let who = [Speaker::Actor, Speaker::Target, Speaker::Onlooker]
        [cx.problems.keep(who.unwrap_or(Ok(0)))?];
    let cue = element.attribute("cue");
    if element.attribute("starting").is_some() {
        if let Some(other) =
            ["on", "to", "who", "cue"].into_iter().find(|it| element.attribute(it).is_some())
        {
            cx.problems.add(element.at(), format!("a bark has `starting` or `{other}`; keep one"));
        }
        return Some(Prompt::Starting);
    }
    let Some(written) = element.attribute("on") else {
        for name in ["to", "who"] {
            if let Some(text) = element.attribute(name) {
                cx.problems
                    .add(text.at(), format!("`{name}` goes with `on`; name the kind of event"));
            }
        }
        return Some(cue.map_or(Prompt::Silence, |cue| Prompt::Cue(folded(cue))));
    };
    if let Some(cue) = cue {
        cx.problems.add(cue.at(), "a bark has `on` or `cue`; keep one");
    }
    let on = topics::event_kind(cx, element)?;
    let is_public = on.is_face_to_face() || matches!(on, EventKind::Accused | EventKind::Failed);
    let mistake = match (on, who) {
        (EventKind::Believed, _) => {
            "use `saw`, or `told` with who=\"target\", for one who learns news"
        }
        (EventKind::Died, Speaker::Actor) => {
            "the dead do not speak; use who=\"onlooker\", or who=\"target\" for the killer"
        }
        (EventKind::Lied, Speaker::Target | Speaker::Onlooker) => {
            "only a liar knows of a lie; use `told`, which lies are too"
        }
        (_, Speaker::Target | Speaker::Onlooker) if !is_public => {
            "only its actor knows of such an event; remove `who`"
        }
        _ => return Some(Prompt::Event(on, who)),
    };
    cx.problems.add(written.at(), mistake);
    None
}
