//! The game's own reading and writing of facts, and its reports of what it did itself.

use crate::rules::{
    EngineLine, EntityId, EventKind, Expr, Fact, Kind, PropertyId, Scope, Shape, Topic, TypeId,
    Value,
};
use crate::sim::arguments::character;
use crate::sim::knowledge;
use crate::sim::notice::Rejected;
use crate::sim::story::Story;
use crate::source::Text;
use crate::world::{Event, World};

pub fn fact_named(
    world: &World,
    subject: EntityId,
    name: &str,
    toward: Option<EntityId>,
) -> Result<Fact, Rejected> {
    let rules = world.rules();
    let entity = world.entity(subject).ok_or("that entity is not in the world".to_owned())?;
    let property = rules.properties.lookup("property", name)?;
    let row = &rules.properties[property];
    let mistake = match (row.shape == Shape::Relation, toward) {
        _ if !entity.types.contains(&rules.family(row.owner)) => {
            format!(
                "`{name}` belongs to type `{}`, which `{}` does not have",
                rules.types.name(row.owner),
                entity.key
            )
        }
        (true, None) => format!("`{name}` is a relation; say whom it is toward"),
        (false, Some(_)) => format!("`{name}` is not a relation"),
        (_, toward) => {
            return Ok(Fact { subject, property, toward: toward.unwrap_or_default() });
        }
    };
    Err(mistake.into())
}

pub fn set_fact_finely(
    story: &mut Story,
    fact: Fact,
    value: Value,
    remainder: i32,
) -> Result<(), Rejected> {
    let rules = story.rules();
    let (name, property) = (rules.properties.name(fact.property), &rules.properties[fact.property]);
    let other = EntityId::from_value(value);
    match (&property.shape, property.kind) {
        (Shape::Tally { link, .. }, _) => {
            Err(format!("`{name}` only counts; set `{}` instead", rules.properties.name(*link)))
        }
        (_, Kind::Number) => rules.check_number(fact.property, value).map(drop),
        (_, Kind::Flag) if !matches!(value, 0 | 1) => Err(format!("`{name}` is true or false")),
        (_, Kind::Entity(of)) if other != EntityId::NOBODY && !story.world.is(other, of) => {
            Err(format!(
                "`{name}` leads to a `{}`, and `{}` is not one",
                rules.types.name(of),
                story.world.key(other)
            ))
        }
        _ => Ok(()),
    }?;
    if (fact.property, value) == (PropertyId::ALIVE, 0) {
        check_mortal(&story.world, fact.subject)?;
    }
    let is_change = story.world.fact(fact) != value;
    if is_change {
        story.world.write(fact, value);
    }
    story.world.keep_remainder(fact, remainder);
    if is_change {
        story.settle(None);
        story.rouse(fact.subject);
        if !story.minds.has(fact.subject) {
            let now = story.world.tick();
            story.world.reservations.note_opening(now);
        }
    }
    Ok(())
}

pub fn evaluate(
    story: &Story,
    expression: &str,
    subject: EntityId,
) -> Result<(Value, Kind), Rejected> {
    let world = &story.world;
    let mut scope = Scope::default();
    scope.add_slot("self", Kind::Entity(TypeId::THING));
    let text = Text::given(expression, &format!("`{expression}`"));
    let (expr, kind) = scope.any(world.rules(), &text).map_err(|problem| problem.to_string())?;
    // Where no rule reads what characters know, the world has not been shown it.
    let is_unshown =
        !world.rules().knowledge.is_read && expr.has_part(|it| matches!(it, Expr::Recall(_)));
    let shown = is_unshown.then(|| knowledge::with_all_knowledge(world, &story.minds));
    let world = shown.as_ref().unwrap_or(world);
    let value = expr.computed(&world.truth(subject), &[subject.value()]);
    Ok((value.ok_or_else(|| format!("`{expression}` divides by zero"))?, kind))
}

pub fn move_object(
    story: &mut Story,
    object: EntityId,
    to: Option<EntityId>,
) -> Result<(), Rejected> {
    for (id, of) in [(object, TypeId::OBJECT)].into_iter().chain(to.map(|to| (to, TypeId::PLACE))) {
        story.world.lookup(story.world.key(id), of)?;
    }
    let phrase = match to {
        Some(place) => EngineLine::Moved.with([object.into(), place.into()]),
        None => EngineLine::Taken.with([object.into()]),
    };
    story.world.take_offstage(object);
    story.world.write(Fact::of(object, PropertyId::PLACE), to.unwrap_or_default().value());
    story.happen(Event::new(
        EventKind::Intervened,
        Topic::None,
        [EntityId::NOBODY, object],
        phrase,
    ));
    Ok(())
}

pub fn report_death(
    story: &mut Story,
    who: EntityId,
    killer: Option<EntityId>,
) -> Result<(), Rejected> {
    for party in [Some(who), killer].into_iter().flatten() {
        character(story, party)?;
    }
    check_mortal(&story.world, who)?;
    if story.world.is_alive(who) {
        story.kill(who, killer.filter(|&killer| killer != who).unwrap_or_default());
    }
    Ok(())
}

fn check_mortal(world: &World, who: EntityId) -> Result<(), Rejected> {
    let why = || Rejected::NotNow(format!("`{}` is immortal", world.key(who)));
    if world.is_immortal(who) { Err(why()) } else { Ok(()) }
}
