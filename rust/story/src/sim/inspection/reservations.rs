//! Who has reserved what.

use crate::rules::{EntityId, PropertyId, Value};
use crate::world::World;

/// One thing that a character's plan keeps from others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reserved {
    /// The character.
    pub holder: EntityId,
    /// The entity, or the place or object in which the goods lie.
    pub thing: EntityId,
    /// For goods, which and how much.
    pub goods: Option<(PropertyId, Value)>,
    /// The priority of the plan.
    pub priority: Value,
    /// Whether the step under way is using it.
    pub is_in_use: bool,
}

pub fn reservations(world: &World) -> Vec<Reserved> {
    let each = world.reservations.iter().flat_map(|(holder, all)| {
        let things = all.things.iter().map(|(thing, _)| (*thing, None));
        let goods = all.goods.iter().map(|(good, it)| (good.subject, Some((good.property, *it))));
        things.chain(goods).map(move |(thing, goods)| Reserved {
            holder,
            thing,
            goods,
            priority: all.priority,
            is_in_use: all.in_use.contains(&thing),
        })
    });
    each.collect()
}
