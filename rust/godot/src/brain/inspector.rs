//! How a brain's fields look in the inspector, and which of them a scene saves.

use std::sync::Arc;

use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use wagtongue_story::{Kind, Property, Rules, Shape, TypeId, Value, World, format_number};

use super::NpcBrain;
use super::fields::{Field, fields};
use crate::scene;
use crate::script::{defer, live, values};

impl NpcBrain {
    /// Godot skips saving a value that equals that of a fresh instance, which it keeps outside
    /// the tree. Since a brain lists no untouched fields there, every touched one is saved.
    pub(super) fn list_fields(mut this: Gd<Self>) -> Vec<PropertyInfo> {
        let mut brain = this.bind_mut();
        // The list is asked for whenever the node is selected, and files may have changed since.
        brain.inherited = None;
        let rules = match brain.current_seat().and_then(|seat| seat.stage().ok()) {
            Some(stage) => Some(Arc::clone(&stage.rules)),
            None => brain.inherited().map(|it| Arc::clone(it.simulation.rules())),
        };
        let scene = brain.inherited.as_ref().map(|it| it.simulation.world());
        let known = rules
            .iter()
            .flat_map(|it| fields(it).into_iter().map(move |field| describe(it, scene, &field)));
        let mut list: Vec<_> = known.collect();
        for (name, value) in &brain.touched {
            // One that the storyworld does not know is kept, and shown so that it can be reverted.
            let listed = list.iter().position(|info| info.property_name == name.as_str());
            let index = listed.unwrap_or_else(|| {
                list.push(shown(name, value.get_type(), PropertyHintInfo::none()));
                list.len() - 1
            });
            list[index].usage |= PropertyUsageFlags::STORAGE;
        }
        list
    }

    /// Offers the storyworld's stereotypes and characters, and still takes any text.
    pub(super) fn suggest_names(&self, property: &mut PropertyInfo) {
        let names: fn(&Rules) -> Vec<&str> = match property.property_name.to_string().as_str() {
            "stereotype" => |rules| rules.stereotypes.names().collect(),
            "character_id" => |rules| declared(rules, TypeId::CHARACTER),
            _ => return,
        };
        let is_edited = scene::is_editor() && self.base().is_inside_tree();
        if let Some(rules) = is_edited.then(|| self.rules()).flatten() {
            property.hint_info = hint(PropertyHint::ENUM_SUGGESTION, &names(&rules).join(","));
        }
    }

    /// Looks again at what it would inherit, and at what is wrong with it.
    pub(super) fn recheck(&mut self) {
        self.inherited = None;
        scene::refresh_warnings(&self.base());
    }

    /// The same, when it may have other fields too.
    pub(super) fn refresh(&mut self) {
        self.recheck();
        if scene::is_editor() && self.base().is_inside_tree() {
            let brain = self.base().instance_id();
            defer(move || {
                live::<Node>(brain)
                    .into_iter()
                    .for_each(|mut it| it.notify_property_list_changed());
            });
        }
    }

    pub fn refresh_all_in_editor(beside: &Gd<Node>) {
        if scene::is_editor() {
            scene::all_of_class::<Self>(beside)
                .into_iter()
                .for_each(|mut it| it.bind_mut().refresh());
        }
    }
}

/// `scene` has the places and objects that nodes add.
fn describe(rules: &Rules, scene: Option<&World>, field: &Field) -> PropertyInfo {
    let property = &rules.properties[field.property];
    let variant_type = values::variant_type(property);
    let (variant_type, hint) = match (&property.shape, property.kind) {
        _ if field.lists.is_some() => (VariantType::STRING, PropertyHintInfo::none()),
        _ if !property.choices.is_empty() => {
            (VariantType::STRING, hint(PropertyHint::ENUM, &property.choices.join(",")))
        }
        (Shape::Relation, _) => {
            let (key, value) = (VariantType::STRING.ord(), variant_type.ord());
            let types = format!("{key}:;{value}/{}:{}", PropertyHint::RANGE.ord(), range(property));
            (VariantType::DICTIONARY, hint(PropertyHint::TYPE_STRING, &types))
        }
        (_, Kind::Number) => (variant_type, hint(PropertyHint::RANGE, &range(property))),
        (_, Kind::Entity(of)) => {
            let mut ids = declared(rules, of);
            if let Some(world) = scene.filter(|_| rules.family(of) != TypeId::CHARACTER) {
                let added = world.all(of).iter().filter(|&&id| rules.declared.get(id).is_none());
                ids.extend(added.map(|&id| world.key(id)));
            }
            (variant_type, hint(PropertyHint::ENUM_SUGGESTION, &ids.join(",")))
        }
        _ => (variant_type, PropertyHintInfo::none()),
    };
    shown(&field.name, variant_type, hint)
}

fn range(property: &Property) -> String {
    let step = if property.whole { "1" } else { "0.001" };
    let (least, most) = (format_number(property.min), format_number(property.max));
    match (property.min, property.max) {
        (Value::MIN, Value::MAX) => format!("0,1,{step},or_less,or_greater,hide_slider"),
        (Value::MIN, _) => {
            format!("{},{most},{step},or_less,hide_slider", format_number(property.max - 1000))
        }
        (_, Value::MAX) => {
            format!("{least},{},{step},or_greater,hide_slider", format_number(property.min + 1000))
        }
        _ => format!("{least},{most},{step},prefer_slider"),
    }
}

fn declared(rules: &Rules, of: TypeId) -> Vec<&str> {
    let fitting = rules.declared.iter().filter(|(_, declared)| declared.is(of));
    fitting.map(|(id, _)| rules.declared.name(id)).collect()
}

fn hint(hint: PropertyHint, text: &str) -> PropertyHintInfo {
    PropertyHintInfo { hint, hint_string: text.into() }
}

fn shown(name: &str, variant_type: VariantType, hint_info: PropertyHintInfo) -> PropertyInfo {
    PropertyInfo {
        variant_type,
        class_name: StringName::default(),
        property_name: name.into(),
        hint_info,
        usage: PropertyUsageFlags::EDITOR,
    }
}
