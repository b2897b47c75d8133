//! `NpcQuest`.

use godot::prelude::*;
use wagtongue_story::{Quest, QuestId, Rejected, Simulation, World};

use crate::script::{attempt, check_thread, records, routes, values};
use crate::world::NpcWorld;

/// A character's goal or grievance, offered to a player.
///
/// Quests come from `NpcBrain.interact`. There is one object for each, so connections hold.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct NpcQuest {
    /// Its number. A world numbers its quests from 1.
    #[var(no_set)]
    id: i64,
    /// The name of the storyworld's rule for it.
    #[var(no_set)]
    name: GString,
    /// The storyworld's word for what is to be done, such as `fetch`.
    #[var(no_set)]
    kind: GString,
    /// The storyworld's word for why, such as `revenge`.
    #[var(no_set)]
    motive: GString,
    /// A few words for a quest log.
    #[var(no_set)]
    title: GString,
    /// The giver's request.
    #[var(no_set)]
    description: GString,
    /// Why the giver wants it. The giver may be wrong.
    #[var(no_set)]
    reason: GString,
    /// The reward in the game's language, such as "1 bell" or "25 gold". It may be empty.
    #[var(no_set)]
    reward_text: GString,
    /// Its own objectives or, if it has none, the steps taken and those left on the first route.
    /// Each has `text`, `done`, and the id of its `destination`. One that is counted also has
    /// `count` and `of`.
    #[var(no_set)]
    objectives: Array<VarDictionary>,
    /// The distinct ways to do it from here, the one that suits the player first. Each is an array
    /// of steps, with `action`, `actor`, `roles`, `destination` and `text`.
    #[var(no_set)]
    routes: VarArray,
    /// The number of the event that it turns on, for `NpcBrain.ask`, or 0.
    #[var(no_set)]
    story: i64,
    /// The id of the character who offered it.
    #[var(no_set)]
    giver: GString,
    /// The id of the player to whom it was offered.
    #[var(no_set)]
    player: GString,
    /// The id of the character whom the player talks to, to complete it.
    #[var(no_set)]
    receiver: GString,
    /// The id of whoever or whatever fills each role, by the role's name.
    #[var(no_set)]
    roles: VarDictionary,
    /// The amount of each good that is promised. Once it is done, what was paid.
    #[var(no_set)]
    reward: VarDictionary,
    /// `offered`, `active`, `declined`, `lapsed`, `done`, `impossible`, `expired`, `overtaken` or
    /// `abandoned`.
    #[var(no_set)]
    state: GString,
    /// Why it ended, if it ended undone.
    #[var(no_set)]
    failure: GString,
    world: InstanceId,
    base: Base<RefCounted>,
}

#[godot_api]
impl NpcQuest {
    /// Emitted each time that `state` changes.
    #[signal]
    fn state_changed(state: GString);

    /// Emitted when `routes` and `objectives` change.
    #[signal]
    fn routes_changed();

    /// Emitted when one of the objectives that its author wrote gets further, or less far.
    #[signal]
    fn progressed();

    /// Emitted when all that is left is to talk to the receiver.
    #[signal]
    fn became_ready();

    /// Emitted once, after `state_changed`, when it is no longer offered or active.
    #[signal]
    fn ended(state: GString);

    /// Accepts the offer. Returns whether that could be done.
    #[func(gd_self)]
    fn accept(this: Gd<Self>) -> bool {
        Self::order(&this, "NpcQuest.accept", Simulation::accept_quest)
    }

    /// Declines the offer. Returns whether that could be done.
    #[func(gd_self)]
    fn decline(this: Gd<Self>) -> bool {
        Self::order(&this, "NpcQuest.decline", Simulation::decline_quest)
    }

    /// Completes a quest that is ready, as talking to its receiver does. Returns whether that
    /// could be done.
    #[func(gd_self)]
    fn complete(this: Gd<Self>) -> bool {
        Self::order(&this, "NpcQuest.complete", Simulation::complete_quest)
    }

    /// Gives up an active quest. Returns whether that could be done.
    #[func(gd_self)]
    fn abandon(this: Gd<Self>) -> bool {
        Self::order(&this, "NpcQuest.abandon", Simulation::abandon_quest)
    }

    /// Whether it is active and its needs are met.
    #[func]
    fn is_ready(&self) -> bool {
        self.while_open("NpcQuest.is_ready", Quest::is_ready).unwrap_or(false)
    }

    /// The seconds until the offer lapses or the active quest expires. It is 0 once it has ended,
    /// and `INF` with no deadline.
    #[func]
    fn get_seconds_left(&self) -> f64 {
        let left = |quest: &Quest, world: &World| {
            quest.due().map_or(f64::INFINITY, |due| {
                values::seconds(world, due.saturating_sub(world.tick()))
            })
        };
        self.while_open("NpcQuest.get_seconds_left", left).unwrap_or(0.0)
    }
}

impl NpcQuest {
    pub fn create(owner: InstanceId, simulation: &Simulation, quest: &Quest) -> Gd<Self> {
        let world = simulation.world();
        let mut object = Gd::from_init_fn(|base| Self {
            id: quest.id.0 as i64,
            kind: world.rules().quests[quest.rule].kind.as_str().into(),
            name: world.rules().quests.name(quest.rule).into(),
            motive: world.rules().quests[quest.rule].motive.as_str().into(),
            story: quest.story().map_or(0, |event| event.0 as i64),
            reason: GString::new(),
            reward_text: GString::new(),
            objectives: Array::new(),
            routes: VarArray::new(),
            title: GString::new(),
            description: GString::new(),
            giver: world.key(quest.giver).into(),
            player: world.key(quest.player).into(),
            receiver: world.key(quest.receiver).into(),
            roles: records::roles(world, quest.roles(world)).into_read_only(),
            reward: VarDictionary::new(),
            state: GString::new(),
            failure: GString::new(),
            world: owner,
            base,
        });
        object.bind_mut().update(simulation, quest);
        object
    }

    /// Cuts it off from its world, in which a save has been loaded that numbers quests its own way.
    pub fn lapse(&mut self) {
        (self.id, self.state) = (0, "lapsed".into());
    }

    pub fn update(&mut self, simulation: &Simulation, quest: &Quest) {
        let world = simulation.world();
        let mut reward = VarDictionary::new();
        if let Some((good, amount)) = quest.reward {
            let name = world.rules().properties.name(good);
            reward.set(name, &values::of_property(world, good, amount));
        }
        let failure = quest.failure.as_ref().map(|why| world.words(why));
        let amount = quest.reward.map(|(good, amount)| world.amount_in_words(good, amount));
        self.reward_text = amount.unwrap_or_default().as_str().into();
        self.title = world.sentence(&quest.title).as_str().into();
        self.description = world.speech(&quest.request, quest.giver, quest.player).as_str().into();
        self.reason = world.sentence(&quest.reason).as_str().into();
        self.objectives = routes::objectives(simulation, quest);
        self.routes = routes::routes(simulation, quest);
        self.reward = reward.into_read_only();
        self.state = quest.state.name().into();
        self.failure = failure.unwrap_or_default().as_str().into();
    }

    fn order(
        this: &Gd<Self>,
        call: &str,
        order: fn(&mut Simulation, QuestId) -> Result<Quest, Rejected>,
    ) -> bool {
        let Self { world, id, .. } = *this.bind();
        let id = QuestId(id as u64);
        attempt(call, || NpcWorld::stage_of(world)?.command(|simulation| order(simulation, id)))
            .is_some()
    }

    fn while_open<T>(&self, call: &str, look: impl FnOnce(&Quest, &World) -> T) -> Option<T> {
        attempt(call, check_thread)?;
        NpcWorld::stage_of(self.world).ok()?.read(|simulation| {
            let quest = simulation.quests().iter().find(|quest| quest.id.0 as i64 == self.id)?;
            Some(look(quest, simulation.world()))
        })
    }
}
