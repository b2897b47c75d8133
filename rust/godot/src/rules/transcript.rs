//! Turns rule resources into the declarations that the loader checks.

use std::sync::LazyLock;

use godot::builtin::{AnyArray, AnyDictionary};
use godot::prelude::*;
use wagtongue_story::{Element, Problem, Problems, Text};

use super::fields::{CLASSES, Class, Content, Field};
use super::wording;

/// Deeper than rules can nest, so that a resource that holds itself does no harm.
const MOST_DEPTH: usize = 6;

/// A list of rule resources, written out.
#[derive(Default)]
pub struct Transcript {
    pub declarations: Vec<Element>,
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
        let first = fields_of(rule).first()?;
        Some(match first.content {
            Content::Kind => rule.get(&first.property).to_string(),
            _ => CLASSES[class_of(rule)?].elements()[0].name.to_owned(),
        })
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

    /// The resource that a problem lies in, with the same property.
    pub fn culprit(&self, problem: &Problem) -> Option<(&Gd<Resource>, &str)> {
        let found = self.origins.iter().find(|(origin, ..)| **origin == *problem.at.file);
        found.map(|(_, rule, property)| (rule, &property[..]))
    }

    /// Has a problem in a resource speak of its fields, where the loader spoke of XML.
    pub fn reword(&self, mut problem: Problem) -> Problem {
        if let Some((rule, _)) = self.culprit(&problem) {
            problem.message = wording::in_fields(&problem.message, fields_of(rule));
        }
        problem
    }

    pub fn reworded(&self, problems: Problems) -> Problems {
        Problems(problems.0.into_iter().map(|problem| self.reword(problem)).collect())
    }

    /// An empty slot is still being filled.
    fn list(&mut self, rules: &AnyArray, path: &str, depth: usize) -> Vec<Element> {
        let filled = rules.iter_shared().enumerate().filter(|(_, item)| item.booleanize());
        let declare = |(index, item): (usize, Variant)| {
            let path = format!("{path}[{index}]");
            let rule = item.try_to::<Gd<Resource>>().ok().filter(|_| depth < MOST_DEPTH);
            // The loader reports anything else as an unknown element.
            let what = rule.as_ref().map_or(item.to_string(), |it| it.get_class().to_string());
            let stranger = || Element::new(Text::given(&what, &path));
            rule.and_then(|rule| self.rule(&rule, &path, depth)).unwrap_or_else(stranger)
        };
        filled.map(declare).collect()
    }

    fn rule(&mut self, rule: &Gd<Resource>, path: &str, depth: usize) -> Option<Element> {
        let name = Text::given(&Self::element_of(rule)?, &self.origin(rule, path, ""));
        let mut element = Element::new(name);
        for field in fields_of(rule).iter().filter(|field| field.content != Content::Kind) {
            let (value, origin) =
                (rule.get(&field.property), self.origin(rule, path, &field.property));
            let text = |words: &str| Text::given(words.trim(), &origin);
            if let Ok(list) = value.try_to::<AnyArray>() {
                let path = format!("{path}.{}", field.property);
                element.children.extend(self.list(&list, &path, depth + 1));
            } else if let Ok(pairs) = value.try_to::<AnyDictionary>() {
                let pair = |(key, value): (Variant, Variant)| {
                    (text(&key.to_string()), text(&value.to_string()))
                };
                element.attributes.extend(pairs.iter_shared().map(pair));
            } else if value.booleanize() && !value.to_string().trim().is_empty() {
                write(&mut element, field, &value.to_string(), &text);
            }
        }
        Some(element)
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

/// The properties of a resource, or none if it is no rule.
pub fn fields_of(rule: &Gd<Resource>) -> &'static [Field] {
    static FIELDS: LazyLock<Vec<Vec<Field>>> =
        LazyLock::new(|| CLASSES.iter().map(Class::fields).collect());
    class_of(rule).map_or(&[], |class| &FIELDS[class])
}

fn class_of(rule: &Gd<Resource>) -> Option<usize> {
    let name = rule.get_class();
    CLASSES.iter().position(|class| name == class.name)
}

fn write(rule: &mut Element, field: &Field, value: &str, text: &impl Fn(&str) -> Text) {
    let holder = field.within.iter().fold(rule, |parent, name| child(parent, text(name)));
    let name = text(field.part.name);
    if field.content == Content::Lets {
        for written in value.split(';').filter(|it| !it.trim().is_empty()) {
            let (defined, expression) = written.split_once('=').unwrap_or((written, ""));
            let mut one = Element::new(name.clone());
            one.attributes.push((text("name"), text(defined)));
            one.text = text(expression);
            holder.children.push(one);
        }
    } else if field.part.is_attribute() {
        holder.attributes.push((name, text(value)));
    } else {
        child(holder, name).text = text(value);
    }
}

/// The child of a name, which is added if need be.
fn child(parent: &mut Element, name: Text) -> &mut Element {
    let index = parent.children.iter().position(|it| it.is(&name)).unwrap_or_else(|| {
        parent.children.push(Element::new(name));
        parent.children.len() - 1
    });
    &mut parent.children[index]
}
