//! Mends a loaded simulation where an update to the storyworld has left gaps in it.

use std::sync::Arc;

use super::{SaveError, corrupt};
use crate::quest::QuestState;
use crate::rules::{EntityId, Rules, TypeId};
use crate::sim::{Simulation, Step};
use crate::world::Update;

impl Simulation {
    /// Under the rules that it was saved with, this changes nothing.
    pub(super) fn apply_update(
        &mut self,
        rules: Arc<Rules>,
        update: &Update,
        report: &mut Vec<String>,
    ) -> Result<(), SaveError> {
        let lost_something = !report.is_empty();
        self.world.check_saved(update).map_err(corrupt)?;
        self.world.apply_update(Arc::clone(&rules), update, report).map_err(SaveError::Unsuited)?;
        let mut people: Vec<_> = self.people.iter().map(|person| person.id).collect();
        people.sort();
        if people != self.world.all(TypeId::CHARACTER) {
            return Err(corrupt("its minds and characters do not match"));
        }
        self.people.refile();
        self.index_watchers();
        for &who in &people {
            let (Some(person), Some(entity)) = (self.people.get_mut(who), self.world.entity(who))
            else {
                continue;
            };
            let is_own = |step: &Step| step.id.actor == who && step.bound_action.actor() == who;
            if !person.step.iter().all(is_own) || !person.mind.apply_update(&rules, entity, update)
            {
                return Err(corrupt(format!("the mind of `{}` is unsound", entity.key)));
            }
        }
        self.release_reservations();
        self.route_searches.retain(|search| !lost_something && search.frozen.is_sound());
        if lost_something {
            people.iter().for_each(|&who| self.tie_loose_ends(who));
        }
        // A pattern that is new has yet to see anyone.
        if update.new_goals.iter().any(|&goal| rules.goals[goal].pattern.is_some()) {
            let everything = self.world.all(TypeId::THING).to_vec();
            everything.into_iter().for_each(|entity| self.match_newcomer_later(entity));
        }
        for family in [TypeId::PLACE, TypeId::OBJECT] {
            self.join_declared(|id, declared| {
                declared.family == family && update.added.contains(&id)
            })
            .map_err(|problems| SaveError::Unsuited(problems.to_string()))?;
        }
        let mut neighbours =
            (1..self.world.settlement_count()).filter(|_| !update.added.is_empty());
        let furnished = neighbours.try_for_each(|settlement| self.world.furnish(settlement));
        furnished.map_err(|problems| SaveError::Unsuited(problems.to_string()))
    }

    /// Steps may have gone, and roles may have stopped being exclusive.
    fn release_reservations(&mut self) {
        let in_use = std::mem::take(&mut self.in_use);
        let is_held = |&(entity, who): &(EntityId, EntityId)| {
            self.step_of(who)
                .is_some_and(|step| self.exclusive_roles(&step.bound_action).contains(&entity))
        };
        self.in_use = in_use.into_iter().filter(is_held).collect();
    }

    fn tie_loose_ends(&mut self, who: EntityId) {
        let Some(person) = self.people.get_mut(who) else { return };
        let mind = &mut person.mind;
        // Its frozen task is of the old storyworld.
        mind.planning.searches.clear();
        mind.entrusted.retain(|&goal| {
            let mut active = self.quests.iter().filter(|quest| quest.state == QuestState::Active);
            active.any(|quest| {
                quest.giver == who && self.world.rules().quests[quest.rule].goal == Some(goal)
            })
        });
        if let Some(intention) = mind.intention.clone()
            && intention.is_subtask
            && mind.network_of(&intention).is_none()
        {
            mind.intention = None;
        }
        if person.step.is_none() {
            self.world.halt(who);
            self.agenda.wake(who, self.world.tick());
        }
    }
}
