//! The names that an editor offers.

use crate::rules::{Directory, EventKind, Group, Kind, Property, Role, Rules, Shape, TypeId};
use crate::schema::{List, StartingValue, Vocabulary};
use crate::source::built_in_storyworlds;

const FAMILIES: [(&str, TypeId); 3] =
    [("character", TypeId::CHARACTER), ("place", TypeId::PLACE), ("object", TypeId::OBJECT)];

impl Rules {
    /// The names in one of the schema's lists.
    pub fn names_in(&self, list: List) -> Vec<&str> {
        let properties = |is_wanted: fn(&Property) -> bool| {
            let wanted = self.properties.iter().filter(|(_, row)| is_wanted(row));
            wanted.map(|(id, _)| self.properties.name(id)).collect()
        };
        let types = |family| {
            let wanted = self.types.iter().filter(|(of, _)| self.family(*of) == family);
            wanted.map(|(of, _)| self.types.name(of)).collect()
        };
        match list {
            List::Actions => {
                let written = self.actions.iter().filter(|(id, _)| !id.is_built_in());
                written.map(|(id, _)| self.actions.name(id)).collect()
            }
            List::Goals => self.goals.names().collect(),
            List::Tasks => self.tasks.names().collect(),
            List::News => self.news.names().collect(),
            List::Types => self.types.names().collect(),
            List::CharacterTypes => types(TypeId::CHARACTER),
            List::PlaceTypes => types(TypeId::PLACE),
            List::ObjectTypes => types(TypeId::OBJECT),
            List::Stereotypes => self.stereotypes.names().collect(),
            List::Characters => self.ids(TypeId::CHARACTER),
            List::Places => self.ids(TypeId::PLACE),
            List::Objects => self.ids(TypeId::OBJECT),
            List::Events => EventKind::names().map(|name| name as &str).collect(),
            List::Storyworlds => built_in_storyworlds().map(|name| name as &str).collect(),
            List::Properties => properties(|row| row.shape != Shape::Relation),
            List::Relations => properties(|row| row.shape == Shape::Relation),
            List::Goods => properties(|row| row.group == Group::Good),
            List::Links => properties(|row| matches!(row.kind, Kind::Entity(_))),
        }
    }

    /// What an XML editor should offer in this storyworld.
    pub fn vocabulary(&self) -> Vocabulary {
        let owned = |names: Vec<&str>| names.into_iter().map(str::to_owned).collect::<Vec<_>>();
        let lists = List::ALL.iter().map(|&list| (list, owned(self.names_in(list)))).collect();
        let mut values = Vec::new();
        for (id, row) in self.properties.iter() {
            if row.shape == Shape::Relation || !self.has_plain_name(id) {
                continue;
            }
            let suggestions = match row.kind {
                Kind::Flag => owned(vec!["true", "false"]),
                Kind::Entity(of) => owned(self.ids(of)),
                Kind::Number | Kind::Words(_) => row.choices.clone(),
            };
            let owners = FAMILIES.iter().filter(|(_, family)| self.may_overlap(row.owner, *family));
            let looks = (row.group == Group::Gene).then_some("gene");
            values.extend(owners.map(|(name, _)| *name).chain(looks).map(|among| StartingValue {
                name: self.properties.name(id).to_owned(),
                among,
                help: format!("Its starting {}.", row.noun),
                suggestions: suggestions.clone(),
            }));
        }
        Vocabulary { lists, values }
    }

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
