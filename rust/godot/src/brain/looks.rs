//! How a brain's character looks.

use godot::prelude::*;

use super::NpcBrain;
use crate::script::looks;

#[godot_api(secondary)]
impl NpcBrain {
    /// Its genes by name, for the game to dress its body with. A gene with a range is a `float`, a
    /// choice written `#rrggbb` is a `Color`, and any other choice is a `String`.
    #[func(gd_self)]
    fn get_looks(this: Gd<Self>) -> VarDictionary {
        Self::look(this, "NpcBrain.get_looks", |stage, who| {
            stage.truth(|world| looks::of_character(world, who))
        })
    }
}
