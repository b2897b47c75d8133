//! What a menu offers, and actions that take no time.

use godot::prelude::*;
use wagtongue_story::Rejected;

use super::NpcBrain;
use crate::arguments::entities;
use crate::joining;
use crate::script::{Roles, Someone, log_mistake, records, values};

#[godot_api(secondary)]
impl NpcBrain {
    /// Like `available_actions`, with an entry for each kind of item that an action could give, buy
    /// or use up. Each has an `action`, its `roles` and a `label`.
    #[func(gd_self)]
    fn get_choices(
        this: Gd<Self>,
        #[opt(default = Someone::default())] target: Someone,
    ) -> Array<VarDictionary> {
        Self::ask(this, "NpcBrain.get_choices", |stage, who| {
            joining::join_pending();
            let target = entities::resolve_optional(stage, &target.0)?;
            stage.sync_bodies(target.into_iter().chain([who]));
            Ok(stage.command(|simulation| {
                let (world, rules) = (simulation.world(), simulation.rules());
                let choices = simulation.choices(who, target).into_iter().map(|choice| {
                    let others = choice.roles(rules).filter(|(_, id)| *id != who);
                    vdict! {
                        "action" => rules.actions.name(choice.action),
                        "roles" => &records::roles(world, others),
                        "label" => simulation.label(&choice).as_str(),
                    }
                });
                choices.collect()
            }))
        })
    }

    /// Does an action at once and at any distance, as from a menu, even while the world stands
    /// still. Its needs and the other party's consent are checked. `amount` takes the place of the
    /// action's own. Returns an empty string if it was done, and otherwise why it was not.
    #[func(gd_self)]
    fn perform_now(
        this: Gd<Self>,
        action: String,
        #[opt(default = Roles::default())] roles: Roles,
        #[opt(default = Someone::default())] amount: Someone,
    ) -> String {
        let done = Self::seat(this).and_then(|seat| {
            let stage = seat.stage()?;
            let amount = (!amount.0.is_nil()).then(|| values::number(&amount.0)).transpose()?;
            if stage.is_over() {
                return Err(Rejected::NotNow("the story has ended".into()));
            }
            stage.follow_locale();
            entities::with_roles(&stage, &roles, |roles| {
                stage.sync_bodies(roles.iter().map(|(_, id)| *id).chain([seat.id]));
                stage.command(|simulation| simulation.perform_now(seat.id, &action, roles, amount))
            })
        });
        done.inspect_err(|why| log_mistake("NpcBrain.perform_now", why))
            .err()
            .map(|why| why.to_string())
            .unwrap_or_default()
    }
}
