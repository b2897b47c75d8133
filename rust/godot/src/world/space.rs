//! Zones, passages and senses, as scripts see them.

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use wagtongue_story::{
    EntityId, Passage, PassageEnd, Point, Rejected, TypeId, Value, World, Zone, unknown,
};

use super::NpcWorld;
use crate::arguments::entities;
use crate::joining::worlds;
use crate::registry;
use crate::scene::Body;
use crate::script::{Someone, attempt, check_thread, mistake, packed, values};
use crate::stage::{Stage, View};

const PASSAGE_SETTINGS: [&str; 7] =
    ["from", "to", "end", "length", "one_way", "free_return", "needs"];

#[godot_api(secondary)]
impl NpcWorld {
    /// The name of the zone that an entity is in. It is empty outdoors.
    #[func(gd_self)]
    fn get_zone(this: Gd<Self>, id: Variant) -> String {
        Self::ask(this, "NpcWorld.get_zone", |stage| {
            Ok(stage.zone_of(entities::resolve(stage, &id)?))
        })
    }

    /// The ids of everything of a type that is in a zone. The empty name is outdoors.
    #[func(gd_self)]
    fn get_ids_in_zone(
        this: Gd<Self>,
        zone: String,
        #[opt(default = "character")] of_type: GString,
    ) -> PackedStringArray {
        Self::ask(this, "NpcWorld.get_ids_in_zone", |stage| {
            let of = stage.rules.types.lookup("type", &of_type.to_string())?;
            stage.name_zones();
            stage.truth(|world| {
                if !zone.is_empty() && !world.zone_names().any(|known| known == zone) {
                    return Err(mistake(unknown("zone", &zone, world.zone_names())));
                }
                let zones = [Zone::named(&zone)];
                let there = world.all(of).iter().filter(|&&id| is_in(world, id, &zones));
                Ok(packed(there.map(|&id| world.key(id))))
            })
        })
    }

    /// How high an entity is, in scene units, or `NAN` if that is not known, as in a 2D game.
    #[func(gd_self)]
    fn get_height(this: Gd<Self>, id: Variant) -> f64 {
        Self::ask(this, "NpcWorld.get_height", |stage| {
            let id = entities::resolve(stage, &id)?;
            let height = stage.truth(|world| world.position(id).height());
            Ok(height.map_or(f64::NAN, |height| stage.scale.get().units(height).into()))
        })
    }

    /// Whether an entity is in a zone of the scene that a player's body is in. It is true of all
    /// that is on stage while no player has a body.
    #[func(gd_self)]
    fn is_in_players_scene(this: Gd<Self>, id: Variant) -> bool {
        Self::ask(this, "NpcWorld.is_in_players_scene", |stage| {
            Ok(stage.is_in_players_scene(entities::resolve(stage, &id)?))
        })
    }

    /// Makes an object a passage, or changes one. `settings` may hold `from` and `to`, each a 2D or
    /// 3D node or the id of a place, `length` in metres, `one_way`, `free_return` and `needs`. In
    /// place of `from` or `to`, `end` moves whichever end is in that node's zone.
    #[func(gd_self)]
    fn set_passage(this: Gd<Self>, id: Variant, settings: AnyDictionary) -> bool {
        Self::ask(this, "NpcWorld.set_passage", |stage| {
            let id = entities::resolve(stage, &id)?;
            let passage = read_passage(stage, id, &settings)?;
            stage.change(|simulation| simulation.lay_passage(id, &passage))?;
            let laid = stage.truth(|world| Some((world.ends_of(id)?, world.passage(id).length)));
            if laid.is_some_and(|([from, to], length)| from.is_in_zone_of(to) && length.is_none()) {
                godot_warn!("{}", both_ends_in_one_zone(stage, id));
            }
            stage.bring_in_players();
            Ok(true)
        })
    }

    /// Whether a character could go through a passage now, from the side that it is on.
    #[func(gd_self)]
    fn can_pass(this: Gd<Self>, who: Variant, passage: Variant) -> bool {
        Self::ask(this, "NpcWorld.can_pass", |stage| {
            let (who, passage) = (entities::resolve(stage, &who)?, laid_passage(stage, &passage)?);
            stage.sync_bodies([who]);
            Ok(stage.truth(|world| world.can_pass(who, passage)))
        })
    }

    /// Puts a character at the other end of a passage, if it may pass. A player's body goes there
    /// at once or, if that is in another scene, when the player has a body in it.
    #[func(gd_self)]
    fn go_through(this: Gd<Self>, who: Variant, passage: Variant) -> bool {
        Self::ask(this, "NpcWorld.go_through", |stage| {
            let (who, passage) = (entities::resolve(stage, &who)?, laid_passage(stage, &passage)?);
            if !stage.is_character(who) {
                return Err(mistake("only a character can go through a passage"));
            }
            Ok(stage.go_through(who, passage))
        })
    }

    /// Whether a character can see someone or something now.
    #[func(gd_self)]
    fn can_see(this: Gd<Self>, who: Variant, other: Variant) -> bool {
        Self::ask(this, "NpcWorld.can_see", |stage| {
            let (who, other) = (entities::resolve(stage, &who)?, entities::resolve(stage, &other)?);
            Ok(stage.read(|simulation| simulation.can_see(who, other)))
        })
    }

    /// Says which characters and objects one character sees, until it is said again. With `null`,
    /// it sees all within its `sight` again. `NpcSenses2D` and `NpcSenses3D` call this.
    #[func(gd_self)]
    fn set_sight(this: Gd<Self>, who: Variant, seen: Variant) -> bool {
        Self::ask(this, "NpcWorld.set_sight", |stage| {
            let who = entities::resolve(stage, &who)?;
            let list = || {
                seen.try_to_relaxed::<VarArray>().map_err(|_| values::expected("an array", &seen))
            };
            let seen = if seen.is_nil() {
                None
            } else {
                Some(
                    list()?
                        .iter_shared()
                        .map(|it| entities::resolve(stage, &it))
                        .collect::<Result<_, _>>()?,
                )
            };
            stage.command(|simulation| simulation.set_sight(who, seen)).map(|()| true)
        })
    }

    /// Multiplies the distance from which a character hears things. At 0 it is deaf.
    #[func(gd_self)]
    fn set_hearing(this: Gd<Self>, who: Variant, hearing: f64) -> bool {
        Self::ask(this, "NpcWorld.set_hearing", |stage| {
            let (who, hearing) = (entities::resolve(stage, &who)?, values::from_float(hearing)?);
            stage.change(|simulation| simulation.set_hearing(who, hearing)).map(|()| true)
        })
    }

    /// Makes a sound that carries some metres, and returns the ids of those who hear it. `at` is a
    /// 2D or 3D node, or an entity's id. Its `maker` pays it no heed, and nobody learns who that is.
    #[func(gd_self)]
    fn make_noise(
        this: Gd<Self>,
        at: Variant,
        loudness: f64,
        #[opt(default = Someone::default())] maker: Someone,
    ) -> PackedStringArray {
        Self::ask(this, "NpcWorld.make_noise", |stage| {
            let maker = entities::resolve_optional(stage, &maker.0)?.unwrap_or_default();
            let (point, loudness) = (point_of(stage, &at)?, metres("loudness", loudness)?);
            let hearers = stage.change(|simulation| simulation.make_noise(point, loudness, maker));
            let ids = stage.truth(|world| packed(hearers.iter().map(|&id| world.key(id))));
            stage.announce();
            Ok(ids)
        })
    }

    // For senses that are about to report for the first time. Gives the ids that are seen meanwhile.
    #[func(gd_self, rename = _await_sight)]
    fn await_sight(this: Gd<Self>, who: Variant) -> PackedStringArray {
        Self::ask(this, "NpcSenses", |stage| {
            let who = entities::resolve(stage, &who)?;
            let seen = stage.change(|simulation| simulation.await_sight(who))?;
            Ok(stage.truth(|world| packed(seen.iter().map(|&id| world.key(id)))))
        })
    }

    // For senses that turn by themselves, so that saves keep their facing.
    #[func(gd_self, rename = _keep_facing)]
    fn keep_facing(this: Gd<Self>, who: Variant, eyes: Option<Gd<Node>>) {
        Self::ask(this, "NpcSenses", |stage| {
            if let Some((who, eyes)) = entities::find(stage, &who).zip(eyes.and_then(Body::of)) {
                stage.facings.take_up_eyes(who, eyes);
            }
            Ok(())
        });
    }

    // For senses: tells the story what they see, and gives the ids. It gives `null` for one who has
    // left the story. Signals come later, so that the senses have the answer first.
    #[func(gd_self, rename = _look)]
    #[allow(clippy::too_many_arguments, reason = "reading them from the node takes longer")]
    fn look_through(
        this: Gd<Self>,
        who: Variant,
        eyes: Option<Gd<Node>>,
        distance: f64,
        all_round: f64,
        degrees: real,
        mask: i64,
        target_height: f64,
    ) -> Variant {
        Self::ask(this, "NpcSenses", |stage| {
            let Some((who, eyes)) = entities::find(stage, &who).zip(eyes.and_then(Body::of)) else {
                return Ok(Variant::nil());
            };
            let view = View {
                eyes,
                distance: metres("distance", distance)?,
                all_round: metres("all_round", all_round)?,
                degrees,
                mask: mask as u32,
                target_height: values::from_float(target_height)?,
            };
            let seen = stage.in_sight(who, &view);
            let ids = stage.truth(|world| packed(seen.iter().map(|&id| world.key(id))));
            stage.change(|simulation| simulation.set_sight(who, Some(seen)))?;
            stage.announce_later();
            Ok(ids.to_variant())
        })
    }

    // For a spawner: the world that a brain in its place would join.
    #[func(rename = _find_for)]
    fn find_for(node: Option<Gd<Node>>) -> Option<Gd<Self>> {
        attempt("NpcSpawner", || {
            check_thread().and_then(|()| node.map(|it| worlds::find_or_make(&it, None)).transpose())
        })?
    }

    // For a spawner: the zone that a node is under.
    #[func(rename = _get_zone_around)]
    fn get_zone_around(node: Option<Gd<Node>>) -> String {
        let Some(node) = node else { return String::new() };
        registry::with(|it| {
            let zone = it.zones.around(|| node);
            it.zones.names().into_iter().find(|name| Zone::named(name) == zone).unwrap_or_default()
        })
    }

    // For a spawner: those of a type or an id who are in some zones, and have no node.
    #[func(gd_self, rename = _get_unshown)]
    fn get_unshown(this: Gd<Self>, zones: PackedStringArray, name: String) -> PackedStringArray {
        Self::ask(this, "NpcSpawner", |stage| {
            let zones = zones_named(&zones);
            stage.truth(|world| {
                let (of, one) = (stage.rules.types.find(&name), world.find(&name));
                let all = of.map_or(one.as_slice(), |of| world.all(of)).iter().copied();
                let is_wanted = |&id: &EntityId| {
                    is_in(world, id, &zones)
                        && stage.roster.node_of(id).is_none()
                        && (!world.is(id, TypeId::PLAYER)
                            || of.is_none_or(|of| of == TypeId::PLAYER))
                };
                Ok(packed(all.filter(is_wanted).map(|id| world.key(id))))
            })
        })
    }

    // For a spawner: those who have a node, and are in none of some zones.
    #[func(gd_self, rename = _get_shown_elsewhere)]
    fn get_shown_elsewhere(this: Gd<Self>, zones: PackedStringArray) -> PackedStringArray {
        Self::ask(this, "NpcSpawner", |stage| {
            let (zones, shown) = (zones_named(&zones), stage.roster.all().into_iter());
            stage.truth(|world| {
                let gone = shown.map(|(id, _)| id).filter(|&id| !is_in(world, id, &zones));
                Ok(packed(gone.map(|id| world.key(id))))
            })
        })
    }

    // For a spawner: whether the storyworld or the world has a type or an id of a name.
    #[func(gd_self, rename = _knows_name)]
    fn knows_name(this: Gd<Self>, name: String) -> bool {
        Self::ask(this, "NpcSpawner", |stage| {
            Ok(stage.rules.types.find(&name).is_some()
                || entities::known_id(stage, &name).is_some())
        })
    }
}

fn zones_named(names: &PackedStringArray) -> Vec<Zone> {
    names.as_slice().iter().map(|name| Zone::named(&name.to_string())).collect()
}

fn is_in(world: &World, id: EntityId, zones: &[Zone]) -> bool {
    world.is_onstage(id) && zones.contains(&world.position(id).zone())
}

fn metres(what: &str, number: f64) -> Result<Value, Rejected> {
    let sound = Some(values::from_float(number)?).filter(|value| *value >= 0);
    sound.ok_or_else(|| mistake(format!("`{what}` cannot be below zero")))
}

fn body_in(given: &Variant) -> Option<Body> {
    Body::of(given.try_to::<Gd<Node>>().ok()?)
}

/// Where a node stands, or an entity is.
fn point_of(stage: &Stage, given: &Variant) -> Result<Point, Rejected> {
    let entity =
        || entities::resolve(stage, given).map(|id| stage.truth(|world| world.position(id)));
    body_in(given).map_or_else(entity, |body| Ok(body.point(stage.scale.get())))
}

fn laid_passage(stage: &Stage, given: &Variant) -> Result<EntityId, Rejected> {
    let id = entities::resolve(stage, given)?;
    stage.truth(|world| world.ends_of(id)).map(|_| id).ok_or_else(|| {
        let key = stage.id_text(id);
        mistake(format!("`{key}` is not a passage with two ends; declare a <passage> of that id"))
    })
}

fn both_ends_in_one_zone(stage: &Stage, passage: EntityId) -> String {
    format!(
        "Both ends of the passage `{}` are in one zone, so everyone will walk round it. Mark one \
         side with an NpcZone, or give a `length` to make it a short cut.",
        stage.id_text(passage)
    )
}

fn read_passage(
    stage: &Stage,
    id: EntityId,
    settings: &AnyDictionary,
) -> Result<Passage, Rejected> {
    let end = |given: &Variant| match body_in(given) {
        Some(body) => Ok(PassageEnd::Spot(body.point(stage.scale.get()))),
        None => entities::resolve(stage, given).map(PassageEnd::At),
    };
    let mut passage = Passage::default();
    for (key, value) in settings.iter_shared() {
        match values::text(&key)?.as_str() {
            "from" => passage.from = Some(end(&value)?),
            "to" => passage.to = Some(end(&value)?),
            "end" if is_start(stage, id, point_of(stage, &value)?)? => {
                passage.from = Some(end(&value)?)
            }
            "end" => passage.to = Some(end(&value)?),
            "length" => passage.length = Some(values::number(&value)?),
            "one_way" => passage.is_one_way = Some(values::flag(&value)? != 0),
            "free_return" => passage.has_free_return = Some(values::flag(&value)? != 0),
            "needs" => passage.needs = Some(values::text(&value)?),
            other => return Err(mistake(unknown("setting", other, PASSAGE_SETTINGS))),
        }
    }
    // Two nodes say how long it is, unless they are in one zone, where it has to beat walking.
    if let (Some(PassageEnd::Spot(from)), Some(PassageEnd::Spot(to))) = (passage.from, passage.to)
        && !from.is_in_zone_of(to)
        && stage.truth(|world| world.passage(id).length).is_none()
    {
        passage.length = passage.length.or(Some(from.distance(to)));
    }
    Ok(passage)
}

/// Whether a point stands for where a passage leads from, and not where it leads to.
fn is_start(stage: &Stage, id: EntityId, point: Point) -> Result<bool, Rejected> {
    stage.name_zones();
    stage.truth(|world| {
        let Passage { from, to, .. } = world.passage(id);
        let [from, to] = [from, to].map(|end| match end? {
            PassageEnd::At(place) => Some(world.position(place)),
            PassageEnd::Spot(spot) => Some(spot),
        });
        let how_far =
            |end: Option<Point>| Some(end.filter(|it| it.is_in_zone_of(point))?.distance(point));
        match (how_far(from), how_far(to)) {
            (Some(from), Some(to)) => Ok(from <= to),
            (None, None) if from.is_some() && to.is_some() => {
                let name = |point: Point| match world.zone_name(point.zone()) {
                    "" => "outdoors".to_owned(),
                    name => format!("`{name}`"),
                };
                let [from, to] = [from, to].map(|end| name(end.unwrap_or_default()));
                Err(mistake(format!(
                    "`{}` joins {from} and {to}, but its node is in {}; check the scene's NpcZone",
                    world.key(id),
                    name(point)
                )))
            }
            (near, far) => Ok(near.is_some() || far.is_none() && from.is_none()),
        }
    })
}
