//! The distinct ways to do a quest.

use std::collections::{BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};
use wagtongue_plan::{Outcome, Task, goap};

use super::Quest;
use crate::mind::Survey;
use crate::rules::{ActionId, EntityId, Phrase, Rules, Stock};
use crate::world::{Claim, Deed, World};

/// Bounds the work for one quest.
const MOST_SEARCHES: u32 = 64;
const NODES_A_SEARCH: u32 = 600;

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
        match self {
            Self::Do(deed) if deed.actor() != player => Some(deed.actor()),
            Self::Do(deed) if deed.action == ActionId::GO => Some(deed.target(world.rules())),
            Self::Do(deed) => deed.venue(&world.truth(player)),
            Self::Ask(who) | Self::Tell(who, _) => Some(*who),
        }
    }

    /// The step as something for the player to do.
    pub fn label(&self, world: &World, quest: &Quest) -> Phrase {
        let (player, truth) = (quest.player, world.truth(quest.player));
        match self {
            // Nobody reports back to someone who did not send them.
            Self::Do(deed)
                if deed.action == ActionId::HAND_OVER && quest.receiver != quest.giver =>
            {
                Stock::RouteCall.with([quest.receiver.into()])
            }
            Self::Do(deed) if deed.actor() == player => deed.label(&truth),
            Self::Do(deed) => {
                Stock::RouteHelp.with([deed.actor().into(), deed.label(&truth).into()])
            }
            Self::Ask(who) => Stock::RouteAsk.with([(*who).into()]),
            Self::Tell(who, None) => Stock::RouteReport.with([(*who).into()]),
            Self::Tell(who, Some(claim)) => {
                Stock::RouteTell.with([(*who).into(), claim.phrase(&truth, player).into()])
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

/// What a search for routes came to.
pub(crate) struct Found {
    pub plans: Vec<Vec<Deed>>,
    /// Whether a search gave up, so that finding none proves nothing.
    pub gave_up: bool,
}

type Actions = BTreeSet<ActionId>;

/// Plans that differ in their actions, none of which has an action to spare. After each one, the
/// search is run again without each of its actions in turn.
pub(crate) fn find_routes(survey: &Survey, most: usize) -> Found {
    let (task, deeds) = survey.task();
    let mut finder = Finder { task, deeds, searches: 0, gave_up: false };
    let mut found: Vec<(Actions, Vec<Deed>)> = Vec::new();
    let mut bans = VecDeque::from([Actions::new()]);
    let mut seen = BTreeSet::new();
    while let Some(banned) = bans.pop_front().filter(|_| found.len() < most) {
        let known = found.iter().map(|(used, _)| used).find(|used| used.is_disjoint(&banned));
        let used = known.cloned().or_else(|| {
            let plan = finder.search(|action| !banned.contains(&action))?;
            let plan = finder.pare(plan)?;
            found.push((actions_in(&plan), plan));
            found.last().map(|(used, _)| used.clone())
        });
        let further = used.iter().flatten().map(|&action| &banned | &Actions::from([action]));
        bans.extend(further.filter(|ban| seen.insert(ban.clone())));
    }
    Found { plans: found.into_iter().map(|(_, plan)| plan).collect(), gave_up: finder.gave_up }
}

fn actions_in(plan: &[Deed]) -> Actions {
    plan.iter().map(|deed| deed.action).filter(|action| !action.is_built_in()).collect()
}

struct Finder {
    task: Task,
    deeds: Vec<Deed>,
    searches: u32,
    gave_up: bool,
}

impl Finder {
    fn search(&mut self, allows: impl Fn(ActionId) -> bool) -> Option<Vec<Deed>> {
        self.searches += 1;
        if self.searches > MOST_SEARCHES {
            self.gave_up = true;
            return None;
        }
        let is_allowed = |index: &usize| {
            self.deeds
                .get(*index)
                .is_none_or(|deed| deed.action.is_built_in() || allows(deed.action))
        };
        let kept: Vec<_> = (0..self.task.operators.len()).filter(is_allowed).collect();
        let allowed = kept.iter().map(|&index| self.task.operators[index].clone()).collect();
        let all = std::mem::replace(&mut self.task.operators, allowed);
        let outcome = goap(&self.task, NODES_A_SEARCH).outcome;
        self.task.operators = all;
        self.gave_up |= outcome == Outcome::BudgetSpent;
        let Outcome::Found(plan) = outcome else { return None };
        Some(plan.steps.iter().filter_map(|&step| self.deeds.get(kept[step]).cloned()).collect())
    }

    /// Drops each action that the plan can do without, or gives nothing if there is no time to.
    fn pare(&mut self, mut plan: Vec<Deed>) -> Option<Vec<Deed>> {
        for spare in actions_in(&plan) {
            let used = actions_in(&plan);
            if used.contains(&spare) {
                plan =
                    self.search(|action| action != spare && used.contains(&action)).unwrap_or(plan);
            }
        }
        (self.searches <= MOST_SEARCHES).then_some(plan)
    }
}
