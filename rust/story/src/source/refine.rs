//! An action that `refines` another is written out in full, with all that it inherits.

use rustc_hash::FxHashMap;

use super::{Element, Problem, Problems, Text, folded, same_name, unknown};

const MOST_DEPTH: usize = 32;
/// A refinement speaks for itself.
const NOT_INHERITED: [&str; 7] =
    ["name", "replaces", "abstract", "refines", "label", "says", "refusal"];
const LISTS: [&str; 3] = ["tags", "creates", "destroys"];
const DURATIONS: [&str; 2] = ["seconds", "until"];

pub(crate) fn write_out_refinements(declarations: &mut [Element], problems: &mut Problems) {
    if declarations.iter().all(|element| element.attribute("refines").is_none()) {
        return;
    }
    let actions: Vec<_> = declarations.iter().filter(|it| it.is("action")).cloned().collect();
    // Of two with one name, the first counts.
    let by_name = actions.iter().rev().map(|action| (name_of(action), action)).collect();
    for action in declarations.iter_mut().filter(|element| element.is("action")) {
        if problems.is_full() {
            return;
        }
        match problems.keep(bases_of(action, &actions, &by_name)) {
            Some(bases) => {
                let inherited = bases.into_iter().rev().cloned().reduce(|a, b| inherit(&a, b));
                if let Some(inherited) = inherited {
                    *action = inherit(&inherited, action.clone());
                }
            }
            None => action.attributes.retain(|(name, _)| !same_name(name, "refines")),
        }
    }
}

/// The action that one refines, the action that that refines, and so on.
fn bases_of<'a>(
    action: &Element,
    actions: &[Element],
    by_name: &FxHashMap<String, &'a Element>,
) -> Result<Vec<&'a Element>, Problem> {
    let mut bases: Vec<&Element> = Vec::new();
    let mut next = action.attribute("refines").cloned();
    while let Some(name) = next {
        let Some(&base) = by_name.get(&folded(&name)) else {
            let names = actions.iter().filter_map(|other| Some(&other.attribute("name")?[..]));
            return Err(Problem::in_text(&name, unknown("action", &name, names)));
        };
        if bases.iter().chain([&action]).any(|other| name_of(other) == name_of(base)) {
            return Err(Problem::in_text(&name, format!("`{name}` would refine itself")));
        }
        if bases.len() == MOST_DEPTH {
            return Err(Problem::in_text(&name, format!("refinements go over {MOST_DEPTH} deep")));
        }
        bases.push(base);
        next = base.attribute("refines").cloned();
    }
    Ok(bases)
}

fn name_of(element: &Element) -> String {
    element.lower_case("name").unwrap_or_default()
}

fn inherit(base: &Element, mut own: Element) -> Element {
    let is_among = |names: &[&str], name: &str| names.iter().any(|it| same_name(it, name));
    let has_duration = DURATIONS.iter().any(|name| own.attribute(name).is_some());
    // Whatever reacts to the base reacts to its refinements.
    let as_tag = base.attribute("name").map(|name| (Text::new("tags", name.at()), name.clone()));
    for (name, value) in base.attributes.iter().chain(&as_tag) {
        if is_among(&LISTS, name) {
            own.combine(name, value, ["", ", ", ""]);
        } else if !(is_among(&NOT_INHERITED, name) || has_duration && is_among(&DURATIONS, name)) {
            own.default_attribute(name, value);
        }
    }
    let mut children = Vec::new();
    for child in base.children.iter().filter(|child| !is_among(&NOT_INHERITED, &child.name)) {
        let overrides = |other: &Element| {
            other.is(&child.name)
                && (is_among(&["cost", "consent", "misconception"], &child.name)
                    || (child.is("role") && name_of(other) == name_of(child)))
        };
        children.push(match own.children.iter().position(overrides) {
            Some(index) => narrow(child, own.children.remove(index)),
            None => child.clone(),
        });
    }
    children.append(&mut own.children);
    Element { children, ..own }
}

/// A role or a consent asks for all that it did, and more.
fn narrow(base: &Element, mut own: Element) -> Element {
    const BOTH: [&str; 3] = ["(", ") and (", ")"];
    for (name, value) in &base.attributes {
        if same_name(name, "where") {
            own.combine(name, value, BOTH);
        } else {
            own.default_attribute(name, value);
        }
    }
    if own.is("consent") {
        own.text = join(&base.text, &own.text, BOTH);
    }
    own
}

fn join(first: &Text, second: &Text, [before, between, after]: [&str; 3]) -> Text {
    let mut joined = Text::new(before, first.at());
    joined.push(first, first.at());
    joined.push(between, second.at());
    joined.push(second, second.at());
    joined.push(after, second.at());
    joined
}

impl Element {
    fn combine(&mut self, name: &str, inherited: &Text, glue: [&str; 3]) {
        match self.attributes.iter_mut().find(|(other, _)| same_name(other, name)) {
            Some((_, own)) => *own = join(inherited, own, glue),
            None => self.default_attribute(name, inherited),
        }
    }
}
