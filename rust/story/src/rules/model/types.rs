//! The kinds of thing that exist.

use crate::rules::compile::Compiler;
use crate::rules::{Rules, TypeId};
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

    /// Whether one entity could have both types.
    pub(crate) fn may_overlap(&self, a: TypeId, b: TypeId) -> bool {
        a == TypeId::THING || b == TypeId::THING || self.family(a) == self.family(b)
    }
}

impl Compiler {
    pub(in crate::rules) fn types<'a>(&mut self, elements: impl Iterator<Item = &'a Element>) {
        self.rules.add_built_in_types();
        let mut declared = Vec::new();
        for element in elements {
            element.expect("name is", "", &mut self.problems);
            let Some(name) = self.new_name(element, |rules, name| rules.types.find(name)) else {
                continue;
            };
            let parent = Some(TypeId::CHARACTER);
            declared.push((self.rules.types.push(&name, Type { parent }), element));
        }
        for (id, element) in declared {
            if self.problems.is_full() {
                return;
            }
            let Some(name) = self.problems.keep(element.required("is")) else { continue };
            let parent = self.type_named(name);
            if self.rules.lineage(parent).any(|above| above == id) {
                self.problems.add(name.at(), format!("`{name}` would be a kind of itself"));
            } else if [TypeId::THING, TypeId::WORLD].contains(&parent) {
                self.problems
                    .add(name.at(), "a type is a kind of `character`, `place` or `object`");
            } else {
                self.rules.types[id].parent = Some(parent);
            }
        }
    }
}
