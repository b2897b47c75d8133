//! Starting values that many characters share.

use crate::rules::context::Context;
use crate::rules::model::entity;
use crate::rules::{Blueprint, Leaning, Start, StereotypeId, TypeId};
use crate::schema;
use crate::source::{Element, Sheet, Text};

/// Starting values that many characters share.
#[derive(Debug)]
pub struct Stereotype {
    /// Its part of the newcomers who ask for no stereotype.
    pub share: u64,
    pub(crate) blueprint: Blueprint,
}

impl Stereotype {
    /// Whether it gives a type.
    pub fn is(&self, of: TypeId) -> bool {
        self.blueprint.types.contains(&of)
    }

    /// Whether it gives all of some types. Only a player is suited by a player's.
    pub(crate) fn suits(&self, types: &[TypeId]) -> bool {
        types.iter().all(|&wanted| self.is(wanted))
            && self.is(TypeId::PLAYER) == types.contains(&TypeId::PLAYER)
    }

    /// The first type that it names.
    pub(crate) fn trade(&self) -> Option<TypeId> {
        let is_own = |of: &TypeId| ![TypeId::CHARACTER, TypeId::THING].contains(of);
        self.blueprint.types.iter().copied().find(is_own)
    }
}

/// The stereotypes that a declaration is `for`. None listed means all.
#[derive(Clone, Debug, Default)]
pub(crate) struct Audience(Vec<StereotypeId>);

impl Audience {
    pub fn includes(&self, stereotype: Option<StereotypeId>) -> bool {
        self.0.is_empty() || stereotype.is_some_and(|id| self.0.contains(&id))
    }
}

pub(in crate::rules) fn compile(cx: &mut Context, element: &Element, sheet: &Sheet) {
    let Some(name) = cx.new_name(element, |rules, name| rules.stereotypes.find(name)) else {
        return;
    };
    let mut blueprint = entity::checked_blueprint(cx, sheet, TypeId::CHARACTER);
    for (_, start) in &mut blueprint.starts {
        if let Start::Count(count, _) = start {
            *start = Start::UpTo(*count);
        }
    }
    blueprint.leaning = read_leaning(cx, element).or(blueprint.leaning);
    for role in element.attribute("roles").map(Text::items).unwrap_or_default() {
        let earlier = cx.rules.stereotypes.resolve("earlier stereotype", &role);
        blueprint.roles.extend(cx.problems.keep(earlier));
    }
    blueprint.stereotype = Some(cx.rules.stereotypes.next_id());
    let share = cx.whole(element, "share", 0..=1000).unwrap_or(0);
    cx.rules.stereotypes.push(&name, Stereotype { share, blueprint });
}

pub(super) fn read_audience(cx: &mut Context, element: &Element) -> Audience {
    let names = element.attribute("for").map(Text::items).unwrap_or_default();
    let found = |name| cx.problems.keep(cx.rules.stereotypes.resolve("stereotype", name));
    Audience(names.iter().filter_map(found).collect())
}

/// A stereotype's `orientation`.
fn read_leaning(cx: &mut Context, stereotype: &Element) -> Option<Leaning> {
    let text = stereotype.attribute("orientation")?;
    if cx.rules.abilities.is_none() {
        cx.problems.add(text.at(), "an orientation needs <abilities> to draw from");
    }
    Leaning::named(text).map_err(|why| cx.problems.add(text.at(), why)).ok()
}

pub(in crate::rules) fn read_sheets<'a>(
    cx: &mut Context,
    elements: impl Iterator<Item = &'a Element>,
) -> Vec<(&'a Element, Sheet)> {
    let read =
        |it| (it, Sheet::from_element(it, &schema::population::STEREOTYPE, &mut cx.problems));
    elements.map(read).collect()
}
