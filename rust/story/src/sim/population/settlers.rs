//! Fills settlements with generated characters: who is needed where, and whom they know.

use std::sync::Arc;

use super::admission::admit;
use super::vacancies::vacancy;
use crate::generate;
use crate::generate::{by_share, no_shares};
use crate::rules::{
    Blueprint, EntityId, Fact, Point, Post, PropertyId, Start, StereotypeId, TypeId,
};
use crate::sim::story::Story;
use crate::source::{Position, Problem, Problems};
use crate::world::World;

/// The largest cast that `populate` makes.
pub const MOST_POPULATION: usize = 100_000;
/// Names and ties look no further back than this, so that one huge settlement fills in linear time.
const RECENT: usize = 64;

pub fn size(world: &World) -> usize {
    world.all(TypeId::CHARACTER).len() - world.all(TypeId::PLAYER).len()
}

pub fn populate(story: &mut Story, total: usize) -> Result<Vec<EntityId>, Problems> {
    let rules = Arc::clone(story.rules());
    let refuse = |why: String| Problem::new(Position::named("population"), why);
    if total > MOST_POPULATION {
        return Err(refuse(format!("it is at most {MOST_POPULATION}, not {total}")).into());
    }
    let missing = total.saturating_sub(size(&story.world));
    if missing > 0 && by_share(&rules, &[], |_| 0).is_none() {
        return Err(refuse(no_shares(&rules)).into());
    }
    let needed = rules.settlement.as_ref().map_or(1, |pattern| total.div_ceil(pattern.size));
    let count = needed.max(story.world.settlement_count());
    let mut made = Vec::new();
    for settlement in 0..count {
        let is_new = settlement == story.world.settlement_count() && made.len() < missing;
        if let Some(pattern) = rules.settlement.as_ref().filter(|_| is_new) {
            story.world.found(pattern)?;
        }
        let quota = total / count + usize::from(settlement < total % count);
        for _ in (headcount(&story.world, settlement)..quota).take(missing - made.len()) {
            made.push(add_settler(story, settlement)?);
        }
    }
    Ok(made)
}

fn add_settler(story: &mut Story, settlement: usize) -> Result<EntityId, Problems> {
    let rules = Arc::clone(story.rules());
    let nobody = || Problem::new(Position::named("population"), no_shares(&rules));
    let post = vacancy(&story.world, settlement, &[], true).ok_or_else(nobody)?;
    // In the first settlement, a part is played by the one that it was written for.
    if let Some(id) = post.understudy_of.filter(|_| settlement == 0) {
        let declared = &rules.declared[id];
        return admit(story, rules.declared.name(id), &declared.blueprint, declared.point, 0);
    }
    let blueprint = rules.stereotypes[post.stereotype].blueprint.clone();
    let key = story.world.unused_key(rules.stereotypes.name(post.stereotype));
    let id =
        admit(story, &key, &named(&story.world, blueprint, &key, settlement), None, settlement)?;
    take_post(story, id, post, settlement, true);
    Ok(id)
}

fn headcount(world: &World, settlement: usize) -> usize {
    let count = |of| world.residents(of, settlement).len();
    count(TypeId::CHARACTER) - count(TypeId::PLAYER)
}

/// The settlement that a newcomer's own home, place or holdings tie it to.
pub(super) fn roots(world: &World, own: &Blueprint) -> Option<usize> {
    let named = |(property, start): &(PropertyId, Start)| match start {
        Start::Between(to, _) if [PropertyId::HOME, PropertyId::PLACE].contains(property) => {
            EntityId::from_value(*to).some()
        }
        Start::Listed(listed) => listed.first().map(|(_, id)| *id),
        _ => None,
    };
    own.starts.iter().find_map(named).map(|id| world.settlement_of(id))
}

/// A settlement with room: the one at a point if it has any. One is founded if need be.
pub(super) fn room_near(story: &mut Story, point: Point) -> Result<usize, Problems> {
    let rules = Arc::clone(story.rules());
    let Some(pattern) = &rules.settlement else { return Ok(0) };
    let newest_first = (0..story.world.settlement_count()).rev();
    let mut choices = [story.world.settlement_at(point)].into_iter().chain(newest_first);
    let roomy = choices.find(|&settlement| headcount(&story.world, settlement) < pattern.size);
    roomy.map_or_else(|| story.world.found(pattern), Ok)
}

/// Gives a blueprint that has no name one that its neighbours do not have.
pub(super) fn named(
    world: &World,
    mut blueprint: Blueprint,
    key: &str,
    settlement: usize,
) -> Blueprint {
    let is_taken = |name: &str| recent(world, settlement).any(|id| world.name(id) == name);
    let stream = &mut world.stream(key, "name");
    let made_up = || generate::name(world.rules(), blueprint.stereotype, stream, is_taken);
    blueprint.name = blueprint.name.clone().or_else(made_up);
    blueprint
}

fn recent(world: &World, settlement: usize) -> impl Iterator<Item = EntityId> {
    world.residents(TypeId::CHARACTER, settlement).iter().rev().take(RECENT).copied()
}

pub(super) fn take_post(
    story: &mut Story,
    who: EntityId,
    post: Post,
    settlement: usize,
    needs_ties: bool,
) {
    if let Some(declared) = post.understudy_of {
        story.world.appoint(who, declared, settlement);
    }
    if needs_ties {
        form_ties(story, who, post.stereotype, settlement);
    }
    story.world.forget_changes_to(who);
    story.settle(None);
}

/// Ties a settler to its neighbours. No relation is overwritten.
fn form_ties(story: &mut Story, who: EntityId, stereotype: StereotypeId, settlement: usize) {
    let rules = Arc::clone(story.rules());
    let stream = &mut story.world.stream(story.world.key(who), "ties");
    let home = |world: &World, id| world.link(id, PropertyId::HOME).some();
    let all = rules.settlement.iter().flat_map(|pattern| &pattern.ties);
    for ties in all.filter(|ties| ties.audience.includes(Some(stereotype))) {
        let both_ways = |other| {
            [(who, other), (other, who)].map(|(subject, toward)| Fact {
                subject,
                property: ties.relation,
                toward,
            })
        };
        let (world, usual) = (&story.world, rules.properties[ties.relation].default);
        let is_stranger = |&other: &EntityId| {
            let shares_home = home(world, who).is_some() && home(world, who) == home(world, other);
            (other != who && world.is_alive(other) && !world.is(other, TypeId::PLAYER))
                && (shares_home || !ties.at_home)
                && both_ways(other).iter().all(|&fact| world.fact(fact) == usual)
        };
        let mut strangers: Vec<_> = recent(&story.world, settlement).filter(is_stranger).collect();
        for _ in 0..(stream.between(ties.count.0, ties.count.1) as usize).min(strangers.len()) {
            for fact in both_ways(strangers.swap_remove(stream.below(strangers.len()))) {
                story.world.write(fact, stream.within(ties.value.0, ties.value.1));
            }
        }
    }
}
