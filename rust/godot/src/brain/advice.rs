//! How scripts and players give a brain advice.

use godot::prelude::*;
use wagtongue_story::{BoundAdvice, EntityId, Rejected};

use super::NpcBrain;
use crate::arguments::entities;
use crate::joining;
use crate::script::{Roles, Someone, mistake, packed};
use crate::stage::Stage;

#[godot_api(secondary)]
impl NpcBrain {
    /// Gives it one of the pieces of advice that `NpcWorld.get_advice` lists. `roles` is as for
    /// `perform`, and `adviser` is the character that the advice comes from, if any. Returns
    /// whether it was heeded.
    #[func(gd_self)]
    fn advise(
        this: Gd<Self>,
        advice: String,
        #[opt(default = Roles::default())] roles: Roles,
        #[opt(default = Someone::default())] adviser: Someone,
    ) -> bool {
        Self::ask(this, "NpcBrain.advise", |stage, who| {
            let advice = stage.rules.advice.lookup("advice", &advice)?;
            let adviser = resolve_adviser(stage, &adviser)?;
            entities::with_roles(stage, &roles, |roles| {
                let roles = roles.iter().map(|&(role, id)| (role.to_owned(), id)).collect();
                give(stage, who, &BoundAdvice { advice, roles }, adviser)
            })
        })
    }

    /// Gives it advice that a player has typed, which is matched against the storyworld's phrases.
    ///
    /// Gives `understood`, `heeded`, the name of the `advice` and its `kind`. Text that matches
    /// nothing is no error: `suggestions` then holds the nearest phrases.
    #[func(gd_self)]
    fn advise_text(
        this: Gd<Self>,
        text: String,
        #[opt(default = Someone::default())] adviser: Someone,
    ) -> VarDictionary {
        let mut answer = vdict! {
            "understood" => false,
            "heeded" => false,
            "advice" => "",
            "kind" => "",
            "suggestions" => &PackedStringArray::new(),
        };
        Self::ask(this, "NpcBrain.advise_text", |stage, who| {
            // The text may name someone who is still waiting to join.
            joining::join_pending();
            let adviser = resolve_adviser(stage, &adviser)?;
            match stage.read(|simulation| simulation.understand(&text)) {
                Ok(counsel) => {
                    answer.set("understood", true);
                    answer.set("advice", stage.rules.advice.name(counsel.advice));
                    answer.set("kind", stage.rules.advice[counsel.advice].kind);
                    answer.set("heeded", give(stage, who, &counsel, adviser)?);
                }
                Err(nearest) => answer.set("suggestions", &packed(nearest)),
            }
            Ok(())
        });
        answer
    }
}

fn resolve_adviser(stage: &Stage, given: &Someone) -> Result<Option<EntityId>, Rejected> {
    match entities::resolve_optional(stage, &given.0)? {
        Some(id) if !stage.is_character(id) => {
            Err(mistake(format!("the adviser is a character, and `{}` is not", stage.id_text(id))))
        }
        adviser => Ok(adviser),
    }
}

fn give(
    stage: &Stage,
    who: EntityId,
    counsel: &BoundAdvice,
    adviser: Option<EntityId>,
) -> Result<bool, Rejected> {
    // Advice may cancel a walk, which then ends where the body is.
    stage.sync_bodies(adviser.into_iter().chain([who]));
    stage.command(|simulation| simulation.advise(who, counsel, adviser))
}
