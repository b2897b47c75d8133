//! A relation's starting values as one list, such as `stock="turnip 3, egg"` or `loves="fruit"`.

use crate::rules::{Kind, Rules, Shape, parse_number};
use crate::source::{Problems, Setting, Text};

impl Rules {
    /// A setting for each entity in a list, or nothing if this is no such list. A type stands for
    /// all that the storyworld declares of it, and a value that is left out is 1 or true.
    pub(super) fn spread_relation(
        &self,
        list: &Setting,
        problems: &mut Problems,
    ) -> Option<Vec<Setting>> {
        let row = &self.properties[self.property_spelt(&list.name)?];
        let is_bare_value = parse_number(&list.value).is_ok()
            || row.kind == Kind::Flag
                && ["true", "false"].contains(&&list.value.to_lowercase()[..]);
        if row.shape != Shape::Relation
            || list.toward.is_some()
            || list.value.is_empty()
            || is_bare_value
        {
            return None;
        }
        let mut settings = Vec::new();
        for item in list.value.items() {
            let space = item
                .rfind(char::is_whitespace)
                .filter(|&at| parse_number(item[at..].trim()).is_ok());
            let (name, value) = match space {
                Some(at) => (item.slice(0..at).trimmed(), item.slice(at..item.len()).trimmed()),
                None => (item.clone(), Text::new("1", item.at())),
            };
            let id = name.replace(' ', "_");
            let others: Vec<_> = match (self.declared.find(&id), self.types.find(&id)) {
                (Some(one), _) => vec![one],
                (_, Some(of)) => {
                    self.declared.iter().filter(|it| it.1.is(of)).map(|it| it.0).collect()
                }
                _ => {
                    problems.add(name.at(), self.unknown_id(&name));
                    continue;
                }
            };
            settings.extend(others.into_iter().map(|other| Setting {
                toward: Some(Text::new(self.declared.name(other), name.at())),
                value: value.clone(),
                ..list.clone()
            }));
        }
        Some(settings)
    }
}
