//! The names that one rule's expressions may use.

use super::knowledge::Reading;
use super::parser::{Parser, Typed};
use super::{Assignment, Expr, Kind};
use crate::rules::{Rules, TypeId};
use crate::source::{Problem, Text, folded};

#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
    pub(super) names: Vec<(String, Typed)>,
    pub slots: usize,
    /// How many things the rule's effects create.
    pub(super) creations: usize,
    /// The accounts that a condition is being read for, each with what it has read so far.
    pub(super) accounts: Vec<(String, Vec<Reading>)>,
    /// What `now(...)` has frozen, where it is allowed. Each takes the next slot.
    pub frozen: Option<Vec<Typed>>,
}

impl Scope {
    /// A scope whose first slots are characters.
    pub fn of(characters: &[&str]) -> Self {
        let mut scope = Self::default();
        for name in characters {
            scope.add_slot(name, Kind::Entity(TypeId::CHARACTER));
        }
        scope
    }

    pub fn add_slot(&mut self, name: &str, kind: Kind) -> usize {
        self.add_name(name, Expr::Slot(self.slots), kind);
        self.slots += 1;
        self.slots - 1
    }

    pub fn add_name(&mut self, name: &str, expr: Expr, kind: Kind) {
        self.names.push((folded(name), (expr, kind)));
    }

    pub fn find(&self, name: &str) -> Option<&Typed> {
        let name = folded(name);
        self.names.iter().find(|(known, _)| *known == name).map(|(_, typed)| typed)
    }

    /// Compiles an expression of any kind.
    pub fn any(&mut self, rules: &Rules, text: &Text) -> Result<Typed, Problem> {
        Parser::new(rules, self, text)?.whole(None)
    }

    pub fn expr(&mut self, rules: &Rules, text: &Text, kind: Kind) -> Result<Expr, Problem> {
        Parser::new(rules, self, text)?.whole(Some(kind)).map(|(expr, _)| expr)
    }

    pub fn effects(&mut self, rules: &Rules, text: &Text) -> Result<Vec<Assignment>, Problem> {
        Parser::new(rules, self, text)?.assignments()
    }
}
