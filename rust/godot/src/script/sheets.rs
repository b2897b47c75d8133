//! Starting values from the inspector, in the form that the loader checks.

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use wagtongue_story::{Kind, Rejected, Rules, Setting, Sheet, Text};

use super::{unpacked, values};

/// Fills a sheet, and keeps what was wrong with the values that it was given.
pub struct SheetWriter {
    pub sheet: Sheet,
    pub mistakes: Vec<String>,
    origin: String,
}

impl SheetWriter {
    /// The loader's messages will name `origin`.
    pub fn new(origin: &str) -> Self {
        Self { sheet: Sheet::default(), mistakes: Vec::new(), origin: origin.to_owned() }
    }

    /// A field's text, unless it is blank.
    pub fn text(&self, field: &GString) -> Option<Text> {
        (!field.is_empty()).then(|| Text::given(&field.to_string(), &self.origin))
    }

    /// A field's names, unless there are none. A row that is blank is still being typed.
    pub fn list(&self, field: &PackedStringArray) -> Option<Vec<Text>> {
        let names = unpacked(field).into_iter().filter(|name| !name.is_empty());
        let names: Vec<_> = names.map(|name| Text::given(&name, &self.origin)).collect();
        (!names.is_empty()).then_some(names)
    }

    /// Enters a value or, for a relation, a dictionary from id to value.
    pub fn enter(&mut self, name: &str, value: &Variant) {
        let entered = match value.try_to::<AnyDictionary>() {
            Ok(relations) => relations.iter_shared().try_for_each(|(other, value)| {
                self.add(name, Some(&values::text(&other)?), &value)
            }),
            Err(_) => self.add(name, None, value),
        };
        self.mistakes.extend(entered.err().map(|why| format!("{}: `{name}`: {why}", self.origin)));
    }

    fn add(&mut self, name: &str, toward: Option<&str>, value: &Variant) -> Result<(), Rejected> {
        let text = |words: &str| Text::given(words.trim(), &self.origin);
        let value = text(&values::written(value)?);
        let (name, toward) = (text(name), toward.map(text));
        self.sheet.settings.push(Setting { name, toward, value, is_exact: false });
        Ok(())
    }
}

/// Scripts write `""` for a link that leads nowhere, where a file writes `nobody`.
pub fn spell_out_nobody(sheet: &mut Sheet, rules: &Rules) {
    for Setting { name, value, .. } in &mut sheet.settings {
        let kind = rules.properties.find(name).map(|id| rules.properties[id].kind);
        if value.is_empty() && matches!(kind, Some(Kind::Entity(_))) {
            *value = Text::new("nobody", value.at());
        }
    }
}
