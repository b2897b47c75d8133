//! Filling a world with generated characters.

use godot::prelude::*;
use wagtongue_story::{EntityId, MOST_POPULATION, Rejected};

use super::NpcWorld;
use crate::arguments::entities;
use crate::script::{attempt, looks, mistake, packed};
use crate::stage::Stage;

#[godot_api(secondary)]
impl NpcWorld {
    /// Generates characters until the cast is `total`, players aside, and returns the new ids.
    ///
    /// They get names, trades, homes, friends, abilities and looks. A cast too large for one
    /// settlement is spread over copies of it, side by side. They live with no nodes: to give one
    /// a body, add an `NpcBrain` with its id as `character_id`.
    #[func(gd_self)]
    fn populate(this: Gd<Self>, total: i64) -> PackedStringArray {
        Self::ask(this, "NpcWorld.populate", |stage| {
            let made = fill(stage, total)?;
            let ids = stage.truth(|world| packed(made.iter().map(|&id| world.key(id))));
            stage.announce();
            Ok(ids)
        })
    }

    /// Where each settlement lies, in scene units: how far its places are from those of the first.
    /// In 3D these are `x` and `z`. Use them to place a copy of your scenery for each.
    #[func(gd_self)]
    fn get_settlement_offsets(this: Gd<Self>) -> PackedVector2Array {
        Self::ask(this, "NpcWorld.get_settlement_offsets", |stage| {
            let offset = |number| {
                let at = stage
                    .scale
                    .get()
                    .in_scene(stage.truth(|world| world.settlement_origin(number)));
                Vector2::new(at.x, at.z)
            };
            Ok((0..stage.truth(|world| world.settlement_count())).map(offset).collect())
        })
    }

    /// The settlement that an entity belongs to, as an index into `get_settlement_offsets`.
    #[func(gd_self)]
    fn get_settlement(this: Gd<Self>, id: Variant) -> i64 {
        Self::ask(this, "NpcWorld.get_settlement", |stage| {
            let id = entities::resolve(stage, &id)?;
            Ok(stage.truth(|world| world.settlement_of(id)) as i64)
        })
    }

    /// A character's genes, as `NpcBrain.get_looks` gives them.
    #[func(gd_self)]
    fn get_looks(this: Gd<Self>, id: Variant) -> VarDictionary {
        Self::ask(this, "NpcWorld.get_looks", |stage| {
            let who = entities::resolve(stage, &id)?;
            if !stage.is_character(who) {
                return Err(mistake("only a character has looks"));
            }
            Ok(stage.truth(|world| looks::of_character(world, who)))
        })
    }
}

impl NpcWorld {
    /// Brings the cast up to `population`, once for each time that it is set.
    pub(super) fn reach_population(this: &Gd<Self>, stage: &Stage) {
        let total = this.bind().population;
        if total > 0 && !this.bind().is_populated {
            this.clone().bind_mut().is_populated = true;
            attempt("NpcWorld.population", || fill(stage, total));
        }
    }
}

pub(super) fn headcount(total: i64) -> Result<usize, Rejected> {
    let sound = usize::try_from(total).ok().filter(|&total| total <= MOST_POPULATION);
    sound.ok_or_else(|| mistake(format!("a cast is from 0 to {MOST_POPULATION}, not {total}")))
}

fn fill(stage: &Stage, total: i64) -> Result<Vec<EntityId>, Rejected> {
    let total = headcount(total)?;
    stage.change(|simulation| simulation.populate(total)).map_err(|why| mistake(why.to_string()))
}
