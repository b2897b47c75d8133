//! Writes starting values into a character file, and leaves the rest of it as it is.

use crate::rules::{Group, PropertyId, Rules, Shape};
use crate::source::{Edit, Element, Markup, Problem, Setting, Sheet, Text, folded, same_name};

impl Rules {
    /// Makes a file say what a sheet does. A value that it has is changed where it stands.
    pub fn write_sheet(&self, sheet: &Sheet, file: &mut Markup) -> Result<(), Problem> {
        for (name, value) in [("NAME", &sheet.name), ("STEREOTYPE", &sheet.stereotype)] {
            let write = |value: &Text| self.write_value(file, name, None, None, value);
            value.iter().try_for_each(write)?;
        }
        for name in &sheet.types {
            let lists =
                values_of(file.root(), |it| same_name(it, "type") || same_name(it, "types"));
            if !lists.iter().any(|list| list.split(',').any(|it| folded(it.trim()) == folded(name)))
            {
                let added = file.edit("", Edit::Add("<TYPE/>"))?;
                file.edit(&added, Edit::Text(name))?;
            }
        }
        for setting @ Setting { name, toward, value, .. } in &sheet.settings {
            let property = self.property_spelt(name).filter(|_| !setting.is_planner());
            self.write_value(file, name, property, toward.as_deref(), value)?;
        }
        for (list, item, names) in
            [("GOALS", "GOAL", &sheet.goals), ("ACTIONS", "ACTION", &sheet.actions)]
        {
            names.iter().try_for_each(|names| write_list(file, list, item, names))?;
        }
        Ok(())
    }

    fn write_value(
        &self,
        file: &mut Markup,
        name: &str,
        property: Option<PropertyId>,
        toward: Option<&str>,
        value: &str,
    ) -> Result<(), Problem> {
        let is_it = |written: &str| match property {
            Some(_) => property == self.property_spelt(written) && !Sheet::is_keyword(written),
            None => same_name(written, name),
        };
        let holds_it = |tag: &Element| match tag.attribute("name").filter(|_| tag.is("property")) {
            Some(exact) => property.is_some() && property == self.property_spelt(exact),
            None => is_it(&tag.name),
        };
        let is_toward =
            |tag: &Element| tag.attribute("with").map(|it| folded(it)) == toward.map(folded);
        let root = file.root().clone();
        for holder in
            [&root].into_iter().chain(root.children.iter().filter(|it| !it.is("property")))
        {
            if let Some((old, _)) =
                holder.attributes.iter().find(|(name, _)| toward.is_none() && is_it(name))
            {
                return file.edit(holder.address(), Edit::Attribute(old, value)).map(drop);
            }
            if let Some(old) = holder.children.iter().find(|it| holds_it(it) && is_toward(it)) {
                return file.edit(old.address(), Edit::Text(value)).map(drop);
            }
        }
        let holder = property.map_or(Ok(String::new()), |it| section(file, self.section_of(it)))?;
        let element = match property {
            Some(id) if self.properties.find(name).is_some() && !self.has_plain_name(id) => {
                format!("<PROPERTY name=\"{name}\"/>")
            }
            _ => format!("<{}/>", name.to_ascii_uppercase()),
        };
        let added = file.edit(&holder, Edit::Add(&element))?;
        file.edit(&added, Edit::Attribute("with", toward.unwrap_or_default()))?;
        file.edit(&added, Edit::Text(value)).map(drop)
    }

    fn section_of(&self, property: PropertyId) -> &'static str {
        match (&self.properties[property].shape, self.properties[property].group) {
            _ if [PropertyId::PLACE, PropertyId::HOME].contains(&property) => "LOCATION",
            (Shape::Relation, _) => "RELATIONSHIPS",
            (_, Group::Trait) => "PERSONALITY",
            (_, Group::Good) => "ITEMS",
            (_, Group::Gene) => "LOOKS",
            _ => "ATTRIBUTES",
        }
    }
}

/// What the root's attributes and children of some names hold.
fn values_of(root: &Element, is_wanted: impl Fn(&str) -> bool) -> Vec<&str> {
    let attributes =
        root.attributes.iter().filter(|(name, _)| is_wanted(name)).map(|(_, value)| &value[..]);
    attributes
        .chain(root.children.iter().filter(|it| is_wanted(&it.name)).map(|it| &it.text[..]))
        .collect()
}

/// The address of a section, which is added if need be.
fn section(file: &mut Markup, name: &str) -> Result<String, Problem> {
    let old = file.root().all(name).next().map(|tag| tag.address().to_owned());
    old.map_or_else(|| file.edit("", Edit::Add(&format!("<{name}/>"))), Ok)
}

/// A list stays in the form that it has: an attribute, text, or an element for each name.
fn write_list(file: &mut Markup, list: &str, item: &str, names: &[Text]) -> Result<(), Problem> {
    let joined = names.iter().map(|name| &name[..]).collect::<Vec<_>>().join(", ");
    if file.root().attribute(list).is_some() {
        return file.edit("", Edit::Attribute(list, &joined)).map(drop);
    }
    let address = section(file, list)?;
    let old = file.element(&address).cloned().unwrap_or_default();
    let is_named = |tag: &Element| names.iter().any(|name| folded(name) == folded(&tag.text));
    for entry in old.children.iter().rev().filter(|it| !old.text.is_empty() || !is_named(it)) {
        file.edit(entry.address(), Edit::Remove)?;
    }
    if !old.text.is_empty() {
        return file.edit(&address, Edit::Text(&joined)).map(drop);
    }
    for name in
        names.iter().filter(|name| !old.children.iter().any(|it| folded(name) == folded(&it.text)))
    {
        let added = file.edit(&address, Edit::Add(&format!("<{item}/>")))?;
        file.edit(&added, Edit::Text(name))?;
    }
    Ok(())
}
