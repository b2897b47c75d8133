//! A name that a built-in storyworld gained after its first release gives way to an author's own.
//! The built-in one is written out as `village_partner`, say, so that both rules hold.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::name::in_word;
use super::text::syntax::expressions_in;
use crate::schema::{self, Holds, List, Part};
use crate::source::{
    Element, Sheet, Text, bare_name, built_in_folder, folded, is_built_in, reserved_names,
};

/// The kind of the names that expressions look up in one list: properties, definitions and ids.
const VALUE: &str = "value";
const ENTITIES: [&str; 4] = ["character", "place", "object", "passage"];
/// These add to or reword what has their name, and so never clash.
const SHARED: [&str; 4] = ["phrases", "line", "form", "ignore"];
/// Attributes of free text that name nothing.
const PROSE: [&str; 4] = ["label", "noun", "singular", "file"];

/// Where a name can be referred to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Realm {
    Expressions,
    ListsOfRules,
    Nowhere,
}

/// One built-in storyworld's new names, by the old ones.
#[derive(Default)]
struct Renaming(FxHashMap<(Realm, String), String>);

pub(super) fn to_own_names(declarations: &mut [Element], entities: &mut [(Element, Sheet)]) {
    let all = declarations.iter().chain(entities.iter().map(|(element, _)| element));
    for (folder, renaming) in clashes(all) {
        let is_its = |element: &Element| built_in_folder(&element.at().file) == Some(&folder);
        for element in declarations.iter_mut().filter(|it| is_its(it)) {
            renaming.declaration(element);
        }
        for (element, sheet) in entities.iter_mut().filter(|(it, _)| is_its(it)) {
            renaming.declaration(element);
            renaming.sheet(sheet);
        }
    }
}

fn clashes<'a>(all: impl Iterator<Item = &'a Element> + Clone) -> FxHashMap<String, Renaming> {
    let folder_of = |element: &Element| built_in_folder(&element.at().file).map(str::to_owned);
    let mut renamings = FxHashMap::<_, Renaming>::default();
    let mut built_in = all.clone().filter_map(|it| Some((folder_of(it)?, it))).peekable();
    if built_in.peek().is_none() {
        return renamings;
    }
    let is_new = |element: &&Element| !element.flag("replaces").unwrap_or(false);
    let mut own = FxHashSet::default();
    for element in all.filter(|it| !is_built_in(&it.at().file)).filter(is_new) {
        let others = ["alias", "tags"].into_iter().filter_map(|it| element.attribute(it));
        let names = name_of(element).cloned().into_iter().chain(others.flat_map(Text::items));
        own.extend(names.map(|name| key(element, &name)));
    }
    for (folder, element) in built_in {
        let Some(name) = name_of(element).filter(|name| own.contains(&key(element, name))) else {
            continue;
        };
        if !reserved_names(&folder, &kind_of(element)).any(|reserved| reserved == &name[..]) {
            let new = format!("{}_{name}", folder.replace('-', "_"));
            renamings.entry(folder).or_default().0.insert((realm_of(element), folded(name)), new);
        }
    }
    renamings
}

fn name_of(element: &Element) -> Option<&Text> {
    let is_shared = SHARED.iter().any(|kind| element.is(kind));
    element.attribute(if is_entity(element) { "id" } else { "name" }).filter(|_| !is_shared)
}

fn is_entity(element: &Element) -> bool {
    ENTITIES.iter().any(|kind| element.is(kind))
}

fn kind_of(element: &Element) -> String {
    let is_value = element.is_property() || element.is("gene") || element.is("define");
    if is_value || is_entity(element) { VALUE.into() } else { bare_name(&element.name) }
}

/// What two declarations have in common if they clash. Properties do so in any spelling.
fn key(element: &Element, name: &str) -> (String, String) {
    let kind = kind_of(element);
    let name = if kind == VALUE { bare_name(name) } else { folded(name) };
    (kind, name)
}

fn realm_of(element: &Element) -> Realm {
    match kind_of(element).as_str() {
        VALUE | "type" | "stereotype" => Realm::Expressions,
        "bark" | "measure" => Realm::Nowhere,
        _ => Realm::ListsOfRules,
    }
}

impl Renaming {
    fn declaration(&self, element: &mut Element) {
        let name = name_of(element).cloned();
        self.inside(element, schema::STORYWORLD.children().find(|part| element.is(part.name)));
        let Some(old) = name else { return };
        let (realm, is_entity) = (realm_of(element), is_entity(element));
        let mut new = old.clone();
        self.words(&mut new, realm);
        if new != old && element.is_property() {
            element.default_attribute("noun", &Text::new(&old.replace('_', " "), old.at()));
        }
        let attribute = if is_entity { "id" } else { "name" };
        if let Some((_, name)) = element.attributes.iter_mut().find(|(it, _)| &it[..] == attribute)
        {
            *name = new;
        }
    }

    /// What the schema does not list is a role or a starting value.
    fn inside(&self, element: &mut Element, part: Option<&Part>) {
        for (name, value) in &mut element.attributes {
            match part.and_then(|part| part.attributes().find(|it| it.name == &name[..])) {
                Some(known) => self.value(value, known),
                None => [name, value].into_iter().for_each(|it| self.words(it, Realm::Expressions)),
            }
        }
        match part {
            Some(part) => self.value(&mut element.text, part),
            None => self.words(&mut element.text, Realm::Expressions),
        }
        for child in &mut element.children {
            self.inside(child, part.and_then(|part| part.children().find(|it| child.is(it.name))));
        }
    }

    fn value(&self, text: &mut Text, part: &Part) {
        match part.holds {
            Holds::Name(List::Actions | List::Goals | List::Tasks | List::News) => {
                self.words(text, Realm::ListsOfRules);
            }
            Holds::Name(List::Events | List::Storyworlds) => {}
            Holds::Text if part.name == "tags" => self.words(text, Realm::ListsOfRules),
            Holds::Text if PROSE.contains(&part.name) => {}
            Holds::Text | Holds::Name(_) | Holds::Expression => {
                self.words(text, Realm::Expressions);
            }
            Holds::Words => self.spans(text, &expressions_in(text), Realm::Expressions),
            Holds::Nothing | Holds::Number | Holds::Whole | Holds::Flag | Holds::Choice(_) => {}
        }
    }

    fn sheet(&self, sheet: &mut Sheet) {
        let settings = sheet.settings.iter_mut();
        let settings =
            settings.flat_map(|it| [&mut it.name, &mut it.value].into_iter().chain(&mut it.toward));
        for text in settings.chain(&mut sheet.types).chain(&mut sheet.stereotype) {
            self.words(text, Realm::Expressions);
        }
        for text in sheet.goals.iter_mut().chain(&mut sheet.actions).flatten() {
            self.words(text, Realm::ListsOfRules);
        }
    }

    fn words(&self, text: &mut Text, realm: Realm) {
        self.spans(text, std::slice::from_ref(&(0..text.len())), realm);
    }

    fn spans(&self, text: &mut Text, spans: &[Range<usize>], realm: Realm) {
        let (mut renamed, mut copied) = (String::new(), 0);
        for span in spans {
            let mut at = span.start;
            for piece in text[span.clone()].split_inclusive(|c| !in_word(c)) {
                let word = piece.trim_end_matches(|c| !in_word(c));
                if let Some(new) = self.0.get(&(realm, folded(word))) {
                    renamed.extend([&text[copied..at], new]);
                    copied = at + word.len();
                }
                at += piece.len();
            }
        }
        if copied > 0 {
            *text = Text::new(&(renamed + &text[copied..]), text.at());
        }
    }
}
