//! Who is on stage, what types they have, and what their plans have reserved.

use godot::prelude::*;
use wagtongue_story::{Fact, PropertyId, Reserved, TypeId, Value};

use super::NpcWorld;
use crate::arguments::entities;
use crate::script::values;

#[godot_api(secondary)]
impl NpcWorld {
    /// Takes a character or an object out of everyone's sight and reach, as for a journey. It keeps
    /// all that it has and knows, and no upkeep touches it. Hide its body on `left_stage`.
    #[func(gd_self)]
    fn take_offstage(this: Gd<Self>, id: Variant) -> bool {
        Self::ask(this, "NpcWorld.take_offstage", |stage| {
            let id = entities::resolve(stage, &id)?;
            stage.command(|simulation| simulation.take_offstage(id)).map(|()| true)
        })
    }

    /// Brings it back, at a place.
    #[func(gd_self)]
    fn bring_onstage(this: Gd<Self>, id: Variant, place: Variant) -> bool {
        Self::ask(this, "NpcWorld.bring_onstage", |stage| {
            let (id, place) = (entities::resolve(stage, &id)?, entities::resolve(stage, &place)?);
            stage.truth(|world| world.lookup(world.key(place), TypeId::PLACE))?;
            let fact = Fact::of(id, PropertyId::PLACE);
            stage.command(|simulation| simulation.set_fact(fact, place.value())).map(|()| true)
        })
    }

    /// Whether an entity is in the world, and has not been taken off stage.
    #[func(gd_self)]
    fn is_onstage(this: Gd<Self>, id: Variant) -> bool {
        Self::ask(this, "NpcWorld.is_onstage", |stage| {
            Ok(entities::find(stage, &id).is_some_and(|id| stage.truth(|it| it.is_onstage(id))))
        })
    }

    /// Gives an entity one more type. A character gains that type's goals and actions.
    #[func(gd_self)]
    fn add_type(this: Gd<Self>, id: Variant, of_type: String) -> bool {
        Self::set_has_type(this, "NpcWorld.add_type", &id, &of_type, true)
    }

    /// Takes a type away, with those below it and the goals and actions that came with them.
    #[func(gd_self)]
    fn remove_type(this: Gd<Self>, id: Variant, of_type: String) -> bool {
        Self::set_has_type(this, "NpcWorld.remove_type", &id, &of_type, false)
    }

    /// What each character's plan keeps from others. Each entry has the ids of the `holder` and the
    /// `thing`, the plan's `priority` (`INF` for an order), and whether it is `in_use`. For goods that lie in the thing,
    /// `good` is their name and `amount` how many; otherwise they are empty and 0.
    #[func(gd_self)]
    fn get_reservations(this: Gd<Self>) -> Array<VarDictionary> {
        Self::ask(this, "NpcWorld.get_reservations", |stage| {
            Ok(stage.read(|simulation| {
                let row = |it: &Reserved| {
                    vdict! {
                        "holder" => simulation.world().key(it.holder),
                        "thing" => simulation.world().key(it.thing),
                        "good" => it.goods.map_or("", |(good, _)| stage.rules.properties.name(good)),
                        "amount" => values::to_float(it.goods.map_or(0, |(_, amount)| amount)),
                        "priority" => if it.priority == Value::MAX { f64::INFINITY } else { values::to_float(it.priority) },
                        "in_use" => it.is_in_use,
                    }
                };
                simulation.reservations().iter().map(row).collect()
            }))
        })
    }
}

impl NpcWorld {
    fn set_has_type(this: Gd<Self>, call: &str, id: &Variant, of_type: &str, has: bool) -> bool {
        Self::ask(this, call, |stage| {
            let id = entities::resolve(stage, id)?;
            stage.command(|simulation| simulation.set_has_type(id, of_type, has)).map(|()| true)
        })
    }
}
