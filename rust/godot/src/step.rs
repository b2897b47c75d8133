//! `NpcStep`.

use std::rc::Rc;

use godot::prelude::*;
use wagtongue_story::{Step, StepId, StepOutcome, World};

use crate::arguments::{self};
use crate::script::{attempt, check_thread, for_any_thread, frame, records, release, values};
use crate::stage::Stage;
use crate::world::NpcWorld;

/// One action of one character, from its start to its end.
///
/// A step finishes by itself after its duration, so characters live on when their scene is
/// unloaded. A script can `claim` it, await anything, and then `finish` it.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct NpcStep {
    /// The name of the action. Walking is `go`.
    #[var(no_set)]
    action: GString,
    /// The name of the atomic action that it refines, or else its own.
    #[var(no_set)]
    atomic_action: GString,
    /// The id of the character who takes the step.
    #[var(no_set)]
    actor: GString,
    /// The id of the first character among its roles, else of its first role, else empty.
    #[var(no_set)]
    target: GString,
    /// The id of whoever or whatever fills each role, by the role's name.
    #[var(no_set)]
    roles: VarDictionary,
    /// The step in words.
    #[var(no_set)]
    label: GString,
    /// The seconds that it takes unless it is claimed.
    #[var(no_set)]
    duration: f64,
    /// Whether it was already under way when it was announced: to a brain that had just joined,
    /// or for the next leg of a walk through a passage.
    #[var(no_set)]
    pub resumed: bool,
    /// Whether it is over and its effects were applied.
    #[var(no_set)]
    pub succeeded: bool,
    /// Why it did not succeed, once it is over.
    #[var(no_set)]
    reason: GString,
    /// Its world and its id there, while it runs.
    running: Option<(InstanceId, StepId)>,
    was_cancelled: bool,
    base: Base<RefCounted>,
}

#[godot_api]
impl NpcStep {
    /// Emitted once, however the step ends.
    #[signal]
    fn finished(succeeded: bool);

    /// Emitted once, just before `finished`, if the step was interrupted.
    #[signal]
    fn cancelled();

    /// Emitted when a walk after someone is aimed afresh, because they have moved.
    #[signal]
    fn destination_changed();

    /// Where a walk leads on the ground, as `NpcWorld.get_position` gives it, or `null` for any
    /// other step. On a walk through passages, it is where the present leg ends.
    #[func]
    fn get_destination(&self) -> Variant {
        let destination = self.on_stage("NpcStep.get_destination").and_then(|(stage, id)| {
            let site = stage.read(|simulation| simulation.step(id)?.destination)?;
            Some(stage.scale.get().in_scene(site.point))
        });
        destination.map(|at| Vector2::new(at.x, at.z).to_variant()).unwrap_or_default()
    }

    /// The id of the passage that a walk's present leg leads to or through, or else empty.
    #[func]
    fn get_passage(&self) -> String {
        let passage = self.on_stage("NpcStep.get_passage").and_then(|(stage, id)| {
            Some(stage.id_text(stage.read(|simulation| simulation.step(id)?.crossing)?.passage))
        });
        passage.unwrap_or_default()
    }

    /// Makes the step wait for `finish`. The claim ends if the brain leaves the tree.
    /// Returns whether the step was still running.
    #[func(gd_self)]
    fn claim(this: Gd<Self>) -> bool {
        let running = this.bind().on_stage("NpcStep.claim");
        running.is_some_and(|(stage, id)| stage.claim(id))
    }

    /// Ends the step. Its conditions are checked once more, and all its effects are applied or
    /// none. It does nothing once the step is over. A paused step succeeds once it is resumed.
    #[func(gd_self)]
    fn finish(this: Gd<Self>, #[opt(default = true)] succeeded: bool) {
        let running = this.bind().on_stage("NpcStep.finish");
        if let Some((stage, id)) = running
            && stage.read(|simulation| simulation.step(id).is_some())
        {
            stage.sync_bodies([id.actor]);
            stage.command(|simulation| simulation.finish(id, succeeded));
        }
    }

    /// Says who sees the step end, in place of all within their `sight`. `witnesses` is an array
    /// of ids or nodes, and may be empty. Returns whether the step was still running.
    #[func(gd_self)]
    fn set_witnesses(this: Gd<Self>, witnesses: Variant) -> bool {
        let Some((stage, id)) = this.bind().on_stage("NpcStep.set_witnesses") else { return false };
        attempt("NpcStep.set_witnesses", || arguments::rumours::witnesses(&stage, &witnesses))
            .is_some_and(|witnesses| stage.change(|it| it.set_witnesses(id, witnesses)))
    }

    /// Whether the step has yet to end.
    #[func]
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Whether it stands still until `NpcBrain.resume`.
    #[func]
    fn is_paused(&self) -> bool {
        self.on_stage("NpcStep.is_paused").is_some_and(|(stage, id)| {
            stage.read(|simulation| simulation.step(id).is_some_and(Step::is_paused))
        })
    }

    /// Whether a script or a mover has taken the step over.
    #[func]
    fn is_claimed(&self) -> bool {
        self.on_stage("NpcStep.is_claimed").is_some_and(|(stage, id)| {
            stage.read(|simulation| simulation.step(id).is_some_and(|step| step.is_claimed))
        })
    }
}

impl NpcStep {
    pub fn create(owner: InstanceId, world: &World, step: &Step) -> Gd<Self> {
        let rules = world.rules();
        Gd::from_init_fn(|base| Self {
            atomic_action: rules.atomic_name(step.bound_action.action).into(),
            target: world.key(step.bound_action.target(rules)).into(),
            roles: records::roles(world, step.bound_action.roles(rules)).into_read_only(),
            label: world.words(&step.label).as_str().into(),
            duration: values::seconds(world, step.ends.saturating_sub(step.began)),
            running: Some((owner, step.id)),
            ..Self::blank(
                base,
                rules.actions.name(step.bound_action.action),
                world.key(step.id.actor),
            )
        })
    }

    /// A step that could not begin. It emits `finished` later, so that awaiting it does not hang.
    pub fn failed(action: &str, actor: &str, reason: &str) -> Gd<Self> {
        let step = Gd::from_init_fn(|base| Self {
            reason: reason.into(),
            ..Self::blank(base, action, actor)
        });
        // The step goes as an argument, since this may be another thread.
        let end = |arguments: &[&Variant]| {
            arguments
                .iter()
                .filter_map(|it| it.try_to().ok())
                .for_each(Self::end_when_there_is_room);
        };
        for_any_thread(end).call_deferred(vslice![step]);
        step
    }

    /// A script that tries again whenever a step fails would otherwise never let the frame end.
    fn end_when_there_is_room(this: Gd<Self>) {
        if !this.has_connections("finished") || frame::has_room_for_signal() {
            Self::emit_ending(this);
        } else {
            frame::put_off("finished", move || Self::emit_ending(this));
        }
    }

    fn blank(base: Base<RefCounted>, action: &str, actor: &str) -> Self {
        Self {
            action: action.into(),
            atomic_action: action.into(),
            actor: actor.into(),
            target: GString::new(),
            roles: VarDictionary::new(),
            label: GString::new(),
            duration: 0.0,
            resumed: false,
            succeeded: false,
            reason: GString::new(),
            running: None,
            was_cancelled: false,
            base,
        }
    }

    pub fn relabel(&mut self, world: &World, step: &Step) {
        self.label = world.words(&step.label).as_str().into();
    }

    pub fn end(&mut self, world: &World, outcome: &StepOutcome) {
        self.running = None;
        self.succeeded = *outcome == StepOutcome::Succeeded;
        self.was_cancelled = *outcome == StepOutcome::Cancelled;
        self.reason = match outcome {
            StepOutcome::Succeeded => GString::new(),
            StepOutcome::Failed(why) | StepOutcome::Refused(why) => {
                world.words(why).as_str().into()
            }
            _ => "it was interrupted".into(),
        };
    }

    /// Emits the last signals of a step that has no world's queue to do it.
    pub fn emit_ending(mut this: Gd<Self>) {
        let Self { succeeded, was_cancelled, .. } = *this.bind();
        if was_cancelled {
            this.emit_signal("cancelled", &[]);
        }
        this.emit_signal("finished", &[succeeded.to_variant()]);
        release(this.upcast());
    }

    fn on_stage(&self, call: &str) -> Option<(Rc<Stage>, StepId)> {
        attempt(call, check_thread)?;
        let (world, id) = self.running?;
        Some((NpcWorld::stage_of(world).ok()?, id))
    }
}
