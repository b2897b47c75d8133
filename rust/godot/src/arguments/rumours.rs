//! What a script means by a rumour, a question or a list of witnesses.

use godot::builtin::{AnyArray, AnyDictionary};
use godot::prelude::*;
use wagtongue_story::{Allegation, EntityId, EventId, NewsId, Question, Rejected, Simulation};

use super::entities;
use crate::script::{mistake, rumours, values};
use crate::stage::Stage;

/// What a teller would be saying with a rumour, and of whom.
pub fn allegation(
    stage: &Stage,
    teller: EntityId,
    rumour: &Variant,
) -> Result<(Allegation, EntityId), Rejected> {
    let about = field(rumour, "about", values::event_number)?;
    let news =
        field(rumour, "news", |name| Ok(stage.rules.news.lookup("news", &values::text(name)?)?))?;
    let actor = field(rumour, "actor", |actor| {
        remembered(stage, teller, about, actor)
            .map_or_else(|| entities::resolve_known(stage, actor), Ok)
    })?;
    let allege = if news == NewsId::LIE { Allegation::Liar } else { Allegation::Blame };
    Ok((allege(about, actor), actor))
}

/// A culprit whom the teller has heard named, and who may have left the world since.
fn remembered(
    stage: &Stage,
    teller: EntityId,
    about: EventId,
    actor: &Variant,
) -> Option<EntityId> {
    let key = values::text(actor).ok()?;
    stage.read(|simulation| {
        let held = rumours::memories(simulation, teller).iter().map(|memory| &memory.claim);
        let mut named = held.filter(|claim| claim.about == about).map(|claim| claim.actor);
        named.find(|&id| simulation.world().key(id) == key)
    })
}

pub fn question(stage: &Stage, about: &Variant) -> Result<Question, Rejected> {
    match about.get_type() {
        VariantType::DICTIONARY => field(about, "about", values::event_number).map(Question::Event),
        VariantType::INT | VariantType::FLOAT => values::event_number(about).map(Question::Event),
        _ => Ok(entities::resolve_optional(stage, about)?.map_or(Question::News, Question::Person)),
    }
}

/// The characters in an array, typed or not, of ids or nodes.
pub fn witnesses(stage: &Stage, given: &Variant) -> Result<Vec<EntityId>, Rejected> {
    let listed: Vec<Variant> = if given.get_type() == VariantType::PACKED_STRING_ARRAY {
        given.to::<PackedStringArray>().as_slice().iter().map(GString::to_variant).collect()
    } else {
        let array = given.try_to::<AnyArray>();
        let not_a_list = |_| values::expected("an array of ids or nodes", given);
        array.map_err(not_a_list)?.iter_shared().collect()
    };
    let witness = |given| match entities::resolve(stage, given)? {
        id if stage.is_character(id) => Ok(id),
        id => Err(mistake(format!("`{}` is not a character, so cannot see", stage.id_text(id)))),
    };
    listed.iter().map(witness).collect()
}

/// Gives an order while only some witnesses can see a character. With `null`, its usual
/// watchers do.
pub fn command_before<T>(
    stage: &Stage,
    witnesses: &Variant,
    seen: EntityId,
    order: impl FnOnce(&mut Simulation) -> Result<T, Rejected>,
) -> Result<T, Rejected> {
    if witnesses.is_nil() {
        return stage.command(order);
    }
    let witnesses = self::witnesses(stage, witnesses)?;
    stage.command(|simulation| {
        let usual = simulation.set_watchers(seen, Some(witnesses))?;
        let result = order(simulation);
        simulation.set_watchers(seen, usual)?;
        result
    })
}

fn field<T>(
    rumour: &Variant,
    name: &str,
    read: impl FnOnce(&Variant) -> Result<T, Rejected>,
) -> Result<T, Rejected> {
    let fields = rumour.try_to::<AnyDictionary>();
    let fields = fields.map_err(|_| values::expected("a rumour, which is a dictionary", rumour))?;
    // Godot complains of a look-up by name in a dictionary whose keys have another type.
    let found = fields.iter_shared().find(|(key, _)| values::text(key).is_ok_and(|it| it == name));
    let (_, value) = found.ok_or_else(|| {
        mistake(format!("the rumour has no `{name}`; start from one that `get_rumours` gives"))
    })?;
    read(&value).map_err(|why| mistake(format!("the rumour's `{name}`: {why}")))
}
