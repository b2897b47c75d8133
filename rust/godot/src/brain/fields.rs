//! The properties that a brain has because its storyworld does, such as `traits/NAME`.

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use wagtongue_story::{
    EntityId, Fact, Group, PropertyId, Rejected, Rules, Shape, TypeId, World, unknown,
};

use super::NpcBrain;
use crate::arguments::facts;
use crate::script::{attempt, values};
use crate::stage::Stage;

const SECTIONS: [&str; 5] = ["traits", "possessions", "looks", "facts", "relations"];

pub(super) struct Field {
    /// With its section, as the inspector and scenes have it.
    pub name: String,
    pub property: PropertyId,
    /// For the list that goes with a tally, the link that the tally counts.
    pub lists: Option<PropertyId>,
}

/// The name within a field's full name, or nothing if that is not a field's.
pub(super) fn split_field(full_name: &str) -> Option<&str> {
    full_name.split_once('/').filter(|(section, _)| SECTIONS.contains(section)).map(|(_, it)| it)
}

/// Every field that a character has, section by section.
pub(super) fn fields(rules: &Rules) -> Vec<Field> {
    let mut fields = Vec::new();
    for (property, row) in rules.properties.iter() {
        if ![TypeId::CHARACTER, TypeId::THING].contains(&rules.family(row.owner)) {
            continue;
        }
        let section = match (&row.shape, row.group) {
            (Shape::Relation, _) => "relations",
            (_, Group::Trait) => "traits",
            (_, Group::Good) => "possessions",
            (_, Group::Gene) => "looks",
            _ => "facts",
        };
        let name = format!("{section}/{}", rules.properties.name(property));
        fields.push(Field { name, property, lists: None });
        if let Shape::Tally { link, list: Some(list), .. } = &row.shape {
            fields.push(Field { name: format!("{section}/{list}"), property, lists: Some(*link) });
        }
    }
    fields.sort_by_key(|field| SECTIONS.iter().position(|it| field.name.starts_with(it)));
    fields
}

impl Field {
    fn named(rules: &Rules, name: &str) -> Result<Self, Rejected> {
        let mut fields = fields(rules);
        match fields.iter().position(|field| field.name == name) {
            Some(found) => Ok(fields.swap_remove(found)),
            None => Err(unknown("field", name, fields.iter().map(|it| it.name.as_str())).into()),
        }
    }

    pub fn read(&self, world: &World, who: EntityId) -> Variant {
        let typed = |value| values::of_property(world, self.property, value);
        if let Some(link) = self.lists {
            let held: Vec<_> = world.linked(link, who).iter().map(|&id| world.key(id)).collect();
            return held.join(", ").to_variant();
        }
        let row = &world.rules().properties[self.property];
        if row.shape != Shape::Relation {
            let fact = Fact::of(who, self.property);
            let word = row.choice(world.fact(fact));
            return word.map_or_else(|| values::of_fact(world, fact), |word| word.to_variant());
        }
        let mut relations = VarDictionary::new();
        for (relation, other, value) in world.entity(who).into_iter().flat_map(|it| it.relations())
        {
            if relation == self.property && world.known(other).is_some() {
                relations.set(world.key(other), &typed(value));
            }
        }
        relations.to_variant()
    }

    fn write(&self, stage: &Stage, who: EntityId, value: &Variant) -> Result<(), Rejected> {
        let name = stage.rules.properties.name(self.property);
        if let Some(link) = self.lists {
            return hand_over(stage, who, link, &values::text(value)?);
        }
        let choices = &stage.rules.properties[self.property].choices;
        if let Some(word) = values::text(value).ok().filter(|_| !choices.is_empty()) {
            let index = choices.iter().position(|choice| choice.eq_ignore_ascii_case(&word));
            let index =
                index.ok_or_else(|| unknown(name, &word, choices.iter().map(|it| &it[..])))?;
            return facts::store(
                stage,
                facts::fact(stage, who, name)?,
                &(index as i64).to_variant(),
            );
        }
        match value.try_to::<AnyDictionary>() {
            Ok(relations) => {
                relations.duplicate_shallow().iter_shared().try_for_each(|(other, value)| {
                    facts::store(stage, facts::relation(stage, who, name, &other)?, &value)
                })
            }
            Err(_) => facts::store(stage, facts::fact(stage, who, name)?, value),
        }
    }
}

/// Makes the listed entities, and no others, link to a character.
fn hand_over(stage: &Stage, who: EntityId, link: PropertyId, list: &str) -> Result<(), Rejected> {
    let row = &stage.rules.properties[link];
    let keys = list.split(',').map(str::trim).filter(|key| !key.is_empty());
    stage.change(|simulation| {
        let world = simulation.world();
        let listed = keys.map(|key| world.lookup(key, row.owner)).collect::<Result<Vec<_>, _>>()?;
        let lost = world.linked(link, who).iter().filter(|id| !listed.contains(id));
        let mut changes: Vec<_> = listed.iter().map(|&id| (id, who.value())).collect();
        changes.extend(lost.map(|&id| (id, row.default)));
        changes.into_iter().try_for_each(|(id, to)| simulation.set_fact(Fact::of(id, link), to))
    })
}

impl NpcBrain {
    pub(super) fn get_field(mut this: Gd<Self>, name: &str) -> Option<Variant> {
        split_field(name)?;
        if !this.bind().membership.may_use("NpcBrain.get") {
            return Some(Variant::nil());
        }
        let read =
            |world: &World, who| Some(Field::named(world.rules(), name).ok()?.read(world, who));
        let seat = this.bind().current_seat();
        if let Some((seat, stage)) = seat.and_then(|seat| Some((seat, seat.stage().ok()?))) {
            return stage.truth(|world| read(world, seat.id));
        }
        let mut brain = this.bind_mut();
        if let Some(value) = brain.touched.get(name) {
            return Some(value.clone());
        }
        let preview = brain.inherited()?;
        read(preview.simulation.world(), preview.who)
    }

    pub(super) fn set_field(mut this: Gd<Self>, name: &str, value: &Variant) -> bool {
        if split_field(name).is_none() {
            return false;
        }
        if !this.bind().membership.may_use("NpcBrain.set") {
            return true;
        }
        let seat = this.bind().current_seat();
        match seat.and_then(|seat| Some((seat.id, seat.stage().ok()?))) {
            Some((who, stage)) => {
                let write = || Field::named(&stage.rules, name)?.write(&stage, who, value);
                attempt("NpcBrain.set", write);
                stage.announce();
            }
            None => this.bind_mut().touch(name, value),
        }
        true
    }

    fn touch(&mut self, name: &str, value: &Variant) {
        if value.is_nil() {
            self.touched.remove(name);
        } else {
            self.touched.insert(name.to_owned(), value.clone());
        }
        crate::scene::refresh_warnings(&self.base());
    }
}
