//! What a game can tell a character to do, a player above all.

use super::appearances::{Appearances, label_for_actor};
use super::check::{Obstacle, check};
use super::effects::{account_of, enact};
use super::instant;
use super::messages::Messages;
use super::sequences::begin_in_turn;
use crate::mind::{Casting, Mind};
use crate::rules::{ActionId, EntityId, Expr, Role, TypeId, Value};
use crate::sim::arguments::{TARGET, living, not_a_character, role_for};
use crate::sim::knowledge;
use crate::sim::notice::Rejected;
use crate::sim::story::Story;
use crate::world::{BoundAction, Causes, Changes, EventId, StepId, World, outcome};

pub fn perform(
    story: &mut Story,
    messages: &mut Messages,
    who: EntityId,
    action: &str,
    roles: &[(&str, EntityId)],
) -> Result<StepId, Rejected> {
    let action = story.rules().actions.lookup("action", action)?;
    let bound_action = best_action(story, who, action, roles)?;
    check_able(&story.world, living(story, who)?, who, action)?;
    let begun = check(story, &bound_action)
        .map_err(|obstacle| match Appearances::to_player(story, who) {
            Some(appearances) => appearances.account_for(&bound_action, obstacle),
            None => obstacle,
        })
        .and_then(|_| {
            begin_in_turn(story, messages, vec![bound_action], None).map_err(|failure| failure.1)
        });
    story.renew_reservation(who);
    begun.map_err(|obstacle| {
        let why = not_now(&story.world, &obstacle);
        // A player who tries a door learns that it is locked, and their routes follow.
        if story.world.is(who, TypeId::PLAYER) {
            let (mut recorder, senses) = story.split();
            knowledge::learn_the_hard_way(
                &mut recorder,
                senses,
                who,
                obstacle.lessons,
                EventId::NONE,
            );
            story.quest_log.open_mut().iter_mut().for_each(|quest| quest.is_in_doubt = true);
        }
        why
    })
}

/// Does an action at once, wherever the character is, if its needs hold and the others agree.
pub fn perform_now(
    story: &mut Story,
    who: EntityId,
    action: &str,
    roles: &[(&str, EntityId)],
    amount: Option<Value>,
) -> Result<EventId, Rejected> {
    let mut bound_action = orderable(story, who, action, roles)?;
    bound_action.slots.extend(checked(amount)?);
    instant::carry_out(story, &bound_action)
}

fn checked(amount: Option<Value>) -> Result<Option<Value>, Rejected> {
    match amount {
        Some(..0) => Err("the amount cannot be negative".to_owned().into()),
        _ => Ok(amount),
    }
}

/// An action with all its roles filled, if it is one that the character can be told to do.
pub fn orderable(
    story: &Story,
    who: EntityId,
    action: &str,
    roles: &[(&str, EntityId)],
) -> Result<BoundAction, Rejected> {
    let action = story.rules().actions.lookup("action", action)?;
    let bound_action = best_action(story, who, action, roles)?;
    check_able(&story.world, living(story, who)?, who, action).map(|()| bound_action)
}

pub fn available_actions(
    story: &Story,
    who: EntityId,
    target: Option<EntityId>,
) -> Vec<BoundAction> {
    let Ok(mind) = living(story, who) else { return Vec::new() };
    let roles = target.map(|target| (TARGET, target));
    let appearances = Appearances::to(story, mind);
    let is_possible = |bound_action: &BoundAction| match target {
        Some(_) => appearances.allow(bound_action),
        None => appearances.allow_here(bound_action),
    };
    let able = mind
        .actions()
        .iter()
        .filter(|&&it| !(story.world.is(who, TypeId::PLAYER) && story.rules().only_fills_a_row(it)))
        .filter(|&&action| check_able(&story.world, mind, who, action).is_ok());
    let bound_actions = able.filter_map(|&action| {
        cast_for(&story.world, mind, action, roles.as_slice()).ok()?.into_iter().find(is_possible)
    });
    bound_actions.collect()
}

/// The same, with an entry for each kind of item that an action could give, buy or use up.
pub fn choices(story: &Story, who: EntityId, target: Option<EntityId>) -> Vec<BoundAction> {
    let Ok(mind) = living(story, who) else { return Vec::new() };
    let (rules, appearances) = (story.rules(), Appearances::to(story, mind));
    let each_kind = |first: BoundAction| {
        let action = &rules.actions[first.action];
        let is_counted = |role: &&Role| {
            let mut facts = action.effects.iter().map(|effect| &effect.target);
            rules.family(role.of) == TypeId::OBJECT
                && Some(first.entity(role.slot)) != target
                && facts.any(|fact| fact.ends[1] == Expr::Slot(role.slot))
        };
        let Some(role) = action.roles.iter().find(is_counted) else { return vec![first] };
        let with = |kind: &EntityId| {
            let mut other = first.clone();
            other.slots[role.slot] = kind.value();
            other
        };
        let is_possible = |it: &BoundAction| match target {
            Some(_) => appearances.allow(it),
            None => appearances.allow_here(it),
        };
        story.world.all(role.of).iter().map(with).filter(is_possible).collect()
    };
    available_actions(story, who, target).into_iter().flat_map(each_kind).collect()
}

pub fn report(
    story: &mut Story,
    who: EntityId,
    action: &str,
    roles: &[(&str, EntityId)],
    apply_effects: bool,
    amount: Option<Value>,
) -> Result<EventId, Rejected> {
    let id = story.rules().actions.lookup("action", action)?;
    let mind = story.minds.get(who).ok_or_else(|| not_a_character(&story.world, who))?;
    if id == ActionId::GO {
        return Err("a walk is not reported; set `place` instead".to_owned().into());
    }
    let mut bound_action = cast_for(&story.world, mind, id, roles)?.swap_remove(0);
    bound_action.slots.extend(checked(amount)?);
    let effects = &story.rules().actions[id].effects;
    let changes = if apply_effects {
        outcome(effects, &story.world.truth(who), &bound_action.slots)
    } else {
        Changes::default()
    };
    let changes = changes
        .within_limits(&story.world)
        .map_err(|limit| not_now(&story.world, &Obstacle::from_limit(limit)))?;
    Ok(enact(
        story,
        &bound_action,
        &changes,
        account_of(&story.world, &bound_action),
        Causes::new(),
    ))
}

/// At least one way to fill an action's roles, around those that are given.
fn cast_for(
    world: &World,
    mind: &Mind,
    id: ActionId,
    given: &[(&str, EntityId)],
) -> Result<Vec<BoundAction>, Rejected> {
    let (name, action) = (world.rules().actions.name(id), &world.rules().actions[id]);
    if action.sends.is_some() || id == ActionId::HAND_OVER {
        return Err(format!("`{name}` is part of an errand, which only a plan can start").into());
    }
    let given = given
        .iter()
        .map(|&(role, entity)| Ok((role_for(world, &action.roles, role, entity)?, entity)));
    let given =
        given.collect::<Result<Vec<_>, String>>().map_err(|why| format!("`{name}`: {why}"))?;
    let view = mind.view(world.public());
    let casts = Casting::new(view).given(&given).casts(&action.roles, &[view.me.value(); 2]);
    if given.iter().any(|(_, entity)| *entity == view.me) || casts.is_empty() {
        return Err(Rejected::NotNow(format!("nobody and nothing suits the roles of `{name}`")));
    }
    Ok(casts.into_iter().map(|slots| BoundAction::new(id, slots)).collect())
}

fn check_able(world: &World, mind: &Mind, who: EntityId, id: ActionId) -> Result<(), Rejected> {
    let (name, action) = (world.rules().actions.name(id), &world.rules().actions[id]);
    let key = world.key(who);
    if id != ActionId::GO && !mind.actions().contains(&id) {
        return Err(Rejected::NotNow(format!("`{name}` is not one of the actions of `{key}`")));
    }
    let shut = |gates| mind.view(world.public()).shut_gate(gates, [who; 2]);
    match shut(&action.gates).or_else(|| shut(&action.gates_in_person)) {
        Some(gate) => {
            Err(Rejected::NotNow(format!("`{key}` will not {name}: it takes `{}`", gate.source)))
        }
        None => Ok(()),
    }
}

fn not_now(world: &World, obstacle: &Obstacle) -> Rejected {
    Rejected::NotNow(world.words(&obstacle.why))
}

pub fn describe(
    story: &Story,
    who: EntityId,
    action: &str,
    roles: &[(&str, EntityId)],
) -> Result<String, Rejected> {
    let action = story.rules().actions.lookup("action", action)?;
    Ok(story.world.words(&label_for_actor(story, &best_action(story, who, action, roles)?)))
}

/// The first way to do an action that looks as if it would work now, or else the best, for its reason.
fn best_action(
    story: &Story,
    who: EntityId,
    action: ActionId,
    roles: &[(&str, EntityId)],
) -> Result<BoundAction, Rejected> {
    let mind = living(story, who)?;
    let (mut bound_actions, appearances) =
        (cast_for(&story.world, mind, action, roles)?, Appearances::to(story, mind));
    let works = bound_actions.iter().position(|bound_action| appearances.allow_here(bound_action));
    let works_once_there =
        || bound_actions.iter().position(|bound_action| appearances.allow(bound_action));
    Ok(bound_actions.swap_remove(works.or_else(works_once_there).unwrap_or(0)))
}
