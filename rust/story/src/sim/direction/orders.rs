//! Direct orders, which a character carries out in turn.

use crate::mind::Order;
use crate::rules::{EntityId, TypeId};
use crate::sim::acting;
use crate::sim::arguments::{character, character_mut};
use crate::sim::notice::{Rejected, StepOutcome};
use crate::sim::story::Story;

pub fn give_order(
    story: &mut Story,
    who: EntityId,
    action: &str,
    roles: &[(&str, EntityId)],
    is_queued: bool,
) -> Result<u64, Rejected> {
    if story.world.is(who, TypeId::PLAYER) {
        return Err("a player takes no orders; have it perform the action".to_owned().into());
    }
    let bound_action = acting::orderable(story, who, action, roles)?;
    if !is_queued {
        cancel_orders(story, who, None)?;
    }
    let number = story.steps.next_number();
    let mind = character_mut(story, who)?;
    mind.add_order(Order { number, bound_action });
    if mind.orders().len() == 1 {
        story.drop_plan(who);
    }
    Ok(number)
}

/// Cancels one order by its number, or all. Gives whether there was any such.
pub fn cancel_orders(
    story: &mut Story,
    who: EntityId,
    only: Option<u64>,
) -> Result<bool, Rejected> {
    let orders = character(story, who)?.orders().iter().enumerate();
    let chosen = orders.filter(|(_, order)| only.is_none_or(|number| number == order.number));
    let positions: Vec<_> = chosen.map(|(position, _)| position).collect();
    if positions.first() == Some(&0) && character(story, who)?.is_obeying() {
        story.drop_plan(who);
    }
    for (earlier, position) in positions.iter().enumerate() {
        story.end_order(who, position - earlier, StepOutcome::Cancelled);
    }
    Ok(!positions.is_empty())
}
