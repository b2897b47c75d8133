//! Which trade a settlement needs next.

use std::collections::BTreeMap;

use crate::generate::by_share;
use crate::rules::{Post, StereotypeId, TypeId};
use crate::world::World;

/// What a settlement most needs, of those that have some types: its first empty post, or else
/// the stereotype furthest below its share.
pub(super) fn vacancy(
    world: &World,
    settlement: usize,
    types: &[TypeId],
    may_call_cast: bool,
) -> Option<Post> {
    let (rules, census) = (world.rules(), census(world, settlement));
    let mut unplaced = census.clone();
    let posts = rules.settlement.iter().flat_map(|pattern| &pattern.posts);
    let is_empty = |post: &&Post| match post.understudy_of {
        Some(declared) => {
            let holder = world.entity(world.counterpart(declared, settlement));
            holder.is_none() && (settlement > 0 || may_call_cast)
        }
        None => {
            let left = unplaced.entry(post.stereotype).or_default();
            std::mem::replace(left, left.saturating_sub(1)) == 0
        }
    };
    let suits = |post: &&Post| rules.stereotypes[post.stereotype].suits(types);
    posts.filter(is_empty).find(suits).copied().or_else(|| {
        let stereotype = by_share(rules, types, |id| census.get(&id).copied().unwrap_or(0))?;
        Some(Post { stereotype, understudy_of: None })
    })
}

/// How many of each stereotype live in a settlement. One of the cast who has no stereotype
/// counts for the first that shares its trade.
fn census(world: &World, settlement: usize) -> BTreeMap<StereotypeId, u64> {
    let rules = world.rules();
    let residents = world.residents(TypeId::CHARACTER, settlement).iter();
    let residents = residents.filter_map(|&id| world.entity(id));
    let mut census = BTreeMap::new();
    let mut count = |id| *census.entry(id).or_insert(0) += 1;
    // The cast have the lowest ids.
    let cast = residents.clone().take_while(|it| rules.declared.get(it.id).is_some());
    for member in cast.filter(|member| member.stereotype.is_none()) {
        let mut trades = rules.stereotypes.iter().filter_map(|(id, it)| Some((id, it.trade()?)));
        trades.find(|(_, of)| member.types.contains(of)).into_iter().for_each(|(id, _)| count(id));
    }
    if world.settlement_count() > 1 {
        residents.filter_map(|resident| resident.stereotype).for_each(count);
    } else {
        for (id, _) in rules.stereotypes.iter() {
            *census.entry(id).or_insert(0) += world.count_of(id);
        }
    }
    census
}
