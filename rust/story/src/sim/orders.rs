//! What a game can tell a character to do, a player above all.

use super::check::Obstacle;
use super::{Rejected, Simulation};
use crate::mind::{Casting, Mind};
use crate::rules::{ActionId, EntityId, Role, TypeId};
use crate::source::{folded, unknown};
use crate::world::{BoundAction, Causes, Changes, EventId, StepId, outcome};

/// Stands for the first role that its entity suits, unless the action has a role of this name.
const TARGET: &str = "target";

impl Simulation {
    /// Has a character do an action now, in place of its current step. Roles that are not given
    /// are filled with the best candidates.
    pub fn perform(
        &mut self,
        who: EntityId,
        action: &str,
        roles: &[(&str, EntityId)],
    ) -> Result<StepId, Rejected> {
        let action = self.rules().actions.lookup("action", action)?;
        let bound_action = self.best_action(who, action, roles)?;
        self.check_able(&self.living(who)?.mind, who, action)?;
        let begun = self
            .check(&bound_action)
            .map_err(|obstacle| match self.appearances_to_player(who) {
                Some(appearances) => appearances.account_for(&bound_action, obstacle),
                None => obstacle,
            })
            .and_then(|_| {
                self.begin_in_turn(vec![bound_action], None).map_err(|failure| failure.1)
            });
        begun.map_err(|obstacle| {
            let why = self.not_now(&obstacle);
            // A player who tries a door learns that it is locked, and their routes follow.
            if self.world.is(who, TypeId::PLAYER) {
                self.learn_the_hard_way(who, obstacle.lessons, EventId::NONE);
                self.quests.iter_mut().for_each(|quest| quest.is_in_doubt = true);
            }
            why
        })
    }

    /// What a character could do with a target, distance and consent aside. With no target, what
    /// it could do right where it stands. Both go by what it knows, so an action may yet fail.
    pub fn available_actions(&self, who: EntityId, target: Option<EntityId>) -> Vec<BoundAction> {
        let Ok(person) = self.living(who) else { return Vec::new() };
        let roles = target.map(|target| (TARGET, target));
        let appearances = self.appearances(&person.mind);
        let is_possible = |bound_action: &BoundAction| match target {
            Some(_) => appearances.allow(bound_action),
            None => appearances.allow_here(bound_action),
        };
        let able = person
            .mind
            .actions
            .iter()
            .filter(|&&action| self.check_able(&person.mind, who, action).is_ok());
        let bound_actions = able.filter_map(|&action| {
            self.cast_for(&person.mind, action, roles.as_slice())
                .ok()?
                .into_iter()
                .find(is_possible)
        });
        bound_actions.collect()
    }

    /// Reports an action that the game itself played out. Conditions are not checked. Characters
    /// react to it, and its effects are applied if asked.
    pub fn report(
        &mut self,
        who: EntityId,
        action: &str,
        roles: &[(&str, EntityId)],
        apply_effects: bool,
    ) -> Result<EventId, Rejected> {
        let id = self.rules().actions.lookup("action", action)?;
        let mind = self.mind(who).ok_or_else(|| self.not_a_character(who))?;
        if id == ActionId::GO {
            return Err("a walk is not reported; set `place` instead".to_owned().into());
        }
        let bound_action = self.cast_for(mind, id, roles)?.swap_remove(0);
        let effects = &self.rules().actions[id].effects;
        let changes = if apply_effects {
            outcome(effects, &self.world.truth(who), &bound_action.slots)
        } else {
            Changes::default()
        };
        let changes = changes
            .within_limits(&self.world)
            .map_err(|limit| self.not_now(&Obstacle::from_limit(limit)))?;
        Ok(self.enact(&bound_action, &changes, self.account_of(&bound_action), Causes::new()))
    }

    /// At least one way to fill an action's roles, around those that are given.
    fn cast_for(
        &self,
        mind: &Mind,
        id: ActionId,
        given: &[(&str, EntityId)],
    ) -> Result<Vec<BoundAction>, Rejected> {
        let (name, action) = (self.rules().actions.name(id), &self.rules().actions[id]);
        if action.sends.is_some() || id == ActionId::HAND_OVER {
            return Err(
                format!("`{name}` is part of an errand, which only a plan can start").into()
            );
        }
        let given = given
            .iter()
            .map(|&(role, entity)| Ok((self.role_for(&action.roles, role, entity)?, entity)));
        let given =
            given.collect::<Result<Vec<_>, String>>().map_err(|why| format!("`{name}`: {why}"))?;
        let view = mind.view(&self.world);
        let casts = Casting::new(view).given(&given).casts(&action.roles, &[view.me.value(); 2]);
        if given.iter().any(|(_, entity)| *entity == view.me) || casts.is_empty() {
            return Err(Rejected::NotNow(format!(
                "nobody and nothing suits the roles of `{name}`"
            )));
        }
        Ok(casts.into_iter().map(|slots| BoundAction::new(id, slots)).collect())
    }

    pub(super) fn role_for<'a>(
        &self,
        roles: &'a [Role],
        name: &str,
        entity: EntityId,
    ) -> Result<&'a str, String> {
        let suits = |role: &&Role| self.world.is(entity, role.of);
        let key = self.world.key(entity);
        match roles.iter().find(|role| role.name == folded(name)) {
            Some(role) if suits(&role) => Ok(&role.name),
            Some(role) => Err(format!(
                "`{name}` is a `{}`, and `{key}` is not one",
                self.rules().types.name(role.of)
            )),
            None if name == TARGET => roles
                .iter()
                .find(suits)
                .map(|role| &role.name[..])
                .ok_or(format!("`{key}` suits no role")),
            None => Err(unknown("role", name, roles.iter().map(|role| role.name.as_str()))),
        }
    }

    fn check_able(&self, mind: &Mind, who: EntityId, id: ActionId) -> Result<(), Rejected> {
        let (name, action) = (self.rules().actions.name(id), &self.rules().actions[id]);
        let key = self.world.key(who);
        if id != ActionId::GO && !mind.actions.contains(&id) {
            return Err(Rejected::NotNow(format!("`{name}` is not one of the actions of `{key}`")));
        }
        let shut = |gates| mind.view(&self.world).shut_gate(gates, [who; 2]);
        match shut(&action.gates).or_else(|| shut(&action.gates_in_person)) {
            Some(gate) => Err(Rejected::NotNow(format!(
                "`{key}` will not {name}: it takes `{}`",
                gate.source
            ))),
            None => Ok(()),
        }
    }

    fn not_now(&self, obstacle: &Obstacle) -> Rejected {
        Rejected::NotNow(self.world.words(&obstacle.why))
    }

    /// The words for what [`Self::perform`] would try, whether or not it can be done now.
    pub fn describe(
        &self,
        who: EntityId,
        action: &str,
        roles: &[(&str, EntityId)],
    ) -> Result<String, Rejected> {
        let action = self.rules().actions.lookup("action", action)?;
        Ok(self.label(&self.best_action(who, action, roles)?))
    }

    /// The first way to do an action that looks as if it would work now, or else the best, for its reason.
    fn best_action(
        &self,
        who: EntityId,
        action: ActionId,
        roles: &[(&str, EntityId)],
    ) -> Result<BoundAction, Rejected> {
        let mind = &self.living(who)?.mind;
        let (mut bound_actions, appearances) =
            (self.cast_for(mind, action, roles)?, self.appearances(mind));
        let works =
            bound_actions.iter().position(|bound_action| appearances.allow_here(bound_action));
        let works_once_there =
            || bound_actions.iter().position(|bound_action| appearances.allow(bound_action));
        Ok(bound_actions.swap_remove(works.or_else(works_once_there).unwrap_or(0)))
    }

    /// An action as something to do: "sell produce to Odo".
    pub fn label(&self, bound_action: &BoundAction) -> String {
        self.world.words(&self.label_for_actor(bound_action))
    }

    /// Stops a character, as for a conversation, or lets it go on. Its step is cancelled, and
    /// its plan is kept.
    pub fn set_held(&mut self, who: EntityId, held: bool) -> Result<(), Rejected> {
        let person = self.person_mut(who)?;
        match (std::mem::replace(&mut person.held, held), held) {
            (false, true) => self.interrupt(who),
            (true, false) if person.step.is_none() => self.agenda.wake(who, self.world.tick()),
            _ => {}
        }
        Ok(())
    }

    /// Whether a character is being held.
    pub fn is_held(&self, who: EntityId) -> bool {
        self.people.get(who).is_some_and(|person| person.held)
    }

    /// Replaces a character's goals. A plan for a goal that it no longer has is dropped.
    pub fn set_goals(&mut self, who: EntityId, names: &[&str]) -> Result<(), Rejected> {
        let goals = self.rules().goals.lookup_all("goal", names)?;
        let mind = &mut self.person_mut(who)?.mind;
        let is_kept = |goal| goals.contains(&goal) || mind.urged == Some(goal);
        mind.networks.retain(|network| is_kept(network.bound_goal.goal));
        mind.goals = goals;
        let pursued = mind.intention.as_ref().and_then(|intention| intention.bound_goal.as_ref());
        if pursued.is_some_and(|bound_goal| {
            mind.all_goals().all(|goal| goal != bound_goal.goal)
                && mind.urged != Some(bound_goal.goal)
        }) {
            self.drop_plan(who);
        }
        self.rouse(who);
        Ok(())
    }

    /// Replaces a character's actions. A plan that uses one that it no longer has is dropped.
    pub fn set_actions(&mut self, who: EntityId, names: &[&str]) -> Result<(), Rejected> {
        let mut actions = self.rules().actions.lookup_all("action", names)?;
        actions.retain(|action| !action.is_built_in());
        let mind = &mut self.person_mut(who)?.mind;
        mind.actions = actions;
        let own_plan = mind.intention.iter().filter(|intention| intention.bound_goal.is_some());
        let is_lost = |bound_action: &BoundAction| {
            !bound_action.action.is_built_in() && !mind.actions.contains(&bound_action.action)
        };
        if own_plan.flat_map(|intention| &intention.plan).any(is_lost) {
            self.drop_plan(who);
        }
        self.rouse(who);
        Ok(())
    }
}
