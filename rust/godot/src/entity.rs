//! `NpcEntity`.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use wagtongue_story::{EntityId, Fact, Newcomer, PropertyId, Rejected, Rules, TypeId, unknown};

use crate::arguments::facts;
use crate::joining::Seat;
use crate::joining::identity::{Found, Identity};
use crate::joining::membership::{self, Membership, blame};
use crate::joining::positions::{self, Arrival, Outcome, Standing};
use crate::joining::{self, Mistakes, NodeKind};
use crate::registry::{self, Marking};
use crate::scene::{self, Body};
use crate::script::sheets::{SheetWriter, spell_out_nobody};
use crate::script::{Facts, attempt, check_thread, live, mistake, packed};
use crate::stage::Stage;
use crate::world::NpcWorld;

/// Marks a place or an object, as a child of the 2D or 3D node that shows it.
///
/// With an `entity_id` that the storyworld declares, it moves that entity to the node. Otherwise
/// it adds one.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct NpcEntity {
    /// Its id in scripts and files. Without one, a node in a level's scene file is known by its
    /// place there, and one that a script spawns takes its entity with it when it is freed.
    #[export]
    #[var(set)]
    entity_id: GString,
    /// What stories call it. By default the storyworld's name for it, else its parent's name.
    #[export]
    #[var(set)]
    display_name: GString,
    /// For a new entity, whether it is a `place` or an `object`.
    #[export]
    #[var(set, hint = ENUM, hint_string = "place,object")]
    #[init(val = "place".into())]
    kind: GString,
    /// Its further types. A change takes effect at once.
    #[export]
    #[var(get, set)]
    types: PackedStringArray,
    /// Starting values by property name, for a new entity or a declared one. Assigning to it once
    /// the node has joined sets those facts.
    #[export]
    #[var(get, set)]
    facts: Facts,
    /// The zone of everything under this node's parent. An `NpcZone` marks one with no entity.
    #[export]
    #[var(set)]
    zone: GString,
    /// What becomes of its entity when the node is freed. With `auto` it lives on, unless a script
    /// spawned the node with no id. With `remove` it is removed for good, unless a whole level is
    /// being freed. With `reset` it always leaves, and the next such node starts afresh.
    #[export]
    #[var(get, set, hint = ENUM, hint_string = "auto,remove,reset")]
    when_freed: PhantomVar<GString>,
    /// The world to join. By default the nearest ancestor world, else the tree's only one.
    #[export]
    #[var(get, set)]
    world: PhantomVar<Option<Gd<NpcWorld>>>,
    pub(crate) membership: Membership,
    base: Base<Node>,
}

#[godot_api]
impl INode for NpcEntity {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => self.mark_zone(),
            NodeNotification::EXIT_TREE => self.mark_zone_as(""),
            NodeNotification::PREDELETE | NodeNotification::EDITOR_PRE_SAVE => {}
            _ => return,
        }
        self.membership.notice(self.node_kind(), &self.node(), &self.entity_id, what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let has_body = Body::holding(&self.to_gd().upcast()).is_some();
        let advice = "Put this under a 2D or 3D node, which gives its position.".to_owned();
        packed(
            (!has_body).then_some(advice).into_iter().chain(crate::editor::entity_mistakes(self)),
        )
    }
}

#[godot_api]
impl NpcEntity {
    /// Emitted when one of its properties changes, whoever changed it. It is also emitted for
    /// `place` when the node joins an object that the story has moved or taken.
    #[signal]
    fn fact_changed(name: GString, value: Variant);

    /// Emitted when its entity is removed from the story, and on joining if it was removed before.
    /// What it shows is yours to hide or free.
    #[signal]
    fn removed();

    /// Emitted when it has joined its world, and again after a load or a restart.
    #[signal]
    fn joined();

    /// Whether its entity has been removed from the story.
    #[func(gd_self)]
    fn is_removed(this: Gd<Self>) -> bool {
        let is_removed = || membership::is_removed(Self::seat_even_if_removed(this)?);
        attempt("NpcEntity.is_removed", is_removed).unwrap_or_default()
    }

    /// Its id in its world, which is made up if `entity_id` is empty.
    #[func(gd_self)]
    fn get_id(this: Gd<Self>) -> String {
        Self::ask(this, "NpcEntity.get_id", |stage, id| Ok(stage.id_text(id)))
    }

    /// The world that it has joined.
    #[func(gd_self)]
    fn get_world_node(this: Gd<Self>) -> Option<Gd<NpcWorld>> {
        Self::ask(this, "NpcEntity.get_world_node", |stage, _| Ok(live(stage.world)))
    }

    /// The value of one of its properties.
    #[func(gd_self)]
    fn get_fact(this: Gd<Self>, name: String) -> Variant {
        Self::ask(this, "NpcEntity.get_fact", |stage, id| {
            Ok(facts::get(stage, facts::fact(stage, id, &name)?))
        })
    }

    /// Sets one of its properties. A value out of range is refused, never clamped.
    #[func(gd_self)]
    fn set_fact(this: Gd<Self>, name: String, value: Variant) -> bool {
        Self::ask(this, "NpcEntity.set_fact", |stage, id| {
            facts::set(stage, facts::fact(stage, id, &name)?, &value).map(|()| true)
        })
    }

    /// Tells the world that the node has moved.
    #[func(gd_self)]
    fn sync_position(this: Gd<Self>) {
        let node = this.instance_id();
        Self::ask(this, "NpcEntity.sync_position", |stage, id| {
            let body = live(node).and_then(|node| Body::holding(&node));
            let body = body.ok_or_else(|| mistake("it has no 2D or 3D parent in the tree"))?;
            note_position(node, body.position());
            stage.locate(id, body.point(stage.scale.get()));
            stage.announce();
            Ok(())
        });
    }

    /// Sets `entity_id`. A node that has joined leaves its entity, and joins as that one.
    #[func]
    fn set_entity_id(&mut self, id: GString) {
        if id != self.entity_id && self.membership.may_use("NpcEntity.entity_id") {
            self.membership.follow_id(self.node_kind(), &self.node(), &id.to_string());
            self.entity_id = id;
        }
    }

    /// Sets `display_name`, and renames an entity that has joined.
    #[func]
    fn set_display_name(&mut self, name: GString) {
        if self.membership.change_if_joined("NpcEntity.display_name", |stage, id| {
            membership::rename(stage, id, &name.to_string(), &self.node());
            Ok(())
        }) {
            self.display_name = name;
        }
    }

    /// Sets `kind`, unless it has joined.
    #[func]
    fn set_kind(&mut self, kind: GString) {
        let remedy = "set it before the node joins, or add another node";
        if kind != self.kind
            && self.membership.may_set_start("NpcEntity.kind", &self.node(), remedy)
        {
            self.kind = kind;
        }
    }

    /// Gives `types`, with any that the story has added or taken away.
    #[func]
    fn get_types(&self) -> PackedStringArray {
        self.membership.current_types(&self.types)
    }

    /// Sets `types`, also for an entity that has joined.
    #[func]
    fn set_types(&mut self, types: PackedStringArray) {
        let apply = |stage: &Stage, id| self.apply_types(stage, id, &types);
        if self.membership.change_if_joined("NpcEntity.types", apply) {
            self.types = types;
        }
    }

    /// The value of `facts`, which is read-only once it has joined.
    #[func]
    fn get_facts(&self) -> Facts {
        match self.membership.joined().filter(|_| self.base().is_inside_tree()) {
            Some(_) => self.facts.read_only(),
            None => self.facts.clone(),
        }
    }

    /// Sets `facts`, and each of those facts of an entity that has joined.
    #[func]
    fn set_facts(&mut self, facts: Facts) {
        if self.membership.change_if_joined("NpcEntity.facts", |stage, id| {
            let refusals = facts::store_all(stage, id, &facts, |_| true);
            refusals.into_iter().next().map_or(Ok(()), Err)
        }) {
            self.facts = facts.writable();
        }
    }

    /// Sets `zone`, also for what has already joined under this node's parent.
    #[func]
    fn set_zone(&mut self, zone: GString) {
        if !self.membership.may_use("NpcEntity.zone") {
            return;
        }
        self.zone = zone;
        match self.membership.joined() {
            _ if !self.base().is_inside_tree() => {}
            Some((stage, _)) => stage.keeping_to_bodies(|| self.mark_zone()),
            None => self.mark_zone(),
        }
    }

    /// The value of `when_freed`.
    #[func]
    fn get_when_freed(&self) -> GString {
        self.membership.when_freed.name()
    }

    /// Sets `when_freed`.
    #[func]
    fn set_when_freed(&mut self, choice: GString) {
        self.membership.set_when_freed("NpcEntity.when_freed", &choice);
    }

    /// The world that `world` names, or `null`.
    #[func]
    fn get_world(&self) -> Option<Gd<NpcWorld>> {
        self.membership.named_world.and_then(live)
    }

    /// Sets `world`. A node that has joined another leaves its entity there, and joins this one.
    // Hidden, since a typed call would hand gdext a freed node unchecked. Assignment is checked.
    #[func(rename = _set_world)]
    fn set_world(&mut self, world: Option<Gd<NpcWorld>>) {
        if self.membership.may_use("NpcEntity.world") {
            let world = world.map(|world| world.instance_id_unchecked());
            self.membership.name_world(self.node_kind(), &self.node(), world);
        }
    }
}

impl NpcEntity {
    /// Its seat, once it has joined if it is due to. The node may be gone afterwards.
    pub fn seat(this: Gd<Self>) -> Result<Seat, Rejected> {
        membership::occupied(Self::seat_even_if_removed(this)?)
    }

    fn seat_even_if_removed(this: Gd<Self>) -> Result<Seat, Rejected> {
        check_thread()?;
        let node = this.instance_id();
        let is_due = || live::<Self>(node).is_some_and(|this| this.bind().membership.is_due);
        for admit in [joining::join_pending_entities, joining::join_pending] {
            if is_due() {
                admit();
            }
        }
        let this = live::<Self>(node).ok_or_else(|| mistake("the node has been freed"))?;
        let membership = this.bind().membership.clone();
        if membership.is_due {
            Self::join(this).map_err(membership::refusal)
        } else {
            membership.settled()
        }
    }

    pub fn join(mut this: Gd<Self>) -> Result<Seat, Mistakes> {
        let (node, membership) = (this.clone().upcast::<Node>(), this.bind().membership.clone());
        if !membership.is_due {
            return membership.seat.ok_or_else(Mistakes::new);
        }
        let stage = membership.stage_for(&node)?;
        let (key, body) = (this.bind().entity_id.to_string(), Body::holding(&node));
        let identity = Identity::of(&stage, &node, &membership, &key);
        let id = match identity.found {
            Found::Entity(id) if stage.is_character(id) => {
                return Err(blame(&node, &mistake(format!("`{key}` is a character's id"))));
            }
            Found::Entity(id) => {
                membership::check_vacant(&stage, id, &node)?;
                if stage.roster.is_unfurnished(&stage.rules, id) {
                    Self::furnish(&this, &stage, id)?;
                }
                let types = membership::types_to_list(&stage, id, &this.bind().types);
                this.bind_mut().types = types;
                id
            }
            Found::Removed => {
                return Ok(membership::seat_as_removed(&stage, &node, identity, &key));
            }
            Found::Nothing => {
                let mut newcomer = this.bind().newcomer(&stage.rules)?;
                newcomer.point = body.as_ref().map(|body| body.point(stage.scale.get()));
                let (point, id) = (newcomer.point, membership::admit(&stage, &node, newcomer)?);
                point.into_iter().for_each(|point| stage.locate(id, point));
                id
            }
        };
        let is_new = matches!(identity.found, Found::Nothing);
        let seat = identity.settle(&stage, &node, Some(id));
        this.bind_mut().membership.take(seat, node.instance_id());
        stage.roster.add(id, &node);
        let arrival = match membership.placement {
            _ if membership.seat == Some(seat) => Arrival::Back,
            Some(_) => Arrival::Placed,
            None => Arrival::Spawned,
        };
        match body {
            Some(body) if is_new => this.bind_mut().membership.standing = Some(Standing::at(&body)),
            Some(body) => Self::take_position(&mut this, &stage, id, body, arrival),
            None => {}
        }
        if stage.rules.declared.get(id).is_some() {
            stage.roster.furnished.borrow_mut().insert(id);
        }
        stage.note_newcomer(id);
        stage.queue_signal(node.upcast(), "joined", Vec::new());
        Ok(seat)
    }

    fn take_position(
        this: &mut Gd<Self>,
        stage: &Stage,
        id: EntityId,
        mut body: Body,
        arrival: Arrival,
    ) {
        let standing = this.bind_mut().membership.note_standing(&body);
        match positions::settle(stage, id, &body, standing, arrival) {
            Outcome::Nothing => {}
            Outcome::Agreed => note_position(this.instance_id(), body.position()),
            Outcome::MoveBody(to) => {
                note_position(this.instance_id(), to);
                body.set_position(to);
            }
            Outcome::TellOfPlace => {
                let place = facts::get(stage, Fact::of(id, PropertyId::PLACE));
                let arguments = vec!["place".to_variant(), place];
                stage.queue_signal(this.clone().upcast(), "fact_changed", arguments);
            }
        }
    }

    pub fn newcomer(&self, rules: &Rules) -> Result<Newcomer, Mistakes> {
        let node = self.to_gd().upcast::<Node>();
        let of = match self.kind.to_string().as_str() {
            "place" => TypeId::PLACE,
            "object" => TypeId::OBJECT,
            other => return Err(blame(&node, &unknown("kind", other, ["place", "object"]).into())),
        };
        let origin = scene::describe(&node);
        let mut writer = SheetWriter::new(&origin);
        writer.sheet.name = writer.text(&self.display_name);
        writer.sheet.types = writer.list(&self.types).unwrap_or_default();
        for (name, value) in self.facts.0.iter_shared() {
            writer.enter(&name.to_string(), &value);
        }
        if !writer.mistakes.is_empty() {
            return Err(writer.mistakes);
        }
        spell_out_nobody(&mut writer.sheet, rules);
        let id = writer.text(&self.entity_id);
        Ok(Newcomer { sheet: writer.sheet, origin, ..Newcomer::new(of, id.as_deref()) })
    }

    /// Gives a declared entity, which has been in the world from the start, the node's values.
    /// What play has changed meanwhile stays.
    fn furnish(this: &Gd<Self>, stage: &Stage, id: EntityId) -> Result<(), Mistakes> {
        let node = this.clone().upcast();
        let (name, facts) = (this.bind().display_name.to_string(), this.bind().facts.clone());
        if !name.is_empty() {
            membership::rename(stage, id, &name, &node);
        }
        let mut refusals = Vec::new();
        if !this.bind().types.is_empty() {
            refusals.extend(this.bind().apply_types(stage, id, &this.bind().types).err());
        }
        let is_untouched = |fact| stage.truth(|it| stage.layout.changed_from(it, fact).is_none());
        refusals.extend(facts::store_all(stage, id, &facts, is_untouched));
        let mistakes: Mistakes = refusals.iter().flat_map(|why| blame(&node, why)).collect();
        if mistakes.is_empty() { Ok(()) } else { Err(mistakes) }
    }

    fn apply_types(
        &self,
        stage: &Stage,
        id: EntityId,
        types: &PackedStringArray,
    ) -> Result<(), Rejected> {
        let origin = scene::describe(&self.node());
        let mut writer = SheetWriter::new(&origin);
        writer.sheet.types = writer.list(types).unwrap_or_default();
        stage.change(|simulation| simulation.set_types(id, &writer.sheet))
    }

    fn node(&self) -> Gd<Node> {
        self.base().clone()
    }

    fn node_kind(&self) -> NodeKind {
        if self.kind == "place" { NodeKind::Place } else { NodeKind::Object }
    }

    fn mark_zone(&self) {
        self.mark_zone_as(&self.zone.to_string());
    }

    fn mark_zone_as(&self, zone: &str) {
        registry::with(|it| it.zones.set(&self.base(), zone, Marking::Subtree));
    }

    fn ask<T: Default>(
        this: Gd<Self>,
        call: &str,
        body: impl FnOnce(&Stage, EntityId) -> Result<T, Rejected>,
    ) -> T {
        let run = || Self::seat(this).and_then(|seat| body(&*seat.stage()?, seat.id));
        attempt(call, run).unwrap_or_default()
    }
}

/// Notes that a node and its world agree on where it is.
fn note_position(node: InstanceId, position: Vector3) {
    membership::with(node, |membership, _| {
        membership.standing.iter_mut().for_each(|standing| standing.last = position);
    });
}
