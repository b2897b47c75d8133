//! The part of an action that works on a packed state, without unpacking it.

use super::packing::{Packing, Pattern};
use crate::Condition;
use crate::problem::{Action, Change};

/// An action's tests for one value and its assignments.
#[derive(Default)]
pub struct PackedAction {
    pub needs: Pattern,
    pub gives: Pattern,
    /// Whether the action has conditions beyond `needs`.
    pub needs_more: bool,
    /// Whether it has changes beyond `gives`.
    pub gives_more: bool,
}

impl PackedAction {
    pub fn new(action: Action, packing: &Packing) -> Self {
        let mut packed = Self::default();
        for condition in action.conditions {
            packed.needs_more |= !match *condition {
                Condition::Within(var, low, high) if low == high => {
                    packing.extend(&mut packed.needs, var.index(), low)
                }
                _ => false,
            };
        }
        for (var, change) in action.changes {
            packed.gives_more |= !match *change {
                Change::Assign(value) => packing.extend(&mut packed.gives, var.index(), value),
                _ => false,
            };
        }
        packed
    }
}
