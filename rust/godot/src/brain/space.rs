//! Where a character is, and what it can see from there.

use godot::prelude::*;

use super::NpcBrain;
use crate::arguments::entities;

#[godot_api(secondary)]
impl NpcBrain {
    /// The name of the zone that it is in. It is empty outdoors.
    #[func(gd_self)]
    fn get_zone(this: Gd<Self>) -> String {
        Self::ask(this, "NpcBrain.get_zone", |stage, who| Ok(stage.zone_of(who)))
    }

    /// Whether it can see someone or something now.
    #[func(gd_self)]
    fn can_see(this: Gd<Self>, other: Variant) -> bool {
        Self::ask(this, "NpcBrain.can_see", |stage, who| {
            let other = entities::resolve(stage, &other)?;
            Ok(stage.read(|simulation| simulation.can_see(who, other)))
        })
    }
}
