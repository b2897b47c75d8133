//! A generated character, and the file that describes it.

use quick_xml::escape::escape;

use super::Generator;
use crate::rules::{
    ActionId, Alignment, Group, Kind, Look, PropertyId, Rules, StereotypeId, TypeId, Value,
};
use crate::source::limits::MOST_PARTS_OF_ONE;
use crate::source::same_name;

/// A generated character. Its home and holdings are left to its stereotype, so that it can join
/// any story.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Character {
    /// What stories call it.
    pub name: String,
    /// What it was made from.
    pub stereotype: StereotypeId,
    /// Its types below `character`.
    pub types: Vec<TypeId>,
    /// Its traits, possessions, genes and other values, in the storyworld's order.
    pub facts: Vec<(PropertyId, Value)>,
    /// All its actions, unless they are just those of its types.
    pub actions: Option<Vec<ActionId>>,
}

const SECTIONS: [(&str, Group); 4] = [
    ("PERSONALITY", Group::Trait),
    ("ATTRIBUTES", Group::Other),
    ("ITEMS", Group::Good),
    ("LOOKS", Group::Gene),
];

impl Character {
    /// The actions that it drew from the storyworld's pool.
    pub fn abilities(&self, rules: &Rules) -> Vec<ActionId> {
        let pool = rules.abilities.iter().flat_map(|abilities| &abilities.pool);
        let has = |action: &ActionId| self.actions.iter().flatten().any(|own| own == action);
        pool.map(|(action, _)| *action).filter(has).collect()
    }

    /// The larger share of the abilities that it was given, or nothing if they are even.
    pub fn orientation(&self, rules: &Rules) -> Option<Alignment> {
        let sides = self.actions.iter().flatten().filter_map(|&id| rules.actions[id].alignment);
        let lead: i64 = sides.map(|side| if side == Alignment::Good { 1 } else { -1 }).sum();
        (lead != 0).then_some(if lead > 0 { Alignment::Good } else { Alignment::Bad })
    }

    /// The text of its character file.
    pub fn to_xml(&self, rules: &Rules) -> String {
        let mut lines = vec![
            element(1, "NAME", &self.name),
            element(1, "STEREOTYPE", rules.stereotypes.name(self.stereotype)),
        ];
        lines.extend(self.types.iter().map(|&of| element(1, "TYPE", rules.types.name(of))));
        for (section, group) in SECTIONS {
            let facts = self.facts.iter().filter(|(id, _)| rules.properties[*id].group == group);
            let entries = facts.map(|&(id, value)| {
                let text = match &rules.properties[id] {
                    flag if flag.kind == Kind::Flag => (value != 0).to_string(),
                    number => number.spell(value),
                };
                let name = rules.properties.name(id);
                if !rules.has_plain_name(id) {
                    return format!("    <PROPERTY name=\"{name}\">{}</PROPERTY>\n", escape(&text));
                }
                // Only ASCII is sure to come back the same from upper case.
                element(2, &name.to_ascii_uppercase(), &text)
            });
            let entries: String = entries.collect();
            if !entries.is_empty() {
                lines.push(format!("  <{section}>\n{entries}  </{section}>\n"));
            }
        }
        if let Some(actions) = &self.actions {
            let entry = |&action: &ActionId| element(2, "ACTION", rules.actions.name(action));
            let entries: String = if actions.len() <= MOST_PARTS_OF_ONE {
                actions.iter().map(entry).collect()
            } else {
                actions.iter().map(|&id| format!("    {},\n", rules.actions.name(id))).collect()
            };
            lines.push(format!("  <ACTIONS>\n{entries}  </ACTIONS>\n"));
        }
        format!("<AGENT>\n{}</AGENT>\n", lines.concat())
    }
}

impl Generator {
    /// Its picks as `<look>` elements for its stereotype, one a line.
    pub fn picks_to_xml(&self) -> String {
        let rules = &self.rules;
        let attribute = |name: &str, value: &str| format!(" {name}=\"{}\"", escape(value));
        let audience = self.stereotype.map(|id| attribute("for", rules.stereotypes.name(id)));
        let look = |pick: &Look| {
            let (mut head, mut body) = (audience.clone().unwrap_or_default(), String::new());
            for &(id, value) in pick {
                let (name, value) = (rules.properties.name(id), rules.properties[id].spell(value));
                let is_taken = same_name(name, "for") || same_name(name, "replaces");
                if rules.has_plain_name(id) && !is_taken {
                    head += &attribute(name, &value);
                } else {
                    body += &format!("<property name=\"{name}\">{}</property>", escape(&value));
                }
            }
            match body.is_empty() {
                true => format!("<look{head}/>\n"),
                false => format!("<look{head}>{body}</look>\n"),
            }
        };
        self.picks.iter().map(look).collect()
    }
}

fn element(depth: usize, name: &str, text: &str) -> String {
    format!("{}<{name}>{}</{name}>\n", "  ".repeat(depth), escape(text))
}
