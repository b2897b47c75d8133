//! `NpcMessageManager`.

use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use wagtongue_story::Rejected;

use crate::arguments::{self, entities};
use crate::joining::worlds;
use crate::joining::{self, NodeKind};
use crate::script::{Roles, Someone, attempt, check_thread, may_use, records, values};
use crate::stage::{DEFAULT_LOG_SIZE, Stage};
use crate::world::NpcWorld;

/// Carries messages between characters, and takes reports of what happened in your game.
///
/// A message is a dictionary with `sender`, `receiver`, `kind`, `contents`, `place` and `tick`.
/// `kind` is `request`, `accept` or `refuse` for a deal, where `contents` is the action's name,
/// or `custom`. A reply comes on the tick after its request.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct NpcMessageManager {
    /// How many of the latest messages `get_log` keeps.
    #[export(range = (0.0, 1000.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = DEFAULT_LOG_SIZE.into())]
    log_size: i64,
    pub world: Option<InstanceId>,
    base: Base<Node>,
}

#[godot_api]
impl INode for NpcMessageManager {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::ENTER_TREE {
            joining::wait_to_join(NodeKind::MessageManager, self.base().instance_id());
        }
    }
}

#[godot_api]
impl NpcMessageManager {
    /// Emitted for every message that reaches its receiver.
    #[signal]
    fn message_delivered(message: VarDictionary);

    /// Sends your own words. They arrive when the next tick runs. Without a `place`, the message
    /// carries the sender's.
    #[func(gd_self)]
    fn send(
        this: Gd<Self>,
        sender: Variant,
        receiver: Variant,
        contents: String,
        #[opt(default = Someone::default())] place: Someone,
    ) -> bool {
        Self::order(&this, "NpcMessageManager.send", |stage| {
            let (sender, receiver) =
                (entities::resolve(stage, &sender)?, entities::resolve(stage, &receiver)?);
            let place = entities::resolve_optional(stage, &place.0)?;
            stage.command(|simulation| simulation.send(sender, receiver, &contents, place))
        })
        .is_some()
    }

    /// The latest messages, oldest first.
    #[func(gd_self)]
    fn get_log(this: Gd<Self>) -> Array<VarDictionary> {
        Self::order(&this, "NpcMessageManager.get_log", |stage| {
            let log = stage.messages.latest();
            Ok(stage.truth(|world| log.iter().map(|it| records::message(world, it)).collect()))
        })
        .unwrap_or_default()
    }

    /// Reports an action that your game played out. Its conditions are not checked. Characters
    /// react to it, and its effects are applied if you ask. `witnesses` is an array of those who
    /// saw it, in place of all within their `sight`. `amount` is a figure for the event, such as
    /// the force of a blow, in place of the action's own.
    #[func(gd_self)]
    fn report(
        this: Gd<Self>,
        action: String,
        actor: Variant,
        #[opt(default = Roles::default())] roles: Roles,
        #[opt(default = false)] apply_effects: bool,
        #[opt(default = Someone::default())] witnesses: Someone,
        #[opt(default = Someone::default())] amount: Someone,
    ) -> bool {
        Self::order(&this, "NpcMessageManager.report", |stage| {
            let amount = (!amount.0.is_nil()).then(|| values::number(&amount.0)).transpose()?;
            let actor = entities::resolve(stage, &actor)?;
            entities::with_roles(stage, &roles, |roles| {
                stage.sync_bodies(roles.iter().map(|(_, id)| *id).chain([actor]));
                arguments::rumours::command_before(stage, &witnesses.0, actor, |simulation| {
                    simulation.report_amount(actor, &action, roles, apply_effects, amount)
                })
            })
        })
        .is_some()
    }

    /// Reports a death in your own combat. Reporting one twice does nothing. `witnesses` is as
    /// for `report`.
    #[func(gd_self)]
    fn report_death(
        this: Gd<Self>,
        victim: Variant,
        #[opt(default = Someone::default())] killer: Someone,
        #[opt(default = Someone::default())] witnesses: Someone,
    ) -> bool {
        Self::order(&this, "NpcMessageManager.report_death", |stage| {
            let (victim, killer) =
                (entities::resolve(stage, &victim)?, entities::resolve_optional(stage, &killer.0)?);
            stage.sync_bodies(killer.into_iter().chain([victim]));
            arguments::rumours::command_before(
                stage,
                &witnesses.0,
                killer.unwrap_or(victim),
                |simulation| simulation.report_death(victim, killer),
            )
        })
        .is_some()
    }

    /// Sets `log_size`, which cannot be negative.
    #[func]
    fn set_log_size(&mut self, size: i64) {
        if !may_use("NpcMessageManager.log_size", self.base().is_inside_tree()) {
            return;
        }
        if u32::try_from(size).is_err() {
            return godot_error!("NpcMessageManager.log_size: {size} messages cannot be kept");
        }
        self.log_size = size;
        if let Some(stage) = self.world.and_then(|world| NpcWorld::stage_of(world).ok()) {
            self.introduce_to(&stage);
        }
    }
}

impl NpcMessageManager {
    /// Starts taking its world's messages.
    pub fn listen(this: &Gd<Self>) -> Result<Option<Rc<Stage>>, Rejected> {
        let stage = NpcWorld::start(&Self::world(this)?);
        Ok(stage.inspect(|stage| this.bind().introduce_to(stage)))
    }

    pub fn introduce_to(&self, stage: &Stage) {
        stage.messages.add_manager(self.base().instance_id());
        stage.messages.set_size(self.log_size as u32);
    }

    fn world(this: &Gd<Self>) -> Result<Gd<NpcWorld>, Rejected> {
        check_thread()?;
        let known = this.bind().world;
        let world = worlds::find_or_make(&this.clone().upcast(), known)?;
        this.clone().bind_mut().world = Some(world.instance_id());
        Ok(world)
    }

    fn order<T>(
        this: &Gd<Self>,
        call: &str,
        body: impl FnOnce(&Stage) -> Result<T, Rejected>,
    ) -> Option<T> {
        attempt(call, || body(&*NpcWorld::stage(Self::world(this)?)?))
    }
}
