//! Every `NpcWorld` of the running game.

use godot::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    OutOfTree,
    /// It has been made for a scene that had none, and enters the tree at the end of the frame.
    Coming,
    InTree,
}

struct Entry {
    world: InstanceId,
    presence: Presence,
    /// The rule resources that its story started with.
    rules_in_force: Vec<InstanceId>,
}

/// In the order that they entered the tree.
pub struct Worlds(Vec<Entry>);

impl Worlds {
    pub(super) const fn new() -> Self {
        Self(Vec::new())
    }

    pub fn set_presence(&mut self, world: InstanceId, presence: Presence) {
        let earlier = self.0.extract_if(.., |entry| entry.world == world).next();
        let rules_in_force = earlier.map(|entry| entry.rules_in_force).unwrap_or_default();
        self.0.push(Entry { world, presence, rules_in_force });
    }

    pub fn set_rules_in_force(&mut self, world: InstanceId, rules: Vec<InstanceId>) {
        match self.0.iter_mut().find(|entry| entry.world == world) {
            Some(entry) => entry.rules_in_force = rules,
            None => {
                self.0.push(Entry { world, presence: Presence::OutOfTree, rules_in_force: rules })
            }
        }
    }

    pub fn remove(&mut self, world: InstanceId) {
        self.0.retain(|entry| entry.world != world);
    }

    pub fn in_tree(&self) -> Vec<InstanceId> {
        self.those(|presence| presence == Presence::InTree)
    }

    /// Those that a node may join without naming one.
    pub fn joinable(&self) -> Vec<InstanceId> {
        self.those(|presence| presence != Presence::OutOfTree)
    }

    pub fn has_rule_in_force(&self, rule: InstanceId) -> bool {
        self.0.iter().any(|entry| entry.rules_in_force.contains(&rule))
    }

    fn those(&self, fits: impl Fn(Presence) -> bool) -> Vec<InstanceId> {
        self.0.iter().filter(|entry| fits(entry.presence)).map(|entry| entry.world).collect()
    }
}
