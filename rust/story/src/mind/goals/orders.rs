//! Direct orders from the game. A character carries them out in turn, before all its own goals.

use serde::{Deserialize, Serialize};

use crate::mind::{Intention, Mind};
use crate::rules::Value;
use crate::world::BoundAction;

/// One action that a character has been told to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    /// Its number, which no other order has.
    pub number: u64,
    /// What to do.
    pub bound_action: BoundAction,
}

impl Order {
    pub(super) fn intention(&self) -> Intention {
        Intention::new(None, [self.bound_action.clone()], Value::MAX)
    }
}

impl Intention {
    /// Whether it carries out the first of the character's orders.
    pub fn is_order(&self) -> bool {
        self.bound_goal.is_none() && self.priority == Value::MAX
    }
}

impl Mind {
    /// The orders that it has yet to carry out, beginning with the one in hand.
    pub fn orders(&self) -> &[Order] {
        &self.orders
    }

    pub(crate) fn is_obeying(&self) -> bool {
        self.intention.as_ref().is_some_and(Intention::is_order)
    }

    pub(crate) fn add_order(&mut self, order: Order) {
        self.orders.push(order);
    }

    pub(crate) fn take_order(&mut self, position: usize) -> Option<Order> {
        (position < self.orders.len()).then(|| self.orders.remove(position))
    }
}
