//! What scripts can ask of a world.

use godot::prelude::*;
use wagtongue_story::{Clock, EntityId, Rejected, Tick};

use super::{NpcWorld, Story};
use crate::arguments::{entities, facts};
use crate::brain::NpcBrain;
use crate::entity::NpcEntity;
use crate::scene;
use crate::script::{
    Someone, attempt, check_thread, live, log_mistake, mistake, packed, records, values,
};
use crate::stage::Stage;

#[godot_api(secondary)]
impl NpcWorld {
    /// Runs ticks now. Each tick's signals are emitted before the next. It stops at an ending.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, ticks: i64) {
        Self::ask(this, "NpcWorld.advance", |stage| {
            let negative = |_| mistake(format!("time cannot go back, so {ticks} ticks cannot run"));
            Self::run_ticks(stage, ticks.try_into().map_err(negative)?)
        });
    }

    /// Whether the storyworld loaded.
    #[func(gd_self)]
    fn is_loaded(this: Gd<Self>) -> bool {
        Self::get_problems(this).is_empty()
    }

    /// Every mistake in the storyworld, each with its file, line and column.
    #[func(gd_self)]
    fn get_problems(this: Gd<Self>) -> PackedStringArray {
        if let Err(why) = check_thread() {
            log_mistake("NpcWorld.get_problems", &why);
            return packed([why.to_string()]);
        }
        Self::start(&this);
        let world = this.bind();
        match &world.story {
            Story::Failed(problems) => packed(problems.0.iter().map(ToString::to_string)),
            _ if scene::is_editor() => INode::get_configuration_warnings(&*world),
            _ => PackedStringArray::new(),
        }
    }

    /// How many ticks have run.
    #[func(gd_self)]
    fn get_tick(this: Gd<Self>) -> i64 {
        Self::clock(this, "NpcWorld.get_tick", |_, tick| tick as i64)
    }

    /// The day, counted from 1.
    #[func(gd_self)]
    fn get_day(this: Gd<Self>) -> i64 {
        Self::clock(this, "NpcWorld.get_day", |clock, tick| clock.day(tick) as i64)
    }

    /// The hour of the day, from 0 up to 24, with its fraction.
    #[func(gd_self)]
    fn get_hour(this: Gd<Self>) -> f64 {
        Self::clock(this, "NpcWorld.get_hour", |clock, tick| values::to_float(clock.hour(tick)))
    }

    /// The time of day, as `06:30`.
    #[func(gd_self)]
    fn get_time_text(this: Gd<Self>) -> String {
        Self::clock(this, "NpcWorld.get_time_text", Clock::time_of_day)
    }

    /// The ids of everything of a type.
    #[func(gd_self)]
    fn get_ids(
        this: Gd<Self>,
        #[opt(default = "character")] of_type: GString,
    ) -> PackedStringArray {
        Self::ask(this, "NpcWorld.get_ids", |stage| {
            let of = stage.rules.types.lookup("type", &of_type.to_string())?;
            Ok(stage.truth(|world| packed(world.all(of).iter().map(|&id| world.key(id)))))
        })
    }

    /// Whether someone or something is in the world.
    #[func(gd_self)]
    fn has_entity(this: Gd<Self>, id: Variant) -> bool {
        Self::ask(this, "NpcWorld.has_entity", |stage| Ok(entities::find(stage, &id).is_some()))
    }

    /// Whether an entity has a type.
    #[func(gd_self)]
    fn is_type(this: Gd<Self>, id: Variant, of_type: String) -> bool {
        Self::ask(this, "NpcWorld.is_type", |stage| {
            let (id, of) =
                (entities::resolve_known(stage, &id)?, stage.rules.types.lookup("type", &of_type)?);
            Ok(stage.truth(|world| world.is(id, of)))
        })
    }

    /// What stories call an entity.
    #[func(gd_self)]
    fn get_display_name(this: Gd<Self>, id: Variant) -> String {
        Self::ask(this, "NpcWorld.get_display_name", |stage| {
            Ok(stage.display_name(entities::resolve_known(stage, &id)?))
        })
    }

    /// A character's brain, or `null` if it has none in the tree.
    #[func(gd_self)]
    fn get_brain(this: Gd<Self>, id: Variant) -> Option<Gd<NpcBrain>> {
        Self::node_for(this, "NpcWorld.get_brain", &id)
    }

    /// The `NpcEntity` of a place or object, or `null` if it has none in the tree.
    #[func(gd_self)]
    fn get_entity_node(this: Gd<Self>, id: Variant) -> Option<Gd<NpcEntity>> {
        Self::node_for(this, "NpcWorld.get_entity_node", &id)
    }

    /// Where an entity is on the ground, in scene units. In 3D these are `x` and `z`.
    #[func(gd_self)]
    fn get_position(this: Gd<Self>, id: Variant) -> Vector2 {
        Self::ask(this, "NpcWorld.get_position", |stage| {
            let id = entities::resolve(stage, &id)?;
            let Vector3 { x, z, .. } =
                stage.scale.get().in_scene(stage.truth(|world| world.position(id)));
            Ok(Vector2::new(x, z))
        })
    }

    /// A property of any entity. Facts about the whole world belong to the id `world`.
    #[func(gd_self)]
    fn get_fact(this: Gd<Self>, id: Variant, name: String) -> Variant {
        Self::ask(this, "NpcWorld.get_fact", |stage| {
            Ok(facts::get(stage, facts::fact(stage, entities::resolve(stage, &id)?, &name)?))
        })
    }

    /// Sets a property of any entity. A value out of range is refused, never clamped.
    #[func(gd_self)]
    fn set_fact(this: Gd<Self>, id: Variant, name: String, value: Variant) -> bool {
        Self::ask(this, "NpcWorld.set_fact", |stage| {
            facts::set(stage, facts::fact(stage, entities::resolve(stage, &id)?, &name)?, &value)
                .map(|()| true)
        })
    }

    /// The relation of one entity toward another.
    #[func(gd_self)]
    fn get_relation(this: Gd<Self>, name: String, id: Variant, other: Variant) -> Variant {
        Self::ask(this, "NpcWorld.get_relation", |stage| {
            Ok(facts::get(
                stage,
                facts::relation(stage, entities::resolve(stage, &id)?, &name, &other)?,
            ))
        })
    }

    /// Sets the relation of one entity toward another. A value out of range is refused.
    #[func(gd_self)]
    fn set_relation(
        this: Gd<Self>,
        name: String,
        id: Variant,
        other: Variant,
        value: Variant,
    ) -> bool {
        Self::ask(this, "NpcWorld.set_relation", |stage| {
            facts::set(
                stage,
                facts::relation(stage, entities::resolve(stage, &id)?, &name, &other)?,
                &value,
            )
            .map(|()| true)
        })
    }

    /// The value of an expression, in which `self` is the subject.
    #[func(gd_self)]
    fn evaluate(
        this: Gd<Self>,
        expression: String,
        #[opt(default = Someone::default())] subject: Someone,
    ) -> Variant {
        Self::ask(this, "NpcWorld.evaluate", |stage| {
            let subject = entities::resolve_optional(stage, &subject.0)?.unwrap_or(EntityId::WORLD);
            stage.read(|simulation| {
                let (value, kind) = simulation.evaluate(&expression, subject)?;
                Ok(values::of_kind(simulation.world(), kind, value))
            })
        })
    }

    /// Takes a character out of the story. Its step is cancelled, and its quests fail.
    #[func(gd_self)]
    fn remove_character(this: Gd<Self>, id: Variant) {
        Self::ask(this, "NpcWorld.remove_character", |stage| {
            let id = entities::resolve(stage, &id)?;
            if !stage.is_character(id) {
                return Err(mistake("only a character can be removed"));
            }
            remove(stage, id)
        });
    }

    /// Takes a character, place or object out of the story for good. Links to it return to their
    /// defaults, and its node emits `removed`. Returns whether there was one to remove.
    #[func(gd_self)]
    fn remove_entity(this: Gd<Self>, id: Variant) -> bool {
        Self::ask(this, "NpcWorld.remove_entity", |stage| {
            remove(stage, entities::resolve(stage, &id)?).map(|()| true)
        })
    }

    /// Whether the entity of an id was removed, and has not been spawned again.
    #[func(gd_self)]
    fn was_removed(this: Gd<Self>, id: String) -> bool {
        Self::ask(this, "NpcWorld.was_removed", |stage| Ok(stage.truth(|it| it.was_removed(&id))))
    }

    /// The latest events, oldest first. About a thousand are kept.
    #[func(gd_self)]
    fn get_recent_events(this: Gd<Self>, #[opt(default = 50)] count: i64) -> Array<VarDictionary> {
        Self::ask(this, "NpcWorld.get_recent_events", |stage| {
            let count = count.try_into().map_err(|_| mistake("the count cannot be negative"))?;
            Ok(stage.read(|simulation| {
                let latest: Vec<_> = simulation.recent_events().rev().take(count).collect();
                latest.iter().rev().map(|event| records::event(simulation.world(), event)).collect()
            }))
        })
    }

    /// An event, by its number, and its causes, to a greatest `depth`. Each has the fields of
    /// `event_happened` and a `depth`, and is a cause of the nearest one before it with a lesser
    /// depth. With a `knower`, it holds only what that character knows, as it knows it. It is
    /// empty for an event that is no longer kept.
    #[func(gd_self)]
    fn why(
        this: Gd<Self>,
        event: Variant,
        #[opt(default = Someone::default())] knower: Someone,
        #[opt(default = 10)] depth: i64,
    ) -> Array<VarDictionary> {
        Self::ask(this, "NpcWorld.why", |stage| {
            let (event, knower) =
                (values::event_number(&event)?, entities::resolve_optional(stage, &knower.0)?);
            let depth = depth.try_into().map_err(|_| mistake("the depth cannot be negative"))?;
            stage.read(|simulation| {
                let chain = simulation.why(event, knower, depth)?;
                Ok(chain.iter().map(|link| records::link(simulation.world(), link)).collect())
            })
        })
    }

    /// Every translation key, with the storyworld's own words for it.
    #[func(gd_self)]
    fn get_translatable(this: Gd<Self>) -> VarDictionary {
        Self::ask(this, "NpcWorld.get_translatable", |stage| {
            let mut lines = VarDictionary::new();
            for (key, words) in stage.rules.translatable() {
                lines.set(key.as_str(), words.as_str());
            }
            Ok(lines)
        })
    }
}

impl NpcWorld {
    pub(super) fn ask<T: Default>(
        this: Gd<Self>,
        call: &str,
        body: impl FnOnce(&Stage) -> Result<T, Rejected>,
    ) -> T {
        attempt(call, || body(&*Self::stage(this)?)).unwrap_or_default()
    }

    /// Telling the time needs nobody to have joined.
    fn clock<T: Default>(this: Gd<Self>, call: &str, tell: impl FnOnce(&Clock, Tick) -> T) -> T {
        let stage = attempt(call, || Self::start(&this).ok_or_else(Self::why_not_started));
        let tell = |stage: &Stage| tell(&stage.rules.clock, stage.truth(|world| world.tick()));
        stage.as_deref().map(tell).unwrap_or_default()
    }

    fn node_for<T: GodotClass>(this: Gd<Self>, call: &str, id: &Variant) -> Option<Gd<T>> {
        Self::ask(this, call, |stage| {
            Ok(entities::find(stage, id).and_then(|id| live(stage.roster.node_of(id)?)))
        })
    }
}

fn remove(stage: &Stage, id: EntityId) -> Result<(), Rejected> {
    if id == EntityId::WORLD {
        return Err(mistake("the world itself cannot be removed"));
    }
    // Nothing will ask for a passer-by's made-up id again.
    stage.remove(id, !stage.identities.is_passer_by(id))?;
    stage.announce();
    Ok(())
}
