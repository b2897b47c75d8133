//! The kinds of thing that exist.

use crate::rules::context::Context;
use crate::rules::{Rules, TypeId};
use crate::schema;
use crate::source::Element;

/// A kind of character, place or object.
#[derive(Debug)]
pub struct Type {
    /// The type that this one is a special case of.
    pub parent: Option<TypeId>,
}

impl TypeId {
    /// Anything at all.
    pub const THING: Self = Self(0);
    /// Someone who can act.
    pub const CHARACTER: Self = Self(1);
    /// Somewhere to be.
    pub const PLACE: Self = Self(2);
    /// Something that lies somewhere.
    pub const OBJECT: Self = Self(3);
    /// A character whom no planner drives.
    pub const PLAYER: Self = Self(4);
    /// The world as a whole.
    pub const WORLD: Self = Self(5);
}

impl Rules {
    pub(in crate::rules) fn add_built_in_types(&mut self) {
        let thing = Some(TypeId::THING);
        for (name, parent) in [
            ("thing", None),
            ("character", thing),
            ("place", thing),
            ("object", thing),
            ("player", Some(TypeId::CHARACTER)),
            ("world", thing),
        ] {
            self.types.push(name, Type { parent });
        }
    }

    /// A type and those above it, up to `thing`.
    pub fn lineage(&self, of: TypeId) -> impl Iterator<Item = TypeId> {
        std::iter::successors(Some(of), |&id| self.types[id].parent)
    }

    /// The type directly under `thing` that this one belongs to, or `thing` itself.
    pub fn family(&self, of: TypeId) -> TypeId {
        self.lineage(of).take_while(|&id| id != TypeId::THING).last().unwrap_or(TypeId::THING)
    }

    /// Whether some effect creates entities of a type.
    pub(crate) fn is_created(&self, of: TypeId) -> bool {
        self.created_types.iter().any(|&made| self.lineage(made).any(|it| it == of))
    }

    /// Whether some effect gives a type to an entity.
    pub(crate) fn is_gained(&self, of: TypeId) -> bool {
        let below_family = |it: &TypeId| self.family(*it) != *it;
        self.gained_types
            .iter()
            .flat_map(|&it| self.lineage(it))
            .filter(below_family)
            .any(|it| it == of)
    }

    /// Whether one entity could have both types.
    pub(crate) fn may_overlap(&self, a: TypeId, b: TypeId) -> bool {
        a == TypeId::THING || b == TypeId::THING || self.family(a) == self.family(b)
    }
}

pub(in crate::rules) fn compile_all<'a>(
    cx: &mut Context,
    elements: impl Iterator<Item = &'a Element>,
) {
    cx.rules.add_built_in_types();
    let mut declared = Vec::new();
    for element in elements {
        cx.expect(element, &schema::model::TYPE);
        let Some(name) = cx.new_name(element, |rules, name| rules.types.find(name)) else {
            continue;
        };
        let parent = Some(TypeId::CHARACTER);
        declared.push((cx.rules.types.push(&name, Type { parent }), element));
    }
    for (id, element) in declared {
        if cx.problems.is_full() {
            return;
        }
        let Some(name) = cx.problems.keep(element.required("is")) else { continue };
        let parent = cx.type_named(name);
        if cx.rules.lineage(parent).any(|above| above == id) {
            cx.problems.add(name.at(), format!("`{name}` would be a kind of itself"));
        } else if [TypeId::THING, TypeId::WORLD].contains(&parent) {
            cx.problems.add(name.at(), "a type is a kind of `character`, `place` or `object`");
        } else {
            cx.rules.types[id].parent = Some(parent);
        }
    }
}
