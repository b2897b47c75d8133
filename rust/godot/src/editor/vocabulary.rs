//! The names that a storyworld offers, for pick lists and completion.

use godot::prelude::*;
use wagtongue_story::schema::List;
use wagtongue_story::{Group, Kind, Property, Rules, Shape, TypeId, format_number};

use crate::script::{packed, values};

pub fn vocabulary(rules: &Rules) -> VarDictionary {
    let mut lists = VarDictionary::new();
    let mut list = |name: &str, names: Vec<&str>| lists.set(name, &packed(names));
    List::ALL.iter().for_each(|&names| list(names.label(), rules.names_in(names)));
    list("definitions", rules.definition_names().collect());
    list("entities", rules.declared.names().collect());
    let is_scenery = |of| [TypeId::PLACE, TypeId::OBJECT].contains(&rules.family(of));
    let types = rules.types.iter().filter(|(of, _)| is_scenery(*of) && *of > TypeId::WORLD);
    list("scenery_types", types.map(|(of, _)| rules.types.name(of)).collect());
    let declared = rules.declared.iter().filter(|(_, declared)| is_scenery(declared.family));
    list("scenery", declared.map(|(id, _)| rules.declared.name(id)).collect());
    let mut roles = VarDictionary::new();
    for (kind, name, names) in rules.role_names() {
        roles.set(format!("{kind} {name}"), &packed(names));
    }
    lists.set("roles", &roles);
    let mut facts = VarDictionary::new();
    for (id, row) in rules.properties.iter() {
        facts.set(rules.properties.name(id), &fact(rules, row));
    }
    lists.set("facts", &facts);
    lists
}

fn fact(rules: &Rules, row: &Property) -> VarDictionary {
    let (kind, to) = match (&row.shape, row.kind, row.group) {
        (Shape::Relation, ..) => ("relation", ""),
        (_, Kind::Flag, _) => ("flag", ""),
        (_, Kind::Entity(of), _) => ("link", rules.types.name(rules.family(of))),
        (.., Group::Trait) => ("trait", ""),
        (.., Group::Good) => ("good", ""),
        (.., Group::Gene) => ("gene", ""),
        _ => ("number", ""),
    };
    vdict! {
        "kind" => kind,
        "of" => rules.types.name(rules.family(row.owner)),
        "to" => to,
        "min" => values::to_float(row.min),
        "max" => values::to_float(row.max),
        "default" => format_number(row.default),
        "is_flag" => row.kind == Kind::Flag,
        "whole" => row.whole,
        "choices" => &packed(&row.choices),
    }
}
