//! Direct orders, such as a colony's player gives.

use godot::prelude::*;
use wagtongue_story::{EntityId, Order, Rejected};

use super::NpcBrain;
use crate::arguments::entities;
use crate::script::{Roles, records};
use crate::stage::Stage;

#[godot_api(secondary)]
impl NpcBrain {
    /// Tells it to walk over and do an action, before all its own goals. `roles` is as for
    /// `perform`. Unless it is `queued`, the order replaces any earlier ones. Returns the number
    /// that `order_finished` will give, or 0 if it cannot take the order.
    #[func(gd_self)]
    fn order(
        this: Gd<Self>,
        action: String,
        #[opt(default = Roles::default())] roles: Roles,
        #[opt(default = false)] queued: bool,
    ) -> i64 {
        Self::ask(this, "NpcBrain.order", |stage, who| give(stage, who, &action, &roles, queued))
    }

    /// Cancels the order of a number, or with 0, all of them. Returns whether there was any.
    #[func(gd_self)]
    fn cancel_orders(this: Gd<Self>, #[opt(default = 0)] number: i64) -> bool {
        Self::ask(this, "NpcBrain.cancel_orders", |stage, who| {
            let only = (number != 0).then_some(number.cast_unsigned());
            stage.sync_bodies([who]);
            stage.command(|simulation| simulation.cancel_orders(who, only))
        })
    }

    /// The orders that it has yet to carry out, beginning with the one in hand. Each has a
    /// `number`, an `action`, its `roles` and its `text`.
    #[func(gd_self)]
    fn get_orders(this: Gd<Self>) -> Array<VarDictionary> {
        Self::look(this, "NpcBrain.get_orders", |stage, who| {
            stage.read(|simulation| {
                let row = |Order { number, bound_action }: &Order| {
                    vdict! {
                        "number" => number.cast_signed(),
                        "action" => stage.rules.actions.name(bound_action.action),
                        "roles" => &records::roles(simulation.world(), bound_action.roles(&stage.rules)),
                        "text" => simulation.label(bound_action).as_str(),
                    }
                };
                simulation.mind(who).into_iter().flat_map(|mind| mind.orders()).map(row).collect()
            })
        })
    }
}

fn give(
    stage: &Stage,
    who: EntityId,
    action: &str,
    roles: &Roles,
    is_queued: bool,
) -> Result<i64, Rejected> {
    entities::with_roles(stage, roles, |roles| {
        stage.sync_bodies([who]);
        let number = stage.command(|it| it.give_order(who, action, roles, is_queued))?;
        Ok(number.cast_signed())
    })
}
