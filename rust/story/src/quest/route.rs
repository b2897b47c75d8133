//! The distinct ways to do a quest.

use serde::{Deserialize, Serialize};

use super::{Objective, Quest};
use crate::rules::{ActionId, EntityId, Phrase, Rules, Stock, View};
use crate::world::{Claim, Deed, World};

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
    Do(Deed),
    /// The player asks someone about the quest's story.
    Ask(EntityId),
    /// The player tells someone an account of it, once there is one to tell.
    Tell(EntityId, Option<Claim>),
}

impl Leg {
    /// The name of its action, or `ask` or `tell`.
    pub fn name<'a>(&self, rules: &'a Rules) -> &'a str {
        match self {
            Self::Do(deed) => rules.actions.name(deed.action),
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
        Objective { label: self.label(view, quest), is_done: false, destination }
    }

    fn destination_in(&self, view: &impl View, player: EntityId) -> Option<EntityId> {
        match self {
            Self::Do(deed) if deed.actor() != player => Some(deed.actor()),
            Self::Do(deed) if deed.action == ActionId::GO => Some(deed.target(view.rules())),
            Self::Do(deed) => deed.venue(view),
            Self::Ask(who) | Self::Tell(who, _) => Some(*who),
        }
    }

    /// The step as something for the player to do.
    pub(crate) fn label(&self, view: &impl View, quest: &Quest) -> Phrase {
        let player = quest.player;
        match self {
            // Nobody reports back to someone who did not send them.
            Self::Do(deed)
                if deed.action == ActionId::HAND_OVER && quest.receiver != quest.giver =>
            {
                Stock::RouteCall.with([quest.receiver.into()])
            }
            Self::Do(deed) if deed.actor() == player => deed.label(view),
            Self::Do(deed) => Stock::RouteHelp.with([deed.actor().into(), deed.label(view).into()]),
            Self::Ask(who) => Stock::RouteAsk.with([(*who).into()]),
            Self::Tell(who, None) => Stock::RouteReport.with([(*who).into()]),
            Self::Tell(who, Some(claim)) => {
                Stock::RouteTell.with([(*who).into(), claim.phrase(view, player).into()])
            }
        }
    }
}

impl Route {
    pub(crate) fn deeds(&self) -> impl Iterator<Item = &Deed> {
        self.legs.iter().filter_map(|leg| if let Leg::Do(deed) = leg { Some(deed) } else { None })
    }

    /// Whether it is what is left of another.
    pub(crate) fn continues(&self, earlier: &Self) -> bool {
        let is_talk = |route: &Self| matches!(route.legs.last(), Some(Leg::Tell(..)));
        is_talk(self) == is_talk(earlier)
            && self.deeds().all(|deed| earlier.deeds().any(|other| other.action == deed.action))
    }
}
