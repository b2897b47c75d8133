//! The sorts of thing that can happen.

use serde::{Deserialize, Serialize};

use crate::rules::Topic;
use crate::source::{Problem, Text, unknown};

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
    /// The actor heard a sound. The target, if any, is the place nearest to where it came from.
    Heard "heard",
    /// The target came into the actor's sight. It is recorded only if something reacts to it.
    Spotted "spotted",
    /// The target went out of the actor's sight. The same goes for this.
    LostSight "lost_sight",
    /// The actor took note of where someone was.
    Present "present",
    /// The actor was seen to be behind the target, a guise.
    Unmasked "unmasked",
    /// The actor left a trace on the target.
    Marked "marked",
    /// The actor showed the target something.
    Showed "showed",
    /// The actor noticed that the target's account contradicts another.
    Noticed "noticed",
    /// The actor put it to the target that their account cannot be right.
    Confronted "confronted",
    /// The actor owned up to the target.
    Confessed "confessed",
    /// The actor drew a conclusion. The target fills its first role.
    Deduced "deduced",
    /// The director chose a beat.
    Directed "directed",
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

    pub(in crate::rules) fn named(name: &Text) -> Result<Self, Problem> {
        let found = KINDS.iter().find(|(_, known)| known.eq_ignore_ascii_case(name));
        found
            .map(|(kind, _)| *kind)
            .ok_or_else(|| Problem::in_text(name, unknown("event", name, Self::names())))
    }

    pub(in crate::rules) fn can_be_about(self, topic: Topic) -> bool {
        match self {
            Self::Failed => matches!(topic, Topic::Action(_) | Topic::Upkeep(_)),
            Self::Did | Self::Refused | Self::Balked | Self::Died | Self::Heard => {
                matches!(topic, Topic::Action(_))
            }
            Self::Decided | Self::Achieved | Self::GaveUp | Self::Stuck => {
                matches!(topic, Topic::Goal(_))
            }
            Self::Happened => matches!(topic, Topic::Upkeep(_) | Topic::Beat(_)),
            Self::Directed => matches!(topic, Topic::Beat(_)),
            Self::Deduced => matches!(topic, Topic::Inference(_)),
            Self::Unmasked | Self::Showed => false,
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
            Self::Asked | Self::Demanded | Self::Intervened | Self::Spotted | Self::LostSight => {
                false
            }
            _ => matches!(topic, Topic::News(_)),
        }
    }
}
