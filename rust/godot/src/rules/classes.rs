//! `NpcAction`, `NpcGoal` and the other rule resources. `build.rs` writes them from the schema.

use godot::prelude::*;

use super::in_force::report_change;
use crate::script::{Facts, RuleList};

macro_rules! report_changes_to {
    ($class:ident) => {
        #[godot_api]
        impl IResource for $class {
            #[func(gd_self)]
            fn on_set(this: Gd<Self>, property: StringName, value: Variant) -> bool {
                report_change(&this.upcast(), &property, &value);
                false
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/rule_classes.rs"));
