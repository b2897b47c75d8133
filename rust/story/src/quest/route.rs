//! The distinct ways to do a quest.

use serde::{Deserialize, Serialize};

use super::{Objective, Quest};
use crate::rules::{ActionId, EngineLine, EntityId, Phrase, Rules, View};
use crate::world::{BoundAction, Claim, World};

/// One way to do a quest. Walks between its steps are left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    /// Its steps, in order.
    pub legs: Vec<Leg>,
}

/// One step of a route.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Leg {
    /// The player does something, or another character does it for the player.
    Do(BoundAction),
    /// The player asks someone about the quest's story.
    Ask(EntityId),
    /// The player tells someone an account of it, once there is one to tell.
    Tell(EntityId, Option<Claim>),
}

impl Leg {
    /// The name of its action, or `ask` or `tell`.
    pub fn name<'a>(&self, rules: &'a Rules) -> &'a str {
        match self {
            Self::Do(bound_action) => rules.actions.name(bound_action.action),
            Self::Ask(_) => "ask",
            Self::Tell(..) => "tell",
        }
    }

    /// Whom or what the player goes to, if anything.
    pub fn destination(&self, world: &World, player: EntityId) -> Option<EntityId> {
        self.destination_in(&world.truth(player), player)
    }

    pub(crate) fn objective(&self, view: &impl View, quest: &Quest) -> Objective {
        let destination = self.destination_in(view, quest.player);
        Objective { label: self.label(view, quest), is_done: false, destination, count: None }
    }

    fn destination_in(&self, view: &impl View, player: EntityId) -> Option<EntityId> {
        match self {
            Self::Do(bound_action) if bound_action.actor() != player => Some(bound_action.actor()),
            Self::Do(bound_action) if bound_action.action == ActionId::GO => {
                Some(bound_action.target(view.rules()))
            }
            Self::Do(bound_action) => bound_action.venue(view),
            Self::Ask(who) | Self::Tell(who, _) => Some(*who),
        }
    }

    /// The step as something for the player to do.
    pub(crate) fn label(&self, view: &impl View, quest: &Quest) -> Phrase {
        let player = quest.player;
        match self {
            // Nobody reports back to someone who did not send them.
            Self::Do(bound_action)
                if bound_action.action == ActionId::HAND_OVER && quest.receiver != quest.giver =>
            {
                EngineLine::RouteCall.with([quest.receiver.into()])
            }
            Self::Do(bound_action) if bound_action.actor() == player => bound_action.label(view),
            Self::Do(bound_action) => EngineLine::RouteHelp
                .with([bound_action.actor().into(), bound_action.label(view).into()]),
            Self::Ask(who) => EngineLine::RouteAsk.with([(*who).into()]),
            Self::Tell(who, None) => EngineLine::RouteReport.with([(*who).into()]),
            Self::Tell(who, Some(claim)) => {
                EngineLine::RouteTell.with([(*who).into(), claim.phrase(view, player).into()])
            }
        }
    }
}

impl Route {
    pub(crate) fn bound_actions(&self) -> impl Iterator<Item = &BoundAction> {
        self.legs.iter().filter_map(|leg| {
            if let Leg::Do(bound_action) = leg { Some(bound_action) } else { None }
        })
    }

    /// Whether it is what is left of another.
    pub(crate) fn continues(&self, earlier: &Self) -> bool {
        let is_talk = |route: &Self| matches!(route.legs.last(), Some(Leg::Tell(..)));
        is_talk(self) == is_talk(earlier)
            && self.bound_actions().all(|bound_action| {
                earlier.bound_actions().any(|other| other.action == bound_action.action)
            })
    }
}
