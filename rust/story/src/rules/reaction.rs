//! How characters feel about what happens to them.

use serde::{Deserialize, Serialize};
use wagtongue_plan::{Binary, Unary};

use super::compile::Compiler;
use super::{Assignment, Change, Expr, Kind, Scope, Topic, TypeId};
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
    /// The target failed the actor's quest.
    QuestFailed "quest_failed",
}

impl EventKind {
    /// The kind's name in storyworlds, scripts and JSON.
    pub fn name(self) -> &'static str {
        KINDS[self as usize].1
    }

    fn named(name: &Text) -> Result<Self, Problem> {
        let found = KINDS.iter().find(|(_, known)| known.eq_ignore_ascii_case(name));
        let choices = KINDS.iter().map(|(_, name)| *name);
        found
            .map(|(kind, _)| *kind)
            .ok_or_else(|| Problem::in_text(name, unknown("event", name, choices)))
    }

    fn can_be_about(self, topic: Topic) -> bool {
        match self {
            Self::Did | Self::Failed | Self::Refused | Self::Died => {
                matches!(topic, Topic::Action(_))
            }
            Self::Decided | Self::Achieved | Self::Stuck => matches!(topic, Topic::Goal(_)),
            Self::Happened => matches!(topic, Topic::Upkeep(_)),
            Self::Talked => matches!(topic, Topic::Reply(_)),
            _ => matches!(topic, Topic::Quest(_)),
        }
    }
}

/// A change in whoever had a part in an event. Its slots are `self`, `actor`, `target`, `patron`.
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

impl Compiler {
    pub(super) fn temper(&mut self, element: &Element) {
        element.expect("", "#text", &mut self.problems);
        self.temper = Some(self.expr(&element.text, Kind::Number, &mut Scope::of(&["self"])));
    }

    pub(super) fn reaction(&mut self, element: &Element) {
        element.expect(
            "name on to who creates destroys replaces",
            "let* when does*",
            &mut self.problems,
        );
        let scope = &mut Scope::of(&["self", "actor"]);
        scope.add_slot("target", Kind::Entity(TypeId::THING));
        scope.add_slot("patron", Kind::Entity(TypeId::CHARACTER));
        self.lets(element, scope);
        let when = self.child_expr(element, "when", Kind::Flag, scope);
        let mut effects = self.effects(element, "does", scope);
        effects.iter_mut().for_each(|effect| self.scale_feeling(effect));
        let on = element.attribute("on").map_or(Ok(EventKind::Did), EventKind::named);
        let who = element.attribute("who").map_or(Ok(Party::Actor), party_named);
        let (Some(on), Some(who)) = (self.problems.keep(on), self.problems.keep(who)) else {
            return;
        };
        let names = element.attribute("to").map(Text::items).unwrap_or_default();
        let to = names.iter().flat_map(|name| self.topics_named(name, on)).collect();
        self.rules.reactions.push(Reaction { on, to, who, when, effects });
    }

    fn scale_feeling(&self, effect: &mut Assignment) {
        let property = &self.rules.properties[effect.target.property];
        let Some(temper) = &self.temper else { return };
        if property.clamps && !property.conserved && effect.change != Change::Set {
            let scaled = Expr::binary(Binary::Multiply, effect.value.clone(), temper.clone());
            effect.value =
                if property.whole { Expr::unary(Unary::Truncate, scaled) } else { scaled };
        }
    }

    fn topics_named(&mut self, name: &Text, on: EventKind) -> Vec<Topic> {
        let fitting = || self.topics.iter().filter(|(_, topic)| on.can_be_about(*topic));
        let lower = name.to_lowercase();
        let found: Vec<_> =
            fitting().filter(|(known, _)| *known == lower).map(|(_, topic)| *topic).collect();
        if found.is_empty() {
            self.problems.add(
                name.at(),
                unknown("name or tag", name, fitting().map(|(name, _)| name.as_str())),
            );
        }
        found
    }
}

fn party_named(name: &Text) -> Result<Party, Problem> {
    let found = PARTIES.iter().find(|(_, known)| known.eq_ignore_ascii_case(name));
    let message = || unknown("party", name, PARTIES.map(|(_, name)| name));
    found.map(|(party, _)| *party).ok_or_else(|| Problem::in_text(name, message()))
}
