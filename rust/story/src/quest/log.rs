//! The open quests, and what events mean for them and for the record of a player's habits.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::mind::Mind;
use crate::quest::{Leg, PlayerModel, Quest, QuestId, QuestState, Route};
use crate::rules::{ActionId, EntityId, EventKind, Fact, PropertyId, TypeId};
use crate::world::{BoundAction, Event, World};

/// A quest log stays short, however long the player dallies.
const MOST_STEPS_TAKEN: usize = 12;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct QuestLog {
    /// Those that are offered or active, oldest first.
    open_quests: Vec<Quest>,
    /// What each player has succeeded and failed at.
    habits: BTreeMap<EntityId, PlayerModel>,
}

impl QuestLog {
    pub fn open(&self) -> &[Quest] {
        &self.open_quests
    }

    pub fn open_mut(&mut self) -> &mut [Quest] {
        &mut self.open_quests
    }

    pub fn insert(&mut self, quest: Quest) {
        let place = self.open_quests.partition_point(|other| other.id < quest.id);
        self.open_quests.insert(place, quest);
    }

    pub fn remove(&mut self, id: QuestId) {
        self.open_quests.retain(|quest| quest.id != id);
    }

    pub fn habits_of(&self, player: EntityId) -> PlayerModel {
        self.habits.get(&player).cloned().unwrap_or_default()
    }

    /// The player's open quests are routed afresh.
    pub fn set_habits(&mut self, player: EntityId, model: PlayerModel) {
        self.habits.insert(player, model);
        for quest in self.open_quests.iter_mut().filter(|quest| quest.player == player) {
            (quest.routes, quest.reroute_at) = (Vec::new(), 0);
        }
    }

    pub fn forget(&mut self, player: EntityId) {
        self.habits.remove(&player);
    }

    /// Follows a player's doings, and those of anyone who helps.
    pub fn note_event(&mut self, world: &World, event: &Event) {
        match (event.kind, &event.bound_action) {
            (EventKind::Did, Some(bound_action)) => {
                self.record_habit(world, bound_action, true);
                self.tick_off(world, bound_action);
            }
            (EventKind::Refused, Some(bound_action)) => {
                self.close_routes(world, bound_action, event.target)
            }
            (EventKind::Balked, Some(bound_action)) => {
                self.close_routes(world, bound_action, event.actor)
            }
            _ => {}
        }
        for quest in &mut self.open_quests {
            let Some(inquiry) = &mut quest.inquiry else { continue };
            let is_step = event.actor == quest.player && inquiry.note(event);
            let is_news = event.target == quest.player
                && event.claim.as_ref().is_some_and(|it| it.about == inquiry.claim.about);
            let mut next = quest.routes.iter().filter_map(|route| route.legs.first());
            let taken = next.find(|leg| match leg {
                Leg::Ask(who) => event.claim.is_none() && *who == event.target,
                Leg::Tell(..) => event.claim.is_some(),
                Leg::Do(_) => false,
            });
            if let Some(leg) = taken.filter(|_| is_step).cloned() {
                quest.log_step(world, &leg);
            }
            if is_step || is_news {
                quest.reroute_at = 0;
            }
        }
    }

    fn record_habit(&mut self, world: &World, bound_action: &BoundAction, succeeded: bool) {
        if world.entity(bound_action.actor()).is_some_and(|it| it.types.contains(&TypeId::PLAYER)) {
            self.habits.entry(bound_action.actor()).or_default().record(
                world.rules(),
                bound_action.action,
                succeeded,
            );
        }
    }

    fn tick_off(&mut self, world: &World, bound_action: &BoundAction) {
        let rules = world.rules();
        for quest in self.open_quests.iter_mut().filter(|quest| quest.state == QuestState::Active) {
            let (rule, is_own) = (&rules.quests[quest.rule], bound_action.actor() == quest.player);
            let is_help = || bound_action.slots.contains(&quest.player.value());
            if bound_action.action == ActionId::GO || !(is_own || is_help()) {
                continue;
            }
            quest.is_action_done |= is_own && rule.is_done_by(bound_action, &quest.slots, rules);
            let is_like = |other: &BoundAction| is_same_step(world, bound_action, other);
            // The route that the player has set out on is the one to show.
            if let Some(taken) =
                quest.routes.iter().position(|route| route.bound_actions().any(is_like))
            {
                quest.routes[..=taken].rotate_right(1);
                quest.log_step(world, &Leg::Do(bound_action.clone()));
                quest.routes.truncate(1);
                quest.reroute_at = 0;
            }
            if rule.relevant.contains(&bound_action.action) {
                quest.reroute_at = 0;
            }
        }
    }

    /// Notes that a step went wrong for good, and not for want of being in the right place.
    pub fn note_botch(&mut self, world: &World, bound_action: &BoundAction) {
        self.record_habit(world, bound_action, false);
        self.close_routes(world, bound_action, EntityId::NOBODY);
    }

    /// Closes the routes through an action with one party or, for nobody, with any.
    pub fn close_routes(&mut self, world: &World, bound_action: &BoundAction, party: EntityId) {
        for quest in self.open_quests.iter_mut().filter(|quest| quest.state == QuestState::Active) {
            let is_like = |other: &BoundAction| is_same_step(world, bound_action, other);
            if quest.routes.iter().any(|route| route.bound_actions().any(is_like))
                && !quest.closed.contains(&(bound_action.action, party))
            {
                quest.closed.push((bound_action.action, party));
                quest.reroute_at = 0;
            }
        }
    }

    /// Sees whether a change bears on a quest, and whether someone else has just done its work.
    pub fn note_change(&mut self, world: &World, fact: Fact, cause: Option<&Event>) {
        for quest in &mut self.open_quests {
            let rule = &world.rules().quests[quest.rule];
            let is_player_moving = fact == Fact::of(quest.player, PropertyId::PLACE);
            if !(rule.reads.contains(&fact.property) || is_player_moving) {
                continue;
            }
            quest.is_in_doubt |= !is_player_moving;
            let mut is_needed = false;
            rule.needs
                .iter()
                .for_each(|needs| needs.each_fact(|it| is_needed |= it.property == fact.property));
            if is_needed && !quest.was_met && quest.are_needs_met(world) {
                quest.was_met = true;
                // What the game itself changes is put down to the player.
                let by_another = cause.filter(|it| {
                    it.target != quest.player && quest.hands().all(|who| who != it.actor)
                });
                quest.rival = quest.rival.or(by_another.map(author_of));
            }
        }
    }

    /// Sees whether a judge has changed its mind, and on whose word.
    pub fn review_inquiries<'a>(
        &mut self,
        mind_of: impl Fn(EntityId) -> Option<&'a Mind>,
        cause: Option<&Event>,
    ) {
        for quest in &mut self.open_quests {
            let Some(inquiry) = quest.inquiry.as_mut().filter(|it| !it.is_settled) else {
                continue;
            };
            if mind_of(inquiry.judge).and_then(|judge| inquiry.is_overturned(judge)) != Some(true) {
                continue;
            }
            match cause.map_or(EntityId::WORLD, author_of) {
                teller if teller == quest.player && quest.state == QuestState::Active => {
                    inquiry.is_settled = true
                }
                // A player who has done what was asked has earned the reward.
                _ if quest.was_ready => {}
                other => quest.rival = quest.rival.or(Some(other)),
            }
        }
    }
}

impl Quest {
    /// The player, and whoever has a step in a route.
    pub(crate) fn hands(&self) -> impl Iterator<Item = EntityId> {
        self.routes
            .iter()
            .flat_map(Route::bound_actions)
            .map(BoundAction::actor)
            .chain([self.player])
    }

    /// The step of a route that is next, if it is not the player's own.
    pub(crate) fn help_due<'a>(&self, route: &'a Route) -> Option<&'a BoundAction> {
        let first = route.bound_actions().next().filter(|_| self.state == QuestState::Active);
        first.filter(|bound_action| bound_action.actor() != self.player)
    }

    fn log_step(&mut self, world: &World, leg: &Leg) {
        self.steps_taken.drain(..self.steps_taken.len().saturating_sub(MOST_STEPS_TAKEN - 1));
        self.steps_taken.push(leg.label(&world.truth(self.player), self));
    }
}

/// Another seller will do for a step of a route, but not another thing.
fn is_same_step(world: &World, bound_action: &BoundAction, planned: &BoundAction) -> bool {
    let thing = |bound_action: &BoundAction| {
        let mut cast = bound_action.slots.iter().map(|&slot| EntityId::from_value(slot));
        cast.find(|&id| world.is(id, TypeId::OBJECT))
    };
    (bound_action.action, bound_action.actor(), thing(bound_action))
        == (planned.action, planned.actor(), thing(planned))
}

fn author_of(event: &Event) -> EntityId {
    match event.kind {
        EventKind::Died => event.target.some().unwrap_or(EntityId::WORLD),
        EventKind::Did | EventKind::Told | EventKind::Lied => event.actor,
        _ => EntityId::WORLD,
    }
}
