//! The lines that the engine speaks itself, each with the names of its holes.

use super::phrase::{Argument, Phrase};
use crate::rules::{Id, LineId};

macro_rules! engine_lines {
    ($($variant:ident $name:literal $holes:literal,)*) => {
        /// The lines that the engine speaks itself. Their words are in the prelude.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum EngineLine { $($variant,)* }

        pub(super) const ENGINE_LINES: &[(&str, &str)] = &[$(($name, $holes),)*];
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
    WhyStayedAway "why_stayed_away" "target",
    WhyLeft "why_left" "target",
    Joining "joining" "actor",
    WhyShut "why_shut" "target",
    WhyNoWay "why_no_way" "target",
    Heard "heard" "actor",
    HeardAt "heard_at" "actor place",
    Spotted "spotted" "actor target",
    LostSight "lost_sight" "actor target",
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
    Listed "listed" "first second",
    Former "former" "",
    Latter "latter" "",
}

impl EngineLine {
    pub fn id(self) -> LineId {
        LineId::from_index(self as usize)
    }

    pub fn with<const N: usize>(self, arguments: [Argument; N]) -> Phrase {
        debug_assert_eq!(N, ENGINE_LINES[self as usize].1.split_whitespace().count());
        Phrase::new(self.id(), arguments.into())
    }
}
