//! What gdext allows only through a wrapper: arguments that default to `null` or `{}`, and a
//! property that takes typed collections as well as untyped ones.

use godot::builtin::{AnyArray, AnyDictionary};
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::meta::{GodotConvert, GodotImmutable};
use godot::prelude::*;
use godot::register::property::{Export, SimpleVar};

macro_rules! wrap {
    ($wrapper:ident, $inner:ty) => {
        impl GodotConvert for $wrapper {
            type Via = $inner;

            fn godot_shape() -> GodotShape {
                <$inner>::godot_shape()
            }
        }

        impl ToGodot for $wrapper {
            type Pass = ByValue;

            fn to_godot(&self) -> $inner {
                self.0.clone()
            }
        }

        impl FromGodot for $wrapper {
            fn try_from_godot(via: $inner) -> Result<Self, ConvertError> {
                Ok(Self(via))
            }
        }
    };
}

/// An id, a node, or anything else that may be `null`.
#[derive(Clone, Debug, Default)]
pub struct Someone(pub Variant);

wrap!(Someone, Variant);

// SAFETY: the only default in use is nil, which has no state to share.
unsafe impl GodotImmutable for Someone {}

/// A dictionary, typed or not, from role names to ids or nodes.
#[derive(Clone, Debug)]
pub struct Roles(pub AnyDictionary);

wrap!(Roles, AnyDictionary);

impl Default for Roles {
    fn default() -> Self {
        Self(VarDictionary::new().upcast_any_dictionary())
    }
}

// SAFETY: the only default in use is an empty dictionary, which is made read-only.
unsafe impl GodotImmutable for Roles {
    fn into_runtime_immutable(self) -> Self {
        Self(self.0.into_read_only())
    }
}

/// A dictionary, typed or not, from names to values.
#[derive(Clone, Debug)]
pub struct Facts(pub AnyDictionary);

wrap!(Facts, AnyDictionary);

impl Default for Facts {
    fn default() -> Self {
        Self(VarDictionary::new().upcast_any_dictionary())
    }
}

impl Facts {
    /// A copy for a script to read, since an edit in place would reach nothing.
    pub fn read_only(&self) -> Self {
        Self(self.0.duplicate_shallow().into_read_only())
    }

    /// A node's copy is given what the original's getter gave.
    pub fn writable(self) -> Self {
        if self.0.is_read_only() { Self(self.0.duplicate_shallow()) } else { self }
    }
}

impl SimpleVar for Facts {}

impl Export for Facts {}

/// An array, typed or not, of rule resources.
#[derive(Clone, Debug)]
pub struct RuleList(pub AnyArray);

wrap!(RuleList, AnyArray);

impl Default for RuleList {
    fn default() -> Self {
        Self(VarArray::new().upcast_any_array())
    }
}

impl RuleList {
    pub fn read_only(&self) -> Self {
        let copy = self.0.duplicate_shallow();
        // gdext offers this only for an array whose type it knows.
        copy.to_variant().call("make_read_only", &[]);
        Self(copy)
    }

    pub fn writable(self) -> Self {
        if self.0.is_read_only() { Self(self.0.duplicate_shallow()) } else { self }
    }
}

impl SimpleVar for RuleList {}

impl Export for RuleList {}
