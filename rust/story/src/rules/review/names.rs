//! Names that an editor offers, and that no table holds.

use crate::rules::{Role, Rules};

impl Rules {
    /// The name of each `<define>`.
    pub fn definition_names(&self) -> impl Iterator<Item = &str> {
        self.defines.names()
    }

    /// Each action, goal and task: its element, its name, and the names of its roles.
    pub fn role_names(&self) -> impl Iterator<Item = (&str, &str, Vec<&str>)> {
        fn names(roles: &[Role]) -> Vec<&str> {
            roles.iter().map(|role| role.name.as_str()).collect()
        }
        let actions =
            self.actions.iter().map(|(id, it)| ("action", self.actions.name(id), names(&it.roles)));
        let goals =
            self.goals.iter().map(|(id, it)| ("goal", self.goals.name(id), names(&it.roles)));
        let tasks =
            self.tasks.iter().map(|(id, it)| ("task", self.tasks.name(id), names(&it.roles)));
        actions.chain(goals).chain(tasks)
    }
}
