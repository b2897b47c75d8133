//! Turns rule resources into the declarations that the loader checks.

use godot::builtin::{AnyArray, AnyDictionary};
use godot::classes::ClassDb;
use godot::prelude::*;
use wagtongue_story::{Declaration, Problem, Text};

/// Each class, its element, and those of its properties that are children and not attributes.
const CLASSES: [(&str, &str, &str); 9] = [
    ("NpcAction", "action", "gate needs consent does cost label says"),
    ("NpcGoal", "goal", "when wants label"),
    ("NpcPattern", "pattern", "when"),
    ("NpcReaction", "reaction", "when does"),
    ("NpcRole", "role", ""),
    ("NpcTask", "task", "done"),
    ("NpcMethod", "method", "when while label"),
    ("NpcSubtask", "do", ""),
    // Its `kind` names the element.
    ("NpcProperty", "", ""),
];

/// Properties whose own names are keywords.
const RENAMED: [(&str, &str); 4] =
    [("for_role", "for"), ("of_type", "type"), ("only_where", "where"), ("only_while", "while")];

/// Deeper than rules can nest, so that a resource that holds itself does no harm.
const MOST_DEPTH: usize = 6;

/// A list of rule resources, written out.
#[derive(Default)]
pub struct Transcript {
    pub declarations: Vec<Declaration>,
    /// Each origin that a message may name, with its resource and property.
    origins: Vec<(String, Gd<Resource>, String)>,
}

impl Transcript {
    pub fn of(rules: &AnyArray) -> Self {
        let mut transcript = Self::default();
        transcript.declarations = transcript.list(rules, "rules", 0);
        transcript
    }

    /// The element that a resource stands for, if it is a rule.
    pub fn element_of(rule: &Gd<Resource>) -> Option<String> {
        let (_, element, _) = CLASSES.iter().find(|(class, ..)| rule.get_class() == *class)?;
        Some(if element.is_empty() { rule.get("kind").to_string() } else { (*element).to_owned() })
    }

    pub fn holds(&self, rule: &Gd<Resource>) -> bool {
        self.origins.iter().any(|(_, other, _)| other == rule)
    }

    pub(super) fn resources(&self) -> impl Iterator<Item = InstanceId> {
        self.origins.iter().map(|(_, rule, _)| rule.instance_id())
    }

    /// The property of a resource that a problem lies in. It is empty for the resource as a whole.
    pub fn blame(&self, problem: &Problem, rule: &Gd<Resource>) -> Option<&str> {
        let mut own = self.origins.iter().filter(|(_, other, _)| other == rule);
        own.find(|(origin, ..)| **origin == *problem.at.file).map(|(.., property)| &property[..])
    }

    /// An empty slot is still being filled.
    fn list(&mut self, rules: &AnyArray, path: &str, depth: usize) -> Vec<Declaration> {
        let filled = rules.iter_shared().enumerate().filter(|(_, item)| item.booleanize());
        let declare = |(index, item): (usize, Variant)| {
            let path = format!("{path}[{index}]");
            let rule = item.try_to::<Gd<Resource>>().ok().filter(|_| depth < MOST_DEPTH);
            // The loader reports anything else as an unknown element.
            let what = rule.as_ref().map_or(item.to_string(), |it| it.get_class().to_string());
            let stranger =
                || Declaration { kind: Text::given(&what, &path), ..Declaration::default() };
            rule.and_then(|rule| self.rule(&rule, &path, depth)).unwrap_or_else(stranger)
        };
        filled.map(declare).collect()
    }

    fn rule(&mut self, rule: &Gd<Resource>, path: &str, depth: usize) -> Option<Declaration> {
        let (class, _, children) = CLASSES.iter().find(|(class, ..)| rule.get_class() == *class)?;
        let kind = Text::given(&Self::element_of(rule)?, &self.origin(rule, path, ""));
        let mut declaration = Declaration { kind, ..Declaration::default() };
        for property in
            own_properties(class).filter(|it| (*class, &it[..]) != ("NpcProperty", "kind"))
        {
            let (value, origin) = (rule.get(&property), self.origin(rule, path, &property));
            let text = |words: &str| Text::given(words.trim(), &origin);
            let written = value.to_string();
            let name =
                RENAMED.iter().find(|(own, _)| *own == property).map_or(&property[..], |it| it.1);
            if let Ok(list) = value.try_to::<AnyArray>() {
                let path = format!("{path}.{property}");
                declaration.children.extend(self.list(&list, &path, depth + 1));
            } else if let Ok(pairs) = value.try_to::<AnyDictionary>() {
                let pair = |(key, value): (Variant, Variant)| {
                    (text(&key.to_string()), text(&value.to_string()))
                };
                declaration.attributes.extend(pairs.iter_shared().map(pair));
            } else if !value.booleanize() || written.trim().is_empty() {
                continue;
            } else if children.split(' ').any(|child| child == name) {
                let (kind, text) = (text(name), text(&written));
                declaration.children.push(Declaration { kind, text, ..Declaration::default() });
            } else {
                declaration.attributes.push((text(name), text(&written)));
            }
        }
        Some(declaration)
    }

    /// Such as `rules[0].does (NpcAction dance)`, or with the path of a resource's own file.
    fn origin(&mut self, rule: &Gd<Resource>, path: &str, property: &str) -> String {
        let name = rule.get("name").try_to::<String>().unwrap_or_default();
        let label = if rule.is_built_in() {
            format!("{} {name}", rule.get_class())
        } else {
            rule.get_path().to_string()
        };
        let dot = if property.is_empty() { "" } else { "." };
        let origin = format!("{path}{dot}{property} ({})", label.trim());
        self.origins.push((origin.clone(), rule.clone(), property.to_owned()));
        origin
    }
}

pub(super) fn own_properties(class: &str) -> impl Iterator<Item = String> + use<> {
    let list = ClassDb::singleton().class_get_property_list_ex(class).no_inheritance(true).done();
    let names: Vec<_> = list.iter_shared().filter_map(|it| it.get("name")).collect();
    names.into_iter().map(|name| name.to_string())
}
