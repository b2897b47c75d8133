//! How characters feel about what happens to them.

use serde::{Deserialize, Serialize};
use wagtongue_plan::{Binary, Unary};

use crate::rules::compile::Compiler;
use crate::rules::{Assignment, Change, Expr, Fact, Kind, Rules, Scope, Topic, TypeId};
use crate::source::{Element, Problem, Text, unknown};

macro_rules! event_kinds {
    ($($(#[$doc:meta])* $variant:ident $name:literal,)*) => {
        /// What sort of thing happened.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum EventKind { $($(#[$doc])* $variant,)* }

        const KINDS: &[(EventKind, &str)] = &[$((EventKind::$variant, $name),)*];
    };
}

event_kinds! {
    /// An action succeeded.
    Did "did",
    /// An action could not be done.
    Failed "failed",
    /// The target would not agree to an action.
    Refused "refused",
    /// The actor died. The target, if any, is the killer.
    Died "died",
    /// The actor adopted a goal.
    Decided "decided",
    /// The actor reached its goal.
    Achieved "achieved",
    /// The actor found no plan for a goal.
    Stuck "stuck",
    /// Something happened to the actor by the clock.
    Happened "happened",
    /// The actor witnessed something newsworthy.
    Saw "saw",
    /// The actor found that something had happened, but not who did it.
    Inferred "inferred",
    /// The actor told the target something, in good faith.
    Told "told",
    /// The actor lied to the target.
    Lied "lied",
    /// The actor concluded that the target had lied, and is right.
    Exposed "exposed",
    /// The actor concluded that the target had lied, and is wrong.
    Doubted "doubted",
    /// The actor accused the target aloud.
    Accused "accused",
    /// The actor put a question to the target.
    Asked "asked",
    /// The actor put a rude question to the target.
    Demanded "demanded",
    /// A character came to believe some news. This is for reactions, and is never recorded.
    Believed "believed",
    /// The actor was unwilling to do a good or bad action.
    Balked "balked",
    /// The actor dropped a method of a task.
    GaveUp "gave_up",
    /// The target, an object, was taken or moved from outside the story.
    Intervened "intervened",
    /// The target was given advice.
    Advised "advised",
    /// The story reached an ending.
    Ended "ended",
    /// An arc was found in the chronicle. The actor and the target fill its first two roles.
    Sifted "sifted",
    /// The actor answered the target, who talked to it.
    Talked "talked",
    /// The actor offered the target a quest.
    QuestOffered "quest_offered",
    /// The target accepted the actor's quest.
    QuestAccepted "quest_accepted",
    /// The target declined the actor's quest.
    QuestDeclined "quest_declined",
    /// The target completed the actor's quest.
    QuestCompleted "quest_completed",
    /// The target abandoned the actor's quest, or let its time run out.
    QuestFailed "quest_failed",
    /// The actor's quest became impossible, or someone other than the target did it.
    QuestDropped "quest_dropped",
}

impl EventKind {
    /// The kind's name in storyworlds, scripts and JSON.
    pub fn name(self) -> &'static str {
        KINDS[self as usize].1
    }

    /// The names of all the kinds.
    pub fn names() -> impl Iterator<Item = &'static str> {
        KINDS.iter().map(|(_, name)| *name)
    }

    fn named(name: &Text) -> Result<Self, Problem> {
        let found = KINDS.iter().find(|(_, known)| known.eq_ignore_ascii_case(name));
        found
            .map(|(kind, _)| *kind)
            .ok_or_else(|| Problem::in_text(name, unknown("event", name, Self::names())))
    }

    fn can_be_about(self, topic: Topic) -> bool {
        match self {
            Self::Failed => matches!(topic, Topic::Action(_) | Topic::Upkeep(_)),
            Self::Did | Self::Refused | Self::Balked | Self::Died => {
                matches!(topic, Topic::Action(_))
            }
            Self::Decided | Self::Achieved | Self::GaveUp | Self::Stuck => {
                matches!(topic, Topic::Goal(_))
            }
            Self::Happened => matches!(topic, Topic::Upkeep(_)),
            Self::Talked => matches!(topic, Topic::Reply(_)),
            Self::QuestOffered
            | Self::QuestAccepted
            | Self::QuestDeclined
            | Self::QuestCompleted
            | Self::QuestDropped
            | Self::QuestFailed => matches!(topic, Topic::Quest(_)),
            Self::Advised => matches!(topic, Topic::Advice(_)),
            Self::Sifted => matches!(topic, Topic::Arc(_)),
            Self::Ended => matches!(topic, Topic::Ending(_)),
            Self::Asked | Self::Demanded | Self::Intervened => false,
            _ => matches!(topic, Topic::News(_)),
        }
    }
}

/// A change in whoever had a part in an event. Its slots are `self`, `actor`, `target` and `patron`,
/// or for `believed`, `teller` and `confidence` after `target`.
#[derive(Debug)]
pub(crate) struct Reaction {
    pub on: EventKind,
    /// Empty for any topic.
    pub to: Vec<Topic>,
    pub who: Party,
    pub when: Option<Expr>,
    pub effects: Vec<Assignment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Party {
    Actor,
    Target,
    Patron,
}

const PARTIES: [(Party, &str); 3] =
    [(Party::Actor, "actor"), (Party::Target, "target"), (Party::Patron, "patron")];

impl Reaction {
    /// Whether it shifts a fact's property by an amount, which can be taken back.
    pub fn adds_to(&self, fact: &Fact) -> bool {
        self.effects
            .iter()
            .any(|effect| effect.target.property == fact.property && effect.change != Change::Set)
    }
}

impl Rules {
    pub(crate) fn reactions_to(
        &self,
        kind: EventKind,
        topic: Topic,
    ) -> impl Iterator<Item = &Reaction> {
        self.reactions.iter().filter(move |reaction| {
            reaction.on == kind && (reaction.to.is_empty() || reaction.to.contains(&topic))
        })
    }
}

impl Compiler {
    pub(in crate::rules) fn temper(&mut self, element: &Element) {
        element.expect("", "#text", &mut self.problems);
        self.temper = Some(self.expr(&element.text, Kind::Number, &mut Scope::of(&["self"])));
    }

    pub(in crate::rules) fn reaction(&mut self, element: &Element) {
        element.expect(
            "name on to who creates destroys replaces",
            "let* when does*",
            &mut self.problems,
        );
        let scope = &mut Scope::of(&["self", "actor"]);
        scope.add_slot("target", Kind::Entity(TypeId::THING));
        let on = self.event_kind(element);
        if on == Some(EventKind::Believed) {
            scope.add_slot("teller", Kind::Entity(TypeId::CHARACTER));
            scope.add_slot("confidence", Kind::Number);
            element.attribute("who").into_iter().for_each(|who| {
                self.problems.add(who.at(), "it is always the believer who reacts; remove `who`")
            });
        } else {
            scope.add_slot("patron", Kind::Entity(TypeId::CHARACTER));
        }
        self.lets(element, scope);
        let when = self.child_expr(element, "when", Kind::Flag, scope);
        let mut effects = self.effects(element, "does", scope);
        effects.iter_mut().for_each(|effect| self.scale_feeling(effect));
        let who = element.attribute("who").map_or(Ok(Party::Actor), party_named);
        let (Some(on), Some(who)) = (on, self.problems.keep(who)) else {
            return;
        };
        let to = self.topics_listed(element, "to", on);
        self.rules.reactions.push(Reaction { on, to, who, when, effects });
    }

    fn scale_feeling(&self, effect: &mut Assignment) {
        let property = &self.rules.properties[effect.target.property];
        let Some(temper) = &self.temper else { return };
        if property.clamps && !property.conserved && effect.change != Change::Set {
            let scaled = Expr::binary(Binary::Multiply, effect.unrounded().clone(), temper.clone());
            effect.value =
                if property.whole { Expr::unary(Unary::RoundAmount, scaled) } else { scaled };
        }
    }

    /// The kind of event that `on` names, which is `did` by default.
    pub(in crate::rules) fn event_kind(&mut self, element: &Element) -> Option<EventKind> {
        self.problems.keep(element.attribute("on").map_or(Ok(EventKind::Did), EventKind::named))
    }

    /// The rules that an attribute lists by name or tag, among those that an event can be about.
    pub(in crate::rules) fn topics_listed(
        &mut self,
        element: &Element,
        attribute: &str,
        on: EventKind,
    ) -> Vec<Topic> {
        let names = element.attribute(attribute).map(Text::items).unwrap_or_default();
        names.iter().flat_map(|name| self.topics_named(name, on)).collect()
    }

    fn topics_named(&mut self, name: &Text, on: EventKind) -> Vec<Topic> {
        let fits = |topic: &Topic| on.can_be_about(*topic);
        let named = self.topics.find(name).into_iter().flat_map(|index| &self.topics[index]);
        let found: Vec<_> = named.copied().filter(fits).collect();
        if found.is_empty() {
            let fitting = self.topics.iter().filter(|(_, topics)| topics.iter().any(fits));
            let choices = fitting.map(|(index, _)| self.topics.name(index));
            self.problems.add(name.at(), unknown("name or tag", name, choices));
        }
        found
    }
}

fn party_named(name: &Text) -> Result<Party, Problem> {
    let found = PARTIES.iter().find(|(_, known)| known.eq_ignore_ascii_case(name));
    let message = || unknown("party", name, PARTIES.map(|(_, name)| name));
    found.map(|(party, _)| *party).ok_or_else(|| Problem::in_text(name, message()))
}
