//! `NpcBrain`: its properties and signals.

mod advice;
mod barks;
mod character_file;
mod evidence;
mod fields;
mod inspector;
mod instant;
mod joining;
mod looks;
mod methods;
mod orders;
mod planning;
mod preview;
mod quests;
mod repertoire;
mod rumours;
mod space;
mod types;

use std::collections::BTreeMap;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use wagtongue_story::{EntityId, Rejected, Simulation};

use crate::joining::NodeKind;
use crate::joining::membership::{self, Membership};
use crate::quest::NpcQuest;
use crate::script::{Facts, live, packed};
use crate::stage::Stage;
use crate::step::NpcStep;
use crate::world::NpcWorld;

/// One character, who wants things, plans for them and acts.
///
/// Add it under any 2D or 3D body and it lives. It joins its world at the end of the frame in which
/// it enters the tree, or at the first call that needs it to.
///
/// It has a field for each of the storyworld's properties, such as `traits/NAME`,
/// `possessions/NAME`, `facts/NAME` and `relations/NAME`. Only fields that you touch are saved and
/// applied. Once it has joined, they read and write the live facts.
///
/// Wherever a call takes someone or something, pass an id, an `NpcBrain`, an `NpcEntity`, or the
/// body that holds one.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct NpcBrain {
    /// An id that the storyworld declares brings that character's values. Without an id, a brain in
    /// a level's scene file is known by its place there, and one that a script spawns is a passer-by.
    #[export]
    #[var(set)]
    character_id: GString,
    /// What stories call it. By default the storyworld's name for it, else the body's node name.
    #[export]
    #[var(get = get_current_name, set)]
    display_name: GString,
    /// `she`, `he`, `they` or `it`. By default the storyworld's for it, else `they`.
    #[export]
    #[var(set, hint = ENUM_SUGGESTION, hint_string = "she,he,they,it")]
    pronoun: GString,
    /// No planner drives a player, gates skip it, and the world follows its body.
    #[export]
    #[var(set)]
    is_player: bool,
    /// One of the storyworld's sets of starting values. With no id, stereotype or character file,
    /// the storyworld picks one.
    #[export]
    #[var(set)]
    stereotype: GString,
    /// An XML file of starting values, which win over the stereotype's.
    #[export(file = "*.xml")]
    #[var(set)]
    character_file: GString,
    /// Types besides the stereotype's. A change takes effect at once.
    #[export]
    #[var(get, set)]
    types: PackedStringArray,
    /// Its own goals. Empty means those of its types. A change takes effect at once.
    #[export]
    #[var(set)]
    goals: PackedStringArray,
    /// Its own actions. Empty means those of its types. A change takes effect at once.
    #[export]
    #[var(set)]
    actions: PackedStringArray,
    /// The planner for its goals that choose none: `goap`, `graphplan` or `htn`. Empty leaves the
    /// choice to the storyworld. It is fixed once the brain joins.
    #[export]
    #[var(get = get_general_planner, set, hint = ENUM_SUGGESTION, hint_string = "goap,graphplan,htn")]
    planner: GString,
    /// From a goal's name to its planner, which wins over every other choice. It is fixed once the
    /// brain joins.
    // The hint has the inspector offer strings for keys, and a pick list for values.
    #[export]
    #[var(get, set, hint = TYPE_STRING, hint_string = "4:;4/2:goap,graphplan,htn")]
    goal_planners: Facts,
    /// What becomes of its character when the node is freed. With `auto` it lives on, unless a script
    /// spawned the node with no id. With `remove` it is removed for good, unless a whole level is
    /// being freed. With `reset` it always leaves, and the next such node starts afresh.
    #[export]
    #[var(get, set, hint = ENUM, hint_string = "auto,remove,reset")]
    when_freed: PhantomVar<GString>,
    /// The world to join. By default the nearest ancestor world, else the tree's only one, else a
    /// new one under the root.
    #[export]
    #[var(get, set)]
    world: PhantomVar<Option<Gd<NpcWorld>>>,
    /// The fields that were given a value before it joined, by their full names.
    touched: BTreeMap<String, Variant>,
    /// What it would start with if no field were touched, kept while the inspector shows it.
    inherited: Option<Box<preview::Preview>>,
    pub(crate) membership: Membership,
    base: Base<Node>,
}

#[godot_api]
impl INode for NpcBrain {
    // A script's `_enter_tree` would replace this class's, but it cannot replace notifications.
    fn on_notification(&mut self, what: NodeNotification) {
        use NodeNotification as Note;
        match what {
            Note::ENTER_TREE | Note::EXIT_TREE | Note::PREDELETE | Note::EDITOR_PRE_SAVE => {
                self.membership.notice(NodeKind::Brain, &self.node(), &self.character_id, what);
                self.inherited = None;
            }
            // Files are edited in another program, or in the editor and saved with the scene.
            Note::APPLICATION_FOCUS_IN | Note::EDITOR_POST_SAVE => self.refresh(),
            _ => {}
        }
    }

    #[func(gd_self)]
    fn on_get(this: Gd<Self>, property: StringName) -> Option<Variant> {
        Self::get_field(this, &property.to_string())
    }

    #[func(gd_self)]
    fn on_set(this: Gd<Self>, property: StringName, value: Variant) -> bool {
        let property = property.to_string();
        Self::set_repertoire(&this, &property, &value) || Self::set_field(this, &property, &value)
    }

    #[func(gd_self)]
    fn on_get_property_list(this: Gd<Self>) -> Vec<PropertyInfo> {
        Self::list_fields(this)
    }

    /// Reverting assigns `null`, which makes a field untouched again.
    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        self.touched.contains_key(&property.to_string()).then(Variant::nil)
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.suggest_names(property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        packed(self.warnings())
    }
}

#[godot_api]
impl NpcBrain {
    /// Emitted when it is in the world, each time that it has entered the tree.
    #[signal]
    fn joined();

    /// Emitted when its character is removed from the story, and in place of `joined` if it was
    /// removed before. The body is yours to hide or free.
    #[signal]
    fn removed();

    /// Emitted at the start of every step, walks included. A handler may claim the step.
    #[signal]
    fn action_started(step: Gd<NpcStep>);

    /// Emitted when `pause` stops a step. A script that has claimed it should stop too.
    #[signal]
    fn action_paused(step: Gd<NpcStep>);

    /// Emitted when `resume` lets a step go on.
    #[signal]
    fn action_resumed(step: Gd<NpcStep>);

    /// Emitted at the end of every step, however it ends.
    #[signal]
    fn action_finished(step: Gd<NpcStep>, succeeded: bool);

    /// Emitted once for each `order`, however it ends. `reason` is empty unless it failed.
    #[signal]
    fn order_finished(number: i64, succeeded: bool, reason: GString);

    /// Emitted when it adopts a goal.
    #[signal]
    fn goal_chosen(goal: GString);

    /// Emitted when it finds no plan for a goal. `reason` is `impossible` or `budget_spent`. It is
    /// not repeated while the goal stays out of reach.
    #[signal]
    fn plan_failed(goal: GString, reason: GString);

    /// Emitted when one of its properties changes, whoever changed it.
    #[signal]
    fn fact_changed(name: GString, value: Variant);

    /// Emitted when one of its relations changes, whoever changed it.
    #[signal]
    fn relation_changed(name: GString, other: GString, value: Variant);

    /// Emitted when a message reaches it. See `NpcMessageManager`.
    #[signal]
    fn message_received(message: VarDictionary);

    /// Emitted on the giver and on the player when a quest is offered.
    #[signal]
    fn quest_offered(quest: Gd<NpcQuest>);

    /// Emitted on a player when someone wants a deal. Pass `request` to `answer_consent`. Silence
    /// is a refusal after `NpcWorld.consent_timeout`.
    #[signal]
    fn consent_requested(request: i64, asker: GString, text: GString);

    /// Emitted when it sees, infers or is told something new. See `get_rumours` for the fields.
    #[signal]
    fn heard(rumour: VarDictionary);

    /// Emitted when it tells someone something, true or not. The rumour has the fields of
    /// `get_rumours` down to `witness`.
    #[signal]
    fn told(listener: GString, rumour: VarDictionary);

    /// Emitted when it makes a remark. `bark` is as for `NpcWorld.barked`.
    #[signal]
    fn barked(text: GString, bark: VarDictionary);

    /// Emitted when it dies. `killer` is an id, or empty.
    #[signal]
    fn died(killer: GString);

    /// Emitted when it comes into another zone. The empty name is outdoors.
    #[signal]
    fn zone_changed(from: GString, to: GString);

    /// Emitted when it hears a noise. `place` is the id of the place nearest to it, or empty.
    #[signal]
    fn noise_heard(place: GString);

    /// Sets `character_id`. A brain that has joined leaves its character, and joins as that one.
    #[func]
    fn set_character_id(&mut self, id: GString) {
        if id != self.character_id && self.membership.may_use("NpcBrain.character_id") {
            self.membership.follow_id(NodeKind::Brain, &self.node(), &id.to_string());
            self.character_id = id;
            self.refresh();
        }
    }

    /// The name that it goes by if it has joined, and otherwise the one that it was given.
    #[func]
    fn get_current_name(&self) -> GString {
        self.membership.may_use("NpcBrain.display_name");
        let name = self.membership.joined().map(|(stage, who)| stage.display_name(who));
        name.map_or_else(|| self.display_name.clone(), |name| name.as_str().into())
    }

    /// Sets `display_name`, and renames a character that has joined.
    #[func]
    fn set_display_name(&mut self, name: GString) {
        if self.membership.change_if_joined("NpcBrain.display_name", |stage, who| {
            if !(name.is_empty() && self.display_name.is_empty()) {
                membership::rename(stage, who, &name.to_string(), &self.node());
            }
            Ok(())
        }) {
            self.display_name = name;
        }
    }

    /// Sets `pronoun`, also for a character that has joined.
    #[func]
    fn set_pronoun(&mut self, pronoun: GString) {
        self.change_pronoun(pronoun);
    }

    /// Sets `is_player`. A character that has joined is handed to the game, or back to its planner.
    #[func]
    fn set_is_player(&mut self, is_player: bool) {
        let apply = |stage: &Stage, who| self.apply_is_player(stage, who, is_player);
        if self.membership.change_if_joined("NpcBrain.is_player", apply) {
            self.is_player = is_player;
            self.refresh();
        }
    }

    /// Sets `stereotype`, unless it has joined.
    #[func]
    fn set_stereotype(&mut self, stereotype: GString) {
        if stereotype != self.stereotype && self.may_set_start("NpcBrain.stereotype") {
            self.stereotype = stereotype;
            self.refresh();
        }
    }

    /// Sets `character_file`, unless it has joined.
    #[func]
    fn set_character_file(&mut self, path: GString) {
        if path == self.character_file || self.may_set_start("NpcBrain.character_file") {
            self.character_file = path;
            self.refresh();
        }
    }

    /// Gives `types`, with any that the story has added or taken away.
    #[func]
    fn get_types(&self) -> PackedStringArray {
        self.membership.current_types(&self.types)
    }

    /// Sets `types`. The goals and actions of a character that has joined follow them.
    #[func]
    fn set_types(&mut self, types: PackedStringArray) {
        let apply = |stage: &Stage, who| self.apply_types(stage, who, &types);
        if self.membership.change_if_joined("NpcBrain.types", apply) {
            self.types = types;
            self.recheck();
        }
    }

    /// Sets `goals`. A plan for a goal that it no longer has is dropped.
    #[func]
    fn set_goals(&mut self, goals: PackedStringArray) {
        if self.change_if_joined("NpcBrain.goals", |it, who| repertoire::set_goals(it, who, &goals))
        {
            self.goals = goals;
            self.recheck();
        }
    }

    /// Sets `actions`. A plan that uses one that it no longer has is dropped.
    #[func]
    fn set_actions(&mut self, actions: PackedStringArray) {
        if self.change_if_joined("NpcBrain.actions", |it, who| {
            repertoire::set_actions(it, who, &actions)
        }) {
            self.actions = actions;
            self.recheck();
        }
    }

    /// The value of `planner`. For the planner of a goal, see `get_planner`.
    #[func]
    fn get_general_planner(&self) -> GString {
        self.planner.clone()
    }

    /// Sets `planner`, unless it has joined.
    #[func]
    fn set_planner(&mut self, planner: GString) {
        if planner != self.planner && self.may_choose_planners("NpcBrain.planner") {
            self.planner = planner;
            self.recheck();
        }
    }

    /// The value of `goal_planners`, which is read-only once it has joined.
    #[func]
    fn get_goal_planners(&self) -> Facts {
        match self.membership.joined() {
            Some(_) => self.goal_planners.read_only(),
            None => self.goal_planners.clone(),
        }
    }

    /// Sets `goal_planners`, unless it has joined.
    #[func]
    fn set_goal_planners(&mut self, planners: Facts) {
        if self.may_choose_planners("NpcBrain.goal_planners") {
            self.goal_planners = planners.writable();
            self.recheck();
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
        self.membership.set_when_freed("NpcBrain.when_freed", &choice);
    }

    /// The world that `world` names, or `null`. For the one that it is in, see `get_world_node`.
    #[func]
    fn get_world(&self) -> Option<Gd<NpcWorld>> {
        self.membership.named_world.and_then(live)
    }

    /// Sets `world`. A brain that has joined another leaves its character there, and joins this one.
    // Hidden, since a typed call would hand gdext a freed node unchecked. Assignment is checked.
    #[func(rename = _set_world)]
    fn set_world(&mut self, world: Option<Gd<NpcWorld>>) {
        if self.membership.may_use("NpcBrain.world") {
            let world = world.map(|world| world.instance_id_unchecked());
            self.membership.name_world(NodeKind::Brain, &self.node(), world);
            self.refresh();
        }
    }
}

impl NpcBrain {
    fn node(&self) -> Gd<Node> {
        self.base().clone()
    }

    pub fn is_marked_as_player(&self) -> bool {
        self.is_player
    }

    fn may_set_start(&self, property: &str) -> bool {
        let remedy = "set it before the brain joins, or change `types` and the facts";
        self.membership.may_set_start(property, &self.node(), remedy)
    }

    fn change_if_joined(
        &self,
        call: &str,
        order: impl FnOnce(&mut Simulation, EntityId) -> Result<(), Rejected>,
    ) -> bool {
        self.membership.change_if_joined(call, |stage, who| stage.change(|it| order(it, who)))
    }
}
