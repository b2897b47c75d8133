//! The starting values of one character, place or object.

use super::files::open;
use super::xml::Parsed;
use super::{Element, Files, Position, Problem, Problems, Text, folded, same_name, unknown};
use crate::schema::model::{ACTION_LIST, CHARACTER_FILE, GOAL_LIST, NAMED_VALUE, STARTING_VALUE};
use crate::schema::{Part, TEXT_ONLY};

/// The sections of a character file that hold plain values. Any value may stand in any of them.
const VALUE_SECTIONS: [&str; 6] =
    ["PERSONALITY", "ATTRIBUTES", "ITEMS", "LOCATION", "RELATIONSHIPS", "LOOKS"];

/// The names that mean something of their own where a sheet could have a property's.
const KEYWORDS: [&str; 7] = ["name", "stereotype", "type", "types", "goals", "actions", "planner"];

/// Starting values as written: in a storyworld, a character file, the inspector or `--set`.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// The name that stories use.
    pub name: Option<Text>,
    /// The stereotype that the other values are laid over.
    pub stereotype: Option<Text>,
    /// Types, in addition to the stereotype's.
    pub types: Vec<Text>,
    /// Values of properties and relations. A later one wins.
    pub settings: Vec<Setting>,
    /// The character's own goals, instead of those of its types.
    pub goals: Option<Vec<Text>>,
    /// The character's own actions, instead of those of its types.
    pub actions: Option<Vec<Text>>,
    /// What was wrong in its file, but did not keep it from being read.
    pub warnings: Vec<Problem>,
}

/// One starting value.
#[derive(Clone, Debug)]
pub struct Setting {
    /// A property or relation.
    pub name: Text,
    /// For a relation, the id of the one whom it is toward.
    pub toward: Option<Text>,
    /// The value.
    pub value: Text,
    /// Whether it is written `<PROPERTY name="...">`, so that its name can mean nothing else.
    pub is_exact: bool,
}

impl Setting {
    /// Whether it chooses a planner, for all goals or `toward` one.
    pub(crate) fn is_planner(&self) -> bool {
        !self.is_exact && same_name(&self.name, "planner")
    }
}

impl Sheet {
    /// Whether a property of this name has to be written `<PROPERTY name="...">`.
    pub(crate) fn is_keyword(name: &str) -> bool {
        KEYWORDS.iter().any(|keyword| same_name(keyword, name))
    }

    /// Reads a character file.
    pub fn read(path: &str, files: &dyn Files) -> Result<Self, Problems> {
        let Parsed { root, warnings } = open(path, Position::named(path), files)?;
        Ok(Self { warnings, ..Self::from_file(&root)? })
    }

    /// Lays another sheet over this one. Where both speak, the other wins.
    pub fn overlay(&mut self, over: Self) {
        self.name = over.name.or(self.name.take());
        self.stereotype = over.stereotype.or(self.stereotype.take());
        self.goals = over.goals.or(self.goals.take());
        self.actions = over.actions.or(self.actions.take());
        self.types.extend(over.types);
        self.settings.extend(over.settings);
    }

    /// Gives a value to `PROPERTY` or `RELATION.OTHER`. Errors will name `origin`.
    pub fn set(&mut self, name: &str, value: &str, origin: &str) {
        let text = |words: &str| Text::given(words.trim(), origin);
        let (name, toward) = name.split_once('.').map_or((name, None), |(a, b)| (a, Some(text(b))));
        // A later value wins here, so giving one twice is no mistake.
        self.enter(&text(name), toward.as_ref(), &text(value), &mut Problems::default());
    }

    pub(super) fn from_file(root: &Element) -> Result<Self, Problems> {
        if !root.is("agent") && !root.is("character") {
            let message = format!("a character file starts with <AGENT>, not <{}>", root.name);
            return Err(Problem::new(root.at(), message).into());
        }
        let mut problems = Problems::default();
        let sheet = Self::from_element(root, &CHARACTER_FILE, &mut problems);
        problems.or(sheet)
    }

    /// Reads attributes and children alike, passing over the element's own attributes.
    pub(crate) fn from_element(element: &Element, part: &Part, problems: &mut Problems) -> Self {
        let mut sheet = Self::default();
        element.expect_no_text(problems);
        for (name, value) in &element.attributes {
            if !part.attributes().any(|own| !own.is_starting_value && same_name(own.name, name)) {
                sheet.enter(name, None, value, problems);
            }
        }
        for child in &element.children {
            if child.is("goals") || child.is("actions") {
                sheet.enter_list(child, problems);
            } else if VALUE_SECTIONS.iter().any(|section| child.is(section)) {
                sheet.enter_section(child, problems);
            } else if child.children.is_empty() {
                sheet.enter_element(child, problems);
            } else {
                let sections = VALUE_SECTIONS.into_iter().chain(["GOALS", "ACTIONS"]);
                problems.add(child.at(), unknown("section", &child.name, sections));
            }
        }
        sheet
    }

    fn enter_section(&mut self, section: &Element, problems: &mut Problems) {
        section.expect_no_text(problems);
        for (name, value) in &section.attributes {
            self.enter(name, None, value, problems);
        }
        for entry in &section.children {
            self.enter_element(entry, problems);
        }
    }

    fn enter_element(&mut self, entry: &Element, problems: &mut Problems) {
        let exact = entry.attribute("name").filter(|_| entry.is("property"));
        entry.expect(if exact.is_some() { &NAMED_VALUE } else { &STARTING_VALUE }, &[], problems);
        let Some(name) = exact else {
            return self.enter(&entry.name, entry.attribute("with"), &entry.text, problems);
        };
        let (toward, value) = (entry.attribute("with").cloned(), entry.text.clone());
        if self.add(Setting { name: name.clone(), toward, value, is_exact: true }) {
            problems.add(name.at(), given_twice(name));
        }
    }

    fn enter_list(&mut self, list: &Element, problems: &mut Problems) {
        list.expect(if list.is("goals") { &GOAL_LIST } else { &ACTION_LIST }, &[], problems);
        let mut names = list.text.items();
        for entry in &list.children {
            entry.expect(&TEXT_ONLY, &[], problems);
            names.push(entry.text.clone());
        }
        let own = if list.is("goals") { &mut self.goals } else { &mut self.actions };
        own.get_or_insert_default().extend(names);
    }

    fn enter(&mut self, name: &Text, toward: Option<&Text>, value: &Text, problems: &mut Problems) {
        let is = |word: &str| same_name(name, word);
        let repeated = if is("name") {
            self.name.replace(value.clone()).is_some()
        } else if is("stereotype") {
            self.stereotype.replace(value.clone()).is_some()
        } else if is("goals") {
            self.goals.replace(value.items()).is_some()
        } else if is("actions") {
            self.actions.replace(value.items()).is_some()
        } else if is("type") || is("types") {
            self.types.extend(value.items());
            false
        } else {
            let (name, toward, value) = (name.clone(), toward.cloned(), value.clone());
            self.add(Setting { name, toward, value, is_exact: false })
        };
        if repeated {
            problems.add(name.at(), given_twice(name));
        }
    }

    /// Says whether it had been given before.
    fn add(&mut self, new: Setting) -> bool {
        let is_same = |old: &Setting| {
            let is_named_alike = match old.is_exact || new.is_exact {
                true => folded(&old.name) == folded(&new.name),
                false => same_name(&old.name, &new.name),
            };
            is_named_alike
                && old.is_planner() == new.is_planner()
                && old.toward.as_deref() == new.toward.as_deref()
        };
        let is_repeated = self.settings.iter().any(is_same);
        self.settings.push(new);
        is_repeated
    }
}

fn given_twice(name: &str) -> String {
    format!("`{name}` is given twice; keep one")
}
