//! What scripts can ask of a brain.

use godot::prelude::*;
use wagtongue_story::{EntityId, Intention, Rejected, Simulation};

use super::NpcBrain;
use crate::arguments::{entities, facts};
use crate::joining::{self, membership};
use crate::script::{Roles, Someone, attempt, live, log_mistake, packed, values};
use crate::stage::Stage;
use crate::step::NpcStep;
use crate::world::NpcWorld;

#[godot_api(secondary)]
impl NpcBrain {
    /// Its id in its world, which is made up if `character_id` is empty.
    #[func(gd_self)]
    fn get_id(this: Gd<Self>) -> String {
        Self::look(this, "NpcBrain.get_id", |stage, who| stage.id_text(who))
    }

    /// Whether its character has been removed from the story.
    #[func(gd_self)]
    fn is_removed(this: Gd<Self>) -> bool {
        let is_removed = || membership::is_removed(Self::seat_even_if_removed(this)?);
        attempt("NpcBrain.is_removed", is_removed).unwrap_or_default()
    }

    /// What stories call it.
    #[func(gd_self)]
    fn get_display_name(this: Gd<Self>) -> String {
        Self::look(this, "NpcBrain.get_display_name", |stage, who| stage.display_name(who))
    }

    /// The world that it is in.
    #[func(gd_self)]
    fn get_world_node(this: Gd<Self>) -> Option<Gd<NpcWorld>> {
        let stage = || Self::seat_even_if_removed(this)?.stage();
        live(attempt("NpcBrain.get_world_node", stage)?.world)
    }

    /// The value of one of its properties.
    #[func(gd_self)]
    fn get_fact(this: Gd<Self>, name: String) -> Variant {
        Self::ask(this, "NpcBrain.get_fact", |stage, who| {
            Ok(facts::get(stage, facts::fact(stage, who, &name)?))
        })
    }

    /// Sets one of its properties. A value out of range is refused, never clamped.
    #[func(gd_self)]
    fn set_fact(this: Gd<Self>, name: String, value: Variant) -> bool {
        Self::ask(this, "NpcBrain.set_fact", |stage, who| {
            facts::set(stage, facts::fact(stage, who, &name)?, &value).map(|()| true)
        })
    }

    /// The value of its relation toward someone.
    #[func(gd_self)]
    fn get_relation(this: Gd<Self>, name: String, other: Variant) -> Variant {
        Self::ask(this, "NpcBrain.get_relation", |stage, who| {
            Ok(facts::get(stage, facts::relation(stage, who, &name, &other)?))
        })
    }

    /// Sets its relation toward someone. A value out of range is refused, never clamped.
    #[func(gd_self)]
    fn set_relation(this: Gd<Self>, name: String, other: Variant, value: Variant) -> bool {
        Self::ask(this, "NpcBrain.set_relation", |stage, who| {
            facts::set(stage, facts::relation(stage, who, &name, &other)?, &value).map(|()| true)
        })
    }

    /// The name of the goal that it is pursuing, or an empty string.
    #[func(gd_self)]
    fn get_goal(this: Gd<Self>) -> String {
        Self::look(this, "NpcBrain.get_goal", |stage, who| {
            let goal = stage.read(|it| Some(intention(it, who)?.bound_goal.as_ref()?.goal));
            goal.map_or("", |goal| stage.rules.goals.name(goal)).to_owned()
        })
    }

    /// The names of the actions left in its plan. The walks between them are not listed.
    #[func(gd_self)]
    fn get_plan(this: Gd<Self>) -> PackedStringArray {
        Self::look(this, "NpcBrain.get_plan", |stage, who| {
            stage.read(|simulation| {
                let plan = intention(simulation, who).into_iter().flat_map(|it| &it.plan);
                packed(plan.map(|bound_action| stage.rules.actions.name(bound_action.action)))
            })
        })
    }

    /// The step that it is taking, or `null`.
    #[func(gd_self)]
    fn get_step(this: Gd<Self>) -> Option<Gd<NpcStep>> {
        Self::look(this, "NpcBrain.get_step", |stage, who| {
            stage.current_step(who).map(|step| stage.step_object(&step))
        })
    }

    /// Its goal and plan in words, and why it passes over its other goals.
    #[func(gd_self)]
    fn explain(this: Gd<Self>) -> String {
        Self::look(this, "NpcBrain.explain", |stage, who| {
            stage.read(|simulation| simulation.explain(who)).unwrap_or_default()
        })
    }

    /// Puts one goal first until it is achieved, in place of any earlier one. `roles` fills the
    /// goal's roles, as for `perform`. Giving the same goal and roles again changes nothing.
    #[func(gd_self)]
    fn pursue(this: Gd<Self>, goal: String, #[opt(default = Roles::default())] roles: Roles) {
        Self::ask(this, "NpcBrain.pursue", |stage, who| {
            entities::with_roles(stage, &roles, |roles| {
                stage.sync_bodies([who]);
                stage.command(|simulation| simulation.pursue_with_roles(who, &goal, roles))
            })
        });
    }

    /// Drops the goal that `pursue` or advice put first, with its plan and step, so that it
    /// chooses for itself again. Returns whether there was one.
    #[func(gd_self)]
    fn stop_pursuing(this: Gd<Self>) -> bool {
        Self::ask(this, "NpcBrain.stop_pursuing", |stage, who| {
            stage.sync_bodies([who]);
            stage.command(|simulation| simulation.stop_pursuing(who))
        })
    }

    /// The name of the goal that `pursue` or advice put first, or an empty string.
    #[func(gd_self)]
    fn get_pursued_goal(this: Gd<Self>) -> String {
        Self::look(this, "NpcBrain.get_pursued_goal", |stage, who| {
            let goal = stage.read(|simulation| simulation.pursued_goal(who));
            goal.map_or("", |goal| stage.rules.goals.name(goal)).to_owned()
        })
    }

    /// Stops it in the middle of its step, as for a cutscene. Unlike `hold`, this keeps the step
    /// and its progress.
    #[func(gd_self)]
    fn pause(this: Gd<Self>) {
        Self::command(this, "NpcBrain.pause", |simulation, who| simulation.set_paused(who, true));
    }

    /// Lets it go on from where `pause` stopped it. A step with `until` still ends at its hour.
    #[func(gd_self)]
    fn resume(this: Gd<Self>) {
        Self::command(this, "NpcBrain.resume", |simulation, who| simulation.set_paused(who, false));
    }

    /// Whether `pause` has stopped it.
    #[func(gd_self)]
    fn is_paused(this: Gd<Self>) -> bool {
        Self::look(this, "NpcBrain.is_paused", |stage, who| stage.read(|it| it.is_paused(who)))
    }

    /// Stops it, as for a conversation. The step is cancelled and the plan is kept. To keep the
    /// step too, use `pause`. Unless `is_saved`, a save that is made meanwhile has it free.
    #[func(gd_self)]
    fn hold(this: Gd<Self>, #[opt(default = true)] is_saved: bool) {
        Self::set_held(this, "NpcBrain.hold", true, is_saved);
    }

    /// Lets it go on after `hold`.
    #[func(gd_self)]
    fn release(this: Gd<Self>) {
        Self::set_held(this, "NpcBrain.release", false, true);
    }

    /// Whether it is being held.
    #[func(gd_self)]
    fn is_held(this: Gd<Self>) -> bool {
        Self::look(this, "NpcBrain.is_held", |stage, who| stage.read(|it| it.is_held(who)))
    }

    /// Cancels its step. It carries on with its plan.
    #[func(gd_self)]
    fn interrupt(this: Gd<Self>) {
        Self::command(this, "NpcBrain.interrupt", |simulation, who| {
            simulation.interrupt(who);
            Ok(())
        });
    }

    /// What it could do with a target, distance and consent aside. With no target, what it could
    /// do where it stands.
    #[func(gd_self)]
    fn available_actions(
        this: Gd<Self>,
        #[opt(default = Someone::default())] target: Someone,
    ) -> PackedStringArray {
        Self::ask(this, "NpcBrain.available_actions", |stage, who| {
            joining::join_pending();
            let target = entities::resolve_optional(stage, &target.0)?;
            stage.sync_bodies(target.into_iter().chain([who]));
            let bound_actions =
                stage.command(|simulation| simulation.available_actions(who, target));
            Ok(packed(
                bound_actions
                    .iter()
                    .map(|bound_action| stage.rules.actions.name(bound_action.action)),
            ))
        })
    }

    /// An action in words, as for a menu. `roles` is as for `perform`.
    #[func(gd_self)]
    fn describe_action(
        this: Gd<Self>,
        action: String,
        #[opt(default = Roles::default())] roles: Roles,
    ) -> String {
        Self::ask(this, "NpcBrain.describe_action", |stage, who| {
            entities::with_roles(stage, &roles, |roles| {
                stage.read(|it| it.describe(who, &action, roles))
            })
        })
    }

    /// Does an action now, in place of its step. `roles` maps role names, or `target`, to someone,
    /// and the rest are filled in. If it cannot be done, the step is already failed and has a
    /// `reason`. Either way, its `finished` signal can still be awaited.
    #[func(gd_self)]
    fn perform(
        this: Gd<Self>,
        action: String,
        #[opt(default = Roles::default())] roles: Roles,
    ) -> Gd<NpcStep> {
        let mut actor = String::new();
        let begun = Self::seat(this).and_then(|seat| {
            let stage = seat.stage()?;
            actor = stage.id_text(seat.id);
            entities::with_roles(&stage, &roles, |roles| perform(&stage, seat.id, &action, roles))
        });
        begun.unwrap_or_else(|rejected| {
            log_mistake("NpcBrain.perform", &rejected);
            NpcStep::failed(&action, &actor, &rejected.to_string())
        })
    }

    /// Has a player talk to this character. The game decides how near is near enough.
    ///
    /// Gives `kind`, `text`, `mood`, `busy` and `quest` (an `NpcQuest` or `null`). `kind` is
    /// `quest_offer`, `quest_reminder`, `quest_completed`, `nothing`, or the kind of one of the
    /// storyworld's replies.
    #[func(gd_self)]
    fn interact(this: Gd<Self>, player: Variant) -> VarDictionary {
        let mut answer = vdict! {
            "kind" => "nothing", "text" => "", "mood" => 0.0, "busy" => false, "quest" => &Variant::nil(),
        };
        Self::ask(this, "NpcBrain.interact", |stage, who| {
            joining::join_pending();
            let player = entities::resolve(stage, &player)?;
            stage.sync_bodies([who, player]);
            let talk = stage.change(|simulation| simulation.interact(who, player));
            if let Ok(talk) = &talk {
                answer.set("kind", talk.kind.as_str());
                answer.set(
                    "text",
                    stage.truth(|world| world.speech(&talk.phrase, who, player)).as_str(),
                );
                answer.set("mood", values::to_float(talk.mood));
                answer.set("busy", talk.was_busy);
                let quest = talk.quest.as_ref().map(|quest| stage.quest_object(quest));
                answer.set("quest", &quest.to_variant());
            }
            stage.announce();
            talk.map(drop)
        });
        answer
    }

    /// A player's answer to `consent_requested`. Returns whether the asker was still waiting.
    #[func(gd_self)]
    fn answer_consent(this: Gd<Self>, request: i64, agrees: bool) -> bool {
        Self::look(this, "NpcBrain.answer_consent", |stage, who| {
            let step = stage.handles.step_awaiting(who, request.cast_unsigned());
            step.is_some_and(|step| stage.command(|simulation| simulation.answer(step, agrees)))
        })
    }
}

impl NpcBrain {
    pub(super) fn ask<T: Default>(
        this: Gd<Self>,
        call: &str,
        body: impl FnOnce(&Stage, EntityId) -> Result<T, Rejected>,
    ) -> T {
        let run = || {
            let seat = Self::seat(this)?;
            let stage = seat.stage()?;
            stage.follow_locale();
            body(&stage, seat.id)
        };
        attempt(call, run).unwrap_or_default()
    }

    pub(super) fn look<T: Default>(
        this: Gd<Self>,
        call: &str,
        body: impl FnOnce(&Stage, EntityId) -> T,
    ) -> T {
        Self::ask(this, call, |stage, who| Ok(body(stage, who)))
    }

    fn set_held(this: Gd<Self>, call: &str, is_held: bool, is_saved: bool) {
        Self::ask(this, call, |stage, who| {
            // A brief hold does not shorten one that the game means to last.
            if is_saved {
                stage.roster.briefly_held.borrow_mut().remove(&who);
            } else if !stage.read(|simulation| simulation.is_held(who)) {
                stage.roster.briefly_held.borrow_mut().insert(who);
            }
            stage.sync_bodies([who]);
            stage.command(|simulation| simulation.set_held(who, is_held))
        });
    }

    /// Gives a command that may cancel a walk, which then ends where the body is.
    fn command(
        this: Gd<Self>,
        call: &str,
        command: impl FnOnce(&mut Simulation, EntityId) -> Result<(), Rejected>,
    ) {
        Self::ask(this, call, |stage, who| {
            stage.sync_bodies([who]);
            stage.command(|simulation| command(simulation, who))
        });
    }
}

fn perform(
    stage: &Stage,
    who: EntityId,
    action: &str,
    roles: &[(&str, EntityId)],
) -> Result<Gd<NpcStep>, Rejected> {
    // With no more ticks, a step would keep whoever awaits it waiting for ever.
    if stage.is_over() {
        stage.read(|simulation| simulation.describe(who, action, roles))?;
        return Err(Rejected::NotNow("the story has ended".into()));
    }
    stage.sync_bodies(roles.iter().map(|(_, id)| *id).chain([who]));
    let begun = stage.change(|simulation| simulation.perform(who, action, roles));
    let step = begun.inspect_err(|_| stage.announce()).and_then(|id| {
        let step = stage.read(|simulation| simulation.step(id).cloned());
        step.ok_or_else(|| Rejected::NotNow("it was interrupted".into()))
    })?;
    let object = stage.step_object(&step);
    stage.announce_all_but_end_of(step.id);
    Ok(object)
}

fn intention(simulation: &Simulation, who: EntityId) -> Option<&Intention> {
    simulation.mind(who)?.intention()
}
