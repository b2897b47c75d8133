//! A quest's routes and objectives, and the player model, as arrays and dictionaries.

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use wagtongue_story::{
    Experience, Leg, ONE, Objective, Personalisation, PlayerModel, Quest, Rejected, Simulation,
    World, unknown,
};

use super::{mistake, records, rumours, values};

pub fn objectives(simulation: &Simulation, quest: &Quest) -> Array<VarDictionary> {
    let world = simulation.world();
    let objectives = simulation.objectives(quest).into_iter().map(|objective| {
        let mut fields = vdict! {
            "text" => world.sentence(&objective.label).as_str(),
            "done" => objective.is_done,
            "destination" => world.key(objective.destination.unwrap_or_default()),
        };
        for (field, count) in ["count", "of"].into_iter().zip(objective.count.into_iter().flatten())
        {
            match count % ONE {
                0 => fields.set(field, count / ONE),
                _ => fields.set(field, values::to_float(count)),
            }
        }
        fields
    });
    objectives.collect::<Array<_>>().into_read_only()
}

pub fn routes(simulation: &Simulation, quest: &Quest) -> VarArray {
    let steps = |legs: &[Leg]| {
        let both = legs.iter().zip(simulation.objectives_of(quest, legs));
        both.map(|(it, shown)| leg(simulation.world(), quest, it, &shown)).collect::<Array<_>>()
    };
    let routes = quest.routes.iter().map(|route| steps(&route.legs).into_read_only().to_variant());
    routes.collect::<VarArray>().into_read_only()
}

fn leg(world: &World, quest: &Quest, leg: &Leg, shown: &Objective) -> VarDictionary {
    let (actor, roles) = match leg {
        Leg::Do(bound_action) => {
            (bound_action.actor(), records::roles(world, bound_action.roles(world.rules())))
        }
        _ => (quest.player, VarDictionary::new()),
    };
    let mut fields = vdict! {
        "action" => leg.name(world.rules()),
        "actor" => world.key(actor),
        "roles" => &roles,
        "destination" => world.key(shown.destination.unwrap_or_default()),
        "text" => world.sentence(&shown.label).as_str(),
    };
    if let Leg::Tell(_, Some(claim)) = leg {
        fields.set("rumour", &rumours::claim(&world.claim_record(claim)));
    }
    fields
}

pub fn model_fields(model: &PlayerModel) -> VarDictionary {
    let mut actions = VarDictionary::new();
    for (name, &Experience { succeeded, failed }) in &model.actions {
        let counts = vdict! { "succeeded" => i64::from(succeeded), "failed" => i64::from(failed) };
        actions.set(name.as_str(), &counts);
    }
    vdict! { "personalisation" => model.personalisation.name(), "actions" => &actions }
}

/// Counts may be floats, as they are after a trip through JSON.
pub fn read_model(fields: &Variant) -> Result<PlayerModel, Rejected> {
    let mut model = PlayerModel::default();
    for (key, value) in entries(fields, &["personalisation", "actions"])? {
        if key == "personalisation" {
            model.personalisation = Personalisation::named(&values::text(&value)?)?;
            continue;
        }
        for (action, counts) in entries(&value, &[])? {
            let so_far = model.actions.entry(action.to_lowercase()).or_default();
            for (outcome, count) in entries(&counts, &["succeeded", "failed"])? {
                let number =
                    count.try_to::<f64>().or_else(|_| count.try_to::<i64>().map(|it| it as f64));
                let whole = number.ok().filter(|it| f64::from(*it as u32) == *it);
                let count =
                    whole.ok_or_else(|| mistake(format!("`{count}` is not a count")))? as u32;
                *(if outcome == "failed" { &mut so_far.failed } else { &mut so_far.succeeded }) =
                    count;
            }
        }
    }
    Ok(model)
}

/// With no `known` keys, any is allowed.
fn entries(fields: &Variant, known: &[&str]) -> Result<Vec<(String, Variant)>, Rejected> {
    let dictionary = fields.try_to::<AnyDictionary>();
    let dictionary = dictionary.map_err(|_| mistake(format!("`{fields}` is not a dictionary")))?;
    let entry = |(key, value): (Variant, Variant)| match values::text(&key)? {
        key if known.is_empty() || known.contains(&key.as_str()) => Ok((key, value)),
        key => Err(mistake(unknown("key", &key, known.iter().copied()))),
    };
    dictionary.iter_shared().map(entry).collect()
}
